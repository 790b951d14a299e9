//===- Node.h - Values and the nodes that define them -----------*- C++ -*-===//

#ifndef RIFFLE_MIR_NODE_H
#define RIFFLE_MIR_NODE_H

#include "riffle/MIR/Op.h"
#include "riffle/MIR/Type.h"
#include "llvm/ADT/ArrayRef.h"

namespace riffle {

enum class BlockId : uint32_t { Entry = 0, None = ~0U };

/// A node's index, which is also its virtual register, or an untyped 31-bit
/// literal. The default is no value.
class Value {
public:
  constexpr Value() = default;
  constexpr explicit Value(uint32_t Index) : Bits(Index) {}
  static constexpr Value literal(int32_t N) { return Value(N | LiteralBit); }
  static constexpr Value literal(Cond C) { return literal(int32_t(C)); }

  constexpr bool isLiteral() const { return Bits & LiteralBit; }
  constexpr int32_t literal() const { return int32_t(Bits << 1) >> 1; }
  constexpr Cond cond() const { return Cond(literal()); }
  constexpr uint32_t index() const { return Bits; }
  /// Result \p N of the node that this is result 0 of.
  constexpr Value result(unsigned N) const { return Value(Bits + N); }
  constexpr explicit operator bool() const { return Bits; }
  constexpr bool operator==(const Value &) const = default;

private:
  static constexpr uint32_t LiteralBit = 1U << 31;
  uint32_t Bits = 0;
};

struct Node {
  /// The low bits are the OpProperty values Reads and Writes. A volatile or
  /// atomic load has Writes.
  enum Flag : uint8_t {
    NoSignedWrap = 4,
    NoUnsignedWrap = 8,
    /// On floating-point nodes, in place of those two.
    Contract = 4,
    NoNaNs = 8,
    /// A machine node whose inactive lanes do not matter.
    AnyInactive = 16,
    /// Volatile or atomic: never merged, split or resized.
    Ordered = 32,
    /// For the use of the running pass. countUses clears it.
    Marked = 128
  };

  Op Opcode;
  Ty Type;
  uint8_t Flags;
  uint16_t NumOperands;
  /// Set by countUses, and saturates. Zero means dead.
  uint16_t Uses;
  BlockId Block;
  /// The node before this one in its block.
  Value Prev;
  /// The number of writes before this node. A read may move to a later node of
  /// its block that has the same epoch.
  uint32_t Epoch;
  /// Indexes Function::Sources.
  uint32_t Source;
  union {
    Value *Operands;
    int64_t Payload;
  };

  llvm::MutableArrayRef<Value> operands() const {
    return {NumOperands ? Operands : nullptr, NumOperands};
  }
};

} // namespace riffle

#endif
