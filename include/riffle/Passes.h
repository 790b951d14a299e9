//===- Passes.h - The passes over a function --------------------*- C++ -*-===//
//
// In the order in which the driver runs them. Each pass's source file says what
// it needs, what it guarantees and what it costs.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_PASSES_H
#define RIFFLE_PASSES_H

namespace riffle {

class Function;

/// Call before each module: translation remembers its types and attributes.
void forgetModule(Function &F);

// On nodes.
void translate(Function &F);
/// Sets Order, Loops, and each block's predecessors, dominator and frequency.
void analyzeControlFlow(Function &F);
/// Sets Node::Uses, resolves aliases and drops dead block parameters. A pass
/// that changes nodes calls it again.
void countUses(Function &F);
void planPermutes(Function &F);
void lowerShuffles(Function &F);
void reduceStrength(Function &F);
void selectInstructions(Function &F);

// On instructions in SSA form.
void reuseFlags(Function &F);
void hoistInvariants(Function &F);
void mergeAccesses(Function &F);
/// Gives each Def and Use its register, and replaces block parameters by moves.
/// It may split edges: the new blocks are at the end of Order, and have only
/// Succs, Loop, Cold, IsLandingPad and Frequency. Preds and dominators go
/// stale.
void allocateRegisters(Function &F);

// On allocated instructions.
void foldSteps(Function &F);
void layOutBlocks(Function &F);

/// Reports the first broken invariant through Function::fail.
void verify(Function &F);

} // namespace riffle

#endif
