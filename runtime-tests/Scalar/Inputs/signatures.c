// Runs the calls that signatures.py writes, and reports what they got wrong.
#include <arm_sve.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Registers {
  unsigned long X[32];
  unsigned char Z[32][256], P[16][32];
} before, after;

_Alignas(16) unsigned char data[4096], seen[4096];
_Alignas(16) void *probe_target;
void probe(void);
void *probe_address = probe;
extern void (*const callers[])(void);

static int Current, Checks, Failures;

void expect(_Bool Holds) {
  ++Checks;
  if (!Holds && ++Failures < 20)
    printf("f%d: check %d fails\n", Current, Checks);
}

void expect_seen(const void *Wanted, int Bytes, int Scalable) {
  expect(!memcmp(seen, Wanted, Scalable ? Bytes * svcntb() / 16 : Bytes));
}

void expect_kept(int Convention) {
  enum { Base, Vector, Sve, Most, All, None };
  int Bytes[] = {8, 16, svcntb(), 8, 16, 0};
  int LastVector[] = {15, 23, 23, 15, 31, 0};
  for (int N = 0; N != 32; ++N) {
    if (N == 29 || N == 31 || (N >= 19 && N <= 28 && Convention != None) ||
        (N >= 9 && N <= 15 && (Convention == Most || Convention == All)))
      expect(before.X[N] == after.X[N]);
    if (N >= 8 && N <= LastVector[Convention])
      expect(!memcmp(before.Z[N], after.Z[N], Bytes[Convention]));
    if (N >= 4 && N <= 15 && Convention == Sve)
      expect(!memcmp(before.P[N], after.P[N], svcntb() / 8));
  }
}

static void crashed(int Signal) {
  printf("f%d: signal %d after check %d\n", Current, Signal, Checks);
  exit(1);
}

int main(void) {
  signal(SIGSEGV, crashed);
  signal(SIGBUS, crashed);
  for (unsigned I = 0; I != sizeof data; ++I)
    data[I] = rand() >> 8;
  for (; callers[Current]; ++Current) {
    Checks = 0;
    callers[Current]();
  }
  printf("%d calls, %d wrong\n", Current, Failures);
  return Failures != 0;
}
