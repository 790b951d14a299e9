//===- Guards.h - End hopeless input with a message -------------*- C++ -*-===//
//
// LLVM's readers and verifier recurse over their input, and trust parts of a
// bitcode file. These guards change the whole process, so are for tools only.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TOOL_GUARDS_H
#define RIFFLE_LIB_TOOL_GUARDS_H

#include <csignal>
#include <iterator>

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

} // namespace riffle

#endif
