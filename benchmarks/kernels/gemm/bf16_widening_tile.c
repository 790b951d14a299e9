// A 14 x 2 vector tile of bfmlalb and bfmlalt: 28 accumulators.
// Inputs: bf16 bf16
#include <arm_sve.h>

#include "tile.h"

#define DECLARE(r) svfloat32_t c##r##0 = svdup_f32(0), c##r##1 = c##r##0;
#define UPDATE(r)                                                              \
  c##r##0 = svbfmlalb_lane(c##r##0, column, r < 8 ? a0 : a1, r % 8);           \
  c##r##1 = svbfmlalt_lane(c##r##1, column, r < 8 ? a0 : a1, r % 8);

void kernel(float *restrict out, const bfloat16_t *a, const bfloat16_t *b,
            long n) {
  svbool_t all = svptrue_b8();
  FOURTEEN(DECLARE)
  for (long k = 0; k < n / 32; ++k) {
    svbfloat16_t a0 = svld1rq(all, a + 16 * k),
                 a1 = svld1rq(all, a + 16 * k + 8);
    svbfloat16_t column = svld1_vnum(all, b, k);
    FOURTEEN(UPDATE)
  }
  FOURTEEN(STORE_TWO)
}
