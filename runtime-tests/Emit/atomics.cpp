// Each atomic operation at each size against its plain counterpart, and under
// contention.
//
// DEFINE: %{build} = %riffle-cxx %s -static -fuse-ld=lld -o %t
// RUN: %{build} -O1 -mno-outline-atomics && %qemu %t
// RUN: %{build} -O1 -moutline-atomics && %qemu %t
// RUN: %{build} -O1 -march=armv8.1-a && %qemu %t
// RUN: %{build} -O0 -march=armv8.4-a && %qemu %t

#include "Inputs/check.h"
#include <pthread.h>

#define UPDATE(name, result)                                                   \
  Cell[1] = A;                                                                 \
  CHECK(__atomic_##name(&Cell[1], B, Order) == A && Cell[1] == T(result))

template <typename T, int Order> NOINLINE void operations(T A, T B) {
  // The neighbours show an access that is too wide.
  T Cell[3] = {1, 0, 1};
  ESCAPE(Cell);
  UPDATE(exchange_n, B);
  UPDATE(fetch_add, A + B);
  UPDATE(fetch_sub, A - B);
  UPDATE(fetch_and, A & B);
  UPDATE(fetch_or, A | B);
  UPDATE(fetch_xor, A ^ B);
  UPDATE(fetch_nand, ~(A & B));
  UPDATE(fetch_min, A < B ? A : B);
  UPDATE(fetch_max, A > B ? A : B);

  __atomic_store_n(&Cell[1], A, Order);
  T Expected = B;
  CHECK(!__atomic_compare_exchange_n(&Cell[1], &Expected, 0, 0, Order, Order));
  CHECK(Expected == A && __atomic_load_n(&Cell[1], Order) == A);
  CHECK(__atomic_compare_exchange_n(&Cell[1], &Expected, B, 0, Order, Order));
  CHECK(Cell[0] == 1 && Cell[1] == B && Cell[2] == 1);
}

template <typename T> void bothWays() {
  volatile T Negative = T(__uint128_t(0xc3) << (8 * sizeof(T) - 8) | 6);
  volatile T Positive = 35;
  operations<T, __ATOMIC_RELAXED>(Negative, Positive);
  operations<T, __ATOMIC_SEQ_CST>(Positive, Negative);
}

static unsigned char Byte;
static long Long, Swapped;
static __int128 Wide;
static float Float;
static double Double;
constexpr int Rounds = 20001;

static void *contend(void *) {
  for (int I = 0; I != Rounds; ++I) {
    __atomic_fetch_add(&Byte, 1, __ATOMIC_RELAXED);
    __atomic_fetch_sub(&Long, 1, __ATOMIC_ACQ_REL);
    __atomic_fetch_add(&Wide, __int128(1) << 63, __ATOMIC_RELEASE);
    __atomic_fetch_add(&Float, 1, __ATOMIC_SEQ_CST);
    __atomic_fetch_sub(&Double, 0.5, __ATOMIC_ACQUIRE);
    long Seen = __atomic_load_n(&Swapped, __ATOMIC_ACQUIRE);
    while (!__atomic_compare_exchange_n(&Swapped, &Seen, Seen + 1, 1,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      __atomic_thread_fence(__ATOMIC_SEQ_CST);
  }
  return nullptr;
}

int main() {
  bothWays<signed char>();
  bothWays<unsigned char>();
  bothWays<short>();
  bothWays<unsigned short>();
  bothWays<int>();
  bothWays<unsigned long>();
  bothWays<__int128>();

  pthread_t Thread;
  CHECK(pthread_create(&Thread, nullptr, contend, nullptr) == 0);
  contend(nullptr);
  CHECK(pthread_join(Thread, nullptr) == 0);
  CHECK(Byte == 2 * Rounds % 256 && Long == -2 * Rounds);
  CHECK(Swapped == 2 * Rounds && Wide == __int128(Rounds) << 64);
  CHECK(Float == 2 * Rounds && Double == -Rounds);
}
