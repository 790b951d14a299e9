//===- MathArithmetic.cpp - Floating-point arithmetic and signs -----------===//

#include "MathLowering.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include <array>

using namespace riffle;
using namespace riffle::math;

/// The integer type in which bit operations on \p T are cheapest.
static Ty bitsType(const Builder &B, Ty T) {
  if (isSve(T))
    return sveIntegerType(elementBits(T));
  if (B.has(Feature::Neon))
    return neonType(Element::Int, elementBits(T), lanes(T));
  return integerType(T);
}

static int64_t signBit(Ty T) { return uint64_t(1) << (elementBits(T) - 1); }

/// FNeg or FAbs of 16-bit floats that are not native.
static Value changeSign(Builder &B, Op O, Value V) {
  Ty T = B.type(V);
  if (!isSve(T) && B.has(Feature::FullFP16))
    return B.bitcast(B.unary(O, B.bitcast(V, floatType(T, 16))), T);
  Value Bits = B.bitcast(V, bitsType(B, T));
  return B.bitcast(
      O == Op::FNeg ? B.bitXor(Bits, 0x8000) : B.bitAnd(Bits, 0x7fff), T);
}

/// Whether SVE has \p O for the bfloats \p T.
static bool hasBFloatInstruction(const Builder &B, Op O, Ty T) {
  if (!isSve(T) || !B.has(Feature::SveB16B16) || !B.has(Feature::SVE2))
    return false;
  return O == Op::FAdd || O == Op::FSub || O == Op::FMul || O == Op::Fma ||
         (O >= Op::FMinNum && O <= Op::FMaximum);
}

/// Whether bfmlalb and bfmlalt can multiply. Adding a product to -0 leaves it
/// as it is, unless the rounding is downwards.
static bool hasWideningMultiply(const Builder &B, Ty T) {
  return isBFloat(T) && (isSve(T) || lanes(T) == 8) && B.has(Feature::SVE) &&
         B.has(Feature::BF16) &&
         !B.F.IR->hasFnAttribute(llvm::Attribute::StrictFP);
}

/// \p A * \p B + \p C as floats, rounded to bfloats.
static Value multiplyBFloats(Translator &T, Value A, Value B, Value C) {
  Ty Type = T.type(A), Vector = isSve(Type) ? Type : Ty::nxv8bf16;
  Halves Sums = widenToSingle(T, T.bitcast(C, Vector));
  for (auto [Sum, Lanes] :
       llvm::zip(Sums, std::array{A64::BFMLALB_ZZZ, A64::BFMLALT_ZZZ}))
    Sum = T.node(Lanes, T.type(Sum), {Sum, A, B});
  return T.bitcast(narrowFromSingle(T, Vector, Sums, Narrowing::TidyNaNs),
                   Type);
}

/// Whether the result of \p O fits its operands' type without rounding.
static bool isExact(Op O) { return O >= Op::FMinNum && O <= Op::FNearbyInt; }

Value riffle::floatOp(Translator &T, Op O, ArrayRef<Value> Operands,
                      unsigned Flags) {
  Ty Type = T.type(Operands[0]);
  if (isNative(T, Type) || hasBFloatInstruction(T, O, Type))
    return T.node(O, Type, Operands, Flags);
  if (Type == Ty::f128)
    return quadOp(T, O, Operands);
  if (O == Op::FNeg || O == Op::FAbs)
    return changeSign(T, O, Operands[0]);
  if (O == Op::FMul && hasWideningMultiply(T, Type))
    return multiplyBFloats(T, Operands[0], Operands[1],
                           T.floatConstant(Type, -0.0));
  if (O == Op::Fma)
    return narrowFma(T, Operands);
  return viaSingle(
      T, Operands, isExact(O) ? Narrowing::Exact : Narrowing::TidyNaNs,
      [&](ArrayRef<Value> X) { return T.node(O, T.type(X[0]), X); });
}

