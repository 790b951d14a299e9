//===- InstrInfo.h - Facts about machine instructions -----------*- C++ -*-===//
//
// riffle-tblgen derives these tables from MC's own and from td/.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_INSTRINFO_H
#define RIFFLE_MIR_INSTRINFO_H

#include "riffle/MIR/Op.h"
#include "riffle/MIR/Subtarget.h"
#include <span>

namespace riffle {

struct RegClassInfo {
  RegKind Kind;
  /// More than one for a tuple, whose registers are consecutive modulo 32.
  uint8_t Count;
  /// Whether number 31 is the zero register.
  bool HasZero;
  /// The numbers that the first register may have; never general 31.
  RegMask Allowed;
  /// MC's register for each number.
  uint16_t MCRegs[32];
};

/// An operand in MC's sense: a tuple is one.
struct OperandInfo {
  /// Indexes RegClassInfos; 0 for an immediate.
  uint8_t Class;
  /// The result that shares this input's register, or -1.
  int8_t TiedTo;
  bool EarlyClobber;
};

/// Another instruction that computes the same from the same inputs. The
/// allocator takes the form that needs the fewest copies.
struct Form {
  enum Condition : uint8_t {
    Always,
    /// Only where inactive lanes do not matter (Inst::AnyInactive).
    AnyInactive,
    /// Constructive: the tied input and the one after it become a pair.
    Pair
  };
  Op Opcode;
  Condition When;
  /// Operand i of the new instruction is operand Order[i] of the old.
  uint8_t Order[6];
  FeatureMask Requires;
};

struct InstrInfo {
  enum Flag : uint8_t {
    MayLoad = 1,
    MayStore = 2,
    HasSideEffects = 4,
    SetsFlags = 8,
    ReadsFlags = 16,
    /// May follow an unpredicated movprfx.
    Prefixable = 32,
    IsBranch = 64
  };
  uint16_t FirstOperand, FirstForm;
  uint8_t NumOperands, NumDefs, NumForms, Flags;

  bool is(unsigned AnyOf) const { return Flags & AnyOf; }
  std::span<const OperandInfo> operands() const;
  std::span<const Form> forms() const;
};

extern const RegClassInfo RegClassInfos[];
extern const OperandInfo OperandInfos[];
extern const Form Forms[];
extern const InstrInfo InstrInfos[];

inline std::span<const OperandInfo> InstrInfo::operands() const {
  return {OperandInfos + FirstOperand, NumOperands};
}
inline std::span<const Form> InstrInfo::forms() const {
  return {Forms + FirstForm, NumForms};
}

/// \p O must be a machine instruction.
inline const InstrInfo &instrInfo(Op O) { return InstrInfos[unsigned(O)]; }

/// MC's name for the machine instruction \p O.
const char *machineName(Op O);

/// Whether td/ says that \p O, an operation or an intrinsic, zeroes the bits
/// between the lanes of the predicate that it gives.
bool zeroesBetweenLanes(Op O);

} // namespace riffle

#endif
