// An overflow of a fixed or a scalable object reaches the guard.
//
// RUN: %riffle-cc -O2 -march=armv8.2-a+sve -fstack-protector-strong %s \
// RUN:   -static -fuse-ld=lld -o %t
// RUN: %each-length --bits 128,2048 %t

#include "Inputs/check.h"
#include <arm_sve.h>
#include <setjmp.h>

static jmp_buf escape;
void __stack_chk_fail(void) { longjmp(escape, 1); }

NOINLINE void scribble(volatile char *bytes, long count) {
  while (count--)
    bytes[count] = 'x';
}

NOINLINE void fixed(long extra) {
  char buffer[32];
  scribble(buffer, sizeof(buffer) + extra);
}

NOINLINE void scalable(long extra) {
  svint8_t vector;
  scribble((char *)&vector, svcntb() + extra);
}

NOINLINE int is_caught(void (*subject)(long), long extra) {
  if (setjmp(escape))
    return 1;
  subject(extra);
  return 0;
}

int main(void) {
  CHECK(!is_caught(fixed, 0) && is_caught(fixed, 8));
  CHECK(!is_caught(scalable, 0) && is_caught(scalable, 8));
}
