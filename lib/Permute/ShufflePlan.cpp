//===- ShufflePlan.cpp - Choose the instructions for a shuffle ------------===//
//
// A mask with lanes that do not matter has no one fingerprint, so shuffles are
// matched against the lane maps themselves: one step, then a step with a few
// inserts, then a step whose operands take a step each. A table lookup, which
// can do any mask, sets the cost to beat.
//
//===----------------------------------------------------------------------===//

#include "ShufflePlan.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include <bitset>

using namespace riffle;
using namespace riffle::permute;

namespace {

class ShuffleSearch {
public:
  ShuffleSearch(const Function &F, const Request &R, Ty Like);

  ShufflePlan run();

private:
  bool isUsable(const Family &Fam) const;
  bool isUsable(StepId S) const;
  bool gives(Cell Found, Cell Wanted, uint8_t *Bound) const;
  std::optional<Term> match(StepId S, ArrayRef<Want> Lanes) const;
  std::pair<StepId, StepId> likelySteps(const Family &Fam,
                                        ArrayRef<Want> Lanes) const;
  std::optional<Term> findTerm(ArrayRef<Want> Lanes, int Budget) const;
  bool hasStructure() const;
  void tryOuter(StepId S);
  void tryInserts(Term Base);
  void tryInsertsAfter(StepId S);
  void tryBlend();
  void tryPairs();

  /// Neon's instructions need no predicate, and overwrite no source.
  int costOf(const Family &Fam) const {
    return isNeon(Like) ? std::min<int>(Fam.Cost, OneInstruction) : Fam.Cost;
  }
  unsigned costOf(Term T) const { return costOf(familyOf(T.Step)); }
  /// What a plan may cost in order to be the best so far.
  int budget() const { return int(Best.Cost) - 1; }
  void offer(ShufflePlan Plan) {
    if (int(Plan.Cost) <= budget())
      Best = std::move(Plan);
  }

  const Function &F;
  const Request &R;
  Ty Like;
  Lengths Range;
  /// By source: whether all of its lanes are equal, and whether zero.
  bool Uniform[3] = {}, Zero[3] = {};
  SmallVector<const Family *, 64> Usable;
  ShufflePlan Best;
};

} // namespace

ShuffleSearch::ShuffleSearch(const Function &F, const Request &R, Ty Like)
    : F(F), R(R), Like(Like), Range(lengthsOf(F.Target, Like)) {
  for (unsigned S : {1, 2})
    if (Value V = R.Sources[S]) {
      unsigned Period = splatPeriod(F, V);
      Uniform[S] = Period && Period <= R.LaneBytes;
      Zero[S] = isZero(F, V);
    }
  // A zip can splat one of two lanes, but multiplications absorb only a dup.
  bool WantsDup = isNeon(Like) && R.isSplat();
  for (const Family &Fam : Families)
    if (isUsable(Fam) && !(WantsDup && Fam.NumSources == 2))
      Usable.push_back(&Fam);
}

bool ShuffleSearch::isUsable(const Family &Fam) const {
  if (isNeon(Like) ? !Fam.OnNeon : !isAvailable(Fam, F.Target))
    return false;
  if (Fam.FirstStep <= ZeroStep)
    return true;
  // Neon has no instructions that move a single lane of 64 bits.
  if (Range.Max == Fam.LaneBytes && isNeon(Like))
    return false;
  // Shifts and masks can do nothing new unless there are zeros to make.
  if (Fam.Pairs == WithFields && !Zero[1] && !Zero[2])
    return false;
  return Fam.LaneBytes >= R.LaneBytes || Fam.NumSteps > 1 ||
         StepSummaries[Fam.FirstStep].Unit >= R.LaneBytes;
}

bool ShuffleSearch::isUsable(StepId S) const {
  return StepSummaries[S].Unit >= R.LaneBytes &&
         (!isNeon(Like) ||
          Steps[S].Immediate * familyOf(S).LaneBytes < Range.Max);
}

