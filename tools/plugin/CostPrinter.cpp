//===- CostPrinter.cpp - print<riffle-cost-model> for opt -----------------===//
//
// opt turns -mcpu and -mattr into attributes of each function.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "riffle/Tool/Costs.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace {

class RiffleCostPrinter : public PassInfoMixin<RiffleCostPrinter> {
public:
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  const Module *Priced = nullptr;
  std::optional<riffle::CostModel> Model;
};

} // namespace

PreservedAnalyses RiffleCostPrinter::run(Function &F,
                                         FunctionAnalysisManager &) {
  if (std::exchange(Priced, F.getParent()) != F.getParent()) {
    Model.reset();
    if (Error E = riffle::CostModel::create(riffle::optionsFromFlags(), *Priced)
                      .moveInto(Model))
      F.getContext().emitError("Riffle cannot price '" +
                               Priced->getSourceFileName() +
                               "': " + toString(std::move(E)));
  }
  if (Model) {
    buffer_ostream OS(errs());
    Model->print(
        F, riffle::costKind(riffle::hostFlag<OutputCostKind>("cost-kind")), OS);
  }
  return PreservedAnalyses::all();
}

void riffle::registerCostPrinter(PassBuilder &Passes) {
  Passes.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Manager,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "print<riffle-cost-model>")
          return false;
        Manager.addPass(RiffleCostPrinter());
        return true;
      });
}
