//===- MergeInductions.cpp - One induction variable in place of two -------===//
//
// Three kinds of value are a known distance from a counter i with step s:
//
//   the last iteration's i, carried in a parameter     i - s
//   i itself, read after the loop                      next - s
//   a second counter that only code after it reads     next + a constant
//
// Each would cost a copy or a step in every iteration. Their users compute them
// from the counter instead.
//
//===----------------------------------------------------------------------===//

#include "Affine.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

class Merger {
public:
  bool run(Function &Fn);

private:
  /// A value that is Counter.Next - Lag * Counter.Step + Offset.
  struct Relation {
    Induction Counter;
    BlockId Header;
    int Lag;
    int64_t Offset;
    /// The latest computation of it after the loop.
    Value Computed = {};
  };

  void relate(Value V, const Relation &R) {
    (*F)[V].Flags |= Node::Marked;
    Relations[V.index()] = R;
  }
  const Loop &loopOf(BlockId B) const { return F->Loops[(*F)[B].Loop]; }
  void findRelations(const Loop &L);
  void rewrite(Value &Use, Value Before);
  bool splitExit(BlockId From, Edge &E);
  Value firstNode(BlockId B);
  void visit(Value &Use, Value Before) {
    if (!Use.isLiteral() && (*F)[Use].Flags & Node::Marked)
      rewrite(Use, Before);
  }

  Function *F = nullptr;
  AffineAnalysis Analysis;
  llvm::DenseMap<uint32_t, Relation> Relations;
  Table<Value> FirstNodes;
  bool Changed = false;
};

} // namespace

void Merger::findRelations(const Loop &L) {
  std::optional<IncomingEdge> Latch = onlyLatch(*F, L);
  if (!Latch)
    return;
  Analysis.start(*F, L, *Latch);
  ArrayRef<Induction> All = Analysis.inductions();
  for (const Induction &IV : All) {
    // A wider counter with the same step can stand for this one.
    const Induction *Main = &IV;
    for (const Induction &Other : All)
      if (F->is(IV.Step, Op::Const) && F->is(IV.Start, Op::Const) &&
          F->isConst(Other.Step, (*F)[IV.Step].Payload) &&
          F->is(Other.Start, Op::Const) &&
          F->type(Other.Param) > F->type(Main->Param))
        Main = &Other;
    int64_t Offset = Main == &IV ? 0
                                 : uint64_t((*F)[IV.Start].Payload) -
                                       (*F)[Main->Start].Payload;
    relate(IV.Param, {*Main, L.Header, 1, Offset});
    if (Main != &IV)
      relate(IV.Next, {*Main, L.Header, 0, Offset});
  }

  for (auto [Param, Start, Next] :
       llvm::zip((*F)[L.Header].Params, (*F)[L.Preheader].Succs[0].Args,
                 F->edge(*Latch).Args))
    for (const Induction &IV : All)
      if (Next == IV.Param &&
          ((F->isConst(Start, 0) && IV.Start == IV.Step) ||
           (F->is(IV.Start, Op::Add) &&
            std::ranges::is_permutation((*F)[IV.Start].operands(),
                                        std::array{Start, IV.Step}))))
        relate(Param, {IV, L.Header, 2, 0});
}

/// The node that \p B started with before this pass.
Value Merger::firstNode(BlockId B) {
  Value &First = FirstNodes[unsigned(B)];
  if (!First)
    for (Value V = (*F)[B].Last; V; V = (*F)[V].Prev)
      First = V;
  return First;
}

void Merger::rewrite(Value &Use, Value Before) {
  Relation &R = Relations.find(Use.index())->second;
  auto [Counter, Header, Lag, Offset, Computed] = R;
  BlockId Where = (*F)[Before].Block;
  Value From = Counter.Next;
  if (F->contains(loopOf(Header), Where) ||
      !F->dominates((*F)[Counter.Next].Block, Where)) {
    if (Lag != 2)
      return;
    From = Counter.Param;
    --Lag;
  } else if ((*F)[Where].Frequency * 2 > (*F)[Header].Frequency && Lag != 2) {
    return;
  }
  Changed = true;
  bool IsShared = From == Counter.Next && !(*F)[Where].IsLandingPad;
  if (IsShared && Computed && F->dominates((*F)[Computed].Block, Where)) {
    Use = Computed;
    return;
  }
  Builder B(*F);
  B.insertBefore(IsShared ? firstNode(Where) : Before);
  for (; Lag; --Lag)
    From = B.sub(From, Counter.Step);
  Use = B.add(B.bitcast(From, F->type(Use)), Offset);
  if (IsShared)
    R.Computed = Use;
}

/// Gives an edge that carries a related value out of its loop a block, in which
/// to compute that value.
bool Merger::splitExit(BlockId From, Edge &E) {
  if ((*F)[From].Succs.size() != 2 || !F->is((*F)[From].Last, Op::Branch) ||
      llvm::none_of(E.Args, [&](Value Arg) {
        if (!((*F)[Arg].Flags & Node::Marked))
          return false;
        const Relation &R = Relations.find(Arg.index())->second;
        return F->contains(loopOf(R.Header), From) &&
               !F->contains(loopOf(R.Header), E.To) &&
               F->dominates((*F)[R.Counter.Next].Block, From);
      }))
    return false;
  Builder B(*F);
  B.appendTo(F->addBlock());
  B.jump(E);
  E = {B.block(), E.Weight};
  return true;
}

bool Merger::run(Function &Fn) {
  F = &Fn;
  Changed = false;
  Relations.clear();
  for (const Loop &L : llvm::drop_begin(Fn.Loops))
    findRelations(L);
  if (Relations.empty())
    return false;

  bool Split = false;
  for (BlockId B : Fn.Order)
    for (Edge &E : Fn[B].Loop ? Fn[B].Succs : MutableArrayRef<Edge>())
      Split |= splitExit(B, E);
  if (Split)
    analyzeControlFlow(Fn);
  FirstNodes.assign(Fn.Blocks.size(), Value());

  for (uint32_t I = 1, End = Fn.Nodes.size(); I != End; ++I) {

    const Node N = Fn.Nodes[I];
    if ((N.Uses || N.Flags & Writes) && N.NumOperands &&
        Fn[N.Block].Position < Fn.Order.size())
      for (Value &Input : N.operands())
        visit(Input, Value(I));
  }
  for (BlockId B : Fn.Order)
    for (const Edge &E : Fn[B].Succs)
      for (Value &Arg : E.Args)
        visit(Arg, Fn[B].Last);
  for (const auto &Related : Relations)
    Fn.Nodes[Related.first].Flags &= ~Node::Marked;
  return Changed;
}

bool riffle::mergeInductions(Function &F) {
  return F.workspace<Merger>().run(F);
}
