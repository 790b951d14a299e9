//===- MathLibrary.cpp - Functions that libraries provide -----------------===//
//
// Scalars call libm, and vectors the library that the options name. Half and
// bfloat use the routines for float. ldexp, frexp and modf only move bits
// about, so vectors need no library for them.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "State.h"
#include "riffle/Compiler.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/CallingConv.h"
#include "llvm/Support/TypeSize.h"
#include <cmath>

using namespace riffle;
using namespace riffle::math;
using llvm::ElementCount;
namespace CallingConv = llvm::CallingConv;

namespace {

/// A row of LLVM's tables, which come in three forms.
struct VectorRoutine {
  StringRef Scalar, Name;
  ElementCount Lanes;
  bool Masked;

  constexpr VectorRoutine(StringRef Scalar, StringRef Name, ElementCount Lanes,
                          bool Masked, const char *, auto...)
      : Scalar(Scalar), Name(Name), Lanes(Lanes), Masked(Masked) {}
  constexpr VectorRoutine(StringRef Scalar, StringRef Name, ElementCount Lanes,
                          const char *Prefix)
      : VectorRoutine(Scalar, Name, Lanes, false, Prefix) {}
};

} // namespace

static constexpr VectorRoutine Sleef[] = {
#define TLI_DEFINE_VECFUNC(...) {__VA_ARGS__},
#define TLI_DEFINE_SLEEFGNUABI_SCALABLE_VECFUNCS
#include "llvm/Analysis/VecFuncs.def"
#undef TLI_DEFINE_SLEEFGNUABI_SCALABLE_VECFUNCS

#define TLI_DEFINE_VECFUNC(...) {__VA_ARGS__},
#define TLI_DEFINE_SLEEFGNUABI_VF4_VECFUNCS
#include "llvm/Analysis/VecFuncs.def"
#undef TLI_DEFINE_SLEEFGNUABI_VF4_VECFUNCS

#define TLI_DEFINE_VECFUNC(...) {__VA_ARGS__},
#define TLI_DEFINE_SLEEFGNUABI_VF2_VECFUNCS
#include "llvm/Analysis/VecFuncs.def"
#undef TLI_DEFINE_SLEEFGNUABI_VF2_VECFUNCS
};

static constexpr VectorRoutine ArmPL[] = {
#define TLI_DEFINE_VECFUNC(...) {__VA_ARGS__},
#define TLI_DEFINE_ARMPL_VECFUNCS
#include "llvm/Analysis/VecFuncs.def"
#undef TLI_DEFINE_ARMPL_VECFUNCS
};

static constexpr VectorRoutine LibMVec[] = {
#define TLI_DEFINE_VECFUNC(...) {__VA_ARGS__},
#define TLI_DEFINE_LIBMVEC_AARCH64_VECFUNCS
#include "llvm/Analysis/VecFuncs.def"
#undef TLI_DEFINE_LIBMVEC_AARCH64_VECFUNCS
};

static ArrayRef<VectorRoutine> routinesOf(VectorLibrary Library) {
  switch (Library) {
  case VectorLibrary::Sleef:
    return Sleef;
  case VectorLibrary::ArmPL:
    return ArmPL;
  case VectorLibrary::LibMVec:
    return LibMVec;
  default:
    return {};
  }
}

static llvm::SmallString<16> libmName(StringRef Name, unsigned Bits) {
  return {Name, Bits == 128 ? "l" : Bits == 64 ? "" : "f"};
}

static const VectorRoutine *findRoutine(const Function &F, StringRef Name,
                                        Shape Registers, bool IsDouble) {
  llvm::SmallString<16> Scalar = libmName(Name, IsDouble ? 64 : 32);
  auto Lanes = ElementCount::get(IsDouble ? 2 : 4, Registers == Shape::Sve);
  for (const VectorRoutine &R : routinesOf(F.Opts->MathLibrary))
    if (R.Lanes == Lanes && R.Scalar == Scalar)
      return &R;
  return nullptr;
}

