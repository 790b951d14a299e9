//===- Hoist.cpp - Move work out of loops, and steps to their ends --------===//
//
// Selection makes instructions that the IR's own hoisting never saw, such as
// extensions and splats; those with invariant inputs move to the preheader. And
// a variable's next value is computed after the last use of its present one,
// where it can be, so that the two share a register.
//
// Needs:      selected SSA code, and loops with preheaders.
// Guarantees: instructions still stand in Order.
// Cost:       one walk over the instructions, and a copy of them if any moves.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Function.h"
#include "riffle/MIR/InstrInfo.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

class Hoister {
public:
  void run(Function &Fn);

private:
  struct Hoisted {
    uint32_t Position, Sequence;
    Inst I;
  };

  BlockId bestPlace(const Inst &I, BlockId Now) const;
  void rebuild();
  void sinkStep(Value Param, Value Next, unsigned Depth);

  Function *F = nullptr;
  Table<Hoisted> Moved;
  Table<Inst> Code;
};

} // namespace

static constexpr unsigned MaxLevels = 4, MaxSinking = 64;

static bool isMovable(const Inst &I) {
  return isMachine(I.Opcode) && I.NumDefs && !(I.Flags & Inst::Pinned) &&
         !instrInfo(I.Opcode).is(InstrInfo::MayLoad | InstrInfo::MayStore |
                                 InstrInfo::HasSideEffects |
                                 InstrInfo::SetsFlags | InstrInfo::ReadsFlags);
}

BlockId Hoister::bestPlace(const Inst &I, BlockId Now) const {
  BlockId Best = Now;
  uint32_t Index = (*F)[Now].Loop;
  for (unsigned Level = 0; Index && Level != MaxLevels; ++Level) {
    const Loop &L = F->Loops[Index];
    for (const Operand &O : F->operands(I).drop_front(I.NumDefs))
      if (O.K == Operand::Use && !isConstant(F->opcode(O.V)) &&
          F->contains(L, (*F)[O.V].Block))
        return Best;
    if (3 * (*F)[L.Preheader].Frequency < (*F)[Best].Frequency)
      Best = L.Preheader;
    Index = L.Parent;
  }
  return Best;
}

void Hoister::rebuild() {
  llvm::sort(Moved, [](const Hoisted &A, const Hoisted &B) {
    return std::pair(A.Position, A.Sequence) <
           std::pair(B.Position, B.Sequence);
  });
  Code.clear();
  const Hoisted *Next = Moved.begin();
  for (BlockId Id : F->Order) {
    uint32_t Begin = Code.size();
    for (const Inst &I : F->insts(Id).drop_back())
      if (!(I.Flags & Inst::Erased))
        Code.push_back(I);
    for (; Next != Moved.end() && Next->Position == (*F)[Id].Position; ++Next)
      Code.push_back(Next->I);
    Code.push_back(F->insts(Id).back());
    (*F)[Id].Begin = Begin;
    (*F)[Id].End = Code.size();
  }
  std::swap(F->Insts, Code);
}

void Hoister::sinkStep(Value Param, Value Next, unsigned Depth) {
  if (isConstant(F->opcode(Next)) || Next == Param)
    return;
  if (F->is(Next, Op::Param)) {
    // Each path to a join has a step of its own.
    const Block &Join = (*F)[(*F)[Next].Block];
    if (Depth || Join.Params.size() * Join.Preds.size() > 16 * MaxSinking)
      return;
    size_t Index = llvm::find(Join.Params, Next) - Join.Params.begin();
    for (IncomingEdge In : Join.Preds)
      sinkStep(Param, F->edge(In).Args[Index], 1);
    return;
  }
  MutableArrayRef<Inst> Block = F->insts((*F)[Next].Block).drop_back();
  Inst *LastUse = nullptr;
  for (Inst &I : llvm::reverse(Block.take_back(MaxSinking))) {
    bool UsesParam = false;
    for (const Operand &O : F->operands(I)) {
      if (O.V == Next && O.K == Operand::Def) {
        if (LastUse && I.NumDefs == 1 && isMovable(I))
          std::rotate(&I, &I + 1, LastUse + 1);
        return;
      }
      UsesParam |= O.V == Param;
    }
    if (llvm::any_of(F->operands(I), [&](auto &O) { return O.V == Next; }))
      LastUse = nullptr;
    else if (UsesParam && !LastUse)
      LastUse = &I;
  }
}

void Hoister::run(Function &Fn) {
  F = &Fn;
  Moved.clear();
  for (BlockId Id : Fn.Order) {
    for (Inst &I : Fn.insts(Id)) {
      BlockId Place = Fn[Id].Loop && isMovable(I) ? bestPlace(I, Id) : Id;
      for (const Operand &O : Fn.operands(I).take_front(I.NumDefs))
        if (O.K == Operand::Def)
          Fn[O.V].Block = Place;
      if (Place == Id)
        continue;
      Moved.push_back({Fn[Place].Position, uint32_t(Moved.size()), I});
      I.Flags |= Inst::Erased;
    }
  }
  if (!Moved.empty())
    rebuild();

  for (const Loop &L : llvm::drop_begin(Fn.Loops))
    for (IncomingEdge In : Fn[L.Header].Preds)
      if (In.From != L.Preheader)
        for (auto [Param, Next] :
             llvm::zip(Fn[L.Header].Params, Fn.edge(In).Args))
          sinkStep(Param, Next, 0);
}

void riffle::hoistInvariants(Function &F) {
  if (F.Loops.size() > 1)
    F.workspace<Hoister>().run(F);
}
