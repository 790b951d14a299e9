//===- Calls.cpp - Calls, invokes and tail calls --------------------------===//

#include "State.h"
#include "riffle/Driver/Subtargets.h"
#include "riffle/Translate/Memory.h"
#include "riffle/Translate/System.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using llvm::Align;
using llvm::Attribute;
using llvm::AttributeList;
using llvm::CallBase;
using llvm::dyn_cast;
using llvm::Instruction;

namespace {

/// One call, from its pieces to its site.
class CallEmitter {
public:
  explicit CallEmitter(Translator &T) : T(T) {}

  Signature Sig;
  Values Pieces;
  /// Callee is unset for a call through Address.
  Site Details;
  Value Address;

  /// Gives the first result; see Value::result.
  Value call();
  bool canJump() const;
  /// The callee takes over this function's own arguments if \p IsForced.
  void jump(bool IsForced);

private:
  void placeArguments(bool IsJump);
  Value stackAddress(const Location &L, bool IsJump);
  RegMask jumpRegisters() const;
  Value finish(Op O, RegMask ForAddress, ArrayRef<Location> Results);

  Translator &T;
  Values Inputs;
  SmallVector<Port, 8> Ports;
};

} // namespace

Value CallEmitter::stackAddress(const Location &L, bool IsJump) {
  if (IsJump)
    return incomingAddress(T, L.Offset, std::max<uint64_t>(L.Bytes, 16));
  if (T.S.Outgoing < 0)
    T.S.Outgoing = T.F.addObject({FrameObject::Outgoing, Align(16), 0});
  uint64_t &Bytes = T.F.Frame.OutgoingBytes;
  Bytes = std::max(Bytes, llvm::alignTo(Sig.StackBytes, 16));
  T.F.Objects[T.S.Outgoing].Size = Bytes;
  return T.frameAddress(T.S.Outgoing, L.Offset);
}

void CallEmitter::placeArguments(bool IsJump) {
  const Value *Next = Pieces.begin();
  for (auto [Index, L] : llvm::enumerate(Sig.Arguments)) {
    Value Held = *Next;
    if (L.K == Location::Indirect) {
      // A jump has this function's signature, and reuses its caller's copy.
      Held = IsJump ? T.S.In.Raw[Index]
                    : T.stackTemporary(L.Count * indirectStride(L.Piece),
                                       Align(16), /*Scalable=*/true);
      for (unsigned I = 0; I != L.Count; ++I)
        storeIndirect(T, Next[I], Held, I);
    }
    Next += L.Count;
    if (L.K == Location::ByValue) {
      copyMemory(T, {stackAddress(L, IsJump), Align(8)}, {Held, L.Alignment},
                 L.Bytes);
    } else if (L.isOnStack()) {
      T.store(Held, stackAddress(L, IsJump));
    } else {
      Inputs.push_back(Held);
      Ports.push_back(Port::fixed(L.R));
    }
  }
}

Value CallEmitter::finish(Op O, RegMask ForAddress,
                          ArrayRef<Location> Results) {
  if (!Details.Callee) {
    Inputs.push_back(Address);
    Ports.push_back({ForAddress});
  }
  SmallVector<Ty, 8> Types;
  SmallVector<Port, 8> ResultPorts;
  for (const Location &L : Results) {
    Types.push_back(L.Piece);
    ResultPorts.push_back(Port::fixed(L.R));
  }
  Details.Inputs = Ports;
  Details.Results = ResultPorts;
  Details.VariantConvention = Sig.VariantConvention;
  return T.site(O, Details, Types, Inputs);
}

Value CallEmitter::call() {
  placeArguments(/*IsJump=*/false);
  T.F.Frame.HasCalls = true;
  T.S.LosesBasePointer |= !Sig.Keeps.Whole.contains(BasePointer);
  Details.Keeps = Sig.Keeps;
  return finish(Op::Call, AnyGeneral & ~Sig.Used[GeneralBank], Sig.Results);
}

/// Where the address of a jump survives the epilogue.
RegMask CallEmitter::jumpRegisters() const {
  return maskOf(0, 15) & ~Sig.Used[GeneralBank] &
         ~T.F.Frame.Convention.Whole[GeneralBank];
}

static bool keepsAll(const Preserved &Callee, const Preserved &Caller) {
  for (RegKind K : {RegKind::X, RegKind::D, RegKind::Q, RegKind::Z, RegKind::P})
    if (Caller[K] & ~Callee[K])
      return false;
  return true;
}

