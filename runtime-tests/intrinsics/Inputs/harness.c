// Calls two compilations of each function on the same seeded registers and
// memory, and compares what they leave. compare.py writes cases.inc.
#include <arm_sve.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PageSize = 4096, MaxVector = 256, DataSize = 4 * PageSize, Rounds = 6 };

enum Trait {
  ActiveOnly = 1, // Inactive lanes of the result are undefined.
  Contiguous = 2, // Lanes are adjacent in memory.
  FirstFault = 4,
  Stores = 8
};

struct Case {
  const char *Name;
  void (*Expected)(void), (*Actual)(void);
  // A letter and a size in bytes for each argument register; see fill().
  const char *Arguments;
  char ResultBank;
  uint8_t ResultCount;
  uint8_t ResultBytes; // 0 for a whole scalable register.
  uint8_t NaNBytes;    // The size of floats whose NaNs may differ, or 0.
  uint8_t LaneBytes;   // The container that one predicate bit governs.
  uint8_t MemoryBytes; // For each lane.
  uint8_t Scale;       // Of a vector of offsets.
  uint8_t Traits;
};

#ifdef __clang_analyzer__
extern const struct Case Cases[1];
#else
#include "cases.inc"
#endif

struct Registers {
  uint64_t X[16];
  uint8_t Z[8][MaxVector];
  uint8_t P[5][MaxVector / 8]; // The last is the first-fault register.
};

void callWith(void (*Function)(void), const struct Registers *In,
              struct Registers *Out);
__asm__("callWith:\n"
        "  sub sp, sp, #80\n"
        "  stp x2, x30, [sp, #64]\n"
        "  mov x16, x0\n"
        "  mov x17, x1\n"
        "  .irp n, 0,1,2,3,4,5,6,7\n"
        "  ldr x9, [x17, #64 + 8 * \\n]\n"
        "  str x9, [sp, #8 * \\n]\n"
        "  ldr x\\n, [x17, #8 * \\n]\n"
        "  add x9, x17, #128 + 256 * \\n\n"
        "  ldr z\\n, [x9]\n"
        "  .endr\n"
        "  .irp n, 0,1,2,3\n"
        "  add x9, x17, #2176 + 32 * \\n\n"
        "  ldr p\\n, [x9]\n"
        "  .endr\n"
        "  setffr\n"
        "  blr x16\n"
        "  ldp x17, x30, [sp, #64]\n"
        "  stp x0, x1, [x17]\n"
        "  .irp n, 0,1,2,3\n"
        "  add x9, x17, #128 + 256 * \\n\n"
        "  str z\\n, [x9]\n"
        "  add x9, x17, #2176 + 32 * \\n\n"
        "  str p\\n, [x9]\n"
        "  .endr\n"
        "  rdffr p0.b\n"
        "  add x9, x17, #2304\n"
        "  str p0, [x9]\n"
        "  add sp, sp, #80\n"
        "  ret\n");

// 32-bit addresses reach this, but only if they are extended with zeros.
static struct {
  uint8_t Before[PageSize], Data[DataSize], Guard[PageSize];
} *const Memory = (void *)0xd0000000;
static uint8_t Original[DataSize], Wanted[DataSize];
static unsigned VectorBytes;

static uint64_t nextRandom(void) {
  static uint64_t State = 0x9e3779b97f4a7c15;
  State ^= State << 13;
  State ^= State >> 7;
  return State ^= State << 17;
}

static unsigned below(unsigned Limit) { return (nextRandom() >> 20) % Limit; }

static uint64_t someInteger(unsigned Bits) {
  switch (below(5)) {
  case 0:
    return below(5) - 2L;
  case 1:
    return below(2 * Bits + 5) - (Bits + 2L);
  case 2:
    return (1UL << (Bits - 1)) - below(3);
  case 3:
    return (int64_t)nextRandom() >> (64 - Bits + below(Bits));
  default:
    return nextRandom();
  }
}

static uint64_t someFloat(unsigned Bits, unsigned FractionBits) {
  uint64_t Sign = (uint64_t)below(2) << (Bits - 1);
  uint64_t Largest = (1UL << (Bits - 1 - FractionBits)) - 1;
  uint64_t Fraction = nextRandom() >> (64 - FractionBits);
  if (below(3) == 0)
    Fraction &= -1UL << (FractionBits - below(3));
  uint64_t Exponents[] = {0, Largest, below(Largest), Largest / 2 + below(3)};
  uint64_t Exponent =
      below(2) ? Exponents[below(4)] : Largest / 2 + below(14) - 4;
  return Sign | Exponent << FractionBits | Fraction;
}

// Integers, floats and bfloats, by their size.
static uint8_t Pools[3][9][2 * PageSize];

