//===- MathNarrow.cpp - Half and bfloat by way of float -------------------===//
//
// A float has over twice their precision, so rounding a sum, product, quotient
// or square root first to float and then to 16 bits is the same as rounding it
// once. That is not so for a fused multiply-add, which gets more care.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::math;
namespace Intrinsic = llvm::Intrinsic;

static constexpr int64_t HighHalfWord = 0xffff0000;
static constexpr int64_t QuietBit = 0x400000;

Value math::roundToOdd(Builder &B, Value V, unsigned Bits) {
  int64_t Low = llvm::maskTrailingOnes<uint64_t>(Bits);
  Value Carry = B.add(B.bitAnd(V, Low), Low);
  return B.bitAnd(B.bitOr(V, Carry), ~Low);
}

/// The odd lanes of \p V, which has eight, in the places of the even ones.
static Value oddLanes(Builder &B, Value V, bool Signed) {
  return B.binary(Signed ? Op::AShr : Op::LShr, B.bitcast(V, Ty::nxv4i32), 16);
}

Halves math::splitIntegers(Builder &B, Value V, bool Signed) {
  if (isSve(B.type(V)))
    return {B.extendInReg(B.bitcast(V, Ty::nxv4i32), 16, Signed),
            oddLanes(B, V, Signed)};
  return {
      resizeLanes(B, V, Ty::v4i32, Signed),
      resizeLanes(B, B.node(Op::HighHalf, Ty::v4i16, V), Ty::v4i32, Signed)};
}

Value math::joinIntegers(Builder &B, ArrayRef<Value> Pieces) {
  Ty T = B.type(Pieces[0]);
  if (isPredicate(T))
    return B.node(A64::TRN1_PPP_H, Ty::nxv8i1, Pieces);
  if (isSve(T))
    return B.node(A64::TRN1_ZZZ_H, Ty::nxv8i16, Pieces);
  return B.node(A64::UZP1v8i16, Ty::v8i16, Pieces);
}

/// A bfloat is the high half of the float that has its value.
static Value widenBFloat(Builder &B, Value V) {
  Ty From = B.type(V), To = floatType(From, 32);
  if (isSve(From))
    return B.bitcast(B.shl(B.bitcast(V, Ty::nxv4i32), 16), To);
  if (!B.has(Feature::Neon))
    return B.bitcast(B.shl(B.bitcast(V, Ty::i32), 16), To);
  return B.bitcast(B.node(Op::FConvert, Ty::v4f32, B.bitcast(V, Ty::v4bf16)),
                   To);
}

Halves math::widenToSingle(Translator &T, Value V) {
  Ty From = T.type(V);
  if (lanes(From) < 8) {
    Ty To = floatType(From, 32);
    if (T.F.is(V, Op::Const))
      return {convertFloat(T, V, To)};
    return {isBFloat(From) ? widenBFloat(T, V) : T.node(Op::FConvert, To, V)};
  }
  Ty Half = findType(shape(From), element(From), 16, 4);
  if (auto Bits = T.F.constantOf(V))
    return Halves(2, widenToSingle(T, T.constant(Half, *Bits))[0]);
  Value First = widenToSingle(T, T.bitcast(V, Half))[0];
  if (From == Ty::nxv8bf16) {
    Value Odd = T.bitAnd(T.bitcast(V, Ty::nxv4i32), HighHalfWord);
    return {First, T.bitcast(Odd, Ty::nxv4f32)};
  }
  Value Second = isSve(From) ? T.bitcast(oddLanes(T, V, false), Half)
                             : T.node(Op::HighHalf, Half, V);
  return {First, widenToSingle(T, Second)[0]};
}

/// Rounds to bfloat with Neon's integer instructions. raddhn adds 0x8000, so a
/// tie stays below if one is taken from lanes whose result is even.
static Value roundByNeon(Translator &T, Value V, Narrowing Known) {
  V = T.bitcast(V, Ty::v4f32);
  Value Bits = T.bitcast(V, Ty::v4i32);
  if (Known == Narrowing::Exact)
    return T.node(Op::Trunc, Ty::v4i16, T.lshr(Bits, 16));
  if (Known == Narrowing::Any)
    Bits = T.select(floatCompare(T, Predicate::FCMP_OEQ, V, V), Bits,
                    T.bitOr(T.bitAnd(Bits, HighHalfWord), QuietBit));
  Value Even = T.node(A64::CMGEv4i32rz, Ty::v4i32, T.shl(Bits, 15));
  return T.intrinsic(Intrinsic::aarch64_neon_raddhn, Ty::v4i16, {Bits, Even});
}

