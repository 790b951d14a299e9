//===- SystemSequence.h - Build an Op::Sequence -----------------*- C++ -*-===//

#ifndef RIFFLE_LIB_TRANSLATE_SYSTEMSEQUENCE_H
#define RIFFLE_LIB_TRANSLATE_SYSTEMSEQUENCE_H

#include "riffle/Emit/Sequences.h"
#include "riffle/MIR/Builder.h"

namespace riffle {

inline constexpr Port GeneralPort{maskOf(0, 30)};

/// A sequence whose operands may be in any general registers. \p S gives the
/// rest of its site, and \p ResultFlags those of its results' ports.
inline Value sequence(Builder &B, Sequence Kind, Site S, ArrayRef<Ty> Results,
                      ArrayRef<Value> Inputs, uint8_t ResultFlags = 0) {
  SmallVector<Port, 2> Out(Results.size(),
                           {GeneralPort.Allowed, -1, ResultFlags});
  SmallVector<Port, 5> In(Inputs.size(), GeneralPort);
  S.Kind = uint32_t(Kind);
  if (S.Results.empty())
    S.Results = Out;
  if (S.Inputs.empty())
    S.Inputs = In;
  return B.site(Op::Sequence, S, Results, Inputs);
}

} // namespace riffle

#endif
