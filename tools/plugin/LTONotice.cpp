//===- LTONotice.cpp - Say that LTO leaves Riffle out ---------------------===//
//
// Under -flto the compiler writes bitcode, and the linker generates the code
// without asking any plugin. Silence would look like success.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace {

struct RiffleLTONotice : PassInfoMixin<RiffleLTONotice> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    riffle::leaveToHost(M, "with -flto the linker generates the code; build "
                           "with -fno-lto");
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

} // namespace

void riffle::registerLTONotice(PassBuilder &Passes) {
  Passes.registerOptimizerLastEPCallback([](ModulePassManager &Manager,
                                            OptimizationLevel,
                                            ThinOrFullLTOPhase Phase) {
    if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
        Phase == ThinOrFullLTOPhase::FullLTOPreLink)
      Manager.addPass(RiffleLTONotice());
  });
}
