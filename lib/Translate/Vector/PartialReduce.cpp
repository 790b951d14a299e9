//===- PartialReduce.cpp - Partial sums and dot products ------------------===//
//
// A partial reduction may add each lane to whichever lane of the accumulator it
// likes. If the lanes are extended, or products of extended lanes, the narrow
// registers go straight into udot and its kin, or into widening additions.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "riffle/Translate/Math.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/PatternMatch.h"

using namespace riffle;
using namespace riffle::vec;
using namespace llvm::PatternMatch;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

namespace {

/// The products of two narrow vectors, each extended in its own way.
struct Products : NarrowPair {
  /// B is all ones.
  bool IsSum = false;
};

class Accumulator {
public:
  Accumulator(Translator &T, const Products &P) : T(T), P(P) {}

  /// Whether \p Sum can take the products a register at a time.
  bool suits(const VectorLayout &Sum) const;
  Vec addTo(Vec Sum);

private:
  bool hasDot(unsigned Bits) const;
  Value dot(Value Sum, Value A, Value B);
  Value addPairs(Value Sum, Value V, bool Signed);
  Value addLongProducts(Value Sum, Value A, Value B);
  Value addPart(Value Sum, Value A, Value B);

  Translator &T;
  const Products &P;
};

} // namespace

static Products timesOne(Translator &T, const Vec &A, bool Signed) {
  return {{A, splatVector(T, A, T.i32(1)), Signed, Signed}, true};
}

/// The layout of \p L's containers.
static VectorLayout wholeContainers(Translator &T, const VectorLayout &L) {
  return layoutIn(T, L.withBits(L.container()), integerType(L.Part));
}

static std::optional<Products> matchProducts(Translator &T,
                                             const llvm::Value *V) {
  llvm::Value *X, *Y, *Mask;
  if (match(V, m_Select(m_Value(Mask), m_Value(X), m_Zero())) &&
      Mask->getType()->isVectorTy()) {
    std::optional<Products> P = matchProducts(T, X);
    if (P)
      P->A = selectLanes(T, operand(T, Mask), P->A,
                         splatVector(T, P->A, T.i32(0)));
    return P;
  }
  if (std::optional<Vec> Difference = absoluteDifference(T, V))
    return timesOne(T, *Difference, false);
  if (Extended E = Extended::of(V); E.Narrow) {
    if (shapeOf(E.Narrow).isMask()) {
      Vec Set = operand(T, E.Narrow);
      if (!Set.isVectorized())
        return std::nullopt;
      return timesOne(
          T, castIntegers(T, Set, wholeContainers(T, Set), extension(E.Signed)),
          E.Signed);
    }
    // A product that was exact in its own width may be extended further.
    if (match(E.Narrow, m_Mul(m_Value(), m_Value())))
      if (std::optional<Products> P = matchProducts(T, E.Narrow);
          P && shapeOf(E.Narrow).Bits >= 2 * P->A.Bits &&
          (E.Signed == (P->SignedA || P->SignedB) ||
           (E.Signed && shapeOf(E.Narrow).Bits > 2 * P->A.Bits)))
        return P;
    if (std::optional<Vec> Difference = absoluteDifference(T, E.Narrow))
      return timesOne(T, *Difference, false);
    return timesOne(T, canonical(T, operand(T, E.Narrow)), E.Signed);
  }
  if (!match(V, m_Mul(m_Value(X), m_Value(Y))))
    return std::nullopt;
  std::optional<NarrowPair> Pair = NarrowPair::of(T, X, Y);
  if (!Pair)
    return std::nullopt;
  return Products{{canonical(T, Pair->A), canonical(T, Pair->B), Pair->SignedA,
                   Pair->SignedB}};
}

/// The same, with promoted lanes taken as whole containers.
static std::optional<Products> findProducts(Translator &T,
                                            const llvm::Value *V) {
  std::optional<Products> P = matchProducts(T, V);
  if (!P || !P->A.isVectorized() || P->A.Bits == P->A.container())
    return P;
  VectorLayout Whole = wholeContainers(T, P->A);
  P->A = castIntegers(T, P->A, Whole, extension(P->SignedA));
  P->B = castIntegers(T, P->B, Whole, extension(P->SignedB));
  return P;
}

