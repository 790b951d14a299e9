//===- Steps.h - Permutes with constant operands, as nodes ------*- C++ -*-===//

#ifndef RIFFLE_PERMUTE_STEPS_H
#define RIFFLE_PERMUTE_STEPS_H

#include "riffle/MIR/Builder.h"
#include "riffle/Permute/Sequence.h"

namespace riffle::permute {

/// The vector lengths, in bytes, at which code has to be right.
struct Lengths {
  unsigned Min, Max;

  static Lengths of(const Subtarget &Target) {
    return {16 * Target.MinVScale, 16 * Target.MaxVScale};
  }
};

/// Whether \p Target has the instruction of \p Fam on SVE vectors.
inline bool isAvailable(const Family &Fam, const Subtarget &Target) {
  return !(Fam.Requires & ~Target.Features) &&
         Fam.MinBytes <= Lengths::of(Target).Min;
}

/// A node that moves the bytes of its sources in a known way.
struct Permute {
  /// In place of a step: a table lookup with a constant index.
  static constexpr StepId Lookup = NumSteps;

  const LaneMap *Map;
  /// The second is no value if there is only one.
  Value Sources[2];
  StepId Step;
  uint8_t Cost;
  MapSummary Summary;

  static Permute of(StepId S, Value First, Value Second = {}) {
    return {
        &StepMaps[S], {First, Second}, S, familyOf(S).Cost, StepSummaries[S]};
  }
};

/// What the node \p V, of a scalable type, does, if td/Permute describes it.
std::optional<Permute> recognizeStep(const Function &F, Value V);

/// Recognises table lookups whose index is constant. It keeps their maps in
/// the function's storage.
class LookupRecognizer {
public:
  void reset() { Known.clear(); }
  std::optional<Permute> recognize(Function &F, Value V);

private:
  /// By the index, and by whether there are two tables.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, Permute> Known;
};

/// N if \p P is ptrue vlN for the lanes of \p Governed; else zero.
unsigned leadingLanes(const Function &F, Value P, Ty Governed);
bool isAllActive(const Function &F, Value P, Ty Governed);

/// The same bits as a \p T. Unlike Builder::bitcast, this keeps those between
/// the lanes of a predicate.
Value reinterpret(Builder &B, Value V, Ty T);

/// Whether \p V is all the bits of its operand, in the same kind of register.
inline bool isPlainCast(const Function &F, Value V) {
  if (F.opcode(V) != Op::Bitcast && F.opcode(V) != Op::Alias)
    return false;
  Ty To = F.type(V), From = F.type(F.operand(V, 0));
  return shape(From) == shape(To) && regKind(From) == regKind(To);
}

inline Value lookThroughCasts(const Function &F, Value V) {
  while (isPlainCast(F, V))
    V = F.operand(V, 0);
  return V;
}

/// The type of integers of \p LaneBytes that fill the same register as \p Like.
Ty withLaneBytes(Ty Like, unsigned LaneBytes);

/// Builds \p S on registers such as \p Like: Neon, SVE or predicate. The result
/// has the step's own type.
Value buildStep(Builder &B, StepId S, Ty Like, Value First, Value Second);

/// The number of bytes after which \p V repeats itself, if it is a splat or a
/// constant; else zero.
unsigned splatPeriod(const Function &F, Value V);

/// Whether every bit of the vector or predicate \p V is known to be zero.
inline bool isZero(const Function &F, Value V) {
  return F.isConst(V, 0) && splatPeriod(F, V) == 1;
}

/// "zip1.h", "ext #6" or "tbl".
std::string stepName(StepId S);

} // namespace riffle::permute

#endif
