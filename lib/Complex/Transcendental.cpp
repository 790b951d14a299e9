//===- Transcendental.cpp - Exponentials, logarithms and their kin --------===//
//
// These formulas call the real log, sincos, tan and atan2, each at most once.
// Of e^x they need the pieces, e^x - 1 among them, which no intrinsic gives, so
// they call exp only near overflow and underflow. Special values follow Annex G
// of the C standard.
//
//===----------------------------------------------------------------------===//

#include "Formulas.h"
#include <numbers>

namespace riffle::cplx {

/// Coefficients[0] + Coefficients[1] X + ...
static Real polynomial(Real X, llvm::ArrayRef<double> Coefficients) {
  Real Sum = X.constant(Coefficients.back());
  for (double C : llvm::reverse(Coefficients.drop_back()))
    Sum = fma(Sum, X, X.constant(C));
  return Sum;
}

/// 1/First! + X/(First + Step)! + ... + X^n/Last!
static Real factorialSeries(Real X, unsigned First, unsigned Step,
                            unsigned Last) {
  llvm::SmallVector<double, 20> Coefficients;
  double Factorial = 1;
  for (unsigned N = 1; N <= Last; ++N) {
    Factorial *= N;
    if (N >= First && (N - First) % Step == 0)
      Coefficients.push_back(1 / Factorial);
  }
  return polynomial(X, Coefficients);
}

namespace {
/// e^X = Power (1 + Excess), where Power is a power of two.
struct Exponential {
  Real Power, Excess;

  /// |X| must be below limit(X) + 1.
  explicit Exponential(Real X) {
    // The sum rounds X / ln 2 to an integer K, and its low bits are the
    // exponent field of 2^K.
    double Shift = byFormat(X, 0x1.8p23 + 127, 0x1.8p52 + 1023);
    Real Shifted = fma(X, X.constant(std::numbers::log2e), X.constant(Shift));
    Real K = Shifted - Shift;
    Power = bitcast(bitsOf(Shifted) << byFormat(X, 23, 52), X.type());

    double Ln2 = byFormat(X, 0x1.62e43p-1, 0x1.62e42fefa39efp-1);
    double Ln2Error = byFormat(X, -0x1.05c61p-29, 0x1.abc9e3b39803fp-56);
    Real R = fma(K, X.constant(-Ln2Error), fma(K, X.constant(-Ln2), X));
    Excess = fma(R * R, factorialSeries(R, 2, 1, byFormat(X, 7, 13)), R);
  }

