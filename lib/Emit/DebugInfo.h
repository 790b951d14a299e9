//===- DebugInfo.h - Line tables and function entries -----------*- C++ -*-===//
//
// Enough DWARF to set breakpoints, step and name the frames of a backtrace: one
// compilation unit that lists the functions. MC writes the line table.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_EMIT_DEBUGINFO_H
#define RIFFLE_LIB_EMIT_DEBUGINFO_H

#include "Output.h"

namespace llvm {
class DICompileUnit;
class DIFile;
class DILocation;
class DISubprogram;
class Instruction;
} // namespace llvm

namespace riffle {

class DebugInfo {
public:
  DebugInfo(Output &O, const llvm::DICompileUnit &Unit);

  void beginFunction(const llvm::Function &F);
  /// The next instruction comes from \p Source, which may be null. Returns
  /// whether that starts a row of the line table.
  bool moveTo(const llvm::Instruction *Source);
  void endFunction(const MCSymbol *Begin, const MCSymbol *End);
  void finish();

private:
  struct Entry {
    const llvm::DISubprogram *Program;
    const MCSymbol *Begin, *End;
    unsigned File;
  };

  unsigned fileNumber(const llvm::DIFile *File);
  void writeAbbreviations();
  void writeRanges(MCSymbol *List);
  void writeUnit(MCSymbol *Abbreviations, MCSymbol *Ranges);
  void writeString(llvm::StringRef Text);

  Output &O;
  const llvm::DICompileUnit &Unit;
  unsigned Version;
  llvm::DenseMap<const llvm::DIFile *, unsigned> Files;
  llvm::SmallVector<Entry, 0> Functions;
  /// Null until the function's prologue has ended.
  const llvm::DILocation *Current = nullptr;
};

} // namespace riffle

#endif
