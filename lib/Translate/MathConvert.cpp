//===- MathConvert.cpp - Conversions of up to 64 bits ---------------------===//
//
// Where no instruction converts directly, the steps before the last are exact
// or round to odd, so that the result is rounded once.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::math;
using llvm::APFloat;
namespace Intrinsic = llvm::Intrinsic;

/// The lanes that a Neon conversion between these types works on.
static unsigned commonLanes(Ty A, Ty B) { return std::min(lanes(A), lanes(B)); }

/// \p V in the smallest Neon type that has \p Count of its lanes.
static Value lowLanes(Builder &B, Value V, unsigned Count) {
  Ty T = B.type(V);
  return B.bitcast(V, neonType(element(T), elementBits(T), Count));
}

/// \p V in 128 bits, as the input of a narrowing Neon instruction.
static Value fullRegisterType(Builder &B, Value V) {
  return lowLanes(B, V, 128 / elementBits(B.type(V)));
}

//===----------------------------------------------------------------------===//
// Between floats
//===----------------------------------------------------------------------===//

Value math::singleRoundedToOdd(Builder &B, Value V) {
  Ty From = B.type(V), To = floatType(From, 32);
  if (isSve(From) && B.has(Feature::SVE2))
    return B.node(A64::FCVTX_ZPmZ_DtoS, To, {B.undef(To), B.allTrue(From), V},
                  Node::AnyInactive);
  if (!isSve(From) && B.has(Feature::Neon))
    return B.intrinsic(isScalar(From) ? Intrinsic::aarch64_sisd_fcvtxn
                                      : Intrinsic::aarch64_neon_fcvtxn,
                       To, V);
  // Twelve bits of fraction convert exactly wherever a bfloat is not zero.
  Value Short = roundToOdd(B, B.bitcast(V, integerType(From)), 40);
  return B.node(Op::FConvert, To, B.bitcast(Short, From));
}

static Value narrowFloat(Translator &T, Value V, Ty To, Narrowing Known) {
  Ty From = T.type(V);
  if (isNeon(From) && elementBits(To) == 32)
    return T.bitcast(T.node(Op::FConvert, Ty::v2f32, fullRegisterType(T, V)),
                     To);
  if (!isNeon(From) && !isBFloat(To))
    return T.node(Op::FConvert, To, V);
  if (elementBits(From) == 64)
    V = singleRoundedToOdd(T, isNeon(From) ? fullRegisterType(T, V) : V);
  if (!isNeon(From))
    return narrowFromSingle(T, To, V, Known);
  return T.bitcast(narrowFromSingle(T, neonType(element(To), 16, 4),
                                    fullRegisterType(T, V), Known),
                   To);
}

static Value widenFloat(Translator &T, Value V, Ty To) {
  Ty From = T.type(V);
  if (!isNeon(From) && !isBFloat(From))
    return T.node(Op::FConvert, To, V);
  if (elementBits(From) == 16)
    V = widenToSingle(T, isNeon(From) ? lowLanes(T, V, 4) : V)[0];
  if (elementBits(To) == 32)
    return T.bitcast(V, To);
  if (!isNeon(From))
    return T.node(Op::FConvert, To, V);
  return T.bitcast(T.node(Op::FConvert, Ty::v2f64, lowLanes(T, V, 2)), To);
}

