//===- Timing.h - The cycles that code takes --------------------*- C++ -*-===//
//
// Asks the library behind llvm-mca, and so MC's scheduling model of the CPU.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COST_TIMING_H
#define RIFFLE_LIB_COST_TIMING_H

#include "riffle/Emit/MCTarget.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MCA/InstrBuilder.h"
#include <memory>
#include <vector>

namespace riffle {

class Timing {
public:
  Timing(const MCTarget &MC, const llvm::MCSubtargetInfo &CPU);

  // \p Trace is the instructions that run, in order, without returns.
  uint64_t throughput(llvm::ArrayRef<llvm::MCInst> Trace);
  uint64_t latency(llvm::ArrayRef<llvm::MCInst> Trace);

private:
  struct Program {
    std::vector<std::unique_ptr<llvm::mca::Instruction>> Modelled;
    /// The cycles of everything else.
    uint64_t Unmodelled = 0;
  };
  Program describe(llvm::ArrayRef<llvm::MCInst> Trace);

  const MCTarget &MC;
  const llvm::MCSubtargetInfo &CPU;
  std::unique_ptr<llvm::MCInstrAnalysis> Analysis;
  llvm::mca::InstrumentManager Instruments;
  llvm::mca::InstrBuilder Builder;
  /// The model's resource for each of the simulator's masks.
  llvm::DenseMap<uint64_t, unsigned> Resources;
};

} // namespace riffle

#endif
