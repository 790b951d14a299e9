//===- Affine.h - Addresses that step with a loop ---------------*- C++ -*-===//

#ifndef RIFFLE_LIB_OPTIMIZE_AFFINE_H
#define RIFFLE_LIB_OPTIMIZE_AFFINE_H

#include "riffle/MIR/Builder.h"

namespace riffle {

/// A loop parameter that grows by the same amount in each iteration.
struct Induction {
  Value Param, Start, Step, Next;
};

/// Scale * A * B, modulo 2^64. An absent factor is 1.
struct Product {
  Value A, B;
  uint64_t Scale = 0;

  bool operator==(const Product &) const = default;
};

/// Variable + the sum of Invariants + Offset + ScalableOffset * vscale, where
/// Variable.A is an induction variable and all else is fixed during the loop.
struct Affine {
  Product Variable;
  SmallVector<Product, 3> Invariants;
  uint64_t Offset = 0, ScalableOffset = 0;
};

/// The back edge of \p L, if it has just one.
std::optional<IncomingEdge> onlyLatch(const Function &F, const Loop &L);

/// Expresses induction variables by one another where that spares a loop a step
/// or a copy. Returns whether it changed anything.
bool mergeInductions(Function &F);

class AffineAnalysis {
public:
  /// \p L must have one back edge, \p Latch.
  void start(Function &Fn, const Loop &L, IncomingEdge Latch);

  ArrayRef<Induction> inductions() const { return Inductions; }
  bool isInvariant(Value V) const {
    return isConstant(F->opcode(V)) || !F->contains(*Current, (*F)[V].Block);
  }

  std::optional<Affine> analyze(Value Address) const;

  /// Notes that one use of \p V, an analysed address, may go away.
  void discount(Value V);
  /// The uses that \p V would keep if all those went.
  unsigned usesLeft(Value V) const {
    return (*F)[V].Uses - Discounts.lookup(V.index());
  }

private:
  bool add(Affine &Sum, Product Term, unsigned Depth) const;

  Function *F = nullptr;
  const Loop *Current = nullptr;
  SmallVector<Induction, 4> Inductions;
  llvm::SmallDenseMap<uint32_t, unsigned, 16> Discounts;
};

/// \p Sum + \p Term. \p Sum may be absent.
Value accumulate(Builder &B, Value Sum, const Product &Term);

} // namespace riffle

#endif
