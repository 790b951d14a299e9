//===- Formulas.h - The complex functions -----------------------*- C++ -*-===//
//
// Each function is written once, on scalars and without branches; Widen.h
// makes vector code of it.
//
// Most come as a pair: a short formula that is accurate for ordinary inputs,
// and a "whole" one for huge, tiny, infinite and NaN values. `unless` selects
// between the two. As the choice is made lane by lane, a result depends on
// neither its neighbours nor the vector length.
//
// In the comments, u is half an ULP of 1.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_COMPLEX_FORMULAS_H
#define RIFFLE_LIB_COMPLEX_FORMULAS_H

#include "Numbers.h"
#include <tuple>

namespace riffle::cplx {

/// What fast-math flags allow. The default is the accurate formula.
struct Formulas {
  /// Leave out the steps that only recover the last bits.
  bool Approximate = false;
  /// Leave out the whole-range formulas.
  bool LimitedRange = false;

  // Algebraic.cpp
  Complex mul(Complex Z, Complex W) const;
  Complex div(Complex Z, Complex W) const;
  Real modulus(Complex Z) const;
  Complex sign(Complex Z) const;
  Complex squareRoot(Complex Z) const;
  Complex inverseSquareRoot(Complex Z) const;
  Complex integerPower(Complex Z, Int N) const;

  // Transcendental.cpp
  Real angle(Complex Z) const;
  Complex exponential(Complex Z) const;
  Complex exponentialMinusOne(Complex Z) const;
  Complex logarithm(Complex Z) const;
  Complex logarithmOfOnePlus(Complex Z) const;
  Complex power(Complex Z, Complex W) const;
  Complex sine(Complex Z) const;
  Complex cosine(Complex Z) const;
  Complex tangent(Complex Z) const;
  Complex hyperbolicTangent(Complex Z) const;
  Complex arcTangent(Complex Y, Complex X) const;

private:
  Real logModulus(Complex Z, Real ReError) const;

  /// select(Rare, Whole(Operands...), Usual). Whole becomes a function of the
  /// module, which is called only when it is needed.
  template <typename Result, typename... Operand>
  Result unless(Bool Rare, Result Usual, llvm::StringRef Name,
                Result (*Whole)(Operand...), Operand... Operands) const {
    if (LimitedRange)
      return Usual;
    Emitter &E = Rare.emitter();
    Exprs Arguments;
    (Arguments.append(partsOf(Operands)), ...);
    auto Define = [&](llvm::ArrayRef<Expr> Parts) {
      return partsOf(std::apply(Whole, std::tuple{take<Operand>(Parts)...}));
    };
    auto Call = [&] {
      return E.call("riffle.complex." + Name +
                        byFormat(Arguments[0], ".f32", ".f64"),
                    Arguments, /*Cold=*/true, Define);
    };
    Exprs Chosen = E.when(rarely(Rare), Call, partsOf(Usual));
    llvm::ArrayRef<Expr> Parts = Chosen;
    return take<Result>(Parts);
  }
};

} // namespace riffle::cplx

#endif
