//===- WideInteger.cpp - Integers of more than one word -------------------===//
//
// All but division is straight-line code. Its length is linear in the number
// of words n, but n log n for variable shifts and n * n for products.
//
//===----------------------------------------------------------------------===//

#include "WideInteger.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::ICmpInst;

/// Every user of a carry repeats the chain that led to it. After this many
/// words the carry goes through a register, which starts a new chain.
static constexpr unsigned MaxCarryChain = 4;

Words riffle::extendedWords(Builder &B, const Integer &X, bool Signed) {
  Words Result(X.Parts.begin(), X.Parts.end());
  Result.back() =
      B.extend(Result.back(), (X.Bits - 1) % 64 + 1, Ty::i64, Signed);
  return Result;
}

Words riffle::addWords(Builder &B, ArrayRef<Value> X, ArrayRef<Value> Y,
                       bool Subtract, Value *Flags) {
  Words Result;
  Value Carry;
  unsigned Chain = 0;
  for (size_t I = 0; I != X.size(); ++I) {
    if (!Carry) {
      Result.push_back(Subtract ? B.sub(X[I], Y[I]) : B.add(X[I], Y[I]));
      if (!B.F.isConst(Y[I], 0) && (Subtract || !B.F.isConst(X[I], 0)))
        Carry =
            B.node(Subtract ? Op::Cmp : Op::CmpAdd, Ty::Flags, {X[I], Y[I]});
      continue;
    }
    if (++Chain % MaxCarryChain == 0)
      Carry =
          B.node(Op::Cmp, Ty::Flags, {B.toBool({Cond::HS, Carry}), B.i32(1)});
    Result.push_back(B.node(Subtract ? Op::SubCarry : Op::AddCarry, Ty::i64,
                            {X[I], Y[I], Carry}));
    Carry = B.node(Subtract ? Op::CmpCarry : Op::CmpAddCarry, Ty::Flags,
                   {X[I], Y[I], Carry});
  }
  if (Flags)
    *Flags = Carry;
  return Result;
}

/// Whether the two words of \p X are the sign extension of the first.
static bool isSignExtended(const Function &F, ArrayRef<Value> X) {
  if (auto Low = F.constantOf(X[0]))
    return F.isConst(X[1], *Low >> 63);
  return F.is(X[1], Op::AShr) && F.operand(X[1], 0) == X[0] &&
         F.isConst(F.operand(X[1], 1), 63);
}

static Value highProduct(Builder &B, Value X, Value Y) {
  if (B.F.isConst(X, 0) || B.F.isConst(Y, 0))
    return B.i64(0);
  return B.binary(Op::UMulHigh, X, Y);
}

Words riffle::multiplyWords(Builder &B, ArrayRef<Value> X, ArrayRef<Value> Y) {
  size_t Count = X.size();
  if (Count == 2) {
    Value Low = B.mul(X[0], Y[0]);
    if (isSignExtended(B.F, X) && isSignExtended(B.F, Y))
      return {Low, B.binary(Op::SMulHigh, X[0], Y[0])};
    Value High = B.add(highProduct(B, X[0], Y[0]), B.mul(X[0], Y[1]));
    return {Low, B.add(High, B.mul(X[1], Y[0]))};
  }
  // Row i adds the low and the high halves of X[i] * Y, at words i and i + 1.
  Words Sum(Count, B.i64(0));
  for (size_t I = 0; I != Count; ++I) {
    Words Low(Count, B.i64(0)), High = Low;
    for (size_t J = 0; I + J != Count; ++J) {
      Low[I + J] = B.mul(X[I], Y[J]);
      if (I + J + 1 != Count)
        High[I + J + 1] = highProduct(B, X[I], Y[J]);
    }
    Sum = addWords(B, addWords(B, Sum, Low, false), High, false);
  }
  return Sum;
}

Words riffle::selectWords(Builder &B, Value Bool, ArrayRef<Value> IfTrue,
                          ArrayRef<Value> IfFalse) {
  Words Result;
  for (auto [A, Other] : llvm::zip_equal(IfTrue, IfFalse))
    Result.push_back(B.select(Bool, A, Other));
  return Result;
}

