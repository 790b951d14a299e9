// RUN: %riffle-cc -O2 -march=armv8-a+sve -fno-vectorize -fno-unroll-loops \
// RUN:   -fno-asynchronous-unwind-tables -S %s -o - | FileCheck %s
#include <arm_sve.h>

// The form follows from which input the result should replace.
// CHECK-LABEL: {{^}}into_addend:
// CHECK-NOT:  mov
// CHECK:      fmla z0.s, p0/m, z1.s, z2.s
svfloat32_t into_addend(svbool_t P, svfloat32_t A, svfloat32_t B,
                        svfloat32_t C) {
  return svmla_x(P, A, B, C);
}

// CHECK-LABEL: {{^}}into_factor:
// CHECK-NOT:  mov
// CHECK:      fmad z0.s, p0/m, z1.s, z2.s
svfloat32_t into_factor(svbool_t P, svfloat32_t B, svfloat32_t C,
                        svfloat32_t A) {
  return svmla_x(P, A, B, C);
}

// Merging fixes the form, and z0 is a source, so it cannot take the prefix.
// CHECK-LABEL: {{^}}merging:
// CHECK:      fmla z2.s, p0/m, z0.s, z1.s
// CHECK-NEXT: mov z0.d, z2.d
svfloat32_t merging(svbool_t P, svfloat32_t B, svfloat32_t C, svfloat32_t A) {
  return svmla_m(P, A, B, C);
}

// CHECK-LABEL: {{^}}input_lives_on:
// CHECK:      movprfx [[T:z[0-9]+]], z0
// CHECK-NEXT: fdiv [[T]].s, p0/m, [[T]].s, z1.s
svfloat32_t input_lives_on(svbool_t P, svfloat32_t A, svfloat32_t B) {
  return svzip1(svdiv_m(P, A, B), A);
}

// Results are computed straight into the tuple.
// CHECK-LABEL: {{^}}tuple:
// CHECK-NOT:  mov
// CHECK:      st3w
void tuple(svbool_t P, int *To, svint32_t A, svint32_t B) {
  svst3(P, To, svcreate3(svzip2(A, B), svrev(A), svzip1(A, B)));
}

// The indexed operand must end up in z0 to z7, whatever else is live.
// CHECK-LABEL: {{^}}indexed:
// CHECK-NOT:  mov
// CHECK:      fmla {{.*}}, z{{[0-7]}}.s[1]
svfloat32_t indexed(svfloat32_t A, svfloat32_t B, const float *P) {
  return svmla_lane(A, B, svld1rq(svptrue_b32(), P), 1);
}

long step(long);
void rare(void) __attribute__((cold));

// CHECK-LABEL: {{^}}across_calls:
// CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
// CHECK-NOT:  [sp
// CHECK:      bl step
// CHECK-NOT:  [sp
// CHECK:      [[LOOP]]
long across_calls(long X, long K) {
  do
    X = step(X) ^ K;
  while (X);
  return K;
}

// The sum is stored only on the way to the call.
// CHECK-LABEL: {{^}}spill_when_cold:
// CHECK:      ld1w
// CHECK-NOT:  str z
// CHECK:      ret
// CHECK:      str z
// CHECK-NEXT: bl rare
// CHECK:      ldr z
int spill_when_cold(const int *P) {
  svint32_t Sum = svdup_s32(0);
  do {
    Sum = svadd_x(svptrue_b32(), Sum, svld1(svwhilelt_b32(0, *P), P));
    if (*P == 77)
      rare();
  } while (*++P);
  return svaddv(svptrue_b32(), Sum);
}

// A constant is made once before a loop, and again rather than stored.
// CHECK-LABEL: {{^}}constants:
// CHECK:      ptrue
// CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
// CHECK-NOT:  {{ptrue|mov}}
// CHECK:      [[LOOP]]
// CHECK-NOT:  str p
// CHECK:      bl step
// CHECK:      ptrue
float constants(float *P, long N) {
  svbool_t All = svptrue_b32();
  do {
    svst1(All, P, svmul_x(All, svabs_x(All, svld1(All, P)), 1.2345F));
    P += svcntw();
  } while (--N);
  step(0);
  return svaddv(All, svld1(All, P));
}

// Edges that need the same moves share one block.
// CHECK-LABEL: {{^}}failures:
// CHECK:      #-77
// CHECK-NOT:  #-77
long failures(long X) {
  if (__builtin_expect(step(X) == 1, 0))
    return -77;
  if (__builtin_expect(step(X) == 2, 0))
    return -77;
  return step(X) + 1;
}
