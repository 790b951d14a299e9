// Moves particles for some steps, and reflects them from two walls.
// Inputs: f64 f64
// Held out: yes
void kernel(double *restrict out, const double *a, const double *b, long n) {
  double *position = out, *speed = out + n;
  for (long i = 0; i < n; ++i) {
    position[i] = a[i];
    speed[i] = b[i];
  }
  for (int step = 0; step < 4; ++step)
    for (long i = 0; i < n; ++i) {
      double next = position[i] + 0.25 * speed[i];
      if (next < -8 || next > 8)
        speed[i] *= -0.5;
      else
        position[i] = next;
    }
}
