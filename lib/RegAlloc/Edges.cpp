//===- Edges.cpp - Moves between blocks -----------------------------------===//
//
// Each edge moves values from where its source left them to where its target
// expects them. The moves go at the end of the source if its other edge can
// bear that, and otherwise in a block of their own.
//
//===----------------------------------------------------------------------===//

#include "Allocator.h"
#include "riffle/MIR/Frequency.h"
#include <cmath>

using namespace riffle;

void Allocator::planEdge(IncomingEdge In) {
  const Edge &E = F->edge(In);
  const Block &From = (*F)[In.From], &To = (*F)[E.To];
  Transfer T{In, uint32_t(EdgeMoves.size()), 0, {}, {}, false};
  const Snapshot &Before = States[unsigned(In.From)].Out;
  const Snapshot &After = States[unsigned(E.To)].In;
  // Returns the registers that hold V before the edge.
  auto Plan = [&](Value V, Reg R, Value Becomes) -> RegMask {
    const ValueInfo &Info = Live[V];
    if (Info.is(ValueInfo::Undefined))
      return 0;
    if (R != Reg::None && Before.Busy.contains(R) && holder(Before, R) == V) {
      T.Needs.insert(R);
      return maskOf(R);
    }
    RegMask Holding = find(Before, V);
    Move M = fetch(V, Holding, R);
    M.Kind = std::min(M.Kind, Live[Becomes].Kind);
    if (R == Reg::None) {
      M.To = Location::ownSlot();
      T.WritesSlots = true;
    } else {
      T.Writes.insert(R);
    }
    if (M.From.isReg())
      T.Needs.insert(M.From.reg());
    EdgeMoves.push_back(M);
    EdgeTargets.push_back(Becomes);
    return Holding;
  };

  RegSet Carried = After.Busy, Kept;
  for (auto [Arg, Param] : llvm::zip(E.Args, To.Params)) {
    Reg R = Live[Param].DefinedIn;
    Plan(Arg, R, Param);
    if (R != Reg::None)
      Carried.erase(R);
  }
  for (unsigned B = 0; B != NumBanks; ++B) {
    Kept[B] = Carried[B] & agreeing(Before, After, B);
    T.Needs[B] |= Kept[B];
    forEachReg(B, Carried[B] & ~Kept[B], [&](Reg R) {
      Kept[B] |= Plan(holder(After, R), R, holder(After, R));
    });
  }
  T.End = EdgeMoves.size();
  Transfers.push_back(T);

  // A store just before an Invoke would miss the edge that throws.
  uint32_t End = Ranges[unsigned(In.From)].End - 1;
  float Cost = Code[End].Opcode == Op::Invoke ? INFINITY : From.Frequency;
  for (unsigned B = 0; B != NumBanks; ++B)
    forEachReg(B, Before.Busy[B] & ~Kept[B], [&](Reg R) {
      if (Value V = holder(Before, R); Live.isLiveIn(V, To) && !find(After, V))
        Spilled.noteEviction(V, R, End, Cost);
    });
}

void Allocator::planEdges() {
  Transfers.clear();
  EdgeMoves.clear();
  EdgeTargets.clear();
  SplitCode.clear();
  for (BlockId Id : F->Order) {
    // A block with one predecessor and no parameters starts as that ends.
    if (llvm::all_of((*F)[Id].Succs, [&](const Edge &E) {
          return (*F)[E.To].Preds.size() == 1 && E.Args.empty();
        }))
      continue;
    for (uint32_t I = 0; I != (*F)[Id].Succs.size(); ++I)
      planEdge({Id, I});
  }
}

/// Whether \p T should run before the branch, whose other edge is \p Other.
bool Allocator::mayPrecedeBranch(const Transfer &T,
                                 const Transfer &Other) const {
  const Inst &Branch = Code[Ranges[unsigned(T.Edge.From)].End - 1];
  if (!isMachine(Branch.Opcode) || T.WritesSlots)
    return false;
  // The moves are wasted on the other edge; a block of their own costs a jump.
  float Taken = float(F->edge(T.Edge).Weight) / Certain;
  if ((T.End - T.Begin) * (1 - Taken) > 2 * Taken)
    return false;
  RegSet Needs = Other.Needs;
  for (const Operand &O : F->operands(Branch))
    if (O.isRegister())
      Needs.insert(O.R);
  for (unsigned B = 0; B != NumBanks; ++B)
    if (T.Writes[B] & Needs[B])
      return false;
  return true;
}

