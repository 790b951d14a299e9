//===- Switch.cpp - Lower switches ----------------------------------------===//
//
// Sorted cases merge into ranges, and runs of ranges into clusters: a jump
// table where they are dense, or bit tests where they fit a word and have few
// targets. A binary search, balanced by weight, finds the cluster. The cost is
// O(n log n).
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "riffle/Translate/Integer.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::BasicBlock;

namespace {

/// The values from Low to High, both included.
struct Interval {
  int64_t Low, High;

  uint64_t span() const { return uint64_t(High) - Low; }
};

struct Range : Interval {
  /// Indexes SwitchLowering::Targets.
  uint32_t Target;
  uint64_t Weight;
};

struct Cluster : Interval {
  enum Kind : uint8_t { Single, Bits, Jumps } K;
  ArrayRef<Range> Ranges;
  uint64_t Weight;
};

class SwitchLowering {
public:
  SwitchLowering(Translator &T, const llvm::SwitchInst &Switch)
      : T(T), Switch(Switch) {}

  void run();

private:
  /// Fewer ranges are searched about as fast, and predict better.
  static constexpr unsigned MinTableRanges = 8;
  /// A table may have this many entries for each case.
  static constexpr unsigned MaxTableSparseness = 10;
  static constexpr unsigned MaxBitTargets = 3;
  /// This many clusters are tested one after the other.
  static constexpr unsigned MaxChain = 3;
  static constexpr uint32_t Default = 0;

  uint32_t targetIndex(const BasicBlock *BB);
  Edge edge(uint32_t Target, uint64_t Weight);
  Edge fresh(uint64_t Weight) { return {T.F.addBlock(), scale(Weight)}; }
  uint32_t scale(uint64_t Weight) const {
    return Weights.empty() ? 0 : std::min<uint64_t>(Weight, UINT32_MAX);
  }
  void continueUnless(Value Bool, Edge Leave, uint64_t Weight);

  void findRanges(bool Signed);
  void findClusters();
  size_t bitTestLength(ArrayRef<Range> Rest) const;

  void search(ArrayRef<Cluster> Some, Interval Known);
  void chain(ArrayRef<Cluster> Some, Interval Known);
  Value isWithin(Interval Wanted, Interval Known);
  void emitBitTests(const Cluster &C, Interval Known, Edge Outside);
  void emitTable(const Cluster &C, Interval Known, Edge Outside);
  Value checkedIndex(Interval Wanted, Interval Known, Edge Outside,
                     uint64_t Weight);
  void searchWide(const Integer &Key,
                  ArrayRef<llvm::SwitchInst::ConstCaseHandle> Cases);

  Translator &T;
  const llvm::SwitchInst &Switch;
  Value X;
  bool DefaultIsUnreachable = false;
  SmallVector<uint32_t, 8> Weights;
  SmallVector<const BasicBlock *, 8> TargetBlocks;
  SmallVector<Edge, 8> Targets;
  /// For each target, its place among the edges of the last table.
  SmallVector<uint32_t, 8> TableEdges;
  SmallVector<Range, 8> Ranges;
  SmallVector<Cluster, 8> Clusters;
};

} // namespace

template <typename Item> static uint64_t totalWeight(ArrayRef<Item> Items) {
  uint64_t Sum = 0;
  for (const Item &One : Items)
    Sum += One.Weight;
  return Sum;
}

/// Phi inputs are computed once, before any test.
uint32_t SwitchLowering::targetIndex(const BasicBlock *BB) {
  uint32_t &Index = T.S[BB].Target;
  if (Index >= TargetBlocks.size() || TargetBlocks[Index] != BB) {
    Index = TargetBlocks.size();
    TargetBlocks.push_back(BB);
    Targets.push_back(T.edgeTo(BB));
  }
  return Index;
}

Edge SwitchLowering::edge(uint32_t Target, uint64_t Weight) {
  return T.edge(Targets[Target].To, Targets[Target].Args, scale(Weight));
}

void SwitchLowering::continueUnless(Value Bool, Edge Leave, uint64_t Weight) {
  Edge Next = fresh(Weight);
  T.branch(Bool, Leave, Next);
  T.appendTo(Next.To);
}

