//===- AccessForms.cpp - The forms of scalar loads and stores -------------===//

#include "AccessForms.h"
#include "riffle/MIR/Opcodes.h"

using namespace riffle;

static const AccessForms *formsOf(Op O) {
  constexpr bool LD = true, ST = false;
  // clang-format off
#define SINGLE(Way, Data, Size, Pair)                                          \
  case A64::Way##R##Data##ui:                                                  \
  case A64::Way##UR##Data##i: {                                                \
    static constexpr AccessForms Forms{                                        \
        A64::Way##R##Data##ui, A64::Way##UR##Data##i, A64::Way##R##Data##pre,  \
        A64::Way##R##Data##post, Pair, Size, Way, false};                      \
    return &Forms;                                                             \
  }
#define ALONE(Way, Data, Size) SINGLE(Way, Data, Size, Op::Undef)
#define PAIRED(Way, Data, Size)                                                \
  SINGLE(Way, Data, Size, A64::Way##P##Data##i)                                \
  case A64::Way##P##Data##i: {                                                 \
    static constexpr AccessForms Forms{                                        \
        A64::Way##P##Data##i, Op::Undef, A64::Way##P##Data##pre,               \
        A64::Way##P##Data##post, Op::Undef, Size, Way, true};                  \
    return &Forms;                                                             \
  }
  switch (O) {
  ALONE(LD, BB, 1) ALONE(LD, HH, 2) ALONE(LD, B, 1) ALONE(LD, H, 2)
  ALONE(ST, BB, 1) ALONE(ST, HH, 2) ALONE(ST, B, 1) ALONE(ST, H, 2)
  ALONE(LD, SBW, 1) ALONE(LD, SBX, 1) ALONE(LD, SHW, 2) ALONE(LD, SHX, 2)
  PAIRED(LD, W, 4) PAIRED(LD, X, 8) PAIRED(LD, SW, 4)
  PAIRED(LD, S, 4) PAIRED(LD, D, 8) PAIRED(LD, Q, 16)
  PAIRED(ST, W, 4) PAIRED(ST, X, 8)
  PAIRED(ST, S, 4) PAIRED(ST, D, 8) PAIRED(ST, Q, 16)
  default:
    return nullptr;
  }
  // clang-format on
#undef PAIRED
#undef ALONE
#undef SINGLE
}

BasedAccess riffle::decodeAccess(Function &F, const Inst &I) {
  const AccessForms *Forms = formsOf(I.Opcode);
  if (!Forms || I.Flags & Inst::Ordered)
    return {};
  Operand &Immediate = F.operands(I).back();
  if (Immediate.K != Operand::Immediate)
    return {};
  int64_t Scale = I.Opcode == Forms->Scaled ? Forms->Size : 1;
  return {Forms, &Immediate - 1, Immediate.Imm * Scale};
}

Op riffle::steppedStructureForm(Op O, int64_t Bytes) {
  // clang-format off
#define FORM(Name, Size)                                                       \
  case A64::Name:                                                              \
    return Bytes == (Size) ? A64::Name##_POST : Op::Undef;
#define WHOLE(Stem, Count)                                                     \
  FORM(Stem##v8b, 8 * (Count)) FORM(Stem##v16b, 16 * (Count))                  \
  FORM(Stem##v4h, 8 * (Count)) FORM(Stem##v8h, 16 * (Count))                   \
  FORM(Stem##v2s, 8 * (Count)) FORM(Stem##v4s, 16 * (Count))                   \
  FORM(Stem##v2d, 16 * (Count))
  switch (O) {
  WHOLE(LD2Two, 2) WHOLE(LD3Three, 3) WHOLE(LD4Four, 4)
  WHOLE(ST2Two, 2) WHOLE(ST3Three, 3) WHOLE(ST4Four, 4)
  FORM(LD1Rv8b, 1) FORM(LD1Rv16b, 1) FORM(LD1Rv4h, 2) FORM(LD1Rv8h, 2)
  FORM(LD1Rv2s, 4) FORM(LD1Rv4s, 4) FORM(LD1Rv2d, 8)
  default:
    return Op::Undef;
  }
  // clang-format on
#undef WHOLE
#undef FORM
}
