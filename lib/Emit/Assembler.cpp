//===- Assembler.cpp - Append final instructions --------------------------===//

#include "Assembler.h"
#include "riffle/Emit/Immediates.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace riffle;

void Code::clear() {
  Items.clear();
  Operands.clear();
  Labels.clear();
  JumpTables.clear();
  Regions.clear();
  Types.clear();
  AddressedBlocks.clear();
  Bytes = 0;
  HasInlineAsm = false;
}

unsigned Code::selector(const llvm::Value *Type) {
  unsigned Index = llvm::find(Types, Type) - Types.begin();
  if (Index == Types.size())
    Types.push_back(Type);
  return Index + 1;
}

void Assembler::directive(Directive Kind, OperandList Operands) {
  C.Items.push_back({Op(), Kind, uint32_t(Operands.size()),
                     uint32_t(C.Operands.size()), Source});
  C.Operands.append(Operands);
}

Label Assembler::newLabel() {
  C.Labels.emplace_back();
  return Label(C.Labels.size() - 1);
}

void Assembler::bind(Label L) {
  C.Labels[unsigned(L)].Offset = C.Bytes;
  directive(Directive::Label, {L});
}

void Assembler::copy(RegKind Kind, Reg To, Reg From) {
  if (To == From)
    return;
  if (bankOf(To) != bankOf(From))
    return emit(bankOf(To) == GeneralBank ? A64::FMOVDXr : A64::FMOVXDr,
                {To, From});
  if (Kind == RegKind::X)
    return emit(A64::ORRXrs, {To, Zero, From, 0});
  if (Kind == RegKind::P)
    return emit(A64::ORR_PPzPP, {To, From, From, From});
  if (Kind == RegKind::Z)
    return emit(A64::ORR_ZZZ, {To, From, From});
  // Cores rename the 128-bit move, but not all of them fmov.
  if (F.has(Feature::Neon))
    return emit(A64::ORRv16i8, {To, From, From});
  if (Kind == RegKind::D)
    return emit(A64::FMOVDr, {To, From});
  emit(A64::FMOVDXHighr, {Scratch, From, 1});
  emit(A64::FMOVDr, {To, From});
  emit(A64::FMOVXDHighr, {To, Scratch, 1});
}

void Assembler::move(Reg To, uint64_t Number) {
  MovePlan Plan = planMove(Number);
  auto [First, Immediate, Shift] = Plan.Steps[0];
  if (First == A64::ORRWri || First == A64::ORRXri)
    emit(First, {To, Zero, Immediate});
  else
    emit(First, {To, Immediate, Shift});
  for (MovePlan::Step S : ArrayRef(Plan.Steps, Plan.Count).drop_front())
    emit(S.Opcode, {To, To, S.Immediate, S.Shift});
}

/// Two instructions with an immediate can add less than this.
static constexpr int64_t ImmediateReach = 1 << 24;
/// And four addvl this much for each unit of vscale.
static constexpr int64_t ScalableReach = 4 * 31 * 16;

void Assembler::addFixed(Reg To, Reg From, int64_t Bytes) {
  uint64_t Left = std::abs(Bytes);
  if (Left >= ImmediateReach && From != Scratch) {
    move(Scratch, Left);
    return emit(Bytes < 0 ? A64::SUBXrx64 : A64::ADDXrx64,
                {To, From, Scratch, ExtendNothing});
  }
  for (; Left; From = To) {
    unsigned Shift = Left >> 12 ? 12 : 0;
    uint64_t Step = std::min<uint64_t>(Left >> Shift, 4095);
    emit(Bytes < 0 ? A64::SUBXri : A64::ADDXri, {To, From, Step, Shift});
    Left -= Step << Shift;
  }
}

void Assembler::addScalable(Reg To, Reg From, int64_t Bytes) {
  if (std::abs(Bytes) > ScalableReach) {
    // With one register to spare, multiply a digit of base 32 at a time.
    uint64_t Vectors = std::abs(Bytes / 16);
    unsigned Shift = llvm::Log2_64(Vectors) / 5 * 5;
    emit(A64::RDVLI_XI, {Scratch, Vectors >> Shift});
    while (Shift) {
      Shift -= 5;
      emit(A64::UBFMXri, {Scratch, Scratch, 59, 58});
      if (unsigned Digit = Vectors >> Shift & 31)
        emit(A64::ADDVL_XXI, {Scratch, Scratch, Digit});
    }
    emit(Bytes < 0 ? A64::SUBXrx64 : A64::ADDXrx64,
         {To, From, Scratch, ExtendNothing});
    From = To;
    Bytes %= 16;
  }
  for (; Bytes; From = To) {
    bool ByPredicates = Bytes % 16 && std::abs(Bytes) < 64;
    int64_t Unit = ByPredicates ? 2 : 16;
    int64_t Step = std::clamp<int64_t>(Bytes / Unit, -32, 31);
    emit(ByPredicates ? A64::ADDPL_XXI : A64::ADDVL_XXI, {To, From, Step});
    Bytes -= Step * Unit;
  }
}

void Assembler::addOffset(Reg To, Reg From, Offset Distance) {
  if (!Distance && To != From)
    return emit(A64::ADDXri, {To, From, 0, 0});
  // The part that needs x16 goes first, as the sum may be kept there.
  if (std::abs(Distance.Scalable) > ScalableReach) {
    addScalable(To, From, Distance.Scalable);
    return addFixed(To, To, Distance.Fixed);
  }
  addFixed(To, From, Distance.Fixed);
  addScalable(To, Distance.Fixed ? To : From, Distance.Scalable);
}

