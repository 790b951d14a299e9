//===- Costs.cpp - Print the costs of one file ----------------------------===//

#include "riffle/Tool/Costs.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

Error riffle::printCosts(StringRef Input, StringRef Output,
                         const CompilerFlags &Flags, OutputCostKind Kind) {
  Expected<Options> Opts = Flags.options();
  if (!Opts)
    return Opts.takeError();
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = readModule(Input, Context);
  if (!M)
    return M.takeError();
  Expected<CostModel> Model = CostModel::create(*Opts, **M);
  if (!Model)
    return Model.takeError();

  std::string Report;
  raw_string_ostream OS(Report);
  Model->print(**M, costKind(Kind), OS);
  return writeOutput(Output.empty() ? "-" : Output, Report);
}
