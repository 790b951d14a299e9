// Compares the functions that blocks.py writes with the C library.
#include <stdio.h>
#include <string.h>

struct Case {
  _Bool (*Run)(void *To, const void *From, int Byte);
  int Kind, Size;
};
extern const struct Case cases[];

static unsigned char Got[1024], Wanted[1024];

static int comparesRight(const struct Case *C) {
  unsigned char *A = Got + 1, *B = Got + 515;
  memcpy(B, A, C->Size);
  int Right = C->Run(A, B, 0);
  for (int I = 0; I != C->Size; ++I) {
    B[I] ^= 16;
    Right &= !C->Run(A, B, 0);
    B[I] ^= 16;
  }
  return Right;
}

static int writesRight(const struct Case *C, int To, int From) {
  if (strchr("stpz", C->Kind))
    memset(Wanted + To, C->Kind == 'z' ? 0 : 0xa7, C->Size);
  else
    memmove(Wanted + To, Wanted + From, C->Size);
  C->Run(Got + To, Got + From, 0x5ca7);
  return !memcmp(Got, Wanted, sizeof Got);
}

int main(void) {
  int Failures = 0;
  for (const struct Case *C = cases; C->Run; ++C) {
    for (int I = 0; I != sizeof Got; ++I)
      Got[I] = Wanted[I] = I * 37 + I / 256;
    int Right = C->Kind == '=' ? comparesRight(C) : writesRight(C, 3, 601);
    if (C->Kind == 'm')
      Right &= writesRight(C, 40, 45) & writesRight(C, 447, 440);
    if (!Right)
      Failures += printf("kind %c, size %d is wrong\n", C->Kind, C->Size);
  }
  return Failures != 0;
}
