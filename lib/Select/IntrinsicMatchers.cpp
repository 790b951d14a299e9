//===- IntrinsicMatchers.cpp - C++ for the patterns of intrinsics ---------===//

#include "riffle/Select/Matching.h"

namespace riffle {

/// Matches base + (index << Log), and gives the base and the index.
bool matchElementIndex(Matching &M, Value V, int Log, Value *Results) {
  Function &F = M.F;
  if (!F.is(V, Op::Add))
    return false;
  for (unsigned Side : {1, 0}) {
    Value Offset = F.operand(V, Side);
    Results[0] = F.operand(V, 1 - Side);
    if (F.is(Offset, Op::Shl) && F.isConst(F.operand(Offset, 1), Log)) {
      Results[1] = F.operand(Offset, 0);
      return true;
    }
  }
  // A constant index needs a register too, but one that loops do not change.
  Results[0] = F.operand(V, 0);
  Results[1] = F.operand(V, 1);
  if (Log == 0)
    return true;
  std::optional<int64_t> Offset = F.constantOf(Results[1]);
  if (!Offset || *Offset % (1 << Log) || !M.canFold(V))
    return false;
  Results[1] = F.intern(Op::Const, Ty::i64, *Offset >> Log);
  return true;
}

/// Whether \p V is a load intrinsic to which translation appended \p Bits.
bool matchExtendingLoad(Matching &M, Value V, int Bits, Value *) {
  const Node &N = M.F[V];
  return isIntrinsic(N.Opcode) && (N.Flags & Reads) && N.NumOperands &&
         N.operands().back() == Value::literal(Bits);
}

/// Matches a group of \p Bits bits that is repeated over a Neon vector of
/// narrower lanes, and gives its source and its number there.
bool matchLaneGroup(Matching &M, Value V, int Bits, Value *Results) {
  const Function &F = M.F;
  RegKind Size = regKind(F.type(V));
  while (F.is(V, Op::Bitcast) && regKind(F.type(V)) >= Size)
    V = F.operand(V, 0);
  if (!F.is(V, Op::SplatLane) || regKind(F.type(V)) < Size ||
      containerBits(F.type(V)) != unsigned(Bits))
    return false;
  Results[0] = F.operand(V, 0);
  Results[1] = F.operand(V, 1);
  return true;
}

bool matchLaneBits(Matching &M, Value V, int Bits, Value *) {
  return containerBits(M.F.type(V)) == unsigned(Bits);
}

/// prfm's operand, from whether it is for a write, the cache level, whether it
/// streams and whether it is for data.
Value buildPrefetchKind(Matching &, const Value *In) {
  return Value::literal(In[0].literal() << 4 | !In[3].literal() << 3 |
                        In[1].literal() << 1 | In[2].literal());
}

} // namespace riffle
