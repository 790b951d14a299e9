// Schoolbook multiplication with 128-bit carries.
// Inputs: bytes bytes
// Held out: yes
#include <stdint.h>

void kernel(uint64_t *restrict out, const uint64_t *a, const uint64_t *b,
            long n) {
  long limbs = n / 64;
  for (long i = 0; i < limbs; ++i) {
    uint64_t carry = 0;
    for (long j = 0; j < limbs; ++j) {
      unsigned __int128 t = (unsigned __int128)a[i] * b[j] + out[i + j] + carry;
      out[i + j] = t;
      carry = t >> 64;
    }
    out[i + limbs] = carry;
  }
}
