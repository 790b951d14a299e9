//===- Translate.cpp - Turn a function's IR into nodes --------------------===//
//
// Walks the reachable blocks in reverse post-order, so that every operand, and
// every phi input at an edge, already has its parts.
//
// Needs:      IR that passes LLVM's verifier, and a function that was reset.
// Guarantees: SSA nodes of register types. The entry block starts with the
//             Entry site. FrameInfo says what the body needs of the frame.
// Cost:       one hash look-up for each operand and result.
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "riffle/Passes.h"
#include "riffle/Translate/Math.h"
#include "riffle/Translate/System.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using llvm::BasicBlock;
using llvm::cast;
using llvm::Instruction;

/// Where the parts of a member start among those of its aggregate.
static size_t firstPart(Translator &T, llvm::Type *Type,
                        ArrayRef<unsigned> Indices) {
  size_t First = 0;
  for (unsigned Index : Indices) {
    if (Type->isArrayTy()) {
      Type = Type->getArrayElementType();
      First += Index * T.partTypes(Type).size();
      continue;
    }
    for (llvm::Type *Member : Type->subtypes().take_front(Index))
      First += T.partTypes(Member).size();
    Type = Type->getStructElementType(Index);
  }
  return First;
}

static void translateExtract(Translator &T, const llvm::ExtractValueInst &I) {
  const llvm::Value *Whole = I.getAggregateOperand();
  ArrayRef<Value> Parts = T.parts(Whole);
  if (!T.F.failed())
    T.S.Parts.setList(
        &I, Parts.slice(firstPart(T, Whole->getType(), I.getIndices()),
                        T.partTypes(I.getType()).size()));
}

static void translateInsert(Translator &T, const llvm::InsertValueInst &I) {
  const llvm::Value *Whole = I.getAggregateOperand();
  ArrayRef<Value> Old = T.parts(Whole);
  // A chain of insertions shares one list, or it would take quadratic space.
  MutableArrayRef<Value> Parts =
      llvm::isa<llvm::InsertValueInst>(Whole) && Whole->hasOneUse()
          ? MutableArrayRef(const_cast<Value *>(Old.data()), Old.size())
          : T.F.copy(Old);
  ArrayRef<Value> Member = T.canonicalParts(I.getInsertedValueOperand());
  if (!T.F.failed())
    llvm::copy(Member,
               Parts.begin() + firstPart(T, I.getType(), I.getIndices()));
  T.S.Parts.setList(&I, Parts);
}

static void translateSelect(Translator &T, const Instruction &I) {
  Value Bool = T.get(I.getOperand(0));
  ArrayRef<Value> IfTrue = T.parts(I.getOperand(1));
  ArrayRef<Value> IfFalse = T.parts(I.getOperand(2));
  // This is how the optimiser spells && and ||.
  if (I.getType()->isIntegerTy(1)) {
    if (auto Known = T.F.constantOf(IfFalse[0]))
      return T.set(&I, *Known ? T.bitOr(T.bitXor(Bool, 1), IfTrue[0])
                              : T.bitAnd(Bool, IfTrue[0]));
    if (auto Known = T.F.constantOf(IfTrue[0]))
      return T.set(&I, *Known ? T.bitOr(Bool, IfFalse[0])
                              : T.bitAnd(T.bitXor(Bool, 1), IfFalse[0]));
  }
  Values Parts;
  for (size_t N = 0; N != IfTrue.size(); ++N)
    Parts.push_back(T.select(Bool, IfTrue[N], IfFalse[N]));
  T.set(&I, Parts);
}

/// Only Undef can differ from one use to the next.
static void translateFreeze(Translator &T, const Instruction &I) {
  Values Parts(T.parts(I.getOperand(0)));
  for (Value &Part : Parts)
    if (T.F.is(Part, Op::Undef))
      Part = T.constant(T.type(Part), 0);
  T.set(&I, Parts);
}

