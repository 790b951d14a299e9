//===- MathWide.cpp - fp128, and conversions of wide integers -------------===//
//
// libgcc computes in fp128 and converts integers of up to 128 bits. Wider ones
// are converted in line, by code whose length follows their number of words.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Translate/Integer.h"
#include "llvm/ADT/SmallString.h"

using namespace riffle;
using namespace riffle::math;

WordPair math::quadWords(Translator &T, Value V) {
  return {T.bitcast(T.bitcast(V, Ty::f64), Ty::i64),
          T.node(A64::FMOVDXHighr, Ty::i64, {V, Value::literal(1)})};
}

Value math::quadFromWords(Translator &T, WordPair Bits) {
  if (T.has(Feature::Neon)) {
    Value Low = T.bitcast(T.bitcast(Bits.Low, Ty::f64), Ty::v2i64);
    return T.bitcast(
        T.node(Op::InsertLane, Ty::v2i64, {Low, Bits.High, Value::literal(1)}),
        Ty::f128);
  }
  Value Slot = T.stackTemporary(16, llvm::Align(16));
  T.store(Bits.Low, Slot);
  T.store(Bits.High, T.add(Slot, 8));
  return T.load(Ty::f128, Slot);
}

static Value isNonZero(Builder &B, Value V) {
  return B.compare(Predicate::ICMP_NE, V, B.constant(B.type(V), 0));
}

/// \p Word, with its lowest bit set if \p Rest is not zero.
static Value withSticky(Builder &B, Value Word, Value Rest) {
  return B.bitOr(Word, B.extend(isNonZero(B, Rest), 1, Ty::i64, false));
}

Value math::stickyHighWord(Translator &T, Value Quad) {
  WordPair Bits = quadWords(T, Quad);
  return withSticky(T, Bits.High, Bits.Low);
}

static StringRef libmName(Op O) {
  // clang-format off
  switch (O) {
  case Op::Fma:        return "fma";
  case Op::FSqrt:      return "sqrt";
  case Op::FMinNum:    return "fmin";
  case Op::FMaxNum:    return "fmax";
  case Op::FMinimum:   return "fminimum";
  case Op::FMaximum:   return "fmaximum";
  case Op::FCeil:      return "ceil";
  case Op::FFloor:     return "floor";
  case Op::FTrunc:     return "trunc";
  case Op::FRound:     return "round";
  case Op::FRoundEven: return "roundeven";
  case Op::FRint:      return "rint";
  default:             return "nearbyint";
  }
  // clang-format on
}

Value math::quadOp(Translator &T, Op O, ArrayRef<Value> Operands) {
  switch (O) {
  case Op::FAdd:
    return T.callRoutine("__addtf3", Ty::f128, Operands);
  case Op::FSub:
    return T.callRoutine("__subtf3", Ty::f128, Operands);
  case Op::FMul:
    return T.callRoutine("__multf3", Ty::f128, Operands);
  case Op::FDiv:
    return T.callRoutine("__divtf3", Ty::f128, Operands);
  case Op::FNeg:
  case Op::FAbs: {
    WordPair Bits = quadWords(T, Operands[0]);
    Bits.High = O == Op::FNeg ? T.bitXor(Bits.High, INT64_MIN)
                              : T.bitAnd(Bits.High, INT64_MAX);
    return quadFromWords(T, Bits);
  }
  default:
    return callMath(T, libmName(O), Operands);
  }
}

Value math::quadCompare(Translator &T, Predicate P, Value A, Value B) {
  auto Ask = [&](StringRef Routine, Predicate WithZero) {
    return T.compare(WithZero, T.callRoutine(Routine, Ty::i32, {A, B}),
                     T.i32(0));
  };
  switch (P) {
  case Predicate::FCMP_OEQ:
    return Ask("__eqtf2", Predicate::ICMP_EQ);
  case Predicate::FCMP_OGT:
    return Ask("__gttf2", Predicate::ICMP_SGT);
  case Predicate::FCMP_OGE:
    return Ask("__getf2", Predicate::ICMP_SGE);
  case Predicate::FCMP_OLT:
    return Ask("__lttf2", Predicate::ICMP_SLT);
  case Predicate::FCMP_OLE:
    return Ask("__letf2", Predicate::ICMP_SLE);
  case Predicate::FCMP_ORD:
    return Ask("__unordtf2", Predicate::ICMP_EQ);
  case Predicate::FCMP_ONE: {
    Value Differ = Ask("__eqtf2", Predicate::ICMP_NE);
    return T.bitAnd(Differ, quadCompare(T, Predicate::FCMP_ORD, A, B));
  }
  default:
    return T.bitXor(quadCompare(T, llvm::CmpInst::getInversePredicate(P), A, B),
                    1);
  }
}

/// GCC's names for modes, of which its routines' names are made.
static StringRef floatMode(Ty T) {
  static constexpr const char *Modes[] = {"hf", "sf", "df", "tf"};
  return Modes[std::countr_zero(elementBits(T) / 16)];
}
static StringRef integerMode(unsigned Bits) {
  return Bits <= 32 ? "si" : Bits <= 64 ? "di" : "ti";
}

