//===- RuleTables.cpp - The compiled patterns -----------------------------===//

#include "RuleMatcher.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include <type_traits>

namespace riffle {
#include "riffle/Select/RuleTables.inc"
} // namespace riffle
