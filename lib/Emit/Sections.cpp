//===- Sections.cpp - Choose a section for each definition ----------------===//
//
// The names and flags are those that GNU and LLVM linker scripts expect.
//
//===----------------------------------------------------------------------===//

#include "Output.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace riffle;
using namespace llvm::ELF;
using llvm::dyn_cast;
using llvm::GlobalObject;
using llvm::GlobalVariable;
using llvm::StringRef;
using llvm::Twine;

const SectionClass riffle::ReadOnlyData{".rodata", SHT_PROGBITS, SHF_ALLOC};
const SectionClass riffle::WritableData{".data", SHT_PROGBITS,
                                        SHF_ALLOC | SHF_WRITE};

static bool isBlank(const llvm::Constant &C) {
  return C.isNullValue() || llvm::isa<llvm::UndefValue>(C);
}

/// For a constant whose address means nothing, a section that linkers merge.
static SectionClass classifyShareable(const GlobalVariable &GV) {
  static constexpr StringRef Strings[] = {".rodata.str1.1", ".rodata.str2.2",
                                          ".rodata.str4.4"};
  static constexpr StringRef Numbers[] = {".rodata.cst4", ".rodata.cst8",
                                          ".rodata.cst16", ".rodata.cst32"};
  const llvm::DataLayout &DL = GV.getDataLayout();
  uint64_t Alignment = DL.getPreferredAlign(&GV).value();
  const auto *Array = dyn_cast<llvm::ConstantDataArray>(GV.getInitializer());
  if (Array && Array->getElementType()->isIntegerTy() && Alignment <= 4 &&
      Array->getElementByteSize() == Alignment) {
    uint64_t Length = 0, Count = Array->getNumElements();
    while (Length != Count && Array->getElementAsInteger(Length))
      ++Length;
    if (Length + 1 == Count)
      return {Strings[llvm::Log2_64(Alignment)], SHT_PROGBITS,
              SHF_ALLOC | SHF_MERGE | SHF_STRINGS, unsigned(Alignment)};
  }
  uint64_t Size = DL.getTypeAllocSize(GV.getValueType());
  if (Size >= std::max<uint64_t>(4, Alignment) && Size <= 32 &&
      llvm::isPowerOf2_64(Size))
    return {Numbers[llvm::Log2_64(Size) - 2], SHT_PROGBITS,
            SHF_ALLOC | SHF_MERGE, unsigned(Size)};
  return ReadOnlyData;
}

static SectionClass classify(const GlobalVariable &GV, const Options &Opts) {
  constexpr unsigned Writable = SHF_ALLOC | SHF_WRITE;
  const llvm::Constant &Value = *GV.getInitializer();
  bool Zeroed = isBlank(Value) && !GV.isConstant() && !GV.hasSection();
  if (GV.isThreadLocal())
    return Zeroed ? SectionClass{".tbss", SHT_NOBITS, Writable | SHF_TLS}
                  : SectionClass{".tdata", SHT_PROGBITS, Writable | SHF_TLS};
  if (Zeroed)
    return {".bss", SHT_NOBITS, Writable};
  if (!GV.isConstant())
    return WritableData;
  if (!Value.needsRelocation())
    return GV.hasGlobalUnnamedAddr() && !GV.hasSection() &&
                   !GV.hasImplicitSection()
               ? classifyShareable(GV)
               : ReadOnlyData;
  if (Opts.Relocation == RelocationModel::PIC && Value.needsDynamicRelocation())
    return {".data.rel.ro", SHT_PROGBITS, Writable};
  return ReadOnlyData;
}

/// The section that the source gave \p GO, by attribute or by pragma.
static StringRef requestedName(const GlobalObject &GO,
                               const SectionClass &Class) {
  const auto *GV = dyn_cast<GlobalVariable>(&GO);
  if (GO.hasSection() || !GV || !GV->hasImplicitSection() ||
      GV->isThreadLocal())
    return GO.getSection();
  StringRef Pragma = Class.Name == ".bss"      ? "bss-section"
                     : Class.Name == ".data"   ? "data-section"
                     : Class.Name == ".rodata" ? "rodata-section"
                                               : "relro-section";
  return GV->getAttribute(Pragma).getValueAsString();
}

