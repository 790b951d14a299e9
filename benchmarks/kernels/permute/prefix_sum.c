// A running sum by doubling shifts within a register.
// Inputs: bytes
// Held out: yes
#include <arm_sve.h>

void kernel(uint32_t *restrict out, const uint32_t *a, const void *b, long n) {
  svbool_t all = svptrue_b32();
  svuint32_t carry = svdup_u32(0);
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svuint32_t v = svld1(p, a + i);
    v = svadd_x(all, v, svinsr(v, 0));
    for (uint64_t step = 2; step < svcntw(); step *= 2)
      v = svadd_x(all, v,
                  svsplice(svwhilelt_b32_u64(0, step), svdup_u32(0), v));
    v = svadd_x(all, v, carry);
    svst1(p, out + i, v);
    carry = svdup_u32(svlastb(all, v));
  }
}
