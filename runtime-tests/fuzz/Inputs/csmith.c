// Runs a batch of Csmith programs, and prints the checksum of each, or the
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
