//===- MathCompare.cpp - Compare and classify floats ----------------------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include <cmath>

using namespace riffle;
using namespace riffle::math;
using llvm::CmpInst;
using llvm::FPClassTest;

static Value trueMask(Builder &B, Ty Mask) {
  return B.constant(Mask, isScalar(Mask) ? 1 : -1);
}

static Value invertMask(Builder &B, Value Mask) {
  return B.bitXor(Mask, trueMask(B, B.type(Mask)));
}

static Value compareVectors(Builder &B, Predicate P, Value X, Value Y) {
  bool Scalable = isSve(B.type(X));
  switch (P) {
  case Predicate::FCMP_OEQ:
  case Predicate::FCMP_OGT:
  case Predicate::FCMP_OGE:
  case Predicate::FCMP_OLT:
  case Predicate::FCMP_OLE:
    return B.compare(P, X, Y);
  case Predicate::FCMP_ONE:
    return B.bitOr(B.compare(Predicate::FCMP_OLT, X, Y),
                   B.compare(Predicate::FCMP_OGT, X, Y));
  case Predicate::FCMP_ORD:
    if (X == Y)
      return B.compare(Predicate::FCMP_OEQ, X, X);
    if (!Scalable)
      return B.bitOr(B.compare(Predicate::FCMP_OLT, X, Y),
                     B.compare(Predicate::FCMP_OGE, X, Y));
    break;
  case Predicate::FCMP_UNO:
  case Predicate::FCMP_UNE:
    if (Scalable)
      return B.compare(P, X, Y);
    break;
  case Predicate::FCMP_UEQ:
    if (Scalable)
      return B.bitOr(B.compare(Predicate::FCMP_UNO, X, Y),
                     B.compare(Predicate::FCMP_OEQ, X, Y));
    break;
  default:
    break;
  }
  return invertMask(B,
                    compareVectors(B, CmpInst::getInversePredicate(P), X, Y));
}

/// The cheapest predicate that agrees with \p P on numbers.
static Predicate withoutNaNs(Predicate P) {
  if (P == Predicate::FCMP_ONE || P == Predicate::FCMP_UNE)
    return Predicate::FCMP_UNE;
  return P == Predicate::FCMP_UNO ? P : CmpInst::getOrderedPredicate(P);
}

Value riffle::floatCompare(Translator &T, Predicate P, Value A, Value B,
                           unsigned Flags) {
  Ty Type = T.type(A), Mask = maskType(Type);
  if (P == Predicate::FCMP_FALSE || P == Predicate::FCMP_TRUE)
    return T.compare(P, A, B);
  if (Type == Ty::f128)
    return quadCompare(T, P, A, B);
  // This is how the optimiser spells a test for NaN.
  if ((P == Predicate::FCMP_ORD || P == Predicate::FCMP_UNO) &&
      T.F.isConst(B, 0))
    B = A;

  if (!isNative(T, Type)) {
    // Invert once, after the halves have been joined.
    bool Invert = isNeon(Type) && lanes(Type) == 8 && CmpInst::isUnordered(P);
    if (Invert)
      P = CmpInst::getInversePredicate(P);
    Halves Masks = mapSingles(T, {A, B}, [&](ArrayRef<Value> X) {
      return floatCompare(T, P, X[0], X[1], Flags);
    });
    Value Result = Masks.size() == 2 ? joinIntegers(T, Masks)
                   : isNeon(Type)    ? T.node(Op::Trunc, Mask, Masks[0])
                                     : Masks[0];
    return Invert ? invertMask(T, Result) : Result;
  }
  if (Flags & Node::NoNaNs)
    P = withoutNaNs(P);
  return isScalar(Type) ? T.compare(P, A, B) : compareVectors(T, P, A, B);
}

/// \p Flags, with fcmpe for the fcmp that they start from.
static Value signallingFlags(Builder &B, Value Flags) {
  SmallVector<Value, 5> Inputs(B.F[Flags].operands());
  if (B.F.is(Flags, Op::FCCmp)) {
    Inputs.back() = signallingFlags(B, Inputs.back());
    return B.node(Op::FCCmp, Ty::Flags, Inputs);
  }
  Ty T = B.type(Inputs[0]);
  Op Compare = T == Ty::f16   ? A64::FCMPEHrr
               : T == Ty::f32 ? A64::FCMPESrr
                              : A64::FCMPEDrr;
  return B.node(Compare, Ty::Flags, Inputs);
}

