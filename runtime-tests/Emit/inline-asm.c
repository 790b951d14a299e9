// Constraints, modifiers, clobbers and labels of inline assembly.
//
// DEFINE: %{build} = %riffle-cc -march=armv8.2-a+sve %s -static -fuse-ld=lld -o %t
// RUN: %{build} -O2 && %each-length --bits 128,512 %t
// RUN: %{build} -O0 && %qemu %t

#include "Inputs/check.h"
#include <arm_neon.h>
#include <arm_sve.h>

__asm__(".macro twice reg\n add \\reg, \\reg, \\reg\n .endm\n"
        ".pushsection .rodata\n .p2align 2\n answer: .word 42\n .popsection");
extern const int answer;
int table[4] = {1, 2, 3, 4};

NOINLINE void general(long a, int b) {
  long r;
  __asm__("mov %0, #1\n add %0, %0, %1\n add %0, %0, %w2, sxtw"
          : "=&r"(r)
          : "r"(a), "r"(b));
  CHECK(r == a + b + 1);
  __asm__("twice %0" : "+r"(r));
  CHECK(r == 2 * (a + b + 1));
  __asm__("add %0, %x1, %x2" : "=r"(r) : "rZ"(0L), "0"(a));
  CHECK(r == a);
  int less;
  __asm__("cmp %1, #100" : "=@cclt"(less) : "r"(a));
  CHECK(less == (a < 100));
  double d = 1.0;
  __asm__("add %0, %0, %1" : "+r"(d) : "r"(1L << 52));
  CHECK(d == 2);
}

NOINLINE void immediates(long a) {
  __asm__("add %0, %0, %1\n add %0, %0, %n2\n orr %0, %0, %3"
          : "+r"(a)
          : "I"(4096), "J"(-3), "L"(0xff0000L));
  CHECK(a == 0xff1004);
  int *address;
  __asm__("adrp %0, %1\n add %0, %0, :lo12:%1"
          : "=r"(address)
          : "S"(&table[2]));
  CHECK(*address == 3);
}

NOINLINE void memory(int *p) {
  int local = 5, r;
  __asm__("ldr %w0, %2\n add %w0, %w0, #1\n str %w0, %1"
          : "=&r"(r), "=m"(*p)
          : "Q"(local));
  CHECK(r == 6 && *p == 6);
}

NOINLINE void vectors(float f, int32x4_t v, svint32_t z, svbool_t p) {
  __asm__("fadd %s0, %s0, %s0" : "+w"(f));
  __asm__("mul %0.4s, %1.4s, %1.s[1]" : "=w"(v) : "x"(v));
  __asm__("add %0.s, %1/m, %0.s, %2.s" : "+w"(z) : "Upl"(p), "y"(z));
  __asm__("ptrue %0.s" : "=Uph"(p));
  CHECK(f == 3 && v[3] == 8);
  CHECK(svaddv(p, z) == (long)svcntw() + 2);
}

NOINLINE void alternatives(int32x4_t v, long n) {
  struct {
    long values[20];
  } large = {{n}};
  __asm__("add %0.4s, %0.4s, %0.4s" : "+g,w"(v));
  __asm__("" : "+g"(v), "+rm"(large) : : "memory");
  __asm__("add %0, %0, %1" : "+wr"(n) : "Ir"(5000L));
  CHECK(v[3] == 8 && large.values[0] == 4 && n == 5004);
}

NOINLINE long named(long a) {
  register long x9 __asm__("x9") = a;
  register long x16 __asm__("x16") = 2;
  register long x17 __asm__("x17");
  __asm__("madd x17, x9, x16, x16\n add x16, x16, #1"
          : "=r"(x17), "+r"(x16)
          : "r"(x9));
  return x17 + 100 * x16;
}

NOINLINE long clobbers(long a, double d) {
  __asm__ volatile("mov x0, #0; mov x19, #0; mov x30, #0; movi d0, #0; "
                   "movi d8, #0"
                   :
                   :
                   : "x0", "x19", "x30", "v0", "v8");
  return a + d;
}

NOINLINE int jumps(int n) {
  int out;
  __asm__ goto("add %w0, %w1, #10\n cbz %w1, %l[zero]\n tbnz %w1, #0, %l[odd]\n"
               "b .Lpast%=\n brk #0\n .Lpast%=:"
               : "=&r"(out)
               : "r"(n)
               :
               : zero, odd);
  return out;
zero:
  return out + 100;
odd:
  return out + n;
}

int main(void) {
  CHECK(answer == 42);
  general(5, -2);
  general(500, 2);
  immediates(1);
  memory(table);
  vectors(1.5, (int32x4_t){1, 2, 3, 4}, svdup_s32(1), svwhilelt_b32(0, 2));
  volatile long four = 4;
  alternatives((int32x4_t){1, 2, 3, 4}, four);
  CHECK(named(four) == 310);
  CHECK(clobbers(four, four) == 8);
  CHECK(jumps(four) == 14 && jumps(four - 4) == 110 && jumps(four - 1) == 16);
}
