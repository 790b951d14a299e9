//===- Symbols.cpp - Names, bindings and shared constants -----------------===//

#include "Output.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace riffle;
using llvm::GlobalValue;
using llvm::StringRef;
using llvm::Twine;
namespace ELF = llvm::ELF;

MCSymbol *Output::symbol(const GlobalValue &GV) {
  MCSymbol *&Symbol = Symbols[&GV];
  if (Symbol)
    return Symbol;
  StringRef Name = GV.getName();
  llvm::SmallString<128> Mangled;
  if (Name.empty() || Name.front() == '\1' || GV.hasPrivateLinkage()) {
    Names.getNameWithPrefix(Mangled, &GV, /*CannotUsePrivateLabel=*/false);
    Name = Mangled;
  }
  // An assembler would take "1f" for a local label, and keep "\n" as it is.
  if (IsAssembly && (Name.find_if(llvm::isDigit) == 0 || Name.contains('\n')))
    fail("assembly cannot spell the symbol '" + Name +
         "', which starts with a digit or holds a line end; rename it, or use "
         "-filetype=obj");
  return Symbol = Context.getOrCreateSymbol(Name);
}

/// Linkers refuse a direct reference to a symbol that a shared object exports.
bool Output::needsLocalAlias(const GlobalValue &GV) const {
  return MayBePreempted && GV.isDSOLocal() && !GV.isThreadLocal() &&
         GV.canBenefitFromLocalAlias();
}

MCSymbol *Output::localSymbol(const GlobalValue &GV) {
  if (!needsLocalAlias(GV))
    return symbol(GV);
  MCSymbol *&Alias = LocalAliases[&GV];
  if (!Alias)
    Alias = Context.getOrCreateSymbol(".L" + symbol(GV)->getName() + "$local");
  return Alias;
}

MCSymbol *Output::blockSymbol(const llvm::BasicBlock &BB) {
  MCSymbol *&Symbol = Blocks[&BB];
  if (!Symbol)
    Symbol = Context.createNamedTempSymbol("address");
  return Symbol;
}

MCSymbol *Output::poolSymbol(StringRef Bytes) {
  if (MCSymbol *Known = Pool.lookup(Bytes))
    return Known;
  // A linker merges constants by their symbols, so these need names.
  return Pool[Context.allocateString(Bytes)] =
             Context.createNamedTempSymbol("constant");
}

MCSymbol *Output::pointerTo(const GlobalValue &GV) {
  MCSymbol *&Symbol = Pointers[&GV];
  if (!Symbol)
    Symbol = Context.createTempSymbol("pointer");
  return Symbol;
}

MCSymbol *Output::sharedPointerTo(const GlobalValue &GV) {
  if (GV.hasLocalLinkage())
    return pointerTo(GV);
  MCSymbol *&Symbol = SharedPointers[&GV];
  if (!Symbol)
    Symbol = Context.getOrCreateSymbol("DW.ref." + symbol(GV)->getName());
  return Symbol;
}

const MCExpr *Output::reference(const MCSymbol *Symbol, int64_t Offset) {
  const MCExpr *Base = llvm::MCSymbolRefExpr::create(Symbol, Context);
  if (Offset == 0)
    return Base;
  return llvm::MCBinaryExpr::createAdd(
      Base, llvm::MCConstantExpr::create(Offset, Context), Context);
}

const MCExpr *Output::difference(const MCSymbol *To, const MCSymbol *From) {
  return llvm::MCBinaryExpr::createSub(reference(To), reference(From), Context);
}

MCSymbol *Output::declare(const GlobalValue &GV, llvm::MCSymbolAttr Kind) {
  MCSymbol *Symbol = symbol(GV);
  if (GV.hasLinkOnceLinkage() || GV.hasWeakLinkage() ||
      GV.hasExternalWeakLinkage())
    Streamer->emitSymbolAttribute(Symbol, llvm::MCSA_Weak);
  else if (!GV.hasLocalLinkage() && !GV.isDeclarationForLinker())
    Streamer->emitSymbolAttribute(Symbol, llvm::MCSA_Global);
  if (!GV.hasDefaultVisibility())
    Streamer->emitSymbolAttribute(Symbol, GV.hasHiddenVisibility()
                                              ? llvm::MCSA_Hidden
                                              : llvm::MCSA_Protected);
  if (Kind != llvm::MCSA_Invalid)
    Streamer->emitSymbolAttribute(Symbol, Kind);
  return Symbol;
}

