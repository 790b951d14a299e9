//===- LaneReads.cpp - Read a lane from before it was moved ---------------===//
//
// A lane is cheap to read if it is among the first of its vector, or the very
// last. Where a permute only takes it from one such place to another, the read
// can skip the permute:
//
//   lastb(all, rev(a))  ->  a[0]          rev(a)[0]  ->  lastb(all, a)
//
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include "Remarks.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::permute;

static constexpr Op LastA = intrinsicOp(llvm::Intrinsic::aarch64_sve_lasta);
static constexpr Op LastB = intrinsicOp(llvm::Intrinsic::aarch64_sve_lastb);

namespace {

/// A lane of one vector, whose place may depend on the vector length.
struct Place {
  Ref Vector;
  /// Its first byte at each length, from the function's least.
  SmallVector<uint8_t, NumLengths> Bytes;

  /// The lane at \p Offset from the start or, if that is negative, the end.
  static Place at(Ref Vector, int Offset, Lengths Range) {
    Place P{Vector, {}};
    for (unsigned Length = Range.Min; Length <= Range.Max; Length *= 2)
      P.Bytes.push_back(Offset < 0 ? Length + Offset : Offset);
    return P;
  }
};

class LaneReader {
public:
  LaneReader(Builder &B, const Graph &G, LaneRead Use)
      : B(B), F(B.F), G(G), Read(Use.Node), IsStored(Use.IsStored),
        Range(Lengths::of(F.Target)),
        Vector(F.operand(Read, isIntrinsic(F.opcode(Read)))), T(F.type(Vector)),
        Size(containerBits(T) / 8) {}

  bool run();

private:
  static constexpr unsigned MaxDepth = 8;

  std::optional<int> offsetRead() const;
  std::optional<int> cheapOffset(const Place &P) const;
  unsigned readCost(int Offset) const;
  bool stepBack(Place &P) const;
  Value buildRead(Value From, int Offset);
  Value splatScalar(Ref R);
  bool replaceWith(Value Lane, const Twine &Text);

  Builder &B;
  Function &F;
  const Graph &G;
  Value Read;
  bool IsStored;
  Lengths Range;
  Value Vector;
  Ty T;
  /// The bytes in a lane.
  int Size;
};

} // namespace

/// Where the lane that is read lies, as Place::at takes it.
std::optional<int> LaneReader::offsetRead() const {
  const Node &N = F[Read];
  if (N.Opcode == Op::Bitcast)
    return 0;
  if (N.Opcode == Op::ExtractLane)
    return *F.constantOf(N.Operands[1]) * Size;
  Value Active = N.Operands[0];
  if (isAllActive(F, Active, T) || F.isConst(Active, 0))
    return N.Opcode == LastA ? 0 : -Size;
  int End = leadingLanes(F, Active, T) * Size;
  if (End && End + (N.Opcode == LastA) <= int(Range.Min))
    return N.Opcode == LastA ? End : End - Size;
  return std::nullopt;
}

std::optional<int> LaneReader::cheapOffset(const Place &P) const {
  if (P.Bytes[0] < 16 && llvm::all_equal(P.Bytes))
    return P.Bytes[0];
  if (P.Bytes == Place::at({}, -Size, Range).Bytes)
    return -Size;
  return std::nullopt;
}

unsigned LaneReader::readCost(int Offset) const {
  if (Offset < 0)
    return OneInstruction + NeedsConstant;
  return Offset == 0 && (!isInteger(T) || IsStored) ? 0 : OneInstruction;
}

/// Moves \p P from a link to its source, if the lane comes whole from one.
bool LaneReader::stepBack(Place &P) const {
  const Link &L = G[P.Vector];
  unsigned Length = Range.Min, Source = 0;
  for (uint8_t &Byte : P.Bytes) {
    const Cell *Lane = L.Map->at(Length) + Byte;
    if (!Lane[0] || Lane[0] & SignBit || byteOf(Lane[0]) % Size ||
        (Source && Source != sourceOf(Lane[0])))
      return false;
    for (int I = 1; I != Size; ++I)
      if (Lane[I] != Lane[0] + I)
        return false;
    Source = sourceOf(Lane[0]);
    Byte = byteOf(Lane[0]);
    Length *= 2;
  }
  P.Vector = L.In[Source];
  return bool(P.Vector);
}

Value LaneReader::buildRead(Value From, int Offset) {
  From = B.bitcast(From, T);
  if (Offset < 0)
    return B.node(LastB, F.type(Read), {B.allTrue(T), From});
  return B.bitcast(B.laneOf(From, Offset / Size), F.type(Read));
}

/// What every lane of \p R holds, if it is a splat of the type that is read.
Value LaneReader::splatScalar(Ref R) {
  Value V = G.valueOf(R);
  if (F.type(V) != T)
    return {};
  if (F.is(V, Op::Const))
    return B.constant(F.type(Read), F[V].Payload);
  bool Fits = F.is(V, Op::Splat) && F.type(F.operand(V, 0)) == F.type(Read);
  return Fits ? F.operand(V, 0) : Value();
}

bool LaneReader::replaceWith(Value Lane, const Twine &Text) {
  if (wantsRemarks(F))
    remark(F, Read, "a lane of a permute", Text.str());
  // The users may rely on what the old instruction did to the high bits.
  if (isInteger(T))
    Lane = B.extendInReg(Lane, significantBits(F, Read, false), false);
  F.replace(Read, Lane);
  return true;
}

bool LaneReader::run() {
  B.insertBefore(Read);
  Ref Start = G.find(F, Vector);
  if (Value Scalar = splatScalar(Start))
    return replaceWith(Scalar, "the scalar of a splat");
  std::optional<int> Offset = offsetRead();
  if (!Offset)
    return false;

  // Each link on the way is saved as long as nothing else uses it.
  unsigned Budget = readCost(isIntrinsic(F.opcode(Read)) ? -1 : *Offset);
  bool Saves = true;
  Place P = Place::at(Start, *Offset, Range);
  Ref Best;
  int BestOffset = 0, BestGain = 0;
  for (unsigned Depth = 0; Depth != MaxDepth; ++Depth) {
    if (Value Scalar = splatScalar(P.Vector))
      return replaceWith(Scalar, "the scalar of a splat");
    if (std::optional<int> Here = cheapOffset(P);
        Here && int(Budget - readCost(*Here)) > BestGain) {
      Best = P.Vector;
      BestOffset = *Here;
      BestGain = Budget - readCost(*Here);
    }
    if (!P.Vector.isLink())
      break;
    const Link &L = G[P.Vector];
    Saves &= L.Uses == 1 &&
             F[F[L.Node].Block].Frequency >= F[F[Read].Block].Frequency;
    Budget += Saves ? L.Cost : 0;
    if (!stepBack(P))
      break;
  }
  if (!Best)
    return false;
  return replaceWith(buildRead(G.valueOf(Best), BestOffset),
                     BestOffset < 0 ? Twine("the last lane of its source")
                                    : "lane " + Twine(BestOffset / Size) +
                                          " of its source");
}

bool permute::readThroughPermutes(Builder &B, const Graph &G, LaneRead Read) {
  return LaneReader(B, G, Read).run();
}
