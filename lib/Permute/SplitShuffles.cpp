//===- SplitShuffles.cpp - Shuffles from memory to memory, in pieces ------===//
//
// Loads and stores move quadwords for nothing. So a shuffle of 256 or 512 bits
// that treats each quadword of its result in its own way, which in SVE takes a
// constant from memory, may take a Neon instruction or none for each:
//
//   a1 a2 a3 b0 | a5 a6 a7 b4    ->    ldp, ldp, ext, ext, stp
//
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include "Remarks.h"
#include "ShufflePlan.h"

using namespace riffle;
using namespace riffle::permute;

static bool isPlainAccess(const Function &F, Value V, Op Kind) {
  return F.is(V, Kind) && !(F[V].Flags & Node::Ordered);
}

/// Whether the sources of \p R are loaded for \p Shuffle alone.
static bool readsOwnLoads(const Function &F, const Request &R, Value Shuffle) {
  return llvm::all_of(R.Sources, [&](Value V) {
    return !V || (isPlainAccess(F, V, Op::Load) && !(F[V].Flags & Writes) &&
                  isOnlyFor(F, V, Shuffle));
  });
}

/// The part of \p Whole that gives quadword \p Index, unless it has over
/// two sources.
/// \p Quadword gives the value for a source's number and a byte offset.
static std::optional<Request>
quadwordOf(const Request &Whole, unsigned Index,
           llvm::function_ref<Value(unsigned, unsigned)> Quadword) {
  Request R = Whole;
  R.Like = Ty::v16i8;
  R.Lanes.clear();
  llvm::fill(R.Sources, Value());
  for (Want W : Whole.Lanes) {
    if (W.At / 16 != Index)
      continue;
    unsigned Source =
        R.addSource(Quadword(sourceOf(W.From), byteOf(W.From) & -16));
    if (!Source)
      return std::nullopt;
    R.Lanes.push_back(
        {uint16_t(W.At % 16), makeCell(Source, byteOf(W.From) % 16)});
  }
  R.widenLanes();
  return R;
}

bool permute::splitStoredShuffle(Builder &B, Value Store) {
  Function &F = B.F;
  Value Shuffle = lookThroughCasts(F, F.operand(Store, 0));
  unsigned Count = F.Target.MinVScale;
  if (!F.Target.hasKnownLength() || (Count != 2 && Count != 4) ||
      !F.is(Shuffle, Op::Shuffle) || !isSve(F.type(Shuffle)) ||
      !F.has(Feature::Neon) || F.has(Feature::StrictAlign) ||
      !isPlainAccess(F, Store, Op::Store) || !isOnlyFor(F, Shuffle, Store))
    return false;
  // A loop hoists SVE's constants, and then has less left than Neon would.
  Request Whole(F, Shuffle);
  if (Whole.InLoop || !readsOwnLoads(F, Whole, Shuffle))
    return false;
  int Saved = planShuffle(F, Whole).Cost;
  if (Saved <= int(3 * OneInstruction))
    return false;
  // Each load and store of SVE's is one instruction, as is each pair of Neon's.
  Saved += OneInstruction * (2 + bool(Whole.Sources[2]) - Count / 2);

  // Loads that end up unused cost nothing.
  Value Loaded[3][4];
  auto Quadword = [&](unsigned Source, unsigned Offset) {
    Value &Part = Loaded[Source][Offset / 16];
    if (!Part) {
      Value Load = Whole.Sources[Source];
      B.insertBefore(Load);
      Part = B.load(Ty::v16i8, B.add(F.operand(Load, 0), int64_t(Offset)));
      Saved -= Loaded[Source][Offset / 16 ^ 1] ? 0 : OneInstruction;
    }
    return Part;
  };
  SmallVector<Request, 4> Pieces;
  for (unsigned I = 0; I != Count; ++I) {
    std::optional<Request> Piece = quadwordOf(Whole, I, Quadword);
    if (!Piece ||
        (Saved -= planShuffle(F, *Piece).Cost) < int(OneInstruction / 2))
      return false;
    Pieces.push_back(std::move(*Piece));
  }

  if (wantsRemarks(F))
    remark(F, Shuffle, "a shuffle in memory", "one for each quadword");
  B.insertBefore(Store);
  SmallVector<std::array<Value, 2>, 4> Stores;
  for (auto [I, Piece] : llvm::enumerate(Pieces))
    Stores.push_back(
        {buildRequest(B, Piece), B.add(F.operand(Store, 1), int64_t(16 * I))});
  for (auto [Data, Address] : ArrayRef(Stores).drop_back())
    B.store(Data, Address);
  F.rewrite(Store, Op::Store, Stores.back());
  return true;
}
