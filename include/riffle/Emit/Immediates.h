//===- Immediates.h - Numbers that fit an instruction -----------*- C++ -*-===//

#ifndef RIFFLE_EMIT_IMMEDIATES_H
#define RIFFLE_EMIT_IMMEDIATES_H

#include "riffle/MIR/Op.h"
#include <optional>

namespace riffle {

/// The low \p Width bits of \p Bits, repeated over 64 bits.
constexpr uint64_t replicate(uint64_t Bits, unsigned Width) {
  uint64_t Mask = ~uint64_t(0) >> (64 - Width);
  return (Bits & Mask) * (~uint64_t(0) / Mask);
}

/// The N:immr:imms field with which a logical instruction gives \p Pattern. For
/// narrower operands, replicate them first.
std::optional<unsigned> encodeBitmask(uint64_t Pattern);

/// The eight bits with which fmov gives \p Bits, an IEEE number of \p Width.
std::optional<unsigned> encodeFloat(uint64_t Bits, unsigned Width);

/// The instructions that put a number in a general register.
struct MovePlan {
  struct Step {
    /// A movz, movn, movk, or an orr with the zero register.
    Op Opcode;
    uint16_t Immediate;
    uint8_t Shift;
  };
  Step Steps[4];
  unsigned Count = 0;
};

MovePlan planMove(uint64_t Number);

} // namespace riffle

#endif