/// A recent block that splits an edge like \p E with the code in Buffer.
BlockId Allocator::findSplit(const Edge &E) const {
  auto SameOperand = [](const Operand &A, const Operand &B) {
    return A.K == B.K && A.R == B.R && A.V == B.V && A.Imm == B.Imm;
  };
  auto SameInst = [&](const Inst &A, const Inst &B) {
    return A.Opcode == B.Opcode && A.Aux == B.Aux &&
           std::ranges::equal(F->operands(A), F->operands(B), SameOperand);
  };
  BlockId Id = E.To;
  for (unsigned Tries = 0; Tries != 4; ++Tries) {
    if ((Id = EarlierSplits[unsigned(Id)]) == BlockId::None)
      return Id;
    const Block &B = (*F)[Id];
    if (std::ranges::equal(B.Succs[0].Args, E.Args) &&
        std::equal(Buffer.begin(), Buffer.end(), &SplitCode[B.Begin],
                   &SplitCode[B.End - 1], SameInst))
      return Id;
  }
  return BlockId::None;
}

/// If the moves run before a branch, \p Other is its other edge.
void Allocator::emitTransfer(const Transfer &T, const Transfer *Other) {
  MutableArrayRef<Move> List(EdgeMoves.data() + T.Begin, T.End - T.Begin);
  for (auto [M, Target] :
       llvm::zip(List, ArrayRef(EdgeTargets).slice(T.Begin))) {
    if (M.From == Location::ownSlot())
      M.From = Spilled.slotOf(M.V);
    if (M.To == Location::ownSlot())
      M.To = Spilled.slotOf(Target);
  }
  RegSet Spare;
  for (unsigned B = VectorBank; B != NumBanks; ++B)
    Spare[B] = Allocatable[B] & paidRegs(B) &
               ~(T.Needs[B] | T.Writes[B] | (Other ? Other->Needs[B] : 0));
  uint32_t End = Ranges[unsigned(T.Edge.From)].End - 1;
  Buffer.clear();
  Moves.emit(List, Spare, Code[End].Source, Buffer);
  if (Buffer.empty())
    return;

  Edge E = F->edge(T.Edge);
  const Block From = (*F)[T.Edge.From], To = (*F)[E.To];
  if (Other || Code[End].Opcode == Op::Jump) {
    for (const Inst &I : Buffer)
      Insertions.push_back({End, I});
    return;
  }

  if (BlockId Twin = findSplit(E); Twin != BlockId::None) {
    (*F)[Twin].Frequency += frequency(From, E);
    (*F)[Twin].Cold &= From.Cold || To.Cold;
    F->edge(T.Edge) = {Twin, E.Weight};
    return;
  }
  BlockId Id = F->addBlock();
  EarlierSplits.push_back(std::exchange(EarlierSplits[unsigned(E.To)], Id));
  Block &Split = (*F)[Id];
  Split.Begin = SplitCode.size();
  SplitCode.append(Buffer);
  SplitCode.push_back(F->makeInst(Op::Jump, 0, {}, Code[End].Source));
  Split.End = SplitCode.size();
  Split.Succs = F->copy(ArrayRef(Edge{E.To, Certain, E.Args}));
  Split.Cold = From.Cold || To.Cold;
  Split.IsLandingPad = To.IsLandingPad;
  Split.Loop = F->contains(F->Loops[From.Loop], E.To) ? From.Loop : To.Loop;
  Split.Frequency = frequency(From, E);
  Split.Position = F->Order.size();
  F->Order.push_back(Id);
  F->edge(T.Edge) = {Id, E.Weight};
}

void Allocator::emitEdges() {
  EarlierSplits.assign(F->Blocks.size(), BlockId::None);
  for (ArrayRef<Transfer> Rest = Transfers; !Rest.empty();) {
    ArrayRef<Transfer> Edges =
        Rest.take_front((*F)[Rest[0].Edge.From].Succs.size());
    Rest = Rest.drop_front(Edges.size());
    bool Hoisted = false;
    for (auto [I, T] : llvm::enumerate(Edges)) {
      if (T.Begin == T.End)
        continue;
      bool Hoists = Edges.size() == 2 && !Hoisted &&
                    (*F)[F->edge(T.Edge).To].Preds.size() > 1 &&
                    mayPrecedeBranch(T, Edges[1 - I]);
      Hoisted |= Hoists;
      emitTransfer(T, Hoists ? &Edges[1 - I] : nullptr);
    }
  }
}