/// Shifts by \p Amount modulo 64.
static Words shiftWithinWords(Builder &B, Op Shift, ArrayRef<Value> X,
                              Value Amount) {
  std::optional<int64_t> Known = B.F.constantOf(Amount);
  if (Known && *Known % 64 == 0)
    return Words(X);
  if (Known)
    Amount = B.i64(*Known & 63);
  bool Left = Shift == Op::Shl;
  Op Forth = Left ? Op::Shl : Op::LShr, Back = Left ? Op::LShr : Op::Shl;
  Words Result;
  for (size_t I = 0; I != X.size(); ++I) {
    size_t Neighbour = Left ? I - 1 : I + 1;
    if (Neighbour >= X.size()) {
      Result.push_back(B.binary(Shift, X[I], Amount));
      continue;
    }
    // In two steps, as the amount may be zero and shifts cannot go by 64.
    Value Entering = Known ? B.binary(Back, X[Neighbour], 64 - (*Known & 63))
                           : B.binary(Back, B.binary(Back, X[Neighbour], 1),
                                      B.bitNot(Amount));
    Result.push_back(B.bitOr(B.binary(Forth, X[I], Amount), Entering));
  }
  return Result;
}

Words riffle::shiftWords(Builder &B, Op Shift, ArrayRef<Value> X,
                         Value Amount) {
  Value Fill = Shift == Op::AShr ? B.ashr(X.back(), 63) : B.i64(0);
  Words Result = shiftWithinWords(B, Shift, X, Amount);
  for (size_t Step = 1; Step < X.size(); Step *= 2) {
    Words Moved(X.size(), Fill);
    if (Shift == Op::Shl)
      std::copy(Result.begin(), Result.end() - Step, Moved.begin() + Step);
    else
      std::copy(Result.begin() + Step, Result.end(), Moved.begin());
    Value Bit = B.bitAnd(Amount, 64 * Step);
    Result = selectWords(B, B.compare(ICmpInst::ICMP_NE, Bit, B.i64(0)), Moved,
                         Result);
  }
  return Result;
}

Value riffle::compareWords(Builder &B, Predicate P, ArrayRef<Value> X,
                           ArrayRef<Value> Y) {
  if (ICmpInst::isEquality(P)) {
    if (X.size() == 2 && X[0] == Y[0])
      return B.compare(P, X[1], Y[1]);
    // A conditional compare, unless orr and cbz will do.
    if (X.size() == 2 && !B.F.isConst(Y[1], 0)) {
      Value Low = B.compare(P, X[0], Y[0]), High = B.compare(P, X[1], Y[1]);
      return P == ICmpInst::ICMP_EQ ? B.bitAnd(Low, High) : B.bitOr(Low, High);
    }
    Value Difference = B.i64(0);
    for (auto [A, Other] : llvm::zip_equal(X, Y))
      Difference = B.bitOr(Difference, B.bitXor(A, Other));
    return B.compare(P, Difference, B.i64(0));
  }
  // Low words that cannot decide: zeros for < and >=, ones for > and <=.
  bool IsSwapped = ICmpInst::isGT(P) || ICmpInst::isLE(P);
  while (X.size() > 1 && B.F.isConst(Y[0], IsSwapped ? -1 : 0)) {
    X = X.drop_front();
    Y = Y.drop_front();
  }
  // The zero flag only speaks of the last word, so ask for < or >=.
  if (IsSwapped) {
    std::swap(X, Y);
    P = ICmpInst::getSwappedPredicate(P);
  }
  Value Flags;
  if (X.size() > 1)
    addWords(B, X, Y, /*Subtract=*/true, &Flags);
  if (!Flags)
    return B.compare(P, X.back(), Y.back());
  Cond Less = ICmpInst::isSigned(P) ? Cond::LT : Cond::LO;
  return B.toBool({ICmpInst::isLT(P) ? Less : invert(Less), Flags});
}

