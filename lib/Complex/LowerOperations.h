//===- LowerOperations.h - Replace complex arithmetic -----------*- C++ -*-===//
//
// Replaces each arithmetic operation of the complex dialect by its formula.
// It must run before anything that folds: MLIR's folders turn log(exp z) into
// z and (a + b) - b into a, which changes values.
//
// Needs:      valid IR.
// Guarantees: only complex.create, re, im and constant remain, outside the
//             bodies of named linalg operations.
// Cost:       one walk.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_LOWEROPERATIONS_H
#define RIFFLE_LIB_COMPLEX_LOWEROPERATIONS_H

#include "mlir/Support/LLVM.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace riffle::cplx {

mlir::LogicalResult lowerOperations(mlir::Operation *Module);

} // namespace riffle::cplx

#endif
