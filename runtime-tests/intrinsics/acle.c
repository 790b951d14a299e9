// The parts of arm_acle.h that touch the machine's state, and exclusive
// accesses.
//
// RUN: %riffle-cc -O2 -march=armv8.5-a -c %s -o %t.o
// RUN: %link %t.o -o %t
// RUN: %qemu %t
// RUN: %riffle-cc -O0 -march=armv8.5-a -c %s -o %t.o
// RUN: %link %t.o -o %t
// RUN: %qemu %t

#include <arm_acle.h>
#include <assert.h>

void setControl(uint64_t) __asm__("llvm.aarch64.set.fpcr");
void setStatus(uint64_t) __asm__("llvm.aarch64.set.fpsr");
uint64_t control(void) __asm__("llvm.aarch64.get.fpcr");
uint64_t status(void) __asm__("llvm.aarch64.get.fpsr");

// Adds to the middle one of three, whose neighbours must stay. Unoptimised code
// stores between the two accesses, which QEMU does not mind.
#define CHECK_EXCLUSIVE(Type, Load, Store)                                     \
  do {                                                                         \
    static Type Cells[3] = {1, (Type) - 2, 3};                                 \
    while (Store((Type)(Load(Cells + 1) + 7), Cells + 1))                      \
      ;                                                                        \
    assert(Cells[0] == 1 && Cells[1] == 5 && Cells[2] == 3);                   \
  } while (0)
#define CHECK_EXCLUSIVES(Type)                                                 \
  CHECK_EXCLUSIVE(Type, __builtin_arm_ldrex, __builtin_arm_strex);             \
  CHECK_EXCLUSIVE(Type, __builtin_arm_ldaex, __builtin_arm_stlex)

static void checkExclusives(void) {
  CHECK_EXCLUSIVES(uint8_t);
  CHECK_EXCLUSIVES(uint16_t);
  CHECK_EXCLUSIVES(uint32_t);
  CHECK_EXCLUSIVES(uint64_t);
  CHECK_EXCLUSIVES(unsigned __int128);
  static int Cell;
  __builtin_arm_ldrex(&Cell);
  __builtin_arm_clrex();
  assert(__builtin_arm_strex(1, &Cell) == 1 && Cell == 0);
}

static void checkRegisters(void) {
  const uint64_t TowardZero = 3 << 22, Saturated = 1 << 27;
  setControl(TowardZero);
  setStatus(Saturated);
  assert(control() == TowardZero && status() == Saturated);
  setControl(0);
}

int main(void) {
  static const volatile char Digits[] = "123456789";
  uint32_t Sum = -1, Castagnoli = -1;
  for (int I = 0; I != 9; ++I) {
    Sum = __crc32b(Sum, Digits[I]);
    Castagnoli = __crc32cb(Castagnoli, Digits[I]);
  }
  assert(~Sum == 0xcbf43926 && ~Castagnoli == 0xe3069283);

  __yield();
  __sevl();
  __dmb(11);
  __dsb(15);
  __isb(15);
  __pldx(1, 2, 1, (const void *)Digits);
  checkExclusives();
  checkRegisters();
}
