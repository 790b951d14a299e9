// A table-driven checksum.
// Inputs: bytes bytes
#include <stdint.h>

void kernel(uint32_t *restrict out, const uint8_t *a, const uint32_t *table,
            long n) {
  uint32_t crc = -1;
  for (long i = 0; i < n; ++i)
    crc = table[(crc ^ a[i]) & 255] ^ (crc >> 8);
  *out = ~crc;
}
