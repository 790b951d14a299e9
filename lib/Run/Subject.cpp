//===- Subject.cpp - Which functions can be run, and how ------------------===//

#include "Subject.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace riffle::run;

/// The harness has room for this many bytes of each, and this many buffers.
static constexpr unsigned MaxFieldBytes = 1 << 16, MaxPointers = 16;

void riffle::run::findReachable(const GlobalValue &Root,
                                SmallPtrSetImpl<const GlobalValue *> &Found) {
  SmallVector<const Constant *> Work{&Root};
  SmallPtrSet<const Constant *, 32> Seen;
  auto AddOperands = [&](const User &U) {
    for (const Value *Operand : U.operand_values())
      if (const auto *C = dyn_cast_or_null<Constant>(Operand))
        if (Seen.insert(C).second)
          Work.push_back(C);
  };
  while (!Work.empty()) {
    const Constant *C = Work.pop_back_val();
    if (const auto *GV = dyn_cast<GlobalValue>(C);
        GV && !Found.insert(GV).second)
      continue;
    AddOperands(*C);
    if (const auto *F = dyn_cast<Function>(C))
      for (const Instruction &I : instructions(F))
        AddOperands(I);
  }
}

static std::string operandText(const Value &V) {
  std::string Text;
  raw_string_ostream OS(Text);
  V.printAsOperand(OS, /*PrintType=*/false);
  return Text;
}

static Error refuseType(const Field &F) {
  std::string Text;
  raw_string_ostream(Text) << F.Name << " has the type " << *F.Type
                           << ", which riffle-run cannot handle";
  return createStringError(Text);
}

/// Appends the scalars and vectors of \p F, whose type may be an aggregate.
static Error addFields(Field F, bool IsInput, SmallVectorImpl<Field> &Fields,
                       unsigned &Bytes) {
  if (Type *T = F.Type; T->isAggregateType()) {
    bool IsArray = T->isArrayTy();
    uint64_t Count =
        IsArray ? T->getArrayNumElements() : T->getStructNumElements();
    if (Count > MaxFieldBytes)
      return refuseType(F);
    for (unsigned I = 0; I != Count; ++I) {
      Field Member = F;
      Member.Type = T->getContainedType(IsArray ? 0 : I);
      Member.Name += "." + std::to_string(I);
      Member.Path.push_back(I);
      if (Error E = addFields(std::move(Member), IsInput, Fields, Bytes))
        return E;
    }
    return Error::success();
  }

  Type *Lane = F.Type->getScalarType();
  if (!Lane->isIntegerTy() && !Lane->isIEEELikeFPTy() && !F.Type->isPointerTy())
    return refuseType(F);
  F.K = Lane->isPointerTy()   ? Field::Pointer
        : Lane->isIntegerTy() ? Field::Integer
                              : Field::Float;
  F.Bits = Lane->isPointerTy() ? 64 : Lane->getScalarSizeInBits();
  F.Stride = F.LaneBytes = std::bit_ceil(divideCeil(F.Bits, 8));
  F.Scalable = F.Type->isScalableTy();
  F.MinLanes =
      F.isVector()
          ? cast<VectorType>(F.Type)->getElementCount().getKnownMinValue()
          : 1;
  if (IsInput && F.Scalable && F.Bits == 1 && 16 % F.MinLanes == 0)
    F.Stride = 16 / F.MinLanes;
  F.Offset = Bytes;
  uint64_t End =
      Bytes +
      alignTo(uint64_t(F.Stride) * F.MinLanes * (F.Scalable ? 16 : 1), 16);
  if (End > MaxFieldBytes)
    return createStringError(F.Name + " is too large");
  Bytes = End;
  Fields.push_back(std::move(F));
  return Error::success();
}

bool Field::isVector() const { return Type->isVectorTy(); }

/// Whether a routine of the C library may be called with any arguments.
static bool isHarmless(StringRef Name) {
  return Regex(
             "^(mem(cpy|move|set|cmp|chr)|bcmp|str(len|n?cmp|chr)|"
             "__stack_chk_(fail|guard)|abort|__assert_fail|"
             "(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|"
             "sqrt|cbrt|hypot|fmod|erfc?|ldexp|frexp|l?l?(rint|round))[fl]?)$")
      .match(Name);
}

