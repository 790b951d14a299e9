//===- Interleave.cpp - Weaving vectors in registers ----------------------===//
//
// An even factor splits into zips, as in
//
//   interleave(a, b, c, d) = zip(interleave(a, c), interleave(b, d))
//
// Three goes through st3 or ld3 on the stack, and five and seven go by lanes.
// Padding needs no care: it is last in the fields, and so last when woven.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

/// Whole containers of \p V as integers, which ld3 and st3 can move.
static Vec asContainers(Translator &T, const Vec &V) {
  if (V.isMask())
    return maskToIntegers(T, V);
  return reinterpret(T, V, V.withBits(V.container()), integerType(V.Part));
}

static Vec fromContainers(Translator &T, const Vec &V, VectorShape S) {
  if (S.isMask())
    return nonZeroLanes(T, V);
  return reinterpret(T, V, S, sveType(S, V.container()));
}

static Vec zip(Translator &T, const Vec &A, const Vec &B) {
  VectorShape S = A.withCount(2 * A.Count);
  // Unpacked lanes leave room for the other vector's between them.
  if (A.NumParts == 1 &&
      canonicalLayout(T, S).container() * 2 == A.container()) {
    Ty Part = sveType(S, A.container() / 2);
    return {layoutIn(T, S, Part),
            T.intrinsic(Intrinsic::aarch64_sve_trn1, Part,
                        {T.bitcast(A[0], Part), T.bitcast(B[0], Part)})};
  }
  return mapParts(layoutIn(T, S, A.Part), [&](unsigned I) {
    return T.intrinsic(I & 1 ? Intrinsic::aarch64_sve_zip2
                             : Intrinsic::aarch64_sve_zip1,
                       A.Part, {A[I / 2], B[I / 2]});
  });
}

static Vec interleaveThree(Translator &T, ArrayRef<Vec> Sources) {
  Fields Data;
  for (const Vec &V : Sources)
    Data.push_back(asContainers(T, V));
  const Vec &First = Data.front();
  Value Slot = T.stackTemporary(48 * First.NumParts, llvm::Align(16), true);
  for (unsigned I = 0; I != First.NumParts; ++I)
    storeWoven(T, Data, I, T.allTrue(First.Part),
               T.add(Slot, T.vscale(48 * I)));
  VectorLayout L = layoutIn(T, First.withCount(3 * First.Count), First.Part);
  Vec Woven = mapParts(L, [&](unsigned I) {
    return T.load(L.Part, T.add(Slot, T.vscale(16 * I)));
  });
  return fromContainers(T, Woven, Sources.front().withCount(L.Count));
}

static Vec interleaveLanes(Translator &T, ArrayRef<Vec> Sources) {
  VectorShape S = Sources.front();
  SmallVector<LaneArray, 4> From;
  for (const Vec &V : Sources)
    From.emplace_back(T, V);
  LaneArray To(T, S.withCount(S.Count * Sources.size()));
  forEachLane(T, S, [&](Value Index) {
    for (auto [Field, Lanes] : llvm::enumerate(From))
      To.set(T.add(T.mul(Index, Sources.size()), Field), Lanes.get(Index));
  });
  return To.vector();
}

/// \p Sources are scalable and have one layout.
static Vec interleaveScalable(Translator &T, ArrayRef<Vec> Sources) {
  unsigned Factor = Sources.size();
  if (Factor == 1)
    return Sources.front();
  if (Sources.front().isExotic() || (Factor & 1 && Factor != 3))
    return interleaveLanes(T, Sources);
  if (Factor == 3)
    return interleaveThree(T, Sources);
  Fields Halves[2];
  for (auto [I, V] : llvm::enumerate(Sources))
    Halves[I & 1].push_back(V);
  Vec Even = interleaveScalable(T, Halves[0]);
  return zip(T, Even, interleaveScalable(T, Halves[1]));
}

Vec vec::interleave(Translator &T, ArrayRef<Vec> Sources) {
  unsigned Factor = Sources.size(), Count = Sources.front().Count;
  if (!Sources.front().Scalable) {
    // Zips of whole registers beat merging four or more sources into each.
    if (Factor > 2 && Factor % 2 == 0) {
      Fields Halves[2];
      for (auto [I, V] : llvm::enumerate(Sources))
        Halves[I & 1].push_back(V);
      return interleave(T,
                        {interleave(T, Halves[0]), interleave(T, Halves[1])});
    }
    SmallVector<int, 32> Mask;
    for (unsigned I = 0; I != Count * Factor; ++I)
      Mask.push_back(I % Factor * Count + I / Factor);
    return shuffle(T, Sources, Mask);
  }
  Fields Alike;
  for (const Vec &V : Sources)
    Alike.push_back(canonical(T, V));
  return canonical(T, interleaveScalable(T, Alike));
}

