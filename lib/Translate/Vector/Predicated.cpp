//===- Predicated.cpp - The llvm.vp intrinsics ----------------------------===//
//
// Each is a plain operation under a mask and a count of lanes. Disabled lanes
// of arithmetic are poison and nothing traps, so there the plain operation does
// on its own. Memory operations and reductions get the two as one mask. The
// plain operation is built as IR that belongs to no function, and translated.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Math.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::Instruction;
using llvm::VPIntrinsic;
namespace Intrinsic = llvm::Intrinsic;

namespace {

using PartList = SmallVector<Value, 2>;

class PredicatedOperation {
public:
  PredicatedOperation(Translator &T, const VPIntrinsic &Call);
  PredicatedOperation(const PredicatedOperation &) = delete;
  ~PredicatedOperation();

  /// The parts of the result.
  PartList translate();

private:
  llvm::Value *arg(unsigned N) const { return Call.getArgOperand(N); }
  llvm::Value *wrap(llvm::Type *Type, ArrayRef<Value> Parts);
  llvm::Instruction *call(unsigned ID, llvm::Type *Result,
                          ArrayRef<llvm::Value *> Args);
  PartList run(Instruction *Plain);
  Vec enabled(VectorShape S);
  Instruction *arithmetic();
  Instruction *access();
  llvm::Value *stridedPointers(unsigned Base, VectorShape S);
  PartList reduction();
  Vec permutation();

  Translator &T;
  const VPIntrinsic &Call;
  Value Count;
  /// Values that stand outside the module. Later ones use earlier ones.
  SmallVector<llvm::Value *, 6> Temporaries;
};

} // namespace

PredicatedOperation::PredicatedOperation(Translator &T, const VPIntrinsic &Call)
    : T(T), Call(Call), Count(indexOperand(T, Call.getVectorLengthParam())) {}

PredicatedOperation::~PredicatedOperation() {
  for (llvm::Value *V : llvm::reverse(Temporaries)) {
    T.forget(V);
    if (auto *Callee = llvm::dyn_cast<llvm::Function>(V))
      delete Callee;
    else
      V->deleteValue();
  }
}

llvm::Value *PredicatedOperation::wrap(llvm::Type *Type,
                                       ArrayRef<Value> Parts) {
  T.set(Temporaries.emplace_back(new llvm::Argument(Type)), Parts);
  return Temporaries.back();
}

Instruction *PredicatedOperation::call(unsigned ID, llvm::Type *Result,
                                       ArrayRef<llvm::Value *> Args) {
  SmallVector<llvm::Type *, 4> Params;
  for (llvm::Value *Arg : Args)
    Params.push_back(Arg->getType());
  auto *Callee = llvm::Function::Create(
      llvm::FunctionType::get(Result, Params, false),
      llvm::Function::ExternalLinkage, 0, Intrinsic::getBaseName(ID));
  Temporaries.push_back(Callee);
  return llvm::CallInst::Create(Callee, Args);
}

PartList PredicatedOperation::run(Instruction *Plain) {
  Temporaries.push_back(Plain);
  if (llvm::isa<llvm::FPMathOperator>(Plain) &&
      llvm::isa<llvm::FPMathOperator>(Call))
    Plain->copyFastMathFlags(&Call);
  translateVector(T, *Plain);
  if (Plain->getType()->isVoidTy())
    return {};
  return PartList(T.parts(Plain));
}

Vec PredicatedOperation::enabled(VectorShape S) {
  Vec Below = lanesBelow(T, canonicalLayout(T, S.withBits(1)), T.i64(0), Count);
  const llvm::Value *Mask = Call.getMaskParam();
  return Mask ? binary(T, Instruction::And, Below, operand(T, Mask)) : Below;
}

Instruction *PredicatedOperation::arithmetic() {
  if (std::optional<unsigned> ID = Call.getFunctionalIntrinsicID()) {
    SmallVector<llvm::Value *, 4> Args(Call.args());
    Args.pop_back_n(2);
    return call(*ID, Call.getType(), Args);
  }
  unsigned Opcode = Call.getFunctionalOpcode().value_or(0);
  if (Instruction::isBinaryOp(Opcode))
    return llvm::BinaryOperator::Create(Instruction::BinaryOps(Opcode), arg(0),
                                        arg(1));
  if (Instruction::isCast(Opcode))
    return llvm::CastInst::Create(Instruction::CastOps(Opcode), arg(0),
                                  Call.getType());
  if (const auto *Compare = llvm::dyn_cast<llvm::VPCmpIntrinsic>(&Call))
    return llvm::CmpInst::Create(Instruction::OtherOps(Opcode),
                                 Compare->getPredicate(), arg(0), arg(1));
  if (Opcode == Instruction::Select)
    return llvm::SelectInst::Create(arg(0), arg(1), arg(2));
  return Opcode == Instruction::FNeg ? llvm::UnaryOperator::CreateFNeg(arg(0))
                                     : nullptr;
}

/// Operand \p Base is a pointer, and the next one a stride in bytes.
llvm::Value *PredicatedOperation::stridedPointers(unsigned Base,
                                                  VectorShape S) {
  VectorLayout L = canonicalLayout(T, S.withBits(64));
  Value Stride = resizeInteger(T, integerOf(T, arg(Base + 1)), 64, true).low();
  Vec Offsets =
      binary(T, Instruction::Mul, stepVector(T, L), splatVector(T, L, Stride));
  return wrap(
      llvm::VectorType::get(arg(Base)->getType(), Call.getStaticVectorLength()),
      binary(T, Instruction::Add, Offsets, splatVector(T, L, T.get(arg(Base))))
          .Parts);
}

