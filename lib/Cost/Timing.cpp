//===- Timing.cpp - The cycles that code takes ----------------------------===//

#include "Timing.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/MCA/Context.h"
#include "llvm/MCA/HWEventListener.h"
#include <cmath>
#include <optional>

using namespace llvm;
using riffle::Timing;

/// The callee is unknown. This is what LLVM's cost model assumes of one.
static constexpr unsigned CallCycles = 10;

Timing::Timing(const MCTarget &MC, const MCSubtargetInfo &CPU)
    : MC(MC), CPU(CPU),
      Analysis(MC.Target->createMCInstrAnalysis(MC.Instructions.get())),
      Instruments(CPU, *MC.Instructions),
      Builder(CPU, *MC.Instructions, *MC.Registers, Analysis.get(), Instruments,
              CallCycles) {
  const MCSchedModel &Model = CPU.getSchedModel();
  SmallVector<uint64_t> Masks(Model.getNumProcResourceKinds());
  mca::computeProcResourceMasks(Model, Masks);
  for (auto [Index, Mask] : enumerate(Masks))
    Resources[Mask] = Index;
}

Timing::Program Timing::describe(ArrayRef<MCInst> Trace) {
  Program P;
  for (const MCInst &I : Trace) {
    if (MC.Instructions->get(I.getOpcode()).isCall()) {
      P.Unmodelled += CallCycles;
    } else if (auto Described = Builder.createInstruction(I, {})) {
      P.Modelled.push_back(std::move(*Described));
    } else {
      // A feature was asked for that this CPU does not have.
      consumeError(Described.takeError());
      ++P.Unmodelled;
    }
  }
  return P;
}

uint64_t Timing::throughput(ArrayRef<MCInst> Trace) {
  const MCSchedModel &Model = CPU.getSchedModel();
  Program P = describe(Trace);
  SmallVector<unsigned> Usage(Model.getNumProcResourceKinds());
  unsigned MicroOps = 0;
  for (const auto &I : P.Modelled) {
    MicroOps += I->getDesc().NumMicroOps;
    for (const auto &[Mask, Use] : I->getDesc().Resources)
      Usage[Resources.lookup(Mask)] += Use.size();
  }
  double Cycles =
      mca::computeBlockRThroughput(Model, Model.IssueWidth, MicroOps, Usage);
  return uint64_t(std::ceil(Cycles)) + P.Unmodelled;
}

namespace {

/// Counts the cycles from the first issue to the end of the last execution.
class Stopwatch : public mca::HWEventListener {
public:
  uint64_t elapsed() const { return Last - First.value_or(Last); }

  using HWEventListener::onEvent;
  void onCycleEnd() override { ++Now; }
  void onEvent(const mca::HWInstructionEvent &Event) override {
    if (Event.Type == mca::HWInstructionEvent::Issued && !First)
      First = Now;
    if (Event.Type == mca::HWInstructionEvent::Executed)
      Last = Now;
  }

private:
  std::optional<uint64_t> First;
  uint64_t Now = 0, Last = 0;
};

} // namespace

uint64_t Timing::latency(ArrayRef<MCInst> Trace) {
  Program P = describe(Trace);
  if (P.Modelled.empty())
    return P.Unmodelled;
  // These are llvm-mca's defaults.
  mca::PipelineOptions Defaults(0, 0, 0, 0, 0, 0, /*NoAlias=*/true);
  mca::Context Hardware(*MC.Registers, CPU);
  mca::CircularSourceMgr Once(P.Modelled, 1);
  mca::CustomBehaviour Behaviour(CPU, Once, *MC.Instructions);
  Stopwatch Watch;
  auto Stages = Hardware.createDefaultPipeline(Defaults, Once, Behaviour);
  Stages->addEventListener(&Watch);
  cantFail(Stages->run());
  return Watch.elapsed() + P.Unmodelled;
}
