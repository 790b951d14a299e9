//===- Memory.cpp - Addresses, loads, stores and allocas ------------------===//

#include "riffle/Translate/Memory.h"
#include "State.h"
#include "riffle/Emit/TypeDepths.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/System.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using llvm::Align;
using llvm::dyn_cast;
using llvm::Type;
using llvm::TypeSize;

/// Relocations reach a symbol's own bytes, but nothing says that they reach
/// what lies far from it.
static bool isNearSymbol(const SymbolRef &S, uint64_t Offset) {
  auto *Variable = llvm::dyn_cast_if_present<llvm::GlobalVariable>(S.GV);
  return Variable && Offset < 1 << 20 && Variable->getValueType()->isSized() &&
         Offset <=
             allocSize(Variable->getDataLayout(), Variable->getValueType())
                 .getKnownMinValue();
}

Value riffle::offsetAddress(Builder &B, Value Address, int64_t Offset) {
  if (Offset == 0)
    return Address;
  if (B.F.is(Address, Op::Symbol)) {
    SymbolRef S = B.F.symbolOf(Address);
    S.Offset += uint64_t(Offset);
    if (isNearSymbol(S, S.Offset))
      return B.symbol(S);
  }
  return B.add(Address, Offset);
}

Access Access::at(Builder &B, uint64_t Offset) const {
  return {offsetAddress(B, Address, Offset),
          llvm::commonAlignment(Alignment, Offset), Flags};
}

Value riffle::sizeValue(Builder &B, TypeSize Size) {
  uint64_t N = Size.getKnownMinValue();
  return Size.isScalable() ? B.vscale(N) : B.i64(N);
}

namespace {

/// An address, with its constant terms kept for last so that accesses can fold
/// them.
class AddressSum {
public:
  AddressSum(Translator &T, Value Base) : T(T), Base(Base) {}

  void add(TypeSize Size, uint64_t Times = 1) {
    (Size.isScalable() ? Scaled : Fixed) += Size.getKnownMinValue() * Times;
  }
  void add(const llvm::Value *Index, TypeSize Stride);
  /// Keeps for last the constant that the base adds, if any.
  void postponeOffset() {
    if (auto Offset = T.F.constantOf(T.F.operand(Base, 1))) {
      Fixed += *Offset;
      Base = T.F.operand(Base, 0);
    }
  }
  Value finish() {
    Value Address = Scaled ? T.add(Base, T.vscale(Scaled)) : Base;
    return offsetAddress(T, Address, Fixed);
  }

private:
  Translator &T;
  Value Base;
  uint64_t Fixed = 0, Scaled = 0;
};

} // namespace

void AddressSum::add(const llvm::Value *Index, TypeSize Stride) {
  auto *Number = dyn_cast<llvm::ConstantInt>(Index);
  if (Number && Number->getBitWidth() <= 64)
    return add(Stride, Number->getSExtValue());
  Value X = Index->getType()->isIntegerTy(64)
                ? T.get(Index)
                : resizeInteger(T, integerOf(T, Index), 64, true).low();
  if (auto Known = T.F.constantOf(X))
    return add(Stride, *Known);
  if (T.F.is(X, Op::VScale) && !Stride.isScalable())
    return add(TypeSize::getScalable(Stride.getFixedValue()), T.F[X].Payload);
  Base = T.add(Base, T.mul(X, sizeValue(T, Stride)));
}

Value riffle::elementAddress(Translator &T, const llvm::GEPOperator &GEP) {
  Value Base = T.get(GEP.getPointerOperand());
  Type *Current = GEP.getSourceElementType();
  // The optimiser turns most constant indices into this form.
  if (GEP.getNumOperands() == 2 && Current->isIntegerTy(8))
    if (auto *Offset = dyn_cast<llvm::ConstantInt>(GEP.getOperand(1));
        Offset && Offset->getBitWidth() == 64)
      return offsetAddress(T, Base, Offset->getSExtValue());
  if (!checkDepth(T.F, Current))
    return Base;
  AddressSum Sum(T, Base);
  if (T.F.is(Base, Op::Add) && T.F[Base].Block == T.block() &&
      GEP.getPointerOperand()->hasOneUse())
    Sum.postponeOffset();
  for (auto *Index = GEP.idx_begin(); Index != GEP.idx_end(); ++Index) {
    if (Index == GEP.idx_begin()) {
      Sum.add(*Index, allocSize(T.DL, Current));
    } else if (auto *Struct = dyn_cast<llvm::StructType>(Current)) {
      unsigned Field = llvm::cast<llvm::ConstantInt>(*Index)->getZExtValue();
      if (Field)
        Sum.add(T.DL.getStructLayout(Struct)->getElementOffset(Field));
      Current = Struct->getElementType(Field);
    } else {
      bool IsPacked = Current->isVectorTy();
      Current = Current->getContainedType(0);
      Sum.add(*Index, IsPacked ? T.DL.getTypeStoreSize(Current)
                               : allocSize(T.DL, Current));
    }
  }
  return Sum.finish();
}

