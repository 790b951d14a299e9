//===- Speculation.h - Several vectors behind one test ----------*- C++ -*-===//

#ifndef RIFFLE_LIB_COMPLEX_SPECULATION_H
#define RIFFLE_LIB_COMPLEX_SPECULATION_H

#include "Expr.h"
#include <functional>

namespace riffle::cplx {

/// Collects iterations that ran on the assumption that no rare branch is
/// taken, so that one test serves them all. Their stores wait for it.
class Speculation {
public:
  /// The number of operations in the body of \p Loop, if it allows this.
  static std::optional<unsigned> size(mlir::Operation *Loop);

  void assumeFalse(Bool Lanes);
  void assumeFinite(Real Lanes);
  void delay(std::function<void()> Store) {
    Stores.push_back(std::move(Store));
  }

  /// Emits the test.
  Bool failed(Emitter &E);
  void emitStores() const;

private:
  Bool Rare;
  /// Is finite only if all its terms are.
  Real Sum;
  llvm::SmallVector<std::function<void()>> Stores;
};

} // namespace riffle::cplx

#endif
