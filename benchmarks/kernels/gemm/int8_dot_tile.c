// An 8 x 3 vector tile of sdot that adds to its output: 24 accumulators.
// Inputs: bytes bytes
// Held out: yes
#include <arm_sve.h>

#include "tile.h"

#define DECLARE(r)                                                             \
  svint32_t c##r##0 = svld1_vnum(all, out, 3 * r),                             \
            c##r##1 = svld1_vnum(all, out, 3 * r + 1),                         \
            c##r##2 = svld1_vnum(all, out, 3 * r + 2);
#define UPDATE(r)                                                              \
  c##r##0 = svdot_lane(c##r##0, b0, r < 4 ? a0 : a1, r % 4);                   \
  c##r##1 = svdot_lane(c##r##1, b1, r < 4 ? a0 : a1, r % 4);                   \
  c##r##2 = svdot_lane(c##r##2, b2, r < 4 ? a0 : a1, r % 4);

void kernel(int32_t *restrict out, const int8_t *a, const int8_t *b, long n) {
  svbool_t all = svptrue_b8();
  EIGHT(DECLARE)
  for (long k = 0; k < n / 32; ++k) {
    svint8_t a0 = svld1rq(all, a + 32 * k), a1 = svld1rq(all, a + 32 * k + 16);
    svint8_t b0 = svld1_vnum(all, b, 3 * k), b1 = svld1_vnum(all, b, 3 * k + 1),
             b2 = svld1_vnum(all, b, 3 * k + 2);
    EIGHT(UPDATE)
  }
  EIGHT(STORE_THREE)
}
