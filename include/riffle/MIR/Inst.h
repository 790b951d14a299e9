//===- Inst.h - Selected instructions ---------------------------*- C++ -*-===//
//
// Operands stand in MC's order, results first, except that a tuple takes one
// operand for each of its registers. An instruction with a site has its
// results and then its inputs.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_INST_H
#define RIFFLE_MIR_INST_H

#include "riffle/MIR/Node.h"

namespace riffle {

struct Operand {
  enum Kind : uint8_t {
    Def,
    Use,
    /// R, outside allocation: the zero register, sp, a scratch register.
    Physical,
    Immediate,
    /// The constant V itself: Symbol as an immediate, FrameBase as a base
    /// register, or the input of Materialize.
    Constant,
    /// The frame object Imm, which holds V: a spill slot.
    Slot
  };
  enum Flag : uint8_t {
    /// A result that is written before the inputs are read.
    Early = 1,
    /// Takes the register after that of the operand before it.
    Follows = 2,
    /// The value is not needed after this instruction. Set by liveness.
    Last = 4
  };

  Kind K;
  uint8_t Flags = 0;
  /// Set by register allocation.
  Reg R = Reg::None;
  /// For an input, the index of the result whose register it shares, or -1.
  int8_t TiedTo = -1;
  Value V = {};
  union {
    /// The registers, in V's bank, that a Def or Use may take.
    RegMask Allowed = 0;
    int32_t Imm;
  };
  /// Where V is next used. Private to register allocation.
  uint32_t NextUse = 0;

  static Operand def(Value V, RegMask Allowed) { return make(Def, V, Allowed); }
  static Operand use(Value V, RegMask Allowed) { return make(Use, V, Allowed); }
  static Operand constant(Value V) { return make(Constant, V, 0); }
  static Operand immediate(int32_t N) { return make(Immediate, Value(), N); }
  static Operand slot(Value V, unsigned Object) {
    return make(Slot, V, Object);
  }
  static Operand physical(Reg R) { return make(Physical, Value(), 0).in(R); }

  Operand in(Reg Where) const {
    Operand Result = *this;
    Result.R = Where;
    return Result;
  }
  bool isVirtual() const { return K <= Use; }
  bool isRegister() const { return K <= Physical; }

private:
  static Operand make(Kind K, Value V, uint32_t Bits) {
    return {K, 0, Reg::None, -1, V, {Bits}, 0};
  }
};

struct Inst {
  enum Flag : uint8_t {
    /// Its node reads or writes something, so it stays where it is.
    Pinned = Reads | Writes,
    AnyInactive = Node::AnyInactive,
    Ordered = Node::Ordered,
    /// Emitted after a movprfx that zeroes the inactive lanes of its result.
    /// Operand 1 is the predicate.
    ZeroInactive = 64,
    /// Passes mark instructions and then call Function::removeErased.
    Erased = 128
  };

  Op Opcode;
  uint8_t Flags;
  uint8_t NumDefs;
  uint16_t NumOperands;
  /// Indexes Function::Operands.
  uint32_t First;
  /// Indexes Function::Sources.
  uint32_t Source;
  /// The index of the site, or the RegKind of a copy, spill or reload.
  uint32_t Aux;
};

} // namespace riffle

#endif
