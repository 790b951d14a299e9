//===- Atomics.cpp - Atomic accesses and fences ---------------------------===//
//
// Follows Arm's C/C++ atomics ABI. An update is one instruction with LSE, a
// call of libgcc's helper with +outline-atomics, and else an exclusive loop.
// Any other operation or type is first rewritten, in IR, in terms of these.
//
//===----------------------------------------------------------------------===//

#include "SystemSequence.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Translate/System.h"
#include "riffle/Translate/Translator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace riffle;
using llvm::AtomicOrdering;
using llvm::dyn_cast;
using RMW = llvm::AtomicRMWInst;

static constexpr unsigned InOrder = Node::Ordered | unsigned(Writes);

namespace {

/// What all atomic instructions but fence have.
struct AtomicOperation {
  explicit AtomicOperation(const llvm::Instruction &I);

  llvm::Value *Address;
  llvm::Type *Type;
  llvm::Align Alignment;
  AtomicOrdering Order;
  uint64_t Bytes;
};

/// Options of dmb.
enum Barrier { LoadsOnly = 9, Full = 11 };

class AtomicTranslator {
public:
  AtomicTranslator(Translator &T, const llvm::Instruction &I,
                   const AtomicOperation &A)
      : T(T), I(I), Address(T.get(A.Address)), Order(A.Order),
        Log(llvm::Log2_64(A.Bytes)), Type(Log >= 3 ? Ty::i64 : Ty::i32),
        Acquires(isAcquireOrStronger(Order)),
        Releases(isReleaseOrStronger(Order)) {}

  void load();
  void store(ArrayRef<Value> Parts);
  void update(RMW::BinOp Operation, Value Input);
  void compareExchange(ArrayRef<Value> Expected, ArrayRef<Value> New);

private:
  using Forms = Op[4][4];
  Op choose(const Forms &All) const {
    return All[Acquires + 2 * Releases][Log];
  }
  Site site() const;
  Value callHelper(StringRef Name, ArrayRef<Ty> Results, ArrayRef<Value> Args);
  Value swapPair(ArrayRef<Value> Expected, ArrayRef<Value> New);
  bool outlines() const {
    return !T.has(Feature::LSE) && T.has(Feature::OutlineAtomics);
  }

  Translator &T;
  const llvm::Instruction &I;
  Value Address;
  AtomicOrdering Order;
  unsigned Log;
  /// Of the value, or of each half.
  Ty Type;
  bool Acquires, Releases;
};

} // namespace

AtomicOperation::AtomicOperation(const llvm::Instruction &I) {
  auto Take = [&](const auto *From, llvm::Type *Of, AtomicOrdering How) {
    Address = const_cast<llvm::Value *>(From->getPointerOperand());
    Alignment = From->getAlign();
    Type = Of;
    Order = How;
  };
  if (const auto *Load = dyn_cast<llvm::LoadInst>(&I))
    Take(Load, I.getType(), Load->getOrdering());
  else if (const auto *Store = dyn_cast<llvm::StoreInst>(&I))
    Take(Store, Store->getValueOperand()->getType(), Store->getOrdering());
  else if (const auto *Update = dyn_cast<RMW>(&I))
    Take(Update, I.getType(), Update->getOrdering());
  else if (const auto *Swap = llvm::cast<llvm::AtomicCmpXchgInst>(&I))
    Take(Swap, Swap->getNewValOperand()->getType(), Swap->getMergedOrdering());
  Bytes = I.getDataLayout().getTypeStoreSize(Type).getKnownMinValue();
}

static bool fitsHardware(const AtomicOperation &A) {
  return A.Bytes <= 16 && A.Alignment >= A.Bytes && !A.Type->isScalableTy();
}

static bool isDirect(const llvm::Instruction &I, const AtomicOperation &A,
                     const Subtarget &Target) {
  if (!A.Type->isIntOrPtrTy())
    return false;
  if (llvm::isa<llvm::StoreInst>(I))
    return A.Bytes <= 8 || Target.has(Feature::LSE2);
  const auto *Update = dyn_cast<RMW>(&I);
  return !Update || (A.Bytes <= 8 && Update->getOperation() <= RMW::UMin);
}

