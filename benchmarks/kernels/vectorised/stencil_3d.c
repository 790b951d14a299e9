// A seven-point stencil with a coefficient for each cell.
// Inputs: f32 f32
// Held out: yes
// Flags: -O3

void kernel(float *restrict out, const float *a, const float *b, long n) {
  int width = n / 16, plane = 8 * width;
  for (int z = 1; z < 7; ++z)
    for (int y = 1; y < 7; ++y)
      for (int x = 1; x < width - 1; ++x) {
        int i = z * plane + y * width + x;
        out[i] = b[i] * a[i] + a[i - 1] + a[i + 1] + a[i - width] +
                 a[i + width] + a[i - plane] + a[i + plane];
      }
}
