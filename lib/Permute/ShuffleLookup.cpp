//===- ShuffleLookup.cpp - Any shuffle, by table lookup -------------------===//
//
// SVE's tbl gives zero for an index past the vector's end. With E the number of
// lanes at the greatest length, one index therefore serves two sources:
//
//   index              2    E+0  5    E+3
//   tbl(a, index)      a2   0    a5   0
//   tbl(b, index ^ E)  0    b0   0    b3
//
// Only bytes at 2048 bits have no such index. A predicate chooses there.
//
//===----------------------------------------------------------------------===//

#include "ShufflePlan.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include <bitset>

using namespace riffle;
using namespace riffle::permute;
namespace Intrinsic = llvm::Intrinsic;

namespace {

/// Lane i is Base + i * Stride, modulo Modulus unless that is 0.
struct Progression {
  int32_t Base, Stride;
  unsigned Modulus;
};

/// How SVE does a request.
struct SveLookup {
  enum Kind : uint8_t {
    OneTable,
    /// One step gathers all the lanes that are wanted into one table.
    Gathered,
    /// SVE2's table of two registers.
    Pair,
    /// A lookup in each source, joined by orr or by SVE2's tbx.
    Joined,
    /// The same, joined by a predicate.
    Selected
  };

  SveLookup(const Function &F, const Request &R);

  bool findGather(const Subtarget &Target);
  unsigned indexOf(Cell From) const;
  std::optional<Progression> findProgression() const;

  const Request &R;
  Kind How;
  /// The number of lanes at the greatest length.
  unsigned End;
  /// The source that small indices read.
  unsigned Main = 1;
  /// The step that gathers, and by cell the byte at which it leaves a lane.
  StepId Gather = CopyStep;
  uint8_t GatheredAt[makeCell(3, 0)];
};

} // namespace

/// The source to read if only one needs reading, the other being zero; else 0.
static unsigned soleTable(const Function &F, const Request &R) {
  if (!R.Sources[2] || isZero(F, R.Sources[2]))
    return 1;
  return isZero(F, R.Sources[1]) ? 2 : 0;
}

SveLookup::SveLookup(const Function &F, const Request &R)
    : R(R), End(Lengths::of(F.Target).Max / R.LaneBytes) {
  bool CanPassEnd = End <= 128;
  if (unsigned Sole = soleTable(F, R); !R.Sources[2] || (Sole && CanPassEnd)) {
    How = OneTable;
    Main = Sole;
  } else if (CanPassEnd && F.has(Feature::SVE2) && F.Target.hasKnownLength()) {
    How = Pair;
  } else if (findGather(F.Target)) {
    How = Gathered;
  } else {
    How = CanPassEnd ? Joined : Selected;
  }
}

bool SveLookup::findGather(const Subtarget &Target) {
  Lengths Range = Lengths::of(Target);
  std::bitset<makeCell(3, 0)> Wanted;
  for (Want W : R.Lanes)
    Wanted.set(W.From);
  unsigned Spare = Range.Min / R.LaneBytes - Wanted.count();

  auto Gathers = [&](const LaneMap &Map) {
    unsigned Wasted = 0;
    for (unsigned At = 0; At != Range.Min && Wasted <= Spare;
         At += R.LaneBytes) {
      Cell C = Map.at(Range.Min)[At];
      bool Serves = Wanted[C];
      for (unsigned Bytes = 2 * Range.Min; Bytes <= Range.Max; Bytes *= 2)
        Serves &= Map.at(Bytes)[At] == C;
      GatheredAt[C] = At;
      Wasted += !Serves;
    }
    return Wasted <= Spare;
  };
  // These are the interleaving steps, which give no lane twice.
  for (const Family &Fam : Families)
    if (Fam.NumSources == 2 && Fam.NumSteps == 1 && Fam.Chosen &&
        Fam.LaneBytes >= R.LaneBytes && isAvailable(Fam, Target) &&
        Gathers(StepMaps[Gather = Fam.FirstStep]))
      return true;
  return false;
}

