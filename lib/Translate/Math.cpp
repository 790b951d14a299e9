//===- Math.cpp - Recognise math and choose its lowering ------------------===//
//
// A constrained intrinsic is lowered like its plain counterpart, between opaque
// copies of its operands and results. These tie it to its place among the calls
// that set the rounding mode or read the exception flags.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "State.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace riffle;
using namespace riffle::math;
using llvm::cast;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

namespace {

enum class Method : uint8_t {
  None,
  Arithmetic,
  MultiplyAdd,
  CopySign,
  Canonicalize,
  MinMaxNumber,
  Fence,
  Compare,
  Classify,
  Convert,
  FromInteger,
  ToInteger,
  Saturate,
  FromHalfBits,
  ToHalfBits,
  Library,
  SineAndCosine,
  SplitFraction,
  SplitExponent,
  Scale,
  Power,
  Integer
};

struct Recipe {
  Method How = Method::None;
  uint8_t NumOperands = 0;
  /// The arithmetic, or the rounding of a conversion to an integer.
  Op Operation = Op::FTrunc;
  bool Signed = false;
  bool Strict = false;
  /// libm's name for the function of doubles.
  const char *Routine = nullptr;
};

} // namespace

static Recipe arithmetic(Op O, uint8_t NumOperands) {
  return {Method::Arithmetic, NumOperands, O};
}

static Recipe conversion(Method How, bool Signed, Op Round = Op::FTrunc) {
  return {How, 1, Round, Signed};
}

static Recipe library(const char *Routine, uint8_t NumOperands = 1,
                      Method How = Method::Library) {
  return {.How = How, .NumOperands = NumOperands, .Routine = Routine};
}

static Recipe instructionRecipe(unsigned Opcode) {
  // clang-format off
  switch (Opcode) {
  case Instruction::FNeg:    return arithmetic(Op::FNeg, 1);
  case Instruction::FAdd:    return arithmetic(Op::FAdd, 2);
  case Instruction::FSub:    return arithmetic(Op::FSub, 2);
  case Instruction::FMul:    return arithmetic(Op::FMul, 2);
  case Instruction::FDiv:    return arithmetic(Op::FDiv, 2);
  case Instruction::FRem:    return library("fmod", 2);
  case Instruction::FCmp:    return {Method::Compare, 2};
  case Instruction::FPExt:
  case Instruction::FPTrunc: return {Method::Convert, 1};
  case Instruction::SIToFP:  return conversion(Method::FromInteger, true);
  case Instruction::UIToFP:  return conversion(Method::FromInteger, false);
  case Instruction::FPToSI:  return conversion(Method::ToInteger, true);
  case Instruction::FPToUI:  return conversion(Method::ToInteger, false);
  default:                   return {};
  }
  // clang-format on
}

static Recipe strict(Recipe R) {
  R.Strict = true;
  return R;
}

