// Lower bounds in a table of squares: conditional selects.
// Inputs: index
#include <stdint.h>

void kernel(uint32_t *restrict out, const uint32_t *keys, const void *b,
            long n) {
  uint32_t *table = out + n;
  for (int i = 0; i < 256; ++i)
    table[i] = i * i / 16;
  for (long i = 0; i < n / 4; ++i) {
    int lo = 0, hi = 256;
    while (lo < hi) {
      int middle = (lo + hi) / 2;
      if (table[middle] < keys[i])
        lo = middle + 1;
      else
        hi = middle;
    }
    out[i] = lo;
  }
}
