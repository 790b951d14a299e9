//===- FloatMatchers.cpp - Operands of floating-point patterns ------------===//
//
// td/Math/Common.td declares these.
//
//===----------------------------------------------------------------------===//

#include "riffle/Select/Matching.h"
#include <cmath>

namespace riffle {

/// The number in each lane of \p V, if that is a constant of 32 or 64 bits or a
/// normal half. Otherwise a NaN.
static double numberIn(const Function &F, Value V) {
  if (!F.is(V, Op::Const) || element(F.type(V)) != Element::Float)
    return NAN;
  int64_t Bits = F[V].Payload;
  switch (elementBits(F.type(V))) {
  case 64:
    return std::bit_cast<double>(Bits);
  case 32:
    return std::bit_cast<float>(int32_t(Bits));
  case 16:
    if (int Exponent = Bits >> 10 & 31; Exponent != 0 && Exponent != 31)
      return std::copysign(std::ldexp(1024 + (Bits & 1023), Exponent - 25),
                           Bits);
    return NAN;
  default:
    return NAN;
  }
}

bool matchFloatHalves(Matching &M, Value V, int Halves, Value *) {
  return 2 * numberIn(M.F, V) == Halves;
}

bool matchNegativeZero(Matching &M, Value V, int, Value *) {
  return M.F.is(V, Op::Const) &&
         M.F[V].Payload == llvm::minIntN(elementBits(M.F.type(V)));
}

bool matchPositiveFloat(Matching &M, Value V, int, Value *) {
  return M.F.is(V, Op::Const) && M.F[V].Payload > 0;
}

bool matchLaneMask(Matching &M, Value V, int, Value *) {
  return significantBits(M.F, V, true) == 1;
}

bool matchFixedPointScale(Matching &M, Value V, int Limit, Value *Results) {
  int Exponent;
  if (std::frexp(numberIn(M.F, V), &Exponent) != 0.5)
    return false;
  int Bits = Limit > 0 ? Exponent - 1 : 1 - Exponent;
  Results[0] = Value::literal(Bits);
  return Bits >= 1 && Bits <= std::abs(Limit);
}

} // namespace riffle
