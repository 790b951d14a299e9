//===- CallingConvention.cpp - Where arguments and results go -------------===//
//
// Arm's procedure call standard speaks of C types, and clang encodes its
// decisions in IR types. This file gives every IR type the place that llc does:
//
//   struct          each member is an argument of its own
//   array           if all members have one type, a block: all in consecutive
//                   registers, or all packed on the stack, or (scalable) all by
//                   one pointer. Integers of up to 32 bits form no block.
//   i65 and wider   starts at an even register or a 16-byte boundary
//   scalable        in z0-z7 or p0-p3 if named, else by pointer
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "riffle/Emit/TypeDepths.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/DataLayout.h"

using namespace riffle;
using llvm::Align;
using llvm::Attribute;
using llvm::AttributeList;
using llvm::Type;
namespace CallingConv = llvm::CallingConv;

AbiAttributes::AbiAttributes(Translator &T, AttributeList Own,
                             AttributeList Callee)
    : Own(Own), Callee(Callee),
      Facts(attributeFacts(T.S, Own) |
            (Callee.isEmpty() ? 0 : attributeFacts(T.S, Callee))) {}

Attribute AbiAttributes::find(unsigned Index, Attribute::AttrKind Kind) const {
  if (isPlain())
    return {};
  Attribute Found = Own.getAttributeAtIndex(Index, Kind);
  return Found.isValid() ? Found : Callee.getAttributeAtIndex(Index, Kind);
}

/// Visits the members of \p Whole that are no aggregates.
static void forEachLeaf(Translator &T, Type *Whole,
                        llvm::function_ref<void(Type *)> Visit) {
  if (T.partTypes(Whole).empty() || T.F.failed())
    return;
  if (Whole->isStructTy()) {
    for (Type *Member : Whole->subtypes())
      forEachLeaf(T, Member, Visit);
  } else if (Whole->isArrayTy()) {
    for (uint64_t I = 0; I != Whole->getArrayNumElements(); ++I)
      forEachLeaf(T, Whole->getArrayElementType(), Visit);
  } else {
    Visit(Whole);
  }
}

void riffle::pieceTypes(Translator &T, Type *Whole, SmallVectorImpl<Ty> &Out) {
  if (Ty Part = wholeRegister(T, Whole); Part != Ty::None)
    return Out.push_back(Part);
  forEachLeaf(T, Whole, [&](Type *Leaf) {
    if (auto *Vector = llvm::dyn_cast<llvm::VectorType>(Leaf))
      vectorAbiTypes(T.F, Vector, Out);
    else
      llvm::append_range(Out, T.partTypes(Leaf));
  });
}

void riffle::toPieces(Translator &T, const llvm::Value *V,
                      const AbiAttributes &Attrs, unsigned Index,
                      SmallVectorImpl<Value> &Out) {
  Type *Whole = V->getType();
  if (Attrs.isPlain() && wholeRegister(T, Whole) != Ty::None)
    return Out.push_back(Whole->isVectorTy() ? T.canonicalParts(V).front()
                                             : T.get(V));
  ArrayRef<Value> Parts = T.parts(V);
  if (Whole->isIntegerTy() && !Attrs.isPlain()) {
    bool Signed = Attrs.has(Index, Attribute::SExt);
    if (Signed || Attrs.has(Index, Attribute::ZExt)) {
      unsigned Bits = Parts.size() * elementBits(T.type(Parts[0]));
      return Out.append(resizeInteger(T, integerOf(T, V), Bits, Signed).Parts);
    }
  }

  forEachLeaf(T, Whole, [&](Type *Leaf) {
    size_t Count = Leaf == Whole ? Parts.size() : T.partTypes(Leaf).size();
    if (auto *Vector = llvm::dyn_cast<llvm::VectorType>(Leaf))
      vectorToAbi(T, Vector, Parts.take_front(Count), Out);
    else
      llvm::append_range(Out, Parts.take_front(Count));
    Parts = Parts.drop_front(Count);
  });
}

void riffle::setFromPieces(Translator &T, const llvm::Value *V,
                           ArrayRef<Value> &Pieces) {
  if (wholeRegister(T, V->getType()) != Ty::None &&
      !V->getType()->isIntegerTy(1))
    return T.set(V, Pieces.consume_front());
  Values Parts;
  forEachLeaf(T, V->getType(), [&](Type *Leaf) {
    SmallVector<Ty, 16> Types;
    pieceTypes(T, Leaf, Types);
    ArrayRef<Value> Own = Pieces.take_front(Types.size());
    Pieces = Pieces.drop_front(Types.size());
    if (auto *Vector = llvm::dyn_cast<llvm::VectorType>(Leaf))
      vectorFromAbi(T, Vector, Own, Parts, Leaf != V->getType());
    else if (Leaf->isIntegerTy(1))
      Parts.push_back(T.bitAnd(Own[0], 1));
    else
      llvm::append_range(Parts, Own);
  });
  T.set(V, Parts);
}

