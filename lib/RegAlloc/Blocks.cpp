//===- Blocks.cpp - The registers at the start of a block -----------------===//
//
// Nothing here emits code: it only decides what a block expects, and Edges.cpp
// then makes that true on each edge.
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"
#include "riffle/MIR/Frequency.h"

using namespace riffle;

Allocator::Snapshot Allocator::save() {
  Snapshot S{Busy, {}};
  for (unsigned B = 0; B != NumBanks; ++B) {
    if (!Busy[B])
      continue;
    if (SavedAs[B] == Never) {
      SavedAs[B] = Rows.size();
      Rows.push_back(File[B]);
    }
    S.Rows[B] = SavedAs[B];
  }
  return S;
}

void Allocator::restore(const Snapshot &S) {
  Snapshot Now = save();
  for (unsigned B = 0; B != NumBanks; ++B) {
    RegMask Same = agreeing(Now, S, B);
    forEachReg(B, Busy[B] & ~Same, [&](Reg R) { release(R); });
    forEachReg(B, S.Busy[B] & ~Same, [&](Reg R) { hold(R, holder(S, R)); });
    if (SavedAs[B] != S.Rows[B]) {
      File[B] = Rows[S.Rows[B]];
      SavedAs[B] = S.Rows[B];
    }
  }
}

/// Frees the registers whose values the block does not need.
void Allocator::dropDead(IncomingEdge Main) {
  bool Joins = Here->Preds.size() > 1;
  bool Forks = (*F)[Main.From].Succs.size() > 1;
  if (!Forks)
    for (Value Arg : F->edge(Main).Args)
      if (!Live[Arg].is(ValueInfo::Constant) && !Live.isLiveIn(Arg, *Here))
        releaseAll(Live[Arg]);
  forEachBusy([&](Reg R) {
    const ValueInfo &Info = Live[holder(R)];
    if (Info.is(ValueInfo::Constant)
            ? Info.NextUse == Never && Info.LiveUntil <= Position
        : Forks ? !Live.isLiveIn(holder(R), *Here)
                : !Info.is(ValueInfo::Global))
      return release(R);
    // Where paths join, a value keeps one register: the safer, or the last.
    if (RegMask Others = Info.Regs & ~maskOf(R); Others && Joins)
      if (RegMask Safe = (*CallsKeep)[Info.Kind];
          Others & Safe || !(maskOf(R) & Safe))
        release(R);
  });
}

/// Gives up the values that too many of the other paths here have lost, and
/// follows those that have moved a value to where calls keep it.
void Allocator::agreeWithPredecessors(IncomingEdge Main) {
  Snapshot Now = save();
  float Total = 0, Missing[NumRegs];
  Reg Safer[NumRegs];
  RegSet Disputed;
  for (IncomingEdge In : Here->Preds) {
    const Block &From = (*F)[In.From];
    if (From.Position >= Here->Position)
      continue;
    float Weight = frequency(From, F->edge(In));
    Total += Weight;
    const Snapshot &Theirs = States[unsigned(In.From)].Out;
    for (unsigned B = 0; In.From != Main.From && B != NumBanks; ++B) {
      forEachReg(B, Busy[B] & ~agreeing(Now, Theirs, B), [&](Reg R) {
        if (!Disputed.contains(R)) {
          Disputed.insert(R);
          Missing[unsigned(R)] = 0;
          Safer[unsigned(R)] = Reg::None;
        }
        const ValueInfo &Info = Live[holder(R)];
        bool IsLoose =
            Info.is(ValueInfo::Constant) && Info.LiveUntil <= Position;
        RegMask Elsewhere = IsLoose ? 0 : find(Theirs, holder(R));
        if (!Elsewhere)
          Missing[unsigned(R)] += Weight;
        else if (RegMask Safe = safeRegs(Info);
                 Elsewhere & Safe && !(Safe & maskOf(R)))
          Safer[unsigned(R)] = firstReg(Bank(B), Elsewhere & Safe);
      });
    }
  }

  for (unsigned B = 0; B != NumBanks; ++B) {
    forEachReg(B, Disputed[B], [&](Reg R) {
      Value V = holder(R);
      const ValueInfo &Info = Live[V];
      // A loop will want its own values back in any case.
      bool Recurs = Here->Loop &&
                    (Info.is(ValueInfo::Constant) ? Info.LiveUntil > Position
                                                  : Info.LastRead >= LoopBegin);
      float Bearable = Recurs && !Live.callsOften(Here->Loop) ? 0.7F
                       : Info.is(ValueInfo::Constant)         ? 0
                                                              : 0.2F;
      Reg To = Safer[unsigned(R)];
      if (Missing[unsigned(R)] > Bearable * Total) {
        release(R);
      } else if (To != Reg::None && !Busy.contains(To) &&
                 !Now.Busy.contains(To)) {
        release(R);
        hold(To, V);
      }
    });
  }
}

