//===- FrameLayout.cpp - Place saves and frame objects --------------------===//

#include "Frame.h"
#include "riffle/Emit/Limits.h"
#include "llvm/Support/MathExtras.h"

using namespace riffle;
using llvm::alignTo;

/// FrameObject::Offset of an object that nothing uses.
static constexpr int64_t Unused = -1;

static bool isLocal(const FrameObject &Object) {
  return Object.K <= FrameObject::Scalable;
}

static void markUnusedObjects(Function &F) {
  for (FrameObject &Object : F.Objects)
    if (isLocal(Object))
      Object.Offset = Unused;
  auto Use = [&](unsigned Index) {
    if (isLocal(F.Objects[Index]))
      F.Objects[Index].Offset = 0;
  };
  // Operands of erased instructions count too, which seldom matters.
  for (const Operand &O : F.Operands) {
    if (O.K < Operand::Constant)
      continue;
    if (O.K == Operand::Slot)
      Use(O.Imm);
    else if (F.opcode(O.V) >= Op::Frame)
      Use(uint32_t(F[O.V].Payload));
  }
}

bool FrameLayout::isScalable(unsigned Object) const {
  return F.Objects[Object].K == FrameObject::Scalable ||
         (GuardIsScalable && int32_t(Object) == F.Frame.Guard);
}

namespace {
/// In order of distance from the base register, where short offsets run out.
enum Rank { PredicateSlot, Slot, Small, Large, Overflowing, Guard, NumRanks };
} // namespace

static Rank rankOf(const FrameObject &Object) {
  if (Object.IsSpillSlot)
    return Object.Size < 4 ? PredicateSlot : Slot;
  return Object.MayOverflow ? Overflowing : Object.Size > 64 ? Large : Small;
}

/// Adds \p Object to an area of which \p Filled bytes are taken. If the area
/// \p Descends, the offset counts down from its top.
static void place(FrameObject &Object, int64_t &Filled, llvm::Align Least,
                  bool Descends) {
  uint64_t Size = std::min(Object.Size, MaxObjectBytes);
  Object.Offset = alignTo(Filled + (Descends ? Size : 0),
                          std::max(Object.Alignment, Least));
  Filled = std::min(Object.Offset + (Descends ? 0 : Size), MaxObjectBytes);
}

void FrameLayout::placeObjects(MutableArrayRef<FrameObject> Objects) {
  auto IsPlaced = [](const FrameObject &O) {
    return isLocal(O) && O.Offset != Unused;
  };
  auto Rank = [&](unsigned I) {
    return int32_t(I) == F.Frame.Guard ? Guard : rankOf(Objects[I]);
  };
  unsigned Ranks = 0;
  bool AnyFixed = OutgoingBytes, AnyScalable = false;
  for (unsigned I = 0; I != Objects.size(); ++I) {
    if (!IsPlaced(Objects[I]))
      continue;
    Ranks |= 1 << Rank(I);
    Alignment = std::max(Alignment, Objects[I].Alignment);
    bool Scalable = Objects[I].K == FrameObject::Scalable;
    (Scalable ? AnyScalable : AnyFixed) = true;
    GuardIsScalable |= Scalable && !Objects[I].IsSpillSlot;
  }
  // With a base at each end, no access needs both kinds of offset.
  HasFramePointer |= AnyFixed && AnyScalable && KeepsFramePointer &&
                     !F.Frame.Written.contains(FramePointer);

  // Scalable objects are reached from above if x29 is set up, so fill their
  // area from the top, unless a guard depends on its order.
  bool Descends = AnyScalable && reachesFromAbove() && F.Frame.Guard < 0;
  for (unsigned Wanted = 0; Wanted != NumRanks; ++Wanted) {
    for (unsigned I = 0; Ranks >> Wanted & 1 && I != Objects.size(); ++I) {
      if (!IsPlaced(Objects[I]) || Rank(I) != Wanted)
        continue;
      if (isScalable(I))
        // addpl, the finest scalable step, counts in twos.
        place(Objects[I], Locals.Scalable, llvm::Align(2), Descends);
      else
        place(Objects[I], Locals.Fixed, llvm::Align(1), false);
    }
  }
  Locals = {int64_t(alignTo(Locals.Fixed, Alignment)),
            int64_t(alignTo(Locals.Scalable, llvm::Align(16)))};
  if (Descends)
    for (FrameObject &Object : Objects)
      if (IsPlaced(Object) && Object.K == FrameObject::Scalable)
        Object.Offset = Locals.Scalable - Object.Offset;
}

static unsigned slotBytes(RegKind Kind) {
  return Kind == RegKind::P ? 2 : Kind >= RegKind::Q ? 16 : 8;
}

/// Gives the registers in \p Mask slots from \p End up.
static void addSlots(SmallVectorImpl<SaveSlot> &Slots, RegKind Kind,
                     RegMask Mask, int64_t &End) {
  auto Take = [&] {
    Reg R = makeReg(bankOf(Kind), llvm::countr_zero(Mask));
    Mask &= Mask - 1;
    End += slotBytes(Kind);
    return R;
  };
  while (Mask) {
    unsigned Position = End = alignTo(End, slotBytes(Kind));
    Reg First = Take();
    Slots.push_back({Kind, First,
                     Mask && Kind <= RegKind::Q ? Take() : Reg::None,
                     Position});
  }
}

