//===- Reduce.cpp - Reductions of a vector to a scalar --------------------===//
//
// The parts are combined into one, with the operation's identity in place of
// padding. One instruction then reduces that register, or else it is folded
// onto itself until one lane is left. Ordered sums use fadda; all else that
// must keep its order, or has exotic lanes, goes a lane at a time.
//
//===----------------------------------------------------------------------===//

#include "../State.h"
#include "../WideInteger.h"
#include "Lanes.h"
#include "riffle/Permute/Shuffle.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Math.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include <cmath>

using namespace riffle;
using namespace riffle::vec;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

namespace {

struct Reduction {
  unsigned ID;
  Op Combine;
  /// The intrinsics that reduce one register, where there are any.
  unsigned Sve, Neon;
  /// How an integer reduction combines scalars: by an opcode, or else by
  /// keeping the first of two if this holds.
  unsigned Opcode = 0;
  Predicate Keeps = Predicate::BAD_ICMP_PREDICATE;

  bool isSigned() const { return Combine == Op::SMin || Combine == Op::SMax; }
};

constexpr Reduction Reductions[] = {
    {Intrinsic::vector_reduce_add, Op::Add, Intrinsic::aarch64_sve_uaddv,
     Intrinsic::aarch64_neon_uaddv, Instruction::Add},
    {Intrinsic::vector_reduce_mul, Op::Mul, 0, 0, Instruction::Mul},
    {Intrinsic::vector_reduce_and, Op::And, Intrinsic::aarch64_sve_andv, 0,
     Instruction::And},
    {Intrinsic::vector_reduce_or, Op::Or, Intrinsic::aarch64_sve_orv, 0,
     Instruction::Or},
    {Intrinsic::vector_reduce_xor, Op::Xor, Intrinsic::aarch64_sve_eorv, 0,
     Instruction::Xor},
    {Intrinsic::vector_reduce_smin, Op::SMin, Intrinsic::aarch64_sve_sminv,
     Intrinsic::aarch64_neon_sminv, 0, Predicate::ICMP_SLT},
    {Intrinsic::vector_reduce_smax, Op::SMax, Intrinsic::aarch64_sve_smaxv,
     Intrinsic::aarch64_neon_smaxv, 0, Predicate::ICMP_SGT},
    {Intrinsic::vector_reduce_umin, Op::UMin, Intrinsic::aarch64_sve_uminv,
     Intrinsic::aarch64_neon_uminv, 0, Predicate::ICMP_ULT},
    {Intrinsic::vector_reduce_umax, Op::UMax, Intrinsic::aarch64_sve_umaxv,
     Intrinsic::aarch64_neon_umaxv, 0, Predicate::ICMP_UGT},
    {Intrinsic::vector_reduce_fadd, Op::FAdd, Intrinsic::aarch64_sve_faddv,
     Intrinsic::aarch64_neon_faddv},
    {Intrinsic::vector_reduce_fmul, Op::FMul, 0, 0},
    {Intrinsic::vector_reduce_fmin, Op::FMinNum, Intrinsic::aarch64_sve_fminnmv,
     Intrinsic::aarch64_neon_fminnmv},
    {Intrinsic::vector_reduce_fmax, Op::FMaxNum, Intrinsic::aarch64_sve_fmaxnmv,
     Intrinsic::aarch64_neon_fmaxnmv},
    {Intrinsic::vector_reduce_fminimum, Op::FMinimum,
     Intrinsic::aarch64_sve_fminv, Intrinsic::aarch64_neon_fminv},
    {Intrinsic::vector_reduce_fmaximum, Op::FMaximum,
     Intrinsic::aarch64_sve_fmaxv, Intrinsic::aarch64_neon_fmaxv}};

class Reducer {
public:
  Reducer(Translator &T, const Reduction &R, bool KeepsSign = false)
      : T(T), R(R), KeepsSign(KeepsSign) {}

  Lane byLanes(const Vec &V, Lane Start);
  Value byParts(const Vec &V);
  Value sumInOrder(const Vec &V, Value Sum);
  Value combine(Value A, Value B);
  Lane combineLanes(VectorShape S, ArrayRef<Value> X, ArrayRef<Value> Y);

private:
  Value identity(Ty Part);
  Value withoutPadding(const Vec &V, unsigned I);
  std::pair<Value, Value> governed(Value Active, Value Part);
  Value acrossSve(Value Active, Value Part);
  Value foldScalable(Value Part);
  Value foldFixed(Value Part, unsigned Count);
  bool hasNeonInstruction(Ty Part) const;

