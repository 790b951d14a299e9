//===- Dispatch.cpp - From a vector instruction to its translation --------===//

#include "Vec.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Math.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::cast;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

/// The members of a struct are canonical.
static void setFields(Translator &T, const Instruction &I,
                      ArrayRef<Vec> Results) {
  if (!I.getType()->isStructTy())
    return T.set(&I, Results.front().Parts);
  SmallVector<Value, 8> Parts;
  for (const Vec &Member : Results)
    Parts.append(canonical(T, Member).Parts);
  T.set(&I, Parts);
}

static Fields permute(Translator &T, const Instruction &I) {
  if (std::optional<Fields> Folded = foldIntoStructures(T, I))
    return *Folded;
  if (const auto *Shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&I))
    return {shuffleVector(T, *Shuffle)};
  if (unsigned Factor = deinterleaveFactor(&I))
    return deinterleave(T, operand(T, I.getOperand(0)), Factor);
  Fields Sources;
  for (const llvm::Value *Arg : cast<llvm::CallBase>(I).args())
    Sources.push_back(operand(T, Arg));
  return {interleave(T, Sources)};
}

static void translateOtherIntrinsic(Translator &T, const llvm::CallBase &Call) {
  if (isMath(Call))
    return setFields(T, Call, mathLanes(T, Call));
  if (interleaveFactor(&Call) || deinterleaveFactor(&Call))
    return setFields(T, Call, permute(T, Call));
  if (Call.arg_size() &&
      isIntegerIntrinsic(
          Call.getIntrinsicID(),
          Call.getArgOperand(0)->getType()->getScalarSizeInBits()))
    return setFields(T, Call, integerIntrinsicLanes(T, Call));
  if (llvm::isa<llvm::VPIntrinsic>(Call))
    return translatePredicated(T, Call);
  T.unsupported(
      Call,
      "this intrinsic is not supported on vectors; expand it in the IR first");
}

static void translateIntrinsic(Translator &T, const llvm::CallBase &Call) {
  auto arg = [&](unsigned N) { return operand(T, Call.getArgOperand(N)); };
  auto number = [&](unsigned N) {
    return cast<llvm::ConstantInt>(Call.getArgOperand(N))->getZExtValue();
  };
  auto give = [&](const Vec &V) { T.set(&Call, V.Parts); };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::masked_load:
    return translateLoad(T, Call);
  case Intrinsic::masked_store:
    return translateStore(T, Call);
  case Intrinsic::masked_gather:
    return give(gather(T, Call));
  case Intrinsic::masked_scatter:
    return scatter(T, Call);
  case Intrinsic::masked_expandload:
    return give(expandLoad(T, Call));
  case Intrinsic::masked_compressstore:
    return compressStore(T, Call);
  case Intrinsic::experimental_vector_compress:
    return give(compress(T, arg(0), arg(1), arg(2)));
  case Intrinsic::experimental_vector_histogram_add:
  case Intrinsic::experimental_vector_histogram_uadd_sat:
  case Intrinsic::experimental_vector_histogram_umin:
  case Intrinsic::experimental_vector_histogram_umax:
    return histogram(T, Call);
  case Intrinsic::stepvector:
    return give(stepVector(T, canonicalLayout(T, shapeOf(&Call))));
  case Intrinsic::get_active_lane_mask:
    return give(activeLaneMask(T, Call));
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask:
    return give(dependenceMask(T, Call));
  case Intrinsic::experimental_cttz_elts:
    return T.set(&Call,
                 resizeInteger(T, {64, countTrailingZeroLanes(T, arg(0))},
                               Call.getType()->getIntegerBitWidth(), false)
                     .Parts);
  case Intrinsic::experimental_vector_extract_last_active:
    return T.set(&Call, lastActiveLane(T, arg(0), arg(1),
                                       T.parts(Call.getArgOperand(2))));
  case Intrinsic::experimental_vector_match:
    return give(matchLanes(T, arg(0), arg(1), arg(2)));
  case Intrinsic::vector_reverse:
    return give(reverse(T, arg(0)));
  case Intrinsic::vector_splice_left:
    return give(splice(T, arg(0), arg(1), number(2)));
  case Intrinsic::vector_splice_right:
    return give(number(2) ? splice(T, arg(0), arg(1), -number(2)) : arg(1));
  case Intrinsic::vector_extract:
    return give(subvector(T, arg(0), shapeOf(&Call), number(1)));
  case Intrinsic::vector_insert:
    return give(insertSubvector(T, arg(0), arg(1), number(2)));
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd:
    return give(addLanesTo(T, arg(0), Call.getArgOperand(1)));
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_xor:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fminimum:
  case Intrinsic::vector_reduce_fmaximum:
    return T.set(&Call, reduce(T, Call));
  case Intrinsic::ptrmask:
    return give(binary(T, Instruction::And, arg(0), arg(1)));
  case Intrinsic::abs:
    if (std::optional<Vec> Distance = absoluteIdiom(T, Call))
      return give(*Distance);
    [[fallthrough]];
  default:
    return translateOtherIntrinsic(T, Call);
  }
}

