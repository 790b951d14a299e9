//===- Expr.cpp - Write MLIR as expressions -------------------------------===//

#include "Expr.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include <cmath>

using namespace mlir;

namespace riffle::cplx {

static constexpr StringLiteral ExpectName = "llvm.intr.expect";

static bool isFloat(Expr A) {
  return isa<FloatType>(getElementTypeOrSelf(A.type()));
}

SmallVector<Value> valuesOf(ArrayRef<Expr> Values) {
  return llvm::map_to_vector(Values, [](Expr A) { return A.value(); });
}

Expr Expr::constant(double C) const { return E->constant(type(), C); }

std::optional<int64_t> Expr::asInteger() const {
  APInt Constant;
  if (matchPattern(V, m_ConstantInt(&Constant)))
    return Constant.trySExtValue();
  return std::nullopt;
}

Exprs Emitter::of(ValueRange Values) {
  return llvm::map_to_vector<4>(Values, [&](Value V) { return of(V); });
}

Expr Emitter::constant(Type Ty, double C) {
  Type Element = getElementTypeOrSelf(Ty);
  TypedAttr Attr = isa<FloatType>(Element)
                       ? TypedAttr(getFloatAttr(Element, C))
                       : TypedAttr(getIntegerAttr(Element, int64_t(C)));
  if (auto Vector = dyn_cast<VectorType>(Ty))
    Attr = DenseElementsAttr::get(Vector, Attr);
  return of(arith::ConstantOp::create(*this, Attr).getResult());
}

Expr Emitter::op(StringRef Name, ArrayRef<Expr> Operands, Type Ty,
                 ArrayRef<NamedAttribute> Attributes) {
  Operation *Op = OpBuilder::create(getLoc(), getStringAttr(Name),
                                    valuesOf(Operands), Ty, Attributes);
  SmallVector<Value> Folded;
  if (failed(tryFold(Op, Folded)) || Folded.empty())
    return of(Value(Op->getResult(0)));
  Op->erase();
  return of(Folded.front());
}

Exprs Emitter::when(Bool Condition, function_ref<Exprs()> Then,
                    ArrayRef<Expr> Otherwise) {
  SmallVector<Value> Defaults = valuesOf(Otherwise);
  auto If = scf::IfOp::create(*this, ValueRange(Defaults).getTypes(),
                              Condition.value(), /*addThenBlock=*/true,
                              /*addElseBlock=*/true);
  InsertionGuard Guard(*this);
  setInsertionPointToStart(If.thenBlock());
  scf::YieldOp::create(*this, valuesOf(Then()));
  setInsertionPointToStart(If.elseBlock());
  scf::YieldOp::create(*this, Defaults);
  return of(If.getResults());
}

Exprs Emitter::loop(Int Begin, Int End, Int Step, ArrayRef<Expr> State,
                    LoopBody Body) {
  // The body is emitted once the loop is in the module, where calls resolve.
  auto For = scf::ForOp::create(
      *this, Begin.value(), End.value(), Step.value(), valuesOf(State),
      [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard Guard(*this);
  setInsertionPointToStart(For.getBody());
  Exprs Next = Body(of(For.getInductionVar()), of(For.getRegionIterArgs()));
  scf::YieldOp::create(*this, valuesOf(Next));
  keepLoopAsItIs(For);
  return of(For.getResults());
}

Expr Emitter::repeat(Expr State,
                     function_ref<std::pair<Bool, Expr>(Expr)> Body) {
  auto While = scf::WhileOp::create(*this, State.type(), State.value());
  keepLoopAsItIs(While);
  InsertionGuard Guard(*this);
  Block *Before = createBlock(&While.getBefore(), {}, State.type(), getLoc());
  auto [Again, Next] = Body(of(Value(Before->getArgument(0))));
  scf::ConditionOp::create(*this, Again.value(), Next.value());
  Block *After = createBlock(&While.getAfter(), {}, State.type(), getLoc());
  scf::YieldOp::create(*this, After->getArguments());
  return of(Value(While.getResult(0)));
}

void keepLoopAsItIs(Operation *Loop) {
  Loop->setAttr("loop_annotation",
                parseAttribute("#llvm.loop_annotation<isVectorized = true, "
                               "unroll = <disable = true>>",
                               Loop->getContext()));
}

static func::FuncOp define(Emitter &E, StringAttr Name, TypeRange Parameters,
                           bool Cold, Emitter::FunctionBody Body) {
  auto F =
      func::FuncOp::create(E.getLoc(), Name, E.getFunctionType(Parameters, {}));
  F.setPrivate();
  F->setAttr("llvm.linkage",
             parseAttribute("#llvm.linkage<internal>", E.getContext()));
  F.setNoInline(Cold);
  if (Cold)
    F->setAttr("passthrough", E.getStrArrayAttr({"cold", "noinline"}));
  Operation *Module =
      SymbolTable::getNearestSymbolTable(E.getBlock()->getParentOp());
  E.Symbols.getSymbolTable(Module).insert(F);

  OpBuilder::InsertionGuard Guard(E);
  E.setInsertionPointToStart(F.addEntryBlock());
  SmallVector<Value> Results = valuesOf(Body(E.of(F.getArguments())));
  func::ReturnOp::create(E, Results);
  F.setType(E.getFunctionType(Parameters, ValueRange(Results).getTypes()));
  return F;
}

Exprs Emitter::call(const Twine &Name, ArrayRef<Expr> Arguments, bool Cold,
                    FunctionBody Body) {
  StringAttr Symbol = getStringAttr(Name);
  SmallVector<Value> Operands = valuesOf(Arguments);
  auto F = Symbols.lookupNearestSymbolFrom<func::FuncOp>(
      getBlock()->getParentOp(), Symbol);
  if (!F)
    F = define(*this, Symbol, ValueRange(Operands).getTypes(), Cold, Body);
  return of(func::CallOp::create(*this, F, Operands).getResults());
}

/// An operation whose result has the type of its last operand.
static Expr apply(StringRef Name, ArrayRef<Expr> Operands) {
  return Operands.back().emitter().op(Name, Operands, Operands.back().type());
}

static Expr fusible(StringRef FloatName, StringRef IntName, Expr A, Expr B) {
  Emitter &E = A.emitter();
  if (!isFloat(A) || !E.Contract)
    return apply(isFloat(A) ? FloatName : IntName, {A, B});
  auto Flags = arith::FastMathFlagsAttr::get(E.getContext(),
                                             arith::FastMathFlags::contract);
  return E.op(FloatName, {A, B}, A.type(), E.getNamedAttr("fastmath", Flags));
}

Expr operator+(Expr A, Expr B) {
  return fusible("arith.addf", "arith.addi", A, B);
}
Expr operator-(Expr A, Expr B) {
  return fusible("arith.subf", "arith.subi", A, B);
}
Expr operator*(Expr A, Expr B) {
  return fusible("arith.mulf", "arith.muli", A, B);
}
Expr operator/(Expr A, Expr B) {
  return apply(isFloat(A) ? "arith.divf" : "arith.divsi", {A, B});
}
Expr operator&(Expr A, Expr B) { return apply("arith.andi", {A, B}); }
Expr operator|(Expr A, Expr B) { return apply("arith.ori", {A, B}); }
Expr operator<<(Expr A, Expr B) { return apply("arith.shli", {A, B}); }
Expr operator>>(Expr A, Expr B) { return apply("arith.shrui", {A, B}); }
Real operator-(Real A) { return apply("arith.negf", A); }
Bool operator!(Bool A) { return apply("arith.xori", {A, A.constant(1)}); }

using FloatOrder = arith::CmpFPredicate;
using IntOrder = arith::CmpIPredicate;

static Bool compare(FloatOrder Float, IntOrder Integer, Expr A, Expr B) {
  Emitter &E = A.emitter();
  return E.of(
      isFloat(A)
          ? E.createOrFold<arith::CmpFOp>(Float, A.value(), B.value())
          : E.createOrFold<arith::CmpIOp>(Integer, A.value(), B.value()));
}

Bool operator<(Expr A, Expr B) {
  return compare(FloatOrder::OLT, IntOrder::slt, A, B);
}
Bool operator>(Expr A, Expr B) { return B < A; }
Bool operator>=(Expr A, Expr B) {
  return compare(FloatOrder::OGE, IntOrder::sge, A, B);
}
Bool operator==(Expr A, Expr B) {
  return compare(FloatOrder::OEQ, IntOrder::eq, A, B);
}
Bool operator!=(Expr A, Expr B) {
  return compare(FloatOrder::UNE, IntOrder::ne, A, B);
}
Bool unsignedAtLeast(Int A, Int B) {
  return compare(FloatOrder::OGE, IntOrder::uge, A, B);
}

Bool isInfiniteOrNaN(Real A) {
  return compare(FloatOrder::UEQ, IntOrder::eq, abs(A), A.constant(HUGE_VAL));
}

Value testedForInfinity(Value V) {
  auto Test = V.getDefiningOp<arith::CmpFOp>();
  if (!Test || Test.getPredicate() != FloatOrder::UEQ ||
      !matchPattern(Test.getRhs(), m_PosInfFloat()) ||
      !matchPattern(Test.getLhs(), m_Op("math.absf")))
    return nullptr;
  return Test.getLhs().getDefiningOp()->getOperand(0);
}

Expr select(Bool Condition, Expr A, Expr B) {
  return apply("arith.select", {Condition, A, B});
}

Bool rarely(Bool Condition) {
  if (Condition.asInteger())
    return Condition;
  return apply(ExpectName, {Condition, Condition.constant(0)});
}

Value rareCondition(Value V) {
  Operation *Op = V.getDefiningOp();
  if (Op && Op->getName().getStringRef() == ExpectName &&
      matchPattern(Op->getOperand(1), m_Zero()))
    return Op->getOperand(0);
  return nullptr;
}

Expr convert(Expr A, Type Ty) {
  Type From = getElementTypeOrSelf(A.type()), To = getElementTypeOrSelf(Ty);
  if (From == To)
    return A;
  if (From.isIndex() || To.isIndex())
    return A.emitter().op("arith.index_cast", A, Ty);
  bool Widens = From.getIntOrFloatBitWidth() < To.getIntOrFloatBitWidth();
  if (isFloat(A))
    return A.emitter().op(Widens ? "arith.extf" : "arith.truncf", A, Ty);
  return A.emitter().op(Widens ? "arith.extsi" : "arith.trunci", A, Ty);
}

Expr bitcast(Expr A, Type Ty) { return A.emitter().op("arith.bitcast", A, Ty); }

Int bitsOf(Real A) {
  unsigned Width = A.type().getIntOrFloatBitWidth();
  return bitcast(A, A.emitter().getIntegerType(Width));
}

Int leadingZeros(Int A) { return apply("math.ctlz", A); }
Expr abs(Expr A) { return apply(isFloat(A) ? "math.absf" : "math.absi", A); }
Expr min(Expr A, Expr B) {
  return apply(isFloat(A) ? "arith.minimumf" : "arith.minsi", {A, B});
}
Expr max(Expr A, Expr B) {
  return apply(isFloat(A) ? "arith.maximumf" : "arith.maxsi", {A, B});
}
Real copySign(Real Magnitude, Real Sign) {
  return apply("math.copysign", {Magnitude, Sign});
}
Real fma(Real A, Real B, Real C) { return apply("math.fma", {A, B, C}); }
Real sqrt(Real A) { return apply("math.sqrt", A); }
Real exp(Real A) { return apply("math.exp", A); }
Real log(Real A) { return apply("math.log", A); }
Real tan(Real A) { return apply("math.tan", A); }
Real atan2(Real Y, Real X) { return apply("math.atan2", {Y, X}); }

std::pair<Real, Real> sinCos(Real A) {
  Emitter &E = A.emitter();
  OperationState State(E.getLoc(), "math.sincos", A.value(),
                       {A.type(), A.type()});
  Exprs Both = E.of(E.OpBuilder::create(State)->getResults());
  return {Both[0], Both[1]};
}

} // namespace riffle::cplx
