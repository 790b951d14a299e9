// Lists the positions of punctuation, with match and a loop over set lanes.
// Inputs: text
// Held out: yes
#include <arm_sve.h>

void kernel(uint32_t *restrict out, const uint8_t *a, const void *b, long n) {
  svuint8_t set = svreinterpret_u8(svdup_u32(0x2c2e3b0a));
  for (long i = 0; i < n; i += svcntb()) {
    svbool_t p = svwhilelt_b8(i, n);
    svbool_t hits = svmatch(p, svld1(p, a + i), set);
    while (svptest_any(p, hits)) {
      *out++ = i + svcntp_b8(p, svbrkb_z(p, hits));
      hits = svbic_z(p, hits, svbrka_z(p, hits));
    }
  }
}
