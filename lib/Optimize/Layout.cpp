//===- Layout.cpp - Put blocks in an order that falls through -------------===//
//
// Edges are taken by falling frequency, and each joins two chains of blocks if
// it leads from the end of one to the start of the other. The chains then stand
// in their old order, the cold ones last. Jumps to jumps go straight to their
// goal, and jumps to a bare return become one.
//
// Needs:      allocated code.
// Guarantees: Order starts with the entry and holds the blocks still in use.
// Cost:       a sort of the edges.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Frequency.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

class Layout {
public:
  void run(Function &Fn);

private:
  struct Link {
    BlockId Next = BlockId::None;
    /// At either end of a chain, the other end.
    BlockId OtherEnd;
    bool Follows = false, Used = false;
  };
  struct Candidate {
    float Weight;
    BlockId From, To;
  };

  Link &link(BlockId B) { return Links[unsigned(B)]; }
  BlockId destination(BlockId B) const;
  void shortenJumps(BlockId Id);
  void addCandidates(BlockId Id);

  Function *F = nullptr;
  Table<Link> Links;
  Table<Candidate> Candidates;
  Table<BlockId> Work;
};

} // namespace

/// Whether a return is likely to take more than one instruction.
static bool needsEpilogue(const Function &F) {
  const FrameInfo &Frame = F.Frame;
  return Frame.HasCalls || Frame.NeedsFramePointer || !F.Objects.empty() ||
         llvm::any_of(std::array{RegKind::X, RegKind::D, RegKind::P},
                      [&](RegKind K) {
                        return Frame.Written[bankOf(K)] & Frame.Convention[K];
                      });
}

/// Where control really goes from the start of \p B.
BlockId Layout::destination(BlockId B) const {
  // The bound is for empty loops.
  for (unsigned Step = 0; Step != 8; ++Step) {
    const Block &Here = (*F)[B];
    if (Here.IsLandingPad || Here.AddressTaken ||
        F->insts(B)[0].Opcode != Op::Jump)
      break;
    B = Here.Succs[0].To;
  }
  return B;
}

void Layout::shortenJumps(BlockId Id) {
  Block &B = (*F)[Id];
  for (Edge &E : B.Succs)
    E.To = destination(E.To);
  Inst &Last = F->insts(Id).back();
  if (isMachine(Last.Opcode) && B.Succs[0].To == B.Succs[1].To) {
    Last = F->makeInst(Op::Jump, 0, {}, Last.Source);
    B.Succs = B.Succs.take_front();
    B.Succs[0].Weight = Certain;
  }
  if (Last.Opcode == Op::Jump && !needsEpilogue(*F) &&
      F->insts(B.Succs[0].To)[0].Opcode == Op::Return) {
    Last = F->insts(B.Succs[0].To)[0];
    B.Succs = {};
  }
}

void Layout::addCandidates(BlockId Id) {
  const Block &B = (*F)[Id];
  Op Last = F->insts(Id).back().Opcode;
  if (Last == Op::JumpTable || Last == Op::IndirectJump)
    return;
  for (const Edge &E : Last == Op::Invoke ? B.Succs.take_front() : B.Succs) {
    const Block &To = (*F)[E.To];
    if (To.Cold != B.Cold)
      continue;
    // Falling through saves a whole instruction where there is one way on. A
    // loop that ends in a test keeps that test at its bottom.
    float Weight = frequency(B, E);
    bool Branches = isMachine(Last);
    if (Branches && To.Position <= B.Position)
      continue;
    Candidates.push_back({Branches ? Weight * 0.55F : Weight, Id, E.To});
  }
}

void Layout::run(Function &Fn) {
  F = &Fn;
  Links.assign(Fn.Blocks.size(), {});
  Candidates.clear();
  link(BlockId::Entry).Used = link(BlockId::Entry).Follows = true;
  for (Work.assign(1, BlockId::Entry); !Work.empty();) {
    BlockId Id = Work.pop_back_val();
    link(Id).OtherEnd = Id;
    shortenJumps(Id);
    addCandidates(Id);
    for (const Edge &E : Fn[Id].Succs)
      if (!std::exchange(link(E.To).Used, true))
        Work.push_back(E.To);
  }

  llvm::sort(Candidates, [&](const Candidate &A, const Candidate &B) {
    return std::tuple(B.Weight, Fn[A.To].Position, Fn[B.From].Position) <
           std::tuple(A.Weight, Fn[B.To].Position, Fn[A.From].Position);
  });
  for (auto [Weight, From, To] : Candidates) {
    BlockId First = link(From).OtherEnd, Last = link(To).OtherEnd;
    if (link(From).Next != BlockId::None || link(To).Follows || First == To)
      continue;
    link(From).Next = To;
    link(To).Follows = true;
    link(First).OtherEnd = Last;
    link(Last).OtherEnd = First;
  }

  link(BlockId::Entry).Follows = false;
  for (bool Cold : {false, true})
    for (BlockId Id : Fn.Order)
      if (link(Id).Used && !link(Id).Follows && Fn[Id].Cold == Cold)
        for (; Id != BlockId::None; Id = link(Id).Next)
          Work.push_back(Id);
  std::swap(Fn.Order, Work);
  for (auto [Position, Id] : llvm::enumerate(Fn.Order))
    Fn[Id].Position = Position;
}

void riffle::layOutBlocks(Function &F) {
  if (F.Order.size() > 1)
    F.workspace<Layout>().run(F);
}