  Translator &T;
  const Reduction &R;
  /// The sign of a zero matters.
  bool KeepsSign;
};

} // namespace

Value Reducer::combine(Value A, Value B) {
  return isInteger(T.type(A)) ? T.binary(R.Combine, A, B)
                              : floatOp(T, R.Combine, {A, B});
}

static int64_t integerIdentity(const Reduction &R, unsigned Bits) {
  if (!R.Opcode)
    return minMaxIdentity(R.Combine, Bits);
  return R.Combine == Op::And ? -1 : R.Combine == Op::Mul;
}

Value Reducer::identity(Ty Part) {
  switch (R.Combine) {
  case Op::FAdd:
    return T.constant(Part, llvm::minIntN(elementBits(Part)));
  case Op::FMul:
    return T.floatConstant(Part, 1);
  case Op::FMinNum:
  case Op::FMaxNum:
    return T.constant(Part, -1);
  case Op::FMinimum:
    return T.floatConstant(Part, HUGE_VAL);
  case Op::FMaximum:
    return T.floatConstant(Part, -HUGE_VAL);
  default:
    return T.constant(Part, integerIdentity(R, elementBits(Part)));
  }
}

Lane Reducer::combineLanes(VectorShape S, ArrayRef<Value> X,
                           ArrayRef<Value> Y) {
  if (!S.isInteger())
    return {combine(X[0], Y[0])};
  Integer A(S.Bits, X), B(S.Bits, Y);
  if (R.Opcode)
    return integerBinary(T, BinaryOpcode(R.Opcode), A, B).Parts;
  return integerSelect(T, integerCompare(T, R.Keeps, A, B), A, B).Parts;
}

/// Combines \p Start, if there is one, with each lane in order.
Lane Reducer::byLanes(const Vec &V, Lane Start) {
  LaneArray Lanes(T, V);
  bool SkipsFirst = Start.empty();
  Lane Total = SkipsFirst ? Lanes.get(T.i64(0)) : Start;
  forEachLane(T, V, Total, [&](Value Index) {
    Lane Next = Lanes.get(Index);
    Next = combineLanes(V, Total, Next);
    if (SkipsFirst)
      Next = selectWords(T, T.compare(Predicate::ICMP_EQ, Index, T.i64(0)),
                         Total, Next);
    llvm::copy(Next, Total.begin());
  });
  return Total;
}

Value Reducer::withoutPadding(const Vec &V, unsigned I) {
  unsigned Used = V.lanesIn(I);
  if (Used == V.PartLanes)
    return V[I];
  if (isSve(V.Part))
    return T.select(usedLanes(T, V, I), V[I], identity(V.Part));
  SmallVector<int, 16> Mask;
  for (unsigned N = 0; N != V.PartLanes; ++N)
    Mask.push_back(N < Used ? N : V.PartLanes + N);
  return buildShuffle(T, V[I], identity(V.Part), Mask);
}

/// The predicate and the register for an SVE instruction to reduce. Lanes that
/// a select gave the identity become inactive, and unpacked floats are read as
/// a packed register with only their own lanes active.
std::pair<Value, Value> Reducer::governed(Value Active, Value Part) {
  if (T.F.is(Part, Op::Select) &&
      T.F.operand(Part, 2) == identity(T.type(Part))) {
    Active = T.bitAnd(Active, T.F.operand(Part, 0));
    Part = T.F.operand(Part, 1);
  }
  Ty Type = T.type(Part);
  if (elementBits(Type) == containerBits(Type))
    return {Active, Part};
  Ty Packed =
      sveType({element(Type), true, elementBits(Type), 1}, elementBits(Type));
  return {T.bitcast(T.cleanPredicate(Active), maskType(Packed)),
          T.bitcast(Part, Packed)};
}

Value Reducer::acrossSve(Value Active, Value Part) {
  std::tie(Active, Part) = governed(Active, Part);
  // faddv reads inactive lanes as +0, which would turn a sum of -0 positive.
  if (R.Combine == Op::FAdd && KeepsSign) {
    Part = T.select(Active, Part, identity(T.type(Part)));
    Active = T.allTrue(T.type(Part));
  }
  return T.intrinsic(R.Sve,
                     R.Combine == Op::Add ? Ty::i64 : scalarType(T.type(Part)),
                     {Active, Part});
}

