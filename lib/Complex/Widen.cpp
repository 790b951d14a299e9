//===- Widen.cpp - Run scalar code in every lane --------------------------===//

#include "Widen.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace riffle::cplx {

void requireWideningDialects(DialectRegistry &Registry) {
  Registry
      .insert<arith::ArithDialect, complex::ComplexDialect, func::FuncDialect,
              math::MathDialect, scf::SCFDialect, vector::VectorDialect>();
}

bool isScalarOnly(Operation *Op) {
  return isa<math::AcoshOp, math::AsinhOp, math::AtanhOp, math::CbrtOp,
             math::ErfOp, math::ErfcOp, math::ExpM1Op, math::Log1pOp,
             math::FPowIOp, math::IPowIOp>(Op);
}

static bool fitsInLanes(Type Ty) {
  if (auto Complex = dyn_cast<ComplexType>(Ty))
    Ty = Complex.getElementType();
  return Ty.isIndex() ||
         isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(Ty) ||
         (Ty.isSignlessInteger() && Ty.getIntOrFloatBitWidth() <= 64);
}

static Expr reduce(vector::CombiningKind Kind, Expr Lanes) {
  Emitter &E = Lanes.emitter();
  return E.of(Value(vector::ReductionOp::create(E, Kind, Lanes.value())));
}

Bool anyLane(Bool Lanes) { return reduce(vector::CombiningKind::OR, Lanes); }

static func::FuncOp calleeOf(func::CallOp Call,
                             SymbolTableCollection &Symbols) {
  return Symbols.lookupNearestSymbolFrom<func::FuncOp>(Call,
                                                       Call.getCalleeAttr());
}

namespace {
/// Decides whether a block has a vector form.
class Legality {
public:
  Legality(Accesses &Memory, SymbolTableCollection &Symbols)
      : Memory(Memory), Symbols(Symbols) {}

  bool accepts(Block &Body, bool InCallee) {
    auto Visit = [&](Operation *Op) {
      return accepts(Op, InCallee) ? WalkResult::advance()
                                   : WalkResult::interrupt();
    };
    return !Body.walk(Visit).wasInterrupted();
  }

private:
  bool accepts(Operation *Op, bool InCallee) {
    if (isa<memref::LoadOp, memref::StoreOp>(Op))
      return !InCallee;
    auto IsFixed = [&](Value V) {
      return InCallee ? matchPattern(V, m_Constant())
                      : !Memory.invariant(V).isNull();
    };
    if (isa<memref::DimOp>(Op))
      return llvm::all_of(Op->getOperands(), IsFixed);
    if (Op->getNumResults() && IsFixed(Op->getResult(0)))
      return true;
    if (!llvm::all_of(Op->getResultTypes(), fitsInLanes) ||
        !llvm::all_of(Op->getOperandTypes(), fitsInLanes))
      return false;
    if (auto Call = dyn_cast<func::CallOp>(Op))
      return acceptsCallee(calleeOf(Call, Symbols));
    if (auto For = dyn_cast<scf::ForOp>(Op))
      return !For.getUnsignedCmp() && IsFixed(For.getLowerBound()) &&
             IsFixed(For.getStep());
    return isa<arith::ArithDialect, math::MathDialect>(Op->getDialect()) ||
           isa<complex::CreateOp, complex::ReOp, complex::ImOp,
               complex::ConstantOp, scf::IfOp, scf::YieldOp, func::ReturnOp>(
               Op) ||
           (Op->getNumResults() == 1 && rareCondition(Op->getResult(0)));
  }

  bool acceptsCallee(func::FuncOp F) {
    // A function is refused while it is being visited, which stops recursion.
    if (Callees.try_emplace(F, false).second) {
      bool Accepted = F.getBody().hasOneBlock() && accepts(F.front(), true);
      Callees[F] = Accepted;
    }
    return Callees[F];
  }

  Accesses &Memory;
  SymbolTableCollection &Symbols;
  DenseMap<Operation *, bool> Callees;
};

class Widener {
public:
  explicit Widener(Bool Active, Accesses *Memory = nullptr, Iterations At = {},
                   Speculation *Guess = nullptr)
      : E(Active.emitter()), Active(Active), Memory(Memory), At(At),
        Guess(Guess) {}

  /// Gives each of \p Values its one or two vectors from \p Parts.
  void define(ValueRange Values, ArrayRef<Expr> Parts) {
    for (Value V : Values) {
      Exprs &Lanes = Varying[V] = {Parts.consume_front()};
      if (isa<ComplexType>(V.getType()))
        Lanes.push_back(Parts.consume_front());
    }
  }

