// Normalises rows: two reductions and a scaling pass for each.
// Inputs: f32 f32
// Held out: yes
#include <arm_sve.h>

void kernel(float *restrict out, const float *a, const float *gain, long n) {
  svbool_t all = svptrue_b32();
  long width = n / 16;
  for (long row = 0; row < 16; ++row, a += width, out += width) {
    svfloat32_t sum = svdup_f32(0), squares = sum;
    for (long i = 0; i < width; i += svcntw()) {
      svbool_t p = svwhilelt_b32(i, width);
      svfloat32_t v = svld1(p, a + i);
      sum = svadd_m(p, sum, v);
      squares = svmla_m(p, squares, v, v);
    }
    float mean = svaddv(all, sum) / width;
    float scale =
        1 / __builtin_sqrtf(svaddv(all, squares) / width - mean * mean);
    for (long i = 0; i < width; i += svcntw()) {
      svbool_t p = svwhilelt_b32(i, width);
      svfloat32_t v = svmul_x(p, svsub_x(p, svld1(p, a + i), mean), scale);
      svst1(p, out + i, svmul_x(p, v, svld1(p, gain + i)));
    }
  }
}
