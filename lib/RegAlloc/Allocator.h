//===- Allocator.h - Register allocation ------------------------*- C++ -*-===//
//
// Walks the SSA code forward and keeps track of what each register holds. A
// value takes the register that Liveness says would spare it a copy. When none
// is free, the value whose next use is furthest loses its own, and is reloaded
// or made again where it is next needed. So ranges split wherever it helps.
//
// A block starts from the registers of its most frequent predecessor. A loop
// starts with its constants and invariants in registers, and those that it then
// evicts unread are given up before the loop instead. Moves on the other edges
// reconcile the two ends.
//
// Needs:      selected SSA code, in Function::Order.
// Guarantees: see allocateRegisters. No move changes the flags.
// Cost:       one walk back, one forward, and one over the edges.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_REGALLOC_ALLOCATOR_H
#define RIFFLE_LIB_REGALLOC_ALLOCATOR_H

#include "Spills.h"

namespace riffle {

/// Calls \p Visit with each register in \p Mask.
inline void forEachReg(unsigned B, RegMask Mask, auto Visit) {
  for (; Mask; Mask &= Mask - 1)
    Visit(makeReg(Bank(B), std::countr_zero(Mask)));
}

inline Reg firstReg(Bank B, RegMask Mask) {
  return makeReg(B, std::countr_zero(Mask));
}

/// The register \p Delta after \p R, modulo 32.
inline Reg offsetReg(Reg R, int Delta) {
  return makeReg(bankOf(R), (number(R) + Delta) % 32);
}

class Allocator {
public:
  void run(Function &Fn);

private:
  /// The value in each register of a bank; anything where it is not busy.
  struct Row {
    Value Holders[32];

    RegMask equal(auto Other) const {
      RegMask Mask = 0;
      for (unsigned I = 0; I != 32; ++I)
        Mask |= Other(I) == Holders[I] ? RegMask(1) << I : 0;
      return Mask;
    }
  };
  /// What the registers hold at one end of a block. Snapshots share the rows
  /// that nothing wrote in between.
  struct Snapshot {
    RegSet Busy;
    uint32_t Rows[NumBanks];
  };
  struct BlockState {
    Snapshot In, Out;
  };
  /// The moves on one edge: a range of EdgeMoves.
  struct Transfer {
    IncomingEdge Edge;
    uint32_t Begin, End;
    /// The registers that it reads or leaves in place, and that it writes.
    RegSet Needs, Writes;
    bool WritesSlots;
  };

  // Registers.cpp: the register file, and choosing from it.
  void chooseRegisterSets();
  Value holder(Reg R) const { return File[bankOf(R)].Holders[number(R)]; }
  RegMask freeRegs(Bank B) const { return Allocatable[B] & ~Busy[B]; }
  /// The registers that add no save to the prologue.
  RegMask paidRegs(unsigned B) const {
    return Volatile[B] | F->Frame.Written[B];
  }
  void hold(Reg R, Value V) {
    File[bankOf(R)].Holders[number(R)] = V;
    SavedAs[bankOf(R)] = Never;
    Busy.insert(R);
    Live[V].Regs |= maskOf(R);
  }
  void release(Reg R) {
    ValueInfo &Info = Live[holder(R)];
    Info.Regs &= ~maskOf(R);
    Info.LastHeld = Here->Position;
    Busy.erase(R);
  }
  void releaseAll(ValueInfo &Info) {
    Busy[Info.bank()] &= ~std::exchange(Info.Regs, 0);
    Info.LastHeld = Here->Position;
  }
  void forEachBusy(auto Visit) {
    for (unsigned B = 0; B != NumBanks; ++B)
      forEachReg(B, Busy[B], Visit);
  }
  /// Whether a value is not needed after the current instruction.
  bool dies(Value V) const {
    const ValueInfo &Info = Live[V];
    if (Info.NextUse < Here->End)
      return false;
    if (Info.is(ValueInfo::Constant))
      return Info.NextUse == Never && Info.LiveUntil <= Position;
    return !Live.isLiveOut(V, *Here);
  }
  void evict(Reg R);
  void define(Value V, Reg R);
  Reg wish(const ValueInfo &Info) const;
  RegMask safeRegs(const ValueInfo &Info) const;
  Reg cheapest(Bank B, RegMask Free) const;
  Reg chooseFree(Value V, RegMask Allowed);
  Reg chooseVictim(Bank B, RegMask Allowed) const;
  uint64_t remoteness(Value V) const;
  Reg choose(Value V, RegMask Allowed);
  Reg take(Value V, RegMask Allowed);
  Move fetch(Value V, RegMask From, Reg To);
  Move fetch(Value V, Reg To) { return fetch(V, Live[V].Regs, To); }

