//===- StackProtector.cpp - Detect overflows of the frame -----------------===//
//
// LLVM's language reference says which frames ssp, sspstrong and sspreq guard.
//
//===----------------------------------------------------------------------===//

#include "riffle/Translate/System.h"
#include "riffle/Translate/Translator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::Attribute;
using llvm::dyn_cast;
using llvm::isa;

/// Whether \p Whole holds a character array of \p Least bytes or, if that is
/// zero, any array.
static bool holdsBuffer(llvm::Type *Whole, uint64_t Least) {
  llvm::SmallSetVector<llvm::Type *, 8> Types;
  Types.insert(Whole);
  for (size_t I = 0; I != Types.size(); ++I) {
    const llvm::Type *Type = Types[I];
    if (Type->isStructTy())
      Types.insert_range(Type->subtypes());
    else if (Type->isArrayTy() &&
             (Least == 0 || (Type->getArrayElementType()->isIntegerTy(8) &&
                             Type->getArrayNumElements() >= Least)))
      return true;
  }
  return false;
}

/// Whether \p Address is used for more than loads and stores at fixed offsets.
static bool escapes(const llvm::Value &Address) {
  SmallVector<const llvm::Value *> Work{&Address};
  while (!Work.empty()) {
    const llvm::Value *Pointer = Work.pop_back_val();
    for (const llvm::User *User : Pointer->users()) {
      const auto *Member = dyn_cast<llvm::GetElementPtrInst>(User);
      const auto *Store = dyn_cast<llvm::StoreInst>(User);
      if (Member && Member->isInBounds() && Member->hasAllConstantIndices())
        Work.push_back(Member);
      else if (Store ? Store->getValueOperand() == Pointer
                     : !isa<llvm::LoadInst>(User) &&
                           !llvm::cast<llvm::Instruction>(User)
                                ->isLifetimeStartOrEnd())
        return true;
    }
  }
  return false;
}

bool riffle::mayOverflow(const llvm::AllocaInst &Object) {
  return Object.isArrayAllocation() ||
         holdsBuffer(Object.getAllocatedType(), 0);
}

static bool needsGuard(const llvm::Function &F) {
  if (F.hasFnAttribute(Attribute::StackProtectReq))
    return true;
  bool Strong = F.hasFnAttribute(Attribute::StackProtectStrong);
  if (!Strong && !F.hasFnAttribute(Attribute::StackProtect))
    return false;
  uint64_t Least =
      Strong
          ? 0
          : F.getFnAttributeAsParsedInteger("stack-protector-buffer-size", 8);
  return llvm::any_of(llvm::instructions(F), [&](const llvm::Instruction &I) {
    const auto *Object = dyn_cast<llvm::AllocaInst>(&I);
    return Object && (Object->isArrayAllocation() ||
                      holdsBuffer(Object->getAllocatedType(), Least) ||
                      (Strong && escapes(*Object)));
  });
}

/// The guard is read afresh each time, so that no copy waits on the stack.
static constexpr unsigned Volatile = Node::Ordered | unsigned(Writes);

Value riffle::loadStackGuard(Translator &T) {
  unsigned Symbol =
      T.F.internSymbol({SymbolRef::External, nullptr, "__stack_chk_guard"});
  return T.load(Ty::i64, T.F.intern(Op::GotEntry, Ty::i64, Symbol), Volatile);
}

void riffle::setUpStackProtector(Translator &T) {
  if (!needsGuard(*T.F.IR) || T.F.IR->hasFnAttribute(Attribute::Naked))
    return;
  T.F.Frame.Guard = T.F.addObject({FrameObject::Fixed, llvm::Align(8), 8});
  T.store(loadStackGuard(T), T.frameAddress(T.F.Frame.Guard), Volatile);
}

void riffle::checkStackProtector(Translator &T) {
  if (T.F.Frame.Guard < 0)
    return;
  Value Expected = loadStackGuard(T);
  Value Stored = T.load(Ty::i64, T.frameAddress(T.F.Frame.Guard), Volatile);
  BlockId Intact = T.F.addBlock(), Smashed = T.F.addBlock();
  T.branch(T.compare(Predicate::ICMP_EQ, Stored, Expected), T.edge(Intact),
           T.edge(Smashed));
  T.appendTo(Smashed);
  T.F[Smashed].Cold = true;
  T.callRoutine("__stack_chk_fail", {}, {});
  T.node(Op::Unreachable, Ty::None, {});
  T.appendTo(Intact);
}
