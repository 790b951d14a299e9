//===- Matching.h - What patterns' C++ functions may use --------*- C++ -*-===//
//
// td/Base.td says how a pattern names such a function. A matcher's results,
// like operands, are values or literals. It is given literals too.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_SELECT_MATCHING_H
#define RIFFLE_SELECT_MATCHING_H

#include "riffle/MIR/Builder.h"

namespace riffle {

class Matching {
public:
  explicit Matching(Function &F) : F(F), B(F) {}

  Function &F;
  /// The node that a rule is wanted for.
  Value Root;
  /// The node at whose place the code goes: Root or, for flags, their user.
  Value Place;

  /// Whether computing \p V as part of Root saves its own instruction, and is
  /// safe.
  bool canFold(Value V) const;
  /// Whether \p V is an \p O that can be folded.
  bool folds(Value V, Op O) const { return F.is(V, O) && canFold(V); }

  /// Whether \p V is computed in a loop that Place is not in. Folding it would
  /// keep its inputs, such as a counter's old value, alive to the loop's end.
  bool isLeftBehind(Value V) const {
    uint32_t Index = F[F[V].Block].Loop;
    return Index && !F.contains(F.Loops[Index], F[Place].Block);
  }

  /// Creates nodes before Place. Those that end up unused cost no code.
  Builder &builder() {
    if (BuilderPlace != Place)
      B.insertBefore(BuilderPlace = Place);
    return B;
  }

private:
  Builder B;
  Value BuilderPlace;
};

using MatchFunction = bool(Matching &M, Value V, int Argument, Value *Results);
using BuildFunction = Value(Matching &M, const Value *Inputs);

} // namespace riffle

#endif
