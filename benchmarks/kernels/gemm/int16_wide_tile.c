// A 14 x 2 vector tile of mla with broadcast loads: 28 accumulators.
// Inputs: bytes bytes
#include <arm_sve.h>

#include "tile.h"

#define DECLARE(r) svint16_t c##r##0 = svdup_s16(0), c##r##1 = c##r##0;
#define UPDATE(r)                                                              \
  c##r##0 = svmla_x(all, c##r##0, b0, a[r]);                                   \
  c##r##1 = svmla_x(all, c##r##1, b1, a[r]);

void kernel(int16_t *restrict out, const int16_t *a, const int16_t *b, long n) {
  svbool_t all = svptrue_b16();
  FOURTEEN(DECLARE)
  for (long k = 0; k < n / 32; ++k, a += 14, b += 2 * svcnth()) {
    svint16_t b0 = svld1(all, b), b1 = svld1_vnum(all, b, 1);
    FOURTEEN(UPDATE)
  }
  FOURTEEN(STORE_TWO)
}
