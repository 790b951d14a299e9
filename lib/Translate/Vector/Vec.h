//===- Vec.h - What the files of vector translation share -------*- C++ -*-===//
//
// Functions on Vec take any layout, and give any unless they say which. Most
// have a short sequence for common shapes, and fall back on Lanes.h.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TRANSLATE_VECTOR_VEC_H
#define RIFFLE_LIB_TRANSLATE_VECTOR_VEC_H

#include "riffle/Translate/Memory.h"
#include "riffle/Translate/VectorLayout.h"

namespace llvm {
class CallBase;
class GetElementPtrInst;
class ShuffleVectorInst;
} // namespace llvm

namespace riffle::vec {

/// A vector value: a layout and the parts that fill it.
struct Vec : VectorLayout {
  SmallVector<Value, 4> Parts;

  Vec() = default;
  explicit Vec(const VectorLayout &L) : VectorLayout(L) {}
  Vec(const VectorLayout &L, ArrayRef<Value> Parts)
      : VectorLayout(L), Parts(Parts) {}

  Value operator[](unsigned I) const { return Parts[I]; }
};

using Fields = SmallVector<Vec, 4>;

/// One lane as the parts of a scalar.
using Lane = SmallVector<Value, 2>;

/// What must fill a container above its element.
enum class Extension { Any, Zero, Sign };

inline Extension extension(bool Signed) {
  return Signed ? Extension::Sign : Extension::Zero;
}

/// The vector whose part i is \p Compute of i.
template <typename Fn> Vec mapParts(const VectorLayout &L, Fn Compute) {
  Vec Result(L);
  for (unsigned I = 0; I != L.NumParts; ++I)
    Result.Parts.push_back(Compute(I));
  return Result;
}

inline Value literal(unsigned N) { return Value::literal(int32_t(N)); }

// Layout.cpp

/// The narrowest container that holds an element of \p Bits bits.
inline unsigned leastContainer(unsigned Bits) {
  return Bits <= 8 ? 8 : std::bit_ceil(Bits);
}
/// The type of each part of a lane that is held as a scalar, and their number.
Ty laneType(VectorShape S);
unsigned partsPerLane(VectorShape S);
/// The register for lanes of \p S. That of a mask is a predicate.
Ty sveType(VectorShape S, unsigned Container);
Ty neonType(Element Kind, unsigned Bits, unsigned RegisterBits = 128);
inline unsigned registerBits(Ty Neon) {
  return lanes(Neon) * elementBits(Neon);
}

inline VectorShape shapeOf(const llvm::Value *V) {
  return VectorShape::of(V->getType());
}
inline VectorLayout canonicalLayout(const Builder &B, VectorShape S) {
  return {B.F.Target, S};
}
inline VectorLayout layoutIn(const Builder &B, VectorShape S, Ty Part) {
  return {B.F.Target, S, Part};
}
/// The layout of \p L's lanes in SVE registers, with the same containers.
inline VectorLayout sveLayout(const Builder &B, const VectorLayout &L) {
  return isScalable(L.Part) ? L : layoutIn(B, L, sveType(L, L.container()));
}
/// Whether \p L's parts end where their registers do.
inline bool fillsRegisters(const Builder &B, const VectorLayout &L) {
  return L.Scalable || !isScalable(L.Part) || B.F.Target.hasKnownLength();
}
inline bool hasPadding(const VectorLayout &L) {
  return L.NumParts * L.PartLanes != L.Count;
}
/// \p N as an i64, times vscale if \p S is scalable.
inline Value scaled(Builder &B, VectorShape S, int64_t N) {
  const Subtarget &Target = B.F.Target;
  if (S.Scalable && !Target.hasKnownLength())
    return B.vscale(N);
  return B.i64(S.Scalable ? N * Target.MinVScale : N);
}
inline Value laneCount(Builder &B, VectorShape S) {
  return scaled(B, S, S.Count);
}

/// Fails the function and gives false if it cannot hold vectors of type \p VT.
bool checkVectorType(Function &F, const llvm::Type *VT);
/// Whether calls pass \p S, a <vscale x 1 x iN>, in containers of N bits.
bool travelsPacked(VectorShape S);
/// The vector \p V in the layout that it was given.
Vec operand(Translator &T, const llvm::Value *V);
/// \p V in whole registers, if it has a Neon register for each lane.
Vec joinPieces(Translator &T, const Vec &V);
/// As operand(), even if it is promoted, packed, in such pieces or scalars.
Vec operandAsGiven(Translator &T, const llvm::Value *V);
/// The scalar integer \p V, zero-extended or truncated to an i64.
Value indexOperand(Translator &T, const llvm::Value *V);

// Convert.cpp

/// \p V in parts of type \p Part.
Vec relayout(Translator &T, const Vec &V, Ty Part,
             Extension Above = Extension::Any);
inline Vec canonical(Translator &T, const Vec &V) {
  return relayout(T, V, canonicalLayout(T, V).Part);
}
inline Vec inSve(Translator &T, const Vec &V) {
  return relayout(T, V, sveLayout(T, V).Part);
}
/// The low or the high 64 bits of a Neon register.
Value halfOf(Translator &T, Value Register, bool High);
/// The same parts, under a shape with as many lanes or fewer, or in other
/// registers with the same containers.
Vec reinterpret(Translator &T, const Vec &V, VectorShape S, Ty Part);
/// Extends or truncates integer or mask lanes to fill the layout \p To.
Vec castIntegers(Translator &T, const Vec &V, const VectorLayout &To,
                 Extension How);
/// Narrows integers that fill their Neon containers to 8, 16 or 32 \p Bits.
Vec narrowSaturating(Translator &T, Vec V, unsigned Bits, bool Signed);
/// A mask as integers that are 0 or -1, in the same containers.
Vec maskToIntegers(Translator &T, const Vec &Mask);
/// The mask of the containers that are not zero.
Vec nonZeroLanes(Translator &T, const Vec &V);
/// The mask of bit 0 of each lane.
Vec lowBits(Translator &T, const Vec &V);

// Elements.cpp

Vec undefVector(Translator &T, const VectorLayout &L);
Vec splatVector(Translator &T, const VectorLayout &L, ArrayRef<Value> Scalar);
/// Lane i is i.
Vec stepVector(Translator &T, const VectorLayout &L);
/// A fixed vector from the parts of each of its lanes in turn, and back.
Vec buildVector(Translator &T, const VectorLayout &L, ArrayRef<Value> Scalars);
SmallVector<Value, 16> scalarize(Translator &T, const Vec &V);
/// Lane \p Index of one register, as its scalarType.
Value extractLane(Translator &T, Value Register, unsigned Index);
Lane extractElement(Translator &T, const Vec &V, Value Index);
Vec insertElement(Translator &T, const Vec &V, ArrayRef<Value> Scalar,
                  Value Index);
Lane translateExtract(Translator &T, const llvm::Instruction &I);
Vec translateInsert(Translator &T, const llvm::Instruction &I);
/// The scalar in every lane of \p V, if the IR shows one.
const llvm::Value *splatSource(const llvm::Value *V);

// Masks.cpp

/// The predicate of the lanes of part \p I that are not padding.
Value usedLanes(Translator &T, const VectorLayout &L, unsigned I);
/// For each part of \p L, the predicate of the used lanes that \p Mask has set.
Vec activeLanes(Translator &T, const VectorLayout &L, const Vec &Mask);
/// The number of lanes that the predicate \p P has set.
Value countLanes(Translator &T, Value P);
/// The mask in which lane i is set if \p From + i < \p To, without wrapping.
Vec lanesBelow(Translator &T, const VectorLayout &L, Value From, Value To);
/// Whether any lane of \p Mask is \p Wanted.
Value anyLaneIs(Translator &T, const Vec &Mask, bool Wanted);
Value firstLaneIsSet(Translator &T, Value P);
Vec activeLaneMask(Translator &T, const llvm::CallBase &Call);
Vec dependenceMask(Translator &T, const llvm::CallBase &Call);
Value countTrailingZeroLanes(Translator &T, const Vec &V);
Lane lastActiveLane(Translator &T, const Vec &V, const Vec &Mask,
                    ArrayRef<Value> Otherwise);
Vec matchLanes(Translator &T, const Vec &V, const Vec &Needles,
               const Vec &Mask);

// Elementwise.cpp

/// The IR operation \p Opcode on integer or mask lanes, in canonical layout.
Vec binary(Translator &T, llvm::Instruction::BinaryOps Opcode, const Vec &A,
           const Vec &B);
Vec compareIntegers(Translator &T, Predicate P, const Vec &A, const Vec &B);
/// Has the layout of \p IfTrue.
Vec selectLanes(Translator &T, const Vec &Mask, const Vec &IfTrue,
                const Vec &IfFalse);
Vec translateBinary(Translator &T, const llvm::Instruction &I);
Vec translateIntegerCast(Translator &T, const llvm::Instruction &I);
Vec translateSelect(Translator &T, const llvm::Instruction &I);
/// An intrinsic for which isIntegerIntrinsic() holds.
Fields integerIntrinsicLanes(Translator &T, const llvm::CallBase &Call);

// LaneMath.cpp

/// The vectors that \p I gives: one, or the members of a struct.
SmallVector<VectorShape, 2> resultShapes(const llvm::Instruction &I);
/// An instruction for which isMath() holds.
Fields mathLanes(Translator &T, const llvm::Instruction &I);

// Idioms.cpp

/// An integer vector that is the extension of a narrower one.
struct Extended {
  const llvm::Value *Narrow = nullptr;
  bool Signed = false;

