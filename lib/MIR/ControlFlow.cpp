//===- ControlFlow.cpp - Order, dominators and loops ----------------------===//
//
// Needs:      nodes, with a terminator in every reachable block.
// Guarantees: Order, Loops and each block's analysis fields. Every natural loop
//             has a preheader. A cycle with several entries is no Loop.
// Cost:       a few walks over the edges; twice that if it adds preheaders.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Builder.h"
#include "riffle/MIR/Frequency.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

class Analysis {
public:
  void run(Function &Fn);

private:
  static constexpr uint32_t None = ~0U;

  void orderByDepthFirstSearch();
  void findPredecessors();
  bool refineDominators();
  bool isReducible();
  void findDominators();
  void numberDominatorTree();
  void findLoops();
  void growLoop(uint32_t Index);
  uint32_t outermost(uint32_t Loop);
  void groupLoops();
  bool findPreheaders();
  void addPreheader(const Loop &L);

  Block &at(uint32_t Position) { return (*F)[F->Order[Position]]; }

  Function *F = nullptr;
  Table<IncomingEdge> Stack;
  Table<BlockId> Work;
  Table<uint32_t> Numbers, Outer;
  bool HasCycle = false;
};

} // namespace

/// Reverse post-order. Later edges are searched first, so that a branch's first
/// target tends to follow it.
void Analysis::orderByDepthFirstSearch() {
  for (Block &B : F->Blocks) {
    B.Position = None;
    B.Preds = {};
  }
  F->Order.clear();
  auto Enter = [&](BlockId B) {
    (*F)[B].Position = 0;
    Stack.push_back({B, uint32_t((*F)[B].Succs.size())});
  };
  Enter(BlockId::Entry);
  while (!Stack.empty()) {
    IncomingEdge &Top = Stack.back();
    if (Top.Index-- == 0)
      F->Order.push_back(Stack.pop_back_val().From);
    else if (BlockId To = F->edge(Top).To; (*F)[To].Position == None)
      Enter(To);
  }
  std::reverse(F->Order.begin(), F->Order.end());
  for (uint32_t I = 0; I != F->Order.size(); ++I)
    at(I).Position = I;
}

void Analysis::findPredecessors() {
  Numbers.assign(F->Blocks.size(), 0);
  size_t Edges = 0;
  HasCycle = false;
  for (BlockId B : F->Order) {
    Edges += (*F)[B].Succs.size();
    for (const Edge &E : (*F)[B].Succs) {
      ++Numbers[unsigned(E.To)];
      HasCycle |= (*F)[E.To].Position <= (*F)[B].Position;
    }
  }
  IncomingEdge *Next = F->allocate<IncomingEdge>(Edges).data();
  for (BlockId B : F->Order) {
    unsigned Count = std::exchange(Numbers[unsigned(B)], 0);
    (*F)[B].Preds = {Next, Count};
    Next += Count;
  }
  for (BlockId B : F->Order)
    for (auto [I, E] : llvm::enumerate((*F)[B].Succs))
      (*F)[E.To].Preds[Numbers[unsigned(E.To)]++] = {B, uint32_t(I)};
}

/// One round of the iterative method of Cooper, Harvey and Kennedy, on
/// positions. Taking the latest predecessor first keeps a long chain of side
/// exits linear. Returns whether anything changed.
bool Analysis::refineDominators() {
  Table<uint32_t> &Parent = Numbers;
  bool Changed = false;
  for (uint32_t I = 1; I != Parent.size(); ++I) {
    uint32_t Common = None;
    for (IncomingEdge In : llvm::reverse(at(I).Preds)) {
      uint32_t Other = (*F)[In.From].Position;
      if (Parent[Other] == None)
        continue;
      if (Common == None)
        Common = Other;
      while (Common != Other)
        Common > Other ? Common = Parent[Common] : Other = Parent[Other];
    }
    Changed |= Parent[I] != Common;
    Parent[I] = Common;
    at(I).Dominator = F->Order[Common];
  }
  return Changed;
}

/// Whether every edge that goes back leads to a dominator of its source.
bool Analysis::isReducible() {
  for (BlockId B : F->Order)
    for (const Edge &E : (*F)[B].Succs)
      if ((*F)[E.To].Position < (*F)[B].Position && !F->dominates(E.To, B))
        return false;
  return true;
}

/// The first round sees only the edges that go forward, and those decide a
/// reducible graph. Walking up from each latch would be quadratic in a nest.
void Analysis::findDominators() {
  Numbers.assign(F->Order.size(), None);
  Numbers[0] = 0;
  refineDominators();
  numberDominatorTree();
  if (!HasCycle || isReducible())
    return;
  while (refineDominators()) {
  }
  numberDominatorTree();
}

void Analysis::numberDominatorTree() {
  // DomLast first counts descendants, and then is the last number handed out.
  for (BlockId B : F->Order)
    (*F)[B].DomLast = 0;
  for (uint32_t I = F->Order.size() - 1; I != 0; --I)
    (*F)[at(I).Dominator].DomLast += at(I).DomLast + 1;
  at(0).DomFirst = at(0).DomLast = 0;
  for (uint32_t I = 1; I != F->Order.size(); ++I) {
    Block &B = at(I), &Parent = (*F)[B.Dominator];
    B.DomFirst = Parent.DomLast + 1;
    Parent.DomLast += B.DomLast + 1;
    B.DomLast = B.DomFirst;
  }
}

