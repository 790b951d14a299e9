// Calls each kernel named on the command line once, on ordinary numbers,
// between the marks that count.c knows. Usage: complex ELEMENTS KERNEL...

// Lint: -Iruntime-tests/complex/Inputs
#include "batch.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef void Kernel(struct MemRef *, struct MemRef *, struct MemRef *);

static struct MemRef randomArray(long Count, int IsDouble) {
  void *Data = malloc(2 * Count * sizeof(double));
  for (long I = 0; I < 2 * Count; ++I) {
    double Part = 8 * drand48() - 4;
    if (IsDouble)
      ((double *)Data)[I] = Part;
    else
      ((float *)Data)[I] = Part;
  }
  return (struct MemRef){Data, Data, 0, Count, 1};
}

int main(int Argc, char **Argv) {
  struct MemRef Arrays[2][3];
  for (int I = 0; I < 6; ++I)
    Arrays[I / 3][I % 3] = randomArray(atol(Argv[1]), I / 3);
  for (int I = 2; I < Argc; ++I) {
    char Symbol[64];
    snprintf(Symbol, sizeof Symbol, "_mlir_ciface_%s", Argv[I]);
    Kernel *Run = (Kernel *)dlsym(RTLD_DEFAULT, Symbol);
    struct MemRef *Operands = Arrays[strstr(Argv[I], "f64") != NULL];
    getppid();
    Run(&Operands[0], &Operands[1], &Operands[2]);
    getppid();
  }
}
