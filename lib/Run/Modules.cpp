//===- Modules.cpp - The modules that riffle-run compiles -----------------===//

#include "Modules.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace riffle::run;

std::string riffle::run::symbolName(const Subject &S, Side Which) {
  return "riffle_run_" + std::to_string(Which) + "_" + std::to_string(S.Index);
}

std::string riffle::run::callerName(const Subject &S) {
  return "riffle_run_call_" + std::to_string(S.Index);
}

/// The type of \p F in memory, where every integer fills its bytes.
static Type *storedType(const Field &F) {
  return F.K == Field::Integer ? F.Type->getWithNewBitWidth(8 * F.LaneBytes)
                               : F.Type;
}

static Value *loadField(IRBuilder<> &B, const Field &F, Value *Base) {
  Value *Address = B.CreateConstGEP1_32(B.getInt8Ty(), Base, F.Offset);
  if (F.Stride == F.LaneBytes)
    return B.CreateTrunc(B.CreateAlignedLoad(storedType(F), Address, Align(16)),
                         F.Type);
  // This way the bits between the lanes reach the callee.
  Type *Bytes = ScalableVectorType::get(B.getInt8Ty(), 16);
  Value *Bits = B.CreateIsNotNull(B.CreateLoad(Bytes, Address));
  return B.CreateIntrinsic(Intrinsic::aarch64_sve_convert_from_svbool, {F.Type},
                           {Bits});
}

static void addCaller(const Subject &S, Function &Callee) {
  IRBuilder<> B(Callee.getContext());
  Type *Ptr = B.getPtrTy();
  Function *Caller = Function::Create(
      FunctionType::get(B.getVoidTy(), {Ptr, Ptr, Ptr, Ptr}, false),
      GlobalValue::ExternalLinkage, callerName(S), Callee.getParent());
  for (Attribute A : Callee.getAttributes().getFnAttrs())
    if (A.isStringAttribute() ? A.getKindAsString().starts_with("target-")
                              : A.hasAttribute(Attribute::VScaleRange))
      Caller->addFnAttr(A);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Caller));

  SmallVector<Value *> Args;
  for (const Argument &A : Callee.args())
    Args.push_back(PoisonValue::get(A.getType()));
  unsigned NumPointers = 0;
  for (const Field &F : S.Inputs) {
    Value *V =
        F.K == Field::Pointer
            ? B.CreateLoad(F.Type, B.CreateConstGEP1_32(Ptr, Caller->getArg(3),
                                                        NumPointers++))
            : loadField(B, F, Caller->getArg(1));
    Value *&Arg = Args[F.Argument];
    Arg = F.Path.empty() ? V : B.CreateInsertValue(Arg, V, F.Path);
  }
  CallInst *Call =
      B.CreateCall(Callee.getFunctionType(), Caller->getArg(0), Args);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(
      Callee.getAttributes().removeFnAttributes(B.getContext()));
  for (const Field &F : S.Outputs) {
    Value *V = F.Path.empty() ? Call : B.CreateExtractValue(Call, F.Path);
    B.CreateAlignedStore(
        B.CreateZExt(V, storedType(F)),
        B.CreateConstGEP1_32(B.getInt8Ty(), Caller->getArg(2), F.Offset),
        Align(16));
  }
  B.CreateRetVoid();
}

/// Zeros or ones of type \p T; zeros if it has no such constant.
static Constant *filler(Type *T, bool Ones) {
  return Ones && (T->isIntOrIntVectorTy() || T->isFPOrFPVectorTy())
             ? Constant::getAllOnesValue(T)
             : Constant::getNullValue(T);
}

static Value *isInBounds(IRBuilder<> &B, Value *Vector, Value *Index) {
  ElementCount Count = cast<VectorType>(Vector->getType())->getElementCount();
  return B.CreateICmpULT(B.CreateZExtOrTrunc(Index, B.getInt64Ty()),
                         B.CreateElementCount(B.getInt64Ty(), Count));
}

/// The governing predicate of an SVE intrinsic whose other lanes are undefined.
static Value *governingPredicate(IntrinsicInst &Call) {
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  return Name.starts_with("llvm.aarch64.sve.") && Name.ends_with(".u")
             ? Call.getArgOperand(0)
             : nullptr;
}

static Value *isExactlyConvertible(IRBuilder<> &B, Instruction &I) {
  Value *X = I.getOperand(0);
  bool Signed = isa<FPToSIInst>(I);
  double Limit = std::ldexp(1, I.getType()->getScalarSizeInBits() - Signed);
  return B.CreateAnd(
      B.CreateFCmpOGT(X,
                      ConstantFP::get(X->getType(), Signed ? -Limit - 1 : -1)),
      B.CreateFCmpOLT(X, ConstantFP::get(X->getType(), Limit)));
}

