// Vectorised loops must give what the same loops give unoptimised.
//
// DEFINE: %{options} =
// DEFINE: %{check} = %cc -fwrapv -ffp-contract=off %{options} -DKERNELS \
// DEFINE:   -S -emit-llvm %s -o %t.ll && FileCheck %s < %t.ll && \
// DEFINE:   riffle-llc -filetype=obj %t.ll -o %t.o && \
// DEFINE:   %link %t.main.o %t.o -o %t && %each-length %t
// RUN: %cc -fwrapv -ffp-contract=off -march=armv8.2-a+fp16 -c %s -o %t.main.o
//
// REDEFINE: %{options} = -O2 -march=armv8.4-a+sve
// RUN: %{check}
// REDEFINE: %{options} = -O3 -march=armv9-a
// RUN: %{check}
// REDEFINE: %{options} = -O2 -march=armv9-a \
// REDEFINE:   -mllvm -prefer-predicate-over-epilogue=predicate-dont-vectorize
// RUN: %{check}
// REDEFINE: %{options} = -O3 -march=armv8-a
// RUN: %{check}
//
// CHECK: call {{.*}} @llvm.vector.reduce.add

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

#define SIGNATURE(Name, Out, In)                                               \
  void Name(Out *restrict d, const In *a, const In *b, const In *c, long n)
#define DEFINE(Name, Out, In, Body)                                            \
  SIGNATURE(Name, Out, In) {                                                   \
    Out s = 0;                                                                 \
    for (long i = 0; i < n; ++i) {                                             \
      Body;                                                                    \
    }                                                                          \
    d[4 * n] = s;                                                              \
  }

#ifdef KERNELS
#define LOOP DEFINE
#include "Inputs/loops.h"
#else

enum { Room = 4 * 600 + 32 };

#define LOOP(Name, Out, In, Body)                                              \
  SIGNATURE(Name, Out, In);                                                    \
  static DEFINE(Name##_plain, Out, In, Body) static int check_##Name(long N) { \
    static In A[3 * Room];                                                     \
    static Out Got[Room], Want[Room];                                          \
    for (int I = 0; I != 3 * Room; ++I)                                        \
      A[I] = (In)0.5 ? rand() % 200 - 100 : (rand() - rand()) >> rand() % 28;  \
    for (int I = 0; I != Room; ++I)                                            \
      Got[I] = Want[I] = I % 100;                                              \
    Name(Got, A, A + Room, A + 2 * Room, N);                                   \
    Name##_plain(Want, A, A + Room, A + 2 * Room, N);                          \
    return memcmp(Got, Want, sizeof Got) && printf(#Name " of %ld\n", N);      \
  }
#include "Inputs/loops.h"
#undef LOOP

int main(void) {
  int Wrong = 0;
#define LOOP(Name, ...) Wrong |= check_##Name(19) | check_##Name(599);
#include "Inputs/loops.h"
  return Wrong;
}
#endif
