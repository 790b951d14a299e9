// The minimum, maximum and sum in one pass.
// Inputs: bytes
// Held out: yes
#include <stdint.h>

void kernel(int64_t *restrict out, const int16_t *a, const void *b, long n) {
  int16_t lo = INT16_MAX, hi = INT16_MIN;
  int32_t sum = 0;
  for (long i = 0; i < n; ++i) {
    lo = a[i] < lo ? a[i] : lo;
    hi = a[i] > hi ? a[i] : hi;
    sum += a[i];
  }
  out[0] = lo;
  out[1] = hi;
  out[2] = sum;
}
