//===- ModuleWriter.h - Write an object or assembly -------------*- C++ -*-===//

#ifndef RIFFLE_EMIT_MODULEWRITER_H
#define RIFFLE_EMIT_MODULEWRITER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {
class MCSubtargetInfo;
class Module;
} // namespace llvm

namespace riffle {

class Function;
struct MCTarget;
struct Options;

/// Writes one module through LLVM's MC layer.
class ModuleWriter {
public:
  /// \p Default serves the assembly outside functions. \p Out is complete once
  /// finish has succeeded and the writer is gone.
  ModuleWriter(const MCTarget &Target, const llvm::MCSubtargetInfo &Default,
               const Options &Opts, const llvm::Module &M,
               llvm::SmallVectorImpl<char> &Out);
  ~ModuleWriter();

  /// Writes the Code in the workspace of \p F.
  llvm::Error write(Function &F);
  /// Writes all but the functions.
  llvm::Error finish();

private:
  struct Parts;
  std::unique_ptr<Parts> State;
};

} // namespace riffle

#endif
