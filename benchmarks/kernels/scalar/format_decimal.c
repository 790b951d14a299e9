// Prints numbers: division by ten and a local buffer.
// Inputs: bytes
#include <stdint.h>

void kernel(char *restrict out, const int32_t *a, const void *b, long n) {
  for (long i = 0; i < n / 4; ++i) {
    char digits[12];
    int count = 0;
    uint32_t v = a[i] < 0 ? -(uint32_t)a[i] : a[i];
    do
      digits[count++] = '0' + v % 10;
    while (v /= 10);
    if (a[i] < 0)
      *out++ = '-';
    while (count)
      *out++ = digits[--count];
    *out++ = ' ';
  }
}
