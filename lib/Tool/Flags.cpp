//===- Flags.cpp - The flags that fill Options ----------------------------===//

#include "riffle/Tool/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

using namespace riffle;
namespace cl = llvm::cl;
using llvm::StringRef;

/// Frees \p Name if one of LLVM's libraries has registered it.
static StringRef claim(StringRef Name) {
  if (cl::Option *Taken = cl::getRegisteredOptions().lookup(Name))
    Taken->removeArgument();
  return Name;
}

struct CompilerFlags::Flags {
  cl::cat Category;

  cl::opt<std::string> Triple{claim("mtriple"), Category,
                              cl::value_desc("triple"),
                              cl::desc("Override the module's target triple")};
  cl::opt<std::string> CPU{
      claim("mcpu"), Category, cl::value_desc("name"),
      cl::desc("The CPU of functions that name none, or 'native'")};
  cl::list<std::string> Features{
      claim("mattr"), Category, cl::CommaSeparated, cl::value_desc("+a,-b,..."),
      cl::desc("Switch features on or off, as in +sve2,+bf16")};
  cl::opt<char> Level{claim("O"),
                      Category,
                      cl::Prefix,
                      cl::init('2'),
                      cl::value_desc("0..3"),
                      cl::desc("-O0 skips the optional passes (default: 2)")};
  cl::opt<FileType> Output{
      claim("filetype"), Category, cl::init(FileType::Assembly),
      cl::desc("What to write"),
      cl::values(clEnumValN(FileType::Assembly, "asm", "Assembly (default)"),
                 clEnumValN(FileType::Object, "obj", "An ELF object"))};
  cl::opt<RelocationModel> Relocation{
      claim("relocation-model"), Category, cl::init(RelocationModel::Static),
      cl::desc("How the code will be linked"),
      cl::values(clEnumValN(RelocationModel::Static, "static",
                            "At a fixed address (default)"),
                 clEnumValN(RelocationModel::PIC, "pic",
                            "Into a PIE or a shared object"))};
  cl::opt<std::string> CodeModel{claim("code-model"), Category,
                                 cl::init("small"), cl::value_desc("small"),
                                 cl::desc("The only code model")};
  cl::opt<VectorLibrary> Library{
      claim("vector-library"), Category, cl::init(VectorLibrary::None),
      cl::desc("The library for vector math functions"),
      cl::values(
          clEnumValN(VectorLibrary::None, "none",
                     "Call libm for each lane (default)"),
          clEnumValN(VectorLibrary::Sleef, "sleefgnuabi", "SLEEF"),
          clEnumValN(VectorLibrary::ArmPL, "ArmPL",
                     "Arm Performance Libraries"),
          clEnumValN(VectorLibrary::LibMVec, "LIBMVEC", "glibc's libmvec"))};
  cl::opt<bool> FunctionSections{
      claim("function-sections"), Category,
      cl::desc("Give each function a section of its own")};
  cl::opt<bool> DataSections{
      claim("data-sections"), Category,
      cl::desc("Give each variable a section of its own")};
  cl::opt<unsigned> MinBits{
      claim("aarch64-sve-vector-bits-min"), Category, cl::value_desc("bits"),
      cl::desc("The least SVE register size, where there is no vscale_range")};
  cl::opt<unsigned> MaxBits{
      claim("aarch64-sve-vector-bits-max"), Category, cl::value_desc("bits"),
      cl::desc("The greatest SVE register size, likewise")};
  cl::opt<bool> Verify{
      claim("verify-each"), Category,
      cl::desc("Check the machine IR after each pass, and the allocation")};
  cl::opt<bool> Print{claim("print-after-all"), Category,
                      cl::desc("Print the machine IR after each pass")};
  cl::opt<bool> Time{claim("time-passes"), Category,
                     cl::desc("Print the time that each pass takes")};
  cl::list<std::string> Disabled{claim("disable-pass"), Category,
                                 cl::CommaSeparated, cl::value_desc("name,..."),
                                 cl::desc("Skip these optional passes")};
};

CompilerFlags::CompilerFlags(cl::OptionCategory &Category)
    : State(new Flags{cl::cat(Category)}) {
  // LLVM's own flag, which its contexts obey.
  if (cl::Option *Remarks = cl::getRegisteredOptions().lookup("pass-remarks")) {
    Remarks->addCategory(Category);
    Remarks->setHiddenFlag(cl::NotHidden);
    Remarks->setDescription("Print the remarks of the passes that match");
  }
}

CompilerFlags::~CompilerFlags() = default;

llvm::Expected<Options> CompilerFlags::options() const {
  const Flags &F = *State;
  if (F.Level < '0' || F.Level > '3')
    return llvm::createStringError("the optimisation level must be 0 to 3");
  if (F.CodeModel != "small" && F.CodeModel != "tiny")
    return llvm::createStringError(
        "the " + F.CodeModel +
        " code model is not supported; use -code-model=small");
  Options Opts;
  Opts.Triple = F.Triple;
  Opts.CPU = F.CPU == "native" ? llvm::sys::getHostCPUName() : StringRef(F.CPU);
  Opts.Features = llvm::join(F.Features, ",");
  Opts.OptLevel = F.Level - '0';
  Opts.Output = F.Output;
  Opts.Relocation = F.Relocation;
  Opts.MathLibrary = F.Library;
  Opts.FunctionSections = F.FunctionSections;
  Opts.DataSections = F.DataSections;
  Opts.MinVectorBits = F.MinBits;
  Opts.MaxVectorBits = F.MaxBits;
  Opts.VerifyEach = F.Verify;
  Opts.RuleLog = llvm::sys::Process::GetEnv("RIFFLE_RULE_LOG").value_or("");
  Opts.PrintAfterAll = F.Print;
  Opts.TimePasses = F.Time;
  Opts.DisabledPasses.assign(F.Disabled.begin(), F.Disabled.end());
  return Opts;
}
