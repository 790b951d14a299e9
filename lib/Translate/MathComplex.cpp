//===- MathComplex.cpp - Complex arithmetic on interleaved lanes ----------===//
//
// A vectoriser takes complex numbers apart, computes with vectors of real and
// of imaginary parts, and interleaves the results. fcmla and fcadd work on the
// numbers as they lie, which saves all of those permutes:
//
//   fcmla #0     re += a.re * b.re    im += a.re * b.im
//   fcmla #90    re -= a.im * b.im    im += a.im * b.re
//   fcadd #90    re -= b.im           im += b.re
//
// Another 180 degrees change both signs. Each result is read as a sum, and each
// term of the real one must find its partner in the imaginary one. The work for
// an interleave is bounded by a constant.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace riffle;
using namespace llvm::PatternMatch;
using llvm::dyn_cast;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

namespace {

using IRValue = const llvm::Value *;
/// The parts of a vector of complex numbers; none if there is no match.
using Numbers = SmallVector<Value, 2>;

/// A vector that is the real or the imaginary lanes of another.
struct Component {
  IRValue Whole = nullptr;
  bool IsImaginary = false;
};

/// X, or X * Y, or the negation of that.
struct Term {
  IRValue X, Y;
  bool Negative;
};

class ComplexMatcher {
public:
  ComplexMatcher(Translator &T, ArrayRef<Ty> Parts, WholeVector PartsOf)
      : T(T), PartsOf(PartsOf), Part(Parts[0]), NumParts(Parts.size()) {}

  Numbers combine(IRValue Re, IRValue Im, bool NegateIm = false);

  bool UsesRotation = false;
  /// What sums start from. It is -0 unless the sign of zero does not matter.
  Value Zero;

private:
  Numbers combineSplats(IRValue Re, IRValue Im, bool NegateIm);
  Numbers combineSums(IRValue Re, IRValue Im);
  Numbers owner(IRValue Factor, bool IsImaginary, ArrayRef<Term> Others);
  bool addPlain(Numbers &Sum, Term Re, Term Im);
  bool addProduct(Numbers &Sum, Term Re, Term Im, ArrayRef<Term> Others);
  Value rotated(bool Multiplies, ArrayRef<Value> Inputs, unsigned Degrees);

  struct Known {
    IRValue Re, Im;
    Numbers Result;
  };

  Translator &T;
  WholeVector PartsOf;
  Ty Part;
  unsigned NumParts;
  SmallVector<Known, 8> Tried;
};

} // namespace

static constexpr unsigned MaxInstructions = 64, MaxAttempts = 128;

static Component componentOf(IRValue V) {
  IRValue Whole;
  if (const auto *Extract = dyn_cast<llvm::ExtractValueInst>(V))
    if (match(Extract->getAggregateOperand(), m_Deinterleave2(m_Value(Whole))))
      return {Whole, Extract->getIndices()[0] == 1};
  const auto *Shuffle = dyn_cast<llvm::ShuffleVectorInst>(V);
  unsigned Index;
  if (Shuffle && llvm::isa<llvm::FixedVectorType>(V->getType()) &&
      Shuffle->getOperand(0)->getType() ==
          llvm::VectorType::getDoubleElementsVectorType(Shuffle->getType()) &&
      Shuffle->isDeInterleaveMaskOfFactor(Shuffle->getShuffleMask(), 2, Index))
    return {Shuffle->getOperand(0), Index == 1};
  return {};
}

/// The scalar that is in all lanes of \p V, or null.
static IRValue splatOf(IRValue V) {
  if (const auto *C = dyn_cast<llvm::Constant>(V))
    return C->getSplatValue();
  IRValue Scalar = nullptr;
  bool IsSplat =
      match(V, m_Shuffle(m_InsertElt(m_Value(), m_Value(Scalar), m_ZeroInt()),
                         m_Value(), m_ZeroMask()));
  return IsSplat ? Scalar : nullptr;
}

static bool isMultiplyAdd(IRValue V) {
  return match(V, m_Intrinsic<Intrinsic::fmuladd>());
}

