//===- Liveness.cpp - What the allocator knows beforehand -----------------===//
//
// In SSA a backward walk meets all of a value's uses before its definition. At
// the definition, a walk up from the uses marks the blocks in between. When
// those walks exceed a budget that is linear in the function, the remaining
// values get one interval each.
//
//===----------------------------------------------------------------------===//

#include "Liveness.h"
#include "riffle/MIR/Frequency.h"

using namespace riffle;

/// Code that runs this much less often than other code may pay for it.
static constexpr float Seldom = 8;

static void intersect(Preserved &A, const Preserved &B) {
  for (unsigned I = 0; I != NumBanks; ++I)
    A.Whole[I] &= B.Whole[I];
  A.Low64 &= B.Low64;
  A.Low128 &= B.Low128;
}

uint32_t Liveness::noteUse(Value V, uint32_t Position) {
  ValueInfo &Info = (*this)[V];
  if (Info.NextUse >= BlockEnd && !Info.is(ValueInfo::Constant)) {
    UseLists.push_back({Current, Position, Info.Link});
    Info.Link = UseLists.size() - 1;
    Info.LiveUntil = std::max(Info.LiveUntil, Position);
  }
  return std::exchange(Info.NextUse, Position);
}

void Liveness::noteInvariant(Value V, const Block &User, BlockId Definer) {
  // Hoisting through more levels than these gains next to nothing.
  uint32_t Index = User.Loop;
  for (unsigned Level = 0; Index && Level != 3; ++Level) {
    const Loop &L = F->Loops[Index];
    if (F->contains(L, Definer))
      return;
    if (User.Frequency * Seldom >= (*F)[L.Header].Frequency)
      Invariants.push_back({Index, User.Frequency, V});
    Index = L.Parent;
  }
}

/// Sets a bit of the newest range, and returns whether it was clear.
inline bool Liveness::mark(uint32_t Position, unsigned Which) {
  Range &R = Ranges.back();
  uint32_t Offset = Position - R.FirstBlock;
  for (; R.Words <= Offset / 32; ++R.Words, --Budget)
    Bits.push_back(0);
  uint64_t &Word = Bits[R.FirstWord + Offset / 32];
  uint64_t Bit = uint64_t(1) << (Offset % 32 * 2 + Which);
  return !(std::exchange(Word, Word | Bit) & Bit);
}

void Liveness::markLoop(const Loop &L) {
  mark(L.End - 1, 1);
  const Range &R = Ranges.back();
  uint32_t Bit = 2 * (L.Begin - R.FirstBlock), End = 2 * (L.End - R.FirstBlock);
  for (uint32_t Count; Bit != End; Bit += Count, --Budget) {
    Count = std::min(64 - Bit % 64, End - Bit);
    Bits[R.FirstWord + Bit / 64] |= ~uint64_t(0) >> (64 - Count) << Bit % 64;
  }
}

/// Returns the frequency of the hottest call in the range.
float Liveness::markRange(Value V, uint32_t Uses) {
  ValueInfo &Info = (*this)[V];
  uint32_t First = (*F)[Current].Position;
  float Hottest = NextCall == Never ? 0 : Frequency;
  auto Enter = [&](const Block &B) {
    if (!mark(B.Position, 0))
      return;
    // What is live anywhere in a loop that does not define it is live all over.
    uint32_t Outer = 0;
    for (uint32_t I = B.Loop; F->Loops[I].Begin > First; --Budget)
      I = F->Loops[Outer = I].Parent;
    if (!Outer)
      return Work.push_back(&B);
    const Loop &L = F->Loops[Outer];
    markLoop(L);
    Hottest = std::max(Hottest, LoopCalls[Outer].Hottest);
    Info.LiveUntil =
        std::max(Info.LiveUntil, (*F)[F->Order[L.End - 1]].End - 1);
    Work.push_back(&(*F)[L.Header]);
  };

  for (uint32_t I = Uses; I; I = UseLists[I].Next) {
    const Use &U = UseLists[I];
    if (U.Block == Current)
      continue;
    const Block &B = (*F)[U.Block];
    if (FirstCalls[unsigned(U.Block)] < U.Position)
      Hottest = std::max(Hottest, B.Frequency);
    if (B.Loop)
      noteInvariant(V, B, Current);
    if (!Info.is(ValueInfo::Approximate))
      Enter(B);
  }
  while (!Work.empty()) {
    ArrayRef<IncomingEdge> Preds = Work.pop_back_val()->Preds;
    Budget -= Preds.size();
    for (IncomingEdge In : Preds) {
      const Block &B = (*F)[In.From];
      if (!mark(B.Position, 1) || In.From == Current)
        continue;
      Info.LiveUntil = std::max(Info.LiveUntil, B.End - 1);
      if (FirstCalls[unsigned(In.From)] != Never)
        Hottest = std::max(Hottest, B.Frequency);
      Enter(B);
    }
  }
  return Hottest;
}

