//===- InlineAsm.cpp - Constraints and operands of inline assembly --------===//
//
// Turns the constraints into a site's ports, and the text into the form that
// Sequences.h describes, in which only registers and labels are left to fill in.
//
//===----------------------------------------------------------------------===//

#include "riffle/Emit/Immediates.h"
#include "riffle/Emit/Sequences.h"
#include "riffle/Translate/System.h"
#include "riffle/Translate/Translator.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::dyn_cast;
using llvm::InlineAsm;
using Constraint = InlineAsm::ConstraintInfo;

namespace {

struct RegisterChoice {
  Bank In;
  RegMask Allowed;
};

/// What $n stands for.
struct AsmOperand {
  enum Kind : uint8_t { Register, Memory, Immediate, Zero, Symbol, Label };
  Kind K = Register;
  bool IsResult = false;
  /// Of the first port, the symbol or the edge; or the immediate itself.
  int64_t Index = 0;
  Ty Type = Ty::None;
  /// A register that allocation cannot give, and that the text copies.
  Reg Named = Reg::None;
};

/// A result that goes to the call's value or, if it has one, to \p Address.
struct AsmResult {
  llvm::Type *Type;
  unsigned FirstPort;
  Value Address;
};

class AsmTranslator {
public:
  AsmTranslator(Translator &T, const llvm::CallBase &Call)
      : T(T), Call(Call), Asm(*llvm::cast<InlineAsm>(Call.getCalledOperand())) {
  }

  void run();

private:
  void fail(const Twine &Cause) {
    T.F.fail("in the inline assembly '" + Asm.getAsmString().take_front(80) +
             "': " + Cause);
  }
  void clobber(StringRef Name);
  std::optional<RegisterChoice> chooseRegisters(const Constraint &C,
                                                AsmOperand &Operand);
  AsmOperand addOutput(const Constraint &C);
  AsmOperand addInput(const Constraint &C);
  std::optional<AsmOperand> tryConstant(const Constraint &C,
                                        const llvm::Value &V);
  AsmOperand addMemory(Value Address);
  AsmOperand addTied(unsigned To, ArrayRef<Value> Parts);
  Value toBank(Value V, Bank In);

  void placeholder(char Letter, unsigned Entry);
  void port(char Letter, const AsmOperand &Operand) {
    placeholder(Letter, Operand.Index + (Operand.IsResult ? 0 : Results.size()));
  }
  void copyNamedRegisters(bool Outputs);
  void substitute(const AsmOperand &Operand, char Modifier);
  void expandReference(StringRef &Rest);
  void buildText();
  void takeResults(Value First);
  void endBlock();

  Translator &T;
  const llvm::CallBase &Call;
  const InlineAsm &Asm;
  unsigned NextArgument = 0, NextResult = 0, NextLabel = 0;
  SmallVector<AsmOperand, 8> Operands;
  SmallVector<AsmResult, 4> Outputs;
  SmallVector<Port, 8> Results, Inputs;
  SmallVector<Ty, 8> ResultTypes;
  SmallVector<Value, 8> InputValues;
  /// Conditions that are outputs, with their operands.
  SmallVector<std::pair<std::string, AsmOperand>, 0> Conditions;
  Preserved Keeps = Everything;
  std::string Text;
  SmallVector<uint32_t, 8> Entries;
};

} // namespace

/// Reads "{x3}", "{v8}", "{lr}" and the like.
static Reg parseRegister(StringRef Name) {
  if (!Name.consume_front("{") || !Name.consume_back("}"))
    return Reg::None;
  if (Name == "lr" || Name == "fp")
    return Name == "lr" ? LinkRegister : FramePointer;
  unsigned N;
  if (Name.empty() || Name.drop_front().getAsInteger(10, N))
    return Reg::None;
  char Letter = std::tolower(Name.front());
  if (StringRef("xwr").contains(Letter) && N < 31)
    return xReg(N);
  if (StringRef("vbhsdqz").contains(Letter) && N < 32)
    return vReg(N);
  return Letter == 'p' && N < 16 ? pReg(N) : Reg::None;
}

static bool allowsMemory(const Constraint &C) {
  return llvm::any_of(C.Codes, [](StringRef Code) {
    return llvm::is_contained({"m", "o", "Q", "V", "X", "Ump"}, Code);
  });
}

