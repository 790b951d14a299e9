// Makes inputs for apply.c and judges its answers against the host's long
// double functions, which follow Annex G of the C standard.
//
//   oracle ask COUNT SEED > questions
//   oracle judge COUNT SEED < answers
//
// The judge prints, for each kernel, the largest error and the number of wrong
// special values. The error is |result - exact| in ULPs of |exact|; for pow and
// atan2 it is divided by 1 + the condition number.

#include "batch.h"
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "the reference needs spare bits");
typedef long double Real;
typedef long double complex Complex;

#define PI 3.14159265358979323846264338327950288L
#define MAKE(X, Y) __builtin_complex((Real)(X), (Real)(Y))
#define LENGTH(Array) (int)(sizeof Array / sizeof *Array)

static const struct Format {
  const char *Name;
  int Size, Digits, MinExp, MaxExp;
} Formats[] = {{"f32", 4, 24, -126, 128}, {"f64", 8, 53, -1022, 1024}};
typedef const struct Format *Format;

static Real roundTo(Format F, Real X) {
  return F->Size == 4 ? (float)X : (double)X;
}

static Complex expm1Reference(Complex Z) {
  Real X = creall(Z), Y = cimagl(Z), Half = sinl(Y / 2);
  if (!(fabsl(X) < 1 && isfinite(Y)))
    return cexpl(Z) - 1;
  return MAKE(expm1l(X) * cosl(Y) - 2 * Half * Half, expl(X) * sinl(Y));
}

static Complex log1pReference(Complex Z) {
  Real X = creall(Z), Y = cimagl(Z);
  if (!(cabsl(Z) < 0.5))
    return clogl(1 + Z);
  return MAKE(log1pl(X * (2 + X) + Y * Y) / 2, atan2l(Y, 1 + X));
}

/// The definition picks the branch; atan(Y/X) has the digits.
static Complex atan2Reference(Complex Y, Complex X) {
  if (cimagl(X) == 0 && cimagl(Y) == 0)
    return atan2l(creall(Y), creall(X));
  Complex Rough = -I * clogl((X + I * Y) / csqrtl(X * X + Y * Y));
  Complex Fine = X == 0 ? PI / 2 : catanl(Y / X);
  return Fine + PI * roundl(creall(Rough - Fine) / PI);
}

/// Annex G's own formula decides the signs of zeros.
static Complex divReference(Complex Z, Complex W) {
  if (W == 0 || !isfinite(cabsl(Z) + cabsl(W)))
    return Z / W;
  return Z * conjl(W) / creall(W * conjl(W));
}

static Complex rsqrtReference(Complex Z) {
  if (Z == 0 || isinf(cabsl(Z)))
    return MAKE(Z == 0 ? INFINITY : 0, copysignl(0, -cimagl(Z)));
  return conjl(csqrtl(Z)) / cabsl(Z);
}

static Complex signReference(Complex Z) {
  Real X = creall(Z), Y = cimagl(Z);
  if (isinf(cabsl(Z)) && !isunordered(X, Y))
    Z = MAKE(copysignl(!!isinf(X), X), copysignl(!!isinf(Y), Y));
  return Z == 0 ? Z : isunordered(X, Y) ? MAKE(NAN, NAN) : Z / cabsl(Z);
}

#define OPERATIONS(X)                                                          \
  X(abs, cabsl(Z))                                                             \
  X(angle, cargl(Z))                                                           \
  X(add, Z + W)                                                                \
  X(sub, Z - W)                                                                \
  X(neg, -Z)                                                                   \
  X(conj, conjl(Z))                                                            \
  X(mul, (Z * W))                                                              \
  X(div, divReference(Z, W))                                                   \
  X(sign, signReference(Z))                                                    \
  X(sqrt, csqrtl(Z))                                                           \
  X(rsqrt, rsqrtReference(Z))                                                  \
  X(exp, cexpl(Z))                                                             \
  X(expm1, expm1Reference(Z))                                                  \
  X(log, clogl(Z))                                                             \
  X(log1p, log1pReference(Z))                                                  \
  X(sin, csinl(Z))                                                             \
  X(cos, ccosl(Z))                                                             \
  X(tan, ctanl(Z))                                                             \
  X(tanh, ctanhl(Z))                                                           \
  X(pow, W == 0 ? 1 : cexpl(W * clogl(Z)))                                     \
  X(atan2, atan2Reference(Z, W))

#define ENUMERATOR(Name, Value) Op_##Name,
#define NAME(Name, Value) #Name,
#define CASE(Name, Value)                                                      \
  case Op_##Name:                                                              \
    return Value;
enum Op { OPERATIONS(ENUMERATOR) };
static const char *const Names[] = {OPERATIONS(NAME)};

static Complex reference(enum Op Op, Complex Z, Complex W) {
  switch (Op) { OPERATIONS(CASE) }
  abort();
}

