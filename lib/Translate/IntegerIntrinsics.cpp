//===- IntegerIntrinsics.cpp - Integer intrinsics at any width ------------===//
//
// Each is written once over Integer, mostly by computing exactly in a wider
// type. Overflow at 32 and 64 bits comes from the flags.
//
//===----------------------------------------------------------------------===//

#include "WideInteger.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using llvm::APInt;
using llvm::ICmpInst;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

namespace {

/// A result, and whether it overflowed.
struct Checked {
  Integer Result;
  Value Overflow;
};

/// The operations of one call, on integers that are all signed or all not.
class IntegerMath {
public:
  IntegerMath(Translator &T, bool Signed) : T(T), Signed(Signed) {}

  Checked checked(BinaryOpcode Opcode, const Integer &X, const Integer &Y);
  Integer saturating(BinaryOpcode Opcode, const Integer &X, const Integer &Y);
  Integer fixedPoint(bool Divide, bool Saturate, ArrayRef<Integer> Args,
                     unsigned Scale);
  Integer threeWay(const Integer &X, const Integer &Y, unsigned Bits);
  Integer absolute(const Integer &X);
  Integer funnel(bool Left, ArrayRef<Integer> Args);
  Integer carryless(const Integer &X, const Integer &Y);
  Integer reverse(Op WithinWords, const Integer &X);
  Integer countOnes(const Integer &X);
  Integer countLeadingZeros(const Integer &X);

private:
  Integer number(const APInt &N) { return integerConstant(T, N); }
  Integer number(unsigned Bits, uint64_t N) {
    return number(APInt(Bits, N, false, /*implicitTrunc=*/true));
  }
  Integer resize(const Integer &X, unsigned Bits) {
    return resizeInteger(T, X, Bits, Signed);
  }
  Integer apply(BinaryOpcode Opcode, const Integer &X, const Integer &Y) {
    return integerBinary(T, Opcode, X, Y);
  }
  Integer apply(BinaryOpcode Opcode, const Integer &X, uint64_t N) {
    return apply(Opcode, X, number(X.Bits, N));
  }
  BinaryOpcode rightShift() const {
    return Signed ? Instruction::AShr : Instruction::LShr;
  }
  Value isNegative(const Integer &X) {
    return integerCompare(T, ICmpInst::ICMP_SLT, X, number(X.Bits, 0));
  }
  Value differ(const Integer &X, const Integer &Y) {
    return integerCompare(T, ICmpInst::ICMP_NE, X, Y);
  }
  Checked narrowed(const Integer &Exact, unsigned Bits);
  Integer clamped(const Checked &C, Value Downwards);
  Integer floorDivide(const Integer &X, const Integer &Y);

  Translator &T;
  bool Signed;
};

} // namespace

/// The least width from \p Bits up that fills its registers.
static unsigned wholeWidth(unsigned Bits) {
  return Bits <= 32 ? 32 : llvm::alignTo(Bits, 64);
}

Checked IntegerMath::narrowed(const Integer &Exact, unsigned Bits) {
  Integer Result = resize(Exact, Bits);
  if (Signed)
    return {Result, differ(Exact, resize(Result, Exact.Bits))};
  APInt High = APInt::getBitsSetFrom(Exact.Bits, Bits);
  return {Result, differ(apply(Instruction::And, Exact, number(High)),
                         number(Exact.Bits, 0))};
}

Checked IntegerMath::checked(BinaryOpcode Opcode, const Integer &X,
                             const Integer &Y) {
  unsigned Bits = X.Bits;
  if (Opcode == Instruction::Shl) {
    Integer Result = apply(Opcode, X, Y);
    return {Result, differ(X, apply(rightShift(), Result, Y))};
  }
  if (Opcode == Instruction::Mul || wholeWidth(Bits) != Bits) {
    unsigned Wide = wholeWidth(Opcode == Instruction::Mul ? 2 * Bits : Bits);
    Integer Left = resize(X, Wide);
    return narrowed(apply(Opcode, Left, resize(Y, Wide)), Bits);
  }
  bool Subtract = Opcode == Instruction::Sub;
  Value Flags;
  Integer Result(Bits, addWords(T, X.Parts, Y.Parts, Subtract, &Flags));
  Cond Code = Signed ? Cond::VS : Subtract ? Cond::LO : Cond::HS;
  return {Result, Flags ? T.toBool({Code, Flags}) : T.i32(0)};
}

/// The result, or the bound that it went past.
Integer IntegerMath::clamped(const Checked &C, Value Downwards) {
  unsigned Bits = C.Result.Bits;
  APInt Least = Signed ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits);
  Integer Low = number(Least), High = number(~Least);
  return integerSelect(T, C.Overflow, integerSelect(T, Downwards, Low, High),
                       C.Result);
}

