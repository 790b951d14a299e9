//===- PermuteMatchers.cpp - C++ parts of td/Permute's rules --------------===//

#include "riffle/Select/Matching.h"

namespace riffle {

BuildFunction buildProduct, buildQuadwordIndex;

Value buildProduct(Matching &, const Value *Inputs) {
  return Value::literal(Inputs[0].literal() * Inputs[1].literal());
}

/// 2i, 2i + 1, 2i, 2i + 1 ...
Value buildQuadwordIndex(Matching &M, const Value *Inputs) {
  Builder &B = M.builder();
  Value Halves = B.bitAnd(B.step(Ty::nxv2i64, 0, 1), 1);
  return B.add(Halves, B.splat(B.shl(Inputs[0], 1), Ty::nxv2i64));
}

} // namespace riffle
