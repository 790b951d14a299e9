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
#include "riffle/MIR/RoundedShift.h"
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

/// The narrow form of \p V, which has \p Like's shape and if possible its sign.
static std::optional<std::pair<Vec, bool>>
narrowLike(Translator &T, const llvm::Value *V, Extended Like) {
  if (Extended E = Extended::of(V); E.Narrow) {
    if (E.Narrow->getType() != Like.Narrow->getType())
      return std::nullopt;
    return std::pair(operand(T, E.Narrow), E.Signed);
  }
  const llvm::Value *Scalar = splatSource(V);
  VectorShape S = shapeOf(Like.Narrow);
  for (bool Signed : {Like.Signed, !Like.Signed})
    if (Scalar && significantBits(T.F, T.get(Scalar), Signed) <= S.Bits)
      return std::pair(splatVector(T, canonicalLayout(T, S), T.get(Scalar)),
                       Signed);
  return std::nullopt;
}

std::optional<NarrowPair> NarrowPair::of(Translator &T, const llvm::Value *X,
                                         const llvm::Value *Y) {
  Extended Like = Extended::of(X);
  if (!Like.Narrow)
    Like = Extended::of(Y);
  if (!Like.Narrow || isBitPacked(shapeOf(Like.Narrow)) ||
      !canonicalLayout(T, shapeOf(X)).isVectorized())
    return std::nullopt;
  auto A = narrowLike(T, X, Like), B = narrowLike(T, Y, Like);
  if (!A || !B)
    return std::nullopt;
  return NarrowPair{A->first, B->first, A->second, B->second};
}

/// The pair if it has shape \p S and one sign, canonical and extended over its
/// containers.
static std::optional<NarrowPair> alikePair(Translator &T, VectorShape S,
                                           const llvm::Value *X,
                                           const llvm::Value *Y) {
  std::optional<NarrowPair> Pair = NarrowPair::of(T, X, Y);
  if (!Pair || Pair->A.shape() != S || Pair->SignedA != Pair->SignedB)
    return std::nullopt;
  for (Vec *V : {&Pair->A, &Pair->B})
    *V = relayout(T, *V, canonicalLayout(T, S).Part, extension(Pair->SignedA));
  return Pair;
}

template <typename Fn> static Vec mapPair(const NarrowPair &Pair, Fn Compute) {
  return mapParts(Pair.A,
                  [&](unsigned I) { return Compute(Pair.A[I], Pair.B[I]); });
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
  std::optional<NarrowPair> Pair = alikePair(T, S, X, Y);
  if (!Pair)
    return std::nullopt;
  return mapPair(*Pair, [&](Value A, Value B) {
    return average(T, A, B, Pair->SignedA, Round);
  });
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
  std::optional<NarrowPair> Pair = alikePair(T, S, X, Y);
  if (!Pair)
    return std::nullopt;
  return mapPair(*Pair, [&](Value A, Value B) {
    return T.binary(Pair->SignedA ? Op::SMulHigh : Op::UMulHigh, A, B);
  });
}

namespace {
/// A value, and the constants that it is kept between, if there are any.
struct Clamp {
  llvm::Value *Source;
  const llvm::APInt *Low = nullptr, *High = nullptr;
  /// The upper bound is unsigned, and is applied last.
  bool UnsignedHigh = false;

  static Clamp of(llvm::Value *V) {
    Clamp C{V};
    llvm::Value *Inner;
    const llvm::APInt *Bound;
    for (unsigned Step = 0; Step != 2; ++Step, C.Source = Inner) {
      if (!C.Low && match(C.Source, m_SMax(m_Value(Inner), m_APInt(Bound)))) {
        C.Low = Bound;
      } else if (!C.High &&
                 match(C.Source, m_SMin(m_Value(Inner), m_APInt(Bound)))) {
        C.High = Bound;
      } else if (!Step &&
                 match(C.Source, m_UMin(m_Value(Inner), m_APInt(Bound)))) {
        C.High = Bound;
        C.UnsignedHigh = true;
      } else {
        break;
      }
    }
    return C;
  }
};
} // namespace

static bool isBound(const llvm::APInt *Bound, int64_t N) {
  return Bound && Bound->getSExtValue() == N;
}