/// Whether there is a dot product of the lanes into ones of \p Bits bits.
bool Accumulator::hasDot(unsigned Bits) const {
  if (Bits != 4 * P.A.Bits)
    return false;
  if (P.SignedA != P.SignedB)
    return Bits == 32 && T.has(Feature::I8MM);
  return T.has(Feature::SVE) || (Bits == 32 && T.has(Feature::DotProd));
}

Value Accumulator::dot(Value Sum, Value A, Value B) {
  static constexpr unsigned IDs[2][3] = {
      {Intrinsic::aarch64_neon_udot, Intrinsic::aarch64_neon_usdot,
       Intrinsic::aarch64_neon_sdot},
      {Intrinsic::aarch64_sve_udot, Intrinsic::aarch64_sve_usdot,
       Intrinsic::aarch64_sve_sdot}};
  if (P.SignedA && !P.SignedB)
    std::swap(A, B);
  Ty Type = T.type(Sum);
  unsigned Kind = P.SignedA + P.SignedB, Bits = elementBits(Type);
  if (isNeon(Type) && Bits == 32 && (Kind == 1 || T.has(Feature::DotProd)))
    return T.intrinsic(IDs[0][Kind], Type, {Sum, A, B});
  Ty Wide = sveIntegerType(Bits), Narrow = sveIntegerType(Bits / 4);
  return T.bitcast(T.intrinsic(IDs[1][Kind], Wide,
                               {T.bitcast(Sum, Wide), T.bitcast(A, Narrow),
                                T.bitcast(B, Narrow)}),
                   Type);
}

/// Adds each two neighbours of \p V to the lane of \p Sum that they fill.
Value Accumulator::addPairs(Value Sum, Value V, bool Signed) {
  Ty Type = T.type(Sum);
  if (isNeon(Type))
    return T.add(Sum, T.intrinsic(Signed ? Intrinsic::aarch64_neon_saddlp
                                         : Intrinsic::aarch64_neon_uaddlp,
                                  Type, V));
  if (T.has(Feature::SVE2))
    return T.intrinsic(Signed ? Intrinsic::aarch64_sve_sadalp
                              : Intrinsic::aarch64_sve_uadalp,
                       Type, {T.allTrue(Type), Sum, V});
  unsigned Half = elementBits(Type) / 2;
  Value Pairs = T.bitcast(V, Type);
  return T.add(T.add(Sum, T.extendInReg(Pairs, Half, Signed)),
               T.binary(Signed ? Op::AShr : Op::LShr, Pairs, Half));
}

Value Accumulator::addLongProducts(Value Sum, Value A, Value B) {
  static constexpr unsigned IDs[2][2] = {
      {Intrinsic::aarch64_sve_umlalb, Intrinsic::aarch64_sve_umlalt},
      {Intrinsic::aarch64_sve_smlalb, Intrinsic::aarch64_sve_smlalt}};
  for (unsigned ID : IDs[P.SignedA])
    Sum = T.intrinsic(ID, T.type(Sum), {Sum, A, B});
  return Sum;
}

bool Accumulator::suits(const VectorLayout &Sum) const {
  const Vec &A = P.A;
  if (!Sum.isVectorized() || Sum.Bits != Sum.container() ||
      A.Bits != A.container() || hasPadding(A) || hasPadding(Sum))
    return false;
  if (isNeon(A.Part) != isNeon(Sum.Part) ||
      (isNeon(A.Part) && registerBits(A.Part) != registerBits(Sum.Part)))
    return false;
  if (Sum.Bits == 2 * A.Bits)
    return isNeon(A.Part) ? P.IsSum
                          : T.has(Feature::SVE2) && P.SignedA == P.SignedB;
  return hasDot(Sum.Bits) || (Sum.Bits == 64 && hasDot(32));
}

Value Accumulator::addPart(Value Sum, Value A, Value B) {
  Ty Type = T.type(Sum);
  if (elementBits(Type) == 2 * P.A.Bits)
    return P.IsSum ? addPairs(Sum, A, P.SignedA) : addLongProducts(Sum, A, B);
  if (hasDot(elementBits(Type)))
    return dot(Sum, A, B);
  Ty Words = isSve(Type) ? Ty::nxv4i32
                         : neonType(Element::Int, 32, registerBits(Type));
  return addPairs(Sum, dot(T.constant(Words, 0), A, B), P.SignedA || P.SignedB);
}

Vec Accumulator::addTo(Vec Sum) {
  for (unsigned I = 0; I != P.A.NumParts; ++I) {
    Value &Part = Sum.Parts[I % Sum.NumParts];
    Part = addPart(Part, P.A[I], P.B[I]);
  }
  return Sum;
}