Value math::multiplyAdd(Translator &T, ArrayRef<Value> Operands,
                        unsigned Flags) {
  Ty Type = T.type(Operands[0]);
  if (isNative(T, Type) || hasBFloatInstruction(T, Op::Fma, Type))
    return T.node(Op::Fma, Type, Operands, Flags);
  // Where rounding twice differs from rounding once, the addend is too small to
  // show, and so it gives what a separate multiply and add would.
  if (hasWideningMultiply(T, Type))
    return multiplyBFloats(T, Operands[0], Operands[1], Operands[2]);
  if (isBFloat(Type))
    return viaSingle(T, Operands, Narrowing::TidyNaNs, [&](ArrayRef<Value> X) {
      return T.node(Op::Fma, T.type(X[0]), X);
    });
  Value Product = floatOp(T, Op::FMul, Operands.take_front(2));
  return floatOp(T, Op::FAdd, {Product, Operands[2]});
}

Value math::canonicalize(Translator &T, Value V) {
  if (T.type(V) == Ty::f128)
    return quadOp(T, Op::FMul, {V, T.floatConstant(Ty::f128, 1)});
  return floatOp(T, Op::FMinNum, {V, V});
}

/// Whether \p V is known to hold no signalling NaN.
static bool isQuiet(const Function &F, Value V) {
  Op O = F.opcode(V);
  if (O == Op::Const) {
    Ty T = F.type(V);
    uint64_t Ones = llvm::maskTrailingOnes<uint64_t>(exponentBits(T));
    return (F[V].Payload >> fractionBits(T) & Ones) != Ones;
  }
  return O == Op::SToF || O == Op::UToF ||
         (O >= Op::FAdd && O <= Op::FNearbyInt && O != Op::FNeg &&
          O != Op::FAbs);
}

Value riffle::floatMinMaxNumber(Translator &T, bool IsMax, Value A, Value B) {
  Ty Type = T.type(A);
  Op O = IsMax ? Op::FMaxNum : Op::FMinNum;
  if (Type == Ty::f128)
    return callMath(T, IsMax ? "fmaximum_num" : "fminimum_num", {A, B});
  // Widening a half makes it quiet; widening a bfloat does not.
  auto Compute = [&](ArrayRef<Value> X) {
    auto Quiet = [&](Value V) {
      bool Converted = !isBFloat(Type) && T.F.is(V, Op::FConvert);
      return Converted || isQuiet(T.F, V) ? V : canonicalize(T, V);
    };
    return floatOp(T, O, {Quiet(X[0]), Quiet(X[1])});
  };
  if (isNative(T, Type) || hasBFloatInstruction(T, O, Type))
    return Compute({A, B});
  return viaSingle(T, {A, B}, Narrowing::Exact, Compute);
}

/// The bits of \p Set where \p Mask has ones, and those of \p Clear elsewhere.
static Value mergeBits(Builder &B, int64_t Mask, Value Set, Value Clear) {
  Ty T = B.type(Set);
  if (isNeon(T))
    return B.node(regKind(T) == RegKind::D ? A64::BIFv8i8 : A64::BIFv16i8, T,
                  {Set, Clear, B.constant(T, Mask)});
  if (isSve(T) && B.has(Feature::SVE2) && !B.F.constantOf(Set))
    return B.intrinsic(llvm::Intrinsic::aarch64_sve_bsl, T,
                       {Set, Clear, B.constant(T, Mask)});
  return B.bitOr(B.bitAnd(Set, Mask), B.bitAnd(Clear, ~Mask));
}

Value math::copySign(Translator &T, Value Magnitude, Value Sign) {
  Ty Type = T.type(Magnitude);
  if (Type == Ty::f128) {
    WordPair Bits = quadWords(T, Magnitude);
    Bits.High = mergeBits(T, INT64_MAX, Bits.High, quadWords(T, Sign).High);
    return quadFromWords(T, Bits);
  }
  if (auto Known = T.F.constantOf(Sign)) {
    Value Positive = floatOp(T, Op::FAbs, Magnitude);
    return *Known < 0 ? floatOp(T, Op::FNeg, Positive) : Positive;
  }
  Ty Bits = bitsType(T, Type);
  return T.bitcast(mergeBits(T, uint64_t(signBit(Type)) - 1,
                             T.bitcast(Magnitude, Bits), T.bitcast(Sign, Bits)),
                   Type);
}
