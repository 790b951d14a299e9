//===- Integer.cpp - Integer arithmetic, comparisons and casts ------------===//
//
// An integer narrower than its register has arbitrary high bits. They are
// extended only for operations that read them: divisions, right shifts and
// comparisons.
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "WideInteger.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using llvm::Instruction;

static Ty registerFor(unsigned Bits) { return Bits <= 32 ? Ty::i32 : Ty::i64; }

/// Resizes an integer of at most 64 bits to another.
static Value resizeNarrow(Builder &B, Value X, unsigned From, unsigned To,
                          bool Signed) {
  Ty Type = registerFor(To);
  if (From == To)
    return X;
  if (To == 1)
    return B.bitAnd(B.bitcast(X, Type), 1);
  if (To < From)
    return B.bitcast(X, Type);
  if (From != 1)
    return B.extend(X, From, Type, Signed);
  if (B.F.is(X, Op::CSet) && (Signed || Type == Ty::i64))
    return B.select(X, B.constant(Type, Signed ? -1 : 1), B.constant(Type, 0));
  X = B.extend(X, 32, Type, /*Signed=*/false);
  return Signed ? B.neg(X) : X;
}

/// \p X with defined bits all over its register.
static Value filled(Builder &B, Value X, unsigned Bits, bool Signed) {
  return resizeNarrow(B, X, Bits, elementBits(B.type(X)), Signed);
}

Integer riffle::integerOf(Translator &T, const llvm::Value *V) {
  return {integerBits(V->getType()), T.parts(V)};
}

Integer riffle::integerConstant(Builder &B, const llvm::APInt &N) {
  unsigned Bits = N.getBitWidth();
  if (Bits <= 64)
    return {Bits, B.constant(registerFor(Bits),
                             Bits == 1 ? N.isOne() : N.getSExtValue())};
  llvm::APInt Whole = N.sext(llvm::alignTo(Bits, 64));
  Integer Result(Bits, {});
  for (unsigned I = 0; I != Whole.getNumWords(); ++I)
    Result.Parts.push_back(B.i64(Whole.getRawData()[I]));
  return Result;
}

Integer riffle::resizeInteger(Builder &B, const Integer &X, unsigned Bits,
                              bool Signed) {
  if (Bits <= 64)
    return {Bits,
            resizeNarrow(B, X.low(), std::min(X.Bits, 64U), Bits, Signed)};
  size_t Count = (Bits + 63) / 64;
  if (Bits <= X.Bits)
    return {Bits, ArrayRef(X.Parts).take_front(Count)};
  Words Result = X.isWide()
                     ? extendedWords(B, X, Signed)
                     : Words{resizeNarrow(B, X.low(), X.Bits, 64, Signed)};
  Result.resize(Count, Signed ? B.ashr(Result.back(), 63) : B.i64(0));
  return {Bits, Result};
}

static bool isSignedDivision(BinaryOpcode Opcode) {
  return Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
}

static bool isRemainder(BinaryOpcode Opcode) {
  return Opcode == Instruction::URem || Opcode == Instruction::SRem;
}

static Op operationFor(BinaryOpcode Opcode) {
  switch (Opcode) {
  case Instruction::Add:
    return Op::Add;
  case Instruction::Sub:
    return Op::Sub;
  case Instruction::Mul:
    return Op::Mul;
  case Instruction::And:
    return Op::And;
  case Instruction::Or:
    return Op::Or;
  case Instruction::Xor:
    return Op::Xor;
  case Instruction::Shl:
    return Op::Shl;
  case Instruction::LShr:
    return Op::LShr;
  case Instruction::AShr:
    return Op::AShr;
  default:
    return isSignedDivision(Opcode) ? Op::SDiv : Op::UDiv;
  }
}

static Value divideNarrow(Builder &B, BinaryOpcode Opcode, unsigned Bits,
                          Value X, Value Y, bool Exact) {
  bool Signed = isSignedDivision(Opcode);
  X = filled(B, X, Bits, Signed);
  Y = filled(B, Y, Bits, Signed);
  int64_t Divisor = B.F.constantOf(Y).value_or(0);
  bool IsPowerOfTwo = Divisor > 0 && llvm::isPowerOf2_64(Divisor);
  if (Opcode == Instruction::URem && IsPowerOfTwo)
    return B.bitAnd(X, Divisor - 1);
  Value Quotient = Divisor && (IsPowerOfTwo || !B.F.IR->hasMinSize())
                       ? divideByConstant(B, X, Divisor, Signed, Exact)
                       : B.binary(operationFor(Opcode), X, Y);
  return isRemainder(Opcode) ? B.sub(X, B.mul(Quotient, Y)) : Quotient;
}

