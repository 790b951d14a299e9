//===- Uses.cpp - Count uses and find dead values -------------------------===//
//
// Needs:      nodes and analysed control flow.
// Guarantees: Node::Uses counts live users, no live operand is an alias, and
//             every block parameter is live.
// Cost:       one visit to each live node.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Function.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

struct UseCounter {
  Table<Value> Work;
  /// For each live parameter, its index in its block.
  Table<uint32_t> ParamIndex;

  void use(Function &F, Value &V) {
    if (V.isLiteral())
      return;
    while (F.opcode(V) == Op::Alias)
      V = F.operand(V, 0);
    Node &N = F[V];
    if (N.Uses == 0 && !(N.Flags & Writes) && !isConstant(N.Opcode))
      Work.push_back(V);
    N.Uses += N.Uses != UINT16_MAX;
  }

  void run(Function &F);
  void dropDeadParams(Function &F, Block &B);
};

} // namespace

void UseCounter::dropDeadParams(Function &F, Block &B) {
  auto KeepLive = [&](MutableArrayRef<Value> List) {
    size_t Kept = 0;
    for (size_t I = 0; I != List.size(); ++I)
      if (F[B.Params[I]].Uses)
        List[Kept++] = List[I];
    return List.take_front(Kept);
  };
  for (IncomingEdge In : B.Preds)
    F.edge(In).Args = KeepLive(F.edge(In).Args);
  B.Params = KeepLive(B.Params);
}

void UseCounter::run(Function &F) {
  // Blocks that cannot be reached have no position in the order.
  bool AllReachable = F.Order.size() == F.Blocks.size();
  auto IsReachable = [&](BlockId B) {
    uint32_t Position = F[B].Position;
    return Position < F.Order.size() && F.Order[Position] == B;
  };
  uint32_t Index = 0;
  for (Node &N : F.Nodes) {
    N.Uses = 0;
    N.Flags &= ~Node::Marked;
    if (N.Flags & Writes && (AllReachable || IsReachable(N.Block)))
      Work.push_back(Value(Index));
    ++Index;
  }
  ParamIndex.resize_for_overwrite(F.Nodes.size());
  for (BlockId B : F.Order)
    for (auto [I, Param] : llvm::enumerate(F[B].Params))
      ParamIndex[Param.index()] = I;

  while (!Work.empty()) {
    Value V = Work.pop_back_val();
    const Node &N = F[V];
    if (N.Opcode == Op::Param)
      for (IncomingEdge In : F[N.Block].Preds)
        use(F, F.edge(In).Args[ParamIndex[V.index()]]);
    for (Value &Input : N.operands())
      use(F, Input);
  }

  for (BlockId B : F.Order)
    if (llvm::any_of(F[B].Params, [&](Value P) { return !F[P].Uses; }))
      dropDeadParams(F, F[B]);
}

void riffle::countUses(Function &F) { F.workspace<UseCounter>().run(F); }
