//===- ReduceStrength.cpp - Cheaper addresses and counters in loops -------===//
//
// Accesses whose addresses differ only by a constant form a stream. A stream is
// addressed either as a base, computed before the loop, plus an index, or by a
// pointer of its own, which can often step for free. A counter that is left
// with nothing but the exit test counts down to zero instead.
//
// Needs:      nodes, loops and use counts.
// Guarantees: the same, with use counts renewed.
// Cost:       one walk over the nodes in loops.
//
//===----------------------------------------------------------------------===//

#include "Affine.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

struct Access {
  /// The addressing modes that it has besides a bare pointer.
  enum Modes : uint8_t { Scalar, Scalable, None };
  Value User;
  unsigned Operand;
  Modes Has;
  /// What an index is multiplied by. Scalar accesses also allow 1.
  unsigned IndexScale;
  uint64_t Offset = 0, ScalableOffset = 0;
};

struct Stream {
  Affine Address;
  /// The last in the loop comes first.
  SmallVector<Access, 4> Accesses;
};

class Reducer {
public:
  bool run(Function &Fn);

private:
  void reduceLoop();
  void collect(Value V);
  void reduce(const Induction &IV);
  bool canIndex(const Stream &S, uint64_t Scale) const;
  bool stepsForFree(const Stream &S, const Induction &IV) const;
  Value invariantPart(const Stream &S);
  Value displace(Value Base, const Access &A);
  void useIndex(const Stream &S, Value Index, uint64_t Scale);
  void usePointer(const Stream &S, const Induction &IV);
  Value exitTest(const Induction &IV) const;
  void countDown(const Induction &IV, Value Test);
  Induction addInduction(Value Start, Value Step, BlockId StepIn);
  Builder before(Value V) const {
    Builder B(*F);
    B.insertBefore(V);
    return B;
  }
  Builder beforeLoop() const { return before((*F)[L->Preheader].Last); }

  Function *F = nullptr;
  const Loop *L = nullptr;
  IncomingEdge Latch;
  AffineAnalysis Analysis;
  SmallVector<Stream, 8> Streams;
  /// How many more registers the loop may tie up.
  int Budget = 0;
  bool Changed = false;
};

} // namespace

static constexpr unsigned MaxStreams = 24;

static std::optional<Access> describe(const Function &F, Value V) {
  const Node &N = F[V];
  auto Whole = [&](unsigned Operand, Ty T) {
    if (isPredicate(T))
      return Access{V, Operand, Access::None, 0};
    if (isSve(T))
      return Access{V, Operand, Access::Scalable, containerBits(T) / 8};
    return Access{V, Operand, Access::Scalar, elementBits(T) * lanes(T) / 8};
  };
  switch (N.Opcode) {
  case Op::Load:
    return Whole(0, N.Type);
  case Op::Store:
    return Whole(1, F.type(N.Operands[0]));
  case Op::Load8:
  case Op::Store8:
    return Access{V, N.NumOperands - 1U, Access::Scalar, 1};
  case Op::Load16:
  case Op::Store16:
    return Access{V, N.NumOperands - 1U, Access::Scalar, 2};
  case Op::MaskedLoad:
  case Op::MaskedLoadSigned:
  case Op::MaskedStore:
    return Access{V, N.NumOperands - 2U, Access::Scalable,
                  unsigned(N.operands().back().literal() / 8)};
  default:
    break;
  }
  if (!isIntrinsic(N.Opcode))
    return std::nullopt;
  // Should the operand be no address, rewriting it is still right.
  for (auto [I, Input] : llvm::enumerate(N.operands())) {
    if (Input.isLiteral() || F.type(Input) != Ty::i64 || F.is(Input, Op::Const))
      continue;
    Ty Data = N.Type == Ty::None ? F.type(N.Operands[0]) : N.Type;
    return isSve(Data) ? Whole(I, Data)
                       : Access{V, unsigned(I), Access::None, 0};
  }
  return std::nullopt;
}

