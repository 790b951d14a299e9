// Reads the operations that generate.py lists, and writes inputs and answers
// for each, as answers.h describes. It runs on the host. The answers are
// APFloat's and APInt's, or for library functions those of long double.
// The argument "sleef" leaves out the inputs that SLEEF does not serve.

#include "answers.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <cstdio>
#include <optional>
#include <random>

using namespace llvm;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

struct Type {
  unsigned Bits;
  const fltSemantics *Format = nullptr;

  explicit Type(StringRef Name) {
    Name.ltrim("bfi").getAsInteger(10, Bits);
    if (Name[0] != 'i')
      Format = Name[0] == 'b' ? &APFloat::BFloat()
               : Bits == 16   ? &APFloat::IEEEhalf()
               : Bits == 32   ? &APFloat::IEEEsingle()
               : Bits == 64   ? &APFloat::IEEEdouble()
                              : &APFloat::IEEEquad();
  }
  unsigned bytes() const { return PowerOf2Ceil((Bits + 7) / 8); }
  unsigned precision() const { return APFloat::semanticsPrecision(*Format); }
};

struct Operation {
  StringRef Name, Detail;
  Type Result;
  SmallVector<Type, 3> Operands;
  bool BySleef;

  int constant() const { return atoi(Detail.str().c_str()); }
};

using Values = SmallVector<APInt, 3>;

static APFloat convert(APFloat X, const fltSemantics &To) {
  bool Inexact;
  X.convert(To, Nearest, &Inexact);
  return X;
}

static APFloat fromInteger(const APInt &N, bool Signed, Type To) {
  APFloat X(*To.Format);
  X.convertFromAPInt(N, Signed, Nearest);
  return X;
}

static long double toHost(const APFloat &X) {
  long double Host = 0;
  APInt Image = convert(X, APFloat::x87DoubleExtended()).bitcastToAPInt();
  memcpy(&Host, Image.getRawData(), 10);
  return Host;
}

static APFloat fromHost(long double Host, Type To) {
  uint64_t Words[2] = {};
  memcpy(Words, &Host, 10);
  return convert(APFloat(APFloat::x87DoubleExtended(), APInt(80, Words)),
                 *To.Format);
}

//===----------------------------------------------------------------------===//
// Inputs
//===----------------------------------------------------------------------===//

class Inputs {
public:
  explicit Inputs(unsigned Seed) : Random(Seed) {}
  Values next(const Operation &Op, unsigned Index);

private:
  int below(unsigned N) { return Random() % N; }
  int between(int Low, int High) { return Low + below(High - Low + 1); }
  APInt anyBits(unsigned Bits);
  APInt integer(unsigned Bits);
  APInt real(Type T);
  APInt nearTie(APInt N, unsigned Dropped);
  APFloat oddNumber(Type T, unsigned Digits, int Exponent);

  std::mt19937_64 Random;
};

APInt Inputs::anyBits(unsigned Bits) {
  SmallVector<uint64_t> Words(divideCeil(Bits, 64));
  for (uint64_t &Word : Words)
    Word = Random();
  return APInt(Bits, Words);
}

APInt Inputs::integer(unsigned Bits) {
  switch (below(4)) {
  case 0:
    return anyBits(Bits);
  case 1:
    return anyBits(Bits).ashr(below(Bits)).shl(below(2) * below(Bits));
  case 2:
    return APInt::getOneBitSet(Bits, below(2) ? Bits - 1 : below(Bits)) -
           below(2);
  default:
    return APInt(64, between(-3, below(2) ? 3 : 70), true).sextOrTrunc(Bits);
  }
}

