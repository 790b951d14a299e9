// A widening dot product.
// Inputs: bytes bytes
#include <stdint.h>

void kernel(int32_t *restrict out, const int8_t *a, const int8_t *b, long n) {
  int32_t sum = 0;
  for (long i = 0; i < n; ++i)
    sum += a[i] * b[i];
  *out = sum;
}
