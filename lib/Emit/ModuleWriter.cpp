//===- ModuleWriter.cpp - Write an object or assembly ---------------------===//

#include "riffle/Emit/ModuleWriter.h"
#include "FunctionWriter.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace riffle;
namespace ELF = llvm::ELF;

struct ModuleWriter::Parts {
  Parts(const MCTarget &Target, const llvm::MCSubtargetInfo &Default,
        const Options &Opts, const llvm::Module &M, SmallVectorImpl<char> &Out)
      : O(Target, Default, Opts, M, Out), Debug(describe(O)),
        Functions(O, Debug.get()) {}

  static std::unique_ptr<DebugInfo> describe(Output &O) {
    auto Units = O.M.debug_compile_units();
    return Units.empty() ? nullptr
                         : std::make_unique<DebugInfo>(O, **Units.begin());
  }

  llvm::Error status() const {
    return O.Failure.empty() ? llvm::Error::success()
                             : llvm::createStringError(O.Failure);
  }

  Output O;
  std::unique_ptr<DebugInfo> Debug;
  FunctionWriter Functions;
};

ModuleWriter::ModuleWriter(const MCTarget &Target,
                           const llvm::MCSubtargetInfo &Default,
                           const Options &Opts, const llvm::Module &M,
                           SmallVectorImpl<char> &Out)
    : State(std::make_unique<Parts>(Target, Default, Opts, M, Out)) {
  Output &O = State->O;
  if (!M.getSourceFileName().empty())
    O->emitFileDirective(llvm::sys::path::filename(M.getSourceFileName()));
  if (M.getModuleInlineAsm().empty())
    return;
  O.selectArchitecture(Default);
  O.assemble(M.getModuleInlineAsm(), Default);
  if (!O.Failure.empty())
    O.Failure.insert(0, "in the module's assembly: ");
}

ModuleWriter::~ModuleWriter() = default;

llvm::Error ModuleWriter::write(Function &F) {
  Output &O = State->O;
  if (!O.Failure.empty())
    return State->status();
  State->Functions.write(F);
  if (!O.Failure.empty())
    O.Failure.insert(0, ("in function '" + F.IR->getName() + "': ").str());
  return State->status();
}

/// Tells the linker and the loader which protections all of the code allows.
static void writeProperties(Output &O) {
  auto Bit = [&](StringRef Flag, uint32_t Property) {
    const auto *Value = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
        O.M.getModuleFlag(Flag));
    return Value && !Value->isZero() ? Property : 0;
  };
  uint32_t Features =
      Bit("branch-target-enforcement",
          ELF::GNU_PROPERTY_AARCH64_FEATURE_1_BTI) |
      Bit("sign-return-address", ELF::GNU_PROPERTY_AARCH64_FEATURE_1_PAC) |
      Bit("guarded-control-stack", ELF::GNU_PROPERTY_AARCH64_FEATURE_1_GCS);
  if (!Features)
    return;
  MCSection *Section =
      O.section({".note.gnu.property", ELF::SHT_NOTE, ELF::SHF_ALLOC});
  // The module's own assembly may have written one.
  if (Section->getBeginSymbol()->isDefined())
    return;
  O->switchSection(Section);
  O->emitValueToAlignment(llvm::Align(8));
  // The sizes of the name and of the property that follow.
  for (uint32_t Word : {4U, 16U, uint32_t(ELF::NT_GNU_PROPERTY_TYPE_0)})
    O->emitInt32(Word);
  O->emitBytes({"GNU", 4});
  for (uint32_t Word :
       {uint32_t(ELF::GNU_PROPERTY_AARCH64_FEATURE_1_AND), 4U, Features, 0U})
    O->emitInt32(Word);
}

/// Calls \p Write for the text in each entry of the named metadata \p Name.
static void forEachString(Output &O, StringRef Name,
                          llvm::function_ref<void(StringRef)> Write) {
  if (const llvm::NamedMDNode *List = O.M.getNamedMetadata(Name))
    for (const llvm::MDNode *Entry : List->operands())
      for (const llvm::MDOperand &Operand : Entry->operands())
        if (const auto *Text = llvm::dyn_cast_or_null<llvm::MDString>(Operand))
          Write(Text->getString());
}

static void writeNotes(Output &O) {
  forEachString(O, "llvm.dependent-libraries", [&](StringRef Library) {
    O->switchSection(O.section({".deplibs", ELF::SHT_LLVM_DEPENDENT_LIBRARIES,
                                ELF::SHF_MERGE | ELF::SHF_STRINGS, 1}));
    O->emitBytes(Library);
    O->emitInt8(0);
  });
  writeProperties(O);
  forEachString(O, "llvm.ident", [&](StringRef Text) { O->emitIdent(Text); });
  O->emitIdent("Riffle " RIFFLE_VERSION);
  O->switchSection(O.section({".note.GNU-stack", ELF::SHT_PROGBITS, 0}));
}

llvm::Error ModuleWriter::finish() {
  Output &O = State->O;
  if (O.Failure.empty())
    writeGlobals(O);
  O.checkPadding();
  if (!O.Failure.empty())
    return State->status();
  State->Functions.finish();
  O.writeDeferred();
  if (State->Debug)
    State->Debug->finish();
  writeNotes(O);
  O->finish();
  return State->status();
}