void Liveness::approximateRange(ValueInfo &Info) {
  if (CycleEnds.empty()) {
    // Runs of positions that edges going backwards tie together.
    CycleEnds.resize(F->Order.size());
    for (uint32_t First = 0, Last = 0, I = 0; I != F->Order.size(); ++I) {
      for (IncomingEdge In : (*F)[F->Order[I]].Preds)
        Last = std::max(Last, (*F)[In.From].Position);
      for (; I >= Last && First <= I; ++First)
        CycleEnds[First] = I;
    }
  }
  const BlockId *Last = llvm::partition_point(
      F->Order, [&](BlockId B) { return (*F)[B].End <= Info.LiveUntil; });
  Ranges.back().LastBlock = CycleEnds[Last - F->Order.begin()];
  Info.LiveUntil = (*F)[F->Order[Ranges.back().LastBlock]].End - 1;
  Info.Flags |= ValueInfo::Approximate;
}

bool Liveness::testApproximately(const ValueInfo &Info, const Block &B,
                                 unsigned Which) const {
  const Block &Definer = (*F)[F->Order[Ranges[Info.Link].FirstBlock]];
  return B.Position <= Ranges[Info.Link].LastBlock &&
         B.DomFirst + Which > Definer.DomFirst && B.DomFirst <= Definer.DomLast;
}

void Liveness::noteDef(Value V) {
  ValueInfo &Info = (*this)[V];
  bool Crosses = NextCall < Info.LiveUntil;
  if (Info.LiveUntil >= BlockEnd) {
    uint32_t Uses = std::exchange(Info.Link, Ranges.size());
    Ranges.push_back({(*F)[Current].Position, uint32_t(Bits.size()), 0, 0});
    Info.Flags |= ValueInfo::Global;
    if (Budget < 0)
      approximateRange(Info);
    Crosses = markRange(V, Uses) * Seldom >= Frequency;
  }
  if (!Crosses)
    return;
  Info.Flags |= ValueInfo::CrossesCall;
  // A loop variable and its next value should agree on a register.
  if (Info.Leader && F->is(Info.Leader, Op::Param) &&
      F->dominates((*F)[Info.Leader].Block, Current))
    (*this)[Info.Leader].Flags |= ValueInfo::CrossesCall;
}

void Liveness::noteWishes(const Inst &I, const Operand &O) {
  ValueInfo &Info = (*this)[O.V];
  auto Wish = [&](Value Leader, unsigned Delta, unsigned Size, Reg Fixed) {
    if (Frequency < Info.Weight)
      return;
    Info.Weight = Frequency;
    Info.Leader = Leader;
    Info.Delta = Delta;
    Info.TupleSize = Size;
    Info.Fixed = Fixed;
  };
  if (std::has_single_bit(O.Allowed))
    return Wish({}, 0, 1, makeReg(Info.bank(), std::countr_zero(O.Allowed)));

  ArrayRef<Operand> Ops = F->operands(I);
  const Operand *First = &O, *End = &O + 1;
  while (First->Flags & Operand::Follows)
    --First;
  while (End != Ops.end() && End->Flags & Operand::Follows)
    ++End;
  if (End - First > 1)
    return Wish(First->V, &O - First, End - First, Reg::None);

  if (O.TiedTo < 0 || Info.is(ValueInfo::Constant))
    return;
  // Of an instruction's uses of one value, the last knows what comes after.
  const Operand *Last = &Ops.back();
  while (Last->K != Operand::Use || Last->V != O.V)
    --Last;
  if (Last->NextUse < BlockEnd)
    return;
  const ValueInfo &Result = (*this)[Ops[O.TiedTo].V];
  if (Result.Suits & Info.Suits)
    Info.Suits &= Result.Suits;
  if (Result.Weight)
    Wish(Result.Leader, Result.Delta, Result.TupleSize, Result.Fixed);
}

