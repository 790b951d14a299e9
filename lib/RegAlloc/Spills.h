//===- Spills.h - Where values are stored, and in which slots ---*- C++ -*-===//
//
// Losing its register costs a value nothing unless it is reloaded later. If it
// is, it is stored either once, where it is defined, or wherever it loses its
// register: whichever runs less often.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_REGALLOC_SPILLS_H
#define RIFFLE_LIB_REGALLOC_SPILLS_H

#include "Liveness.h"
#include "Moves.h"

namespace riffle {

/// An instruction to go before index Position of the allocated code.
struct Insertion {
  uint32_t Position;
  Inst I;
};

/// A block's range of the allocated code.
struct CodeRange {
  uint32_t Begin, End;
};

class Spills {
public:
  void start(Function &Fn, Liveness &Values);

  /// \p V, still live, leaves \p From, its last register, at \p Position of the
  /// allocated code.
  void noteEviction(Value V, Reg From, uint32_t Position, float Frequency);
  /// Forgets the evictions of \p V from \p Position on.
  void cancelEvictions(Value V, uint32_t Position);
  void noteReload(Value V) { record(V).NeedsSlot = true; }
  bool isReloaded(const ValueInfo &Info) const {
    return Info.Spill && Records[Info.Spill].NeedsSlot;
  }

  /// Assigns slots, fills them into the reloads of \p Code, and adds the stores
  /// to \p Insertions.
  void finish(ArrayRef<Inst> Code, ArrayRef<CodeRange> Ranges, Mover &Moves,
              Table<Insertion> &Insertions);
  Location slotOf(Value V) const {
    return Location::slot(Records[(*Live)[V].Spill].Slot);
  }

private:
  struct Eviction {
    uint32_t Position, Previous;
    float Frequency;
    Reg From;
  };
  struct Record {
    Value V;
    uint32_t LastEviction = 0;
    bool NeedsSlot = false, IsShared = false;
    /// The record whose slot this one shares, or 0.
    uint32_t Shares = 0;
    /// The positions at which its slot is in use.
    uint32_t Begin = 0, End = 0;
    unsigned Slot = 0;
    BlockId Definer = BlockId::None;
  };

  Record &record(Value V);
  void measure(Record &R, ArrayRef<CodeRange> Ranges);
  void shareAroundLoop(uint32_t Index);
  void assignSlots();

  Function *F = nullptr;
  Liveness *Live = nullptr;
  Table<Record> Records;
  Table<Eviction> Evictions;
};

} // namespace riffle

#endif
