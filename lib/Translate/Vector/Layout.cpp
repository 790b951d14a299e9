//===- Layout.cpp - Layouts, constants and the calling convention ---------===//
//
// Chooses the registers for each vector type, within a function and in calls.
//
//===----------------------------------------------------------------------===//

#include "Vec.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/Support/raw_ostream.h"
#include <algorithm>

using namespace riffle;
using namespace riffle::vec;
using llvm::cast;
using llvm::dyn_cast;

VectorShape VectorShape::of(const llvm::Type *VectorTy) {
  const auto *VT = cast<llvm::VectorType>(VectorTy);
  const llvm::Type *E = VT->getElementType();
  VectorShape S{Element::Int, VT->getElementCount().isScalable(), 64,
                VT->getElementCount().getKnownMinValue()};
  if (const auto *Integer = dyn_cast<llvm::IntegerType>(E)) {
    S.Bits = Integer->getBitWidth();
  } else if (!E->isPointerTy()) {
    S.Kind = E->isBFloatTy() ? Element::BFloat : Element::Float;
    S.Bits = E->getPrimitiveSizeInBits().getKnownMinValue();
  }
  return S;
}

static Ty after(Ty First, unsigned Steps) {
  return Ty(unsigned(First) + Steps);
}

Ty vec::laneType(VectorShape S) {
  if (S.isInteger())
    return S.Bits > 32 ? Ty::i64 : Ty::i32;
  if (S.Bits == 16)
    return S.Kind == Element::BFloat ? Ty::bf16 : Ty::f16;
  return S.Bits == 32 ? Ty::f32 : S.Bits == 64 ? Ty::f64 : Ty::f128;
}

unsigned vec::partsPerLane(VectorShape S) {
  return S.isInteger() ? S.wordsPerLane() : 1;
}

Ty vec::sveType(VectorShape S, unsigned Container) {
  if (S.isInteger())
    return S.isMask() ? predicateType(Container) : sveIntegerType(Container);
  Ty Packed = S.Bits == 64                ? Ty::nxv2f64
              : S.Bits == 32              ? Ty::nxv4f32
              : S.Kind == Element::BFloat ? Ty::nxv8bf16
                                          : Ty::nxv8f16;
  return after(Packed, std::countr_zero(Container) - std::countr_zero(S.Bits));
}

Ty vec::neonType(Element Kind, unsigned Bits, unsigned RegisterBits) {
  Ty Short = Kind == Element::Int
                 ? after(Ty::v8i8, 2 * std::countr_zero(Bits / 8))
             : Bits == 64              ? Ty::v1f64
             : Bits == 32              ? Ty::v2f32
             : Kind == Element::BFloat ? Ty::v4bf16
                                       : Ty::v4f16;
  return after(Short, RegisterBits > 64);
}

/// The container in which the lanes of \p S would just fill \p RegisterBits.
static unsigned fillingContainer(VectorShape S, unsigned RegisterBits) {
  return std::clamp(RegisterBits >> std::bit_width(S.Count - 1),
                    leastContainer(S.Bits), 64U);
}

static Ty canonicalPart(const Subtarget &Target, VectorShape S) {
  if (S.Scalable)
    return S.isExotic() ? Ty::nxv2i64 : sveType(S, fillingContainer(S, 128));
  bool HasNeon = Target.has(Feature::Neon), HasSve = Target.has(Feature::SVE);
  if (S.isExotic() || (!HasNeon && !HasSve))
    return laneType(S);
  unsigned Widest = HasSve ? 128 * Target.MinVScale : 128;
  unsigned Container =
      S.isMask() ? fillingContainer(S, Widest) : leastContainer(S.Bits);
  unsigned Total = Container * S.Count;
  if (!HasNeon || (Widest > 128 && Total > 128))
    return sveType(S, Container);
  return neonType(S.Kind, Container, Total);
}

VectorLayout::VectorLayout(const Subtarget &Target, VectorShape S)
    : VectorLayout(Target, S, canonicalPart(Target, S)) {}

VectorLayout::VectorLayout(const Subtarget &Target, VectorShape S, Ty Part)
    : VectorShape(S), Part(Part), PartLanes(lanes(Part)) {
  if (!Scalable && isScalable(Part))
    PartLanes *= Target.MinVScale;
  unsigned Slots = Count;
  if (isExotic())
    Slots *= Scalable ? wordsPerLane() : partsPerLane(S);
  NumParts = (Slots + PartLanes - 1) >> std::countr_zero(PartLanes);
}

