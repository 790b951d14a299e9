//===- Run.h - Check Riffle's code against llc's under QEMU -----*- C++ -*-===//

#ifndef RIFFLE_RUN_RUN_H
#define RIFFLE_RUN_RUN_H

#include "riffle/Compiler.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace riffle {

struct RunOptions {
  Options Compile;
  /// Paths, or names to look for on PATH.
  std::string Llc, Gcc, Qemu;
  uint64_t Seed;
  /// The number of inputs for each function at each vector length.
  unsigned Trials;
};

/// Runs each function of \p M as Riffle and as llc compile it, and writes a
/// report to \p OS. Fails if any differ, or if none can be run. It replaces
/// the diagnostic handler of the module's context.
llvm::Error runAndCompare(const llvm::Module &M, const RunOptions &Opts,
                          llvm::raw_ostream &OS);

} // namespace riffle

#endif