void SwitchLowering::findRanges(bool Signed) {
  for (const auto &Case : Switch.cases()) {
    uint32_t Target = targetIndex(Case.getCaseSuccessor());
    if (Target == Default)
      continue;
    const llvm::APInt &Number = Case.getCaseValue()->getValue();
    int64_t N = Signed ? Number.getSExtValue() : Number.getZExtValue();
    uint64_t Weight = Weights.empty() ? 0 : Weights[Case.getSuccessorIndex()];
    Ranges.push_back({{N, N}, Target, Weight + 1});
  }
  llvm::sort(Ranges,
             [](const Range &A, const Range &B) { return A.Low < B.Low; });
  size_t Count = 0;
  for (const Range &R : Ranges) {
    Range *Last = Count ? &Ranges[Count - 1] : nullptr;
    if (Last && Last->Target == R.Target && Last->High + 1 == R.Low) {
      Last->High = R.High;
      Last->Weight += R.Weight;
    } else {
      Ranges[Count++] = R;
    }
  }
  Ranges.truncate(Count);
}

/// How many of the first ranges are better tested as bits, or zero.
size_t SwitchLowering::bitTestLength(ArrayRef<Range> Rest) const {
  SmallVector<uint32_t, MaxBitTargets + 1> Seen;
  size_t Best = 0;
  for (size_t I = 0; I != Rest.size(); ++I) {
    if (!llvm::is_contained(Seen, Rest[I].Target))
      Seen.push_back(Rest[I].Target);
    if (Interval{Rest[0].Low, Rest[I].High}.span() > 63 ||
        Seen.size() > MaxBitTargets)
      break;
    if (I + 1 >= 2 * Seen.size() + 1)
      Best = I + 1;
  }
  return Best;
}

void SwitchLowering::findClusters() {
  // Ranges i to j are dense if Reach[j] >= Start[i]. With Reach made the
  // maximum over j and all later ranges, a binary search finds the last such j.
  SmallVector<__int128, 0> Start, Reach;
  if (Ranges.size() >= MinTableRanges &&
      !T.F.IR->getFnAttribute("no-jump-tables").getValueAsBool()) {
    __int128 Allowance = 0;
    for (const Range &R : Ranges) {
      Start.push_back(Allowance - R.Low + 1);
      Allowance += MaxTableSparseness * (R.span() + 1);
      Reach.push_back(Allowance - R.High);
    }
    for (size_t I = Reach.size() - 1; I != 0; --I)
      Reach[I - 1] = std::max(Reach[I - 1], Reach[I]);
  }
  auto TableLength = [&](size_t I) -> size_t {
    if (Reach.empty())
      return 0;
    auto IsDense = [&](__int128 R) { return R >= Start[I]; };
    size_t Length = llvm::partition_point(Reach, IsDense) - Reach.begin() - I;
    return Length >= MinTableRanges ? Length : 0;
  };

  for (size_t I = 0; I != Ranges.size();) {
    ArrayRef<Range> Rest = ArrayRef(Ranges).drop_front(I);
    size_t Bits = bitTestLength(Rest), Jumps = TableLength(I);
    Cluster::Kind K = Jumps > Bits ? Cluster::Jumps
                      : Bits       ? Cluster::Bits
                                   : Cluster::Single;
    ArrayRef<Range> Taken = Rest.take_front(std::max({Bits, Jumps, 1UL}));
    Clusters.push_back(
        {{Taken.front().Low, Taken.back().High}, K, Taken, totalWeight(Taken)});
    I += Taken.size();
  }
}

/// Whether X, which lies in \p Known, lies in \p Wanted.
Value SwitchLowering::isWithin(Interval Wanted, Interval Known) {
  auto Compare = [&](Predicate P, Value V, int64_t N) {
    return T.compare(P, V, T.constant(T.type(X), N));
  };
  if (Wanted.Low <= Known.Low && Wanted.High >= Known.High)
    return T.i32(1);
  if (Wanted.Low == Wanted.High)
    return Compare(Predicate::ICMP_EQ, X, Wanted.Low);
  if (Wanted.Low <= Known.Low)
    return Compare(Predicate::ICMP_SLE, X, Wanted.High);
  if (Wanted.High >= Known.High)
    return Compare(Predicate::ICMP_SGE, X, Wanted.Low);
  return Compare(Predicate::ICMP_ULE, T.sub(X, Wanted.Low), Wanted.span());
}

