//===- Translator.cpp - The parts of IR types and values ------------------===//

#include "State.h"
#include "riffle/Emit/Limits.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/raw_ostream.h"

using namespace riffle;
using llvm::dyn_cast;
using llvm::Type;

Translator::Translator(Function &F)
    : Builder(F), DL(F.IR->getDataLayout()), S(F.workspace<State>()) {
  S.Parts.clear();
  S.Types.clear();
  S.PhiInputs.clear();
  S.FarBases.clear();
  S.Blocks.assign(F.IR->getMaxBlockNumber(), {});
  S.Outgoing = -1;
  S.LosesBasePointer = false;
}

std::string riffle::describe(const Type *T) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  T->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

Ty riffle::scalarPartType(const Type *T) {
  switch (T->getTypeID()) {
  case Type::IntegerTyID: {
    unsigned Bits = T->getIntegerBitWidth();
    return Bits <= 32 ? Ty::i32 : Bits <= 64 ? Ty::i64 : Ty::None;
  }
  case Type::PointerTyID:
    return Ty::i64;
  case Type::HalfTyID:
    return Ty::f16;
  case Type::BFloatTyID:
    return Ty::bf16;
  case Type::FloatTyID:
    return Ty::f32;
  case Type::DoubleTyID:
    return Ty::f64;
  case Type::FP128TyID:
    return Ty::f128;
  default:
    return Ty::None;
  }
}

llvm::TypeSize riffle::allocSize(const llvm::DataLayout &DL, Type *T) {
  Ty Part = scalarPartType(T);
  if (Part == Ty::None)
    return DL.getTypeAllocSize(T);
  unsigned Bits = isInteger(Part) ? integerBits(T) : elementBits(Part);
  return llvm::TypeSize::getFixed(std::bit_ceil((Bits + 7) / 8));
}

/// Appends \p Count copies of \p Member, or as many as show that it is too
/// many.
static void repeat(ArrayRef<Ty> Member, uint64_t Count,
                   SmallVectorImpl<Ty> &Out) {
  if (Member.empty())
    return;
  for (; Count && Out.size() <= MaxParts; --Count)
    Out.append(Member.begin(), Member.end());
}

static void findPartTypes(Translator &T, Type *Whole,
                          SmallVectorImpl<Ty> &Out) {
  if (auto *Vector = dyn_cast<llvm::VectorType>(Whole))
    return vectorPartTypes(T.F, Vector, Out);
  if (Whole->isStructTy()) {
    for (Type *Member : Whole->subtypes())
      repeat(T.partTypes(Member), 1, Out);
  } else if (Whole->isArrayTy()) {
    repeat(T.partTypes(Whole->getArrayElementType()),
           Whole->getArrayNumElements(), Out);
  } else if (Whole->isIntegerTy()) {
    if (Whole->getIntegerBitWidth() > MaxIntegerBits)
      T.F.fail(describe(Whole) + " is wider than the limit of " +
               Twine(MaxIntegerBits) + " bits; use an array of words");
    repeat(Ty::i64, (Whole->getIntegerBitWidth() + 63) / 64, Out);
  } else if (Whole->isTargetExtTy() &&
             Whole->getTargetExtName() == "aarch64.svcount") {
    if (!T.has(Feature::SVE))
      T.F.fail("svcount_t needs SVE; add +sve to the features");
    Out.push_back(Ty::nxv16i1);
  } else if (!Whole->isVoidTy() && !Whole->isTokenTy() &&
             !Whole->isMetadataTy()) {
    T.F.fail(
        "the type " + describe(Whole) +
        " does not exist on AArch64; produce the IR for aarch64-linux-gnu");
    Out.push_back(Ty::i64);
  }
  if (Whole->isAggregateType() && Out.size() > MaxParts)
    T.F.fail("a value of type " + describe(Whole) + " has over " +
             Twine(MaxParts) + " parts; keep it in memory and use memcpy");
}

ArrayRef<Ty> Translator::partTypes(Type *T) {
  static constexpr auto Singles = [] {
    std::array<Ty, NumTypes> All{};
    for (unsigned I = 0; I != NumTypes; ++I)
      All[I] = Ty(I);
    return All;
  }();
  if (Ty Part = scalarPartType(T); Part != Ty::None)
    return Singles[unsigned(Part)];
  if (auto Known = S.Types.find(T); Known != S.Types.end())
    return Known->second;
  SmallVector<Ty, 16> Found;
  llvm::SaveAndRestore Deeper(S.Nesting, S.Nesting + 1);
  if (S.Nesting > MaxNesting) {
    F.fail(TooDeep);
    return Singles[unsigned(Ty::i64)];
  }
  findPartTypes(*this, T, Found);
  return S.Types[T] = F.copy<Ty>(Found);
}

ArrayRef<Value> Translator::parts(const llvm::Value *V) {
  if (auto *Number = dyn_cast<llvm::ConstantInt>(V);
      Number && Number->getBitWidth() <= 64 && V->getType()->isIntegerTy()) {
    unsigned Bits = Number->getBitWidth();
    return F.copy<Value>(
        constant(Bits <= 32 ? Ty::i32 : Ty::i64,
                 Bits == 1 ? Number->isOne() : Number->getSExtValue()));
  }
  if (auto Known = S.Parts.find(V); Known != S.Parts.end())
    return Known->second;

  Values Found;
  llvm::SaveAndRestore Deeper(S.Nesting, S.Nesting + 1);
  if (S.Nesting > MaxNesting)
    F.fail(TooDeep);
  if (auto *C = dyn_cast<llvm::Constant>(V))
    constantParts(*this, C, Found);
  else
    undefinedParts(*this, V->getType(), Found);
  ArrayRef<Value> Stored = F.copy<Value>(Found);
  // Anything else was computed here, which may not dominate the next user.
  if (llvm::all_of(Found, [&](Value P) { return isConstant(F.opcode(P)); }))
    S.Parts[V] = Stored;
  return Stored;
}

ArrayRef<Value> Translator::canonicalParts(const llvm::Value *V) {
  ArrayRef<Value> Given = parts(V);
  auto *Vector = dyn_cast<llvm::VectorType>(V->getType());
  if (!Vector || type(Given.front()) == partTypes(Vector).front())
    return Given;
  Values Canonical;
  canonicalVector(*this, Vector, Given, Canonical);
  return F.copy<Value>(Canonical);
}

void Translator::set(const llvm::Value *V, ArrayRef<Value> Parts) {
  S.Parts[V] = F.copy(Parts);
}

Value Translator::stackTemporary(uint64_t Bytes, llvm::Align Alignment,
                                 bool Scalable) {
  return frameAddress(
      F.addObject({Scalable ? FrameObject::Scalable : FrameObject::Fixed,
                   Alignment, Bytes}));
}

void Translator::unsupported(const llvm::Instruction &I,
                             const Twine &CauseAndRemedy) {
  StringRef Name = I.getOpcodeName();
  if (auto *Call = dyn_cast<llvm::CallBase>(&I))
    if (const llvm::Function *Callee = Call->getCalledFunction())
      Name = Callee->getName();
  F.fail("cannot compile '" + Name + "': " + CauseAndRemedy);
  Values Undefined;
  undefinedParts(*this, I.getType(), Undefined);
  set(&I, Undefined);
}
