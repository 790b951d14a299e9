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
  Scopes.push_back({nullptr, nullptr, 0});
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

unsigned DebugInfo::addScope(const llvm::DISubprogram *Program,
                             const llvm::DILocation *Call, unsigned Parent) {
  unsigned Index = Scopes.size();
  Scopes.push_back({Program, Call, Parent, 0,
                    std::exchange(Scopes[Parent].FirstChild, Index)});
  // The line table must list these before it is written.
  fileNumber(Program->getFile());
  if (Call) {
    fileNumber(Call->getFile());
    Origins.try_emplace(Program);
  }
  return Index;
}

unsigned DebugInfo::scopeOf(const llvm::DILocation &Place) {
  llvm::SmallVector<const llvm::DILocation *> Missing;
  unsigned Found = Outermost;
  for (const auto *At = &Place; At->getInlinedAt(); At = At->getInlinedAt()) {
    if (unsigned Known = Calls.lookup(At->getInlinedAt())) {
      Found = Known;
      break;
    }
    Missing.push_back(At);
  }
  for (const llvm::DILocation *At : llvm::reverse(Missing))
    Calls[At->getInlinedAt()] = Found =
        addScope(At->getScope()->getSubprogram(), At->getInlinedAt(), Found);
  return Found;
}

/// Closes and opens ranges so that just \p Target and those around it are open.
void DebugInfo::enter(unsigned Target, const MCSymbol *Here) {
  // A scope's index is higher than its parent's.
  unsigned Leaving = std::exchange(Innermost, Target);
  while (Leaving != Target) {
    if (Leaving > Target) {
      Scopes[Leaving].Ranges.back().End = Here;
      Leaving = Scopes[Leaving].Parent;
    } else {
      Scopes[Target].Ranges.push_back({Here, nullptr});
      Target = Scopes[Target].Parent;
    }
  }
}

void DebugInfo::beginFunction(const llvm::Function &F, const MCSymbol *Begin) {
  const llvm::DISubprogram *Program = F.getSubprogram();
  Calls.clear();
  Current = nullptr;
  Outermost = addScope(Program, nullptr, 0);
  enter(Outermost, Begin);
  O->emitDwarfLocDirective(fileNumber(Program->getFile()),
                           Program->getScopeLine(), 0, DWARF2_FLAG_IS_STMT, 0,
                           0, "");
}

static bool isSameLine(const llvm::DILocation *A, const llvm::DILocation &B) {
  return A && A->getLine() == B.getLine() &&
         A->getInlinedAt() == B.getInlinedAt() && A->getFile() == B.getFile();
}

const llvm::DILocation *
DebugInfo::nextRow(const llvm::Instruction *Source) const {
  const llvm::DILocation *Place =
      Source ? Source->getDebugLoc().get() : nullptr;
  if (!Place || Place == Current || Place->getLine() == 0 ||
      (isSameLine(Current, *Place) &&
       Current->getColumn() == Place->getColumn()))
    return nullptr;
  return Place;
}

void DebugInfo::startRow(const llvm::DILocation &Place) {
  if (!Current || Current->getInlinedAt() != Place.getInlinedAt()) {
    if (unsigned Target = scopeOf(Place); Target != Innermost) {
      MCSymbol *Here = O.Context.createTempSymbol();
      O->emitLabel(Here);
      enter(Target, Here);
    }
  }
  unsigned Flags = !Current ? DWARF2_FLAG_IS_STMT | DWARF2_FLAG_PROLOGUE_END
                   : isSameLine(Current, Place) ? 0
                                                : DWARF2_FLAG_IS_STMT;
  Current = &Place;
  O->emitDwarfLocDirective(fileNumber(Place.getFile()), Place.getLine(),
                           Place.getColumn(), Flags, 0, 0, "");
}

void DebugInfo::endFunction(const MCSymbol *End) {
  enter(0, End);
  Scopes.front().Ranges.push_back(Scopes[Outermost].Ranges.front());
}

namespace {
/// A scope's is one higher if it has children.
enum Abbreviation : uint8_t {
  UnitEntry = 1,
  OriginEntry,
  FunctionEntry,
  CallEntry = FunctionEntry + 2
};
} // namespace

void DebugInfo::writeAbbreviations() {
  // clang-format off
#define NAMES \
      DW_AT_name, DW_FORM_string, \
      DW_AT_linkage_name, DW_FORM_string, \
      DW_AT_decl_file, DW_FORM_udata, \
      DW_AT_decl_line, DW_FORM_udata, \
      DW_AT_external, DW_FORM_flag
#define FUNCTION(Children) \
      FunctionEntry + Children, DW_TAG_subprogram, Children, NAMES, \
      DW_AT_low_pc, DW_FORM_addr, \
      DW_AT_high_pc, DW_FORM_data4, 0, 0
#define CALL(Children) \
      CallEntry + Children, DW_TAG_inlined_subroutine, Children, \
      DW_AT_abstract_origin, DW_FORM_ref4, \
      DW_AT_ranges, DW_FORM_sec_offset, \
      DW_AT_call_file, DW_FORM_udata, \
      DW_AT_call_line, DW_FORM_udata, 0, 0
  static constexpr uint8_t Bytes[] = {
      UnitEntry, DW_TAG_compile_unit, DW_CHILDREN_yes,
      DW_AT_producer, DW_FORM_string,
      DW_AT_language, DW_FORM_data2,
      DW_AT_name, DW_FORM_string,
      DW_AT_comp_dir, DW_FORM_string,
      DW_AT_stmt_list, DW_FORM_sec_offset,
      DW_AT_low_pc, DW_FORM_addr,
      DW_AT_ranges, DW_FORM_sec_offset, 0, 0,
      OriginEntry, DW_TAG_subprogram, DW_CHILDREN_no, NAMES,
      DW_AT_inline, DW_FORM_data1, 0, 0,
      FUNCTION(0), FUNCTION(1), CALL(0), CALL(1), 0};
#undef NAMES
#undef FUNCTION
#undef CALL
  // clang-format on
  O->emitBinaryData({reinterpret_cast<const char *>(Bytes), sizeof(Bytes)});
}

