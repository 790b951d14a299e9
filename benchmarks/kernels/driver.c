// Runs one kernel at the five vector lengths, and prints a checksum of its
// output at each. The arguments say what the kernel's two inputs hold.
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "../programs/check.h"

// An odd count leaves a tail at every length.
enum { COUNT = 4099, BYTES = 1 << 17 };

static union Buffer {
  uint8_t u8[BYTES];
  uint16_t u16[BYTES / 2];
  uint32_t u32[BYTES / 4];
  uint64_t u64[BYTES / 8];
  _Float16 f16[BYTES / 2];
  float f32[BYTES / 4];
  double f64[BYTES / 8];
} inputs[2], output;

// Each kernel declares the three pointers with its own element types.
void kernel(void *out, const void *a, const void *b, long n);

// A multiple of 1/4 in [-8, 8), which every floating-point type holds exactly.
static float small(uint32_t bits) { return (int)(bits % 64) / 4.0f - 8; }

static uint16_t to_bf16(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits >> 16;
}

#define FILL(name, field, value)                                               \
  if (strcmp(kind, name) == 0) {                                               \
    for (size_t i = 0; i < BYTES / sizeof *buffer->field; ++i)                 \
      buffer->field[i] = value;                                                \
    return;                                                                    \
  }

static void fill(union Buffer *buffer, const char *kind, uint64_t state) {
  static const char letters[] = "etaoinshrdlucmfwypvb    019,.;\nT";
  FILL("bytes", u32, next_random(&state))
  FILL("index", u32, next_random(&state) % COUNT)
  FILL("text", u8, i == COUNT ? 0 : letters[next_random(&state) % 32])
  FILL("bf16", u16, to_bf16(small(next_random(&state))))
  FILL("f16", f16, small(next_random(&state)))
  FILL("f32", f32, small(next_random(&state)))
  FILL("f64", f64, small(next_random(&state)))
  CHECK(!"a known kind of input");
}

int main(int argc, char **argv) {
  CHECK(argc <= 3);
  for (int i = 1; i < argc; ++i)
    fill(&inputs[i - 1], argv[i], i);
  for (int bytes = 16; bytes <= 256; bytes *= 2) {
    CHECK(prctl(PR_SVE_SET_VL, bytes) == bytes);
    // These two calls delimit the instruction count.
    getppid();
    kernel(&output, &inputs[0], &inputs[1], COUNT);
    getppid();
    uint64_t sum = 0;
    for (size_t i = 0; i < BYTES / 8; ++i) {
      sum = (sum ^ sum >> 29) * 0x9e3779b97f4a7c15 + output.u64[i];
      output.u64[i] = 0;
    }
    CHECK(sum != 0);
    printf("%d bits: %016llx\n", 8 * bytes, (unsigned long long)sum);
  }
}
