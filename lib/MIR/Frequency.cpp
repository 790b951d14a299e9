//===- Frequency.cpp - How often blocks and edges run ---------------------===//
//
// The IR's branch weights count where it has them. Otherwise a branch stays in
// its loop, avoids cold blocks and finds its operands unequal, and a loop runs
// a fixed number of times.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Frequency.h"

using namespace riffle;

static constexpr float TripCount = 16, MaxFrequency = 1e12F;

static void spreadCold(Function &F) {
  for (BlockId Id : llvm::reverse(llvm::drop_begin(F.Order))) {
    Block &B = F[Id];
    B.Cold |= !B.Succs.empty() && llvm::all_of(B.Succs, [&](const Edge &E) {
      return F[E.To].Cold;
    });
  }
  F[BlockId::Entry].Cold = false;
  for (BlockId Id : llvm::drop_begin(F.Order)) {
    Block &B = F[Id];
    B.Cold |= llvm::all_of(B.Preds, [&](IncomingEdge In) {
      return F[In.From].Cold || F.dominates(Id, In.From);
    });
  }
}

static uint32_t guessWeight(const Function &F, const Block &B, unsigned Index) {
  BlockId To = B.Succs[Index].To;
  if (F[To].Cold)
    return 1;
  if (!F.contains(F.Loops[B.Loop], To))
    return 1 << 12;
  if (F.is(B.Last, Op::Branch) && F.is(F.operand(B.Last, 1), Op::Cmp) &&
      F.operand(B.Last, 0).cond() == (Index ? Cond::NE : Cond::EQ))
    return 40 << 10;
  return 1 << 16;
}

static void scaleWeights(const Function &F, Block &B) {
  if (B.Succs.size() == 1) {
    B.Succs[0].Weight = Certain;
    return;
  }
  bool Known = llvm::any_of(B.Succs, [](const Edge &E) { return E.Weight; });
  float Total = 0;
  for (auto [I, E] : llvm::enumerate(B.Succs)) {
    if (!Known)
      E.Weight = guessWeight(F, B, I);
    Total += E.Weight;
  }
  for (Edge &E : B.Succs)
    E.Weight = std::max(E.Weight / Total * Certain, 1.0F);
}

void riffle::estimateFrequencies(Function &F) {
  spreadCold(F);
  // What leaves a loop is scaled to equal what entered it.
  SmallVector<float, 16> Leaving(F.Loops.size(), 0);
  for (BlockId Id : F.Order) {
    Block &B = F[Id];
    scaleWeights(F, B);
    float Sum = B.Preds.empty() ? 1 : 0;
    for (IncomingEdge In : B.Preds) {
      const Block &From = F[In.From];
      if (From.Position >= B.Position)
        continue;
      float Flow = frequency(From, F.edge(In));
      if (const Loop &L = F.Loops[From.Loop]; !F.contains(L, Id))
        Flow *= F[L.Preheader].Frequency / Leaving[From.Loop];
      Sum += Flow;
    }
    if (B.Loop && F.Loops[B.Loop].Header == Id)
      Sum *= TripCount;
    B.Frequency = std::clamp(Sum, 1 / MaxFrequency, MaxFrequency);
    for (const Edge &E : B.Succs)
      if (!F.contains(F.Loops[B.Loop], E.To))
        Leaving[B.Loop] += frequency(B, E);
  }
}
