// A 6 x 4 vector tile of bfmmla: 24 accumulators.
// Inputs: bf16 bf16
// Held out: yes
#include <arm_sve.h>

#include "tile.h"

#define DECLARE(r)                                                             \
  svfloat32_t c##r##0 = svdup_f32(0), c##r##1 = c##r##0, c##r##2 = c##r##0,    \
              c##r##3 = c##r##0;
#define UPDATE(r)                                                              \
  row = svld1rq(all, a + 8 * r);                                               \
  c##r##0 = svbfmmla(c##r##0, row, b0);                                        \
  c##r##1 = svbfmmla(c##r##1, row, b1);                                        \
  c##r##2 = svbfmmla(c##r##2, row, b2);                                        \
  c##r##3 = svbfmmla(c##r##3, row, b3);

void kernel(float *restrict out, const bfloat16_t *a, const bfloat16_t *b,
            long n) {
  svbool_t all = svptrue_b8();
  SIX(DECLARE)
  for (long k = 0; k < n / 64; ++k, a += 48, b += 4 * svcnth()) {
    svbfloat16_t b0 = svld1(all, b), b1 = svld1_vnum(all, b, 1);
    svbfloat16_t b2 = svld1_vnum(all, b, 2), b3 = svld1_vnum(all, b, 3), row;
    SIX(UPDATE)
  }
  SIX(STORE_FOUR)
}
