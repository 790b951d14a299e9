// An 8 x 12 tile of Neon fmla by lane: 24 accumulators.
// Inputs: f32 f32
#include <arm_neon.h>

#include "tile.h"

#define DECLARE(r)                                                             \
  float32x4_t c##r##0 = vdupq_n_f32(0), c##r##1 = c##r##0, c##r##2 = c##r##0;
#define UPDATE(r)                                                              \
  c##r##0 = vfmaq_laneq_f32(c##r##0, b0, r < 4 ? a0 : a1, r % 4);              \
  c##r##1 = vfmaq_laneq_f32(c##r##1, b1, r < 4 ? a0 : a1, r % 4);              \
  c##r##2 = vfmaq_laneq_f32(c##r##2, b2, r < 4 ? a0 : a1, r % 4);
#define STORE(r)                                                               \
  vst1q_f32(out + 12 * r, c##r##0);                                            \
  vst1q_f32(out + 12 * r + 4, c##r##1);                                        \
  vst1q_f32(out + 12 * r + 8, c##r##2);

void kernel(float *restrict out, const float *a, const float *b, long n) {
  EIGHT(DECLARE)
  for (long k = 0; k < n / 32; ++k, a += 8, b += 12) {
    float32x4_t a0 = vld1q_f32(a), a1 = vld1q_f32(a + 4);
    float32x4_t b0 = vld1q_f32(b), b1 = vld1q_f32(b + 4), b2 = vld1q_f32(b + 8);
    EIGHT(UPDATE)
  }
  EIGHT(STORE)
}
