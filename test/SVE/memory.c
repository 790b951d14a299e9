// Addressing modes of SVE's intrinsics, and the order of first-fault accesses.
//
// RUN: %cc -O2 -march=armv9-a -S -emit-llvm %s -o %t.ll
// RUN: riffle-llc %t.ll -o - | FileCheck %s

#include <arm_sve.h>

// CHECK-LABEL: by_vectors:
// CHECK:       ld3w { z0.s - z2.s }, p0/z, [x0, #-24, mul vl]
svint32x3_t by_vectors(svbool_t P, int32_t *A) { return svld3_vnum(P, A, -24); }

// CHECK-LABEL: no_multiple:
// CHECK:       ld3w { z0.s - z2.s }, p0/z, [x{{[0-9]+}}]
svint32x3_t no_multiple(svbool_t P, int32_t *A) { return svld3_vnum(P, A, 4); }

// CHECK-LABEL: by_index:
// CHECK:       stnt1d { z0.d }, p0, [x0, x1, lsl #3]
void by_index(svbool_t P, double *A, int64_t I, svfloat64_t V) {
  svstnt1(P, A + I, V);
}

// CHECK-LABEL: near_bases:
// CHECK:       ld1sh { z0.s }, p0/z, [z0.s, #62]
// CHECK-NEXT:  ret
svint32_t near_bases(svbool_t P, svuint32_t Bases) {
  return svld1sh_gather_offset_s32(P, Bases, 62);
}

// CHECK-LABEL: far_bases:
// CHECK:       ld1sh { z0.s }, p0/z, [x{{[0-9]+}}, z0.s, uxtw]
svint32_t far_bases(svbool_t P, svuint32_t Bases) {
  return svld1sh_gather_offset_s32(P, Bases, 64);
}

// The load's result is not used, but it sets the first-fault register.
// CHECK-LABEL: probe:
// CHECK:       setffr
// CHECK-NEXT:  ldff1b
// CHECK-NEXT:  rdffr p0.b
svbool_t probe(svbool_t P, uint8_t *A) {
  svsetffr();
  svldff1(P, A);
  return svrdffr();
}

// CHECK-LABEL: probe_in_loop:
// CHECK:       .L{{.*}}:
// CHECK:       setffr
// CHECK:       ldnf1b
// CHECK:       rdffr
// CHECK:       {{b\...|cbnz}} {{.*}}.L
void probe_in_loop(svbool_t P, uint8_t *A, svbool_t *Out, int Count) {
  for (int I = 0; I != Count; ++I) {
    svsetffr();
    svldnf1(P, A);
    *Out = svrdffr_z(P);
  }
}

// CHECK-LABEL: prefetch:
// CHECK:       prfw pstl2strm, p0, [x0, #31, mul vl]
void prefetch(svbool_t P, void *A) { svprfw_vnum(P, A, 31, SV_PSTL2STRM); }

// CHECK-LABEL: all_loaded:
// CHECK:       rdffrs
// CHECK-NEXT:  cset
bool all_loaded(void) { return svptest_last(svptrue_b8(), svrdffr()); }