//===-- Instructions ------------------------------------------------------===//

#define BY_SIZE(Name) {A64::Name##B, A64::Name##H, A64::Name##W, A64::Name##X}
#define BY_ORDER(Name)                                                         \
  {BY_SIZE(Name), BY_SIZE(Name##A), BY_SIZE(Name##L), BY_SIZE(Name##AL)}

static void fence(Translator &T, Barrier Kind) {
  T.node(A64::DMB, Ty::None, Value::literal(Kind), InOrder);
}

Site AtomicTranslator::site() const {
  Site S;
  S.Detail = Log | Acquires * AtomicAcquire | Releases * AtomicRelease;
  S.Origin = &I;
  return S;
}

Value AtomicTranslator::callHelper(StringRef Name, ArrayRef<Ty> Results,
                                   ArrayRef<Value> Args) {
  static constexpr StringRef Orders[] = {"_relax", "_acq", "_rel", "_acq_rel"};
  return T.callRoutine(
      ("__aarch64_" + Name + Twine(1 << Log) + Orders[Acquires + 2 * Releases])
          .str(),
      Results, Args);
}

void AtomicTranslator::load() {
  static constexpr Op Plain[] = {Op::Load8, Op::Load16, Op::Load, Op::Load};
  static constexpr Op Strong[] = BY_SIZE(LDAR), Weak[] = BY_SIZE(LDAPR);
  bool Total = Order == AtomicOrdering::SequentiallyConsistent;
  if (Log < 4) {
    const Op *Loads = !Acquires                        ? Plain
                      : !Total && T.has(Feature::RCPC) ? Weak
                                                       : Strong;
    return T.set(&I, T.node(Loads[Log], Type, Address, InOrder));
  }
  Value Old;
  if (T.has(Feature::LSE2)) {
    // The first load keeps the pair behind earlier store-releases.
    if (Total)
      T.node(A64::LDARX, Type, Address, InOrder);
    Old = sequence(T, Sequence::LoadPair, {}, {Type, Type}, Address);
    if (Acquires)
      fence(T, LoadsOnly);
  } else {
    Old = swapPair({T.i64(0), T.i64(0)}, {T.i64(0), T.i64(0)});
  }
  T.set(&I, {Old, Old.result(1)});
}

void AtomicTranslator::store(ArrayRef<Value> Parts) {
  static constexpr Op Plain[] = {Op::Store8, Op::Store16, Op::Store, Op::Store};
  static constexpr Op Strong[] = BY_SIZE(STLR);
  if (Log < 4) {
    T.node((Releases ? Strong : Plain)[Log], Ty::None, {Parts[0], Address},
           InOrder);
    return;
  }
  if (Releases)
    fence(T, Full);
  sequence(T, Sequence::StorePair, {}, {}, {Address, Parts[0], Parts[1]});
  if (Order == AtomicOrdering::SequentiallyConsistent)
    fence(T, Full);
}

void AtomicTranslator::update(RMW::BinOp Operation, Value Input) {
  static constexpr struct {
    Forms Instructions;
    StringRef Helper;
  } Direct[] = {{BY_ORDER(SWP), "swp"},
                {BY_ORDER(LDADD), "ldadd"},
                {BY_ORDER(LDADD), "ldadd"},
                {BY_ORDER(LDCLR), "ldclr"},
                {{}, ""},
                {BY_ORDER(LDSET), "ldset"},
                {BY_ORDER(LDEOR), "ldeor"},
                {BY_ORDER(LDSMAX), ""},
                {BY_ORDER(LDSMIN), ""},
                {BY_ORDER(LDUMAX), ""},
                {BY_ORDER(LDUMIN), ""}};
  static_assert(RMW::Nand == 4 && RMW::UMin + 1 == std::size(Direct));
  const auto &[Instructions, Helper] = Direct[Operation];
  bool Outlined = outlines() && !Helper.empty();
  if (!Outlined && (!T.has(Feature::LSE) || Operation == RMW::Nand)) {
    if (Operation >= RMW::Max && Log < 2)
      Input = T.extendInReg(Input, 8 << Log, Operation <= RMW::Min);
    return T.set(&I, sequence(T, Sequence::ExclusiveUpdate, site(), Type,
                              {Address, Input}, Operand::Early));
  }
  if (Operation == RMW::Sub)
    Input = T.neg(Input);
  else if (Operation == RMW::And)
    Input = T.bitNot(Input);
  T.set(&I, Outlined ? callHelper(Helper, Type, {Input, Address})
                     : T.node(choose(Instructions), Type, {Input, Address},
                              InOrder));
}

/// A compare-and-swap of 128 bits, with the old value as two results.
Value AtomicTranslator::swapPair(ArrayRef<Value> Expected,
                                 ArrayRef<Value> New) {
  if (outlines())
    return callHelper("cas", {Type, Type},
                      {Expected[0], Expected[1], New[0], New[1], Address});
  Site S = site();
  // casp takes even pairs, and overwrites the first.
  const Port Results[] = {Port::fixed(xReg(4)), Port::fixed(xReg(5))};
  const Port Inputs[] = {{GeneralPort.Allowed & ~maskOf(4, 7)},
                         Results[0],
                         Results[1],
                         Port::fixed(xReg(6)),
                         Port::fixed(xReg(7))};
  if (T.has(Feature::LSE)) {
    S.Results = Results;
    S.Inputs = Inputs;
  }
  return sequence(T, Sequence::CompareExchange, S, {Type, Type},
                  {Address, Expected[0], Expected[1], New[0], New[1]},
                  Operand::Early);
}

void AtomicTranslator::compareExchange(ArrayRef<Value> Expected,
                                       ArrayRef<Value> New) {
  static constexpr Forms Swaps = BY_ORDER(CAS);
  auto Equal = [&](Value A, Value B) {
    return T.compare(Predicate::ICMP_EQ, A, B);
  };
  if (Log == 4) {
    Value Old = swapPair(Expected, New);
    return T.set(&I, {Old, Old.result(1),
                      T.bitAnd(Equal(Old, Expected[0]),
                               Equal(Old.result(1), Expected[1]))});
  }
  // Every form gives the old value extended with zeros.
  Value Wanted =
      Log < 2 ? T.extendInReg(Expected[0], 8 << Log, false) : Expected[0];
  Value Old;
  if (T.has(Feature::LSE))
    Old = T.node(choose(Swaps), Type, {Wanted, New[0], Address}, InOrder);
  else if (outlines())
    Old = callHelper("cas", Type, {Wanted, New[0], Address});
  else
    Old = sequence(T, Sequence::CompareExchange, site(), Type,
                   {Address, Wanted, New[0]}, Operand::Early);
  T.set(&I, {Old, Equal(Old, Wanted)});
}

static void translateFence(Translator &T, const llvm::FenceInst &Fence) {
  if (Fence.getSyncScopeID() != llvm::SyncScope::SingleThread)
    return fence(T, Fence.getOrdering() == AtomicOrdering::Acquire ? LoadsOnly
                                                                   : Full);
  // Only the compiler must keep the order, as it does around empty assembly.
  Site Empty;
  Empty.Detail = T.F.internSymbol({SymbolRef::External, nullptr, ""});
  T.site(Op::InlineAsm, Empty, {}, {});
}

void riffle::translateAtomic(Translator &T, const llvm::Instruction &I) {
  if (const auto *Fence = dyn_cast<llvm::FenceInst>(&I))
    return translateFence(T, *Fence);
  AtomicOperation A(I);
  if (!fitsHardware(A) || !isDirect(I, A, T.F.Target))
    return T.unsupported(I, "an atomic access must be aligned to its size and "
                            "have at most 16 bytes; call libatomic for others");
  AtomicTranslator Atomic(T, I, A);
  if (llvm::isa<llvm::LoadInst>(I))
    Atomic.load();
  else if (llvm::isa<llvm::StoreInst>(I))
    Atomic.store(T.parts(I.getOperand(0)));
  else if (const auto *Update = dyn_cast<RMW>(&I))
    Atomic.update(Update->getOperation(), T.get(I.getOperand(1)));
  else
    Atomic.compareExchange(T.parts(I.getOperand(1)), T.parts(I.getOperand(2)));
}

//===-- Rewriting the rest ------------------------------------------------===//

/// Converts between integers and other types of the same size.
static llvm::Value *reinterpret(llvm::IRBuilder<> &B, llvm::Value *V,
                                llvm::Type *To) {
  const llvm::DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  if (V->getType()->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, DL.getIntPtrType(V->getType()));
  if (!To->isPtrOrPtrVectorTy())
    return B.CreateBitCast(V, To);
  return B.CreateIntToPtr(B.CreateBitCast(V, DL.getIntPtrType(To)), To);
}

/// Replaces the value at the address, and returns the old one.
static llvm::Value *buildSwapLoop(llvm::IRBuilder<> &B,
                                  const AtomicOperation &A,
                                  RMW::BinOp Operation, llvm::Value *Operand) {
  llvm::Type *Bits = B.getIntNTy(8 * A.Bytes);
  llvm::BasicBlock *Before = B.GetInsertBlock();
  llvm::BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint());
  auto *Loop =
      llvm::BasicBlock::Create(B.getContext(), "", Before->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Loop);
  // A torn guess costs only another round.
  B.SetInsertPoint(Before->getTerminator());
  llvm::Value *Guess =
      B.CreateFreeze(B.CreateAlignedLoad(Bits, A.Address, A.Alignment));

  B.SetInsertPoint(Loop);
  llvm::PHINode *Seen = B.CreatePHI(Bits, 2);
  llvm::Value *Old = reinterpret(B, Seen, A.Type);
  llvm::Value *New = llvm::buildAtomicRMWValue(Operation, B, Old, Operand);
  AtomicOrdering Order = A.Order == AtomicOrdering::Unordered
                             ? AtomicOrdering::Monotonic
                             : A.Order;
  llvm::Value *Swap = B.CreateAtomicCmpXchg(
      A.Address, Seen, reinterpret(B, New, Bits), A.Alignment, Order,
      llvm::AtomicCmpXchgInst::getStrongestFailureOrdering(Order));
  Seen->addIncoming(Guess, Before);
  Seen->addIncoming(B.CreateExtractValue(Swap, 0), Loop);
  B.CreateCondBr(B.CreateExtractValue(Swap, 1), After, Loop);
  return Old;
}

/// Returns the value that replaces \p I's.
static llvm::Value *rewrite(llvm::Instruction &I, const Subtarget &Target) {
  AtomicOperation A(I);
  llvm::IRBuilder<> B(&I);
  B.setIsFPConstrained(
      I.getFunction()->hasFnAttribute(llvm::Attribute::StrictFP));
  llvm::Type *Bits = B.getIntNTy(8 * A.Bytes);
  if (auto *Update = dyn_cast<RMW>(&I))
    return buildSwapLoop(B, A, Update->getOperation(), Update->getValOperand());
  if (llvm::isa<llvm::LoadInst>(I)) {
    llvm::LoadInst *Load = B.CreateAlignedLoad(Bits, A.Address, A.Alignment);
    Load->setAtomic(A.Order);
    return reinterpret(B, Load, A.Type);
  }
  if (A.Bytes > 8 && !Target.has(Feature::LSE2))
    return buildSwapLoop(B, A, RMW::Xchg, I.getOperand(0));
  B.CreateAlignedStore(reinterpret(B, I.getOperand(0), Bits), A.Address,
                       A.Alignment)
      ->setAtomic(A.Order);
  return nullptr;
}

bool riffle::expandRareAtomics(llvm::Function &F, const Subtarget &Target) {
  SmallVector<llvm::Instruction *> Rare;
  for (llvm::Instruction &I : llvm::instructions(F))
    if (I.isAtomic() && !llvm::isa<llvm::FenceInst>(I))
      if (AtomicOperation A(I); fitsHardware(A) && !isDirect(I, A, Target))
        Rare.push_back(&I);
  // From the end, each split moves few instructions.
  for (llvm::Instruction *I : llvm::reverse(Rare)) {
    llvm::Value *Result = rewrite(*I, Target);
    if (!I->use_empty())
      I->replaceAllUsesWith(Result);
    I->eraseFromParent();
  }
  return !Rare.empty();
}