/// A register for \p V at the start of a loop, if need be that of a value that
/// the loop does not use.
Reg Allocator::makeRoom(Value V, RegMask Allowed) {
  Reg R = chooseFree(V, Allowed);
  if (R != Reg::None)
    return R;
  R = chooseVictim(Live[V].bank(), Allowed);
  if (R == Reg::None || Live[holder(R)].NextUse < LoopEnd)
    return Reg::None;
  // A parameter that loses its register here must arrive in its slot.
  if (Value Victim = holder(R);
      F->is(Victim, Op::Param) && &(*F)[(*F)[Victim].Block] == Here) {
    Live[Victim].DefinedIn = Reg::None;
    Spilled.noteReload(Victim);
  }
  release(R);
  return R;
}

/// Before a loop that calls, moves values to where calls keep them.
void Allocator::prepareForCalls() {
  SmallVector<Value, 32> Exposed;
  forEachBusy([&](Reg R) {
    Value V = holder(R);
    if ((*CallsKeep)[Live[V].Kind] & maskOf(R))
      return;
    release(R);
    if (!Live[V].is(ValueInfo::Constant))
      Exposed.push_back(V);
  });
  llvm::sort(Exposed, [&](Value A, Value B) {
    return std::pair(Live[A].NextUse, A.index()) <
           std::pair(Live[B].NextUse, B.index());
  });
  for (Value V : Exposed) {
    RegMask Safe = (*CallsKeep)[Live[V].Kind];
    Reg R = Live[V].NextUse < LoopEnd ? makeRoom(V, Safe) : chooseFree(V, Safe);
    if (R != Reg::None)
      hold(R, V);
  }
}

/// \p Arriving has the register of each argument on the main edge, or none.
void Allocator::placeParams(ArrayRef<Reg> Arriving) {
  bool IsHeader = Here->Loop && F->Loops[Here->Loop].Begin == Here->Position;
  RegSet Open = Allocatable;
  if (Here->IsLandingPad)
    Open[GeneralBank] &= ~maskOf(0, 1);
  auto Place = [&](Value Param, Reg R) {
    define(Param, R);
    if (R == Reg::None)
      return Spilled.noteReload(Param);
    Open.erase(Live[Param].Home = R);
    if (IsHeader)
      RegsOfLoop[Here->Loop].insert(R);
  };

  for (auto [Param, R] : llvm::zip(Here->Params, Arriving)) {
    const ValueInfo &Info = Live[Param];
    if (R == Reg::None || Busy.contains(R) || !Open.contains(R))
      continue;
    RegMask Better = safeRegs(Info) & Info.Suits;
    // A loop's variables should start where its tuples want them.
    if (IsHeader && Info.TupleSize > 1)
      Better = wish(Info) == Reg::None ? Better : maskOf(wish(Info));
    if (Better & maskOf(R) || !(Better & freeRegs(Info.bank())))
      Place(Param, R);
  }
  for (auto [Param, Arrives] : llvm::zip(Here->Params, Arriving)) {
    const ValueInfo &Info = Live[Param];
    if (Info.DefinedIn != Reg::None)
      continue;
    Bank B = Info.bank();
    Reg R = Reg::None;
    if (Info.Home != Reg::None &&
        maskOf(Info.Home) & freeRegs(B) & Open[B] & safeRegs(Info))
      R = Info.Home;
    else if (IsHeader)
      R = makeRoom(Param, Open[B] & safeRegs(Info));
    if (R == Reg::None)
      R = chooseFree(Param, Open[B]);
    if (R == Reg::None && (IsHeader || Arrives != Reg::None)) {
      R = chooseVictim(B, Open[B]);
      if (R != Reg::None)
        release(R);
    }
    Place(Param, R);
  }
}

void Allocator::preloadInvariants() {
  bool Calls = Live.callsOften(Here->Loop);
  RegSet Full;
  for (const Liveness::Invariant &Used : Live.invariants(Here->Loop)) {
    ValueInfo &Info = Live[Used.V];
    RegMask Allowed = Info.Suits & (Calls ? (*CallsKeep)[Info.Kind] : ~0U);
    Bank B = Info.bank();
    if (Here->IsLandingPad && B == GeneralBank)
      Allowed &= ~maskOf(0, 1);
    if (!(Info.Regs & Allowed) && Allowed & ~Full[B]) {
      Reg R = makeRoom(Used.V, Allowed);
      if (R == Reg::None) {
        Full[B] |= Allowed;
      } else {
        releaseAll(Info);
        hold(R, Used.V);
      }
    }
    if (Info.Regs && Info.is(ValueInfo::Constant))
      Info.LiveUntil = std::max(Info.LiveUntil, LoopEnd);
  }
  // Other constants would have to be kept up on the back edge.
  forEachBusy([&](Reg R) {
    const ValueInfo &Info = Live[holder(R)];
    if (Info.is(ValueInfo::Constant) && Info.NextUse < LoopEnd &&
        Info.LiveUntil < LoopEnd)
      release(R);
  });
}

