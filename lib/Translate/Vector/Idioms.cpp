//===- Idioms.cpp - Arithmetic that is widened only to be narrowed --------===//
//
// C promotes narrow lanes before it adds or multiplies them. Where the result
// is truncated again, one instruction on the narrow lanes often does it all:
//
//   (a + b) >> 1, (a + b + 1) >> 1    uhadd, urhadd
//   |a - b|                           uabd
//   (a * b) >> bits                   umulh
//   a + b or a - b, clamped           uqadd, uqsub
//
// The wide operations are still translated, and go if nothing else uses them.
//
//===----------------------------------------------------------------------===//

#include "Vec.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/PatternMatch.h"

using namespace riffle;
using namespace riffle::vec;
using namespace llvm::PatternMatch;
namespace Intrinsic = llvm::Intrinsic;

Extended Extended::of(const llvm::Value *V) {
  if (!llvm::isa<llvm::ZExtInst, llvm::SExtInst>(V))
    return {};
  return {llvm::cast<llvm::CastInst>(V)->getOperand(0),
          llvm::isa<llvm::SExtInst>(V)};
}

namespace {
/// Two vectors that were extended alike from the same type.
struct NarrowPair {
  Vec A, B;
  bool Signed;

  template <typename Fn> Vec map(Fn Compute) const {
    return mapParts(A, [&](unsigned I) { return Compute(A[I], B[I]); });
  }
};
} // namespace

/// The vectors of shape \p S that \p X and \p Y extend. \p Y may be a splat.
static std::optional<NarrowPair> narrowPair(Translator &T, VectorShape S,
                                            const llvm::Value *X,
                                            const llvm::Value *Y) {
  Extended A = Extended::of(X), B = Extended::of(Y);
  if (!A.Narrow || shapeOf(A.Narrow) != S)
    return std::nullopt;
  VectorLayout L = canonicalLayout(T, S);
  Extension How = extension(A.Signed);
  Vec Second;
  const llvm::APInt *C;
  if (B.Narrow && B.Signed == A.Signed && shapeOf(B.Narrow) == S)
    Second = operand(T, B.Narrow);
  else if (match(Y, m_APInt(C)) &&
           (A.Signed ? C->isSignedIntN(S.Bits) : C->isIntN(S.Bits)))
    Second = splatVector(T, L, T.i64(C->getSExtValue()));
  else
    return std::nullopt;
  return NarrowPair{relayout(T, operand(T, A.Narrow), L.Part, How),
                    relayout(T, Second, L.Part, How), A.Signed};
}

static Value average(Translator &T, Value A, Value B, bool Signed, bool Round) {
  static constexpr unsigned IDs[2][2][2] = {
      {{Intrinsic::aarch64_neon_uhadd, Intrinsic::aarch64_neon_urhadd},
       {Intrinsic::aarch64_neon_shadd, Intrinsic::aarch64_neon_srhadd}},
      {{Intrinsic::aarch64_sve_uhadd, Intrinsic::aarch64_sve_urhadd},
       {Intrinsic::aarch64_sve_shadd, Intrinsic::aarch64_sve_srhadd}}};
  Ty Part = T.type(A);
  if (isNeon(Part))
    return T.intrinsic(IDs[0][Signed][Round], Part, {A, B});
  if (T.has(Feature::SVE2))
    return T.intrinsic(IDs[1][Signed][Round], Part, {T.allTrue(Part), A, B});
  Value Half = T.binary(Signed ? Op::AShr : Op::LShr, T.bitXor(A, B), 1);
  return Round ? T.sub(T.bitOr(A, B), Half) : T.add(T.bitAnd(A, B), Half);
}