  /// Returns the vectors that \p Body yields.
  Exprs widen(Block &Body) {
    for (Operation &Op : Body.without_terminator())
      if (isShared(Op))
        E.clone(Op, Shared);
      else
        define(Op.getResults(), widen(Op));
    return lanes(Body.getTerminator()->getOperands());
  }

private:
  bool varies(Value V) const { return Varying.contains(V); }
  Expr scalar(Value V) { return E.of(Shared.lookupOrDefault(V)); }

  bool isShared(Operation &Op) const {
    return !Op.getNumRegions() && !isa<memref::StoreOp>(Op) &&
           llvm::none_of(Op.getOperands(), [&](Value V) { return varies(V); });
  }

  Exprs lanes(ValueRange Values) {
    Exprs Parts;
    for (Value V : Values) {
      if (varies(V))
        Parts.append(Varying[V]);
      else if (auto Complex = dyn_cast<ComplexType>(V.getType()))
        for (StringRef Part : {"complex.re", "complex.im"})
          Parts.push_back(
              splat(E.op(Part, scalar(V), Complex.getElementType()), Active));
      else
        Parts.push_back(splat(scalar(V), Active));
    }
    return Parts;
  }

  Expr lanesOf(Value V) { return lanes(V).front(); }

  Exprs zeros(TypeRange Types) {
    Exprs Parts;
    for (Type Ty : Types) {
      auto Complex = dyn_cast<ComplexType>(Ty);
      Type Part = Complex ? Complex.getElementType() : Ty;
      Parts.append(Complex ? 2 : 1, E.constant(vectorLike(Active, Part), 0));
    }
    return Parts;
  }

  static Exprs blend(Bool Condition, Exprs Parts, ArrayRef<Expr> Otherwise) {
    for (auto [Part, Other] : llvm::zip_equal(Parts, Otherwise))
      Part = select(Condition, Part, Other);
    return Parts;
  }

  /// The results of \p Body where \p Condition holds, \p Otherwise elsewhere.
  Exprs widenWhere(Bool Condition, Block &Body, ArrayRef<Expr> Otherwise) {
    Bool Outer = Active;
    Active = Outer & Condition;
    Exprs Results = widen(Body);
    Active = Outer;
    return blend(Condition, Results, Otherwise);
  }

  Exprs widenArm(Bool Condition, bool Rare, Block &Arm,
                 ArrayRef<Expr> Otherwise) {
    Bool Any = anyLane(Active & Condition);
    return E.when(
        Rare ? rarely(Any) : Any,
        [&] { return widenWhere(Condition, Arm, Otherwise); }, Otherwise);
  }

  Exprs assumeNotTaken(scf::IfOp Guard) {
    Value Condition = rareCondition(Guard.getCondition());
    if (Value Tested = testedForInfinity(Condition))
      Guess->assumeFinite(lanesOf(Tested));
    else
      Guess->assumeFalse(lanesOf(Condition));
    return widen(*Guard.elseBlock());
  }

  void widenStore(memref::StoreOp Store) {
    auto Emit = [Store, Memory = Memory, At = At, Active = Active,
                 Parts = lanes(Store.getValue())] {
      Memory->store(Store, At, Active, Parts);
    };
    if (Guess)
      Guess->delay(Emit);
    else
      Emit();
  }

  Exprs widenIf(scf::IfOp If) {
    if (Guess)
      return assumeNotTaken(If);
    Bool Condition = lanesOf(If.getCondition());
    // The arms exclude each other in a lane, so either may come first.
    Exprs Results;
    if (Block *Else = If.elseBlock())
      Results =
          Else->without_terminator().empty()
              ? widen(*Else)
              : widenArm(!Condition, false, *Else, zeros(If.getResultTypes()));
    return widenArm(Condition, bool(rareCondition(If.getCondition())),
                    *If.thenBlock(), Results);
  }

  /// An inner loop runs until its last lane is done.
  Exprs widenFor(scf::ForOp For) {
    Int Begin = scalar(For.getLowerBound());
    Value Bound = For.getUpperBound();
    Int End = varies(Bound)
                  ? reduce(vector::CombiningKind::MAXSI,
                           select(Active, lanesOf(Bound), splat(Begin, Active)))
                  : scalar(Bound);
    auto Body = [&](Int Counter, ArrayRef<Expr> State) {
      Shared.map(For.getInductionVar(), Counter.value());
      define(For.getRegionIterArgs(), State);
      if (!varies(Bound))
        return widen(*For.getBody());
      return widenWhere(splat(Counter, Active) < lanesOf(Bound), *For.getBody(),
                        State);
    };
    return E.loop(Begin, End, scalar(For.getStep()), lanes(For.getInitArgs()),
                  Body);
  }