/// Whether a step's cell \p Found gives the lane \p Wanted. \p Bound has the
/// source of each of the step's operands, and may gain one.
bool ShuffleSearch::gives(Cell Found, Cell Wanted, uint8_t *Bound) const {
  unsigned Source = sourceOf(Wanted);
  if (!Found)
    return Zero[Source];
  if (Found & SignBit || (byteOf(Found) != byteOf(Wanted) && !Uniform[Source]))
    return false;
  uint8_t &Operand = Bound[sourceOf(Found) - 1];
  if (Operand == Term::Unused)
    Operand = Source;
  return Operand == Source;
}

std::optional<Term> ShuffleSearch::match(StepId S, ArrayRef<Want> Lanes) const {
  Term T{S};
  for (unsigned Bytes = Range.Min; Bytes <= Range.Max; Bytes *= 2) {
    const Cell *Map = StepMaps[S].at(Bytes);
    for (Want W : Lanes)
      if (!gives(Map[W.At], W.From, T.In))
        return std::nullopt;
  }
  return isUsable(S) ? std::optional(T) : std::nullopt;
}

/// The range of the steps of \p Fam that could give \p Lanes. An immediate that
/// counts from zero is an offset, which one lane is enough to tell.
inline std::pair<StepId, StepId>
ShuffleSearch::likelySteps(const Family &Fam, ArrayRef<Want> Lanes) const {
  StepId First = Fam.FirstStep;
  if (Fam.NumSteps == 1 || Steps[First].Immediate)
    return {First, First + Fam.NumSteps};
  const Want *Telling =
      llvm::find_if(Lanes, [&](Want W) { return !Uniform[sourceOf(W.From)]; });
  if (Telling == Lanes.end())
    return {First, First + 1};
  unsigned Period = std::min<unsigned>(Fam.NumSteps * Fam.LaneBytes, Range.Min);
  unsigned Offset = Telling->From - StepMaps[First].at(Range.Min)[Telling->At];
  First += (Offset & (Period - 1)) >> std::countr_zero(Fam.LaneBytes);
  return {First, First + 1};
}

/// The cheapest step within \p Budget that gives \p Lanes.
std::optional<Term> ShuffleSearch::findTerm(ArrayRef<Want> Lanes,
                                            int Budget) const {
  std::optional<Term> Found = match(CopyStep, Lanes);
  if (Found || Budget < int(NeedsConstant))
    return Found;
  Want Last = Lanes.back();
  bool IsUniform = Uniform[sourceOf(Last.From)];
  for (const Family *Fam : Usable) {
    if (costOf(*Fam) > Budget)
      continue;
    for (auto [S, End] = likelySteps(*Fam, Lanes); S != End; ++S) {
      // One lane rules most steps out.
      if (!IsUniform && byteOf(StepMaps[S].at(Range.Min)[Last.At] ^ Last.From))
        continue;
      if (std::optional<Term> T = match(S, Lanes)) {
        if (costOf(*Fam) <= int(OneInstruction))
          return T;
        Found = T;
        Budget = costOf(*Fam) - 1;
        break;
      }
    }
  }
  return Found;
}

/// A few steps leave only a few different strides between neighbouring lanes.
bool ShuffleSearch::hasStructure() const {
  constexpr unsigned MaxStrides = 9;
  std::bitset<2048> Seen;
  unsigned Count = 0;
  for (size_t I = 1; I < R.Lanes.size(); ++I) {
    Want Low = R.Lanes[I - 1], High = R.Lanes[I];
    if (unsigned(High.At - Low.At) != R.LaneBytes)
      continue;
    auto Bit = Seen[(High.From - Low.From) & 2047];
    Count += !Bit;
    Bit = true;
  }
  return Count <= MaxStrides;
}