void Allocator::enterBlock(BlockId Id) {
  Here = &(*F)[Id];
  Position = Here->Begin;
  Ranges[unsigned(Id)].Begin = Code.size();
  const Loop &L = F->Loops[Here->Loop];
  LoopBegin = (*F)[L.Header].Begin;
  LoopEnd = (*F)[F->Order[L.End - 1]].End;
  TupleRegs = {};
  CallsKeep = &Live.callsKeep(Live.callsOften(Here->Loop) ? Here->Loop : 0);
  if (Here->Preds.empty())
    return;
  bool IsHeader = L.Header == Id;
  if (IsHeader)
    RegsOfLoop[Here->Loop] = RegsOfLoop[L.Parent];
  LoopRegs = RegsOfLoop[Here->Loop];

  IncomingEdge Main{};
  float Most = -1;
  for (IncomingEdge In : Here->Preds) {
    float Weight = frequency((*F)[In.From], F->edge(In));
    if ((*F)[In.From].Position < Here->Position && Weight >= Most) {
      Most = Weight;
      Main = In;
    }
  }
  if (Main.From != Loaded)
    restore(States[unsigned(Main.From)].Out);

  SmallVector<Reg, 32> Arriving;
  for (auto [Arg, Param] : llvm::zip(F->edge(Main).Args, Here->Params)) {
    RegMask Regs = Live[Arg].Regs, Safe = Regs & safeRegs(Live[Param]);
    Arriving.push_back(Regs ? firstReg(Live[Arg].bank(), Safe ? Safe : Regs)
                            : Reg::None);
  }
  dropDead(Main);
  if (Here->Preds.size() > 1 && !IsHeader)
    agreeWithPredecessors(Main);
  if (IsHeader && Live.callsOften(Here->Loop))
    prepareForCalls();
  if (!Here->Params.empty())
    placeParams(Arriving);
  if (IsHeader) {
    LoopRegs = RegsOfLoop[Here->Loop];
    preloadInvariants();
  }
  States[unsigned(Id)].In = save();
}

/// A value that \p L neither read nor kept need not enter it at all.
void Allocator::finishLoop(const Loop &L) {
  const Block &Header = (*F)[L.Header];
  IncomingEdge Latch =
      *llvm::max_element(Header.Preds, [&](IncomingEdge A, IncomingEdge B) {
        auto Rank = [&](IncomingEdge In) {
          return std::pair(In.From != L.Preheader,
                           frequency((*F)[In.From], F->edge(In)));
        };
        return Rank(A) < Rank(B);
      });
  const Snapshot &AtLatch = States[unsigned(Latch.From)].Out;
  const Snapshot Start = States[unsigned(L.Header)].In;
  auto GiveUp = [&](Reg R) {
    Value V = holder(Start, R);
    const ValueInfo &Info = Live[V];
    if (Info.LastRead >= Header.Begin ||
        (Info.LiveFrom >= Header.Begin && !Info.is(ValueInfo::Constant)) ||
        find(AtLatch, V))
      return;
    uint32_t End = Info.Regs ? L.End : std::min(L.End, Info.LastHeld + 1);
    for (uint32_t I = L.Begin; I < End; ++I) {
      BlockState &State = States[unsigned(F->Order[I])];
      RegMask Entering = find(State.In, V);
      // An inner loop that starts without the value never has it.
      if (const Loop &Inner = F->Loops[(*F)[F->Order[I]].Loop];
          !Entering && Inner.Begin == I) {
        I = Inner.End - 1;
        continue;
      }
      State.In.Busy[Info.bank()] &= ~Entering;
      State.Out.Busy[Info.bank()] &= ~find(State.Out, V);
    }
    if (!Info.is(ValueInfo::Constant))
      Spilled.cancelEvictions(V, Ranges[unsigned(L.Header)].Begin);
    Loaded = BlockId::None;
  };
  for (unsigned B = 0; B != NumBanks; ++B)
    forEachReg(B, Start.Busy[B] & ~agreeing(Start, AtLatch, B), GiveUp);
}

void Allocator::leaveBlock(BlockId Id) {
  Ranges[unsigned(Id)].End = Code.size();
  for (const Edge &E : Here->Succs) {
    for (Value Arg : E.Args) {
      Live[Arg].NextUse = Live.AfterArgs.pop_back_val();
      Live[Arg].LastRead = Here->End - 1;
    }
  }
  Loaded = Id;
  if (!Here->Succs.empty())
    States[unsigned(Id)].Out = save();
  for (uint32_t Index = Here->Loop;
       Index && F->Loops[Index].End == Here->Position + 1;
       Index = F->Loops[Index].Parent)
    finishLoop(F->Loops[Index]);
}
