//===- AssemblyText.cpp - Parse users' assembly, and prepare an assembler -===//

#include "Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

using namespace riffle;
using llvm::StringRef;

void Output::selectArchitecture(const llvm::MCSubtargetInfo &Subtarget) {
  if (!IsAssembly || std::exchange(Architecture, &Subtarget) == &Subtarget)
    return;
  llvm::ArrayRef Known = Subtarget.getAllProcessorFeatures();
  auto Has = [&](StringRef Flag) {
    const auto *Found = llvm::lower_bound(Known, Flag.drop_front());
    return Found != Known.end() && Found->Key == Flag.drop_front() &&
           Subtarget.hasFeature(Found->Value);
  };
  // Later versions stand later in the list.
  const llvm::AArch64::ArchInfo *Version = &llvm::AArch64::ARMV8A;
  for (const llvm::AArch64::ArchInfo *Arch : llvm::AArch64::ArchInfos)
    if (Has(Arch->ArchFeature))
      Version = Arch;
  std::string Line = ("\t.arch\t" + Version->Name).str();
  // Older assemblers lack the names of what a version includes.
  for (const llvm::AArch64::ExtensionInfo &E : llvm::AArch64::Extensions)
    // The performance monitors add no instruction, and assemblers lack the
    // name.
    if (!E.UserVisibleName.empty() && E.ID != llvm::AArch64::AEK_PERFMON &&
        !Version->DefaultExts[E.ID] && Has(E.PosTargetFeature))
      Line += ("+" + E.UserVisibleName).str();
  Streamer->emitRawText(Line);
}

/// Whether a word of \p Text starts with a dot, as no arrangement does.
static bool hasDirective(StringRef Text) {
  for (size_t At = Text.find('.'); At != StringRef::npos;
       At = Text.find('.', At + 1))
    if (At == 0 || !llvm::isAlnum(Text[At - 1]))
      return true;
  return false;
}

/// Making a parser takes as long as compiling a hundred instructions, so one
/// serves many statements. It is bound to one buffer, at whose end each is put.
struct Output::Parser {
  Parser(Output &O, const llvm::MCSubtargetInfo &Subtarget, size_t Room)
      : Subtarget(Subtarget) {
    auto Owned = llvm::WritableMemoryBuffer::getNewMemBuffer(Room);
    Buffer = Owned->getBuffer();
    O.Context.initInlineSourceManager();
    llvm::SourceMgr &Sources = *O.Context.getInlineSourceManager();
    Sources.setIncludeDirs(O.Opts.AssemblyIncludePaths);
    Statements.reset(llvm::createMCAsmParser(
        Sources, O.Context, *O.Streamer, *O.Target.Syntax,
        Sources.AddNewSourceBuffer(std::move(Owned), llvm::SMLoc())));
    Instructions.reset(O.Target.Target->createMCAsmParser(
        Subtarget, *Statements, *O.Target.Instructions, O.Target.Options));
    Statements->setTargetParser(*Instructions);
  }

  llvm::MCAsmParser &load(StringRef Text) {
    char *Start = Buffer.end() - Text.size() - 1;
    Start[-1] = *llvm::copy(Text, Start) = '\n';
    Statements->getLexer().setBuffer({Buffer.data(), Buffer.size()}, Start);
    return *Statements;
  }

  const llvm::MCSubtargetInfo &Subtarget;
  llvm::MutableArrayRef<char> Buffer;
  std::unique_ptr<llvm::MCAsmParser> Statements;
  std::unique_ptr<llvm::MCTargetAsmParser> Instructions;
};

void Output::ParserDeleter::operator()(Parser *P) const { delete P; }

void Output::assemble(StringRef Text, const llvm::MCSubtargetInfo &Subtarget) {
  MayBeMisaligned = true;
  Standard.createAll(Context);
  // MC keeps pointers into the text of a macro or another directive, which may
  // also change the parser's state.
  bool Alone = hasDirective(Text);
  size_t Room = Text.size() + 2;
  HasDirectives |= Alone;
  if (Alone && mayRepeat(Text)) {
    Shared.reset();
    if (repeatsTooOften(Parser(*this, Subtarget, Room).load(Text)))
      return fail("a directive repeats over 16,777,216 times; use a loop, or "
                  ".zero or .incbin for data");
  }
  if (Alone || !Shared || &Shared->Subtarget != &Subtarget ||
      Shared->Buffer.size() < Room) {
    Shared.reset();
    Shared.reset(new Parser(*this, Subtarget,
                            Alone ? Room : std::max<size_t>(Room, 4096)));
  }
  if (Shared->load(Text).Run(/*NoInitialTextSection=*/true,
                             /*NoFinalize=*/true))
    fail("its assembly does not parse");
  if (!Alone)
    return;
  Shared.reset();
  if (Text.contains(".arch") || Text.contains(".cpu")) {
    Architecture = nullptr;
    selectArchitecture(Subtarget);
  }
}
