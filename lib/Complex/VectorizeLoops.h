//===- VectorizeLoops.h - Make elementwise loops scalable -------*- C++ -*-===//
//
// Turns an scf.for whose iterations only load, compute and store into
//
//   if (the iterations are independent) {
//     several whole vectors at a time, if the body is short,
//         for as long as the values are ordinary
//     one predicated vector at a time
//   } else the loop as it was
//
// Needs:      lowerOperations has run.
// Guarantees: each element gets the operations that the scalar loop applies,
//             and no other memory is touched.
// Cost:       linear in the body, and quadratic in its (limited) accesses.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_VECTORIZELOOPS_H
#define RIFFLE_LIB_COMPLEX_VECTORIZELOOPS_H

namespace mlir {
class Operation;
class SymbolTableCollection;
} // namespace mlir

namespace riffle::cplx {

/// Vectorises the innermost loop that allows it in each nest of \p Function.
void vectorizeLoops(mlir::Operation *Function,
                    mlir::SymbolTableCollection &Symbols);

} // namespace riffle::cplx

#endif
