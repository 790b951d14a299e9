//===- Numbers.h - Complex values and the range of floats -------*- C++ -*-===//
//
// What the formulas share. They compute in f32 or f64.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_NUMBERS_H
#define RIFFLE_LIB_COMPLEX_NUMBERS_H

#include "Expr.h"
#include <limits>
#include <type_traits>

namespace riffle::cplx {

constexpr double Infinity = std::numeric_limits<double>::infinity();

/// The one of two values that suits the type of \p X.
template <typename T> T byFormat(Real X, T Single, T Double) {
  return X.type().isF64() ? Double : Single;
}

inline Bool isNaN(Real X) { return X != X; }
inline Bool isInfinite(Real X) { return abs(X) == Infinity; }
inline Bool isFinite(Real X) { return abs(X) < Infinity; }
inline Real zeroWithSign(Real X) { return copySign(X.constant(0), X); }

/// Whether a magnitude is infinite, NaN, or so small that underflow may have
/// cost its terms some bits. One integer comparison tests both ends.
inline Bool outOfRange(Real Magnitude) {
  Int Low = bitsOf(Magnitude.constant(byFormat(Magnitude, 0x1p-100, 0x1p-960)));
  Int High = bitsOf(Magnitude.constant(Infinity));
  return unsignedAtLeast(bitsOf(Magnitude) - Low, High - Low);
}

struct Complex {
  Real Re, Im;
};

inline Exprs partsOf(Real X) { return {X}; }
inline Exprs partsOf(Complex Z) { return {Z.Re, Z.Im}; }

/// Removes a Real or a Complex from the front of \p Parts.
template <typename T> T take(llvm::ArrayRef<Expr> &Parts) {
  if constexpr (std::is_same_v<T, Complex>)
    return {Parts.consume_front(), Parts.consume_front()};
  else
    return Parts.consume_front();
}

inline Complex operator+(Complex Z, Complex W) {
  return {Z.Re + W.Re, Z.Im + W.Im};
}
inline Complex operator-(Complex Z, Complex W) {
  return {Z.Re - W.Re, Z.Im - W.Im};
}
inline Complex operator-(Complex Z) { return {-Z.Re, -Z.Im}; }
inline Complex operator*(Complex Z, Real X) { return {Z.Re * X, Z.Im * X}; }
inline Complex operator/(Complex Z, Real X) { return {Z.Re / X, Z.Im / X}; }
inline Complex conj(Complex Z) { return {Z.Re, -Z.Im}; }
inline Complex timesI(Complex Z) { return {-Z.Im, Z.Re}; }
inline Complex overI(Complex Z) { return {Z.Im, -Z.Re}; }
inline Complex oneLike(Complex Z) {
  return {Z.Re.constant(1), Z.Re.constant(0)};
}

inline Complex select(Bool Condition, Complex Z, Complex W) {
  return {select(Condition, Z.Re, W.Re), select(Condition, Z.Im, W.Im)};
}

inline Bool isZero(Complex Z) { return (Z.Re == 0) & (Z.Im == 0); }
inline Bool isFinite(Complex Z) { return isFinite(Z.Re) & isFinite(Z.Im); }
/// As in C, one infinite part makes a number infinite, even beside a NaN.
inline Bool isInfinite(Complex Z) {
  return isInfinite(Z.Re) | isInfinite(Z.Im);
}

/// |Z|^2
inline Real norm(Complex Z) { return fma(Z.Re, Z.Re, Z.Im * Z.Im); }

/// Z W, with no care for range.
inline Complex product(Complex Z, Complex W) {
  return {fma(-Z.Im, W.Im, Z.Re * W.Re), fma(Z.Im, W.Re, Z.Re * W.Im)};
}

inline Real largerPart(Complex Z) { return max(abs(Z.Re), abs(Z.Im)); }

/// A normal power of four near \p Magnitude. Dividing by it is exact and
/// leaves a number whose square is in range. Its square root is exact too.
inline Real scaleOf(Real Magnitude) {
  Int ExponentField = bitsOf(Magnitude.constant(Infinity));
  Real MinNormal = Magnitude.constant(byFormat(Magnitude, 0x1p-126, 0x1p-1022));
  Int Power = (bitsOf(Magnitude) & ExponentField) | bitsOf(MinNormal);
  return min(bitcast(Power, Magnitude.type()), 1 / MinNormal);
}
inline Real scaleOf(Complex Z) { return scaleOf(largerPart(Z)); }

} // namespace riffle::cplx

#endif