  // Instructions.cpp: instructions whose operands are independent.
  void allocate(Inst I);
  void allocateWithMoves(Inst I, unsigned Tied);
  void placeInput(Operand &O, RegSet &Locked);
  void chooseForm(Inst &I, unsigned Tied);
  void placeTied(const Inst &I, Operand &O, RegSet &Locked);
  void finishInputs(MutableArrayRef<Operand> Inputs);
  void finishInst(const Inst &I);

  // Constraints.cpp: sites and tuples.
  struct Claims;
  void allocateConstrained(const Inst &I);
  void claimInputs(const Inst &I, Claims &C);
  void claimResults(const Inst &I, Claims &C);
  Reg chooseWindow(ArrayRef<Operand> Tuple, RegMask Blocked);
  RegMask dyingRegs(Bank B) const;
  void rescue(Claims &C);

  // Blocks.cpp: the registers at the start of a block.
  void enterBlock(BlockId Id);
  void leaveBlock(BlockId Id);
  Snapshot save();
  void restore(const Snapshot &S);
  Value holder(const Snapshot &S, Reg R) const {
    return Rows[S.Rows[bankOf(R)]].Holders[number(R)];
  }
  /// The registers of \p S that hold \p V.
  RegMask find(const Snapshot &S, Value V) const {
    Bank B = Live[V].bank();
    if (!S.Busy[B])
      return 0;
    return S.Busy[B] & Rows[S.Rows[B]].equal([V](unsigned) { return V; });
  }
  /// The registers of bank \p B that hold the same in both.
  RegMask agreeing(const Snapshot &X, const Snapshot &Y, unsigned B) const {
    RegMask Both = X.Busy[B] & Y.Busy[B];
    if (!Both || X.Rows[B] == Y.Rows[B])
      return Both;
    const Row &Other = Rows[Y.Rows[B]];
    return Both &
           Rows[X.Rows[B]].equal([&](unsigned I) { return Other.Holders[I]; });
  }
  void dropDead(IncomingEdge Main);
  void agreeWithPredecessors(IncomingEdge Main);
  void prepareForCalls();
  void placeParams(ArrayRef<Reg> Arriving);
  Reg makeRoom(Value V, RegMask Allowed);
  void preloadInvariants();
  void finishLoop(const Loop &L);

  // Edges.cpp: moves between blocks.
  void planEdges();
  void planEdge(IncomingEdge In);
  void emitEdges();
  bool mayPrecedeBranch(const Transfer &T, const Transfer &Other) const;
  void emitTransfer(const Transfer &T, const Transfer *Other);
  BlockId findSplit(const Edge &E) const;
  void assemble();

  // Checker.cpp
  void check();

  Function *F = nullptr;
  Liveness Live;
  Spills Spilled;
  Mover Moves;

  RegSet Allocatable;
  /// Registers that need no saving in the prologue.
  RegSet Volatile;
  Row File[NumBanks];
  /// The entry of Rows that equals each row of File, if any.
  uint32_t SavedAs[NumBanks];
  RegSet Busy;
  /// Free registers that something else hopes for: loop variables, and the
  /// missing members of tuples.
  RegSet LoopRegs, TupleRegs;

  const Block *Here = nullptr;
  uint32_t Position = 0, Source = 0;
  /// The positions of the innermost loop; the whole function outside loops.
  uint32_t LoopBegin = 0, LoopEnd = 0;
  /// The block whose end the register file describes.
  BlockId Loaded = BlockId::None;
  /// What the calls around the current block keep.
  const Preserved *CallsKeep = nullptr;

  Table<Inst> Code, SplitCode, Buffer;
  Table<CodeRange> Ranges;
  Table<BlockState> States;
  Table<Row> Rows;
  Table<RegSet> RegsOfLoop;
  Table<Move> Pending, EdgeMoves;
  Table<Transfer> Transfers;
  /// Chains the blocks that split edges into one block, latest first.
  Table<BlockId> EarlierSplits;
  Table<Insertion> Insertions;
  /// The value that each of EdgeMoves becomes.
  Table<Value> EdgeTargets;
};

} // namespace riffle

#endif
