//===- RuleMatcher.cpp - Run the rules of td/ on a node -------------------===//
//
// An interpreter for the steps of RuleTables.h.
//
//===----------------------------------------------------------------------===//

#include "RuleMatcher.h"
#include "riffle/Compiler.h"
#include "riffle/MIR/InstrInfo.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace riffle;
using namespace riffle::rules;

/// Whether \p N would give the same result at \p Place.
static bool canMove(const Node &N, const Node &Place) {
  if (N.Flags & (+Writes | Node::Ordered))
    return false;
  return !(N.Flags & Reads) ||
         (N.Block == Place.Block && N.Epoch == Place.Epoch);
}

bool Matching::canFold(Value V) const {
  const Node &N = F[V], &At = F[Place];
  if (isConstant(N.Opcode) || N.Type == Ty::Flags || N.Opcode == Op::Splat ||
      N.Opcode == Op::Bitcast)
    return true;
  return N.Uses <= 1 && canMove(N, At) &&
         (N.Block == At.Block ||
          F.contains(F.Loops[F[At.Block].Loop], N.Block));
}

RuleMatcher::RuleMatcher(Function &F)
    : Matching(F), IsLogging(!F.Opts->RuleLog.empty()) {}

void RuleMatcher::logRule(unsigned Number) {
  struct Log {
    llvm::DenseSet<unsigned> Rules;
  };
  if (!F.workspace<Log>().Rules.insert(Number).second)
    return;
  std::error_code Problem;
  llvm::raw_fd_ostream OS(F.Opts->RuleLog, Problem, llvm::sys::fs::OF_Append);
  if (Problem)
    return F.fail("cannot write " + F.Opts->RuleLog + ": " + Problem.message());
  OS << Number << '\n';
}

/// Lanes move as integers, so a splat of one often stands behind a Bitcast.
/// Gives it the Bitcast's type, so that patterns need only one spelling.
static void retypeSplat(Function &F, Value Cast) {
  Ty To = F.type(Cast);
  Value From = F.operand(Cast, 0);
  if (F.is(From, Op::Bitcast) && isNeon(F.type(From)) &&
      !F.is(F.operand(From, 0), Op::Bitcast))
    retypeSplat(F, From);
  if (F.is(From, Op::SplatLane) && isNeon(F.type(From)) &&
      elementBits(To) == elementBits(F.type(From)) && lanes(To) > 1 &&
      lanes(To) <= lanes(F.type(From))) {
    // A user that was selected before may have marked it as needed.
    uint8_t Flags = F[Cast].Flags;
    F.rewrite(Cast, Op::SplatLane, F[From].operands());
    F[Cast].Flags = Flags;
  }
}

/// The opcode that patterns see.
static Op matchedOpcode(Function &F, Value V) {
  if (V.isLiteral())
    return Op::Const;
  const Node &N = F[V];
  if (N.Opcode == Op::Bitcast && isNeon(N.Type)) [[unlikely]]
    retypeSplat(F, V);
  return N.Opcode;
}

/// Fills the first slots and the signature, and gives the root's candidates.
inline const CandidateList &RuleMatcher::loadRoot() {
  const Node &N = F[Root];
  unsigned Index = genericIndex(N.Opcode), Count = N.NumOperands;
  Signature = 0;
  if (Index >= NumOperators || Count > MaxOperands)
    return CandidateLists[0];
  Slots[0] = Root;
  // Backwards, so that the opcodes of later operands are shifted out.
  const Value *Operands = N.Operands;
  uint32_t Opcodes = 0;
  unsigned Row = 0, NextRow = 0;
  for (unsigned I = Count; I; --I) {
    Value V = Slots[I] = Operands[I - 1];
    Op O = matchedOpcode(F, V);
    Opcodes = Opcodes << 8 | uint8_t(O);
    NextRow = Row;
    Row = V.isLiteral() ? Filter::rowOf(V.literal()) : Filter::rowOf(O);
  }
  Signature = Opcodes;
  Rows[0] = Row;
  Rows[1] = NextRow;
  const Dispatch &D = Dispatches[DispatchOf[Index]];
  Value Key = Slots[D.KeySlot];
  bool HasType = D.KeySlot <= Count && !Key.isLiteral();
  return CandidateLists[D.Lists[HasType ? unsigned(F.type(Key)) : 0]];
}

inline bool RuleMatcher::matchNode(const Word *Arguments) {
  Value V = Slots[Arguments[0]];
  if (matchedOpcode(F, V) != Op(Arguments[1]))
    return false;
  const Node &N = F[V];
  if (N.NumOperands != Arguments[3] ||
      !(Arguments[2] ? canMove(N, F[Place]) : canFold(V)))
    return false;
  for (unsigned I = 0; I != N.NumOperands; ++I)
    Slots[Arguments[4] + I] = N.Operands[I];
  return true;
}

bool RuleMatcher::matchRange(Value V, const Range &R, Value &Result) const {
  std::optional<int64_t> Constant = F.constantOf(V);
  if (!Constant)
    return false;
  int64_t N = *Constant;
  if (R.Unsigned && !V.isLiteral())
    N &=
        llvm::maskTrailingOnes<uint64_t>(std::min(elementBits(F.type(V)), 64U));
  if (N < R.Low || N > R.High)
    return false;
  N -= R.Base;
  if (R.Scale != 1) {
    if (N % R.Scale)
      return false;
    N /= R.Scale;
  }
  Result = Value::literal(N);
  return true;
}

/// \p N as a Const of type \p T holds it.
static int64_t asPayload(int64_t N, Ty T) {
  return llvm::SignExtend64(N, std::min(elementBits(T), 64U));
}

static bool isNumber(const Function &F, Value V, int64_t N) {
  if (V.isLiteral())
    return V.literal() == N;
  return F.opcode(V) == Op::Const && F[V].Payload == asPayload(N, F.type(V));
}

