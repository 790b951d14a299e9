//===- VectorizeLoops.cpp - Make elementwise loops scalable ---------------===//

#include "VectorizeLoops.h"
#include "Widen.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"

using namespace mlir;

namespace riffle::cplx {

/// Unrolling stops at this many operations, or copies of the body.
static constexpr unsigned MaxUnrolledSize = 128;
static constexpr unsigned MaxCopies = 8;

/// The lanes in 128 bits: the widest float fills its registers.
static int64_t minLanes(scf::ForOp Loop) {
  auto IsDouble = [](Type Ty) {
    auto Complex = dyn_cast<ComplexType>(Ty);
    return (Complex ? Complex.getElementType() : Ty).isF64();
  };
  WalkResult Search = Loop.walk([&](Operation *Op) {
    return llvm::any_of(Op->getOperandTypes(), IsDouble)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return Search.wasInterrupted() ? 2 : 4;
}

/// Runs whole groups of \p Copies vectors, up to the first one in which a lane
/// takes a rare branch. Returns the number of iterations that it completed.
static Int emitUnrolledLoop(scf::ForOp Loop, Accesses &Memory, Int Count,
                            Bool All, unsigned Copies) {
  Emitter &E = Count.emitter();
  Int Lanes = laneCount(All);
  // SVE's vector lengths are powers of two.
  Int Step = Lanes * Copies, End = Count & (0 - Step);
  auto Group = [&](Int First) {
    Speculation Guess;
    for (unsigned I = 0; I < Copies; ++I)
      widenIterations(Loop, Memory, {First, Lanes * I}, All, &Guess);
    auto Commit = [&] {
      Guess.emitStores();
      return Exprs{First + Step != End, First + Step};
    };
    Exprs Next = E.when(!rarely(Guess.failed(E)), Commit,
                        {E.constant(E.getI1Type(), 0), First});
    return std::pair(Next[0], Next[1]);
  };
  return E.when(
      End != 0, [&] { return Exprs{E.repeat(E.index(0), Group)}; },
      E.index(0))[0];
}

static void emitVectorLoops(scf::ForOp Loop, Accesses &Memory, Int Count) {
  Emitter &E = Count.emitter();
  auto MaskType = VectorType::get(minLanes(Loop), E.getI1Type(), true);
  Bool All = E.constant(MaskType, 1);
  Int Lanes = laneCount(All), Done = E.index(0);

  std::optional<unsigned> Size = Speculation::size(Loop);
  if (Size && 2 * *Size <= MaxUnrolledSize)
    Done = emitUnrolledLoop(
        Loop, Memory, Count, All,
        std::min(llvm::bit_floor(MaxUnrolledSize / *Size), MaxCopies));
  E.loop(Done, Count, Lanes, {}, [&](Int First, ArrayRef<Expr>) {
    Type I64 = E.getI64Type();
    Bool Active = E.op("llvm.intr.get.active.lane.mask",
                       {convert(First, I64), convert(Count, I64)}, MaskType);
    widenIterations(Loop, Memory, {First, E.index(0)}, Active);
    return Exprs();
  });
}

/// On failure, what it leaves before the loop is dead code.
static bool vectorize(scf::ForOp Loop, SymbolTableCollection &Symbols) {
  Emitter E(Loop, Symbols);
  Accesses Memory(E, Loop);
  if (!canWiden(Loop, Memory, Symbols) || failed(Memory.analyze()))
    return false;

  auto Index = [&](Value V) { return convert(E.of(V), E.getIndexType()); };
  Int Step = Index(Loop.getStep());
  Int Span = Index(Loop.getUpperBound()) - Index(Loop.getLowerBound());
  Int Count = (Span + (Step - 1)) / Step;
  Bool Safe = (Span > 0) & Memory.areIndependent(Count);

  auto If = scf::IfOp::create(E, Safe.value(), /*withElseRegion=*/true);
  E.setInsertionPoint(If.thenYield());
  emitVectorLoops(Loop, Memory, Count);
  Loop->moveBefore(If.elseYield());
  keepLoopAsItIs(Loop);
  return true;
}

/// Returns whether it vectorised \p Op or a loop inside it.
static bool vectorizeNest(Operation *Op, SymbolTableCollection &Symbols) {
  bool Changed = false;
  for (Region &Nested : Op->getRegions())
    for (Operation &Inner : llvm::make_early_inc_range(Nested.getOps()))
      Changed |= vectorizeNest(&Inner, Symbols);
  auto Loop = dyn_cast<scf::ForOp>(Op);
  return Changed || (Loop && vectorize(Loop, Symbols));
}

void vectorizeLoops(Operation *Function, SymbolTableCollection &Symbols) {
  IRRewriter Rewriter(Function->getContext());
  Function->walk([&](scf::ForallOp Loop) {
    if (Loop.getOutputs().empty())
      (void)scf::forallToForLoop(Rewriter, Loop);
  });
  Function->walk([&](scf::ParallelOp Loop) {
    // One with a reduction stays as it is.
    (void)scf::parallelForToNestedFors(Rewriter, Loop);
  });
  vectorizeNest(Function, Symbols);
}

} // namespace riffle::cplx
