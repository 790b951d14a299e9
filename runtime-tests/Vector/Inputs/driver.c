// Runs the cells of the vector matrix. For each, standard input has the number
// of its buffers and then the size and bytes of each. Standard output gets a
// byte that says whether it faulted, and then the buffers as it left them.
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { MaxBuffers = 24, Room = 1 << 20, Margin = 16, Filler = 0xa5 };

extern void (*const cells[])(unsigned char **);
static sigjmp_buf Recovery;

static void onFault(int Signal) { siglongjmp(Recovery, Signal); }

static uint32_t readWord(void) {
  uint32_t Word = 0;
  return fread(&Word, sizeof Word, 1, stdin) ? Word : 0;
}

int main(void) {
  // Each buffer ends at a page that cannot be touched.
  unsigned char *Ends[MaxBuffers], *Buffers[MaxBuffers];
  for (int I = 0; I != MaxBuffers; ++I) {
    unsigned char *Area =
        mmap(0, 2 * Room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(Area, Room, PROT_READ | PROT_WRITE);
    Ends[I] = Area + Room;
  }
  struct sigaction Action = {.sa_handler = onFault, .sa_flags = SA_NODEFER};
  sigaction(SIGSEGV, &Action, 0);
  sigaction(SIGBUS, &Action, 0);
  sigaction(SIGILL, &Action, 0);

  for (volatile int Cell = 0; cells[Cell]; ++Cell) {
    uint32_t Count = readWord();
    for (uint32_t I = 0; I != Count; ++I) {
      Buffers[I] = Ends[I] - readWord();
      memset(Buffers[I] - Margin, Filler, Margin);
      fread(Buffers[I], 1, Ends[I] - Buffers[I], stdin);
    }
    volatile int Faulted = 1;
    if (!sigsetjmp(Recovery, 0)) {
      cells[Cell](Buffers);
      Faulted = 0;
    }
    for (uint32_t I = 0; I != Count; ++I)
      for (int Back = 1; Back <= Margin; ++Back)
        Faulted |= Buffers[I][-Back] != Filler;
    putchar(Faulted);
    for (uint32_t I = 0; I != Count; ++I)
      fwrite(Buffers[I], 1, Ends[I] - Buffers[I], stdout);
  }
}
