//===- Affine.cpp - Addresses that step with a loop -----------------------===//

#include "Affine.h"

using namespace riffle;

static constexpr unsigned MaxDepth = 8, MaxInvariants = 4, MaxInductions = 16;

std::optional<IncomingEdge> riffle::onlyLatch(const Function &F,
                                              const Loop &L) {
  ArrayRef<IncomingEdge> Preds = F[L.Header].Preds;
  if (Preds.size() != 2)
    return std::nullopt;
  return Preds[Preds[0].From == L.Preheader];
}

void AffineAnalysis::start(Function &Fn, const Loop &L, IncomingEdge Latch) {
  F = &Fn;
  Current = &L;
  Inductions.clear();
  Discounts.clear();
  for (auto [Param, Start, Next] :
       llvm::zip(Fn[L.Header].Params, Fn[L.Preheader].Succs[0].Args,
                 Fn.edge(Latch).Args)) {
    if (!Fn.is(Next, Op::Add) || !isScalar(Fn.type(Next)) ||
        Inductions.size() == MaxInductions)
      continue;
    for (unsigned I : {0, 1})
      if (Fn.operand(Next, I) == Param && isInvariant(Fn.operand(Next, 1 - I)))
        Inductions.push_back({Param, Start, Fn.operand(Next, 1 - I), Next});
  }
}

bool AffineAnalysis::add(Affine &Sum, Product Term, unsigned Depth) const {
  const Node &N = (*F)[Term.A];
  if (N.Opcode == Op::Const && Term.B)
    return add(Sum, {Term.B, {}, Term.Scale * N.Payload}, Depth);
  if (N.Opcode == Op::Const || (N.Opcode == Op::VScale && !Term.B)) {
    (N.Opcode == Op::Const ? Sum.Offset : Sum.ScalableOffset) +=
        Term.Scale * N.Payload;
    return true;
  }
  if (isInvariant(Term.A)) {
    Sum.Invariants.push_back(Term);
    return Sum.Invariants.size() <= MaxInvariants;
  }
  if (N.Opcode == Op::Param) {
    if (Sum.Variable.A)
      return false;
    Sum.Variable = Term;
    return llvm::any_of(Inductions,
                        [&](const Induction &I) { return I.Param == Term.A; });
  }
  if (Depth == MaxDepth || N.NumOperands != 2)
    return false;

  Value Left = N.Operands[0], Right = N.Operands[1];
  auto Number = F->constantOf(Right);
  auto Add = [&](Value A, Value B, uint64_t Scale) {
    return add(Sum, {A, B, Term.Scale * Scale}, Depth + 1);
  };
  switch (N.Opcode) {
  case Op::Add:
    return Add(Left, Term.B, 1) && Add(Right, Term.B, 1);
  case Op::Sub:
    return Add(Left, Term.B, 1) && Add(Right, Term.B, -1);
  case Op::Xor:
    return Number == -1 && Add(Left, Term.B, -1) && Add(Right, Term.B, 1);
  case Op::Shl:
    return Number && uint64_t(*Number) < 64 &&
           Add(Left, Term.B, uint64_t(1) << *Number);
  case Op::Mul:
    if (Number)
      return Add(Left, Term.B, *Number);
    if (isInvariant(Left))
      std::swap(Left, Right);
    return !Term.B && isInvariant(Right) && Add(Left, Right, 1);
  default:
    return false;
  }
}

std::optional<Affine> AffineAnalysis::analyze(Value Address) const {
  Affine Sum;
  if (!add(Sum, {Address, {}, 1}, 0) || !Sum.Variable.A)
    return std::nullopt;
  // Terms that need no scaling go first, so that the others fold into adds.
  llvm::sort(Sum.Invariants, [](const Product &X, const Product &Y) {
    return std::tuple(X.B.index(), X.Scale, X.A.index()) <
           std::tuple(Y.B.index(), Y.Scale, Y.A.index());
  });
  return Sum;
}

void AffineAnalysis::discount(Value V) {
  if (isInvariant(V) || ++Discounts[V.index()] != (*F)[V].Uses)
    return;
  for (Value Input : (*F)[V].operands())
    discount(Input);
}

Value riffle::accumulate(Builder &B, Value Sum, const Product &Term) {
  Value V = Term.A;
  uint64_t Scale = Term.Scale;
  if (Term.B && B.F.is(V, Op::Const)) {
    Scale *= B.F[V].Payload;
    V = Term.B;
  } else if (Term.B) {
    V = B.mul(V, Term.B);
  }
  if (Sum && int64_t(Scale) < 0)
    return B.sub(Sum, B.mul(V, int64_t(-Scale)));
  V = B.mul(V, int64_t(Scale));
  return Sum ? B.add(Sum, V) : V;
}