/// The same for SVE and general registers. The bfloat is the high half of each
/// 32 bits of the result.
static Value roundInPlace(Translator &T, Value V, Narrowing Known) {
  bool Scalable = isSve(T.type(V));
  Value Bits = T.bitcast(V, Scalable ? Ty::nxv4i32 : Ty::i32);
  if (Known == Narrowing::Exact)
    return Bits;
  Value Odd = T.bitAnd(T.lshr(Bits, 16), 1);
  Value Rounded = T.add(T.add(Odd, Bits), 0x7fff);
  if (Known == Narrowing::TidyNaNs)
    return Rounded;
  Value IsNaN = floatCompare(T, Predicate::FCMP_UNO, V, V);
  return T.select(T.bitcast(IsNaN, maskType(T.type(Bits))),
                  T.bitOr(Bits, QuietBit), Rounded);
}

/// Rounds the scalar float \p V to a bfloat's precision as FPCR says, with the
/// exceptions that bfcvt raises. A double that is 2^45 times as large and has
/// the same sign ends at the bfloat's last bit, so adding one rounds there.
static Value roundInCurrentMode(Translator &T, Value V) {
  constexpr int64_t ExponentField = 0x7f800000, LeastNormal = 0x800000;
  Value Bits = T.bitcast(V, Ty::i32), Exponent = T.bitAnd(Bits, ExponentField);

  // The bits that a subnormal loses underflow when they are scaled down.
  Value IsTiny = T.compare(Predicate::ICMP_EQ, Exponent, T.i32(0));
  Value Lost = T.select(IsTiny, T.bitAnd(Bits, 0xffff), T.i32(0));
  opaque(T, T.binary(Op::FMul, T.bitcast(Lost, Ty::f32),
                     T.floatConstant(Ty::f32, 0x1p-30)));

  Exponent = T.binary(Op::UMin, T.binary(Op::UMax, Exponent, LeastNormal),
                      ExponentField - LeastNormal);
  Value Unit = copySign(T, T.bitcast(Exponent, Ty::f32), V);
  Value Large = T.binary(Op::FMul, T.node(Op::FConvert, Ty::f64, Unit),
                         T.floatConstant(Ty::f64, 0x1p45));
  Value Sum = T.binary(Op::FAdd, T.node(Op::FConvert, Ty::f64, V), Large);
  Value Rounded = T.node(Op::FConvert, Ty::f32, T.binary(Op::FSub, Sum, Large));
  return copySign(T, Rounded, V);
}

/// Whether a conversion instruction is the best way to narrow to \p To.
static bool narrowsByInstruction(const Builder &B, Ty To, Narrowing Known) {
  return !isBFloat(To) ||
         (B.has(Feature::BF16) && !(isSve(To) && Known == Narrowing::Exact));
}

static Value narrowOne(Translator &T, Ty To, Value V, Narrowing Known) {
  if (narrowsByInstruction(T, To, Known))
    return T.node(Op::FConvert, To, V);
  if (isScalar(To) && Known != Narrowing::Exact &&
      T.F.workspace<Strictness>().Active)
    return narrowOne(T, To, roundInCurrentMode(T, V), Narrowing::Exact);
  if (!isSve(To) && T.has(Feature::Neon))
    return T.bitcast(roundByNeon(T, V, Known), To);
  return T.bitcast(T.lshr(roundInPlace(T, V, Known), 16), To);
}

Value math::narrowFromSingle(Translator &T, Ty To, ArrayRef<Value> Singles,
                             Narrowing Known) {
  if (Singles.size() == 1)
    return narrowOne(T, To, Singles[0], Known);
  if (isSve(To) && !narrowsByInstruction(T, To, Known))
    return T.node(A64::TRN2_ZZZ_H, To,
                  {roundInPlace(T, Singles[0], Known),
                   roundInPlace(T, Singles[1], Known)});
  Ty Half = findType(shape(To), element(To), 16, 4);
  Value First = narrowOne(T, Half, Singles[0], Known);
  if (To == Ty::nxv8bf16)
    return T.node(A64::BFCVTNT_ZPmZ, To, {First, T.allTrue(Half), Singles[1]});
  Value Second = narrowOne(T, Half, Singles[1], Known);
  return T.node(isSve(To) ? A64::TRN1_ZZZ_H : Op::Concat, To, {First, Second});
}

Halves math::mapSingles(Translator &T, ArrayRef<Value> Operands,
                        Computation Compute) {
  SmallVector<Value, 3> Inputs[2];
  for (Value V : Operands)
    for (auto [Index, Single] : llvm::enumerate(widenToSingle(T, V)))
      Inputs[Index].push_back(Single);
  Halves Results{Compute(Inputs[0])};
  if (!Inputs[1].empty())
    Results.push_back(Compute(Inputs[1]));
  return Results;
}