void Reducer::collect(Value V) {
  std::optional<Access> A = describe(*F, V);
  if (!A)
    return;
  Value Address = F->operand(V, A->Operand);
  std::optional<Affine> Sum = Analysis.analyze(Address);
  // A pointer that steps by itself is as good as it gets.
  if (!Sum || (Sum->Invariants.empty() && Sum->Variable.Scale == 1))
    return;
  Stream *S = llvm::find_if(Streams, [&](const Stream &Other) {
    return Other.Address.Variable == Sum->Variable &&
           Other.Address.Invariants == Sum->Invariants;
  });
  if (S == Streams.end()) {
    if (Streams.size() == MaxStreams)
      return;
    S = &Streams.emplace_back(Stream{*Sum, {}});
  }
  A->Offset = Sum->Offset;
  A->ScalableOffset = Sum->ScalableOffset;
  S->Accesses.push_back(*A);
  Analysis.discount(Address);
}

static bool sameOffset(const Access &A, const Access &B) {
  return A.Offset == B.Offset && A.ScalableOffset == B.ScalableOffset;
}

/// Whether every access can add an index times \p Scale to a base, without
/// needing too many bases. Neighbouring scalars do better as a pair.
bool Reducer::canIndex(const Stream &S, uint64_t Scale) const {
  SmallVector<const Access *, 4> Distinct;
  for (const Access &A : S.Accesses) {
    if (A.Has == Access::None ||
        (Scale != A.IndexScale && (A.Has != Access::Scalar || Scale != 1)))
      return false;
    if (llvm::none_of(Distinct, [&](auto *B) { return sameOffset(A, *B); }))
      Distinct.push_back(&A);
    if (Distinct.size() > (A.Has == Access::Scalar ? 1 : Budget > 8 ? 4 : 2))
      return false;
  }
  return true;
}

bool Reducer::stepsForFree(const Stream &S, const Induction &IV) const {
  const Access &Last = S.Accesses[0];
  auto Step = F->constantOf(IV.Step);
  bool IsStructure = Last.Has == Access::None && S.Accesses.size() == 1;
  return (Last.Has == Access::Scalar || IsStructure) && Step &&
         !S.Address.Variable.B &&
         llvm::isInt<9>(*Step * S.Address.Variable.Scale) &&
         F->dominates((*F)[Last.User].Block, Latch.From);
}

Value Reducer::invariantPart(const Stream &S) {
  Builder B = beforeLoop();
  Value Sum;
  for (const Product &Term : S.Address.Invariants)
    Sum = accumulate(B, Sum, Term);
  return Sum ? Sum : B.i64(0);
}

Value Reducer::displace(Value Base, const Access &A) {
  Builder B = beforeLoop();
  return B.add(B.add(Base, B.vscale(A.ScalableOffset)), int64_t(A.Offset));
}

Induction Reducer::addInduction(Value Start, Value Step, BlockId StepIn) {
  Value Param = F->addParams(L->Header, F->type(Start))[0];
  Value Next = before((*F)[StepIn].Last).add(Param, Step);
  auto Append = [&](Edge &E, Value Arg) {
    SmallVector<Value, 16> Args(E.Args);
    Args.push_back(Arg);
    E.Args = F->copy<Value>(Args);
  };
  Append((*F)[L->Preheader].Succs[0], Start);
  Append(F->edge(Latch), Next);
  Changed = true;
  return {Param, Start, Step, Next};
}

void Reducer::useIndex(const Stream &S, Value Index, uint64_t Scale) {
  SmallVector<std::pair<const Access *, Value>, 4> Bases;
  Value Common = invariantPart(S);
  for (const Access &A : S.Accesses) {
    auto *Base = llvm::find_if(
        Bases, [&](auto &Known) { return sameOffset(A, *Known.first); });
    if (Base == Bases.end()) {
      Base = &Bases.emplace_back(&A, displace(Common, A));
      Budget -=
          S.Address.Invariants.size() != 1 || A.Offset || A.ScalableOffset;
    }
    Builder B = before(A.User);
    Value Address = accumulate(B, Base->second, {Index, {}, Scale});
    (*F)[A.User].Operands[A.Operand] = Address;
  }
  Changed = true;
}

