//===- Conditions.cpp - Comparisons and selects ---------------------------===//
//
// A scalar comparison is a CSet of flags. Selects and branches look through the
// CSet, so it is only emitted where the 0 or 1 itself is wanted.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Builder.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::CmpInst;

/// The condition on the flags of cmp or fcmp, if a single one will do.
static Cond conditionFor(Predicate P) {
  using enum Cond;
  // Indexed by predicate: false, oeq, ogt ... true; then eq, ne, ugt ... sle.
  static constexpr Cond Float[] = {AL, EQ, GT, GE, MI, LS, AL, VC,
                                   VS, AL, HI, PL, LT, LE, NE, AL};
  static constexpr Cond Integer[] = {EQ, NE, HI, HS, LO, LS, GT, GE, LT, LE};
  return CmpInst::isFPPredicate(P) ? Float[P] : Integer[P - CmpInst::ICMP_EQ];
}

/// Flags under which \p C holds.
static unsigned flagsSatisfying(Cond C) {
  enum { N = 8, Z = 4, Carry = 2, V = 1 };
  static constexpr uint8_t Flags[] = {Z, 0,     Carry, 0, N, 0, V,
                                      0, Carry, 0,     0, N, 0, Z};
  return Flags[unsigned(C)];
}

/// Whether cmp or cmn can hold \p N.
static bool isCompareImmediate(int64_t N) {
  uint64_t Size = N < 0 ? -uint64_t(N) : N;
  return Size < 4096 || llvm::isShiftedUInt<12, 12>(Size);
}

/// Moves the bound \p N by one where that makes it an immediate, or zero:
/// x < 4097 is x <= 4096, and x > -1 is x >= 0.
static void adjustBound(Predicate &P, int64_t &N, unsigned Bits) {
  if (CmpInst::isEquality(P) || N == 0)
    return;
  bool Up = CmpInst::isStrictPredicate(P) ==
            (llvm::ICmpInst::isGT(P) || llvm::ICmpInst::isGE(P));
  int64_t Limit = CmpInst::isSigned(P)
                      ? (Up ? llvm::maxIntN(Bits) : llvm::minIntN(Bits))
                      : -int64_t(Up);
  if (N == Limit)
    return;
  int64_t Moved = llvm::SignExtend64(uint64_t(N) + (Up ? 1 : -1), Bits);
  if (Moved == 0 || (!isCompareImmediate(N) && isCompareImmediate(Moved))) {
    P = CmpInst::getFlippedStrictnessPredicate(P);
    N = Moved;
  }
}

Value Builder::compare(Predicate P, Value A, Value B) {
  Ty T = type(A);
  if (P == CmpInst::FCMP_FALSE || P == CmpInst::FCMP_TRUE)
    return constant(maskType(T),
                    P == CmpInst::FCMP_FALSE ? 0 : (isScalar(T) ? 1 : -1));
  if (F.is(A, Op::Const)) {
    std::swap(A, B);
    P = CmpInst::getSwappedPredicate(P);
  }
  if (!isScalar(T))
    return node(Op::VCmp, maskType(T), {A, B, Value::literal(P)});

  if (P == CmpInst::FCMP_ONE)
    return bitAnd(compare(CmpInst::FCMP_UNE, A, B),
                  compare(CmpInst::FCMP_ORD, A, B));
  if (P == CmpInst::FCMP_UEQ)
    return bitOr(compare(CmpInst::FCMP_OEQ, A, B),
                 compare(CmpInst::FCMP_UNO, A, B));
  if (!isInteger(T))
    return toBool({conditionFor(P), node(Op::FCmp, Ty::Flags, {A, B})});

  if (auto Bound = F.constantOf(B)) {
    unsigned Bits = elementBits(T);
    if (auto Known = F.constantOf(A))
      return i32(llvm::ICmpInst::compare(llvm::APInt(Bits, *Known, true),
                                         llvm::APInt(Bits, *Bound, true), P));
    adjustBound(P, *Bound, Bits);

    if (*Bound == 0 && (P == CmpInst::ICMP_UGE || P == CmpInst::ICMP_ULT))
      return i32(P == CmpInst::ICMP_UGE);
    if (*Bound == 0 && P == CmpInst::ICMP_UGT)
      P = CmpInst::ICMP_NE;
    if (*Bound == 0 && P == CmpInst::ICMP_ULE)
      P = CmpInst::ICMP_EQ;
    if (*Bound == 0 && CmpInst::isEquality(P) && F.is(A, Op::CSet) &&
        T == Ty::i32)
      return P == CmpInst::ICMP_NE ? A : toBool(!condition(A));
    if (*Bound != F[B].Payload)
      B = constant(T, *Bound);
  }
  return toBool({conditionFor(P), node(Op::Cmp, Ty::Flags, {A, B})});
}

