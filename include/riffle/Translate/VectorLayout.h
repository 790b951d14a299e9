//===- VectorLayout.h - How a vector lies in registers ----------*- C++ -*-===//
//
// A vector is a list of parts of one type. Its lanes fill the parts in order,
// and whatever follows the last lane is padding, which may hold anything. The
// IR type and the type of a part say all there is to say:
//
//   <vscale x 4 x i32>    nxv4i32        a legal type is its own part
//   <vscale x 2 x i16>    nxv2i64        promoted: the high bits are arbitrary
//   <vscale x 2 x half>   nxv2f16        unpacked
//   <vscale x 6 x i32>    2 x nxv4i32    half of the second part is padding
//   <vscale x 1 x i128>   nxv2i64        the words of each lane in turn
//   <3 x i8>              v8i8
//   <16 x i32>            4 x v4i32      or 2 x nxv4i32 from 256 bits up
//   <4 x i1>              v4i32          each lane is all zeros or all ones
//   <2 x i128>            4 x i64        the parts of each lane in turn
//
// Each type has a canonical layout, which block parameters use. A value may
// have another: a mask keeps that of the lanes that were compared.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TRANSLATE_VECTORLAYOUT_H
#define RIFFLE_TRANSLATE_VECTORLAYOUT_H

#include "riffle/MIR/Subtarget.h"
#include "riffle/MIR/Type.h"

namespace llvm {
class Type;
} // namespace llvm

namespace riffle {

/// A vector with more lanes than this is refused. A lane wider than 64 bits
/// counts once for each 64.
inline constexpr unsigned MaxVectorLanes = 32768;

/// What an IR vector type says. Pointers are 64-bit integers.
struct VectorShape {
  Element Kind = Element::Int;
  bool Scalable = false;
  unsigned Bits = 0;
  /// The number of lanes, times vscale if Scalable.
  unsigned Count = 0;

  static VectorShape of(const llvm::Type *VectorTy);

  bool isMask() const { return Bits == 1; }
  bool isInteger() const { return Kind == Element::Int; }
  /// No vector instruction has such lanes.
  bool isExotic() const { return Bits > 64; }
  unsigned wordsPerLane() const { return (Bits + 63) / 64; }
  bool isTooLarge() const {
    return uint64_t(Count) * wordsPerLane() > MaxVectorLanes;
  }
  VectorShape withCount(unsigned N) const { return {Kind, Scalable, Bits, N}; }
  /// As many lanes, which are integers of \p N bits.
  VectorShape withBits(unsigned N) const {
    return {Element::Int, Scalable, N, Count};
  }
  bool operator==(const VectorShape &) const = default;
};

struct VectorLayout : VectorShape {
  Ty Part = Ty::None;
  /// The lanes that one part holds, times vscale if Scalable. A fixed vector
  /// uses as much of an SVE register as every machine of the function has.
  unsigned PartLanes = 0;
  unsigned NumParts = 0;

  VectorLayout() = default;
  /// \p S in parts of type \p Part.
  VectorLayout(const Subtarget &Target, VectorShape S, Ty Part);
  /// The canonical layout of \p S.
  VectorLayout(const Subtarget &Target, VectorShape S);

  const VectorShape &shape() const { return *this; }
  unsigned container() const { return containerBits(Part); }
  /// How many lanes of part \p I are not padding.
  unsigned lanesIn(unsigned I) const {
    unsigned Rest = Count - I * PartLanes;
    return Rest < PartLanes ? Rest : PartLanes;
  }
  /// Whether operations can work on a whole part at a time.
  bool isVectorized() const { return !isScalar(Part) && !isExotic(); }
};

} // namespace riffle

#endif
