// Hexadecimal encoding through a table in a register.
// Inputs: bytes text
#include <arm_sve.h>

void kernel(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, long n) {
  svuint8_t digits = svld1rq(svptrue_b8(), b);
  for (long i = 0; i < n; i += svcntb()) {
    svbool_t p = svwhilelt_b8(i, n);
    svuint8_t v = svld1(p, a + i);
    svuint8_t hi = svtbl(digits, svlsr_x(p, v, 4));
    svuint8_t lo = svtbl(digits, svand_x(p, v, 15));
    svst2(p, out + 2 * i, svcreate2(hi, lo));
  }
}