unsigned riffle::indirectStride(Ty Piece) {
  return isPredicate(Piece) ? 2 : lanes(Piece) * elementBits(Piece) / 8;
}

static bool isUnpacked(Ty Piece) {
  return isSve(Piece) && elementBits(Piece) != containerBits(Piece);
}

Value riffle::loadIndirect(Builder &B, Ty Piece, Value Address,
                           unsigned Index) {
  Address = B.add(Address, B.vscale(Index * indirectStride(Piece)));
  if (isUnpacked(Piece))
    return B.bitcast(
        B.node(Op::MaskedLoad, integerType(Piece),
               {B.allTrue(Piece), Address, Value::literal(elementBits(Piece))}),
        Piece);
  return B.bitcast(B.load(isPredicate(Piece) ? Ty::nxv16i1 : Piece, Address),
                   Piece);
}

void riffle::storeIndirect(Builder &B, Value Piece, Value Address,
                           unsigned Index) {
  Ty Type = B.type(Piece);
  Address = B.add(Address, B.vscale(Index * indirectStride(Type)));
  if (isUnpacked(Type))
    B.node(Op::MaskedStore, Ty::None,
           {B.bitcast(Piece, integerType(Type)), B.allTrue(Type), Address,
            Value::literal(elementBits(Type))});
  else
    B.store(isPredicate(Type) ? B.bitcast(Piece, Ty::nxv16i1) : Piece, Address);
}

Value riffle::incomingAddress(Translator &T, uint64_t Offset, uint64_t Bytes) {
  return T.frameAddress(T.F.addObject({FrameObject::Incoming,
                                       llvm::commonAlignment(Align(16), Offset),
                                       Bytes, int64_t(Offset)}));
}

static unsigned registerLimit(Bank B) {
  return B == PredicateBank ? 4 : NumArgumentRegs;
}

static Bank bankOf(Ty Piece) { return bankOf(regKind(Piece)); }

static unsigned pieceBytes(Ty Piece) {
  return lanes(Piece) * elementBits(Piece) / 8;
}

SignatureBuilder::SignatureBuilder(Translator &T, Signature &Sig,
                                   CallingConv::ID CC, bool IsVariadic)
    : T(T), Sig(Sig), CC(CC),
      HasExtraRegisters(CC == CallingConv::PreserveNone && !IsVariadic) {}

bool SignatureBuilder::setResult(ArrayRef<Ty> Pieces) {
  unsigned Next[NumBanks] = {};
  for (Ty Piece : Pieces) {
    Bank B = ::bankOf(Piece);
    if (Next[B] == registerLimit(B)) {
      Sig.Results.clear();
      return false;
    }
    Sig.Results.push_back({.Piece = Piece, .R = makeReg(B, Next[B]++)});
  }
  return true;
}

void SignatureBuilder::setResult(Type *Whole) {
  if (Whole->isVoidTy())
    return;
  SmallVector<Ty, 16> Pieces;
  pieceTypes(T, Whole, Pieces);
  if (setResult(Pieces))
    return;
  Sig.ResultInMemory = true;
  if (!addExtraRegister(Ty::i64))
    Sig.Arguments.push_back({.Piece = Ty::i64, .R = ResultAddress});
  Sig.Used.insert(Sig.Arguments.back().R);
}

/// The first of \p Count free argument registers, or None.
Reg SignatureBuilder::takeRegisters(Bank B, unsigned Count) {
  unsigned First = std::countr_one(Sig.Used[B]);
  if (First + Count > registerLimit(B))
    return Reg::None;
  Sig.Used[B] |= maskOf(First, First + Count - 1);
  return makeReg(B, First);
}

bool SignatureBuilder::addExtraRegister(Ty Piece) {
  static constexpr uint8_t Order[] = {20, 21, 22, 23, 24, 25, 26, 27,
                                      28, 0,  1,  2,  3,  4,  5,  6,
                                      7,  10, 11, 12, 13, 14, 9,  15};
  if (!HasExtraRegisters || ::bankOf(Piece) != GeneralBank)
    return false;
  auto *Free = llvm::find_if(
      Order, [&](unsigned N) { return !Sig.Used.contains(xReg(N)); });
  if (Free == std::end(Order))
    return false;
  Sig.Used.insert(xReg(*Free));
  Sig.Arguments.push_back({.Piece = Piece, .R = xReg(*Free)});
  return true;
}

