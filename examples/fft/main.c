// Finds the two tones of a signal with the FFT stage of butterfly.mlir.

#include <complex.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

/// How MLIR passes a memref<?xcomplex<f32>>.
typedef struct {
  float complex *Allocated, *Aligned;
  int64_t Offset, Size, Stride;
} Array;

void _mlir_ciface_make_twiddles(Array *Twiddles);
void _mlir_ciface_butterflies(Array *Data, Array *Twiddles);

enum { Stages = 10, N = 1 << Stages, Loud = 3, Quiet = 100 };

static int reverseBits(int Index) {
  int Reversed = 0;
  for (int Bit = 0; Bit < Stages; ++Bit)
    Reversed = Reversed << 1 | (Index >> Bit & 1);
  return Reversed;
}

int main(void) {
  static float complex Signal[N], Factors[N / 2];
  for (int T = 0; T < N; ++T) {
    double complex Turn = 2 * M_PI * I * T / N;
    Signal[reverseBits(T)] = cexp(Loud * Turn) + cexp(Quiet * Turn) / 2;
  }

  Array Data = {Signal, Signal, 0, N, 1};
  for (int Half = 1; Half < N; Half *= 2) {
    Array Twiddles = {Factors, Factors, 0, Half, 1};
    _mlir_ciface_make_twiddles(&Twiddles);
    _mlir_ciface_butterflies(&Data, &Twiddles);
  }

  float Other = 0;
  for (int Bin = 0; Bin < N; ++Bin)
    if (Bin != Loud && Bin != Quiet)
      Other = fmaxf(Other, cabsf(Signal[Bin]));
  printf("bin %d: %.1f, bin %d: %.1f, largest other: %.1f\n", Loud,
         cabsf(Signal[Loud]), Quiet, cabsf(Signal[Quiet]), Other);
}
