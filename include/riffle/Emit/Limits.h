//===- Limits.h - Sizes past which input is refused -------------*- C++ -*-===//
//
// docs/usage.md states these.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_EMIT_LIMITS_H
#define RIFFLE_EMIT_LIMITS_H

#include <cstdint>

namespace riffle {

/// Of types and constants, over which the compiler recurses.
inline constexpr unsigned MaxNesting = 1000;
inline constexpr const char *TooDeep =
    "a type or constant is nested over 1000 deep; flatten it";
/// LLVM's verifier takes cubic time over aliases of aliases.
inline constexpr unsigned MaxAliasChain = 100;

/// The object is built in memory, and holds the padding for alignment.
inline constexpr uint64_t MaxDataBytes = 1 << 30;
inline constexpr uint64_t MaxAlignment = 1 << 24;
/// MC expands .rept and .fill one element at a time.
inline constexpr uint64_t MaxRepeats = 1 << 24;
/// More than any address space that Linux gives a variable or a stack.
inline constexpr uint64_t MaxObjectBytes = uint64_t(1) << 36;

} // namespace riffle

#endif
