//===- ShufflePlan.h - Choose the instructions for a shuffle ----*- C++ -*-===//

#ifndef RIFFLE_LIB_PERMUTE_SHUFFLEPLAN_H
#define RIFFLE_LIB_PERMUTE_SHUFFLEPLAN_H

#include "riffle/Permute/Steps.h"

namespace riffle::permute {

/// A lane of the result that matters, by its first byte.
struct Want {
  uint16_t At;
  Cell From;

  bool operator==(const Want &) const = default;
};

using Wants = SmallVector<Want, 32>;

/// What a Shuffle node asks for.
struct Request {
  /// Sources 1 and 2, without casts. Entry 0 and an unused source are no value.
  Value Sources[3];
  /// A type of the register: Neon or SVE.
  Ty Like;
  unsigned LaneBytes;
  /// In ascending order.
  Wants Lanes;
  bool InLoop;

  Request(const Function &F, Value Shuffle);

  /// Whether all lanes come from the same place.
  bool isSplat() const {
    return llvm::all_of(Lanes, [&](Want W) { return W.From == Lanes[0].From; });
  }
  /// The number of \p V as a source, or 0 if there are two others.
  unsigned addSource(Value V);
  /// Joins lanes that move in pairs, as far as 8 bytes.
  void widenLanes();
  /// Splits each lane into ones of \p Bytes.
  void narrowLanes(unsigned Bytes);
};

/// The lengths that a register of type \p Like can have.
Lengths lengthsOf(const Subtarget &Target, Ty Like);

/// A Shuffle node that does \p R.
Value buildRequest(Builder &B, const Request &R);

/// Whether the node \p Inner goes once \p Outer no longer reads it.
bool isOnlyFor(const Function &F, Value Inner, Value Outer);

/// One step of a plan.
struct Term {
  /// Its operands are these, or else the request's sources by number.
  enum : uint8_t { FirstInner = 3, SecondInner, Unused = Binding::Free };

  StepId Step = CopyStep;
  uint8_t In[2] = {Unused, Unused};
};

/// Copies one lane of a Neon vector into another.
struct Insert {
  uint8_t Bytes;
  Want Lane;
};

struct ShufflePlan {
  enum Kind : uint8_t {
    /// Outer(Inner), and then the inserts.
    Steps,
    /// Each lane is that of one of the inner terms, which a constant chooses.
    Blend,
    /// A table lookup for each source, with a constant index.
    Lookup
  };

  Kind How = Lookup;
  /// A type of the registers on which it works, which may be the Neon part of
  /// an SVE register, or the reverse.
  Ty Like = Ty::None;
  unsigned Cost = 0;
  Term Inner[2], Outer;
  SmallVector<Insert, 3> Inserts;
};

/// The plan lasts as long as \p F.
const ShufflePlan &planShuffle(Function &F, const Request &R);

/// The cost of doing \p R on registers such as \p Like by table lookups.
unsigned lookupCost(const Function &F, const Request &R, Ty Like);
/// The cost of the last step of a Blend.
unsigned blendCost(const Request &R, Ty Like);

/// Takes the lanes that \p R wants from source 2 from \p Second.
Value buildBlend(Builder &B, const Request &R, Ty Like, Value First,
                 Value Second);

/// Builds lookups, and shares the arithmetic on their indices.
class LookupBuilder {
public:
  void reset() { Derived.clear(); }
  Value lookUp(Builder &B, const Request &R, Ty Like);

private:
  Value lookUpInSve(Builder &B, const Request &R);
  Value derive(Builder &B, Op O, Value Constant, int64_t Operand);

  /// By operation and first operand, and by second operand.
  llvm::DenseMap<std::pair<uint64_t, int64_t>, Value> Derived;
};

} // namespace riffle::permute

#endif
