//===- FoldSteps.cpp - Step a pointer in the access that uses it ----------===//
//
//   ldr w8, [x0]                 ldr w8, [x0], #8
//   ldr w9, [x0, #4]     ->      ldur w9, [x0, #-4]
//   add x0, x0, #8
//
// Needs:      allocated code.
// Guarantees: every access keeps its address.
// Cost:       one walk, and a bounded look around each add in place.
//
//===----------------------------------------------------------------------===//

#include "AccessForms.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Passes.h"

using namespace riffle;

static constexpr unsigned StepWindow = 48;

/// The opcode and immediate with which \p Forms reach \p Offset.
static std::optional<std::pair<Op, int64_t>> encode(const AccessForms &Forms,
                                                    int64_t Offset) {
  int64_t Units = Offset / Forms.Size;
  if (Offset % Forms.Size == 0 &&
      (Forms.IsPair ? llvm::isInt<7>(Units) : llvm::isUInt<12>(Units)))
    return std::pair(Forms.Scaled, Units);
  if (!Forms.IsPair && llvm::isInt<9>(Offset))
    return std::pair(Forms.Unscaled, Offset);
  return std::nullopt;
}

/// Makes \p I, whose last operand is its base, the \p Form that does \p Add
/// too.
static void foldAs(Function &F, Inst &I, Op Form, Inst &Add, Operand Step) {
  SmallVector<Operand, 8> Ops{F.operands(Add)[0]};
  llvm::append_range(Ops, F.operands(I));
  Ops.back().TiedTo = 0;
  Ops.push_back(Step);
  I = F.makeInst(Form, I.NumDefs + 1, Ops, I.Source);
  Add.Flags |= Inst::Erased;
}

/// Turns an addvl or addpl in place into incb or its kin, which SVE2 cores run
/// on more of their pipes.
static void countElements(Function &F, Inst &I) {
  MutableArrayRef<Operand> Ops = F.operands(I);
  if (Ops[1].K != Operand::Use || Ops[0].R != Ops[1].R || !Ops[2].Imm ||
      !F.has(Feature::SVE2))
    return;
  static constexpr Op Forms[2][4] = {
      {A64::INCD_XPiI, A64::INCW_XPiI, A64::INCH_XPiI, A64::INCB_XPiI},
      {A64::DECD_XPiI, A64::DECW_XPiI, A64::DECH_XPiI, A64::DECB_XPiI}};
  constexpr int AllLanes = 31;
  unsigned Doublewords =
      std::abs(Ops[2].Imm) * (I.Opcode == A64::ADDVL_XXI ? 8 : 1);
  int Log = std::min(std::countr_zero(Doublewords), 3);
  if (Doublewords >> Log > 16)
    return;
  Ops[1].TiedTo = 0;
  I = F.makeInst(Forms[Ops[2].Imm < 0][Log], 1,
                 {Ops[0], Ops[1], Operand::immediate(AllLanes),
                  Operand::immediate(Doublewords >> Log)},
                 I.Source);
}

/// Looks through \p Neighbours, which lead away from \p Add, for an access that
/// can take its step. \p Later says whether they run after it.
static bool foldInto(Function &F, Inst &Add, int64_t Step, auto Neighbours,
                     bool Later, bool LoadsOnly) {
  Operand Pointer = F.operands(Add)[0];
  // The accesses passed on the way will see the pointer on its other side.
  int64_t Shift = Later ? Step : -Step;
  SmallVector<Inst *, 8> Passed;
  for (Inst &I : Neighbours) {
    if (hasSite(I.Opcode))
      return false;
    auto Mentions = llvm::count_if(F.operands(I), [&](const Operand &O) {
      return O.isRegister() && O.R == Pointer.R;
    });
    if (!Mentions || I.Flags & Inst::Erased)
      continue;
    if (Op Stepped = steppedStructureForm(I.Opcode, Step);
        Stepped != Op::Undef && !Later && Passed.empty()) {
      // The zero register stands for the size of the access.
      foldAs(F, I, Stepped, Add, Operand::physical(ZeroOrStack));
      return true;
    }
    BasedAccess A = decodeAccess(F, I);
    if (!A || Mentions != 1 || A.Base->R != Pointer.R)
      return false;
    int64_t FromOld = Later ? A.Offset + Step : A.Offset;
    if (!A.Forms->canStep(Step) || (FromOld != 0 && FromOld != Step) ||
        (LoadsOnly && !A.Forms->IsLoad)) {
      if (!encode(*A.Forms, A.Offset + Shift))
        return false;
      Passed.push_back(&I);
      continue;
    }

    for (Inst *Other : Passed) {
      BasedAccess B = decodeAccess(F, *Other);
      std::tie(Other->Opcode, B.Base[1].Imm) =
          *encode(*B.Forms, B.Offset + Shift);
    }
    --I.NumOperands;
    foldAs(F, I, FromOld ? A.Forms->PreIndexed : A.Forms->PostIndexed, Add,
           Operand::immediate(A.Forms->IsPair ? Step / A.Forms->Size : Step));
    return true;
  }
  return false;
}

void riffle::foldSteps(Function &F) {
  bool Changed = false;
  for (BlockId B : F.Order) {
    MutableArrayRef<Inst> Code = F.insts(B);
    for (size_t N = 0; N != Code.size(); ++N) {
      Inst &I = Code[N];
      if (I.Opcode == A64::ADDVL_XXI || I.Opcode == A64::ADDPL_XXI)
        countElements(F, I);
      if (I.Opcode != A64::ADDXri && I.Opcode != A64::SUBXri)
        continue;
      ArrayRef<Operand> Ops = F.operands(I);
      if (Ops[1].K != Operand::Use || Ops[0].R != Ops[1].R ||
          Ops[2].K != Operand::Immediate || Ops[3].Imm)
        continue;
      int64_t Step = I.Opcode == A64::ADDXri ? Ops[2].Imm : -Ops[2].Imm;
      auto Before = llvm::reverse(Code.take_front(N).take_back(StepWindow));
      auto After = Code.drop_front(N + 1).take_front(StepWindow);
      // In a store, the step might wait for the data.
      Changed |= foldInto(F, I, Step, Before, false, true) ||
                 foldInto(F, I, Step, Before, false, false) ||
                 foldInto(F, I, Step, After, true, false);
    }
  }
  if (Changed)
    F.removeErased();
}
