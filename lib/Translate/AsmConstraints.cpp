//===- AsmConstraints.cpp - What inline assembly asks of operands ---------===//

#include "AsmConstraints.h"
#include "riffle/Emit/Immediates.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"

using namespace riffle;
using llvm::dyn_cast;
using llvm::InlineAsm;
using Constraint = InlineAsm::ConstraintInfo;

Ty riffle::typeInBank(Ty Part, Bank In) {
  if (bankOf(regKind(Part)) == In)
    return Part;
  bool Wide = elementBits(Part) * lanes(Part) == 64;
  if (In == GeneralBank && regKind(Part) == RegKind::D)
    return Wide ? Ty::i64 : Ty::i32;
  if (In == VectorBank && regKind(Part) == RegKind::X)
    return Wide ? Ty::f64 : Ty::f32;
  return Ty::None;
}

/// Reads "{x3}", "{v8}", "{lr}" and the like.
static Reg parseRegister(StringRef Name) {
  if (!Name.consume_front("{") || !Name.consume_back("}"))
    return Reg::None;
  if (Name == "lr" || Name == "fp")
    return Name == "lr" ? LinkRegister : FramePointer;
  unsigned N;
  if (Name.empty() || Name.drop_front().getAsInteger(10, N))
    return Reg::None;
  char Letter = llvm::toLower(Name.front());
  if (StringRef("xwr").contains(Letter) && N < 31)
    return xReg(N);
  if (StringRef("vbhsdqz").contains(Letter) && N < 32)
    return vReg(N);
  return Letter == 'p' && N < 16 ? pReg(N) : Reg::None;
}

/// \p Natural is the bank in which the value is anyway.
static AsmOperand asRegister(const Function &F, StringRef Code, Bank Natural) {
  static constexpr struct {
    StringRef Code;
    Bank In;
    RegMask Allowed;
  } Classes[] = {// The first three are whole banks, in order.
                 {"r", GeneralBank, maskOf(0, 30)},
                 {"w", VectorBank, maskOf(0, 31)},
                 {"Upa", PredicateBank, maskOf(0, 15)},
                 {"Upl", PredicateBank, maskOf(0, 7)},
                 {"Uph", PredicateBank, maskOf(8, 15)},
                 {"x", VectorBank, maskOf(0, 15)},
                 {"y", VectorBank, maskOf(0, 7)},
                 {"Uci", GeneralBank, maskOf(8, 11)},
                 {"Ucj", GeneralBank, maskOf(12, 15)}};
  Reg Named = parseRegister(Code);
  if (Named != Reg::None) {
    RegMask Withheld = F.Target.Reserved | maskOf(Scratch) |
                       maskOf(MoveScratch) | maskOf(FramePointer);
    if (bankOf(Named) != GeneralBank || !(Withheld & maskOf(Named)))
      return {AsmOperand::Register, 0, bankOf(Named), maskOf(Named)};
  }
  if (Named != Reg::None || Code == "p" || Code.starts_with("{@cc"))
    Code = "r";
  else if (Code == "X")
    Code = Classes[Natural].Code;
  for (const auto &Class : Classes)
    if (Class.Code == Code)
      return {AsmOperand::Register, 0, Class.In, Class.Allowed, Named};
  return {};
}

static bool fits(char Letter, const llvm::APInt &Number) {
  uint64_t Bits = Number.getZExtValue();
  auto IsAddend = [](uint64_t N) {
    return llvm::isUInt<12>(N) || llvm::isShiftedUInt<12, 12>(N);
  };
  switch (Letter) {
  case 'I':
    return IsAddend(Bits);
  case 'J':
    return IsAddend(-uint64_t(Number.getSExtValue()));
  case 'K':
    return llvm::isUInt<32>(Bits) && encodeBitmask(replicate(Bits, 32));
  case 'L':
    return encodeBitmask(Bits).has_value();
  case 'M':
    return llvm::isUInt<32>(Bits) && planMove(Bits).Count == 1;
  case 'N':
    return planMove(Bits).Count == 1;
  default:
    return Letter == 'i' || Letter == 'n' || Letter == 'X';
  }
}

static AsmOperand asConstant(Translator &T, char Letter,
                             const llvm::Constant &C) {
  if ((Letter == 'z' || Letter == 'Z') && C.isNullValue())
    return {AsmOperand::Zero};
  if (const auto *Integer = dyn_cast<llvm::ConstantInt>(&C)) {
    llvm::APInt Number = Integer->getValue();
    if (Number.getBitWidth() == 1)
      Number = Number.zext(8);
    if (Number.getBitWidth() <= 64 && fits(Letter, Number))
      return {AsmOperand::Immediate, Number.getSExtValue()};
  }
  if (!C.getType()->isPointerTy() || !StringRef("insSX").contains(Letter))
    return {};
  llvm::APInt Offset(T.DL.getIndexTypeSizeInBits(C.getType()), 0);
  const llvm::Value *Base =
      C.stripAndAccumulateConstantOffsets(T.DL, Offset, true);
  if (llvm::isa<llvm::ConstantPointerNull>(Base))
    return {AsmOperand::Immediate, Offset.getSExtValue()};
  if (const auto *GV = dyn_cast<llvm::GlobalValue>(Base))
    return {
        AsmOperand::Symbol,
        T.F.internSymbol(
            {SymbolRef::Global, GV, {}, BlockId::None, Offset.getSExtValue()})};
  return {};
}