Condition Builder::condition(Value Bool) {
  if (F.is(Bool, Op::CSet))
    return {F.operand(Bool, 0).cond(), F.operand(Bool, 1)};
  if (F.is(Bool, Op::Xor) && F.isConst(F.operand(Bool, 1), 1))
    return !condition(F.operand(Bool, 0));
  return {Cond::NE, node(Op::Cmp, Ty::Flags, {Bool, constant(type(Bool), 0)})};
}

/// Whether \p Flags is short enough to be lengthened, given that each of its
/// users repeats it.
static bool isShortChain(const Function &F, Value Flags) {
  for (unsigned Length = 0; Length != 4; ++Length) {
    if (!F.is(Flags, Op::CCmp) && !F.is(Flags, Op::FCCmp))
      return true;
    Flags = F.operand(Flags, 4);
  }
  return false;
}

/// Two conditions as one, by a conditional compare; or no value.
Value Builder::combineBools(Op O, Value A, Value B) {
  // A comparison from another block may have been hoisted on purpose.
  auto IsLocal = [&](Value V) {
    return F.is(V, Op::CSet) && F[V].Block == Current;
  };
  if (!IsLocal(A) || !IsLocal(B))
    return {};
  // 0 if the comparison cannot be conditional, 2 if it loses nothing by it.
  auto Fitness = [&](Condition C) {
    Value Right = F[C.Flags].NumOperands > 1 ? F.operand(C.Flags, 1) : Value();
    if (F.is(C.Flags, Op::FCmp))
      return F.isConst(Right, 0) ? 1 : 2;
    if (!F.is(C.Flags, Op::Cmp))
      return 0;
    int64_t N = F.constantOf(Right).value_or(0);
    return N > -32 && N < 32 && !F.is(F.operand(C.Flags, 0), Op::And) ? 2 : 1;
  };
  Condition First = condition(A), Second = condition(B);
  if (Fitness(First) > Fitness(Second))
    std::swap(First, Second);
  if (!Fitness(Second) || !isShortChain(F, First.Flags))
    return {};

  // The second comparison runs only if the first leaves the answer open.
  bool IsAnd = O == Op::And;
  Cond Open = IsAnd ? First.Code : invert(First.Code);
  unsigned Settled = flagsSatisfying(IsAnd ? invert(Second.Code) : Second.Code);
  Value Flags =
      node(F.is(Second.Flags, Op::Cmp) ? Op::CCmp : Op::FCCmp, Ty::Flags,
           {F.operand(Second.Flags, 0), F.operand(Second.Flags, 1),
            Value::literal(Settled), Value::literal(Open), First.Flags});
  return toBool({Second.Code, Flags});
}

Value Builder::select(Value Mask, Value IfTrue, Value IfFalse) {
  Ty T = type(IfTrue);
  if (IfTrue == IfFalse || F.is(IfFalse, Op::Undef) || F.is(Mask, Op::Undef))
    return IfTrue;
  if (F.is(IfTrue, Op::Undef))
    return IfFalse;
  if (auto Known = F.constantOf(Mask))
    return *Known ? IfTrue : IfFalse;
  if (!isScalar(type(Mask)))
    return node(Op::Select, T, {Mask, IfTrue, IfFalse});

  if (T == Ty::f128 && !has(Feature::Neon)) {
    unsigned Both = F.addObject({FrameObject::Fixed, llvm::Align(16), 32});
    store(IfTrue, frameAddress(Both));
    store(IfFalse, frameAddress(Both, 16));
    return load(T, select(Mask, frameAddress(Both), frameAddress(Both, 16)));
  }
  if (T == Ty::f128) {
    Value Bits =
        select(Mask, bitcast(IfTrue, Ty::v2i64), bitcast(IfFalse, Ty::v2i64));
    return bitcast(Bits, T);
  }
  if (isScalar(T)) {
    Condition C = condition(Mask);
    return node(Op::CSel, T,
                {IfTrue, IfFalse, Value::literal(C.Code), C.Flags});
  }
  Ty Lanes = maskType(T);
  if (isNeon(T)) {
    Ty Scalar = scalarType(Lanes);
    Mask = select(Mask, constant(Scalar, -1), constant(Scalar, 0));
  }
  return select(splat(Mask, Lanes), IfTrue, IfFalse);
}
