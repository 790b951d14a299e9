// A sparse matrix times a vector: gathers in rows of uneven length.
// Inputs: index f32
#include <arm_sve.h>

void kernel(float *restrict out, const uint32_t *columns, const float *values,
            long n) {
  const float *x = values + n;
  for (long start = 0, row = 0; start < n; ++row) {
    long end = start + 8 + columns[n + row] % 64;
    svfloat32_t sum = svdup_f32(0);
    for (long i = start; i < end; i += svcntw()) {
      svbool_t p = svwhilelt_b32(i, end);
      svfloat32_t v = svld1_gather_index(p, x, svld1(p, columns + i));
      sum = svmla_m(p, sum, v, svld1(p, values + i));
    }
    out[row] = svaddv(svptrue_b32(), sum);
    start = end;
  }
}
