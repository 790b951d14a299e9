//===- RuleCompiler.cpp - From rules to steps -----------------------------===//
//
// RuleTables.h describes the steps. Along the way each instruction's operands
// are checked against MC's description, as far as their types are known.
//
//===----------------------------------------------------------------------===//

#include "RuleCompiler.h"
#include "Pattern.h"
#include "riffle/MIR/Node.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace riffle;
using namespace riffle::rules;
using namespace riffle::tblgen;

namespace {
class RuleCompiler {
public:
  RuleCompiler(Scope &S, CompiledRules &Pools, Instance &Out)
      : S(S), Pools(Pools), Out(Out) {}

  void matchRoot(const Pattern &P);
  void buildRoot(const Pattern &P);

private:
  void match(const Pattern &P, unsigned Slot);
  void matchNode(const Pattern &P, unsigned Slot);
  void matchOperands(const Pattern &P, unsigned First);
  unsigned matchRange(const Record &R, unsigned Slot);
  unsigned callMatcher(const Record &R, unsigned Slot);
  void matchType(unsigned Slot, Ty T);
  void bind(StringRef Name, unsigned Slot);
  void expectOpcode(unsigned Slot, Op O);

  unsigned build(const Pattern &P);
  unsigned buildLiteral(int64_t Number);
  unsigned buildConstant(const Pattern &P);
  unsigned buildNode(const Pattern &P);
  std::vector<Word> buildInputs(const Pattern &P);
  std::vector<Word> buildOperation(const Pattern &P, const InstrDesc *I);
  void checkInputs(const InstrDesc &I, ArrayRef<Word> Inputs);
  void requireFeatures(const InstrDesc &I);
  Ty resultType(const Pattern &P, const InstrDesc *I);
  Ty typeOr(const Pattern &P, Ty Default);

  unsigned newSlots(unsigned Count);
  void append(std::vector<Word> &Code, std::initializer_list<int64_t> Words) {
    for (int64_t W : Words)
      Code.push_back(W);
  }

  Scope &S;
  CompiledRules &Pools;
  Instance &Out;
  std::vector<std::pair<StringRef, unsigned>> Variables;
  /// What is known of each slot's type.
  std::vector<Ty> SlotTypes;
  /// C++ matchers cost the most, so they run when all else has matched.
  std::vector<std::pair<const Pattern *, unsigned>> Deferred;
};
} // namespace

unsigned RuleCompiler::newSlots(unsigned Count) {
  unsigned First = SlotTypes.size();
  SlotTypes.resize(First + Count, Ty::None);
  if (SlotTypes.size() > NumSlots)
    S.error("the rule is too large");
  return First;
}

//===----------------------------------------------------------------------===//
// From
//===----------------------------------------------------------------------===//

static bool mentionsT(const Pattern &P) {
  return (P.Type && P.Type->getName() == "T") || any_of(P.Operands, mentionsT);
}

void RuleCompiler::matchRoot(const Pattern &P) {
  if (P.K != Pattern::Node || isConstant(P.Opcode))
    return S.error("a rule must start with an operation or an intrinsic");
  Out.Operator = &P.record();
  Out.NumOperands = P.Operands.size();
  if (P.record().getName().starts_with("int_aarch64_neon"))
    Out.Requires |= maskOf(Feature::Neon);
  newSlots(1 + Out.NumOperands);
  matchType(0, P.Type ? S.type(*P.Type) : mentionsT(P) ? Ty::None : S.T);
  matchNode(P, 0);
  for (size_t N = 0; N != Deferred.size(); ++N) {
    auto [Matcher, Slot] = Deferred[N];
    unsigned First = callMatcher(Matcher->record(), Slot);
    unsigned Count = SlotTypes.size() - First;
    if (Matcher->Operands.empty() && Count <= 1) {
      bind(Matcher->Name, Count ? First : Slot);
      continue;
    }
    if (Matcher->Operands.size() != Count)
      S.error("the matcher has " + Twine(Count) + " results");
    else
      matchOperands(*Matcher, First);
    bind(Matcher->Name, Slot);
  }
  if (S.Owner.getValue("Guard"))
    callMatcher(*S.Owner.getValueAsDef("Guard"), 0);
}

void RuleCompiler::matchType(unsigned Slot, Ty T) {
  if (T == Ty::None)
    return;
  SlotTypes[Slot] = T;
  if (Slot <= Out.NumOperands)
    Out.Types[Slot] = T;
  else
    append(Out.Match, {IsType, Slot, int(T)});
}

