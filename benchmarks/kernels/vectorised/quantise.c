// Scales, rounds and saturates floats to bytes.
// Inputs: f32
#include <stdint.h>

void kernel(int8_t *restrict out, const float *a, const void *b, long n) {
  for (long i = 0; i < n; ++i) {
    int32_t v = __builtin_rintf(a[i] * 20.5f);
    out[i] = v < -128 ? -128 : v > 127 ? 127 : v;
  }
}
