// A matrix product in three plain loops.
// Inputs: f32 f32
// Flags: -O3 -ffast-math

void kernel(float *restrict out, const float *a, const float *b, long n) {
  long columns = n / 16, depth = n / 512;
  for (long i = 0; i < depth; ++i)
    for (long k = 0; k < depth; ++k)
      for (long j = 0; j < columns; ++j)
        out[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}