namespace {
/// How an instruction's immediate offset counts.
struct Addressing {
  /// Bytes for each step: fixed, or for each unit of vscale.
  int Unit = 0;
  int Min = 0, Max = 0;
  bool Scalable = false;
  /// The same access with an offset of -256 to 255 bytes.
  Op Unscaled = Op();

  bool fits(int64_t Bytes) const {
    return Bytes % Unit == 0 && Bytes >= Min * Unit && Bytes <= Max * Unit;
  }
};
} // namespace

// clang-format off
static Addressing addressing(Op O) {
  switch (O) {
#define SCALAR(Prefix, Suffix, Bytes)                                          \
  case A64::Prefix##R##Suffix##ui:                                             \
    return {Bytes, 0, 4095, false, A64::Prefix##UR##Suffix##i};                \
  case A64::Prefix##UR##Suffix##i:                                             \
    return {1, -256, 255};
#define BOTH(Suffix, Bytes) SCALAR(LD, Suffix, Bytes) SCALAR(ST, Suffix, Bytes)
#define PAIR(Suffix, Bytes)                                                    \
  case A64::LDP##Suffix##i:                                                    \
  case A64::STP##Suffix##i:                                                    \
    return {Bytes, -64, 63};
#define VECTORS(Suffix, Bytes)                                                 \
  case A64::LD##Suffix##_IMM:                                                  \
  case A64::ST##Suffix##_IMM:                                                  \
    return {Bytes, -8, 7, true};
#define EXTENDING(Suffix, Bytes)                                               \
  case A64::LD1S##Suffix##_IMM:                                                \
    VECTORS(1##Suffix, Bytes)
#define PACKED(N)                                                              \
  VECTORS(N##B, N * 16)                                                        \
  VECTORS(N##H, N * 16) VECTORS(N##W, N * 16) VECTORS(N##D, N * 16)
#define BROADCAST(Name, Bytes)                                                 \
  case A64::LD1R##Name##_IMM:                                                  \
    return {Bytes, 0, 63};
    BOTH(BB, 1) BOTH(HH, 2) BOTH(W, 4) BOTH(X, 8)
    BOTH(B, 1) BOTH(H, 2) BOTH(S, 4) BOTH(D, 8) BOTH(Q, 16)
    SCALAR(LD, SBW, 1) SCALAR(LD, SBX, 1) SCALAR(LD, SHW, 2)
    SCALAR(LD, SHX, 2) SCALAR(LD, SW, 4)
    PAIR(W, 4) PAIR(X, 8) PAIR(S, 4) PAIR(D, 8) PAIR(Q, 16)
    PACKED(1) PACKED(2) PACKED(3) PACKED(4)
    EXTENDING(B_H, 8) EXTENDING(B_S, 4) EXTENDING(B_D, 2)
    EXTENDING(H_S, 8) EXTENDING(H_D, 4) EXTENDING(W_D, 8)
    BROADCAST(B, 1) BROADCAST(H, 2) BROADCAST(W, 4) BROADCAST(D, 8)
#undef SCALAR
#undef BOTH
#undef PAIR
#undef VECTORS
#undef EXTENDING
#undef PACKED
#undef BROADCAST
  case A64::LDR_ZXI:
  case A64::STR_ZXI:
    return {16, -256, 255, true};
  case A64::LDR_PXI:
  case A64::STR_PXI:
    return {2, -256, 255, true};
  default:
    return {};
  }
}
// clang-format on

bool Assembler::foldsOffsets(Op O) { return addressing(O).Unit; }

void Assembler::access(Op O, ArrayRef<CodeOperand> Data, Address At,
                       int64_t Index) {
  Addressing Mode = addressing(O);
  int64_t &Part = Mode.Scalable ? At.Distance.Scalable : At.Distance.Fixed;
  Part += Index * Mode.Unit;

  int64_t Folded = 0;
  if (Mode.fits(Part)) {
    Folded = Part;
  } else if (Mode.Unscaled != Op() && llvm::isInt<9>(Part)) {
    O = Mode.Unscaled;
    Mode.Unit = 1;
    Folded = Part;
  } else if (!Mode.Scalable && std::abs(Part) > 4095 &&
             Mode.fits(Part & 4095)) {
    Folded = Part & 4095;
  }
  Part -= Folded;

  if (At.Distance)
    addOffset(Scratch, At.Base, At.Distance);
  begin(O);
  for (CodeOperand Operand : Data)
    addOperand(Operand);
  addOperand(At.Distance ? Scratch : At.Base);
  addOperand(Folded / Mode.Unit);
}

bool Assembler::pairLastAccesses() {
  static constexpr std::pair<Op, Op> Pairs[] = {
      {A64::LDRXui, A64::LDPXi}, {A64::STRXui, A64::STPXi},
      {A64::LDRDui, A64::LDPDi}, {A64::STRDui, A64::STPDi},
      {A64::LDRQui, A64::LDPQi}, {A64::STRQui, A64::STPQi}};
  CodeItem Earlier = C.Items.end()[-2], Later = C.Items.back();
  const auto *Pair =
      llvm::find_if(Pairs, [&](auto P) { return P.first == Later.Opcode; });
  if (Pair == std::end(Pairs) || Earlier.Opcode != Later.Opcode)
    return false;
  // The operands are the register, the base and the index.
  ArrayRef<CodeOperand> Low = C.operands(Earlier), High = C.operands(Later);
  if (Low[2].Number > High[2].Number)
    std::swap(Low, High);
  if (Low[0].reg() == High[0].reg() || Low[1].reg() != High[1].reg() ||
      Low[2].Number + 1 != High[2].Number || Low[2].Number > 63)
    return false;
  C.Items.pop_back_n(2);
  C.Bytes -= 8;
  emit(Pair->second, {Low[0], High[0], Low[1], Low[2]});
  return true;
}
