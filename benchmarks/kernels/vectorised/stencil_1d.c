// A five-point stencil on a line.
// Inputs: f32
// Flags: -O3 -march=armv8.4-a+sve

void kernel(float *restrict out, const float *a, const void *b, long n) {
  for (int i = 2; i < n - 2; ++i)
    out[i] =
        0.125f * (a[i - 2] + a[i + 2]) + 0.25f * (a[i - 1] + a[i + 1]) + a[i];
}
