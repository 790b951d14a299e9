// Vectorised complex loops, with and without fcmla and fcadd, against the GNU
// compiler's. The numbers are small integers, so every order of work is exact.
//
// RUN: %gcc -O1 -DREFERENCE -c %s -o %t.reference.o
// RUN: %riffle-cc -O2 -ffast-math -march=armv9-a %s -S -o - \
// RUN:   | FileCheck %s --check-prefix=SVE
// RUN: %riffle-cc -O2 -ffast-math -march=armv9-a %s -c -o %t.o
// RUN: %link %t.o %t.reference.o -o %t && %each-length %t
// RUN: %riffle-cc -O2 -ffp-contract=fast -fcx-limited-range \
// RUN:   -march=armv8.3-a %s -S -o %t.s
// RUN: FileCheck %s --check-prefix=NEON < %t.s
// RUN: %link %t.s %t.reference.o -o %t && %qemu %t

// SVE-LABEL: {{^}}product_float:
// SVE:       fcmla z{{.*}}.s, #90
// SVE-LABEL: {{^}}conjugate_float:
// SVE:       fcmla z{{.*}}.s, #270
// SVE-LABEL: {{^}}turn_left_float:
// SVE:       fcadd z{{.*}}.s, #90
// SVE-LABEL: {{^}}product_double:
// SVE:       fcmla z{{.*}}.d, #90
// NEON-LABEL: {{^}}product_float:
// NEON:       fcmla v{{.*}}.4s, #90

#include <complex.h>
#include <stdio.h>

#define LOOPS(X, T)                                                            \
  X(T, product, A[i] * B[i])                                                   \
  X(T, conjugate, A[i] * ~B[i])                                                \
  X(T, accumulate, R[i] + A[i] * B[i])                                         \
  X(T, subtract, R[i] - ~A[i] * B[i])                                          \
  X(T, negate, -(A[i] * B[i]))                                                 \
  X(T, scale, R[i] - A[i] * K)                                                 \
  X(T, square, A[i] * A[i] + K)                                                \
  X(T, turn_left, A[i] + I * B[i])                                             \
  X(T, turn_right, A[i] - I * B[i])                                            \
  X(T, triple, A[i] * B[i] * R[i])                                             \
  X(T, of_sums, (A[i] + B[i]) * (R[i] - A[i]))                                 \
  X(T, two_products, A[i] * B[i] - R[i] * K + B[i])                            \
  X(T, mixed_up, __builtin_complex(__imag__(A[i] * B[i]), __real__ A[i]))
#define ALL(X) LOOPS(X, float) LOOPS(X, double)

#define SIGNATURE(T, Name)                                                     \
  void Name(T complex *restrict R, T complex *A, T complex *B, T complex K,    \
            long Count)
#define LOOP(Expression)                                                       \
  for (long i = 0; i < Count; ++i)                                             \
  R[i] = Expression

#ifdef REFERENCE

enum { Count = 331 };

#define DEFINE(T, Name, Expression)                                            \
  SIGNATURE(T, Name##_##T);                                                    \
  static int check_##Name##_##T(void) {                                        \
    T complex A[Count], B[Count], R[Count], Got[Count], K = 3 - 2 * I;         \
    for (int i = 0; i != Count; ++i) {                                         \
      A[i] = i % 13 - 6 + (i % 7 - 3) * I;                                     \
      B[i] = i % 5 - 1 + (i % 11 - 4) * I;                                     \
      Got[i] = R[i] = i % 3 + (i % 17 - 8) * I;                                \
    }                                                                          \
    Name##_##T(Got, A, B, K, Count);                                           \
    LOOP(Expression);                                                          \
    for (int i = 0; i != Count; ++i)                                           \
      if (Got[i] != R[i])                                                      \
        return printf(#Name " of " #T " is wrong at %d\n", i);                 \
    return 0;                                                                  \
  }
ALL(DEFINE)

#define CHECK_ONE(T, Name, Expression) | check_##Name##_##T()
int main(void) { return (0 ALL(CHECK_ONE)) != 0; }

#else

#define DEFINE(T, Name, Expression)                                            \
  SIGNATURE(T, Name##_##T) { LOOP(Expression); }
ALL(DEFINE)

#endif
