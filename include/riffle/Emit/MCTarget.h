//===- MCTarget.h - LLVM's description of AArch64 ---------------*- C++ -*-===//
//
// The parts of the MC layer that outlast a module.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_EMIT_MCTARGET_H
#define RIFFLE_EMIT_MCTARGET_H

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/TargetParser/Triple.h"
#include <memory>

namespace llvm {
class Target;
} // namespace llvm

namespace riffle {

struct MCTarget {
  MCTarget();

  /// Every triple that Riffle accepts gives the same code as this one.
  llvm::Triple Triple;
  const llvm::Target *Target;
  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Syntax;
  std::unique_ptr<llvm::MCInstrInfo> Instructions;
};

} // namespace riffle

#endif
