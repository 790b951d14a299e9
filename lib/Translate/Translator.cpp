//===- Translator.cpp - The parts of IR types and values ------------------===//

#include "State.h"
#include "riffle/Emit/Limits.h"
#include "riffle/Passes.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/raw_ostream.h"

using namespace riffle;
using llvm::dyn_cast;
using llvm::Type;

void riffle::forgetModule(Function &F) {
  auto &S = F.workspace<Translator::State>();
  S.Types.clear();
  S.TypeStorage.Reset();
  S.Facts.clear();
}

Translator::Translator(Function &F)
    : Builder(F), DL(F.IR->getDataLayout()), S(F.workspace<State>()) {
  const Subtarget &Old = S.TypesTarget;
  if (std::exchange(S.TypesAreStale, false) ||
      Old.Features != F.Target.Features ||
      Old.MinVScale != F.Target.MinVScale ||
      Old.MaxVScale != F.Target.MaxVScale) {
    S.Types.clear();
    S.TypesTarget = F.Target;
  }
  // A first guess at the number of values.
  S.Parts.clear(6 * F.IR->getMaxBlockNumber() + 16);
  S.PhiInputs.clear();
  S.FarBases.clear();
  S.Reductions.clear();
  S.Markers.clear();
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

/// The part of \p Vector, if its lanes are exactly that register's.
static Ty findWholeRegister(Function &F, Type *Whole, ArrayRef<Ty> Parts) {
  auto *Vector = dyn_cast<llvm::VectorType>(Whole);
  if (!Vector || Parts.size() != 1 || F.failed() ||
      elementBits(Parts[0]) != Vector->getScalarSizeInBits() ||
      Vector->getElementCount() !=
          llvm::ElementCount::get(lanes(Parts[0]), isScalable(Parts[0])))
    return Ty::None;
  SmallVector<Ty, 2> Pieces;
  vectorAbiTypes(F, Vector, Pieces);
  return Parts == ArrayRef(Pieces) ? Parts[0] : Ty::None;
}

static TypeEntry typeEntry(Translator &T, Type *Whole) {
  if (auto Known = T.S.Types.find(Whole); Known != T.S.Types.end())
    return Known->second;
  SmallVector<Ty, 16> Found;
  llvm::SaveAndRestore Deeper(T.S.Nesting, T.S.Nesting + 1);
  if (T.S.Nesting > MaxNesting) {
    T.F.fail(TooDeep);
    Found.push_back(Ty::i64);
  } else {
    findPartTypes(T, Whole, Found);
  }
  TypeEntry Entry{ArrayRef(Found).copy(T.S.TypeStorage),
                  findWholeRegister(T.F, Whole, Found)};
  // The next function must not take a refused type for granted.
  T.S.TypesAreStale |= T.F.failed();
  return T.S.Types[Whole] = Entry;
}

Ty riffle::wholeVectorRegister(Translator &T, Type *Vector) {
  return typeEntry(T, Vector).Whole;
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
  return typeEntry(*this, T).Parts;
}

/// \p V if it is an integer constant of one part, or no value.
static Value smallConstant(Builder &B, const llvm::Value *V) {
  auto *Number = dyn_cast<llvm::ConstantInt>(V);
  if (!Number || Number->getBitWidth() > 64 || !V->getType()->isIntegerTy())
    return {};
  unsigned Bits = Number->getBitWidth();
  return B.F.intern(Op::Const, Bits <= 32 ? Ty::i32 : Ty::i64,
                    Bits == 1 ? Number->isOne() : Number->getSExtValue());
}

LLVM_ATTRIBUTE_NOINLINE static ArrayRef<Value>
computeParts(Translator &T, const llvm::Value *V) {
  Values Found;
  llvm::SaveAndRestore Deeper(T.S.Nesting, T.S.Nesting + 1);
  if (T.S.Nesting > MaxNesting)
    T.F.fail(TooDeep);
  if (auto *C = dyn_cast<llvm::Constant>(V))
    constantParts(T, C, Found);
  else
    undefinedParts(T, V->getType(), Found);
  ArrayRef<Value> Stored = T.F.copy<Value>(Found);
  // Anything else was computed here, which may not dominate the next user.
  if (llvm::all_of(Found, [&](Value P) { return isConstant(T.F.opcode(P)); }))
    T.S.Parts.setList(V, Stored);
  return Stored;
}

Value Translator::get(const llvm::Value *V) {
  if (Value Number = smallConstant(*this, V))
    return Number;
  Value Entry = S.Parts.lookup(V);
  if (!Entry)
    return computeParts(*this, V).front();
  return Entry.isLiteral() ? S.Parts.list(Entry).front() : Entry;
}

ArrayRef<Value> Translator::parts(const llvm::Value *V) {
  Value Entry = smallConstant(*this, V);
  if (!Entry && !(Entry = S.Parts.lookup(V)))
    return computeParts(*this, V);
  return Entry.isLiteral() ? S.Parts.list(Entry) : F.copy<Value>(Entry);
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
  S.Parts.setList(V, Parts.size() == 1 ? Parts : F.copy(Parts));
}

void Translator::set(const llvm::Value *V, Value Part) { S.Parts.set(V, Part); }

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

void Translator::forget(const llvm::Value *V) { S.Parts.erase(V); }
