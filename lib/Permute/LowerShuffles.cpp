//===- LowerShuffles.cpp - Turn Shuffle nodes into instructions -----------===//
//
// Needs:      nodes, with their uses counted, and analysed control flow.
// Guarantees: no live Shuffle is left. None goes through memory or through
//             general registers.
// Cost:       nothing without shuffles; else a walk over the nodes, and a
//             bounded search for each shuffle.
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "ShufflePlan.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Passes.h"

using namespace riffle;
using namespace riffle::permute;

namespace {

struct ShuffleStorage {
  LookupBuilder Lookups;
  Table<Value> Shuffles;
};

class ShuffleBuilder {
public:
  ShuffleBuilder(Builder &B, LookupBuilder &Lookups, const Request &R,
                 const ShufflePlan &Plan)
      : B(B), Lookups(Lookups), R(R), Plan(Plan) {}

  Value build();

private:
  Value operand(uint8_t In) const;
  Value buildTerm(Term T);
  Value buildInsert(Value Into, Insert I);

  Builder &B;
  LookupBuilder &Lookups;
  const Request &R;
  const ShufflePlan &Plan;
  Value Inner[2];
};

} // namespace

/// The scalar that was put in the \p Bytes bytes at \p From of \p Vector, if it
/// is at hand.
static Value scalarAt(const Function &F, Value Vector, unsigned From,
                      unsigned Bytes) {
  const Node &N = F[Vector];
  if (elementBits(N.Type) != 8 * Bytes || containerBits(N.Type) != 8 * Bytes)
    return {};
  if (N.Opcode == Op::InsertLane && F.isConst(N.Operands[2], From / Bytes))
    return N.Operands[1];
  bool IsScalar = N.Opcode == Op::Splat || (N.Opcode == Op::Bitcast && !From);
  return IsScalar && F.type(N.Operands[0]) == scalarType(N.Type) ? N.Operands[0]
                                                                 : Value();
}

Value ShuffleBuilder::operand(uint8_t In) const {
  if (In == Term::Unused)
    return {};
  return In >= Term::FirstInner ? Inner[In - Term::FirstInner] : R.Sources[In];
}

Value ShuffleBuilder::buildTerm(Term T) {
  return buildStep(B, T.Step, Plan.Like, operand(T.In[0]), operand(T.In[1]));
}

Value ShuffleBuilder::buildInsert(Value Into, Insert I) {
  static constexpr Op FromLane[] = {A64::INSvi8lane, A64::INSvi16lane,
                                    A64::INSvi32lane, A64::INSvi64lane};
  Ty T = withLaneBytes(Plan.Like, I.Bytes);
  Value From = R.Sources[sourceOf(I.Lane.From)];
  Value Lane = Value::literal(I.Lane.At / I.Bytes);
  Into = B.bitcast(Into, T);
  if (isZero(B.F, From))
    return B.node(Op::InsertLane, T,
                  {Into, B.constant(scalarType(T), 0), Lane});
  return B.node(FromLane[std::countr_zero(I.Bytes)], T,
                {Into, Lane, B.bitcast(From, T),
                 Value::literal(byteOf(I.Lane.From) / I.Bytes)});
}

Value ShuffleBuilder::build() {
  if (Plan.How == ShufflePlan::Lookup)
    return Lookups.lookUp(B, R, Plan.Like);
  for (unsigned I : {0, 1})
    Inner[I] = buildTerm(Plan.Inner[I]);
  if (Plan.How == ShufflePlan::Blend)
    return buildBlend(B, R, Plan.Like, Inner[0], Inner[1]);
  Value Result = buildTerm(Plan.Outer);
  for (Insert I : Plan.Inserts)
    Result = buildInsert(Result, I);
  return Result;
}

static std::string describe(const ShufflePlan &Plan, Term T) {
  auto Operand = [&](uint8_t In) -> std::string {
    if (In == Term::Unused)
      return "_";
    if (In >= Term::FirstInner)
      return describe(Plan, Plan.Inner[In - Term::FirstInner]);
    return In == 1 ? "a" : "b";
  };
  if (T.Step <= ZeroStep)
    return T.Step == CopyStep ? Operand(T.In[0]) : "0";
  return callText(stepName(T.Step), Operand(T.In[0]),
                  familyOf(T.Step).NumSources == 2 ? Operand(T.In[1]) : "");
}

static void explain(const Function &F, Value V, const Request &R,
                    const ShufflePlan &Plan) {
  std::string Before =
      "shuffle." + std::string(1, "bhsd"[std::countr_zero(R.LaneBytes)]);
  unsigned Next = 0;
  for (Want W : R.Lanes) {
    for (; Next != W.At; Next += R.LaneBytes)
      Before += " _";
    Before += (sourceOf(W.From) == 1 ? " a" : " b") +
              std::to_string(byteOf(W.From) / R.LaneBytes);
    Next += R.LaneBytes;
  }
  std::string After = describe(Plan, Plan.Outer);
  if (Plan.How == ShufflePlan::Lookup)
    After = callText("tbl", "a", R.Sources[2] ? "b" : "");
  else if (Plan.How == ShufflePlan::Blend)
    After = callText("sel", describe(Plan, Plan.Inner[0]),
                     describe(Plan, Plan.Inner[1]));
  for (Insert I : Plan.Inserts)
    After = callText("ins", After, sourceOf(I.Lane.From) == 1 ? "a" : "b");
  remark(F, V, Before, After);
}

static Value lower(Builder &B, LookupBuilder &Lookups, Value V) {
  Function &F = B.F;
  Request R(F, V);
  if (R.Lanes.empty())
    return B.undef(R.Like);

  if (R.Lanes.size() > 1 && R.isSplat())
    if (Value Scalar =
            scalarAt(F, R.Sources[1], byteOf(R.Lanes[0].From), R.LaneBytes))
      return B.splat(Scalar, F.type(R.Sources[1]));

  const ShufflePlan &Plan = planShuffle(F, R);
  if (wantsRemarks(F))
    explain(F, V, R, Plan);
  return ShuffleBuilder(B, Lookups, R, Plan).build();
}

void riffle::lowerShuffles(Function &F) {
  if (F.Masks.empty())
    return;
  ShuffleStorage &S = F.workspace<ShuffleStorage>();
  S.Lookups.reset();
  Builder B(F);
  // Shuffles are lowered in the order in which they run, so that what one
  // derives from a constant stands before the next.
  for (BlockId Block : F.Order) {
    S.Shuffles.clear();
    for (Value V = F[Block].Last; V; V = F[V].Prev)
      if (F[V].Opcode == Op::Shuffle && F[V].Uses)
        S.Shuffles.push_back(V);
    for (Value V : llvm::reverse(S.Shuffles)) {
      B.insertBefore(V);
      Value New = lower(B, S.Lookups, V);
      F.replace(V, B.bitcast(New, F.type(V)));
    }
  }
  countUses(F);
}
