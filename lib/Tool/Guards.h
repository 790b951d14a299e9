//===- Guards.h - End hopeless input with a message -------------*- C++ -*-===//
//
// LLVM's readers, verifier and data layout recurse over their input, take
// quadratic time on long chains of types or aliases, and trust parts of a
// bitcode file. These guards turn the outcome into one of LLVM's fatal errors.
// They change the whole process, so they are for tools only.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TOOL_GUARDS_H
#define RIFFLE_LIB_TOOL_GUARDS_H

#include <csignal>
#include <iterator>

namespace riffle {

/// From now on, reports an overflow of this thread's stack as deep input.
void guardStack();

/// While this lives, any crash is reported as bad input, as is using up \p
/// Seconds of processor time.
class ReadingGuard {
public:
  explicit ReadingGuard(long Seconds);
  ~ReadingGuard();

private:
  static constexpr int Signals[] = {SIGSEGV, SIGBUS, SIGABRT,
                                    SIGILL,  SIGFPE, SIGVTALRM};
  struct sigaction Previous[std::size(Signals)];
};

} // namespace riffle

#endif