void Output::define(const GlobalValue &GV, MCSymbol *Symbol) {
  if (Symbol->isVariable() || Symbol->isDefined())
    return fail("the symbol '" + Symbol->getName() +
                "' is defined twice; rename one of them");
  Streamer->emitLabel(Symbol);
  if (needsLocalAlias(GV))
    Streamer->emitLabel(localSymbol(GV));
}

void Output::markVariantConvention(MCSymbol *Symbol) {
  auto *Marked = static_cast<llvm::MCSymbolELF *>(Symbol);
  if (Marked->getOther() == ELF::STO_AARCH64_VARIANT_PCS)
    return;
  Marked->setOther(ELF::STO_AARCH64_VARIANT_PCS);
  if (!IsAssembly)
    return;
  llvm::SmallString<128> Line("\t.variant_pcs\t");
  llvm::raw_svector_ostream OS(Line);
  Symbol->print(OS, Target.Syntax.get());
  Streamer->emitRawText(Line);
}

void Output::writePool() {
  static constexpr StringRef Merged[] = {".rodata.cst4", ".rodata.cst8",
                                         ".rodata.cst16"};
  // Short entries are loaded whole, and padded to the load's size.
  auto ClassOf = [](StringRef Bytes) {
    return std::clamp(llvm::Log2_64_Ceil(Bytes.size()), 2U, 5U) - 2;
  };
  for (unsigned Class = 0; Class != 4; ++Class) {
    llvm::Align Size(std::min(4U << Class, 16U));
    // ldr of a z or p register may read on past the end of an entry.
    size_t Room = 0;
    for (auto [Bytes, Symbol] : Pool) {
      if (ClassOf(Bytes) != Class)
        continue;
      if (Room == 0) {
        Streamer->switchSection(
            section(Class == 3 ? ReadOnlyData
                               : SectionClass{Merged[Class], ELF::SHT_PROGBITS,
                                              ELF::SHF_ALLOC | ELF::SHF_MERGE,
                                              4U << Class}));
        Streamer->emitValueToAlignment(Size);
      }
      Streamer->emitLabel(Symbol);
      Streamer->emitBinaryData(Bytes);
      Streamer->emitZeros(llvm::offsetToAlignment(Bytes.size(), Size));
      Room = Bytes.size();
    }
    if (Class == 3 && Room && Room < 256)
      Streamer->emitZeros(256 - Room);
  }
}

void Output::writeDeferred() {
  if (!Pool.empty())
    writePool();
  auto WritePointer = [&](const GlobalValue *GV, MCSymbol *Symbol) {
    Streamer->emitValueToAlignment(llvm::Align(8));
    Streamer->emitLabel(Symbol);
    Streamer->emitSymbolValue(symbol(*GV), 8);
  };
  for (auto [GV, Symbol] : Pointers) {
    Streamer->switchSection(section(
        {".data.rel.ro", ELF::SHT_PROGBITS, ELF::SHF_ALLOC | ELF::SHF_WRITE}));
    WritePointer(GV, Symbol);
  }
  for (auto [GV, Symbol] : SharedPointers) {
    Streamer->switchSection(Context.getELFNamedSection(
        ".data", Symbol->getName(), ELF::SHT_PROGBITS,
        ELF::SHF_ALLOC | ELF::SHF_WRITE | ELF::SHF_GROUP));
    for (llvm::MCSymbolAttr Attribute :
         {llvm::MCSA_Hidden, llvm::MCSA_Weak, llvm::MCSA_ELF_TypeObject})
      Streamer->emitSymbolAttribute(Symbol, Attribute);
    Streamer->emitELFSize(Symbol, llvm::MCConstantExpr::create(8, Context));
    WritePointer(GV, Symbol);
  }
  // Nothing can jump to these blocks, but their addresses must not be null.
  for (auto [BB, Symbol] : Blocks) {
    if (Symbol->isDefined())
      continue;
    Streamer->switchSection(section(ReadOnlyData));
    Streamer->emitLabel(Symbol);
    Streamer->emitInt8(0);
  }
}
