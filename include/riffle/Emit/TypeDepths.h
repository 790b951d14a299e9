//===- TypeDepths.h - Find types that are nested too deeply -----*- C++ -*-===//
//
// LLVM's data layout recurses over a type, so must not be asked about one that
// would exhaust the stack.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_EMIT_TYPEDEPTHS_H
#define RIFFLE_EMIT_TYPEDEPTHS_H

#include "riffle/Emit/Limits.h"
#include "riffle/MIR/Function.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Type.h"
#include <algorithm>

namespace riffle {

/// Remembers the types that it has accepted, so must not outlive their context.
class TypeDepths {
public:
  bool isTooDeep(const llvm::Type *T) {
    return T->isAggregateType() && depth(T, MaxNesting) > MaxNesting;
  }
  void clear() { Known.clear(); }

private:
  /// The levels of \p T, or any number above \p Room if there are more.
  unsigned depth(const llvm::Type *T, unsigned Room) {
    if (unsigned Levels = Known.lookup(T))
      return Levels;
    if (Room == 0)
      return 1;
    unsigned Inner = 0;
    for (const llvm::Type *Member : T->subtypes()) {
      if (Member->isAggregateType())
        Inner = std::max(Inner, depth(Member, Room - 1));
      if (Inner >= Room)
        return Inner + 1;
    }
    return Known[T] = Inner + 1;
  }

  llvm::DenseMap<const llvm::Type *, unsigned> Known;
};

/// Whether \p T can be laid out. If not, \p F fails.
inline bool checkDepth(Function &F, const llvm::Type *T) {
  if (!T->isAggregateType() || !F.workspace<TypeDepths>().isTooDeep(T))
    return true;
  F.fail(TooDeep);
  return false;
}

} // namespace riffle

#endif