/// Pairs up neighbours, as often as the longest vector needs.
Value Reducer::foldScalable(Value Part) {
  Ty Type = T.type(Part);
  Value Fill = identity(Type);
  for (unsigned Count = lanes(Type) * T.F.Target.MaxVScale; Count > 1;
       Count /= 2)
    Part =
        combine(T.intrinsic(Intrinsic::aarch64_sve_uzp1, Type, {Part, Fill}),
                T.intrinsic(Intrinsic::aarch64_sve_uzp2, Type, {Part, Fill}));
  return extractLane(T, Part, 0);
}

Value Reducer::foldFixed(Value Part, unsigned Count) {
  Ty Type = T.type(Part);
  for (; Count > 2; Count /= 2)
    Part = combine(Part, buildShuffle(T, Part, T.undef(Type),
                                      laneSequence(Count / 2, Count / 2)));
  Value First = extractLane(T, Part, 0);
  if (Count == 1)
    return First;
  Value Second = extractLane(T, Part, 1);
  if (!isInteger(Type) || R.Opcode)
    return combine(First, Second);
  return integerMinMax(T, R.Combine, First, Second, elementBits(Type));
}

bool Reducer::hasNeonInstruction(Ty Part) const {
  if (!R.Neon || lanes(Part) == 1)
    return false;
  if (isInteger(Part))
    return elementBits(Part) < 64 || R.Combine == Op::Add;
  return elementBits(Part) > 16 ||
         (T.has(Feature::FullFP16) && R.Combine != Op::FAdd);
}

Value Reducer::byParts(const Vec &V) {
  if (V.NumParts == 1 && isSve(V.Part) && R.Sve)
    return acrossSve(usedLanes(T, V, 0), V[0]);
  if (V.NumParts == 1 && !V.Scalable && hasPadding(V) &&
      std::has_single_bit(V.Count))
    return foldFixed(V[0], V.Count);

  SmallVector<Value, 4> Parts;
  for (unsigned I = 0; I != V.NumParts; ++I)
    Parts.push_back(withoutPadding(V, I));
  // As a tree, so that the operations can overlap.
  for (unsigned I = 0; I + 1 != Parts.size(); I += 2)
    Parts.push_back(combine(Parts[I], Parts[I + 1]));
  Value Part = Parts.back();

  if (isNeon(V.Part) && hasNeonInstruction(V.Part))
    return T.intrinsic(R.Neon, scalarType(V.Part), Part);
  if (R.Sve && T.has(Feature::SVE) && (isSve(V.Part) || V.PartLanes > 1))
    return acrossSve(usedLanes(T, V, 0), T.bitcast(Part, sveLayout(T, V).Part));
  return V.Scalable ? foldScalable(Part) : foldFixed(Part, V.PartLanes);
}

static Value countMask(Translator &T, const Vec &Mask) {
  Value Count = T.i64(0);
  for (unsigned I = 0; I != Mask.NumParts; ++I)
    Count = T.add(Count, T.intrinsic(Intrinsic::aarch64_sve_cntp, Ty::i64,
                                     {usedLanes(T, Mask, I), Mask[I]}));
  return Count;
}

Value riffle::countMaskBits(Translator &T, const llvm::Value *Bits) {
  if (const auto *Wider = llvm::dyn_cast<llvm::ZExtInst>(Bits))
    Bits = Wider->getOperand(0);
  const auto *Cast = llvm::dyn_cast<llvm::BitCastInst>(Bits);
  if (!Cast || !Cast->hasOneUse() || !Cast->getSrcTy()->isVectorTy() ||
      !shapeOf(Cast->getOperand(0)).isMask())
    return {};
  Vec Mask = operand(T, Cast->getOperand(0));
  if (isPredicate(Mask.Part))
    return T.bitcast(countMask(T, Mask), Ty::i32);
  if (!isNeon(Mask.Part) || Mask.Count > 255)
    return {};
  // Each set lane adds -1.
  Value Sum = Reducer(T, Reductions[0]).byParts(maskToIntegers(T, Mask));
  return T.bitAnd(T.neg(T.bitcast(Sum, Ty::i32)), 255);
}

static Value reduceMask(Translator &T, const Reduction &R, const Vec &Mask) {
  switch (R.Combine) {
  case Op::Or:
  case Op::UMax:
  case Op::SMin:
    return anyLaneIs(T, Mask, true);
  case Op::Add:
  case Op::Xor: {
    Value Count =
        isPredicate(Mask.Part)
            ? countMask(T, Mask)
            : Reducer(T, Reductions[0]).byParts(maskToIntegers(T, Mask));
    return T.bitAnd(T.bitcast(Count, Ty::i32), 1);
  }
  default:
    return T.bitXor(anyLaneIs(T, Mask, false), 1);
  }
}

