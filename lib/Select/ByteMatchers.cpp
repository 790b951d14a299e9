//===- ByteMatchers.cpp - Loads of bytes that make up one integer ---------===//
//
// Portable code reads a number of a given byte order as
//
//   p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]
//
// which is one load, and perhaps a rev.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Opcodes.h"
#include "riffle/Select/Matching.h"

using namespace riffle;

namespace {

class ByteTree {
public:
  ByteTree(Matching &M, Value Root) : M(M) {
    Valid = collect(M.F.operand(Root, 0), 0, 0) &&
            collect(M.F.operand(Root, 1), 0, 0) &&
            (Filled == 0x3 || Filled == 0xf || Filled == 0xff) &&
            (isOrdered(1) || isOrdered(-1));
  }

  bool isValid() const { return Valid && !M.F.has(Feature::StrictAlign); }
  Value build(Ty Result) const;

private:
  static constexpr unsigned MaxDepth = 12;

  bool collect(Value V, uint64_t Shift, unsigned Depth);
  bool addByte(Value Address, unsigned Place);
  unsigned size() const { return std::popcount(Filled); }
  bool isOrdered(int Step) const {
    for (unsigned I = 1; I != size(); ++I)
      if (Offsets[I] - Offsets[I - 1] != uint64_t(Step))
        return false;
    return true;
  }

  Matching &M;
  Value Base;
  /// For each byte of the result, from the least significant.
  Value Addresses[8];
  uint64_t Offsets[8];
  unsigned Filled = 0;
  bool Valid;
};

} // namespace

bool ByteTree::addByte(Value Address, unsigned Place) {
  const Function &F = M.F;
  bool HasOffset =
      F.is(Address, Op::Add) && F.is(F.operand(Address, 1), Op::Const);
  Value Own = HasOffset ? F.operand(Address, 0) : Address;
  if ((Base && Base != Own) || Filled >> Place & 1)
    return false;
  Base = Own;
  Filled |= 1 << Place;
  Addresses[Place] = Address;
  Offsets[Place] = HasOffset ? F[F.operand(Address, 1)].Payload : 0;
  return true;
}

/// Adds the bytes of \p V, which its users shift left by \p Shift.
bool ByteTree::collect(Value V, uint64_t Shift, unsigned Depth) {
  const Node &N = M.F[V];
  if (Depth == MaxDepth || !M.canFold(V))
    return false;
  switch (N.Opcode) {
  case Op::Or:
    return collect(N.Operands[0], Shift, Depth + 1) &&
           collect(N.Operands[1], Shift, Depth + 1);
  case Op::ZExt:
    return collect(N.Operands[0], Shift, Depth + 1);
  case Op::Shl: {
    // No byte may be shifted out.
    uint64_t Amount = M.F.constantOf(N.Operands[1]).value_or(64);
    return Amount <= elementBits(N.Type) -
                         significantBits(M.F, N.Operands[0], false) &&
           collect(N.Operands[0], Shift + Amount, Depth + 1);
  }
  case Op::Load8:
    return Shift % 8 == 0 && Shift < 64 && addByte(N.Operands[0], Shift / 8);
  default:
    return false;
  }
}

Value ByteTree::build(Ty Result) const {
  Builder &B = M.builder();
  bool IsReversed = !isOrdered(1);
  Value Address = Addresses[IsReversed ? size() - 1 : 0];
  Ty Type = size() == 8 ? Ty::i64 : Ty::i32;
  Value V = B.node(size() == 2 ? Op::Load16 : Op::Load, Type, Address);
  if (IsReversed)
    V = size() == 2 ? B.node(A64::REV16Wr, Type, V) : B.unary(Op::ByteSwap, V);
  return Type == Result ? V : B.node(Op::ZExt, Result, V);
}

namespace riffle {

bool matchJoinedBytes(Matching &M, Value V, int, Value *) {
  return ByteTree(M, V).isValid();
}

Value buildJoinedBytes(Matching &M, const Value *) {
  return ByteTree(M, M.Root).build(M.F.type(M.Root));
}

} // namespace riffle
