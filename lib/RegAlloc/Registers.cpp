//===- Registers.cpp - Which register a value gets ------------------------===//

#include "Allocator.h"

using namespace riffle;

void Allocator::chooseRegisterSets() {
  Allocatable = {{maskOf(0, 29) & ~F->Target.Reserved, ~0U, maskOf(0, 15)}};
  Allocatable.erase(Scratch);
  Allocatable.erase(MoveScratch);
  const FrameInfo &Frame = F->Frame;
  if (Frame.NeedsFramePointer)
    Allocatable.erase(FramePointer);
  if (Frame.NeedsBasePointer)
    Allocatable.erase(BasePointer);

  // What a call would destroy is saved anyway.
  for (RegKind K : {RegKind::X, RegKind::D, RegKind::P})
    Volatile[bankOf(K)] = ~(Frame.Convention[K] & Frame.SitesKeep[K]);
}

void Allocator::evict(Reg R) {
  Value V = holder(R);
  release(R);
  if (!Live[V].Regs && !Live[V].is(ValueInfo::Constant))
    Spilled.noteEviction(V, R, Code.size(), Here->Frequency);
}

/// Records that \p R holds the new value \p V from the end of Code on.
void Allocator::define(Value V, Reg R) {
  ValueInfo &Info = Live[V];
  Info.DefinedIn = R;
  Info.DefinedAt = Code.size();
  Info.LiveFrom = Position;
  if (R == Reg::None)
    return;
  hold(R, V);
  F->Frame.Written.insert(R);
  TupleRegs.erase(R);
  if (!Info.Leader || Live[Info.Leader].Home != Reg::None)
    return;
  Reg Home = Live[Info.Leader].Home = offsetReg(R, -Info.Delta);
  if (Info.TupleSize > 1)
    TupleRegs[Info.bank()] |=
        std::rotl(maskOf(0, Info.TupleSize - 1), number(Home)) & ~maskOf(R);
}

/// The register that would spare a value a copy, if one is known yet.
Reg Allocator::wish(const ValueInfo &Info) const {
  const ValueInfo *Link = &Info;
  int Delta = 0;
  for (unsigned Step = 0; Step != 4 && Link->Leader; ++Step) {
    Delta += Link->Delta;
    const ValueInfo *Leader = &Live[Link->Leader];
    if (Leader->Home != Reg::None)
      return offsetReg(Leader->Home, Delta);
    if (Link->TupleSize > 1)
      return Reg::None;
    Link = Leader;
  }
  return Link->Fixed;
}

/// The registers in which a value would survive the calls that it meets.
RegMask Allocator::safeRegs(const ValueInfo &Info) const {
  bool Crosses = Info.is(ValueInfo::CrossesCall) ||
                 (Info.Leader && Info.TupleSize == 1 &&
                  Live[Info.Leader].is(ValueInfo::CrossesCall));
  RegMask Kept = (*CallsKeep)[Info.Kind];
  return Crosses && Kept ? Kept : ~0U;
}

/// Takes argument registers late and from the top, as most wishes are for the
/// first few, and those that must be saved last.
Reg Allocator::cheapest(Bank B, RegMask Free) const {
  static constexpr RegMask Arguments[] = {maskOf(0, 7), maskOf(0, 7), 0};
  static constexpr RegMask First[] = {maskOf(8, 15), maskOf(24, 31), 0};
  RegMask Paid = Free & paidRegs(B);
  if (RegMask Unwanted = Paid & ~(LoopRegs[B] | TupleRegs[B]))
    Paid = Unwanted;
  else if (Here->Loop && Free & ~(LoopRegs[B] | TupleRegs[B]))
    return firstReg(B, Free & ~(LoopRegs[B] | TupleRegs[B]));
  if (!Paid)
    return firstReg(B, Free);
  if (Paid & First[B])
    return firstReg(B, Paid & First[B]);
  if (RegMask Others = Paid & ~Arguments[B] & Volatile[B])
    return firstReg(B, Others);
  if (Paid & Arguments[B])
    return makeReg(B, std::bit_width(Paid & Arguments[B]) - 1);
  return firstReg(B, Paid);
}

/// The best free register for \p V, or none.
Reg Allocator::chooseFree(Value V, RegMask Allowed) {
  const ValueInfo &Info = Live[V];
  Bank B = Info.bank();
  RegMask Free = freeRegs(B) & Allowed;
  if (!Free)
    return Reg::None;
  auto Prefer = [&](RegMask Better) {
    if (Free & Better)
      Free &= Better;
  };
  Prefer(safeRegs(Info));
  Prefer(Info.Suits);
  // The last scarce registers are left to the values that need them: in a loop,
  // even at the price of a save.
  auto Fallback = [&] {
    RegMask Plenty = Info.Suits & ~Live.Scarce[B];
    bool Hot = Here->Loop || (Info.Leader && F->is(Info.Leader, Op::Param) &&
                              (*F)[(*F)[Info.Leader].Block].Loop);
    if (std::popcount(Free & Live.Scarce[B]) <= (Hot ? 4 : 2))
      Prefer(Hot ? Plenty : Plenty & paidRegs(B));
    return cheapest(B, Free);
  };
  if (!Info.Weight)
    return Fallback();

  if (Reg Wish = wish(Info); Wish != Reg::None) {
    if (Free & maskOf(Wish))
      return Wish;
  } else if (Info.TupleSize > 1) {
    // The first member to be placed leaves room for the others.
    RegMask Open = freeRegs(B) & ~(LoopRegs[B] | TupleRegs[B]);
    for (RegMask Room : {Open, Open & paidRegs(B)}) {
      RegMask Fits = ~0U;
      for (int I = 0; I != Info.TupleSize; ++I)
        Fits &= std::rotl(Room, Info.Delta - I);
      Prefer(Fits);
    }
  } else if (Info.Leader) {
    Prefer(Live[Info.Leader].Suits);
  }
  return Fallback();
}