Value math::signallingCompare(Translator &T, Predicate P, Value A, Value B) {
  Ty Type = T.type(A);
  if (Type == Ty::f128) {
    // libgcc's routines for < and > signal, and its others do not.
    quadCompare(T, Predicate::FCMP_OLT, A, B);
    return quadCompare(T, P, A, B);
  }
  if (!isNative(T, Type))
    return signallingCompare(T, P, convertFloat(T, A, Ty::f32),
                             convertFloat(T, B, Ty::f32));
  Condition Quiet = T.condition(T.compare(P, A, B));
  return T.toBool({Quiet.Code, signallingFlags(T, Quiet.Flags)});
}

namespace {

/// Tests the bits of floats against ranges. Read as unsigned numbers, the bits
/// pass through these classes, first for one sign and then for the other:
///
///   zero, subnormal, normal, infinity, signalling NaN, quiet NaN
///
/// The numbers wrap around, so each run of classes is one range test.
class Classifier {
public:
  Classifier(Translator &T, Value V);

  Value test(FPClassTest Test);

private:
  static constexpr unsigned NumClasses = 6;

  uint64_t start(unsigned Class) const;
  Value compare(Predicate P, Value X, uint64_t Bound);
  Value inRange(Value X, uint64_t Begin, uint64_t End, bool Signless);
  Value testRuns(unsigned Classes, bool Signless);

  Translator &T;
  /// The floats as integers of \p Width bits. Only a scalar's lane is wider.
  Value Bits;
  unsigned Width, Exponent;
  uint64_t Sign;
};

} // namespace

Classifier::Classifier(Translator &T, Value V)
    : T(T), Width(std::min(elementBits(T.type(V)), 64U)),
      Exponent(exponentBits(T.type(V))), Sign(uint64_t(1) << (Width - 1)) {
  Ty Type = T.type(V);
  Bits = Type == Ty::f128 ? stickyHighWord(T, V)
                          : T.bitcast(V, isSve(Type) ? sveIntegerType(Width)
                                                     : integerType(Type));
}

/// The first number of a class, counting on into the negative ones.
uint64_t Classifier::start(unsigned Class) const {
  uint64_t One = Sign >> Exponent, Infinity = Sign - One;
  const uint64_t Starts[] = {
      0, 1, One, Infinity, Infinity + 1, Infinity + One / 2};
  return Starts[Class % NumClasses] + Class / NumClasses % 2 * Sign;
}

/// Puts the constant first, as cmp can shift or extend its second operand.
static Value compareReversed(Builder &B, Predicate P, Value X, Value Constant) {
  if (!B.F.is(X, Op::Shl) && !B.F.is(X, Op::SExtInReg) &&
      !(B.F.is(X, Op::And) && B.F.isConst(B.F.operand(X, 1), 0xffff)))
    return B.compare(P, X, Constant);
  Cond Code =
      B.condition(B.compare(CmpInst::getSwappedPredicate(P), X, X)).Code;
  return B.toBool({Code, B.node(Op::Cmp, Ty::Flags, {Constant, X})});
}

Value Classifier::compare(Predicate P, Value X, uint64_t Bound) {
  // The bound just after infinity is dear, and infinity itself is not.
  if (Bound % 4 == 1 && llvm::ICmpInst::isRelational(P)) {
    P = CmpInst::getFlippedStrictnessPredicate(P);
    --Bound;
  }
  bool Signed = CmpInst::isSigned(P);
  X = T.extendInReg(X, Width, Signed);
  Value Limit = T.constant(T.type(X), Signed ? llvm::SignExtend64(Bound, Width)
                                             : Bound & (2 * Sign - 1));
  if (isScalar(T.type(X)) && Bound >= 4096 &&
      !llvm::isShiftedUInt<12, 12>(Bound))
    return compareReversed(T, P, X, Limit);
  return T.compare(P, X, Limit);
}

/// Whether \p X is at least \p Begin and below \p End, going round the circle.
/// \p Signless numbers have a circle of half the size.
Value Classifier::inRange(Value X, uint64_t Begin, uint64_t End,
                          bool Signless) {
  using enum CmpInst::Predicate;
  uint64_t All = Signless ? Sign - 1 : 2 * Sign - 1;
  Begin &= All;
  End &= All;
  bool Outside = End != 0 && End < Begin;
  if (Outside)
    std::swap(Begin, End);
  auto Test = [&](Predicate P, Value V, uint64_t Bound) {
    return compare(Outside ? CmpInst::getInversePredicate(P) : P, V, Bound);
  };
  if (End - Begin == 1 && Signless && Begin && isScalar(T.type(X))) {
    unsigned Shift = elementBits(T.type(X)) - Width + 1;
    Value Limit = T.constant(T.type(X), Begin << Shift);
    return compareReversed(T, Outside ? ICMP_NE : ICMP_EQ, T.shl(Bits, Shift),
                           Limit);
  }
  if (End - Begin == 1)
    return Test(ICMP_EQ, X, Begin);
  if (Begin == 1 && End == 0)
    return Test(ICMP_NE, X, 0);
  if (Begin == 0 || Begin == Sign)
    return Test(Begin ? ICMP_SLT : ICMP_ULT, X, End);
  if (End == 0 || End == Sign)
    return Test(End ? ICMP_SGE : ICMP_UGE, X, Begin);
  // Below Begin this wraps to a large number, whatever the lane's width.
  Value Offset = T.sub(T.extendInReg(X, Width, false), int64_t(Begin));
  if (Signless || elementBits(T.type(X)) > Width)
    return T.compare(Outside ? ICMP_UGE : ICMP_ULT, Offset,
                     T.constant(T.type(X), End - Begin));
  return Test(ICMP_ULT, Offset, End - Begin);
}

