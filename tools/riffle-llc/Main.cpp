//===- Main.cpp - riffle-llc: compile LLVM IR to AArch64 code -------------===//

#include "riffle/Tool/Compile.h"
#include "llvm/IR/Module.h"

using namespace riffle;
namespace cl = llvm::cl;

int main(int Argc, char **Argv) {
  cl::OptionCategory Category("Riffle options");
  CompilerFlags Flags(Category);
  cl::opt<std::string> Input(cl::Positional, cl::init("-"), cl::cat(Category),
                             cl::desc("<input .ll or .bc>"));
  cl::opt<std::string> Output("o", cl::value_desc("file"), cl::cat(Category),
                              cl::desc("The output; - is standard output"));
  auto Read = [&](const Options &, llvm::LLVMContext &Context) {
    return readModule(Input, Context);
  };
  return runTool(Argc, Argv, "compile LLVM IR to AArch64 code with SVE\n",
                 Category,
                 [&] { return compileFile(Input, Output, Flags, Read); });
}
