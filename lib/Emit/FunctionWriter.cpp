//===- FunctionWriter.cpp - Hand a function's code to MC ------------------===//

#include "FunctionWriter.h"
#include "riffle/Emit/Sequences.h"
#include "riffle/Emit/Traits.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCSection.h"

using namespace riffle;

FunctionWriter::FunctionWriter(Output &O, DebugInfo *Debug)
    : O(O), Debug(Debug), Unwind(O) {
  if (!O.IsAssembly)
    Encoder = O->getAssemblerPtr()->getEmitterPtr();
}

MCSymbol *FunctionWriter::labelSymbol(Label L) {
  MCSymbol *&Symbol = Labels[unsigned(L)];
  if (!Symbol)
    Symbol = Direct ? O.Context.createTempSymbol()
                    : O.Context.getOrCreateSymbol(".LBB" + Twine(NumFunctions) +
                                                  "_" + Twine(unsigned(L)));
  return Symbol;
}

MCSymbol *FunctionWriter::symbolOf(const SymbolRef &S, bool Directly) {
  if (S.K == SymbolRef::Global)
    return Directly ? O.localSymbol(*S.GV) : O.symbol(*S.GV);
  return S.K == SymbolRef::Pool ? O.poolSymbol(S.Text)
                                : O.Context.getOrCreateSymbol(S.Text);
}

const MCExpr *FunctionWriter::address(const CodeOperand &Operand) {
  const MCExpr *Address;
  if (Operand.K == CodeOperand::Symbol) {
    const SymbolRef &S = F->Symbols[Operand.Number];
    bool Directly = Operand.Part != Specifier::GotPage &&
                    Operand.Part != Specifier::GotLow12;
    Address = O.reference(symbolOf(S, Directly), S.Offset);
  } else if (Direct && !Labels[Operand.Number]) {
    Address = O.reference(Begin, C->offset(Operand.label()));
  } else {
    Address = O.reference(labelSymbol(Operand.label()));
  }
  if (Operand.Part == Specifier::None)
    return Address;
  return llvm::MCSpecifierExpr::create(Address, uint16_t(Operand.Part),
                                       O.Context);
}

llvm::MCOperand FunctionWriter::addressOrDistance(const CodeItem &I,
                                                  CodeOperand Operand) {
  if (!Direct || Operand.K != CodeOperand::Place ||
      Operand.Part != Specifier::None)
    return llvm::MCOperand::createExpr(address(Operand));
  int64_t Distance = int64_t(C->offset(Operand.label())) - Position;
  return llvm::MCOperand::createImm(I.Opcode == A64::ADR ? Distance
                                                         : Distance / 4);
}

inline void FunctionWriter::writeInstruction(const CodeItem &I) {
  llvm::MCInst &Instruction =
      Instructions[I.NumOperands % std::size(Instructions)];
  C->toMCInst(I, Instruction, [&](CodeOperand Operand) {
    return addressOrDistance(I, Operand);
  });
  Position += 4;
  if (!Direct || std::exchange(Announces, false))
    return stream().emitInstruction(Instruction, *F->Target.MC);
  size_t Start = Encoded.Bytes.size(), OldFixups = Encoded.Fixups.size();
  Encoder->encodeInstruction(Instruction, Encoded.Bytes, Encoded.Fixups,
                             *F->Target.MC);
  if (Encoded.Fixups.size() != OldFixups)
    Encoded.Fixups.back().setOffset(Start);
}

/// MC takes this relocation as a pseudo-instruction, which A64 does not name.
void FunctionWriter::markDescriptorCall(const CodeItem &I) {
  while (O.Target.Instructions->getName(DescriptorCall) != "TLSDESCCALL")
    ++DescriptorCall;
  llvm::MCInst Instruction;
  Instruction.setOpcode(DescriptorCall);
  Instruction.setOperands(
      llvm::MCOperand::createExpr(address(C->Operands[I.First])));
  stream().emitInstruction(Instruction, *F->Target.MC);
}

void FunctionWriter::writeInlineAsm(const CodeItem &I) {
  const CodeOperand *Operand = C->operands(I).data();
  StringRef Template = F->Symbols[Operand->Number].Text;
  bool IsComment = Operand[1].Number == 0;
  if (IsComment && !O.IsAssembly)
    return;
  Operand += 2;
  llvm::SmallString<256> Text;
  llvm::raw_svector_ostream OS(Text);
  for (const char *At = Template.begin(); At != Template.end(); ++At) {
    if (*At == AsmUniqueNumber) {
      OS << NumInlineAsms;
    } else if (*At != AsmPlaceholder) {
      OS << *At;
    } else if (++At; Operand->K == CodeOperand::Register) {
      OS << *At << number(Operand++->reg());
    } else {
      O.Target.Syntax->printExpr(OS, *address(*Operand++));
    }
  }
  ++NumInlineAsms;
  if (IsComment)
    return O->emitRawText(Text);
  MCSection *Section = O->getCurrentSectionOnly();
  O.assemble(Text, *F->Target.MC);
  O->switchSection(Section);
}

void FunctionWriter::writeDirective(const CodeItem &I) {
  switch (I.Kind) {
  case Directive::InlineAsm:
    return writeInlineAsm(I);
  case Directive::JumpTable:
    return writeJumpTable(C->JumpTables[C->Operands[I.First].Number]);
  case Directive::DescriptorCall:
    return markDescriptorCall(I);
  case Directive::Label:
    if (Label L = C->Operands[I.First].label();
        Labels[unsigned(L)] || (!Direct && C->Labels[unsigned(L)].Referenced))
      stream().emitLabel(labelSymbol(L));
    return;
  default:
    if (O.UnwindsOnlyForDebuggers)
      stream();
    return Unwind.addRule(*F, *C, I, Position);
  }
}