static bool hasKind(const Signature &Sig, Location::Kind K) {
  return llvm::any_of(Sig.Arguments,
                      [&](const Location &L) { return L.K == K; });
}

bool CallEmitter::canJump() const {
  const Signature &Own = T.S.In.Sig;
  if (!keepsAll(Sig.Keeps, Own.Keeps) || Sig.ResultInMemory ||
      Sig.Used[GeneralBank] & Own.Keeps.Whole[GeneralBank] ||
      hasKind(Sig, Location::Indirect) || hasKind(Sig, Location::ByValue) ||
      (!Details.Callee && !jumpRegisters()))
    return false;
  return Sig.StackBytes <= Own.StackBytes &&
         (!Sig.StackBytes || !hasKind(Own, Location::ByValue));
}

void CallEmitter::jump(bool IsForced) {
  if (IsForced) {
    // A source may be one of the slots that are about to be overwritten.
    Value *Next = Pieces.begin();
    for (const Location &L : Sig.Arguments) {
      if (L.K == Location::ByValue) {
        Value Copy =
            T.stackTemporary(L.Bytes, std::min(L.Alignment, Align(16)));
        copyMemory(T, {Copy, Align(1)}, {*Next, L.Alignment}, L.Bytes);
        *Next = Copy;
      }
      Next += L.Count;
    }
    for (auto [R, V] : T.S.In.Forwarded) {
      Inputs.push_back(V);
      Ports.push_back(Port::fixed(R));
      Sig.Used.insert(R);
    }
    if (!Details.Callee && !jumpRegisters())
      return T.F.fail("no register is left for the address of a musttail "
                      "call; pass fewer arguments");
  }
  checkStackProtector(T);
  placeArguments(/*IsJump=*/true);
  finish(Op::TailCall, jumpRegisters(), {});
  T.S.BlockIsDone = true;
}

/// The first instruction from \p I on that gives code.
static const Instruction *skipMarkers(const Instruction *I) {
  for (;; I = I->getNextNode()) {
    auto *Marker = dyn_cast<llvm::IntrinsicInst>(I);
    if (!Marker || !Marker->isAssumeLikeIntrinsic() || !Marker->use_empty())
      return I;
  }
}

/// The block's return, or that of a successor that does nothing else. The
/// optimiser merges returns, which would hide most tail calls.
static const llvm::ReturnInst *returnAfter(const CallBase &Call) {
  const Instruction *Next = skipMarkers(Call.getNextNode());
  auto *Branch = dyn_cast<llvm::BranchInst>(Next);
  if (Branch && Branch->isUnconditional()) {
    Next = &Branch->getSuccessor(0)->front();
    if (llvm::isa<llvm::PHINode>(Next))
      Next = Next->getNextNode();
    Next = skipMarkers(Next);
  }
  return dyn_cast<llvm::ReturnInst>(Next);
}

bool riffle::isInTailPosition(const Translator &T, const CallBase &Call) {
  const llvm::ReturnInst *Return =
      Call.isTailCall() && Call.getParent() ? returnAfter(Call) : nullptr;
  if (!Return || definitionFacts(T) & NoTailCalls)
    return false;
  const llvm::Value *Result = Return->getReturnValue();
  auto *Phi = llvm::dyn_cast_if_present<llvm::PHINode>(Result);
  if (Phi && Phi->getParent() == Return->getParent() &&
      Phi->getParent() != Call.getParent())
    Result =
        Phi->getIncomingValue(incomingIndex(T.S, *Phi, Call.getParent(), 0));
  if (!Result || llvm::isa<llvm::UndefValue>(Result))
    return true;
  // memcpy and its kin return their first argument.
  if (llvm::isa<llvm::MemIntrinsic>(Call))
    return Result == Call.getArgOperand(0);
  for (auto Kind : {Attribute::SExt, Attribute::ZExt})
    if (T.F.IR->hasRetAttribute(Kind) && !Call.hasRetAttr(Kind))
      return false;
  return Result == &Call;
}

static void describeRoutine(Translator &T, CallEmitter &Emitter, StringRef Name,
                            ArrayRef<Ty> Results, ArrayRef<Value> Args) {
  SignatureBuilder Places(T, Emitter.Sig, llvm::CallingConv::C);
  Places.setResult(Results);
  for (Value Arg : Args)
    Places.addPiece(T.type(Arg));
  Places.finish();
  Emitter.Pieces.assign(Args.begin(), Args.end());
  Emitter.Details.Callee = T.symbol({.K = SymbolRef::External, .Text = Name});
}

