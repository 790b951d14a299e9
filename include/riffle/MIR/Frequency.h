//===- Frequency.h - How often blocks and edges run -------------*- C++ -*-===//

#ifndef RIFFLE_MIR_FREQUENCY_H
#define RIFFLE_MIR_FREQUENCY_H

#include "riffle/MIR/Function.h"

namespace riffle {

/// Spreads Block::Cold, scales each block's edge weights to add up to about
/// Certain, and sets Block::Frequency.
void estimateFrequencies(Function &F);

inline constexpr uint32_t Certain = 1 << 24;

inline float frequency(const Block &From, const Edge &E) {
  return From.Frequency * (float(E.Weight) / Certain);
}

} // namespace riffle

#endif