static Recipe intrinsicRecipe(Intrinsic::ID ID) {
  using namespace Intrinsic;
  // clang-format off
  switch (ID) {
  case Intrinsic::fabs:      return arithmetic(Op::FAbs, 1);
  case Intrinsic::sqrt:      return arithmetic(Op::FSqrt, 1);
  case Intrinsic::fma:       return arithmetic(Op::Fma, 3);
  case Intrinsic::minnum:    return arithmetic(Op::FMinNum, 2);
  case Intrinsic::maxnum:    return arithmetic(Op::FMaxNum, 2);
  case Intrinsic::minimum:   return arithmetic(Op::FMinimum, 2);
  case Intrinsic::maximum:   return arithmetic(Op::FMaximum, 2);
  case Intrinsic::ceil:      return arithmetic(Op::FCeil, 1);
  case Intrinsic::floor:     return arithmetic(Op::FFloor, 1);
  case Intrinsic::trunc:     return arithmetic(Op::FTrunc, 1);
  case Intrinsic::round:     return arithmetic(Op::FRound, 1);
  case Intrinsic::roundeven: return arithmetic(Op::FRoundEven, 1);
  case Intrinsic::rint:      return arithmetic(Op::FRint, 1);
  case Intrinsic::nearbyint: return arithmetic(Op::FNearbyInt, 1);

  case Intrinsic::fmuladd:      return {Method::MultiplyAdd, 3};
  case Intrinsic::copysign:     return {Method::CopySign, 2};
  case Intrinsic::canonicalize: return {Method::Canonicalize, 1};
  case Intrinsic::minimumnum:   return {Method::MinMaxNumber, 2, Op::FMinNum};
  case Intrinsic::maximumnum:   return {Method::MinMaxNumber, 2, Op::FMaxNum};
  case Intrinsic::is_fpclass:   return {Method::Classify, 1};
  case arithmetic_fence:        return {Method::Fence, 1};

  case Intrinsic::lround:
  case Intrinsic::llround: return conversion(Method::ToInteger, true, Op::FRound);
  case Intrinsic::lrint:
  case Intrinsic::llrint:  return conversion(Method::ToInteger, true, Op::FRint);
  case fptosi_sat:         return conversion(Method::Saturate, true);
  case fptoui_sat:         return conversion(Method::Saturate, false);
  case fptrunc_round:      return strict({Method::Convert, 1});
  case convert_from_fp16:  return {Method::FromHalfBits, 1};
  case convert_to_fp16:    return {Method::ToHalfBits, 1};

  case Intrinsic::sin:      return library("sin");
  case Intrinsic::cos:      return library("cos");
  case Intrinsic::tan:      return library("tan");
  case Intrinsic::asin:     return library("asin");
  case Intrinsic::acos:     return library("acos");
  case Intrinsic::atan:     return library("atan");
  case Intrinsic::atan2:    return library("atan2", 2);
  case Intrinsic::sinh:     return library("sinh");
  case Intrinsic::cosh:     return library("cosh");
  case Intrinsic::tanh:     return library("tanh");
  case Intrinsic::exp:      return library("exp");
  case Intrinsic::exp2:     return library("exp2");
  case Intrinsic::exp10:    return library("exp10");
  case Intrinsic::log:      return library("log");
  case Intrinsic::log2:     return library("log2");
  case Intrinsic::log10:    return library("log10");
  case Intrinsic::pow:      return library("pow", 2);
  case Intrinsic::sincos:   return library("sincos", 1, Method::SineAndCosine);
  case Intrinsic::sincospi: return library("sincospi", 1, Method::SineAndCosine);
  case Intrinsic::modf:     return {Method::SplitFraction, 1};
  case Intrinsic::frexp:    return {Method::SplitExponent, 1};
  case Intrinsic::ldexp:    return {Method::Scale, 2};
  case Intrinsic::powi:     return {Method::Power, 2};

  case Intrinsic::abs: case ctpop: case ctlz: case cttz:
  case bitreverse: case bswap:
    return {Method::Integer, 1};
  case smin: case smax: case umin: case umax:
  case sadd_sat: case uadd_sat: case ssub_sat: case usub_sat:
  case sshl_sat: case ushl_sat:
    return {Method::Integer, 2};
  case fshl: case fshr:
    return {Method::Integer, 3};
    // clang-format on

#define INSTRUCTION(Name, Count, Rounds, Constrained)                          \
  case Constrained:                                                            \
    return strict(instructionRecipe(Instruction::Name));
#define FUNCTION(Name, Count, Rounds, Constrained)                             \
  case Constrained:                                                            \
    return strict(intrinsicRecipe(Intrinsic::Name));
#include "llvm/IR/ConstrainedOps.def"

  default:
    return {};
  }
}

static Intrinsic::ID intrinsicOf(const Instruction &I) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

static unsigned operandBits(const Instruction &I, unsigned Index) {
  return I.getOperand(Index)->getType()->getScalarSizeInBits();
}

