//===- UnwindTable.cpp - Turn unwind directives into a table --------------===//

#include "UnwindTable.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

using namespace riffle;
using namespace llvm::dwarf;

static constexpr uint8_t Relative = DW_EH_PE_pcrel | DW_EH_PE_sdata4;
static constexpr uint8_t Indirect = DW_EH_PE_indirect | Relative;
/// What the offset of a saved register is multiplied by.
static constexpr int DataFactor = -4;

void UnwindTable::putWord(uint32_t Word) {
  char Bytes[4];
  llvm::support::endian::write32le(Bytes, Word);
  Table.Bytes.append(Bytes, Bytes + 4);
}

void UnwindTable::putNumber(uint64_t Number) {
  uint8_t Digits[10];
  Table.Bytes.append(Digits, Digits + llvm::encodeULEB128(Number, Digits));
}

void UnwindTable::putRelative(const MCSymbol *Symbol) {
  Table.Fixups.push_back(
      llvm::MCFixup::create(Table.Bytes.size(), O.reference(Symbol),
                            llvm::FK_Data_4, /*PCRel=*/true));
  putWord(0);
}

/// An entry starts with its length.
void UnwindTable::openEntry() {
  EntryStart = Table.Bytes.size();
  putWord(0);
}

void UnwindTable::closeEntry(unsigned Alignment) {
  Table.Bytes.resize(llvm::alignTo(Table.Bytes.size(), Alignment), DW_CFA_nop);
  llvm::support::endian::write32le(&Table.Bytes[EntryStart],
                                   Table.Bytes.size() - EntryStart - 4);
}

uint32_t UnwindTable::commonEntry(const Header &H) {
  auto [Known, IsNew] =
      Common.try_emplace({H.Personality, H.SignsWithKeyB}, Table.Bytes.size());
  if (!IsNew)
    return Known->second;
  constexpr uint8_t Version = 1, CodeFactor = 1;
  openEntry();
  putWord(0);
  // The letters announce the fields that follow the return register.
  put({Version, 'z'});
  if (H.Personality)
    put({'P', 'L'});
  put({'R'});
  if (H.SignsWithKeyB)
    put({'B'});
  put({0, CodeFactor, DataFactor & 127, uint8_t(number(LinkRegister))});
  if (H.Personality) {
    put({7, Indirect});
    putRelative(H.Personality);
    put({Relative, Relative});
  } else {
    put({1, Relative});
  }
  put({DW_CFA_def_cfa, uint8_t(number(ZeroOrStack)), 0});
  closeEntry(4);
  return Known->second;
}

void UnwindTable::beginFunction(const Header &H, uint64_t Bytes) {
  Streams = !H.Begin;
  if (Streams) {
    O->emitCFIStartProc(/*IsSimple=*/false);
    if (H.SignsWithKeyB)
      O->emitCFIBKeyFrame();
    if (H.Personality) {
      O->emitCFIPersonality(H.Personality, Indirect);
      O->emitCFILsda(H.ExceptionTable, Relative);
    }
    return;
  }
  uint32_t CommonStart = commonEntry(H);
  openEntry();
  putWord(Table.Bytes.size() - CommonStart);
  putRelative(H.Begin);
  putWord(Bytes);
  putNumber(H.Personality ? 4 : 0);
  if (H.Personality)
    putRelative(H.ExceptionTable);
  Described = 0;
}

void UnwindTable::advance(uint64_t Position) {
  uint32_t Distance = Position - std::exchange(Described, Position);
  if (Distance >> 16) {
    put({DW_CFA_advance_loc4});
    putWord(Distance);
  } else if (Distance >> 8) {
    put({DW_CFA_advance_loc2, uint8_t(Distance), uint8_t(Distance >> 8)});
  } else if (Distance >> 6) {
    put({DW_CFA_advance_loc1, uint8_t(Distance)});
  } else if (Distance) {
    put({uint8_t(DW_CFA_advance_loc | Distance)});
  }
}

void UnwindTable::encodeRule(Directive Kind, int Register, int Offset,
                             StringRef Text) {
  // The short forms hold a general register in their opcode.
  auto Name = [&](uint8_t Short, uint8_t Long) {
    Register < 64 ? put({uint8_t(Short | Register)})
                  : put({Long, uint8_t(Register)});
  };
  switch (Kind) {
  case Directive::DefineCfa:
    put({DW_CFA_def_cfa, uint8_t(Register)});
    return putNumber(Offset);
  case Directive::CfaOffset:
    put({DW_CFA_def_cfa_offset});
    return putNumber(Offset);
  case Directive::SavedAt:
    Name(DW_CFA_offset, DW_CFA_offset_extended);
    return putNumber(Offset / DataFactor);
  case Directive::Restored:
    return Name(DW_CFA_restore, DW_CFA_restore_extended);
  case Directive::RememberState:
    return put({DW_CFA_remember_state});
  case Directive::RestoreState:
    return put({DW_CFA_restore_state});
  case Directive::ToggleSigned:
    return put({DW_CFA_AARCH64_negate_ra_state});
  default:
    return Table.Bytes.append(Text.begin(), Text.end());
  }
}

void UnwindTable::streamRule(Directive Kind, int Register, int Offset,
                             StringRef Text) {
  switch (Kind) {
  case Directive::DefineCfa:
    return O->emitCFIDefCfa(Register, Offset);
  case Directive::CfaOffset:
    return O->emitCFIDefCfaOffset(Offset);
  case Directive::SavedAt:
    return O->emitCFIOffset(Register, Offset);
  case Directive::Restored:
    return O->emitCFIRestore(Register);
  case Directive::RememberState:
    return O->emitCFIRememberState({});
  case Directive::RestoreState:
    return O->emitCFIRestoreState({});
  case Directive::ToggleSigned:
    return O->emitCFINegateRAState();
  default:
    return O->emitCFIEscape(Text);
  }
}

void UnwindTable::addRule(const Function &F, const Code &C, const CodeItem &I,
                          uint64_t Position) {
  ArrayRef<CodeOperand> Operands = C.operands(I);
  int First = Operands.empty() ? 0 : Operands.front().Number;
  int Last = Operands.empty() ? 0 : Operands.back().Number;
  StringRef Text =
      I.Kind == Directive::UnwindBytes ? F.Symbols[First].Text : "";
  if (Streams)
    return streamRule(I.Kind, First, Last, Text);
  advance(Position);
  encodeRule(I.Kind, First, Last, Text);
}

void UnwindTable::endFunction() {
  Streams ? O->emitCFIEndProc() : closeEntry(4);
}

void UnwindTable::finish() {
  if (Table.Bytes.empty())
    return;
  // Padding after the last entry would read as the end of the table.
  closeEntry(8);
  MCSection *Section = O.Standard.getEHFrameSection();
  O->switchSection(Section);
  Section->ensureMinAlignment(llvm::Align(8));
  Table.flush(*O.Streamer);
}