APInt Inputs::real(Type T) {
  const fltSemantics &F = *T.Format;
  const APFloat Special[] = {
      APFloat::getZero(F),        APFloat::getInf(F),
      APFloat::getQNaN(F),        APFloat::getSNaN(F),
      APFloat::getLargest(F),     APFloat::getSmallest(F),
      APFloat::getOne(F),         APFloat::getSmallestNormalized(F),
      APFloat::getAllOnesValue(F)};
  APInt Sign = APInt::getHighBitsSet(T.Bits, below(2));
  switch (below(6)) {
  case 0:
    return Special[below(std::size(Special))].bitcastToAPInt() ^ Sign;
  case 1:
    return anyBits(T.Bits).lshr(below(4) ? 0 : below(T.Bits)) ^ Sign;
  case 2:
    return fromHost(between(-20, 20) / 2.0, T).bitcastToAPInt();
  case 3: {
    // Next to the bounds of integers.
    int Power = below(2) ? (8 << below(5)) - below(2) : below(130);
    APInt Bound = fromHost(ldexpl(1, Power), T).bitcastToAPInt();
    return (Bound + 1 - below(3)) ^ Sign;
  }
  default:
    return oddNumber(T, T.precision(), below(3) ? between(-4, 4) : below(330))
        .bitcastToAPInt();
  }
}

/// \p N, with its low bits at half of their range or just beside that.
APInt Inputs::nearTie(APInt N, unsigned Dropped) {
  N.clearLowBits(Dropped);
  N.setBit(Dropped - 1);
  APInt Step = APInt::getOneBitSet(N.getBitWidth(), below(2) * below(Dropped));
  return below(5) == 0 ? N : below(2) ? N + Step : N - Step;
}

/// A number of either sign with \p Digits binary digits, the first of which has
/// the value 2^Exponent.
APFloat Inputs::oddNumber(Type T, unsigned Digits, int Exponent) {
  APInt N = anyBits(Digits) | 1;
  N.setSignBit();
  APFloat X = scalbn(fromInteger(N, false, T), Exponent + 1 - Digits, Nearest);
  return below(2) ? X : -X;
}

Values Inputs::next(const Operation &Op, unsigned Index) {
  Type First = Op.Operands[0];
  Values V;
  for (Type T : Op.Operands)
    V.push_back(T.Format ? real(T) : integer(T.Bits));
  if (V.size() > 1 && Op.Operands[1].Bits == First.Bits && below(8) == 0)
    V[1] = V[0];
  if (Op.Name == "powi" && V.size() > 1)
    V[1] = APInt(32, -3, true);
  if (Op.Name == "ldexp" && below(2))
    V[1] = APInt(V[1].getBitWidth(), between(-300, 300), true);
  if (Index % 2 == 0)
    return V;

  if (Op.Name == "fptrunc") {
    // Between two neighbours in the result's type, subnormal ones too.
    APFloat Near(*Op.Result.Format, anyBits(Op.Result.Bits).lshr(below(2) * 8));
    if (!Near.isFiniteNonZero())
      return V;
    int Lost = APFloat::semanticsMinExponent(*Op.Result.Format) - ilogb(Near);
    V[0] =
        nearTie(convert(Near, *First.Format).bitcastToAPInt(),
                First.precision() - Op.Result.precision() + std::max(Lost, 0));
  } else if (Op.Name.ends_with("itofp") && First.Bits > Op.Result.precision()) {
    unsigned Length = between(Op.Result.precision() + 1, First.Bits);
    APInt N = anyBits(Length);
    N.setSignBit();
    V[0] = nearTie(N, Length - Op.Result.precision()).zext(First.Bits);
    if (Op.Name[0] == 's' && below(2))
      V[0].negate();
  } else if (Op.Name == "fma" || Op.Name == "fmuladd") {
    // A product that is about one digit too long, and a small addend.
    unsigned P = First.precision(), Digits = between(2, P - 1);
    int Range = APFloat::semanticsMaxExponent(*First.Format) / 2 + 4;
    int A = between(-Range, Range), B = between(-Range, Range);
    V = {oddNumber(First, Digits, A).bitcastToAPInt(),
         oddNumber(First, P + 1 + below(2) - Digits, B).bitcastToAPInt(),
         oddNumber(First, between(1, P), A + B + P - below(12 * P))
             .bitcastToAPInt()};
  }
  return V;
}

//===----------------------------------------------------------------------===//
// Answers
//===----------------------------------------------------------------------===//

