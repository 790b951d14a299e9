// Every model of thread-local storage, in each kind of output, by both linkers.
//
// DEFINE: %{cc} = %riffle-cc -O2 -march=armv8.2-a+sve %s
// RUN: %{cc} -DLIBRARY -fPIC -c -o %t.library.o
// RUN: %{cc} -fPIE -c -o %t.pie.o
// RUN: %{cc} -fno-pic -c -o %t.fixed.o
// RUN: %link %t.library.o %t.fixed.o -o %t && %qemu %t
// RUN: %cc -fuse-ld=bfd %t.library.o %t.pie.o -o %t && %qemu %t
// RUN: %cc -fuse-ld=bfd -shared %t.library.o -o %t.so
// RUN: %cc -fuse-ld=lld %t.pie.o %t.so -o %t && %qemu %t
// RUN: %cc -fuse-ld=lld -shared %t.library.o -o %t.so
// RUN: %cc -fuse-ld=bfd -no-pie %t.fixed.o %t.so -o %t && %qemu %t

#include "Inputs/check.h"
#include <pthread.h>

extern __thread int general;
long bump(int by);

#ifdef LIBRARY
__thread int general = 1;
static __thread int local[3] = {0, 0, 20};
__attribute__((tls_model("initial-exec"))) __thread int initial = 300;

long bump(int by) {
  ESCAPE(local);
  return (general += by) + (local[2] += by) + (initial += by);
}
#else
static __thread char before[70000];
static __thread long own;

static void *run(void *unused) {
  ESCAPE(before);
  CHECK(general == 1 && own == 0 && before[69999] == 0);
  own = before[69999] = 5;
  CHECK(bump(1) == 324 && bump(2) == 330 && general == 4);
  return &own;
}

int main(void) {
  void *first = run(NULL), *second;
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, run, NULL) == 0);
  CHECK(pthread_join(thread, &second) == 0 && first != second);
  CHECK(own == 5 && general == 4);
}
#endif