static void fillPools(void) {
  for (unsigned Size = 1; Size <= 8; Size *= 2)
    for (unsigned I = 0; I != sizeof Pools[0][0]; I += Size) {
      unsigned Fraction = Size == 8 ? 52 : Size == 4 ? 23 : Size == 2 ? 10 : 3;
      uint64_t Values[] = {someInteger(8 * Size), someFloat(8 * Size, Fraction),
                           someFloat(16, 7)};
      for (unsigned Kind = 0; Kind != 3; ++Kind)
        memcpy(&Pools[Kind][Size][I], &Values[Kind], Size);
    }
}

static void draw(void *To, unsigned Bytes, unsigned Kind, unsigned Size) {
  memcpy(To, &Pools[Kind][Size][Size * below(PageSize / Size)], Bytes);
}

static bool isSet(const uint8_t *Predicate, unsigned Bit) {
  return Predicate[Bit / 8] >> Bit % 8 & 1;
}

// Full, empty, sparse or even, by turns.
static void fillPredicate(uint8_t *P, unsigned Turn) {
  for (unsigned I = 0; I != VectorBytes / 8; ++I) {
    uint64_t Bits = nextRandom();
    P[I] = Turn == 0 ? -1 : Turn == 1 ? 0 : Turn == 2 ? Bits & Bits >> 8 : Bits;
  }
}

// Where one round's accesses go.
struct Plan {
  const uint8_t *Governing;
  uint64_t Pointer;
  int64_t Offset;
  // Added to 32-bit offsets, so that a wrong extension shows.
  uint64_t Bias;
};

// Inactive lanes point into the guard page.
static void fillAddresses(uint8_t *Z, const struct Case *C,
                          const struct Plan *P, char Kind, unsigned Size) {
  for (unsigned Byte = 0; Byte != VectorBytes; Byte += Size) {
    bool Faults = !isSet(P->Governing, Byte) ||
                  (C->Traits & FirstFault && Byte && isSet(P->Governing, 0) &&
                   below(16) == 0);
    int64_t Distance = Faults ? (DataSize + PageSize) / 2 : below(2048) - 1024L;
    uint64_t Lane = Kind == 'a'
                        ? (uint64_t)Memory->Data + DataSize / 2 + Distance
                        : Distance / C->Scale + P->Bias;
    memcpy(Z + Byte, &Lane, Size);
  }
}

// Puts the guard page right behind the lanes that are accessed.
static void moveToEdge(const struct Case *C, struct Plan *P,
                       uint8_t *Governing) {
  unsigned Lanes = VectorBytes / C->LaneBytes, Kept = 1 + below(Lanes);
  P->Pointer = (uint64_t)Memory->Guard - Kept * C->MemoryBytes;
  P->Offset = 0;
  Governing[0] |= 1;
  if (!(C->Traits & FirstFault))
    for (unsigned Bit = Kept * C->LaneBytes; Bit != VectorBytes; ++Bit)
      Governing[Bit / 8] &= ~(1 << Bit % 8);
}

static struct Plan plan(const struct Case *C, unsigned Round,
                        uint8_t *Governing) {
  struct Plan P = {Governing, (uint64_t)Memory->Data + DataSize / 2,
                   below(16) - 8L, 0};
  fillPredicate(Governing, strchr(C->Arguments, 't') ? 0 : Round);
  if (C->Traits & Contiguous && Round >= Rounds - 2)
    moveToEdge(C, &P, Governing);
  if (strchr(C->Arguments, 'u')) {
    P.Bias = 3UL << 30;
    P.Pointer -= P.Bias * C->Scale;
  }
  return P;
}

// Gives the governing predicate through Governing.
static void fill(const struct Case *C, unsigned Round, struct Registers *R,
                 uint8_t *Governing) {
  struct Plan Where = plan(C, Round, Governing);
  unsigned X = 0, Z = 0, P = 0;
  for (const char *A = C->Arguments; *A; A += 2) {
    unsigned Size = A[1] - '0';
    switch (*A) {
    case 'i': // A vector of integers, floats or bfloats.
    case 'f':
    case 'b':
      draw(R->Z[Z++], VectorBytes, *A == 'i' ? 0 : *A == 'f' ? 1 : 2, Size);
      break;
    case 'a': // A vector of addresses, or of signed or unsigned offsets.
    case 's':
    case 'u':
      fillAddresses(R->Z[Z++], C, &Where, *A, Size);
      break;
    case 'g': // The governing predicate, which for 't' is all true.
    case 't':
      memcpy(R->P[P++], Governing, VectorBytes / 8);
      break;
    case 'p':
      fillPredicate(R->P[P++], below(6));
      break;
    case 'x': // A scalar with anything above it.
      draw(&R->X[X++], 8, 0, Size);
      break;
    case 'y': // A bool.
      R->X[X++] = below(2);
      break;
    case 'm': // A pointer. A second one is near the first.
      R->X[X++] = Where.Pointer;
      Where.Pointer += Size * (below(40) - 20L);
      break;
    case 'n': // A count of vectors, elements or bytes, within the buffer.
      R->X[X++] = Where.Offset;
      break;
    }
  }
}