/// The sum of \p Source without extending it, if it is an extension.
static Value sumOfNarrow(Translator &T, const llvm::Value *Source) {
  Extended E = Extended::of(Source);
  if (!E.Narrow)
    return {};
  Vec V = operand(T, E.Narrow);
  if (V.isMask()) {
    if (!isPredicate(V.Part))
      return {};
    return E.Signed ? T.neg(countMask(T, V)) : countMask(T, V);
  }
  V = relayout(T, V, canonicalLayout(T, V).Part, extension(E.Signed));
  if (V.NumParts > 1 ||
      (isNeon(V.Part) && (hasPadding(V) || V.container() == 64)))
    return {};
  if (isSve(V.Part))
    return T.intrinsic(E.Signed && V.container() < 64
                           ? Intrinsic::aarch64_sve_saddv
                           : Intrinsic::aarch64_sve_uaddv,
                       Ty::i64, {usedLanes(T, V, 0), V[0]});
  Value Sum = T.intrinsic(E.Signed ? Intrinsic::aarch64_neon_saddlv
                                   : Intrinsic::aarch64_neon_uaddlv,
                          V.container() == 32 ? Ty::i64 : Ty::i32, V[0]);
  VectorShape Wide = shapeOf(Source);
  return Wide.Bits <= 2 * V.container()
             ? Sum
             : T.extend(Sum, 2 * V.container(), laneType(Wide), E.Signed);
}

/// \p Source as a vector that has the same reduction, and is ready for it.
static Vec reducibleLanes(Translator &T, const Reduction &R,
                          const llvm::Value *Source) {
  if (R.Combine == Op::Add)
    if (std::optional<Vec> Shorter = dotProductSum(T, Source))
      return *Shorter;
  Vec V = operand(T, Source);
  return relayout(T, V, canonicalLayout(T, V).Part,
                  R.Opcode ? Extension::Any : extension(R.isSigned()));
}

static Value reduceIntegers(Translator &T, const Reduction &R,
                            const llvm::Value *Source) {
  if (shapeOf(Source).isMask())
    return reduceMask(T, R, operand(T, Source));
  if (R.Combine == Op::Add)
    if (Value Sum = sumOfNarrow(T, Source))
      return Sum;
  return Reducer(T, R).byParts(reducibleLanes(T, R, Source));
}

static unsigned calledIntrinsic(const Instruction &I) {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

static bool combinesLike(const Reduction &R, const Instruction &I) {
  if (R.Opcode)
    return I.getOpcode() == R.Opcode;
  const auto *Extreme = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&I);
  return Extreme && Extreme->getPredicate() == R.Keeps;
}

/// Whether \p I is the reduction \p R, and gains by sharing a vector.
static bool gainsBySharing(Translator &T, const Reduction &R,
                           const Instruction &I) {
  if (calledIntrinsic(I) != R.ID)
    return false;
  VectorShape S = shapeOf(I.getOperand(0));
  if (isBitPacked(S) || !canonicalLayout(T, S).isVectorized())
    return false;
  // Lanes that one instruction sums are not worth widening.
  const llvm::Value *Narrow = Extended::of(I.getOperand(0)).Narrow;
  return !Narrow || R.Combine != Op::Add ||
         (!shapeOf(Narrow).isMask() &&
          (T.has(Feature::DotProd) || S.Bits == 2 * shapeOf(Narrow).Bits));
}

/// The lane of \p S that changes nothing under \p R's operation.
static Value scalarIdentity(Translator &T, const Reduction &R, VectorShape S) {
  int64_t Identity = integerIdentity(R, S.Bits);
  return integerConstant(T, llvm::APInt(S.Bits, Identity, true)).low();
}

