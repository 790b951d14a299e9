//===- MathInteger.cpp - Integer intrinsics of up to 64 bits --------------===//
//
// An integer that is narrower than its lane is extended, or moved to the top of
// the lane. In a vector, one of 8, 16 or 32 bits is better off as a lane of its
// own: the lanes that its arbitrary high bits make are of no concern.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "riffle/Translate/Integer.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::math;
namespace Intrinsic = llvm::Intrinsic;

/// The vector type in which integers of \p Bits bits, held in \p T, fill their
/// lanes; or else \p T.
static Ty exactType(Ty T, unsigned Bits) {
  if (isScalar(T) || Bits < 8 || !std::has_single_bit(Bits))
    return T;
  return findType(shape(T), Element::Int, Bits,
                  lanes(T) * elementBits(T) / Bits);
}

static Value viewAs(Builder &B, Value V, Ty T) {
  if (auto Bits = B.F.constantOf(V))
    return B.constant(T, *Bits);
  return B.bitcast(V, T);
}

int64_t riffle::minMaxIdentity(Op O, unsigned Bits) {
  if (O == Op::SMin)
    return llvm::maxIntN(Bits);
  if (O == Op::SMax)
    return llvm::minIntN(Bits);
  return O == Op::UMin ? -1 : 0;
}

Value riffle::integerMinMax(Builder &B, Op O, Value X, Value Y, unsigned Bits) {
  Ty T = B.type(X), Exact = exactType(T, Bits);
  bool Signed = O == Op::SMin || O == Op::SMax;
  auto IsExtended = [&](Value V) {
    return B.F.is(V, Op::Const) || significantBits(B.F, V, Signed) <= Bits;
  };
  if (Exact != T && !(IsExtended(X) && IsExtended(Y)))
    return B.bitcast(B.binary(O, viewAs(B, X, Exact), viewAs(B, Y, Exact)), T);
  X = B.extendInReg(X, Bits, Signed);
  Y = B.extendInReg(Y, Bits, Signed);
  // Reductions that share a vector leave the identity in their place.
  auto IsIdentity = [&](Value V) {
    std::optional<int64_t> C = B.F.constantOf(V);
    return C && llvm::SignExtend64(*C, Bits) == minMaxIdentity(O, Bits);
  };
  return IsIdentity(X) ? Y : IsIdentity(Y) ? X : B.binary(O, X, Y);
}

/// The largest signed number, or the smallest where \p V is negative.
static Value signedLimit(Builder &B, Value V) {
  unsigned Width = elementBits(B.type(V));
  return B.bitXor(B.ashr(V, Width - 1), llvm::maxIntN(Width));
}

/// Saturating arithmetic on whole lanes.
static Value saturateWhole(Builder &B, Op O, Value X, Value Y) {
  Ty T = B.type(X);
  if (!isScalar(T))
    return B.binary(O, X, Y);
  bool IsAdd = O == Op::SAddSat || O == Op::UAddSat;
  Value Flags = B.node(IsAdd ? Op::CmpAdd : Op::Cmp, Ty::Flags, {X, Y});
  Value Result = B.binary(IsAdd ? Op::Add : Op::Sub, X, Y);
  if (O == Op::UAddSat)
    return B.select(B.toBool({Cond::HS, Flags}), B.constant(T, -1), Result);
  if (O == Op::USubSat)
    return B.select(B.toBool({Cond::LO, Flags}), B.constant(T, 0), Result);
  // A result that has overflowed has the wrong sign.
  Value Limit = B.bitXor(B.ashr(Result, elementBits(T) - 1),
                         llvm::minIntN(elementBits(T)));
  return B.select(B.toBool({Cond::VS, Flags}), Limit, Result);
}

static Value saturate(Builder &B, Op O, Value X, Value Y, unsigned Bits) {
  unsigned Spare = elementBits(B.type(X)) - Bits;
  bool Signed = O == Op::SAddSat || O == Op::SSubSat;
  if (Spare == 0)
    return saturateWhole(B, O, X, Y);
  if (Signed && (!isScalar(B.type(X)) || Bits % 8 != 0)) {
    X = B.shl(X, Spare);
    return B.ashr(saturateWhole(B, O, X, B.shl(Y, Spare)), Spare);
  }
  X = B.extendInReg(X, Bits, Signed);
  Y = B.extendInReg(Y, Bits, Signed);
  if (O == Op::USubSat)
    return isScalar(B.type(X)) ? B.binary(Op::SMax, B.sub(X, Y), 0)
                               : saturateWhole(B, O, X, Y);
  return clamp(B, O == Op::SSubSat ? B.sub(X, Y) : B.add(X, Y), {Bits, Signed});
}

