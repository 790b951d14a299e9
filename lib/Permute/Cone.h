//===- Cone.h - A group of permutes with one result -------------*- C++ -*-===//

#ifndef RIFFLE_LIB_PERMUTE_CONE_H
#define RIFFLE_LIB_PERMUTE_CONE_H

#include "Graph.h"

namespace riffle::permute {

/// A link together with those that feed it within a window. What they read from
/// outside the window are the cone's leaves, which are numbered from 1.
class Cone {
public:
  /// With \p SeeZeros, a constant zero is no leaf but source 0.
  void collect(const Function &F, Graph &G, Ref Root, uint32_t Window,
               bool SeeZeros);

  Ref leaf(unsigned Number) const {
    return Number == Binding::Free ? Ref() : Leaves[Number];
  }

  /// The cost of the links that only the root needs, its own included. Those
  /// that run less often than the root do not count.
  unsigned removableCost() const { return Removable; }
  /// A link that has to stay anyway and does \p S, on \p Sources if given.
  Ref findSurvivor(const Graph &G, StepId S, const Ref *Sources) const;

  /// Proves that \p S does what the cone does, at each of \p Range at which the
  /// cone's instructions exist, and gives its sources' leaves.
  std::optional<Binding> prove(const Graph &G, const Sequence &S,
                               Lengths Range);

  /// The links, as text in which leaves are a, b, c and so on.
  std::string describe(const Graph &G) const;
  static std::string leafName(unsigned Number);

private:
  struct Member {
    Ref Link;
    /// For each operand, a leaf's number or, if negative, ~(a member's index).
    int32_t In[2];
    /// Uses by members that go.
    uint32_t LostUses;
    bool Goes;
  };

  using Shape = std::pair<uint64_t, uint64_t>;

  std::optional<Shape> shape(const Graph &G, const Sequence &S,
                             Lengths Range) const;
  std::optional<Binding> compare(const Graph &G, const Sequence &S,
                                 Lengths Range);
  unsigned numberLeaf(const Function &F, Ref R, bool SeeZeros);
  void findRemovable(const Function &F, const Graph &G);
  const Cell *evaluate(const Graph &G, unsigned Bytes, unsigned Step);

  /// Operands come before their users.
  Table<Member> Members;
  SmallVector<Ref, 16> Leaves;
  Table<Ref> Stack;
  Table<Cell> Cells;
  /// Code repeats its small shapes, within a function and from one to the next.
  llvm::DenseMap<Shape, std::optional<Binding>> Proofs;
  unsigned Removable = 0, Unit = 1, LeastBytes = MinBytes;
};

} // namespace riffle::permute

#endif
