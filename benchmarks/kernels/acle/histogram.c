// A histogram by gather, histcnt and scatter.
// Inputs: bytes
// Held out: yes
#include <arm_sve.h>

void kernel(uint32_t *restrict out, const uint8_t *a, const void *b, long n) {
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svuint32_t bin = svld1ub_u32(p, a + i);
    svuint32_t count = svld1_gather_index(p, out, bin);
    svst1_scatter_index(p, out, bin,
                        svadd_x(p, count, svhistcnt_z(p, bin, bin)));
  }
}
