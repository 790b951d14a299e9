// The usual predicated loop, closed by a test of the predicate.
// Inputs: f64 f64
#include <arm_sve.h>

void kernel(double *restrict out, const double *a, const double *b, long n) {
  double scale = b[n];
  long i = 0;
  svbool_t p = svwhilelt_b64(i, n);
  do {
    svst1(p, out + i, svmla_x(p, svld1(p, b + i), svld1(p, a + i), scale));
    i += svcntd();
    p = svwhilelt_b64(i, n);
  } while (svptest_first(svptrue_b64(), p));
}