static void translateBitcast(Translator &T, const Instruction &I) {
  ArrayRef<Value> From = T.parts(I.getOperand(0));
  ArrayRef<Ty> To = T.partTypes(I.getType());
  if (I.getType() == I.getOperand(0)->getType() || T.F.failed())
    return T.set(&I, From);
  if (From.size() == To.size())
    return T.set(&I, T.bitcast(From[0], To[0]));

  // Between fp128 and i128.
  Value High = Value::literal(1);
  Value Pair = T.bitcast(From[0], Ty::v2i64);
  if (To.size() == 2)
    return T.set(&I, {T.bitcast(Pair, Ty::i64),
                      T.node(Op::ExtractLane, Ty::i64, {Pair, High})});
  Pair = T.node(Op::InsertLane, Ty::v2i64, {Pair, From[1], High});
  T.set(&I, T.bitcast(Pair, Ty::f128));
}

static void translateAnyCall(Translator &T, const llvm::CallBase &Call) {
  if (Call.isInlineAsm())
    return translateInlineAsm(T, Call);
  const llvm::Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isIntrinsic())
    return translateCall(T, Call);
  translateIntrinsic(T, Call, *Callee);
  if (Call.isTerminator() && !T.F.failed())
    T.jump(T.edgeTo(Call.getSuccessor(0)));
}

/// Translates \p I if it is the same for values of every type.
static bool translateUntyped(Translator &T, const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::PHI:
    if (T.F[T.S[T.S.Block].Id].Params.empty())
      T.set(&I, T.parts(I.getOperand(0)));
    return true;
  case Instruction::Br:
    translateBranch(T, cast<llvm::BranchInst>(I));
    return true;
  case Instruction::Switch:
    translateSwitch(T, cast<llvm::SwitchInst>(I));
    return true;
  case Instruction::IndirectBr:
    translateIndirectBranch(T, cast<llvm::IndirectBrInst>(I));
    return true;
  case Instruction::Ret:
    translateReturn(T, cast<llvm::ReturnInst>(I));
    return true;
  case Instruction::Unreachable:
    T.F[T.block()].Cold = T.block() != BlockId::Entry;
    T.node(Op::Unreachable, Ty::None, {});
    return true;
  case Instruction::Call:
  case Instruction::Invoke:
  case Instruction::CallBr:
    translateAnyCall(T, cast<llvm::CallBase>(I));
    return true;
  case Instruction::LandingPad:
    translateLandingPad(T, cast<llvm::LandingPadInst>(I));
    return true;
  case Instruction::Resume:
    translateResume(T, cast<llvm::ResumeInst>(I));
    return true;
  case Instruction::ExtractValue:
    translateExtract(T, cast<llvm::ExtractValueInst>(I));
    return true;
  case Instruction::InsertValue:
    translateInsert(T, cast<llvm::InsertValueInst>(I));
    return true;
  case Instruction::Alloca:
    translateAlloca(T, cast<llvm::AllocaInst>(I));
    return true;
  case Instruction::Load:
    translateLoad(T, cast<llvm::LoadInst>(I));
    return true;
  case Instruction::Store:
    translateStore(T, cast<llvm::StoreInst>(I));
    return true;
  case Instruction::Fence:
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    translateAtomic(T, I);
    return true;
  case Instruction::VAArg:
    translateVaArg(T, I);
    return true;
  case Instruction::CleanupRet:
  case Instruction::CatchRet:
  case Instruction::CatchSwitch:
  case Instruction::CleanupPad:
  case Instruction::CatchPad:
    T.unsupported(I, "funclets belong to Windows; use landingpad");
    return true;
  default:
    return false;
  }
}

void riffle::translateInstruction(Translator &T, const Instruction &I) {
  if (translateUntyped(T, I))
    return;
  if (I.getType()->isVectorTy() || I.getOperand(0)->getType()->isVectorTy())
    return translateVector(T, I);

  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return translateIntegerBinary(T, I);
  case Instruction::ICmp:
    return translateIntegerCompare(T, I);
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
  case Instruction::IntToPtr:
  case Instruction::AddrSpaceCast:
    return translateIntegerCast(T, I);
  case Instruction::GetElementPtr:
    return T.set(&I, elementAddress(T, cast<llvm::GEPOperator>(I)));
  case Instruction::BitCast:
    return translateBitcast(T, I);
  case Instruction::Select:
    return translateSelect(T, I);
  case Instruction::Freeze:
    return translateFreeze(T, I);
  default:
    if (checkType(T, I.getType()) && checkType(T, I.getOperand(0)->getType()) &&
        !translateScalarMath(T, I))
      T.unsupported(I, "it is not implemented; compile this file with llc");
  }
}