static Recipe recipeFor(const Instruction &I) {
  if (I.getOpcode() != Instruction::Call)
    return instructionRecipe(I.getOpcode());
  Recipe R = intrinsicRecipe(intrinsicOf(I));
  return R.How == Method::Integer && operandBits(I, 0) > 64 ? Recipe() : R;
}

bool riffle::isMath(const Instruction &I) {
  return recipeFor(I).How != Method::None;
}

bool riffle::isStrictMath(const Instruction &I) { return recipeFor(I).Strict; }

unsigned riffle::numMathOperands(const Instruction &I) {
  return recipeFor(I).NumOperands;
}

unsigned riffle::floatFlags(const Instruction &I) {
  if (!llvm::isa<llvm::FPMathOperator>(I))
    return 0;
  llvm::FastMathFlags Flags = I.getFastMathFlags();
  return (Flags.allowContract() ? Node::Contract : 0) |
         (Flags.noNaNs() ? Node::NoNaNs : 0) |
         (Flags.allowReassoc() && Flags.noSignedZeros() ? Relaxed : 0);
}

/// Whether registers can do a constrained operation: padding must raise no
/// exception, vector compares do not choose which NaNs signal, and only bfcvt
/// rounds a vector to bfloats in the current mode. A vector fma of bfloats has
/// steps that raise exceptions of their own.
static bool isStrictInRegisters(const Builder &B, const Instruction &I,
                                Recipe R, Shape Registers) {
  const auto *Operand = cast<llvm::VectorType>(I.getOperand(0)->getType());
  llvm::ElementCount Count = Operand->getElementCount();
  unsigned Narrowest =
      std::min(operandBits(I, 0), I.getType()->getScalarSizeInBits());
  if (R.How == Method::Compare || R.Routine ||
      (I.getType()->getScalarType()->isBFloatTy() &&
       (!B.has(Feature::BF16) || R.Operation == Op::Fma)))
    return false;
  if (Count.isScalable())
    return Count.getKnownMinValue() * Narrowest % 128 == 0;
  return Registers == Shape::Neon && Count.getFixedValue() > 1 &&
         Count.getFixedValue() * Narrowest % 128 == 0;
}

bool riffle::mathNeedsLanes(const Translator &T, const Instruction &I,
                            Shape Registers) {
  Recipe R = recipeFor(I);
  unsigned Bits = operandBits(I, 0);
  if (Bits > 64 || I.getType()->getScalarSizeInBits() > 64 ||
      (R.Strict && !isStrictInRegisters(T, I, R, Registers)))
    return true;
  auto Has = [&](StringRef Routine) {
    return hasVectorRoutine(T.F, Routine, Registers, Bits == 64);
  };
  switch (R.How) {
  case Method::Library:
    return !Has(R.Routine);
  case Method::SineAndCosine:
    return !Has(R.Routine) &&
           (intrinsicOf(I) != Intrinsic::sincos || !Has("sin"));
  case Method::Scale:
    return operandBits(I, 1) > 64 ||
           (Registers == Shape::Neon &&
            (Bits == 16 || R.Strict || !T.has(Feature::SVE)));
  case Method::Power:
    return R.Strict || !llvm::isa<llvm::ConstantInt>(I.getOperand(1));
  case Method::Integer:
    // The amount of a funnel shift would need a division.
    return R.NumOperands == 3 && !llvm::isPowerOf2_32(Bits);
  default:
    return false;
  }
}

static Value lowerCompare(Translator &T, const Instruction &I, Value A,
                          Value B) {
  if (const auto *Plain = llvm::dyn_cast<llvm::FCmpInst>(&I))
    return floatCompare(T, Plain->getPredicate(), A, B, floatFlags(I));
  const auto &Call = cast<llvm::ConstrainedFPCmpIntrinsic>(I);
  return Call.isSignaling() ? signallingCompare(T, Call.getPredicate(), A, B)
                            : floatCompare(T, Call.getPredicate(), A, B);
}

static Value lowerClassify(Translator &T, const Instruction &I, Value V) {
  uint64_t Test = cast<llvm::ConstantInt>(I.getOperand(1))->getZExtValue();
  bool Strict = T.F.IR->hasFnAttribute(llvm::Attribute::StrictFP);
  return classify(T, V, llvm::FPClassTest(Test), Strict);
}

