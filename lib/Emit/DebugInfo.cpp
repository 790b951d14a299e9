//===- DebugInfo.cpp - Line tables and function entries -------------------===//

#include "DebugInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCDwarf.h"

using namespace riffle;
using namespace llvm::dwarf;
using llvm::StringRef;

DebugInfo::DebugInfo(Output &O, const llvm::DICompileUnit &Unit)
    : O(O), Unit(Unit), Version(O.M.getDwarfVersion() >= 5 ? 5 : 4) {
  O.Standard.createAll(O.Context);
  O.Context.setDwarfVersion(Version);
  O.Context.setCompilationDir(Unit.getDirectory());
  if (Version == 5)
    O->emitDwarfFile0Directive(Unit.getDirectory(), Unit.getFilename(),
                               std::nullopt, std::nullopt);
  // Keep the rules out of the program's memory unless it may need them.
  O.UnwindsOnlyForDebuggers = llvm::none_of(O.M, [](const llvm::Function &F) {
    return !F.isDeclaration() && F.needsUnwindTableEntry();
  });
  if (O.UnwindsOnlyForDebuggers)
    O->emitCFISections(/*EH=*/false, /*Debug=*/true, /*SFrame=*/false);
}

unsigned DebugInfo::fileNumber(const llvm::DIFile *File) {
  auto [Known, IsNew] = Files.try_emplace(File);
  if (IsNew) {
    const llvm::DIFile *Named = File ? File : Unit.getFile();
    Known->second = O->emitDwarfFileDirective(0, Named->getDirectory(),
                                              Named->getFilename());
  }
  return Known->second;
}

void DebugInfo::beginFunction(const llvm::Function &F) {
  const llvm::DISubprogram *Program = F.getSubprogram();
  unsigned File = fileNumber(Program->getFile());
  Functions.push_back({Program, nullptr, nullptr, File});
  Current = nullptr;
  O->emitDwarfLocDirective(File, Program->getScopeLine(), 0,
                           DWARF2_FLAG_IS_STMT, 0, 0, "");
}

bool DebugInfo::moveTo(const llvm::Instruction *Source) {
  const llvm::DILocation *Place =
      Source ? Source->getDebugLoc().get() : nullptr;
  if (!Place || Place == Current || Place->getLine() == 0)
    return false;
  bool SameLine = Current && Current->getLine() == Place->getLine() &&
                  Current->getFile() == Place->getFile();
  if (SameLine && Current->getColumn() == Place->getColumn())
    return false;
  unsigned Flags = !Current   ? DWARF2_FLAG_IS_STMT | DWARF2_FLAG_PROLOGUE_END
                   : SameLine ? 0
                              : DWARF2_FLAG_IS_STMT;
  Current = Place;
  O->emitDwarfLocDirective(fileNumber(Place->getFile()), Place->getLine(),
                           Place->getColumn(), Flags, 0, 0, "");
  return true;
}

void DebugInfo::endFunction(const MCSymbol *Begin, const MCSymbol *End) {
  Functions.back().Begin = Begin;
  Functions.back().End = End;
}

namespace {
enum Abbreviation : uint8_t { UnitEntry = 1, FunctionEntry };
} // namespace

void DebugInfo::writeAbbreviations() {
  // clang-format off
  static constexpr uint8_t Bytes[] = {
      UnitEntry, DW_TAG_compile_unit, DW_CHILDREN_yes,
      DW_AT_producer, DW_FORM_string,
      DW_AT_language, DW_FORM_data2,
      DW_AT_name, DW_FORM_string,
      DW_AT_comp_dir, DW_FORM_string,
      DW_AT_stmt_list, DW_FORM_sec_offset,
      DW_AT_low_pc, DW_FORM_addr,
      DW_AT_ranges, DW_FORM_sec_offset,
      0, 0,
      FunctionEntry, DW_TAG_subprogram, DW_CHILDREN_no,
      DW_AT_name, DW_FORM_string,
      DW_AT_linkage_name, DW_FORM_string,
      DW_AT_decl_file, DW_FORM_udata,
      DW_AT_decl_line, DW_FORM_udata,
      DW_AT_external, DW_FORM_flag,
      DW_AT_low_pc, DW_FORM_addr,
      DW_AT_high_pc, DW_FORM_data4,
      0, 0,
      0};
  // clang-format on
  O->emitBinaryData({reinterpret_cast<const char *>(Bytes), sizeof(Bytes)});
}

