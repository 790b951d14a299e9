//===- JIT.h - Riffle as the compiler of an ORC JIT -------------*- C++ -*-===//
//
// Part of Riffle's public interface. It takes one line:
//
//   Builder.setCompileFunctionCreator(riffle::createJITCompiler);
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_JIT_H
#define RIFFLE_JIT_H

#include "riffle/Compiler.h"
#include "llvm/ExecutionEngine/Orc/IRCompileLayer.h"

namespace llvm::orc {
class JITTargetMachineBuilder;
} // namespace llvm::orc

namespace riffle {

using JITCompiler = std::unique_ptr<llvm::orc::IRCompileLayer::IRCompiler>;

/// A compiler for the triple, CPU and features of \p Target. Several threads
/// may call it at once.
llvm::Expected<JITCompiler>
createJITCompiler(const llvm::orc::JITTargetMachineBuilder &Target);

/// The same, with every option at hand. The output is always a
/// position-independent object.
llvm::Expected<JITCompiler> createJITCompilerWith(Options Opts);

} // namespace riffle

#endif
