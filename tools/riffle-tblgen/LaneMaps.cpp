//===- LaneMaps.cpp - Tables of td/Permute's lane maps --------------------===//
//
// Writes the families of steps and their formulas, from which
// riffle-permute-search works, and the nodes that spell each family. Only the
// last names any opcode, so the search need not rerun when those change.
//
//===----------------------------------------------------------------------===//

#include "Backends.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"
#include <map>

using namespace llvm;
using namespace riffle::tblgen;

static SmallVector<StringRef> rolesOf(const Record &Spelling) {
  SmallVector<StringRef> Roles;
  for (const Init *Arg : Spelling.getValueAsDag("Node")->getArgs()) {
    const auto *Role = dyn_cast<DefInit>(Arg);
    if (!Role || !Role->getDef()->isSubClassOf("PermuteRole"))
      PrintFatalError(&Spelling, Arg->getAsString() + " is no PermuteRole");
    Roles.push_back(Role->getDef()->getName());
  }
  return Roles;
}

/// The C++ name of the operation of \p Spelling.
static std::string opcodeOf(const Record &Spelling) {
  StringRef Name = Spelling.getValueAsDag("Node")
                       ->getOperatorAsDef(Spelling.getLoc())
                       ->getName();
  if (Name.consume_front("int_"))
    return ("intrinsicOp(llvm::Intrinsic::" + Name + ")").str();
  return ("Op::" + Name).str();
}

static bool isForPredicates(const Record *Spelling) {
  return Spelling->getValueAsBit("ForPredicates");
}

/// The mnemonic, with the size of the lanes where that matters.
static std::string fullName(const Record &Map, const Record *Spelling) {
  std::string Name = Map.getValueAsString("Name").str();
  if (!Spelling)
    return Name;
  int64_t Bytes = Spelling->getValueAsInt("Container");
  if (!Bytes && Map.getValueAsInt("LaneBytes") == 16)
    Bytes = 16;
  return Bytes ? Name + '.' + "bhsdq"[Log2_64(Bytes)] : Name;
}

static void emitFamily(const Record &Map, unsigned FirstStep, raw_ostream &OS) {
  std::vector<const Record *> Nodes = Map.getValueAsListOfDefs("Nodes");
  const Record *Main = Nodes.empty() ? nullptr : Nodes.front();
  uint64_t Requires = 0;
  for (const Record *Feature : Map.getValueAsListOfDefs("Requires"))
    Requires |= uint64_t(1) << Feature->getValueAsInt("Bit");
  bool TwoSources = Main && any_of(rolesOf(*Main), [](StringRef Role) {
                      return Role.starts_with("Second");
                    });
  OS << formatv("  {{\"{0}\", {1}U, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}, ",
                fullName(Map, Main), Requires, FirstStep,
                Map.getValueAsListOfInts("Immediates").size(),
                Map.getValueAsInt("Width"), Map.getValueAsInt("LaneBytes"),
                1 + TwoSources, Map.getValueAsInt("Cost"),
                Map.getValueAsInt("MinBytes"), Map.getValueAsInt("Pairs"))
     << formatv("{0}, {1}, {2}},\n", Map.getValueAsBit("OnNeon"),
                !Main || any_of(Nodes, isForPredicates),
                Map.getValueAsBit("Chosen"));
}

void riffle::tblgen::emitPermuteFamilies(const Description &D,
                                         raw_ostream &OS) {
  for (StringRef Name : {"OneInstruction", "MayNeedCopy", "NeedsConstant",
                         "WithMoves", "WithFields"})
    OS << "inline constexpr unsigned " << Name << " = "
       << D.Records.getGlobal(Name)->getAsString() << ";\n";

  std::vector<const Record *> Maps = D.all("LaneMap");
  std::string Steps;
  unsigned NumSteps = 0;
  OS << "inline constexpr Family Families[] = {\n";
  for (auto [Index, Map] : enumerate(Maps)) {
    emitFamily(*Map, NumSteps, OS);
    std::vector<int64_t> Immediates = Map->getValueAsListOfInts("Immediates");
    std::vector<int64_t> Paired = Map->getValueAsListOfInts("PairedImmediates");
    if (Immediates.empty() || !is_sorted(Immediates))
      PrintFatalError(Map, "a lane map needs immediates in ascending order");
    for (int64_t K : Immediates)
      Steps +=
          formatv("  {{{0}, {1}, {2}},\n", Index, is_contained(Paired, K), K);
    NumSteps += Immediates.size();
  }
  OS << "};\ninline constexpr Step Steps[] = {\n" << Steps << "};\n";
}

void riffle::tblgen::emitPermuteFormulas(const Description &D,
                                         raw_ostream &OS) {
  for (auto [Index, Map] : enumerate(D.all("LaneMap")))
    OS << "case " << Index << ": return " << Map->getValueAsString("Formula")
       << ";\n";
}

static std::string spellingText(const Record &Spelling, unsigned Family) {
  SmallVector<StringRef> Roles = rolesOf(Spelling);
  return formatv("{{{0}, {1}, {2}, {3}, {4}, {{Role::{5}}}", opcodeOf(Spelling),
                 Family, Spelling.getValueAsInt("Container"),
                 isForPredicates(&Spelling), Roles.size(),
                 join(Roles, ", Role::"));
}

void riffle::tblgen::emitPermuteSpellings(const Description &D,
                                          raw_ostream &OS) {
  std::map<std::string, std::string> ByOpcode;
  OS << "static constexpr Spelling Preferred[][2] = {\n";
  for (auto [Index, Map] : enumerate(D.all("LaneMap"))) {
    std::string First[] = {"{}", "{}"};
    std::vector<const Record *> Nodes = Map->getValueAsListOfDefs("Nodes");
    for (const Record *Spelling : reverse(Nodes)) {
      std::string Text = spellingText(*Spelling, Index);
      ByOpcode[opcodeOf(*Spelling)] += "      " + Text + ",\n";
      First[isForPredicates(Spelling)] = Text;
    }
    OS << "  {" << First[0] << ", " << First[1] << "},\n";
  }
  OS << "};\n\nstatic ArrayRef<Spelling> spellingsOf(Op O) {\n"
        "  switch (unsigned(O)) {\n";
  for (const auto &[Opcode, Spellings] : ByOpcode)
    OS << "  case unsigned(" << Opcode << "): {\n"
       << "    static constexpr Spelling List[] = {\n"
       << Spellings << "    };\n    return List;\n  }\n";
  OS << "  default:\n    return {};\n  }\n}\n";
}