static bool isSum(const Instruction &I) {
  return I.getOpcode() == Instruction::FAdd ||
         I.getOpcode() == Instruction::FSub || isMultiplyAdd(&I);
}

/// Whether \p Root is made of components and splats by arithmetic that may be
/// contracted, and nothing else needs any of that. \p Flags keeps what all of
/// the arithmetic allows.
static bool isSelfContained(const Instruction &Root,
                            llvm::FastMathFlags &Flags) {
  SmallVector<IRValue, 16> Work{Root.getOperand(0), Root.getOperand(1)};
  llvm::SmallPtrSet<IRValue, 16> Seen;
  while (!Work.empty()) {
    IRValue V = Work.pop_back_val();
    if (splatOf(V) || !Seen.insert(V).second || componentOf(V).Whole)
      continue;
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || Seen.size() > MaxInstructions)
      return false;
    bool Fused = isMultiplyAdd(I), Negates = llvm::isa<llvm::UnaryOperator>(I);
    if (!isSum(*I) && !Negates && I->getOpcode() != Instruction::FMul)
      return false;
    if (!Fused && !Negates && !I->hasAllowContract())
      return false;
    Flags &= I->getFastMathFlags();
    Work.append(I->value_op_begin(), I->value_op_end() - Fused);
  }
  return llvm::all_of(Seen, [&](IRValue V) {
    return llvm::all_of(V->users(), [&](IRValue User) {
      return User == &Root || Seen.contains(User);
    });
  });
}

static IRValue stripNegation(IRValue V, bool &Negative) {
  for (; llvm::isa<llvm::UnaryOperator>(V); Negative = !Negative)
    V = llvm::cast<Instruction>(V)->getOperand(0);
  return V;
}

/// Appends the terms of \p V. A sum within a sum is opened only if both may be
/// reassociated.
static void collectTerms(IRValue V, bool Negative, bool MayOpen,
                         SmallVectorImpl<Term> &Terms) {
  V = stripNegation(V, Negative);
  const auto *I = dyn_cast<Instruction>(V);
  auto AddProduct = [&] {
    bool Sign = Negative;
    IRValue X = stripNegation(I->getOperand(0), Sign);
    IRValue Y = stripNegation(I->getOperand(1), Sign);
    Terms.push_back({X, Y, Sign});
  };
  if (I && I->getOpcode() == Instruction::FMul)
    return AddProduct();
  // Negating the terms of a sum that is zero does not negate it.
  if (!I || !isSum(*I) || !MayOpen || (Negative && !I->hasNoSignedZeros()))
    return Terms.push_back({V, nullptr, Negative});

  auto AddOperand = [&](unsigned Index, bool Sign) {
    const auto *Inner = dyn_cast<llvm::FPMathOperator>(I->getOperand(Index));
    collectTerms(I->getOperand(Index), Sign,
                 Inner && Inner->hasOneUse() && Inner->hasAllowReassoc() &&
                     I->hasAllowReassoc(),
                 Terms);
  };
  if (isMultiplyAdd(I)) {
    AddOperand(2, Negative);
    return AddProduct();
  }
  AddOperand(0, Negative);
  AddOperand(1, Negative != (I->getOpcode() == Instruction::FSub));
}

/// The instruction, among those for each of \p T's element sizes and shapes.
static Op instructionFor(Ty T, const Op (&Choices)[8]) {
  static constexpr Ty Types[] = {Ty::v4f16,   Ty::v8f16,  Ty::v2f32,
                                 Ty::v4f32,   Ty::v2f64,  Ty::nxv8f16,
                                 Ty::nxv4f32, Ty::nxv2f64};
  size_t Index = llvm::find(Types, T) - Types;
  return Index == std::size(Types) ? Op::Undef : Choices[Index];
}

static constexpr Op MultiplyAdds[] = {A64::FCMLAv4f16,    A64::FCMLAv8f16,
                                      A64::FCMLAv2f32,    A64::FCMLAv4f32,
                                      A64::FCMLAv2f64,    A64::FCMLA_ZPmZZ_H,
                                      A64::FCMLA_ZPmZZ_S, A64::FCMLA_ZPmZZ_D};
