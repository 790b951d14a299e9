//===- Liveness.h - What the allocator knows beforehand ---------*- C++ -*-===//
//
// One backward walk finds where each value is live, where it is next used, and
// which register would spare it a copy. A position is an index in
// Function::Insts.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_REGALLOC_LIVENESS_H
#define RIFFLE_LIB_REGALLOC_LIVENESS_H

#include "riffle/MIR/Function.h"

namespace riffle {

inline constexpr uint32_t Never = ~0U;

struct ValueInfo {
  enum Flag : uint8_t {
    Constant = 1,
    Undefined = 2,
    /// Live outside the block that defines it.
    Global = 4,
    /// Live across a call that runs about as often as its definition.
    CrossesCall = 8,
    /// Taken to be live in every dominated block up to LiveUntil.
    Approximate = 16
  };

  uint32_t NextUse = Never;
  /// The last position at which it is live. A constant is only live up to the
  /// end of a loop that keeps it in a register.
  uint32_t LiveUntil = 0;
  /// First its list of uses; then, if Global, its Liveness::Range. For a
  /// constant, the end of the last block that wanted it hoisted.
  uint32_t Link = 0;
  /// The registers that suit all its uses.
  RegMask Suits = ~0U;

  /// It wants Leader's Home plus Delta, or else Fixed. The wish that saves the
  /// most Weight stands.
  Value Leader = {};
  float Weight = 0;
  Reg Fixed = Reg::None, Home = Reg::None;
  uint8_t Delta = 0, TupleSize = 1;

  RegKind Kind;
  uint8_t Flags;

  // The allocator's own.
  Reg DefinedIn = Reg::None;
  /// The registers that hold it now.
  RegMask Regs = 0;
  /// The positions of its definition and of the latest read of a register.
  uint32_t LiveFrom = 0, LastRead = 0;
  /// The index in the allocated code at which DefinedIn first holds it.
  uint32_t DefinedAt = 0;
  /// The position of the last block in which it left a register.
  uint32_t LastHeld = 0;
  /// Its record in Spills, or 0.
  uint32_t Spill = 0;

  bool is(unsigned AnyOf) const { return Flags & AnyOf; }
  Bank bank() const { return bankOf(Kind); }
};

class Liveness {
public:
  /// A constant, or a value from outside, that a loop uses.
  struct Invariant {
    uint32_t Loop;
    float Frequency;
    Value V;
  };

  void compute(Function &F);

  ValueInfo &operator[](Value V) { return Values[V.index()]; }
  const ValueInfo &operator[](Value V) const { return Values[V.index()]; }

  /// Neither counts a block's parameters or the arguments on its edges.
  bool isLiveIn(Value V, const Block &B) const { return test(V, B, 0); }
  bool isLiveOut(Value V, const Block &B) const { return test(V, B, 1); }

  /// Most used first.
  ArrayRef<Invariant> invariants(uint32_t Loop) const;
  bool callsOften(uint32_t Loop) const;
  /// What the calls in a loop, or in the function, keep; cold ones aside.
  const Preserved &callsKeep(uint32_t Loop) const {
    return LoopCalls[Loop].Keep;
  }

  /// ValueInfo::NextUse after each edge argument; the first is at the back.
  Table<uint32_t> AfterArgs;
  /// Registers that some operands cannot do without, such as z0 to z7.
  RegSet Scarce;

private:
  struct Use {
    BlockId Block;
    /// The last in that block.
    uint32_t Position;
    uint32_t Next;
  };
  /// Two bits, in and out, for each block from that of the definition on.
  struct Range {
    uint32_t FirstBlock, FirstWord, Words;
    /// In place of the bits, for an approximate range.
    uint32_t LastBlock;
  };

  struct Calls {
    float Hottest = 0;
    Preserved Keep = Everything;
  };

  bool test(Value V, const Block &B, unsigned Which) const {
    const ValueInfo &Info = (*this)[V];
    if (!Info.is(ValueInfo::Global))
      return false;
    const Range &R = Ranges[Info.Link];
    if (Info.is(ValueInfo::Approximate)) [[unlikely]]
      return testApproximately(Info, B, Which);
    uint32_t Offset = B.Position - R.FirstBlock;
    return Offset / 32 < R.Words &&
           Bits[R.FirstWord + Offset / 32] >> (Offset % 32 * 2 + Which) & 1;
  }
  bool testApproximately(const ValueInfo &Info, const Block &B,
                         unsigned Which) const;

  void scanEdges(const Block &B);
  void scanInst(const Inst &I, uint32_t Position);
  uint32_t noteUse(Value V, uint32_t Position);
  void noteWishes(const Inst &I, const Operand &O);
  void noteDef(Value V);
  void noteInvariant(Value V, const Block &User, BlockId Definer);
  bool mark(uint32_t Position, unsigned Which);
  void markLoop(const Loop &L);
  float markRange(Value V, uint32_t Uses);
  void approximateRange(ValueInfo &Info);

  Function *F = nullptr;
  Table<ValueInfo> Values;
  Table<Use> UseLists;
  Table<Range> Ranges;
  Table<uint64_t> Bits;
  /// The position of each block's first call.
  Table<uint32_t> FirstCalls;
  Table<Calls> LoopCalls;
  Table<Invariant> Invariants;
  Table<const Block *> Work;
  /// For each block position, the end of the cycles around it.
  Table<uint32_t> CycleEnds;
  /// The steps left for exact ranges.
  int64_t Budget = 0;

  BlockId Current = BlockId::None;
  uint32_t BlockEnd = 0, NextCall = Never;
  float Frequency = 1;
};

} // namespace riffle

#endif