uint32_t Analysis::outermost(uint32_t Loop) {
  while (Outer[Loop] != Loop)
    Loop = Outer[Loop] = Outer[Outer[Loop]];
  return Loop;
}

/// Walks back from the latches in Work, stepping over the loops inside. Until
/// groupLoops, a loop's End is its number of blocks.
void Analysis::growLoop(uint32_t Index) {
  (*F)[F->Loops[Index].Header].Loop = Index;
  while (!Work.empty()) {
    Block *B = &(*F)[Work.pop_back_val()];
    if (B->Loop == 0) {
      B->Loop = Index;
      ++F->Loops[Index].End;
    } else if (uint32_t Inner = outermost(B->Loop); Inner != Index) {
      F->Loops[Inner].Parent = Outer[Inner] = Index;
      F->Loops[Index].End += F->Loops[Inner].End;
      B = &(*F)[F->Loops[Inner].Header];
    } else {
      continue;
    }
    for (IncomingEdge In : B->Preds)
      Work.push_back(In.From);
  }
}

void Analysis::findLoops() {
  F->Loops.assign(
      1, {BlockId::Entry, BlockId::None, 0, 0, 0, uint32_t(F->Order.size())});
  for (BlockId B : F->Order) {
    (*F)[B].Loop = 0;
    if (HasCycle && llvm::any_of((*F)[B].Preds, [&](IncomingEdge In) {
          return F->dominates(B, In.From);
        }))
      F->Loops.push_back({B, BlockId::None, 0, 0, 0, 1});
  }
  Outer.resize_for_overwrite(F->Loops.size());
  for (uint32_t I = F->Loops.size() - 1; I != 0; --I) {
    BlockId Header = F->Loops[I].Header;
    Outer[I] = I;
    for (IncomingEdge In : (*F)[Header].Preds)
      if (F->dominates(Header, In.From))
        Work.push_back(In.From);
    growLoop(I);
  }
}

/// Gives each loop one range of the order, reserved when its header is met.
void Analysis::groupLoops() {
  Table<uint32_t> &Next = Numbers;
  Next.assign(F->Loops.size(), 0);
  Work.assign(F->Order.begin(), F->Order.end());
  for (BlockId B : Work) {
    uint32_t Index = (*F)[B].Loop;
    Loop &L = F->Loops[Index];
    if (Index && L.Header == B) {
      Next[Index] = L.Begin = Next[L.Parent];
      Next[L.Parent] = L.End += L.Begin;
      L.Depth = F->Loops[L.Parent].Depth + 1;
    }
    (*F)[B].Position = Next[Index];
    F->Order[Next[Index]++] = B;
  }
  Work.clear();
}

void Analysis::addPreheader(const Loop &L) {
  BlockId New = F->addBlock();
  const Block Header = (*F)[L.Header];
  SmallVector<IncomingEdge, 4> Entries;
  for (IncomingEdge In : Header.Preds)
    if (!F->contains(L, In.From))
      Entries.push_back(In);

  ArrayRef<Value> Args;
  if (Entries.size() == 1) {
    Args = std::exchange(F->edge(Entries[0]).Args, {});
  } else {
    SmallVector<Ty, 8> Types;
    for (Value Param : Header.Params)
      Types.push_back(F->type(Param));
    Args = F->addParams(New, Types);
  }
  for (IncomingEdge In : Entries)
    F->edge(In).To = New;
  Builder B(*F);
  B.appendTo(New);
  B.jump(B.edge(L.Header, Args));
  (*F)[New].IsLandingPad = Header.IsLandingPad;
}

/// Returns false if it had to add some.
bool Analysis::findPreheaders() {
  bool Complete = true;
  for (Loop &L : llvm::drop_begin(F->Loops)) {
    const Block &Header = (*F)[L.Header];
    const Block &Above = (*F)[Header.Dominator];
    auto Entries = llvm::count_if(Header.Preds, [&](IncomingEdge In) {
      return !F->contains(L, In.From);
    });
    if (Entries == 1 && F->is(Above.Last, Op::Jump)) {
      L.Preheader = Header.Dominator;
    } else {
      addPreheader(L);
      Complete = false;
    }
  }
  return Complete;
}

void Analysis::run(Function &Fn) {
  F = &Fn;
  if (Fn[BlockId::Entry].Succs.empty()) {
    Fn.Order.assign(1, BlockId::Entry);
    Fn.Loops.assign(1, {BlockId::Entry, BlockId::None, 0, 0, 0, 1});
    for (Block &Unreachable : llvm::drop_begin(Fn.Blocks))
      Unreachable.Position = None;
    return;
  }
  do {
    orderByDepthFirstSearch();
    findPredecessors();
    findDominators();
    findLoops();
    if (Fn.Loops.size() > 1)
      groupLoops();
  } while (!findPreheaders());
  estimateFrequencies(Fn);
}

void riffle::analyzeControlFlow(Function &F) { F.workspace<Analysis>().run(F); }