static Value saturateShift(Builder &B, Value X, Value Amount,
                           IntegerFormat Format) {
  Ty T = B.type(X);
  unsigned Spare = elementBits(T) - Format.Bits;
  Op Right = Format.Signed ? Op::AShr : Op::LShr;
  X = B.shl(X, Spare);
  Amount = B.extendInReg(Amount, Format.Bits, false);
  Value Shifted = B.shl(X, Amount);
  Value Fits =
      B.compare(Predicate::ICMP_EQ, B.binary(Right, Shifted, Amount), X);
  Value Limit = Format.Signed ? signedLimit(B, X) : B.constant(T, -1);
  return B.binary(Right, B.select(Fits, Shifted, Limit), Spare);
}

static Value reverseAndAlign(Builder &B, Op O, Value X, unsigned Bits) {
  return B.lshr(B.unary(O, X), elementBits(B.type(X)) - Bits);
}

static Value countTrailingZeros(Builder &B, Value X, unsigned Bits) {
  Ty T = B.type(X);
  if (Bits < elementBits(T))
    X = B.bitOr(X, int64_t(uint64_t(1) << Bits));
  if (isNeon(T) && elementBits(T) == 64 && !B.has(Feature::SVE))
    return B.unary(Op::Ctpop, B.bitAnd(B.add(X, -1), B.bitNot(X)));
  return B.unary(Op::Ctlz, B.unary(Op::BitReverse, X));
}

/// \p Amount modulo \p Bits. Only a scalar may need a division.
static Value reduceAmount(Builder &B, Value Amount, unsigned Bits) {
  if (std::has_single_bit(Bits))
    return B.bitAnd(Amount, Bits - 1);
  Amount = B.extendInReg(Amount, Bits, false);
  return B.sub(Amount, B.mul(divideByConstant(B, Amount, Bits, false), Bits));
}

/// \p High << \p Bits, above the low \p Bits of \p Low.
static Value concatenate(Builder &B, Value High, Value Low, unsigned Bits) {
  Ty T = B.type(High);
  if (isNeon(T) || (isSve(T) && B.has(Feature::SVE2)))
    return B.intrinsic(isNeon(T) ? Intrinsic::aarch64_neon_vsli
                                 : Intrinsic::aarch64_sve_sli,
                       T, {Low, High, B.i32(Bits)});
  return B.bitOr(B.extendInReg(Low, Bits, false), B.shl(High, Bits));
}

/// SVE2's xar rotates the exclusive or of two registers.
static Value rotateLanes(Builder &B, Value X, unsigned Right) {
  Ty T = B.type(X), Sve = sveIntegerType(elementBits(T));
  bool IsXor = B.F.is(X, Op::Xor);
  Value First = B.bitcast(IsXor ? B.F.operand(X, 0) : X, Sve);
  Value Second = IsXor ? B.bitcast(B.F.operand(X, 1), Sve) : B.constant(Sve, 0);
  return B.bitcast(B.intrinsic(Intrinsic::aarch64_sve_xar, Sve,
                               {First, Second, B.i32(Right)}),
                   T);
}

static Value funnelByConstant(Builder &B, Value High, Value Low, unsigned Left,
                              unsigned Bits) {
  Ty T = B.type(High), Exact = exactType(T, Bits);
  if (High == Low && isScalar(T) && Bits == elementBits(T))
    return B.binary(Op::RotR, High, Bits - Left);
  if (High == Low && Bits == elementBits(T) && B.has(Feature::SVE2))
    return rotateLanes(B, High, Bits - Left);
  Value Top = B.shl(viewAs(B, High, Exact), Left);
  Value Rest =
      B.lshr(B.extendInReg(viewAs(B, Low, Exact), Bits, false), Bits - Left);
  // The two have no bit in common, and usra shifts and adds.
  return B.bitcast(isScalar(T) ? B.bitOr(Top, Rest) : B.add(Top, Rest), T);
}

