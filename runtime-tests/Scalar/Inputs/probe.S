// probe calls probe_target with its own arguments, and records all registers
// before and after. invert_registers changes every one that it may.

#define GENERAL 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,18,19,20,21,22,23,24,25,26,27,28
#define PREDICATES 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
#define VECTORS PREDICATES,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31

  .arch armv8-a+sve

// Fills a struct Registers of signatures.c.
  .macro record where
  adrp x16, \where
  add x16, x16, :lo12:\where
  .irp n, GENERAL,29,30
  str x\n, [x16, 8 * \n]
  .endr
  mov x17, sp
  str x17, [x16, 8 * 31]
  add x16, x16, 256
  .irp n, VECTORS
  str z\n, [x16]
  add x16, x16, 256
  .endr
  .irp n, PREDICATES
  str p\n, [x16]
  add x16, x16, 32
  .endr
  .endm

  .globl probe
probe:
  record before
  adrp x16, probe_target
  ldr x16, [x16, :lo12:probe_target]
  blr x16
  record after
  adrp x16, before + 8 * 30
  ldr x30, [x16, :lo12:before + 8 * 30]
  ret

  .globl invert_registers
invert_registers:
  .irp n, GENERAL
  mvn x\n, x\n
  .endr
  ptrue p0.b
  .irp n, VECTORS
  not z\n\().b, p0/m, z\n\().b
  .endr
  .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  not p\n\().b, p0/z, p\n\().b
  .endr
  ret

  .section .note.GNU-stack, "", @progbits
