// With probes no frame can step over a guard page, and without them each does.
//
// DEFINE: %{build} = %riffle-cc -O2 -march=armv8.2-a+sve %s -static -fuse-ld=lld -o %t
// RUN: %{build} -DCAUGHT=1 -fstack-clash-protection && %each-length --bits 2048 %t
// RUN: %{build} -DCAUGHT=0 && %each-length --bits 2048 %t

// Lint: -DCAUGHT=1
#include "Inputs/check.h"
#include <arm_sve.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { Page = 4096 };
static volatile long bytes = 6 * Page;

static void fixed(void) {
  char array[6 * Page];
  ESCAPE(array);
}

static void dynamic(void) { ESCAPE(__builtin_alloca(bytes)); }

static void scalable(void) {
#define FOUR_VECTORS(name)                                                     \
  svint8x4_t name;                                                             \
  ESCAPE(&name);
#define SIXTEEN_VECTORS(name)                                                  \
  FOUR_VECTORS(name##0)                                                        \
  FOUR_VECTORS(name##1) FOUR_VECTORS(name##2) FOUR_VECTORS(name##3)
  SIXTEEN_VECTORS(a)
  SIXTEEN_VECTORS(b)
  SIXTEEN_VECTORS(c)
  SIXTEEN_VECTORS(d)
}

static sigjmp_buf escape;
static void on_fault(int signal) { siglongjmp(escape, 1); }

// Runs the subject on a stack with a guard two pages below its top.
NOINLINE int is_caught(void (*subject)(void)) {
  static _Alignas(Page) char stack[16 * Page];
  static ucontext_t here, there;
  CHECK(mprotect(stack + 13 * Page, Page, PROT_NONE) == 0);
  getcontext(&there);
  there.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof(stack)};
  there.uc_link = &here;
  makecontext(&there, subject, 0);
  if (sigsetjmp(escape, 1))
    return 1;
  swapcontext(&here, &there);
  return 0;
}

int main(void) {
  static char spare[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof(spare)}, NULL);
  sigaction(SIGSEGV,
            &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_ONSTACK},
            NULL);
  CHECK(is_caught(fixed) == CAUGHT);
  CHECK(is_caught(dynamic) == CAUGHT);
  CHECK(is_caught(scalable) == CAUGHT);
}
