//===- Isolate.h - One instruction as a function ----------------*- C++ -*-===//

#ifndef RIFFLE_LIB_COST_ISOLATE_H
#define RIFFLE_LIB_COST_ISOLATE_H

namespace llvm {
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace riffle {

/// Adds to \p Scratch a function that does \p I and returns its result.
/// Operands that are not constants, and those that are undef, become its
/// arguments. It shares constants and globals with the module of \p I, so erase
/// it after use.
llvm::Function *isolate(const llvm::Instruction &I, llvm::Module &Scratch);

} // namespace riffle

#endif