void FrameLayout::placeSaves(const FunctionTraits &Traits) {
  const FrameInfo &Info = F.Frame;
  auto Lost = [&](RegKind K) {
    return Info.Convention[K] & (Info.Written[bankOf(K)] | ~Info.SitesKeep[K]);
  };
  RegMask Link = maskOf(LinkRegister), Record = Link | maskOf(FramePointer);
  RegMask General = Lost(RegKind::X) & ~F.Target.Reserved & maskOf(0, 30);
  // Probes count from a store at the top of the frame.
  if (Info.HasCalls || (Traits.ProbeInterval && Locals) ||
      (Info.Written[GeneralBank] | ~Info.SitesKeep[RegKind::X]) & Link)
    General |= Link;
  if (HasFramePointer)
    General |= Record;
  if (Info.NeedsBasePointer)
    General |= maskOf(BasePointer);
  RegMask Z = F.has(Feature::SVE) ? Lost(RegKind::Z) : 0;
  RegMask Rest = F.has(Feature::FP) ? ~Z : 0;
  RegMask Q = Lost(RegKind::Q) & Rest, D = Lost(RegKind::D) & Rest & ~Q;
  RegMask P = F.has(Feature::SVE) ? Lost(RegKind::P) & maskOf(0, 15) : 0;
  Saved = {{General, Z | Q | D, P}};

  if (HasFramePointer) {
    addSlots(Saves, RegKind::X, Record, SaveBytes);
    General &= ~Record;
  }
  addSlots(Saves, RegKind::X, General, SaveBytes);
  addSlots(Saves, RegKind::D, D, SaveBytes);
  addSlots(Saves, RegKind::Q, Q, SaveBytes);
  addSlots(ScalableSaves, RegKind::P, P, ScalableSaveBytes);
  addSlots(ScalableSaves, RegKind::Z, Z, ScalableSaveBytes);
  SaveBytes = alignTo(SaveBytes, 16);
  ScalableSaveBytes = alignTo(ScalableSaveBytes, 16);

  SignsReturn = Traits.Signing == ReturnSigning::All ||
                (Traits.Signing == ReturnSigning::NonLeaf &&
                 Saved.contains(LinkRegister));
}

FrameLayout::FrameLayout(Function &F, const FunctionTraits &Traits) : F(F) {
  if (Traits.Naked)
    return;
  HasFramePointer = F.Frame.NeedsFramePointer;
  KeepsFramePointer = F.Frame.SitesKeep.Whole.contains(FramePointer);
  Locals.Fixed = OutgoingBytes = alignTo(F.Frame.OutgoingBytes, 16);
  if (!F.Objects.empty()) {
    markUnusedObjects(F);
    placeObjects(F.Objects);
  }
  if (uint64_t(Locals.Fixed + 16 * Locals.Scalable) >= MaxObjectBytes) {
    F.fail("its stack frame can reach 64 GiB; put large objects on the heap");
    Locals = {};
  }
  if (isRealigned() &&
      (!F.Frame.NeedsFramePointer ||
       (F.Frame.HasDynamicAlloca && !F.Frame.NeedsBasePointer)))
    F.fail("internal error: a realigned frame has no base register");
  if (((isRealigned() || F.Frame.HasDynamicAlloca) && !KeepsFramePointer) ||
      (F.Frame.NeedsBasePointer &&
       !F.Frame.SitesKeep.Whole.contains(BasePointer)))
    F.fail("assembly or a callee clobbers x19 or x29, which a frame with "
           "dynamic or over-aligned objects needs; move one of them to another "
           "function");
  placeSaves(Traits);
}

Address FrameLayout::locate(unsigned Index, int64_t Bytes) const {
  const FrameObject &Object = F.Objects[Index];
  Offset Within{Bytes, 0};
  if (Object.K == FrameObject::Outgoing)
    return {StackPointer, Within + Offset{Object.Offset}};
  if (Object.K == FrameObject::Incoming)
    return usesFramePointer()
               ? Address{FramePointer,
                         Offset{Bytes + Object.Offset + SaveBytes}}
               : Address{StackPointer, Offset{Bytes + Object.Offset} + size()};

  bool Scalable = isScalable(Index);
  Offset FromBottom = Within + (Scalable ? Offset{Locals.Fixed, Object.Offset}
                                         : Offset{Object.Offset});
  bool BottomMoves = F.Frame.HasDynamicAlloca && !F.Frame.NeedsBasePointer;
  if (BottomMoves || (Scalable && Locals.Fixed && reachesFromAbove()))
    return {FramePointer, FromBottom - Locals - Offset{0, ScalableSaveBytes}};
  return {F.Frame.NeedsBasePointer ? BasePointer : StackPointer, FromBottom};
}