void RuleCompiler::bind(StringRef Name, unsigned Slot) {
  if (Name.empty())
    return;
  for (auto [Known, First] : Variables)
    if (Known == Name) {
      ++Out.Priority;
      return append(Out.Match, {IsSame, First, Slot});
    }
  Variables.emplace_back(Name, Slot);
}

void RuleCompiler::expectOpcode(unsigned Slot, Op O) {
  if (Slot > std::min(Out.NumOperands, SignatureOperands))
    return;
  Out.Mask |= 0xffU << 8 * (Slot - 1);
  Out.Signature |= uint32_t(uint8_t(O)) << 8 * (Slot - 1);
}

void RuleCompiler::matchOperands(const Pattern &P, unsigned First) {
  for (const Pattern &Operand : P.Operands)
    match(Operand, First++);
}

void RuleCompiler::matchNode(const Pattern &P, unsigned Slot) {
  Out.Priority += 4 + llvm::popcount(P.Flags);
  unsigned Count = P.Operands.size();
  unsigned First = Slot ? newSlots(Count) : 1;
  if (isConstant(P.Opcode)) {
    append(Out.Match, {IsConstantOp, Slot, int(P.Opcode)});
    if (Count > 1)
      S.error("a constant has only its payload");
    if (Count)
      append(Out.Match, {GetPayload, Slot, First});
  } else if (Slot) {
    append(Out.Match, {IsNode, Slot, int(P.Opcode), P.Shared, Count, First});
  }
  if (P.Flags)
    append(Out.Match, {HasFlags, Slot, P.Flags});
  bind(P.Name, Slot);
  matchOperands(P, First);
}

unsigned RuleCompiler::matchRange(const Record &R, unsigned Slot) {
  auto Field = [&](StringRef Name) {
    return S.evaluate(R.getValueAsString(Name));
  };
  int64_t Scale = Field("Scale");
  if (!Scale)
    S.error("a scale of 0");
  unsigned Index =
      Pools.Ranges.add({Field("Low"), Field("High"), Scale, Field("Base"),
                        R.getValueAsBit("Unsigned")});
  unsigned To = newSlots(1);
  append(Out.Match, {InRange, Slot, Index, To});
  return To;
}

unsigned RuleCompiler::callMatcher(const Record &R, unsigned Slot) {
  Out.Priority += 3;
  int64_t Argument = S.evaluate(R.getValueAsString("Argument"));
  if (!isInt<16>(Argument))
    S.error("a matcher's argument must fit 16 bits");
  unsigned To = newSlots(R.getValueAsInt("NumResults"));
  append(Out.Match,
         {CallMatcher, Slot, Pools.Matchers.add(R.getValueAsString("Function")),
          Argument, To});
  return To;
}

void RuleCompiler::match(const Pattern &P, unsigned Slot) {
  if (P.Type)
    matchType(Slot, S.type(*P.Type));
  switch (P.K) {
  case Pattern::Variable:
    return bind(P.Name, Slot);
  case Pattern::Number:
  case Pattern::AllTrue: {
    int64_t Number = P.K == Pattern::Number ? S.number(*P.Source) : -1;
    Out.Priority += 3;
    expectOpcode(Slot, Op::Const);
    if (Slot <= std::min(Out.NumOperands, 2U))
      Out.Numbers[Slot - 1] = Number;
    append(Out.Match, {IsNumber, Slot, Pools.Numbers.add(Number)});
    return bind(P.Name, Slot);
  }
  case Pattern::Range:
    Out.Priority += 2;
    expectOpcode(Slot, Op::Const);
    return bind(P.Name, matchRange(P.record(), Slot));
  case Pattern::Node:
    expectOpcode(Slot, P.Opcode);
    return matchNode(P, Slot);
  case Pattern::Matcher:
    return Deferred.push_back({&P, Slot});
  default:
    return S.error("instructions, Build and Same cannot be matched");
  }
}

//===----------------------------------------------------------------------===//
// To
//===----------------------------------------------------------------------===//