/// The type in which a value of type \p Part sits in a register of \p In.
static Ty typeInBank(Ty Part, Bank In) {
  if (bankOf(regKind(Part)) == In)
    return Part;
  bool Wide = elementBits(Part) * lanes(Part) == 64;
  if (In == GeneralBank && regKind(Part) == RegKind::D)
    return Wide ? Ty::i64 : Ty::i32;
  if (In == VectorBank && regKind(Part) == RegKind::X)
    return Wide ? Ty::f64 : Ty::f32;
  return Ty::None;
}

Value AsmTranslator::toBank(Value V, Bank In) {
  Ty Type = typeInBank(T.type(V), In);
  if (Type != Ty::None)
    return T.bitcast(V, Type);
  fail("an operand does not fit the kind of register that its constraint names");
  return V;
}

void AsmTranslator::clobber(StringRef Name) {
  // Memory, the flags and FFR are taken to be changed by any assembly.
  Reg R = parseRegister(Name);
  if (R == Reg::None)
    return;
  Keeps.Whole.erase(R);
  if (bankOf(R) == VectorBank) {
    Keeps.Low64 &= ~maskOf(R);
    Keeps.Low128 &= ~maskOf(R);
  }
}

std::optional<RegisterChoice>
AsmTranslator::chooseRegisters(const Constraint &C, AsmOperand &Operand) {
  constexpr RegisterChoice General{GeneralBank, maskOf(0, 30)};
  for (StringRef Code : C.Codes) {
    if (Reg R = parseRegister(Code); R != Reg::None) {
      RegMask Withheld = T.F.Target.Reserved | maskOf(Scratch) |
                         maskOf(MoveScratch) | maskOf(FramePointer);
      if (bankOf(R) != GeneralBank || !(Withheld & maskOf(R)))
        return RegisterChoice{bankOf(R), maskOf(R)};
      Operand.Named = R;
      Code = "r";
    }
    auto Choice = llvm::StringSwitch<std::optional<RegisterChoice>>(Code)
                      .Cases({"r", "X", "p"}, General)
                      .StartsWith("{@cc", General)
                      .Case("Uci", {{GeneralBank, maskOf(8, 11)}})
                      .Case("Ucj", {{GeneralBank, maskOf(12, 15)}})
                      .Case("w", {{VectorBank, maskOf(0, 31)}})
                      .Case("x", {{VectorBank, maskOf(0, 15)}})
                      .Case("y", {{VectorBank, maskOf(0, 7)}})
                      .Case("Upa", {{PredicateBank, maskOf(0, 15)}})
                      .Case("Upl", {{PredicateBank, maskOf(0, 7)}})
                      .Case("Uph", {{PredicateBank, maskOf(8, 15)}})
                      .Default(std::nullopt);
    if (Code == "X" && Operand.Type != Ty::None &&
        regKind(Operand.Type) != RegKind::X)
      Choice = isPredicate(Operand.Type)
                   ? RegisterChoice{PredicateBank, maskOf(0, 15)}
                   : RegisterChoice{VectorBank, maskOf(0, 31)};
    if (Choice) {
      Choice->Allowed &= Keeps.Whole[Choice->In];
      if (!Choice->Allowed)
        fail("it clobbers every register that an operand could have");
      return Choice;
    }
  }
  return std::nullopt;
}

AsmOperand AsmTranslator::addMemory(Value Address) {
  Inputs.push_back({maskOf(0, 30) & Keeps.Whole[GeneralBank]});
  InputValues.push_back(Address);
  return {AsmOperand::Memory, false, int64_t(Inputs.size() - 1)};
}

