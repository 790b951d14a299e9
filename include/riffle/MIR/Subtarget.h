//===- Subtarget.h - What a function may assume of its CPU ------*- C++ -*-===//

#ifndef RIFFLE_MIR_SUBTARGET_H
#define RIFFLE_MIR_SUBTARGET_H

#include "riffle/MIR/Register.h"

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace riffle {

enum class Feature : uint8_t {
#define RIFFLE_FEATURE(Name, LLVMName) Name,
#include "riffle/MIR/Features.def"
};

using FeatureMask = uint64_t;

constexpr FeatureMask maskOf(Feature F) {
  return FeatureMask(1) << unsigned(F);
}

struct Subtarget {
  const llvm::MCSubtargetInfo *MC = nullptr;
  FeatureMask Features = 0;
  /// General registers that +reserve-xN takes away.
  RegMask Reserved = 0;
  /// Bounds on the vector length in units of 128 bits; powers of two.
  unsigned MinVScale = 1, MaxVScale = 16;

  bool has(Feature F) const { return Features & maskOf(F); }
  bool hasKnownLength() const { return MinVScale == MaxVScale; }
};

} // namespace riffle

#endif
