//===- Harness.c - The program that riffle-run runs under QEMU ------------===//
//
// Reads trials from standard input. For each it calls every version of one
// function on the same inputs, and writes an Outcome and each version's results
// to standard output. Program.cpp compiles it with a table of the functions.
//
//===----------------------------------------------------------------------===//

#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

// In the order of Side, in Modules.h.
enum { Riffle, Llc, Zeros, Ones, NumSides };
// Each pointer is Lead bytes into a buffer that lies between unmapped pages.
enum { MaxPointers = 16, Lead = 4096, Size = 32768, Spacing = 1 << 20 };
enum { MaxFieldBytes = 1 << 16 };

// These two are as in Program.cpp.
struct Trial {
  uint32_t Subject, InputBytes, OutputBytes, NumPointers;
};
struct Outcome {
  int32_t Signals[2];
  int32_t Buffer, Offset;
  uint8_t Bytes[2][8];
};

struct Subject {
  void (*Call)(void *Version, void *Inputs, void *Outputs, void **Pointers);
  void *Versions[NumSides];
  int FloatBytes;
  int TimedOut;
};
extern struct Subject Subjects[];

static sigjmp_buf Escape;
static void *Pointers[MaxPointers];
static uint64_t Before[MaxPointers][Size / 8];
static uint64_t After[NumSides][MaxPointers][Size / 8];
static _Alignas(16) char Inputs[MaxFieldBytes],
    Outputs[NumSides][MaxFieldBytes];

static void escape(int Signal) { siglongjmp(Escape, Signal); }

static int setUp(void) {
  static char Stack[1 << 17];
  stack_t Alternate = {.ss_sp = Stack, .ss_size = sizeof Stack};
  struct sigaction Action = {.sa_handler = escape, .sa_flags = SA_ONSTACK};
  int Failed = sigaltstack(&Alternate, NULL);
  int Signals[] = {SIGSEGV, SIGBUS, SIGILL,   SIGTRAP,
                   SIGABRT, SIGFPE, SIGVTALRM};
  for (size_t I = 0; I != sizeof Signals / sizeof *Signals; ++I)
    Failed |= sigaction(Signals[I], &Action, NULL);

  char *Arena = mmap(NULL, (MaxPointers + 1) * Spacing, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int P = 0; P != MaxPointers; ++P) {
    char *Buffer = Arena + (P + 1) * Spacing - Spacing / 2;
    Failed |= mprotect(Buffer, Size, PROT_READ | PROT_WRITE);
    Pointers[P] = Buffer + Lead;
  }
  return Failed;
}

// Each 16 bits start with 0x3f, 0x40, 0xbf or 0xc0, so that floats of every
// size are ordinary numbers.
static void fillBuffers(uint64_t State) {
  for (int P = 0; P != MaxPointers; ++P)
    for (int I = 0; I != Size / 8; ++I) {
      State = State * 6364136223846793005 + 1442695040888963407;
      uint64_t Bits = State ^ State >> 32;
      Before[P][I] = (Bits & 0x81ff81ff81ff81ff) + 0x3f003f003f003f00;
    }
}

// Gives the signal that stopped the call, or 0.
static int call(struct Subject *S, int Side, struct Trial *T) {
  for (uint32_t P = 0; P != T->NumPointers; ++P)
    memcpy((char *)Pointers[P] - Lead, Before[P], Size);
  memset(Outputs[Side], 0, T->OutputBytes);
  // Riffle's code gets longer, as it runs only if llc's has finished.
  struct itimerval Limit = {.it_value.tv_sec = Side == Riffle ? 5 : 1},
                   Off = {0};
  int Signal = sigsetjmp(Escape, 1);
  if (!Signal) {
    setitimer(ITIMER_VIRTUAL, &Limit, NULL);
    S->Call(S->Versions[Side], Inputs, Outputs[Side], Pointers);
  }
  setitimer(ITIMER_VIRTUAL, &Off, NULL);
  for (uint32_t P = 0; P != T->NumPointers; ++P)
    memcpy(After[Side][P], (char *)Pointers[P] - Lead, Size);
  S->TimedOut |= Signal == SIGVTALRM;
  return Signal;
}

// Whether the words differ only in lanes that are quiet NaNs in both. Bit n of
// FloatBytes says that the function has floats of n bytes.
static int differInNaNs(uint64_t A, uint64_t B, int FloatBytes) {
  for (int Bytes = 2; Bytes <= 8; Bytes *= 2) {
    uint64_t Lane = UINT64_MAX >> (64 - 8 * Bytes);
    uint64_t NaN = Bytes == 2   ? 0x7e00
                   : Bytes == 4 ? 0x7fc00000
                                : 0xfffULL << 51;
    int Same = FloatBytes >> Bytes & 1;
    for (int Shift = 0; Shift != 64; Shift += 8 * Bytes)
      Same &= !((A ^ B) >> Shift & Lane) || ((A & B) >> Shift & NaN) == NaN;
    if (Same)
      return 1;
  }
  return 0;
}

static void compareBuffers(struct Subject *S, struct Trial *T,
                           struct Outcome *O) {
  for (uint32_t P = 0; P != T->NumPointers; ++P)
    for (int I = 0; I != Size / 8; ++I) {
      uint64_t Ours = After[Riffle][P][I], Theirs = After[Llc][P][I];
      if (Ours == Theirs || differInNaNs(Ours, Theirs, S->FloatBytes))
        continue;
      if (S->Versions[Zeros] &&
          (After[Zeros][P][I] != Theirs || After[Ones][P][I] != Theirs))
        continue;
      O->Buffer = P;
      O->Offset = 8 * I - Lead;
      memcpy(O->Bytes[Riffle], &Ours, 8);
      memcpy(O->Bytes[Llc], &Theirs, 8);
      return;
    }
}

static struct Outcome runTrial(struct Trial *T) {
  struct Subject *S = &Subjects[T->Subject];
  struct Outcome O = {.Buffer = -1,
                      .Signals[Llc] = S->TimedOut ? SIGVTALRM : 0};
  for (int Side = Llc; Side != NumSides && !O.Signals[Llc]; ++Side)
    if (S->Versions[Side])
      O.Signals[Llc] = call(S, Side, T);
  if (!O.Signals[Llc] && !(O.Signals[Riffle] = call(S, Riffle, T)))
    compareBuffers(S, T, &O);
  return O;
}

int main(void) {
  uint64_t Seed;
  if (setUp() || !fread(&Seed, sizeof Seed, 1, stdin))
    return 1;
  fillBuffers(Seed);
  for (struct Trial T; fread(&T, sizeof T, 1, stdin);) {
    if (fread(Inputs, 1, T.InputBytes, stdin) != T.InputBytes)
      return 1;
    struct Outcome O = runTrial(&T);
    fwrite(&O, sizeof O, 1, stdout);
    for (int Side = 0; Side != NumSides; ++Side)
      fwrite(Outputs[Side], 1, T.OutputBytes, stdout);
  }
  return fflush(stdout) != 0;
}