Integer IntegerMath::saturating(BinaryOpcode Opcode, const Integer &X,
                                const Integer &Y) {
  Value Downwards = Signed ? isNegative(X) : T.i32(Opcode == Instruction::Sub);
  return clamped(checked(Opcode, X, Y), Downwards);
}

Integer IntegerMath::floorDivide(const Integer &X, const Integer &Y) {
  if (!Signed)
    return apply(Instruction::UDiv, X, Y);
  Integer Quotient = apply(Instruction::SDiv, X, Y);
  Value Inexact = differ(X, apply(Instruction::Mul, Quotient, Y));
  Value RoundedUp =
      T.bitAnd(Inexact, isNegative(apply(Instruction::Xor, X, Y)));
  return apply(Instruction::Add, Quotient, resize({1, RoundedUp}, X.Bits));
}

Integer IntegerMath::fixedPoint(bool Divide, bool Saturate,
                                ArrayRef<Integer> Args, unsigned Scale) {
  unsigned Bits = Args[0].Bits;
  unsigned Wide = wholeWidth(Divide ? Bits + Scale + 1 : 2 * Bits);
  Integer X = resize(Args[0], Wide), Y = resize(Args[1], Wide);
  Integer Exact =
      Divide ? floorDivide(apply(Instruction::Shl, X, Scale), Y)
             : apply(rightShift(), apply(Instruction::Mul, X, Y), Scale);
  if (!Saturate)
    return resize(Exact, Bits);
  Value Downwards = Signed ? isNegative(Exact) : T.i32(0);
  return clamped(narrowed(Exact, Bits), Downwards);
}

Integer IntegerMath::threeWay(const Integer &X, const Integer &Y,
                              unsigned Bits) {
  Predicate Less = Signed ? ICmpInst::ICMP_SLT : ICmpInst::ICMP_ULT;
  Value IsMore = integerCompare(T, ICmpInst::getSwappedPredicate(Less), X, Y);
  Integer NotLess = resizeInteger(T, {1, IsMore}, Bits, /*Signed=*/false);
  Value IsLess = integerCompare(T, Less, X, Y);
  return integerSelect(T, IsLess, number(APInt::getAllOnes(Bits)), NotLess);
}

Integer IntegerMath::absolute(const Integer &X) {
  Integer Negated = apply(Instruction::Sub, number(X.Bits, 0), X);
  return integerSelect(T, isNegative(X), Negated, X);
}

Integer IntegerMath::funnel(bool Left, ArrayRef<Integer> Args) {
  unsigned Bits = Args[0].Bits;
  Integer Amount = llvm::isPowerOf2_32(Bits)
                       ? apply(Instruction::And, Args[2], Bits - 1)
                       : apply(Instruction::URem, Args[2], Bits);
  Integer Rest = apply(Instruction::Sub, number(Bits, Bits - 1), Amount);
  BinaryOpcode Forth = Left ? Instruction::Shl : Instruction::LShr;
  BinaryOpcode Back = Left ? Instruction::LShr : Instruction::Shl;
  Integer Entering = apply(Back, apply(Back, Args[Left], 1), Rest);
  return apply(Instruction::Or, apply(Forth, Args[!Left], Amount), Entering);
}

/// The code grows with the square of the width.
static constexpr unsigned MaxCarrylessBits = 1024;

Integer IntegerMath::carryless(const Integer &X, const Integer &Y) {
  if (X.Bits > MaxCarrylessBits) {
    T.F.fail("llvm.clmul is limited to " + Twine(MaxCarrylessBits) +
             " bits; multiply shorter pieces");
    return X;
  }
  Integer Sum = number(X.Bits, 0);
  for (unsigned I = 0; I != X.Bits; ++I) {
    Value Word = Y.Parts[I / 64];
    Value Bit = T.bitAnd(Word, uint64_t(1) << I % 64);
    Integer Next = apply(Instruction::Xor, Sum, apply(Instruction::Shl, X, I));
    Value Zero = T.constant(T.type(Word), 0);
    Sum = integerSelect(T, T.compare(ICmpInst::ICMP_NE, Bit, Zero), Next, Sum);
  }
  return Sum;
}

Integer IntegerMath::reverse(Op WithinWords, const Integer &X) {
  Words Reversed;
  for (Value Word : llvm::reverse(X.Parts))
    Reversed.push_back(T.unary(WithinWords, Word));
  Value Padding = T.i64(wholeWidth(X.Bits) - X.Bits);
  return {X.Bits, shiftWords(T, Op::LShr, Reversed, Padding)};
}

Integer IntegerMath::countOnes(const Integer &X) {
  Value Sum = T.i64(0);
  for (Value Word : extendedWords(T, X, false))
    Sum = T.add(Sum, T.unary(Op::Ctpop, Word));
  return resize({64, Sum}, X.Bits);
}

