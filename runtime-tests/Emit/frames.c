// Frames with fixed, scalable, over-aligned and dynamic parts, of any size.
//
// DEFINE: %{build} = %riffle-cc -march=armv8.2-a+sve %s -static -fuse-ld=lld -o %t
// RUN: %{build} -O2 && %each-length %t
// RUN: %{build} -O0 && %each-length --bits 128,2048 %t
// RUN: %{build} -O2 -fomit-frame-pointer && %each-length --bits 128,2048 %t
// RUN: %{build} -O2 -fomit-frame-pointer -fstack-clash-protection \
// RUN:   -fstack-protector-strong && %each-length --bits 128,2048 %t

#include "Inputs/check.h"
#include <arm_sve.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>

NOINLINE long ten(long a, long b, long c, long d, long e, long f, long g,
                  long h, long i, long j) {
  ESCAPE(0);
  return a + b + c + d + e + f + g + h + 100 * i + 1000 * j;
}

// Marks both ends of each object, calls with arguments on the stack, and finds
// the marks and its own stack argument unchanged.
#define FRAME(name, bytes, alignment, dynamic, scalable)                       \
  NOINLINE void name(long n, long b, long c, long d, long e, long f, long g,   \
                     long h, long last) {                                      \
    _Alignas(alignment) char fixed[bytes];                                     \
    char *grown = dynamic ? __builtin_alloca(n) : fixed;                       \
    svint32_t vector = svindex_s32(7, 3);                                      \
    svbool_t predicate = svwhilelt_b32(0, 3);                                  \
    fixed[0] = grown[0] = 1;                                                   \
    fixed[bytes - 1] = 2;                                                      \
    if (dynamic)                                                               \
      grown[n - 1] = 3;                                                        \
    ESCAPE(fixed);                                                             \
    ESCAPE(grown);                                                             \
    if (scalable) {                                                            \
      ESCAPE(&vector);                                                         \
      ESCAPE(&predicate);                                                      \
    }                                                                          \
    CHECK(ten(n, b, c, d, e, f, g, h, 1, 2) == n + 2107);                      \
    volatile uintptr_t address = (uintptr_t)fixed;                             \
    CHECK(address % alignment == 0);                                           \
    CHECK(fixed[0] == 1 && fixed[bytes - 1] == 2 && last == 9);                \
    CHECK(!dynamic || (grown[0] == 1 && grown[n - 1] == 3));                   \
    CHECK(svaddv(predicate, vector) == 30);                                    \
    CHECK(svlastb(svptrue_b32(), vector) == 4 + 3 * (int)svcntw());            \
  }

#define KINDS(X, name, bytes, alignment)                                       \
  X(name##_plain, bytes, alignment, 0, 0)                                      \
  X(name##_dynamic, bytes, alignment, 1, 0)                                    \
  X(name##_scalable, bytes, alignment, 0, 1)                                   \
  X(name##_both, bytes, alignment, 1, 1)
#define ALL(X)                                                                 \
  KINDS(X, small, 24, 8)                                                       \
  KINDS(X, aligned, 100, 256)                                                  \
  KINDS(X, page, 4100, 16)                                                     \
  KINDS(X, pages, 70001, 8192)                                                 \
  KINDS(X, huge, 20000003, 16)

ALL(FRAME)

// Each round must give its array back.
NOINLINE long arrays(int rounds, int n) {
  long sum = 0;
  for (int i = 0; i != rounds; ++i) {
    _Alignas(64) int array[n + i % 3];
    array[n - 1] = i;
    ESCAPE(array);
    sum += array[n - 1] + (uintptr_t)array % 64;
  }
  return sum;
}

NOINLINE void *caller(void) { return __builtin_return_address(0); }

static void *run(void *unused) {
#define CALL(name, ...) name(5000, 1, 1, 1, 1, 1, 1, 1, 9);
  ALL(CALL)
  CHECK(arrays(100, 250000) == 4950);
  CHECK((uintptr_t)caller() - (uintptr_t)run < 65536);
  return unused;
}

int main(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 32 << 20);
  CHECK(pthread_create(&thread, &attributes, run, NULL) == 0);
  return pthread_join(thread, NULL);
}
