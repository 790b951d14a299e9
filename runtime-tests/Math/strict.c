// Strict floating point follows the rounding mode and raises its exceptions
// where the source says, at any optimisation level.
//
// RUN: %riffle-cc -O2 -ffp-model=strict -march=armv8-a %s -c -o %t.o
// RUN: %link %t.o -o %t && %qemu %t
// RUN: %riffle-cc -O2 -ffp-model=strict -march=armv9-a+bf16 %s -c -o %t.o
// RUN: %link %t.o -o %t && %each-length --bits 128,1024 %t

#include <fenv.h>
#include <math.h>
#include <stdio.h>

typedef float Two __attribute__((vector_size(8)));
typedef float Three __attribute__((ext_vector_type(3)));
typedef float Four __attribute__((vector_size(16)));

static int Failed;
#define EXPECT(Condition)                                                      \
  (Failed |= (Condition) ? 0 : printf("line %d: %s\n", __LINE__, #Condition))
#define RAISES(Exceptions, Expression)                                         \
  (feclearexcept(FE_ALL_EXCEPT), (void)(Expression),                           \
   EXPECT(fetestexcept(FE_ALL_EXCEPT) == (Exceptions)))

// The same expression under two modes: it must be neither shared nor hoisted.
#define SPREAD(Name, Type, Expression)                                         \
  __attribute__((noinline)) static Type Name(double X, long N) {               \
    Type Results[2];                                                           \
    for (int Up = 0; Up != 2; ++Up) {                                          \
      fesetround(Up ? FE_UPWARD : FE_DOWNWARD);                                \
      Results[Up] = (Expression);                                              \
    }                                                                          \
    fesetround(FE_TONEAREST);                                                  \
    return Results[1] - Results[0];                                            \
  }
SPREAD(quotient, double, 1 / X)
SPREAD(constants, double, 1.0 / 3.0)
SPREAD(root, double, __builtin_elementwise_sqrt(X))
SPREAD(narrowed, float, X / 10)
SPREAD(converted, float, N)
SPREAD(half, _Float16, (_Float16)1 / (_Float16)X)
SPREAD(quad, long double, 1 / (long double)X)
SPREAD(rounded, double, __builtin_rint(X / 2))
SPREAD(lanes, float, (1 / (Four){X, X, X, X})[3])

__attribute__((noinline)) static void exceptions(double Zero, double NaN,
                                                 Three Three, Two Two) {
  RAISES(FE_DIVBYZERO, 1 / Zero);
  RAISES(FE_INVALID, Zero / Zero);
  RAISES(0, NaN == Zero);
  RAISES(0, __builtin_islessgreater(NaN, Zero));
  RAISES(0, __builtin_isnan(__builtin_nans("")));
  RAISES(FE_INVALID, NaN < Zero);
  RAISES(FE_INVALID, (long double)NaN >= Zero);
  RAISES(FE_INVALID, (int)NaN);
  RAISES(FE_INEXACT, __builtin_rint(Zero + 0.5));
  RAISES(0, __builtin_nearbyint(Zero + 0.5));
  // The lanes that only fill a register raise nothing.
  RAISES(0, Three / Three);
  RAISES(0, Two / Two);
}

int main(void) {
  static volatile double Three = 3, Zero = 0, NaN = NAN;
  EXPECT(quotient(Three, 0) == 0x1p-54);
  EXPECT(constants(0, 0) == 0x1p-54);
  EXPECT(root(Three, 0) == 0x1p-52);
  EXPECT(narrowed(Three, 0) == 0x1p-25);
  EXPECT(converted(0, Three + 0x1p30) == 128);
  EXPECT(half(Three, 0) == 0x1p-12);
  EXPECT(quad(Three, 0) == 0x1p-114L);
  EXPECT(rounded(Three, 0) == 1);
  EXPECT(lanes(Three, 0) == 0x1p-25);
  float One = Three / 3;
  exceptions(Zero, NaN, One, (Two){One, One});

  const int Modes[] = {FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
  for (int Mode = 0; Mode != 4; ++Mode) {
    __builtin_set_flt_rounds(Mode);
    EXPECT(fegetround() == Modes[Mode] && __builtin_flt_rounds() == Mode);
  }
  return Failed != 0;
}
