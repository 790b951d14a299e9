// Immediate, reversed and zeroing forms of SVE's arithmetic.
//
// RUN: %cc -O2 -march=armv9-a -S -emit-llvm %s -o %t.ll
// RUN: riffle-llc %t.ll -o - | FileCheck %s

#include <arm_sve.h>

// CHECK-LABEL: immediate:
// CHECK:       smax z0.s, z0.s, #-128
svint32_t immediate(svbool_t P, svint32_t A) { return svmax_x(P, A, -128); }

// CHECK-LABEL: immediate_too_large:
// CHECK:       smax z0.s, p0/m, z0.s, z{{[0-9]+}}.s
svint32_t immediate_too_large(svbool_t P, svint32_t A) {
  return svmax_x(P, A, 128);
}

// CHECK-LABEL: float_immediate:
// CHECK:       fsubr z0.s, p0/m, z0.s, #0.5
svfloat32_t float_immediate(svbool_t P, svfloat32_t A) {
  return svsub_x(P, svdup_f32(0.5f), A);
}

// CHECK-LABEL: reversed:
// CHECK:       sdivr z0.s, p0/m, z0.s, z1.s
// CHECK-NEXT:  ret
svint32_t reversed(svbool_t P, svint32_t A, svint32_t B) {
  return svdiv_x(P, B, A);
}

// Inactive lanes come from B, so the operands cannot change places.
// CHECK-LABEL: merging:
// CHECK:       sdiv z{{[0-9]+}}.s, p0/m
svint32_t merging(svbool_t P, svint32_t A, svint32_t B) {
  return svdiv_m(P, B, A);
}

// CHECK-LABEL: over_a_factor:
// CHECK:       fmad z0.d, p0/m, z1.d, z2.d
// CHECK-NEXT:  ret
svfloat64_t over_a_factor(svbool_t P, svfloat64_t A, svfloat64_t B,
                          svfloat64_t C) {
  return svmla_x(P, C, A, B);
}

// CHECK-LABEL: zeroing:
// CHECK:       movprfx z0.h, p0/z, z0.h
// CHECK-NEXT:  add z0.h, p0/m, z0.h, z1.h
// CHECK-NEXT:  ret
svint16_t zeroing(svbool_t P, svint16_t A, svint16_t B) {
  return svadd_z(P, A, B);
}

// A prefixed instruction may not read its result's register twice.
// CHECK-LABEL: zeroing_square:
// CHECK:       movprfx z0.h, p0/z, z0.h
// CHECK-NEXT:  lsl z0.h, p0/m, z0.h, #0
// CHECK-NEXT:  mul z0.h, p0/m, z0.h, z0.h
svint16_t zeroing_square(svbool_t P, svint16_t A) { return svmul_z(P, A, A); }

// CHECK-LABEL: constant_while:
// CHECK:       ptrue p0.s, vl3
svbool_t constant_while(void) { return svwhilelt_b32(2, 5); }

// vl5 would be all false at 128 bits.
// CHECK-LABEL: long_while:
// CHECK:       whilelt p0.s
svbool_t long_while(void) { return svwhilelt_b32(2, 7); }

// CHECK-LABEL: select_not:
// CHECK-NOT:   not p
// CHECK:       ret
svint8_t select_not(svbool_t P, svint8_t A, svint8_t B) {
  return svsel(svnot_z(svptrue_b8(), P), A, B);
}
