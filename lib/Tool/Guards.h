//===- Guards.h - End hopeless input with a message -------------*- C++ -*-===//
//
// LLVM's readers, verifier and data layout recurse over their input, trust
// parts of a bitcode file, and take quadratic time on long chains of types or
// aliases. The guards against crashes change the whole process, so are for
// tools only.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TOOL_GUARDS_H
#define RIFFLE_LIB_TOOL_GUARDS_H

#include "llvm/ADT/StringRef.h"
#include <csignal>
#include <iterator>

namespace llvm {
class Module;
} // namespace llvm

namespace riffle {

/// From now on, reports an overflow of this thread's stack as deep input.
void guardStack();

/// While this lives, any crash is reported as bad input.
class ReadingGuard {
public:
  ReadingGuard();
  ~ReadingGuard();

private:
  static constexpr int Signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  struct sigaction Previous[std::size(Signals)];
};

/// Whether named types in the IR \p Text are nested past the limit.
bool hasDeepTypes(llvm::StringRef Text);
/// Whether an alias in \p M takes more steps than the limit to resolve.
bool hasDeepAliases(const llvm::Module &M);

} // namespace riffle

#endif
