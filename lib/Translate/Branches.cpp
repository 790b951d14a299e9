//===- Branches.cpp - Direct and computed branches ------------------------===//

#include "State.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace riffle;
using llvm::BasicBlock;

void riffle::branchWeights(const llvm::Instruction &I,
                           SmallVectorImpl<uint32_t> &Out) {
  if (I.hasMetadataOtherThanDebugLoc())
    if (const llvm::MDNode *Weights = llvm::getValidBranchWeightMDNode(I))
      llvm::extractFromBranchWeightMD32(Weights, Out);
}

void riffle::translateBranch(Translator &T, const llvm::BranchInst &Branch) {
  const BasicBlock *Taken = Branch.getSuccessor(0);
  if (Branch.isUnconditional() || Branch.getSuccessor(1) == Taken)
    return T.jump(T.edgeTo(Taken));
  SmallVector<uint32_t, 2> Weights;
  branchWeights(Branch, Weights);
  Weights.resize(2);
  Edge IfTrue = T.edgeTo(Taken, Weights[0]);
  Edge IfFalse = T.edgeTo(Branch.getSuccessor(1), Weights[1]);
  T.branch(T.get(Branch.getCondition()), IfTrue, IfFalse);
}

/// Leaves for \p Target if \p Address is its address, and else goes on.
static void testTarget(Translator &T, Value Address, const BasicBlock *Target) {
  // A block without code may share its address with the next one.
  if (llvm::isa<llvm::UnreachableInst>(*Target->getFirstNonPHIIt()))
    return;
  Value Label = T.symbol({.K = SymbolRef::Label, .Target = T.S[Target].Stub});
  BlockId Next = T.F.addBlock();
  Edge Found = T.edgeTo(Target);
  T.branch(T.compare(Predicate::ICMP_EQ, Address, Label), Found, {Next});
  T.appendTo(Next);
}

/// A block's address is that of a stub, which takes the moves for its phis. A
/// stub can serve only one jump. Clang makes one in a function; any further
/// ones compare the address with the targets that they share with it.
void riffle::translateIndirectBranch(Translator &T,
                                     const llvm::IndirectBrInst &Branch) {
  Value Address = T.get(Branch.getAddress());
  llvm::SmallPtrSet<const BasicBlock *, 16> Seen;
  SmallVector<const BasicBlock *, 16> Owned;
  SmallVector<Edge, 16> Stubs;
  for (const BasicBlock *Target : llvm::successors(&Branch)) {
    if (!Seen.insert(Target).second)
      continue;
    if (std::exchange(T.S[Target].StubIsOwned, true)) {
      testTarget(T, Address, Target);
      continue;
    }
    Owned.push_back(Target);
    Stubs.push_back({T.S[Target].Stub});
  }
  if (Owned.empty()) {
    T.node(Op::Unreachable, Ty::None, {});
    return;
  }
  T.site(Op::IndirectJump, {.Inputs = Port{AnyGeneral}}, {}, Address);
  T.setEdges(Stubs);
  for (const BasicBlock *Target : Owned) {
    T.appendTo(T.S[Target].Stub);
    T.jump(T.edgeTo(Target));
  }
}
