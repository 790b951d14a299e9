//===- RuleMatcher.h - Run the rules of td/ on a node -----------*- C++ -*-===//

#ifndef RIFFLE_LIB_SELECT_RULEMATCHER_H
#define RIFFLE_LIB_SELECT_RULEMATCHER_H

#include "riffle/Select/Matching.h"
#include "riffle/Select/RuleTables.h"

namespace riffle {

namespace rules {
extern MatchFunction *const MatchFunctions[];
extern BuildFunction *const BuildFunctions[];
} // namespace rules

/// What a rule puts in the place of its root.
struct Replacement {
  /// Op::Alias if the root is just its one input.
  Op Opcode;
  unsigned Flags;
  /// Valid until the next rule is applied.
  ArrayRef<Value> Inputs;
};

class RuleMatcher : public Matching {
public:
  explicit RuleMatcher(Function &F);

  /// Applies the best rule for Root, which creates the nested nodes of its
  /// output. If there is none, fails the function and gives false.
  bool apply(Replacement &Result);

private:
  const rules::CandidateList &loadRoot();
  const rules::Word *tryCandidate(const rules::Candidate &C);
  const rules::Word *match(const rules::Word *Rule);
  const rules::Word *runSteps(const rules::Word *Step);
  bool matchNode(const rules::Word *Arguments);
  bool matchRange(Value V, const rules::Range &R, Value &Result) const;
  Replacement build(const rules::Word *Step);
  ArrayRef<Value> readInputs(const rules::Word *&Step);
  Value makeNode(const rules::Word *&Step);
  Value makeConstant(Op O, Ty T, int64_t Payload);
  void explainFailure(ArrayRef<rules::Candidate> List);
  void logRule(unsigned Number);
  /// Only with RIFFLE_PLANT_FAULTS; see PlantFault.cpp.
  void plantFault(unsigned Rule, Replacement &Result);

  bool IsLogging;
  uint32_t Signature;
  /// The filter's rows for operands 0 and 1.
  unsigned Rows[2] = {};
  Value Slots[rules::NumSlots];
  Value Inputs[rules::MaxOperands];
};

/// Fails \p F with \p Problem, naming the IR that \p V came from.
void failAt(Function &F, Value V, const Twine &Problem);

} // namespace riffle

#endif