static std::optional<Vec> matchAverage(Translator &T, VectorShape S,
                                       llvm::Value *Wide) {
  llvm::Value *Sum, *X, *Y;
  if (!match(Wide, m_Shr(m_Value(Sum), m_One())))
    return std::nullopt;
  bool Round = match(Sum, m_Add(m_Add(m_Value(X), m_Value(Y)), m_One())) ||
               match(Sum, m_c_Add(m_Add(m_Value(X), m_One()), m_Value(Y)));
  if (!Round && !match(Sum, m_Add(m_Value(X), m_Value(Y))))
    return std::nullopt;
  std::optional<NarrowPair> Pair = narrowPair(T, S, X, Y);
  if (!Pair)
    return std::nullopt;
  return Pair->map(
      [&](Value A, Value B) { return average(T, A, B, Pair->Signed, Round); });
}

static std::optional<Vec> matchHighProduct(Translator &T, VectorShape S,
                                           llvm::Value *Wide) {
  llvm::Value *X, *Y;
  const llvm::APInt *Shift;
  unsigned WideBits = shapeOf(Wide).Bits;
  if (!match(Wide, m_Shr(m_Mul(m_Value(X), m_Value(Y)), m_APInt(Shift))) ||
      *Shift != S.Bits || WideBits < 2 * S.Bits ||
      canonicalLayout(T, S).container() != S.Bits)
    return std::nullopt;
  std::optional<NarrowPair> Pair = narrowPair(T, S, X, Y);
  if (!Pair)
    return std::nullopt;
  return Pair->map([&](Value A, Value B) {
    return T.binary(Pair->Signed ? Op::SMulHigh : Op::UMulHigh, A, B);
  });
}

static std::optional<Vec> matchSaturation(Translator &T, VectorShape S,
                                          llvm::Value *Wide) {
  llvm::Value *Sum = Wide, *Inner;
  const llvm::APInt *Low = nullptr, *High = nullptr, *C;
  bool UnsignedHigh = false;
  for (unsigned Step = 0; Step != 2; ++Step) {
    if (!Low && match(Sum, m_SMax(m_Value(Inner), m_APInt(C))))
      Low = C;
    else if (!High &&
             (match(Sum, m_SMin(m_Value(Inner), m_APInt(C))) ||
              (UnsignedHigh = match(Sum, m_UMin(m_Value(Inner), m_APInt(C))))))
      High = C;
    else
      break;
    Sum = Inner;
  }
  llvm::Value *X, *Y;
  bool Subtracts = match(Sum, m_Sub(m_Value(X), m_Value(Y)));
  if (Sum == Wide ||
      (!Subtracts && !match(Sum, m_Add(m_Value(X), m_Value(Y)))) ||
      canonicalLayout(T, S).container() != S.Bits ||
      shapeOf(Wide).Bits < S.Bits + 2)
    return std::nullopt;
  std::optional<NarrowPair> Pair = narrowPair(T, S, X, Y);
  if (!Pair)
    return std::nullopt;
  auto is = [](const llvm::APInt *Bound, int64_t N) {
    return Bound && Bound->getSExtValue() == N;
  };
  bool Clamps = Pair->Signed
                    ? !UnsignedHigh && is(Low, llvm::minIntN(S.Bits)) &&
                          is(High, llvm::maxIntN(S.Bits))
                : Subtracts ? is(Low, 0) && !High
                            : !Low && is(High, llvm::maxUIntN(S.Bits));
  if (!Clamps)
    return std::nullopt;
  static constexpr Op Ops[2][2] = {{Op::UAddSat, Op::USubSat},
                                   {Op::SAddSat, Op::SSubSat}};
  return Pair->map([&](Value A, Value B) {
    return T.binary(Ops[Pair->Signed][Subtracts], A, B);
  });
}

