//===- Depth.h - Find input that is too deep for LLVM -----------*- C++ -*-===//
//
// LLVM's readers and verifier take quadratic time or worse on long chains of
// types or aliases, so these checks come before them.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TOOL_DEPTH_H
#define RIFFLE_LIB_TOOL_DEPTH_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace riffle {

/// Whether the IR text or bitcode \p Bytes defines types that are nested past
/// the limit. Corrupt input is left for the reader to describe.
bool hasDeepTypes(llvm::StringRef Bytes);
/// Whether an alias in \p M takes more steps than the limit to resolve.
bool hasDeepAliases(const llvm::Module &M);

} // namespace riffle

#endif
