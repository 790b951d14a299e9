//===- ReductionTrees.cpp - Reductions that end in one scalar -------------===//

#include "ReductionTrees.h"
#include "llvm/IR/Instruction.h"

using namespace riffle;
using llvm::Instruction;

ReductionTrees::Tree *ReductionTrees::find(const Instruction &Reduction,
                                           Filter Combines, Filter Joins) {
  auto feedsTree = [&](const Instruction &I) {
    return I.hasOneUse() && I.getParent() == Reduction.getParent() &&
           I.user_back()->getParent() == I.getParent() &&
           Combines(*I.user_back());
  };
  if (!feedsTree(Reduction) || !Joins(Reduction))
    return nullptr;
  if (auto Known = Members.find(&Reduction); Known != Members.end())
    return &Trees[Known->second];

  const Instruction *Root = &Reduction;
  while (feedsTree(*Root))
    Root = Root->user_back();

  SmallVector<const Instruction *, 16> Operations = {Root}, Leaves;
  for (unsigned N = 0; N != Operations.size(); ++N)
    for (const llvm::Value *Operand : Operations[N]->operands()) {
      const auto *I = llvm::dyn_cast<Instruction>(Operand);
      if (!I || !feedsTree(*I))
        continue;
      if (Combines(*I))
        Operations.push_back(I);
      else if (Joins(*I))
        Leaves.push_back(I);
    }
  if (Leaves.size() < 2)
    return nullptr;

  Trees.emplace_back().Left = Leaves.size();
  Operations.append(Leaves);
  for (const Instruction *I : Operations)
    Members[I] = Trees.size() - 1;
  return &Trees.back();
}