  static double limit(Real X) { return byFormat(X, 86, 707); }
  Real value() const { return fma(Power, Excess, Power); }
  Real minusOne() const { return fma(Power, Excess, Power - 1); }
};
} // namespace

/// Whether e^X is near overflow or underflow, or X or the angle is not finite.
static Bool isExtreme(Real X, Complex Cis) {
  return !(abs(X + Cis.Re) < Exponential::limit(X));
}

/// cos Y + i sin Y
static Complex cis(Real Y) {
  auto [Sin, Cos] = sinCos(Y);
  return {Cos, Sin};
}

/// Factors e^X Scale, even if e^X alone overflows. A zero factor stays zero.
static Complex timesExp(Complex Factors, Real X, double Scale) {
  // e^K is within u/25 of a float, and X - K is exact.
  double K = byFormat(X, 78, 695);
  double ExpK = byFormat(X, 0x1.71b354p+112, 0x1.982d7b3212b2cp+1002);
  Bool Once = X > K, Twice = X > 2 * K;
  Real First = select(Once, ExpK * Scale, X.constant(Scale));
  Real Rest = exp(X - select(Twice, 2 * K, select(Once, K, X.constant(0))));
  Real Last = select(Twice, ExpK, X.constant(1));
  auto Grow = [&](Real F) {
    return select(F == 0, F, F * First * Rest * Last);
  };
  return {Grow(Factors.Re), Grow(Factors.Im)};
}

/// An infinite exponent gives an infinity even when the angle is unknown. As
/// in Annex G, the part that the cosine multiplies shows it.
static Real cosineBeside(Real Exponent, Real Cos) {
  return select((Exponent == Infinity) & isNaN(Cos), 1, Cos);
}

static Complex wholeExp(Real X, Complex Cis) {
  Complex Zero = {X.constant(0), X.constant(0)};
  Complex Grown = timesExp({cosineBeside(X, Cis.Re), Cis.Im}, X, 1);
  return select((X == -Infinity) & isNaN(Cis.Re), Zero, Grown);
}

Complex Formulas::exponential(Complex Z) const {
  Complex Cis = cis(Z.Im);
  Complex Usual = Cis * Exponential(Z.Re).value();
  return unless(isExtreme(Z.Re, Cis), Usual, "exp", wholeExp, Z.Re, Cis);
}

static Complex wholeExpMinusOne(Real X, Complex Cis) {
  Complex Exp = wholeExp(X, Cis);
  return {Exp.Re - 1, Exp.Im};
}

/// e^x cos y - 1 = (e^x - 1) cos y + (cos y - 1)
Complex Formulas::exponentialMinusOne(Complex Z) const {
  Real X = Z.Re;
  Complex Cis = cis(Z.Im);
  auto [Cos, Sin] = Cis;
  Exponential Parts(X);
  Real Exp = Parts.value(), ExpMinusOne = copySign(Parts.minusOne(), X);
  Real CosMinusOne = select(Cos > 0.75, Sin * Sin / (-1 - Cos), Cos - 1);
  Complex Usual = {select(X < -1, fma(Exp, Cos, X.constant(-1)),
                          fma(ExpMinusOne, Cos, CosMinusOne)),
                   Exp * Sin};
  return unless(isExtreme(X, Cis), Usual, "expm1", wholeExpMinusOne, X, Cis);
}

/// Factors.Re cosh X + i Factors.Im sinh X. Below 1, where the difference of
/// the exponentials would cancel, a series takes over.
static Complex hyperbolic(Real X, Complex Factors) {
  Real A = abs(X);
  Real Rising = Exponential(A).value() * 0.5;
  Real Falling = 0.25 / Rising;
  Real Square = X * X;
  Real Series =
      fma(A * Square, factorialSeries(Square, 3, 2, byFormat(X, 11, 19)), A);
  Real Sinh = copySign(select(A < 1, Series, Rising - Falling), X);
  return {Factors.Re * (Rising + Falling), Factors.Im * Sinh};
}

/// The same for a huge X, or when something is infinite or NaN.
static Complex wholeHyperbolic(Real X, Complex Factors) {
  Complex Grown = timesExp(Factors, abs(X), 0.5);
  return {Grown.Re, select(X == 0, X, Grown.Im * copySign(X.constant(1), X))};
}

static Complex wholeSine(Real X, Complex Cis) {
  return wholeHyperbolic(X, {Cis.Im, cosineBeside(abs(X), Cis.Re)});
}

static Complex wholeCosine(Real X, Complex Cis) {
  return wholeHyperbolic(X, {cosineBeside(abs(X), Cis.Re), Cis.Im});
}

/// sin(x + iy) = sin x cosh y + i cos x sinh y
Complex Formulas::sine(Complex Z) const {
  Complex Cis = cis(Z.Re);
  Complex Usual = hyperbolic(Z.Im, {Cis.Im, Cis.Re});
  return unless(isExtreme(Z.Im, Cis), Usual, "sin", wholeSine, Z.Im, Cis);
}

/// cos(x + iy) = cos x cosh y - i sin x sinh y
Complex Formulas::cosine(Complex Z) const {
  Complex Cis = cis(Z.Re);
  Real X = -Z.Im;
  Complex Usual = hyperbolic(X, Cis);
  return unless(isExtreme(X, Cis), Usual, "cos", wholeCosine, X, Cis);
}

/// tanh X and 1 - tanh^2 X. Below 1, a convergent of Lambert's continued
/// fraction gives tanh x = x - x Ratio. Above, tanh x = 1 - Ratio, with
/// Ratio = 2q / (1 + q) and q = e^-2x.
static std::pair<Real, Real> tanhAndSlope(Real X) {
  using List = llvm::SmallVector<double, 6>;
  List Above =
      byFormat<List>(X, {3465, 189, 1}, {218243025, 16081065, 289575, 1430, 1});
  List Below =
      byFormat<List>(X, {10395, 4725, 210, 1},
                     {654729075, 310134825, 18918900, 315315, 1485, 1});
  Real A = abs(X), Square = X * X;
  Real Q =
      select(A > Exponential::limit(X) / 2, 0, Exponential(A * -2).value());
  Bool Small = A < 1;
  Real Ratio = select(Small, Square * polynomial(Square, Above), Q + Q) /
               select(Small, polynomial(Square, Below), Q + 1);
  Real Start = select(Small, A, X.constant(1));
  Real Tanh = fma(-Start, Ratio, Start);
  Real Slope =
      select(Small, fma(-Tanh, Tanh, X.constant(1)), Ratio * (2 - Ratio));
  return {copySign(Tanh, X), Slope};
}

/// Only for an infinite or NaN part: nothing else can go out of range.
static Complex wholeTanh(Complex Z) {
  Real NaN = Z.Re.constant(std::numeric_limits<double>::quiet_NaN());
  Complex Limit = {copySign(Z.Re.constant(1), Z.Re), zeroWithSign(Z.Im)};
  Complex Unknown = {select(Z.Re == 0, Z.Re, NaN),
                     select(Z.Im == 0, Z.Im, NaN)};
  return select(isInfinite(Z.Re), Limit, Unknown);
}

/// tanh(x + iy) = (T + it) / (1 + iTt), with T = tanh x and t = tan y. Neither
/// one's error is magnified, and that of P = Tt largely cancels.
Complex Formulas::hyperbolicTangent(Complex Z) const {
  Real Tan = tan(Z.Im);
  auto [Tanh, Slope] = tanhAndSlope(Z.Re);
  Real P = Tanh * Tan;
  Complex Usual =
      Complex{fma(P, Tan, Tanh), Tan * Slope} / fma(P, P, P.constant(1));
  return unless(isNaN(P), Usual, "tanh", wholeTanh, Z);
}

Complex Formulas::tangent(Complex Z) const {
  return overI(hyperbolicTangent(timesI(Z)));
}

Real Formulas::angle(Complex Z) const { return atan2(Z.Im, Z.Re); }

static Real wholeLogModulus(Complex Z) {
  Real Scale = scaleOf(Z);
  Real Finite = fma(log(norm(Z / Scale)), Scale.constant(0.5), log(Scale));
  return select(isInfinite(Z), Infinity, Finite);
}

/// log |Z + ReError|, where ReError, if there is one, is below an ULP of Z.Re.
/// Near the unit circle the result is as small as the rounding error of |Z|^2,
/// so that error is kept: log(s + e) = log s + e/s.
Real Formulas::logModulus(Complex Z, Real ReError) const {
  if (Approximate && ReError.isNull())
    return unless(outOfRange(norm(Z)), log(norm(Z)) * 0.5, "log",
                  wholeLogModulus, Z);
  Real Larger = largerPart(Z), Smaller = min(abs(Z.Re), abs(Z.Im));
  Real Square = Larger * Larger;
  Real Norm = fma(Smaller, Smaller, Square);
  Real Error =
      fma(Larger, Larger, -Square) + fma(Smaller, Smaller, Square - Norm);
  if (!ReError.isNull())
    Error = fma(Z.Re + Z.Re, ReError, Error);
  Real Log = log(Norm) + Error / Norm;
  return unless(outOfRange(Norm), Log * 0.5, "log", wholeLogModulus, Z);
}

Complex Formulas::logarithm(Complex Z) const {
  return {logModulus(Z, Real()), angle(Z)};
}

Complex Formulas::logarithmOfOnePlus(Complex Z) const {
  Complex Sum = {Z.Re + 1, Z.Im};
  return {logModulus(Sum, Z.Re - (Sum.Re - 1)), angle(Sum)};
}

Complex Formulas::power(Complex Z, Complex W) const {
  Complex Exponent = mul(W, logarithm(Z));
  // A result that underflows is zero even if its angle overflowed.
  if (!LimitedRange)
    Exponent.Im = select(Exponent.Re < -1000, 0, Exponent.Im);
  return select(isZero(W), oneLike(Z), exponential(Exponent));
}

/// A number in the direction of the principal root of \p Z.
static Complex alongRoot(Complex Z, Real Modulus) {
  Real Larger = Modulus + abs(Z.Re);
  return select(Z.Re < 0, Complex{abs(Z.Im), copySign(Larger, Z.Im)},
                Complex{Larger, Z.Im});
}

/// log(1 + X), for X >= 0.
static Real logOfOnePlus(Real X) {
  Real Sum = X + 1;
  return log(Sum) + select(Sum == Infinity, 0, (X - (Sum - 1)) / Sum);
}

/// -i log(U / sqrt(UV)), where U = X + iY and V = X - iY. The quotient is a
/// root of U/V, which gives both parts without cancellation for a small Y:
///   real:      half the angle of U conj V = |X|^2 - |Y|^2 + 2i Re(X conj Y)
///   imaginary: log(|V|/|U|) / 2, where |U|^2 - |V|^2 = 4 Im(X conj Y)
Complex Formulas::arcTangent(Complex Y, Complex X) const {
  Bool BothReal = (X.Im == 0) & (Y.Im == 0);
  Complex RealPoint = {X.Re, Y.Re};
  Real Side = zeroWithSign(fma(X.Re, X.Im, Y.Re * Y.Im));
  if (!LimitedRange) {
    Real Scale = scaleOf(max(largerPart(X), largerPart(Y)));
    X = X / Scale;
    Y = Y / Scale;
  }
  Complex U = X + timesI(Y), V = X - timesI(Y);
  Real ModU = modulus(U), ModV = modulus(V);
  Complex Cross = product(X, conj(Y));

  Complex Half =
      alongRoot({product(U, conj(V)).Re, Cross.Re + Cross.Re}, ModU * ModV);
  // Of the two roots, take the one that the principal sqrt(UV) leads to.
  // Where scaling flushed Im UV, the side of the cut is still known.
  Real ImUV = fma(X.Re, X.Im, Y.Re * Y.Im) * 2;
  Complex Root =
      alongRoot({product(U, V).Re, select(ImUV == 0, Side, ImUV)}, ModU * ModV);
  Bool Opposite = product(U, conj(product(Root, Half))).Re < 0;
  Complex Point = select(Opposite, Complex{-Half.Re, 0 - Half.Im}, Half);

  Real Excess = abs(Cross.Im) * 4 / ((ModU + ModV) * min(ModU, ModV));
  Real Im = copySign(logOfOnePlus(Excess) * 0.5, -Cross.Im);
  return {angle(select(BothReal, RealPoint, Point)), select(BothReal, 0, Im)};
}

} // namespace riffle::cplx