Value math::viaSingle(Translator &T, ArrayRef<Value> Operands, Narrowing Known,
                      Computation Compute) {
  return narrowFromSingle(T, T.type(Operands[0]),
                          mapSingles(T, Operands, Compute), Known);
}

/// The float next to \p Bits, on the side that the sign of \p Direction gives.
static Value stepTowards(Builder &B, Value Bits, Value Direction) {
  Value Differ =
      B.ashr(B.bitXor(Bits, Direction), elementBits(B.type(Bits)) - 1);
  return B.add(Bits, B.bitOr(Differ, 1));
}

/// a * b + c for bfloats that are held as floats, fit to be rounded again.
///
/// The product has 16 bits and c has 8, so the sum lands on a false tie only if
/// the product is that tie and c is too small to show. Whenever c is lost like
/// that, the sum moves one step towards it.
static Value fmaForBFloat(Translator &T, ArrayRef<Value> Operands) {
  Value C = Operands[2];
  Ty Single = T.type(C), Int = integerType(Single);
  Value Sum = T.node(Op::Fma, Single, Operands);
  Value Rest = T.node(Op::Fma, Single,
                      {Operands[0], Operands[1], T.unary(Op::FNeg, Sum)});
  Value Zero = T.constant(Single, 0);
  Value Lost = T.bitAnd(floatCompare(T, Predicate::FCMP_OEQ, Rest, Zero),
                        floatCompare(T, Predicate::FCMP_UNE, C, Zero));
  Ty Word = isSve(Single) ? Ty::nxv4i32 : Int;
  Value Bits = T.bitcast(Sum, Word);
  Value Stepped = stepTowards(T, Bits, T.bitcast(C, Word));
  return T.bitcast(T.select(T.bitcast(Lost, maskType(Word)), Stepped, Bits),
                   Single);
}

/// The same for scalar bfloats, giving a double. No step can overflow or
/// underflow, so the only exceptions are those of the whole operation.
static Value strictFmaForBFloat(Translator &T, ArrayRef<Value> Doubles) {
  Value C = Doubles[2], Sum = T.node(Op::Fma, Ty::f64, Doubles);
  Value Product = T.binary(Op::FMul, Doubles[0], Doubles[1]);
  Value Lost =
      T.bitAnd(floatCompare(T, Predicate::FCMP_OEQ, Sum, Product),
               floatCompare(T, Predicate::FCMP_UNE, C, T.constant(Ty::f64, 0)));
  Lost = T.bitAnd(Lost, classify(T, Sum, llvm::fcFinite, true));
  Value Bits = T.bitcast(Sum, Ty::i64);
  Value Stepped = stepTowards(T, Bits, T.bitcast(C, Ty::i64));
  return T.bitcast(T.select(Lost, Stepped, Bits), Ty::f64);
}

/// a * b + c for four halves that are held as floats, rounded to odd. The
/// product is exact, and a double holds enough of the sum.
static Value fmaForHalves(Translator &T, ArrayRef<Value> Operands) {
  Value Product = T.binary(Op::FMul, Operands[0], Operands[1]);
  auto Sum = [&](Op Take) {
    auto Widen = [&](Value V) {
      return T.node(Op::FConvert, Ty::v2f64, T.node(Take, Ty::v2f32, V));
    };
    Value Addend = Widen(Operands[2]);
    return T.binary(Op::FAdd, Widen(Product), Addend);
  };
  Value Low = T.node(A64::FCVTXNv2f32, Ty::v2f32, Sum(Op::Bitcast));
  return T.node(A64::FCVTXNv4f32, Ty::v4f32,
                {T.bitcast(Low, Ty::v4f32), Sum(Op::HighHalf)});
}

Value math::narrowFma(Translator &T, ArrayRef<Value> Operands) {
  Ty Type = T.type(Operands[0]);
  if (Type == Ty::f16 ||
      (Type == Ty::bf16 && T.F.workspace<Strictness>().Active)) {
    SmallVector<Value, 3> Doubles;
    for (Value V : Operands)
      Doubles.push_back(convertFloat(T, V, Ty::f64));
    return convertFloat(T,
                        isBFloat(Type) ? strictFmaForBFloat(T, Doubles)
                                       : T.node(Op::Fma, Ty::f64, Doubles),
                        Type);
  }
  return viaSingle(T, Operands, Narrowing::TidyNaNs, [&](ArrayRef<Value> X) {
    return isBFloat(Type) ? fmaForBFloat(T, X) : fmaForHalves(T, X);
  });
}