static void lowerToInteger(Translator &T, const Instruction &I, Recipe R, Ty To,
                           Value V, SmallVectorImpl<Value> &Results) {
  IntegerFormat Format{I.getType()->getScalarSizeInBits(), R.Signed};
  bool Saturate = R.How == Method::Saturate;
  if (Format.Bits > 64 || T.type(V) == Ty::f128) {
    if (R.Operation != Op::FTrunc)
      V = floatOp(T, R.Operation, V);
    floatToWide(T, V, Format, Saturate, Results);
  } else {
    Results.push_back(floatToInteger(T, V, To, Format, Saturate, R.Operation));
  }
}

/// Whether a conversion to 16-bit floats is to stop at \p To, which is wider.
static bool isHalfway(const Instruction &I, Ty To) {
  return elementBits(To) > I.getType()->getScalarSizeInBits();
}

/// Whether one register of type \p To is all of \p I, and the function returns
/// it as it is.
static bool isReturned(Translator &T, const Instruction &I, Ty To) {
  const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I);
  return Call && isInTailPosition(T, *Call) &&
         (isScalar(To) ? !I.getType()->isVectorTy()
                       : I.getType()->isScalableTy() &&
                             T.partTypes(I.getType()).size() == 1);
}

/// Whether \p I is one of several divisions in its block that may all multiply
/// by one reciprocal.
static bool sharesDivisor(const Instruction &I) {
  constexpr unsigned Worthwhile = 3, MaxUsers = 16;
  const llvm::Value *Divisor = I.getOperand(1);
  auto MayMultiply = [&](const llvm::User *User) {
    const auto *Other = cast<Instruction>(User);
    return Other->getOpcode() == Instruction::FDiv &&
           Other->hasAllowReciprocal() && Other->getOperand(1) == Divisor &&
           Other->getParent() == I.getParent();
  };
  return MayMultiply(&I) && !llvm::isa<llvm::Constant>(Divisor) &&
         !Divisor->hasNUsesOrMore(MaxUsers + 1) &&
         llvm::count_if(Divisor->users(), MayMultiply) >= Worthwhile;
}

/// Lowers an operation whose result is one register.
static Value lowerSimple(Translator &T, const Instruction &I, Recipe R, Ty To,
                         ArrayRef<Value> Operands) {
  Value X = Operands[0];
  unsigned Flags = R.Strict ? 0 : floatFlags(I);
  switch (R.How) {
  case Method::Arithmetic:
    if (R.Operation == Op::FDiv && isNative(T, To) && sharesDivisor(I)) {
      Value One = T.floatConstant(To, 1);
      return T.binary(Op::FMul, X, T.binary(Op::FDiv, One, Operands[1]), Flags);
    }
    return floatOp(T, R.Operation, Operands, Flags);
  case Method::MultiplyAdd:
    return multiplyAdd(T, Operands, Flags);
  case Method::CopySign:
    return copySign(T, X, Operands[1]);
  case Method::Canonicalize:
    return canonicalize(T, X);
  case Method::MinMaxNumber:
    if (Flags & Node::NoNaNs)
      return floatOp(T, R.Operation, Operands, Flags);
    return floatMinMaxNumber(T, R.Operation == Op::FMaxNum, X, Operands[1]);
  case Method::Fence:
    return opaque(T, X);
  case Method::Compare:
    return lowerCompare(T, I, X, Operands[1]);
  case Method::Classify:
    return lowerClassify(T, I, X);
  case Method::Convert:
    return isHalfway(I, To) ? singleRoundedToOdd(T, X) : convertFloat(T, X, To);
  case Method::FromInteger:
    if (isHalfway(I, To))
      return longToOddSingle(T, X, {operandBits(I, 0), R.Signed},
                             I.getType()->getScalarType()->isBFloatTy());
    if (Operands.size() > 1 || To == Ty::f128)
      return wideToFloat(T, Operands, {operandBits(I, 0), R.Signed}, To);
    return integerToFloat(T, X, {operandBits(I, 0), R.Signed}, To);
  case Method::FromHalfBits:
    return convertFloat(T, T.bitcast(X, Ty::f16), To);
  case Method::ToHalfBits:
    return T.bitcast(convertFloat(T, X, Ty::f16), To);
  case Method::Library:
    return callMath(T, R.Routine, Operands, !R.Strict && isReturned(T, I, To));
  case Method::Scale:
    return scale(T, X, Operands[1], operandBits(I, 1),
                 !R.Strict && T.has(Feature::SVE));
  case Method::Power:
    return integerPower(T, X, Operands[1], operandBits(I, 1));
  default:
    return lowerIntegerIntrinsic(T, intrinsicOf(I), Operands,
                                 operandBits(I, 0));
  }
}

