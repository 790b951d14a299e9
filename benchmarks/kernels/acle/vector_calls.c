// Keeps vectors live across calls under the SVE convention.
// Inputs: f32 f32
#include <arm_sve.h>

__attribute__((noinline)) svfloat32_t soften(svbool_t p, svfloat32_t x) {
  return svdiv_x(p, x, svadd_x(p, svabs_x(p, x), 1.0f));
}

void kernel(float *restrict out, const float *a, const float *b, long n) {
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svfloat32_t x = svld1(p, a + i), y = svld1(p, b + i);
    svfloat32_t gate = soften(p, x);
    svst1(p, out + i, svmla_x(p, x, gate, soften(p, y)));
  }
}