static Vec unzip(Translator &T, const Vec &V, bool Odd) {
  VectorShape S = V.withCount(V.Count / 2);
  if (!S.Scalable)
    return shuffle(T, V, laneSequence(Odd, S.Count, 2));
  return mapParts(layoutIn(T, S, V.Part), [&](unsigned I) {
    return T.intrinsic(
        Odd ? Intrinsic::aarch64_sve_uzp2 : Intrinsic::aarch64_sve_uzp1, V.Part,
        {V[2 * I], V[std::min(2 * I + 1, V.NumParts - 1)]});
  });
}

/// Each field already lies in the containers that it needs, at some offset.
static Fields deinterleaveInPlace(Translator &T, const Vec &V,
                                  const VectorLayout &L) {
  Fields Result;
  for (unsigned Shift = 0; Shift != L.container(); Shift += V.container())
    Result.push_back(mapParts(L, [&](unsigned I) {
      return T.bitcast(T.lshr(T.bitcast(V[I], integerType(L.Part)), Shift),
                       L.Part);
    }));
  return Result;
}

static Fields deinterleaveThree(Translator &T, const Vec &V) {
  Vec Data = asContainers(T, V);
  VectorLayout L = layoutIn(T, Data.withCount(V.Count / 3), Data.Part);
  Value Slot = T.stackTemporary(48 * L.NumParts, llvm::Align(16), true);
  for (unsigned I = 0; I != Data.NumParts; ++I)
    T.store(Data[I], T.add(Slot, T.vscale(16 * I)));
  Fields Result(3, Vec(L));
  for (unsigned I = 0; I != L.NumParts; ++I) {
    Value Parts = loadWoven(T, L.Part, 3, T.allTrue(L.Part),
                            T.add(Slot, T.vscale(48 * I)));
    for (auto [N, Field] : llvm::enumerate(Result))
      Field.Parts.push_back(Parts.result(N));
  }
  for (Vec &Field : Result)
    Field = fromContainers(T, Field, V.withCount(L.Count));
  return Result;
}

static Fields deinterleaveLanes(Translator &T, const Vec &V, unsigned Factor) {
  VectorShape S = V.withCount(V.Count / Factor);
  LaneArray From(T, V);
  SmallVector<LaneArray, 4> To;
  for (unsigned I = 0; I != Factor; ++I)
    To.emplace_back(T, S);
  forEachLane(T, S, [&](Value Index) {
    for (auto [Field, Lanes] : llvm::enumerate(To))
      Lanes.set(Index, From.get(T.add(T.mul(Index, Factor), Field)));
  });
  Fields Result;
  for (const LaneArray &Lanes : To)
    Result.push_back(Lanes.vector());
  return Result;
}

Fields vec::deinterleave(Translator &T, const Vec &V, unsigned Factor) {
  if (Factor == 1)
    return {V};
  VectorLayout L = canonicalLayout(T, V.withCount(V.Count / Factor));
  Fields Result;
  if (V.Scalable && V.isVectorized() && !V.isMask() &&
      L.container() == Factor * V.container())
    return deinterleaveInPlace(T, V, L);
  if (V.Scalable && V.isMask() && Factor == 2 &&
      L.container() == 2 * V.container()) {
    Value Odd = T.intrinsic(Intrinsic::aarch64_sve_trn2, V.Part, {V[0], V[0]});
    return {{L, T.bitcast(V[0], L.Part)}, {L, T.bitcast(Odd, L.Part)}};
  }
  if (Factor % 2 == 0 && V.isVectorized()) {
    // Both halves come first, so that the source's registers are free sooner.
    Vec Halves[] = {unzip(T, V, false), unzip(T, V, true)};
    Fields Even = deinterleave(T, Halves[0], Factor / 2);
    Fields Odd = deinterleave(T, Halves[1], Factor / 2);
    for (unsigned I = 0; I != Factor; ++I)
      Result.push_back(I & 1 ? Odd[I / 2] : Even[I / 2]);
    return Result;
  }
  if (V.Scalable)
    return Factor == 3 && V.isVectorized() ? deinterleaveThree(T, V)
                                           : deinterleaveLanes(T, V, Factor);
  for (unsigned Field = 0; Field != Factor; ++Field)
    Result.push_back(shuffle(T, V, laneSequence(Field, L.Count, Factor)));
  return Result;
}