static const llvm::fltSemantics &semantics(Ty T) {
  if (elementBits(T) == 16)
    return isBFloat(T) ? APFloat::BFloat() : APFloat::IEEEhalf();
  return elementBits(T) == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

static Value convertConstant(Builder &B, Value V, Ty To) {
  Ty From = B.type(V);
  APFloat Number(semantics(From),
                 llvm::APInt(elementBits(From), B.F[V].Payload, true));
  bool Inexact;
  Number.convert(semantics(To), APFloat::rmNearestTiesToEven, &Inexact);
  return B.constant(To, Number.bitcastToAPInt().getZExtValue());
}

Value riffle::convertFloat(Translator &T, Value V, Ty To) {
  Ty From = T.type(V);
  if (elementBits(From) == elementBits(To))
    return T.bitcast(V, To);
  if (From == Ty::f128 || To == Ty::f128)
    return convertQuad(T, V, To);
  if (T.F.is(V, Op::Const))
    return convertConstant(T, V, To);
  if (isNeon(From) && commonLanes(From, To) == 1)
    return T.bitcast(
        convertFloat(T, T.bitcast(V, scalarType(From)), scalarType(To)), To);
  return elementBits(To) > elementBits(From)
             ? widenFloat(T, V, To)
             : narrowFloat(T, V, To, Narrowing::Any);
}

//===----------------------------------------------------------------------===//
// Integer lanes
//===----------------------------------------------------------------------===//

Value math::resizeLanes(Builder &B, Value V, Ty To, bool Signed,
                        bool Saturate) {
  unsigned Bits = elementBits(B.type(V));
  for (; Bits < elementBits(To); Bits *= 2)
    V = B.node(Signed ? Op::SExt : Op::ZExt,
               neonType(Element::Int, 2 * Bits, 64 / Bits), lowLanes(B, V, 1));
  Op Narrow = !Saturate ? Op::Trunc
                        : intrinsicOp(Signed ? Intrinsic::aarch64_neon_sqxtn
                                             : Intrinsic::aarch64_neon_uqxtn);
  for (; Bits > elementBits(To); Bits /= 2)
    V = B.node(Narrow, neonType(Element::Int, Bits / 2, 1),
               fullRegisterType(B, V));
  return B.bitcast(V, To);
}

Value math::clamp(Builder &B, Value V, IntegerFormat Range) {
  Ty T = B.type(V);
  unsigned Width = elementBits(T);
  if (Range.Bits >= Width)
    return V;
  auto Limit = [&](Op O, Value X, int64_t Bound) {
    return integerMinMax(B, O, X, B.constant(T, Bound), Width);
  };
  if (!Range.Signed)
    return Limit(Op::UMin, V, llvm::maxUIntN(Range.Bits));
  return Limit(Op::SMax, Limit(Op::SMin, V, llvm::maxIntN(Range.Bits)),
               llvm::minIntN(Range.Bits));
}

//===----------------------------------------------------------------------===//
// From integers
//===----------------------------------------------------------------------===//

static Value convertInteger(Builder &B, Value V, bool Signed, Ty To) {
  return B.node(Signed ? Op::SToF : Op::UToF, To, V);
}

/// Converts \p V to \p Wide without rounding. Lanes that are too large for that
/// first have their low bits rounded to odd.
static Value convertExactly(Builder &B, Value V, IntegerFormat From, Ty Wide) {
  Ty Int = B.type(V);
  unsigned Precision = fractionBits(Wide) + 1;
  if (From.Bits - From.Signed > Precision) {
    int64_t Limit = int64_t(1) << Precision;
    Value Large =
        B.compare(Predicate::ICMP_UGE, From.Signed ? B.add(V, Limit / 2) : V,
                  B.constant(Int, Limit));
    V = B.select(Large, roundToOdd(B, V, elementBits(Int) - Precision), V);
  }
  return convertInteger(B, V, From.Signed, Wide);
}

static Value integerToBFloat(Translator &T, Value V, IntegerFormat From,
                             Ty Wide, Ty To) {
  return narrowFloat(T, convertExactly(T, V, From, Wide), To,
                     From.Bits <= 8 ? Narrowing::Exact : Narrowing::TidyNaNs);
}

Value math::longToOddSingle(Builder &B, Value V, IntegerFormat From,
                            bool ForBFloat) {
  V = B.extendInReg(B.bitcast(V, Ty::v2i64), From.Bits, From.Signed);
  return singleRoundedToOdd(
      B, ForBFloat ? convertExactly(B, V, From, Ty::v2f64)
                   : convertInteger(B, V, From.Signed, Ty::v2f64));
}

/// Neon converts 64-bit integers only to doubles, which would round twice.
static Value longsToFloats(Builder &B, Value V, bool Signed) {
  if (B.has(Feature::SVE)) {
    Value Unpacked =
        convertInteger(B, B.bitcast(V, Ty::nxv2i64), Signed, Ty::nxv2f32);
    return B.node(Op::Trunc, Ty::v2i32, B.bitcast(Unpacked, Ty::v2i64));
  }
  auto Lane = [&](unsigned Index) {
    Value Long = B.node(Op::ExtractLane, Ty::i64, {V, Value::literal(Index)});
    return convertInteger(B, Long, Signed, Ty::f32);
  };
  if (B.type(V) == Ty::v1i64)
    return Lane(0);
  Value High = Lane(1), Low = B.bitcast(Lane(0), Ty::v2f32);
  return B.node(Op::InsertLane, Ty::v2f32, {Low, High, Value::literal(1)});
}

/// Eight lanes, to a type that is not native.
static Value shortsToFloats(Translator &T, Value V, IntegerFormat From, Ty To) {
  Halves Pieces = splitIntegers(T, V, From.Signed);
  for (Value &Piece : Pieces)
    Piece = convertInteger(T, Piece, From.Signed, floatType(T.type(Piece), 32));
  return narrowFromSingle(
      T, To, Pieces, From.Bits <= 8 ? Narrowing::Exact : Narrowing::TidyNaNs);
}

static Value neonIntegerToFloat(Translator &T, Value V, IntegerFormat From,
                                Ty To) {
  unsigned Count = commonLanes(T.type(V), To);
  bool Split = Count == 8 && !isNative(T, To);
  unsigned Least = isNative(T, To) || Split ? elementBits(To) : 32;
  unsigned Width = std::max(Least, std::bit_ceil(From.Bits));
  Ty Int = neonType(Element::Int, Width, Count);
  if (Width > elementBits(T.type(V)))
    V = resizeLanes(T, T.extendInReg(V, From.Bits, From.Signed), Int,
                    From.Signed);
  else
    V = T.extendInReg(resizeLanes(T, V, Int, false), From.Bits, From.Signed);

  if (Split)
    return shortsToFloats(T, V, From, To);
  if (isBFloat(To))
    return integerToBFloat(T, V, From, floatType(Int, Width), To);
  if (Width == 64 && elementBits(To) == 32)
    return T.bitcast(longsToFloats(T, V, From.Signed), To);
  // An integer that the first step rounds is too large for a half.
  return convertFloat(
      T, convertInteger(T, V, From.Signed, floatType(Int, Width)), To);
}

Value math::integerToFloat(Translator &T, Value V, IntegerFormat From, Ty To) {
  if (isNeon(To))
    return neonIntegerToFloat(T, V, From, To);
  V = T.extendInReg(V, From.Bits, From.Signed);
  if (isNative(T, To))
    return convertInteger(T, V, From.Signed, To);
  if (lanes(To) == 8)
    return shortsToFloats(T, V, From, To);
  if (!isBFloat(To))
    return convertFloat(T, convertInteger(T, V, From.Signed, Ty::f32), To);
  bool ViaDouble = From.Bits > 24 && lanes(To) < 4;
  return integerToBFloat(T, V, From, floatType(To, ViaDouble ? 64 : 32), To);
}

//===----------------------------------------------------------------------===//
// To integers
//===----------------------------------------------------------------------===//

Value math::floatToInteger(Translator &T, Value V, Ty To, IntegerFormat Format,
                           bool Saturate, Op Round) {
  Ty From = T.type(V);
  unsigned Count = commonLanes(From, To);
  if (!isNative(T, From) && Count == 8) {
    Halves Pieces = widenToSingle(T, V);
    for (Value &Piece : Pieces)
      Piece = floatToInteger(T, Piece, isSve(From) ? Ty::nxv4i32 : Ty::v4i16,
                             {16, Format.Signed}, Saturate, Round);
    Value Result = isSve(From)
                       ? joinIntegers(T, Pieces)
                       : resizeLanes(T, T.node(Op::Concat, Ty::v8i16, Pieces),
                                     To, Format.Signed, Saturate);
    return Saturate ? clamp(T, Result, Format) : Result;
  }
  // Only a vector register saturates at 16 bits.
  if (From == Ty::f16 && Saturate && Format.Bits == 16 && isNative(T, From) &&
      T.has(Feature::Neon))
    return T.bitcast(
        T.node(Format.Signed ? A64::FCVTZSv1f16 : A64::FCVTZUv1f16, From, V),
        To);
  if (isNeon(From)) {
    // Neon converts between lanes of one width.
    unsigned Width = std::max({elementBits(From), std::bit_ceil(Format.Bits),
                               isNative(T, From) ? 16U : 32U});
    V = convertFloat(T, V, neonType(Element::Float, Width, Count));
  } else if (!isNative(T, From)) {
    V = widenToSingle(T, V)[0];
  }

  if (Round != Op::FTrunc)
    V = T.unary(Round, V);
  Op Convert = Format.Signed ? Op::FToS : Op::FToU;
  Value Result = T.node(Convert, isNeon(To) ? integerType(T.type(V)) : To, V);
  if (isNeon(To))
    Result = resizeLanes(T, Result, To, Format.Signed, Saturate);
  return Saturate ? clamp(T, Result, Format) : Result;
}
