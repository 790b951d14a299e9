//===- Op.h - Opcodes -------------------------------------------*- C++ -*-===//
//
// One number space holds MC's instructions (named in Opcodes.h), Riffle's own
// operations and LLVM's intrinsics.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_OP_H
#define RIFFLE_MIR_OP_H

#include <cstdint>

namespace riffle {

enum class Op : uint16_t {
  LastMachine = 0x3fff,
#define RIFFLE_OP(Name, Properties) Name,
#include "riffle/MIR/Ops.def"
  EndGeneric,
  FirstIntrinsic = 0x4200
};

enum OpProperty : uint8_t {
  Pure = 0,
  /// Reads memory or other state: goes if unused, but never passes a write.
  Reads = 1,
  /// Has an effect: stays, and stays in order.
  Writes = 2,
  /// Operands 0 and 1 may be exchanged.
  Commutes = 4,
  IsConstant = 8,
  HasSite = 16,
  EndsBlock = 32,
  Terminates = EndsBlock | Writes
};

inline constexpr uint8_t GenericProperties[] = {
#define RIFFLE_OP(Name, Properties) Properties,
#include "riffle/MIR/Ops.def"
};

constexpr bool isMachine(Op O) { return O <= Op::LastMachine; }
constexpr bool isIntrinsic(Op O) { return O >= Op::FirstIntrinsic; }
constexpr bool isGeneric(Op O) { return !isMachine(O) && !isIntrinsic(O); }
constexpr bool isConstant(Op O) { return O >= Op::Undef && O <= Op::FrameBase; }
constexpr bool hasSite(Op O) { return O >= Op::Entry && O <= Op::IndirectJump; }

constexpr unsigned genericIndex(Op O) {
  return unsigned(O) - unsigned(Op::LastMachine) - 1;
}
constexpr unsigned genericProperties(Op O) {
  return isGeneric(O) ? GenericProperties[genericIndex(O)] : 0;
}

/// Converts to and from llvm::Intrinsic::ID.
constexpr Op intrinsicOp(unsigned ID) {
  return Op(unsigned(Op::FirstIntrinsic) + ID);
}
constexpr unsigned intrinsicID(Op O) {
  return unsigned(O) - unsigned(Op::FirstIntrinsic);
}

} // namespace riffle

#endif