void RuleCompiler::buildRoot(const Pattern &P) {
  if (P.K == Pattern::Machine ||
      (P.K == Pattern::Node && !isConstant(P.Opcode))) {
    const InstrDesc *I =
        P.K == Pattern::Machine ? S.instruction(P.record()) : nullptr;
    if (I && SlotTypes[0] > Ty::Flags &&
        (!I->NumDefs ||
         bankOf(S.D.MC.Classes[I->Operands[0].Class].Info.Kind) !=
             bankOf(regKind(SlotTypes[0]))))
      S.error(I->Name + " gives no " + info(SlotTypes[0]).Name);
    std::vector<Word> Operation = buildOperation(P, I);
    Out.Build.push_back(Replace);
    return append_range(Out.Build, Operation);
  }
  if (P.K == Pattern::Same && P.Operands.size() != 1)
    return S.error("Same takes one operand");
  unsigned Slot = build(P.K == Pattern::Same ? P.Operands[0] : P);
  if (Slot & LiteralWord)
    S.error("a literal is no result");
  append(Out.Build, {Forward, Slot});
}

Ty RuleCompiler::typeOr(const Pattern &P, Ty Default) {
  if (P.Type)
    return S.type(*P.Type);
  if (Default == Ty::None)
    S.error(P.record().getName() + " needs a type");
  return Default;
}

unsigned RuleCompiler::buildLiteral(int64_t Number) {
  if (isInt<15>(Number))
    return Word(Number) | LiteralWord;
  if (!isInt<31>(Number))
    S.error("a literal must fit 31 bits; use (Const ...)");
  unsigned To = newSlots(1);
  append(Out.Build, {MakeLiteral, To, Pools.Numbers.add(Number)});
  return To;
}

unsigned RuleCompiler::buildConstant(const Pattern &P) {
  bool IsAllTrue = P.K == Pattern::AllTrue;
  Op O = IsAllTrue ? Op::Const : P.Opcode;
  Ty Own = S.T == Ty::None ? SlotTypes[0] : S.T;
  bool IsMask = (IsAllTrue || O == Op::PTrue) && Own != Ty::None;
  Ty T = typeOr(P, IsMask ? maskType(Own) : Own);
  unsigned To = newSlots(1);
  SlotTypes[To] = T;
  if (!P.Operands.empty() && P.Operands[0].K != Pattern::Number) {
    append(Out.Build, {CopyConstant, To, int(O), int(T), build(P.Operands[0])});
    return To;
  }
  int64_t Payload =
      P.Operands.empty() ? -IsAllTrue : S.number(*P.Operands[0].Source);
  append(Out.Build,
         {MakeConstant, To, int(O), int(T), Pools.Numbers.add(Payload)});
  return To;
}

Ty RuleCompiler::resultType(const Pattern &P, const InstrDesc *I) {
  Ty Own = S.T == Ty::None ? SlotTypes[0] : S.T;
  if (I) {
    if (!I->NumDefs)
      return typeOr(P, Ty::Flags);
    Ty Full = S.D.MC.Classes[I->Operands[0].Class].Type;
    bool Fits = regKind(Full) != RegKind::X && regKind(Own) == regKind(Full);
    return typeOr(P, Fits ? Own : Full);
  }
  if (P.Opcode >= Op::Cmp && P.Opcode <= Op::PTest)
    return Ty::Flags;
  if (P.Opcode == Op::VCmp)
    return typeOr(P, maskType(Own));
  if (P.Opcode == Op::CleanPredicate)
    return Ty::nxv16i1;
  return typeOr(P, P.Opcode == Op::CSet ? Ty::i32 : Own);
}

unsigned RuleCompiler::buildNode(const Pattern &P) {
  const InstrDesc *I =
      P.K == Pattern::Machine ? S.instruction(P.record()) : nullptr;
  std::vector<Word> Operation = buildOperation(P, I);
  unsigned To = newSlots(1);
  SlotTypes[To] = resultType(P, I);
  append(Out.Build, {MakeNode, To, int(SlotTypes[To])});
  append_range(Out.Build, Operation);
  return To;
}

std::vector<Word> RuleCompiler::buildInputs(const Pattern &P) {
  std::vector<Word> Words = {Word(P.Operands.size())};
  for (const Pattern &Operand : P.Operands)
    Words.push_back(build(Operand));
  return Words;
}

