//===- Instructions.cpp - Registers for an ordinary instruction -----------===//
//
// Inputs are placed first, then a tied input, then the results. A destructive
// instruction overwrites an input that dies, changing its form if another input
// suits better, and otherwise works on a copy, made by movprfx if it can be.
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"
#include "riffle/MIR/InstrInfo.h"

using namespace riffle;

/// Brings an input into a register that it allows.
void Allocator::placeInput(Operand &O, RegSet &Locked) {
  const ValueInfo &Info = Live[O.V];
  Bank B = Info.bank();
  if (RegMask Fits = Info.Regs & O.Allowed) {
    O.R = firstReg(B, Fits);
  } else if (Info.is(ValueInfo::Undefined)) {
    RegMask Any = O.Allowed & Allocatable[B];
    O.R = firstReg(B, Any & Locked[B] ? Any & Locked[B] : Any);
  } else {
    O.R = take(O.V, O.Allowed & ~Locked[B] & ~Info.Regs);
    Code.push_back(Moves.make(fetch(O.V, O.R), Source));
    hold(O.R, O.V);
  }
  Locked.insert(O.R);
}

void Allocator::chooseForm(Inst &I, unsigned Tied) {
  MutableArrayRef<Operand> Ops = F->operands(I);
  Reg Wish = wish(Live[Ops[0].V]);
  // 2 if overwriting the input leaves the result where it is wanted, 1 if it
  // needs no copy now.
  auto Merit = [&](const Operand &O) {
    const ValueInfo &Info = Live[O.V];
    if (O.K != Operand::Use || (Info.Regs && !dies(O.V)))
      return 0;
    return Wish != Reg::None && Info.Regs & maskOf(Wish) ? 2 : 1;
  };

  int Best = Merit(Ops[Tied]);
  const Form *Chosen = nullptr;
  for (const Form &Other : instrInfo(I.Opcode).forms()) {
    if (Other.Requires & ~F->Target.Features ||
        (Other.When == Form::AnyInactive && !(I.Flags & Inst::AnyInactive)))
      continue;
    int Value = 0;
    if (Other.When != Form::Pair)
      Value = Merit(Ops[Other.Order[Tied]]);
    else if (Live[Ops[Tied + 1].V].Regs & std::rotl(Live[Ops[Tied].V].Regs, 1))
      Value = Wish == Reg::None ? 1 : 2;
    if (Value > Best) {
      Best = Value;
      Chosen = &Other;
    }
  }
  if (!Chosen)
    return;

  I.Opcode = Chosen->Opcode;
  if (Chosen->When == Form::Pair) {
    RegMask Pairs =
        Live[Ops[Tied].V].Regs & std::rotr(Live[Ops[Tied + 1].V].Regs, 1);
    Ops[Tied].TiedTo = -1;
    Ops[Tied].R = firstReg(VectorBank, Pairs);
    Ops[Tied + 1].R = offsetReg(Ops[Tied].R, 1);
    Ops[Tied + 1].Flags |= Operand::Follows;
    return;
  }
  Operand Old[std::size(Form().Order)] = {};
  llvm::copy(Ops, Old);
  for (unsigned N = 1; N != Ops.size(); ++N) {
    Ops[N] = Old[Chosen->Order[N]];
    Ops[N].TiedTo = Old[N].TiedTo;
  }
}

/// Gives the tied input \p O a register that its result may overwrite.
void Allocator::placeTied(const Inst &I, Operand &O, RegSet &Locked) {
  const Operand &Result = F->operands(I)[O.TiedTo];
  ValueInfo &Info = Live[O.V];
  Bank B = Info.bank();
  RegMask Allowed = O.Allowed & Result.Allowed;
  if (Result.Flags & Operand::Early)
    Allowed &= ~Locked[B];
  Reg Wish = wish(Live[Result.V]);
  RegMask Fits = Info.Regs & Allowed;
  // A prefix now is cheaper than a copy to a call or return later.
  bool Redirects = Wish != Reg::None && !Live[Result.V].Leader &&
                   maskOf(Wish) & freeRegs(B) & Allowed &&
                   Live[Result.V].LiveUntil == Position + 1 &&
                   B == VectorBank &&
                   instrInfo(I.Opcode).is(InstrInfo::Prefixable);
  if (Fits && !Redirects && (dies(O.V) || !std::has_single_bit(Info.Regs))) {
    O.R = Wish != Reg::None && Fits & maskOf(Wish) ? Wish : firstReg(B, Fits);
    release(O.R);
    return;
  }

  O.R = take(Result.V, (Allowed & ~Locked[B]) | Fits);
  if (Fits & maskOf(O.R))
    return;
  // If the result belongs where the input is, it is the input that moves out.
  bool StaysPut = Fits && Wish == firstReg(B, Fits) &&
                  Info.LiveFrom >= LoopBegin && !Info.is(ValueInfo::Constant);
  Move M = fetch(O.V, O.R);
  Code.push_back(Moves.make(M, Source));
  if (StaysPut) {
    hold(O.R, O.V);
    release(O.R = Wish);
  } else if (M.From.isReg() && B == VectorBank &&
             instrInfo(I.Opcode).is(InstrInfo::Prefixable)) {
    Code.back().Opcode = Op::Prefix;
  }
}