static Value callLibgcc(Translator &T, const Twine &Name, ArrayRef<Ty> Results,
                        ArrayRef<Value> Args) {
  llvm::SmallString<24> Buffer;
  return T.callRoutine(Name.toStringRef(Buffer), Results, Args);
}

Value math::convertQuad(Translator &T, Value V, Ty To) {
  if (To == Ty::f128) {
    if (T.type(V) == Ty::bf16)
      V = convertFloat(T, V, Ty::f32);
    return callLibgcc(T, "__extend" + floatMode(T.type(V)) + "tf2", To, V);
  }
  if (To != Ty::bf16)
    return callLibgcc(T, "__trunctf" + floatMode(To) + "2", To, V);
  // Twelve bits of fraction convert exactly wherever a bfloat is not zero.
  Value Short = roundToOdd(T, stickyHighWord(T, V), 36);
  Value Single = convertQuad(T, quadFromWords(T, {T.i64(0), Short}), Ty::f32);
  return convertFloat(T, Single, To);
}

/// Negates \p Parts if \p Sign, which is 0 or -1, is -1.
static void negateIf(Translator &T, Value Sign, MutableArrayRef<Value> Parts) {
  if (T.F.isConst(Sign, 0))
    return;
  unsigned Bits = 64 * Parts.size();
  Integer Signs(Bits, SmallVector<Value, 4>(Parts.size(), Sign));
  Integer Flipped =
      integerBinary(T, llvm::Instruction::Xor, {Bits, Parts}, Signs);
  llvm::copy(integerBinary(T, llvm::Instruction::Sub, Flipped, Signs).Parts,
             Parts.begin());
}

/// The high word of High:Low, shifted left by \p Amount modulo 64.
static Value shiftPair(Builder &B, Value High, Value Low, Value Amount) {
  return lowerIntegerIntrinsic(B, llvm::Intrinsic::fshl, {High, Low, Amount},
                               64);
}

namespace {

/// A number as 128 bits times a power of two. The top bit is set unless the
/// number is zero, and the lowest stands for all that were dropped.
struct Normalized {
  WordPair Bits;
  /// The place value of the top bit.
  Value Exponent;
};

} // namespace

static Normalized normalize(Builder &B, ArrayRef<Value> Parts) {
  // The highest word that is not zero and the two below it, then all the rest.
  Value Zero = B.i64(0), Exponent = B.i64(63), Passed = Zero;
  Value Window[] = {Parts[0], Zero, Zero}, Rest = Zero;
  for (size_t I = 1; I != Parts.size(); ++I) {
    Value Found = isNonZero(B, Parts[I]);
    for (size_t J = 0; J != std::min<size_t>(3, I + 1); ++J)
      Window[J] = B.select(Found, Parts[I - J], Window[J]);
    if (I >= 3) {
      Passed = B.bitOr(Passed, Parts[I - 3]);
      Rest = B.select(Found, Passed, Rest);
    }
    Exponent = B.select(Found, B.i64(64 * I + 63), Exponent);
  }
  Value Shift = B.unary(Op::Ctlz, Window[0]);
  Value Low = shiftPair(B, Window[1], Window[2], Shift);
  Low = withSticky(B, Low, B.bitOr(Rest, B.shl(Window[2], Shift)));
  return {{Low, shiftPair(B, Window[0], Window[1], Shift)},
          B.sub(Exponent, Shift)};
}

/// Two to the power of \p Exponent. One more than the largest gives infinity.
static Value powerOfTwo(Translator &T, Value Exponent, Ty To) {
  Value Bits = T.shl(T.add(Exponent, exponentBias(To)), fractionBits(To) % 64);
  if (To == Ty::f128)
    return quadFromWords(T, {T.i64(0), Bits});
  return T.bitcast(T.bitcast(Bits, integerType(To)), To);
}

/// Converts \p Magnitude, negated if \p Sign is -1, to \p To or to a float that
/// rounds to the same bfloat. The steps that round or overflow see the sign, as
/// the directed rounding modes need.
static Value magnitudeToFloat(Translator &T, ArrayRef<Value> Magnitude,
                              Value Sign, Ty To) {
  auto [Bits, Exponent] = normalize(T, Magnitude);
  // The leading bits move down by one, to make room for the sign.
  SmallVector<Value, 2> Leading{T.lshr(Bits.High, 1)};
  if (To == Ty::f128)
    Leading.insert(Leading.begin(),
                   T.bitOr(shiftPair(T, Bits.High, Bits.Low, T.i64(63)),
                           T.bitAnd(Bits.Low, 1)));
  else
    Leading[0] =
        withSticky(T, Leading[0], T.bitOr(Bits.Low, T.bitAnd(Bits.High, 1)));
  if (To == Ty::bf16) {
    Leading[0] = roundToOdd(T, Leading[0], 48);
    To = Ty::f32;
  }
  negateIf(T, Sign, Leading);
  Value Rounded = To == Ty::f128 ? wideToFloat(T, Leading, {128, true}, To)
                                 : T.node(Op::SToF, To, Leading);
  Exponent =
      integerMinMax(T, Op::SMin, T.sub(Exponent, 64 * Leading.size() - 2),
                    T.i64(exponentBias(To)), 64);
  return floatOp(T, Op::FMul, {Rounded, powerOfTwo(T, Exponent, To)});
}

