//===- Moves.cpp - Copies, spills and reloads -----------------------------===//
//
// A move of a parallel move is ready once nothing else reads its destination.
// What is never ready lies on cycles, each of which one temporary breaks.
//
//===----------------------------------------------------------------------===//

#include "Moves.h"

using namespace riffle;

unsigned riffle::addSlot(Function &F, RegKind Kind) {
  static constexpr uint8_t Sizes[] = {8, 8, 16, 16, 2};
  unsigned Size = Sizes[unsigned(Kind)];
  return F.addObject(
      {.K = Kind >= RegKind::Z ? FrameObject::Scalable : FrameObject::Fixed,
       .Alignment = llvm::Align(Size),
       .Size = Size,
       .IsSpillSlot = true});
}

void Mover::start(Function &Fn) {
  F = &Fn;
  for (auto &Slots : Emergency)
    std::fill(std::begin(Slots), std::end(Slots), -1);
}

Location Mover::emergencySlot(RegKind Kind, unsigned Which) {
  int &Slot = Emergency[Which][unsigned(Kind)];
  if (Slot < 0)
    Slot = addSlot(*F, Kind);
  return Location::slot(Slot);
}

Inst Mover::make(const Move &M, uint32_t Source) {
  Operand To = M.To.isReg() ? Operand::def(M.V, ~0U).in(M.To.reg())
                            : Operand::slot(M.V, M.To.object());
  Operand From = M.From.isReg()    ? Operand::use(M.V, ~0U).in(M.From.reg())
                 : M.From.isSlot() ? Operand::slot(M.V, M.From.object())
                                   : Operand::constant(M.V);
  Op Opcode = !M.To.isReg()     ? Op::Spill
              : M.From.isReg()  ? Op::Copy
              : M.From.isSlot() ? Op::Reload
                                : Op::Materialize;
  if (M.To.isReg())
    F->Frame.Written.insert(M.To.reg());
  return F->makeInst(Opcode, M.To.isReg(), {To, From}, Source,
                     unsigned(M.Kind));
}

void Mover::emitOne(const Move &M) {
  if (M.To.isReg() || M.From.isReg()) {
    Code->push_back(make(M, Origin));
    return;
  }
  // Into a slot from a slot or a constant: by way of a register, which may have
  // to be borrowed.
  Bank B = bankOf(M.Kind);
  Reg Via = B == GeneralBank
                ? MoveScratch
                : makeReg(B, Unused[B] ? std::countr_zero(Unused[B]) : 0);
  bool Borrows = B != GeneralBank && !Unused[B];
  RegKind Whole = B == PredicateBank     ? RegKind::P
                  : F->has(Feature::SVE) ? RegKind::Z
                                         : RegKind::Q;
  if (Borrows)
    Code->push_back(make({emergencySlot(Whole, 1), Via, {}, Whole}, Origin));
  Code->push_back(make({Via, M.From, M.V, M.Kind}, Origin));
  Code->push_back(make({M.To, Via, M.V, M.Kind}, Origin));
  if (Borrows)
    Code->push_back(make({Via, emergencySlot(Whole, 1), {}, Whole}, Origin));
}

/// Notes that one read of \p L is done.
void Mover::release(Location L) {
  Move *Waiting = Writers[L.id()];
  if (--Readers[L.id()] || !Waiting)
    return;
  (L.isReg() ? ReadyOthers : ReadyStores).push_back(Waiting);
  if (L.isReg())
    Unused.insert(L.reg());
}

void Mover::breakCycle(Move &M) {
  Bank B = bankOf(M.Kind);
  Location Temporary = MoveScratch;
  if (WritesSlots || (B != GeneralBank && !Unused[B]))
    Temporary = emergencySlot(M.Kind, 0);
  else if (B != GeneralBank)
    Temporary = makeReg(B, std::countr_zero(Unused[B]));
  emitOne({Temporary, M.From, M.V, M.Kind});
  if (Temporary.id() >= Readers.size()) {
    Readers.resize(Temporary.id() + 1);
    Writers.resize(Temporary.id() + 1);
  }
  ++Readers[Temporary.id()];
  release(std::exchange(M.From, Temporary));
}

void Mover::emit(MutableArrayRef<Move> Moves, RegSet Spare, uint32_t Source,
                 Table<Inst> &Out) {
  Code = &Out;
  Unused = Spare;
  Origin = Source;
  WritesSlots = false;
  if (size_t Size = Location::slot(F->Objects.size()).id();
      Readers.size() < Size) {
    Readers.resize(Size);
    Writers.resize(Size);
  }

  // Each destination starts with a read of its own, so that releasing it finds
  // the moves that are ready at once.
  for (Move &M : Moves) {
    if (M.To == M.From)
      continue;
    ++Readers[M.From.id()];
    ++Readers[M.To.id()];
    Writers[M.To.id()] = &M;
    WritesSlots |= !M.To.isReg();
  }
  for (Move &M : llvm::reverse(Moves))
    if (M.To != M.From)
      release(M.To);

  for (Move *Next = Moves.begin();;) {
    // Stores go first, while the registers yet to be written can serve them.
    while (!ReadyStores.empty() || !ReadyOthers.empty()) {
      Move &M =
          *(ReadyStores.empty() ? ReadyOthers : ReadyStores).pop_back_val();
      emitOne(M);
      if (M.To.isReg())
        Unused.erase(M.To.reg());
      Writers[M.To.id()] = nullptr;
      release(M.From);
    }
    while (Next != Moves.end() && Writers[Next->To.id()] != Next)
      ++Next;
    if (Next == Moves.end())
      return;
    breakCycle(*Next);
  }
}
