//===- Permute.cpp - Reverse, splice and subvectors -----------------------===//
//
// For scalable vectors these stay in registers while each part of the result
// comes from parts that are known at compile time. Otherwise the vectors are
// stored side by side and the result is loaded from the right place.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

/// Applies \p Permute to a mask as integers, for what predicates lack.
template <typename Fn>
static Vec permuteMasks(Translator &T, const Vec &A, const Vec &B, Fn Permute) {
  Vec Other = relayout(T, B, A.Part);
  return nonZeroLanes(T,
                      Permute(maskToIntegers(T, A), maskToIntegers(T, Other)));
}

static Value reversePart(Translator &T, Value Part) {
  return T.intrinsic(Intrinsic::vector_reverse, T.type(Part), Part);
}

Vec vec::reverse(Translator &T, const Vec &V) {
  if (!V.Scalable)
    return shuffle(T, V, laneSequence(V.Count - 1, V.Count, -1));
  if (V.isExotic()) {
    LaneArray From(T, V), To(T, V.shape());
    Value Last = T.sub(laneCount(T, V), 1);
    forEachLane(T, V, [&](Value I) { To.set(I, From.get(T.sub(Last, I))); });
    return To.vector();
  }
  // The padding comes to the front, and is then left out.
  VectorLayout Whole =
      layoutIn(T, V.withCount(V.NumParts * V.PartLanes), V.Part);
  Vec Mirror = mapParts(
      Whole, [&](unsigned I) { return reversePart(T, V[V.NumParts - 1 - I]); });
  return subvector(T, Mirror, V, Whole.Count - V.Count);
}

static Value splicePart(Translator &T, Value Active, Value A, Value B) {
  return T.intrinsic(Intrinsic::aarch64_sve_splice, T.type(A), {Active, A, B});
}

/// The register that starts \p Count lanes into \p A, or if that is negative
/// before the end of \p A, and goes on with \p B.
static Value slide(Translator &T, Value A, Value B, int64_t Count) {
  Ty Part = T.type(A);
  if (Count < 0)
    return splicePart(T, reversePart(T, T.firstLanes(Part, -Count)), A, B);
  return Count ? T.intrinsic(Intrinsic::aarch64_sve_ext, Part,
                             {A, B, T.i32(Count)})
               : A;
}

Vec vec::splice(Translator &T, const Vec &A, const Vec &B, int64_t Count) {
  if (!A.Scalable)
    return shuffle(T, {A, B},
                   laneSequence(Count < 0 ? A.Count + Count : Count, A.Count));
  if (!Count)
    return A;
  if (A.isMask())
    return permuteMasks(T, A, B, [&](const Vec &X, const Vec &Y) {
      return splice(T, X, Y, Count);
    });
  int64_t Sure = A.PartLanes * T.F.Target.MinVScale;
  if (A.isVectorized() && !hasPadding(A) && Count < Sure && -Count <= Sure) {
    SmallVector<Value, 8> Both(A.Parts.begin(), A.Parts.end());
    Both.append(relayout(T, B, A.Part).Parts);
    unsigned First = Count < 0 ? A.NumParts - 1 : 0;
    return mapParts(A, [&](unsigned I) {
      return slide(T, Both[First + I], Both[First + I + 1], Count);
    });
  }
  Value Length = laneCount(T, A);
  LaneArray Both(T, A.withCount(2 * A.Count), true);
  Both.setVector(T.i64(0), A);
  Both.setVector(Length, B);
  // The verifier has checked the count against the least length.
  return Both.getVector(A, Count < 0 ? T.add(Length, Count) : T.i64(Count));
}

/// The lanes of \p Part from \p Count on, in a register of their own.
static Value dropLanes(Translator &T, Value Part, Value Next, Value Count) {
  Value Dropped = T.intrinsic(Intrinsic::aarch64_sve_whilelo,
                              maskType(T.type(Part)), {T.i64(0), Count});
  return splicePart(T, T.bitNot(Dropped), Part, Next);
}

/// The parts of \p V that hold \p Count lanes from \p First on, as a vector
/// that ends with those.
static Vec window(Translator &T, const Vec &V, unsigned First, unsigned Count) {
  VectorLayout L =
      layoutIn(T, V.withCount(First % V.PartLanes + Count), V.Part);
  return {L, ArrayRef(V.Parts).slice(First / V.PartLanes * partsPerLane(V),
                                     L.NumParts)};
}

static Vec scalableSubvector(Translator &T, const Vec &V, VectorShape S,
                             unsigned First) {
  // Unpacking splits the parts until the subvector starts one.
  unsigned Lanes = std::min(V.PartLanes, canonicalLayout(T, S).PartLanes);
  if (First % Lanes == 0 || (V.isMask() && First % 2 == 0)) {
    Lanes = std::min(Lanes, 1U << std::countr_zero(First | Lanes));
    Vec Split =
        relayout(T, window(T, V, First, S.Count), sveType(S, 128 / Lanes));
    return {layoutIn(T, S, Split.Part),
            ArrayRef(Split.Parts).drop_front(First % V.PartLanes / Lanes)};
  }
  if (V.isMask())
    return nonZeroLanes(T, scalableSubvector(T, maskToIntegers(T, V),
                                             S.withBits(V.container()), First));
  unsigned Start = First / V.PartLanes;
  return mapParts(layoutIn(T, S, V.Part), [&](unsigned I) {
    Value Next = V[std::min(Start + I + 1, V.NumParts - 1)];
    return dropLanes(T, V[Start + I], Next, T.vscale(First % V.PartLanes));
  });
}

