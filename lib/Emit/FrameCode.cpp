//===- FrameCode.cpp - Prologues, epilogues, probes and unwind rules ------===//
//
// With probes, the stack grows by at most one interval between two accesses,
// and at most 1 KiB above sp is untouched at a call, as GCC and LLVM assume.
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "riffle/Emit/Immediates.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/LEB128.h"

using namespace riffle;
namespace dwarf = llvm::dwarf;

static constexpr int64_t MaxUnprobed = 1024;

//===-- Unwind rules ------------------------------------------------------===//

static unsigned dwarfNumber(Reg R) {
  return number(R) + (bankOf(R) == VectorBank ? 64 : 0);
}

/// A rule that ends in an expression: \p Start, plus \p Distance.
static void expressionRule(Assembler &A, ArrayRef<uint8_t> Rule,
                           ArrayRef<uint8_t> Start, Offset Distance) {
  // VG counts 64-bit granules, so it is twice vscale.
  constexpr uint8_t VG = 46;
  SmallVector<uint8_t, 48> Bytes(Rule);
  Bytes.push_back(0);
  Bytes.append(Start.begin(), Start.end());
  auto Constant = [&](int64_t N) {
    uint8_t Digits[10];
    Bytes.push_back(dwarf::DW_OP_consts);
    Bytes.append(Digits, Digits + llvm::encodeSLEB128(N, Digits));
  };
  if (Distance.Fixed) {
    Constant(Distance.Fixed);
    Bytes.push_back(dwarf::DW_OP_plus);
  }
  if (Distance.Scalable) {
    Constant(Distance.Scalable / 2);
    Bytes.append(
        {dwarf::DW_OP_bregx, VG, 0, dwarf::DW_OP_mul, dwarf::DW_OP_plus});
  }
  Bytes[Rule.size()] = Bytes.size() - Rule.size() - 1;
  A.directive(Directive::UnwindBytes,
              {A.text({reinterpret_cast<char *>(Bytes.data()), Bytes.size()})});
}

void FrameCode::defineCfa(Reg Base, Offset Distance) {
  if (Distance.Scalable || !llvm::isInt<32>(Distance.Fixed))
    expressionRule(A, {dwarf::DW_CFA_def_cfa_expression},
                   {uint8_t(dwarf::DW_OP_breg0 + number(Base)), 0}, Distance);
  else
    A.directive(Directive::DefineCfa, {number(Base), Distance.Fixed});
}

/// Unwinders restore only what the base convention preserves.
static bool isDescribed(Reg R) {
  return R != Reg::None && bankOf(R) != PredicateBank &&
         (bankOf(R) == GeneralBank || BaseConvention.Low64 & maskOf(R));
}

void FrameCode::describeSaves() {
  for (const SaveSlot &Slot : L.Saves) {
    int64_t At = Slot.Position - L.SaveBytes;
    for (Reg R : {Slot.First, Slot.Second}) {
      if (isDescribed(R))
        A.directive(Directive::SavedAt, {dwarfNumber(R), At});
      At += Slot.Kind == RegKind::Q ? 16 : 8;
    }
  }
}

void FrameCode::describeScalableSaves() {
  for (const SaveSlot &Slot : L.ScalableSaves)
    if (isDescribed(Slot.First))
      expressionRule(
          A, {dwarf::DW_CFA_expression, uint8_t(dwarfNumber(Slot.First))}, {},
          {-L.SaveBytes, Slot.Position - L.ScalableSaveBytes});
}

void FrameCode::describeRestores(ArrayRef<SaveSlot> Slots) {
  for (const SaveSlot &Slot : Slots)
    for (Reg R : {Slot.First, Slot.Second})
      if (isDescribed(R))
        A.directive(Directive::Restored, {dwarfNumber(R)});
}

void FrameCode::describe(bool Framed) {
  // Bare code makes no calls.
  if (Framed == Described || !(Framed ? unwinds() : precise()))
    return;
  Described = Framed;
  if (!Framed) {
    defineCfa(StackPointer, {});
    describeRestores(L.Saves);
    return describeRestores(L.ScalableSaves);
  }
  if (L.HasFramePointer)
    defineCfa(FramePointer, {L.SaveBytes});
  else
    defineCfa(StackPointer, L.size());
  describeSaves();
  describeScalableSaves();
}

//===-- Moving the stack pointer ------------------------------------------===//

