//===- Pattern.cpp - One side of a rule, as a tree ------------------------===//

#include "Pattern.h"
#include "riffle/Select/RuleTables.h"

using namespace llvm;
using namespace riffle;
using namespace riffle::tblgen;

static bool isType(const Record &R) {
  return R.isSubClassOf("ValueType") || R.isSubClassOf("Like");
}

static Pattern::Kind kindOf(Scope &S, const Record &R) {
  if (S.D.Operators.contains(&R))
    return Pattern::Node;
  static constexpr std::pair<const char *, Pattern::Kind> Classes[] = {
      {"I", Pattern::Machine},
      {"ImmFor", Pattern::Range},
      {"N", Pattern::Number},
      {"Matcher", Pattern::Matcher},
      {"Build", Pattern::Builder}};
  for (auto [Class, Kind] : Classes)
    if (R.isSubClassOf(Class))
      return Kind;
  if (R.getName() == "AllTrue")
    return Pattern::AllTrue;
  if (R.getName() == "Same")
    return Pattern::Same;
  S.error(R.getName() + " has no meaning in a pattern");
  return Pattern::Variable;
}

static Pattern read(Scope &S, const Init &Value, StringRef Name);

/// Reads `(i64 x)`, `(Contract x)` or `(Shared x)`.
static Pattern readWrapper(Scope &S, const DagInit &Dag, const Record &R) {
  if (Dag.getNumArgs() != 1) {
    S.error(R.getName() + " takes one operand");
    return {};
  }
  Pattern P = read(S, *Dag.getArg(0), Dag.getArgNameStr(0));
  if (isType(R))
    P.Type = &R;
  else if (R.isSubClassOf("NodeFlag"))
    P.Flags |= R.getValueAsInt("Value");
  else
    P.Shared = true;
  return P;
}

static Pattern read(Scope &S, const Init &Value, StringRef Name) {
  Pattern P;
  P.Name = Name;
  const auto *Dag = dyn_cast<DagInit>(&Value);
  P.Source = Dag ? Dag->getOperator() : &Value;
  if (isa<UnsetInit>(P.Source))
    return P;
  if (const Init *Integer = isa<DefInit>(P.Source)
                                ? nullptr
                                : P.Source->convertInitializerTo(
                                      IntRecTy::get(Value.getRecordKeeper()))) {
    P.K = Pattern::Number;
    P.Source = Integer;
    return P;
  }
  if (!isa<DefInit>(P.Source)) {
    S.error(Value.getAsString() + " has no meaning in a pattern");
    return P;
  }

  const Record &R = P.record();
  if (Dag &&
      (isType(R) || R.isSubClassOf("NodeFlag") || R.getName() == "Shared")) {
    P = readWrapper(S, *Dag, R);
    if (!Name.empty())
      P.Name = Name;
    return P;
  }
  if (isType(R)) {
    P.Type = &R;
    return P;
  }
  P.K = kindOf(S, R);
  P.Opcode = S.D.Operators.lookup(&R);
  for (unsigned N = 0; Dag && N != Dag->getNumArgs(); ++N)
    P.Operands.push_back(read(S, *Dag->getArg(N), Dag->getArgNameStr(N)));
  if (P.Operands.size() > rules::MaxOperands)
    S.error("too many operands");
  // Translation may append operands of its own to an intrinsic's.
  if (R.isSubClassOf("Intrinsic") &&
      P.Operands.size() < R.getValueAsListInit("ParamTypes")->size())
    S.error("too few operands for " + R.getName());
  return P;
}

Pattern tblgen::readPattern(Scope &S, StringRef Field) {
  return read(S, *S.Owner.getValueAsDag(Field), "");
}

std::vector<Pattern> tblgen::commutedVariants(const Pattern &P) {
  std::vector<Pattern> Variants = {P};
  for (unsigned N = 0; N != P.Operands.size(); ++N) {
    if (P.Operands[N].Operands.empty())
      continue;
    std::vector<Pattern> Inner = commutedVariants(P.Operands[N]);
    size_t Count = Variants.size();
    for (const Pattern &Operand : drop_begin(Inner))
      for (size_t V = 0; V != Count; ++V) {
        Variants.push_back(Variants[V]);
        Variants.back().Operands[N] = Operand;
      }
  }
  if (P.K == Pattern::Node && P.Operands.size() >= 2 &&
      (genericProperties(P.Opcode) & Commutes))
    for (size_t V = 0, Count = Variants.size(); V != Count; ++V) {
      Variants.push_back(Variants[V]);
      std::swap(Variants.back().Operands[0], Variants.back().Operands[1]);
    }
  return Variants;
}