unsigned SveLookup::indexOf(Cell From) const {
  unsigned Lane = byteOf(From) / R.LaneBytes;
  bool Other = sourceOf(From) != Main;
  if (How == Gathered)
    return GatheredAt[From] / R.LaneBytes;
  return How != Selected && Other ? End + Lane : Lane;
}

std::optional<Progression> SveLookup::findProgression() const {
  if (R.Lanes.size() < 2)
    return std::nullopt;
  auto LaneOf = [&](Want W) { return int(W.At / R.LaneBytes); };
  Want First = R.Lanes[0], Second = R.Lanes[1];
  int Rise = indexOf(Second.From) - indexOf(First.From);
  unsigned Largest = 0;
  for (Want W : R.Lanes)
    Largest |= indexOf(W.From);

  for (unsigned Modulus : {0U, std::bit_ceil(Largest + 1)}) {
    // The index instruction takes small numbers of either sign.
    auto Reduce = [&](int N) {
      return Modulus > 1 ? llvm::SignExtend32(N, std::countr_zero(Modulus)) : N;
    };
    int Stride = Reduce(Rise) / (LaneOf(Second) - LaneOf(First));
    int Base = Reduce(indexOf(First.From) - Stride * LaneOf(First));
    if (llvm::all_of(R.Lanes, [&](Want W) {
          return ((Base + Stride * LaneOf(W)) & (Modulus - 1)) ==
                 indexOf(W.From);
        }))
      return Progression{Base, Stride, Modulus};
  }
  return std::nullopt;
}

/// The cost of \p Count instructions that make constants. A loop hoists them,
/// but each still takes a register there.
static unsigned constantCost(const Request &R, unsigned Count) {
  return R.InLoop ? OneInstruction + NeedsConstant / 2 : Count * NeedsConstant;
}

/// The instructions that load a constant: adrp, perhaps add, and ldr.
static unsigned loadLength(Ty Like) { return isNeon(Like) ? 2 : 3; }

unsigned permute::blendCost(const Request &R, Ty Like) {
  return OneInstruction + constantCost(R, loadLength(Like));
}

unsigned permute::lookupCost(const Function &F, const Request &R, Ty Like) {
  // A pair of registers often takes a copy.
  if (isNeon(Like))
    return OneInstruction + constantCost(R, loadLength(Like)) +
           (soleTable(F, R) ? 0 : OneInstruction / 2);

  SveLookup L(F, R);
  unsigned Constants = loadLength(Like), Cost = OneInstruction;
  if (std::optional<Progression> P = L.findProgression())
    Constants = 1 + !llvm::isInt<5>(P->Base) + !llvm::isInt<5>(P->Stride) +
                (P->Modulus != 0);
  switch (L.How) {
  case SveLookup::OneTable:
    break;
  case SveLookup::Pair:
    Cost += OneInstruction / 2;
    break;
  case SveLookup::Gathered:
    Cost += OneInstruction;
    break;
  case SveLookup::Joined:
    Cost += (F.has(Feature::SVE2) ? 1 : 2) * OneInstruction;
    ++Constants;
    break;
  case SveLookup::Selected:
    Cost += OneInstruction + blendCost(R, Like);
    break;
  }
  return Cost + constantCost(R, Constants);
}

/// A constant of type \p T with \p Lane(W) at each wanted lane.
static Value poolLanes(Builder &B, const Request &R, Ty T,
                       llvm::function_ref<uint64_t(Want)> Lane) {
  char Bytes[MaxBytes] = {};
  for (Want W : R.Lanes) {
    uint64_t Bits = Lane(W);
    for (unsigned I = 0; I != R.LaneBytes; ++I)
      Bytes[W.At + I] = Bits >> 8 * I;
  }
  return B.pooled(T, {Bytes, lengthsOf(B.F.Target, T).Min});
}

/// \p O of a constant, computed once for the shuffles that it dominates.
Value LookupBuilder::derive(Builder &B, Op O, Value Constant, int64_t Operand) {
  Value &Known = Derived[{uint64_t(O) << 32 | Constant.index(), Operand}];
  if (!Known || !B.F.dominates(B.F[Known].Block, B.block()))
    Known = B.binary(O, Constant, Operand);
  return Known;
}

