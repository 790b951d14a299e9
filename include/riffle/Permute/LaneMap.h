//===- LaneMap.h - Where each byte of a permute comes from ------*- C++ -*-===//
//
// A permute with constant operands is, at each vector length, a map from the
// bytes of its result to those of its sources. Maps compose, and two sequences
// of permutes whose maps agree at every length are equal.
//
// The search that runs when Riffle is built shares this header with the
// compiler, so it needs nothing of LLVM's or of the machine IR.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_PERMUTE_LANEMAP_H
#define RIFFLE_PERMUTE_LANEMAP_H

#include <cstdint>

namespace riffle::permute {

/// SVE's five vector lengths, in bytes, are the powers of two between these.
inline constexpr unsigned MinBytes = 16, MaxBytes = 256, NumLengths = 5;

/// One byte of a result: a source's number (7 bits), SignBit, and a byte of
/// that source. Source 0 is all zeros.
using Cell = uint16_t;
/// The result holds eight copies of the top bit of the source's byte.
inline constexpr Cell SignBit = 0x100;
inline constexpr unsigned MaxSource = 127;

constexpr Cell makeCell(unsigned Source, unsigned Byte) {
  return Source << 9 | Byte;
}
constexpr unsigned sourceOf(Cell C) { return C >> 9; }
constexpr unsigned byteOf(Cell C) { return C & 0xff; }

/// The cells of a permute of sources 1 and 2: for Neon's 8 bytes, and then for
/// each of SVE's lengths.
struct LaneMap {
  Cell Cells[2 * MaxBytes - 8];

  const Cell *at(unsigned Bytes) const { return Cells + Bytes - 8; }
  Cell *at(unsigned Bytes) { return Cells + Bytes - 8; }
};

/// What is known of a map without reading it.
struct MapSummary {
  /// It moves aligned blocks of this many bytes, at most 16, in one piece.
  uint8_t Unit;
  /// The least length from which it only moves bytes, and makes no zeros or
  /// signs. More than MaxBytes if there is none.
  uint16_t MovesFrom;
};

inline MapSummary summarize(const LaneMap &Map) {
  // Unit is the lowest bit that some boundary between blocks has.
  unsigned Boundaries = 16, MovesFrom = MinBytes;
  for (unsigned Bytes = MinBytes; Bytes <= MaxBytes; Bytes *= 2) {
    const Cell *Cells = Map.at(Bytes);
    for (unsigned I = 0; I != Bytes; ++I) {
      Cell C = Cells[I];
      if (!C || C & SignBit)
        MovesFrom = 2 * Bytes;
      if (C & SignBit)
        Boundaries = 1;
      else if (I == 0 || C != (Cells[I - 1] ? Cells[I - 1] + 1 : 0))
        Boundaries |= I | byteOf(C);
    }
  }
  return {uint8_t(Boundaries & -Boundaries), uint16_t(MovesFrom)};
}

/// An input of `compose`: its cells, each to be exclusive-ored with Retag. So
/// one identity map serves for every source.
struct Input {
  const Cell *Cells;
  Cell Retag = 0;
};

/// Applies \p Map to \p First and \p Second, at every \p Unit-th byte.
inline void compose(const Cell *Map, Input First, Input Second, unsigned Bytes,
                    unsigned Unit, Cell *Result) {
  static constexpr Cell Zero = 0;
  const Cell *const Cells[] = {&Zero, First.Cells, Second.Cells};
  const Cell Retags[] = {0, First.Retag, Second.Retag};
  for (unsigned I = 0; I < Bytes; I += Unit) {
    unsigned C = Map[I], Source = C >> 9;
    Cell Found = Cells[Source][C & 0xff] ^ Retags[Source];
    Result[I] = Found | (Found ? C & SignBit : 0);
  }
}

/// Gives the three sources of one map the numbers that they have in another.
struct Binding {
  static constexpr uint8_t Free = 0xff;
  uint8_t To[4] = {0, Free, Free, Free};

  /// Whether \p General is \p Actual under this binding, which it extends.
  bool unify(const Cell *General, const Cell *Actual, unsigned Bytes,
             unsigned Unit) {
    for (unsigned I = 0; I < Bytes; I += Unit) {
      unsigned G = General[I], A = Actual[I];
      uint8_t &Bound = To[G >> 9];
      if (Bound == Free && A)
        Bound = A >> 9;
      if (A != (Bound << 9 | (G & 0x1ff)))
        return false;
    }
    return true;
  }
};

/// The steps that one LaneMap record of td/Permute describes, which see.
struct Family {
  const char *Name;
  uint64_t Requires;
  uint16_t FirstStep, NumSteps;
  uint8_t Width, LaneBytes, NumSources, Cost, MinBytes, Pairs;
  bool OnNeon, OnPredicates, Chosen;
};

/// A family with an immediate.
struct Step {
  uint8_t Family;
  bool Paired;
  uint16_t Immediate;
};

using StepId = uint16_t;
inline constexpr StepId CopyStep = 0, ZeroStep = 1;

// Defines Families, Steps, and the costs of td/Permute/Common.td.
#include "riffle/Permute/Families.inc"

inline constexpr unsigned NumSteps = sizeof(Steps) / sizeof(Step);

constexpr const Family &familyOf(StepId S) { return Families[Steps[S].Family]; }

} // namespace riffle::permute

#endif