/// The ranges count from \p Base if there is one, which saves relocations.
void DebugInfo::writeRangeList(Scope &S, const MCSymbol *Base) {
  S.RangeList = O.Context.createTempSymbol("ranges");
  O->emitLabel(S.RangeList);
  if (Base) {
    Version == 5 ? O->emitInt8(DW_RLE_base_address) : O->emitInt64(-1);
    O->emitSymbolValue(Base, 8);
  }
  for (Range R : S.Ranges) {
    if (Version == 5)
      O->emitInt8(Base ? DW_RLE_offset_pair : DW_RLE_start_end);
    for (const MCSymbol *Bound : {R.Begin, R.End}) {
      if (!Base)
        O->emitSymbolValue(Bound, 8);
      else if (Version == 5)
        O->emitAbsoluteSymbolDiffAsULEB128(Bound, Base);
      else
        O->emitAbsoluteSymbolDiff(Bound, Base, 8);
    }
  }
  for (unsigned Word = 0; Word != (Version == 5 ? 1 : 2); ++Word)
    O->emitIntValue(0, Version == 5 ? 1 : 8);
}

void DebugInfo::writeRanges() {
  MCSymbol *End = nullptr;
  if (Version == 5) {
    End = llvm::mcdwarf::emitListsTableHeaderStart(*O.Streamer);
    O->emitInt32(0);
  }
  // Each function's calls follow it.
  const MCSymbol *Base = nullptr;
  for (Scope &S : Scopes) {
    if (S.Program && !S.Call)
      Base = S.Ranges.front().Begin;
    else
      writeRangeList(S, Base);
  }
  if (End)
    O->emitLabel(End);
}

void DebugInfo::writeString(StringRef Text) {
  O->emitBytes(Text);
  O->emitInt8(0);
}

void DebugInfo::writeNames(const llvm::DISubprogram &Program) {
  writeString(Program.getName());
  writeString(Program.getLinkageName().empty() ? Program.getName()
                                               : Program.getLinkageName());
  O->emitULEB128IntValue(fileNumber(Program.getFile()));
  O->emitULEB128IntValue(Program.getLine());
  O->emitInt8(!Program.isLocalToUnit());
}

/// The children of the unit.
void DebugInfo::writeScopes(const MCSymbol *UnitStart) {
  for (auto &[Program, Entry] : Origins) {
    O->emitLabel(Entry = O.Context.createTempSymbol());
    O->emitInt8(OriginEntry);
    writeNames(*Program);
    O->emitInt8(DW_INL_inlined);
  }
  for (unsigned At = Scopes.front().FirstChild; At;) {
    const Scope &S = Scopes[At];
    O->emitInt8((S.Call ? CallEntry : FunctionEntry) + (S.FirstChild != 0));
    if (S.Call) {
      O->emitAbsoluteSymbolDiff(Origins.lookup(S.Program), UnitStart, 4);
      O->emitSymbolValue(S.RangeList, 4);
      O->emitULEB128IntValue(fileNumber(S.Call->getFile()));
      O->emitULEB128IntValue(S.Call->getLine());
    } else {
      writeNames(*S.Program);
      O->emitSymbolValue(S.Ranges.front().Begin, 8);
      O->emitAbsoluteSymbolDiff(S.Ranges.front().End, S.Ranges.front().Begin,
                                4);
    }
    if (S.FirstChild) {
      At = S.FirstChild;
      continue;
    }
    // A zero ends each list of children.
    for (; At && !Scopes[At].NextSibling; At = Scopes[At].Parent)
      O->emitInt8(0);
    At = Scopes[At].NextSibling;
  }
}

void DebugInfo::writeUnit(MCSymbol *Abbreviations) {
  MCSymbol *Header = O.Context.createTempSymbol();
  MCSymbol *Start = O.Context.createTempSymbol();
  MCSymbol *End = O.Context.createTempSymbol();
  O->emitLabel(Header);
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
  O->emitSymbolValue(Scopes.front().RangeList, 4);
  writeScopes(Header);
  O->emitLabel(End);
}

void DebugInfo::finish() {
  if (Scopes.size() == 1)
    return;
  MCSymbol *Abbreviations = O.Context.createTempSymbol("abbreviations");
  O->switchSection(O.Standard.getDwarfAbbrevSection());
  O->emitLabel(Abbreviations);
  writeAbbreviations();
  O->switchSection(Version == 5 ? O.Standard.getDwarfRnglistsSection()
                                : O.Standard.getDwarfRangesSection());
  writeRanges();
  O->switchSection(O.Standard.getDwarfInfoSection());
  writeUnit(Abbreviations);
}