void Allocator::finishInputs(MutableArrayRef<Operand> Inputs) {
  for (Operand &O : Inputs) {
    if (O.K == Operand::Use && dies(O.V)) {
      O.Flags |= Operand::Last;
      releaseAll(Live[O.V]);
    }
  }
}

/// Appends \p I, whose operands all have registers, and defines its results.
void Allocator::finishInst(const Inst &I) {
  Code.push_back(I);
  for (Operand &O : F->operands(I).take_front(I.NumDefs)) {
    if (O.K != Operand::Def)
      continue;
    define(O.V, O.R);
    if (Live[O.V].NextUse == Never) {
      O.Flags |= Operand::Last;
      release(O.R);
    }
  }
}

void Allocator::allocate(Inst I) {
  Source = I.Source;
  MutableArrayRef<Operand> Ops = F->operands(I);
  unsigned Flags = 0, Ties = 0, Tied = 0;
  bool InPlace = true;
  for (Operand &O : Ops) {
    Flags |= O.Flags;
    if (O.K != Operand::Use)
      continue;
    ValueInfo &Info = Live[O.V];
    Info.NextUse = O.NextUse;
    Info.LastRead = Position;
    InPlace &= (Info.Regs & O.Allowed) != 0;
    if (O.TiedTo >= 0) {
      ++Ties;
      Tied = &O - Ops.data();
    }
  }
  if (hasSite(I.Opcode) || Flags & Operand::Follows || Ties > 1)
    return allocateConstrained(I);
  if (!InPlace || Ties || Flags || I.NumDefs > 1)
    return allocateWithMoves(I, Tied);

  // Most instructions find their inputs where they are, and have one result.
  for (Operand &O : Ops)
    if (O.K == Operand::Use)
      O.R = firstReg(Live[O.V].bank(), Live[O.V].Regs & O.Allowed);
  finishInputs(Ops.drop_front(I.NumDefs));
  if (I.NumDefs && Ops[0].K == Operand::Def)
    Ops[0].R = take(Ops[0].V, Ops[0].Allowed);
  finishInst(I);
}

/// \p Tied is the index of the tied input, or 0.
void Allocator::allocateWithMoves(Inst I, unsigned Tied) {
  // Moves add operands, which must not move these.
  F->Operands.reserve(F->Operands.size() + 4 * I.NumOperands);
  MutableArrayRef<Operand> Ops = F->operands(I);
  MutableArrayRef<Operand> Inputs = Ops.drop_front(I.NumDefs);
  if (Tied && instrInfo(I.Opcode).NumForms && !F->is(Ops[Tied].V, Op::Undef))
    chooseForm(I, Tied);

  // Inputs that are in place are locked before anything is evicted.
  RegSet Locked;
  bool Missing = false;
  for (Operand &O : Inputs) {
    if (O.K != Operand::Use || O.TiedTo >= 0)
      continue;
    const ValueInfo &Info = Live[O.V];
    if (RegMask Fits = Info.Regs & O.Allowed; Fits && O.R == Reg::None)
      O.R = firstReg(Info.bank(), Fits);
    if (O.R == Reg::None)
      Missing = true;
    else
      Locked.insert(O.R);
  }
  Operand *Destroyed = Tied && Ops[Tied].TiedTo >= 0 ? &Ops[Tied] : nullptr;
  if (Missing) {
    RegSet Kept = Locked;
    if (Destroyed)
      Kept[Live[Destroyed->V].bank()] |= Live[Destroyed->V].Regs;
    for (Operand &O : Inputs) {
      if (O.K == Operand::Use && O.TiedTo < 0 && O.R == Reg::None) {
        placeInput(O, Kept);
        Locked.insert(O.R);
      }
    }
  }

  RegSet Written;
  if (Destroyed && !Live[Destroyed->V].is(ValueInfo::Undefined)) {
    // Evictions for other results must not come between a prefix and its
    // instruction; no instruction that takes a prefix has another.
    placeTied(I, *Destroyed, Locked);
    Written.insert(Ops[Destroyed->TiedTo].R = Destroyed->R);
  }

  finishInputs(Inputs);
  for (Operand &O : Ops.take_front(I.NumDefs)) {
    if (O.K != Operand::Def || O.R != Reg::None)
      continue;
    Bank B = Live[O.V].bank();
    RegMask Taken = Written[B] | (O.Flags & Operand::Early ? Locked[B] : 0);
    Written.insert(O.R = take(O.V, O.Allowed & ~Taken));
  }
  if (Destroyed)
    Destroyed->R = Ops[Destroyed->TiedTo].R;
  finishInst(I);
}