static bool isBinary(enum Op Op) {
  return Op == Op_add || Op == Op_sub || Op == Op_mul || Op == Op_div ||
         Op == Op_pow || Op == Op_atan2;
}

static Real uniform(Real Low, Real High) {
  return Low + (High - Low) * (drand48() + 0x1p-48L * drand48());
}

/// A number of either sign, with an exponent in [Low, High).
static Real magnitude(int Low, int High) {
  Real X = ldexpl(uniform(1, 1.9999999), Low + lrand48() % (High - Low));
  return lrand48() & 1 ? X : -X;
}

static Real randomPart(Format F, int Kind) {
  int Least = F->MinExp - F->Digits + 1;
  switch (Kind) {
  case 0:
    return uniform(-4, 4);
  case 1:
    return magnitude(-6, 5);
  case 2:
    return magnitude(-F->Digits - 4, 0);
  case 3:
    return magnitude(Least, F->MinExp + 4);
  case 4:
    return magnitude(F->MaxExp - 3, F->MaxExp);
  case 5: // Where squares overflow or underflow.
    return magnitude(-3, 3) *
           ldexpl(1, (lrand48() & 1 ? 1 : -1) * F->MaxExp / 2);
  case 6: // Where e^x overflows or underflows.
    return (lrand48() & 1 ? 1 : -1) * (F->MaxExp * logl(2) + uniform(-2, 1));
  case 7: // Zeros and poles.
    return (lrand48() % 17 - 8) * (PI / 2) + magnitude(-F->Digits, 0);
  default:
    return magnitude(Least, F->MaxExp);
  }
}

static Complex randomNumber(Format F) {
  int Kind = lrand48() % 11;
  Complex Z;
  if (Kind < 9) {
    Real X = randomPart(F, Kind);
    Real Y = randomPart(F, lrand48() % 3 ? Kind : lrand48() % 9);
    Z = lrand48() & 1 ? MAKE(X, Y) : MAKE(Y, X);
  } else { // Near the unit circle about 0 or -1.
    Z = cexpl(I * uniform(-PI, PI));
    Z = Z * (1 + magnitude(-F->Digits, -1)) - (Kind - 9);
  }
  return MAKE(roundTo(F, creall(Z)), roundTo(F, cimagl(Z)));
}

static const Real Specials[] = {0.0,  -0.0,     1,         -1, 2.5,
                                -2.5, INFINITY, -INFINITY, NAN};

static int specialCount(enum Op Op) {
  int Pairs = LENGTH(Specials) * LENGTH(Specials);
  return isBinary(Op) ? Pairs * Pairs : Pairs;
}

static Complex special(int Index) {
  int N = LENGTH(Specials);
  return MAKE(Specials[Index % N], Specials[Index / N % N]);
}

static Real ulp(Format F, Real X) {
  int Exponent = X == 0 ? F->MinExp : ilogbl(X);
  return ldexpl(1,
                (Exponent < F->MinExp ? F->MinExp : Exponent) - F->Digits + 1);
}

static Real errorOf(Format F, enum Op Op, Complex Z, Complex W, Complex Result,
                    Complex Exact) {
  Real Condition = 0;
  if (Op == Op_pow && W != 0 && Exact != 0)
    Condition = cabsl(W * clogl(Z));
  if (Op == Op_atan2 && Exact != 0 && (cimagl(Z) != 0 || cimagl(W) != 0)) {
    Complex Squares = Z * Z + W * W;
    Condition = 2 * cabsl(Z * W / Squares / Exact);
    // Within rounding of a branch cut, either side is right.
    Real Slack = 8 * ulp(F, 1);
    Real Scale = powl(cabsl(Z), 2) + powl(cabsl(W), 2);
    if ((creall(Squares) < 0 && fabsl(cimagl(Squares)) < Slack * Scale) ||
        PI - fabsl(creall(Exact)) < Slack)
      Exact += PI * roundl(creall(Result - Exact) / PI);
  }
  // With no correct digit to be had, there is nothing to judge.
  if (Condition * ulp(F, 1) > 0.01)
    return 0;
  Real Error = cabsl(Result - Exact) / ulp(F, cabsl(Exact)) / (1 + Condition);
  return isnan(Error) ? INFINITY : Error;
}

static bool samePart(Real Result, Real Exact, bool Signed) {
  if (isnan(Exact))
    return isnan(Result);
  if (!Signed)
    Result = fabsl(Result), Exact = fabsl(Exact);
  if (isinf(Exact) || Exact == 0)
    return Result == Exact && !signbit(Result) == !signbit(Exact);
  return fabsl(Result - Exact) < 1e-5 * fabsl(Exact);
}