/// A clamp to Neon lanes of a quarter of the width or less, as one clamp for
/// each halving: sqxtn and its kin do both at once.
static std::optional<Vec> matchDeepClamp(Translator &T, VectorShape S,
                                         llvm::Value *Wide) {
  VectorLayout L = canonicalLayout(T, shapeOf(Wide));
  if (!isNeon(L.Part) || L.Bits != L.container() || L.Bits < 4 * S.Bits ||
      !Wide->hasOneUse())
    return std::nullopt;
  auto [Source, Low, High, UnsignedHigh] = Clamp::of(Wide);
  bool ToSigned = !UnsignedHigh && isBound(Low, llvm::minIntN(S.Bits)) &&
                  isBound(High, llvm::maxIntN(S.Bits));
  bool ToUnsigned = isBound(High, llvm::maxUIntN(S.Bits)) &&
                    (Low ? Low->isZero() : UnsignedHigh);
  if (!ToSigned && !ToUnsigned)
    return std::nullopt;
  Vec V = canonical(T, operand(T, Source));
  for (unsigned Bits = V.Bits / 2; Bits >= S.Bits; Bits /= 2) {
    for (Value &Part : V.Parts) {
      if (ToSigned || (Low && V.Bits == L.Bits))
        Part = T.binary(Op::SMax, Part, ToSigned ? llvm::minIntN(Bits) : 0);
      Part = ToSigned ? T.binary(Op::SMin, Part, llvm::maxIntN(Bits))
                      : T.binary(Op::UMin, Part, llvm::maxUIntN(Bits));
    }
    V = castIntegers(T, V, canonicalLayout(T, V.withBits(Bits)),
                     Extension::Any);
  }
  return V;
}

static std::optional<Vec> matchSaturation(Translator &T, VectorShape S,
                                          llvm::Value *Wide) {
  auto [Sum, Low, High, UnsignedHigh] = Clamp::of(Wide);
  llvm::Value *X, *Y;
  bool Subtracts = match(Sum, m_Sub(m_Value(X), m_Value(Y)));
  if (Sum == Wide ||
      (!Subtracts && !match(Sum, m_Add(m_Value(X), m_Value(Y)))) ||
      canonicalLayout(T, S).container() != S.Bits ||
      shapeOf(Wide).Bits < S.Bits + 2)
    return std::nullopt;
  std::optional<NarrowPair> Pair = alikePair(T, S, X, Y);
  if (!Pair)
    return std::nullopt;
  bool Clamps = Pair->SignedA
                    ? !UnsignedHigh && isBound(Low, llvm::minIntN(S.Bits)) &&
                          isBound(High, llvm::maxIntN(S.Bits))
                : Subtracts ? isBound(Low, 0) && !High
                            : !Low && isBound(High, llvm::maxUIntN(S.Bits));
  if (!Clamps)
    return std::nullopt;
  static constexpr Op Ops[2][2] = {{Op::UAddSat, Op::USubSat},
                                   {Op::SAddSat, Op::SSubSat}};
  return mapPair(*Pair, [&](Value A, Value B) {
    return T.binary(Ops[Pair->SignedA][Subtracts], A, B);
  });
}

/// The products of Neon vectors, in lanes \p Long that are twice as wide.
static Vec longProducts(Translator &T, const VectorLayout &Long, const Vec &X,
                        const Vec &Y, bool Signed) {
  // A splat too must be extended here, for the product to absorb that.
  return mapParts(Long, [&](unsigned N) {
    auto extend = [&](const Vec &V) {
      return T.node(Signed ? Op::SExt : Op::ZExt, Long.Part,
                    halfOf(T, V[N / 2], N & 1));
    };
    return T.mul(extend(X), extend(Y));
  });
}

/// \p V in the narrower Neon lanes \p Half, if extending those gives it back.
static std::optional<Vec> inHalfLanes(Translator &T, const llvm::Value *V,
                                      const VectorLayout &Half, bool Signed) {
  if (const llvm::Value *Scalar = splatSource(V)) {
    if (significantBits(T.F, T.get(Scalar), Signed) > Half.Bits)
      return std::nullopt;
    return splatVector(T, Half, T.get(Scalar));
  }
  ArrayRef<int> Mask;
  const llvm::Value *Source = V;
  if (match(V, m_Shuffle(m_Value(Source), m_Value(), m_Mask(Mask))) &&
      !(llvm::all_equal(Mask) && unsigned(Mask[0]) < shapeOf(Source).Count))
    return std::nullopt;
  Extended E = Extended::of(Mask.empty() ? V : Source);
  if (!E.Narrow || (E.Signed && !Signed))
    return std::nullopt;
  Vec Narrow = operand(T, E.Narrow);
  if (isBitPacked(Narrow) || !isNeon(Narrow.Part) ||
      Narrow.container() > Half.Bits ||
      Narrow.Bits + (Signed && !E.Signed) > Half.Bits)
    return std::nullopt;
  if (!Mask.empty())
    Narrow = shuffle(T, Narrow, Mask);
  return castIntegers(T, Narrow, Half, extension(E.Signed));
}

