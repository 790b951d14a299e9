//===- Modules.h - The modules that riffle-run compiles ---------*- C++ -*-===//

#ifndef RIFFLE_LIB_RUN_MODULES_H
#define RIFFLE_LIB_RUN_MODULES_H

#include "Subject.h"
#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace riffle::run {

/// The versions of a function in the test program, in Harness.c's order. The
/// last two are llc's code for copies in which whatever the IR leaves undefined
/// is all zeros and all ones; where they differ, any result is right.
enum Side : uint8_t { RiffleSide, LlcSide, ZerosSide, OnesSide, NumSides };

/// The symbol of \p S on one side.
std::string symbolName(const Subject &S, Side Which);
/// The symbol of the function that calls any version of \p S:
///
///   void call(void *Version, const void *Inputs, void *Outputs, void
///   **Pointers)
std::string callerName(const Subject &S);

/// A copy of \p M that defines \p Subjects under their symbols and exports
/// nothing else but, on llc's side, their callers. With \p Strict it has no
/// fast-math flags.
std::unique_ptr<llvm::Module> makeSide(const llvm::Module &M,
                                       llvm::ArrayRef<const Subject *> Subjects,
                                       Side Which, bool Strict);

} // namespace riffle::run

#endif