using Answer = std::optional<APInt>;

static Answer onIntegers(const Operation &Op, const Values &V) {
  const APInt &A = V[0], &B = V[V.size() > 1];
  unsigned Bits = A.getBitWidth();
  StringRef N = Op.Name;
  if (N.starts_with("fsh")) {
    APInt Amount =
        V.size() > 2 ? V[2] : APInt(Bits, Op.constant(), false, true);
    unsigned By = Amount.urem(Bits);
    return A.concat(B).extractBits(Bits, N == "fshl" ? Bits - By : By);
  }
  if (N.ends_with("shl.sat") && B.uge(Bits))
    return {};
  // clang-format off
  if (N == "abs")        return A.abs();
  if (N == "ctpop")      return APInt(Bits, A.popcount());
  if (N == "ctlz")       return APInt(Bits, A.countl_zero());
  if (N == "cttz")       return APInt(Bits, A.countr_zero());
  if (N == "bitreverse") return A.reverseBits();
  if (N == "bswap")      return A.byteSwap();
  if (N == "smin")       return APIntOps::smin(A, B);
  if (N == "smax")       return APIntOps::smax(A, B);
  if (N == "umin")       return APIntOps::umin(A, B);
  if (N == "umax")       return APIntOps::umax(A, B);
  if (N == "sadd.sat")   return A.sadd_sat(B);
  if (N == "uadd.sat")   return A.uadd_sat(B);
  if (N == "ssub.sat")   return A.ssub_sat(B);
  if (N == "usub.sat")   return A.usub_sat(B);
  if (N == "sshl.sat")   return A.sshl_sat(B);
  if (N == "ushl.sat")   return A.ushl_sat(B);
  // clang-format on
  abort();
}

static Answer toInteger(const Operation &Op, const APFloat &A,
                        const APFloat &B) {
  StringRef N = Op.Name;
  if (N == "is.fpclass")
    return APInt(1, (A.classify() & Op.constant()) != 0);
  if (N == "frexp") {
    int Exponent;
    (void)frexp(A, Exponent, Nearest);
    return A.isFinite() ? Answer(APInt(32, Exponent, true)) : Answer();
  }
  if (N == "fcmp") {
    StringRef P = Op.Detail.drop_front();
    if (A.isNaN() || B.isNaN())
      return APInt(1, Op.Detail[0] == 'u');
    return APInt(1, P == "rd" || (P == "eq" && A == B) ||
                        (P == "ne" && A != B) || (P == "gt" && A > B) ||
                        (P == "ge" && A >= B) || (P == "lt" && A < B) ||
                        (P == "le" && A <= B));
  }
  APSInt Result(Op.Result.Bits, N.starts_with("fptoui"));
  RoundingMode Mode = N == "lround"  ? RoundingMode::NearestTiesToAway
                      : N == "lrint" ? Nearest
                                     : RoundingMode::TowardZero;
  bool Exact;
  bool Fits = A.convertToInteger(Result, Mode, &Exact) != APFloat::opInvalidOp;
  return Fits || N.ends_with(".sat") ? Answer(Result) : Answer();
}

static std::optional<long double> inLongDouble(const Operation &Op,
                                               long double A, long double B) {
  static const std::pair<StringRef, long double (*)(long double)> Unary[] = {
      {"sin", sinl},   {"cos", cosl},   {"tan", tanl},    {"asin", asinl},
      {"acos", acosl}, {"atan", atanl}, {"sinh", sinhl},  {"cosh", coshl},
      {"tanh", tanhl}, {"exp", expl},   {"exp2", exp2l},  {"exp10", exp10l},
      {"log", logl},   {"log2", log2l}, {"log10", log10l}};
  for (auto [Name, Function] : Unary)
    if (Name == Op.Name)
      return Function(A);
  if (Op.Name == "sincos")
    return Op.constant() ? cosl(A) : sinl(A);
  if (Op.Name == "atan2")
    return atan2l(A, B);
  if (Op.Name == "pow" || Op.Name == "powi")
    return std::isinf(A) ? pow(double(A), double(B)) : powl(A, B);
  if (Op.Name == "sqrt")
    return Op.Result.Bits == 64 ? sqrt(double(A)) : sqrtl(A);
  return {};
}

