// With asynchronous tables, an unwinder finds the caller and its registers from
// every instruction. Each in turn is replaced by a breakpoint.
//
// DEFINE: %{build} = %riffle-cc -O2 -march=armv8.2-a+sve %s -static -fuse-ld=lld -o %t
// RUN: %{build} && %each-length --bits 128,1024 %t
// RUN: %{build} -fomit-frame-pointer && %each-length --bits 128,1024 %t
// RUN: %{build} -fomit-frame-pointer -fstack-clash-protection \
// RUN:   -mbranch-protection=pac-ret && %each-length --bits 128,1024 %t

#include "Inputs/check.h"
#include <arm_sve.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unwind.h>

#define SUBJECT NOINLINE __attribute__((section("subjects")))
extern uint32_t __start_subjects[], __stop_subjects[];

#define CLOBBER()                                                              \
  __asm__ volatile("mov x20, #0; mov x24, #0; movi d8, #0; movi d15, #0"       \
                   :                                                           \
                   :                                                           \
                   : "x20", "x24", "v8", "v15")

NOINLINE long plain(long n) {
  ESCAPE(n);
  return n;
}

SUBJECT long early_exit(long n) {
  if (n == 0)
    return 1;
  CLOBBER();
  return n == 1 ? plain(n) : plain(n) + n;
}

SUBJECT long large(long n) {
  char array[70008];
  ESCAPE(array);
  CLOBBER();
  return n;
}

SUBJECT long dynamic(long n) {
  _Alignas(64) char fixed[8];
  char grown[n * 5000 + 1];
  ESCAPE(fixed);
  ESCAPE(grown);
  CLOBBER();
  return n;
}

SUBJECT svint64_t vector_convention(svint64_t v, long n) {
  svint64_t kept = v;
  if (n == 0)
    return v;
  ESCAPE(&kept);
  CLOBBER();
  return svadd_x(svptrue_b64(), kept, plain(n));
}

SUBJECT long scalable(long n) {
  char array[40];
  ESCAPE(array);
  return svaddv(svptrue_b64(), vector_convention(svdup_s64(n), n));
}

// Calls subject(n) with known values in callee-saved registers.
void call_marked(long n, long (*subject)(long));
extern char after_call[];
__asm__(".text\n"
        "call_marked: .cfi_startproc\n"
        "stp x29, x30, [sp, #-48]!\n"
        ".cfi_def_cfa_offset 48; .cfi_offset 30, -40\n"
        "stp x20, x24, [sp, #16]; stp d8, d15, [sp, #32]\n"
        "mov x20, #20; mov x24, #24; mov x29, #29\n"
        "fmov d8, x20; fmov d15, x24\n"
        "mov x2, sp; adrp x3, stack; str x2, [x3, :lo12:stack]\n"
        "blr x1\n"
        "after_call: ldp x20, x24, [sp, #16]; ldp d8, d15, [sp, #32]\n"
        "ldp x29, x30, [sp], #48; ret; .cfi_endproc");

uintptr_t stack;
static uint32_t *patched, original;
static int hits, found;

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *unused) {
  if (_Unwind_GetIP(frame) != (uintptr_t)after_call)
    return _URC_NO_REASON;
  found += _Unwind_GetCFA(frame) == stack && _Unwind_GetGR(frame, 20) == 20 &&
           _Unwind_GetGR(frame, 24) == 24 && _Unwind_GetGR(frame, 29) == 29 &&
           _Unwind_GetGR(frame, 72) == 20 && _Unwind_GetGR(frame, 79) == 24;
  return _URC_END_OF_STACK;
}

static void patch(uint32_t word) {
  *patched = word;
  __builtin___clear_cache((char *)patched, (char *)(patched + 1));
}

static void on_breakpoint(int signal) {
  ++hits;
  _Unwind_Backtrace(visit, NULL);
  patch(original);
}

int main(void) {
  long (*subjects[])(long) = {early_exit, large, dynamic, scalable};
  uintptr_t page = (uintptr_t)__start_subjects & -4096;
  CHECK(mprotect((void *)page, (uintptr_t)__stop_subjects - page,
                 PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
  signal(SIGTRAP, on_breakpoint);
  for (patched = __start_subjects; patched != __stop_subjects; ++patched) {
    original = *patched;
    patch(0xd4200000);
    for (int i = 0; i != 12; ++i)
      call_marked(i % 3, subjects[i / 3]);
    patch(original);
    if (found != hits)
      fprintf(stderr, "lost at %p\n", patched);
    CHECK(found == hits);
  }
  CHECK(hits > (__stop_subjects - __start_subjects) * 9 / 10);
}
