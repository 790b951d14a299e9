//===- Math.h - Floating point and integer intrinsics -----------*- C++ -*-===//
//
// Every lowering here works on one register, be it a scalar, a Neon vector or
// an SVE vector, packed or not. Half and bfloat work with any features, and
// results are rounded once. An integer may be narrower than its lane; its high
// bits are then arbitrary, in operands and in results.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TRANSLATE_MATH_H
#define RIFFLE_TRANSLATE_MATH_H

#include "riffle/Translate/Translator.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace riffle {

/// Translates \p I, which involves no vector, if isMath() holds for it or it
/// reads or sets the floating-point environment.
bool translateScalarMath(Translator &T, const llvm::Instruction &I);

/// Whether \p I is lane-wise math: fneg, floating-point arithmetic, fcmp, a
/// conversion from or to floating point, a floating-point intrinsic
/// (constrained or not), or one of these on integers of up to 64 bits: abs,
/// min, max, saturating add, subtract and shift, ctpop, ctlz, cttz, bitreverse,
/// bswap, fshl and fshr.
bool isMath(const llvm::Instruction &I);

/// Whether \p I is math that is tied to the floating-point environment, so that
/// lowerMath() must take all of its steps.
bool isStrictMath(const llvm::Instruction &I);

/// The leading operands of \p I that lowerMath() takes. The rest are flags.
unsigned numMathOperands(const llvm::Instruction &I);

/// Whether the vector operation \p I must be done a lane at a time, if its
/// vectors are held in registers of shape \p Registers, Neon or Sve.
bool mathNeedsLanes(const Translator &T, const llvm::Instruction &I,
                    Shape Registers);

/// Appends to \p Results what \p I gives for one register of each operand, or
/// for one lane. It adds no blocks, but may call a scalar or a vector library.
///
/// \p ResultTypes has an entry for each result: two for sincos, modf and frexp,
/// and the operand's maskType for fcmp and is.fpclass. The exponent of powi is
/// always a scalar. Other i1 lanes are held as integers, not as predicates.
///
/// Where element types differ, as in conversions, ldexp and frexp, SVE
/// registers have the same number of lanes. Neon registers may have any; the
/// low lanes that all of them have are converted. A conversion from 64 bits
/// to 16-bit floats may ask for floats instead, which convertFloat() finishes.
///
/// In a single lane, an integer of over 64 bits takes an entry for each of its
/// parts, in all three lists.
void lowerMath(Translator &T, const llvm::Instruction &I,
               ArrayRef<Ty> ResultTypes, ArrayRef<Value> Operands,
               SmallVectorImpl<Value> &Results);

/// Gives the canonical parts of an IR vector, or none if they are not at hand.
using WholeVector = llvm::function_ref<ArrayRef<Value>(const llvm::Value *)>;

/// The canonical parts of \p I, if it interleaves the results of complex
/// arithmetic that fcmla and fcadd can do on interleaved operands; or none.
SmallVector<Value, 2> complexArithmetic(Translator &T,
                                        const llvm::Instruction &I,
                                        WholeVector PartsOf);

/// Any operation from Op::FAdd to Op::FNearbyInt, with Node flags.
Value floatOp(Translator &T, Op O, ArrayRef<Value> Operands,
              unsigned Flags = 0);

/// As minimumnum or maximumnum: ignores a NaN, even a signalling one.
Value floatMinMaxNumber(Translator &T, bool IsMax, Value A, Value B);

/// Any fcmp, giving the operands' maskType.
Value floatCompare(Translator &T, Predicate P, Value A, Value B,
                   unsigned Flags = 0);

/// As fpext or fptrunc.
Value convertFloat(Translator &T, Value V, Ty To);

/// Op::SMin, SMax, UMin or UMax on integers of \p Bits bits.
Value integerMinMax(Builder &B, Op O, Value X, Value Y, unsigned Bits);
/// The number, sign-extended from \p Bits bits, that never wins in \p O.
int64_t minMaxIdentity(Op O, unsigned Bits);

/// The Node flags that the fast-math flags of \p I stand for.
unsigned floatFlags(const llvm::Instruction &I);

} // namespace riffle

#endif
