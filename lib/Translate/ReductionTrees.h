//===- ReductionTrees.h - Reductions that end in one scalar -----*- C++ -*-===//
//
// Unrolled loops reduce each row by itself and combine the scalars. Combining
// the vectors instead leaves one reduction:
//
//   reduce(a) + s + reduce(b)   ->   0 + s + reduce(a + b)
//
// This file finds such trees of scalar operations and holds the vector that
// each has gathered so far. Vector/Reduce.cpp does the arithmetic.
//
// Cost: two visits of each operation in a tree that has a reduction.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TRANSLATE_REDUCTIONTREES_H
#define RIFFLE_LIB_TRANSLATE_REDUCTIONTREES_H

#include "riffle/MIR/Function.h"
#include "riffle/Translate/VectorLayout.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace riffle {

class ReductionTrees {
public:
  struct Tree {
    /// The reductions that are still to be translated.
    unsigned Left = 0;
    /// What the others came to. There are no parts before the first.
    VectorShape Shape;
    SmallVector<Value, 4> Parts;
  };
  using Filter = llvm::function_ref<bool(const llvm::Instruction &)>;

  /// The tree that \p Reduction shares with others, or null. \p Combines
  /// accepts the scalar operations, and \p Joins the reductions that may share,
  /// which must be the same ones whichever of a tree's reductions asks.
  Tree *find(const llvm::Instruction &Reduction, Filter Combines, Filter Joins);

  /// Whether \p I gets other operands than the IR says, which voids its flags.
  bool regroups(const llvm::Instruction &I) const {
    return !Members.empty() && Members.contains(&I);
  }

  void clear() {
    Members.clear();
    Trees.clear();
  }

private:
  /// For each operation and reduction of a tree, its index in Trees.
  llvm::DenseMap<const llvm::Instruction *, unsigned> Members;
  SmallVector<Tree, 0> Trees;
};

} // namespace riffle

#endif
