//===- CompareIdioms.cpp - Comparisons that need not compute an operand ---===//

#include "State.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace riffle;
using llvm::APInt;
using llvm::ICmpInst;

/// x == -y is x + y == 0.
static Value equalsNegation(Builder &B, Value X, Value Y) {
  if (!B.F.is(Y, Op::Sub) || !B.F.isConst(B.F.operand(Y, 0), 0))
    return {};
  return B.toBool(
      {Cond::EQ, B.node(Op::CmpAdd, Ty::Flags, {X, B.F.operand(Y, 1)})});
}

/// Whether \p X has exactly one bit set, or at most one.
static Value hasOneBit(Builder &B, Value X, bool OrNone) {
  Value Below = B.sub(X, 1);
  if (OrNone)
    return B.compare(ICmpInst::ICMP_EQ, B.bitAnd(X, Below),
                     B.constant(B.type(X), 0));
  return B.compare(ICmpInst::ICMP_UGT, B.bitXor(X, Below), Below);
}

/// Multiplying by the inverse of an odd divisor permutes the integers, and
/// takes its multiples to the quotients, which are the smallest. A bias makes
/// those start at zero, and a rotation makes any with a wrong low bit large.
static Value isMultiple(Builder &B, Value X, const APInt &Divisor,
                        bool Signed) {
  unsigned Bits = Divisor.getBitWidth(), Zeros = Divisor.countr_zero();
  APInt Bias(Bits, 0), Last = APInt::getMaxValue(Bits).udiv(Divisor);
  if (Signed) {
    APInt Most = APInt::getSignedMaxValue(Bits).udiv(Divisor);
    Bias = Most << Zeros;
    Last = 2 * Most;
  }
  Value Product =
      B.mul(X, Divisor.lshr(Zeros).multiplicativeInverse().getSExtValue());
  Value Quotient =
      B.binary(Op::RotR, B.add(Product, Bias.getSExtValue()), Zeros);
  return B.compare(ICmpInst::ICMP_ULE, Quotient,
                   B.constant(B.type(X), Last.getSExtValue()));
}

static Value hasNoRemainder(Translator &T, const llvm::Value *Remainder) {
  using namespace llvm::PatternMatch;
  const llvm::Value *X;
  const APInt *Divisor;
  if (!match(Remainder, m_OneUse(m_IRem(m_Value(X), m_APInt(Divisor)))) ||
      !Divisor->isStrictlyPositive() || Divisor->isPowerOf2() ||
      T.F.IR->hasMinSize())
    return {};
  return isMultiple(T, T.get(X), *Divisor,
                    llvm::cast<llvm::Instruction>(Remainder)->getOpcode() ==
                        llvm::Instruction::SRem);
}

static Value equality(Translator &T, const ICmpInst &I, Value X, Value Y) {
  const Function &F = T.F;
  if (F.is(X, Op::Ctpop) && F.isConst(Y, 1))
    return hasOneBit(T, F.operand(X, 0), /*OrNone=*/false);
  // A remainder is a difference.
  if (F.isConst(Y, 0))
    return F.is(X, Op::Sub) ? hasNoRemainder(T, I.getOperand(0)) : Value();
  if (Value Bool = equalsNegation(T, X, Y))
    return Bool;
  return equalsNegation(T, Y, X);
}

Value riffle::compareByIdiom(Translator &T, const ICmpInst &I, Value X,
                             Value Y) {
  Predicate P = I.getPredicate();
  if (I.isEquality()) {
    Value Equal = equality(T, I, X, Y);
    return Equal && P == ICmpInst::ICMP_NE ? T.bitXor(Equal, 1) : Equal;
  }
  bool AtMostOne = P == ICmpInst::ICMP_ULT && T.F.isConst(Y, 2);
  bool Several = P == ICmpInst::ICMP_UGT && T.F.isConst(Y, 1);
  if (!T.F.is(X, Op::Ctpop) || (!AtMostOne && !Several))
    return {};
  return T.bitXor(hasOneBit(T, T.F.operand(X, 0), /*OrNone=*/true), Several);
}
