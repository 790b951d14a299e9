//===- ShuffleRequest.cpp - Read and merge shuffle masks ------------------===//

#include "Graph.h"
#include "Remarks.h"
#include "ShufflePlan.h"
#include "riffle/Permute/Shuffle.h"

using namespace riffle;
using namespace riffle::permute;

Request::Request(const Function &F, Value Shuffle)
    : Like(F.type(Shuffle)), LaneBytes(containerBits(Like) / 8),
      InLoop(F[F[Shuffle].Block].Loop) {
  Value Operands[] = {lookThroughCasts(F, F.operand(Shuffle, 0)),
                      lookThroughCasts(F, F.operand(Shuffle, 1))};
  int Width = shuffleLanes(F, Like);
  unsigned At = 0;
  for (int Lane : F.Masks[F.operand(Shuffle, 2).literal()]) {
    Value From = Operands[Lane >= Width];
    if (Lane >= 0 && !F.is(From, Op::Undef))
      Lanes.push_back(
          {uint16_t(At),
           makeCell(addSource(From), (Lane & (Width - 1)) * LaneBytes)});
    At += LaneBytes;
  }
  // The older source is the likelier to be where the result is wanted, and to
  // have the other in the next register.
  if (Sources[2] && Sources[2].index() < Sources[1].index()) {
    std::swap(Sources[1], Sources[2]);
    for (Want &W : Lanes)
      W.From ^= makeCell(1 ^ 2, 0);
  }
  widenLanes();
}

Lengths permute::lengthsOf(const Subtarget &Target, Ty Like) {
  unsigned Bytes = regKind(Like) == RegKind::D ? 8 : 16;
  return isNeon(Like) ? Lengths{Bytes, Bytes} : Lengths::of(Target);
}

unsigned Request::addSource(Value V) {
  for (unsigned Number : {1, 2})
    if (!Sources[Number] || Sources[Number] == V) {
      Sources[Number] = V;
      return Number;
    }
  return 0;
}

void Request::widenLanes() {
  for (; LaneBytes < 8 && Lanes.size() % 2 == 0; LaneBytes *= 2) {
    for (size_t I = 0; I != Lanes.size(); I += 2) {
      Want Low = Lanes[I], High = Lanes[I + 1];
      if ((Low.At | Low.From) & LaneBytes || High.At != Low.At + LaneBytes ||
          High.From != Low.From + LaneBytes)
        return;
    }
    for (size_t I = 0; I != Lanes.size(); I += 2)
      Lanes[I / 2] = Lanes[I];
    Lanes.truncate(Lanes.size() / 2);
  }
}

void Request::narrowLanes(unsigned Bytes) {
  Wants Pieces;
  for (Want W : Lanes)
    for (unsigned I = 0; I != LaneBytes; I += Bytes)
      Pieces.push_back({uint16_t(W.At + I), Cell(W.From + I)});
  Lanes = std::move(Pieces);
  LaneBytes = Bytes;
}

/// \p Outer with the requests of \p Inner, by source, in place of those
/// sources. Fails if that makes more than two.
static std::optional<Request>
substitute(Request Outer, std::array<std::optional<Request>, 3> Inner) {
  unsigned Bytes = Outer.LaneBytes;
  for (const std::optional<Request> &R : Inner)
    Bytes = R ? std::min(Bytes, R->LaneBytes) : Bytes;
  Outer.narrowLanes(Bytes);
  for (std::optional<Request> &R : Inner)
    if (R)
      R->narrowLanes(Bytes);

  Request Merged = Outer;
  Merged.Lanes.clear();
  llvm::fill(Merged.Sources, Value());
  for (Want W : Outer.Lanes) {
    const Request *Owner = &Outer;
    if (const std::optional<Request> &R = Inner[sourceOf(W.From)]) {
      const Want *Found = llvm::partition_point(
          R->Lanes, [&](Want Lane) { return Lane.At < byteOf(W.From); });
      if (Found == R->Lanes.end() || Found->At != byteOf(W.From))
        continue;
      W.From = Found->From;
      Owner = &*R;
    }
    unsigned Number = Merged.addSource(Owner->Sources[sourceOf(W.From)]);
    if (!Number)
      return std::nullopt;
    Merged.Lanes.push_back({W.At, makeCell(Number, byteOf(W.From))});
  }
  Merged.widenLanes();
  return Merged;
}

Value permute::buildRequest(Builder &B, const Request &R) {
  Ty T = withLaneBytes(R.Like, R.LaneBytes);
  unsigned Width = shuffleLanes(B.F, T);
  SmallVector<int, 64> Mask(Width, -1);
  for (Want W : R.Lanes)
    Mask[W.At / R.LaneBytes] =
        (sourceOf(W.From) - 1) * Width + byteOf(W.From) / R.LaneBytes;
  auto Source = [&](Value V) { return V ? B.bitcast(V, T) : B.undef(T); };
  Value First = Source(R.Sources[1]);
  return buildShuffle(B, First, Source(R.Sources[2]), Mask);
}

bool permute::isOnlyFor(const Function &F, Value Inner, Value Outer) {
  auto IsSolePath = [&](Value V) {
    unsigned Uses = llvm::count(F[Outer].operands(), V);
    for (; F[V].Uses <= Uses; V = F.operand(V, 0), Uses = 1)
      if (V == Inner || !isPlainCast(F, V))
        return V == Inner;
    return false;
  };
  return F[F[Inner].Block].Frequency >= F[F[Outer].Block].Frequency &&
         llvm::any_of(F[Outer].operands().take_front(2), IsSolePath);
}

bool permute::mergeShuffles(Builder &B, Value V) {
  Function &F = B.F;
  auto IsShuffle = [&](Value Operand) {
    return F.is(lookThroughCasts(F, Operand), Op::Shuffle);
  };
  if (llvm::none_of(F[V].operands().take_front(2), IsShuffle))
    return false;

  Request Outer(F, V);
  // Bit s of Which says that source s is looked through.
  for (unsigned Which : {6, 2, 4}) {
    std::array<std::optional<Request>, 3> Inner;
    for (unsigned S : {1, 2})
      if (Which >> S & 1 && Outer.Sources[S] && IsShuffle(Outer.Sources[S]))
        Inner[S].emplace(F, Outer.Sources[S]);
    if (Which != (Inner[1] ? 2U : 0) + (Inner[2] ? 4 : 0))
      continue;
    std::optional<Request> Merged = substitute(Outer, Inner);
    if (!Merged)
      continue;

    unsigned Saved = 0;
    for (unsigned S : {1, 2})
      if (Inner[S] && isOnlyFor(F, Outer.Sources[S], V))
        Saved += planShuffle(F, *Inner[S]).Cost;
    // At the same cost, one shuffle may yet merge with the next.
    if (planShuffle(F, *Merged).Cost + !Saved >
        planShuffle(F, Outer).Cost + Saved)
      continue;

    if (wantsRemarks(F))
      remark(F, V, "a shuffle of a shuffle", "one shuffle");
    B.insertBefore(V);
    Value New = buildRequest(B, *Merged);
    F.replace(V, B.bitcast(New, F.type(V)));
    return true;
  }
  return false;
}