/// The lanes of the scalable \p V that lie in known places, as a fixed vector.
static Vec fixedView(Translator &T, const Vec &V) {
  const Subtarget &Target = T.F.Target;
  VectorShape S = V;
  S.Scalable = false;
  S.Count =
      (Target.hasKnownLength() ? V.Count : V.lanesIn(0)) * Target.MinVScale;
  VectorLayout L = layoutIn(T, S, V.Part);
  return {L, ArrayRef(V.Parts).take_front(L.NumParts)};
}

Vec vec::subvector(Translator &T, const Vec &V, VectorShape S, uint64_t First) {
  if (S == V.shape())
    return V;
  if (!V.Scalable) {
    unsigned Offset = First % V.PartLanes;
    return shuffle(T, window(T, V, First, S.Count),
                   laneSequence(Offset, S.Count));
  }
  if (V.isVectorized() && S.Scalable)
    return canonical(T, scalableSubvector(T, V, S, First));
  if (V.isVectorized()) {
    Vec View = fixedView(T, V);
    if (First + S.Count <= View.Count)
      return First ? subvector(T, View, S, First)
                   : reinterpret(T, View, S, V.Part);
    if (std::optional<Vec> Lanes = extractWindow(T, V, S, First))
      return *Lanes;
  }
  if (S.Scalable)
    return LaneArray(T, V, true).getVector(S, T.vscale(First));
  // Lanes past the end are poison, but reading them must not fault.
  LaneArray Lanes(T, V.withCount(std::max(V.Count, S.Count)), true);
  Lanes.setVector(T.i64(0), V);
  return Lanes.getVector(S, Lanes.clamp(T.i64(First), S.Count));
}

static Vec insertFixed(Translator &T, const Vec &V, const Vec &Sub,
                       unsigned First) {
  SmallVector<int, 16> Mask = laneSequence(0, V.Count);
  llvm::copy(laneSequence(V.Count, Sub.Count), Mask.begin() + First);
  return shuffle(T, {V, Sub}, Mask);
}

/// \p V with \p Sub in its first lanes.
static Vec insertFirst(Translator &T, Vec V, const Vec &Sub) {
  Vec New = relayout(T, Sub, V.Part);
  for (unsigned I = 0; I != New.NumParts; ++I)
    V.Parts[I] = T.F.is(V[I], Op::Undef)
                     ? New[I]
                     : T.select(usedLanes(T, New, I), New[I], V[I]);
  return V;
}

static std::optional<Vec> insertInRegisters(Translator &T, const Vec &V,
                                            const Vec &Sub, uint64_t First) {
  if (!Sub.Scalable) {
    Vec View = fixedView(T, V);
    if (First + Sub.Count > View.Count)
      return insertWindow(T, V, Sub, First);
    Vec New =
        First ? relayout(T, insertFixed(T, View, Sub, First), V.Part) : Sub;
    return insertFirst(T, V, New);
  }
  VectorLayout L = canonicalLayout(T, Sub);
  if (!hasPadding(L) && L.PartLanes <= V.PartLanes &&
      First % L.PartLanes == 0) {
    // Only the parts that change are unpacked.
    unsigned Skipped = First / V.PartLanes, Offset = First % V.PartLanes;
    unsigned Touched = llvm::divideCeil(Offset + Sub.Count, V.PartLanes);
    Vec Window = relayout(
        T, window(T, V, First - Offset, Touched * V.PartLanes), L.Part);
    llvm::copy(relayout(T, Sub, L.Part).Parts,
               &Window.Parts[Offset / L.PartLanes]);
    Vec Result = V;
    llvm::copy(relayout(T, Window, V.Part).Parts, &Result.Parts[Skipped]);
    return Result;
  }
  if (!First)
    return insertFirst(T, V, Sub);
  return std::nullopt;
}

Vec vec::insertSubvector(Translator &T, const Vec &V, const Vec &Sub,
                         uint64_t First) {
  if (Sub.shape() == V.shape())
    return Sub;
  if (!V.Scalable)
    return insertFixed(T, V, Sub, First);
  if (V.isVectorized())
    if (std::optional<Vec> Result =
            insertInRegisters(T, canonical(T, V), Sub, First))
      return *Result;
  LaneArray Lanes(T, V.withCount(std::max(V.Count, Sub.Count)), true);
  Lanes.setVector(T.i64(0), V);
  Lanes.setVector(Sub.Scalable ? T.vscale(First)
                               : Lanes.clamp(T.i64(First), Sub.Count),
                  Sub);
  return Lanes.getVector(V, T.i64(0));
}