/// Whether \p I only moves lanes, or makes the constants that say how.
static bool onlyMovesLanes(const Instruction &I, const Regex &Permutes) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Permutes.match(Call->getCalledFunction()->getName());
  return isa<ShuffleVectorInst, BitCastInst, ExtractElementInst,
             InsertElementInst, ExtractValueInst, InsertValueInst, ReturnInst>(
      I);
}

/// llc 22 selects these for the elements' size instead of the containers', and
/// so reads the padding between lanes.
static bool isWrongInLlc(const Function &Callee) {
  Intrinsic::ID ID = Callee.getIntrinsicID();
  return (ID == Intrinsic::aarch64_sve_lasta ||
          ID == Intrinsic::aarch64_sve_lastb) &&
         Callee.getArg(1)
                 ->getType()
                 ->getPrimitiveSizeInBits()
                 .getKnownMinValue() < 128;
}

static void inspectBody(const Function &F, const Regex &Permutes, Subject &S) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  S.Loops |= !BackEdges.empty();
  for (const Instruction &I : instructions(F)) {
    if (onlyMovesLanes(I, Permutes))
      continue;
    S.IsPermute = false;
    S.HasFastMath |= isa<FPMathOperator>(I) && I.getFastMathFlags().any();
    const auto *Call = dyn_cast<CallBase>(&I);
    S.Loops |= Call && !isa<IntrinsicInst>(I);
    if (I.getType()->isFPOrFPVectorTy() &&
        (isa<BinaryOperator, CastInst>(I) || Call))
      S.FloatBytes |= 1U << I.getType()->getScalarSizeInBits() / 8;
  }
}

Expected<Subject> Subject::create(const Function &F, unsigned Index) {
  if (F.hasLocalLinkage())
    return createStringError(
        "it is internal, and runs only through its callers");
  Subject S{&F, Index, {}, {}};
  auto Whole = [](Type *T, std::string Name, unsigned Argument) {
    Field Result{};
    Result.Type = T;
    Result.Name = std::move(Name);
    Result.Argument = Argument;
    return Result;
  };
  for (const Argument &A : F.args())
    if (Error E = addFields(Whole(A.getType(), operandText(A), A.getArgNo()),
                            true, S.Inputs, S.InputBytes))
      return E;
  if (!F.getReturnType()->isVoidTy())
    if (Error E = addFields(Whole(F.getReturnType(), "the result", 0), false,
                            S.Outputs, S.OutputBytes))
      return E;
  S.NumPointers = count_if(
      S.Inputs, [](const Field &In) { return In.K == Field::Pointer; });
  if (S.NumPointers > MaxPointers)
    return createStringError("it takes over " + Twine(MaxPointers) +
                             " pointers");
  if (S.Outputs.empty() && !S.NumPointers)
    return createStringError("it has no result and no pointer argument, so "
                             "there is nothing to compare");

  Regex Permutes(
      "^llvm\\.(aarch64\\.(sve|neon)\\.|(experimental\\.)?vector\\.)"
      "(zip|uzp|trn|rev|ext|splice|tb[lx]|c?last|dup|insr|sel|compact|"
      "[sup]unpk|(de)?interleave|insert|convert|ptrue|index)");
  SmallPtrSet<const GlobalValue *, 16> Reachable;
  findReachable(F, Reachable);
  for (const GlobalValue &GV : F.getParent()->global_values()) {
    const auto *Callee = dyn_cast<Function>(&GV);
    if (!Reachable.contains(&GV))
      continue;
    if (Callee && isWrongInLlc(*Callee))
      return createStringError("llc's code for " + operandText(GV) +
                               " reads the padding between the lanes");
    if (Callee && Callee->isIntrinsic())
      continue;
    if (GV.isDeclaration() && !isHarmless(GV.getName()))
      return createStringError("it needs " + operandText(GV) +
                               ", which the file does not define");
    if (Callee && !Callee->isDeclaration())
      inspectBody(*Callee, Permutes, S);
  }
  S.IsPermute &=
      any_of(S.Inputs, [](const Field &In) { return In.isVector(); });
  return S;
}

bool Subject::isIndex(const Field &In) const {
  return any_of(IR->getArg(In.Argument)->uses(), [](const Use &U) {
    const auto *Call = dyn_cast<IntrinsicInst>(U.getUser());
    return Call && U.getOperandNo() + 1 == Call->arg_size() &&
           Call->getCalledFunction()->getName().contains(".tb");
  });
}
