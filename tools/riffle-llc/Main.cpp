//===- Main.cpp - riffle-llc: compile LLVM IR to AArch64 code -------------===//

#include "riffle/Tool/Compile.h"
#include "riffle/Tool/Costs.h"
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
  cl::opt<bool> PrintCosts(
      "print-cost-model", cl::cat(Category),
      cl::desc("Print what each IR instruction costs, and no code"));
  cl::opt<OutputCostKind> Kind(
      "cost-kind", cl::desc("The cost to print"), cl::cat(Category),
      cl::values(
          clEnumValN(OutputCostKind::RecipThroughput, "throughput",
                     "Reciprocal throughput in cycles (default)"),
          clEnumValN(OutputCostKind::Latency, "latency", "Latency in cycles"),
          clEnumValN(OutputCostKind::CodeSize, "code-size", "Instructions"),
          clEnumValN(OutputCostKind::SizeAndLatency, "size-latency",
                     "The greater of code size and latency"),
          clEnumValN(OutputCostKind::All, "all", "All four")));
  auto Read = [&](const Options &, llvm::LLVMContext &Context) {
    return readModule(Input, Context);
  };
  return runTool(Argc, Argv, "compile LLVM IR to AArch64 code with SVE\n",
                 Category, [&] {
                   return PrintCosts ? printCosts(Input, Output, Flags, Kind)
                                     : compileFile(Input, Output, Flags, Read);
                 });
}