namespace {
/// How well a letter suits an operand. One misfit outweighs any good fits.
enum Fit { Misfit = -1000, Copied = 1, Moved, Natural, Free };
} // namespace

/// What \p Code would make of \p Given.
static std::pair<AsmOperand, Fit> match(Translator &T, StringRef Code,
                                        const AsmOperand &Given, bool IsTied) {
  if (unsigned Output; !Code.getAsInteger(10, Output))
    return {{AsmOperand::Tied, Output}, Natural};
  const auto *Constant =
      llvm::dyn_cast_if_present<llvm::Constant>(Given.Argument);
  if (Constant && !Given.IsIndirect && !Given.Type->isVectorTy())
    if (AsmOperand Result = asConstant(T, Code[0], *Constant); Result.K)
      return {Result, Free};
  if (Given.Argument &&
      (llvm::is_contained({"m", "o", "Q", "V", "Ump"}, Code) ||
       (Code == "X" && Given.IsIndirect)))
    return {{AsmOperand::Memory}, Given.IsIndirect && !IsTied ? Free : Copied};

  // An aggregate in memory may be far too large for registers.
  if (Given.IsIndirect && Given.Type->isAggregateType() &&
      T.DL.getTypeStoreSize(Given.Type).getKnownMinValue() > 64)
    return {{}, Misfit};
  ArrayRef<Ty> Parts = T.partTypes(Given.Type);
  if (Parts.empty() || Parts.size() > 8)
    return {{}, Misfit};
  Bank Own = bankOf(regKind(Parts.front()));
  AsmOperand Result = asRegister(T.F, Code, Own);
  if (!Result.K || llvm::any_of(Parts, [&](Ty Part) {
        return typeInBank(Part, Result.In) == Ty::None;
      }))
    return {{}, Misfit};
  return {Result, Result.In == Own ? Natural : Moved};
}

/// Completes \p Operand by the best letter that \p C has in \p Alternative.
static Fit choose(Translator &T, const Constraint &C, unsigned Alternative,
                  AsmOperand &Operand) {
  const InlineAsm::ConstraintCodeVector &Codes =
      Alternative < C.multipleAlternatives.size()
          ? C.multipleAlternatives[Alternative].Codes
          : C.Codes;
  Fit Best = Misfit;
  Operand.K = AsmOperand::Unmet;
  Operand.Code = llvm::join(Codes, "");
  for (const std::string &Code : Codes) {
    auto [Choice, How] = match(T, Code, Operand, C.hasMatchingInput());
    if (How <= Best)
      continue;
    Best = How;
    Operand.K = Choice.K;
    Operand.Index = Choice.Index;
    Operand.In = Choice.In;
    Operand.Allowed = Choice.Allowed;
    Operand.Named = Choice.Named;
  }
  return Best;
}

/// Memory, the flags and FFR are taken to be changed by any assembly.
static void clobber(Preserved &Keeps, StringRef Name) {
  Reg R = parseRegister(Name);
  if (R == Reg::None)
    return;
  Keeps.Whole.erase(R);
  if (bankOf(R) == VectorBank) {
    Keeps.Low64 &= ~maskOf(R);
    Keeps.Low128 &= ~maskOf(R);
  }
}

AsmConstraints::AsmConstraints(Translator &T, const llvm::CallBase &Call) {
  InlineAsm::ConstraintInfoVector All =
      llvm::cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints();
  // The verifier has checked that the clobbers come last.
  for (; !All.empty() && All.back().Type == InlineAsm::isClobber;
       All.pop_back())
    for (StringRef Name : All.back().Codes)
      clobber(Keeps, Name);
  size_t NumResults = llvm::count_if(All, [](const Constraint &C) {
    return C.Type == InlineAsm::isOutput && !C.isIndirect;
  });

  size_t NumAlternatives = 1;
  unsigned Argument = 0, Result = 0, Label = 0;
  for (const Constraint &C : All) {
    NumAlternatives = std::max(NumAlternatives, C.multipleAlternatives.size());
    AsmOperand &O = Operands.emplace_back();
    O.IsOutput = C.Type == InlineAsm::isOutput;
    O.IsEarly = C.isEarlyClobber;
    O.IsIndirect = C.isIndirect;
    if (C.Type == InlineAsm::isLabel) {
      O = {AsmOperand::Label, ++Label};
    } else if (C.hasArg()) {
      O.Argument = Call.getArgOperand(Argument);
      O.Type = C.isIndirect ? Call.getParamElementType(Argument)
                            : O.Argument->getType();
      ++Argument;
    } else {
      O.Type = NumResults == 1 ? Call.getType()
                               : Call.getType()->getStructElementType(Result++);
    }
  }

  auto Apply = [&](unsigned Alternative) {
    int Total = 0;
    for (auto [C, Operand] : llvm::zip(All, Operands))
      if (Operand.Type)
        Total += choose(T, C, Alternative, Operand);
    return Total;
  };
  unsigned Best = 0;
  int BestTotal = Apply(0);
  for (unsigned Next = 1; Next != NumAlternatives; ++Next)
    if (int Total = Apply(Next); Total > BestTotal)
      std::tie(Best, BestTotal) = std::pair(Next, Total);
  if (NumAlternatives > 1)
    Apply(Best);
}
