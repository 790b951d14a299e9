// The position and payload of the last small key.
// Inputs: index bytes
#include <arm_sve.h>

void kernel(uint32_t *restrict out, const uint32_t *a, const uint32_t *b,
            long n) {
  uint32_t position = -1;
  svuint32_t payload = svdup_u32(0);
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svbool_t hit = svcmplt(p, svld1(p, a + i), 100);
    position = svclastb(hit, position, svindex_u32(i, 1));
    payload = svclastb(hit, payload, svld1(hit, b + i));
  }
  out[0] = position;
  out[1] = svlastb(svptrue_b32(), payload);
}
