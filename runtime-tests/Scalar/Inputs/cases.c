// Runs the functions that integers.py writes, and reports wrong results.
#include <stdio.h>
#include <string.h>

struct Case {
  void (*Run)(void *Out, const void *In, const void *Table);
  // For each trial, its input and then the expected output.
  const unsigned char *Data;
  int InBytes, OutBytes, Trials;
};

extern const struct Case cases[];
extern const int num_cases;
_Alignas(16) unsigned char table[1 << 17];

static void show(const char *Label, const unsigned char *Bytes, int Count) {
  printf(" %s ", Label);
  while (Count--)
    printf("%02x", Bytes[Count]);
}

int main(void) {
  for (unsigned long I = 0; I != sizeof table; ++I)
    table[I] = I * 2654435761 >> 13;
  int Failures = 0;
  for (int I = 0; I != num_cases; ++I) {
    const struct Case *C = &cases[I];
    for (int Trial = 0; Trial != C->Trials; ++Trial) {
      const unsigned char *In = C->Data + Trial * (C->InBytes + C->OutBytes);
      _Alignas(16) unsigned char Out[64];
      C->Run(Out, In, table + sizeof table / 2);
      if (!memcmp(Out, In + C->InBytes, C->OutBytes))
        continue;
      printf("f%d:", I);
      show("input", In, C->InBytes);
      show("gives", Out, C->OutBytes);
      show("instead of", In + C->InBytes, C->OutBytes);
      putchar('\n');
      ++Failures;
      break;
    }
  }
  printf("%d functions, %d wrong\n", num_cases, Failures);
  return Failures != 0;
}
