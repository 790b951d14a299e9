// strlen with first-faulting loads.
// Inputs: text
#include <arm_sve.h>

void kernel(uint64_t *restrict out, const uint8_t *a, const void *b, long n) {
  svbool_t all = svptrue_b8();
  uint64_t length = 0;
  for (;;) {
    svsetffr();
    svuint8_t v = svldff1(all, a + length);
    svbool_t loaded = svrdffr_z(all);
    svbool_t zero = svcmpeq(loaded, v, 0);
    if (svptest_any(loaded, zero)) {
      *out = length + svcntp_b8(loaded, svbrkb_z(loaded, zero));
      return;
    }
    length += svcntp_b8(all, loaded);
  }
}
