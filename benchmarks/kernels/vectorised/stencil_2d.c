// A Jacobi sweep on a grid whose width is known at run time.
// Inputs: f64

void kernel(double *out, const double *a, const void *b, long n) {
  long width = n / 16;
  for (long y = 1; y < 23; ++y)
    for (long x = 1; x < width - 1; ++x) {
      long i = y * width + x;
      out[i] = 0.25 * (a[i - 1] + a[i + 1] + a[i - width] + a[i + width]);
    }
}
