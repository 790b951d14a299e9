// Transposes the 4x4 blocks of four rows.
// Inputs: f32
#include <arm_sve.h>

static svfloat32_t low(svfloat32_t x, svfloat32_t y) {
  return svreinterpret_f32(svtrn1(svreinterpret_f64(x), svreinterpret_f64(y)));
}

static svfloat32_t high(svfloat32_t x, svfloat32_t y) {
  return svreinterpret_f32(svtrn2(svreinterpret_f64(x), svreinterpret_f64(y)));
}

void kernel(float *restrict out, const float *a, const void *b, long n) {
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svfloat32_t r0 = svld1(p, a + i), r1 = svld1(p, a + n + i);
    svfloat32_t r2 = svld1(p, a + 2 * n + i), r3 = svld1(p, a + 3 * n + i);
    svfloat32_t t0 = svtrn1(r0, r1), t1 = svtrn2(r0, r1);
    svfloat32_t t2 = svtrn1(r2, r3), t3 = svtrn2(r2, r3);
    svst1(p, out + i, low(t0, t2));
    svst1(p, out + n + i, low(t1, t3));
    svst1(p, out + 2 * n + i, high(t0, t2));
    svst1(p, out + 3 * n + i, high(t1, t3));
  }
}
