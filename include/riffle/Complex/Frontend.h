//===- Frontend.h - From an MLIR file to LLVM IR ----------------*- C++ -*-===//

#ifndef RIFFLE_COMPLEX_FRONTEND_H
#define RIFFLE_COMPLEX_FRONTEND_H

#include "riffle/Compiler.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace riffle {

/// Reads MLIR text or bytecode, and returns optimised LLVM IR for the target
/// of \p Opts, which Compiler::create must have accepted. The path "-" is
/// standard input. MLIR's located diagnostics go to standard error.
llvm::Expected<std::unique_ptr<llvm::Module>>
translateMLIR(llvm::StringRef Path, const Options &Opts,
              llvm::LLVMContext &Context);

} // namespace riffle

#endif