  /// Narrow is null if \p V is no zext or sext.
  static Extended of(const llvm::Value *V);
};
/// The two operands of an operation, before they were extended.
struct NarrowPair {
  Vec A, B;
  bool SignedA, SignedB;

  /// One of \p X and \p Y must be an extension. The other may also be a splat
  /// of a number that is as narrow.
  static std::optional<NarrowPair> of(Translator &T, const llvm::Value *X,
                                      const llvm::Value *Y);
};
/// The trunc \p I computed without widening, if it ends an average, an absolute
/// difference, a high product or a saturating sum.
std::optional<Vec> narrowingIdiom(Translator &T, const llvm::Instruction &I);

/// The sum, difference or product \p I of extended lanes, computed in twice
/// their width and extended only then, if that takes fewer registers.
std::optional<Vec> longArithmetic(Translator &T, const llvm::Instruction &I);
/// The add \p I in an order that suits the instructions better, if there is
/// one.
std::optional<Vec> rearrangedSum(Translator &T, const llvm::Instruction &I);
/// \p V, which is about to lose the high half of each container, with rounding
/// shifts done by the instruction that does both.
Vec narrowRoundedShifts(Translator &T, Vec V);
/// The narrow, unsigned lanes of \p Wide, if it is abs(ext a - ext b).
std::optional<Vec> absoluteDifference(Translator &T, const llvm::Value *Wide);
/// The call \p Abs of llvm.abs, if it is of a difference that cannot wrap.
std::optional<Vec> absoluteIdiom(Translator &T, const llvm::CallBase &Abs);
/// The select \p I, if it is a distance or a minimum in disguise.
std::optional<Vec> selectIdiom(Translator &T, const llvm::Instruction &I);

/// Whether the extension \p Cast is likely to go, in one of those or in a dot
/// product, so that its operand is best left narrow.
bool staysNarrow(Translator &T, const llvm::Instruction &Cast);

// Windows.cpp

/// The fixed vector at lane \p First of the scalable \p V, and \p V with \p Sub
/// there, wherever that lane lies. Nothing if that would take too much code.
std::optional<Vec> extractWindow(Translator &T, const Vec &V, VectorShape S,
                                 uint64_t First);
std::optional<Vec> insertWindow(Translator &T, Vec V, const Vec &Sub,
                                uint64_t First);

// Bitcast.cpp

void translateBitcast(Translator &T, const llvm::Instruction &I);

// Memory.cpp

struct VectorAccess : Access {
  /// The lanes to touch, or null for all.
  const Vec *Mask = nullptr;
};

/// All lanes, at an address in a stack temporary.
inline VectorAccess onStack(Value Address) {
  return {{Address, llvm::Align(16)}};
}

/// The distance between lanes in an array of containers.
inline unsigned laneBytes(VectorShape S) {
  return S.isExotic() ? S.wordsPerLane() * 8 : leastContainer(S.Bits) / 8;
}
/// Whether the IR packs lanes of \p S tighter than that.
inline bool isBitPacked(VectorShape S) { return laneBytes(S) * 8 != S.Bits; }
/// Read and write lanes that lie laneBytes() apart. A mask needs SVE.
Vec loadLanes(Translator &T, const VectorLayout &L, const VectorAccess &From,
              bool Signed = false);
void storeLanes(Translator &T, const Vec &V, const VectorAccess &To);
/// Read and write as the IR does. Inactive lanes are read as zero.
Vec load(Translator &T, const VectorLayout &L, const VectorAccess &From,
         bool Signed = false);
void store(Translator &T, const Vec &V, const VectorAccess &To);
/// The cast that alone uses \p Load and widens it, if any.
const llvm::Instruction *wideningUser(const llvm::Instruction &Load);
/// Whether the users of \p Load would rather have it extend with sign.
bool prefersSign(const llvm::Instruction &Load);
/// \p Loaded, with its inactive lanes, which are zero, taken from \p Others.
Vec passThrough(Translator &T, const Vec &Loaded, const Vec &Mask,
                const llvm::Value *Others);
/// Plain and masked ones.
void translateLoad(Translator &T, const llvm::Instruction &I);
void translateStore(Translator &T, const llvm::Instruction &I);

// Packed.cpp

/// Read and write a vector in the IR's format through a copy on the stack,
/// which suits any shape and alignment.
Vec loadPacked(Translator &T, VectorShape S, const VectorAccess &From);
void storePacked(Translator &T, const Vec &V, const VectorAccess &To);
/// A fixed mask of up to 64 lanes as the bits of an integer, and back.
Value maskToBits(Translator &T, const Vec &Mask);
Vec bitsToMask(Translator &T, VectorShape S, Value Bits);

// Gather.cpp

Vec vectorAddresses(Translator &T, const llvm::GetElementPtrInst &Gep);
Vec gather(Translator &T, const llvm::CallBase &Call);
void scatter(Translator &T, const llvm::CallBase &Call);
void histogram(Translator &T, const llvm::CallBase &Call);

// Compress.cpp

Vec expandLoad(Translator &T, const llvm::CallBase &Call);
void compressStore(Translator &T, const llvm::CallBase &Call);
Vec compress(Translator &T, const Vec &V, const Vec &Mask, const Vec &Others);

// Shuffle.cpp

SmallVector<int, 16> laneSequence(int First, unsigned Count, int Stride = 1);
/// Lane i is lane \p Mask[i] of the fixed vectors \p Sources laid end to end.
Vec shuffle(Translator &T, ArrayRef<Vec> Sources, ArrayRef<int> Mask);
/// Fixed vectors laid end to end.
Vec concatenate(Translator &T, ArrayRef<Vec> Pieces);
Vec shuffleVector(Translator &T, const llvm::ShuffleVectorInst &I);

// Permute.cpp

Vec reverse(Translator &T, const Vec &V);
/// Leaves out \p Count lanes of \p A if it is positive, and otherwise all but
/// -\p Count.
Vec splice(Translator &T, const Vec &A, const Vec &B, int64_t Count);
/// \p First counts in vscales if the subvector is scalable.
Vec subvector(Translator &T, const Vec &V, VectorShape S, uint64_t First);
Vec insertSubvector(Translator &T, const Vec &V, const Vec &Sub,
                    uint64_t First);

// Interleave.cpp

Vec interleave(Translator &T, ArrayRef<Vec> Sources);
Fields deinterleave(Translator &T, const Vec &V, unsigned Factor);

// Structures.cpp

/// 2 to 8 if \p V is a call of that intrinsic, and otherwise 0.
unsigned interleaveFactor(const llvm::Value *V);
unsigned deinterleaveFactor(const llvm::Value *V);
/// Writes part \p I of 2 to 4 vectors that have one layout, woven, and reads
/// them back. Neon ignores \p Active.
void storeWoven(Translator &T, ArrayRef<Vec> Sources, unsigned I, Value Active,
                Value Address);
Value loadWoven(Translator &T, Ty Part, unsigned Factor, Value Active,
                Value Address);
/// Translate a load or a store as ld2-4 or st2-4, if its users take it apart or
/// its operand is woven.
bool loadStructures(Translator &T, const llvm::Instruction &I, Value Address);
bool storeStructures(Translator &T, const llvm::Instruction &I, Value Address);
/// The results of the permute \p I, if one of those does its work.
std::optional<Fields> foldIntoStructures(Translator &T,
                                         const llvm::Instruction &I);

/// Whether the fmul \p I is left to the one shuffle that uses it.
bool isSquareOfStructures(Translator &T, const llvm::Instruction &I);

// Predicated.cpp

/// Any llvm.vp intrinsic.
void translatePredicated(Translator &T, const llvm::CallBase &Call);

// Reduce.cpp

/// Any llvm.vector.reduce intrinsic.
Lane reduce(Translator &T, const llvm::CallBase &Call);

// PartialReduce.cpp

/// \p Sum, with each lane of \p Source added to any one of its lanes.
Vec addLanesTo(Translator &T, Vec Sum, const llvm::Value *Source);
/// A shorter vector whose lanes have the same sum as those of \p V, if dot
/// products can give one.
std::optional<Vec> dotProductSum(Translator &T, const llvm::Value *V);

} // namespace riffle::vec

#endif