static Vec freeze(Translator &T, const Vec &V) {
  return mapParts(V, [&](unsigned I) {
    return T.F.is(V[I], Op::Undef) ? T.constant(V.Part, 0) : V[I];
  });
}

/// Whether the function can hold every vector that \p I takes or gives.
static bool checkTypes(Function &F, const Instruction &I) {
  auto fits = [&](const llvm::Type *Type) {
    return !Type->isVectorTy() || checkVectorType(F, Type);
  };
  // Operands other than constants were checked where they were defined.
  for (const llvm::Value *V : I.operands())
    if (llvm::isa<llvm::Constant>(V) && !fits(V->getType()))
      return false;
  if (I.getType()->isStructTy() && !llvm::all_of(I.getType()->subtypes(), fits))
    return false;
  return fits(I.getType()) && !F.failed();
}

void riffle::translateVector(Translator &T, const Instruction &I) {
  if (!checkTypes(T.F, I))
    return T.unsupported(I, "");
  auto arg = [&](unsigned N) { return operand(T, I.getOperand(N)); };
  auto give = [&](const Vec &V) { T.set(&I, V.Parts); };
  switch (I.getOpcode()) {
  case Instruction::Call:
    return translateIntrinsic(T, cast<llvm::CallBase>(I));
  case Instruction::Load:
    return translateLoad(T, I);
  case Instruction::Store:
    return translateStore(T, I);
  case Instruction::ICmp:
    return give(compareIntegers(T, cast<llvm::CmpInst>(I).getPredicate(),
                                arg(0), arg(1)));
  case Instruction::Select:
    return give(translateSelect(T, I));
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
  case Instruction::IntToPtr:
  case Instruction::AddrSpaceCast:
    return give(translateIntegerCast(T, I));
  case Instruction::BitCast:
    return translateBitcast(T, I);
  case Instruction::GetElementPtr:
    return give(vectorAddresses(T, cast<llvm::GetElementPtrInst>(I)));
  case Instruction::ExtractElement:
    return T.set(&I, translateExtract(T, I));
  case Instruction::InsertElement:
    return give(translateInsert(T, I));
  case Instruction::ShuffleVector:
    return setFields(T, I, permute(T, I));
  case Instruction::Freeze:
    return give(freeze(T, arg(0)));
  case Instruction::FMul:
    if (isSquareOfStructures(T, I))
      return give(undefVector(T, canonicalLayout(T, shapeOf(&I))));
    [[fallthrough]];
  default:
    if (isMath(I))
      return setFields(T, I, mathLanes(T, I));
    if (I.isBinaryOp())
      return give(translateBinary(T, I));
    return T.unsupported(
        I, "this instruction is not supported on vectors; use it on scalars");
  }
}