/// The Neon product \p I, if both factors fit in half of a lane, whatever their
/// own widths and signs.
static std::optional<Vec> productOfHalves(Translator &T,
                                          const llvm::Instruction &I) {
  VectorLayout Wide = canonicalLayout(T, shapeOf(&I));
  if (!isNeon(Wide.Part) || registerBits(Wide.Part) != 128 || Wide.Bits < 16 ||
      Wide.Bits != Wide.container() ||
      llvm::none_of(I.operands(),
                    llvm::IsaPred<llvm::ZExtInst, llvm::SExtInst>))
    return std::nullopt;
  VectorLayout Half = canonicalLayout(T, Wide.withBits(Wide.Bits / 2));
  for (bool Signed : {false, true})
    if (std::optional<Vec> X = inHalfLanes(T, I.getOperand(0), Half, Signed))
      if (std::optional<Vec> Y = inHalfLanes(T, I.getOperand(1), Half, Signed))
        return longProducts(T, Wide, *X, *Y, Signed);
  return std::nullopt;
}

/// The operation \p I on lanes that were extended from one type.
static std::optional<Vec> onNarrowPair(Translator &T,
                                       const llvm::Instruction &I) {
  using llvm::Instruction;
  auto Opcode = Instruction::BinaryOps(I.getOpcode());
  std::optional<NarrowPair> Pair =
      NarrowPair::of(T, I.getOperand(0), I.getOperand(1));
  if (!Pair)
    return std::nullopt;
  auto &[X, Y, SignedX, SignedY] = *Pair;
  VectorLayout Wide = canonicalLayout(T, shapeOf(&I));
  if (Wide.Bits < 2 * X.Bits || (SignedX != SignedY && isNeon(Wide.Part)))
    return std::nullopt;
  VectorLayout Long = canonicalLayout(T, X.withBits(2 * X.Bits));
  if (Long.container() != Wide.container()) {
    // An extending load, or another user, may need the wide lanes anyway.
    auto isShared = [](const llvm::Value *V) {
      return Extended::of(V).Narrow && !V->hasOneUser();
    };
    if (std::max(X.container(), Y.container()) > Long.container() ||
        llvm::any_of(I.operands(), isShared))
      return std::nullopt;
  } else if (Opcode != Instruction::Mul || !isNeon(Long.Part)) {
    return std::nullopt;
  }
  Vec Result;
  if (Opcode == Instruction::Mul && SignedX == SignedY && isNeon(Long.Part) &&
      registerBits(Long.Part) == 128 && isNeon(X.Part) && isNeon(Y.Part))
    Result = longProducts(T, Long, X, Y, SignedX);
  else
    Result = binary(T, Opcode, castIntegers(T, X, Long, extension(SignedX)),
                    castIntegers(T, Y, Long, extension(SignedY)));
  return castIntegers(
      T, Result, Wide,
      extension(SignedX || SignedY || Opcode == Instruction::Sub));
}

std::optional<Vec> vec::longArithmetic(Translator &T,
                                       const llvm::Instruction &I) {
  using llvm::Instruction;
  bool Multiplies = I.getOpcode() == Instruction::Mul;
  if (!Multiplies && I.getOpcode() != Instruction::Add &&
      I.getOpcode() != Instruction::Sub)
    return std::nullopt;
  std::optional<Vec> Result = onNarrowPair(T, I);
  return Result || !Multiplies ? Result : productOfHalves(T, I);
}

static Vec distances(Translator &T, const NarrowPair &Pair) {
  return mapPair(Pair, [&](Value A, Value B) {
    return T.sub(T.binary(Pair.SignedA ? Op::SMax : Op::UMax, A, B),
                 T.binary(Pair.SignedA ? Op::SMin : Op::UMin, A, B));
  });
}

