// Iterates until every lane has escaped.
// Inputs: f32 f32
#include <arm_sve.h>

void kernel(uint32_t *restrict out, const float *a, const float *b, long n) {
  for (long i = 0; i < n / 4; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n / 4), live = p;
    svfloat32_t cr = svmul_x(p, svld1(p, a + i), 0.125f), x = cr;
    svfloat32_t ci = svmul_x(p, svld1(p, b + i), 0.125f), y = ci;
    svuint32_t steps = svdup_u32(0);
    for (int k = 0; k < 20; ++k) {
      svfloat32_t xx = svmul_x(p, x, x), yy = svmul_x(p, y, y);
      live = svcmplt(live, svadd_x(p, xx, yy), 4.0f);
      if (!svptest_any(p, live))
        break;
      steps = svadd_m(live, steps, 1);
      y = svmla_x(p, ci, svadd_x(p, x, x), y);
      x = svadd_x(p, svsub_x(p, xx, yy), cr);
    }
    svst1(p, out + i, steps);
  }
}
