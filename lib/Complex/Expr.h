//===- Expr.h - Write MLIR as expressions -----------------------*- C++ -*-===//
//
// Operators and functions that emit arith, math and scf operations, so that a
// formula reads as mathematics. Every operation rounds as written.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_EXPR_H
#define RIFFLE_LIB_COMPLEX_EXPR_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/SymbolTable.h"

namespace riffle::cplx {

class Emitter;

/// A float, integer or boolean value, or a vector of them.
class Expr {
public:
  Expr() = default;
  Expr(Emitter &E, mlir::Value V) : E(&E), V(V) {}

  Emitter &emitter() const { return *E; }
  mlir::Value value() const { return V; }
  mlir::Type type() const { return V.getType(); }
  bool isNull() const { return !V; }

  /// A constant of this value's type.
  Expr constant(double C) const;
  std::optional<int64_t> asInteger() const;

private:
  Emitter *E = nullptr;
  mlir::Value V;
};

using Real = Expr;
using Int = Expr;
using Bool = Expr;
using Exprs = llvm::SmallVector<Expr, 4>;

class Emitter : public mlir::ImplicitLocOpBuilder {
public:
  /// Emits before \p Before, with its location.
  Emitter(mlir::Operation *Before, mlir::SymbolTableCollection &Symbols)
      : ImplicitLocOpBuilder(Before->getLoc(), Before), Symbols(Symbols) {}

  Expr of(mlir::Value V) { return {*this, V}; }
  Exprs of(mlir::ValueRange Values);
  Expr constant(mlir::Type Ty, double C);
  Int index(int64_t C) { return constant(getIndexType(), double(C)); }

  /// An operation of one result, folded if it can be.
  Expr op(llvm::StringRef Name, llvm::ArrayRef<Expr> Operands, mlir::Type Ty,
          llvm::ArrayRef<mlir::NamedAttribute> Attributes = {});

  /// The results of \p Then if \p Condition holds, and else \p Otherwise.
  Exprs when(Bool Condition, llvm::function_ref<Exprs()> Then,
             llvm::ArrayRef<Expr> Otherwise = {});

  using LoopBody = llvm::function_ref<Exprs(Int, llvm::ArrayRef<Expr>)>;
  /// A counted loop that carries \p State, and returns its last value.
  Exprs loop(Int Begin, Int End, Int Step, llvm::ArrayRef<Expr> State,
             LoopBody Body);

  /// Replaces \p State by the second result of \p Body, and does so again while
  /// the first is true.
  Expr repeat(Expr State, llvm::function_ref<std::pair<Bool, Expr>(Expr)> Body);

  using FunctionBody = llvm::function_ref<Exprs(llvm::ArrayRef<Expr>)>;
  /// Calls the internal function \p Name, which \p Body defines on first use.
  Exprs call(const llvm::Twine &Name, llvm::ArrayRef<Expr> Arguments, bool Cold,
             FunctionBody Body);

  mlir::SymbolTableCollection &Symbols;
  /// Whether the backend may fuse the sums and products emitted from now on.
  bool Contract = false;
};

llvm::SmallVector<mlir::Value> valuesOf(llvm::ArrayRef<Expr> Values);

/// Asks LLVM to neither vectorise nor unroll an scf loop.
void keepLoopAsItIs(mlir::Operation *Loop);

// Integer division and order are signed. Every float comparison is false for
// a NaN, except for !=.
#define RIFFLE_OPERATOR(OP)                                                    \
  Expr operator OP(Expr A, Expr B);                                            \
  inline Expr operator OP(Expr A, double B) { return A OP A.constant(B); }     \
  inline Expr operator OP(double A, Expr B) { return B.constant(A) OP B; }
RIFFLE_OPERATOR(+)
RIFFLE_OPERATOR(-)
RIFFLE_OPERATOR(*)
RIFFLE_OPERATOR(/)
RIFFLE_OPERATOR(<)
RIFFLE_OPERATOR(>)
RIFFLE_OPERATOR(>=)
RIFFLE_OPERATOR(==)
RIFFLE_OPERATOR(!=)
RIFFLE_OPERATOR(&)
RIFFLE_OPERATOR(|)
RIFFLE_OPERATOR(<<)
/// Shifts zeros in.
RIFFLE_OPERATOR(>>)
#undef RIFFLE_OPERATOR

Real operator-(Real A);
Bool operator!(Bool A);
Bool isInfiniteOrNaN(Real A);
/// The operand of \p V if it is a result of isInfiniteOrNaN, or else null.
mlir::Value testedForInfinity(mlir::Value V);
Bool unsignedAtLeast(Int A, Int B);
Int leadingZeros(Int A);

Expr select(Bool Condition, Expr A, Expr B);
inline Expr select(Bool Condition, double A, Expr B) {
  return select(Condition, B.constant(A), B);
}
/// \p Condition, with a hint that it is seldom true.
Bool rarely(Bool Condition);
/// The operand of \p V if it is a result of rarely, or else null.
mlir::Value rareCondition(mlir::Value V);

/// Changes the width of a float, or of a signed integer or index.
Expr convert(Expr A, mlir::Type Ty);
Expr bitcast(Expr A, mlir::Type Ty);
Int bitsOf(Real A);

Expr abs(Expr A);
/// A NaN operand gives NaN.
Expr min(Expr A, Expr B);
Expr max(Expr A, Expr B);
Real copySign(Real Magnitude, Real Sign);
/// A * B + C, rounded once.
Real fma(Real A, Real B, Real C);
Real sqrt(Real A);
Real exp(Real A);
Real log(Real A);
Real tan(Real A);
Real atan2(Real Y, Real X);
std::pair<Real, Real> sinCos(Real A);

} // namespace riffle::cplx

#endif
