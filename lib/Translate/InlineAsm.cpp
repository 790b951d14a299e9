//===- InlineAsm.cpp - Operands and text of inline assembly ---------------===//
//
// Turns the constraints into a site's ports, and the text into the form that
// Sequences.h describes, in which only registers and labels are left to fill
// in.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/InlineAsm.h"
#include "AsmConstraints.h"
#include "riffle/Emit/Sequences.h"
#include "riffle/Translate/Memory.h"
#include "riffle/Translate/System.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::InlineAsm;

namespace {

class AsmTranslator {
public:
  AsmTranslator(Translator &T, const llvm::CallBase &Call)
      : T(T), Call(Call), Asm(*llvm::cast<InlineAsm>(Call.getCalledOperand())),
        Constraints(T, Call), Operands(Constraints.Operands) {}

  void run();

private:
  void fail(const Twine &Cause) {
    T.F.fail("in the inline assembly '" + Asm.getAsmString().take_front(80) +
             "': " + Cause);
  }
  Port portFor(const AsmOperand &O, bool IsFirst);
  SmallVector<Value> inputParts(const AsmOperand &O);
  void addAddress(AsmOperand &O);
  void addResults(AsmOperand &O);
  void addInputs(AsmOperand &O);
  void addTied(AsmOperand &O);
  void add(AsmOperand &O);

  void placeholder(char Letter, unsigned Entry);
  void port(char Letter, const AsmOperand &O) {
    bool IsResult = O.IsOutput && O.K == AsmOperand::Register;
    placeholder(Letter, O.Index + (IsResult ? 0 : Results.size()));
  }
  void copyNamedRegisters(bool AreResults);
  void substitute(const AsmOperand &Operand, char Modifier);
  void expandReference(StringRef &Rest);
  void buildText();
  void takeResults(Value First);
  void endBlock();

  Translator &T;
  const llvm::CallBase &Call;
  const InlineAsm &Asm;
  AsmConstraints Constraints;
  MutableArrayRef<AsmOperand> Operands;
  SmallVector<Port, 8> Results, Inputs;
  SmallVector<Ty, 8> ResultTypes;
  SmallVector<Value, 8> InputValues;
  std::string Text;
  SmallVector<uint32_t, 8> Entries;
};

} // namespace

//===-- Ports -------------------------------------------------------------===//

/// The parts of a value take consecutive registers.
Port AsmTranslator::portFor(const AsmOperand &O, bool IsFirst) {
  RegMask Allowed = Constraints.Keeps.Whole[O.In] & (IsFirst ? O.Allowed : ~0U);
  if (!Allowed)
    fail("it clobbers every register that an operand could have");
  return {Allowed, -1,
          uint8_t(O.IsEarly * Operand::Early | !IsFirst * Operand::Follows)};
}

SmallVector<Value> AsmTranslator::inputParts(const AsmOperand &O) {
  SmallVector<Value> Parts;
  if (O.IsIndirect)
    loadValue(T, O.Type, {T.get(O.Argument), llvm::Align(1)}, Parts);
  else
    llvm::append_range(Parts, T.canonicalParts(O.Argument));
  return Parts;
}

void AsmTranslator::addAddress(AsmOperand &O) {
  Value Address;
  if (O.IsIndirect) {
    Address = T.get(O.Argument);
  } else {
    llvm::TypeSize Size = T.DL.getTypeAllocSize(O.Type);
    Address = T.stackTemporary(Size.getKnownMinValue(), llvm::Align(16),
                               Size.isScalable());
    storeValue(T, O.Type, inputParts(O), {Address, llvm::Align(16)});
  }
  O.Index = Inputs.size();
  Inputs.push_back({maskOf(0, 30) & Constraints.Keeps.Whole[GeneralBank]});
  InputValues.push_back(Address);
}

void AsmTranslator::addResults(AsmOperand &O) {
  O.Index = Results.size();
  for (Ty Part : T.partTypes(O.Type)) {
    Results.push_back(portFor(O, int64_t(Results.size()) == O.Index));
    ResultTypes.push_back(typeInBank(Part, O.In));
  }
}

void AsmTranslator::addInputs(AsmOperand &O) {
  O.Index = Inputs.size();
  for (Value Part : inputParts(O)) {
    Ty Type = typeInBank(T.type(Part), O.In);
    if (Type == Ty::None)
      return fail("an input does not fit the register of its output");
    Inputs.push_back(portFor(O, int64_t(Inputs.size()) == O.Index));
    InputValues.push_back(T.bitcast(Part, Type));
  }
}

void AsmTranslator::addTied(AsmOperand &O) {
  const AsmOperand &Output = Operands[O.Index];
  O.K = Output.K;
  O.In = Output.In;
  O.Allowed = Output.Allowed;
  O.Named = Output.Named;
  if (O.K == AsmOperand::Memory) {
    O.Index = Output.Index;
    return storeValue(T, O.Type, inputParts(O),
                      {InputValues[O.Index], llvm::Align(1)});
  }
  addInputs(O);
  if (Inputs.size() - O.Index > T.partTypes(Output.Type).size())
    return fail("an input does not fit the register of its output");
  for (auto [Part, Input] : llvm::enumerate(llvm::drop_begin(Inputs, O.Index)))
    Input = {Input.Allowed, int8_t(Output.Index + Part)};
}

void AsmTranslator::add(AsmOperand &O) {
  if (O.K == AsmOperand::Unmet)
    fail("operand " + Twine(&O - Operands.data()) +
         " does not meet the constraint '" + O.Code + "'");
  else if (O.K == AsmOperand::Memory)
    addAddress(O);
  else if (O.K == AsmOperand::Tied)
    addTied(O);
  else if (O.K == AsmOperand::Register)
    O.IsOutput ? addResults(O) : addInputs(O);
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
  default:
    break;
  }
  // The first is the view that no modifier gives.
  StringRef Views = Operand.In == GeneralBank                  ? "xw"
                    : Operand.In == PredicateBank              ? "p"
                    : isSve(T.partTypes(Operand.Type).front()) ? "zbhsdq"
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
    if (Operand.Named == Reg::None || Operand.IsOutput != AreResults)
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
  for (const AsmOperand &Operand : Operands) {
    if (StringRef Code = Operand.Code; Code.consume_front("{@cc")) {
      Text += "\ncset ";
      port('x', Operand);
      Text += ", " + Code.drop_back().str();
    }
  }
  if (StringRef(Text).trim().empty())
    Text.clear();
}

//===-- The statement -----------------------------------------------------===//

void AsmTranslator::takeResults(Value First) {
  SmallVector<Value, 8> Parts;
  for (const AsmOperand &O : Operands) {
    if (!O.IsOutput || O.K != AsmOperand::Register)
      continue;
    size_t Start = Parts.size();
    for (auto [Index, Part] : llvm::enumerate(T.partTypes(O.Type)))
      Parts.push_back(T.bitcast(First.result(O.Index + Index), Part));
    if (O.Type->isIntegerTy(1))
      Parts.back() = T.bitAnd(Parts.back(), 1);
    if (!O.IsIndirect)
      continue;
    storeValue(T, O.Type, ArrayRef(Parts).drop_front(Start),
               {T.get(O.Argument), llvm::Align(1)});
    Parts.truncate(Start);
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
  if (Asm.canThrow())
    fail("assembly that throws is not supported; call a function");
  for (AsmOperand &O : Operands)
    if (!T.F.failed())
      add(O);
  if (!T.F.failed())
    buildText();

  if (T.F.failed()) {
    T.unsupported(Call, "");
  } else {
    Site S{Results, Inputs, Constraints.Keeps};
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