void FunctionWriter::writeJumpTable(const JumpTable &Table) {
  stream();
  Announces = true;
  for (Label Target : Table.Targets) {
    if (Direct) {
      O->emitIntValue((int64_t(C->offset(Target)) - Position) / 4,
                      Table.EntryBytes);
      continue;
    }
    O->emitValue(
        llvm::MCBinaryExpr::createDiv(
            O.difference(labelSymbol(Target), labelSymbol(Table.Start)),
            llvm::MCConstantExpr::create(4, O.Context), O.Context),
        Table.EntryBytes);
  }
  if (unsigned Padding =
          Table.bytes() - Table.Targets.size() * Table.EntryBytes)
    O->emitIntValue(0, Padding);
  Position += Table.bytes();
}

void FunctionWriter::writeHeader() {
  const llvm::Function &IR = *F->IR;
  MCSection *Section = O.sectionOf(IR);
  O->switchSection(Section);
  O.selectArchitecture(*F->Target.MC);
  Entry = O.declare(IR, llvm::MCSA_ELF_TypeFunction);
  if (F->Frame.VariantConvention)
    O.markVariantConvention(Entry);
  for (const Site &Call : F->Sites)
    if (Call.VariantConvention && Call.Callee)
      O.markVariantConvention(symbolOf(F->symbolOf(Call.Callee), false));

  llvm::Align Alignment = std::max(IR.getAlign().valueOrOne(), llvm::Align(4));
  if (!O.reserve(0, Alignment))
    return;
  if (Alignment > 4 || O.IsAssembly || O.MayBeMisaligned)
    O->emitCodeAlignment(Alignment, F->Target.MC);
  else
    Section->ensureMinAlignment(Alignment);

  if (IR.hasPrefixData()) {
    writeConstant(O, *IR.getPrefixData());
    O.MayBeMisaligned = true;
  }
  if (const llvm::MDNode *Check =
          IR.getMetadata(llvm::LLVMContext::MD_func_sanitize))
    for (const llvm::MDOperand &Word : Check->operands())
      writeConstant(O, *llvm::mdconst::extract<llvm::Constant>(Word));
  O.define(IR, Entry);
}

/// Returns the label that the exception table must have, if one is needed.
MCSymbol *FunctionWriter::beginUnwindInfo() {
  const auto &Traits = F->workspace<FunctionTraits>();
  UnwindTable::Header H{
      Direct && !O.UnwindsOnlyForDebuggers ? Begin : nullptr, nullptr, nullptr,
      Traits.Signing != ReturnSigning::None && Traits.SignsWithKeyB};
  MCSymbol *Table = nullptr;
  if (llvm::any_of(C->Regions, [](CallRegion R) { return R.Clauses; })) {
    if (const auto *Personality = llvm::dyn_cast<llvm::GlobalValue>(
            F->IR->getPersonalityFn()->stripPointerCasts())) {
      H.Personality = O.sharedPointerTo(*Personality);
      H.ExceptionTable = Table = O.Context.createTempSymbol("exception");
    } else {
      O.fail("its personality is no function; name one");
    }
  }
  Unwind.beginFunction(H, C->Bytes);
  return Table;
}

void FunctionWriter::trackLine(const CodeItem &I) {
  // Assembly that is only a comment would make an empty range.
  if (I.Kind != Directive::Instruction &&
      (I.Kind != Directive::InlineAsm || C->operands(I)[1].Number == 0))
    return;
  if (const llvm::DILocation *Place = Debug->nextRow(F->Sources[I.Source])) {
    stream();
    Debug->startRow(*Place);
    Announces = true;
  }
}

void FunctionWriter::writeBody(bool HasLines) {
  Position = 0;
  Announces = true;
  Labels.assign(C->Labels.size(), nullptr);
  for (auto [BB, B] : C->AddressedBlocks)
    Labels[unsigned(B)] = O.blockSymbol(*BB);
  if (F->IR->hasPrologueData())
    writeConstant(O, *F->IR->getPrologueData());
  for (const CodeItem &I : C->Items) {
    if (HasLines)
      trackLine(I);
    if (I.Kind == Directive::Instruction)
      writeInstruction(I);
    else
      writeDirective(I);
  }
  stream();
}

void FunctionWriter::write(Function &Source) {
  F = &Source;
  C = &F->workspace<Code>();
  Exact = !C->HasInlineAsm && !F->IR->hasPrologueData();
  Direct = Exact && !O.IsAssembly;
  writeHeader();
  if (!O.Failure.empty())
    return;

  bool HasLines = Debug && F->IR->getSubprogram();
  bool Unwinds = F->workspace<FunctionTraits>().Unwind != UnwindInfo::None;
  if (Direct || HasLines) {
    Begin = O.Context.createTempSymbol("func_begin");
    O->emitLabel(Begin);
  }
  if (HasLines)
    Debug->beginFunction(*F->IR, Begin);
  MCSymbol *ExceptionTable = Unwinds ? beginUnwindInfo() : nullptr;
  writeBody(HasLines);
  if (!Direct || HasLines) {
    End = O.Context.createTempSymbol("func_end");
    O->emitLabel(End);
  }
  O->emitELFSize(Entry, Direct
                            ? llvm::MCConstantExpr::create(C->Bytes, O.Context)
                            : O.difference(End, Entry));
  if (Unwinds)
    Unwind.endFunction();
  if (HasLines)
    Debug->endFunction(End);
  if (ExceptionTable)
    writeExceptionTable(ExceptionTable);
  ++NumFunctions;
}