void SignatureBuilder::addToStack(Location L, uint64_t Bytes, Align Alignment) {
  L.Offset = llvm::alignTo(Sig.StackBytes, Alignment);
  Sig.StackBytes = L.Offset + Bytes;
  Sig.Arguments.push_back(L);
}

/// Places \p L in the next register of its bank, or in a stack slot.
void SignatureBuilder::addWord(Location L) {
  L.R = takeRegisters(::bankOf(L.held()), 1);
  if (!L.isOnStack())
    return Sig.Arguments.push_back(L);
  if (isScalable(L.held()))
    return addWord({.K = Location::Indirect, .Piece = L.Piece});
  unsigned Slot = std::max(pieceBytes(L.held()), 8U);
  addToStack(L, Slot, Align(Slot));
}

void SignatureBuilder::addPiece(Ty Piece) { addWord({.Piece = Piece}); }

bool SignatureBuilder::isFull(Bank B) const {
  return unsigned(std::countr_one(Sig.Used[B])) >= registerLimit(B);
}

void SignatureBuilder::alignForPair() {
  if (std::countr_one(Sig.Used[GeneralBank]) % 2)
    takeRegisters(GeneralBank, 1);
  if (isFull(GeneralBank))
    Sig.StackBytes = llvm::alignTo(Sig.StackBytes, 16);
}

void SignatureBuilder::addLeaves(Type *Whole, bool IsNamed) {
  bool IsSmall =
      Whole->isIntegerTy(1) || Whole->isIntegerTy(8) || Whole->isIntegerTy(16);
  forEachLeaf(T, Whole, [&](Type *Leaf) {
    SmallVector<Ty, 16> Pieces;
    pieceTypes(T, Leaf, Pieces);
    for (auto [I, Piece] : llvm::enumerate(Pieces)) {
      if (!IsSmall && addExtraRegister(Piece))
        continue;
      bool ByPointer =
          isScalable(Piece) && (!IsNamed || isFull(::bankOf(Piece)));
      Location L{ByPointer ? Location::Indirect : Location::Direct, Piece};
      // llc does this even if the word is a pointer to the piece.
      if (I == 0 && Pieces.size() > 1 && L.held() == Ty::i64)
        alignForPair();
      addWord(L);
    }
  });
}

/// The one type of all members of \p Whole if they form a block, or null.
static Type *blockMember(Translator &T, Type *Whole) {
  if (auto *Vector = llvm::dyn_cast<llvm::ScalableVectorType>(Whole)) {
    uint64_t Bits = Vector->getPrimitiveSizeInBits().getKnownMinValue();
    return Bits > 128 ? Whole : nullptr;
  }
  if (!Whole->isArrayTy())
    return nullptr;
  Type *Member = nullptr;
  bool Same = true;
  forEachLeaf(T, Whole, [&](Type *Leaf) {
    if (Leaf->isPtrOrPtrVectorTy())
      Leaf = T.DL.getIntPtrType(Leaf);
    Same &= !Member || Member == Leaf;
    Member = Leaf;
  });
  return Same ? Member : nullptr;
}

bool SignatureBuilder::addBlock(Type *Whole, Attribute StackAlign,
                                bool IsNamed) {
  Type *Member = blockMember(T, Whole);
  if (!Member || T.F.failed())
    return false;
  SmallVector<Ty, 16> Pieces;
  pieceTypes(T, Whole, Pieces);
  Ty Piece = Pieces[0];
  Bank B = ::bankOf(Piece);
  if (Piece == Ty::i32 || (HasExtraRegisters && B == GeneralBank))
    return false;

  bool InRegisters = IsNamed || !isScalable(Piece);
  if (Reg First = InRegisters ? takeRegisters(B, Pieces.size()) : Reg::None;
      First != Reg::None) {
    for (unsigned I = 0; I != Pieces.size(); ++I)
      Sig.Arguments.push_back(
          {.Piece = Piece, .R = makeReg(B, number(First) + I)});
    return true;
  }
  if (isScalable(Piece)) {
    addWord({.K = Location::Indirect,
             .Piece = Piece,
             .Count = uint32_t(Pieces.size())});
    return true;
  }
  Sig.Used[B] |= maskOf(0, NumArgumentRegs - 1);
  Align Wanted = StackAlign.isValid() ? *StackAlign.getStackAlignment()
                                      : T.DL.getABITypeAlign(Member);
  Align Alignment = std::clamp(Wanted, Align(8), Align(16));
  for (size_t I = 0; I != Pieces.size(); ++I)
    addToStack({.Piece = Piece}, pieceBytes(Piece), I ? Align(1) : Alignment);
  return true;
}