static APFloat rounded(APFloat X, RoundingMode Mode) {
  X.roundToIntegral(Mode);
  return X;
}

static std::optional<APFloat> exactly(const Operation &Op, const Values &V) {
  const fltSemantics &Format = *Op.Operands[0].Format;
  auto Real = [&](unsigned I) { return APFloat(Format, V[I]); };
  APFloat A = Real(0);
  StringRef N = Op.Name;
  int Exponent;
  // clang-format off
  if (N == "fneg")         return -A;
  if (N == "fabs")         return abs(A);
  if (N == "copysign")     return APFloat::copySign(A, Real(1));
  if (N == "canonicalize") return A;
  if (N == "fadd")         return A + Real(1);
  if (N == "fsub")         return A - Real(1);
  if (N == "fmul")         return A * Real(1);
  if (N == "fdiv")         return A / Real(1);
  if (N == "minnum")       return minnum(A, Real(1));
  if (N == "maxnum")       return maxnum(A, Real(1));
  if (N == "minimum")      return minimum(A, Real(1));
  if (N == "maximum")      return maximum(A, Real(1));
  if (N == "minimumnum")   return minimumnum(A, Real(1));
  if (N == "maximumnum")   return maximumnum(A, Real(1));
  if (N == "ceil")         return rounded(A, RoundingMode::TowardPositive);
  if (N == "floor")        return rounded(A, RoundingMode::TowardNegative);
  if (N == "trunc")        return rounded(A, RoundingMode::TowardZero);
  if (N == "round")        return rounded(A, RoundingMode::NearestTiesToAway);
  if (N == "frexp")        return frexp(A, Exponent, Nearest);
  // clang-format on
  if (N == "roundeven" || N == "rint" || N == "nearbyint")
    return rounded(A, Nearest);
  if (N == "fpext" || N == "fptrunc")
    return convert(A, *Op.Result.Format);
  if (N == "ldexp")
    return scalbn(A, std::clamp<int64_t>(V[1].getSExtValue(), -99999, 99999),
                  Nearest);
  if (N == "modf") {
    APFloat Whole = rounded(A, RoundingMode::TowardZero);
    APFloat Rest = A.isInfinity() ? APFloat::getZero(Format) : A - Whole;
    return Op.constant() ? Whole : APFloat::copySign(Rest, A);
  }
  if (N == "frem")
    A.mod(Real(1));
  else if (N == "fma" || N == "fmuladd")
    A.fusedMultiplyAdd(Real(1), Real(2), Nearest);
  else
    return {};
  return A;
}

/// Whether the language leaves this result open, or long double cannot give it.
static bool isOpen(const Operation &Op, const APFloat &A, const APFloat &B,
                   bool Approximate) {
  if (Op.Name == "minnum" || Op.Name == "maxnum" || Op.Name == "pow")
    if (A.isSignaling() || B.isSignaling() || (A.isZero() && B.isZero()))
      return true;
  // SLEEF's fmod needs a quotient that is in range, and its tan can lose the
  // sign of a subnormal number.
  if (Op.BySleef && ((Op.Name == "frem" && ilogb(A) > 100L + ilogb(B)) ||
                     (Op.Name == "tan" && A.isDenormal())))
    return true;
  // These need not quieten a NaN.
  if (A.isSignaling() &&
      (Op.Name == "fpext" || Op.Name == "frexp" || Op.Name == "modf"))
    return true;
  // Repeated multiplication may overflow or underflow on the way.
  if (Op.Name == "powi" && A.isFiniteNonZero() && std::abs(ilogb(A)) > 20)
    return true;
  auto IsDouble = [](const APFloat &X) {
    return convert(convert(X, APFloat::IEEEdouble()), X.getSemantics()) == X;
  };
  return Approximate && Op.Result.Bits > 64 && !(IsDouble(A) && IsDouble(B));
}