Integer IntegerMath::countLeadingZeros(const Integer &X) {
  // Each word that is not zero starts the count afresh.
  Value Count;
  for (Value Word : extendedWords(T, X, false)) {
    Value Here = T.unary(Op::Ctlz, Word);
    if (!Count) {
      Count = Here;
      continue;
    }
    Value Through = T.add(Count, 64);
    Count =
        T.select(T.compare(ICmpInst::ICMP_EQ, Word, T.i64(0)), Through, Here);
  }
  return resize({64, T.sub(Count, wholeWidth(X.Bits) - X.Bits)}, X.Bits);
}

bool riffle::isIntegerIntrinsic(unsigned ID, unsigned Bits) {
  switch (ID) {
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::uadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
  case Intrinsic::usub_with_overflow:
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow:
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
  case Intrinsic::smul_fix:
  case Intrinsic::umul_fix:
  case Intrinsic::smul_fix_sat:
  case Intrinsic::umul_fix_sat:
  case Intrinsic::sdiv_fix:
  case Intrinsic::udiv_fix:
  case Intrinsic::sdiv_fix_sat:
  case Intrinsic::udiv_fix_sat:
  case Intrinsic::clmul:
    return true;
  case Intrinsic::abs:
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
  case Intrinsic::sadd_sat:
  case Intrinsic::uadd_sat:
  case Intrinsic::ssub_sat:
  case Intrinsic::usub_sat:
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return Bits > 64;
  default:
    return false;
  }
}

/// Any of the intrinsics that have one result.
static Integer compute(Translator &T, const llvm::CallBase &Call,
                       ArrayRef<Integer> Args) {
  IntegerMath Signed(T, true), Unsigned(T, false);
  auto Fixed = [&](IntegerMath &Math, bool Divide, bool Saturate) {
    return Math.fixedPoint(Divide, Saturate, Args, T.F[Args[2].low()].Payload);
  };
  unsigned Bits = Call.getType()->getScalarSizeInBits();
  Intrinsic::ID ID = Call.getIntrinsicID();
  switch (ID) {
  case Intrinsic::scmp:
    return Signed.threeWay(Args[0], Args[1], Bits);
  case Intrinsic::ucmp:
    return Unsigned.threeWay(Args[0], Args[1], Bits);
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
    return Fixed(Signed, false, ID == Intrinsic::smul_fix_sat);
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return Fixed(Unsigned, false, ID == Intrinsic::umul_fix_sat);
  case Intrinsic::sdiv_fix:
  case Intrinsic::sdiv_fix_sat:
    return Fixed(Signed, true, ID == Intrinsic::sdiv_fix_sat);
  case Intrinsic::udiv_fix:
  case Intrinsic::udiv_fix_sat:
    return Fixed(Unsigned, true, ID == Intrinsic::udiv_fix_sat);
  case Intrinsic::clmul:
    return Unsigned.carryless(Args[0], Args[1]);
  case Intrinsic::abs:
    return Signed.absolute(Args[0]);
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax: {
    Predicate P = llvm::MinMaxIntrinsic::getPredicate(ID);
    return integerSelect(T, integerCompare(T, P, Args[0], Args[1]), Args[0],
                         Args[1]);
  }
  case Intrinsic::sshl_sat:
    return Signed.saturating(Instruction::Shl, Args[0], Args[1]);
  case Intrinsic::ushl_sat:
    return Unsigned.saturating(Instruction::Shl, Args[0], Args[1]);
  case Intrinsic::ctpop:
    return Unsigned.countOnes(Args[0]);
  case Intrinsic::ctlz:
    return Unsigned.countLeadingZeros(Args[0]);
  case Intrinsic::cttz:
    return Unsigned.countLeadingZeros(
        Unsigned.reverse(Op::BitReverse, Args[0]));
  case Intrinsic::bitreverse:
    return Unsigned.reverse(Op::BitReverse, Args[0]);
  case Intrinsic::bswap:
    return Unsigned.reverse(Op::ByteSwap, Args[0]);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return Unsigned.funnel(ID == Intrinsic::fshl, Args);
  default:
    auto &Saturating = llvm::cast<llvm::SaturatingInst>(Call);
    return IntegerMath(T, Saturating.isSigned())
        .saturating(Saturating.getBinaryOp(), Args[0], Args[1]);
  }
}

void riffle::integerIntrinsic(Translator &T, const llvm::CallBase &Call,
                              ArrayRef<Integer> Args,
                              SmallVectorImpl<Value> &Out) {
  auto *WithOverflow = llvm::dyn_cast<llvm::WithOverflowInst>(&Call);
  if (!WithOverflow)
    return Out.append(compute(T, Call, Args).Parts);
  Checked C = IntegerMath(T, WithOverflow->isSigned())
                  .checked(WithOverflow->getBinaryOp(), Args[0], Args[1]);
  Out.append(C.Result.Parts);
  Out.push_back(C.Overflow);
}
