//===- Phis.cpp - Block parameters and the arguments of edges -------------===//

#include "State.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using llvm::isa;
using llvm::PHINode;

unsigned riffle::incomingIndex(Translator::State &S, const llvm::PHINode &Phi,
                               const llvm::BasicBlock *From, unsigned Guess) {
  if (Phi.getIncomingBlock(Guess) == From)
    return Guess;
  unsigned Count = Phi.getNumIncomingValues();
  if (Count <= 32)
    return Phi.getBasicBlockIndex(From);
  if (!S.PhiInputs.contains({&Phi, From}))
    for (unsigned I = 0; I != Count; ++I)
      S.PhiInputs[{&Phi, Phi.getIncomingBlock(I)}] = I;
  return S.PhiInputs.lookup({&Phi, From});
}

/// Whether the narrow integer \p Phi is best kept zero-extended. Its inputs
/// then mostly are already, and its users need not extend it.
static bool staysExtended(const PHINode &Phi) {
  using llvm::Constant, llvm::LoadInst, llvm::LShrOperator, llvm::ZExtInst;
  return llvm::all_of(Phi.incoming_values(),
                      llvm::IsaPred<Constant, LoadInst, ZExtInst, LShrOperator,
                                    PHINode>) &&
         !llvm::all_of(Phi.users(),
                       llvm::IsaPred<llvm::StoreInst, llvm::SExtInst>);
}

void riffle::addParameters(Translator &T, const llvm::BasicBlock &BB) {
  auto *First = llvm::dyn_cast<PHINode>(&BB.front());
  // A phi with one input is another name for it. But that may be a constant
  // that takes code, and nothing may come before a landing pad.
  if (!First || (First->getNumIncomingValues() == 1 && !BB.isLandingPad()))
    return;
  SmallVector<Ty, 32> Types;
  for (auto I = BB.begin(); isa<PHINode>(*I); ++I)
    llvm::append_range(Types, T.partTypes(I->getType()));
  // Later passes edit a block's own list.
  ArrayRef<Value> Params = T.F.copy<Value>(T.F.addParams(T.S[&BB].Id, Types));
  for (auto I = BB.begin(); isa<PHINode>(*I); ++I) {
    unsigned Bits = integerBits(I->getType());
    if (Bits == 1 || (Bits < 32 && staysExtended(llvm::cast<PHINode>(*I))))
      T.F[Params.front()].Payload = Bits;
    size_t Count = T.partTypes(I->getType()).size();
    T.S.Parts.setList(&*I, Params.take_front(Count));
    Params = Params.drop_front(Count);
  }
}

Edge Translator::edgeTo(const llvm::BasicBlock *To, uint32_t Weight) {
  BlockId Id = S[To].Id;
  ArrayRef<Value> Params = F[Id].Params;
  MutableArrayRef<Value> Args = F.allocate<Value>(Params.size());
  size_t Next = 0;
  unsigned Index = 0;
  for (auto I = To->begin(); Next != Args.size(); ++I) {
    auto &Phi = llvm::cast<PHINode>(*I);
    Index = incomingIndex(S, Phi, S.Block, Index);
    for (Value Part : canonicalParts(Phi.getIncomingValue(Index))) {
      if (unsigned Bits = F[Params[Next]].Payload; Bits > 1)
        Part = F.is(Part, Op::Undef) ? i32(0) : extendInReg(Part, Bits, false);
      Args[Next++] = Part;
    }
  }
  return {Id, Weight, Args};
}
