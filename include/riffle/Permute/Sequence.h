//===- Sequence.h - The planner's table of short sequences ------*- C++ -*-===//
//
// The table holds each sequence of at most two steps that no cheaper one can
// stand in for. Every operand has a source of its own, so one entry serves for
// all the ways in which sources can repeat.
//
// Entries are filed under a fingerprint: the bytes that eight bytes of the
// result come from, whatever their sources. There is a table for each greatest
// vector length.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_PERMUTE_SEQUENCE_H
#define RIFFLE_PERMUTE_SEQUENCE_H

#include "riffle/Permute/LaneMap.h"

namespace riffle::permute {

inline constexpr unsigned NumProbes = 8;

/// The byte of the result that probe \p I follows. The probes take in both
/// ends, and differ in each group of bits that permutes act on.
constexpr unsigned probeByte(unsigned I, unsigned Bytes) {
  return (0xd9b69c734a25ff00 >> 8 * I) & (Bytes - 1);
}

inline constexpr unsigned BucketBits = 14, NumBuckets = 1 << BucketBits;

class Fingerprint {
public:
  /// Byte i of \p Origins is where probe i ends, or 0 if it finds a zero.
  explicit Fingerprint(uint64_t Origins)
      : Hash((Origins ^ Origins >> 29) * 0x9e3779b97f4a7c15) {}

  unsigned bucket() const { return Hash >> (64 - BucketBits); }
  uint16_t check() const { return Hash >> 32; }

private:
  uint64_t Hash;
};

/// With t = Inner(source 1, source 2), the operands of Outer.
enum class Wiring : uint8_t { InnerThenThird, ThirdThenInner, InnerTwice };

/// Outer after Inner. Inner is CopyStep if one step will do, and both are if
/// the result is a source.
struct Sequence {
  uint16_t Inner : 14;
  Wiring Wires : 2;
  uint16_t Outer : 10;
  uint16_t Cost : 6;
  /// Fingerprint::check.
  uint16_t Check;
  /// Two bits for each probe: the source in which it ends.
  uint16_t ProbeSources;

  unsigned probeSource(unsigned I) const { return ProbeSources >> 2 * I & 3; }

  /// Picks operand \p I of Outer.
  template <typename T> T operand(unsigned I, T OfInner, T Third) const {
    bool IsThird =
        Wiring(Wires) == (I ? Wiring::InnerThenThird : Wiring::ThirdThenInner);
    return IsThird ? Third : OfInner;
  }

  /// The sequence's cells at one length, given the map of each step.
  void evaluate(const LaneMap *Maps, unsigned Bytes, unsigned Unit,
                Cell *Result) const {
    Input OfInner{Maps[Inner].at(Bytes)};
    Input Third{Maps[CopyStep].at(Bytes), makeCell(1 ^ 3, 0)};
    compose(Maps[Outer].at(Bytes), operand(0, OfInner, Third),
            operand(1, OfInner, Third), Bytes, Unit, Result);
  }
};
static_assert(sizeof(Sequence) == 8 && NumSteps <= 1 << 10);

// riffle-permute-search writes these.
extern const LaneMap StepMaps[NumSteps];
extern const MapSummary StepSummaries[NumSteps];
/// Bucket b of the table for 16 << l bytes is the range from BucketStarts[l][b]
/// to the next start, in Sequences[l]. Cheaper entries come first.
extern const uint16_t BucketStarts[NumLengths][NumBuckets + 1];
/// Bit b is set if bucket b starts with less than two instructions. Most
/// windows could gain from nothing else, and this stays in the cache.
extern const uint8_t HasOneStep[NumLengths][NumBuckets / 8];
extern const Sequence *const Sequences[NumLengths];

} // namespace riffle::permute

#endif
