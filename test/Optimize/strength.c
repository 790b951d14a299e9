// RUN: %riffle-cc -O2 -march=armv9-a -fno-vectorize -fno-slp-vectorize \
// RUN:   -fno-unroll-loops -fno-builtin -S %s -o - | FileCheck %s
#include <arm_sve.h>

// The counter is needed for nothing else, so the pointers step for free.
// CHECK-LABEL: {{^}}pointers:
// CHECK:      ldr [[V:w[0-9]+]], [x1], #4
// CHECK-NEXT: str [[V]], [x0], #4
// CHECK-NEXT: sub [[N:x[0-9]+]], [[N]], #1
// CHECK-NEXT: cbnz [[N]],
void pointers(int *To, const int *From, long N) {
  for (long I = 0; I < N; ++I)
    To[I] = From[I];
}

// Here it is stored, so it stays and serves as the index.
// CHECK-LABEL: {{^}}counter_in_use:
// CHECK:      str [[I:x[0-9]+]], [x0, [[I]], lsl #3]
// CHECK-NEXT: add [[I]], [[I]], #1
// CHECK-NEXT: cmp
void counter_in_use(long *To, long N) {
  for (long I = 0; I < N; ++I)
    To[I] = I;
}

// CHECK-LABEL: {{^}}column:
// CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
// CHECK-NOT:  {{mul|madd}}
// CHECK:      cbnz {{.*}}[[LOOP]]
void column(float *To, long Stride, long N) {
  for (long I = 0; I < N; ++I)
    To[I * Stride] = 0;
}

// The invariant parts of an address are added before the loop.
// CHECK-LABEL: {{^}}window:
// CHECK:      ld1w {{.*}}, [[I:x[0-9]+]], lsl #2]
// CHECK-NEXT: ld1w {{.*}}, [[I]], lsl #2]
// CHECK-NEXT: fadd
// CHECK-NEXT: st1w {{.*}}, [[I]], lsl #2]
// CHECK-NEXT: incw [[I]]
// CHECK-NEXT: whilelt
// CHECK-NEXT: b.mi
void window(float *To, const float *From, long Row, long N) {
  long I = 0;
  svbool_t On = svwhilelt_b32(I, N);
  do {
    svst1(On, To + I,
          svadd_x(On, svld1(On, From + Row + I), svld1(On, From + I + 1)));
    I += svcntw();
    On = svwhilelt_b32(I, N);
  } while (svptest_first(svptrue_b32(), On));
}

// The counter's last value is worked out after the loop, not copied in it.
// CHECK-LABEL: {{^}}length:
// CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
// CHECK-NEXT: ldr
// CHECK-NEXT: add
// CHECK-NEXT: cmp
// CHECK-NEXT: b.{{..}} [[LOOP]]
// CHECK-NEXT: sub x0,
long length(const long *P, long Stop) {
  long I = 0;
  while (P[I] != Stop)
    ++I;
  return I;
}

// A step in the store would wait for the sum.
// CHECK-LABEL: {{^}}in_place:
// CHECK:      ldr {{x[0-9]+}}, [x0], #8
// CHECK:      stur {{x[0-9]+}}, [x0, #-8]
void in_place(long *P, long N) {
  for (long I = 0; I < N; ++I)
    P[I] += 3;
}

// CHECK-LABEL: {{^}}far_step:
// CHECK:      str xzr, [x0]
// CHECK:      add x0, x0, #800
void far_step(long *P, long N) {
  for (long I = 0; I < N; ++I)
    P[I * 100] = 0;
}
