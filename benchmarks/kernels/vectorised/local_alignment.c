// Smith-Waterman scores of two texts, an antidiagonal at a time.
// Inputs: text text
// Held out: yes
// Flags: -O3
#include <stdint.h>

static int16_t greater(int16_t x, int16_t y) { return x > y ? x : y; }

void kernel(int16_t *restrict out, const char *a, const char *b, long n) {
  enum { PITCH = 512 };
  long width = n / 10;
  int16_t best = 0;
  for (long d = 2; d < 40; ++d) {
    int16_t *now = out + d * PITCH;
    const int16_t *last = now - PITCH, *before = last - PITCH;
    for (long i = 1; i < width; ++i) {
      int16_t step = a[i] == b[width + d - i] ? 3 : -1;
      int16_t gap = greater(last[i], last[i - 1]) - 2;
      now[i] = greater(greater(before[i - 1] + step, gap), 0);
      best = greater(best, now[i]);
    }
  }
  out[0] = best;
}
