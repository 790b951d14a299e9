// A loop with two exits that walks downwards.
// Inputs: bytes
#include <stdint.h>

void kernel(int32_t *restrict out, const int32_t *a, const void *b, long n) {
  for (int i = 0; i < n / 16; ++i) {
    int j = i;
    for (; j > 0 && out[j - 1] > a[i]; --j)
      out[j] = out[j - 1];
    out[j] = a[i];
  }
}
