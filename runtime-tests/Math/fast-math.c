// What -ffast-math allows to be rearranged, and calls of sqrt that set errno.
// The numbers are such that every order of work is exact.
//
// RUN: %riffle-cc -O2 -ffast-math -march=armv9-a %s -c -o %t.o
// RUN: %link %t.o -o %t && %each-length %t
// RUN: %riffle-cc -O2 %s -c -o %t.o
// RUN: %link %t.o -o %t && %qemu %t

#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { Count = 100 };

#define FORMULAS(X)                                                            \
  X(sum, a *b + c * d + e)                                                     \
  X(difference, e + (a * b - c * d))                                           \
  X(three, a *b + c * d + a * e + b)                                           \
  X(negated, -FUSE(a, b, c))                                                   \
  X(quotients, 4 * a / Unit * (8 * b / Unit) - 16 * c / Unit)

#define LOAD(T)                                                                \
  T a = In[I], b = In[I + 1], c = In[I + 2], d = In[I + 3], e = In[I + 4];     \
  (void)d, (void)e

#define FUSE __builtin_fmaf
#define DEFINE(Name, Formula)                                                  \
  __attribute__((noinline)) void Name(float *restrict Out, const float *In,    \
                                      float Unit) {                            \
    for (int I = 0; I != Count; ++I) {                                         \
      LOAD(float);                                                             \
      Out[I] = Formula;                                                        \
    }                                                                          \
  }
FORMULAS(DEFINE)
#undef FUSE
#define FUSE(X, Y, Z) (X * Y + Z)

int main(void) {
  float In[Count + 4], Out[Count];
  int Unit = 4;
  for (int I = 0; I != Count + 4; ++I)
    In[I] = I * I % 23 - 11;
#define COMPARE(Name, Formula)                                                 \
  Name(Out, In, Unit);                                                         \
  for (int I = 0; I != Count; ++I) {                                           \
    LOAD(int);                                                                 \
    if (Out[I] != (Formula))                                                   \
      return printf(#Name " is wrong at %d\n", I);                             \
  }
  FORMULAS(COMPARE)

#ifndef __FAST_MATH__
  static volatile double Nine = 9;
  errno = 0;
  if (sqrt(Nine) != 3 || errno || !isnan(sqrtf(-Nine)) || errno != EDOM)
    return puts("sqrt is wrong");
#endif
  return 0;
}