/// Works out what each operand of \p S would have to hold, and looks for that.
void ShuffleSearch::tryOuter(StepId S) {
  int Budget = budget() - costOf(familyOf(S));
  if (Budget < int(OneInstruction) || !isUsable(S))
    return;
  Wants Needs[2];
  for (Want W : R.Lanes) {
    Cell C = StepMaps[S].at(Range.Min)[W.At];
    for (unsigned Bytes = 2 * Range.Min; Bytes <= Range.Max; Bytes *= 2)
      if (StepMaps[S].at(Bytes)[W.At] != C)
        return;
    if (C ? C & SignBit : !Zero[sourceOf(W.From)])
      return;
    if (C)
      Needs[sourceOf(C) - 1].push_back({uint16_t(byteOf(C)), W.From});
  }

  ShufflePlan Plan{ShufflePlan::Steps, Like, costOf(Term{S}), {}, {}, {}};
  Plan.Outer = {S, {Term::FirstInner, Term::SecondInner}};
  for (unsigned I : {0, 1}) {
    std::optional<Term> T = findTerm(Needs[I], Budget);
    if (!T)
      return;
    Plan.Inner[I] = *T;
  }
  if (costOf(Plan.Inner[0]) && costOf(Plan.Inner[1])) {
    Needs[0].append(Needs[1]);
    if (std::optional<Term> Both = findTerm(Needs[0], Budget)) {
      Plan.Inner[0] = *Both;
      Plan.Inner[1] = {};
      Plan.Outer.In[1] = Term::FirstInner;
    }
  }
  Plan.Cost += costOf(Plan.Inner[0]) + costOf(Plan.Inner[1]);
  offer(std::move(Plan));
}

/// Completes \p Base, whose sources are bound, by inserting what it gets wrong.
void ShuffleSearch::tryInserts(Term Base) {
  // Inserting straight into a source overwrites it.
  unsigned Cost = Base.Step == CopyStep ? MayNeedCopy : costOf(Base);
  if (int(Cost + OneInstruction) > budget())
    return;
  const Cell *Map = StepMaps[Base.Step].at(Range.Min);
  SmallVector<Insert, 3> Inserts;
  unsigned Covered = 0;
  for (Want W : R.Lanes) {
    if (W.At < Covered || gives(Map[W.At], W.From, Base.In))
      continue;
    // While the first source is still to be read, the result cannot replace it.
    bool KeepsFirst =
        sourceOf(W.From) == 1 && (Base.Step != CopyStep || !Inserts.empty());
    if (int(Cost += OneInstruction + KeepsFirst * MayNeedCopy) > budget())
      return;
    // The widest lane around W that lies in one piece in the source.
    unsigned Bytes = Range.Min / 2;
    auto Fits = [&](Want Other) {
      return (Other.At ^ W.At) >= Bytes ||
             Other.From - Other.At == W.From - W.At;
    };
    while (Bytes > R.LaneBytes &&
           ((W.At ^ W.From) & (Bytes - 1) || !llvm::all_of(R.Lanes, Fits)))
      Bytes /= 2;
    unsigned Offset = W.At & (Bytes - 1);
    Inserts.push_back(
        {uint8_t(Bytes), {uint16_t(W.At - Offset), Cell(W.From - Offset)}});
    Covered = W.At - Offset + Bytes;
  }
  offer({ShufflePlan::Steps, Like, Cost, {}, Base, std::move(Inserts)});
}

void ShuffleSearch::tryBlend() {
  unsigned Cost = blendCost(R, Like);
  if (!R.Sources[2] || int(Cost) > budget())
    return;
  ShufflePlan Plan{ShufflePlan::Blend, Like, Cost, {}, {}, {}};
  for (unsigned I : {0, 1}) {
    Wants Needs;
    llvm::copy_if(R.Lanes, std::back_inserter(Needs),
                  [&](Want W) { return sourceOf(W.From) == I + 1; });
    std::optional<Term> T = findTerm(Needs, budget() - Plan.Cost);
    if (!T)
      return;
    Plan.Inner[I] = *T;
    Plan.Cost += costOf(*T);
  }
  offer(std::move(Plan));
}

/// The steps of \p Fam whose immediates lie within the register.
static auto stepsWithin(const Family &Fam, unsigned Bytes) {
  StepId End = Fam.FirstStep;
  while (End > ZeroStep && End != Fam.FirstStep + Fam.NumSteps &&
         Steps[End].Immediate * Fam.LaneBytes < Bytes)
    ++End;
  return llvm::seq(Fam.FirstStep, End);
}

