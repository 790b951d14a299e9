//===- Checker.cpp - A symbolic check of the allocation -------------------===//
//
// Follows values through the finished code: which does each register and slot
// hold on every path? Each input must find its own value in its register. Of
// the allocator's decisions it takes only two, and neither can hide a fault:
// which facts to forget, and where an undefined parameter lives.
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"
#include <set>

using namespace riffle;

namespace {

/// A location's id, and the index of a value that it holds.
using Fact = std::pair<uint32_t, uint32_t>;

class Contents {
public:
  explicit Contents(ArrayRef<Fact> Facts) {
    for (auto [Where, What] : Facts)
      Held[Where].push_back(Value(What));
  }

  SmallVector<Value, 2> &operator[](Location L) { return Held[L.id()]; }

  SmallVector<Fact> facts() const {
    SmallVector<Fact> All;
    for (const auto &[Where, Values] : Held)
      for (Value V : Values)
        All.push_back({Where, V.index()});
    return All;
  }

private:
  llvm::DenseMap<uint32_t, SmallVector<Value, 2>> Held;
};

} // namespace

static Location locate(const Operand &O) {
  return O.K == Operand::Slot ? Location::slot(O.Imm) : Location(O.R);
}

static void execute(Function &F, const Inst &I, Contents &State) {
  ArrayRef<Operand> Ops = F.operands(I);
  if (I.Opcode >= Op::Copy && I.Opcode <= Op::Materialize) {
    SmallVector<Value, 2> Moved{Ops[1].V};
    if (I.Opcode != Op::Materialize)
      Moved = State[locate(Ops[1])];
    State[locate(Ops[0])] = Moved;
    return;
  }

  for (const Operand &O : Ops)
    if (O.K == Operand::Use && !F.is(O.V, Op::Undef) &&
        !llvm::is_contained(State[O.R], O.V))
      F.fail("internal error: " + opName(I.Opcode) + " does not find %" +
             Twine(O.V.index()) + " in its register; please report this");
  if (hasSite(I.Opcode))
    for (unsigned R = 0; R != NumRegs; ++R)
      llvm::erase_if(State[Reg(R)], [&](Value V) {
        return !(F.Sites[I.Aux].Keeps[regKind(F.type(V))] & maskOf(Reg(R)));
      });
  for (const Operand &O : Ops.take_front(I.NumDefs))
    if (O.isRegister())
      State[O.R].assign(O.K == Operand::Def, O.V);
}

void Allocator::check() {
  // Renames the arguments of an edge to its target's parameters.
  auto Cross = [&](ArrayRef<Fact> Facts, const Edge &E) {
    const Block &To = (*F)[E.To];
    llvm::DenseMap<uint32_t, SmallVector<Value, 1>> Becomes;
    SmallVector<Fact> After;
    for (auto [Arg, Param] : llvm::zip(E.Args, To.Params)) {
      Becomes[Arg.index()].push_back(Param);
      Reg R = Live[Param].DefinedIn;
      if (F->is(Arg, Op::Undef))
        After.push_back(
            {(R == Reg::None ? Spilled.slotOf(Param) : R).id(), Param.index()});
    }
    for (auto [Where, What] : Facts) {
      Value V(What);
      if (unsigned(E.To) >= Ranges.size() || isConstant(F->opcode(V)) ||
          Live.isLiveIn(V, To))
        if (!F->is(V, Op::Param) || (*F)[V].Block != E.To)
          After.push_back({Where, What});
      for (Value Param : Becomes.lookup(What))
        After.push_back({Where, Param.index()});
    }
    llvm::sort(After);
    return After;
  };

  SmallVector<std::optional<SmallVector<Fact>>> Entering(F->Blocks.size());
  Entering[0].emplace();
  // A block that splits an edge takes its turn just before its target.
  auto Turn = [&](BlockId Id) {
    bool Splits = unsigned(Id) >= Ranges.size();
    return std::tuple((*F)[Splits ? (*F)[Id].Succs[0].To : Id].Position,
                      !Splits, Id);
  };
  std::set Work{Turn(BlockId::Entry)};
  while (!Work.empty() && !F->failed()) {
    BlockId Id = std::get<BlockId>(Work.extract(Work.begin()).value());
    Contents State(*Entering[unsigned(Id)]);
    for (const Inst &I : F->insts(Id))
      execute(*F, I, State);
    SmallVector<Fact> Leaving = State.facts();
    for (const Edge &E : (*F)[Id].Succs) {
      SmallVector<Fact> New = Cross(Leaving, E), Common;
      auto &Old = Entering[unsigned(E.To)];
      if (Old)
        std::ranges::set_intersection(*Old, New, std::back_inserter(Common));
      if (!Old || Common.size() != Old->size()) {
        Old = Old ? Common : New;
        Work.insert(Turn(E.To));
      }
    }
  }
}
