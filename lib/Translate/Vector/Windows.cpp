//===- Windows.cpp - Fixed vectors within scalable ones -------------------===//
//
// Past the lanes that every machine has, the register in which a lane lies
// depends on the vector length. Predicates then choose among the registers.
//
//===----------------------------------------------------------------------===//

#include "Vec.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

/// Each part of the fixed vector takes a few instructions for each of \p V.
static bool isShortEnough(const Vec &V, const VectorLayout &Fixed) {
  return uint64_t(V.NumParts) * Fixed.NumParts <= 64;
}

/// For each part of \p V, the lanes that stand before lane \p End of the whole.
static Vec lanesBefore(Translator &T, const Vec &V, uint64_t End) {
  VectorLayout Mask = layoutIn(T, V.withBits(1), maskType(V.Part));
  return lanesBelow(T, Mask, T.i64(0), T.i64(End));
}

/// A register that starts with lane \p First of \p V.
static Value lanesFrom(Translator &T, const Vec &V, uint64_t First) {
  if (First == 0)
    return V[0];
  if (V.NumParts == 1 && First >= 2048 / V.container())
    return T.undef(V.Part);
  if (V.NumParts == 1)
    return T.intrinsic(Intrinsic::aarch64_sve_ext, V.Part,
                       {V[0], V[0], T.i32(First)});
  Vec Dropped = lanesBefore(T, V, First);
  Value Rest = T.undef(V.Part);
  for (unsigned I = V.NumParts; I--;)
    Rest = T.intrinsic(Intrinsic::aarch64_sve_splice, V.Part,
                       {T.bitNot(Dropped[I]), V[I], Rest});
  return Rest;
}

std::optional<Vec> vec::extractWindow(Translator &T, const Vec &V,
                                      VectorShape S, uint64_t First) {
  if (V.isMask()) {
    std::optional<Vec> Lanes = extractWindow(T, maskToIntegers(T, V),
                                             S.withBits(V.container()), First);
    return Lanes ? std::optional(nonZeroLanes(T, *Lanes)) : std::nullopt;
  }
  VectorLayout L = layoutIn(T, S, V.Part);
  if (!isShortEnough(V, L))
    return std::nullopt;
  return mapParts(
      L, [&](unsigned I) { return lanesFrom(T, V, First + I * L.PartLanes); });
}

/// The \p Count lanes of \p Piece, in those lanes of part \p I of \p V that are
/// lanes \p First and on of the whole.
static Value moveInto(Translator &T, const Vec &V, unsigned I, Value Piece,
                      unsigned Count, uint64_t First) {
  if (Count == V.PartLanes && First % Count == 0)
    return T.intrinsic(Intrinsic::aarch64_sve_dupq_lane, V.Part,
                       {Piece, T.i64(0)});
  // The index may wrap, but not in the lanes that matter.
  Ty Indices = integerType(V.Part);
  Value Start = T.add(scaled(T, V, I * V.PartLanes), int64_t(-First));
  Ty Scalar = scalarType(Indices);
  Value Index = T.node(Op::Index, Indices,
                       {T.bitcast(Start, Scalar), T.constant(Scalar, 1)});
  return T.intrinsic(Intrinsic::aarch64_sve_tbl, V.Part, {Piece, Index});
}

std::optional<Vec> vec::insertWindow(Translator &T, Vec V, const Vec &Sub,
                                     uint64_t First) {
  if (V.isMask()) {
    std::optional<Vec> Lanes =
        insertWindow(T, maskToIntegers(T, V),
                     maskToIntegers(T, relayout(T, Sub, V.Part)), First);
    return Lanes ? std::optional(nonZeroLanes(T, *Lanes)) : std::nullopt;
  }
  Vec Pieces = relayout(T, Sub, V.Part);
  if (!isShortEnough(V, Pieces))
    return std::nullopt;
  for (unsigned N = 0; N != Pieces.NumParts; ++N) {
    unsigned Count = Pieces.lanesIn(N);
    Vec Before = lanesBefore(T, V, First),
        UpToEnd = lanesBefore(T, V, First + Count);
    for (unsigned I = 0; I != V.NumParts; ++I)
      V.Parts[I] = T.select(T.bitXor(UpToEnd[I], Before[I]),
                            moveInto(T, V, I, Pieces[N], Count, First), V[I]);
    First += Count;
  }
  return V;
}
