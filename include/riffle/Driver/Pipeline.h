//===- Pipeline.h - From an IR function to its final code -------*- C++ -*-===//
//
// Compiler is this and a ModuleWriter. The cost model uses it alone.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_DRIVER_PIPELINE_H
#define RIFFLE_DRIVER_PIPELINE_H

#include "riffle/Compiler.h"
#include "riffle/Driver/Subtargets.h"
#include "riffle/Emit/Code.h"
#include "llvm/IR/DataLayout.h"
#include <chrono>

namespace riffle {

class Pipeline {
public:
  static llvm::Expected<std::unique_ptr<Pipeline>> create(Options Opts);

  /// Checks that \p M is for a target that Riffle serves, and gives it that
  /// target's data layout. Call it before running on a module's functions.
  llvm::Error startModule(llvm::Module &M);
  /// Runs the passes. The result and function() last until the next run.
  llvm::Expected<const Code &> run(llvm::Function &Source);

  Function &function() { return F; }
  const Options &options() const { return Opts; }
  const Subtargets &subtargets() const { return Targets; }

  /// Under Options::TimePasses, adds the time since the last pass to the
  /// writing of the output.
  void chargeOutput();
  /// Under Options::TimePasses, prints the times and starts again.
  void reportTimes();

private:
  explicit Pipeline(Options Opts);
  void runPasses(llvm::Function &Source, const FunctionSetup &Setup);
  void inspect(unsigned Index);
  void charge(unsigned Index);

  using Clock = std::chrono::steady_clock;

  Options Opts;
  Subtargets Targets;
  llvm::DataLayout Layout;
  Function F;
  /// Bit i is set if the user has switched off pass i.
  uint32_t Disabled = 0;
  SmallVector<Clock::duration, 16> Times;
  Clock::time_point LastCharge;
};

/// The data layout of the code that Riffle generates.
std::string targetDataLayout();

} // namespace riffle

#endif
