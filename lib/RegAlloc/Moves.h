//===- Moves.h - Copies, spills and reloads ---------------------*- C++ -*-===//

#ifndef RIFFLE_LIB_REGALLOC_MOVES_H
#define RIFFLE_LIB_REGALLOC_MOVES_H

#include "riffle/MIR/Function.h"

namespace riffle {

/// A register, a frame object, or one of two stand-ins.
class Location {
public:
  constexpr Location(Reg R) : Id(unsigned(R)) {}
  /// Where a constant is.
  static constexpr Location nowhere() { return Location(NumRegs); }
  /// A value's own slot, before slots are assigned.
  static constexpr Location ownSlot() { return Location(NumRegs + 1); }
  static constexpr Location slot(unsigned Object) {
    return Location(NumRegs + 2 + Object);
  }

  bool isReg() const { return Id < NumRegs; }
  bool isSlot() const { return Id > NumRegs; }
  Reg reg() const { return Reg(Id); }
  /// -1 for ownSlot.
  int object() const { return int(Id) - int(NumRegs + 2); }
  uint32_t id() const { return Id; }
  bool operator==(const Location &) const = default;

private:
  constexpr explicit Location(uint32_t Id) : Id(Id) {}
  uint32_t Id;
};

struct Move {
  Location To, From;
  Value V;
  RegKind Kind;
};

class Mover {
public:
  void start(Function &Fn);

  /// The instruction for \p M, of which one end is a register.
  Inst make(const Move &M, uint32_t Source);

  /// Appends code that does all of \p Moves at once. It may overwrite the
  /// registers in \p Spare.
  void emit(MutableArrayRef<Move> Moves, RegSet Spare, uint32_t Source,
            Table<Inst> &Out);

private:
  void emitOne(const Move &M);
  void breakCycle(Move &M);
  void release(Location L);
  Location emergencySlot(RegKind Kind, unsigned Which);

  Function *F = nullptr;
  /// For each location: the moves yet to read it, and the one to write it.
  Table<uint32_t> Readers;
  Table<Move *> Writers;
  Table<Move *> ReadyStores, ReadyOthers;
  int Emergency[2][5];

  // The current parallel move.
  Table<Inst> *Code = nullptr;
  RegSet Unused;
  uint32_t Origin = 0;
  bool WritesSlots = false;
};

/// A new spill slot.
unsigned addSlot(Function &F, RegKind Kind);

} // namespace riffle

#endif
