//===- Algebraic.cpp - Products, quotients and roots ----------------------===//
//
// The formulas that call no library. Their whole-range forms divide the
// operands by powers of four, apply the usual formula, and scale back. Special
// values follow Annex G of the C standard.
//
//===----------------------------------------------------------------------===//

#include "Formulas.h"

namespace riffle::cplx {

/// The direction of an infinity, with parts of magnitude 0 or 1.
static Complex direction(Complex Z) {
  auto Part = [](Real X) {
    return copySign(select(isInfinite(X), 1, X.constant(0)), X);
  };
  return {Part(Z.Re), Part(Z.Im)};
}

static Complex withoutNaN(Complex Z) {
  return {select(isNaN(Z.Re), 0, Z.Re), select(isNaN(Z.Im), 0, Z.Im)};
}

static Complex wholeMul(Complex Z, Complex W) {
  Complex Plain = product(Z, W);

  // The product of the scales may be out of range, but its root is not.
  Real ZScale = scaleOf(Z), WScale = scaleOf(W);
  Real Root = sqrt(ZScale) * sqrt(WScale);
  Complex Scaled = product(Z / ZScale, W / WScale) * Root * Root;
  // Scaling can flush a small part, so it serves only those that overflowed.
  Complex Finite = {select(isFinite(Plain.Re), Plain.Re, Scaled.Re),
                    select(isFinite(Plain.Im), Plain.Im, Scaled.Im)};

  auto Factor = [](Complex V) {
    return select(isInfinite(V), direction(V), withoutNaN(V));
  };
  Complex Recovered = product(Factor(Z), Factor(W)) * Z.Re.constant(Infinity);
  Complex Infinite = select(isInfinite(Plain), Plain, Recovered);
  return select(isInfinite(Z) | isInfinite(W), Infinite, Finite);
}

Complex Formulas::mul(Complex Z, Complex W) const {
  Complex Usual = product(Z, W);
  // One test covers both parts. It also catches some large finite results.
  return unless(isInfiniteOrNaN(Usual.Re * Usual.Im), Usual, "mul", wholeMul, Z,
                W);
}

/// norm(Z) within 1.5u instead of 2u: the larger square is never rounded alone.
static Real closeNorm(Complex Z) {
  return norm(select(abs(Z.Re) > abs(Z.Im), Z, Complex{Z.Im, Z.Re}));
}

static Complex wholeDiv(Complex Z, Complex W) {
  Real ZScale = scaleOf(Z), WScale = scaleOf(W);
  Bool Overflows = isInfinite(Z) & isFinite(W);
  Bool Vanishes = isInfinite(W) & isFinite(Z);
  Complex A = select(Overflows, direction(Z), Z / ZScale);
  Complex B = select(Vanishes, direction(W), W / WScale);

  Real Root = sqrt(ZScale) / sqrt(WScale);
  Root = select(Overflows, Infinity, select(Vanishes, 0, Root));
  Complex Quotient = product(A, conj(B)) / closeNorm(B) * Root * Root;
  Complex ByZero = Z * copySign(W.Re.constant(Infinity), W.Re);
  return select(isZero(W), ByZero, Quotient);
}

Complex Formulas::div(Complex Z, Complex W) const {
  Complex Numerator = product(Z, conj(W));
  Real Denominator = Approximate ? norm(W) : closeNorm(W);
  Bool Rare = outOfRange(Denominator) |
              outOfRange(abs(Numerator.Re) + abs(Numerator.Im));
  return unless(Rare, Numerator / Denominator, "div", wholeDiv, Z, W);
}

static Real wholeModulus(Complex Z) {
  Real Scale = scaleOf(Z);
  return select(isInfinite(Z), Infinity, sqrt(norm(Z / Scale)) * Scale);
}

Real Formulas::modulus(Complex Z) const {
  Real Norm = norm(Z);
  return unless(outOfRange(Norm), sqrt(Norm), "abs", wholeModulus, Z);
}

static Complex wholeSign(Complex Z) {
  Bool HasDirection = isInfinite(Z) & !(isNaN(Z.Re) | isNaN(Z.Im));
  Complex Scaled = select(HasDirection, direction(Z), Z / scaleOf(Z));
  return select(isZero(Z), Z, Scaled / sqrt(norm(Scaled)));
}

Complex Formulas::sign(Complex Z) const {
  Real Norm = norm(Z);
  Complex Usual = Z / sqrt(Norm);
  // Zero is too ordinary an input to give up with the rest of the range.
  if (LimitedRange)
    return select(Norm == 0, Z, Usual);
  return unless(outOfRange(Norm), Usual, "sign", wholeSign, Z);
}

/// The larger part of the root of \p Z. The sum cannot cancel.
static Real largerRootPart(Complex Z, Real Modulus) {
  return sqrt((Modulus + abs(Z.Re)) * 0.5);
}

/// The principal root of \p Z, from the magnitudes of its parts.
static Complex arrangeRoot(Complex Z, Real Larger, Real Smaller) {
  Complex Root =
      select(Z.Re < 0, Complex{Smaller, Larger}, Complex{Larger, Smaller});
  return {Root.Re, copySign(Root.Im, Z.Im)};
}

static Real smallerRootPart(Complex Z, Real Larger) {
  return abs(Z.Im) / (Larger + Larger);
}

static Complex usualRoot(Complex Z, Real Modulus) {
  Real Larger = largerRootPart(Z, Modulus);
  return arrangeRoot(Z, Larger, smallerRootPart(Z, Larger));
}

static Complex wholeRoot(Complex Z) {
  Real Scale = scaleOf(Z);
  Complex Scaled = Z / Scale;
  Real Larger = largerRootPart(Scaled, sqrt(norm(Scaled))) * sqrt(Scale);
  Larger = select(isInfinite(Z), Infinity, Larger);
  Real Smaller = select(isInfinite(Z.Im), Infinity, smallerRootPart(Z, Larger));
  return arrangeRoot(Z, Larger, select(isZero(Z), 0, Smaller));
}

Complex Formulas::squareRoot(Complex Z) const {
  Real Norm = norm(Z);
  Complex Usual = usualRoot(Z, sqrt(Norm));
  if (LimitedRange)
    return select(Norm == 0, Complex{Norm, Z.Im}, Usual);
  return unless(outOfRange(Norm), Usual, "sqrt", wholeRoot, Z);
}

/// 1 / sqrt z = conj(sqrt z) / |z|
static Complex usualInverseRoot(Complex Z) {
  Real Modulus = sqrt(norm(Z));
  return conj(usualRoot(Z, Modulus)) / Modulus;
}

static Complex wholeInverseRoot(Complex Z) {
  Real Scale = scaleOf(Z);
  Complex Finite = usualInverseRoot(Z / Scale) / sqrt(Scale);
  Complex Limit = {select(isZero(Z), Infinity, Z.Re.constant(0)),
                   zeroWithSign(-Z.Im)};
  return select(isZero(Z) | isInfinite(Z), Limit, Finite);
}

Complex Formulas::inverseSquareRoot(Complex Z) const {
  return unless(outOfRange(norm(Z)), usualInverseRoot(Z), "rsqrt",
                wholeInverseRoot, Z);
}

/// Squares and multiplies, from the top bit of |N| down. Inverting first keeps
/// every intermediate value between 1 and the result.
Complex Formulas::integerPower(Complex Z, Int N) const {
  Emitter &E = N.emitter();
  auto Choose = [&](Bool Condition, auto Then, Complex Otherwise) -> Complex {
    if (std::optional<int64_t> Known = Condition.asInteger())
      return *Known ? Then() : Otherwise;
    Exprs Parts =
        E.when(Condition, [&] { return partsOf(Then()); }, partsOf(Otherwise));
    return {Parts[0], Parts[1]};
  };
  Complex Base = Choose(N < 0, [&] { return div(oneLike(Z), Z); }, Z);

  // Bits is unsigned, which the most negative N needs.
  Int Bits = abs(N);
  Int Steps = (N.type().getIntOrFloatBitWidth() - 1) - leadingZeros(Bits);
  auto Step = [&](Int I, llvm::ArrayRef<Expr> Parts) {
    Complex Power = take<Complex>(Parts);
    Complex Square = mul(Power, Power);
    Bool Odd = ((Bits >> (Steps - 1 - I)) & 1) != 0;
    return partsOf(Choose(Odd, [&] { return mul(Square, Base); }, Square));
  };

  Exprs Power = partsOf(Base);
  if (std::optional<int64_t> Known = Steps.asInteger())
    for (int64_t I = 0; I < *Known; ++I)
      Power = Step(N.constant(double(I)), Power);
  else
    Power = E.loop(N.constant(0), Steps, N.constant(1), Power, Step);
  return select(N == 0, oneLike(Z), Complex{Power[0], Power[1]});
}

} // namespace riffle::cplx