static void lowerPlain(Translator &T, const Instruction &I, Recipe R,
                       ArrayRef<Ty> Types, ArrayRef<Value> Operands,
                       SmallVectorImpl<Value> &Results) {
  switch (R.How) {
  case Method::ToInteger:
  case Method::Saturate:
    return lowerToInteger(T, I, R, Types[0], Operands[0], Results);
  case Method::SineAndCosine:
    return sineAndCosine(T, R.Routine, Operands[0], Results);
  case Method::SplitFraction:
    return splitFraction(T, Operands[0], Results);
  case Method::SplitExponent:
    splitExponent(T, Operands[0], Types[1], Results);
    if (Types.size() > 2)
      Results.append(Types.size() - 2, T.ashr(Results.back(), 63));
    return;
  case Method::Scale:
  case Method::Power:
    if (Operands.size() > 2)
      T.F.fail("an exponent has over 64 bits; truncate it to i32");
    [[fallthrough]];
  default:
    Results.push_back(lowerSimple(T, I, R, Types[0], Operands));
  }
}

static void lower(Translator &T, const Instruction &I, Recipe R,
                  ArrayRef<Ty> Types, ArrayRef<Value> Operands,
                  SmallVectorImpl<Value> &Results) {
  if (!R.Strict)
    return lowerPlain(T, I, R, Types, Operands, Results);
  Value Modes = enterRoundingMode(T, I);
  SmallVector<Value, 4> Pinned, Plain;
  for (Value V : Operands)
    Pinned.push_back(opaque(T, V));
  llvm::SaveAndRestore InStrict(T.F.workspace<Strictness>().Active, true);
  lowerPlain(T, I, R, Types, Pinned, Plain);
  for (Value V : Plain)
    Results.push_back(opaque(T, V));
  if (Modes)
    restoreModes(T, Modes);
}

void riffle::lowerMath(Translator &T, const Instruction &I,
                       ArrayRef<Ty> ResultTypes, ArrayRef<Value> Operands,
                       SmallVectorImpl<Value> &Results) {
  lower(T, I, recipeFor(I), ResultTypes, Operands, Results);
}

bool riffle::translateScalarMath(Translator &T, const Instruction &I) {
  Recipe R = recipeFor(I);
  if (R.How == Method::None)
    return translateEnvironment(T, I);
  SmallVector<Value, 4> Operands, Results;
  for (unsigned Index = 0; Index != R.NumOperands; ++Index)
    llvm::append_range(Operands, T.parts(I.getOperand(Index)));
  ArrayRef<Ty> Types = T.partTypes(I.getType());
  if (T.F.failed()) {
    for (Ty Part : Types)
      Results.push_back(T.undef(Part));
  } else {
    lower(T, I, R, Types, Operands, Results);
  }
  // Unlike a lane, a scalar i1 has no arbitrary bits.
  if (R.How != Method::Compare && R.How != Method::Classify &&
      I.getType()->isIntegerTy(1))
    Results[0] = T.extendInReg(Results[0], 1, false);
  T.set(&I, Results);
  return true;
}
