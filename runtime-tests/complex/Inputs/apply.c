// Applies the kernels of kernels.py to the batches on standard input. Link
// with -rdynamic, as they are found by name.

#include "batch.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef void Kernel(struct MemRef *, struct MemRef *, struct MemRef *);

int main(void) {
  struct Batch B;
  while (fread(&B, sizeof B, 1, stdin)) {
    char Symbol[64];
    snprintf(Symbol, sizeof Symbol, "_mlir_ciface_%s", B.Kernel);
    Kernel *Run = (Kernel *)dlsym(RTLD_DEFAULT, Symbol);
    size_t Bytes = B.Count * 2 * B.PartSize;
    char *Data = calloc(3, Bytes);
    if (!Run || fread(Data, Bytes, 2, stdin) != 2)
      return 1;
    struct MemRef Arrays[3];
    for (int I = 0; I < 3; ++I)
      Arrays[I] = (struct MemRef){Data, Data + I * Bytes, 0, B.Count, 1};
    Run(&Arrays[0], &Arrays[1], &Arrays[2]);
    fwrite(Data + 2 * Bytes, Bytes, 1, stdout);
    free(Data);
  }
}
