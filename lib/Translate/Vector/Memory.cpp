//===- Memory.cpp - Contiguous loads and stores ---------------------------===//
//
// No access touches a byte outside its vector or in an inactive lane. SVE keeps
// padding out with a predicate, and Neon moves a partial register in pieces of
// 8, 4, 2 and 1 bytes.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::dyn_cast;
using llvm::Instruction;

static Value partAddress(Translator &T, const VectorLayout &L, Value Address,
                         unsigned I) {
  int64_t Offset = int64_t(I) * L.PartLanes * laneBytes(L);
  if (!Offset)
    return Address;
  return L.Scalable ? T.add(Address, scaled(T, L, Offset))
                    : offsetAddress(T, Address, Offset);
}

/// The Neon register whose lanes have \p Bytes bytes, floating point if it can
/// be, as those move to and from memory without a general register.
static Ty pieceRegister(Ty Part, unsigned Bytes) {
  return neonType(Bytes == 1 ? Element::Int : Element::Float, Bytes * 8,
                  registerBits(Part));
}

static VectorShape pieceShape(Ty Register) {
  return {element(Register), false, elementBits(Register), lanes(Register)};
}

static Value loadNeon(Translator &T, Ty Part, Value Address, unsigned Bytes,
                      unsigned Flags) {
  if (Bytes * 8 == registerBits(Part))
    return T.load(Part, Address, Flags);
  Value Result;
  for (unsigned Done = 0, Size; Done != Bytes; Done += Size) {
    Size = std::bit_floor(Bytes - Done);
    Ty Type = pieceRegister(Part, Size);
    Value Piece = loadLane(T, pieceShape(Type), offsetAddress(T, Address, Done),
                           Flags)[0];
    Result =
        Done ? T.node(Op::InsertLane, Type,
                      {T.bitcast(Result, Type), Piece, literal(Done / Size)})
             : Piece;
  }
  return T.bitcast(Result, Part);
}

static void storeNeon(Translator &T, Value V, Value Address, unsigned Bytes,
                      unsigned Flags) {
  if (Bytes * 8 == registerBits(T.type(V)))
    return T.store(V, Address, Flags);
  for (unsigned Done = 0, Size; Done != Bytes; Done += Size) {
    Size = std::bit_floor(Bytes - Done);
    Ty Type = pieceRegister(T.type(V), Size);
    storeLane(T, pieceShape(Type),
              extractLane(T, T.bitcast(V, Type), Done / Size),
              offsetAddress(T, Address, Done), Flags);
  }
}

/// The layout of the integers that stand in memory for the lanes of \p L.
static VectorLayout inMemory(Translator &T, const VectorLayout &L) {
  if (L.isExotic() && L.Scalable)
    return layoutIn(T, L.withBits(64).withCount(L.Count * L.wordsPerLane()),
                    L.Part);
  return L.isMask() && L.isVectorized() ? canonicalLayout(T, L.withBits(8)) : L;
}

static Vec governing(Translator &T, const VectorLayout &L, const Vec *Mask) {
  if (Mask)
    return activeLanes(T, L, *Mask);
  return mapParts(L, [&](unsigned I) { return usedLanes(T, L, I); });
}

static bool isWholeRegister(Translator &T, const VectorLayout &L,
                            Value Active) {
  return T.F.isConst(Active, -1) && laneBytes(L) * 8 == L.container();
}

Vec vec::loadLanes(Translator &T, const VectorLayout &L,
                   const VectorAccess &From, bool Signed) {
  if (VectorLayout Stored = inMemory(T, L); Stored.Bits != L.Bits) {
    Vec V = loadLanes(T, Stored, From);
    return L.isMask() ? lowBits(T, V) : Vec(L, V.Parts);
  }
  if (isScalar(L.Part)) {
    Vec V(L);
    for (unsigned I = 0; I != L.Count; ++I)
      V.Parts.append(
          loadLane(T, L, partAddress(T, L, From.Address, I), From.Flags));
    return V;
  }
  if (isNeon(L.Part))
    return mapParts(L, [&](unsigned I) {
      return loadNeon(T, L.Part, partAddress(T, L, From.Address, I),
                      L.lanesIn(I) * laneBytes(L), From.Flags);
    });
  Vec Active = governing(T, L, From.Mask);
  Op O = Signed && laneBytes(L) * 8 < L.container() ? Op::MaskedLoadSigned
                                                    : Op::MaskedLoad;
  return mapParts(L, [&](unsigned I) {
    Value Address = partAddress(T, L, From.Address, I);
    if (isWholeRegister(T, L, Active[I]))
      return T.load(L.Part, Address, From.Flags);
    return T.node(O, L.Part, {Active[I], Address, literal(laneBytes(L) * 8)},
                  From.Flags);
  });
}

