// A floating-point reduction that must keep its order.
// Inputs: f32 f32

void kernel(float *restrict out, const float *a, const float *b, long n) {
  float sum = 0;
  for (long i = 0; i < n; ++i) {
    float difference = a[i] - b[i];
    sum += difference * difference;
  }
  *out = sum;
}
