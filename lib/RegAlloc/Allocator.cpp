//===- Allocator.cpp - Register allocation --------------------------------===//

#include "Allocator.h"
#include "riffle/Compiler.h"
#include "riffle/Passes.h"

using namespace riffle;

void Allocator::run(Function &Fn) {
  F = &Fn;
  Live.compute(Fn);
  Spilled.start(Fn, Live);
  Moves.start(Fn);
  chooseRegisterSets();
  Busy = LoopRegs = TupleRegs = {};
  Loaded = BlockId::None;
  Rows.resize(1);
  llvm::fill(SavedAs, Never);
  Code.clear();
  Insertions.clear();
  Ranges.resize_for_overwrite(Fn.Blocks.size());
  States.resize_for_overwrite(Fn.Blocks.size());
  RegsOfLoop.assign(Fn.Loops.size(), {});

  for (BlockId Id : Fn.Order) {
    enterBlock(Id);
    for (; Position != Here->End; ++Position)
      allocate(Fn.Insts[Position]);
    if (Fn.failed())
      return;
    leaveBlock(Id);
  }

  planEdges();
  Spilled.finish(Code, Ranges, Moves, Insertions);
  emitEdges();
  assemble();
  if (Fn.Opts->VerifyEach)
    check();

  for (BlockId Id : Fn.Order) {
    Fn[Id].Params = {};
    for (Edge &E : Fn[Id].Succs)
      E.Args = {};
  }
  Fn.Allocated = true;
}

/// Merges the insertions into the code, and makes it the function's.
void Allocator::assemble() {
  // Operands are stored in the order in which the insertions were made.
  llvm::sort(Insertions, [](const Insertion &A, const Insertion &B) {
    return std::pair(A.Position, A.I.First) < std::pair(B.Position, B.I.First);
  });
  const Insertion *Next = Insertions.begin();
  F->Insts.clear();
  for (BlockId Id : F->Order) {
    Block &B = (*F)[Id];
    uint32_t Begin = F->Insts.size();
    if (unsigned(Id) >= Ranges.size()) {
      F->Insts.append(SplitCode.begin() + B.Begin, SplitCode.begin() + B.End);
    } else {
      auto [From, To] = Ranges[unsigned(Id)];
      for (; Next != Insertions.end() && Next->Position < To; ++Next) {
        F->Insts.append(Code.begin() + From, Code.begin() + Next->Position);
        F->Insts.push_back(Next->I);
        From = Next->Position;
      }
      F->Insts.append(Code.begin() + From, Code.begin() + To);
    }
    B.Begin = Begin;
    B.End = F->Insts.size();
  }
}

void riffle::allocateRegisters(Function &F) { F.workspace<Allocator>().run(F); }