/// The select \p I, if it is a > b ? a - b : b - a.
static std::optional<Vec> selectedDistance(Translator &T,
                                           const llvm::Instruction &I) {
  llvm::Value *X, *Y;
  llvm::CmpPredicate P;
  if (!match(I.getOperand(1), m_Sub(m_Value(X), m_Value(Y))) ||
      !match(I.getOperand(2), m_Sub(m_Specific(Y), m_Specific(X))) ||
      !match(I.getOperand(0), m_c_ICmp(P, m_Specific(X), m_Specific(Y))) ||
      !(llvm::ICmpInst::isGT(P) || llvm::ICmpInst::isGE(P)))
    return std::nullopt;
  VectorLayout L = canonicalLayout(T, shapeOf(&I));
  if (!L.isVectorized() || L.isMask())
    return std::nullopt;
  bool Signed = llvm::ICmpInst::isSigned(P);
  auto lanesOf = [&](const llvm::Value *V) {
    return relayout(T, operand(T, V), L.Part, extension(Signed));
  };
  return distances(T, {lanesOf(X), lanesOf(Y), Signed, Signed});
}

/// Whether one instruction gives the least or the greatest of such lanes.
static bool hasMinAndMax(const VectorLayout &L) {
  return L.isVectorized() && L.Bits == L.container() &&
         (isSve(L.Part) || L.Bits < 64);
}

/// Whether \p Less is \p X - m, and "\p X \p P \p Bound" says that X < m.
static bool subtractsBound(const llvm::Value *Less, const llvm::Value *X,
                           Predicate P, const llvm::Value *Bound) {
  const llvm::APInt *Step, *C;
  if (match(Less, m_Sub(m_Specific(X), m_Specific(Bound))))
    return P == Predicate::ICMP_ULT;
  if (!match(Less, m_Add(m_Specific(X), m_APInt(Step))) ||
      !match(Bound, m_APInt(C)))
    return false;
  return (P == Predicate::ICMP_ULT && *C == -*Step) ||
         (P == Predicate::ICMP_ULE && *C == ~*Step);
}

/// The select \p I, if it is x < m ? x : x - m. The difference wraps to more
/// than x just where it is not wanted, so that is a minimum.
static std::optional<Vec> selectedResidue(Translator &T,
                                          const llvm::Instruction &I) {
  VectorLayout L = canonicalLayout(T, shapeOf(&I));
  if (!hasMinAndMax(L))
    return std::nullopt;
  for (bool Inverted : {false, true}) {
    const llvm::Value *X = I.getOperand(1 + Inverted),
                      *Less = I.getOperand(2 - Inverted);
    llvm::Value *Bound;
    llvm::CmpPredicate P;
    if (!match(I.getOperand(0), m_c_ICmp(P, m_Specific(X), m_Value(Bound))) ||
        !subtractsBound(Less, X,
                        Inverted ? llvm::CmpInst::getInversePredicate(P)
                                 : Predicate(P),
                        Bound))
      continue;
    Vec A = canonical(T, operand(T, X)), B = canonical(T, operand(T, Less));
    return mapParts(L,
                    [&](unsigned N) { return T.binary(Op::UMin, A[N], B[N]); });
  }
  return std::nullopt;
}

std::optional<Vec> vec::absoluteIdiom(Translator &T,
                                      const llvm::CallBase &Abs) {
  VectorLayout L = canonicalLayout(T, shapeOf(&Abs));
  if (std::optional<Vec> Narrow = absoluteDifference(T, &Abs))
    return castIntegers(T, *Narrow, L, Extension::Zero);
  llvm::Value *X, *Y;
  if (!match(Abs.getArgOperand(0),
             m_OneUse(m_NSWSub(m_Value(X), m_Value(Y)))) ||
      !hasMinAndMax(L))
    return std::nullopt;
  return distances(T, {canonical(T, operand(T, X)), canonical(T, operand(T, Y)),
                       true, true});
}

std::optional<Vec> vec::selectIdiom(Translator &T, const llvm::Instruction &I) {
  if (!llvm::isa<llvm::ICmpInst>(I.getOperand(0)))
    return std::nullopt;
  if (std::optional<Vec> Result = selectedDistance(T, I))
    return Result;
  return selectedResidue(T, I);
}

std::optional<Vec> vec::absoluteDifference(Translator &T,
                                           const llvm::Value *Wide) {
  llvm::Value *X, *Y;
  if (!match(Wide, m_Intrinsic<Intrinsic::abs>(m_Sub(m_Value(X), m_Value(Y)))))
    return std::nullopt;
  Extended First = Extended::of(X);
  if (!First.Narrow)
    return std::nullopt;
  std::optional<NarrowPair> Pair = alikePair(T, shapeOf(First.Narrow), X, Y);
  if (!Pair)
    return std::nullopt;
  return distances(T, *Pair);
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
  if (std::optional<Vec> Result = matchDeepClamp(T, S, Wide))
    return Result;
  if (std::optional<Vec> Narrow = absoluteDifference(T, Wide))
    return castIntegers(T, *Narrow, canonicalLayout(T, S), Extension::Zero);
  return std::nullopt;
}

