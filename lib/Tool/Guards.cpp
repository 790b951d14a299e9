//===- Guards.cpp - End hopeless input with a message ---------------------===//

#include "Guards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/ErrorHandling.h"
#include <cstdint>
#include <sys/resource.h>

using namespace riffle;

namespace {
/// Where handlers run once the thread's own stack is full.
struct SpareStack {
  /// The addresses that the thread's stack can reach.
  uintptr_t Low, High;
  char Bytes[1 << 16];
};
} // namespace

static void handle(int Signal, void (*Handler)(int, siginfo_t *, void *),
                   struct sigaction *Previous) {
  struct sigaction Action = {};
  Action.sa_sigaction = Handler;
  Action.sa_flags = SA_ONSTACK | SA_SIGINFO | SA_RESETHAND;
  sigaction(Signal, &Action, Previous);
}

/// Returning repeats any other fault, which is then Riffle's own.
static void reportOverflow(int, siginfo_t *Fault, void *) {
  stack_t Current;
  sigaltstack(nullptr, &Current);
  const auto &Stack = *static_cast<SpareStack *>(Current.ss_sp);
  auto Address = reinterpret_cast<uintptr_t>(Fault->si_addr);
  if (Stack.Low <= Address && Address < Stack.High)
    llvm::reportFatalUsageError(
        "the input's types or constants are nested too deeply; flatten them");
}

void riffle::guardStack() {
  constexpr uintptr_t Slack = 1 << 20;
  rlimit Limit;
  getrlimit(RLIMIT_STACK, &Limit);
  auto *Spare = new SpareStack;
  Spare->High = reinterpret_cast<uintptr_t>(&Limit);
  Spare->Low = Spare->High - std::min<rlim_t>(Limit.rlim_cur, 1 << 30) - Slack;
  stack_t Stack = {Spare, 0, sizeof(SpareStack)};
  sigaltstack(&Stack, nullptr);
  llvm::BuryPointer(Spare);
  handle(SIGSEGV, reportOverflow, nullptr);
}

static void reportUnreadable(int, siginfo_t *, void *) {
  llvm::reportFatalUsageError("LLVM cannot read the input: it is corrupt, or "
                              "its types or constants are nested too deeply");
}

ReadingGuard::ReadingGuard() {
  for (auto [Signal, Action] : llvm::zip(Signals, Previous))
    handle(Signal, reportUnreadable, &Action);
}

ReadingGuard::~ReadingGuard() {
  for (auto [Signal, Action] : llvm::zip(Signals, Previous))
    sigaction(Signal, &Action, nullptr);
}