void FrameCode::moveStack(Offset Bytes) {
  bool Tracked = precise() && !L.HasFramePointer;
  bool OneStep = Bytes.Scalable
                     ? !Bytes.Fixed && llvm::isInt<10>(Bytes.Scalable)
                     : std::abs(Bytes.Fixed) < 4096 || Bytes.Fixed % 4096 == 0;
  if (Tracked && !OneStep) {
    // No rule would hold between the steps, so sp takes only the last.
    A.addOffset(Scratch, StackPointer, Bytes);
    A.addOffset(StackPointer, Scratch, {});
  } else {
    A.addOffset(StackPointer, StackPointer, Bytes);
  }
  Depth = Depth - Bytes;
  if (Tracked && Bytes)
    defineCfa(StackPointer, Depth);
}

static void probe(Assembler &A) {
  A.emit(A64::STRXui, {Zero, StackPointer, 0});
}

void FrameCode::probeDownToScratch() {
  Label Next = A.newLabel(), Done = A.newLabel();
  A.bind(Next);
  A.addOffset(StackPointer, StackPointer, {-int64_t(Traits.ProbeInterval)});
  A.emit(A64::SUBSXrx64, {Zero, StackPointer, Scratch, ExtendNothing});
  A.emit(A64::Bcc, {Cond::LS, Done});
  probe(A);
  A.emit(A64::B, {Next});
  A.bind(Done);
  A.addOffset(StackPointer, Scratch, {});
  // A load, as after a request for no bytes this is someone's data.
  A.emit(A64::LDRXui, {Zero, StackPointer, 0});
}

static void alignDown(Assembler &A, Reg To, Reg From, llvm::Align Alignment) {
  A.emit(A64::ANDXri, {To, From, *encodeBitmask(-Alignment.value())});
}

void FrameCode::grow(Offset Bytes, llvm::Align Alignment) {
  int64_t Most = Bytes.Fixed + Bytes.Scalable * A.F.Target.MaxVScale +
                 Alignment.value() - 16;
  bool Probes = Traits.ProbeInterval && Most;
  if (Probes && Most > Traits.ProbeInterval) {
    A.addOffset(Scratch, StackPointer, -Bytes);
    if (Alignment > 16)
      alignDown(A, Scratch, Scratch, Alignment);
    Depth = Depth + Bytes;
    bool Tracked = precise() && !L.HasFramePointer;
    if (Tracked)
      defineCfa(Scratch, Depth);
    probeDownToScratch();
    if (Tracked)
      defineCfa(StackPointer, Depth);
    return;
  }
  if (Alignment > 16) {
    A.addOffset(Scratch, StackPointer, -Bytes);
    alignDown(A, StackPointer, Scratch, Alignment);
  } else {
    moveStack(-Offset{0, Bytes.Scalable});
    moveStack(-Offset{Bytes.Fixed});
  }
  if (Probes && (Most > MaxUnprobed || A.F.Frame.HasDynamicAlloca))
    probe(A);
}

void FrameCode::allocate(Reg Result, Reg Bytes, llvm::Align Alignment) {
  A.addOffset(Scratch, StackPointer, {L.OutgoingBytes});
  A.emit(A64::SUBXrs, {Scratch, Scratch, Bytes, 0});
  alignDown(A, Result, Scratch, std::max(Alignment, llvm::Align(16)));
  A.addOffset(Traits.ProbeInterval ? Scratch : StackPointer, Result,
              {-L.OutgoingBytes});
  if (Traits.ProbeInterval)
    probeDownToScratch();
}

//===-- Prologues and epilogues -------------------------------------------===//

/// Stores or loads \p Slot. With \p Adjustment, sp first goes down, or
/// afterwards up, by that much.
void FrameCode::transfer(const SaveSlot &Slot, bool Load, int64_t Adjustment) {
  // By kind, by pair, by load, by adjustment.
  static constexpr Op Opcodes[3][2][2][2] = {
      {{{A64::STRXui, A64::STRXpre}, {A64::LDRXui, A64::LDRXpost}},
       {{A64::STPXi, A64::STPXpre}, {A64::LDPXi, A64::LDPXpost}}},
      {{{A64::STRDui, A64::STRDpre}, {A64::LDRDui, A64::LDRDpost}},
       {{A64::STPDi, A64::STPDpre}, {A64::LDPDi, A64::LDPDpost}}},
      {{{A64::STRQui, A64::STRQpre}, {A64::LDRQui, A64::LDRQpost}},
       {{A64::STPQi, A64::STPQpre}, {A64::LDPQi, A64::LDPQpost}}}};
  if (Slot.Kind == RegKind::Z)
    return A.emit(Load ? A64::LDR_ZXI : A64::STR_ZXI,
                  {Slot.First, StackPointer, Slot.Position / 16});
  if (Slot.Kind == RegKind::P)
    return A.emit(Load ? A64::LDR_PXI : A64::STR_PXI,
                  {Slot.First, StackPointer, Slot.Position / 2});

  bool Pair = Slot.Second != Reg::None;
  int64_t Unit = Slot.Kind == RegKind::Q ? 16 : 8;
  A.begin(Opcodes[unsigned(Slot.Kind)][Pair][Load][Adjustment != 0]);
  if (Adjustment)
    A.addOperand(StackPointer);
  A.addOperand(Slot.First);
  if (Pair)
    A.addOperand(Slot.Second);
  A.addOperand(StackPointer);
  if (Adjustment)
    A.addOperand((Load ? Adjustment : -Adjustment) / (Pair ? Unit : 1));
  else
    A.addOperand(Slot.Position / Unit);
}

