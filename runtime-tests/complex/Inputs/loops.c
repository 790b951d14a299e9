// Runs the functions of loops.mlir on many lengths and placements. Prints a
// hash of the memory after each function or, given a file of such lines,
// compares with it.

#include "batch.h"
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define LOOPS(X)                                                               \
  X(dense), X(contracted), X(real_result), X(split_parts), X(affine),          \
      X(narrow_counter), X(run_time_strides), X(indirect), X(reloaded),        \
      X(branches), X(booleans), X(bitcasts), X(powers), X(horner), X(calls),   \
      X(parts_f16), X(parts_bf16), X(parts_f64), X(mixed_f64), X(named),       \
      X(generic), X(parallel), X(matmul), X(scattered)

typedef void Loop(struct MemRef *, struct MemRef *, struct MemRef *, int64_t);
#define SYMBOL(Name) _mlir_ciface_##Name
#define ENTRY(Name) {#Name, SYMBOL(Name)}
Loop LOOPS(SYMBOL);
static const struct {
  const char *Name;
  Loop *Run;
} Loops[] = {LOOPS(ENTRY)};

enum { Page = 65536, Longest = 1100, Spacing = 16 * Longest + 64 };

/// Small integers, and from some point on also values that take rare branches.
static void fill(float *Numbers, int Count, int FirstRare) {
  static const float Rare[] = {0, 3e30f, -2e-30f, 1e-40f};
  uint32_t State = 1;
  for (int I = 0; I < Count; ++I) {
    State = State * 1664525 + 1013904223;
    int Small = (int)(State >> 29) - 4;
    Numbers[I] = I >= FirstRare && (State >> 8) % 16 == 0
                     ? Rare[Small & 3]
                     : Small + (Small >= 0);
  }
}

/// The signs and payloads of NaNs are not specified, so all count as one.
static uint64_t hash(uint64_t Hash, const char *Name, const char *Bytes,
                     int Count) {
  int Size = strstr(Name, "f64") ? 8 : strstr(Name, "f16") ? 2 : 4;
  uint64_t Infinity = Size == 8              ? 0x7ff0000000000000
                      : Size == 4            ? 0x7f800000
                      : strstr(Name, "bf16") ? 0x7f80
                                             : 0x7c00;
  for (int I = 0; I < Count; I += Size) {
    uint64_t Bits = Size == 8   ? *(const uint64_t *)(Bytes + I)
                    : Size == 4 ? *(const uint32_t *)(Bytes + I)
                                : *(const uint16_t *)(Bytes + I);
    int IsNaN = (Bits & ~(1ull << (8 * Size - 1))) > Infinity;
    Hash = (Hash ^ Hash >> 32 ^ (IsNaN ? 1 : Bits)) * 0x100000001b3;
  }
  return Hash;
}

static void run(Loop *Run, char *A, char *B, char *Out, int Count) {
  struct MemRef Arrays[] = {
      {A, A, 0, Spacing, 1}, {B, B, 0, Spacing, 1}, {Out, Out, 0, Spacing, 1}};
  Run(&Arrays[0], &Arrays[1], &Arrays[2], Count);
}

static uint64_t exercise(const char *Name, Loop *Run, char *Memory) {
  static const int Counts[] = {0, 1, 2, 3, 7, 12, 13, 14, 33, 64, 130, Longest};
  uint64_t Hash = 0;
  int Exact = !strcmp(Name, "contracted");
  for (unsigned C = 0; C < sizeof Counts / sizeof *Counts; ++C) {
    int Count = Counts[C], Size = 16 * Count + 96;
    char *A = Memory + 16;
    // Apart, in place, and one element ahead of and behind the input.
    char *Outs[] = {A + 2 * Size, A, A + 8, A - 8};
    for (int O = 0; O < (Count == Longest || Exact ? 2 : 4); ++O) {
      fill((float *)Memory, 3 * Size / 4, Exact ? Size : Count + Count / 4);
      fill((float *)(A + Size), Size / 4, Size);
      run(Run, A, A + Size + 8, Outs[O], Count);
      Hash = hash(Hash, Name, Memory, 3 * Size);
    }
  }
  return Hash;
}

int main(int Argc, char **Argv) {
  char *Memory = mmap(0, 2 * Page, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  // The last vector must not touch what lies beyond its arrays.
  mprotect(Memory + Page, Page, PROT_NONE);
  for (int Count = 0; Count < 70; ++Count) {
    char *Last = Memory + Page - 8 * Count;
    run(_mlir_ciface_dense, Last, Last, Last, Count);
  }

  FILE *Expected = Argc > 1 ? fopen(Argv[1], "r") : NULL;
  int Wrong = 0;
  for (unsigned I = 0; I < sizeof Loops / sizeof *Loops; ++I) {
    char Line[64], Wanted[64];
    snprintf(Line, sizeof Line, "%s %lx\n", Loops[I].Name,
             exercise(Loops[I].Name, Loops[I].Run, Memory));
    if (Argc == 1) {
      fputs(Line, stdout);
    } else if (!fgets(Wanted, sizeof Wanted, Expected) ||
               strcmp(Line, Wanted)) {
      printf("%s differs from the scalar code\n", Loops[I].Name);
      Wrong = 1;
    }
  }
  return Wrong;
}
