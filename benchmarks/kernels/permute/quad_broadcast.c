// Scales by quadwords that are chosen at run time.
// Inputs: f32 f32
#include <arm_sve.h>

void kernel(float *restrict out, const float *a, const float *b, long n) {
  svbool_t all = svptrue_b32();
  svfloat32_t weights = svld1(all, b);
  uint64_t mask = svcntw() / 4 - 1;
  for (long i = 0, step = 0; i < n; i += svcntw(), ++step) {
    svfloat32_t v = svld1(all, a + i);
    svfloat32_t scale = svdupq_lane(weights, step & mask);
    svst1(all, out + i, svmla_x(all, svdupq_lane(v, 0), v, scale));
  }
}