/// Translation is the first to read the IR, and would spend much of its time
/// waiting for memory. An instruction's operands lie just before it.
static void warmCache(BasicBlock::const_iterator I) {
  const char *Bytes = reinterpret_cast<const char *>(I.getNodePtr());
  for (int Offset : {-96, -32, 32})
    __builtin_prefetch(Bytes + Offset);
}

/// Lists the reachable blocks in post-order. Successors are visited last to
/// first, so that the reverse is close to the order of the source.
static void orderBlocks(Translator::State &S, const BasicBlock &Entry) {
  struct Visit {
    const Instruction *Terminator;
    unsigned Left;
  };
  SmallVector<Visit, 32> Stack;
  auto Enter = [&](const BasicBlock *BB) {
    if (!std::exchange(S[BB].Visited, true))
      Stack.push_back({&BB->back(), BB->back().getNumSuccessors()});
  };
  auto Leave = [&](const BasicBlock *BB) {
    S[BB].PostIndex = S.PostOrder.size();
    S.PostOrder.push_back(BB);
  };
  for (const BasicBlock &BB : *Entry.getParent()) {
    warmCache(BB.begin());
    warmCache(std::prev(BB.end()));
  }
  S.PostOrder.clear();
  Enter(&Entry);
  while (!Stack.empty()) {
    Visit &Top = Stack.back();
    if (Top.Left)
      Enter(Top.Terminator->getSuccessor(--Top.Left));
    else
      Leave(Stack.pop_back_val().Terminator->getParent());
  }
}

static void addStubs(Translator &T, const Instruction &IndirectBranch) {
  for (const BasicBlock *Target : llvm::successors(&IndirectBranch)) {
    BlockId &Stub = T.S[Target].Stub;
    if (Stub != BlockId::None)
      continue;
    Stub = T.F.addBlock();
    T.F[Stub].AddressTaken = true;
    defineBlockAddress(T, *Target, Stub);
  }
}

/// Numbers the blocks in the order of the source, which layout falls back on.
static void addBlocks(Translator &T) {
  for (const BasicBlock &BB : *T.F.IR) {
    if (!T.S[&BB].Visited)
      continue;
    BlockId Id = &BB == &T.F.IR->front() ? BlockId::Entry : T.F.addBlock();
    T.S[&BB].Id = Id;
    addParameters(T, BB);
    if (llvm::isa<llvm::IndirectBrInst>(BB.back()))
      addStubs(T, BB.back());
  }
}

static void translateBlock(Translator &T, const BasicBlock &BB) {
  T.S.Block = &BB;
  T.S.BlockIsDone = false;
  for (const Instruction &I : BB) {
    if (T.S.BlockIsDone || T.F.failed())
      break;
    warmCache(std::next(I.getIterator()));
    T.setSource(&I);
    translateInstruction(T, I);
  }
}

static void finishFrame(Translator &T) {
  Function &F = T.F;
  FrameInfo &Frame = F.Frame;
  bool Realigns = llvm::any_of(F.Objects, [](const FrameObject &Object) {
    return Object.K == FrameObject::Fixed && Object.Alignment > 16;
  });
  unsigned Facts = definitionFacts(T);
  Frame.NeedsFramePointer |= Realigns || Facts & AlwaysFramePointer ||
                             (Frame.HasCalls && Facts & FramePointerIfCalls);
  Frame.NeedsBasePointer |= Realigns && Frame.HasDynamicAlloca;
  if (Frame.NeedsBasePointer && T.S.LosesBasePointer)
    F.fail("a frame that is both over-aligned and of dynamic size cannot call "
           "a preserve_none function; move the call to another function");
  // Unwinders and profilers may follow x29 in a function that leaves it alone.
  if (Facts & ReservesFramePointer)
    F.Target.Reserved |= maskOf(FramePointer);
}

void riffle::translate(Function &F) {

  Translator T(F);
  const BasicBlock &Entry = F.IR->getEntryBlock();
  orderBlocks(T.S, Entry);
  addBlocks(T);
  if (F.failed())
    return;
  translateArguments(T);
  if (!F.failed())
    setUpStackProtector(T);
  for (const BasicBlock *BB : llvm::reverse(T.S.PostOrder)) {
    if (BB != &Entry)
      T.appendTo(T.S[BB].Id);
    translateBlock(T, *BB);
  }
  shareStackSlots(T);
  finishFrame(T);
}
