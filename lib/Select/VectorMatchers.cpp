//===- VectorMatchers.cpp - Matchers for td/Vector ------------------------===//

#include "riffle/Emit/Immediates.h"
#include "riffle/MIR/RoundedShift.h"
#include "riffle/Select/Matching.h"

namespace riffle {

/// Matches a base and an offset of less than \p Limit units, each of which is
/// \p Bytes times vscale. A base alone only matches if it is in the frame.
static bool matchScaledOffset(Matching &M, Value V, int Bytes, int Limit,
                              Value *Results) {
  Function &F = M.F;
  int64_t Offset = 0, Unit = Bytes;
  if (F.is(V, Op::Add) && !M.isLeftBehind(V)) {
    const Node &Right = F[F.operand(V, 1)];
    if (Right.Opcode == Op::Const && F.Target.hasKnownLength())
      Unit *= F.Target.MinVScale;
    else if (Right.Opcode != Op::VScale)
      return false;
    Offset = Right.Payload;
    if (Offset % Unit || Offset / Unit < -Limit || Offset / Unit >= Limit)
      return false;
    V = F.operand(V, 0);
  }
  bool InFrame = F.is(V, Op::Frame) && uint64_t(F[V].Payload) >> 32 == 0 &&
                 F.Objects[F[V].Payload].K == FrameObject::Scalable;
  Results[0] = InFrame ? F.intern(Op::FrameBase, Ty::i64, F[V].Payload) : V;
  Results[1] = Value::literal(Offset / Unit);
  return Offset || InFrame;
}

bool matchUnitsAway(Matching &M, Value V, int Bytes, Value *Results) {
  return matchScaledOffset(M, V, Bytes, 8, Results);
}

bool matchRegistersAway(Matching &M, Value V, int Bytes, Value *Results) {
  return matchScaledOffset(M, V, Bytes, 256, Results);
}

bool matchLaneLogicalImm(Matching &M, Value V, int Bits, Value *Results) {
  if (!M.F.is(V, Op::Const))
    return false;
  std::optional<unsigned> Encoding =
      encodeBitmask(replicate(M.F[V].Payload, Bits));
  if (Encoding)
    Results[0] = Value::literal(*Encoding);
  return Encoding.has_value();
}

bool matchLoneSplat(Matching &M, Value V, int, Value *Results) {
  if (!M.F.is(V, Op::Splat) || M.F[V].Uses > 1 ||
      M.F[V].Block != M.F[M.Place].Block)
    return false;
  Results[0] = M.F.operand(V, 0);
  return true;
}

bool matchStepFromZero(Matching &M, Value V, int, Value *Results) {
  if (!M.F.is(V, Op::Step) || int32_t(M.F[V].Payload))
    return false;
  Results[0] =
      M.builder().constant(scalarType(M.F.type(V)), M.F[V].Payload >> 32);
  return true;
}

bool matchCleanPredicate(Matching &M, Value V, int, Value *) {
  return isCleanPredicate(M.F, V);
}

/// Bit 0 of \p Kind asks for a signed extension, and bit 1 for the high half.
bool matchExtension(Matching &M, Value V, int Kind, Value *Results) {
  Function &F = M.F;
  bool Signed = Kind & 1, High = Kind & 2;
  Ty Wide = F.type(V);
  unsigned Bits = elementBits(Wide) / 2;
  if (F.is(V, Op::Const)) {
    if (significantBits(F, V, Signed) > Bits)
      return false;
    Ty Narrow = findType(Shape::Neon, Element::Int, Bits, 2 * lanes(Wide));
    Results[0] = M.builder().constant(Narrow, F[V].Payload);
    return true;
  }
  bool IsPositive = F.is(V, Op::ZExt) && significantBits(F, V, false) < Bits;
  if (!F.is(V, Signed ? Op::SExt : Op::ZExt) && !IsPositive)
    return false;
  Results[0] = F.operand(V, 0);
  if (!High)
    return true;
  if (!F.is(Results[0], Op::HighHalf))
    return false;
  Results[0] = F.operand(Results[0], 0);
  return true;
}

/// The signed least, signed most or unsigned most number of half the width.
bool matchNarrowBound(Matching &M, Value V, int Which, Value *) {
  unsigned Bits = elementBits(M.F.type(V)) / 2;
  int64_t Bounds[] = {llvm::minIntN(Bits), llvm::maxIntN(Bits),
                      int64_t(llvm::maxUIntN(Bits))};
  return M.F.isConst(V, Bounds[Which]);
}

bool matchRoundedShift(Matching &M, Value V, int, Value *Results) {
  std::optional<RoundedShift> Shift = RoundedShift::of(M.F, V);
  if (!Shift || !M.canFold(V))
    return false;
  Results[0] = Shift->Source;
  Results[1] = Value::literal(Shift->Amount);
  return true;
}

/// Whether \p V, an Or, has a left shift and then a value that fits below it.
bool matchFitsBelowShift(Matching &M, Value V, int, Value *) {
  const Function &F = M.F;
  Value Shift = F.operand(V, 0), Low = F.operand(V, 1);
  if (F.is(Shift, Op::Shl) == F.is(Low, Op::Shl))
    return false;
  if (F.is(Low, Op::Shl))
    std::swap(Shift, Low);
  // An extension would absorb the shift.
  return F[Low].Uses == 1 && !F.is(Low, Op::Const) &&
         !F.is(F.operand(Shift, 0), Op::ZExt) &&
         significantBits(F, Low, false) <= F.constantOf(F.operand(Shift, 1));
}

/// Whether \p V, an Or of a shift by a constant and an And, keeps by the And
/// just the bits that the shift vacates.
bool matchKeepsVacatedBits(Matching &M, Value V, int, Value *) {
  const Function &F = M.F;
  Value Shift = F.operand(V, 0), Kept = F.operand(V, 1);
  if (F.is(Shift, Op::And))
    std::swap(Shift, Kept);
  unsigned Bits = elementBits(F.type(V));
  uint64_t Amount = F.constantOf(F.operand(Shift, 1)).value_or(Bits);
  std::optional<int64_t> Mask = F.constantOf(F.operand(Kept, 1));
  if (Amount >= Bits || !Mask)
    return false;
  uint64_t All = llvm::maxUIntN(Bits);
  uint64_t Filled = F.is(Shift, Op::Shl) ? All << Amount : All >> Amount;
  return ((*Mask ^ Filled) & All) == All;
}

/// Whether to overwrite \p V. In a loop, a constant in a register saves the
/// copy of a value that is still needed.
bool matchSpent(Matching &M, Value V, int, Value *) {
  const Function &F = M.F;
  uint32_t Loop = F[F[M.Place].Block].Loop;
  return !Loop || (F[V].Uses <= 1 && F[V].Block != BlockId::None &&
                   F.contains(F.Loops[Loop], F[V].Block));
}

} // namespace riffle