Vec vec::narrowRoundedShifts(Translator &T, Vec V) {
  for (Value &Part : V.Parts)
    if (std::optional<RoundedShift> R = RoundedShift::of(T.F, Part))
      Part = T.bitcast(T.intrinsic(Intrinsic::aarch64_sve_rshrnb,
                                   sveIntegerType(V.container() / 2),
                                   {R->Source, T.i32(R->Amount)}),
                       V.Part);
  return V;
}

std::optional<Vec> vec::rearrangedSum(Translator &T,
                                      const llvm::Instruction &I) {
  using llvm::Instruction;
  for (unsigned Side : {0, 1}) {
    const llvm::Value *Inner = I.getOperand(Side),
                      *Other = I.getOperand(1 - Side);
    const auto *Term = llvm::dyn_cast<Instruction>(Inner);
    if (!Term || !Term->hasOneUse() || Term->getParent() != I.getParent())
      continue;
    // A Neon mask is -1 where it is set.
    if (llvm::isa<llvm::ZExtInst>(Term) &&
        shapeOf(Term->getOperand(0)).isMask()) {
      Vec Mask = operand(T, Term->getOperand(0)), V = operand(T, Other);
      if (isNeon(Mask.Part))
        return binary(
            T, Instruction::Sub, V,
            castIntegers(T, Mask, canonicalLayout(T, V), Extension::Sign));
    }
    // A constant that comes last needs no copy to accumulate in, and may be the
    // rounding of a shift.
    if (Term->getOpcode() != Instruction::Add ||
        llvm::isa<llvm::Constant>(Other))
      continue;
    Vec Sum = operand(T, Term);
    auto endsInConstant = [&](Value Part) {
      return T.F.is(Part, Op::Add) && T.F.is(T.F.operand(Part, 1), Op::Const);
    };
    if (!Sum.isVectorized() || !llvm::all_of(Sum.Parts, endsInConstant))
      continue;
    Vec V = relayout(T, operand(T, Other), Sum.Part);
    return mapParts(Sum, [&](unsigned N) {
      return T.add(T.add(T.F.operand(Sum[N], 0), V[N]), T.F.operand(Sum[N], 1));
    });
  }
  return std::nullopt;
}

/// Whether all that \p Wide feeds, within \p Steps operations, can be computed
/// from lanes of \p Bits bits. \p Narrows says that it may be truncated to
/// them.
static bool feedsNarrowIdioms(Translator &T, const llvm::Instruction &Wide,
                              unsigned Bits, unsigned Steps, bool Narrows) {
  // A sum and a sum of squares use an extension three times.
  if (!Steps || Wide.use_empty() ||
      Wide.hasNUsesOrMore(Extended::of(&Wide).Narrow ? 4 : 2))
    return false;
  return llvm::all_of(Wide.users(), [&](const llvm::User *User) {
    const auto *I = llvm::cast<llvm::Instruction>(User);
    if (match(I, m_Intrinsic<Intrinsic::vector_partial_reduce_add>()) ||
        match(I, m_Intrinsic<Intrinsic::vector_reduce_add>()))
      return T.has(Feature::SVE2) ||
             I->getType()->getScalarSizeInBits() > 2 * Bits;
    if (match(I, m_Intrinsic<Intrinsic::abs>(
                     m_Sub(m_ZExtOrSExt(m_Value()), m_ZExtOrSExt(m_Value())))))
      return true;
    if (llvm::isa<llvm::TruncInst>(I))
      return Narrows && shapeOf(I).Bits == Bits;
    bool EndsIdiom =
        match(I, m_Shr(m_Add(m_Value(), m_Value()), m_One())) ||
        match(I, m_Shr(m_Mul(m_Value(), m_Value()), m_SpecificInt(Bits)));
    return llvm::isa<llvm::BinaryOperator, llvm::SelectInst>(I) &&
           feedsNarrowIdioms(T, *I, Bits, Steps - 1, EndsIdiom);
  });
}

bool vec::staysNarrow(Translator &T, const llvm::Instruction &Cast) {
  return feedsNarrowIdioms(T, Cast, shapeOf(Cast.getOperand(0)).Bits, 5, false);
}