bool math::hasVectorRoutine(const Function &F, StringRef Name, Shape Registers,
                            bool IsDouble) {
  return findRoutine(F, Name, Registers, IsDouble);
}

static bool hasRoutine(const Function &F, StringRef Name, Ty T) {
  return isScalar(T) || findRoutine(F, Name, shape(T), elementBits(T) == 64);
}

/// The type in which routines take values of type \p T.
static Ty routineType(Ty T) {
  if (isScalar(T))
    return T;
  return findType(shape(T), Element::Float, elementBits(T),
                  128 / elementBits(T));
}

namespace {
/// What becomes of a routine's result.
enum class Use : uint8_t { None, Value, Returned };
} // namespace

/// Calls the routine for \p Operands, of 32 bits or more, and \p Extra.
static Value call(Translator &T, StringRef Name, ArrayRef<Value> Operands,
                  ArrayRef<Value> Extra = {}, Use Result = Use::Value) {
  Ty Type = T.type(Operands[0]), Whole = routineType(Type);
  SmallVector<Value, 4> Args;
  for (Value V : Operands)
    Args.push_back(T.bitcast(V, Whole));
  llvm::append_range(Args, Extra);
  llvm::SmallString<16> Scalar = libmName(Name, elementBits(Type));
  StringRef Callee = Scalar;
  if (!isScalar(Type)) {
    const VectorRoutine &Routine =
        *findRoutine(T.F, Name, shape(Type), elementBits(Type) == 64);
    Callee = Routine.Name;
    if (Routine.Masked)
      Args.push_back(T.cleanPredicate(T.allTrue(Type)));
  }
  if (Result == Use::None)
    return T.callRoutine(Callee, {}, Args);
  if (Result == Use::Returned && tailCallRoutine(T, Callee, Args))
    return T.undef(Type);
  return T.bitcast(T.callRoutine(Callee, Whole, Args), Type);
}

Value math::callMath(Translator &T, StringRef Name, ArrayRef<Value> Operands,
                     bool MayJump) {
  if (elementBits(T.type(Operands[0])) != 16)
    return call(T, Name, Operands, {}, MayJump ? Use::Returned : Use::Value);
  return viaSingle(T, Operands, Narrowing::Any,
                   [&](ArrayRef<Value> X) { return call(T, Name, X); });
}

/// Room for a routine to store a result of type \p Type.
static Value resultSlot(Translator &T, Ty Type) {
  unsigned Bytes = isScalar(Type) ? elementBits(Type) / 8 : 16;
  return T.stackTemporary(Bytes, llvm::Align(Bytes), isSve(Type));
}

static Value loadResult(Translator &T, Ty Type, Value Slot) {
  return T.bitcast(T.load(routineType(Type), Slot), Type);
}

using ValuePair = std::pair<Value, Value>;

/// Appends the two results of \p Compute, which needs floats of 32 bits or
/// more.
static void appendPair(Translator &T, Value V, SmallVectorImpl<Value> &Results,
                       llvm::function_ref<ValuePair(Value)> Compute) {
  Ty Type = T.type(V);
  if (elementBits(Type) != 16) {
    auto [First, Second] = Compute(V);
    Results.append({First, Second});
    return;
  }
  Halves Seconds;
  Results.push_back(viaSingle(T, V, Narrowing::Any, [&](ArrayRef<Value> X) {
    auto [First, Second] = Compute(X[0]);
    Seconds.push_back(Second);
    return First;
  }));
  Results.push_back(narrowFromSingle(T, Type, Seconds, Narrowing::Any));
}

void math::sineAndCosine(Translator &T, StringRef Name, Value V,
                         SmallVectorImpl<Value> &Results) {
  appendPair(T, V, Results, [&](Value X) -> ValuePair {
    Ty Type = T.type(X);
    if (!hasRoutine(T.F, Name, Type))
      return {call(T, "sin", X), call(T, "cos", X)};
    Value Sine = resultSlot(T, Type), Cosine = resultSlot(T, Type);
    call(T, Name, X, {Sine, Cosine}, Use::None);
    return {loadResult(T, Type, Sine), loadResult(T, Type, Cosine)};
  });
}

