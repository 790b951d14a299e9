// Runs generated programs. Standard input holds the data buffer's first
// contents and then the requests. For each, writes the number of the signal
// that ended the run, or zero, and both buffers.
// Lint: -DDATA_BYTES=4096 -DDATA_POINTER=0
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "guard.h"

extern void (*const cases[])(void *data, void *out);

// Overwrites all that the base calling convention lets a callee overwrite.
__asm__(
    ".arch armv8-a+sve\n"
    ".globl clobber\n"
    "clobber:\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
    "  mov x\\n, #-77\n"
    "  ptrue p\\n\\().b, vl3\n"
    ".endr\n"
    ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
    "  mov z\\n\\().b, #77\n"
    ".endr\n"
    ".irp n,8,9,10,11,12,13,14,15\n"
    "  fmov d\\n, d\\n\n"
    ".endr\n"
    "  mov x16, x0\n"
    "  mov x17, x0\n"
    "  mov x18, x0\n"
    "  cmp x0, #1\n"
    "  ret\n");

int main(void) {
  static _Alignas(64) char initial[DATA_BYTES], memory[1 << 23];
  static struct {
    uint32_t index, vscale, bytes;
  } request;
  catch_signals();
  fread(initial, sizeof initial, 1, stdin);
  while (fread(&request, sizeof request, 1, stdin)) {
    memcpy(memory, initial, DATA_BYTES);
    memset(memory + DATA_BYTES, 0, request.bytes - DATA_BYTES);
    prctl(PR_SVE_SET_VL, 16 * request.vscale);
    limit_time(2000);
    int status = sigsetjmp(escape, 1);
    if (!status)
      cases[request.index](memory + DATA_POINTER, memory + DATA_BYTES);
    limit_time(0);
    putchar(status);
    fwrite(memory, request.bytes, 1, stdout);
  }
}
