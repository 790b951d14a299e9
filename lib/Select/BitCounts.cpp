//===- BitCounts.cpp - Counts of bits that have no instruction ------------===//

#include "riffle/Select/Matching.h"

namespace riffle {

/// Adds the bits of a scalar in pairs, then in fours, then in bytes.
Value buildBitCount(Matching &M, const Value *Inputs) {
  Builder &B = M.builder();
  Value V = Inputs[0];
  auto Bytes = [](int64_t Byte) { return Byte * 0x0101010101010101; };
  V = B.sub(V, B.bitAnd(B.lshr(V, 1), Bytes(0x55)));
  V = B.add(B.bitAnd(V, Bytes(0x33)), B.bitAnd(B.lshr(V, 2), Bytes(0x33)));
  V = B.bitAnd(B.add(V, B.lshr(V, 4)), Bytes(0x0f));
  return B.lshr(B.mul(V, Bytes(1)), elementBits(B.type(V)) - 8);
}

/// Neon counts in 32 bits. The low word's count matters if the high one is 0.
Value buildLongLeadingZeros(Matching &M, const Value *Inputs) {
  Builder &B = M.builder();
  Ty Longs = B.type(Inputs[0]);
  Ty Words = Longs == Ty::v1i64 ? Ty::v2i32 : Ty::v4i32;
  Value V = B.bitcast(Inputs[0], Words);
  Value Counts = B.bitcast(B.unary(Op::Ctlz, V), Longs);
  Value IsZero = B.compare(Predicate::ICMP_EQ, V, B.constant(Words, 0));
  Value Low = B.bitAnd(Counts, B.lshr(B.bitcast(IsZero, Longs), 32));
  return B.add(Low, B.lshr(Counts, 32));
}

} // namespace riffle
