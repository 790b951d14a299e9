//===- Shuffle.h - Constant permutes of fixed-length vectors ----*- C++ -*-===//
//
// Op::Shuffle takes two registers of one Neon or SVE type, which is also the
// type of its result. With W = shuffleLanes(), mask entry i says what lane i of
// the result is:
//
//   0 to W - 1      that lane of the first source
//   W to 2W - 1     lane (entry - W) of the second source
//   -1              anything
//
// Lanes past the end of the mask hold anything. For an SVE type, lanes are
// containers and W is their number at the function's least vector length, so a
// fixed vector sits in the low lanes, whatever the actual length.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_PERMUTE_SHUFFLE_H
#define RIFFLE_PERMUTE_SHUFFLE_H

#include "riffle/MIR/Builder.h"

namespace riffle {

/// The number of lanes of a register of type \p T that a mask can name.
inline unsigned shuffleLanes(const Function &F, Ty T) {
  return lanes(T) * (isScalable(T) ? F.Target.MinVScale : 1);
}

/// A Shuffle node, with a copy of \p Mask, which has at most shuffleLanes()
/// entries. Either source may be Undef or a constant.
inline Value buildShuffle(Builder &B, Value First, Value Second,
                          ArrayRef<int> Mask) {
  Value Index = Value::literal(B.F.Masks.size());
  B.F.Masks.push_back(B.F.copy(Mask));
  return B.node(Op::Shuffle, B.type(First), {First, Second, Index});
}

} // namespace riffle

#endif