std::optional<Vec> vec::longArithmetic(Translator &T,
                                       const llvm::Instruction &I) {
  auto Opcode = llvm::Instruction::BinaryOps(I.getOpcode());
  Extended A = Extended::of(I.getOperand(0)), B = Extended::of(I.getOperand(1));
  if (!A.Narrow || !B.Narrow || A.Narrow->getType() != B.Narrow->getType() ||
      (Opcode != llvm::Instruction::Add && Opcode != llvm::Instruction::Sub &&
       Opcode != llvm::Instruction::Mul))
    return std::nullopt;
  Vec X = operand(T, A.Narrow), Y = operand(T, B.Narrow);
  VectorLayout Wide = canonicalLayout(T, shapeOf(&I));
  if (!Wide.isVectorized() || isBitPacked(X) || Wide.Bits <= 2 * X.Bits ||
      !I.getOperand(0)->hasOneUser() || !I.getOperand(1)->hasOneUser())
    return std::nullopt;
  VectorLayout Long = canonicalLayout(T, X.withBits(2 * X.Bits));
  // An extending load may have done the work already.
  if (Long.container() == Wide.container() ||
      std::max(X.container(), Y.container()) > Long.container())
    return std::nullopt;
  Vec Result = binary(T, Opcode, castIntegers(T, X, Long, extension(A.Signed)),
                      castIntegers(T, Y, Long, extension(B.Signed)));
  return castIntegers(
      T, Result, Wide,
      extension(A.Signed || B.Signed || Opcode == llvm::Instruction::Sub));
}

std::optional<Vec> vec::absoluteDifference(Translator &T,
                                           const llvm::Value *Wide) {
  llvm::Value *X, *Y;
  if (!match(Wide, m_Intrinsic<Intrinsic::abs>(m_Sub(m_Value(X), m_Value(Y)))))
    return std::nullopt;
  Extended First = Extended::of(X);
  if (!First.Narrow || shapeOf(First.Narrow).isMask() ||
      !canonicalLayout(T, shapeOf(Wide)).isVectorized())
    return std::nullopt;
  std::optional<NarrowPair> Pair = narrowPair(T, shapeOf(First.Narrow), X, Y);
  if (!Pair)
    return std::nullopt;
  return Pair->map([&](Value A, Value B) {
    return T.sub(T.binary(Pair->Signed ? Op::SMax : Op::UMax, A, B),
                 T.binary(Pair->Signed ? Op::SMin : Op::UMin, A, B));
  });
}

std::optional<Vec> vec::narrowingIdiom(Translator &T,
                                       const llvm::Instruction &I) {
  llvm::Value *Wide = I.getOperand(0);
  VectorShape S = shapeOf(&I);
  if (isBitPacked(S))
    return std::nullopt;
  if (std::optional<Vec> Result = matchAverage(T, S, Wide))
    return Result;
  if (std::optional<Vec> Result = matchHighProduct(T, S, Wide))
    return Result;
  if (std::optional<Vec> Result = matchSaturation(T, S, Wide))
    return Result;
  if (std::optional<Vec> Narrow = absoluteDifference(T, Wide))
    return castIntegers(T, *Narrow, canonicalLayout(T, S), Extension::Zero);
  return std::nullopt;
}

bool vec::staysNarrow(const llvm::Instruction &Cast) {
  unsigned Bits = shapeOf(Cast.getOperand(0)).Bits;
  const llvm::Instruction *I = &Cast;
  bool Narrows = false;
  for (unsigned Steps = 0; Steps != 5 && I->hasOneUse(); ++Steps) {
    I = I->user_back();
    if (match(I, m_Intrinsic<Intrinsic::vector_partial_reduce_add>()) ||
        match(I, m_Intrinsic<Intrinsic::vector_reduce_add>()))
      return true;
    if (match(I, m_Intrinsic<Intrinsic::abs>(
                     m_Sub(m_ZExtOrSExt(m_Value()), m_ZExtOrSExt(m_Value())))))
      return true;
    if (llvm::isa<llvm::TruncInst>(I))
      return Narrows && shapeOf(I).Bits == Bits;
    if (!llvm::isa<llvm::BinaryOperator, llvm::SelectInst>(I))
      return false;
    Narrows = match(I, m_Shr(m_Add(m_Value(), m_Value()), m_One())) ||
              match(I, m_Shr(m_Mul(m_Value(), m_Value()), m_SpecificInt(Bits)));
  }
  return false;
}
