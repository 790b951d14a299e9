//===- Batch.h - Encoded bytes on their way into an object ------*- C++ -*-===//
//
// Most of the time that MC's streamer takes for an instruction or a word goes
// on looking for what it cannot contain here. A batch goes in at once.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_EMIT_BATCH_H
#define RIFFLE_LIB_EMIT_BATCH_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCObjectStreamer.h"

namespace riffle {

struct Batch {
  llvm::SmallVector<char, 512> Bytes;
  /// Their offsets count from the start of Bytes.
  llvm::SmallVector<llvm::MCFixup, 16> Fixups;

  /// Moves all to the current section of \p Streamer, an object's.
  void flush(llvm::MCStreamer &Streamer) {
    if (Bytes.empty())
      return;
    static_cast<llvm::MCObjectStreamer &>(Streamer).appendContents(Bytes);
    size_t Start = Streamer.getCurFragSize() - Bytes.size();
    for (llvm::MCFixup &Fixup : Fixups) {
      Fixup.setOffset(Start + Fixup.getOffset());
      Streamer.visitUsedExpr(*Fixup.getValue());
    }
    if (!Fixups.empty())
      Streamer.getCurrentFragment()->appendFixups(Fixups);
    Bytes.clear();
    Fixups.clear();
  }
};

} // namespace riffle

#endif
