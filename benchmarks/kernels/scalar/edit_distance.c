// Dynamic programming with a carried minimum.
// Inputs: text text

static int min(int x, int y) { return x < y ? x : y; }

void kernel(int *restrict row, const char *a, const char *b, long n) {
  int length = n / 48;
  for (int j = 0; j <= length; ++j)
    row[j] = j;
  for (int i = 1; i <= length; ++i) {
    int diagonal = row[0]++;
    for (int j = 1; j <= length; ++j) {
      int above = row[j];
      row[j] =
          min(min(above, row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
      diagonal = above;
    }
  }
}