/// Adds \p Source to \p Tree's vector. Only the last reduction of a tree, or
/// one whose lanes do not fit that vector, gives more than the identity.
static Value reduceInTree(Translator &T, const Reduction &R,
                          ReductionTrees::Tree &Tree,
                          const llvm::Value *Source) {
  Reducer Reduce(T, R);
  VectorShape S = shapeOf(Source);
  Value Result = scalarIdentity(T, R, S);
  Vec Total;
  if (Tree.Parts.empty()) {
    Total = reducibleLanes(T, R, Source);
  } else {
    Total = {canonicalLayout(T, Tree.Shape), Tree.Parts};
    if (R.Combine == Op::Add && S.Scalable == Total.Scalable &&
        S.Count % Total.Count == 0) {
      Total = canonical(T, addLanesTo(T, Total, Source));
    } else if (R.Combine != Op::Add && S == Tree.Shape) {
      Vec V = reducibleLanes(T, R, Source);
      for (unsigned I = 0; I != Total.NumParts; ++I)
        Total.Parts[I] = Reduce.combine(Total[I], V[I]);
    } else {
      Result = T.bitcast(reduceIntegers(T, R, Source), laneType(S));
    }
  }
  Tree.Shape = Total.shape();
  Tree.Parts = Total.Parts;
  if (--Tree.Left)
    return Result;
  Value Shared = T.bitcast(Reduce.byParts(Total), laneType(S));
  if (Result == scalarIdentity(T, R, S))
    return Shared;
  return Reduce.combineLanes(S, Result, Shared)[0];
}

Value Reducer::sumInOrder(const Vec &V, Value Sum) {
  for (unsigned I = 0; I != V.NumParts; ++I) {
    auto [Active, Part] = governed(usedLanes(T, V, I), V[I]);
    Sum = T.intrinsic(Intrinsic::aarch64_sve_fadda, T.type(Sum),
                      {Active, Sum, Part});
  }
  return Sum;
}

/// Bfloat lanes as floats, which have the same high bits.
static Vec widenBFloat(Translator &T, const Vec &V) {
  VectorLayout Words = canonicalLayout(T, V.withBits(32));
  Vec Bits =
      castIntegers(T, reinterpret(T, V, V.withBits(16), integerType(V.Part)),
                   Words, Extension::Any);
  Bits = binary(T, Instruction::Shl, Bits, splatVector(T, Words, T.i32(16)));
  VectorShape S = {Element::Float, V.Scalable, 32, V.Count};
  return reinterpret(T, Bits, S, canonicalLayout(T, S).Part);
}

/// Whether the sum \p Call may leave out its starting value.
static bool startsFromNothing(const llvm::CallBase &Call) {
  const auto *Start = llvm::dyn_cast<llvm::ConstantFP>(Call.getArgOperand(0));
  if (Call.getIntrinsicID() == Intrinsic::vector_reduce_fmul)
    return Start && Start->isExactlyValue(1);
  return Start && Start->isZero() &&
         (Start->isNegative() || Call.hasNoSignedZeros());
}

static Value reduceFloats(Translator &T, const Reduction &R,
                          const llvm::CallBase &Call, const Vec &V) {
  bool InOrder = Call.arg_size() == 2 && !Call.hasAllowReassoc();
  bool HasStart = Call.arg_size() == 2 && (InOrder || !startsFromNothing(Call));
  Value Start = HasStart ? T.get(Call.getArgOperand(0)) : Value();
  Reducer Reduce(T, R, !Call.hasNoSignedZeros());
  bool IsBFloat = V.Kind == Element::BFloat;
  if (InOrder && R.Combine == Op::FAdd && isSve(V.Part) && V.isVectorized() &&
      !IsBFloat)
    return Reduce.sumInOrder(V, Start);
  if (InOrder || !V.isVectorized())
    return Reduce.byLanes(V, Start ? Lane{Start} : Lane())[0];
  Value Result = Reduce.byParts(IsBFloat ? widenBFloat(T, V) : V);
  if (Start)
    Result = Reduce.combine(IsBFloat ? convertFloat(T, Start, Ty::f32) : Start,
                            Result);
  return IsBFloat ? convertFloat(T, Result, Ty::bf16) : Result;
}

Lane vec::reduce(Translator &T, const llvm::CallBase &Call) {
  const Reduction &R = *llvm::find_if(Reductions, [&](const Reduction &Entry) {
    return Entry.ID == Call.getIntrinsicID();
  });
  const llvm::Value *Source = Call.getArgOperand(Call.arg_size() - 1);
  if (Call.getType()->isIntegerTy())
    if (ReductionTrees::Tree *Tree = T.S.Reductions.find(
            Call, [&](const Instruction &I) { return combinesLike(R, I); },
            [&](const Instruction &I) { return gainsBySharing(T, R, I); }))
      return {reduceInTree(T, R, *Tree, Source)};
  Vec V = operand(T, Source);
  if (V.isInteger() && !V.isVectorized())
    return Reducer(T, R).byLanes(V, {});
  if (V.isInteger())
    return {T.bitcast(reduceIntegers(T, R, Source), laneType(V))};
  return {reduceFloats(T, R, Call, canonical(T, V))};
}
