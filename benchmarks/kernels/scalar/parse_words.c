// Splits text into words and numbers: short, unpredictable branches.
// Inputs: text
// Held out: yes
#include <stdint.h>

void kernel(uint32_t *restrict out, const char *text, const void *b, long n) {
  while (*text) {
    uint32_t value = 0;
    if (*text >= '0' && *text <= '9') {
      while (*text >= '0' && *text <= '9')
        value = 10 * value + (*text++ - '0');
      *out++ = value;
    } else if (*text >= 'a' && *text <= 'z') {
      while (*text >= 'a' && *text <= 'z')
        value = 31 * value + *text++;
      *out++ = value | 1u << 31;
    } else {
      ++text;
    }
  }
}
