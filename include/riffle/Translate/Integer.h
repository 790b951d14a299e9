//===- Integer.h - Scalar integers of any width -----------------*- C++ -*-===//
//
// IR's integer operations on values that need not be IR values, such as the
// lanes of a vector. Translator.h describes their parts.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TRANSLATE_INTEGER_H
#define RIFFLE_TRANSLATE_INTEGER_H

#include "riffle/Translate/Translator.h"

namespace riffle {

/// Wider integers are refused.
inline constexpr unsigned MaxIntegerBits = 16384;

struct Integer {
  unsigned Bits;
  SmallVector<Value, 2> Parts;

  Integer(unsigned Bits, ArrayRef<Value> Parts) : Bits(Bits), Parts(Parts) {}

  bool isWide() const { return Bits > 64; }
  Value low() const { return Parts.front(); }
};

using BinaryOpcode = llvm::Instruction::BinaryOps;

/// \p V is an integer or a pointer.
Integer integerOf(Translator &T, const llvm::Value *V);
Integer integerConstant(Builder &B, const llvm::APInt &N);

/// As trunc, zext or sext.
Integer resizeInteger(Builder &B, const Integer &X, unsigned Bits, bool Signed);
/// Division above 128 bits is a loop, and leaves \p T in a new block.
Integer integerBinary(Translator &T, BinaryOpcode Opcode, const Integer &X,
                      const Integer &Y);
/// Gives 0 or 1.
Value integerCompare(Builder &B, Predicate P, const Integer &X,
                     const Integer &Y);
Integer integerSelect(Builder &B, Value Bool, const Integer &IfTrue,
                      const Integer &IfFalse);

/// Whether integerIntrinsic takes \p ID at this width: the overflow, three-way
/// compare, fixed-point and carry-less intrinsics at any, and above 64 bits
/// also those that Math.h has for narrower integers.
bool isIntegerIntrinsic(unsigned ID, unsigned Bits);
/// Appends the parts of the result of \p Call, or of one lane of it, given all
/// of its arguments.
void integerIntrinsic(Translator &T, const llvm::CallBase &Call,
                      ArrayRef<Integer> Args, SmallVectorImpl<Value> &Out);

/// Divides each whole lane of \p X, a scalar or a vector, by \p Divisor, which
/// is not zero. Vectors need Op::SMulHigh or Op::UMulHigh unless the division
/// is \p Exact or by a power of two.
Value divideByConstant(Builder &B, Value X, int64_t Divisor, bool Signed,
                       bool Exact = false);

} // namespace riffle

#endif