/// Pushes or pops the saves of fixed size.
void FrameCode::transferAll(bool Load) {
  if (L.Saves.empty())
    return;
  const SaveSlot &Lowest = L.Saves.front();
  bool Adjusts = L.SaveBytes < (Lowest.Second == Reg::None ? 256 : 512);
  auto Adjust = [&] {
    if (Adjusts)
      transfer(Lowest, Load, L.SaveBytes);
    else
      A.addOffset(StackPointer, StackPointer,
                  {Load ? L.SaveBytes : -L.SaveBytes});
    Depth = {Load ? 0 : L.SaveBytes};
    if (precise())
      A.directive(Directive::CfaOffset, {Depth.Fixed});
  };
  if (!Load)
    Adjust();
  for (const SaveSlot &Slot : ArrayRef(L.Saves).drop_front(Adjusts))
    transfer(Slot, Load);
  if (Load)
    Adjust();
}

namespace {
/// Operands of hint, which older cores ignore.
enum Hint { SignA = 25, SignB = 27, CheckA = 29, CheckB = 31 };
} // namespace

void FrameCode::prologue() {
  describe(false);
  Depth = {};
  if (L.SignsReturn) {
    A.emit(A64::HINT, {int(Traits.SignsWithKeyB ? SignB : SignA)});
    if (unwinds())
      A.directive(Directive::ToggleSigned);
  }
  transferAll(false);
  if (L.HasFramePointer) {
    A.addOffset(FramePointer, StackPointer, {});
    if (precise())
      defineCfa(FramePointer, Depth);
  }
  if (precise())
    describeSaves();

  grow({0, L.ScalableSaveBytes});
  for (const SaveSlot &Slot : L.ScalableSaves)
    transfer(Slot, false);
  if (precise())
    describeScalableSaves();

  grow(L.Locals, L.Alignment);
  if (A.F.Frame.NeedsBasePointer)
    A.addOffset(BasePointer, StackPointer, {});
  Described |= precise();
  describe(true);
}

void FrameCode::epilogue(bool Returns, bool FramedCodeFollows) {
  Remembered = precise() && FramedCodeFollows;
  if (Remembered)
    A.directive(Directive::RememberState);
  else if (precise())
    Described = false;

  Depth = L.size();
  if (L.usesFramePointer() && (L.Locals || A.F.Frame.HasDynamicAlloca)) {
    A.addOffset(StackPointer, FramePointer, {0, -L.ScalableSaveBytes});
  } else {
    moveStack({L.Locals.Fixed});
    moveStack({0, L.Locals.Scalable});
  }
  for (const SaveSlot &Slot : L.ScalableSaves)
    transfer(Slot, true);
  if (precise())
    describeRestores(L.ScalableSaves);
  moveStack({0, L.ScalableSaveBytes});

  if (precise() && L.HasFramePointer)
    defineCfa(StackPointer, {L.SaveBytes});
  transferAll(true);
  if (precise())
    describeRestores(L.Saves);

  if (L.SignsReturn && Returns && A.F.has(Feature::PAuth))
    return A.emit(Traits.SignsWithKeyB ? A64::RETAB : A64::RETAA, {});
  if (L.SignsReturn) {
    A.emit(A64::HINT, {int(Traits.SignsWithKeyB ? CheckB : CheckA)});
    if (precise())
      A.directive(Directive::ToggleSigned);
  }
  if (Returns)
    A.emit(A64::RET, {LinkRegister});
}

void FrameCode::afterExit() {
  if (std::exchange(Remembered, false))
    A.directive(Directive::RestoreState);
}
