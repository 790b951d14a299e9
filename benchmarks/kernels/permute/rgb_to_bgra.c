// Reorders and pads pixels with structure loads and stores.
// Inputs: bytes
// Held out: yes
#include <arm_sve.h>

void kernel(uint8_t *restrict out, const uint8_t *a, const void *b, long n) {
  for (long i = 0; i < n; i += svcntb()) {
    svbool_t p = svwhilelt_b8(i, n);
    svuint8x3_t v = svld3(p, a + 3 * i);
    svst4(p, out + 4 * i,
          svcreate4(svget3(v, 2), svget3(v, 1), svget3(v, 0), svdup_u8(255)));
  }
}