static Value funnelShift(Builder &B, bool IsLeft, ArrayRef<Value> Operands,
                         unsigned Bits) {
  Value High = Operands[0], Low = Operands[1], Amount = Operands[2];
  Ty T = B.type(High);
  if (auto Known = B.F.constantOf(Amount)) {
    unsigned N = (*Known & llvm::maxUIntN(Bits)) % Bits;
    if (N == 0)
      return IsLeft ? High : Low;
    return funnelByConstant(B, High, Low, IsLeft ? N : Bits - N, Bits);
  }
  bool IsWhole = Bits == elementBits(T);
  if (IsWhole && isScalar(T) && High == Low)
    return B.binary(Op::RotR, High, IsLeft ? B.neg(Amount) : Amount);
  if (!IsWhole || !isScalar(T))
    Amount = reduceAmount(B, Amount, Bits);
  if (IsWhole && !isSve(T)) {
    // One more step makes up the shift that inverting leaves one short.
    Value Other = B.bitXor(Amount, isScalar(T) ? -1 : int64_t(Bits - 1));
    if (IsLeft)
      return B.bitOr(B.shl(High, Amount), B.lshr(B.lshr(Low, 1), Other));
    return B.bitOr(B.shl(B.shl(High, 1), Other), B.lshr(Low, Amount));
  }
  if (2 * Bits <= elementBits(T)) {
    Value Both = concatenate(B, High, Low, Bits);
    return IsLeft ? B.lshr(B.shl(Both, Amount), Bits) : B.lshr(Both, Amount);
  }
  // Shifting a vector's lanes by their whole width gives zero.
  Value Other = B.sub(B.constant(T, Bits), Amount);
  Value Top = B.shl(High, IsLeft ? Amount : Other);
  return B.bitOr(
      Top, B.lshr(B.extendInReg(Low, Bits, false), IsLeft ? Other : Amount));
}

/// The intrinsics that gain from lanes of their integers' own width.
static Value inLanes(Builder &B, Intrinsic::ID ID, Value X, Value Y,
                     unsigned Bits) {
  switch (ID) {
  case Intrinsic::abs:
    return B.unary(Op::Abs, B.extendInReg(X, Bits, true));
  case Intrinsic::sadd_sat:
    return saturate(B, Op::SAddSat, X, Y, Bits);
  case Intrinsic::uadd_sat:
    return saturate(B, Op::UAddSat, X, Y, Bits);
  case Intrinsic::ssub_sat:
    return saturate(B, Op::SSubSat, X, Y, Bits);
  case Intrinsic::usub_sat:
    return saturate(B, Op::USubSat, X, Y, Bits);
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return saturateShift(B, X, Y, {Bits, ID == Intrinsic::sshl_sat});
  case Intrinsic::ctpop:
    return B.unary(Op::Ctpop, B.extendInReg(X, Bits, false));
  case Intrinsic::ctlz:
    return B.sub(B.unary(Op::Ctlz, B.extendInReg(X, Bits, false)),
                 elementBits(B.type(X)) - Bits);
  case Intrinsic::cttz:
    return countTrailingZeros(B, X, Bits);
  case Intrinsic::bitreverse:
    return reverseAndAlign(B, Op::BitReverse, X, Bits);
  default:
    if (Bits == 16 && B.type(X) == Ty::i32)
      return B.binary(Op::RotR, B.unary(Op::ByteSwap, X), 16);
    return reverseAndAlign(B, Op::ByteSwap, X, Bits);
  }
}

Value math::lowerIntegerIntrinsic(Builder &B, Intrinsic::ID ID,
                                  ArrayRef<Value> Operands, unsigned Bits) {
  Value X = Operands.front(), Y = Operands.back();
  switch (ID) {
  case Intrinsic::smin:
    return integerMinMax(B, Op::SMin, X, Y, Bits);
  case Intrinsic::smax:
    return integerMinMax(B, Op::SMax, X, Y, Bits);
  case Intrinsic::umin:
    return integerMinMax(B, Op::UMin, X, Y, Bits);
  case Intrinsic::umax:
    return integerMinMax(B, Op::UMax, X, Y, Bits);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(B, ID == Intrinsic::fshl, Operands, Bits);
  default:
    Ty T = B.type(X), Exact = exactType(T, Bits);
    X = viewAs(B, X, Exact);
    return B.bitcast(inLanes(B, ID, X, viewAs(B, Y, Exact), Bits), T);
  }
}