AsmOperand AsmTranslator::addOutput(const Constraint &C) {
  AsmResult Result{Call.getType(), unsigned(Results.size()), {}};
  if (C.isIndirect) {
    Result.Type = Call.getParamElementType(NextArgument);
    Result.Address = T.get(Call.getArgOperand(NextArgument++));
    if (allowsMemory(C) && !C.hasMatchingInput())
      return addMemory(Result.Address);
  } else if (Result.Type->isStructTy()) {
    Result.Type = Result.Type->getStructElementType(NextResult++);
  }
  ArrayRef<Ty> Parts = T.partTypes(Result.Type);
  AsmOperand Operand{AsmOperand::Register, true, Result.FirstPort,
                     Parts.empty() ? Ty::None : Parts.front()};
  std::optional<RegisterChoice> Choice = chooseRegisters(C, Operand);
  if (!Choice || Parts.empty() || (C.isIndirect && Parts.size() > 1)) {
    fail("no register serves the output '" + C.Codes.front() + "'");
    return Operand;
  }
  for (Ty Part : Parts) {
    bool First = Results.size() == Result.FirstPort;
    Results.push_back(
        {First ? Choice->Allowed : Keeps.Whole[Choice->In], -1,
         uint8_t(C.isEarlyClobber * riffle::Operand::Early | !First * riffle::Operand::Follows)});
    ResultTypes.push_back(T.type(toBank(T.undef(Part), Choice->In)));
  }
  Operand.Type = ResultTypes[Result.FirstPort];
  Outputs.push_back(Result);
  if (StringRef Code = C.Codes.front(); Code.consume_front("{@cc"))
    Conditions.push_back({Code.drop_back().str(), Operand});
  return Operand;
}