void math::splitFraction(Translator &T, Value V,
                         SmallVectorImpl<Value> &Results) {
  Ty Type = T.type(V);
  if (hasRoutine(T.F, "modf", Type))
    return appendPair(T, V, Results, [&](Value X) -> ValuePair {
      Value Slot = resultSlot(T, T.type(X));
      return {call(T, "modf", X, Slot), loadResult(T, T.type(X), Slot)};
    });
  // The fraction of infinity is zero, which subtraction would not give.
  Value Whole = floatOp(T, Op::FTrunc, V);
  Value IsWhole = floatCompare(T, Predicate::FCMP_OEQ, V, Whole);
  Value Fraction =
      T.select(IsWhole, T.constant(Type, 0), floatOp(T, Op::FSub, {V, Whole}));
  Results.append({copySign(T, Fraction, V), Whole});
}

static ValuePair callFrexp(Translator &T, Value V, Ty ExponentType) {
  Ty Type = T.type(V);
  if (elementBits(Type) == 16)
    V = convertFloat(T, V, Ty::f32);
  Value Slot = resultSlot(T, Ty::i32);
  Value Fraction = convertFloat(T, call(T, "frexp", V, Slot), Type);
  return {Fraction, T.extend(T.load(Ty::i32, Slot), 32, ExponentType, true)};
}

static ValuePair frexpInLine(Translator &T, Value V, Ty ExponentType) {
  Ty Type = T.type(V), Int = integerType(Type);
  int Shift = fractionBits(Type), Bias = exponentBias(Type);
  int64_t Field = int64_t(2 * Bias + 1) << Shift;
  Value IsSubnormal =
      T.compare(Predicate::ICMP_EQ, T.bitAnd(T.bitcast(V, Int), Field),
                T.constant(Int, 0));
  Value Scaled =
      floatOp(T, Op::FMul, {V, T.floatConstant(Type, std::ldexp(1, Shift))});
  Value Bits = T.bitcast(T.select(IsSubnormal, Scaled, V), Int);
  Value Biased = T.bitAnd(Bits, Field);
  Value Exponent =
      T.sub(T.lshr(Biased, Shift),
            T.select(IsSubnormal, T.constant(Int, Bias - 1 + Shift),
                     T.constant(Int, Bias - 1)));
  Value Fraction = T.bitOr(T.bitXor(Bits, Biased), int64_t(Bias - 1) << Shift);
  // Zeros, infinities and NaNs stay as they are.
  int64_t One = int64_t(1) << Shift;
  Value IsOrdinary = T.compare(Predicate::ICMP_ULT, T.sub(Biased, One),
                               T.constant(Int, Field - One));
  Exponent = T.select(IsOrdinary, Exponent, T.constant(Int, 0));
  return {T.select(IsOrdinary, T.bitcast(Fraction, Type), V),
          isNeon(Type) ? resizeLanes(T, Exponent, ExponentType, true)
                       : Exponent};
}

void math::splitExponent(Translator &T, Value V, Ty ExponentType,
                         SmallVectorImpl<Value> &Results) {
  auto [Fraction, Exponent] = isScalar(T.type(V))
                                  ? callFrexp(T, V, ExponentType)
                                  : frexpInLine(T, V, ExponentType);
  Results.append({Fraction, Exponent});
}

/// \p Exponent, of \p Bits bits, in the low \p Width bits of its lanes. The
/// exponents that do not fit all overflow or underflow alike.
static Value fitExponent(Builder &B, Value Exponent, unsigned Bits,
                         unsigned Width) {
  if (Bits == Width)
    return Exponent;
  Exponent = B.extendInReg(Exponent, Bits, true);
  return Bits > Width ? clamp(B, Exponent, {Width, true}) : Exponent;
}

