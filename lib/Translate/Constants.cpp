//===- Constants.cpp - Constants and the addresses of globals -------------===//

#include "llvm/IR/Constants.h"
#include "State.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/System.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using llvm::dyn_cast;
using llvm::isa;

static Value globalAddress(Translator &T, const llvm::GlobalValue &GV) {
  if (GV.isThreadLocal())
    return threadLocalAddress(T, GV);
  unsigned Symbol = T.F.internSymbol({SymbolRef::Global, &GV});
  // adrp cannot give the zero of an undefined weak symbol, nor a tag.
  bool IsDirect =
      GV.isDSOLocal() && !GV.hasExternalWeakLinkage() && !GV.isTagged();
  return T.F.intern(IsDirect ? Op::Symbol : Op::GotEntry, Ty::i64, Symbol);
}

static Value blockAddress(Translator &T, const llvm::BlockAddress &Address) {
  if (Address.getFunction() == T.F.IR)
    if (BlockId Stub = T.S[Address.getBasicBlock()].Stub; Stub != BlockId::None)
      return T.symbol({.K = SymbolRef::Label, .Target = Stub});
  // Code can name only its own blocks, but data can name any.
  auto *Holder = new llvm::GlobalVariable(
      *const_cast<llvm::Module *>(T.F.IR->getParent()), Address.getType(),
      /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage,
      const_cast<llvm::BlockAddress *>(&Address), "label");
  Holder->setComdat(Address.getFunction()->getComdat());
  return T.load(Ty::i64, globalAddress(T, *Holder));
}

static Value floatBits(Builder &B, Ty Type, const llvm::APInt &Bits) {
  if (Bits.isIntN(64))
    return B.constant(Type, Bits.getZExtValue());
  char Bytes[16];
  for (unsigned I = 0; I != 16; ++I)
    Bytes[I] = Bits.extractBitsAsZExtValue(8, 8 * I);
  return B.pooled(Type, {Bytes, 16});
}

static void expressionParts(Translator &T, const llvm::ConstantExpr &Expr,
                            SmallVectorImpl<Value> &Out) {
  auto *GEP = dyn_cast<llvm::GEPOperator>(&Expr);
  if (GEP && !Expr.getType()->isVectorTy())
    return Out.push_back(elementAddress(T, *GEP));
  llvm::Instruction *Detached = Expr.getAsInstruction();
  translateInstruction(T, *Detached);
  llvm::append_range(Out, T.canonicalParts(Detached));
  T.S.Parts.erase(Detached);
  Detached->deleteValue();
}

static void aggregateParts(Translator &T, const llvm::Constant &C,
                           SmallVectorImpl<Value> &Out) {
  size_t End = Out.size() + T.partTypes(C.getType()).size();
  for (unsigned I = 0; Out.size() < End && !T.F.failed(); ++I)
    llvm::append_range(Out, T.canonicalParts(C.getAggregateElement(I)));
}

void riffle::undefinedParts(Translator &T, llvm::Type *Type,
                            SmallVectorImpl<Value> &Out) {
  // Even an undefined i1 is 0 or 1.
  if (Type->isIntegerTy(1))
    return Out.push_back(T.i32(0));
  for (Ty Part : T.partTypes(Type))
    Out.push_back(T.undef(Part));
}

void riffle::constantParts(Translator &T, const llvm::Constant *C,
                           SmallVectorImpl<Value> &Out) {
  llvm::Type *Type = C->getType();
  if (auto *GV = dyn_cast<llvm::GlobalValue>(C))
    return Out.push_back(globalAddress(T, *GV));

  ArrayRef<Ty> Types = T.partTypes(Type);
  if (T.F.failed())
    return undefinedParts(T, Type, Out);
  size_t Start = Out.size();
  auto *Expr = dyn_cast<llvm::ConstantExpr>(C);
  if (Expr && !(Type->isVectorTy() && C->getSplatValue()))
    expressionParts(T, *Expr, Out);
  else if (Type->isVectorTy())
    vectorConstant(T, C, Out);
  else if (Type->isAggregateType())
    aggregateParts(T, *C, Out);
  else if (isa<llvm::UndefValue>(C) || Types.empty())
    undefinedParts(T, Type, Out);
  else if (auto *Number = dyn_cast<llvm::ConstantInt>(C))
    Out.append(integerConstant(T, Number->getValue()).Parts);
  else if (auto *Float = dyn_cast<llvm::ConstantFP>(C))
    Out.push_back(floatBits(T, Types[0], Float->getValue().bitcastToAPInt()));
  else if (C->isNullValue())
    Out.push_back(T.constant(Types[0], 0));
  else if (auto *Address = dyn_cast<llvm::BlockAddress>(C))
    Out.push_back(blockAddress(T, *Address));
  else if (isa<llvm::DSOLocalEquivalent, llvm::NoCFIValue>(C))
    Out.push_back(T.get(C->getOperand(0)));
  else
    T.F.fail("signed pointer constants are not supported; compile without "
             "-fptrauth-calls and its relatives");

  if (T.F.failed()) {
    Out.truncate(Start);
    undefinedParts(T, Type, Out);
  }
}
