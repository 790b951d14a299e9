// Converts ASCII letters and counts the spaces.
// Inputs: text
#include <stdint.h>

void kernel(uint8_t *restrict out, const uint8_t *a, const void *b, long n) {
  uint8_t spaces = 0;
  for (long i = 0; i < n; ++i) {
    out[i] = a[i] >= 'a' && a[i] <= 'z' ? a[i] - 32 : a[i];
    spaces += a[i] == ' ';
  }
  out[n] = spaces;
}
