// Pairwise forces on structures of doubles.
// Inputs: f64
// Held out: yes

struct Body {
  double x, y, z, mass;
};

void kernel(struct Body *out, const struct Body *a, const void *b, long n) {
  for (long i = 0; i < n / 64; ++i)
    for (long j = 0; j < i; ++j) {
      double dx = a[i].x - a[j].x, dy = a[i].y - a[j].y, dz = a[i].z - a[j].z;
      double square = dx * dx + dy * dy + dz * dz + 0.5;
      double force = a[j].mass / (square * __builtin_sqrt(square));
      out[i].x -= dx * force;
      out[i].y -= dy * force;
      out[i].z -= dz * force;
    }
}
