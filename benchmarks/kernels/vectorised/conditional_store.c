// A loop that needs masked loads and stores.
// Inputs: bytes bytes
// Flags: -O3 -march=armv8.4-a+sve
#include <stdint.h>

void kernel(int32_t *restrict out, const int32_t *a, const int32_t *b, long n) {
  for (long i = 0; i < n; ++i)
    if (a[i] > 0)
      out[i] = (a[i] >> 3) - (b[i] >> 2);
}
