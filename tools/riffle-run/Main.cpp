//===- Main.cpp - riffle-run: check compiled code under QEMU --------------===//

#include "riffle/Run/Run.h"
#include "riffle/Tool/Tool.h"
#include "llvm/IR/Module.h"

using namespace riffle;
namespace cl = llvm::cl;
using llvm::Error;

static Error runFile(llvm::StringRef Input, const CompilerFlags &Flags,
                     RunOptions Opts) {
  if (Opts.Trials < 1 || Opts.Trials > 1000)
    return llvm::createStringError("--trials must be from 1 to 1000");
  if (Error E = Flags.options().moveInto(Opts.Compile))
    return E;
  if (Opts.Compile.Features.empty() && Opts.Compile.CPU.empty())
    Opts.Compile.Features = "+sve,+bf16";
  llvm::LLVMContext Context;
  llvm::Expected<std::unique_ptr<llvm::Module>> M = readModule(Input, Context);
  return M ? runAndCompare(**M, Opts, llvm::outs()) : M.takeError();
}

int main(int Argc, char **Argv) {
  cl::OptionCategory Category("Riffle options");
  CompilerFlags Flags(Category);
  cl::cat Ours(Category);
  cl::opt<std::string> Input(cl::Positional, cl::Required, Ours,
                             cl::desc("<input .ll or .bc>"));
  cl::opt<uint64_t> Seed("seed", Ours, cl::init(1),
                         cl::desc("The seed of the inputs (default: 1)"));
  cl::opt<unsigned> Trials(
      "trials", Ours, cl::init(16),
      cl::desc("Inputs for each function and vector length (default: 16)"));
  cl::opt<std::string> Llc(
      "llc", Ours, cl::init("llc-22"), cl::value_desc("program"),
      cl::desc("The compiler to compare with (default: llc-22)"));
  cl::opt<std::string> Gcc(
      "gcc", Ours, cl::init("aarch64-linux-gnu-gcc"), cl::value_desc("program"),
      cl::desc("Builds the test program (default: aarch64-linux-gnu-gcc)"));
  cl::opt<std::string> Qemu("qemu", Ours, cl::init("qemu-aarch64"),
                            cl::value_desc("program"),
                            cl::desc("Runs it (default: qemu-aarch64)"));
  return runTool(Argc, Argv,
                 "run each function as Riffle and as llc compile it, at every "
                 "SVE vector length\n\n"
                 "  Without -mattr or -mcpu, the features are +sve,+bf16.\n",
                 Category, [&] {
                   return runFile(Input, Flags,
                                  {{}, Llc, Gcc, Qemu, Seed, Trials});
                 });
}
