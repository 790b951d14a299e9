// C's less usual control flow and stack use, at two levels of optimisation.
//
// RUN: %cc -O0 -march=armv8-a+sve -c -emit-llvm %s -o %t.bc
// RUN: riffle-llc -O0 -filetype=obj %t.bc -o %t.o
// RUN: %link %t.o -o %t && %each-length --bits 128,2048 %t
// RUN: %cc -O2 -march=armv8-a+sve -c -emit-llvm %s -o %t.bc
// RUN: riffle-llc -filetype=obj %t.bc -o %t.o
// RUN: %link %t.o -o %t && %each-length --bits 128,2048 %t

#undef NDEBUG
#include <alloca.h>
#include <arm_sve.h>
#include <assert.h>
#include <setjmp.h>
#include <stdint.h>
#include <string.h>

#define OPAQUE __attribute__((noinline, weak))

OPAQUE long interpret(const unsigned char *Code) {
  static const void *const Steps[] = {&&Add, &&Double, &&Swap, &&Stop};
  long A = 1, B = 100;
  goto *Steps[*Code++];
Add:
  A += B;
  goto *Steps[*Code++];
Double:
  A *= 2;
  goto *Steps[*Code++];
Swap:
  A ^= B, B ^= A, A ^= B;
  goto *Steps[*Code++];
Stop:
  return A * 1000 + B;
}

OPAQUE int relativeLabels(int I) {
  static const int Offsets[] = {0, &&Second - &&First};
  goto *(&&First + Offsets[I]);
First:
  return 11;
Second:
  return 22;
}

OPAQUE void fill(void *P, int Byte, long Size) { memset(P, Byte, Size); }

OPAQUE int holds(const void *P, int Byte, long Size) {
  for (long I = 0; I != Size; ++I)
    if (((const unsigned char *)P)[I] != Byte)
      return 0;
  return 1;
}

OPAQUE long sumOfTen(long A, long B, long C, long D, long E, long F, long G,
                     long H, long I, long J) {
  return A + B + C + D + E + F + G + H + 10 * I + 100 * J;
}

// Dynamic, over-aligned and scalable objects, and arguments on the stack.
OPAQUE void mixedFrame(int N) {
  _Alignas(256) char Aligned[40];
  svint32_t Vector;
  char *Dynamic = alloca(N);
  fill(Aligned, 1, sizeof Aligned), fill(&Vector, 2, svcntb());
  fill(Dynamic, 3, N);
  assert((uintptr_t)Aligned % 256 == 0);
  char *Previous = 0;
  for (int I = 0; I != 3; ++I) {
    _Alignas(64) char Scoped[N];
    fill(Scoped, 4, N);
    assert(sumOfTen(1, 1, 1, 1, 1, 1, 1, 1, 2, 3) == 328);
    assert((uintptr_t)Scoped % 64 == 0 && holds(Scoped, 4, N));
    assert(!Previous || Previous == Scoped);
    Previous = Scoped;
  }
  assert(holds(Aligned, 1, sizeof Aligned) && holds(&Vector, 2, svcntb()));
  assert(holds(Dynamic, 3, N));
}

// Inner and Other may share their bytes, but not with Outer.
OPAQUE void scopes(int N) {
  for (int I = 0; I != N; ++I) {
    char Outer[300];
    fill(Outer, 5, sizeof Outer);
    if (I % 2) {
      char Inner[500];
      fill(Inner, 6, sizeof Inner);
      assert(holds(Inner, 6, sizeof Inner));
    } else {
      _Alignas(32) char Other[400];
      fill(Other, 7, sizeof Other);
      assert((uintptr_t)Other % 32 == 0);
    }
    assert(holds(Outer, 5, sizeof Outer));
  }
}

static jmp_buf Buffer;

OPAQUE void leave(int Count) { longjmp(Buffer, Count); }

OPAQUE long returnsTwice(long A, double B) {
  volatile int Count = 0;
  long Kept = A * 3;
  if (setjmp(Buffer) < 3) {
    Count = Count + 1;
    leave(sumOfTen(Count, 0, 0, 0, 0, 0, 0, 0, 0, 0));
  }
  return Kept + (long)B + Count;
}

// Far too deep for the stack, unless these calls are jumps.
OPAQUE long pong(long, long, long, long, long, long, long, long, long, long);

OPAQUE long ping(long N, long B, long C, long D, long E, long F, long G, long H,
                 long I, long J) {
  if (!N)
    return I * 10 + J;
  __attribute__((musttail)) return pong(N - 1, B, C, D, E, F, G, H, J, I);
}

long (*volatile Ping)(long, long, long, long, long, long, long, long, long,
                      long) = ping;

OPAQUE long pong(long N, long B, long C, long D, long E, long F, long G, long H,
                 long I, long J) {
  __attribute__((musttail)) return Ping(N, B, C, D, E, F, G, H, I, J);
}

struct Large {
  char Padding[70000];
  int Near, Next;
  char Flag;
};

OPAQUE int farFields(struct Large *P, int N) {
  for (int I = 0; I != N; ++I)
    if (P->Flag ^= 1)
      P->Near += P->Next;
  return P->Near;
}

extern int Missing __attribute__((weak));

int main(void) {
  assert(interpret((const unsigned char[]){0, 1, 2, 0, 3}) == 302202);
  assert(relativeLabels(0) == 11 && relativeLabels(1) == 22);
  mixedFrame(1), mixedFrame(5000);
  scopes(4);
  assert(returnsTwice(5, 20) == 38);
  assert(ping(1000001, 0, 0, 0, 0, 0, 0, 0, 1, 2) == 21);
  static struct Large Object = {.Near = 1, .Next = 10};
  assert(farFields(&Object, 5) == 31);
  assert(!&Missing);
}