static bool followsAnnexG(enum Op Op, Complex Z, Complex W, Complex Result,
                          Complex Exact) {
  bool Finite = isfinite(cabsl(Z)) && isfinite(cabsl(W));
  if (Op == Op_atan2 && !(cimagl(Z) == 0 && cimagl(W) == 0))
    return true;
  // Of these, C says only which results are infinite or zero.
  if (Op == Op_pow || ((Op == Op_mul || Op == Op_div) && (!Finite || W == 0)))
    return isinf(cabsl(Exact))   ? isinf(cabsl(Result))
           : isnan(cabsl(Exact)) ? isnan(cabsl(Result))
                                 : cabsl(Result - Exact) <= 1e-5 * cabsl(Exact);
  // Signs are unspecified beside a NaN, and where the angle is unknown.
  Real Angle = Op == Op_tan ? creall(Z) : cimagl(Z);
  bool Periodic =
      Op == Op_exp || Op == Op_expm1 || Op == Op_tan || Op == Op_tanh;
  bool Signed = !isunordered(creall(Exact), cimagl(Exact)) &&
                !isunordered(creall(Z), cimagl(Z)) &&
                !(Periodic && isinf(Angle));
  // C has no expm1 or log1p, and so no sign for their real zeros.
  bool SignedRe = Signed && !((Op == Op_expm1 || Op == Op_log1p) && Z == 0);
  bool SignedIm = Signed && Op != Op_atan2;
  return samePart(creall(Result), creall(Exact), SignedRe) &&
         samePart(cimagl(Result), cimagl(Exact), SignedIm);
}

static void writeNumbers(Format F, const Complex *Numbers, int Count) {
  for (int K = 0; K < Count; ++K) {
    float complex Single = Numbers[K];
    double complex Double = Numbers[K];
    fwrite(F->Size == 4 ? (void *)&Single : &Double, F->Size, 2, stdout);
  }
}

static Real readPart(Format F) {
  float Single;
  double Double;
  if (!fread(F->Size == 4 ? (void *)&Single : &Double, F->Size, 1, stdin)) {
    fputs("the answers end early\n", stderr);
    exit(2);
  }
  return F->Size == 4 ? Single : Double;
}

static void report(const char *What, Complex Z, Complex W, Complex Result,
                   Complex Exact) {
  fprintf(stderr, "%s(%La %La, %La %La) = %.9Lg %.9Lg, not %.9Lg %.9Lg\n", What,
          creall(Z), cimagl(Z), creall(W), cimagl(W), creall(Result),
          cimagl(Result), creall(Exact), cimagl(Exact));
}

static bool judge(Format F, enum Op Op, const struct Batch *B, const Complex *Z,
                  const Complex *W) {
  bool IsReal = Op == Op_abs || Op == Op_angle;
  Real Worst = 0;
  int Wrong = 0, Reports = 0;
  for (int K = 0; K < B->Count; ++K) {
    Real Re = readPart(F), Im = IsReal ? 0 : readPart(F);
    Complex Result = MAKE(Re, Im), Exact = reference(Op, Z[K], W[K]);
    Real Larger = fmaxl(fabsl(creall(Exact)), fabsl(cimagl(Exact)));
    bool Right = true;
    if (K < specialCount(Op))
      Wrong += !(Right = followsAnnexG(Op, Z[K], W[K], Result, Exact));
    // A result within the bound of overflow may round to infinity.
    if (!isnan(cabsl(Exact)) &&
        Larger < ldexpl(1 - 4 * ulp(F, 0.5), F->MaxExp)) {
      Real Error = errorOf(F, Op, Z[K], W[K], Result, Exact);
      Worst = fmaxl(Worst, Error);
      Right &= Error <= 4;
    }
    if (!Right && Reports++ < 3)
      report(B->Kernel, Z[K], W[K], Result, Exact);
  }
  for (int K = 0; IsReal && K < B->Count; ++K)
    readPart(F);
  printf("%s %.3Lg %d\n", B->Kernel, Worst, Wrong);
  return !Reports;
}

int main(int Argc, char **Argv) {
  if (Argc != 4)
    return 2;
  bool Right = true;
  srand48(atol(Argv[3]));
  for (Format F = Formats; F < Formats + LENGTH(Formats); ++F)
    for (int Op = 0; Op < LENGTH(Names); ++Op) {
      struct Batch B = {"", specialCount(Op) + atol(Argv[2]), F->Size};
      snprintf(B.Kernel, sizeof B.Kernel, "%s_%s", Names[Op], F->Name);
      Complex *Z = malloc(2 * B.Count * sizeof *Z), *W = Z + B.Count;
      for (int K = 0; K < B.Count; ++K) {
        bool Special = K < specialCount(Op);
        Z[K] = Special ? special(K) : randomNumber(F);
        W[K] = !isBinary(Op) ? 0
               : Special     ? special(K / specialCount(Op_abs))
                             : randomNumber(F);
      }
      if (strcmp(Argv[1], "ask") == 0) {
        fwrite(&B, sizeof B, 1, stdout);
        writeNumbers(F, Z, 2 * B.Count);
      } else {
        Right &= judge(F, Op, &B, Z, W);
      }
      free(Z);
    }
  return !Right;
}
