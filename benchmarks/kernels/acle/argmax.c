// The first position of the largest element.
// Inputs: bytes
#include <arm_sve.h>

void kernel(uint32_t *restrict out, const int32_t *a, const void *b, long n) {
  svbool_t all = svptrue_b32();
  svint32_t best = svdup_s32(INT32_MIN);
  svuint32_t where = svdup_u32(0), index = svindex_u32(0, 1);
  for (long i = 0; i < n; i += svcntw()) {
    svbool_t p = svwhilelt_b32(i, n);
    svint32_t v = svld1(p, a + i);
    svbool_t better = svcmpgt(p, v, best);
    best = svsel(better, v, best);
    where = svsel(better, index, where);
    index = svadd_x(all, index, svcntw());
  }
  *out = svminv(svcmpeq(all, best, svmaxv(all, best)), where);
}
