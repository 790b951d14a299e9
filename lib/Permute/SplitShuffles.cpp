//===- SplitShuffles.cpp - Shuffles from memory to memory, in halves ------===//
//
// Loads and stores move quadwords for nothing. So a 256-bit shuffle that treats
// each half of its result in its own way, which in SVE takes a predicate or two
// lookups, may take one Neon instruction for each half:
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

/// Whether \p R has two sources, which are loaded for \p Shuffle alone.
static bool isCandidate(const Function &F, const Request &R, Value Shuffle) {
  return R.Sources[2] &&
         llvm::all_of(ArrayRef(R.Sources).drop_front(), [&](Value V) {
           return isPlainAccess(F, V, Op::Load) && !(F[V].Flags & Writes) &&
                  isOnlyFor(F, V, Shuffle);
         });
}

/// The part of \p Whole that gives quadword \p Half, if it has two sources.
/// \p Quadword gives the value for a source's number and a byte offset.
static std::optional<Request>
halfOf(const Request &Whole, unsigned Half,
       llvm::function_ref<Value(unsigned, unsigned)> Quadword) {
  Request R = Whole;
  R.Like = Ty::v16i8;
  R.Lanes.clear();
  llvm::fill(R.Sources, Value());
  for (Want W : Whole.Lanes) {
    if (W.At / 16 != Half)
      continue;
    unsigned Source =
        R.addSource(Quadword(sourceOf(W.From), byteOf(W.From) & 16));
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
  if (F.Target.MinVScale != 2 || F.Target.MaxVScale != 2 ||
      !F.is(Shuffle, Op::Shuffle) || !isSve(F.type(Shuffle)) ||
      !F.has(Feature::Neon) || F.has(Feature::StrictAlign) ||
      !isPlainAccess(F, Store, Op::Store) || !isOnlyFor(F, Shuffle, Store))
    return false;
  // A loop hoists SVE's constants, and then has less left than Neon would.
  Request Whole(F, Shuffle);
  if (Whole.InLoop || !isCandidate(F, Whole, Shuffle))
    return false;
  unsigned Cost = planShuffle(F, Whole).Cost;
  if (Cost <= 4 * OneInstruction)
    return false;

  // Loads that end up unused cost nothing.
  Value Loaded[3][2];
  auto Quadword = [&](unsigned Source, unsigned Offset) {
    Value &Part = Loaded[Source][Offset / 16];
    if (!Part) {
      B.insertBefore(Whole.Sources[Source]);
      Part = B.load(Ty::v16i8, B.add(F.operand(Whole.Sources[Source], 0),
                                     int64_t(Offset)));
    }
    return Part;
  };
  std::optional<Request> Low = halfOf(Whole, 0, Quadword),
                         High = halfOf(Whole, 1, Quadword);
  if (!Low || !High ||
      planShuffle(F, *Low).Cost + planShuffle(F, *High).Cost + OneInstruction >
          Cost)
    return false;

  if (wantsRemarks(F))
    remark(F, Shuffle, "a shuffle of 256 bits", "one for each quadword");
  B.insertBefore(Store);
  Value Address = F.operand(Store, 1), Next = B.add(Address, int64_t(16));
  Value First = buildRequest(B, *Low), Second = buildRequest(B, *High);
  B.store(First, Address);
  F.rewrite(Store, Op::Store, {Second, Next});
  return true;
}
