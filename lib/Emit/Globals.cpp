//===- Globals.cpp - Variables, aliases and constructors ------------------===//

#include "Output.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace riffle;
using llvm::cast;
using llvm::dyn_cast;
using llvm::GlobalValue;
using llvm::GlobalVariable;
using llvm::StringRef;
namespace ELF = llvm::ELF;

static void setSize(Output &O, const GlobalValue &GV, uint64_t Size) {
  O->emitELFSize(O.symbol(GV), llvm::MCConstantExpr::create(Size, O.Context));
}

static void writeVariable(Output &O, const GlobalVariable &GV) {
  if (GV.isTagged())
    return O.fail("tagged globals are not supported; build without "
                  "-fsanitize=memtag-globals");
  const llvm::DataLayout &DL = O.M.getDataLayout();
  uint64_t Size = DL.getTypeAllocSize(GV.getValueType());
  llvm::Align Alignment = DL.getPreferredAlign(&GV);
  if (Size >= MaxObjectBytes)
    return O.fail("it has 64 GiB or more; allocate it at run time");
  MCSymbol *Symbol = O.declare(GV, llvm::MCSA_ELF_TypeObject);
  if (GV.hasCommonLinkage() && !GV.isThreadLocal() && !GV.hasSection())
    return O->emitCommonSymbol(Symbol, std::max<uint64_t>(Size, 1), Alignment);

  MCSection *Section = O.sectionOf(GV);
  if (!O.reserve(Section->isBssSection() ? 0 : Size, Alignment))
    return;
  O->switchSection(Section);
  if (Alignment > 1)
    O->emitValueToAlignment(Alignment);
  O.define(GV, Symbol);
  writeConstant(O, *GV.getInitializer());
  setSize(O, GV, Size);
}

/// Writes llvm.global_ctors or llvm.global_dtors.
static void writeStructors(Output &O, const GlobalVariable &List,
                           StringRef Name, unsigned Type) {
  constexpr uint64_t DefaultPriority = 65535;
  for (const llvm::Value *Operand : List.getInitializer()->operands()) {
    const auto *Entry = dyn_cast<llvm::ConstantStruct>(Operand);
    if (!Entry || Entry->getOperand(1)->isNullValue())
      return;
    const auto *Priority = dyn_cast<llvm::ConstantInt>(Entry->getOperand(0));
    const auto *Key =
        dyn_cast<GlobalValue>(Entry->getOperand(2)->stripPointerCasts());
    if (!Priority || (Key && Key->isDeclarationForLinker()))
      continue;
    std::string Full = Name.str();
    if (uint64_t N = Priority->getZExtValue(); N < DefaultPriority)
      Full += "." + std::to_string(N);
    const llvm::Comdat *Group = Key ? Key->getComdat() : nullptr;
    O->switchSection(O.Context.getELFSection(
        Full, Type,
        ELF::SHF_ALLOC | ELF::SHF_WRITE | (Group ? +ELF::SHF_GROUP : 0), 0,
        Group ? Group->getName() : "",
        Group && Group->getSelectionKind() == llvm::Comdat::Any));
    O->emitValueToAlignment(llvm::Align(8));
    writeConstant(O, *Entry->getOperand(1));
  }
}

static void writeSpecial(Output &O, const GlobalVariable &GV) {
  if (GV.getName() == "llvm.global_ctors")
    writeStructors(O, GV, ".init_array", ELF::SHT_INIT_ARRAY);
  else if (GV.getName() == "llvm.global_dtors")
    writeStructors(O, GV, ".fini_array", ELF::SHT_FINI_ARRAY);
  else if (GV.getName() != "llvm.used" && GV.getName() != "llvm.compiler.used")
    O.fail("appending linkage has no meaning in an object; use another");
}

static void assign(Output &O, const GlobalValue &GV,
                   const llvm::Constant &Target, llvm::MCSymbolAttr Kind) {
  const MCExpr *Value = lowerConstant(O, Target);
  MCSymbol *Symbol = O.symbol(GV);
  if (!Value || Symbol->isVariable() || Symbol->isDefined())
    return O.fail("it must be a new name for a symbol plus an offset");
  O.declare(GV, Kind);
  O->emitAssignment(Symbol, Value);
  if (MCSymbol *Local = O.localSymbol(GV); Local != Symbol)
    O->emitAssignment(Local, Value);
}

static void writeAlias(Output &O, const llvm::GlobalAlias &Alias) {
  const llvm::GlobalObject *Base = Alias.getAliaseeObject();
  bool IsFunction = llvm::isa_and_present<llvm::Function>(Base);
  assign(O, Alias, *Alias.getAliasee(),
         IsFunction ? llvm::MCSA_ELF_TypeFunction : llvm::MCSA_Invalid);
  if (IsFunction &&
      static_cast<llvm::MCSymbolELF *>(O.symbol(*Base))->getOther())
    O.markVariantConvention(O.symbol(Alias));
  else if (!IsFunction && Alias.getValueType()->isSized() &&
           (!Base || Base->hasPrivateLinkage()))
    setSize(O, Alias,
            O.M.getDataLayout()
                .getTypeAllocSize(Alias.getValueType())
                .getKnownMinValue());
}

void riffle::writeGlobals(Output &O) {
  for (const GlobalValue &GV : O.M.global_values()) {
    const auto *Variable = dyn_cast<GlobalVariable>(&GV);
    if (GV.isDeclarationForLinker()) {
      if (GV.hasExternalWeakLinkage() ||
          (!GV.hasDefaultVisibility() && !GV.use_empty()))
        O.declare(GV, llvm::MCSA_Invalid);
    } else if (Variable && Variable->getSection() == "llvm.metadata") {
      continue;
    } else if (Variable && GV.hasAppendingLinkage()) {
      writeSpecial(O, *Variable);
    } else if (Variable) {
      writeVariable(O, *Variable);
    } else if (const auto *Alias = dyn_cast<llvm::GlobalAlias>(&GV)) {
      writeAlias(O, *Alias);
    } else if (const auto *Chosen = dyn_cast<llvm::GlobalIFunc>(&GV)) {
      assign(O, GV, *Chosen->getResolver(), llvm::MCSA_ELF_TypeIndFunction);
    }
    if (!O.Failure.empty()) {
      O.Failure.insert(0, ("in global '" + GV.getName() + "': ").str());
      return;
    }
  }
}