static constexpr Op Adds[] = {
    A64::FCADDv4f16, A64::FCADDv8f16,   A64::FCADDv2f32,   A64::FCADDv4f32,
    A64::FCADDv2f64, A64::FCADD_ZPmZ_H, A64::FCADD_ZPmZ_S, A64::FCADD_ZPmZ_D};
static constexpr Op Zips[] = {A64::ZIP1v4i16,  A64::ZIP1v8i16, A64::ZIP1v2i32,
                              A64::ZIP1v4i32,  A64::ZIP1v2i64, A64::ZIP1_ZZZ_H,
                              A64::ZIP1_ZZZ_S, A64::ZIP1_ZZZ_D};

Value ComplexMatcher::rotated(bool Multiplies, ArrayRef<Value> Inputs,
                              unsigned Degrees) {
  SmallVector<Value, 5> All;
  if (isSve(Part))
    All.push_back(T.allTrue(Part));
  llvm::append_range(All, Inputs);
  All.push_back(Value::literal(Degrees / (Multiplies ? 90 : 180)));
  UsesRotation |= Degrees % 180 != 0;
  return T.node(instructionFor(Part, Multiplies ? MultiplyAdds : Adds), Part,
                All);
}

Numbers ComplexMatcher::combineSplats(IRValue Re, IRValue Im, bool NegateIm) {
  Value Imaginary = T.get(Im);
  if (NegateIm)
    Imaginary = T.unary(Op::FNeg, Imaginary);
  return Numbers(NumParts,
                 T.node(instructionFor(Part, Zips), Part,
                        {T.splat(T.get(Re), Part), T.splat(Imaginary, Part)}));
}

/// The numbers whose parts are \p Re and \p Im, or \p Re and -\p Im.
Numbers ComplexMatcher::combine(IRValue Re, IRValue Im, bool NegateIm) {
  if (splatOf(Re) && splatOf(Im))
    return combineSplats(splatOf(Re), splatOf(Im), NegateIm);
  if (NegateIm)
    return {};
  Component Real = componentOf(Re), Imaginary = componentOf(Im);
  if (Real.Whole || Imaginary.Whole) {
    if (Real.Whole != Imaginary.Whole || Real.IsImaginary ||
        !Imaginary.IsImaginary)
      return {};
    return Numbers(PartsOf(Real.Whole));
  }
  for (const Known &K : Tried)
    if (K.Re == Re && K.Im == Im)
      return K.Result;
  size_t Index = Tried.size();
  if (Index == MaxAttempts)
    return {};
  Tried.push_back({Re, Im, {}});
  Numbers Result = combineSums(Re, Im);
  return Tried[Index].Result = Result;
}

bool ComplexMatcher::addPlain(Numbers &Sum, Term Re, Term Im) {
  bool Rotates = Re.Negative != Im.Negative;
  Numbers Addend = Rotates ? combine(Im.X, Re.X) : combine(Re.X, Im.X);
  for (auto [Total, V] : llvm::zip(Sum, Addend)) {
    if (Rotates)
      Total = rotated(false, {Total, V}, Re.Negative ? 90 : 270);
    else if (Total == Zero)
      Total = Re.Negative ? T.unary(Op::FNeg, V) : V;
    else
      Total = T.binary(Re.Negative ? Op::FSub : Op::FAdd, Total, V);
  }
  return !Addend.empty();
}

/// The numbers of which \p Factor is a part. Unless it is a component, the
/// other part is to be found among the factors of \p Others.
Numbers ComplexMatcher::owner(IRValue Factor, bool IsImaginary,
                              ArrayRef<Term> Others) {
  if (Component C = componentOf(Factor); C.Whole)
    return C.IsImaginary == IsImaginary ? Numbers(PartsOf(C.Whole)) : Numbers();
  if (IRValue Scalar = splatOf(Factor))
    return Numbers(NumParts, T.splat(T.get(Scalar), Part));
  for (const Term &Other : Others)
    for (IRValue Partner : {Other.X, Other.Y}) {
      if (!Other.Y || Partner == Factor)
        continue;
      Numbers Found =
          IsImaginary ? combine(Partner, Factor) : combine(Factor, Partner);
      if (!Found.empty())
        return Found;
    }
  return {};
}