void Reducer::usePointer(const Stream &S, const Induction &IV) {
  const Access &Lowest = *llvm::min_element(S.Accesses, [](auto &X, auto &Y) {
    return std::pair<int64_t, int64_t>(X.ScalableOffset, X.Offset) <
           std::pair<int64_t, int64_t>(Y.ScalableOffset, Y.Offset);
  });
  auto [Param, Factor, Scale] = S.Address.Variable;
  Value Base = displace(invariantPart(S), Lowest);
  Builder Outside = beforeLoop();
  Value Start = accumulate(Outside, Base, {IV.Start, Factor, Scale});
  Value Step = accumulate(Outside, {}, {IV.Step, Factor, Scale});
  BlockId StepIn =
      stepsForFree(S, IV) ? (*F)[S.Accesses[0].User].Block : Latch.From;
  Value Pointer = addInduction(Start, Step, StepIn).Param;
  for (const Access &A : S.Accesses) {
    Builder B = before(A.User);
    int64_t Bytes = A.Offset - Lowest.Offset, Unit = A.IndexScale;
    int64_t Scalable = A.ScalableOffset - Lowest.ScalableOffset;
    Value Address;
    // No SVE access has an offset with both parts, but an index can hold them.
    if (A.Has == Access::Scalable && Bytes && Scalable && Bytes % Unit == 0 &&
        Scalable % Unit == 0 && Budget > 1) {
      Value Index = Outside.add(Outside.vscale(Scalable / Unit), Bytes / Unit);
      Address = accumulate(B, Pointer, {Index, {}, uint64_t(Unit)});
      --Budget;
    } else {
      Address = B.add(B.add(Pointer, Bytes), B.vscale(Scalable));
    }
    (*F)[A.User].Operands[A.Operand] = Address;
  }
  --Budget;
}

/// The comparison that ends the loop, if that is all that \p IV would be used
/// for once its streams have pointers.
Value Reducer::exitTest(const Induction &IV) const {
  Value Branch = (*F)[Latch.From].Last;
  if (!F->is(Branch, Op::Branch) || F->operand(Branch, 0).cond() > Cond::NE)
    return {};
  Value Test = F->operand(Branch, 1);
  if (!F->is(Test, Op::Cmp) || (*F)[Test].Uses != 1 ||
      Analysis.isInvariant(Test))
    return {};
  Value Tested = F->operand(Test, 0), Bound = F->operand(Test, 1);
  if (Analysis.isInvariant(Tested))
    std::swap(Tested, Bound);
  bool IsOnlyUse =
      (Tested == IV.Param || Tested == IV.Next) &&
      Analysis.usesLeft(IV.Param) + Analysis.usesLeft(IV.Next) == 3;
  return IsOnlyUse && Analysis.isInvariant(Bound) &&
                 !(F->isConst(Bound, 0) && Tested == IV.Next)
             ? Test
             : Value();
}

void Reducer::countDown(const Induction &IV, Value Test) {
  Value Tested = F->operand(Test, 0), Bound = F->operand(Test, 1);
  if (Analysis.isInvariant(Tested))
    std::swap(Tested, Bound);
  Builder Outside = beforeLoop();
  Value Left = Outside.sub(Bound, IV.Start);
  if (Tested == IV.Param)
    Left = Outside.add(Left, IV.Step);
  // Counting up from below zero needs no negated step.
  Value Zero = Outside.constant(F->type(Left), 0);
  bool Negates = F->is(IV.Step, Op::Const) || F->is(IV.Step, Op::VScale);
  Value Next =
      (Negates ? addInduction(Left, Outside.mul(IV.Step, -1), Latch.From)
               : addInduction(Outside.neg(Left), IV.Step, Latch.From))
          .Next;
  Value Branch = (*F)[Latch.From].Last;
  Value Flags = before(Branch).node(Op::Cmp, Ty::Flags, {Next, Zero});
  (*F)[Branch].Operands[1] = Flags;
}

