// An 8-tap filter with widening products and a saturating narrow.
// Inputs: bytes bytes
#include <arm_sve.h>

void kernel(int16_t *restrict out, const int16_t *a, const int16_t *taps,
            long n) {
  for (long i = 0; i < n; i += svcnth()) {
    svbool_t p = svwhilelt_b16(i, n);
    svint32_t even = svdup_s32(0), odd = even;
    for (int k = 0; k < 8; ++k) {
      svint16_t v = svld1(p, a + i + k);
      even = svmlalb(even, v, taps[k]);
      odd = svmlalt(odd, v, taps[k]);
    }
    svst1(p, out + i, svqrshrnt(svqrshrnb(even, 15), odd, 15));
  }
}
