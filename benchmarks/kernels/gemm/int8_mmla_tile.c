// An 8 x 3 vector tile of smmla inside a loop over tiles: 24 accumulators.
// Inputs: bytes bytes
#include <arm_sve.h>

#include "tile.h"

#define DECLARE(r)                                                             \
  svint32_t c##r##0 = svdup_s32(0), c##r##1 = c##r##0, c##r##2 = c##r##0;
#define UPDATE(r)                                                              \
  row = svld1rq(all, a + 16 * r);                                              \
  c##r##0 = svmmla(c##r##0, row, b0);                                          \
  c##r##1 = svmmla(c##r##1, row, b1);                                          \
  c##r##2 = svmmla(c##r##2, row, b2);

void kernel(int32_t *restrict out, const int8_t *a, const int8_t *panel,
            long n) {
  svbool_t all = svptrue_b8();
  for (long tile = 0; tile < n / 1024; ++tile, out += 24 * svcntw()) {
    const int8_t *b = panel;
    EIGHT(DECLARE)
    for (long k = 0; k < n / 128; ++k, a += 128, b += 3 * svcntb()) {
      svint8_t b0 = svld1(all, b), b1 = svld1_vnum(all, b, 1),
               b2 = svld1_vnum(all, b, 2), row;
      EIGHT(UPDATE)
    }
    EIGHT(STORE_THREE)
  }
}
