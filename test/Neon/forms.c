// Neon's forms by element, on high halves and with immediates.
//
// RUN: %cc -O2 -march=armv8.6-a -S -emit-llvm %s -o %t.ll
// RUN: riffle-llc %t.ll -o - | FileCheck %s

#include <arm_neon.h>

// CHECK-LABEL: high_by_element:
// CHECK:       smlal2 v0.4s, v1.8h, v2.h[7]
// CHECK-NEXT:  ret
int32x4_t high_by_element(int32x4_t Sum, int16x8_t A, int16x8_t B) {
  return vmlal_high_laneq_s16(Sum, A, B, 7);
}

// CHECK-LABEL: dot_by_group:
// CHECK:       udot v0.4s, v1.16b, v2.4b[2]
uint32x4_t dot_by_group(uint32x4_t Sum, uint8x16_t A, uint8x16_t B) {
  return vdotq_laneq_u32(Sum, A, B, 2);
}

// A repeated byte is not a group of four.
// CHECK-LABEL: dot_by_byte:
// CHECK:       dup [[B:v[0-9]+]].16b, v2.b[2]
// CHECK-NEXT:  udot v0.4s, v1.16b, [[B]].16b
uint32x4_t dot_by_byte(uint32x4_t Sum, uint8x16_t A, uint8x16_t B) {
  return vdotq_u32(Sum, A, vdupq_laneq_u8(B, 2));
}

// CHECK-LABEL: narrow_above:
// CHECK:       sqrshrun2 v0.16b, v1.8h, #8
// CHECK-NEXT:  ret
uint8x16_t narrow_above(uint8x8_t Low, int16x8_t A) {
  return vqrshrun_high_n_s16(Low, A, 8);
}

// CHECK-LABEL: rounding_shift:
// CHECK:       ursra v0.8h, v1.8h, #16
uint16x8_t rounding_shift(uint16x8_t Sum, uint16x8_t A) {
  return vrsraq_n_u16(Sum, A, 16);
}

// CHECK-LABEL: shift_too_far:
// CHECK:       urshl
uint16x8_t shift_too_far(uint16x8_t A) {
  return vrshlq_u16(A, vdupq_n_s16(-17));
}
