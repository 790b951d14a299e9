//===- Widen.h - Run scalar code in every lane ------------------*- C++ -*-===//
//
// Copies a block so that each lane of a scalable vector computes one iteration
// of it. A complex value becomes two vectors; a value that all lanes share
// stays scalar. A branch becomes a select, and its arm is skipped when no lane
// takes it, so every block that runs has an active lane.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_WIDEN_H
#define RIFFLE_LIB_COMPLEX_WIDEN_H

#include "Accesses.h"
#include "Speculation.h"

namespace riffle::cplx {

/// Whether widenIterations can handle everything in the scf.for \p Loop.
bool canWiden(mlir::Operation *Loop, Accesses &Memory,
              mlir::SymbolTableCollection &Symbols);

/// Emits the iterations \p At of \p Loop, for the \p Active lanes.
void widenIterations(mlir::Operation *Loop, Accesses &Memory, Iterations At,
                     Bool Active, Speculation *Guess = nullptr);

Bool anyLane(Bool Lanes);

/// Whether \p Op is an operation of the math dialect for which LLVM has no
/// accurate vector form.
bool isScalarOnly(mlir::Operation *Op);

void requireWideningDialects(mlir::DialectRegistry &Registry);

} // namespace riffle::cplx

#endif
