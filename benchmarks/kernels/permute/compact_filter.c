// Keeps the positive elements.
// Inputs: f32
// Held out: yes
#include <arm_sve.h>

void kernel(float *restrict out, const float *a, const void *b, long n) {
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svfloat32_t v = svld1(p, a + i);
    svbool_t keep = svcmpgt(p, v, 0);
    uint64_t count = svcntp_b32(p, keep);
    svst1(svwhilelt_b32_u64(0, count), out, svcompact(keep, v));
    out += count;
  }
}
