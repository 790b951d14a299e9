// Data, linkage and start-up, in static programs, PIEs and shared objects.
//
// RUN: %riffle-cc -O2 -fPIC -fno-semantic-interposition -DLIBRARY %s -c -o %t.library.o
// RUN: %riffle-cc -O2 -fno-pic -fcommon %s -c -o %t.fixed.o
// RUN: %riffle-cc -O0 -fPIE -ffunction-sections -fdata-sections %s -c -o %t.pie.o
// RUN: %link %t.library.o %t.fixed.o -o %t && %qemu %t | FileCheck %s
// RUN: %cc -fuse-ld=bfd -shared %t.library.o -o %t.so
// RUN: %cc -fuse-ld=lld -Wl,--gc-sections %t.pie.o %t.so -o %t
// RUN: %qemu %t | FileCheck %s
// RUN: %cc -fuse-ld=lld -shared %t.library.o -o %t.so
// RUN: %cc -fuse-ld=bfd -Wl,--gc-sections %t.pie.o %t.so -o %t
// RUN: %qemu %t | FileCheck %s

// CHECK: first, second, main, last

#include "Inputs/check.h"
#include <string.h>

extern int exported[3];
int next(void), other_name(void), chosen(void), replaced(void);

#ifdef LIBRARY
int exported[3] = {1, 2, 3};
__attribute__((visibility("hidden"))) int hidden = 10;
NOINLINE int next(void) { return ++exported[1] + hidden; }
int other_name(void) __attribute__((alias("next")));
__attribute__((weak)) int replaced(void) { return 1; }

static int five(void) { return 5; }
static void *resolve(void) { return five; }
int chosen(void) __attribute__((ifunc("resolve")));
#else
int replaced(void) { return 2; }
extern int missing __attribute__((weak));
int tentative;
_Alignas(4096) char aligned[3] = {1};

struct record {
  char tag;
  int *pointer;
  unsigned bits : 3;
  long double wide;
  _Float16 half;
  const char *text;
  __int128 big;
};
const struct record records[] = {
    {},
    {'a', &exported[2], 5, 1.5L, 2, "caf\xc3\xa9\n" + 1, (__int128)7 << 70}};

__attribute__((section("registry"), used, retain)) static int entry = 30;
extern int __start_registry[];

__attribute__((constructor(200))) static void second(void) {
  printf("second, ");
}
__attribute__((constructor(101))) static void first(void) { printf("first, "); }
__attribute__((destructor)) static void last(void) { puts("last"); }

NOINLINE int dispatch(int n) {
  static const void *const labels[] = {&&zero, &&one};
  static const int distances[] = {0, &&two - &&one};
  if (n < 2)
    goto *labels[n];
  goto *(&&one + distances[n - 1]);
zero:
  return 10;
one:
  return 11;
two:
  return 12;
}

int main(void) {
  printf("main, ");
  CHECK(next() == 13 && other_name() == 14 && chosen() == 5);
  CHECK(replaced() == 2 && &missing == NULL && tentative == 0);
  const struct record *volatile r = &records[1];
  CHECK(r->tag == 'a' && *r->pointer == 3 && r->bits == 5 && r->wide == 1.5L);
  CHECK(r->half == 2 && !strcmp(r->text, "af\xc3\xa9\n") && r->big >> 70 == 7);
  char *volatile address = aligned;
  CHECK((long)address % 4096 == 0 && *address == 1);
  CHECK(entry == __start_registry[0]);
  for (volatile int n = 0; n != 3; ++n)
    CHECK(dispatch(n) == 10 + n);
}
#endif