static Value shiftNarrow(Builder &B, Op Shift, unsigned Bits, Value X,
                         Value Amount) {
  // The instructions read five bits of the amount, or six.
  if (Bits < 5)
    Amount = filled(B, Amount, Bits, false);
  if (Shift != Op::Shl)
    X = filled(B, X, Bits, Shift == Op::AShr);
  return B.binary(Shift, X, Amount);
}

static Value boolBinary(Builder &B, BinaryOpcode Opcode, Value X, Value Y) {
  switch (Opcode) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Xor:
    return B.bitXor(X, Y);
  case Instruction::Mul:
  case Instruction::And:
    return B.bitAnd(X, Y);
  case Instruction::Or:
    return B.bitOr(X, Y);
  default:
    // The only divisor is true, and the only shift is by zero.
    return isRemainder(Opcode) ? B.i32(0) : X;
  }
}

/// \p Flags are those of the IR instruction, if there is one.
static Value narrowBinary(Builder &B, BinaryOpcode Opcode, unsigned Bits,
                          Value X, Value Y, const Instruction *Flags) {
  if (Bits == 1)
    return boolBinary(B, Opcode, X, Y);
  if (Instruction::isIntDivRem(Opcode))
    return divideNarrow(B, Opcode, Bits, X, Y,
                        Flags && !isRemainder(Opcode) && Flags->isExact());
  Op O = operationFor(Opcode);
  // Addressing modes and strength reduction look for sums.
  auto *Disjoint = llvm::dyn_cast_if_present<llvm::PossiblyDisjointInst>(Flags);
  if (Disjoint && Disjoint->isDisjoint() &&
      llvm::isUInt<12>(B.F.constantOf(Y).value_or(-1)))
    return B.binary(Op::Add, X, Y,
                    Bits % 32 ? 0 : Node::NoSignedWrap | Node::NoUnsignedWrap);
  if (Bits != 32 && Bits != 64) {
    if (Instruction::isShift(Opcode))
      return shiftNarrow(B, O, Bits, X, Y);
    // Keep known zeros above the width, unless that loses the immediate.
    if (auto Mask = B.F.constantOf(Y); Mask && *Mask < 0 &&
                                       Instruction::isBitwiseLogicOp(Opcode) &&
                                       *Mask != -1) {
      uint64_t Low = *Mask & llvm::maskTrailingOnes<uint64_t>(Bits);
      if (llvm::isShiftedMask_64(Low) || !llvm::isShiftedMask_64(~*Mask))
        Y = B.constant(B.type(Y), Low);
    }
    return B.binary(O, X, Y);
  }
  if (O == Op::Shl && B.F.is(X, Op::ZExt) &&
      B.F.constantOf(Y).value_or(0) >= 32)
    X = B.node(Op::Bitcast, Ty::i64, B.F.operand(X, 0));
  unsigned NoWrap = 0;
  if (auto *Wraps =
          llvm::dyn_cast_if_present<llvm::OverflowingBinaryOperator>(Flags))
    NoWrap = (Wraps->hasNoSignedWrap() ? Node::NoSignedWrap : 0) |
             (Wraps->hasNoUnsignedWrap() ? Node::NoUnsignedWrap : 0);
  return B.binary(O, X, Y, NoWrap);
}

static Words wideBinary(Translator &T, BinaryOpcode Opcode, const Integer &X,
                        const Integer &Y) {
  Op O = operationFor(Opcode);
  switch (O) {
  case Op::Add:
  case Op::Sub:
    return addWords(T, X.Parts, Y.Parts, O == Op::Sub);
  case Op::Mul:
    return multiplyWords(T, X.Parts, Y.Parts);
  case Op::Shl:
    return shiftWords(T, O, X.Parts, Y.low());
  case Op::LShr:
  case Op::AShr:
    return shiftWords(T, O, extendedWords(T, X, O == Op::AShr), Y.low());
  case Op::SDiv:
  case Op::UDiv: {
    Words Dividend = extendedWords(T, X, O == Op::SDiv);
    return divideWords(T, Dividend, extendedWords(T, Y, O == Op::SDiv),
                       O == Op::SDiv, isRemainder(Opcode));
  }
  default:
    Words Result;
    for (auto [A, B] : llvm::zip_equal(X.Parts, Y.Parts))
      Result.push_back(T.binary(O, A, B));
    return Result;
  }
}

Integer riffle::integerBinary(Translator &T, BinaryOpcode Opcode,
                              const Integer &X, const Integer &Y) {
  if (X.isWide())
    return {X.Bits, wideBinary(T, Opcode, X, Y)};
  return {X.Bits, narrowBinary(T, Opcode, X.Bits, X.low(), Y.low(), nullptr)};
}

