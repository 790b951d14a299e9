//===- RoundedShift.h - A right shift that rounds to nearest ----*- C++ -*-===//

#ifndef RIFFLE_MIR_ROUNDEDSHIFT_H
#define RIFFLE_MIR_ROUNDEDSHIFT_H

#include "riffle/MIR/Function.h"

namespace riffle {

/// (Source + 2^(Amount - 1)) >> Amount, by at most half of a lane's width. The
/// low half of each lane is then what rshrn gives, even if the sum wraps.
struct RoundedShift {
  Value Source;
  unsigned Amount;

  static std::optional<RoundedShift> of(const Function &F, Value V) {
    if (!F.is(V, Op::LShr) && !F.is(V, Op::AShr))
      return std::nullopt;
    Value Sum = F.operand(V, 0);
    int64_t Amount = F.constantOf(F.operand(V, 1)).value_or(0);
    if (Amount < 1 || Amount > elementBits(F.type(V)) / 2 ||
        !F.is(Sum, Op::Add) ||
        !F.isConst(F.operand(Sum, 1), int64_t(1) << (Amount - 1)))
      return std::nullopt;
    return RoundedShift{F.operand(Sum, 0), unsigned(Amount)};
  }
};

} // namespace riffle

#endif
