//===- InstrTables.cpp - Write Opcodes.h and InstrInfo.h's tables ---------===//

#include "Backends.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

using namespace llvm;
using namespace riffle;
using namespace riffle::tblgen;

void tblgen::emitOpcodes(const Description &D, raw_ostream &OS) {
  OS << "#ifndef RIFFLE_MIR_OPCODES_H\n#define RIFFLE_MIR_OPCODES_H\n\n"
        "#include \"riffle/MIR/Op.h\"\n\nnamespace riffle::A64 {\n";
  for (const InstrDesc &I : D.MC.Instructions)
    if (!I.IsPseudo)
      OS << "inline constexpr Op " << I.Name << "{" << unsigned(I.Opcode)
         << "};\n";
  OS << "} // namespace riffle::A64\n\n#endif\n";
}

/// Adds the initializer of the Form that \p S owns to its instruction's list.
static void readForm(Scope &S, std::map<Op, std::vector<std::string>> &Forms) {
  const DagInit *From = S.Owner.getValueAsDag("From");
  const DagInit *To = S.Owner.getValueAsDag("To");
  const InstrDesc *Old = S.instruction(*From->getOperatorAsDef({}));
  const InstrDesc *New = S.instruction(*To->getOperatorAsDef({}));
  if (!Old || !New)
    return;
  unsigned NumDefs = S.D.MC.flatten(*Old, true).size();
  if (From->getNumArgs() != S.D.MC.flatten(*Old, false).size() ||
      To->getNumArgs() != S.D.MC.flatten(*New, false).size() ||
      To->getNumArgs() != From->getNumArgs() ||
      NumDefs + To->getNumArgs() > std::size(Form().Order))
    return S.error("wrong number of operands in a form of " + Old->Name);

  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{Op(" << unsigned(New->Opcode) << "), Form::Condition("
     << S.Owner.getValueAsInt("When") << "), {";
  for (unsigned N = 0; N != NumDefs; ++N)
    OS << N << ",";
  for (unsigned N = 0; N != To->getNumArgs(); ++N) {
    std::optional<unsigned> Place = From->getArgNo(To->getArgNameStr(N));
    if (!Place)
      return S.error("$" + To->getArgNameStr(N) + " is not bound");
    OS << NumDefs + *Place << ",";
  }
  OS << "}, " << featuresOf(S.Owner, "Requires") << "U},\n";
  if (!is_contained(Forms[Old->Opcode], Text))
    Forms[Old->Opcode].push_back(Text);
}

static void emitClasses(const Machine &MC, raw_ostream &OS) {
  OS << "const RegClassInfo RegClassInfos[] = {\n";
  for (const RegClass &Class : MC.Classes) {
    const RegClassInfo &Info = Class.Info;
    OS << "{RegKind(" << unsigned(Info.Kind) << "), " << unsigned(Info.Count)
       << ", " << Info.HasZero << ", " << Info.Allowed << "U, {";
    for (uint16_t R : Info.MCRegs)
      OS << R << ",";
    OS << "}},\n";
  }
  OS << "};\n\n";
}

static void emitNames(const Machine &MC, raw_ostream &OS) {
  OS << "static const char MachineNames[] =\n";
  for (const InstrDesc &I : MC.Instructions)
    OS << '"' << I.Name << "\\0\"\n";
  OS << ";\nstatic const uint32_t MachineNameOffsets[] = {\n";
  size_t Offset = 0;
  for (const InstrDesc &I : MC.Instructions)
    OS << std::exchange(Offset, Offset + I.Name.size() + 1) << ",\n";
  OS << "};\n\n";
}

static void emitZeroing(const Description &D, raw_ostream &OS) {
  std::vector<unsigned> Opcodes;
  for (const Record *R : D.all("ZeroesBetweenLanes"))
    for (const Record *Operator : R->getValueAsListOfDefs("Operators"))
      Opcodes.push_back(unsigned(D.Operators.lookup(Operator)));
  llvm::sort(Opcodes);
  OS << "static const uint16_t ZeroingOpcodes[] = {\n";
  for (unsigned Opcode : Opcodes)
    OS << Opcode << ",\n";
  OS << "0xffff};\n";
}

void tblgen::emitInstrInfo(const Description &D, raw_ostream &OS) {
  std::map<Op, std::vector<std::string>> Forms;
  for (const Record *R : D.all("Form"))
    for (Ty T : typesOf(*R)) {
      Scope S(D, *R, T);
      readForm(S, Forms);
    }

  // Instructions of one shape share their list of operands.
  StringMap<unsigned> OperandLists;
  std::string OperandText, FormText;
  unsigned NumOperands = 0, NumForms = 0;
  OS << "const InstrInfo InstrInfos[] = {\n";
  for (const InstrDesc &I : D.MC.Instructions) {
    std::string List;
    raw_string_ostream ListOS(List);
    for (const OperandInfo &Operand : I.Operands)
      ListOS << "{" << unsigned(Operand.Class) << "," << int(Operand.TiedTo)
             << "," << Operand.EarlyClobber << "},";
    auto [Shared, IsNew] = OperandLists.try_emplace(List, NumOperands);
    if (IsNew) {
      OperandText += List + "\n";
      NumOperands += I.Operands.size();
    }
    unsigned FirstForm = NumForms;
    if (auto Found = Forms.find(I.Opcode); Found != Forms.end())
      for (const std::string &Text : Found->second) {
        FormText += Text;
        ++NumForms;
      }
    OS << "{" << Shared->second << "," << FirstForm << "," << I.Operands.size()
       << "," << I.NumDefs << "," << NumForms - FirstForm << "," << I.Flags
       << "},\n";
  }
  OS << "};\n\nconst OperandInfo OperandInfos[] = {\n"
     << OperandText << "};\n\nconst Form Forms[] = {\n"
     << FormText << "{}};\n\n";
  emitClasses(D.MC, OS);
  emitNames(D.MC, OS);
  emitZeroing(D, OS);
}
