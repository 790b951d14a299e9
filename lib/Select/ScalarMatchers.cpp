//===- ScalarMatchers.cpp - Operands of scalar instructions ---------------===//
//
// The files of td/Scalar say what each matcher accepts.
//
//===----------------------------------------------------------------------===//

#include "ScalarMatchers.h"
#include "riffle/Emit/Immediates.h"

using namespace riffle;

std::optional<Extension> riffle::findExtension(const Function &F, Value V) {
  const Node &N = F[V];
  unsigned Bits = 0;
  if (N.Opcode == Op::SExt || N.Opcode == Op::ZExt)
    Bits = 32;
  else if (N.Opcode == Op::SExtInReg)
    Bits = N.Operands[1].literal();
  else if (N.Opcode == Op::And)
    if (uint64_t Mask = F.constantOf(N.Operands[1]).value_or(0);
        llvm::isMask_64(Mask))
      Bits = std::countr_one(Mask);
  if (Bits != 8 && Bits != 16 && Bits != 32)
    return std::nullopt;
  return Extension{N.Operands[0], Bits,
                   N.Opcode == Op::SExt || N.Opcode == Op::SExtInReg};
}

namespace {

/// A product as -s, (x + s) << After, x - s or s - x, where s is x << Shift.
struct ShiftedSum {
  enum Kind { None, Negated, Plus, OneMinus, MinusOne } K = None;
  unsigned Shift = 0, After = 0;
};

} // namespace

static ShiftedSum findShiftedSum(int64_t Factor) {
  uint64_t Bits = Factor;
  auto Log = [](uint64_t N) { return unsigned(std::countr_zero(N)); };
  if (Factor < 0 && std::has_single_bit(-Bits))
    return {ShiftedSum::Negated, Log(-Bits)};
  if (Factor < 0 && std::has_single_bit(1 - Bits))
    return {ShiftedSum::OneMinus, Log(1 - Bits)};
  if (Factor <= 2)
    return {};
  if (uint64_t Odd = Bits >> Log(Bits); std::has_single_bit(Odd - 1))
    return {ShiftedSum::Plus, Log(Odd - 1), Log(Bits)};
  if (std::has_single_bit(Bits + 1))
    return {ShiftedSum::MinusOne, Log(Bits + 1)};
  return {};
}

static Value skipTruncation(const Function &F, Value V) {
  return F.is(V, Op::Bitcast) && F.type(F.operand(V, 0)) == Ty::i64
             ? F.operand(V, 0)
             : V;
}

/// Whether the instruction that computes the source of \p E can also extend it.
static bool isFree(Matching &M, const Extension &E) {
  const Function &F = M.F;
  Value V = E.Source;
  if (E.Bits == 32 && !E.Signed)
    return F.type(V) == Ty::i32 && isGeneric(F.opcode(V)) &&
           !hasSite(F.opcode(V)) &&
           !llvm::is_contained({Op::Param, Op::Result, Op::Bitcast},
                               F.opcode(V));
  if (F.is(V, Op::Bitcast))
    V = F.operand(V, 0);
  return M.folds(V, E.Bits == 8    ? Op::Load8
                    : E.Bits == 16 ? Op::Load16
                                   : Op::Load);
}

/// Sets \p Results to bit \p Bit of \p V, looking through a shift.
static bool bitOf(Matching &M, Value V, unsigned Bit, Value *Results) {
  const Function &F = M.F;
  Value Whole = skipTruncation(F, V);
  if (M.folds(Whole, Op::LShr) || M.folds(Whole, Op::AShr)) {
    uint64_t Shift = F.constantOf(F.operand(Whole, 1)).value_or(64);
    if (Shift < elementBits(F.type(Whole)) - Bit) {
      V = F.operand(Whole, 0);
      Bit += Shift;
    }
  }
  Results[0] = V;
  Results[1] = Value::literal(Bit);
  return true;
}

