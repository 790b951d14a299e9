//===- Frontend.cpp - From an MLIR file to LLVM IR ------------------------===//
//
// riffle-lower-complex, then MLIR's own conversions, then LLVM's optimiser.
// LLVM's target machine only informs the optimiser; it generates no code.
//
//===----------------------------------------------------------------------===//

#include "riffle/Complex/Frontend.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "riffle/Complex/Passes.h"
#include "riffle/Translate/VectorLayout.h"
#include "llvm-c/Target.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

static constexpr StringLiteral ToLLVMDialect =
    "expand-realloc,memref-expand,expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-math-to-funcs{min-width-of-fpowi-exponent=33},"
    "math-expand-ops{ops=clampf},"
    "convert-math-to-llvm,convert-vector-to-llvm,convert-complex-to-llvm,"
    "finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,"
    "convert-index-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,"
    "reconcile-unrealized-casts";

static llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
describeTarget(const riffle::Options &Opts) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64Target();
  llvm::Triple Triple(llvm::Triple::normalize(
      Opts.Triple.empty() ? "aarch64-linux-gnu" : Opts.Triple));
  std::string Problem;
  const auto *Target = llvm::TargetRegistry::lookupTarget(Triple, Problem);
  if (!Target)
    return llvm::createStringError(Problem);
  return std::unique_ptr<llvm::TargetMachine>(Target->createTargetMachine(
      Triple, Opts.CPU, Opts.Features, {}, std::nullopt));
}

static DialectRegistry allDialects() {
  DialectRegistry Registry;
  registerAllDialects(Registry);
  registerAllExtensions(Registry);
  registerBuiltinDialectTranslation(Registry);
  registerLLVMDialectTranslation(Registry);
  return Registry;
}

/// Names what could not be lowered. Translation would blame a cast beside it.
static LogicalResult checkLowered(ModuleOp Module) {
  auto Check = [&](Operation *Op) -> WalkResult {
    if (isa<ModuleOp>(Op) && Op != Module)
      return Op->emitOpError("is nested; give it a file of its own");
    if (llvm::is_contained({"llvm", "builtin"},
                           Op->getName().getDialectNamespace()))
      return WalkResult::advance();
    return Op->emitOpError("cannot be compiled; bufferize tensors first, and "
                           "lower to the func, arith, math, complex, memref, "
                           "scf, affine and linalg dialects");
  };
  return failure(Module.walk<WalkOrder::PreOrder>(Check).wasInterrupted());
}

/// MLIR's conversions unroll a vector's outer dimensions and spell out its
/// constants, long before Riffle would see its size.
static LogicalResult checkVectors(ModuleOp Module) {
  auto IsTooLong = [](VectorType Vector) {
    uint64_t Lanes = 1;
    for (uint64_t Extent : Vector.getShape())
      Lanes = llvm::SaturatingMultiply(Lanes, Extent);
    return Lanes > riffle::MaxVectorLanes ? WalkResult::interrupt()
                                          : WalkResult::advance();
  };
  AttrTypeWalker Types;
  Types.addWalk(IsTooLong);
  auto Check = [&](Operation *Op) -> WalkResult {
    auto Fails = [&](auto Element) {
      return Types.walk(Element).wasInterrupted();
    };
    if (!Fails(Op->getAttrDictionary()) &&
        llvm::none_of(Op->getResultTypes(), Fails))
      return WalkResult::advance();
    return Op->emitOpError("has a vector past the limit of ")
           << riffle::MaxVectorLanes
           << " lanes; use a loop over smaller vectors";
  };
  return failure(Module.walk<WalkOrder::PreOrder>(Check).wasInterrupted());
}

static LogicalResult lower(ModuleOp Module, bool Vectorize) {
  registerAllPasses();
  riffle::registerComplexPasses();
  PassManager Passes(Module->getName());
  std::string Text = ("riffle-lower-complex{vectorize=" + Twine(Vectorize) +
                      "}," + ToLLVMDialect)
                         .str();
  return success(succeeded(checkVectors(Module)) &&
                 succeeded(parsePassPipeline(Text, Passes)) &&
                 succeeded(Passes.run(Module)) &&
                 succeeded(checkLowered(Module)));
}

/// Inlining a function into its C interface would compile it twice.
static void keepWrappersThin(llvm::Module &M) {
  for (llvm::Function &F : M)
    if (F.getName().starts_with("_mlir_ciface_"))
      for (llvm::Instruction &I : llvm::instructions(F))
        if (auto *Call = dyn_cast<llvm::CallInst>(&I))
          Call->setIsNoInline();
}

static llvm::Error optimize(llvm::Module &M, llvm::TargetMachine &Target,
                            unsigned Level) {
  LLVMPassBuilderOptionsRef Tuning = LLVMCreatePassBuilderOptions();
  std::string Pipeline = "default<O" + std::to_string(Level) + ">";
  LLVMErrorRef Result =
      LLVMRunPasses(llvm::wrap(&M), Pipeline.c_str(),
                    reinterpret_cast<LLVMTargetMachineRef>(&Target), Tuning);
  LLVMDisposePassBuilderOptions(Tuning);
  return llvm::unwrap(Result);
}

llvm::Expected<std::unique_ptr<llvm::Module>>
riffle::translateMLIR(StringRef Path, const Options &Opts,
                      llvm::LLVMContext &Context) {
  auto Target = describeTarget(Opts);
  if (!Target)
    return Target.takeError();
  auto File = llvm::MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return llvm::createFileError(Path, File.getError());

  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF"); // A byte-order mark.
  llvm::SourceMgr Sources;
  Sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(Text, (*File)->getBufferIdentifier()),
      llvm::SMLoc());
  MLIRContext MLIR(allDialects(), MLIRContext::Threading::DISABLED);
  MLIR.printOpOnDiagnostic(false);
  SourceMgrDiagnosticHandler Diagnostics(Sources, &MLIR);

  bool HasSVE = (*Target)->getMCSubtargetInfo()->checkFeatures("+sve");
  OwningOpRef<ModuleOp> Module = parseSourceFile<ModuleOp>(Sources, &MLIR);
  std::unique_ptr<llvm::Module> M;
  if (Module && succeeded(lower(*Module, HasSVE && Opts.OptLevel > 0)))
    M = translateModuleToLLVMIR(*Module, Context);
  if (!M)
    return llvm::createStringError("cannot compile " + Path);

  M->setModuleIdentifier(Path);
  M->setSourceFileName(llvm::sys::path::filename(Path));
  M->setTargetTriple((*Target)->getTargetTriple());
  M->setDataLayout((*Target)->createDataLayout());
  keepWrappersThin(*M);
  if (llvm::Error Failure = optimize(*M, **Target, Opts.OptLevel))
    return Failure;
  return M;
}