/// The classes at which runs begin, in a circle of \p Count.
static unsigned runStarts(unsigned Classes, unsigned Count) {
  return Classes & ~(Classes << 1 | Classes >> (Count - 1));
}

Value Classifier::testRuns(unsigned Classes, bool Signless) {
  unsigned Count = Signless ? NumClasses : 2 * NumClasses;
  Value X = Signless ? T.bitAnd(Bits, Sign - 1) : Bits, Result;
  for (unsigned Starts = runStarts(Classes, Count); Starts;
       Starts &= Starts - 1) {
    unsigned Begin = std::countr_zero(Starts), End = Begin;
    while (Classes >> End % Count & 1)
      ++End;
    Value In = inRange(X, start(Begin), start(End), Signless);
    Result = Result ? T.bitOr(Result, In) : In;
  }
  return Result;
}

Value Classifier::test(FPClassTest Test) {
  using enum FPClassTest;
  static constexpr FPClassTest Circle[] = {
      fcPosZero, fcPosSubnormal, fcPosNormal, fcPosInf, fcSNan, fcQNan,
      fcNegZero, fcNegSubnormal, fcNegNormal, fcNegInf, fcSNan, fcQNan};
  unsigned Classes = 0;
  for (unsigned I = 0; I != std::size(Circle); ++I)
    Classes |= unsigned((Test & Circle[I]) != 0) << I;
  // Classes that are wanted with both signs need only one test.
  unsigned Both = Classes & Classes >> NumClasses;
  unsigned Rest = Classes & ~(Both | Both << NumClasses);
  if (!Rest)
    return testRuns(Both, true);
  auto Runs = [](unsigned Set, unsigned Count) {
    return std::popcount(runStarts(Set, Count));
  };
  if (Runs(Classes, 2 * NumClasses) <=
      Runs(Both, NumClasses) + Runs(Rest, 2 * NumClasses))
    return testRuns(Classes, false);
  Value Signless = testRuns(Both, true);
  return T.bitOr(Signless, testRuns(Rest, false));
}

/// \p Test as one floating-point compare, if it can be.
static Value classifyByCompare(Translator &T, Value V, FPClassTest Test) {
  Ty Type = T.type(V);
  if (Test == llvm::fcNan || Test == ~llvm::fcNan)
    return floatCompare(
        T, Test == llvm::fcNan ? Predicate::FCMP_UNO : Predicate::FCMP_ORD, V,
        V);
  if (isNeon(Type) && (Test == llvm::fcInf || Test == ~llvm::fcInf))
    return floatCompare(
        T, Test == llvm::fcInf ? Predicate::FCMP_OEQ : Predicate::FCMP_UNE,
        T.unary(Op::FAbs, V), T.floatConstant(Type, INFINITY));
  llvm::DenormalMode Mode = T.F.IR->getDenormalMode(
      elementBits(Type) == 32 ? llvm::APFloat::IEEEsingle()
                              : llvm::APFloat::IEEEdouble());
  if ((Test == llvm::fcZero || Test == ~llvm::fcZero) &&
      Mode.Input == llvm::DenormalMode::IEEE)
    return floatCompare(
        T, Test == llvm::fcZero ? Predicate::FCMP_OEQ : Predicate::FCMP_UNE, V,
        T.constant(Type, 0));
  return {};
}

Value math::classify(Translator &T, Value V, FPClassTest Test, bool Quietly) {
  Ty Type = T.type(V), Mask = maskType(Type);
  if (Test == llvm::fcNone || Test == llvm::fcAllFlags)
    return Test ? trueMask(T, Mask) : T.constant(Mask, 0);
  if (!Quietly && isNative(T, Type))
    if (Value Result = classifyByCompare(T, V, Test))
      return Result;
  return T.bitcast(Classifier(T, V).test(Test), Mask);
}
