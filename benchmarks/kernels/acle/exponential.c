// exp by range reduction and a polynomial: many constants.
// Inputs: f32
#include <arm_sve.h>

void kernel(float *restrict out, const float *a, const void *b, long n) {
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svfloat32_t x = svld1(p, a + i);
    svfloat32_t k = svrintn_x(p, svmul_x(p, x, 1.44269504f));
    svfloat32_t r =
        svmls_x(p, svmls_x(p, x, k, 0.693359375f), k, -2.12194440e-4f);
    svfloat32_t y = svmad_x(p, svdup_f32(1.0f / 120), r, 1.0f / 24);
    y = svmad_x(p, y, r, 1.0f / 6);
    y = svmad_x(p, y, r, 0.5f);
    y = svmad_x(p, y, r, 1.0f);
    y = svmad_x(p, y, r, 1.0f);
    y = svscale_x(p, y, svcvt_s32_x(p, k));
    svst1(p, out + i, svsel(svcmplt(p, x, -87.0f), svdup_f32(0), y));
  }
}