void Liveness::scanInst(const Inst &I, uint32_t Position) {
  MutableArrayRef<Operand> Ops = F->operands(I);
  for (const Operand &O : Ops.take_front(I.NumDefs))
    if (O.K == Operand::Def)
      noteDef(O.V);

  if (hasSite(I.Opcode) && I.Opcode != Op::TailCall) {
    const Preserved &Keeps = F->Sites[I.Aux].Keeps;
    intersect(F->Frame.SitesKeep, Keeps);
    if (I.Opcode == Op::Call) {
      NextCall = FirstCalls[unsigned(Current)] = Position;
      Calls &Here = LoopCalls[(*F)[Current].Loop];
      Here.Hottest = std::max(Here.Hottest, Frequency);
      if (!(*F)[Current].Cold)
        intersect(Here.Keep, Keeps);
    }
  }

  bool InTuple = false;
  for (Operand &O : llvm::reverse(Ops.drop_front(I.NumDefs))) {
    bool Leads = std::exchange(InTuple, O.Flags & Operand::Follows);
    if (O.K != Operand::Use)
      continue;
    O.NextUse = noteUse(O.V, Position);
    ValueInfo &Info = (*this)[O.V];
    bool IsFixed = std::has_single_bit(O.Allowed);
    if (!IsFixed && !InTuple && O.Allowed <= maskOf(0, 15)) {
      if (Info.Suits & O.Allowed)
        Info.Suits &= O.Allowed;
      if (RegMask &Few = Scarce[Info.bank()]; !Few || O.Allowed < Few)
        Few = O.Allowed;
    }
    if (IsFixed || InTuple || Leads || O.TiedTo >= 0)
      noteWishes(I, O);
    // A constant that would only be copied is as cheaply made in place.
    if (Info.Flags == ValueInfo::Constant && !IsFixed && (*F)[Current].Loop &&
        std::exchange(Info.Link, BlockEnd) != BlockEnd)
      noteInvariant(O.V, (*F)[Current], BlockId::Entry);
  }
}

void Liveness::scanEdges(const Block &B) {
  for (const Edge &E : llvm::reverse(B.Succs)) {
    float Weight = frequency(B, E);
    for (size_t I = E.Args.size(); I-- != 0;) {
      Value Arg = E.Args[I], Param = (*F)[E.To].Params[I];
      AfterArgs.push_back(noteUse(Arg, B.End - 1));
      ValueInfo &Info = (*this)[Arg];
      if (Weight > Info.Weight && Arg != Param &&
          !Info.is(ValueInfo::Constant)) {
        Info.Weight = Weight;
        Info.Leader = Param;
        Info.Delta = 0;
        Info.TupleSize = 1;
      }
    }
  }
}

void Liveness::compute(Function &Fn) {
  F = &Fn;
  Values.resize_for_overwrite(Fn.Nodes.size());
  for (auto [Info, N] : llvm::zip(Values, Fn.Nodes))
    Info = {.Kind = regKind(N.Type),
            .Flags =
                uint8_t((isConstant(N.Opcode) ? ValueInfo::Constant : 0) |
                        (N.Opcode == Op::Undef ? ValueInfo::Undefined : 0))};
  UseLists.resize(1);
  Ranges.clear();
  Bits.clear();
  Invariants.clear();
  CycleEnds.clear();
  AfterArgs.clear();
  FirstCalls.assign(Fn.Blocks.size(), Never);
  LoopCalls.assign(Fn.Loops.size(), {});
  Scarce = {};
  Budget = 4096 + 64 * int64_t(Fn.Insts.size());

  for (BlockId Id : llvm::reverse(Fn.Order)) {
    const Block &B = Fn[Id];
    Current = Id;
    BlockEnd = B.End;
    Frequency = B.Frequency;
    NextCall = Never;
    scanEdges(B);
    for (uint32_t I = B.End; I-- != B.Begin;)
      scanInst(Fn.Insts[I], I);
    for (Value Param : B.Params)
      noteDef(Param);
    if (const Loop &L = Fn.Loops[B.Loop]; B.Loop && L.Header == Id) {
      Calls &Outer = LoopCalls[L.Parent];
      Outer.Hottest = std::max(Outer.Hottest, LoopCalls[B.Loop].Hottest);
      intersect(Outer.Keep, LoopCalls[B.Loop].Keep);
    }
  }

  llvm::sort(Invariants, [](const Invariant &A, const Invariant &B) {
    return std::tuple(A.Loop, B.Frequency, A.V.index()) <
           std::tuple(B.Loop, A.Frequency, B.V.index());
  });
}

ArrayRef<Liveness::Invariant> Liveness::invariants(uint32_t Loop) const {
  auto Start = [&](uint32_t Index) {
    return llvm::partition_point(
        Invariants, [&](const Invariant &I) { return I.Loop < Index; });
  };
  return {Start(Loop), Start(Loop + 1)};
}

bool Liveness::callsOften(uint32_t Loop) const {
  return LoopCalls[Loop].Hottest * Seldom >=
         (*F)[F->Loops[Loop].Header].Frequency;
}
