//===- Packed.cpp - Lanes that are packed bit against bit -----------------===//
//
// In memory, lane i of <N x iB> is bits i*B to i*B+B-1, whatever B is. Such a
// vector is packed or unpacked in a copy on the stack, which has room to spare,
// so that only its own bytes are touched in the program's memory.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

static Value packedBytes(Translator &T, VectorShape S) {
  return T.lshr(T.add(scaled(T, S, uint64_t(S.Count) * S.Bits), 7), 3);
}

static Value newImage(Translator &T, VectorShape S) {
  uint64_t Bytes = llvm::divideCeil(uint64_t(S.Count) * S.Bits, 128) * 16;
  return T.stackTemporary(Bytes + 16, llvm::Align(16), S.Scalable);
}

static Value loadByte(Translator &T, Value Address, unsigned Flags = 0) {
  return T.node(Op::Load8, Ty::i32, Address, Flags);
}

static void storeByte(Translator &T, Value V, Value Address,
                      unsigned Flags = 0) {
  T.node(Op::Store8, Ty::None, {T.bitcast(V, Ty::i32), Address}, Flags);
}

namespace {
/// The 64 bits from some bit of an image on, which touch nine bytes.
struct BitField {
  Value Address, Shift;

  BitField(Translator &T, Value Image, VectorShape S, Value Index,
           unsigned Word) {
    Value Bit = T.add(T.mul(Index, S.Bits), 64 * Word);
    Address = T.add(Image, T.lshr(Bit, 3));
    Shift = T.bitAnd(Bit, 7);
  }

  Value read(Translator &T, unsigned Bits) const {
    Value Low = T.lshr(loadBytes(T, 8, {Address, llvm::Align(1)}), Shift);
    if (Bits <= 57)
      return Low;
    Value Ninth = T.extend(loadByte(T, T.add(Address, 8)), 8, Ty::i64, false);
    return T.bitOr(Low, T.shl(T.shl(Ninth, 1), T.bitXor(Shift, 63)));
  }

  /// Keeps the bits before the field, and clears those after \p Word's.
  void write(Translator &T, Value Word) const {
    Value Before = T.bitAnd(T.extend(loadByte(T, Address), 8, Ty::i64, false),
                            T.bitNot(T.shl(T.i64(-1), Shift)));
    storeBytes(T, T.bitOr(Before, T.shl(Word, Shift)), 8,
               {Address, llvm::Align(1)});
    storeByte(T, T.lshr(T.lshr(Word, 1), T.bitXor(Shift, 63)),
              T.add(Address, 8));
  }
};
} // namespace

static unsigned bitsOfWord(VectorShape S, unsigned Word) {
  return std::min(S.Bits - 64 * Word, 64U);
}

/// A copy on the stack of \p V as it lies in memory.
static Value pack(Translator &T, const Vec &V) {
  Value Image = newImage(T, V);
  if (!isBitPacked(V)) {
    storeLanes(T, V, onStack(Image));
    return Image;
  }
  LaneArray Lanes(T, V, true);
  loop(T, laneCount(T, V), {}, [&](Value Index) {
    for (auto [Word, Bits] : llvm::enumerate(Lanes.get(Index)))
      BitField(T, Image, V, Index, Word)
          .write(T, T.extend(Bits, bitsOfWord(V, Word), Ty::i64, false));
  });
  return Image;
}

static Vec unpack(Translator &T, VectorShape S, Value Image) {
  if (!isBitPacked(S))
    return loadLanes(T, canonicalLayout(T, S), onStack(Image));
  LaneArray Lanes(T, S, true);
  loop(T, laneCount(T, S), {}, [&](Value Index) {
    Lane Scalar;
    for (unsigned Word = 0; Word != S.wordsPerLane(); ++Word)
      Scalar.push_back(T.bitcast(
          BitField(T, Image, S, Index, Word).read(T, bitsOfWord(S, Word)),
          laneType(S)));
    Lanes.set(Index, Scalar);
  });
  return Lanes.vector();
}

/// Copies between \p Image and \p Memory, but touches no byte of that which has
/// no bit of an active lane.
static void copyImage(Translator &T, VectorShape S, Value Image,
                      const VectorAccess &Memory, bool Store) {
  Value Bits;
  if (Memory.Mask)
    Bits = pack(T, castIntegers(T, *Memory.Mask,
                                canonicalLayout(T, S.withBits(S.Bits)),
                                Extension::Sign));
  loop(T, packedBytes(T, S), {}, [&](Value Offset) {
    Value Here = T.add(Image, Offset), There = T.add(Memory.Address, Offset);
    Value Active = T.i32(0xff);
    if (Bits) {
      Active = loadByte(T, T.add(Bits, Offset));
      There = T.select(T.compare(Predicate::ICMP_NE, Active, T.i32(0)), There,
                       Here);
    }
    if (!Store)
      return storeByte(T, T.bitAnd(loadByte(T, There, Memory.Flags), Active),
                       Here);
    Value Byte = T.bitAnd(loadByte(T, Here), Active);
    if (Bits)
      Byte = T.bitOr(Byte, T.bitAnd(loadByte(T, There), T.bitNot(Active)));
    storeByte(T, Byte, There, Memory.Flags);
  });
}

