// Indirect branches land on targets, and signed returns check out. QEMU
// enforces both only if every object is marked, so this links no library.
//
// DEFINE: %{build} = %riffle-cc -O2 -nostdlib -static -fuse-ld=lld %s -o %t
// RUN: %{build} -mbranch-protection=standard && %qemu %t
// RUN: %{build} -mbranch-protection=bti+pac-ret+leaf+b-key -march=armv8.5-a
// RUN: %qemu %t
// Without targets, the same program is stopped.
// RUN: %{build} -Wl,-z,force-bti -Wl,--no-warnings
// RUN: not --crash %qemu %t

#define NOINLINE __attribute__((noinline))

static int increment(int n) { return n + 1; }
static int (*volatile pointer)(int) = increment;

NOINLINE int tail(int n) { return pointer(n); }
NOINLINE int framed_tail(int n) { return pointer(pointer(n)); }

NOINLINE int table(int n) {
  switch (n) {
#define CASE(k)                                                                \
  case k:                                                                      \
    __asm__ volatile("add %w0, %w0, " #k : "+r"(n));                           \
    return n;
    CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7)
  }
  return 0;
}

NOINLINE int computed(int n) {
  static void *const labels[] = {&&zero, &&one};
  goto *labels[n];
zero:
  return 3;
one:
  return pointer(n);
}

void _start(void) {
  volatile int one = 1;
  int wrong = tail(one) != 2 || framed_tail(one) != 3 || table(5 * one) != 10 ||
              computed(one) != 2;
  register long status __asm__("x0") = wrong;
  __asm__ volatile("mov x8, #93\n svc #0" : : "r"(status) : "x8");
}
