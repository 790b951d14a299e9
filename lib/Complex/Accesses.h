//===- Accesses.h - The loads and stores of a loop --------------*- C++ -*-===//
//
// Finds how each address moves from one iteration to the next, tests at run
// time that iterations are independent, and loads and stores whole vectors.
//
// The memref dialect cannot view complex numbers as pairs of floats, so the
// accesses go through pointers of the LLVM dialect.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_ACCESSES_H
#define RIFFLE_LIB_COMPLEX_ACCESSES_H

#include "Expr.h"
#include "llvm/ADT/MapVector.h"

namespace riffle::cplx {

/// The iterations that one vector holds: First + Offset and those after it.
struct Iterations {
  Int First;
  /// Kept apart so that it can become an immediate of the addressing mode.
  Int Offset;
};

/// Gives the lanes of an index that varies from one iteration to the next.
using IndexLanes = llvm::function_ref<Int(mlir::Value)>;

class Accesses {
public:
  /// \p Loop is an scf.for. \p E emits before it.
  Accesses(Emitter &E, mlir::Operation *Loop) : E(E), Loop(Loop) {}

  /// Emits the start and stride of each access. Fails if one has no vector
  /// form.
  mlir::LogicalResult analyze();

  /// \p V, computed before the loop. Null if it may change in the loop.
  Expr invariant(mlir::Value V);

  /// Whether none of \p Count iterations touches what another one stores.
  Bool areIndependent(Int Count);

  /// One vector, or two for complex elements.
  Exprs load(mlir::Operation *Load, Iterations At, Bool Active,
             IndexLanes Lanes);
  void store(mlir::Operation *Store, Iterations At, Bool Active,
             llvm::ArrayRef<Expr> Parts);

  static void requireDialects(mlir::DialectRegistry &Registry);

private:
  /// Addresses and distances are in bytes.
  struct Access {
    bool IsStore = false;
    mlir::Type Element;
    int64_t Size = 0;
    mlir::SmallVector<mlir::Value> Indices;
    /// The memref: its first element, and its extent in each dimension.
    Int Origin;
    Exprs Sizes, Strides;
    /// Iteration i is at Start + i Stride. Both are null for any other pattern.
    Int Start, Stride;

    bool isEven() const { return !Start.isNull(); }
  };

  std::pair<Int, Int> startAndStep(mlir::Value V);
  std::pair<Int, Int> combine(mlir::Operation *Op);
  mlir::LogicalResult describe(mlir::Operation *Op, mlir::Value MemRef,
                               mlir::ValueRange Indices);
  std::pair<Int, Int> extent(const Access &A, Int Count);

  Emitter &E;
  mlir::Operation *Loop;
  llvm::MapVector<mlir::Operation *, Access> All;
  llvm::DenseMap<mlir::Value, Expr> Invariants;
  llvm::DenseMap<mlir::Value, std::pair<Int, Int>> Progressions;
};

/// The scalable vector of \p Element that has as many lanes as \p Like.
mlir::VectorType vectorLike(Expr Like, mlir::Type Element);
Expr splat(Expr Scalar, Expr Like);
Int laneCount(Expr Like);
/// 0, 1, 2, ...
Int laneNumbers(Expr Like);

} // namespace riffle::cplx

#endif
