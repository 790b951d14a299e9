//===- Constraints.cpp - Registers for calls and tuples -------------------===//
//
// Operands that constrain one another all claim their registers first. Values
// that the instruction would destroy are then rescued or evicted, and one
// parallel move does the rest.
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"
#include <climits>

using namespace riffle;

struct Allocator::Claims {
  RegSet Inputs, Results;
  /// Results that no other input may share.
  RegSet Early;
  /// The index of the value that each of Inputs is to hold.
  uint32_t Wanted[NumRegs];
  /// Where the inputs are now.
  RegSet Sources;
  const Preserved *Keeps = &Everything;

  Value wanted(Reg R) const { return Value(Wanted[unsigned(R)]); }
  void want(Reg R, Value V) { Wanted[unsigned(R)] = V.index(); }
  /// The registers whose values may not outlast the instruction.
  RegMask disturbed(unsigned B) const {
    return ~Keeps->Whole[B] | Inputs[B] | Results[B] | Sources[B];
  }
  /// The registers that cannot take the input \p V.
  RegMask closedTo(Value V, Bank B) const {
    RegMask Closed = Early[B];
    forEachReg(B, Inputs[B], [&](Reg R) {
      if (wanted(R) != V)
        Closed |= maskOf(R);
    });
    return Closed;
  }
};

/// The operand at the front of \p Ops, with those that follow it in a tuple.
static MutableArrayRef<Operand> frontTuple(MutableArrayRef<Operand> Ops) {
  size_t Size = 1;
  while (Size != Ops.size() && Ops[Size].Flags & Operand::Follows)
    ++Size;
  return Ops.take_front(Size);
}

/// Calls \p Visit for each virtual operand or tuple, the most constrained
/// first.
static void forEachGroup(MutableArrayRef<Operand> Ops, auto Visit) {
  for (unsigned Round = 0; Round != 3; ++Round) {
    bool Done = true;
    for (MutableArrayRef<Operand> Rest = Ops; !Rest.empty();) {
      MutableArrayRef<Operand> Group = frontTuple(Rest);
      Rest = Rest.drop_front(Group.size());
      if (!Group[0].isVirtual() || Group[0].R != Reg::None)
        continue;
      int Choices = std::popcount(Group[0].Allowed);
      if (Round == 2 || Choices == 1 ||
          (Round == 1 && (Group.size() > 1 || Choices <= 16)))
        Visit(Group);
      else
        Done = false;
    }
    if (Done)
      return;
  }
}

/// The registers whose values are not needed after the current instruction.
RegMask Allocator::dyingRegs(Bank B) const {
  RegMask Dying = 0;
  forEachReg(B, Busy[B],
             [&](Reg R) { Dying |= dies(holder(R)) ? maskOf(R) : 0; });
  return Dying;
}

/// The first of the consecutive registers that cost \p Tuple the fewest moves.
Reg Allocator::chooseWindow(ArrayRef<Operand> Tuple, RegMask Blocked) {
  Bank B = Live[Tuple[0].V].bank();
  RegMask Starts = Tuple[0].Allowed;
  for (unsigned I = 0; I != Tuple.size(); ++I)
    Starts &= std::rotr(Allocatable[B] & ~Blocked, I);

  // Registers to stay out of, by what they would cost.
  RegMask Occupied = Busy[B] & ~dyingRegs(B), Unsaved = ~paidRegs(B);
  RegMask Hoped = LoopRegs[B] | TupleRegs[B];
  SmallVector<RegMask, 4> Ideal;
  for (const Operand &O : Tuple) {
    Reg Wish = O.K == Operand::Def ? wish(Live[O.V]) : Reg::None;
    Ideal.push_back(Wish == Reg::None ? Live[O.V].Regs : maskOf(Wish));
  }

  Reg Best = Reg::None;
  int Least = INT_MAX;
  forEachReg(B, Starts, [&](Reg Start) {
    int Cost = 0;
    for (auto [I, O] : llvm::enumerate(Tuple)) {
      RegMask R = maskOf(offsetReg(Start, I));
      bool InPlace = R & Ideal[I];
      bool Overwrites = !InPlace || O.K == Operand::Def || O.TiedTo >= 0;
      Cost += (InPlace ? 0 : 8) + (Overwrites && R & Occupied ? 10 : 0) +
              (R & Unsaved ? (Here->Loop ? 2 : 12) : 0) +
              (!InPlace && R & Hoped ? 4 : 0) + (R & maskOf(0, 7) ? 1 : 0);
    }
    if (Cost < Least) {
      Least = Cost;
      Best = Start;
    }
  });
  return Best;
}

static void failToClaim(Function &F, MutableArrayRef<Operand> Group, Bank B) {
  F.fail("the operands of inline assembly or a call need more registers than "
         "there are; use fewer, or relax their constraints");
  for (Operand &O : Group)
    O.R = makeReg(B, 0);
}