void vec::storeLanes(Translator &T, const Vec &V, const VectorAccess &To) {
  if (VectorLayout Stored = inMemory(T, V); Stored.Bits != V.Bits)
    return storeLanes(T,
                      V.isMask() ? castIntegers(T, V, Stored, Extension::Sign)
                                 : Vec(Stored, V.Parts),
                      To);
  if (isScalar(V.Part)) {
    unsigned Size = partsPerLane(V);
    for (unsigned I = 0; I != V.Count; ++I)
      storeLane(T, V, ArrayRef(V.Parts).slice(I * Size, Size),
                partAddress(T, V, To.Address, I), To.Flags);
    return;
  }
  if (isNeon(V.Part)) {
    for (unsigned I = 0; I != V.NumParts; ++I)
      storeNeon(T, V[I], partAddress(T, V, To.Address, I),
                V.lanesIn(I) * laneBytes(V), To.Flags);
    return;
  }
  Vec Active = governing(T, V, To.Mask);
  for (unsigned I = 0; I != V.NumParts; ++I) {
    Value Address = partAddress(T, V, To.Address, I);
    if (isWholeRegister(T, V, Active[I]))
      T.store(V[I], Address, To.Flags);
    else
      T.node(Op::MaskedStore, Ty::None,
             {V[I], Active[I], Address, literal(laneBytes(V) * 8)}, To.Flags);
  }
}

/// Whether the instructions for \p L would fault on \p A, or misread its lanes.
static bool needsPacking(Translator &T, const VectorLayout &L,
                         const Access &A) {
  if (isBitPacked(L))
    return true;
  if (!T.has(Feature::StrictAlign))
    return false;
  unsigned Unit = isNeon(L.Part) ? std::bit_floor(L.lanesIn(0) * laneBytes(L))
                                 : std::min(std::bit_floor(laneBytes(L)), 16U);
  return A.Alignment.value() < Unit;
}

static bool masksByLanes(Translator &T, const VectorLayout &L) {
  return !L.isVectorized() || !T.has(Feature::SVE);
}

Vec vec::load(Translator &T, const VectorLayout &L, const VectorAccess &From,
              bool Signed) {
  if (needsPacking(T, L, From))
    return loadPacked(T, L, From);
  if (!From.Mask)
    return loadLanes(T, L, From, Signed);
  if (!masksByLanes(T, L))
    return loadLanes(T, sveLayout(T, L), From, Signed);
  // An inactive lane reads zeros from the stack instead.
  VectorLayout One = canonicalLayout(T, {L.Kind, false, L.Bits, 1});
  LaneArray Zero(
      T, splatVector(T, One, Lane(partsPerLane(L), T.constant(laneType(L), 0))),
      true);
  LaneArray Active(T, *From.Mask), Lanes(T, L);
  forEachLane(T, L, [&](Value Index) {
    Value Address = T.add(From.Address, T.mul(Index, laneBytes(L)));
    Address = T.select(Active.get(Index)[0], Address, Zero.address(T.i64(0)));
    Lanes.set(Index, loadLane(T, L, Address, From.Flags));
  });
  return Lanes.vector();
}

void vec::store(Translator &T, const Vec &V, const VectorAccess &To) {
  if (needsPacking(T, V, To))
    return storePacked(T, V, To);
  if (!To.Mask)
    return storeLanes(T, V, To);
  if (!masksByLanes(T, V))
    return storeLanes(T, inSve(T, V), To);
  Value Sink = T.stackTemporary(laneBytes(V), llvm::Align(16));
  LaneArray Active(T, *To.Mask), Lanes(T, V);
  forEachLane(T, V, [&](Value Index) {
    Value Address = T.add(To.Address, T.mul(Index, laneBytes(V)));
    storeLane(T, V, Lanes.get(Index),
              T.select(Active.get(Index)[0], Address, Sink), To.Flags);
  });
}

void riffle::loadVector(Translator &T, llvm::VectorType *VT, Value Address,
                        llvm::Align Alignment, unsigned Flags,
                        SmallVectorImpl<Value> &Out) {
  if (!checkVectorType(T.F, VT))
    return Out.push_back(T.undef(T.partTypes(VT).front()));
  VectorLayout L = canonicalLayout(T, VectorShape::of(VT));
  Out.append(canonical(T, load(T, L, {{Address, Alignment, Flags}})).Parts);
}

void riffle::storeVector(Translator &T, llvm::VectorType *VT,
                         ArrayRef<Value> Parts, Value Address,
                         llvm::Align Alignment, unsigned Flags) {
  if (checkVectorType(T.F, VT))
    store(T, {layoutIn(T, VectorShape::of(VT), T.type(Parts[0])), Parts},
          {{Address, Alignment, Flags}});
}

const Instruction *vec::wideningUser(const Instruction &Load) {
  const auto *Cast =
      Load.hasOneUse() ? dyn_cast<llvm::CastInst>(Load.user_back()) : nullptr;
  if (!Cast || llvm::isa<llvm::BitCastInst>(Cast) ||
      shapeOf(Cast).Bits <= shapeOf(&Load).Bits || shapeOf(Cast).isExotic())
    return nullptr;
  return Cast;
}