void Reducer::reduce(const Induction &IV) {
  // Instructions in each iteration, with the counter as an index and without.
  int Indexed = 1, Pointed = 0;
  SmallVector<const Stream *, 8> Mine, Rest;
  auto TakesCounter = [&](const Stream &S) {
    return !S.Address.Variable.B && canIndex(S, S.Address.Variable.Scale);
  };
  for (const Stream &S : Streams) {
    if (S.Address.Variable.A != IV.Param)
      continue;
    Mine.push_back(&S);
    Pointed += !stepsForFree(S, IV);
    Indexed += !stepsForFree(S, IV) && !TakesCounter(S);
  }
  Value Test = exitTest(IV);
  bool DropsCounter = Test && Pointed < Indexed && int(Mine.size()) <= Budget;
  for (const Stream *S : Mine) {
    if (!DropsCounter && TakesCounter(*S))
      useIndex(*S, IV.Param, S->Address.Variable.Scale);
    else
      Rest.push_back(S);
  }

  // Streams with one stride can share a new index, in units of their elements.
  auto UnitOf = [&](const Stream *S) -> int64_t {
    const Access &A = S->Accesses[0];
    int64_t Unit = A.Has == Access::Scalable ? A.IndexScale : 1;
    return !stepsForFree(*S, IV) && canIndex(*S, Unit) &&
                   int64_t(S->Address.Variable.Scale) % Unit == 0
               ? Unit
               : 0;
  };
  while (!Rest.empty()) {
    const Stream *S = Rest.pop_back_val();
    int64_t Unit = UnitOf(S);
    const auto **Sharing = llvm::partition(Rest, [&](const Stream *Other) {
      return Other->Address.Variable != S->Address.Variable ||
             UnitOf(Other) != Unit;
    });
    if (Budget <= 0 && !DropsCounter)
      break;
    if (!Unit || Sharing == Rest.end()) {
      usePointer(*S, IV);
      continue;
    }
    Builder Outside = beforeLoop();
    Value Factor = S->Address.Variable.B;
    uint64_t Scale = int64_t(S->Address.Variable.Scale) / Unit;
    Value Start = accumulate(Outside, {}, {IV.Start, Factor, Scale});
    Value Step = accumulate(Outside, {}, {IV.Step, Factor, Scale});
    Value Index = addInduction(Start, Step, Latch.From).Param;
    --Budget;
    useIndex(*S, Index, Unit);
    while (Sharing != Rest.end())
      useIndex(*Rest.pop_back_val(), Index, Unit);
  }
  if (DropsCounter)
    countDown(IV, Test);
}

void Reducer::reduceLoop() {
  const Block &Header = (*F)[L->Header];
  std::optional<IncomingEdge> BackEdge = onlyLatch(*F, *L);
  if (!BackEdge || Header.Cold)
    return;
  Latch = *BackEdge;
  Analysis.start(*F, *L, Latch);
  if (Analysis.inductions().empty())
    return;

  Streams.clear();
  Budget = 16;
  for (uint32_t I = L->End; I-- != L->Begin;) {
    const Block &B = (*F)[F->Order[I]];
    if (B.Loop != Header.Loop) {
      I = F->Loops[B.Loop].Begin;
      Budget = std::min(Budget, 6);
      continue;
    }
    // An address that is seldom needed is best computed when it is.
    if (B.Frequency < 0.4F * Header.Frequency)
      continue;
    for (Value V = B.Last; V; V = (*F)[V].Prev) {
      const Node &N = (*F)[V];
      if (N.Opcode == Op::Call)
        Budget = std::min(Budget, 3);
      else if (N.Flags & Writes || (N.Flags & Reads && N.Uses))
        collect(V);
    }
  }
  for (const Induction &IV : Analysis.inductions())
    reduce(IV);
}

bool Reducer::run(Function &Fn) {
  F = &Fn;
  Changed = false;
  // Outer loops go first, as rewriting a loop adds uses only outside it.
  for (const Loop &Each : llvm::drop_begin(Fn.Loops)) {
    L = &Each;
    reduceLoop();
  }
  return Changed;
}

void riffle::reduceStrength(Function &F) {
  if (F.Loops.size() == 1)
    return;
  if (mergeInductions(F))
    countUses(F);
  if (F.workspace<Reducer>().run(F))
    countUses(F);
}