bool vec::checkVectorType(Function &F, const llvm::Type *VT) {
  VectorShape S = VectorShape::of(VT);
  auto refuse = [&](const Twine &Why) {
    std::string Name;
    llvm::raw_string_ostream(Name) << *VT;
    F.fail("the type " + Name + Why);
    return false;
  };
  if (S.isTooLarge())
    return refuse(" is past the limit of " + Twine(MaxVectorLanes) +
                  " lanes of up to 64 bits; use a loop over smaller vectors");
  if (S.Scalable && !F.has(Feature::SVE))
    return refuse(" needs SVE; add +sve to the target features");
  if (!S.isInteger() && S.Bits != 16 && S.Bits != 32 && S.Bits != 64 &&
      !VT->getScalarType()->isFP128Ty())
    return refuse(" has elements that AArch64 lacks; use fp128");
  return true;
}

/// The shape of \p VT or, once it has failed the function, a harmless one.
static VectorShape checkedShape(Function &F, const llvm::Type *VT) {
  if (checkVectorType(F, VT))
    return VectorShape::of(VT);
  return {Element::Int, false, 64, 1};
}

void riffle::vectorPartTypes(Function &F, llvm::VectorType *VT,
                             SmallVectorImpl<Ty> &Out) {
  VectorLayout L(F.Target, checkedShape(F, VT));
  Out.append(L.NumParts, L.Part);
}

bool vec::travelsPacked(VectorShape S) {
  return S.Scalable && S.Count == 1 && S.isInteger() && !isBitPacked(S) &&
         !S.isExotic();
}

static Vec asGiven(Translator &T, const llvm::Type *VT, ArrayRef<Value> Parts) {
  return {layoutIn(T, VectorShape::of(VT), T.type(Parts.front())), Parts};
}

/// <3 x i64> and the like travel a lane to a register, as vectors of one.
static bool hasOneLanePieces(const VectorLayout &L) {
  return isNeon(L.Part) && L.PartLanes == 1;
}

Vec vec::joinPieces(Translator &T, const Vec &V) {
  if (!hasOneLanePieces(V) || V.NumParts == 1)
    return V;
  Fields Singles;
  for (Value Piece : V.Parts)
    Singles.emplace_back(layoutIn(T, V.withCount(1), V.Part), Piece);
  return concatenate(T, Singles);
}

/// Calls and math may leave a vector promoted, packed, in pieces or as scalars.
/// Only they take it like that.
static Vec fromParts(Translator &T, const llvm::Type *VT,
                     ArrayRef<Value> Parts) {
  Vec V = joinPieces(T, asGiven(T, VT, Parts));
  bool IsPromoted =
      isNeon(V.Part) && !V.isMask() && V.container() > leastContainer(V.Bits);
  return IsPromoted || isScalar(V.Part) || travelsPacked(V) ? canonical(T, V)
                                                            : V;
}

Vec vec::operandAsGiven(Translator &T, const llvm::Value *V) {
  return asGiven(T, V->getType(), T.parts(V));
}

Vec vec::operand(Translator &T, const llvm::Value *V) {
  return fromParts(T, V->getType(), T.parts(V));
}

Value vec::indexOperand(Translator &T, const llvm::Value *V) {
  unsigned Bits = std::min(V->getType()->getIntegerBitWidth(), 64U);
  return T.extend(T.get(V), Bits, Ty::i64, false);
}

void riffle::canonicalVector(Translator &T, llvm::VectorType *VT,
                             ArrayRef<Value> Parts,
                             SmallVectorImpl<Value> &Out) {
  if (T.F.failed())
    Out.append(Parts.begin(), Parts.end());
  else
    Out.append(canonical(T, fromParts(T, VT, Parts)).Parts);
}

static Vec constantVector(Translator &T, const llvm::Constant *C) {
  VectorLayout L = canonicalLayout(T, checkedShape(T.F, C->getType()));
  if (T.F.failed() || llvm::isa<llvm::UndefValue>(C))
    return undefVector(T, L);
  if (C->isNullValue())
    return mapParts(L, [&](unsigned) { return T.constant(L.Part, 0); });
  if (const llvm::Constant *Scalar = C->getSplatValue(true))
    return splatVector(T, L, T.parts(Scalar));
  SmallVector<Value, 16> Scalars;
  for (unsigned I = 0; I != L.Count; ++I)
    llvm::append_range(Scalars, T.parts(C->getAggregateElement(I)));
  return buildVector(T, L, Scalars);
}