/// Whether \p I, which may wrap only as its flags say, keeps to that.
static Value *keepsToFlags(IRBuilder<> &B, Instruction &I) {
  Type *Wide =
      I.getType()->getWithNewBitWidth(2 * I.getType()->getScalarSizeInBits());
  Value *Keeps = nullptr;
  for (bool Signed : {false, true}) {
    if (!(Signed ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()))
      continue;
    auto Extend = [&](Value *V) { return B.CreateIntCast(V, Wide, Signed); };
    Value *Exact =
        B.CreateBinOp(Instruction::BinaryOps(I.getOpcode()),
                      Extend(I.getOperand(0)), Extend(I.getOperand(1)));
    Value *Same =
        B.CreateICmpEQ(Exact, Extend(B.CreateTrunc(Exact, I.getType())));
    Keeps = Keeps ? B.CreateAnd(Keeps, Same) : Same;
  }
  return Keeps;
}

/// The lanes of \p I that are defined, or null for all.
static Value *definedLanes(IRBuilder<> &B, Instruction &I) {
  Type *T = I.getType();
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
    return T->getScalarSizeInBits() <= 32 ? keepsToFlags(B, I) : nullptr;
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return B.CreateICmpULE(I.getOperand(1),
                           ConstantInt::get(T, T->getScalarSizeInBits() - 1));
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
    return B.CreateIsNotNull(I.getOperand(1));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return isExactlyConvertible(B, I);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return isInBounds(B, I.getOperand(0), I.getOperand(I.getNumOperands() - 1));
  case Instruction::ShuffleVector: {
    if (T->isScalableTy())
      return nullptr;
    SmallVector<Constant *> Lanes;
    for (int Lane : cast<ShuffleVectorInst>(I).getShuffleMask())
      Lanes.push_back(B.getInt1(Lane >= 0));
    return ConstantVector::get(Lanes);
  }
  default:
    return isa<IntrinsicInst>(I) ? governingPredicate(cast<IntrinsicInst>(I))
                                 : nullptr;
  }
}

/// Makes all that \p F leaves undefined zeros or ones.
static void pinDown(Function &F, bool Ones) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    for (Use &U : I->operands())
      if (auto *C = dyn_cast<Constant>(U);
          C && (isa<UndefValue>(C) || C->containsUndefOrPoisonElement()))
        U = Constant::replaceUndefsWith(
            C, filler(isa<UndefValue>(C) ? C->getType()
                                         : C->getType()->getScalarType(),
                      Ones));
    IRBuilder<> B(I);
    Value *Defined = definedLanes(B, *I);
    I->dropPoisonGeneratingAnnotations();
    if (!Defined)
      continue;
    auto *Pinned = SelectInst::Create(Defined, I, filler(I->getType(), Ones),
                                      "", std::next(I->getIterator()));
    I->replaceUsesWithIf(Pinned, [&](Use &U) { return U.getUser() != Pinned; });
  }
}

/// Leaves the compilers no choice in how to round.
static void makeStrict(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Intrinsic::fmuladd)
      Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          F.getParent(), Intrinsic::fma, I.getType()));
  }
}

std::unique_ptr<Module>
riffle::run::makeSide(const Module &M, ArrayRef<const Subject *> Subjects,
                      Side Which, bool Strict) {
  SmallPtrSet<const GlobalValue *, 32> Needed;
  for (const Subject *S : Subjects)
    findReachable(*S->IR, Needed);
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Copy = CloneModule(
      M, Copies, [&](const GlobalValue *GV) { return Needed.contains(GV); });
  StripDebugInfo(*Copy);
  Copy->setModuleInlineAsm("");
  for (const GlobalValue &GV : M.global_values()) {
    auto *New = cast<GlobalValue>(Copies[&GV]);
    if (!Needed.contains(&GV)) {
      New->removeDeadConstantUsers();
      if (New->use_empty())
        New->eraseFromParent();
    } else if (!New->isDeclaration()) {
      New->setLinkage(GlobalValue::InternalLinkage);
      if (auto *Object = dyn_cast<GlobalObject>(New))
        Object->setComdat(nullptr);
    }
  }

  for (Function &F : *Copy) {
    if (Strict)
      makeStrict(F);
    if (Which >= ZerosSide)
      pinDown(F, Which == OnesSide);
  }
  for (const Subject *S : Subjects) {
    auto *F = cast<Function>(Copies[S->IR]);
    F->setName(symbolName(*S, Which));
    F->setLinkage(GlobalValue::ExternalLinkage);
    if (Which == LlcSide)
      addCaller(*S, *F);
  }
  return Copy;
}
