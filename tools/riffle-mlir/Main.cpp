//===- Main.cpp - riffle-mlir: compile MLIR to AArch64 code ---------------===//

#include "riffle/Complex/Frontend.h"
#include "riffle/Tool/Compile.h"
#include "llvm/IR/Module.h"

using namespace riffle;
namespace cl = llvm::cl;
using llvm::Error;
using llvm::StringRef;

static Error writeIR(StringRef Input, StringRef Output,
                     const CompilerFlags &Flags) {
  llvm::Expected<Options> Opts = Flags.options();
  if (!Opts)
    return Opts.takeError();
  if (Error E = Compiler::create(*Opts).takeError())
    return E;
  llvm::LLVMContext Context;
  auto M = translateMLIR(Input, *Opts, Context);
  if (!M)
    return M.takeError();
  std::string Text;
  llvm::raw_string_ostream(Text) << **M;
  return writeOutput(Output.empty() ? "-" : Output, Text);
}

int main(int Argc, char **Argv) {
  cl::OptionCategory Category("Riffle options");
  CompilerFlags Flags(Category);
  cl::opt<std::string> Input(cl::Positional, cl::init("-"), cl::cat(Category),
                             cl::desc("<input .mlir>"));
  cl::opt<std::string> Output("o", cl::value_desc("file"), cl::cat(Category),
                              cl::desc("The output; - is standard output"));
  cl::opt<bool> EmitLLVM("emit-llvm", cl::cat(Category),
                         cl::desc("Print the LLVM IR that Riffle would get"));
  auto Read = [&](const Options &Opts, llvm::LLVMContext &Context) {
    return translateMLIR(Input, Opts, Context);
  };
  return runTool(Argc, Argv, "compile MLIR to AArch64 code with SVE\n",
                 Category, [&] {
                   return EmitLLVM ? writeIR(Input, Output, Flags)
                                   : compileFile(Input, Output, Flags, Read);
                 });
}
