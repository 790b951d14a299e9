// Every __builtin_elementwise_*, on scalars and on vectors, against C's own
// functions and operators as the GNU compiler translates them.
//
// RUN: %gcc -O1 -DREFERENCE -c %s -o %t.reference.o
// RUN: %riffle-cc -O2 -march=armv8-a %s -c -o %t.o
// RUN: %link %t.o %t.reference.o -o %t && %qemu %t
// RUN: %riffle-cc -O2 -march=armv9-a -msve-vector-bits=256 %s -c -o %t.o
// RUN: %link %t.o %t.reference.o -o %t && %each-length --bits 256 %t
// RUN: %riffle-cc -O0 -march=armv8.2-a+sve %s -c -o %t.o
// RUN: %link %t.o %t.reference.o -o %t && %each-length --bits 128,512 %t

#define _GNU_SOURCE
#include <math.h>
#include <stdint.h>
#include <stdio.h>

// clang-format off
#define SAME(X, T, S, Name) X(T, Name, (a), Name##S(a))
#define SAME2(X, T, S, Name) X(T, Name, (a, b), Name##S(a, b))
#define ON_FLOATS(X, T, S)                                                     \
  SAME(X, T, S, acos) SAME(X, T, S, asin) SAME(X, T, S, atan)                  \
  SAME(X, T, S, ceil) SAME(X, T, S, cos) SAME(X, T, S, cosh)                   \
  SAME(X, T, S, exp) SAME(X, T, S, exp10) SAME(X, T, S, exp2)                  \
  SAME(X, T, S, floor) SAME(X, T, S, log) SAME(X, T, S, log10)                 \
  SAME(X, T, S, log2) SAME(X, T, S, nearbyint) SAME(X, T, S, rint)             \
  SAME(X, T, S, round) SAME(X, T, S, roundeven) SAME(X, T, S, sin)             \
  SAME(X, T, S, sinh) SAME(X, T, S, sqrt) SAME(X, T, S, tan)                   \
  SAME(X, T, S, tanh) SAME(X, T, S, trunc) SAME2(X, T, S, atan2)               \
  SAME2(X, T, S, copysign) SAME2(X, T, S, fmod) SAME2(X, T, S, pow)            \
  X(T, abs, (a), fabs##S(a))                                                   \
  X(T, canonicalize, (a), a)                                                   \
  X(T, fma, (a, b, c), fma##S(a, b, c))                                        \
  X(T, ldexp, (a, n), ldexp##S(a, n))                                          \
  X(T, max, (a, b), fmax##S(a, b))                                             \
  X(T, min, (a, b), fmin##S(a, b))                                             \
  X(T, maxnum, (a, b), fmax##S(a, b))                                          \
  X(T, minnum, (a, b), fmin##S(a, b))                                          \
  X(T, maximum, (a, b), fmaximum##S(a, b))                                     \
  X(T, minimum, (a, b), fminimum##S(a, b))                                     \
  X(T, maximumnum, (a, b), fmaximum_num##S(a, b))                              \
  X(T, minimumnum, (a, b), fminimum_num##S(a, b))

#define BITS(T) (8 * (int)sizeof(T))
#define RAW(T, x) ((uint64_t)(x) << (64 - BITS(T)) >> (64 - BITS(T)))
#define PAIR(T) ((unsigned __int128)RAW(T, a) << BITS(T) | RAW(T, b))
#define ON_INTEGERS(X, T, Low, High)                                           \
  X(T, max, (a, b), a > b ? a : b)                                             \
  X(T, min, (a, b), a < b ? a : b)                                             \
  X(T, add_sat, (a, b), clamp((__int128)a + b, Low, High))                     \
  X(T, sub_sat, (a, b), clamp((__int128)a - b, Low, High))                     \
  X(T, popcount, (a), __builtin_popcountll(RAW(T, a)))                         \
  X(T, clzg, (a, b), a ? __builtin_clzll(RAW(T, a)) - 64 + BITS(T) : b)        \
  X(T, ctzg, (a, b), a ? __builtin_ctzll(a) : b)                               \
  X(T, bitreverse, (a), reverse(a, BITS(T)))                                   \
  X(T, fshl, (a, b, c), PAIR(T) << RAW(T, c) % BITS(T) >> BITS(T))             \
  X(T, fshr, (a, b, c), PAIR(T) >> RAW(T, c) % BITS(T))
#define ON_SIGNED(X, T, Low, High)                                             \
  ON_INTEGERS(X, T, Low, High) X(T, abs, (a), a < 0 ? -(uint64_t)a : a)

#define ALL(X)                                                                 \
  ON_FLOATS(X, float, f) ON_FLOATS(X, double, )                                \
  ON_SIGNED(X, int8_t, INT8_MIN, INT8_MAX)                                     \
  ON_INTEGERS(X, uint16_t, 0, UINT16_MAX)                                      \
  ON_SIGNED(X, int32_t, INT32_MIN, INT32_MAX)                                  \
  ON_INTEGERS(X, uint64_t, 0, UINT64_MAX)
// clang-format on

#ifdef REFERENCE

static __int128 clamp(__int128 N, __int128 Low, __int128 High) {
  return N < Low ? Low : N > High ? High : N;
}

static uint64_t reverse(uint64_t N, int Bits) {
  uint64_t Result = 0;
  for (; Bits--; N >>= 1)
    Result = Result << 1 | (N & 1);
  return Result;
}

#define DEFINE(T, Name, Args, Answer)                                          \
  T Name##_##T(T a, T b, T c, int n) { return Answer; }
ALL(DEFINE)

#else

enum { Lanes = 8, Count = 64 };
typedef int Exponents __attribute__((ext_vector_type(Lanes)));

static volatile double Reals[] = {0.25,  -0.75, 2.5,      -3.5,  NAN, 1e-40,
                                  77.25, 1.5,   INFINITY, -1e-3, 0};
static volatile int64_t Integers[] = {
    0, 1, -1, 127, -128, 0x12345678, INT32_MIN, INT64_MAX, 65000, -77, 33};
#define INPUT(T, I) ((T)0.5 ? (T)Reals[(I) % 11] : (T)Integers[(I) % 11])

#define DEFINE(T, Name, Args, Answer)                                          \
  T Name##_##T(T, T, T, int);                                                  \
  static int check_##Name##_##T(int First) {                                   \
    typedef T Vector __attribute__((ext_vector_type(Lanes)));                  \
    Vector a, b, c;                                                            \
    Exponents n;                                                               \
    for (int I = 0, J = First; I != Lanes; ++I, ++J)                           \
      a[I] = INPUT(T, J), b[I] = INPUT(T, J + J / 11), c[I] = INPUT(T, J / 3), \
      n[I] = J * 5 - 160;                                                      \
    Vector Got = __builtin_elementwise_##Name Args, A = a, B = b, C = c;       \
    Exponents N = n;                                                           \
    for (int I = 0; I != Lanes; ++I) {                                         \
      T a = A[I], b = B[I], c = C[I];                                          \
      int n = N[I];                                                            \
      T Want = Name##_##T(a, b, c, n);                                         \
      T Both[] = {Got[I], __builtin_elementwise_##Name Args};                  \
      for (int J = 0; J != 2; ++J)                                             \
        if (Want == Want ? Both[J] != Want : Both[J] == Both[J])               \
          return printf(#Name " of " #T " is wrong for input %d\n",            \
                        First + I);                                            \
    }                                                                          \
    return 0;                                                                  \
  }
ALL(DEFINE)

int main(void) {
  int Failed = 0;
#define RUN_ONE(T, Name, Args, Answer) Failed |= check_##Name##_##T(First);
  for (int First = 0; First != Count; First += Lanes) {
    ALL(RUN_ONE)
  }
  return Failed != 0;
}

#endif