/// The most bytes, up to \p Count, that one instruction can access at \p Where.
static unsigned accessSize(const Builder &B, unsigned Count, Access Where) {
  unsigned Size = std::bit_floor(Count);
  return B.has(Feature::StrictAlign)
             ? std::min<uint64_t>(Size, Where.Alignment.value())
             : Size;
}

static Op loadOf(unsigned Bytes) {
  return Bytes == 1 ? Op::Load8 : Bytes == 2 ? Op::Load16 : Op::Load;
}

static Op storeOf(unsigned Bytes) {
  return Bytes == 1 ? Op::Store8 : Bytes == 2 ? Op::Store16 : Op::Store;
}

Value riffle::loadBytes(Builder &B, unsigned Count, Access From) {
  unsigned Size = accessSize(B, Count, From);

  Value Low = B.node(loadOf(Size), Size == 8 ? Ty::i64 : Ty::i32, From.Address,
                     From.Flags);
  if (Size == Count)
    return Low;
  Value High = loadBytes(B, Count - Size, From.at(B, Size));
  auto Widen = [&](Value V) {
    return B.extend(V, elementBits(B.type(V)), Count > 4 ? Ty::i64 : Ty::i32,
                    /*Signed=*/false);
  };
  Low = Widen(Low);
  return B.bitOr(Low, B.shl(Widen(High), 8 * Size));
}

void riffle::storeBytes(Builder &B, Value V, unsigned Count, Access To) {
  unsigned Size = accessSize(B, Count, To);

  B.node(storeOf(Size), Ty::None,
         {B.bitcast(V, Size == 8 ? Ty::i64 : Ty::i32), To.Address}, To.Flags);
  if (Size == Count)
    return;
  Value Rest = B.lshr(V, 8 * Size);
  storeBytes(B, Rest, Count - Size, To.at(B, Size));
}

/// Visits each member of an aggregate that has parts, with its place.
static void forEachMember(Translator &T, Type *Whole, Access Where,
                          llvm::function_ref<void(Type *, Access)> Visit) {
  auto Member = [&](Type *Inner, TypeSize Offset) {
    Access Place = Where.at(T, Offset.getKnownMinValue());
    if (Offset.isScalable())
      Place.Address = T.add(Where.Address, sizeValue(T, Offset));
    Visit(Inner, Place);
  };
  if (T.partTypes(Whole).empty() || T.F.failed())
    return;
  if (auto *Struct = dyn_cast<llvm::StructType>(Whole)) {
    const llvm::StructLayout *Layout = T.DL.getStructLayout(Struct);
    for (unsigned I = 0; I != Struct->getNumElements(); ++I)
      Member(Struct->getElementType(I), Layout->getElementOffset(I));
    return;
  }
  Type *Inner = Whole->getArrayElementType();
  TypeSize Stride = allocSize(T.DL, Inner);
  for (uint64_t I = 0; I != Whole->getArrayNumElements(); ++I)
    Member(Inner, Stride * I);
}

/// Whether a float must take a detour through an aligned temporary.
static bool isMisaligned(const Builder &B, Ty Part, Access Where) {
  return B.has(Feature::StrictAlign) && isScalar(Part) &&
         Where.Alignment.value() < elementBits(Part) / 8;
}

static Access temporaryFor(Translator &T, Ty Part) {
  Align Size(elementBits(Part) / 8);
  return {T.stackTemporary(Size.value(), Size), Size};
}

