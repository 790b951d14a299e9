// A dot product of 4-bit weights, with a scale for each block.
// Inputs: bytes f16
// Held out: yes
#include <arm_sve.h>

void kernel(float *restrict out, const uint8_t *a, const float16_t *scales,
            long n) {
  svbool_t all = svptrue_b8();
  const int8_t *x = (const int8_t *)a + n;
  svfloat32_t sum = svdup_f32(0);
  for (long i = 0; i < n; i += svcntb()) {
    svuint8_t packed = svld1(all, a + i);
    svint8_t lo = svsub_x(all, svreinterpret_s8(svand_x(all, packed, 15)), 8);
    svint8_t hi = svsub_x(all, svreinterpret_s8(svlsr_x(all, packed, 4)), 8);
    svint32_t dot = svdot(svdup_s32(0), lo, svld1(all, x + 2 * i));
    dot = svdot(dot, hi, svld1_vnum(all, x + 2 * i, 1));
    sum = svmla_x(all, sum, svcvt_f32_x(all, dot), (float)*scales++);
  }
  *out = svaddv(all, sum);
}
