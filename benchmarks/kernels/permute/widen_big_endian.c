// Swaps the bytes of 16-bit samples and widens them to float.
// Inputs: bytes
#include <arm_sve.h>

void kernel(float *restrict out, const int16_t *a, const void *b, long n) {
  for (long i = 0; i < n; i += svcnth()) {
    svbool_t p = svwhilelt_b16(i, n), lo = svunpklo(p), hi = svunpkhi(p);
    svint16_t v = svrevb_x(p, svld1(p, a + i));
    svst1(lo, out + i, svcvt_f32_x(lo, svunpklo(v)));
    svst1_vnum(hi, out + i, 1, svcvt_f32_x(hi, svunpkhi(v)));
  }
}
