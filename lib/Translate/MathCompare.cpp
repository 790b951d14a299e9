//===- MathCompare.cpp - Compare and classify floats ----------------------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Function.h"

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
    bool Invert = isNeon(Type) && CmpInst::isUnordered(P);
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

  uint64_t start(unsigned Class, bool Signless) const;
  Value inRange(Value X, uint64_t Begin, uint64_t End, uint64_t Unit);
  Value testRuns(unsigned Classes, bool Signless);

  Translator &T;
  /// The floats, at the top of integer lanes that have \p Width bits, of which
  /// the lowest \p Padding are zero.
  Value Bits;
  unsigned Width, Padding, Exponent;
};

} // namespace

Classifier::Classifier(Translator &T, Value V)
    : T(T), Exponent(exponentBits(T.type(V))) {
  Ty Type = T.type(V);
  Bits = Type == Ty::f128
             ? stickyHighWord(T, V)
             : T.bitcast(V, isSve(Type) ? sveIntegerType(elementBits(Type))
                                        : integerType(Type));
  Width = elementBits(T.type(Bits));
  Padding = Width - std::min(Width, elementBits(Type));
}

/// The first number of a class, counting on into the negative ones. \p Signless
/// numbers have had their sign shifted out.
uint64_t Classifier::start(unsigned Class, bool Signless) const {
  uint64_t One = uint64_t(1) << (Width - 1 - Exponent);
  uint64_t Infinity = llvm::maskTrailingOnes<uint64_t>(Exponent) * One;
  uint64_t Unit = uint64_t(1) << Padding;
  const uint64_t Starts[] = {
      0, Unit, One, Infinity, Infinity + Unit, Infinity + One / 2};
  uint64_t Sign = uint64_t(Class / NumClasses % 2) << (Width - 1);
  return (Starts[Class % NumClasses] + Sign) << Signless &
         llvm::maskTrailingOnes<uint64_t>(Width);
}

/// Whether \p X, a multiple of \p Unit, is at least \p Begin and below \p End.
Value Classifier::inRange(Value X, uint64_t Begin, uint64_t End,
                          uint64_t Unit) {
  uint64_t All = llvm::maskTrailingOnes<uint64_t>(Width), Sign = All / 2 + 1;
  auto Compare = [&](Predicate P, Value L, uint64_t R) {
    return T.compare(P, L, T.constant(T.type(X), R));
  };
  if (((End - Begin) & All) == Unit)
    return Compare(Predicate::ICMP_EQ, X, Begin);
  if (Begin == 0 || Begin == Sign)
    return Compare(Begin ? Predicate::ICMP_SLT : Predicate::ICMP_ULT, X, End);
  if (End == 0 || End == Sign) {
    // The range that starts just after zero or infinity has a rounder bound.
    if (Begin & Unit)
      return Compare(End ? Predicate::ICMP_SGT : Predicate::ICMP_UGT, X,
                     Begin - Unit);
    return Compare(End ? Predicate::ICMP_SGE : Predicate::ICMP_UGE, X, Begin);
  }
  if (((Begin - End) & All) == Unit)
    return Compare(Predicate::ICMP_NE, X, End);
  return Compare(Predicate::ICMP_ULT, T.sub(X, Begin), End - Begin);
}

/// The classes at which runs begin, in a circle of \p Count.
static unsigned runStarts(unsigned Classes, unsigned Count) {
  return Classes & ~(Classes << 1 | Classes >> (Count - 1));
}

Value Classifier::testRuns(unsigned Classes, bool Signless) {
  unsigned Count = Signless ? NumClasses : 2 * NumClasses;
  Value X = T.shl(Bits, Padding + Signless), Result;
  for (unsigned Starts = runStarts(Classes, Count); Starts;
       Starts &= Starts - 1) {
    unsigned Begin = std::countr_zero(Starts), End = Begin;
    while (Classes >> End % Count & 1)
      ++End;
    Value In = inRange(X, start(Begin, Signless), start(End, Signless),
                       uint64_t(1) << (Padding + Signless));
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