void Allocator::claimInputs(const Inst &I, Claims &C) {
  MutableArrayRef<Operand> Ops = F->operands(I);
  forEachGroup(Ops.drop_front(I.NumDefs), [&](MutableArrayRef<Operand> Group) {
    Operand &First = Group[0];
    const ValueInfo &Info = Live[First.V];
    Bank B = Info.bank();
    const Operand *Result = First.TiedTo < 0 ? nullptr : &Ops[First.TiedTo];
    Reg Start;
    if (Result && Result->R != Reg::None) {
      Start = Result->R;
    } else if (std::has_single_bit(First.Allowed)) {
      Start = firstReg(B, First.Allowed);
    } else if (Group.size() > 1) {
      Start = chooseWindow(Group, C.Inputs[B] | C.Results[B]);
    } else {
      RegMask Open = First.Allowed & ~C.closedTo(First.V, B);
      if (Result)
        Open &= Result->Allowed & ~(C.Inputs[B] | C.Results[B]);
      // Assembly may overwrite what it clobbers before it reads its inputs.
      if (I.Opcode == Op::InlineAsm || I.Opcode == Op::Sequence)
        Open &= (*C.Keeps)[Info.Kind];
      RegMask InPlace = Info.Regs & Open;
      Start = InPlace ? firstReg(B, InPlace) : choose(First.V, Open);
      // A port may offer nothing but registers that are never allocated.
      if (Start == Reg::None && Open & maskOf(16, 17) &&
          I.Opcode == Op::TailCall)
        Start = firstReg(B, Open & maskOf(16, 17));
    }
    if (Start == Reg::None)
      return failToClaim(*F, Group, B);

    for (auto [N, O] : llvm::enumerate(Group)) {
      C.Inputs.insert(O.R = offsetReg(Start, N));
      C.want(O.R, O.V);
      C.Sources[B] |= Live[O.V].Regs;
      if (O.TiedTo >= 0) {
        C.Results.insert(Ops[O.TiedTo].R = O.R);
        C.Early.insert(O.R);
      }
    }
  });
}

void Allocator::claimResults(const Inst &I, Claims &C) {
  forEachGroup(F->operands(I).take_front(I.NumDefs),
               [&](MutableArrayRef<Operand> Group) {
                 Operand &First = Group[0];
                 const ValueInfo &Info = Live[First.V];
                 Bank B = Info.bank();
                 RegMask Blocked = C.Results[B];
                 if (First.Flags & Operand::Early)
                   Blocked |= C.Inputs[B];
                 if (I.Opcode == Op::InlineAsm || I.Opcode == Op::Sequence)
                   Blocked |= ~(*C.Keeps)[Info.Kind];
                 Reg Start;
                 if (Group.size() > 1) {
                   Start = chooseWindow(Group, Blocked);
                 } else {
                   // The registers of inputs that die here are as good as free.
                   RegMask Dying = dyingRegs(B);
                   Busy[B] ^= Dying;
                   Start = choose(First.V, First.Allowed & ~Blocked);
                   Busy[B] ^= Dying;
                 }
                 if (Start == Reg::None)
                   return failToClaim(*F, Group, B);
                 for (auto [N, O] : llvm::enumerate(Group))
                   C.Results.insert(O.R = offsetReg(Start, N));
               });
}

/// Plans a move for each live value that would be left without a register, if
/// a safe one is to be had, and otherwise evicts it.
void Allocator::rescue(Claims &C) {
  SmallVector<Reg, 32> Threatened;
  // Registers that hold nothing of lasting value.
  RegSet Vacant;
  auto Examine = [&](Reg R) {
    Value V = holder(R);
    const ValueInfo &Info = Live[V];
    Bank B = bankOf(R);
    RegMask Safe = (*C.Keeps)[Info.Kind] & ~C.Results[B];
    if (Safe & ~C.Inputs[B] & maskOf(R) && Info.LastRead != Position)
      return;
    if (dies(V))
      return Vacant.insert(R);
    RegMask Stays = Info.Regs & ~C.Inputs[B];
    forEachReg(B, C.Inputs[B] & Safe, [&](Reg Claimed) {
      Stays |= C.wanted(Claimed) == V ? maskOf(Claimed) : 0;
    });
    if (!(Stays & Safe) && R == firstReg(B, Info.Regs))
      Threatened.push_back(R);
  };
  for (unsigned B = 0; B != NumBanks; ++B) {
    // A value's first register speaks for it.
    RegMask Doubtful = 0;
    forEachReg(B, Busy[B] & C.disturbed(B),
               [&](Reg R) { Doubtful |= Live[holder(R)].Regs; });
    forEachReg(B, Doubtful, Examine);
  }
  if (Threatened.size() > 1)
    llvm::sort(Threatened, [&](Reg A, Reg B) {
      return std::pair(remoteness(holder(A)), A) <
             std::pair(remoteness(holder(B)), B);
    });

  RegSet Taken;
  for (Reg R : Threatened) {
    Value V = holder(R);
    ValueInfo &Info = Live[V];
    Bank B = bankOf(R);
    RegMask Open =
        (*C.Keeps)[Info.Kind] & ~(C.Inputs[B] | C.Results[B] | Taken[B]);
    // Changing places with an input would take a third move.
    if (C.Inputs.contains(R))
      Open &= ~Live[C.wanted(R)].Regs;
    bool IsCall = !(Open & Volatile[B] & Allocatable[B]);
    // A rare call is not worth a save in the prologue.
    if (IsCall && (Here->Cold || (!Info.is(ValueInfo::CrossesCall) &&
                                  Here->Frequency < 0.25F)))
      Open &= F->Frame.Written[B];
    bool Worthwhile =
        Info.is(ValueInfo::Constant)
            ? !IsCall && Info.LiveUntil > Position
            : !IsCall || !Spilled.isReloaded(Info) || Info.NextUse < Here->End;
    Busy[B] ^= Vacant[B];
    Reg To = Worthwhile ? chooseFree(V, Open) : Reg::None;
    Busy[B] ^= Vacant[B];
    if (To != Reg::None) {
      Taken.insert(To);
      Pending.push_back({To, R, V, Info.Kind});
      Info.LastRead = Position;
    } else if (!Info.is(ValueInfo::Constant)) {
      Spilled.noteEviction(V, R, Code.size(), Here->Frequency);
    }
  }
}