/// The mask or predicate of the lanes that \p R wants from source 2.
static Value secondSourceLanes(Builder &B, const Request &R, Ty T) {
  auto IsSecond = [](Want W) { return sourceOf(W.From) == 2; };
  if (isNeon(T))
    return poolLanes(B, R, T, [&](Want W) { return -uint64_t(IsSecond(W)); });
  char Bits[MaxBytes / 8] = {};
  for (Want W : R.Lanes)
    Bits[W.At / 8] |= IsSecond(W) << W.At % 8;
  return B.pooled(maskType(T), {Bits, Lengths::of(B.F.Target).Min / 8});
}

Value permute::buildBlend(Builder &B, const Request &R, Ty Like, Value First,
                          Value Second) {
  Ty T = withLaneBytes(Like, R.LaneBytes);
  First = B.bitcast(First, T);
  return B.select(secondSourceLanes(B, R, T), B.bitcast(Second, T), First);
}

Value LookupBuilder::lookUpInSve(Builder &B, const Request &R) {
  SveLookup L(B.F, R);
  Ty T = sveIntegerType(8 * R.LaneBytes);
  Value Index;
  if (std::optional<Progression> P = L.findProgression()) {
    Index = B.step(T, P->Base, P->Stride);
    if (P->Modulus)
      Index = derive(B, Op::And, Index, P->Modulus - 1);
  } else {
    Index = poolLanes(B, R, T, [&](Want W) { return L.indexOf(W.From); });
  }
  auto Table = [&](Value Source, Value Lanes) {
    return B.intrinsic(Intrinsic::aarch64_sve_tbl, T, {Source, Lanes});
  };

  Value First = B.bitcast(R.Sources[L.Main], T);
  if (L.How == SveLookup::OneTable)
    return Table(First, Index);
  Value Second = B.bitcast(R.Sources[2], T);
  if (L.How == SveLookup::Pair)
    return B.intrinsic(Intrinsic::aarch64_sve_tbl2, T, {First, Second, Index});
  if (L.How == SveLookup::Gathered)
    return Table(B.bitcast(buildStep(B, L.Gather, T, First, Second), T), Index);
  First = Table(First, Index);
  if (L.How == SveLookup::Selected)
    return buildBlend(B, R, T, First, Table(Second, Index));
  Index = derive(B, Op::Xor, Index, L.End);
  if (B.has(Feature::SVE2))
    return B.intrinsic(Intrinsic::aarch64_sve_tbx, T, {First, Second, Index});
  return B.bitOr(First, Table(Second, Index));
}

static Value lookUpInNeon(Builder &B, const Request &R, Ty T) {
  unsigned Sole = soleTable(B.F, R), Size = lanes(T);
  Value Index = poolLanes(B, R, T, [&](Want W) {
    unsigned Source = sourceOf(W.From);
    if (Sole && Source != Sole)
      return UINT64_MAX;
    uint64_t Start = byteOf(W.From) + (!Sole && Source == 2 ? Size : 0);
    return Start * 0x0101010101010101 + 0x0706050403020100;
  });
  auto Table = [&](Value Source) {
    return B.intrinsic(Intrinsic::aarch64_neon_tbl1, T, {Source, Index});
  };
  if (Sole)
    return Table(B.bitcast(R.Sources[Sole], Ty::v16i8));
  Value First = B.bitcast(R.Sources[1], T), Second = B.bitcast(R.Sources[2], T);
  if (T == Ty::v8i8)
    return Table(B.node(Op::Concat, Ty::v16i8, {First, Second}));
  return B.intrinsic(Intrinsic::aarch64_neon_tbl2, T, {First, Second, Index});
}

Value LookupBuilder::lookUp(Builder &B, const Request &R, Ty Like) {
  return isNeon(Like) ? lookUpInNeon(B, R, withLaneBytes(Like, 1))
                      : lookUpInSve(B, R);
}