void riffle::loadValue(Translator &T, Type *Whole, Access From,
                       SmallVectorImpl<Value> &Out) {
  if (Whole->isAggregateType())
    return forEachMember(T, Whole, From, [&](Type *Member, Access Place) {
      loadValue(T, Member, Place, Out);
    });
  ArrayRef<Ty> Types = T.partTypes(Whole);
  if (T.F.failed())
    return undefinedParts(T, Whole, Out);
  if (auto *Vector = dyn_cast<llvm::VectorType>(Whole))
    return loadVector(T, Vector, From.Address, From.Alignment, From.Flags, Out);
  if (!Whole->isIntOrPtrTy()) {
    if (isMisaligned(T, Types[0], From)) {
      Access Copy = temporaryFor(T, Types[0]);
      copyMemory(T, Copy, From, Copy.Alignment.value());
      From = Copy;
    }
    return Out.push_back(T.load(Types[0], From.Address, From.Flags));
  }
  unsigned Bits = integerBits(Whole), Bytes = (Bits + 7) / 8;
  for (unsigned Done = 0; Done < Bytes; Done += 8) {
    Value Word = loadBytes(T, std::min(Bytes - Done, 8U), From.at(T, Done));
    Out.push_back(Bits == 1 ? T.bitAnd(Word, 1) : T.bitcast(Word, Types[0]));
  }
}

void riffle::storeValue(Translator &T, Type *Whole, ArrayRef<Value> Parts,
                        Access To) {
  if (T.F.failed())
    return;
  if (Whole->isAggregateType())
    return forEachMember(T, Whole, To, [&](Type *Member, Access Place) {
      size_t Count = T.partTypes(Member).size();
      storeValue(T, Member, Parts.take_front(Count), Place);
      Parts = Parts.drop_front(Count);
    });
  if (auto *Vector = dyn_cast<llvm::VectorType>(Whole))
    return storeVector(T, Vector, Parts, To.Address, To.Alignment, To.Flags);
  if (!Whole->isIntOrPtrTy()) {
    Ty Part = T.type(Parts[0]);
    if (!isMisaligned(T, Part, To))
      return T.store(Parts[0], To.Address, To.Flags);
    Access Copy = temporaryFor(T, Part);
    T.store(Parts[0], Copy.Address);
    return copyMemory(T, To, Copy, Copy.Alignment.value());
  }
  unsigned Bits = integerBits(Whole);
  for (auto [I, Word] : llvm::enumerate(Parts)) {
    unsigned Here = std::min<unsigned>(Bits - 64 * I, 64);
    // llc's loads count on zeros in the rest of the last byte.
    Value Clean =
        Here % 8 && Bits != 1 ? T.extendInReg(Word, Here, false) : Word;
    storeBytes(T, Clean, (Here + 7) / 8, To.at(T, 8 * I));
  }
}

static unsigned accessFlags(bool IsVolatile) {
  return IsVolatile ? Writes | unsigned(Node::Ordered) : 0;
}

/// \p Address, for an access of \p Bytes. Fields too far
/// into a large object share one base nearer to them, which is computed where
/// the object's address is.
static Value withinReach(Translator &T, Value Address, unsigned Bytes) {
  Function &F = T.F;

  if (!F.is(Address, Op::Add) || !F.is(F.operand(Address, 1), Op::Const))
    return Address;
  Value Base = F.operand(Address, 0);
  int64_t Offset = F[F.operand(Address, 1)].Payload;
  if (Offset < 4096 * Bytes || Offset >= 1 << 24 || isConstant(F.opcode(Base)))
    return Address;

  Builder Placer(F);
  BlockId Home = F[Base].Block;
  if (Home != T.block()) {
    // Nothing may come between a call and its Invoke.
    if (F.is(F[Home].Last, Op::Invoke))
      return Address;
    Placer.insertBefore(F[Home].Last);
  }
  Value &Near = T.S.FarBases[{Base.index(), Offset & -4096}];
  if (!Near)
    Near = (Home == T.block() ? T : Placer)
               .node(Op::Add, Ty::i64, {Base, T.i64(Offset & -4096)});
  return T.node(Op::Add, Ty::i64, {Near, T.i64(Offset & 4095)});
}

/// The type to which the users of \p Load would sign-extend it, or Ty::None.
/// Selection folds the extension into a load only if it is the only user.
static Ty signExtendedType(const llvm::LoadInst &Load) {
  if (Load.hasOneUse() || Load.isVolatile())
    return Ty::None;
  bool IsNarrow = !Load.getType()->isIntegerTy(32);
  Ty Wanted = Ty::None;
  for (const llvm::User *User : Load.users()) {
    auto *Compare = dyn_cast<llvm::ICmpInst>(User);
    if (llvm::isa<llvm::ZExtInst>(User))
      return Ty::None;
    if (llvm::isa<llvm::SExtInst>(User))
      Wanted = std::max(Wanted, scalarPartType(User->getType()));
    else if (Compare && Compare->isSigned() && IsNarrow)
      Wanted = std::max(Wanted, Ty::i32);
  }
  return Wanted;
}