bool ComplexMatcher::addProduct(Numbers &Sum, Term Re, Term Im,
                                ArrayRef<Term> Others) {
  for (auto [Common, U] : {std::pair(Re.X, Re.Y), std::pair(Re.Y, Re.X)}) {
    if (Common != Im.X && Common != Im.Y)
      continue;
    IRValue V = Common == Im.X ? Im.Y : Im.X;
    bool SignsDiffer = Re.Negative != Im.Negative;
    // A pair of splats can take on a sign that does not fit.
    for (bool Imaginary : {SignsDiffer, !SignsDiffer}) {
      bool Negate = Imaginary != SignsDiffer;
      Numbers B = Imaginary ? combine(V, U, Negate) : combine(U, V, Negate);
      Numbers A = B.empty() ? B : owner(Common, Imaginary, Others);
      if (A.empty())
        continue;
      unsigned Degrees =
          Imaginary ? (Im.Negative ? 270 : 90) : (Re.Negative ? 180 : 0);
      for (auto [Total, X, Y] : llvm::zip(Sum, A, B))
        Total = rotated(true, {Total, X, Y}, Degrees);
      return true;
    }
  }
  return false;
}

Numbers ComplexMatcher::combineSums(IRValue Re, IRValue Im) {
  SmallVector<Term, 4> Reals, Imaginaries;
  collectTerms(Re, false, true, Reals);
  collectTerms(Im, false, true, Imaginaries);
  if (Reals.size() != Imaginaries.size())
    return {};
  // Plain terms come first, so that the products can be added to them.
  Numbers Sum(NumParts, Zero);
  for (bool Products : {false, true})
    for (const Term &Real : Reals) {
      if (bool(Real.Y) != Products)
        continue;
      Term *Partner = llvm::find_if(Imaginaries, [&](const Term &Imaginary) {
        return bool(Imaginary.Y) == Products &&
               (Products ? addProduct(Sum, Real, Imaginary, Reals)
                         : addPlain(Sum, Real, Imaginary));
      });
      if (Partner == Imaginaries.end())
        return {};
      Imaginaries.erase(Partner);
    }
  return Sum;
}

static bool interleavesTwo(const Instruction &I) {
  const auto *Shuffle = dyn_cast<llvm::ShuffleVectorInst>(&I);
  if (!Shuffle)
    return match(&I, m_Intrinsic<Intrinsic::vector_interleave2>());
  const auto *Half =
      dyn_cast<llvm::FixedVectorType>(I.getOperand(0)->getType());
  ArrayRef<int> Mask = Shuffle->getShuffleMask();
  if (!Half || Mask.size() != 2 * Half->getNumElements())
    return false;
  return llvm::all_of(llvm::enumerate(Mask), [&](auto Lane) {
    return size_t(Lane.value()) ==
           Lane.index() / 2 + Lane.index() % 2 * Half->getNumElements();
  });
}

Numbers riffle::complexArithmetic(Translator &T, const Instruction &I,
                                  WholeVector PartsOf) {
  auto Flags = llvm::FastMathFlags::getFast();
  if (!I.getType()->isFPOrFPVectorTy() || !interleavesTwo(I) ||
      !isSelfContained(I, Flags))
    return {};
  ArrayRef<Ty> Parts = T.partTypes(I.getType());
  Ty Part = Parts[0];
  if (instructionFor(Part, Adds) == Op::Undef || !math::isNative(T, Part) ||
      (isNeon(Part) && !T.has(Feature::ComplxNum)))
    return {};
  ComplexMatcher Matcher(T, Parts, PartsOf);
  Matcher.Zero = T.floatConstant(Part, Flags.noSignedZeros() ? 0.0 : -0.0);
  Numbers Result = Matcher.combine(I.getOperand(0), I.getOperand(1));
  return Matcher.UsesRotation ? Result : Numbers();
}
