//===- LowerOperations.cpp - Replace complex arithmetic -------------------===//

#include "LowerOperations.h"
#include "Formulas.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace riffle::cplx {

using arith::FastMathFlags;

static StringRef nameOf(Operation *Op) { return Op->getName().stripDialect(); }

static Complex split(Expr Z) {
  Type Part = cast<ComplexType>(Z.type()).getElementType();
  return {Z.emitter().op("complex.re", Z, Part),
          Z.emitter().op("complex.im", Z, Part)};
}

static Expr join(Complex Z) {
  return Z.Re.emitter().op("complex.create", {Z.Re, Z.Im},
                           ComplexType::get(Z.Re.type()));
}

static Complex convert(Complex Z, Type Part) {
  return {convert(Z.Re, Part), convert(Z.Im, Part)};
}

/// The real part is in the low bits, as in memory.
static Expr lowerBitcast(Expr From, Type To) {
  Emitter &E = From.emitter();
  if (From.type() == To)
    return From;
  if (isa<ComplexType>(From.type())) {
    unsigned Width = To.getIntOrFloatBitWidth();
    auto Extend = [&](Real Part) {
      return E.op("arith.extui", bitsOf(Part), E.getIntegerType(Width));
    };
    Complex Z = split(From);
    return bitcast(Extend(Z.Re) | (Extend(Z.Im) << Width / 2), To);
  }
  Type Part = cast<ComplexType>(To).getElementType();
  unsigned Width = Part.getIntOrFloatBitWidth();
  auto Truncate = [&](Int Bits) {
    return bitcast(convert(Bits, E.getIntegerType(Width)), Part);
  };
  return join({Truncate(bitsOf(From)), Truncate(bitsOf(From) >> Width)});
}

static bool allows(Operation *Op, FastMathFlags Wanted) {
  auto Flags = Op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  return Flags && bitEnumContainsAll(Flags.getValue(), Wanted);
}

/// Promising finite values is not enough to give up range, as |z|^2 overflows
/// long before z does. A product has no such intermediate value.
static Formulas formulasFor(Operation *Op) {
  bool Approximate = allows(Op, FastMathFlags::afn) ||
                     (nameOf(Op) == "div" && allows(Op, FastMathFlags::arcp));
  bool Finite = allows(Op, FastMathFlags::nnan | FastMathFlags::ninf);
  return {Approximate, Finite && (Approximate || nameOf(Op) == "mul")};
}

static Exprs applyUnary(Operation *Op, Complex Z) {
  Formulas F = formulasFor(Op);
  StringRef Name = nameOf(Op);
  if (Name == "neg")
    return partsOf(-Z);
  if (Name == "conj")
    return partsOf(conj(Z));
  if (Name == "abs")
    return partsOf(F.modulus(Z));
  if (Name == "angle")
    return partsOf(F.angle(Z));
  if (Name == "powi") {
    Int N = Z.Re.emitter().of(Op->getOperand(1));
    if (N.type().getIntOrFloatBitWidth() < 32)
      N = convert(N, N.emitter().getI32Type());
    return partsOf(F.integerPower(Z, N));
  }
  auto Function = llvm::StringSwitch<Complex (Formulas::*)(Complex) const>(Name)
                      .Case("sign", &Formulas::sign)
                      .Case("sqrt", &Formulas::squareRoot)
                      .Case("rsqrt", &Formulas::inverseSquareRoot)
                      .Case("exp", &Formulas::exponential)
                      .Case("expm1", &Formulas::exponentialMinusOne)
                      .Case("log", &Formulas::logarithm)
                      .Case("log1p", &Formulas::logarithmOfOnePlus)
                      .Case("sin", &Formulas::sine)
                      .Case("cos", &Formulas::cosine)
                      .Case("tan", &Formulas::tangent)
                      .Case("tanh", &Formulas::hyperbolicTangent)
                      .DefaultUnreachable();
  return partsOf((F.*Function)(Z));
}

static Exprs applyBinary(Operation *Op, Complex Z, Complex W) {
  Formulas F = formulasFor(Op);
  StringRef Name = nameOf(Op);
  if (Name == "eq")
    return {(Z.Re == W.Re) & (Z.Im == W.Im)};
  if (Name == "neq")
    return {(Z.Re != W.Re) | (Z.Im != W.Im)};
  if (Name == "div")
    return partsOf(F.div(Z, W));
  if (Name == "pow")
    return partsOf(F.power(Z, W));
  if (Name == "atan2")
    return partsOf(F.arcTangent(Z, W));

  // Left unfused, these are the shapes from which the backend makes FCMLA and
  // FCADD. The other formulas rely on each rounding.
  bool Contract = allows(Op, FastMathFlags::contract);
  if (Name == "mul" && !(Contract && F.LimitedRange))
    return partsOf(F.mul(Z, W));
  Z.Re.emitter().Contract = Contract;
  if (Name == "mul")
    return {Z.Re * W.Re - Z.Im * W.Im, Z.Re * W.Im + Z.Im * W.Re};
  return partsOf(Name == "add" ? Z + W : Z - W);
}

static FailureOr<Expr> lower(Emitter &E, Operation *Op) {
  Exprs Operands = E.of(Op->getOperands());
  Type Result = Op->getResult(0).getType();
  if (nameOf(Op) == "bitcast")
    return lowerBitcast(Operands[0], Result);

  Type Part = cast<ComplexType>(Operands[0].type()).getElementType();
  if (!isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(Part))
    return Op->emitOpError("on ")
           << Part << " is not supported; use f16, bf16, f32 or f64";
  Type Working = Part.isF64() ? Part : E.getF32Type();
  Complex Z = convert(split(Operands[0]), Working);
  bool Binary = Operands.size() == 2 && isa<ComplexType>(Operands[1].type());
  Exprs Parts = Binary
                    ? applyBinary(Op, Z, convert(split(Operands[1]), Working))
                    : applyUnary(Op, Z);
  if (Parts.size() == 1)
    return convert(Parts[0], Result);
  return join(convert(Complex{Parts[0], Parts[1]}, Part));
}

static bool isArithmetic(Operation *Op) {
  return Op->getName().getDialectNamespace() == "complex" &&
         !llvm::is_contained({"create", "re", "im", "constant"}, nameOf(Op));
}

/// The body of linalg.matmul and its kin is fixed until it becomes a loop.
static bool hasFixedBody(Operation *Op) {
  return Op->getName().getDialectNamespace() == "linalg" &&
         !llvm::is_contained({"generic", "map", "reduce"}, nameOf(Op));
}

LogicalResult lowerOperations(Operation *Module) {
  SmallVector<Operation *> Worklist;
  Module->walk([&](Operation *Op) {
    if (isArithmetic(Op) && !hasFixedBody(Op->getParentOp()))
      Worklist.push_back(Op);
  });

  SymbolTableCollection Symbols;
  for (Operation *Op : Worklist) {
    Emitter E(Op, Symbols);
    FailureOr<Expr> Result = lower(E, Op);
    if (failed(Result))
      return failure();
    Op->getResult(0).replaceAllUsesWith(Result->value());
    Op->erase();
  }
  return success();
}

} // namespace riffle::cplx
