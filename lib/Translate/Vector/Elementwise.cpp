//===- Elementwise.cpp - Integer operations, lane for lane ----------------===//
//
// Arithmetic, compares, selects and casts, a part at a time. A promoted lane is
// extended first wherever its high bits would reach the result.
//
//===----------------------------------------------------------------------===//

#include "../WideInteger.h"
#include "Lanes.h"
#include "riffle/Translate/Integer.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

/// The layout in which to combine two masks: the one that one of them has.
static Ty commonMaskPart(Translator &T, const Vec &A, const Vec &B) {
  if (isConstant(T.F.opcode(A[0])) || T.F.is(A[0], Op::Splat))
    return B.Part;
  if (isConstant(T.F.opcode(B[0])) || T.F.is(B[0], Op::Splat))
    return A.Part;
  if (A.NumParts != B.NumParts)
    return A.NumParts < B.NumParts ? A.Part : B.Part;
  return isPredicate(B.Part) ? B.Part : A.Part;
}

static Vec maskBinary(Translator &T, BinaryOpcode Opcode, const Vec &A,
                      const Vec &B) {
  Op O;
  switch (Opcode) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Xor:
    O = Op::Xor;
    break;
  case Instruction::Mul:
  case Instruction::And:
    O = Op::And;
    break;
  case Instruction::Or:
    O = Op::Or;
    break;
  case Instruction::URem:
  case Instruction::SRem:
    return splatVector(T, A, T.i32(0));
  default:
    // The only divisor is 1, and the only shift is by 0.
    return A;
  }
  Ty Part = commonMaskPart(T, A, B);
  Vec X = relayout(T, A, Part), Y = relayout(T, B, Part);
  return mapParts(X, [&](unsigned I) { return T.binary(O, X[I], Y[I]); });
}

static Value divide(Translator &T, Value X, Value Y, bool Signed, bool Exact) {
  std::optional<int64_t> Divisor = T.F.constantOf(Y);
  if (!Divisor || !*Divisor)
    return T.binary(Signed ? Op::SDiv : Op::UDiv, X, Y);
  if (Signed && !Exact && isSve(T.type(X)) && *Divisor > 1 &&
      llvm::isPowerOf2_64(*Divisor))
    return T.intrinsic(
        Intrinsic::aarch64_sve_asrd, T.type(X),
        {T.allTrue(T.type(X)), X, T.i32(llvm::Log2_64(*Divisor))});
  return divideByConstant(T, X, *Divisor, Signed, Exact);
}

static Value remainder(Translator &T, Value X, Value Y, bool Signed) {
  std::optional<int64_t> Divisor = T.F.constantOf(Y);
  if (!Signed && Divisor > 0 && llvm::isPowerOf2_64(*Divisor))
    return T.bitAnd(X, *Divisor - 1);
  // Not as a shift: a product folds into the subtraction.
  Value Quotient = divide(T, X, Y, Signed, false);
  bool HasProduct = isSve(T.type(X)) || elementBits(T.type(X)) < 64;
  return T.sub(X, HasProduct ? T.node(Op::Mul, T.type(X), {Quotient, Y})
                             : T.mul(Quotient, Y));
}

static Value shiftLanesRight(Translator &T, Value X, Value Amount,
                             bool Signed) {
  // Neon shifts left by the negation, which all parts can share if it is made
  // here.
  if (isNeon(T.type(X)) && T.F.is(Amount, Op::Splat))
    return T.intrinsic(Signed ? Intrinsic::aarch64_neon_sshl
                              : Intrinsic::aarch64_neon_ushl,
                       T.type(X), {X, T.neg(Amount)});
  return Signed ? T.ashr(X, Amount) : T.lshr(X, Amount);
}

