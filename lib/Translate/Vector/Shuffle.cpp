//===- Shuffle.cpp - Constant permutes of fixed vectors -------------------===//
//
// Splits a permute of any length into Op::Shuffle on single registers. Each
// part of the result merges the source parts that it draws on, one at a time.
// Every constant permute of fixed vectors comes here, subvectors included.
//
//===----------------------------------------------------------------------===//

#include "riffle/Permute/Shuffle.h"
#include "Vec.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using namespace riffle::vec;

namespace {
/// Where a lane of the result comes from. No register means that any will do.
struct Pick {
  Value Register;
  int Lane = -1;
};
} // namespace

SmallVector<int, 16> vec::laneSequence(int First, unsigned Count, int Stride) {
  SmallVector<int, 16> Mask;
  for (unsigned I = 0; I != Count; ++I, First += Stride)
    Mask.push_back(First);
  return Mask;
}

/// Whether \p Picks are consecutive lanes of one register, from \p First on.
static Value runFrom(ArrayRef<Pick> Picks, int First) {
  Value Source;
  for (auto [I, P] : llvm::enumerate(Picks)) {
    if (!P.Register)
      continue;
    if (P.Lane != First + int(I) || (Source && Source != P.Register))
      return {};
    Source = P.Register;
  }
  return Source;
}

/// Halves of Neon registers have operations of their own, which widening and
/// narrowing instructions absorb.
static Value moveHalves(Translator &T, Ty Part, ArrayRef<Pick> Picks) {
  if (!isNeon(Part) || registerBits(Part) != 128)
    return {};
  unsigned Count = lanes(Part) / 2;

  if (Picks.size() <= Count) {
    Value Source = runFrom(Picks, Count);
    return Source ? T.bitcast(halfOf(T, Source, true), Part) : Value();
  }
  Value Low = runFrom(Picks.take_front(Count), 0);
  Value High = runFrom(Picks.drop_front(Count), 0);
  // The halves of full registers are left to the planner.
  if (!Low || !High ||
      !(T.F.is(High, Op::Bitcast) || T.F.is(High, Op::Const) ||
        T.F.is(High, Op::Splat)))
    return {};
  return T.node(Op::Concat, Part,
                {halfOf(T, Low, false), halfOf(T, High, false)});
}

static Value gatherPicks(Translator &T, Ty Part, ArrayRef<Pick> Picks) {
  if (Value Same = runFrom(Picks, 0))
    return T.F.is(Same, Op::Concat) && Picks.size() <= lanes(Part) / 2
               ? T.bitcast(halfOf(T, Same, false), Part)
               : Same;
  if (Value Halves = moveHalves(T, Part, Picks))
    return Halves;
  SmallVector<Value, 4> Sources;
  for (const Pick &P : Picks)
    if (P.Register && !llvm::is_contained(Sources, P.Register))
      Sources.push_back(P.Register);
  if (Sources.empty())
    return T.undef(Part);

  SmallVector<int, 16> Mask(Picks.size(), -1);
  auto take = [&](Value Source, int Offset) {
    for (auto [Entry, P] : llvm::zip(Mask, Picks))
      if (P.Register == Source)
        Entry = P.Lane + Offset;
  };
  Value Result = Sources.front();
  take(Result, 0);
  if (Sources.size() == 1)
    return buildShuffle(T, Result, T.undef(Part), Mask);
  for (Value Source : llvm::drop_begin(Sources)) {
    take(Source, shuffleLanes(T.F, Part));
    Result = buildShuffle(T, Result, Source, Mask);
    for (auto [I, Entry] : llvm::enumerate(Mask))
      if (Entry >= 0)
        Entry = I;
  }
  return Result;
}

/// A register type that suits both the sources and the result.
static Ty workingPart(Translator &T, ArrayRef<Vec> Sources,
                      VectorShape Result) {
  VectorShape Longest = Result;
  for (const Vec &V : Sources)
    Longest.Count = std::max(Longest.Count, V.Count);
  if (Result.isMask())
    Longest.Bits = Sources.front().container();
  return canonicalLayout(T, Longest).Part;
}

static Vec shuffleScalars(Translator &T, ArrayRef<Vec> Sources,
                          ArrayRef<int> Mask, const VectorLayout &L) {
  SmallVector<Value, 32> Scalars;
  for (const Vec &V : Sources)
    Scalars.append(V.Parts);
  unsigned Size = partsPerLane(L);
  return mapParts(L, [&](unsigned I) {
    int Entry = Mask[I / Size];
    return Entry < 0 ? T.undef(L.Part) : Scalars[Entry * Size + I % Size];
  });
}