/// The first few users of \p V, so that no search of them takes long.
static SmallVector<const llvm::User *, 8> firstUsers(const llvm::Value *V) {
  SmallVector<const llvm::User *, 8> Users;
  if (V->hasUseList())
    for (auto U = V->user_begin(); U != V->user_end() && Users.size() != 8; ++U)
      Users.push_back(*U);
  return Users;
}

/// Whether \p User needs the sign of promoted lanes above them.
static bool readsSign(const llvm::User *User) {
  if (const auto *Compare = dyn_cast<llvm::ICmpInst>(User))
    return Compare->isSigned();
  if (const auto *Call = dyn_cast<llvm::IntrinsicInst>(User))
    return llvm::is_contained<unsigned>(
        {llvm::Intrinsic::abs, llvm::Intrinsic::smin, llvm::Intrinsic::smax,
         llvm::Intrinsic::vector_reduce_smin,
         llvm::Intrinsic::vector_reduce_smax},
        Call->getIntrinsicID());
  return llvm::is_contained<unsigned>({Instruction::SExt, Instruction::SIToFP,
                                       Instruction::AShr, Instruction::SDiv,
                                       Instruction::SRem},
                                      llvm::Operator::getOpcode(User));
}

bool vec::prefersSign(const Instruction &Load) {
  return Load.getType()->isIntOrIntVectorTy() &&
         llvm::any_of(firstUsers(&Load), readsSign);
}

/// Whether \p Mask is also applied to lanes of \p Bits bits.
static bool governsLanesOf(const llvm::Value *Mask, unsigned Bits) {
  return llvm::any_of(firstUsers(Mask), [&](const llvm::User *U) {
    const llvm::Value *Data = U->getType()->isVoidTy() ? U->getOperand(0) : U;
    return Data->getType()->getScalarSizeInBits() == Bits;
  });
}

/// The layout to load \p L into, if \p Cast is to widen it: SVE unpacks lanes
/// as it loads them.
static VectorLayout widenedLayout(Translator &T, const VectorLayout &L,
                                  const Instruction &Cast,
                                  const llvm::Value *Mask) {
  if (!T.has(Feature::SVE) || isBitPacked(L) || staysNarrow(T, Cast))
    return L;
  // Gathers and scatters extend their offsets from 32 bits.
  bool IsOffset =
      L.Bits <= 32 &&
      llvm::all_of(Cast.users(), llvm::IsaPred<llvm::GetElementPtrInst>);
  VectorLayout Wide =
      canonicalLayout(T, IsOffset ? L.withBits(32) : shapeOf(&Cast));
  VectorLayout Unpacked = layoutIn(T, L, sveType(L, Wide.container()));
  // More parts need the mask unpacked, which only pays if others share it.
  if (Wide.Bits == L.Bits || (Mask && Unpacked.NumParts != L.NumParts &&
                              !governsLanesOf(Mask, Wide.Bits)))
    return L;
  // Neon widens once for free.
  if (isNeon(Wide.Part) && (!L.isInteger() || Wide.NumParts > 1 ||
                            (!Mask && Wide.Bits < 4 * L.Bits)))
    return L;
  return Unpacked;
}

Vec vec::passThrough(Translator &T, const Vec &Loaded, const Vec &Mask,
                     const llvm::Value *Others) {
  const auto *C = dyn_cast<llvm::Constant>(Others);
  if (C && (llvm::isa<llvm::UndefValue>(C) || C->isNullValue()))
    return Loaded;
  return selectLanes(T, Mask, Loaded, operand(T, Others));
}

/// Where a load, a store or the like with pointer operand \p Index accesses.
static VectorAccess accessOf(Translator &T, const Instruction &I,
                             unsigned Index) {
  Value Address = T.get(I.getOperand(Index));
  if (const auto *Call = dyn_cast<llvm::CallBase>(&I))
    return {{Address, Call->getParamAlign(Index).valueOrOne()}};
  return {{Address, llvm::getLoadStoreAlignment(&I),
           I.isVolatile() ? unsigned(Writes) | Node::Ordered : 0}};
}

void vec::translateLoad(Translator &T, const Instruction &I) {
  VectorAccess From = accessOf(T, I, 0);
  if (loadStructures(T, I, From.Address))
    return;
  Vec Mask;
  if (llvm::isa<llvm::CallBase>(I))
    From.Mask = &(Mask = operand(T, I.getOperand(1)));
  VectorLayout L = canonicalLayout(T, shapeOf(&I));
  const Instruction *Cast = wideningUser(I);
  Vec V = load(
      T,
      Cast ? widenedLayout(T, L, *Cast, From.Mask ? I.getOperand(1) : nullptr)
           : L,
      From, prefersSign(I));
  T.set(&I, (From.Mask ? passThrough(T, V, Mask, I.getOperand(2)) : V).Parts);
}

void vec::translateStore(Translator &T, const Instruction &I) {
  VectorAccess To = accessOf(T, I, 1);
  if (storeStructures(T, I, To.Address))
    return;
  Vec Mask;
  if (llvm::isa<llvm::CallBase>(I))
    To.Mask = &(Mask = operand(T, I.getOperand(2)));
  store(T, operand(T, I.getOperand(0)), To);
}