/// How little it would hurt to evict \p V: the distance to its next use, made
/// larger if it needs no store.
uint64_t Allocator::remoteness(Value V) const {
  const ValueInfo &Info = Live[V];
  if (!std::has_single_bit(Info.Regs))
    return ~uint64_t(0);
  bool IsConstant = Info.is(ValueInfo::Constant);
  bool IsInvariant = IsConstant || Info.LiveFrom < LoopBegin;
  uint64_t Distance = uint64_t(Info.NextUse) - Position + 1;
  if (Info.NextUse >= LoopEnd) {
    if (Here->Loop && IsInvariant && Info.LastRead >= LoopBegin)
      Distance = LoopEnd - Position + Info.LastRead - LoopBegin;
    else
      Distance += uint64_t(1) << 33;
  }
  if (IsConstant)
    return Distance * 4;
  return IsInvariant || Spilled.isReloaded(Info) ? Distance * 2 : Distance;
}

Reg Allocator::chooseVictim(Bank B, RegMask Allowed) const {
  Reg Best = Reg::None;
  uint64_t Furthest = 0;
  forEachReg(B, Allowed & Busy[B] & Allocatable[B], [&](Reg R) {
    if (uint64_t Distance = remoteness(holder(R)); Distance >= Furthest) {
      Furthest = Distance;
      Best = R;
    }
  });
  return Best;
}

/// The best register for \p V, which may hold something else.
Reg Allocator::choose(Value V, RegMask Allowed) {
  const ValueInfo &Info = Live[V];
  Bank B = Info.bank();
  // A spare copy, or a constant that is not needed soon, is not worth a copy or
  // a save.
  auto IsIdle = [&](Reg R) {
    const ValueInfo &Other = Live[holder(R)];
    return !std::has_single_bit(Other.Regs) ||
           (Other.is(ValueInfo::Constant) && Other.NextUse >= Here->End &&
            Other.LiveUntil <= Position);
  };
  Reg Free = chooseFree(V, Allowed);
  if (Reg Wish = Info.Weight ? wish(Info) : Reg::None;
      Wish != Reg::None && Wish != Free &&
      maskOf(Wish) & Allowed & Busy[B] & safeRegs(Info) && IsIdle(Wish))
    return Wish;
  if (Free != Reg::None && maskOf(Free) & paidRegs(B))
    return Free;

  if (Free == Reg::None) {
    RegMask Suits = Allowed & Allocatable[B] & Info.Suits;
    return chooseVictim(B, Suits ? Suits : Allowed);
  }
  forEachReg(B, Allowed & Busy[B] & Info.Suits & safeRegs(Info), [&](Reg R) {
    if (IsIdle(R))
      Free = R;
  });
  return Free;
}

/// The same, emptied.
Reg Allocator::take(Value V, RegMask Allowed) {
  // A value that wants nothing takes any register that nothing else wants.
  if (const ValueInfo &Info = Live[V]; !Info.Weight &&
                                       Info.Kind == RegKind::X &&
                                       !Info.is(ValueInfo::CrossesCall))
    if (RegMask Free = freeRegs(GeneralBank) & Allowed & Info.Suits &
                       maskOf(8, 15) & Volatile[GeneralBank] &
                       ~LoopRegs[GeneralBank])
      return firstReg(GeneralBank, Free);

  Reg R = choose(V, Allowed);
  if (R == Reg::None) [[unlikely]] {
    F->fail("an instruction needs more registers than there are; use fewer "
            "operands, or reserve fewer registers");
    R = makeReg(Live[V].bank(), 0);
  }
  if (Busy.contains(R))
    evict(R);
  return R;
}

/// The move that brings \p V into \p To, given that it is in the registers \p
/// From.
Move Allocator::fetch(Value V, RegMask From, Reg To) {
  ValueInfo &Info = Live[V];
  // An integer that is made again waits for nothing.
  if (Info.is(ValueInfo::Constant) &&
      (!From || (F->is(V, Op::Const) && llvm::isInt<17>((*F)[V].Payload) &&
                 Info.Kind == RegKind::X)))
    return {To, Location::nowhere(), V, Info.Kind};
  if (From)
    return {To, firstReg(Info.bank(), From), V, Info.Kind};
  Spilled.noteReload(V);
  return {To, Location::ownSlot(), V, Info.Kind};
}
