//===- Bitcast.cpp - Bitcasts from and to vectors -------------------------===//
//
// A bitcast is a store and a load. Where both types lie in registers just as
// they would in memory it is free, so the others are packed first. Those whose
// lanes are not whole containers really go through memory.
//
//===----------------------------------------------------------------------===//

#include "Vec.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::dyn_cast;

/// Exotic lanes as the 64-bit words that they are held in.
static VectorShape asWords(VectorShape S) {
  return S.isExotic() ? S.withBits(64).withCount(S.Count * S.wordsPerLane())
                      : S;
}

/// The register that holds lanes of \p S as memory would.
static Ty packedPart(Translator &T, VectorShape S) {
  return S.Scalable ? sveType(S, S.Bits) : canonicalLayout(T, S).Part;
}

static Vec castVector(Translator &T, const Vec &V, VectorShape To) {
  if (V.Bits == To.Bits) {
    Ty Part = isSve(V.Part) ? sveType(To, V.container())
                            : neonType(To.Kind, To.Bits, registerBits(V.Part));
    return reinterpret(T, V, To, Part);
  }
  Vec Packed = relayout(T, V, packedPart(T, V));
  return canonical(T, reinterpret(T, Packed, To, packedPart(T, To)));
}

/// Whether a value of \p Type is the bytes of its memory image, in vector
/// registers or in scalars that can move there.
static bool isPlain(Translator &T, llvm::Type *Type) {
  if (!Type->isVectorTy())
    return Type->getPrimitiveSizeInBits() <= 64 || Type->isFP128Ty() ||
           Type->getPrimitiveSizeInBits() % 64 == 0;
  VectorLayout L = canonicalLayout(T, VectorShape::of(Type));
  return !isBitPacked(L) && !isScalar(L.Part);
}

static Lane vectorToScalar(Translator &T, const Vec &V, ArrayRef<Ty> Types) {
  if (Types.size() == 1)
    return {T.bitcast(canonical(T, V)[0], Types[0])};
  return Lane(scalarize(T, castVector(T, canonical(T, V),
                                      V.withBits(64).withCount(Types.size()))));
}

static Vec scalarToVector(Translator &T, ArrayRef<Value> Parts,
                          VectorShape To) {
  VectorLayout L = canonicalLayout(T, To);
  if (Parts.size() == 1)
    return {L, T.bitcast(Parts[0], L.Part)};
  VectorShape Words = To.withBits(64).withCount(Parts.size());
  return castVector(T, buildVector(T, canonicalLayout(T, Words), Parts), To);
}

/// Whether \p I is only ever compared for equality with 0, or else with -1.
static bool isOnlyComparedWith(const llvm::Instruction &I, bool Ones) {
  return llvm::all_of(I.users(), [&](const llvm::User *U) {
    const auto *Compare = dyn_cast<llvm::ICmpInst>(U);
    const auto *C = Compare && Compare->isEquality()
                        ? dyn_cast<llvm::ConstantInt>(Compare->getOperand(1))
                        : nullptr;
    return C && (Ones ? C->isMinusOne() : C->isZero());
  });
}

/// The bitcast \p I of \p Mask to an integer, or one that its users cannot tell
/// from it. This is how the optimiser spells "any" and "all".
static Value maskToInteger(Translator &T, const llvm::Instruction &I,
                           const Vec &Mask) {
  Ty Type = T.partTypes(I.getType()).front();
  if (isOnlyComparedWith(I, false))
    return T.extend(anyLaneIs(T, Mask, true), 1, Type, false);
  if (Mask.Count > 1 && isOnlyComparedWith(I, true))
    return T.bitNot(T.extend(anyLaneIs(T, Mask, false), 1, Type, false));
  return T.bitcast(maskToBits(T, Mask), Type);
}

static void castThroughMemory(Translator &T, const llvm::Instruction &I) {
  const llvm::Value *Source = I.getOperand(0);
  llvm::TypeSize Size = T.DL.getTypeStoreSize(I.getType());
  Access Slot =
      onStack(T.stackTemporary(llvm::alignTo(Size.getKnownMinValue(), 16),
                               llvm::Align(16), Size.isScalable()));
  storeValue(T, Source->getType(), T.parts(Source), Slot);
  SmallVector<Value, 4> Parts;
  loadValue(T, I.getType(), Slot, Parts);
  T.set(&I, Parts);
}

void vec::translateBitcast(Translator &T, const llvm::Instruction &I) {
  const llvm::Value *Source = I.getOperand(0);
  llvm::Type *From = Source->getType(), *To = I.getType();
  if (From == To ||
      (From->isPtrOrPtrVectorTy() && From->isVectorTy() == To->isVectorTy()))
    return T.set(&I, T.parts(Source));
  if (From->isPtrOrPtrVectorTy() || (isPlain(T, From) && isPlain(T, To))) {
    if (!To->isVectorTy())
      return T.set(&I, vectorToScalar(T, operand(T, Source), T.partTypes(To)));
    VectorShape S = asWords(shapeOf(&I));
    if (!From->isVectorTy())
      return T.set(&I, scalarToVector(T, T.parts(Source), S).Parts);
    Vec V = operand(T, Source);
    V = {layoutIn(T, asWords(V), V.Part), V.Parts};
    return T.set(&I, castVector(T, V, S).Parts);
  }
  bool IsSmall = !From->isScalableTy() && From->getPrimitiveSizeInBits() <= 64;
  if (IsSmall && To->isIntegerTy() && From->getScalarSizeInBits() == 1)
    return T.set(&I, maskToInteger(T, I, operand(T, Source)));
  if (IsSmall && From->isIntegerTy() && To->getScalarSizeInBits() == 1)
    return T.set(&I, bitsToMask(T, shapeOf(&I), T.get(Source)).Parts);
  castThroughMemory(T, I);
}