Vec vec::shuffle(Translator &T, ArrayRef<Vec> Sources, ArrayRef<int> Mask) {
  VectorShape S = Sources.front().withCount(Mask.size());
  VectorLayout Result = canonicalLayout(T, S);
  if (!Result.isVectorized())
    return shuffleScalars(T, Sources, Mask, Result);

  Ty Part = workingPart(T, Sources, S);
  SmallVector<Pick, 32> Lanes;
  for (const Vec &Source : Sources) {
    Vec V = S.isMask() ? maskToIntegers(T, relayout(T, Source, maskType(Part)))
                       : relayout(T, Source, Part);
    for (unsigned I = 0; I != V.NumParts; ++I)
      for (int N = 0, Count = V.lanesIn(I); N != Count; ++N)
        Lanes.push_back({T.F.is(V[I], Op::Undef) ? Value() : V[I], N});
  }
  VectorLayout L = layoutIn(T, S, Part);
  SmallVector<Pick, 16> Picks;
  Vec V = mapParts(L, [&](unsigned I) {
    Picks.clear();
    for (int Entry : Mask.slice(I * L.PartLanes, L.lanesIn(I)))
      Picks.push_back(Entry < 0 ? Pick() : Lanes[Entry]);
    return gatherPicks(T, Part, Picks);
  });
  if (!S.isMask())
    return relayout(T, V, Result.Part);
  return isSve(Part) ? nonZeroLanes(T, V) : V;
}

Vec vec::concatenate(Translator &T, ArrayRef<Vec> Pieces) {
  unsigned Count = 0;
  for (const Vec &V : Pieces)
    Count += V.Count;
  return shuffle(T, Pieces, laneSequence(0, Count));
}

/// A shuffle that weaves eight or more fields, or takes one of them out, as
/// rounds of zips or unzips. Merging a source at a time takes far longer.
static std::optional<Vec> shuffleInRounds(Translator &T, const VectorLayout &L,
                                          ArrayRef<Vec> Sources,
                                          ArrayRef<int> Mask) {
  unsigned Available = Sources[0].Count + Sources[1].Count;
  for (unsigned Factor = 8; Factor <= L.PartLanes; Factor *= 2) {
    int Field = Mask[0];
    if (unsigned(Field) < Factor && L.Count * Factor == Sources[0].Count &&
        llvm::equal(Mask, laneSequence(Field, L.Count, Factor))) {
      Vec V = Sources[0];
      for (; V.Count != L.Count; Field /= 2)
        V = shuffle(T, V, laneSequence(Field & 1, V.Count / 2, 2));
      return V;
    }
    unsigned Length = L.Count / Factor;
    auto isWoven = [&](unsigned I) {
      return Mask[I] == int(I % Factor * Length + I / Factor);
    };
    if (L.Count != Available || L.Count % (Factor * L.PartLanes) ||
        !llvm::all_of(llvm::seq(L.Count), isWoven))
      continue;
    Fields Woven;
    for (unsigned I = 0; I != Factor; ++I)
      Woven.push_back(shuffle(T, Sources, laneSequence(I * Length, Length)));
    return interleave(T, Woven);
  }
  return std::nullopt;
}

Vec vec::shuffleVector(Translator &T, const llvm::ShuffleVectorInst &I) {
  VectorLayout L = canonicalLayout(T, shapeOf(&I));
  if (const llvm::Value *Scalar = splatSource(&I))
    return splatVector(T, L, T.parts(Scalar));
  Vec First = operand(T, I.getOperand(0));
  if (!L.Scalable) {
    Vec Sources[] = {First, operand(T, I.getOperand(1))};
    std::optional<Vec> Result =
        shuffleInRounds(T, L, Sources, I.getShuffleMask());
    return Result ? *Result : shuffle(T, Sources, I.getShuffleMask());
  }
  // The only scalable shuffle is the splat of lane 0.
  if (isSve(L.Part) && L.Part == First.Part && !L.isExotic()) {
    Value Splat = T.node(Op::SplatLane, L.Part, {First[0], literal(0)});
    return mapParts(L, [&](unsigned) { return Splat; });
  }
  return splatVector(T, L, extractElement(T, First, T.i64(0)));
}
