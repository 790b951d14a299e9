// Three rounds of a bitonic merging network.
// Inputs: bytes bytes
// Held out: yes
#include <arm_sve.h>

void kernel(int16_t *restrict out, const int16_t *a, const int16_t *b, long n) {
  svbool_t all = svptrue_b16();
  for (long i = 0; i < n; i += svcnth()) {
    svint16_t x = svld1(all, a + i), y = svrev(svld1(all, b + i));
    for (int round = 0; round < 3; ++round) {
      svint16_t lo = svmin_x(all, x, y), hi = svmax_x(all, x, y);
      x = svzip1(lo, hi);
      y = svzip2(lo, hi);
    }
    svst1(all, out + 2 * i, x);
    svst1_vnum(all, out + 2 * i, 1, y);
  }
}
