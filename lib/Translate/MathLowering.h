//===- MathLowering.h - What the Math files share ---------------*- C++ -*-===//
//
// Like those of Math.h, these functions work on one register of any shape.
// Where Neon types differ in their number of lanes, the low lanes count.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TRANSLATE_MATHLOWERING_H
#define RIFFLE_LIB_TRANSLATE_MATHLOWERING_H

#include "riffle/Translate/Math.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Intrinsics.h"

namespace riffle::math {

/// A flag of generic floating-point nodes: they may be reassociated, and the
/// sign of a zero does not matter.
inline constexpr unsigned Relaxed = 64;

/// The width and the sign of the integers in a register's lanes.
struct IntegerFormat {
  unsigned Bits;
  bool Signed;
};

/// The bits of a float's fraction, without the leading one.
constexpr unsigned fractionBits(Ty T) {
  switch (elementBits(T)) {
  case 16:
    return isBFloat(T) ? 7 : 10;
  case 32:
    return 23;
  case 64:
    return 52;
  default:
    return 112;
  }
}
constexpr unsigned exponentBits(Ty T) {
  return elementBits(T) - 1 - fractionBits(T);
}
constexpr int exponentBias(Ty T) { return (1 << (exponentBits(T) - 1)) - 1; }

/// The smallest Neon type with at least \p Lanes such lanes.
constexpr Ty neonType(Element Kind, unsigned Bits, unsigned Lanes) {
  return findType(Shape::Neon, Kind, Bits,
                  (Bits * Lanes > 64 ? 128 : 64) / Bits);
}

/// The IEEE type of \p Bits bits with the shape and the lanes of \p T.
constexpr Ty floatType(Ty T, unsigned Bits) {
  return isNeon(T) ? neonType(Element::Float, Bits, lanes(T))
                   : findType(shape(T), Element::Float, Bits, lanes(T));
}

/// Whether instructions compute in the floating-point type \p T.
inline bool isNative(const Builder &B, Ty T) {
  if (elementBits(T) != 16)
    return T != Ty::f128;
  return !isBFloat(T) && (isSve(T) || B.has(Feature::FullFP16));
}

/// Whether the operation being lowered must follow the rounding mode and raise
/// its exceptions.
struct Strictness {
  bool Active = false;
};

using Computation = llvm::function_ref<Value(ArrayRef<Value>)>;

//===----------------------------------------------------------------------===//
// MathNarrow.cpp: half and bfloat by way of float
//===----------------------------------------------------------------------===//

/// What is known of floats that are to become 16 bits wide.
enum class Narrowing : uint8_t {
  /// They need no rounding.
  Exact,
  /// Any NaN is quiet, and has zeros in its low 16 bits.
  TidyNaNs,
  Any
};

/// A register of 16-bit lanes in 32-bit ones. If it is full, that takes two:
/// Neon's low and high lanes, or SVE's even and odd ones.
using Halves = SmallVector<Value, 2>;

Halves widenToSingle(Translator &T, Value V);
Value narrowFromSingle(Translator &T, Ty To, ArrayRef<Value> Singles,
                       Narrowing Known);
/// \p V has eight lanes, which are extended already.
Halves splitIntegers(Builder &B, Value V, bool Signed);
/// The reverse, which also joins masks.
Value joinIntegers(Builder &B, ArrayRef<Value> Pieces);

/// \p Compute of each half of \p Operands, as floats.
Halves mapSingles(Translator &T, ArrayRef<Value> Operands, Computation Compute);
/// The same, rounded to the operands' type.
Value viaSingle(Translator &T, ArrayRef<Value> Operands, Narrowing Known,
                Computation Compute);

/// A fused multiply-add of a type that is not native.
Value narrowFma(Translator &T, ArrayRef<Value> Operands);

/// Clears the low \p Bits of each integer lane, and sets the next bit if any of
/// them was set. Rounding at least two bits higher then gives what it would
/// have given before.
Value roundToOdd(Builder &B, Value V, unsigned Bits);

//===----------------------------------------------------------------------===//
// MathArithmetic.cpp
//===----------------------------------------------------------------------===//

Value multiplyAdd(Translator &T, ArrayRef<Value> Operands, unsigned Flags);
Value copySign(Translator &T, Value Magnitude, Value Sign);
Value canonicalize(Translator &T, Value V);

//===----------------------------------------------------------------------===//
// MathCompare.cpp
//===----------------------------------------------------------------------===//

/// Compares scalars, and raises "invalid" for a quiet NaN too.
Value signallingCompare(Translator &T, Predicate P, Value A, Value B);
/// As is.fpclass. \p Quietly rules out instructions that raise exceptions.
Value classify(Translator &T, Value V, llvm::FPClassTest Test, bool Quietly);

//===----------------------------------------------------------------------===//
// MathConvert.cpp
//===----------------------------------------------------------------------===//

/// Doubles as floats, rounded so that a 16-bit float can be made of them.
Value singleRoundedToOdd(Builder &B, Value V);
/// The same for a Neon vector of 64-bit lanes.
Value longToOddSingle(Builder &B, Value V, IntegerFormat From, bool ForBFloat);
Value integerToFloat(Translator &T, Value V, IntegerFormat From, Ty To);
/// \p Round is Op::FTrunc, or another rounding to apply first.
Value floatToInteger(Translator &T, Value V, Ty To, IntegerFormat Format,
                     bool Saturate, Op Round = Op::FTrunc);
/// Extends or truncates the lanes of a Neon vector.
Value resizeLanes(Builder &B, Value V, Ty To, bool Signed,
                  bool Saturate = false);
/// Limits each lane, read with the sign of \p Range, to that range.
Value clamp(Builder &B, Value V, IntegerFormat Range);

//===----------------------------------------------------------------------===//
// MathWide.cpp: scalars of over 64 bits
//===----------------------------------------------------------------------===//

struct WordPair {
  Value Low, High;
};
WordPair quadWords(Translator &T, Value V);
Value quadFromWords(Translator &T, WordPair Bits);
/// The high word, with its lowest bit set if the low word is not zero.
Value stickyHighWord(Translator &T, Value Quad);

Value quadOp(Translator &T, Op O, ArrayRef<Value> Operands);
Value quadCompare(Translator &T, Predicate P, Value A, Value B);
/// From or to fp128.
Value convertQuad(Translator &T, Value V, Ty To);

/// Conversions in which the integer, the float or both have over 64 bits.
Value wideToFloat(Translator &T, ArrayRef<Value> Parts, IntegerFormat From,
                  Ty To);
void floatToWide(Translator &T, Value V, IntegerFormat To, bool Saturate,
                 SmallVectorImpl<Value> &Parts);

//===----------------------------------------------------------------------===//
// MathLibrary.cpp
//===----------------------------------------------------------------------===//

/// Whether the chosen vector library has libm's \p Name for such registers.
bool hasVectorRoutine(const Function &F, StringRef Name, Shape Registers,
                      bool IsDouble);
/// Calls libm's \p Name, or the vector routine, in the operands' type.
/// If the function only returns the result, \p MayJump allows a tail call.
Value callMath(Translator &T, StringRef Name, ArrayRef<Value> Operands,
               bool MayJump = false);
/// sincos or sincospi.
void sineAndCosine(Translator &T, StringRef Name, Value V,
                   SmallVectorImpl<Value> &Results);
void splitFraction(Translator &T, Value V, SmallVectorImpl<Value> &Results);
void splitExponent(Translator &T, Value V, Ty ExponentType,
                   SmallVectorImpl<Value> &Results);
/// As ldexp. \p InLine takes SVE's instruction for a scalar too.
Value scale(Translator &T, Value V, Value Exponent, unsigned ExponentBits,
            bool InLine);
/// As powi. For a vector the exponent must be a constant.
Value integerPower(Translator &T, Value V, Value Exponent,
                   unsigned ExponentBits);

//===----------------------------------------------------------------------===//
// MathInteger.cpp and MathEnvironment.cpp
//===----------------------------------------------------------------------===//

Value lowerIntegerIntrinsic(Builder &B, llvm::Intrinsic::ID ID,
                            ArrayRef<Value> Operands, unsigned Bits);

/// Translates \p I if it reads or sets the floating-point environment.
bool translateEnvironment(Translator &T, const llvm::Instruction &I);
/// If the call \p I is llvm.fptrunc.round, sets its rounding mode and returns
/// the modes to restore afterwards.
Value enterRoundingMode(Builder &B, const llvm::Instruction &I);
void restoreModes(Builder &B, Value Modes);
/// \p V, through a node that no pass moves, removes or looks through.
Value opaque(Builder &B, Value V);

} // namespace riffle::math

#endif
