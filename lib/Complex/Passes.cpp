//===- Passes.cpp - Riffle's passes for MLIR ------------------------------===//
//
// riffle-lower-complex puts the formulas in place, turns linalg and affine
// into scf loops, and vectorises the loops of every function that uses complex
// numbers.
//
//===----------------------------------------------------------------------===//

#include "riffle/Complex/Passes.h"
#include "LowerOperations.h"
#include "VectorizeLoops.h"
#include "Widen.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace riffle::cplx;

static bool usesComplex(Operation *Function) {
  auto IsComplex = [](Type Ty) {
    return isa<ComplexType>(getElementTypeOrSelf(Ty));
  };
  WalkResult Search = Function->walk([&](Operation *Op) {
    return llvm::any_of(Op->getOperandTypes(), IsComplex)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return Search.wasInterrupted();
}

/// Calls libm for the real functions that LLVM lacks. MLIR would compute
/// expm1 and log1p from exp and log, which loses all accuracy near zero.
static void callLibm(Operation *Module) {
  SmallVector<Operation *> Calls;
  Module->walk([&](Operation *Op) {
    if (isScalarOnly(Op))
      Calls.push_back(Op);
  });
  RewritePatternSet Patterns(Module->getContext());
  populateMathToLibmConversionPatterns(Patterns);
  GreedyRewriteConfig Config;
  Config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps);
  (void)applyOpPatternsGreedily(Calls, std::move(Patterns), Config);
}

static OpPassManager pipeline(StringRef Text) {
  OpPassManager Passes(ModuleOp::getOperationName());
  if (failed(parsePassPipeline(Text, Passes)))
    llvm::reportFatalUsageError("riffle-lower-complex needs MLIR's own passes");
  return Passes;
}

namespace {
class LowerComplex : public PassWrapper<LowerComplex, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerComplex)

  LowerComplex() = default;
  LowerComplex(const LowerComplex &Other) : PassWrapper(Other) {}

  StringRef getArgument() const override { return "riffle-lower-complex"; }
  StringRef getDescription() const override {
    return "Lower complex arithmetic to accurate formulas on scalable vectors";
  }

  void getDependentDialects(DialectRegistry &Registry) const override {
    Accesses::requireDialects(Registry);
    requireWideningDialects(Registry);
    pipeline(MakeLoops).getDependentDialects(Registry);
  }

  void runOnOperation() override {
    if (failed(lower(getOperation())))
      signalPassFailure();
  }

private:
  static constexpr StringLiteral MakeLoops =
      "convert-linalg-to-loops,lower-affine";
  static constexpr StringLiteral CleanUp = "canonicalize,cse";

  LogicalResult run(StringRef Text) {
    OpPassManager Passes = pipeline(Text);
    return runPipeline(Passes, getOperation());
  }

  LogicalResult lower(ModuleOp Module) {
    SmallVector<Operation *> Functions;
    Module.walk([&](FunctionOpInterface Function) {
      if (usesComplex(Function))
        Functions.push_back(Function);
    });

    // The second round is for the bodies of named linalg operations.
    if (failed(lowerOperations(Module)) || failed(run(MakeLoops)) ||
        failed(lowerOperations(Module)) || failed(run(CleanUp)))
      return failure();
    if (Vectorize) {
      SymbolTableCollection Symbols;
      for (Operation *Function : Functions)
        vectorizeLoops(Function, Symbols);
    }
    callLibm(Module);
    return run(CleanUp);
  }

  Option<bool> Vectorize{*this, "vectorize", llvm::cl::init(true),
                         llvm::cl::desc("Make loops scalable, for SVE")};
};
} // namespace

void riffle::registerComplexPasses() { PassRegistration<LowerComplex>(); }
