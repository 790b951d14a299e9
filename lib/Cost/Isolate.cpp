//===- Isolate.cpp - One instruction as a function ------------------------===//

#include "Isolate.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool needsRegister(const Use &U) {
  if (U->getType()->isTokenTy())
    return false;
  // The address of a block cannot leave its function.
  return isa<UndefValue, BlockAddress, Instruction, Argument>(U);
}

/// What selects the target and the meaning of operations. Attributes that give
/// a function a frame or a guard are no part of an instruction's cost.
static AttributeList targetAttributes(const Function &F) {
  AttrBuilder Kept(F.getContext());
  Kept.addAttribute(Attribute::NoUnwind);
  for (Attribute A : F.getAttributes().getFnAttrs()) {
    bool Matters = A.isStringAttribute()
                       ? A.getKindAsString().starts_with("target-") ||
                             A.getKindAsString().starts_with("aarch64_") ||
                             A.getKindAsString().starts_with("denormal-")
                       : A.hasAttribute(Attribute::VScaleRange) ||
                             A.hasAttribute(Attribute::StrictFP);
    if (Matters)
      Kept.addAttribute(A);
  }
  return AttributeList::get(F.getContext(), AttributeList::FunctionIndex, Kept);
}

static Function *declare(const Instruction &I, Type *Result,
                         ArrayRef<Type *> Parameters, Module &Scratch) {
  const Function &Parent = *I.getFunction();
  Function *F = Function::Create(
      FunctionType::get(Result, Parameters, isa<VAStartInst>(I)),
      GlobalValue::ExternalLinkage, Parent.getName(), Scratch);
  F->setAttributes(targetAttributes(Parent));
  if (isa<ResumeInst>(I))
    F->setPersonalityFn(Parent.getPersonalityFn());
  BasicBlock::Create(F->getContext(), "", F);
  return F;
}

/// A copy of \p I that needs nothing after it but a return.
static Instruction *standAlone(const Instruction &I) {
  if (const auto *Invoke = dyn_cast<InvokeInst>(&I)) {
    SmallVector<Value *> Args(Invoke->args());
    CallInst *Call = CallInst::Create(Invoke->getFunctionType(),
                                      Invoke->getCalledOperand(), Args);
    Call->setCallingConv(Invoke->getCallingConv());
    Call->setAttributes(Invoke->getAttributes());
    return Call;
  }
  Instruction *Copy = I.clone();
  Copy->setDebugLoc({});
  if (auto *Call = dyn_cast<CallInst>(Copy))
    Call->setTailCallKind(CallInst::TCK_None);
  return Copy;
}

/// Gives each distinct successor of \p Exit a block that only returns.
static void retarget(Instruction &Exit) {
  Function *F = Exit.getFunction();
  SmallDenseMap<BasicBlock *, BasicBlock *> Targets;
  for (unsigned I = 0; I != Exit.getNumSuccessors(); ++I) {
    BasicBlock *&Target = Targets[Exit.getSuccessor(I)];
    if (!Target) {
      Target = BasicBlock::Create(F->getContext(), "", F);
      ReturnInst::Create(F->getContext(), Target);
    }
    Exit.setSuccessor(I, Target);
  }
}

Function *riffle::isolate(const Instruction &I, Module &Scratch) {
  LLVMContext &Context = I.getContext();
  // These only receive a value.
  if (isa<PHINode, LandingPadInst>(I)) {
    Function *F = declare(I, I.getType(), I.getType(), Scratch);
    ReturnInst::Create(Context, F->getArg(0), &F->front());
    return F;
  }

  Instruction *Copy = standAlone(I);
  SmallVector<Type *, 4> Parameters;
  SmallVector<std::pair<Use *, unsigned>, 4> Inputs;
  SmallDenseMap<Value *, unsigned> Numbers;
  for (Use &U : Copy->operands()) {
    if (!needsRegister(U))
      continue;
    auto [Entry, IsNew] = Numbers.try_emplace(U.get(), Parameters.size());
    // Each undef stands for a value of its own.
    IsNew |= isa<UndefValue>(U);
    Inputs.push_back({&U, IsNew ? Parameters.size() : Entry->second});
    if (IsNew)
      Parameters.push_back(U->getType());
  }

  bool Returns = !Copy->isTerminator() && !I.getType()->isVoidTy() &&
                 !I.getType()->isTokenTy();
  Type *Result = isa<ReturnInst>(I) ? I.getFunction()->getReturnType()
                 : Returns          ? I.getType()
                                    : Type::getVoidTy(Context);
  Function *F = declare(I, Result, Parameters, Scratch);
  for (auto [U, Number] : Inputs)
    U->set(F->getArg(Number));
  Copy->insertInto(&F->front(), F->front().end());
  if (Copy->isTerminator())
    retarget(*Copy);
  else
    ReturnInst::Create(Context, Returns ? Copy : nullptr, &F->front());
  return F;
}
