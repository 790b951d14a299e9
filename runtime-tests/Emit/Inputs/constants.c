// Checks what the program that constants.py prints has stored.
#include <arm_sve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run(char *buffer, long vscale);

void check(int index, const char *stored, long bytes, int size, uint64_t lane,
           uint64_t stride) {
  for (long at = 0; at != bytes; at += size, lane += stride) {
    if (memcmp(stored + at, &lane, size)) {
      printf("case %d: byte %ld does not start %#lx\n", index, at, lane);
      exit(1);
    }
  }
}

int main(void) {
  _Alignas(16) char buffer[256];
  run(buffer, svcntb() / 16);
}
