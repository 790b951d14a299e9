// Prints a hash of what each caller from convention.py leaves in its buffers.
#include <stdio.h>

enum { Size = 4096 };

extern void (*const callers[])(void *, void *);

int main(void) {
  static _Alignas(256) unsigned char Buffers[2 * Size];
  for (int N = 0; callers[N]; ++N) {
    for (unsigned I = 0; I != 2 * Size; ++I)
      Buffers[I] = (I + N) * (I + 7) * 2654435761U >> 26;
    callers[N](Buffers, Buffers + Size);
    unsigned Hash = 0;
    for (int I = 0; I != 2 * Size; ++I)
      Hash = Hash * 31 + Buffers[I];
    printf("caller%d %x\n", N, Hash);
  }
}
