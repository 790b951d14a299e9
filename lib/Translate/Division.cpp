//===- Division.cpp - Division by constants -------------------------------===//
//
// A quotient is the high half of the product with a rounded reciprocal, shifted
// and corrected (Granlund and Montgomery, "Division by Invariant Integers using
// Multiplication"). LLVM's DivisionByConstantInfo finds the numbers.
//
//===----------------------------------------------------------------------===//

#include "riffle/Translate/Integer.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace riffle;
using llvm::APInt;

/// The high half of X * Factor, shifted right by \p Shift.
static Value highProduct(Builder &B, Value X, const APInt &Factor,
                         unsigned Shift, bool Signed) {
  Op Right = Signed ? Op::AShr : Op::LShr;
  int64_t N = Signed ? Factor.getSExtValue() : Factor.getZExtValue();
  if (B.type(X) != Ty::i32)
    return B.binary(Right, B.binary(Signed ? Op::SMulHigh : Op::UMulHigh, X, N),
                    Shift);
  Value Product = B.mul(B.extend(X, 32, Ty::i64, Signed), N);
  return B.bitcast(B.binary(Right, Product, 32 + Shift), Ty::i32);
}

/// An odd divisor has an inverse modulo a power of two.
static Value divideExactly(Builder &B, Value X, const APInt &Divisor,
                           bool Signed) {
  unsigned Zeros = Divisor.countr_zero();
  APInt Odd = Signed ? Divisor.ashr(Zeros) : Divisor.lshr(Zeros);
  return B.mul(B.binary(Signed ? Op::AShr : Op::LShr, X, Zeros),
               Odd.multiplicativeInverse().getSExtValue());
}

static Value divideUnsigned(Builder &B, Value X, const APInt &Divisor) {
  if (Divisor.isPowerOf2())
    return B.lshr(X, Divisor.logBase2());
  unsigned Zeros = Divisor.getBitWidth() - significantBits(B.F, X, false);
  auto Info = llvm::UnsignedDivisionByConstantInfo::get(
      Divisor, std::min(Zeros, Divisor.countl_zero()));
  if (!Info.IsAdd)
    return highProduct(B, B.lshr(X, Info.PreShift), Info.Magic, Info.PostShift,
                       false);
  // The reciprocal has one bit too many: add X, halved so as not to overflow.
  Value High = highProduct(B, X, Info.Magic, 0, false);
  return B.lshr(B.add(High, B.lshr(B.sub(X, High), 1)), Info.PostShift);
}

/// Rounds towards zero by first adding 2^Log - 1 to a negative \p X.
static Value divideByPowerOfTwo(Builder &B, Value X, unsigned Log) {
  Ty Type = B.type(X);
  unsigned Bits = elementBits(Type);
  if (Log == 0)
    return X;
  if (Log == 1 || !isScalar(Type)) {
    Value Sign = Log == 1 ? X : B.ashr(X, Bits - 1);
    return B.ashr(B.add(X, B.lshr(Sign, Bits - Log)), Log);
  }
  Value Biased = B.add(X, llvm::maskTrailingOnes<uint64_t>(Log));
  Value IsNegative = B.compare(Predicate::ICMP_SLT, X, B.constant(Type, 0));
  return B.ashr(B.select(IsNegative, Biased, X), Log);
}

static Value divideSigned(Builder &B, Value X, const APInt &Divisor) {
  if (Divisor.abs().isPowerOf2()) {
    Value Quotient = divideByPowerOfTwo(B, X, Divisor.countr_zero());
    return Divisor.isNegative() ? B.neg(Quotient) : Quotient;
  }
  auto Info = llvm::SignedDivisionByConstantInfo::get(Divisor);
  Value Floor;
  if (Info.Magic.isNegative() == Divisor.isNegative()) {
    Floor = highProduct(B, X, Info.Magic, Info.ShiftAmount, true);
  } else {
    Value High = highProduct(B, X, Info.Magic, 0, true);
    Floor = B.ashr(Divisor.isNegative() ? B.sub(High, X) : B.add(High, X),
                   Info.ShiftAmount);
  }
  return B.add(Floor, B.lshr(Floor, Divisor.getBitWidth() - 1));
}

Value riffle::divideByConstant(Builder &B, Value X, int64_t Divisor,
                               bool Signed, bool Exact) {
  APInt Number = APInt(64, Divisor).trunc(elementBits(B.type(X)));
  if (Exact)
    return divideExactly(B, X, Number, Signed);
  return Signed ? divideSigned(B, X, Number) : divideUnsigned(B, X, Number);
}
