//===- Plugin.cpp - Riffle as the code generator of llc or clang ----------===//
//
// Takes its options from the host's target machine. A module that Riffle cannot
// compile is left to the host with a warning or, if strict, is an error.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Target/TargetMachine.h"
#include <cstdlib>

using namespace riffle;
namespace cl = llvm::cl;
using llvm::Error;
using llvm::StringRef;

static cl::opt<bool>
    Strict("riffle-strict",
           cl::desc("Fail on a module that Riffle cannot compile, rather than "
                    "leave it to LLVM"));

static bool isSet(const char *Variable) {
  StringRef Value = std::getenv(Variable);
  return !Value.empty() && Value != "0";
}

static VectorLibrary convert(llvm::VectorLibrary Library) {
  switch (Library) {
  case llvm::VectorLibrary::SLEEFGNUABI:
    return VectorLibrary::Sleef;
  case llvm::VectorLibrary::ArmPL:
    return VectorLibrary::ArmPL;
  case llvm::VectorLibrary::LIBMVEC:
    return VectorLibrary::LibMVec;
  default:
    return VectorLibrary::None;
  }
}

Options riffle::optionsFromFlags() {
  Options Opts;
  Opts.MathLibrary = convert(hostFlag<llvm::VectorLibrary>("vector-library"));
  Opts.MinVectorBits = hostFlag<unsigned>("aarch64-sve-vector-bits-min");
  Opts.MaxVectorBits = hostFlag<unsigned>("aarch64-sve-vector-bits-max");
  return Opts;
}

static Options optionsOf(const llvm::TargetMachine &Host,
                         llvm::CodeGenFileType Type) {
  Options Opts = optionsFromFlags();
  Opts.Triple = Host.getTargetTriple().str();
  Opts.CPU = Host.getTargetCPU();
  Opts.Features = Host.getTargetFeatureString();
  Opts.FunctionsOverrideFeatures = true;
  Opts.OptLevel = unsigned(Host.getOptLevel());
  Opts.Output = Type == llvm::CodeGenFileType::AssemblyFile ? FileType::Assembly
                                                            : FileType::Object;
  Opts.Relocation = Host.isPositionIndependent() ? RelocationModel::PIC
                                                 : RelocationModel::Static;
  Opts.MathLibrary = convert(Host.Options.VecLib);
  Opts.FunctionSections = Host.getFunctionSections();
  Opts.DataSections = Host.getDataSections();
  Opts.AssemblyIncludePaths = Host.Options.MCOptions.IASSearchPaths;
  Opts.VerifyEach = isSet("RIFFLE_VERIFY");
  Opts.RuleLog = llvm::sys::Process::GetEnv("RIFFLE_RULE_LOG").value_or("");
  return Opts;
}

/// Refuses the host's settings that would change what the code does, or that
/// ask for files which Riffle does not write.
static Error checkHost(const llvm::TargetMachine &Host) {
  const llvm::TargetOptions &Settings = Host.Options;
  const std::pair<bool, StringRef> Requests[] = {
      {Host.getCodeModel() == llvm::CodeModel::Large, "-mcmodel=large"},
      {Host.useEmulatedTLS(), "-femulated-tls"},
      {Settings.TLSSize > 24, "-mtls-size above 24"},
      {!Settings.UseInitArray, "-fno-use-init-array"},
      {!Settings.MCOptions.SplitDwarfFile.empty(), "-gsplit-dwarf"},
      {!Settings.StackUsageOutput.empty(), "-fstack-usage"},
      {Settings.EmitStackSizeSection, "-fstack-size-section"},
      {Settings.MCOptions.getABIName().contains("soft"), "-mabi=aapcs-soft"}};
  for (auto [Made, Flag] : Requests)
    if (Made)
      return llvm::createStringError(Flag +
                                     " is not supported; build without it");
  return Error::success();
}

static Error compile(llvm::Module &M, const llvm::TargetMachine &Host,
                     llvm::CodeGenFileType Type, llvm::raw_ostream &OS) {
  llvm::Expected<Compiler> Riffle = Compiler::create(optionsOf(Host, Type));
  if (!Riffle)
    return Riffle.takeError();
  if (Error E = checkHost(Host))
    return E;
  llvm::SmallVector<char, 0> Bytes;
  if (Error E = Riffle->compile(M, Bytes))
    return E;
  if (Type != llvm::CodeGenFileType::Null)
    OS.write(Bytes.data(), Bytes.size());
  return Error::success();
}

bool riffle::leaveToHost(llvm::Module &M, const llvm::Twine &Cause) {
  bool Fails = Strict || isSet("RIFFLE_STRICT");
  M.getContext().diagnose(llvm::DiagnosticInfoGeneric(
      "Riffle cannot compile '" + M.getSourceFileName() +
          (Fails ? "': " : "', so LLVM does: ") + Cause,
      Fails ? llvm::DS_Error : llvm::DS_Warning));
  return !Fails;
}

/// Returns whether the host has nothing left to do.
static bool generateCode(llvm::Module &M, llvm::TargetMachine &Host,
                         llvm::CodeGenFileType Type,
                         llvm::raw_pwrite_stream &OS) {
  Error Result = compile(M, Host, Type, OS);
  return !Result || !leaveToHost(M, llvm::toString(std::move(Result)));
}

static void registerPasses(llvm::PassBuilder &Passes) {
  registerCostPrinter(Passes);
  registerLTONotice(Passes);
}

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Riffle", RIFFLE_VERSION, registerPasses,
          generateCode};
}
