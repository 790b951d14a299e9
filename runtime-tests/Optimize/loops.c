// Loops that the optional passes rewrite give what unoptimised GCC code gives.
//
// RUN: %gcc -O0 -march=armv9-a -static %s -o %t.gcc
// RUN: %riffle-cc -O2 -march=armv9-a -fno-unroll-loops -fno-vectorize -c %s \
// RUN:   -o %t.o
// RUN: %link %t.o -o %t.scalar
// RUN: %riffle-cc -O3 -march=armv9-a -c %s -o %t.o
// RUN: %link %t.o -o %t.vector
// RUN: %each-length %t.gcc > %t.expected
// RUN: %each-length %t.scalar | diff %t.expected -
// RUN: %each-length %t.vector | diff %t.expected -
#include <arm_sve.h>
#include <stdio.h>

typedef unsigned long Word;
#define LOOP(Name)                                                             \
  __attribute__((noinline)) Word Name(unsigned *A, const unsigned *B, long N,  \
                                      long K)

LOOP(backwards) {
  for (long I = N - 1; I >= 0; --I)
    A[N - I] += B[2 * I + K];
  return 0;
}

LOOP(strided) {
  Word Sum = 0;
  for (long I = 3; I != 3 + 2 * N; I += 2)
    Sum += (A[I * K] ^= B[(I + 1) * K - 2]) * 3;
  return Sum;
}

LOOP(stencil) {
  for (long Y = 1; Y < K; ++Y)
    for (long X = 1; X < N; ++X)
      A[Y * N + X] = B[Y * N + X - 1] + B[Y * N + X + 1] - B[(Y - 1) * N + X];
  return 0;
}

LOOP(twoCounters) {
  int Count = 5;
  long I = 0;
  do
    A[I] = B[I] >> 3, ++Count;
  while (B[I++] % (N + 2));
  return Count * K + I;
}

LOOP(earlyExit) {
  long I = 0;
  for (; I < N; ++I)
    if (B[I] % 16 == K)
      break;
  return I;
}

LOOP(lagging) {
  long I = 0, Step = svcntw();
  for (; I + Step <= 3 * N; I += Step)
    svst1(svptrue_b32(), A + 3 * N - Step - I,
          svrev(svld1(svptrue_b32(), B + I + K)));
  return I;
}

LOOP(rotating) {
  Word X = 1, Y = 2, Z = K;
  for (long I = 0; I < N; ++I) {
    Word T = X;
    X = Y, Y = Z, Z = T;
    A[I] += X;
  }
  return X * 9 + Y * 3 + Z;
}

LOOP(aliased) {
  unsigned *C = A + K % 3;
  for (long I = 0; I < N; ++I) {
    C[2 * I] = A[2 * I] + 1;
    C[2 * I + 1] = A[2 * I + 1] * 3;
  }
  return 0;
}

int main(void) {
  static unsigned A[2048], B[2048];
  Word (*const Loops[])(unsigned *, const unsigned *, long,
                        long) = {backwards, strided, stencil,  twoCounters,
                                 earlyExit, lagging, rotating, aliased};
  for (unsigned L = 0; L != sizeof Loops / sizeof *Loops; ++L) {
    Word Hash = 0;
    for (long N = 0; N < 90; N += 1 + N / 2) {
      for (unsigned I = 0; I != 2048; ++I)
        A[I] = I, B[I] = I == 1000 ? 0 : (I + N) * 2654435761U >> 7;
      Hash = Hash * 31 + Loops[L](A, B, N, 1 + N % 7);
      for (unsigned I = 0; I != 2048; ++I)
        Hash = Hash * 31 + A[I];
    }
    printf("%u %lx\n", L, Hash);
  }
  return 0;
}