/// Gives the step that failed, or else the first that creates a value.
LLVM_ATTRIBUTE_ALWAYS_INLINE const Word *
RuleMatcher::runSteps(const Word *Step) {
  for (;;) {
    if (*Step >= MakeLiteral)
      return Step;
    Value V = Slots[Step[1]];
    bool Holds = false;
    unsigned Length = 3;
    switch (*Step) {
    case IsType:
      Holds = !V.isLiteral() && F.type(V) == Ty(Step[2]);
      break;
    case IsNode:
      Holds = matchNode(Step + 1);
      Length = 6;
      break;
    case IsConstantOp:
      Holds = F.is(V, Op(Step[2]));
      break;
    case HasFlags:
      Holds = (F[V].Flags & Step[2]) == Step[2];
      break;
    case IsSame:
      Holds = V == Slots[Step[2]];
      break;
    case IsNumber:
      Holds = isNumber(F, V, Numbers[Step[2]]);
      break;
    case InRange:
      Holds = matchRange(V, Ranges[Step[2]], Slots[Step[3]]);
      Length = 4;
      break;
    case GetPayload:
      Holds = llvm::isInt<31>(F[V].Payload);
      Slots[Step[2]] = Value::literal(F[V].Payload);
      break;
    case CallMatcher:
      Holds =
          MatchFunctions[Step[2]](*this, V, int16_t(Step[3]), Slots + Step[4]);
      Length = 5;
      break;
    }
    if (!Holds)
      return Step;
    Step += Length;
  }
}

const Word *RuleMatcher::match(const Word *Rule) {
  return runSteps(Rule + HeaderSize);
}

inline ArrayRef<Value> RuleMatcher::readInputs(const Word *&Step) {
  unsigned Count = *Step++;
  for (unsigned I = 0; I != Count; ++I) {
    Word W = *Step++;
    Inputs[I] =
        W & LiteralWord ? Value::literal(llvm::SignExtend32<15>(W)) : Slots[W];
  }
  return {Inputs, Count};
}

Value RuleMatcher::makeConstant(Op O, Ty T, int64_t Payload) {
  return F.intern(O, T, O == Op::Const ? asPayload(Payload, T) : Payload);
}

Value RuleMatcher::makeNode(const Word *&Step) {
  Ty T = Ty(*Step++);
  Op O = Op(*Step++);
  unsigned Flags = *Step++;
  // The new node does the root's reading, so it is as volatile.
  if (isMachine(O) ? instrInfo(O).is(InstrInfo::MayLoad)
                   : genericProperties(O) & Reads)
    Flags |= Reads | (F[Root].Flags & (+Writes | Node::Ordered));
  return builder().node(O, T, readInputs(Step), Flags);
}

Replacement RuleMatcher::build(const Word *Step) {
  for (;;) {
    Word Kind = *Step++, First = *Step++;
    switch (Kind) {
    case MakeLiteral:
      Slots[First] = Value::literal(Numbers[*Step++]);
      break;
    case MakeConstant:
      Slots[First] = makeConstant(Op(Step[0]), Ty(Step[1]), Numbers[Step[2]]);
      Step += 3;
      break;
    case CopyConstant: {
      Value V = Slots[Step[2]];
      Slots[First] = makeConstant(Op(Step[0]), Ty(Step[1]),
                                  V.isLiteral() ? V.literal() : F[V].Payload);
      Step += 3;
      break;
    }
    case MakeNode:
      Slots[First] = makeNode(Step);
      break;
    case CallBuilder: {
      BuildFunction *Build = BuildFunctions[*Step++];
      Slots[First] = Build(*this, readInputs(Step).data());
      break;
    }
    case Replace: {
      unsigned Flags = *Step++;
      return {Op(First), Flags, readInputs(Step)};
    }
    default:
      return {Op::Alias, 0, Slots[First]};
    }
  }
}

/// Gives the first step that creates a value, or null if \p C does not match.
LLVM_ATTRIBUTE_ALWAYS_INLINE const Word *
RuleMatcher::tryCandidate(const Candidate &C) {
  if ((Signature & C.Mask) != C.Signature)
    return nullptr;
  const Word *Rule = Code + C.Start;
  const Features &Wanted = FeatureSets[Rule[FeaturesWord]];
  if ((F.Target.Features & Wanted.Tested) != Wanted.Present ||
      Rule[OperandsWord] != F[Root].NumOperands)
    return nullptr;
  const Word *Step = runSteps(Rule + HeaderSize);
  if (*Step < MakeLiteral)
    return nullptr;
  if (IsLogging) [[unlikely]]
    logRule(Rule[NumberWord]);
  return Step;
}

bool RuleMatcher::apply(Replacement &Result) {
  const CandidateList &Whole = loadRoot();
  for (const CandidateList *List = &Whole;; ++List) {
    const Filter &Sieve = Filters[List->Filter];
    for (uint64_t Left = Sieve.Passes[Rows[0]][0] & Sieve.Passes[Rows[1]][1];
         Left; Left &= Left - 1) {
      const Candidate &C = Candidates[List->First + std::countr_zero(Left)];
      const Word *Step = tryCandidate(C);
      if (!Step)
        continue;
      if (*Step != Replace) {
        Result = build(Step);
      } else {
        const Word *Words = Step + 3;
        Result = {Op(Step[1]), Step[2], readInputs(Words)};
      }
#ifdef RIFFLE_PLANT_FAULTS
      plantFault(Code[C.Start + NumberWord], Result);
#endif
      return true;
    }
    if (List->Count <= CandidateList::Stride)
      break;
  }
  explainFailure({Candidates + Whole.First, Whole.Count});
  return false;
}