Value Translator::callRoutine(StringRef Name, ArrayRef<Ty> Results,
                              ArrayRef<Value> Args) {
  CallEmitter Emitter(*this);
  describeRoutine(*this, Emitter, Name, Results, Args);
  return Emitter.call();
}

bool riffle::tailCallRoutine(Translator &T, StringRef Name,
                             ArrayRef<Value> Args) {
  CallEmitter Emitter(T);
  describeRoutine(T, Emitter, Name, {}, Args);
  if (!Emitter.canJump())
    return false;
  Emitter.jump(/*IsForced=*/false);
  return true;
}

/// All but the registers.
static Site siteFor(Translator &T, const CallBase &Call,
                    const AbiAttributes &Attrs) {
  Site S{.MayThrow = Call.isTerminator() || !Attrs.is(CannotThrow),
         .ReturnsTwice = Attrs.is(ReturnsTwice),
         .Origin = &Call};
  auto *Named = dyn_cast<llvm::GlobalValue>(Call.getCalledOperand());
  if (Named && !Named->isThreadLocal() &&
      (Named->isDSOLocal() || !Attrs.is(BindsEagerly)))
    S.Callee = T.symbol({SymbolRef::Global, Named});
  return S;
}

/// Whether \p Call follows the C convention and passes only a few words, as
/// most calls do. Those need no Signature.
static bool passesOnlyWords(const CallBase &Call, ArrayRef<llvm::Use> Args,
                            const AbiAttributes &Attrs) {
  auto IsWord = [](const llvm::Value *V) {
    Ty Part = scalarPartType(V->getType());
    return Part == Ty::i32 || Part == Ty::i64;
  };
  llvm::CallingConv::ID CC = Call.getCallingConv();
  return Attrs.isPlain() && Args.size() <= NumArgumentRegs &&
         (CC == llvm::CallingConv::C || CC == llvm::CallingConv::Fast) &&
         (Call.getType()->isVoidTy() || IsWord(&Call)) &&
         llvm::all_of(Args, IsWord);
}

static Value callWithWords(Translator &T, const CallBase &Call,
                           ArrayRef<llvm::Use> Args,
                           const AbiAttributes &Attrs) {
  Value Inputs[NumArgumentRegs + 1];
  Port Ports[NumArgumentRegs + 1];
  size_t Count = 0;
  for (const llvm::Value *Arg : Args) {
    Ports[Count] = Port::fixed(xReg(Count));
    Inputs[Count++] = T.get(Arg);
  }
  Site S = siteFor(T, Call, Attrs);
  if (!S.Callee) {
    Ports[Count] = {AnyGeneral >> Count << Count};
    Inputs[Count++] = T.get(Call.getCalledOperand());
  }
  Ty Result = scalarPartType(Call.getType());
  Port ResultPort = Port::fixed(xReg(0));
  size_t NumResults = Result != Ty::None;
  S.Inputs = {Ports, Count};
  S.Results = {&ResultPort, NumResults};
  S.Keeps = BaseConvention;
  T.F.Frame.HasCalls = true;
  return T.site(Op::Call, S, {&Result, NumResults}, {Inputs, Count});
}

static void describeCall(Translator &T, CallEmitter &Emitter,
                         const CallBase &Call, const AbiAttributes &Attrs) {
  llvm::FunctionType *Type = Call.getFunctionType();
  SignatureBuilder Places(T, Emitter.Sig, Call.getCallingConv(),
                          Type->isVarArg());
  Places.setResult(Call.getType());
  if (Emitter.Sig.ResultInMemory) {
    llvm::TypeSize Size = T.DL.getTypeAllocSize(Call.getType());
    Align Alignment =
        std::min(T.DL.getPrefTypeAlign(Call.getType()), Align(16));
    Emitter.Pieces.push_back(
        Call.isMustTailCall() ? T.S.In.Raw[0]
                              : T.stackTemporary(Size.getKnownMinValue(),
                                                 Alignment, Size.isScalable()));
  }
  for (unsigned I = 0, E = Call.arg_size(); I != E && !T.F.failed(); ++I) {
    const llvm::Value *Arg = Call.getArgOperand(I);
    unsigned Index = AttributeList::FirstArgIndex + I;
    Places.addArgument(Arg->getType(), Attrs, Index, I < Type->getNumParams());
    toPieces(T, Arg, Attrs, Index, Emitter.Pieces);
  }
  Places.finish();

  Emitter.Details = siteFor(T, Call, Attrs);
  if (!Emitter.Details.Callee)
    Emitter.Address = T.get(Call.getCalledOperand());
}