void SignatureBuilder::addByValue(Type *Pointee, const AbiAttributes &Attrs,
                                  unsigned Index) {
  if (!checkDepth(T.F, Pointee))
    return;
  if (Pointee->isScalableTy() || HasExtraRegisters)
    return T.F.fail("byval cannot pass a scalable type, or to a preserve_none "
                    "function; pass a pointer to a copy");
  Attribute Slot = Attrs.find(Index, Attribute::StackAlignment);
  Attribute Source = Attrs.find(Index, Attribute::Alignment);
  Location L{.K = Location::ByValue, .Piece = Ty::i64};
  L.Alignment = Source.isValid() ? *Source.getAlignment() : Align(1);
  L.Bytes = T.DL.getTypeAllocSize(Pointee);
  Align Wanted = Slot.isValid()     ? *Slot.getStackAlignment()
                 : Source.isValid() ? L.Alignment
                                    : T.DL.getABITypeAlign(Pointee);
  addToStack(L, llvm::alignTo(std::max<uint64_t>(L.Bytes, 8), 8),
             std::max(Wanted, Align(8)));
}

void SignatureBuilder::addArgument(Type *Whole, const AbiAttributes &Attrs,
                                   unsigned Index, bool IsNamed) {
  Ty Part = wholeRegister(T, Whole);
  if (Part != Ty::None && Attrs.isPlain() && !HasExtraRegisters &&
      (IsNamed || !isScalable(Part)))
    return addPiece(Part);

  for (auto Kind :
       {Attribute::SwiftSelf, Attribute::SwiftError, Attribute::SwiftAsync,
        Attribute::InAlloca, Attribute::Preallocated})
    if (Attrs.has(Index, Kind))
      return T.F.fail("the parameter attribute " +
                      Attribute::getNameFromAttrKind(Kind) +
                      " is not supported; pass an ordinary argument");
  if (Attribute ByVal = Attrs.find(Index, Attribute::ByVal); ByVal.isValid())
    return addByValue(ByVal.getValueAsType(), Attrs, Index);

  Reg Special = Attrs.has(Index, Attribute::Nest)        ? xReg(15)
                : Attrs.has(Index, Attribute::StructRet) ? ResultAddress
                                                         : Reg::None;
  if (Special != Reg::None && Part != Ty::None && !HasExtraRegisters &&
      !Sig.Used.contains(Special)) {
    Sig.Used.insert(Special);
    return Sig.Arguments.push_back({.Piece = Part, .R = Special});
  }
  if (!addBlock(Whole, Attrs.find(Index, Attribute::StackAlignment), IsNamed))
    addLeaves(Whole, IsNamed);
}

void SignatureBuilder::finish() {
  bool UsesSve = false, UsesFloat = false;
  for (ArrayRef<Location> List :
       {ArrayRef(Sig.Arguments), ArrayRef(Sig.Results)})
    for (const Location &L : List) {
      UsesSve |= isScalable(L.held());
      UsesFloat |= ::bankOf(L.held()) == VectorBank;
    }
  if (UsesFloat && !T.has(Feature::FP))
    T.F.fail("passing floating-point values needs their registers; add "
             "+fp-armv8 to the features");
  if (Sig.StackBytes >= 1U << 30)
    T.F.fail("the arguments take over 1 GiB of stack; pass them by pointer");

  Sig.VariantConvention = UsesSve;
  switch (CC) {
  case CallingConv::C:
  case CallingConv::Fast:
  case CallingConv::Cold:
  case CallingConv::CXX_FAST_TLS:
  case CallingConv::Swift:
    Sig.Keeps = UsesSve ? SveConvention : BaseConvention;
    break;
  case CallingConv::AArch64_SVE_VectorCall:
    Sig.Keeps = SveConvention;
    Sig.VariantConvention = true;
    break;
  case CallingConv::AArch64_VectorCall:
    Sig.Keeps = VectorConvention;
    Sig.VariantConvention = true;
    break;
  case CallingConv::PreserveAll:
    Sig.Keeps.Low64 = Sig.Keeps.Low128 = maskOf(8, 31);
    [[fallthrough]];
  case CallingConv::PreserveMost:
    Sig.Keeps.Whole[GeneralBank] |= maskOf(9, 15);
    break;
  case CallingConv::PreserveNone:
    Sig.Keeps = {{{maskOf(FramePointer), 0, 0}}, 0, 0};
    break;
  default:
    T.F.fail("calling convention " + Twine(CC) +
             " is not supported; use the C convention");
  }
}