/// \p Opcode on one register of lanes that have \p Bits bits.
static Value partBinary(Translator &T, BinaryOpcode Opcode, Value X, Value Y,
                        unsigned Bits, bool Exact) {
  auto extended = [&](Value V, bool Signed) {
    return T.extendInReg(V, Bits, Signed);
  };
  switch (Opcode) {
  case Instruction::Add:
    return T.add(X, Y);
  case Instruction::Sub:
    return T.sub(X, Y);
  case Instruction::Mul:
    return T.mul(X, Y);
  case Instruction::And:
    return T.bitAnd(X, Y);
  case Instruction::Or:
    return T.bitOr(X, Y);
  case Instruction::Xor:
    return T.bitXor(X, Y);
  case Instruction::Shl:
    return T.shl(X, extended(Y, false));
  case Instruction::LShr:
  case Instruction::AShr: {
    bool Signed = Opcode == Instruction::AShr;
    return shiftLanesRight(T, extended(X, Signed), extended(Y, false), Signed);
  }
  case Instruction::UDiv:
  case Instruction::SDiv: {
    bool Signed = Opcode == Instruction::SDiv;
    return divide(T, extended(X, Signed), extended(Y, Signed), Signed, Exact);
  }
  default: {
    bool Signed = Opcode == Instruction::SRem;
    return remainder(T, extended(X, Signed), extended(Y, Signed), Signed);
  }
  }
}

static Vec binaryLanes(Translator &T, BinaryOpcode Opcode, const Vec &A,
                       const Vec &B, bool Exact) {
  if (!A.isVectorized())
    return mapLanes(T, A.shape(), {A, B},
                    [&](ArrayRef<Lane> Lanes) {
                      return integerBinary(T, Opcode, {A.Bits, Lanes[0]},
                                           {A.Bits, Lanes[1]})
                          .Parts;
                    })
        .front();
  if (A.isMask())
    return maskBinary(T, Opcode, A, B);
  VectorLayout L = canonicalLayout(T, A);
  Vec X = relayout(T, A, L.Part), Y = relayout(T, B, L.Part);
  return mapParts(L, [&](unsigned I) {
    return partBinary(T, Opcode, X[I], Y[I], L.Bits, Exact);
  });
}

Vec vec::binary(Translator &T, BinaryOpcode Opcode, const Vec &A,
                const Vec &B) {
  return binaryLanes(T, Opcode, A, B, false);
}

Vec vec::translateBinary(Translator &T, const Instruction &I) {
  if (std::optional<Vec> Result = longArithmetic(T, I))
    return *Result;
  if (I.getOpcode() == Instruction::Add)
    if (std::optional<Vec> Sum = rearrangedSum(T, I))
      return *Sum;
  bool Exact = llvm::isa<llvm::PossiblyExactOperator>(I) && I.isExact();
  return binaryLanes(T, BinaryOpcode(I.getOpcode()),
                     operand(T, I.getOperand(0)), operand(T, I.getOperand(1)),
                     Exact);
}

static Vec negateMask(Translator &T, const Vec &Mask) {
  return mapParts(Mask, [&](unsigned I) { return T.bitNot(Mask[I]); });
}

static Vec compareMasks(Translator &T, Predicate P, const Vec &A,
                        const Vec &B) {
  // A set lane is 1, or -1.
  if (llvm::CmpInst::isSigned(P))
    return compareMasks(T, llvm::ICmpInst::getUnsignedPredicate(P), B, A);
  switch (P) {
  case Predicate::ICMP_NE:
    return binary(T, Instruction::Xor, A, B);
  case Predicate::ICMP_UGT:
    return binary(T, Instruction::And, A, negateMask(T, B));
  case Predicate::ICMP_ULT:
    return binary(T, Instruction::And, B, negateMask(T, A));
  default:
    return negateMask(
        T, compareMasks(T, llvm::CmpInst::getInversePredicate(P), A, B));
  }
}