static bool foldsIntoCompare(const Function &F, Value V) {
  Op O = F.opcode(V);
  return O == Op::SExt || O == Op::SExtInReg ||
         (O >= Op::Shl && O <= Op::AShr && F.is(F.operand(V, 1), Op::Const));
}

static Value narrowCompare(Builder &B, Predicate P, unsigned Bits, Value X,
                           Value Y) {
  if (Bits == 32 || Bits == 64) {
    // Only the second operand of cmp can be shifted or extended.
    bool Swap = foldsIntoCompare(B.F, X) && !foldsIntoCompare(B.F, Y) &&
                !isConstant(B.F.opcode(Y));
    return Swap ? B.compare(llvm::CmpInst::getSwappedPredicate(P), Y, X)
                : B.compare(P, X, Y);
  }
  // Either extension keeps equality and the unsigned order.
  auto Holds = [&](Value V, bool Signed) {
    return B.F.is(V, Op::Const) || significantBits(B.F, V, Signed) <= Bits;
  };
  bool Signed = llvm::CmpInst::isSigned(P) ||
                (Bits != 1 && Holds(X, true) && Holds(Y, true));
  X = filled(B, X, Bits, Signed);
  return B.compare(P, X, filled(B, Y, Bits, Signed));
}

Value riffle::integerCompare(Builder &B, Predicate P, const Integer &X,
                             const Integer &Y) {
  if (!X.isWide())
    return narrowCompare(B, P, X.Bits, X.low(), Y.low());
  bool Signed = llvm::CmpInst::isSigned(P);
  Words Left = extendedWords(B, X, Signed);
  return compareWords(B, P, Left, extendedWords(B, Y, Signed));
}

Integer riffle::integerSelect(Builder &B, Value Bool, const Integer &IfTrue,
                              const Integer &IfFalse) {
  return {IfTrue.Bits, selectWords(B, Bool, IfTrue.Parts, IfFalse.Parts)};
}

void riffle::translateIntegerBinary(Translator &T, const Instruction &I) {
  auto Opcode = BinaryOpcode(I.getOpcode());
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (Bits <= 64) {
    Value X = T.get(I.getOperand(0)), Y = T.get(I.getOperand(1));
    const Instruction *Flags = T.S.Reductions.regroups(I) ? nullptr : &I;
    return T.set(&I, narrowBinary(T, Opcode, Bits, X, Y, Flags));
  }
  ArrayRef<Value> X = T.parts(I.getOperand(0)), Y = T.parts(I.getOperand(1));
  if (!T.F.failed())
    T.set(&I, wideBinary(T, Opcode, {Bits, X}, {Bits, Y}));
}

void riffle::translateIntegerCompare(Translator &T, const Instruction &I) {
  Predicate P = llvm::cast<llvm::ICmpInst>(I).getPredicate();
  unsigned Bits = integerBits(I.getOperand(0)->getType());
  if (Bits <= 64) {
    Value X = T.get(I.getOperand(0)), Y = T.get(I.getOperand(1));
    // ~x == -1 is how "all lanes are set" arrives.
    if (T.F.is(X, Op::Xor) && T.F.operand(X, 1) == Y && T.F.isConst(Y, -1) &&
        llvm::ICmpInst::isEquality(P))
      return T.set(&I, narrowCompare(T, P, Bits, T.F.operand(X, 0),
                                     T.constant(T.type(Y), 0)));
    Value Short = Bits % 32
                      ? Value()
                      : compareByIdiom(T, llvm::cast<llvm::ICmpInst>(I), X, Y);
    return T.set(&I, Short ? Short : narrowCompare(T, P, Bits, X, Y));
  }
  ArrayRef<Value> X = T.parts(I.getOperand(0)), Y = T.parts(I.getOperand(1));
  if (!T.F.failed())
    T.set(&I, integerCompare(T, P, {Bits, X}, {Bits, Y}));
}

void riffle::translateIntegerCast(Translator &T, const Instruction &I) {
  unsigned From = integerBits(I.getOperand(0)->getType());
  unsigned To = integerBits(I.getType());
  bool Signed = I.getOpcode() == Instruction::SExt;
  ArrayRef<Value> X = T.parts(I.getOperand(0));
  if (To <= 64 && scalarPartType(I.getType()) != Ty::None)
    return T.set(&I, resizeNarrow(T, X[0], std::min(From, 64U), To, Signed));
  if (checkType(T, I.getType()))
    T.set(&I, resizeInteger(T, {From, X}, To, Signed).Parts);
}
