//===- Files.cpp - Read a module and write a result -----------------------===//

#include "Depth.h"
#include "Guards.h"
#include "riffle/Driver/Pipeline.h"
#include "riffle/Emit/Limits.h"
#include "riffle/Tool/Tool.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace riffle;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
namespace fs = llvm::sys::fs;

/// Names the first invalid function, or else the fault outside functions.
static Error describeInvalid(const llvm::Module &M, StringRef Path) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  for (const llvm::Function &F : M)
    if (!F.isDeclaration() && llvm::verifyFunction(F, &OS))
      return createStringError(Path + ": in function '" + F.getName() +
                               "': invalid IR: " + Text);
  llvm::verifyModule(M, &OS);
  return createStringError(Path + ": invalid IR: " + Text);
}

/// The readers would verify a module with debug information themselves, and end
/// the process without naming the function.
static void deferVerification() {
  auto *Flag = llvm::cl::getRegisteredOptions().lookup(
      "disable-auto-upgrade-debug-info");
  static_cast<llvm::cl::opt<bool> *>(Flag)->setValue(true);
}

/// Debug information that is broken or of another version is only dropped.
static Error verify(llvm::Module &M, StringRef Path) {
  bool Broken = false;
  if (llvm::verifyModule(M, nullptr, &Broken))
    return describeInvalid(M, Path);
  Broken |= !M.debug_compile_units().empty() &&
            llvm::getDebugMetadataVersionFromModule(M) !=
                llvm::DEBUG_METADATA_VERSION;
  if (Broken && llvm::StripDebugInfo(M))
    M.getContext().diagnose(
        llvm::DiagnosticInfoIgnoringInvalidDebugMetadata(M));
  return Error::success();
}

static Error describeSyntax(const llvm::SMDiagnostic &Diagnostic) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Diagnostic.print(nullptr, OS, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  return createStringError(Text);
}

Expected<std::unique_ptr<llvm::Module>>
riffle::readModule(StringRef Path, llvm::LLVMContext &Context) {
  auto File = llvm::MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  StringRef Bytes = (*File)->getBuffer(), Name = (*File)->getBufferIdentifier();
  Bytes.consume_front("\xef\xbb\xbf");

  // The reader takes the alignments that the input omits from the layout.
  auto Layout = [](StringRef, StringRef Given) -> std::optional<std::string> {
    return Given.empty() ? std::optional(targetDataLayout()) : std::nullopt;
  };
  ReadingGuard Guard;
  if (hasDeepTypes(Bytes))
    return createStringError(Name + ": " + TooDeep);
  deferVerification();
  llvm::SMDiagnostic Diagnostic;
  std::unique_ptr<llvm::Module> M = llvm::parseIR(
      {Bytes, Name}, Diagnostic, Context, llvm::ParserCallbacks(Layout));
  if (!M)
    return describeSyntax(Diagnostic);
  if (hasDeepAliases(*M))
    return createStringError(
        Name + ": aliases form a cycle, or a chain of over " +
        Twine(MaxAliasChain) + "; point each at its definition");
  if (Error E = verify(*M, Name))
    return E;
  return M;
}

static std::error_code writeAndClose(llvm::raw_fd_ostream &OS, StringRef Bytes,
                                     bool Close) {
  OS << Bytes;
  Close ? OS.close() : OS.flush();
  std::error_code Result = OS.error();
  OS.clear_error();
  return Result;
}

/// A device, a pipe or standard output.
static std::error_code writeInPlace(StringRef Path, StringRef Bytes) {
  std::error_code Failure;
  llvm::raw_fd_ostream OS(Path, Failure);
  return Failure ? Failure : writeAndClose(OS, Bytes, Path != "-");
}

static std::error_code replaceFile(StringRef Path, StringRef Bytes) {
  if (fs::exists(Path))
    if (std::error_code Failure = fs::access(Path, fs::AccessMode::Write))
      return Failure;
  int Descriptor;
  llvm::SmallString<128> Temporary;
  if (std::error_code Failure =
          fs::createUniqueFile(Path + ".%%%%%%.tmp", Descriptor, Temporary))
    return Failure;
  llvm::raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  std::error_code Failure = writeAndClose(OS, Bytes, true);
  if (!Failure)
    Failure = fs::rename(Temporary, Path);
  if (Failure)
    (void)fs::remove(Temporary);
  return Failure;
}

Error riffle::writeOutput(StringRef Path, StringRef Bytes) {
  // /dev/stdout may lead to a file that others hold open.
  bool InPlace = Path == "-" || Path == "/dev/stdout" ||
                 Path.starts_with("/dev/fd/") ||
                 (fs::exists(Path) && !fs::is_regular_file(Path));
  llvm::SmallString<128> Target;
  if (!fs::is_symlink_file(Path) || fs::real_path(Path, Target))
    Target = Path;
  if (std::error_code Failure =
          InPlace ? writeInPlace(Path, Bytes) : replaceFile(Target, Bytes))
    return createStringError("cannot write '" + Path +
                             "': " + Failure.message());
  return Error::success();
}