std::optional<Vec> vec::dotProductSum(Translator &T, const llvm::Value *V) {
  std::optional<Products> P = findProducts(T, V);
  unsigned Bits = shapeOf(V).Bits;
  if (!P || !std::has_single_bit(Bits))
    return std::nullopt;
  VectorShape S =
      P->A.withBits(Bits).withCount(P->A.PartLanes * P->A.Bits / Bits);
  if (!S.Count)
    return std::nullopt;
  VectorLayout L = canonicalLayout(T, S);
  Accumulator Sum(T, *P);
  if (!Sum.suits(L))
    return std::nullopt;
  return Sum.addTo(splatVector(T, L, T.i32(0)));
}

static Vec addVectors(Translator &T, const Vec &A, const Vec &B) {
  if (A.isInteger())
    return binary(T, Instruction::Add, A, B);
  if (!A.isVectorized())
    return mapLanes(T, A.shape(), {A, B},
                    [&](ArrayRef<Lane> Lanes) {
                      return Lane{
                          floatOp(T, Op::FAdd, {Lanes[0][0], Lanes[1][0]})};
                    })
        .front();
  Vec Other = relayout(T, B, A.Part);
  return mapParts(
      A, [&](unsigned I) { return floatOp(T, Op::FAdd, {A[I], Other[I]}); });
}

/// \p Sum plus the lanes of \p Source, if that takes no wide registers.
static std::optional<Vec> addNarrow(Translator &T, const Vec &Sum,
                                    const llvm::Value *Source) {
  llvm::Value *Negated;
  if (match(Source, m_Neg(m_Value(Negated)))) {
    std::optional<Vec> Total =
        addNarrow(T, splatVector(T, Sum, T.i32(0)), Negated);
    return Total ? std::optional(binary(T, Instruction::Sub, Sum, *Total))
                 : Total;
  }
  std::optional<Products> P = findProducts(T, Source);
  if (!P || !Accumulator(T, *P).suits(Sum))
    return std::nullopt;
  return Accumulator(T, *P).addTo(Sum);
}

/// The same for a \p Sum whose containers are wider than its lanes, and may
/// take carries: they can be filled as if \p Source were extended to them.
static std::optional<Vec> addToContainers(Translator &T, const Vec &Sum,
                                          const llvm::Value *Source) {
  Vec V = canonical(T, operand(T, Source));
  Products P = timesOne(T, {wholeContainers(T, V), V.Parts}, false);
  Vec Whole(wholeContainers(T, Sum), Sum.Parts);
  if (!Accumulator(T, P).suits(Whole))
    return std::nullopt;
  return Vec(Sum, Accumulator(T, P).addTo(Whole).Parts);
}

/// \p Sum with all of \p V added to its first lane, if \p Sum is so short that
/// one addv beats moving the lanes down a few at a time.
static std::optional<Vec> addAcross(Translator &T, const Vec &Sum,
                                    const Vec &V) {
  if (!isNeon(V.Part) || !isNeon(Sum.Part) || hasPadding(V) ||
      V.container() != Sum.container() || V.PartLanes < 4 * Sum.Count)
    return std::nullopt;
  Value All = V[0];
  for (Value Part : llvm::drop_begin(V.Parts))
    All = T.add(All, Part);
  Value Total = T.intrinsic(Intrinsic::aarch64_neon_uaddv, Ty::i32, All);
  Value First = T.node(Op::InsertLane, V.Part,
                       {T.constant(V.Part, 0), Total, literal(0)});
  return Vec(Sum, T.add(Sum[0], T.bitcast(First, Sum.Part)));
}

Vec vec::addLanesTo(Translator &T, Vec Sum, const llvm::Value *Source) {
  Sum = canonical(T, Sum);
  bool InLanes = Sum.isInteger() && Sum.isVectorized() && !Sum.isMask();
  if (InLanes)
    if (std::optional<Vec> Result = Sum.Bits == Sum.container()
                                        ? addNarrow(T, Sum, Source)
                                        : addToContainers(T, Sum, Source))
      return *Result;
  Vec V = operand(T, Source);
  if (InLanes)
    if (std::optional<Vec> Result = addAcross(T, Sum, V))
      return *Result;
  for (unsigned First = 0; First != V.Count; First += Sum.Count)
    Sum = addVectors(T, Sum, subvector(T, V, Sum, First));
  return Sum;
}