Value math::wideToFloat(Translator &T, ArrayRef<Value> Parts,
                        IntegerFormat From, Ty To) {
  // An integer that a float must round is too large for a half.
  if (To == Ty::f16)
    return convertFloat(T, wideToFloat(T, Parts, From, Ty::f32), To);
  SmallVector<Value, 4> Number(Parts);
  Number.back() =
      T.extendInReg(Number.back(), (From.Bits - 1) % 64 + 1, From.Signed);
  if (From.Bits <= 128 && To != Ty::bf16)
    return callLibgcc(T,
                      Twine(From.Signed ? "__float" : "__floatun") +
                          integerMode(From.Bits) + floatMode(To),
                      To, Number);
  Value Sign = From.Signed ? T.ashr(Number.back(), 63) : T.i64(0);
  negateIf(T, Sign, Number);
  return convertFloat(T, magnitudeToFloat(T, Number, Sign, To), To);
}

/// Converts a double or an fp128 that is in range, by shifting its significand
/// into place.
static void shiftIntoWords(Translator &T, Value V,
                           MutableArrayRef<Value> Parts) {
  Ty From = T.type(V);
  Value Zero = T.i64(0);
  WordPair Bits = From == Ty::f128 ? quadWords(T, V)
                                   : WordPair{Zero, T.bitcast(V, Ty::i64)};
  unsigned HighFraction = fractionBits(From) % 64;
  int64_t LeadingOne = int64_t(1) << HighFraction;
  Value High = T.bitOr(T.bitAnd(Bits.High, LeadingOne - 1), LeadingOne);
  Value Shift = T.sub(T.lshr(T.shl(Bits.High, 1), HighFraction + 1),
                      exponentBias(From) + HighFraction + 64);
  const Value Shifted[] = {T.shl(Bits.Low, Shift),
                           shiftPair(T, High, Bits.Low, Shift),
                           shiftPair(T, Zero, High, Shift)};
  Value FirstWord = T.ashr(Shift, 6);
  for (auto [I, Part] : llvm::enumerate(Parts)) {
    Part = Zero;
    for (auto [J, Word] : llvm::enumerate(Shifted))
      Part = T.select(T.compare(Predicate::ICMP_EQ, FirstWord, T.i64(I - J)),
                      Word, Part);
  }
  negateIf(T, T.ashr(Bits.High, 63), Parts);
}

/// Replaces \p Parts by the bounds of \p To where \p V lies beyond them, and by
/// zero if it is a NaN.
static void saturate(Translator &T, Value V, IntegerFormat To,
                     MutableArrayRef<Value> Parts) {
  Ty From = T.type(V);
  int Exponent = std::min<int>(To.Bits - To.Signed, exponentBias(From) + 1);
  Value Limit = powerOfTwo(T, T.i64(Exponent), From);
  Value Above = floatCompare(T, Predicate::FCMP_OGE, V, Limit);
  Value Below = To.Signed ? floatCompare(T, Predicate::FCMP_OLE, V,
                                         floatOp(T, Op::FNeg, Limit))
                          : T.i32(0);
  Value IsZero =
      To.Signed ? floatCompare(T, Predicate::FCMP_UNO, V, V)
                : floatCompare(T, Predicate::FCMP_ULT, V, T.constant(From, 0));
  for (Value &Part : Parts) {
    Ty Word = T.type(Part);
    bool HasSign = To.Signed && &Part == &Parts.back();
    int64_t Max = HasSign ? llvm::maxIntN((To.Bits - 1) % 64 + 1) : -1;
    Part = T.select(Above, T.constant(Word, Max), Part);
    Part = T.select(Below, T.constant(Word, ~Max), Part);
    Part = T.select(IsZero, T.constant(Word, 0), Part);
  }
}

void math::floatToWide(Translator &T, Value V, IntegerFormat To, bool Saturate,
                       SmallVectorImpl<Value> &Parts) {
  SmallVector<Value, 4> Number(llvm::divideCeil(To.Bits, 64));
  unsigned Least = To.Bits > 128 ? 64 : 32;
  if (elementBits(T.type(V)) < Least)
    V = convertFloat(T, V, floatType(T.type(V), Least));
  if (To.Bits > 128) {
    shiftIntoWords(T, V, Number);
  } else {
    SmallVector<Ty, 2> Types(Number.size(), To.Bits > 32 ? Ty::i64 : Ty::i32);
    Value Call = callLibgcc(T,
                            Twine(To.Signed ? "__fix" : "__fixuns") +
                                floatMode(T.type(V)) + integerMode(To.Bits),
                            Types, V);
    for (auto [I, Part] : llvm::enumerate(Number))
      Part = Call.result(I);
  }
  if (Saturate)
    saturate(T, V, To, Number);
  Parts.append(Number);
}