/// X less the start of \p Wanted, after leaving by \p Outside if need be.
Value SwitchLowering::checkedIndex(Interval Wanted, Interval Known,
                                   Edge Outside, uint64_t Weight) {
  Value Index = T.sub(X, Wanted.Low);
  Value Inside = isWithin(Wanted, Known);
  if (!T.F.isConst(Inside, 1))
    continueUnless(T.bitXor(Inside, 1), Outside, Weight);
  return Index;
}

void SwitchLowering::emitBitTests(const Cluster &C, Interval Known,
                                  Edge Outside) {
  // Starting at zero saves the subtraction. The values below the cluster may
  // belong to later tests, so a miss goes where those outside go.
  Interval Window{C.Low > 0 && C.High < 64 ? 0 : C.Low, C.High};
  Value Index = checkedIndex(Window, Known, Outside, C.Weight);
  Ty Word = Window.span() < 32 ? Ty::i32 : Ty::i64;
  Index = T.bitcast(Index, Word);

  struct Test {
    uint32_t Target;
    uint64_t Mask = 0, Weight = 0;
  };
  SmallVector<Test, MaxBitTargets> Tests;
  for (const Range &R : C.Ranges) {
    auto It = llvm::find_if(
        Tests, [&](const Test &One) { return One.Target == R.Target; });
    Test &One = It != Tests.end() ? *It : Tests.emplace_back(Test{R.Target});
    One.Mask |= llvm::maskTrailingOnes<uint64_t>(R.span() + 1)
                << (R.Low - Window.Low);
    One.Weight += R.Weight;
  }
  llvm::sort(Tests, [](const Test &A, const Test &B) {
    return std::tie(B.Weight, A.Target) < std::tie(A.Weight, B.Target);
  });
  uint64_t Left = C.Weight + Outside.Weight;
  for (const Test &One : Tests) {
    Value Bit = T.bitAnd(T.lshr(T.constant(Word, One.Mask), Index), 1);
    Left -= One.Weight;
    continueUnless(T.compare(Predicate::ICMP_NE, Bit, T.constant(Word, 0)),
                   edge(One.Target, One.Weight), Left);
  }
  T.jump(T.edge(Outside.To, Outside.Args));
}

void SwitchLowering::emitTable(const Cluster &C, Interval Known, Edge Outside) {
  SmallVector<Edge, 16> Edges;
  SmallVector<uint32_t, 64> Table;
  TableEdges.resize(Targets.size());
  auto Fill = [&](uint32_t Target, uint64_t Size, uint64_t Weight) {
    if (Size == Table.size())
      return;
    uint32_t &Index = TableEdges[Target];
    if (Index >= Edges.size() || Edges[Index].To != Targets[Target].To) {
      Index = Edges.size();
      Edges.push_back(edge(Target, 0));
    }
    Edges[Index].Weight = scale(Edges[Index].Weight + Weight);
    Table.resize(Size, Index);
  };
  // A lone table that nearly starts at zero is extended to there.
  bool FromZero = Clusters.size() == 1 && C.Low > 0 && C.Low < 4;
  Interval Window{FromZero ? 0 : C.Low, C.High};
  for (const Range &R : C.Ranges) {
    uint64_t Begin = uint64_t(R.Low) - Window.Low;
    Fill(DefaultIsUnreachable ? R.Target : Default, Begin, 1);
    Fill(R.Target, Begin + R.span() + 1, R.Weight);
  }
  Value Index = checkedIndex(Window, Known, Outside, C.Weight);
  T.site(Op::JumpTable, {.Inputs = Port{AnyGeneral}, .Table = Table}, {},
         Index);
  T.setEdges(Edges);
}