static void setResult(Translator &T, const CallEmitter &Emitter,
                      const CallBase &Call, Value First) {
  Values Found;
  if (Emitter.Sig.ResultInMemory) {
    loadValue(T, Call.getType(), {Emitter.Pieces[0], Align(8)}, Found);
    return T.set(&Call, Found);
  }
  for (unsigned I = 0; I != Emitter.Sig.Results.size(); ++I)
    Found.push_back(First.result(I));
  ArrayRef<Value> Pieces = Found;
  setFromPieces(T, &Call, Pieces);
}

/// A linker turns a branch to an undefined weak symbol into a no-op, after
/// which a jump would run on into the next function.
static bool mayBeUndefined(const CallBase &Call) {
  auto *Named = dyn_cast<llvm::GlobalValue>(Call.getCalledOperand());
  return Named && Named->hasExternalWeakLinkage();
}

static void checkCall(Function &F, const CallBase &Call) {
  for (unsigned I = 0, E = Call.getNumOperandBundles(); I != E; ++I) {
    llvm::OperandBundleUse Bundle = Call.getOperandBundleAt(I);
    if (Bundle.getTagID() != llvm::LLVMContext::OB_convergencectrl)
      F.fail("the operand bundle \"" + Bundle.getTagName() +
             "\" is not supported; compile this file with llc");
  }
  // The driver checks the functions that are called by name.
  if (!Call.getCalledFunction())
    if (llvm::Error E = checkCallee(Call.getAttributes().getFnAttrs()))
      F.fail(llvm::toString(std::move(E)));
}

/// Ends the block after the call of an invoke, and goes on where it returns.
static void endInvoke(Translator &T, Edge Threw) {
  // An unwinder restores only what the base convention preserves.
  if (Preserved &Keeps = T.F.Sites.back().Keeps; Keeps.Low64)
    Keeps = BaseConvention;
  BlockId Returned = T.F.addBlock();
  T.node(Op::Invoke, Ty::None, {});
  T.setEdges({{Returned}, Threw});
  T.F[Threw.To].IsLandingPad = T.F[Threw.To].Cold = true;
  T.appendTo(Returned);
}

/// \p Threw is the unwind edge of an invoke.
LLVM_ATTRIBUTE_NOINLINE static void callAnyhow(Translator &T,
                                               const CallBase &Call,
                                               const AbiAttributes &Attrs,
                                               bool MayJump, Edge Threw) {
  CallEmitter Emitter(T);
  describeCall(T, Emitter, Call, Attrs);
  if (T.F.failed())
    return;
  if (Call.isMustTailCall() || (MayJump && Emitter.canJump()))
    return Emitter.jump(/*IsForced=*/Call.isMustTailCall());
  Value First = Emitter.call();
  if (Call.isTerminator())
    endInvoke(T, Threw);
  if (!Call.use_empty())
    setResult(T, Emitter, Call, First);
}

void riffle::translateCall(Translator &T, const CallBase &Call) {
  checkCall(T.F, Call);
  ArrayRef<llvm::Use> Args(Call.arg_begin(), Call.arg_end());
  if (Args.size() == 3 ? expandMemoryCompare(T, Call) : expandMathCall(T, Call))
    return;
  const llvm::Function *Callee = Call.getCalledFunction();
  AbiAttributes Attrs(T, Call.getAttributes(),
                      Callee ? Callee->getAttributes() : AttributeList());
  if (Attrs.is(IsCold) && T.block() != BlockId::Entry)
    T.F[T.block()].Cold = true;

  auto *Invoke = dyn_cast<llvm::InvokeInst>(&Call);
  Edge Threw = Invoke ? T.edgeTo(Invoke->getUnwindDest()) : Edge{};
  bool MayJump =
      Call.isTailCall() && (Call.isMustTailCall() ||
                            (isInTailPosition(T, Call) &&
                             !Attrs.is(ReturnsTwice) && !mayBeUndefined(Call)));
  if (MayJump || !passesOnlyWords(Call, Args, Attrs)) {
    callAnyhow(T, Call, Attrs, MayJump, Threw);
  } else {
    Value Result = callWithWords(T, Call, Args, Attrs);
    if (Invoke)
      endInvoke(T, Threw);
    if (ArrayRef<Value> Pieces = Result; !Call.use_empty())
      setFromPieces(T, &Call, Pieces);
  }
  if (Invoke && !T.F.failed())
    T.jump(T.edgeTo(Invoke->getNormalDest()));
}
