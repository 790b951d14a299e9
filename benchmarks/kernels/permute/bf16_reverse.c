// Reverses an array of bf16.
// Inputs: bf16
#include <arm_sve.h>

void kernel(bfloat16_t *restrict out, const bfloat16_t *a, const void *b,
            long n) {
  long lanes = svcnth(), i = 0;
  svbool_t all = svptrue_b16();
  for (; i + lanes <= n; i += lanes)
    svst1(all, out + n - i - lanes, svrev(svld1(all, a + i)));
  svbool_t tail = svwhilelt_b16(i, n);
  svbfloat16_t v = svrev(svld1(tail, a + i));
  svst1(tail, out, svsplice(svrev_b16(tail), v, v));
}