Vec vec::compareIntegers(Translator &T, Predicate P, const Vec &A,
                         const Vec &B) {
  if (!A.isVectorized())
    return mapLanes(T, A.withBits(1), {A, B},
                    [&](ArrayRef<Lane> Lanes) {
                      return Lane{integerCompare(T, P, {A.Bits, Lanes[0]},
                                                 {A.Bits, Lanes[1]})};
                    })
        .front();
  if (A.isMask())
    return compareMasks(T, P, A, B);
  Ty Part = canonicalLayout(T, A).Part;
  Extension How = extension(llvm::CmpInst::isSigned(P));
  Vec X = relayout(T, A, Part, How), Y = relayout(T, B, Part, How);
  return mapParts(layoutIn(T, A.withBits(1), maskType(Part)), [&](unsigned I) {
    // Neon has only the opposite, and logic can absorb the negation.
    if (P == Predicate::ICMP_NE && isNeon(Part) && !T.F.isConst(Y[I], 0))
      return T.bitNot(T.compare(Predicate::ICMP_EQ, X[I], Y[I]));
    return T.compare(P, X[I], Y[I]);
  });
}

/// Whether \p V is a load that gave zero where \p Active is not set.
static bool isLoadedUnder(const Function &F, Value V, Value Active) {
  Op O = F.opcode(V);
  return (O == Op::MaskedLoad || O == Op::MaskedLoadSigned || O == Op::Gather ||
          O == Op::GatherSigned) &&
         F.operand(V, 0) == Active;
}

Vec vec::selectLanes(Translator &T, const Vec &Mask, const Vec &IfTrue,
                     const Vec &IfFalse) {
  if (!IfTrue.isVectorized())
    return mapLanes(T, IfTrue.shape(), {Mask, IfTrue, IfFalse},
                    [&](ArrayRef<Lane> Lanes) {
                      return selectWords(T, Lanes[0][0], Lanes[1], Lanes[2]);
                    })
        .front();
  Vec M = relayout(T, Mask, maskType(IfTrue.Part));
  Vec Other = relayout(T, IfFalse, IfTrue.Part);
  return mapParts(IfTrue, [&](unsigned I) {
    if (T.F.isConst(Other[I], 0) && isLoadedUnder(T.F, IfTrue[I], M[I]))
      return IfTrue[I];
    return T.select(M[I], IfTrue[I], Other[I]);
  });
}

Vec vec::translateSelect(Translator &T, const Instruction &I) {
  if (std::optional<Vec> Result = selectIdiom(T, I))
    return *Result;
  const llvm::Value *Choice = I.getOperand(0);
  Vec A = operand(T, I.getOperand(1)), B = operand(T, I.getOperand(2));
  if (!Choice->getType()->isVectorTy()) {
    if (A.Part != B.Part)
      A = canonical(T, A), B = canonical(T, B);
    Value Mask = T.get(Choice);
    if (!isScalar(A.Part))
      Mask =
          splatVector(T, layoutIn(T, A.withBits(1), maskType(A.Part)), Mask)[0];
    return mapParts(A, [&](unsigned N) { return T.select(Mask, A[N], B[N]); });
  }
  Vec Mask = operand(T, Choice);
  if (!A.isMask())
    return selectLanes(T, Mask, canonical(T, A), B);
  // These are the forms of "and" and "or" that stop poison.
  auto isAll = [&](const Vec &V, int64_t Bit) {
    return llvm::all_of(V.Parts, [&](Value P) { return T.F.isConst(P, Bit); });
  };
  if (isAll(B, 0))
    return binary(T, Instruction::And, Mask, A);
  if (isAll(A, -1))
    return binary(T, Instruction::Or, Mask, B);
  return selectLanes(T, Mask, relayout(T, A, Mask.Part), B);
}

Vec vec::translateIntegerCast(Translator &T, const Instruction &I) {
  Vec V = operand(T, I.getOperand(0));
  VectorLayout To = canonicalLayout(T, shapeOf(&I));
  if (To.Bits < V.Bits && V.isVectorized() && !To.isMask()) {
    if (std::optional<Vec> Result = narrowingIdiom(T, I))
      return *Result;
    if (isSve(V.Part) && T.has(Feature::SVE2) && 2 * To.Bits <= V.container())
      V = narrowRoundedShifts(T, V);
    // An SVE store truncates by itself.
    if (isSve(V.Part) && V.NumParts == 1)
      To = layoutIn(T, To, V.Part);
  }
  return castIntegers(T, V, To, extension(I.getOpcode() == Instruction::SExt));
}

