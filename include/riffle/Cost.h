//===- Cost.h - What an IR instruction costs --------------------*- C++ -*-===//
//
// Part of Riffle's public interface. There is no table of costs: an instruction
// is compiled as a function of its own, and that code is measured.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_COST_H
#define RIFFLE_COST_H

#include "riffle/Compiler.h"
#include <optional>

namespace llvm {
class Function;
class Instruction;
class raw_ostream;
} // namespace llvm

namespace riffle {

enum class CostKind {
  /// Cycles for each of many independent runs, rounded up.
  Throughput,
  /// Cycles from the first instruction's issue to the last result.
  Latency,
  /// The number of instructions.
  CodeSize,
  /// The greater of CodeSize and Latency.
  SizeAndLatency
};

/// Prices the instructions of one module, and leaves the module as it was.
class CostModel {
public:
  /// The context of \p M must outlive the model.
  static llvm::Expected<CostModel> create(Options Opts, const llvm::Module &M);
  CostModel(CostModel &&) noexcept;
  CostModel &operator=(CostModel &&) noexcept;
  ~CostModel();

  /// The cost of \p I on the CPU of its function, or why it does not compile.
  llvm::Expected<uint64_t> cost(const llvm::Instruction &I, CostKind Kind);

  /// Prints the cost of each instruction of \p F as LLVM's print<cost-model>
  /// does. Without a \p Kind it prints all four.
  void print(const llvm::Function &F, std::optional<CostKind> Kind,
             llvm::raw_ostream &OS);
  void print(const llvm::Module &M, std::optional<CostKind> Kind,
             llvm::raw_ostream &OS);

private:
  class Impl;
  explicit CostModel(std::unique_ptr<Impl> State);
  std::unique_ptr<Impl> State;
};

} // namespace riffle

#endif
