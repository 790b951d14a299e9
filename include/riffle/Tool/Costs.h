//===- Costs.h - Print the costs of one file --------------------*- C++ -*-===//

#ifndef RIFFLE_TOOL_COSTS_H
#define RIFFLE_TOOL_COSTS_H

#include "riffle/Cost.h"
#include "riffle/Tool/Tool.h"

/// The values of -cost-kind. The plugin reads LLVM's flag, whose type this is.
enum class OutputCostKind {
  RecipThroughput,
  Latency,
  CodeSize,
  SizeAndLatency,
  All
};

namespace riffle {

inline std::optional<CostKind> costKind(OutputCostKind Choice) {
  constexpr std::optional<CostKind> Kinds[] = {
      CostKind::Throughput, CostKind::Latency, CostKind::CodeSize,
      CostKind::SizeAndLatency, std::nullopt};
  return Kinds[unsigned(Choice)];
}

/// Writes the cost of each instruction in \p Input. An empty \p Output is
/// standard output.
llvm::Error printCosts(llvm::StringRef Input, llvm::StringRef Output,
                       const CompilerFlags &Flags, OutputCostKind Kind);

} // namespace riffle

#endif
