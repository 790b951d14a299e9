//===- Arguments.cpp - A function's own arguments and result --------------===//

#include "State.h"
#include "riffle/Translate/Memory.h"
#include "riffle/Translate/System.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using llvm::AttributeList;

static void describeDefinition(Translator &T, Signature &Sig) {
  const llvm::Function &IR = *T.F.IR;
  Sig = {};
  AbiAttributes Attrs(T, IR.getAttributes());
  SignatureBuilder Places(T, Sig, IR.getCallingConv(), IR.isVarArg());
  Places.setResult(IR.getReturnType());
  unsigned Index = AttributeList::FirstArgIndex;
  for (llvm::Type *Param : IR.getFunctionType()->params())
    Places.addArgument(Param, Attrs, Index++);
  Places.finish();
}

/// Makes the Entry site, and gives its first result. The named register
/// arguments come first, and then \p Unnamed.
static Value defineRegisters(Translator &T, ArrayRef<Reg> Unnamed) {
  SmallVector<Ty, 16> Types;
  SmallVector<Port, 16> Ports;
  for (const Location &L : T.S.In.Sig.Arguments) {
    if (L.isOnStack())
      continue;
    Types.push_back(L.held());
    Ports.push_back(Port::fixed(L.R));
  }
  for (Reg R : Unnamed) {
    Types.push_back(bankOf(R) == GeneralBank ? Ty::i64 : Ty::f128);
    Ports.push_back(Port::fixed(R));
  }
  return T.site(Op::Entry, {.Results = Ports}, Types, {});
}

void riffle::translateArguments(Translator &T) {
  IncomingState &In = T.S.In;
  describeDefinition(T, In.Sig);
  if (T.F.failed())
    return;
  T.F.Frame.Convention = In.Sig.Keeps;
  T.F.Frame.VariantConvention = In.Sig.VariantConvention;

  SmallVector<Reg, 20> Unnamed;
  unnamedRegisters(T, Unnamed);
  Value First = defineRegisters(T, Unnamed);
  unsigned Next = 0;
  Values Found;
  In.Raw.clear();
  for (const Location &L : In.Sig.Arguments) {
    Value Held = !L.isOnStack() ? First.result(Next++)
                 : L.K == Location::ByValue
                     ? incomingAddress(T, L.Offset, L.Bytes)
                     : T.load(L.held(), incomingAddress(T, L.Offset, 16));
    In.Raw.push_back(Held);
    if (L.K != Location::Indirect)
      Found.push_back(Held);
    else
      for (unsigned I = 0; I != L.Count; ++I)
        Found.push_back(loadIndirect(T, L.Piece, Held, I));
  }
  In.Forwarded.clear();
  for (Reg R : Unnamed)
    In.Forwarded.push_back({R, First.result(Next++)});

  ArrayRef<Value> Pieces = ArrayRef(Found).drop_front(In.Sig.ResultInMemory);
  for (const llvm::Argument &Arg : T.F.IR->args())
    setFromPieces(T, &Arg, Pieces);
  if (T.F.IR->isVarArg())
    saveUnnamedArguments(T);
}

void riffle::translateReturn(Translator &T, const llvm::ReturnInst &Return) {
  const Signature &Sig = T.S.In.Sig;
  const llvm::Value *Result = Return.getReturnValue();
  Values Pieces;
  if (Sig.ResultInMemory)
    storeValue(T, Result->getType(), T.canonicalParts(Result),
               {T.S.In.Raw[0], llvm::Align(8)});
  else if (Result)
    toPieces(T, Result, AbiAttributes(T, T.F.IR->getAttributes()),
             AttributeList::ReturnIndex, Pieces);
  SmallVector<Port, 8> Ports;
  for (const Location &L : Sig.Results)
    Ports.push_back(Port::fixed(L.R));
  checkStackProtector(T);
  T.site(Op::Return, {.Inputs = Ports}, {}, Pieces);
}