/// The bytes of \p Whole if one plain instruction accesses it, or else zero.
static unsigned singleAccessBytes(const Builder &B, const Type *Whole) {
  Ty Part = scalarPartType(Whole);
  if (Part == Ty::None || B.has(Feature::StrictAlign))
    return 0;
  unsigned Bits = isInteger(Part) ? integerBits(Whole) : elementBits(Part);
  return std::has_single_bit(Bits) ? Bits / 8 : 0;
}

void riffle::translateLoad(Translator &T, const llvm::LoadInst &Load) {
  Type *Whole = Load.getType();
  if (Load.isAtomic())
    return translateAtomic(T, Load);
  if (Whole->isVectorTy())
    return translateVector(T, Load);
  Value Address = T.get(Load.getPointerOperand());
  unsigned Flags = accessFlags(Load.isVolatile());
  unsigned Bytes = singleAccessBytes(T, Whole);
  if (!Bytes) {
    Values Parts;
    loadValue(T, Whole, {Address, Load.getAlign(), Flags}, Parts);
    return T.set(&Load, Parts);
  }
  Ty Part = scalarPartType(Whole);
  Value V = T.node(Part == Ty::i32 ? loadOf(Bytes) : Op::Load, Part,
                   withinReach(T, Address, Bytes), Flags);
  if (Ty To = Part == Ty::i32 ? signExtendedType(Load) : Ty::None;
      To != Ty::None) {
    V = T.extend(V, 8 * Bytes, To, /*Signed=*/true);
    // Builder::bitcast would give the load itself.
    if (To == Ty::i64)
      V = T.node(Op::Bitcast, Ty::i32, V);
  }
  T.set(&Load, V);
}

void riffle::translateStore(Translator &T, const llvm::StoreInst &Store) {
  const llvm::Value *Stored = Store.getValueOperand();
  Type *Whole = Stored->getType();
  if (Store.isAtomic())
    return translateAtomic(T, Store);
  if (Whole->isVectorTy())
    return translateVector(T, Store);
  Value Address = T.get(Store.getPointerOperand());
  unsigned Flags = accessFlags(Store.isVolatile());
  unsigned Bytes = singleAccessBytes(T, Whole);
  if (!Bytes)
    return storeValue(T, Whole, T.parts(Stored),
                      {Address, Store.getAlign(), Flags});
  T.node(Whole->isIntegerTy() ? storeOf(Bytes) : Op::Store, Ty::None,
         {T.get(Stored), withinReach(T, Address, Bytes)}, Flags);
}

void riffle::translateAlloca(Translator &T, const llvm::AllocaInst &Alloca) {
  if (!checkDepth(T.F, Alloca.getAllocatedType()))
    return;
  TypeSize Size = allocSize(T.DL, Alloca.getAllocatedType());
  if (Size.isScalable() && !T.has(Feature::SVE))
    return T.unsupported(Alloca, "a scalable type needs SVE; add +sve to the "
                                 "features");
  if (Alloca.isSwiftError() || Alloca.isUsedWithInAlloca())
    return T.unsupported(Alloca, "swifterror and inalloca are not supported; "
                                 "use an ordinary alloca");
  // The scalable part of the frame is aligned to 16 bytes only.
  auto *Count = dyn_cast<llvm::ConstantInt>(Alloca.getArraySize());
  if (Count && T.S.Block == &T.F.IR->front() &&
      !(Size.isScalable() && Alloca.getAlign() > 16)) {
    uint64_t Bytes = llvm::SaturatingMultiply(Size.getKnownMinValue(),
                                              Count->getLimitedValue());
    if (Bytes >> 48)
      return T.unsupported(Alloca, "it is larger than the address space");
    // Distinct objects have distinct addresses.
    T.set(&Alloca, T.stackTemporary(std::max<uint64_t>(Bytes, 1),
                                    Alloca.getAlign(), Size.isScalable()));
    T.F.Objects.back().MayOverflow =
        T.F.Frame.Guard >= 0 && mayOverflow(Alloca);
    return;
  }
  Value Times =
      resizeInteger(T, integerOf(T, Alloca.getArraySize()), 64, false).low();
  T.set(&Alloca, allocateDynamically(T, T.mul(Times, sizeValue(T, Size)),
                                     Alloca.getAlign()));
}
