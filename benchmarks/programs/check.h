// What the programs share: seeded numbers and a check that ends the process.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                       \
  do {                                                                         \
    if (!(condition)) {                                                        \
      printf("%s:%d: failed: %s\n", __FILE_NAME__, __LINE__, #condition);      \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

static inline uint32_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return *state >> 32;
}
