// An indexed load in a plain loop.
// Inputs: index f32
// Flags: -mcpu=neoverse-v1
#include <stdint.h>

void kernel(float *restrict out, const int32_t *index, const float *b, long n) {
  for (long i = 0; i < n; ++i)
    out[i] = b[index[i]] * b[i] + 1;
}