/// Gives the opcode, the flags and the inputs.
std::vector<Word> RuleCompiler::buildOperation(const Pattern &P,
                                               const InstrDesc *I) {
  std::vector<Word> Words = buildInputs(P);
  Word Flags = P.Flags;
  if (I) {
    checkInputs(*I, ArrayRef(Words).drop_front());
    requireFeatures(*I);
    Out.Instructions.push_back(I);
    for (const Pattern &Operand : P.Operands)
      if (Operand.K == Pattern::AllTrue)
        Flags |= Node::AnyInactive;
  }
  Words.insert(Words.begin(), {Word(I ? I->Opcode : P.Opcode), Flags});
  return Words;
}

void RuleCompiler::checkInputs(const InstrDesc &I, ArrayRef<Word> Inputs) {
  std::vector<unsigned> Classes = S.D.MC.flatten(I, false);
  size_t Count = Classes.size() + bool(I.Flags & InstrInfo::ReadsFlags);
  if (Inputs.size() != Count)
    return S.error(I.Name + " takes " + Twine(Count) + " operands, not " +
                   Twine(Inputs.size()));
  for (unsigned N = 0; N != Count && !S.failed(); ++N) {
    Ty T = Inputs[N] & LiteralWord ? Ty::None : SlotTypes[Inputs[N]];
    if (T == Ty::None)
      continue;
    bool Fits = (N == Classes.size()) == (T == Ty::Flags);
    if (Fits && T != Ty::Flags && Classes[N])
      Fits = bankOf(S.D.MC.Classes[Classes[N]].Info.Kind) == bankOf(regKind(T));
    if (!Fits)
      S.error("operand " + Twine(N + 1) + " of " + I.Name + " cannot be " +
              info(T).Name);
  }
}

/// Whether \p Name holds something like v4i32 or v8f16.
static bool hasArrangement(StringRef Name) {
  StringRef Rest = Name.split('v').second;
  return !Rest.empty() && isDigit(Rest.front());
}

void RuleCompiler::requireFeatures(const InstrDesc &I) {
  for (const OperandInfo &Operand : I.Operands)
    if (isScalable(S.D.MC.Classes[Operand.Class].Type))
      Out.Requires |= maskOf(Feature::SVE);
  if (hasArrangement(I.Name))
    Out.Requires |= maskOf(Feature::Neon);
}

unsigned RuleCompiler::build(const Pattern &P) {
  switch (P.K) {
  case Pattern::Variable:
    for (auto [Name, Slot] : Variables)
      if (Name == P.Name)
        return Slot;
    S.error("$" + P.Name + " is not bound");
    return 0;
  case Pattern::Number:
    return buildLiteral(S.number(*P.Source));
  case Pattern::AllTrue:
    return buildConstant(P);
  case Pattern::Node:
  case Pattern::Machine:
    return isConstant(P.Opcode) ? buildConstant(P) : buildNode(P);
  case Pattern::Builder: {
    std::vector<Word> Inputs = buildInputs(P);
    unsigned To = newSlots(1);
    append(Out.Build,
           {CallBuilder, To,
            Pools.Builders.add(P.record().getValueAsString("Function"))});
    append_range(Out.Build, Inputs);
    return To;
  }
  default:
    S.error("ranges and matchers belong in From, and Same at the root");
    return 0;
  }
}

CompiledRules tblgen::compileRules(const Description &D) {
  CompiledRules Result;
  std::vector<Instance> &All = Result.Instances;
  unsigned Number = 0;
  for (const Record *R : D.all("Rule")) {
    Scope Untyped(D, *R, Ty::None);
    std::vector<Pattern> From = commutedVariants(readPattern(Untyped, "From"));
    Pattern To = readPattern(Untyped, "To");
    if (Untyped.failed())
      continue;
    Instance Blank = {};
    Blank.Rule = R;
    Blank.Priority = R->getValueAsInt("Priority");
    Blank.Requires = featuresOf(*R, "Requires");
    Blank.Excludes = featuresOf(*R, "Excludes");

    for (Ty T : typesOf(*R)) {
      Scope S(D, *R, T);
      Blank.T = T;
      Blank.Number = Number++;
      size_t First = All.size();
      for (const Pattern &Variant : From) {
        Instance New = Blank;
        RuleCompiler Compiler(S, Result, New);
        Compiler.matchRoot(Variant);
        if (S.failed() || std::any_of(All.begin() + First, All.end(),
                                      [&](const Instance &Old) {
                                        return Old.matchesAs(New);
                                      }))
          continue;
        Compiler.buildRoot(To);
        if (!S.failed())
          All.push_back(std::move(New));
      }
      if (S.failed())
        break;
    }
  }
  return Result;
}
