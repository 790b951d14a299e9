// Interleaved complex products, split by uzp and joined by zip.
// Inputs: f32 f32
#include <arm_sve.h>

void kernel(float *restrict out, const float *a, const float *b, long n) {
  svbool_t all = svptrue_b32();
  for (long i = 0; i < n; i += 2 * svcntw()) {
    svfloat32_t a0 = svld1(all, a + i), a1 = svld1_vnum(all, a + i, 1);
    svfloat32_t b0 = svld1(all, b + i), b1 = svld1_vnum(all, b + i, 1);
    svfloat32_t ar = svuzp1(a0, a1), ai = svuzp2(a0, a1);
    svfloat32_t br = svuzp1(b0, b1), bi = svuzp2(b0, b1);
    svfloat32_t re = svmls_x(all, svmul_x(all, ar, br), ai, bi);
    svfloat32_t im = svmla_x(all, svmul_x(all, ar, bi), ai, br);
    svst1(all, out + i, svzip1(re, im));
    svst1_vnum(all, out + i, 1, svzip2(re, im));
  }
}