namespace riffle {

bool matchBitmask(Matching &M, Value V, int, Value *Results) {
  if (!M.F.is(V, Op::Const))
    return false;
  auto Encoding =
      encodeBitmask(replicate(M.F[V].Payload, elementBits(M.F.type(V))));
  Results[0] = Value::literal(Encoding.value_or(0));
  return Encoding.has_value();
}

bool matchSplitImm(Matching &M, Value V, int Sign, Value *Results) {
  if (!M.F.is(V, Op::Const) || M.F[M.F[M.Place].Block].Loop)
    return false;
  uint64_t N = uint64_t(M.F[V].Payload) * Sign;
  Results[0] = Value::literal(N >> 12 & 4095);
  Results[1] = Value::literal(N & 4095);
  return llvm::isUInt<24>(N) && planMove(M.F[V].Payload).Count > 1;
}

bool matchExtendedOperand(Matching &M, Value V, int, Value *Results) {
  const Function &F = M.F;
  uint64_t Shift = 0;
  if (F.is(V, Op::Shl)) {
    Shift = F.constantOf(F.operand(V, 1)).value_or(64);
    V = F.operand(V, 0);
  }
  std::optional<Extension> E = findExtension(F, V);
  if (!E || Shift > 4 || !M.canFold(V))
    return false;
  if (F.is(V, Op::ZExt) && M.canFold(E->Source))
    if (auto Inner = findExtension(F, E->Source); Inner && !Inner->Signed)
      E = Inner;
  // These instructions are slower than plain ones, and cannot read zero.
  if (isFree(M, *E) || F.isConst(F.operand(M.Root, 0), 0))
    return false;
  unsigned Option = 4 * E->Signed + std::countr_zero(E->Bits / 8);
  Results[0] = E->Source;
  Results[1] = Value::literal(Option << 3 | Shift);
  return true;
}

bool matchFromWord(Matching &M, Value V, int Signed, Value *Results) {
  std::optional<Extension> E = findExtension(M.F, V);
  bool IsWord = E && E->Bits == 32 && E->Signed == bool(Signed);
  Results[0] = IsWord ? E->Source : V;
  return IsWord || significantBits(M.F, V, Signed) <= 32;
}

bool matchCheapFactor(Matching &M, Value V, int, Value *) {
  return M.F.is(V, Op::Const) &&
         findShiftedSum(M.F[V].Payload).K != ShiftedSum::None;
}

Value buildShiftedSum(Matching &M, const Value *Inputs) {
  ShiftedSum Sum = findShiftedSum(M.F[Inputs[1]].Payload);
  Builder &B = M.builder();
  Value X = Inputs[0], Shifted = B.shl(X, Sum.Shift);
  switch (Sum.K) {
  case ShiftedSum::Negated:
    return B.neg(Shifted);
  case ShiftedSum::OneMinus:
    return B.sub(X, Shifted);
  case ShiftedSum::MinusOne:
    return B.sub(Shifted, X);
  default:
    return B.shl(B.add(X, Shifted), Sum.After);
  }
}

bool matchShiftAmount(Matching &M, Value V, int Bits, Value *Results) {
  const Function &F = M.F;
  auto LowBits = [&](unsigned I) {
    auto N = F.constantOf(F.operand(V, I));
    return N ? *N & (Bits - 1) : -1;
  };
  while (F.is(V, Op::ZExt) || F.is(V, Op::SExt) || skipTruncation(F, V) != V ||
         (F.is(V, Op::And) && LowBits(1) == Bits - 1) ||
         (F.is(V, Op::Add) && LowBits(1) == 0))
    V = F.operand(V, 0);
  if (M.folds(V, Op::Sub) && !F.isConst(F.operand(V, 0), 0)) {
    if (LowBits(0) == 0)
      V = M.builder().neg(F.operand(V, 1));
    else if (LowBits(0) == Bits - 1)
      V = M.builder().bitNot(F.operand(V, 1));
  }
  Results[0] = V;
  return true;
}

bool matchInverted(Matching &, Value V, int, Value *Results) {
  Results[0] = Value::literal(invert(V.cond()));
  return true;
}

bool matchCarryUnread(Matching &M, Value V, int, Value *) {
  // Flags are the last operand of their user, which may give flags in its turn.
  for (ArrayRef<Value> Ops = M.F[M.Place].operands();
       Ops.size() > 1 && !Ops.back().isLiteral() &&
       M.F.type(Ops.back()) == Ty::Flags;
       Ops = M.F[Ops.back()].operands()) {
    Value Code = Ops.drop_back().back();
    if (Ops.back() == V)
      return Code.isLiteral() &&
             !llvm::is_contained({Cond::HS, Cond::LO, Cond::HI, Cond::LS},
                                 Code.cond());
  }
  return false;
}

bool matchRelatedArms(Matching &M, Value V, int How, Value *) {
  const Function &F = M.F;
  uint64_t First = F[F.operand(V, 0)].Payload;
  uint64_t Second = F[F.operand(V, 1)].Payload;
  uint64_t Related[] = {First + 1, First - 1, ~First, -First};
  return First && Second && Second == Related[How];
}

bool matchSingleBit(Matching &M, Value V, int, Value *Results) {
  const Function &F = M.F;
  if (!F.is(V, Op::And))
    return false;
  uint64_t Mask = F.constantOf(F.operand(V, 1)).value_or(0) &
                  llvm::maxUIntN(elementBits(F.type(V)));
  return std::has_single_bit(Mask) &&
         bitOf(M, F.operand(V, 0), std::countr_zero(Mask), Results);
}

bool matchSignBit(Matching &M, Value V, int, Value *Results) {
  const Function &F = M.F;
  if (M.folds(V, Op::SExtInReg))
    return bitOf(M, F.operand(V, 0), F.operand(V, 1).literal() - 1, Results);
  return bitOf(M, V, elementBits(F.type(V)) - 1, Results);
}

bool matchIntegerBits(Matching &M, Value V, int, Value *Results) {
  if (!M.F.is(V, Op::Const))
    return false;
  int64_t Bits = M.F[V].Payload;
  Ty Type = integerType(M.F.type(V));
  Results[0] = M.F.intern(Op::Const, Type, Bits);
  return Type == Ty::i32 || planMove(Bits).Count == 1;
}

} // namespace riffle
