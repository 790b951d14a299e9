//===- Output.cpp - Set up LLVM's MC layer --------------------------------===//

#include "Output.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace riffle;
using llvm::StringRef;
using llvm::Twine;
namespace ELF = llvm::ELF;

static const llvm::Target *findTarget(const llvm::Triple &Triple) {
  static const llvm::Target *const Found = [&] {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmParser();
    std::string Error;
    return llvm::TargetRegistry::lookupTarget(Triple, Error);
  }();
  return Found;
}

MCTarget::MCTarget()
    : Triple("aarch64-unknown-linux-gnu"), Target(findTarget(Triple)),
      Registers(Target->createMCRegInfo(Triple)),
      Syntax(Target->createMCAsmInfo(*Registers, Triple, Options)),
      Instructions(Target->createMCInstrInfo()) {
  Options.MCUseDwarfDirectory = llvm::MCTargetOptions::EnableDwarfDirectory;
}

void StandardSections::createEssential(llvm::MCContext &Context) {
  FDECFIEncoding = llvm::dwarf::DW_EH_PE_pcrel | llvm::dwarf::DW_EH_PE_sdata4;
  TextSection = Context.getELFSection(".text", ELF::SHT_PROGBITS,
                                      ELF::SHF_ALLOC | ELF::SHF_EXECINSTR);
  EHFrameSection =
      Context.getELFSection(".eh_frame", ELF::SHT_PROGBITS, ELF::SHF_ALLOC);
  Context.setObjectFileInfo(this);
}

void StandardSections::createAll(llvm::MCContext &Context) {
  if (!DataSection)
    initMCObjectFileInfo(Context, /*PIC=*/true);
}

Output::Output(const MCTarget &Target, const llvm::MCSubtargetInfo &Default,
               const Options &Opts, const llvm::Module &M,
               llvm::SmallVectorImpl<char> &Bytes)
    : Target(Target), Opts(Opts), M(M),
      IsAssembly(Opts.Output == FileType::Assembly), Stream(Bytes),
      Context(Target.Triple, Target.Syntax.get(), Target.Registers.get(),
              &Default, nullptr, &Target.Options, /*DoAutoReset=*/false),
      MayBePreempted(Opts.Relocation == RelocationModel::PIC &&
                     M.getPIELevel() == llvm::PIELevel::Default) {
  Context.setDiagnosticHandler([this](const llvm::SMDiagnostic &D, bool,
                                      const llvm::SourceMgr &, auto &) {
    std::string Text = D.getMessage().str();
    if (StringRef Line = D.getLineContents().trim(); !Line.empty())
      Text += (", in the assembly '" + Line + "'").str();
    if (D.getKind() == llvm::SourceMgr::DK_Error)
      fail(Text);
    else if (D.getKind() == llvm::SourceMgr::DK_Warning)
      this->M.getContext().diagnose(
          llvm::DiagnosticInfoInlineAsm(0, Text, llvm::DS_Warning));
  });
  Standard.createEssential(Context);
  createStreamer(Default);
  Streamer->switchSection(Standard.getTextSection());

  const llvm::GlobalVariable *Used = M.getNamedGlobal("llvm.used");
  if (Used && Used->hasInitializer())
    for (const llvm::Value *Member : Used->getInitializer()->operands())
      Retained.insert(
          llvm::cast<llvm::GlobalValue>(Member->stripPointerCasts()));
}

void Output::createStreamer(const llvm::MCSubtargetInfo &Default) {
  const llvm::Target &T = *Target.Target;
  std::unique_ptr<llvm::MCAsmBackend> Backend(
      T.createMCAsmBackend(Default, *Target.Registers, Target.Options));
  if (IsAssembly) {
    Context.setUseNamesOnTempLabels(true);
    std::unique_ptr<llvm::MCInstPrinter> Printer(
        T.createMCInstPrinter(Target.Triple, 0, *Target.Syntax,
                              *Target.Instructions, *Target.Registers));
    Streamer.reset(T.createAsmStreamer(
        Context, std::make_unique<llvm::formatted_raw_ostream>(Stream),
        std::move(Printer), nullptr, std::move(Backend)));
    return;
  }
  std::unique_ptr<llvm::MCObjectWriter> Writer =
      Backend->createObjectWriter(Stream);
  Streamer.reset(T.createMCObjectStreamer(
      Target.Triple, Context, std::move(Backend), std::move(Writer),
      std::unique_ptr<llvm::MCCodeEmitter>(
          T.createMCCodeEmitter(*Target.Instructions, Context)),
      Default));
}

void Output::fail(const Twine &Cause) {
  if (Failure.empty())
    Failure = Cause.str();
}

bool Output::reserve(uint64_t Bytes, llvm::Align Alignment) {
  if (Alignment > MaxAlignment)
    fail("its alignment is over 16 MiB; give it a lower one");
  Reserved += std::min(Bytes, MaxDataBytes) + Alignment.value();
  if (Reserved > MaxDataBytes)
    fail("the module has over 1 GiB of initialised data; leave large arrays "
         "zero and writable, and fill them at run time");
  return Failure.empty();
}