  /// Calls a vector twin of the callee, whose last parameter is the mask.
  Exprs widenCall(func::CallOp Call) {
    func::FuncOp F = calleeOf(Call, E.Symbols);
    Exprs Arguments = lanes(Call.getOperands());
    Arguments.push_back(Active);
    int64_t Width = cast<VectorType>(Active.type()).getDimSize(0);
    return E.call(F.getName() + ".nxv" + Twine(Width), Arguments,
                  F.getNoInline(), [&](ArrayRef<Expr> Parameters) {
                    Widener Callee(Parameters.back());
                    Callee.define(F.getArguments(), Parameters);
                    return Callee.widen(F.front());
                  });
  }

  Operation *cloneWith(Operation &Op, ArrayRef<Expr> Operands) {
    Operation *Copy = E.clone(Op);
    Copy->setOperands(valuesOf(Operands));
    return Copy;
  }

  Exprs widenLaneByLane(Operation &Op) {
    Exprs Operands = lanes(Op.getOperands());
    auto Body = [&](Int Lane, ArrayRef<Expr> Result) -> Exprs {
      Exprs Scalars;
      for (Expr Operand : Operands)
        Scalars.push_back(E.of(Value(
            vector::ExtractOp::create(E, Operand.value(), Lane.value()))));
      return {E.of(Value(
          vector::InsertOp::create(E, cloneWith(Op, Scalars)->getResult(0),
                                   Result[0].value(), Lane.value())))};
    };
    return E.loop(E.index(0), laneCount(Active), E.index(1),
                  zeros(Op.getResultTypes()), Body);
  }

  Exprs widenElementwise(Operation &Op) {
    Exprs Operands = lanes(Op.getOperands());
    // Integer division must not see what an idle lane holds.
    if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
            arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(Op))
      Operands[1] = select(Active, Operands[1], Operands[1].constant(1));
    Operation *Copy = cloneWith(Op, Operands);
    for (Value Result : Copy->getResults())
      Result.setType(vectorLike(Active, Result.getType()));
    return E.of(Copy->getResults());
  }

  Exprs widen(Operation &Op) {
    E.setLoc(Op.getLoc());
    return TypeSwitch<Operation *, Exprs>(&Op)
        .Case([&](complex::CreateOp) { return lanes(Op.getOperands()); })
        .Case([&](complex::ReOp) { return Exprs{lanes(Op.getOperands())[0]}; })
        .Case([&](complex::ImOp) { return Exprs{lanes(Op.getOperands())[1]}; })
        .Case([&](arith::SelectOp Select) {
          return blend(lanesOf(Select.getCondition()),
                       lanes(Select.getTrueValue()),
                       lanes(Select.getFalseValue()));
        })
        .Case([&](memref::LoadOp) {
          return Memory->load(&Op, At, Active,
                              [&](Value Index) { return lanesOf(Index); });
        })
        .Case([&](memref::StoreOp Store) {
          widenStore(Store);
          return Exprs();
        })
        .Case([&](scf::IfOp If) { return widenIf(If); })
        .Case([&](scf::ForOp For) { return widenFor(For); })
        .Case([&](func::CallOp Call) { return widenCall(Call); })
        .Default([&](Operation *) {
          if (Value Condition = rareCondition(Op.getResult(0)))
            return lanes(Condition);
          return isScalarOnly(&Op) ? widenLaneByLane(Op) : widenElementwise(Op);
        });
  }

  Emitter &E;
  Bool Active;
  Accesses *Memory;
  Iterations At;
  Speculation *Guess;
  IRMapping Shared;
  DenseMap<Value, Exprs> Varying;
};
} // namespace

bool canWiden(Operation *Loop, Accesses &Memory,
              SymbolTableCollection &Symbols) {
  auto For = cast<scf::ForOp>(Loop);
  return For.getNumResults() == 0 && !For.getUnsignedCmp() &&
         fitsInLanes(For.getStep().getType()) &&
         Legality(Memory, Symbols).accepts(*For.getBody(), false);
}

void widenIterations(Operation *Loop, Accesses &Memory, Iterations At,
                     Bool Active, Speculation *Guess) {
  Emitter &E = Active.emitter();
  auto For = cast<scf::ForOp>(Loop);
  Int Begin = E.of(For.getLowerBound()), Step = E.of(For.getStep());
  Int First = Begin + convert(At.First + At.Offset, Step.type()) * Step;
  Int Lane = convert(laneNumbers(Active), vectorLike(Active, Step.type()));

  Widener Body(Active, &Memory, At, Guess);
  Body.define(For.getInductionVar(),
              splat(First, Active) + Lane * splat(Step, Active));
  Body.widen(*For.getBody());
}

} // namespace riffle::cplx
