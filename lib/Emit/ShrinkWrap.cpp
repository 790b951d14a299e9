//===- ShrinkWrap.cpp - Keep the prologue off paths that need none --------===//
//
// A frame, once built, stays until the function exits. So a block is bare if no
// block that needs the frame leads to it, and it can itself reach an exit
// without one. The prologue goes on the way from bare blocks to the others. A
// short exit that both kinds share is emitted twice:
//
//     entry --------------------.
//       |                       |
//     prologue; loop; call      |
//       |                       |
//     exit; epilogue; ret     exit; ret
//
// Needs:      allocated instructions and the frame's layout.
// Guarantees: no edge leads from a framed block to a bare one.
// Cost:       one walk over the edges and the instructions ahead of the frame.
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "llvm/ADT/STLExtras.h"

using namespace riffle;

/// The most instructions in a block that is emitted twice.
static constexpr unsigned MaxRepeated = 6;

static bool needsFrame(const Function &F, const FrameLayout &Layout,
                       const FunctionTraits &Traits, BlockId B) {
  for (const Inst &I : F.insts(B)) {
    if (hasSite(I.Opcode) && I.Opcode != Op::Entry && I.Opcode != Op::Return &&
        I.Opcode != Op::TailCall &&
        (I.Opcode != Op::JumpTable || Traits.MarksBranchTargets))
      return true;
    for (const Operand &O : F.operands(I)) {
      if (O.isRegister()             ? Layout.Saved.contains(O.R)
          : O.K == Operand::Constant ? F.opcode(O.V) >= Op::Frame
                                     : O.K == Operand::Slot)
        return true;
    }
  }
  return false;
}

namespace {
class ShrinkWrapper {
public:
  ShrinkWrapper(const Function &F, Table<Framing> &Blocks)
      : F(F), Blocks(Blocks) {}

  void findBareBlocks(const FrameLayout &Layout, const FunctionTraits &Traits);
  void frameBlocksWithoutExit();
  unsigned markOpenings();

private:
  Framing &framing(BlockId B) { return Blocks[unsigned(B)]; }
  bool isShortExit(BlockId B) const {
    return F[B].Succs.empty() && F.insts(B).size() <= MaxRepeated;
  }

  const Function &F;
  Table<Framing> &Blocks;
  /// Those that a path from the entry reaches before it needs the frame.
  SmallVector<BlockId, 32> Candidates;
};
} // namespace

void ShrinkWrapper::findBareBlocks(const FrameLayout &Layout,
                                   const FunctionTraits &Traits) {
  // Opens stands for "needs the frame" until the second loop.
  auto Visit = [&](BlockId B) {
    if (framing(B) != Framing::Framed)
      return;
    framing(B) =
        needsFrame(F, Layout, Traits, B) ? Framing::Opens : Framing::Bare;
    if (framing(B) == Framing::Bare)
      Candidates.push_back(B);
  };
  Visit(BlockId::Entry);
  for (size_t I = 0; I != Candidates.size(); ++I)
    for (const Edge &E : F[Candidates[I]].Succs)
      Visit(E.To);

  SmallVector<BlockId, 32> Work;
  for (BlockId B : F.Order) {
    if (framing(B) != Framing::Bare) {
      framing(B) = Framing::Framed;
      Work.push_back(B);
    }
  }
  while (!Work.empty() && !Candidates.empty()) {
    for (const Edge &E : F[Work.pop_back_val()].Succs) {
      if (framing(E.To) != Framing::Bare)
        continue;
      framing(E.To) = isShortExit(E.To) ? Framing::Twice : Framing::Framed;
      Work.push_back(E.To);
    }
  }
}

/// Paths that all end in the frame share one prologue, where they part.
void ShrinkWrapper::frameBlocksWithoutExit() {
  SmallVector<std::pair<BlockId, BlockId>, 32> Reversed;
  SmallVector<BlockId, 32> Work;
  for (BlockId B : Candidates) {
    if (framing(B) == Framing::Framed)
      continue;
    if (F[B].Succs.empty()) {
      Work.push_back(B);
      continue;
    }
    framing(B) = Framing::Framed;
    for (const Edge &E : F[B].Succs)
      Reversed.push_back({E.To, B});
  }
  llvm::sort(Reversed);
  while (!Work.empty()) {
    BlockId B = Work.pop_back_val();
    for (auto *In = llvm::lower_bound(Reversed, std::pair(B, BlockId::Entry));
         In != Reversed.end() && In->first == B; ++In)
      if (std::exchange(framing(In->second), Framing::Bare) != Framing::Bare)
        Work.push_back(In->second);
  }
}

unsigned ShrinkWrapper::markOpenings() {
  unsigned Count = 0;
  SmallVector<BlockId, 8> Shared;
  for (BlockId B : Candidates) {
    if (framing(B) != Framing::Bare)
      continue;
    for (const Edge &E : F[B].Succs) {
      if (framing(E.To) == Framing::Twice)
        Shared.push_back(E.To);
      if (framing(E.To) == Framing::Framed) {
        framing(E.To) = Framing::Opens;
        ++Count;
      }
    }
  }
  // A short exit may have lost its last bare predecessor.
  for (BlockId B : Candidates)
    if (framing(B) == Framing::Twice)
      framing(B) = Framing::Framed;
  for (BlockId B : Shared)
    framing(B) = Framing::Twice;
  return Count;
}

void riffle::shrinkWrap(const Function &F, const FrameLayout &Layout,
                        const FunctionTraits &Traits, Table<Framing> &Blocks) {
  if (Layout.isEmpty())
    return Blocks.assign(F.Blocks.size(), Framing::Bare);

  // Probes overwrite the flags, and an unwinder cannot be told outright whether
  // the return address is signed.
  if (Traits.ShrinkWrap && F.Order.size() > 1 && !Layout.SignsReturn &&
      !Traits.ProbeInterval) {
    Blocks.assign(F.Blocks.size(), Framing::Framed);
    ShrinkWrapper Wrapper(F, Blocks);
    Wrapper.findBareBlocks(Layout, Traits);
    Wrapper.frameBlocksWithoutExit();
    unsigned MaxPrologues = Layout.ScalableSaves.empty() ? 2 : 1;
    if (Blocks.front() == Framing::Bare &&
        Wrapper.markOpenings() <= MaxPrologues)
      return;
  }
  Blocks.assign(F.Blocks.size(), Framing::Framed);
  Blocks.front() = Framing::Opens;
}
