// RUN: %riffle-cc -O2 -march=armv9-a -S %s -o - | FileCheck %s
#include <arm_sve.h>

// CHECK-LABEL: {{^}}two_readers:
// CHECK:     cmp
// CHECK-NOT: cmp
// CHECK:     ret
long two_readers(long A, long B, long C, long D, long *Out) {
  *Out = A < B ? C : D;
  return A < B ? D : A;
}

// CHECK-LABEL: {{^}}other_operands:
// CHECK-COUNT-2: cmp
long other_operands(long A, long B, long C, long D, long *Out) {
  *Out = A < B ? C : D;
  return A < C ? D : A;
}

// CHECK-LABEL: {{^}}sign_of_sum:
// CHECK:     adds
// CHECK-NOT: cmp
// CHECK:     ret
long sign_of_sum(unsigned long A, unsigned long B, long C) {
  long Sum = A + B;
  return Sum < 0 ? C : Sum * 5;
}

// Overflow would make the flags of adds lie about "greater".
// CHECK-LABEL: {{^}}positive_sum:
// CHECK:     add x
// CHECK:     cmp
long positive_sum(unsigned long A, unsigned long B, long C) {
  long Sum = A + B;
  return Sum > 0 ? C : Sum * 5;
}

// CHECK-LABEL: {{^}}last_lane:
// CHECK:      whilelt
// CHECK-NEXT: cset
_Bool last_lane(long I, long N) {
  return svptest_last(svptrue_b32(), svwhilelt_b32(I, N));
}

// The last byte is not the last word.
// CHECK-LABEL: {{^}}last_byte:
// CHECK:      whilelt
// CHECK:      ptest
_Bool last_byte(long I, long N) {
  return svptest_last(svptrue_b8(), svwhilelt_b32(I, N));
}

// CHECK-LABEL: {{^}}any_equal:
// CHECK:      cmpeq
// CHECK-NEXT: cset
_Bool any_equal(svbool_t On, svint32_t A, svint32_t B) {
  return svptest_any(On, svcmpeq(On, A, B));
}

// The first set bit of the mask may lie between two lanes.
// CHECK-LABEL: {{^}}first_equal:
// CHECK:      cmpeq
// CHECK-NEXT: ptest
_Bool first_equal(svbool_t On, svint32_t A, svint32_t B) {
  return svptest_first(On, svcmpeq(On, A, B));
}

// CHECK-LABEL: {{^}}any_left:
// CHECK:      bics
// CHECK-NEXT: cset
_Bool any_left(svbool_t On, svbool_t A, svbool_t B) {
  return svptest_any(On, svbic_z(On, A, B));
}