/// The sum or difference of \p A and \p B, and the mask of its overflows.
static Fields addWithOverflow(Translator &T, bool Subtract, bool Signed,
                              const Vec &A, const Vec &B) {
  Vec Sum = binary(T, Subtract ? Instruction::Sub : Instruction::Add, A, B);
  if (!Signed)
    return {Sum, Subtract ? compareIntegers(T, Predicate::ICMP_ULT, A, B)
                          : compareIntegers(T, Predicate::ICMP_ULT, Sum, A)};
  Vec Fell = compareIntegers(T, Predicate::ICMP_SLT, Sum, A);
  Vec ShouldFall =
      compareIntegers(T, Subtract ? Predicate::ICMP_SGT : Predicate::ICMP_SLT,
                      B, splatVector(T, B, T.i32(0)));
  return {Sum, binary(T, Instruction::Xor, Fell, ShouldFall)};
}

static Fields multiplyWithOverflow(Translator &T, bool Signed, const Vec &A,
                                   const Vec &B) {
  Vec Low = binary(T, Instruction::Mul, A, B);
  Vec High = mapParts(Low, [&](unsigned I) {
    return T.binary(Signed ? Op::SMulHigh : Op::UMulHigh, A[I], B[I]);
  });
  Vec Expected = mapParts(Low, [&](unsigned I) {
    return Signed ? T.ashr(Low[I], Low.Bits - 1) : T.constant(Low.Part, 0);
  });
  return {Low, compareIntegers(T, Predicate::ICMP_NE, High, Expected)};
}

static Vec compareThreeWays(Translator &T, bool Signed, VectorShape Result,
                            const Vec &A, const Vec &B) {
  Predicate Less = Signed ? Predicate::ICMP_SLT : Predicate::ICMP_ULT;
  VectorLayout L = canonicalLayout(T, Result);
  return binary(
      T, Instruction::Sub,
      castIntegers(T, compareIntegers(T, Less, A, B), L, Extension::Sign),
      castIntegers(T, compareIntegers(T, Less, B, A), L, Extension::Sign));
}

static Fields integerIntrinsicParts(Translator &T, const llvm::CallBase &Call,
                                    const Vec &A, const Vec &B) {
  switch (unsigned ID = Call.getIntrinsicID()) {
  case Intrinsic::uadd_with_overflow:
  case Intrinsic::sadd_with_overflow:
    return addWithOverflow(T, false, ID == Intrinsic::sadd_with_overflow, A, B);
  case Intrinsic::usub_with_overflow:
  case Intrinsic::ssub_with_overflow:
    return addWithOverflow(T, true, ID == Intrinsic::ssub_with_overflow, A, B);
  case Intrinsic::umul_with_overflow:
  case Intrinsic::smul_with_overflow:
    if (A.Bits != A.container())
      return {};
    return multiplyWithOverflow(T, ID == Intrinsic::smul_with_overflow, A, B);
  case Intrinsic::ucmp:
  case Intrinsic::scmp:
    return {compareThreeWays(T, ID == Intrinsic::scmp, shapeOf(&Call), A, B)};
  default:
    return {};
  }
}

Fields vec::integerIntrinsicLanes(Translator &T, const llvm::CallBase &Call) {
  Fields Sources;
  for (const llvm::Value *Arg : Call.args())
    if (Arg->getType()->isVectorTy())
      Sources.push_back(canonical(T, operand(T, Arg)));
  if (Sources.size() == 2 && Sources[0].isVectorized())
    if (Fields Results = integerIntrinsicParts(T, Call, Sources[0], Sources[1]);
        !Results.empty())
      return Results;
  return mapLanes(T, resultShapes(Call), Sources, [&](ArrayRef<Lane> Lanes) {
    SmallVector<Integer, 3> Args;
    const Lane *Next = Lanes.begin();
    for (const llvm::Value *Arg : Call.args())
      Args.push_back(Arg->getType()->isVectorTy()
                         ? Integer(shapeOf(Arg).Bits, *Next++)
                         : integerOf(T, Arg));
    Lane Result;
    integerIntrinsic(T, Call, Args, Result);
    return Result;
  });
}
