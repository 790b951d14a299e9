// The sums of absolute differences of 16 x 16 blocks.
// Inputs: bytes bytes
// Flags: -O3
#include <stdint.h>

void kernel(uint32_t *restrict out, const uint8_t *a, const uint8_t *b,
            long n) {
  long stride = n / 16;
  for (long block = 0; block < n / 128; ++block) {
    uint32_t sum = 0;
    for (long y = 0; y < 16; ++y)
      for (long x = 0; x < 16; ++x)
        sum += __builtin_abs(a[y * stride + x] - b[y * stride + x + block]);
    out[block] = sum;
  }
}
