//===- StackSlots.cpp - Share the stack between variables -----------------===//
//
// Two allocas can have one frame object if neither's lifetime starts while the
// other's may be under way. The variables are taken 64 at a time, largest
// first, so that a set of them is a word and the cost is linear in the blocks.
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "llvm/IR/CFG.h"
#include <numeric>

using namespace riffle;

namespace {

using VariableSet = uint64_t;

struct BlockLifetimes {
  VariableSet Started = 0, Ended = 0, LiveIn = 0;
};

struct Workspace {
  Table<uint32_t> Variables;
  /// By frame object: its bit in the current group, and the object it moves to.
  Table<VariableSet> Bits;
  Table<uint32_t> Homes;
  /// By IR block.
  Table<BlockLifetimes> Blocks;
};

} // namespace

static constexpr unsigned GroupSize = 64, MaxGroups = 8, MaxRounds = 16;
/// Smaller frames are not worth the time.
static constexpr unsigned MinBytes = 256;

/// Sets LiveIn, or gives false if loops are nested too deeply for that.
static bool findLiveVariables(const Translator::State &S, Workspace &W) {
  W.Blocks.assign(S.Blocks.size(), {});
  for (const LifetimeMarker &M : S.Markers) {
    BlockLifetimes &B = W.Blocks[M.Block];
    (M.Starts ? B.Started : B.Ended) |= W.Bits[M.Object];
    (M.Starts ? B.Ended : B.Started) &= ~W.Bits[M.Object];
  }
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    bool WentBack = false;
    for (const llvm::BasicBlock *BB : llvm::reverse(S.PostOrder)) {
      const BlockLifetimes &B = W.Blocks[BB->getNumber()];
      VariableSet Out = (B.LiveIn & ~B.Ended) | B.Started;
      if (!Out)
        continue;
      for (const llvm::BasicBlock *Next : llvm::successors(BB)) {
        VariableSet &In = W.Blocks[Next->getNumber()].LiveIn;
        WentBack |= Out & ~In && S.Blocks[Next->getNumber()].PostIndex >=
                                     S.Blocks[BB->getNumber()].PostIndex;
        In |= Out;
      }
    }
    if (!WentBack)
      return true;
  }
  return false;
}

static void shareWithin(Translator &T, Workspace &W, ArrayRef<uint32_t> Group) {
  W.Bits.assign(T.F.Objects.size(), 0);
  for (auto [I, Object] : llvm::enumerate(Group))
    W.Bits[Object] = VariableSet(1) << I;
  if (!findLiveVariables(T.S, W))
    return;

  VariableSet LiveAtStart[GroupSize] = {};
  for (const LifetimeMarker &M : T.S.Markers) {
    VariableSet &Live = W.Blocks[M.Block].LiveIn, Bit = W.Bits[M.Object];
    if (Bit && M.Starts)
      LiveAtStart[std::countr_zero(Bit)] |= Live;
    Live = M.Starts ? Live | Bit : Live & ~Bit;
  }

  struct Slot {
    uint32_t Object;
    VariableSet Members, LiveAtStart;
  };
  SmallVector<Slot, 16> Slots;
  for (auto [I, Object] : llvm::enumerate(Group)) {
    VariableSet Bit = W.Bits[Object], Others = LiveAtStart[I];
    Slot *Free = llvm::find_if(Slots, [&](const Slot &S) {
      return !(S.Members & Others) && !(S.LiveAtStart & Bit);
    });
    if (Free == Slots.end()) {
      Slots.push_back({Object, Bit, Others});
      continue;
    }
    Free->Members |= Bit;
    Free->LiveAtStart |= Others;
    W.Homes[Object] = Free->Object;
    FrameObject &Home = T.F.Objects[Free->Object];
    Home.Alignment = std::max(Home.Alignment, T.F.Objects[Object].Alignment);
    Home.MayOverflow |= T.F.Objects[Object].MayOverflow;
  }
}

void riffle::shareStackSlots(Translator &T) {
  Function &F = T.F;
  // A second return may come back into a lifetime that has ended.
  if (T.S.Markers.size() < 3 ||
      llvm::any_of(F.Sites, [](const Site &S) { return S.ReturnsTwice; }))
    return;
  Workspace &W = F.workspace<Workspace>();
  W.Variables.clear();
  W.Bits.assign(F.Objects.size(), 0);
  uint64_t Bytes = 0;
  for (const LifetimeMarker &M : T.S.Markers) {
    if (!M.Starts || std::exchange(W.Bits[M.Object], 1))
      continue;
    W.Variables.push_back(M.Object);
    Bytes += F.Objects[M.Object].Size;
  }
  if (Bytes < MinBytes || W.Variables.size() < 2)
    return;
  llvm::sort(W.Variables, [&](uint32_t A, uint32_t B) {
    return std::tie(F.Objects[B].Size, A) < std::tie(F.Objects[A].Size, B);
  });

  W.Homes.resize_for_overwrite(F.Objects.size());
  std::iota(W.Homes.begin(), W.Homes.end(), 0);
  ArrayRef<uint32_t> Rest =
      ArrayRef(W.Variables).take_front(MaxGroups * GroupSize);
  for (size_t First = 0; First < Rest.size(); First += GroupSize)
    shareWithin(T, W, Rest.drop_front(First).take_front(GroupSize));
  // Frame layout leaves out the objects that nothing names any more.
  for (Node &N : F.Nodes)
    if (N.Opcode == Op::Frame)
      N.Payload =
          (N.Payload & ~int64_t(UINT32_MAX)) | W.Homes[uint32_t(N.Payload)];
}
