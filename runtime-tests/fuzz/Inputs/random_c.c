// Runs a batch of random C programs, and prints the checksum of each, or the
// signal that ended it. The argument is each one's time in milliseconds.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "guard.h"

// Ends with a null pointer.
extern int (*const programs[])(void);

uint64_t crc32_context;

void transparent_crc(uint64_t value, const char *name, int verbose) {
  crc32_context =
      (crc32_context ^ crc32_context >> 29) * 0x9e3779b97f4a7c15 + value;
}

// The rest serves the programs of loops.py.
void hash_bytes(const uint8_t *bytes, long count) {
  while (count--)
    transparent_crc(*bytes++, 0, 0);
}

#define DEFINE_FILL(name, type, value)                                         \
  void name(type *out, long count, uint64_t state) {                           \
    while (count--) {                                                          \
      state = state * 6364136223846793005u + 1;                                \
      int8_t random = state >> 56;                                             \
      *out++ = value;                                                          \
    }                                                                          \
  }
DEFINE_FILL(fill_bytes, uint8_t, state >> 40 & 3 ? random : random >> 7)
DEFINE_FILL(fill_float, float, random / 4.0f)
DEFINE_FILL(fill_double, double, random / 4.0)
DEFINE_FILL(fill__Float16, _Float16, random / 4.0f)

int main(int argc, char **argv) {
  catch_signals();
  for (volatile int i = 0; programs[i]; ++i) {
    crc32_context = 1;
    limit_time(atoi(argv[1]));
    int status = sigsetjmp(escape, 1);
    if (!status)
      programs[i]();
    limit_time(0);
    if (status)
      printf("signal-%d\n", status);
    else
      printf("%016llx\n", (unsigned long long)crc32_context);
  }
}