static bool fitsConstraint(char Letter, const llvm::APInt &Number) {
  int64_t N = Number.getSExtValue();
  uint64_t Bits = Number.getZExtValue();
  auto IsAddend = [](uint64_t A) {
    return llvm::isUInt<12>(A) || llvm::isShiftedUInt<12, 12>(A);
  };
  switch (Letter) {
  case 'I':
    return IsAddend(Bits);
  case 'J':
    return IsAddend(-uint64_t(N));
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

std::optional<AsmOperand> AsmTranslator::tryConstant(const Constraint &C,
                                                     const llvm::Value &V) {
  const auto *Constant = dyn_cast<llvm::Constant>(&V);
  if (!Constant || C.isIndirect || V.getType()->isVectorTy())
    return std::nullopt;
  std::optional<llvm::APInt> Number;
  if (const auto *Integer = dyn_cast<llvm::ConstantInt>(&V))
    Number = Integer->getBitWidth() == 1 ? Integer->getValue().zext(8)
                                         : Integer->getValue();
  else if (V.getType()->isPointerTy() && Constant->isNullValue())
    Number = llvm::APInt(64, 0);
  llvm::APInt Offset(64, 0);
  const auto *GV = dyn_cast<llvm::GlobalValue>(
      V.getType()->isPointerTy()
          ? V.stripAndAccumulateConstantOffsets(T.DL, Offset, true)
          : &V);
  for (StringRef Code : C.Codes) {
    if ((Code == "z" || Code == "Z") && Constant->isNullValue())
      return AsmOperand{AsmOperand::Zero};
    if (Number && Number->getBitWidth() <= 64 && fitsConstraint(Code[0], *Number))
      return AsmOperand{AsmOperand::Immediate, false, Number->getSExtValue()};
    if (GV && StringRef("isSX").contains(Code[0]))
      return AsmOperand{AsmOperand::Symbol, false,
                        T.F.internSymbol({SymbolRef::Global, GV, {},
                                          BlockId::None, Offset.getSExtValue()})};
  }
  return std::nullopt;
}

AsmOperand AsmTranslator::addTied(unsigned To, ArrayRef<Value> Parts) {
  AsmOperand Operand = Operands[To];
  for (unsigned I = 0; I != Parts.size(); ++I) {
    unsigned Result = Operand.Index + I;
    if (!Operand.IsResult || Result >= Results.size() ||
        (I && !(Results[Result].Flags & riffle::Operand::Follows))) {
      fail("an input is wider than the output whose register it shares");
      break;
    }
    Inputs.push_back({Results[Result].Allowed, int8_t(Result)});
    InputValues.push_back(toBank(Parts[I], bankOf(regKind(Operand.Type))));
  }
  Operand.IsResult = false;
  Operand.Index = Inputs.size() - Parts.size();
  return Operand;
}

AsmOperand AsmTranslator::addInput(const Constraint &C) {
  unsigned Argument = NextArgument++;
  const llvm::Value &V = *Call.getArgOperand(Argument);
  if (std::optional<AsmOperand> Constant = tryConstant(C, V))
    return *Constant;
  if (C.isIndirect && allowsMemory(C))
    return addMemory(T.get(&V));
  ArrayRef<Value> Parts = T.canonicalParts(&V);
  if (C.isIndirect || Parts.empty()) {
    fail("an aggregate input must be in memory; use the constraint 'm'");
    return {};
  }
  if (unsigned To; !StringRef(C.Codes.front()).getAsInteger(10, To))
    return addTied(To, Parts);

  AsmOperand Operand{AsmOperand::Register, false, int64_t(Inputs.size()),
                     T.type(Parts.front())};
  if (std::optional<RegisterChoice> Choice = chooseRegisters(C, Operand)) {
    for (Value Part : Parts) {
      bool First = int64_t(Inputs.size()) == Operand.Index;
      Inputs.push_back({First ? Choice->Allowed : Keeps.Whole[Choice->In], -1,
                        uint8_t(!First * riffle::Operand::Follows)});
      InputValues.push_back(toBank(Part, Choice->In));
    }
    Operand.Type = T.type(InputValues[Operand.Index]);
    return Operand;
  }
  if (allowsMemory(C) && Parts.size() == 1 && !isScalable(Operand.Type)) {
    Value Copy = T.stackTemporary(16, llvm::Align(16));
    T.store(Parts.front(), Copy);
    return addMemory(Copy);
  }
  fail("operand " + Twine(Operands.size()) + " does not meet the constraint '" +
       C.Codes.front() + "'");
  return Operand;
}

//===-- The text ----------------------------------------------------------===//

void AsmTranslator::placeholder(char Letter, unsigned Entry) {
  Text += {AsmPlaceholder, Letter};
  Entries.push_back(Entry);
}

void AsmTranslator::substitute(const AsmOperand &Operand, char Modifier) {
  bool General = Modifier == 'w' || Modifier == 'x';
  AsmOperand::Kind Kind = Operand.K;
  if (Kind == AsmOperand::Immediate && General && Operand.Index == 0)
    Kind = AsmOperand::Zero;
  if (Kind == AsmOperand::Register && Modifier == 'a')
    Kind = AsmOperand::Memory;
  switch (Kind) {
  case AsmOperand::Immediate:
    Text += std::to_string(Modifier == 'n' ? int64_t(-uint64_t(Operand.Index))
                                           : Operand.Index);
    return;
  case AsmOperand::Zero:
    Text += Modifier == 'w' ? "wzr" : "xzr";
    return;
  case AsmOperand::Symbol:
  case AsmOperand::Label:
    return placeholder(Kind == AsmOperand::Label ? AsmLabel : AsmSymbol,
                       Operand.Index);
  case AsmOperand::Memory:
    Text += '[';
    port('x', Operand);
    Text += ']';
    return;
  case AsmOperand::Register:
    break;
  }
  // The first is the view that no modifier gives.
  StringRef Views = regKind(Operand.Type) == RegKind::X ? "xw"
                    : isPredicate(Operand.Type)         ? "p"
                    : isSve(Operand.Type)               ? "zbhsdq"
                                                        : "vbhsdqz";
  if (Modifier && !Views.contains(Modifier))
    return fail("the modifier '" + Twine(Modifier) +
                "' does not suit its operand");
  char View = Modifier ? Modifier : Views.front();
  if (Operand.Named == Reg::None)
    return port(View, Operand);
  Text += View + std::to_string(number(Operand.Named));
}

/// \p Rest follows a dollar sign.
void AsmTranslator::expandReference(StringRef &Rest) {
  StringRef Number, Modifier;
  if (Rest.consume_front("{")) {
    std::tie(Number, Rest) = Rest.split('}');
    std::tie(Number, Modifier) = Number.split(':');
  } else {
    Number = Rest.take_while([](char C) { return C >= '0' && C <= '9'; });
    Rest = Rest.drop_front(Number.size());
  }
  unsigned Index;
  if (Number.empty() && Modifier == "uid")
    Text += AsmUniqueNumber;
  else if (Number.empty() && (Modifier == "comment" || Modifier == "private"))
    Text += Modifier == "comment" ? "//" : ".L";
  else if (Number.getAsInteger(10, Index) || Index >= Operands.size() ||
           Modifier.size() > 1)
    fail("a '$' names no operand; write '$$' for the sign itself");
  else
    substitute(Operands[Index], Modifier.empty() ? 0 : Modifier.front());
}

void AsmTranslator::copyNamedRegisters(bool AreResults) {
  for (const AsmOperand &Operand : Operands) {
    if (Operand.Named == Reg::None || Operand.IsResult != AreResults)
      continue;
    std::string Name = "x" + std::to_string(number(Operand.Named));
    Text += AreResults ? "\nmov " : "mov " + Name + ", ";
    port('x', Operand);
    Text += AreResults ? ", " + Name : "\n";
  }
}

void AsmTranslator::buildText() {
  StringRef Rest = Asm.getAsmString();
  if (Rest.contains(AsmPlaceholder) || Rest.contains(AsmUniqueNumber))
    return fail("it holds a control character; write that as an escape");
  copyNamedRegisters(false);
  while (!Rest.empty()) {
    StringRef Plain = Rest.substr(0, Rest.find('$'));
    Text += Plain;
    Rest = Rest.drop_front(Plain.size());
    // Of the dialects in $(a$|b$), the first counts.
    if (Rest.consume_front("$$"))
      Text += '$';
    else if (Rest.consume_front("$|"))
      Rest = Rest.split("$)").second;
    else if (!Rest.consume_front("$(") && !Rest.consume_front("$)") &&
             Rest.consume_front("$"))
      expandReference(Rest);
  }
  copyNamedRegisters(true);
  for (const auto &[Condition, Operand] : Conditions) {
    Text += "\ncset ";
    port('x', Operand);
    Text += ", " + Condition;
  }
  if (StringRef(Text).trim().empty())
    Text.clear();
}

//===-- The statement -----------------------------------------------------===//

void AsmTranslator::takeResults(Value First) {
  SmallVector<Value, 8> Parts;
  for (const AsmResult &Output : Outputs) {
    unsigned Port = Output.FirstPort;
    for (Ty Part : T.partTypes(Output.Type))
      Parts.push_back(T.bitcast(First.result(Port++), Part));
    if (Output.Type->isIntegerTy(1))
      Parts.back() = T.bitAnd(Parts.back(), 1);
    if (!Output.Address)
      continue;
    Value Stored = Parts.pop_back_val();
    uint64_t Bytes = regKind(T.type(Stored)) == RegKind::X
                         ? T.DL.getTypeStoreSize(Output.Type).getFixedValue()
                         : 0;
    T.node(Bytes == 1 ? Op::Store8 : Bytes == 2 ? Op::Store16 : Op::Store,
           Ty::None, {Stored, Output.Address});
  }
  if (!Call.getType()->isVoidTy())
    T.set(&Call, Parts);
}

void AsmTranslator::endBlock() {
  if (!llvm::isa<llvm::CallBrInst>(Call))
    return T.jump(T.edgeTo(Call.getSuccessor(0)));
  SmallVector<Edge, 4> Edges;
  for (unsigned I = 0; I != Call.getNumSuccessors(); ++I)
    Edges.push_back(T.edgeTo(Call.getSuccessor(I)));
  T.node(Op::Invoke, Ty::None, {});
  T.setEdges(Edges);
}

void AsmTranslator::run() {
  InlineAsm::ConstraintInfoVector Constraints = Asm.ParseConstraints();
  for (Constraint &C : Constraints) {
    if (C.isMultipleAlternative)
      C.selectAlternative(0);
    if (C.Codes.empty())
      fail("a constraint is empty");
    else if (C.Type == InlineAsm::isClobber)
      clobber(C.Codes.front());
  }
  if (Asm.canThrow())
    fail("assembly that throws is not supported; call a function");
  for (const Constraint &C : Constraints) {
    if (C.Type == InlineAsm::isClobber || T.F.failed())
      continue;
    Operands.push_back(
        C.Type == InlineAsm::isLabel
            ? AsmOperand{AsmOperand::Label, false, ++NextLabel}
        : C.Type == InlineAsm::isOutput ? addOutput(C)
                                        : addInput(C));
  }
  if (!T.F.failed())
    buildText();

  if (T.F.failed()) {
    T.unsupported(Call, "");
  } else {
    Site S{Results, Inputs, Keeps};
    S.Detail = T.F.internSymbol({SymbolRef::External, nullptr, Text});
    S.Table = Entries;
    S.Origin = &Call;
    takeResults(T.site(Op::InlineAsm, S, ResultTypes, InputValues));
  }
  if (Call.isTerminator())
    endBlock();
}

void riffle::translateInlineAsm(Translator &T, const llvm::CallBase &Call) {
  AsmTranslator(T, Call).run();
}
