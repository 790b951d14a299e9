// Packs two rows into the pairs that bfdot reads.
// Inputs: bf16 bf16
#include <arm_sve.h>

void kernel(bfloat16_t *restrict out, const bfloat16_t *a, const bfloat16_t *b,
            long n) {
  long lanes = svcnth();
  for (long i = 0; i < n; i += lanes) {
    svbool_t p = svwhilelt_b16(i, n);
    svbfloat16_t x = svld1(p, a + i), y = svld1(p, b + i);
    svst1(svzip1_b16(p, p), out + 2 * i, svzip1(x, y));
    svst1(svzip2_b16(p, p), out + 2 * i + lanes, svzip2(x, y));
  }
}