static Answer answer(const Operation &Op, const Values &V, Header &H) {
  Type First = Op.Operands[0];
  if (!First.Format && !Op.Result.Format)
    return onIntegers(Op, V);
  if (!First.Format)
    return fromInteger(V[0], Op.Name[0] == 's', Op.Result).bitcastToAPInt();
  APFloat A(*First.Format, V[0]), B = A;
  if (V.size() > 1 && Op.Operands[1].Format)
    B = APFloat(*First.Format, V[1]);
  if (!Op.Result.Format)
    return toInteger(Op, A, B);

  if (Op.Name != "fneg" && Op.Name != "fabs" && Op.Name != "copysign")
    H.ExponentBits = Op.Result.Bits - Op.Result.precision();
  std::optional<APFloat> Result = exactly(Op, V);
  if (isOpen(Op, A, B, !Result))
    return {};
  if (Result)
    return Result->bitcastToAPInt();
  long double Second = Op.Name != "powi" ? toHost(B)
                       : V.size() > 1    ? V[1].getSExtValue()
                                         : Op.constant();
  H.Tolerance = Op.Result.Bits > 64    ? uint64_t(1) << 54
                : Op.Name == "sqrt"    ? 0
                : Op.Result.Bits == 16 ? 1
                                       : 4;
  Result = fromHost(inLongDouble(Op, toHost(A), Second).value(), Op.Result);
  // Long double has fewer subnormal numbers.
  if (Op.Result.Bits > 64 && !Result->isNormal() && Result->isFinite())
    return {};
  return Result->bitcastToAPInt();
}

static void append(std::string &Out, const APInt &N, Type T) {
  APInt Kept = N.zext(8 * T.bytes());
  Out.append(reinterpret_cast<const char *>(Kept.getRawData()), T.bytes());
}

static void writeAnswers(StringRef Line, unsigned Count, Inputs &Source,
                         bool BySleef) {
  SmallVector<StringRef> Words;
  SplitString(Line, Words);
  auto [Name, Detail] = Words[0].split(':');
  Operation Op{Name, Detail, Type(Words[1]), {}, BySleef};
  Header H{{}, Count, {}, uint8_t(Op.Result.bytes()), 0, 0};
  memcpy(H.Name, Line.data(), Line.size());
  for (auto [I, Word] : enumerate(drop_begin(Words, 2)))
    H.OperandBytes[I] = Op.Operands.emplace_back(Word).bytes();

  bool Exhaustive =
      Count == 65536 && Op.Operands.size() == 1 && Op.Operands[0].Bits == 16;
  std::string Arrays[6];
  for (unsigned I = 0; I != Count; ++I) {
    Values V = Exhaustive ? Values{APInt(16, I)} : Source.next(Op, I);
    for (auto [J, T] : enumerate(Op.Operands))
      append(Arrays[J], V[J], T);
    Answer Right = answer(Op, V, H);
    APInt Result = Right.value_or(APInt(Op.Result.Bits, 0));
    append(Arrays[3], Result, Op.Result);
    if (Name == "fmuladd") {
      auto Real = [&](unsigned J) { return APFloat(*Op.Result.Format, V[J]); };
      Result = (Real(0) * Real(1) + Real(2)).bitcastToAPInt();
    }
    append(Arrays[4], Result, Op.Result);
    Arrays[5] += Right.has_value();
  }
  fwrite(&H, sizeof H, 1, stdout);
  for (const std::string &Array : Arrays)
    fwrite(Array.data(), 1, Array.size(), stdout);
}

int main(int Argc, char **Argv) {
  bool BySleef = StringRef(Argv[Argc - 1]) == "sleef";
  unsigned Seed, Count;
  if (scanf("%u %u ", &Seed, &Count) != 2)
    return 1;
  Inputs Source(Seed);
  for (char Line[sizeof Header::Name]; fgets(Line, sizeof Line, stdin);)
    writeAnswers(StringRef(Line).rtrim(), Count, Source, BySleef);
}