/// fscale, on a register of any shape whose lanes are as wide as \p Exponent's.
static Value scaleBySve(Builder &B, Value V, Value Exponent) {
  Ty Type = B.type(V);
  unsigned Bits = elementBits(Type);
  Ty Vector = isSve(Type)
                  ? Type
                  : findType(Shape::Sve, Element::Float, Bits, 128 / Bits);
  if (isScalar(Type))
    Exponent = B.bitcast(Exponent, Type);
  Op Scale = Bits == 16   ? A64::FSCALE_ZPmZ_H
             : Bits == 32 ? A64::FSCALE_ZPmZ_S
                          : A64::FSCALE_ZPmZ_D;
  return B.bitcast(B.node(Scale, Vector,
                          {B.allTrue(Vector), B.bitcast(V, Vector),
                           B.bitcast(Exponent, integerType(Vector))},
                          Node::AnyInactive),
                   Type);
}

Value math::scale(Translator &T, Value V, Value Exponent, unsigned ExponentBits,
                  bool InLine) {
  Ty Type = T.type(V);
  unsigned Bits = elementBits(Type);
  if (Bits == 16 && (isBFloat(Type) || isScalar(Type))) {
    Halves Exponents{Exponent};
    if (lanes(Type) == 8)
      Exponents =
          splitIntegers(T, T.extendInReg(Exponent, ExponentBits, true), true);
    const Value *Next = Exponents.begin();
    return viaSingle(T, V, Narrowing::TidyNaNs, [&](ArrayRef<Value> X) {
      return scale(T, X[0], *Next++, ExponentBits, InLine);
    });
  }
  if (isScalar(Type) && (!InLine || Bits == 128))
    return call(T, "ldexp", V,
                T.bitcast(fitExponent(T, Exponent, ExponentBits, 32), Ty::i32));
  if (isNeon(Type))
    Exponent = resizeLanes(T, T.extendInReg(Exponent, ExponentBits, true),
                           integerType(Type), true, true);
  else if (isScalar(Type) && ExponentBits < Bits)
    Exponent = T.extend(Exponent, ExponentBits, integerType(Type), true);
  else
    Exponent = fitExponent(T, Exponent, ExponentBits, Bits);
  return scaleBySve(
      T, V, isScalar(Type) ? T.bitcast(Exponent, integerType(Type)) : Exponent);
}

/// Multiplies in the order that libgcc does, and so gives the same result.
static Value constantPower(Translator &T, Value V, int64_t Exponent) {
  Value One = T.floatConstant(T.type(V), 1), Product;
  for (uint64_t Rest = llvm::AbsoluteValue(Exponent); Rest;) {
    if (Rest & 1)
      Product = Product ? floatOp(T, Op::FMul, {Product, V}) : V;
    if (Rest >>= 1)
      V = floatOp(T, Op::FMul, {V, V});
  }
  if (!Product)
    return One;
  return Exponent < 0 ? floatOp(T, Op::FDiv, {One, Product}) : Product;
}

Value math::integerPower(Translator &T, Value V, Value Exponent,
                         unsigned ExponentBits) {
  Ty Type = T.type(V);
  if (elementBits(Type) == 16)
    return viaSingle(T, V, Narrowing::TidyNaNs, [&](ArrayRef<Value> X) {
      return integerPower(T, X[0], Exponent, ExponentBits);
    });
  Exponent = T.extendInReg(Exponent, ExponentBits, true);
  if (auto Known = T.F.constantOf(Exponent))
    return constantPower(T, V, *Known);
  if (ExponentBits > 32)
    T.F.fail("the exponent of llvm.powi has over 32 bits; truncate it to i32");
  StringRef Routine = Type == Ty::f32   ? "__powisf2"
                      : Type == Ty::f64 ? "__powidf2"
                                        : "__powitf2";
  return T.callRoutine(Routine, Type, {V, Exponent});
}