void ShuffleSearch::tryPairs() {
  ArrayRef<Want> Lanes = R.Lanes;
  for (const Family *Fam : Usable) {
    // Any offset is worth trying that passes one end of a source through.
    StepId Head = likelySteps(*Fam, Lanes).first;
    StepId Tail = likelySteps(*Fam, Lanes.take_back()).first;
    for (StepId S : stepsWithin(*Fam, Range.Min))
      if (Steps[S].Paired || (Fam->NumSources == 2 && (S == Head || S == Tail)))
        tryOuter(S);
  }
}

void ShuffleSearch::tryInsertsAfter(StepId S) {
  uint8_t NumSources = R.Sources[2] ? 2 : 1;
  uint8_t NumSeconds = familyOf(S).NumSources == 2 ? NumSources : 1;
  for (uint8_t First = 1; First <= NumSources; ++First)
    for (uint8_t Second = 1; Second <= NumSeconds; ++Second)
      tryInserts({S, {First, Second}});
}

ShufflePlan ShuffleSearch::run() {
  Best.Like = Like;
  Best.Cost = lookupCost(F, R, Like);
  if (std::optional<Term> T = findTerm(R.Lanes, budget()))
    offer({ShufflePlan::Steps, Like, costOf(*T), {}, *T, {}});
  if (Best.Cost <= OneInstruction)
    return Best;

  if (isNeon(Like))
    tryInsertsAfter(CopyStep);
  if (hasStructure()) {
    tryPairs();
    // Of many lanes, one insert seldom puts the last right.
    if (isNeon(Like) && R.Lanes.size() <= 8 &&
        budget() >= int(2 * OneInstruction))
      for (const Family *Fam : Usable)
        for (StepId S : stepsWithin(*Fam, Range.Min))
          if (isUsable(S))
            tryInsertsAfter(S);
  }
  tryBlend();
  return Best;
}

static ShufflePlan search(const Function &F, const Request &R) {
  ShufflePlan Plan = ShuffleSearch(F, R, R.Like).run();
  if (Plan.Cost <= OneInstruction + MayNeedCopy)
    return Plan;

  // Neon's registers are the low quadwords of SVE's, so either may do the work.
  bool InLowQuadword = llvm::all_of(
      R.Lanes, [](Want W) { return W.At < 16 && byteOf(W.From) < 16; });
  Ty Other = Ty::None;
  if (isSve(R.Like) && InLowQuadword && F.has(Feature::Neon))
    Other = Ty::v16i8;
  else if (regKind(R.Like) == RegKind::Q && F.has(Feature::SVE) &&
           F.Target.MaxVScale == 1)
    Other = Ty::nxv16i8;
  if (Other == Ty::None)
    return Plan;
  ShufflePlan Alternative = ShuffleSearch(F, R, Other).run();
  return Alternative.Cost < Plan.Cost ? Alternative : Plan;
}

namespace {
/// Plans by all that they depend on. Programs repeat a few masks many times.
struct KnownPlans {
  llvm::StringMap<ShufflePlan> ByRequest;
};
} // namespace

const ShufflePlan &permute::planShuffle(Function &F, const Request &R) {
  auto Traits = [&](Value Source) -> uint64_t {
    return Source ? 1 + 2 * isZero(F, Source) + 4 * splatPeriod(F, Source) : 0;
  };
  const Subtarget &T = F.Target;
  uint64_t Context[] = {
      T.Features, T.MinVScale | T.MaxVScale << 8 |
                      unsigned(regKind(R.Like)) << 16 | R.LaneBytes << 24 |
                      uint64_t(R.InLoop) << 32 | Traits(R.Sources[1]) << 40 |
                      Traits(R.Sources[2]) << 48};
  llvm::SmallString<256> Key(
      StringRef(reinterpret_cast<char *>(Context), sizeof Context));
  Key += StringRef(reinterpret_cast<const char *>(R.Lanes.data()),
                   R.Lanes.size_in_bytes());
  auto [Entry, IsNew] = F.workspace<KnownPlans>().ByRequest.try_emplace(Key);
  if (IsNew)
    Entry->second = search(F, R);
  return Entry->second;
}
