// Signed and unsigned division by constants.
// Inputs: bytes bytes
// Held out: yes
#include <stdint.h>

void kernel(uint32_t *restrict out, const int32_t *a, const uint32_t *b,
            long n) {
  for (long i = 0; i < n; ++i)
    out[i] = a[i] / 7 + b[i] % 10 + a[i] / 16;
}