void Allocator::allocateConstrained(const Inst &I) {
  Claims C;
  if (hasSite(I.Opcode)) {
    static constexpr Preserved Nothing;
    const Site &S = F->Sites[I.Aux];
    C.Keeps = S.ReturnsTwice ? &Nothing : &S.Keeps;
  }
  for (Operand &O : F->operands(I).take_front(I.NumDefs)) {
    if (O.K != Operand::Def || !std::has_single_bit(O.Allowed))
      continue;
    C.Results.insert(O.R = firstReg(Live[O.V].bank(), O.Allowed));
    if (O.Flags & Operand::Early)
      C.Early.insert(O.R);
  }
  for (const Operand &O : F->operands(I).drop_front(I.NumDefs))
    if (O.TiedTo >= 0 && F->operands(I)[O.TiedTo].R != Reg::None)
      C.Early.insert(F->operands(I)[O.TiedTo].R);
  claimInputs(I, C);
  claimResults(I, C);
  if (F->failed())
    return;

  Pending.clear();
  // Any move may overwrite x16 and x17, so those are filled afterwards, from a
  // register that the moves leave alone.
  SmallVector<Move, 2> Late;
  for (unsigned B = 0; B != NumBanks; ++B) {
    forEachReg(B, C.Inputs[B], [&](Reg R) {
      Value V = C.wanted(R);
      if (Live[V].Regs & maskOf(R) || Live[V].is(ValueInfo::Undefined))
        return;
      Reg Via = R;
      if (R == Scratch || R == MoveScratch) {
        RegMask Open = Volatile[B] & ~(C.Inputs[B] | C.Results[B]);
        C.Inputs.insert(Via = Live[V].Regs & Open
                                  ? firstReg(GeneralBank, Live[V].Regs & Open)
                                  : choose(V, Open));
        C.want(Via, V);
        Late.push_back({R, Via, V, RegKind::X});
      }
      Pending.push_back(fetch(V, Via));
    });
  }
  if (!Here->Succs.empty() || Position + 1 != Here->End)
    rescue(C);

  RegSet Spare;
  for (unsigned B = 0; B != NumBanks; ++B)
    Spare[B] = freeRegs(Bank(B)) & ~C.Inputs[B] & paidRegs(B);
  for (const Move &M : Pending)
    Spare.erase(M.To.reg());
  if (!Pending.empty())
    Moves.emit(Pending, Spare, Source, Code);
  for (const Move &M : Late)
    Code.push_back(Moves.make(M, Source));

  for (const Move &M : Pending) {
    if (Busy.contains(M.To.reg()))
      release(M.To.reg());
    if (Allocatable.contains(M.To.reg()))
      hold(M.To.reg(), M.V);
  }
  finishInputs(F->operands(I).drop_front(I.NumDefs));
  for (unsigned B = 0; B != NumBanks; ++B)
    forEachReg(B, Busy[B] & C.disturbed(B), [&](Reg R) {
      Value V = holder(R);
      if (C.Results.contains(R) || !((*C.Keeps)[Live[V].Kind] & maskOf(R)) ||
          (C.Inputs.contains(R) && C.wanted(R) != V))
        release(R);
    });
  finishInst(I);

  // Results must not linger in registers that any move may overwrite.
  for (Reg R : {Scratch, MoveScratch, LinkRegister}) {
    if (!Busy.contains(R))
      continue;
    Value V = holder(R);
    Reg To = take(V, ~0U);
    Code.push_back(Moves.make({To, R, V, RegKind::X}, Source));
    release(R);
    define(V, To);
  }
}