/// Long division, a bit at a time. The quotient enters the dividend from below
/// as the dividend leaves for the remainder. Gives those two in one list.
static Words divideByLoop(Translator &T, ArrayRef<Value> X, ArrayRef<Value> Y) {
  size_t Count = X.size();
  BlockId Loop = T.F.addBlock(), Done = T.F.addBlock();
  Words State(T.F.addParams(Loop, SmallVector<Ty, 16>(2 * Count + 1, Ty::i64)));
  Words First(X);
  First.append(Count, T.i64(0));
  First.push_back(T.i64(64 * Count));
  T.jump(T.edge(Loop, First));

  T.appendTo(Loop);
  Value Left = T.sub(State.pop_back_val(), 1);
  Words Next = shiftWords(T, Op::Shl, State, T.i64(1));
  ArrayRef<Value> Rest = ArrayRef(Next).drop_front(Count);
  Value Fits = compareWords(T, ICmpInst::ICMP_UGE, Rest, Y);
  llvm::copy(selectWords(T, Fits, addWords(T, Rest, Y, true), Rest),
             Next.begin() + Count);
  Next[0] = T.bitOr(Next[0], T.extend(Fits, 1, Ty::i64, /*Signed=*/false));
  Next.push_back(Left);
  T.branch(T.compare(ICmpInst::ICMP_NE, Left, T.i64(0)), T.edge(Loop, Next),
           {Done});
  T.appendTo(Done);
  Next.pop_back();
  return Next;
}

/// -X if \p Sign is all ones, and X if it is zero.
static Words negateIf(Builder &B, ArrayRef<Value> X, Value Sign) {
  Words Flipped;
  for (Value Word : X)
    Flipped.push_back(B.bitXor(Word, Sign));
  return addWords(B, Flipped, Words(X.size(), Sign), /*Subtract=*/true);
}

/// The logarithm of \p Y, if it is a constant and positive power of two.
static std::optional<unsigned> exactLog(const Function &F, ArrayRef<Value> Y) {
  SmallVector<uint64_t, 4> Numbers;
  for (Value Word : Y) {
    if (!F.is(Word, Op::Const))
      return std::nullopt;
    Numbers.push_back(F[Word].Payload);
  }
  llvm::APInt Number(64 * Y.size(), Numbers);
  if (!Number.isPowerOf2() || Number.isNegative())
    return std::nullopt;
  return Number.logBase2();
}

static Words divideByPowerOfTwo(Builder &B, ArrayRef<Value> X, unsigned Log,
                                bool Signed, bool Remainder) {
  // Adding 2^Log - 1 to a negative number rounds it towards zero.
  Words Sign(X.size(), Signed && Log ? B.ashr(X.back(), 63) : B.i64(0));
  Words Bias = shiftWords(B, Op::LShr, Sign,
                          B.i64((64 * X.size() - Log) % (64 * X.size())));
  Words Biased = addWords(B, X, Bias, /*Subtract=*/false);
  if (!Remainder)
    return shiftWords(B, Signed ? Op::AShr : Op::LShr, Biased, B.i64(Log));
  for (auto [I, Word] : llvm::enumerate(Biased))
    Word = B.bitAnd(Word, llvm::maskTrailingOnes<uint64_t>(
                              std::clamp<int>(Log - 64 * I, 0, 64)));
  return addWords(B, Biased, Bias, /*Subtract=*/true);
}

Words riffle::divideWords(Translator &T, ArrayRef<Value> X, ArrayRef<Value> Y,
                          bool Signed, bool Remainder) {
  if (auto Log = exactLog(T.F, Y))
    return divideByPowerOfTwo(T, X, *Log, Signed, Remainder);
  if (X.size() == 2) {
    StringRef Name = Signed ? (Remainder ? "__modti3" : "__divti3")
                            : (Remainder ? "__umodti3" : "__udivti3");
    Value Low =
        T.callRoutine(Name, {Ty::i64, Ty::i64}, {X[0], X[1], Y[0], Y[1]});
    return {Low, Low.result(1)};
  }
  if (Signed) {
    Value XSign = T.ashr(X.back(), 63), YSign = T.ashr(Y.back(), 63);
    Words Dividend = negateIf(T, X, XSign), Divisor = negateIf(T, Y, YSign);
    Words Size = divideWords(T, Dividend, Divisor, false, Remainder);
    return negateIf(T, Size, Remainder ? XSign : T.bitXor(XSign, YSign));
  }
  Words Both = divideByLoop(T, X, Y);
  return Words(ArrayRef(Both).slice(Remainder ? X.size() : 0, X.size()));
}
