//===- Traits.h - What attributes ask of a function's code ------*- C++ -*-===//
//
// The driver reads each distinct set of attributes once, and leaves the result
// in the function's workspace before the first pass.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_EMIT_TRAITS_H
#define RIFFLE_EMIT_TRAITS_H

#include <cstdint>

namespace riffle {

enum class UnwindInfo : uint8_t { None, AtCalls, Everywhere };
enum class ReturnSigning : uint8_t { None, NonLeaf, All };

struct FunctionTraits {
  UnwindInfo Unwind = UnwindInfo::None;
  ReturnSigning Signing = ReturnSigning::None;
  bool SignsWithKeyB = false;
  /// Indirect branches must land on bti instructions.
  bool MarksBranchTargets = false;
  /// No prologue and no epilogue.
  bool Naked = false;
  /// Neither -O0 nor optnone.
  bool Optimize = true;
  bool ShrinkWrap = true;
  /// The distance between stack probes, or zero for none.
  uint32_t ProbeInterval = 0;
};

} // namespace riffle

#endif