void riffle::vectorConstant(Translator &T, const llvm::Constant *C,
                            SmallVectorImpl<Value> &Out) {
  Out.append(constantVector(T, C).Parts);
}

/// llc widens an odd count to a power of two, promotes integers to fill a
/// register, splits what is too long, and otherwise passes single lanes.
static Ty fixedAbiPart(const Subtarget &Target, VectorShape S) {
  if (S.isExotic() || !(Target.has(Feature::Neon) || Target.has(Feature::SVE)))
    return laneType(S);
  unsigned Container = leastContainer(S.Bits);
  unsigned Total = Container * std::bit_ceil(S.Count);
  bool Whole = !isBitPacked(S);
  if (S.Count == 1)
    return Whole && (S.isInteger() || S.Bits != 16)
               ? neonType(S.Kind, Container, 64)
               : laneType(S);
  if (std::has_single_bit(S.Count)) {
    if (Total > 128 && !Whole)
      return laneType(S);
    return neonType(S.Kind, S.isInteger() ? fillingContainer(S, 64) : S.Bits,
                    Total);
  }
  if (Whole && (Total == 64 || Total == 128))
    return neonType(S.Kind, Container, Total);
  return Whole && S.Bits == 64 ? neonType(S.Kind, 64, 64) : laneType(S);
}

static VectorLayout abiLayout(const Subtarget &Target, VectorShape S) {
  if (!S.Scalable)
    return {Target, S, fixedAbiPart(Target, S)};
  if (travelsPacked(S))
    return {Target, S, sveType(S, S.Bits)};
  return {Target, S};
}

/// Calls pass <vscale x 1 x i1> with a lane in every 128 bits.
static bool isOneLaneMask(VectorShape S) {
  return S.Scalable && S.isMask() && S.Count == 1;
}

void riffle::vectorAbiTypes(Function &F, llvm::VectorType *VT,
                            SmallVectorImpl<Ty> &Out) {
  VectorLayout L = abiLayout(F.Target, checkedShape(F, VT));
  Out.append(L.NumParts, L.Part);
}

void riffle::vectorToAbi(Translator &T, llvm::VectorType *VT,
                         ArrayRef<Value> Parts, SmallVectorImpl<Value> &Out) {
  VectorLayout L = abiLayout(T.F.Target, checkedShape(T.F, VT));
  Vec V = T.F.failed() ? undefVector(T, L) : asGiven(T, VT, Parts);
  if (hasOneLanePieces(L) && V.Part != L.Part) {
    for (unsigned I = 0; I != L.Count; ++I)
      Out.push_back(relayout(T, subvector(T, V, L.withCount(1), I), L.Part)[0]);
    return;
  }
  // Only bit 0 of a mask's scalars need be right.
  if (V.isMask() && isNeon(V.Part) && isScalar(L.Part))
    return Out.append(scalarize(T, maskToIntegers(T, V)));
  V = relayout(T, V, L.Part);
  if (isOneLaneMask(L))
    V.Parts[0] = T.intrinsic(llvm::Intrinsic::aarch64_sve_punpklo, L.Part,
                             T.bitcast(V[0], Ty::nxv4i1));
  Out.append(V.Parts);
}

void riffle::vectorFromAbi(Translator &T, llvm::VectorType *VT,
                           ArrayRef<Value> Pieces, SmallVectorImpl<Value> &Out,
                           bool IsMember) {
  Vec V(abiLayout(T.F.Target, checkedShape(T.F, VT)), Pieces);
  bool IsFewScalars = isScalar(V.Part) && V.Count <= 3 && !isBitPacked(V);
  if (!IsMember && V.isInteger() && !V.isMask() &&
      (IsFewScalars || travelsPacked(V) || hasOneLanePieces(V) ||
       (isNeon(V.Part) && V.NumParts == 1)))
    return Out.append(V.Parts);
  if (isOneLaneMask(V)) {
    V = deinterleave(T, reinterpret(T, V, V.withCount(2), V.Part), 2).front();
  } else if (V.isMask() && isNeon(V.Part)) {
    // Only bit 0 of each lane is defined.
    VectorShape Lanes = V.withBits(V.container());
    V = lowBits(T, canonical(T, reinterpret(T, V, Lanes, V.Part)));
  } else if (V.isMask() && isScalar(V.Part)) {
    for (Value &Bit : V.Parts)
      Bit = T.bitAnd(Bit, 1);
  }
  Out.append(canonical(T, joinPieces(T, V)).Parts);
}
