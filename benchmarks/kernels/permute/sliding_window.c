// The maximum over a window of four, with one load a step.
// Inputs: bytes
#include <arm_sve.h>

void kernel(int32_t *restrict out, const int32_t *a, const void *b, long n) {
  svbool_t all = svptrue_b32();
  svint32_t now = svld1(all, a);
  for (long i = 0; i < n; i += svcntw()) {
    svint32_t next = svld1_vnum(all, a + i, 1);
    svint32_t m = svmax_x(all, now, svext(now, next, 1));
    m = svmax_x(all, m, svext(now, next, 2));
    m = svmax_x(all, m, svext(now, next, 3));
    svst1(svwhilelt_b32(i, n), out + i, m);
    now = next;
  }
}
