//===- Branches.cpp - Direct and computed branches ------------------------===//

#include "State.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace riffle;
using llvm::BasicBlock;

static constexpr unsigned MaxSplitDepth = 4;

void riffle::branchWeights(const llvm::Instruction &I,
                           SmallVectorImpl<uint32_t> &Out) {
  if (I.hasMetadataOtherThanDebugLoc())
    if (const llvm::MDNode *Weights = llvm::getValidBranchWeightMDNode(I))
      llvm::extractFromBranchWeightMD32(Weights, Out);
}

/// Whether cbz or tbz can test \p Bool without a comparison.
static bool needsNoCompare(const Function &F, Value Bool) {
  if (!F.is(Bool, Op::CSet))
    return true;
  Value Flags = F.operand(Bool, 1);
  return F.is(Flags, Op::Cmp) && F.isConst(F.operand(Flags, 1), 0) &&
         llvm::is_contained({Cond::EQ, Cond::NE, Cond::LT, Cond::GE},
                            F.operand(Bool, 0).cond());
}

/// Branches on the two sides of && or || in turn, unless a conditional compare
/// has joined them and is shorter.
static void branchOn(Translator &T, const llvm::Value *Bool, Edge IfTrue,
                     Edge IfFalse, unsigned Depth = 0) {
  using namespace llvm::PatternMatch;
  Value Whole = T.get(Bool);
  const llvm::Value *First, *Second;
  bool IsAnd = match(Bool, m_LogicalAnd(m_Value(First), m_Value(Second)));
  if ((!IsAnd && !match(Bool, m_LogicalOr(m_Value(First), m_Value(Second)))) ||
      Depth == MaxSplitDepth || !Bool->hasOneUse() ||
      llvm::cast<llvm::Instruction>(Bool)->getParent() != T.S.Block ||
      (T.F.is(Whole, Op::CSet) && !needsNoCompare(T.F, T.get(First)) &&
       !needsNoCompare(T.F, T.get(Second))))
    return T.branch(Whole, IfTrue, IfFalse);

  // The edge that both sides have is taken as often from either.
  Edge &Shared = IsAnd ? IfFalse : IfTrue;
  Shared.Weight = llvm::divideCeil(Shared.Weight, 2);
  Edge Early = T.edge(Shared.To, Shared.Args, Shared.Weight);
  Edge Next{T.F.addBlock(), llvm::SaturatingAdd(IfTrue.Weight, IfFalse.Weight)};
  branchOn(T, First, IsAnd ? Next : Early, IsAnd ? Early : Next, Depth + 1);
  T.appendTo(Next.To);
  branchOn(T, Second, IfTrue, IfFalse, Depth + 1);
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
  branchOn(T, Branch.getCondition(), IfTrue, IfFalse);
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
