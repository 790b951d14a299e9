// Interleaved loads, widening products and a narrowing shift.
// Inputs: bytes
#include <stdint.h>

void kernel(uint8_t *restrict out, const uint8_t *a, const void *b, long n) {
  for (long i = 0; i < n; ++i)
    out[i] =
        (77 * a[3 * i] + 150 * a[3 * i + 1] + 29 * a[3 * i + 2] + 128) >> 8;
}
