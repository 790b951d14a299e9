// Runs each cell that generate.py made on the inputs in the file that the
// argument names, and compares with the answers in it.

#include "answers.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef unsigned __int128 Bits;

struct Cell {
  void (*Run)(const void *, const void *, const void *, void *);
  uint32_t Operation;
  uint16_t Lanes;
  uint8_t Scalable, Vector;
};
extern const struct Cell Cells[];

struct Answers {
  struct Header H;
  const uint8_t *Operands[3], *Result, *Other, *Defined;
};

static const uint8_t *readAnswers(const uint8_t *At, struct Answers *A) {
  memcpy(&A->H, At, sizeof A->H);
  At += sizeof A->H;
  for (int I = 0; I != 3; At += A->H.Count * A->H.OperandBytes[I++])
    A->Operands[I] = At;
  A->Result = At;
  A->Other = A->Result + A->H.Count * A->H.ResultBytes;
  A->Defined = A->Other + A->H.Count * A->H.ResultBytes;
  return A->Defined + A->H.Count;
}

static int isClose(const struct Header *H, const void *Got, const void *Want) {
  if (!memcmp(Got, Want, H->ResultBytes))
    return 1;
  if (!H->ExponentBits)
    return 0;
  Bits X = 0, Y = 0, Sign = (Bits)1 << (8 * H->ResultBytes - 1);
  memcpy(&X, Got, H->ResultBytes);
  memcpy(&Y, Want, H->ResultBytes);
  Bits One = Sign >> H->ExponentBits, Infinity = Sign - One;
  if ((Y & ~Sign) > Infinity)
    return (X & ~Sign) >= Infinity + One / 2;
  return (X & ~Sign) <= Infinity && (X > Y ? X - Y : Y - X) <= H->Tolerance;
}

static void printElement(const char *Label, const uint8_t *At, unsigned Bytes) {
  printf(" %s", Label);
  while (Bytes--)
    printf("%02x", At[Bytes]);
}

static void report(const struct Cell *C, const struct Answers *A, unsigned I,
                   const uint8_t *Got) {
  printf("%s, %s%u lanes:", A->H.Name, C->Scalable ? "vscale x " : "",
         C->Vector ? C->Lanes : 0);
  for (int J = 0; J != 3 && A->H.OperandBytes[J]; ++J)
    printElement("", A->Operands[J] + I * A->H.OperandBytes[J],
                 A->H.OperandBytes[J]);
  printElement("gives ", Got, A->H.ResultBytes);
  printElement("and not ", A->Result + I * A->H.ResultBytes, A->H.ResultBytes);
  printf("\n");
}

static int check(const struct Cell *C, const struct Answers *A, unsigned VScale,
                 uint8_t *Got) {

  const uint8_t *Bytes = A->H.OperandBytes;
  unsigned Lanes = C->Lanes * (C->Scalable ? VScale : 1);
  unsigned Size = A->H.ResultBytes, End = A->H.Count / Lanes * Lanes;
  memset(Got, 0xa5, End * Size);
  for (unsigned I = 0; I != End; I += Lanes)
    C->Run(A->Operands[0] + I * Bytes[0], A->Operands[1] + I * Bytes[1],
           A->Operands[2] + I * Bytes[2], Got + I * Size);
  if (End && !memcmp(Got, A->Result, End * Size))
    return 1;
  for (unsigned I = 0; I != End; ++I)
    if (A->Defined[I] &&
        !isClose(&A->H, Got + I * Size, A->Result + I * Size) &&
        !isClose(&A->H, Got + I * Size, A->Other + I * Size)) {
      report(C, A, I, Got + I * Size);
      return 0;
    }
  return End != 0;
}

int main(int Argc, char **Argv) {
  int File = open(Argv[Argc - 1], O_RDONLY);
  const uint8_t *Next =
      mmap(0, lseek(File, 0, SEEK_END), PROT_READ, MAP_PRIVATE, File, 0);
  unsigned VScale = (prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) / 16;
  unsigned Read = 0, Wrong = 0;
  struct Answers A;
  uint8_t *Got = NULL;
  const struct Cell *C = Cells;
  for (; C->Run; ++C) {
    for (; Read <= C->Operation; ++Read)
      Next = readAnswers(Next, &A);
    Got = realloc(Got, A.H.Count * A.H.ResultBytes);
    Wrong += !check(C, &A, VScale, Got);
  }
  printf("%u of %td cells are wrong\n", Wrong, C - Cells);
  return Wrong != 0 || C == Cells;
}
