//===- Spills.cpp - Where values are stored, and in which slots -----------===//

#include "Spills.h"
#include <queue>

using namespace riffle;

void Spills::start(Function &Fn, Liveness &Values) {
  F = &Fn;
  Live = &Values;
  Records.resize(1);
  Evictions.resize(1);
}

Spills::Record &Spills::record(Value V) {
  uint32_t &Index = (*Live)[V].Spill;
  if (!Index) {
    Index = Records.size();
    Records.push_back({V});
  }
  return Records[Index];
}

void Spills::noteEviction(Value V, Reg From, uint32_t Position,
                          float Frequency) {
  uint32_t Previous = std::exchange(record(V).LastEviction, Evictions.size());
  Evictions.push_back({Position, Previous, Frequency, From});
}

void Spills::cancelEvictions(Value V, uint32_t Position) {
  uint32_t &Last = record(V).LastEviction;
  while (Last && Evictions[Last].Position >= Position)
    Last = Evictions[Last].Previous;
}

void Spills::measure(Record &R, ArrayRef<CodeRange> Ranges) {
  const ValueInfo &Info = (*Live)[R.V];
  R.Definer = *llvm::partition_point(F->Order, [&](BlockId B) {
    return Ranges[unsigned(B)].End <= Info.DefinedAt;
  });
  R.Begin = Info.LiveFrom;
  R.End = Info.LiveUntil;
  if (Info.DefinedIn != Reg::None)
    return;
  // A parameter that arrives in its slot is written on the edges.
  for (IncomingEdge In : (*F)[R.Definer].Preds) {
    R.Begin = std::min(R.Begin, (*F)[In.From].End - 1);
    R.End = std::max(R.End, (*F)[In.From].End - 1);
  }
}

/// Lets a loop variable and its next value share a slot if their lives do not
/// overlap, which saves a copy through memory in each iteration.
void Spills::shareAroundLoop(uint32_t Index) {
  Record &Next = Records[Index];
  const ValueInfo &Info = (*Live)[Next.V];
  if (!Info.Leader || !F->is(Info.Leader, Op::Param) ||
      Info.DefinedIn == Reg::None)
    return;
  ValueInfo &Variable = (*Live)[Info.Leader];
  if (!isReloaded(Variable) || Variable.Kind != Info.Kind ||
      Variable.LiveUntil + F->is(Next.V, Op::Param) > Info.LiveFrom)
    return;
  Record &Owner = Records[Variable.Spill];
  if (Owner.Shares || Next.IsShared ||
      !F->dominates(Owner.Definer, Next.Definer))
    return;
  Next.Shares = Variable.Spill;
  Owner.IsShared = true;
  Owner.End = std::max(Owner.End, Next.End);
  Variable.LiveUntil = Info.LiveUntil + 1;
}

/// A linear scan over the ranges, with a free list for each kind.
void Spills::assignSlots() {
  bool MayReuse =
      llvm::none_of(F->Sites, [](const Site &S) { return S.ReturnsTwice; });
  SmallVector<Record *, 32> Sorted;
  for (uint32_t I = 1; MayReuse && I != Records.size(); ++I)
    if (Records[I].NeedsSlot)
      shareAroundLoop(I);
  for (Record &R : Records)
    if (R.NeedsSlot && !R.Shares)
      Sorted.push_back(&R);
  llvm::sort(Sorted, [](Record *A, Record *B) {
    return std::pair(A->Begin, A) < std::pair(B->Begin, B);
  });

  using Busy = std::pair<uint32_t, unsigned>;
  std::priority_queue<Busy, SmallVector<Busy, 16>, std::greater<>> Slots[5];
  for (Record *R : Sorted) {
    RegKind Kind = (*Live)[R->V].Kind;
    auto &Queue = Slots[unsigned(Kind)];
    if (MayReuse && !Queue.empty() && Queue.top().first < R->Begin) {
      R->Slot = Queue.top().second;
      Queue.pop();
    } else {
      R->Slot = addSlot(*F, Kind);
    }
    Queue.push({R->End, R->Slot});
  }
  for (Record &R : Records)
    if (R.Shares)
      R.Slot = Records[R.Shares].Slot;
}

void Spills::finish(ArrayRef<Inst> Code, ArrayRef<CodeRange> Ranges,
                    Mover &Moves, Table<Insertion> &Insertions) {
  if (llvm::none_of(Records, [](const Record &R) { return R.NeedsSlot; }))
    return;
  for (Record &R : Records)
    if (R.NeedsSlot)
      measure(R, Ranges);
  assignSlots();

  for (const Inst &I : Code)
    if (I.Opcode == Op::Reload)
      if (Operand &From = F->operands(I)[1]; From.Imm < 0)
        From.Imm = slotOf(From.V).object();

  for (const Record &R : Records) {
    const ValueInfo &Info = (*Live)[R.V];
    if (!R.NeedsSlot || Info.DefinedIn == Reg::None)
      continue;
    auto Store = [&](Reg From, uint32_t Position) {
      Move M{slotOf(R.V), From, R.V, Info.Kind};
      Insertions.push_back({Position, Moves.make(M, Code[Position].Source)});
    };
    float Cost = 0;
    for (uint32_t I = R.LastEviction; I; I = Evictions[I].Previous)
      Cost += Evictions[I].Frequency;
    const Block &Definer = (*F)[R.Definer];
    // The margin favours one store over several that run as often in all.
    if (Cost < 0.7F * Definer.Frequency) {
      for (uint32_t I = R.LastEviction; I; I = Evictions[I].Previous)
        Store(Evictions[I].From, Evictions[I].Position);
    } else if (Code[Info.DefinedAt].Opcode == Op::Invoke &&
               Code[Info.DefinedAt - 1].Opcode == Op::InlineAsm) {
      // Assembly that jumps never reaches a store just after it.
      Store(Info.DefinedIn, Info.DefinedAt);
      for (const Edge &E : Definer.Succs)
        if (Live->isLiveIn(R.V, (*F)[E.To]) && (*F)[E.To].Preds.size() == 1 &&
            (*F)[E.To].Params.empty())
          Store(Info.DefinedIn, Ranges[unsigned(E.To)].Begin);
    } else {
      Store(Info.DefinedIn, Info.DefinedAt);
    }
  }
}