void DebugInfo::writeRanges(MCSymbol *List) {
  MCSymbol *End = nullptr;
  if (Version == 5) {
    End = llvm::mcdwarf::emitListsTableHeaderStart(*O.Streamer);
    O->emitInt32(0);
  }
  O->emitLabel(List);
  for (const Entry &Function : Functions) {
    if (Version == 5)
      O->emitInt8(DW_RLE_start_end);
    O->emitSymbolValue(Function.Begin, 8);
    O->emitSymbolValue(Function.End, 8);
  }
  O->emitZeros(Version == 5 ? 1 : 16);
  if (End)
    O->emitLabel(End);
}

void DebugInfo::writeString(StringRef Text) {
  O->emitBytes(Text);
  O->emitInt8(0);
}

void DebugInfo::writeUnit(MCSymbol *Abbreviations, MCSymbol *Ranges) {
  MCSymbol *Start = O.Context.createTempSymbol();
  MCSymbol *End = O.Context.createTempSymbol();
  O->emitAbsoluteSymbolDiff(End, Start, 4);
  O->emitLabel(Start);
  O->emitInt16(Version);
  if (Version == 5) {
    O->emitInt8(DW_UT_compile);
    O->emitInt8(8);
  }
  O->emitSymbolValue(Abbreviations, 4);
  if (Version == 4)
    O->emitInt8(8);

  O->emitInt8(UnitEntry);
  writeString(Unit.getProducer());
  llvm::DISourceLanguageName Language = Unit.getSourceLanguage();
  O->emitInt16(Language.hasVersionedName()
                   ? toDW_LANG(SourceLanguageName(Language.getName()),
                               Language.getVersion())
                         .value_or(DW_LANG_C)
                   : Language.getName());
  writeString(Unit.getFilename());
  writeString(Unit.getDirectory());
  O->emitSymbolValue(O->getDwarfLineTableSymbol(0), 4);
  O->emitInt64(0);
  O->emitSymbolValue(Ranges, 4);

  for (const Entry &Function : Functions) {
    const llvm::DISubprogram &Program = *Function.Program;
    O->emitInt8(FunctionEntry);
    writeString(Program.getName());
    writeString(Program.getLinkageName().empty() ? Program.getName()
                                                 : Program.getLinkageName());
    O->emitULEB128IntValue(Function.File);
    O->emitULEB128IntValue(Program.getLine());
    O->emitInt8(!Program.isLocalToUnit());
    O->emitSymbolValue(Function.Begin, 8);
    O->emitAbsoluteSymbolDiff(Function.End, Function.Begin, 4);
  }
  O->emitInt8(0);
  O->emitLabel(End);
}

void DebugInfo::finish() {
  if (Functions.empty())
    return;
  MCSymbol *Abbreviations = O.Context.createTempSymbol("abbreviations");
  MCSymbol *Ranges = O.Context.createTempSymbol("ranges");
  O->switchSection(O.Standard.getDwarfAbbrevSection());
  O->emitLabel(Abbreviations);
  writeAbbreviations();
  O->switchSection(Version == 5 ? O.Standard.getDwarfRnglistsSection()
                                : O.Standard.getDwarfRangesSection());
  writeRanges(Ranges);
  O->switchSection(O.Standard.getDwarfInfoSection());
  writeUnit(Abbreviations, Ranges);
}
