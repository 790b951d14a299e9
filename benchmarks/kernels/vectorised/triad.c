// STREAM's triad.
// Inputs: f64 f64

void kernel(double *restrict out, const double *a, const double *b, long n) {
  for (long i = 0; i < n; ++i)
    out[i] = a[i] + 3.0 * b[i];
}