Instruction *PredicatedOperation::access() {
  bool Stores = Call.getType()->isVoidTy();
  VectorShape S = shapeOf(Stores ? arg(0) : &Call);
  bool IsStrided = Call.arg_size() == 4U + Stores;
  llvm::Value *Where = IsStrided ? stridedPointers(Stores, S) : arg(Stores);
  llvm::Value *Mask = wrap(Call.getMaskParam()->getType(), enabled(S).Parts);
  bool Scattered = Where->getType()->isVectorTy();
  return Stores ? call(Scattered ? Intrinsic::masked_scatter
                                 : Intrinsic::masked_store,
                       Call.getType(), {arg(0), Where, Mask})
                : call(Scattered ? Intrinsic::masked_gather
                                 : Intrinsic::masked_load,
                       Call.getType(),
                       {Where, Mask, llvm::PoisonValue::get(Call.getType())});
}

/// The start of a sum or product is an operand of the plain reduction. Other
/// operations take it in the disabled lanes, or else combine it afterwards.
PartList PredicatedOperation::reduction() {
  unsigned ID = *Call.getFunctionalIntrinsicID();
  llvm::Type *Type = arg(1)->getType();
  Vec V = canonical(T, operand(T, arg(1)));
  auto fill = [&](const llvm::Value *Scalar) {
    return wrap(
        Type, selectLanes(T, enabled(V), V, splatVector(T, V, T.parts(Scalar)))
                  .Parts);
  };
  unsigned Opcode = ID == Intrinsic::vector_reduce_add    ? Instruction::Add
                    : ID == Intrinsic::vector_reduce_mul  ? Instruction::Mul
                    : ID == Intrinsic::vector_reduce_xor  ? Instruction::Xor
                    : ID == Intrinsic::vector_reduce_fadd ? Instruction::FAdd
                    : ID == Intrinsic::vector_reduce_fmul ? Instruction::FMul
                                                          : 0;
  if (!Opcode) {
    // Repeating the start changes nothing, so a second vector can bring it in.
    Vec First = splatVector(T, V, run(call(ID, Call.getType(), fill(arg(0)))));
    Vec Both = interleave(T, {First, splatVector(T, V, T.parts(arg(0)))});
    llvm::Type *Twice = llvm::VectorType::getDoubleElementsVectorType(
        llvm::cast<llvm::VectorType>(Type));
    return run(call(ID, Call.getType(), wrap(Twice, Both.Parts)));
  }
  llvm::Value *Filled =
      fill(llvm::ConstantExpr::getBinOpIdentity(Opcode, Call.getType()));
  if (!V.isInteger())
    return run(call(ID, Call.getType(), {arg(0), Filled}));
  Integer Rest(V.Bits, run(call(ID, Call.getType(), Filled)));
  return integerBinary(T, BinaryOpcode(Opcode), integerOf(T, arg(0)), Rest)
      .Parts;
}

Vec PredicatedOperation::permutation() {
  Vec A = operand(T, arg(0));
  LaneArray Both(T, A.withCount(2 * A.Count), true);
  if (Call.getIntrinsicID() == Intrinsic::experimental_vp_reverse) {
    Both.setVector(T.i64(0), reverse(T, A));
    return Both.getVector(A, T.sub(laneCount(T, A), Count));
  }
  Value Length = indexOperand(T, arg(4));
  int64_t Skip = llvm::cast<llvm::ConstantInt>(arg(2))->getSExtValue();
  Value First = Skip < 0 ? T.add(Length, Skip) : T.i64(Skip);
  Both.setVector(T.i64(0), A);
  Both.setVector(Length, operand(T, arg(1)));
  // A place outside the first vector gives poison, but must not fault.
  return Both.getVector(A, integerMinMax(T, Op::UMin, First, Length, 64));
}

PartList PredicatedOperation::translate() {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::vp_merge: {
    Vec A = operand(T, arg(1));
    Vec Chosen = binary(T, Instruction::And, enabled(A), operand(T, arg(0)));
    return PartList(
        ArrayRef(selectLanes(T, Chosen, A, operand(T, arg(2))).Parts));
  }
  case Intrinsic::vp_cttz_elts: {
    Vec V = operand(T, arg(0));
    Vec Zero = splatVector(T, V,
                           T.parts(llvm::Constant::getNullValue(
                               arg(0)->getType()->getScalarType())));
    Value First =
        countTrailingZeroLanes(T, selectLanes(T, enabled(V), V, Zero));
    return resizeInteger(T, {64, integerMinMax(T, Op::UMin, First, Count, 64)},
                         Call.getType()->getIntegerBitWidth(), false)
        .Parts;
  }
  case Intrinsic::experimental_vp_reverse:
  case Intrinsic::experimental_vp_splice:
    return PartList(ArrayRef(permutation().Parts));
  default:
    break;
  }
  if (llvm::isa<llvm::VPReductionIntrinsic>(Call))
    return reduction();
  bool IsAccess = Call.getMemoryPointerParam() && !Call.getType()->isStructTy();
  if (Instruction *Plain = IsAccess ? access() : arithmetic())
    return run(Plain);
  T.unsupported(Call, "this intrinsic is not supported; use llvm.masked.load");
  return PartList(T.parts(&Call));
}

void vec::translatePredicated(Translator &T, const llvm::CallBase &Call) {
  T.set(&Call,
        PredicatedOperation(T, llvm::cast<VPIntrinsic>(Call)).translate());
}
