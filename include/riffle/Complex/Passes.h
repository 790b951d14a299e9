//===- Passes.h - Riffle's passes for MLIR ----------------------*- C++ -*-===//

#ifndef RIFFLE_COMPLEX_PASSES_H
#define RIFFLE_COMPLEX_PASSES_H

namespace riffle {

/// Registers riffle-lower-complex with MLIR. It runs some of MLIR's own
/// passes, which must be registered too.
void registerComplexPasses();

} // namespace riffle

#endif