void SwitchLowering::chain(ArrayRef<Cluster> Some, Interval Known) {
  SmallVector<Cluster, MaxChain> Order(Some);
  llvm::sort(Order, [](const Cluster &A, const Cluster &B) {
    return std::tie(B.Weight, A.Low) < std::tie(A.Weight, B.Low);
  });
  uint64_t Left = totalWeight(Some) + (Weights.empty() ? 0 : Weights[0]);
  for (const Cluster &C : Order) {
    Left -= C.Weight;
    bool IsLast = &C == &Order.back();
    if (IsLast && DefaultIsUnreachable)
      Known = C;
    Edge Outside = IsLast ? edge(Default, Left) : fresh(Left);
    if (C.K == Cluster::Single)
      T.branch(isWithin(C, Known), edge(C.Ranges[0].Target, C.Weight), Outside);
    else if (C.K == Cluster::Bits)
      emitBitTests(C, Known, Outside);
    else
      emitTable(C, Known, Outside);
    if (!IsLast)
      T.appendTo(Outside.To);
  }
}

void SwitchLowering::search(ArrayRef<Cluster> Some, Interval Known) {
  if (Some.size() <= MaxChain)
    return chain(Some, Known);
  uint64_t Total = totalWeight(Some), Below = Some[0].Weight;
  size_t Split = 1;
  for (; Split + 1 != Some.size() && 2 * Below + Some[Split].Weight < Total;
       ++Split)
    Below += Some[Split].Weight;

  int64_t Pivot = Some[Split].Low;
  Edge Less = fresh(Below), More = fresh(Total - Below);
  T.branch(T.compare(Predicate::ICMP_SLT, X, T.constant(T.type(X), Pivot)),
           Less, More);
  T.appendTo(Less.To);
  search(Some.take_front(Split), {Known.Low, Pivot - 1});
  T.appendTo(More.To);
  search(Some.drop_front(Split), {Pivot, Known.High});
}

void SwitchLowering::searchWide(
    const Integer &Key, ArrayRef<llvm::SwitchInst::ConstCaseHandle> Cases) {
  size_t Split = Cases.size() / 2;
  Integer Pivot = integerOf(T, Cases[Split].getCaseValue());
  if (Cases.size() == 1)
    return T.branch(integerCompare(T, Predicate::ICMP_EQ, Key, Pivot),
                    edge(targetIndex(Cases[0].getCaseSuccessor()), 1),
                    edge(Default, 1));
  Edge Less = fresh(1), More = fresh(1);
  T.branch(integerCompare(T, Predicate::ICMP_ULT, Key, Pivot), Less, More);
  T.appendTo(Less.To);
  searchWide(Key, Cases.take_front(Split));
  T.appendTo(More.To);
  searchWide(Key, Cases.drop_front(Split));
}

void SwitchLowering::run() {
  const BasicBlock *Otherwise = Switch.getDefaultDest();
  DefaultIsUnreachable = llvm::isa<llvm::UnreachableInst>(Otherwise->front());
  branchWeights(Switch, Weights);
  targetIndex(Otherwise);
  Integer Key = integerOf(T, Switch.getCondition());
  if (T.F.failed())
    return;

  if (Key.isWide() && Switch.getNumCases()) {
    SmallVector<llvm::SwitchInst::ConstCaseHandle, 0> Cases;
    for (const auto &Case : Switch.cases()) {
      targetIndex(Case.getCaseSuccessor());
      Cases.push_back(Case);
    }
    llvm::sort(Cases, [](const auto &A, const auto &B) {
      return A.getCaseValue()->getValue().ult(B.getCaseValue()->getValue());
    });
    return searchWide(Key, Cases);
  }

  // Narrow keys mostly come from loads, which extend with zeros.
  unsigned Width = elementBits(T.type(Key.low()));
  bool Signed = Key.Bits >= Width;
  findRanges(Signed);
  if (Ranges.empty())
    return T.jump(Targets[Default]);
  X = resizeInteger(T, Key, Width, /*Signed=*/false).low();
  findClusters();
  search(Clusters, Signed ? Interval{llvm::minIntN(Width), llvm::maxIntN(Width)}
                          : Interval{0, int64_t(llvm::maxUIntN(Key.Bits))});
}

void riffle::translateSwitch(Translator &T, const llvm::SwitchInst &Switch) {
  SwitchLowering(T, Switch).run();
}
