// For each block of inputs on standard input, calls every case that may run at
// the vscale given as the argument, and writes its results. See harness.py.
#include <stdio.h>
#include <stdlib.h>

enum { Slot = 256, NumInputs = 12, MaxResults = 32 };

extern const int NumCases;
extern const struct Case {
  void (*Run)(const char *Inputs, char *Results);
  int NumResults, MinVScale, MaxVScale;
} Cases[];

int main(int Argc, char **Argv) {
  static _Alignas(Slot) char Inputs[NumInputs * Slot],
      Results[MaxResults * Slot];
  int VScale = Argc == 2 ? atoi(Argv[1]) : 0;
  while (fread(Inputs, sizeof Inputs, 1, stdin))
    for (const struct Case *C = Cases; C != Cases + NumCases; ++C)
      if (C->MinVScale <= VScale && VScale <= C->MaxVScale) {
        C->Run(Inputs, Results);
        fwrite(Results, Slot, C->NumResults, stdout);
      }
  return 0;
}
