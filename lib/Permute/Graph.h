//===- Graph.h - The permutes of a function, linked up ----------*- C++ -*-===//
//
// The planner's view of a function: a link for each node that has a lane map,
// with casts left out. Every node keeps its value throughout, so the counts
// here decide only what pays, never what is right.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_PERMUTE_GRAPH_H
#define RIFFLE_LIB_PERMUTE_GRAPH_H

#include "riffle/Permute/Steps.h"

namespace riffle::permute {

/// A link, or any other value. Links compare greater than values, and later
/// links greater than earlier ones. The default is all zeros.
class Ref {
public:
  Ref() = default;
  static Ref value(Value V) { return Ref(V.index()); }
  static Ref link(uint32_t Index) { return Ref(Index | LinkBit); }

  bool isLink() const { return Bits & LinkBit; }
  uint32_t index() const { return Bits & ~LinkBit; }
  explicit operator bool() const { return Bits; }
  auto operator<=>(const Ref &) const = default;

private:
  static constexpr uint32_t LinkBit = 1U << 31;
  explicit Ref(uint32_t Bits) : Bits(Bits) {}
  uint32_t Bits = 0;
};

/// Whether every bit of \p R is known to be zero.
inline bool isZero(const Function &F, Ref R) {
  return !R || (!R.isLink() && isZero(F, Value(R.index())));
}

struct Link {
  const LaneMap *Map;
  /// By the numbers that the map gives its sources.
  Ref In[3];
  Value Node;
  /// All users, and those that are not links.
  uint32_t Uses, OtherUses;
  /// The link is in the window that has this number.
  uint32_t Window;
  /// How many of its users are in the window CountedIn.
  uint32_t UsesInside, CountedIn;
  /// Private to Cone.
  uint32_t Position;
  StepId Step;
  uint8_t Cost, Unit;
};

class Graph {
public:
  void reset() {
    Links.clear();
    HasCopies = false;
  }

  Link &operator[](Ref R) { return Links[R.index()]; }
  const Link &operator[](Ref R) const { return Links[R.index()]; }
  uint32_t size() const { return Links.size(); }

  /// The link or the value that \p V reinterprets.
  Ref find(const Function &F, Value V) const;
  Value valueOf(Ref R) const {
    return R.isLink() ? (*this)[R].Node : Value(R.index());
  }

  /// Adds the node \p V, which does \p P. Its sources must have been added.
  Ref addNode(const Function &F, Value V, const Permute &P);
  /// Counts the users of the cast \p V as users of what it reinterprets.
  void addCast(const Function &F, Value V);
  /// Adds a node that the planner has built, as yet without users.
  Ref addStep(Value V, StepId S, Ref First, Ref Second);

  /// Makes \p R do another step, and drops what only its old one used.
  void change(Ref R, StepId S, Ref First, Ref Second);
  /// Makes \p R read past operands that have become copies.
  void skipCopies(Ref R);

private:
  void retain(Ref R);
  void release(Ref R);

  Table<Link> Links;
  /// The link of each node. Stale entries name a link of another node.
  Table<uint32_t> LinkOfNode;
  Table<Ref> Dying;
  bool HasCopies = false;
};

/// Replaces \p V if it permutes, selects from or reads one splat, to no effect.
/// \p P is what \p V does, if that is known.
bool foldSplat(Builder &B, Value V, const std::optional<Permute> &P);

/// A node that reads one lane of an SVE vector.
struct LaneRead {
  Value Node;
  /// A store can take lane 0 straight from its register.
  bool IsStored = false;
};

/// Makes \p Read read the source of a permute, if that is cheaper.
bool readThroughPermutes(Builder &B, const Graph &G, LaneRead Read);

/// Merges the Shuffle \p V with those that feed it, if that is cheaper.
bool mergeShuffles(Builder &B, Value V);

/// If \p Store stores a shuffle of loads that is shorter when it is
/// done a quadword at a time, does that.
bool splitStoredShuffle(Builder &B, Value Store);

} // namespace riffle::permute

#endif