/// Some names have a type and flags of their own.
static SectionClass applyName(StringRef Name, SectionClass Class) {
  static constexpr unsigned Writable = SHF_ALLOC | SHF_WRITE;
  static constexpr SectionClass Special[] = {
      {".bss", SHT_NOBITS, Writable},
      {".tbss", SHT_NOBITS, Writable | SHF_TLS},
      {".tdata", SHT_PROGBITS, Writable | SHF_TLS},
      {".init_array", SHT_INIT_ARRAY, Writable},
      {".fini_array", SHT_FINI_ARRAY, Writable},
      {".preinit_array", SHT_PREINIT_ARRAY, Writable},
      {".note", SHT_NOTE, 0}};
  Class.Name = Name;
  for (const SectionClass &Known : Special) {
    StringRef Rest = Name;
    if (Rest.consume_front(Known.Name) && (Rest.empty() || Rest[0] == '.')) {
      Class.Type = Known.Type;
      Class.Flags |= Known.Flags;
    }
  }
  return Class;
}

MCSection *Output::section(const SectionClass &Class) {
  return Context.getELFSection(Class.Name, Class.Type, Class.Flags,
                               Class.EntrySize);
}

/// The section of this name and class in the group of \p GO.
MCSection *Output::namedSection(const GlobalObject &GO, SectionClass Class) {
  const llvm::Comdat *Group = GO.getComdat();
  llvm::Comdat::SelectionKind Selection =
      Group ? Group->getSelectionKind() : llvm::Comdat::NoDeduplicate;
  if (Selection != llvm::Comdat::Any &&
      Selection != llvm::Comdat::NoDeduplicate)
    fail("ELF has no such comdat as '" + Group->getName() +
         "'; use 'any' or 'nodeduplicate'");
  if (Group)
    Class.Flags |= SHF_GROUP;

  const MCSymbol *LinkedTo = nullptr;
  const llvm::MDNode *Link = GO.getMetadata(llvm::LLVMContext::MD_associated);
  if (Link) {
    Class.Flags |= SHF_LINK_ORDER;
    if (auto *GV = llvm::mdconst::dyn_extract_or_null<llvm::GlobalValue>(
            Link->getOperand(0)))
      LinkedTo = symbol(*GV);
  }
  auto Get = [&](unsigned Id) {
    return Context.getELFSection(
        Class.Name, Class.Type, Class.Flags, Class.EntrySize,
        Group ? Group->getName() : "", Selection == llvm::Comdat::Any, Id,
        static_cast<const llvm::MCSymbolELF *>(LinkedTo));
  };
  // MC prints these three as bare directives, which would lose the group.
  bool Abbreviated =
      Group && llvm::is_contained({".text", ".data", ".bss"}, Class.Name);
  if (!Link && !Abbreviated && !(Class.Flags & SHF_GNU_RETAIN)) {
    llvm::MCSectionELF *Shared = Get(MCSection::NonUniqueID);
    if (Shared->getFlags() == Class.Flags && Shared->getType() == Class.Type)
      return Shared;
  }
  return Get(NextSectionId++);
}

MCSection *Output::sectionOf(const GlobalObject &GO) {
  const auto *GV = dyn_cast<GlobalVariable>(&GO);
  bool Kept = Retained.contains(&GO);
  // A group or a unique number tells sections apart as well as a name does, and
  // sorting long names takes the object writer most of its time.
  bool Named = GV ? Opts.DataSections : Opts.FunctionSections;
  std::optional<StringRef> Prefix;
  if (GO.hasMetadata())
    Prefix = GO.getSectionPrefix();
  if (const auto *F = dyn_cast<llvm::Function>(&GO); F && !Prefix) {
    if (F->hasFnAttribute(llvm::Attribute::Hot))
      Prefix = "hot";
    else if (F->hasFnAttribute(llvm::Attribute::Cold))
      Prefix = "unlikely";
  }
  if (!GV && !Named && !Kept && !GO.hasComdat() && !Prefix && !GO.hasSection())
    return Standard.getTextSection();

  SectionClass Class =
      GV ? classify(*GV, Opts)
         : SectionClass{".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR};
  if (GO.hasMetadata(llvm::LLVMContext::MD_exclude))
    Class.Flags = SHF_EXCLUDE;
  if (Kept)
    Class.Flags |= SHF_GNU_RETAIN;
  if (StringRef Name = requestedName(GO, Class); !Name.empty())
    return namedSection(GO, applyName(Name, Class));

  llvm::SmallString<128> Name(Class.Name);
  if (Prefix)
    Name.append({".", *Prefix});
  if (Named && !Class.EntrySize)
    Name.append({".", symbol(GO)->getName()});
  else if (Prefix)
    Name += '.';
  Class.Name = Name;
  return namedSection(GO, Class);
}

MCSection *Output::sectionBeside(const GlobalObject &Owner, StringRef Name) {
  SectionClass Class{Name, SHT_PROGBITS, SHF_ALLOC};
  llvm::SmallString<128> Full(Name);
  if (Opts.FunctionSections)
    Full.append({".", symbol(Owner)->getName()});
  Class.Name = Full;
  return namedSection(Owner, Class);
}