static bool isSmallMask(VectorShape S, const VectorAccess &A) {
  return S.isMask() && !S.Scalable && S.Count <= 64 && !A.Mask;
}

/// Whether lanes of \p S fill whole predicate registers, bit for bit.
static bool isWholePredicates(Translator &T, VectorShape S,
                              const VectorAccess &A) {
  return S.isMask() && S.Scalable && S.Count % 16 == 0 && !A.Mask &&
         (A.Alignment >= 2 || !T.has(Feature::StrictAlign));
}

Vec vec::loadPacked(Translator &T, VectorShape S, const VectorAccess &From) {
  if (isSmallMask(S, From))
    return bitsToMask(T, S, loadBytes(T, llvm::divideCeil(S.Count, 8), From));
  if (isWholePredicates(T, S, From))
    return mapParts(layoutIn(T, S, Ty::nxv16i1), [&](unsigned I) {
      return T.load(Ty::nxv16i1, T.add(From.Address, T.vscale(2 * I)),
                    From.Flags);
    });
  Value Image = newImage(T, S);
  copyImage(T, S, Image, From, false);
  return unpack(T, S, Image);
}

void vec::storePacked(Translator &T, const Vec &V, const VectorAccess &To) {
  if (isSmallMask(V, To))
    return storeBytes(T, maskToBits(T, V), llvm::divideCeil(V.Count, 8), To);
  if (!isWholePredicates(T, V, To))
    return copyImage(T, V, pack(T, V), To, true);
  Vec Whole = relayout(T, V, Ty::nxv16i1);
  for (unsigned I = 0; I != Whole.NumParts; ++I)
    T.store(Whole[I], T.add(To.Address, T.vscale(2 * I)), To.Flags);
}

/// The vector in which lane i is bit i modulo \p Period, and padding is zero.
static Vec laneBits(Translator &T, const VectorLayout &L, unsigned Period) {
  VectorLayout Whole =
      layoutIn(T, L.withCount(L.NumParts * L.PartLanes), L.Part);
  SmallVector<Value, 16> Scalars;
  for (unsigned I = 0; I != Whole.Count; ++I)
    Scalars.push_back(T.i64(I < L.Count ? uint64_t(1) << I % Period : 0));
  return {L, buildVector(T, Whole, Scalars).Parts};
}

Value vec::maskToBits(Translator &T, const Vec &Mask) {
  Ty Type = Mask.Count > 32 ? Ty::i64 : Ty::i32;
  Value Bits = T.constant(Type, 0);
  auto insert = [&](Value Field, unsigned Width, unsigned At) {
    Bits = T.bitOr(Bits, T.shl(T.extend(Field, Width, Type, false), At));
  };
  if (!T.has(Feature::Neon) || Mask.Count == 1) {
    for (auto [Index, Bit] : llvm::enumerate(scalarize(T, Mask)))
      insert(Bit, 1, Index);
    return Bits;
  }
  // Each lane keeps the bit that it stands for, and a sum collects them.
  unsigned Container =
      std::clamp(128 / std::bit_ceil(Mask.Count), 8U, Mask.container());
  Vec V = maskToIntegers(
      T, relayout(T, Mask,
                  neonType(Element::Int, Container, Container * Mask.Count)));
  Vec Weights = laneBits(T, V, std::min(V.PartLanes, 8U));
  for (unsigned I = 0; I != V.NumParts; ++I) {
    Value Part = T.bitAnd(V[I], Weights[I]);
    if (V.PartLanes == 16) {
      static constexpr int Zip[] = {0, 8,  1, 9,  2, 10, 3, 11,
                                    4, 12, 5, 13, 6, 14, 7, 15};
      Vec Bytes(layoutIn(T, V.withCount(16), V.Part), Part);
      Part =
          T.bitcast(relayout(T, shuffle(T, Bytes, Zip), V.Part)[0], Ty::v8i16);
    }
    insert(T.intrinsic(Intrinsic::aarch64_neon_uaddv, scalarType(T.type(Part)),
                       Part),
           elementBits(T.type(Part)), I * V.PartLanes);
  }
  return Bits;
}

Vec vec::bitsToMask(Translator &T, VectorShape S, Value Bits) {
  VectorLayout L = canonicalLayout(T, S);
  if (!L.isVectorized())
    return mapParts(L, [&](unsigned I) {
      return T.bitAnd(T.bitcast(T.lshr(Bits, I), Ty::i32), 1);
    });
  VectorLayout Data =
      layoutIn(T, S.withBits(L.container()), integerType(L.Part));
  Vec Spread;
  if (S.Count <= Data.Bits) {
    Spread = splatVector(T, Data, Bits);
  } else {
    // Each lane takes the piece of the integer that has its bit.
    VectorLayout Pieces = canonicalLayout(T, Data.withCount(64 / Data.Bits));
    SmallVector<int, 64> Choice;
    for (unsigned I = 0; I != S.Count; ++I)
      Choice.push_back(I / Data.Bits);
    Spread = shuffle(T, Vec(Pieces, T.bitcast(Bits, Pieces.Part)), Choice);
  }
  Vec Own =
      binary(T, llvm::Instruction::And, Spread, laneBits(T, Data, Data.Bits));
  return compareIntegers(T, Predicate::ICMP_NE, Own,
                         splatVector(T, Own, T.i32(0)));
}
