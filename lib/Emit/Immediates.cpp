//===- Immediates.cpp - Numbers that fit an instruction -------------------===//

#include "riffle/Emit/Immediates.h"
#include "riffle/MIR/Opcodes.h"
#include <bit>

using namespace riffle;

std::optional<unsigned> riffle::encodeBitmask(uint64_t Pattern) {
  if (Pattern == 0 || Pattern == ~uint64_t(0))
    return std::nullopt;
  // Rotate a run of ones down to bit 0, which leaves zeros at the top. That run
  // and those zeros must make up one period.
  unsigned Rotation = std::countr_zero(Pattern & (Pattern + 1)) % 64;
  uint64_t Rotated = std::rotr(Pattern, Rotation);
  unsigned Ones = std::countr_one(Rotated);
  unsigned Period = Ones + std::countl_zero(Rotated);
  if (std::rotr(Pattern, Period) != Pattern)
    return std::nullopt;
  return Period / 64 << 12 | (-Rotation & (Period - 1)) << 6 |
         ((-Period << 1 | (Ones - 1)) & 63);
}

std::optional<unsigned> riffle::encodeFloat(uint64_t Bits, unsigned Width) {
  // From the top: a, not b, copies of b, cdefgh, zeros.
  unsigned Zeros = Width == 16 ? 6 : Width == 32 ? 19 : 48;
  unsigned Copies = Width - Zeros - 8;
  uint64_t Middle = Bits >> (Zeros + 6) & ((2U << Copies) - 1);
  if (Bits << (64 - Zeros) ||
      (Middle != 1U << Copies && Middle != (1U << Copies) - 1))
    return std::nullopt;
  return (Bits >> (Width - 1) & 1) << 7 | (Bits >> Zeros & 127);
}

static uint16_t chunk(uint64_t Number, unsigned Shift) {
  return Number >> Shift;
}

/// Appends a movk for each chunk in which \p Have differs from \p Want.
static MovePlan patch(MovePlan Plan, uint64_t Have, uint64_t Want, Op Keep) {
  for (uint8_t Shift = 0; Shift != 64; Shift += 16)
    if (chunk(Have ^ Want, Shift))
      Plan.Steps[Plan.Count++] = {Keep, chunk(Want, Shift), Shift};
  return Plan;
}

/// Starts from all zeros or all ones, with the first chunk that differs.
static MovePlan planChunks(uint64_t Number, uint64_t Background, Op First,
                           Op Keep) {
  uint64_t Difference = Number ^ Background;
  uint8_t Shift = std::countr_zero(Difference) & 48;
  uint16_t Chunk = chunk(Difference, Shift);
  return patch({{{First, Chunk, Shift}}, 1},
               Background ^ uint64_t(Chunk) << Shift, Number, Keep);
}

MovePlan riffle::planMove(uint64_t Number) {
  bool Narrow = Number >> 32 == 0;
  MovePlan Best = Narrow ? planChunks(Number, 0, A64::MOVZWi, A64::MOVKWi)
                         : planChunks(Number, 0, A64::MOVZXi, A64::MOVKXi);
  if (Best.Count == 1)
    return Best;
  auto Consider = [&](const MovePlan &Plan) {
    if (Plan.Count < Best.Count)
      Best = Plan;
  };
  auto ConsiderMask = [&](uint64_t Mask) {
    if (auto Field = encodeBitmask(Mask))
      Consider(patch({{{A64::ORRXri, uint16_t(*Field), 0}}, 1}, Mask, Number,
                     A64::MOVKXi));
  };
  if (Narrow) {
    Consider(planChunks(Number, ~0U, A64::MOVNWi, A64::MOVKWi));
    if (auto Field = encodeBitmask(replicate(Number, 32)))
      Consider({{{A64::ORRWri, uint16_t(*Field), 0}}, 1});
    return Best;
  }
  Consider(planChunks(Number, ~uint64_t(0), A64::MOVNXi, A64::MOVKXi));
  ConsiderMask(Number);
  // A bitmask with some chunks replaced.
  for (unsigned Shift = 0; Shift != 64 && Best.Count > 2; Shift += 16) {
    uint64_t Chunk = uint64_t(0xffff) << Shift;
    ConsiderMask(Number & ~Chunk);
    ConsiderMask(Number | Chunk);
    ConsiderMask(replicate(Number >> Shift, 16));
    ConsiderMask(replicate(Number >> (Shift & 32), 32));
  }
  return Best;
}
