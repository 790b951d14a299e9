// An 8 x 3 vector tile of bfdot: 24 accumulators.
// Inputs: bf16 bf16
#include <arm_sve.h>

#include "tile.h"

#define DECLARE(r)                                                             \
  svfloat32_t c##r##0 = svdup_f32(0), c##r##1 = c##r##0, c##r##2 = c##r##0;
#define UPDATE(r)                                                              \
  c##r##0 = svbfdot_lane(c##r##0, b0, r < 4 ? a0 : a1, r % 4);                 \
  c##r##1 = svbfdot_lane(c##r##1, b1, r < 4 ? a0 : a1, r % 4);                 \
  c##r##2 = svbfdot_lane(c##r##2, b2, r < 4 ? a0 : a1, r % 4);

void kernel(float *restrict out, const bfloat16_t *a, const bfloat16_t *b,
            long n) {
  svbool_t all = svptrue_b8();
  EIGHT(DECLARE)
  for (long k = 0; k < n / 32; ++k, a += 16, b += 3 * svcnth()) {
    svbfloat16_t a0 = svld1rq(all, a), a1 = svld1rq(all, a + 8);
    svbfloat16_t b0 = svld1(all, b), b1 = svld1_vnum(all, b, 1),
                 b2 = svld1_vnum(all, b, 2);
    EIGHT(UPDATE)
  }
  EIGHT(STORE_THREE)
}