static sigjmp_buf Recovery;
static void recover(int Signal) { siglongjmp(Recovery, Signal); }

// Gives the signal that the call raised, or 0.
static int run(void (*Function)(void), const struct Registers *In,
               struct Registers *Out) {
  int Signal = sigsetjmp(Recovery, 0);
  if (!Signal)
    callWith(Function, In, Out);
  return Signal;
}

static bool isNaN(const uint8_t *Lane, unsigned Size) {
  uint64_t Bits = 0;
  memcpy(&Bits, Lane, Size);
  uint64_t Infinity = Size == 2   ? 0x7c00
                      : Size == 4 ? 0xffUL << 23
                                  : 0x7ffUL << 52;
  return (Bits & ~(1UL << (8 * Size - 1))) > Infinity;
}

// The first byte at which two result registers differ, or -1.
static int difference(const struct Case *C, const uint8_t *A, const uint8_t *B,
                      unsigned Bytes, const uint8_t *Governing) {
  if (!memcmp(A, B, Bytes))
    return -1;
  for (unsigned I = 0; I != Bytes; ++I) {
    unsigned Float = C->NaNBytes ? I - I % C->NaNBytes : 0;
    if (A[I] != B[I] &&
        !(C->Traits & ActiveOnly && !isSet(Governing, I - I % C->LaneBytes)) &&
        !(C->NaNBytes && isNaN(A + Float, C->NaNBytes) &&
          isNaN(B + Float, C->NaNBytes)))
      return I;
  }
  return -1;
}

static bool sameResults(const struct Case *C, const struct Registers *A,
                        const struct Registers *B, const uint8_t *Governing) {
  for (unsigned N = 0; N != C->ResultCount; ++N) {
    const uint8_t *Left = A->Z[N], *Right = B->Z[N];
    unsigned Bytes = C->ResultBytes ? C->ResultBytes : VectorBytes;
    if (C->ResultBank == 'p')
      Left = A->P[N], Right = B->P[N], Bytes /= 8;
    if (C->ResultBank == 'x')
      Left = (const uint8_t *)&A->X[N], Right = (const uint8_t *)&B->X[N];
    int At = difference(C, Left, Right, Bytes, Governing);
    if (At >= 0) {
      printf("%s: byte %d of result %u is %#x, not %#x\n", C->Name, At, N,
             Right[At], Left[At]);
      return false;
    }
  }
  return true;
}

static bool fails(const struct Case *C, const char *Problem) {
  printf("%s: %s\n", C->Name, Problem);
  return false;
}

static bool agrees(const struct Case *C, unsigned Round) {
  static struct Registers In, Expected, Actual;
  uint8_t Governing[MaxVector / 8];
  fill(C, Round, &In, Governing);
  int Signal = run(C->Expected, &In, &Expected);
  // Instructions on 256 bits do not exist on a shorter machine.
  if (Signal && !(Signal == SIGILL && VectorBytes == 16))
    return fails(C, "the reference crashed");
  if (C->Traits & Stores) {
    memcpy(Wanted, Memory->Data, sizeof Wanted);
    memcpy(Memory->Data, Original, sizeof Original);
  }
  if (run(C->Actual, &In, &Actual) != Signal)
    return fails(C, "the signals differ");
  if (C->Traits & Stores) {
    bool Same = !memcmp(Wanted, Memory->Data, sizeof Wanted);
    memcpy(Memory->Data, Original, sizeof Original);
    if (!Same)
      return fails(C, "memory differs");
  }
  if (!Signal && memcmp(Expected.P[4], Actual.P[4], VectorBytes / 8))
    return fails(C, "the first-fault register differs");
  return Signal || sameResults(C, &Expected, &Actual, Governing);
}

int main(void) {
  VectorBytes = svcntb();
  fillPools();
  if (mmap(Memory, sizeof *Memory, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != Memory) {
    puts("cannot map the buffer");
    return 1;
  }
  for (unsigned I = 0; I != sizeof Original; ++I)
    Memory->Data[I] = Original[I] = nextRandom();
  mprotect(Memory->Before, PageSize, PROT_NONE);
  mprotect(Memory->Guard, PageSize, PROT_NONE);
  struct sigaction Action = {.sa_handler = recover, .sa_flags = SA_NODEFER};
  sigaction(SIGSEGV, &Action, NULL);
  sigaction(SIGILL, &Action, NULL);

  unsigned Count = sizeof Cases / sizeof *Cases, Failures = 0;
  for (unsigned I = 0; I != Count; ++I)
    for (unsigned Round = 0; Round != Rounds; ++Round)
      if (!agrees(&Cases[I], Round)) {
        ++Failures;
        break;
      }
  printf("%u bits: %u of %u functions agree\n", 8 * VectorBytes,
         Count - Failures, Count);
  return Failures != 0;
}
