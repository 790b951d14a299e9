//===- JIT.cpp - Riffle as the compiler of an ORC JIT ---------------------===//

#include "riffle/JIT.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include <mutex>

using namespace riffle;
using llvm::Expected;

namespace {
/// Keeps as many compilers as have ever been needed at once.
class CompilerPool : public llvm::orc::IRCompileLayer::IRCompiler {
public:
  CompilerPool(Options Opts, Compiler First)
      : IRCompiler({}), Opts(std::move(Opts)) {
    Idle.push_back(std::move(First));
  }

  Expected<std::unique_ptr<llvm::MemoryBuffer>>
  operator()(llvm::Module &M) override {
    Expected<Compiler> Riffle = borrow();
    if (!Riffle)
      return Riffle.takeError();
    llvm::SmallVector<char, 0> Object;
    llvm::Error Result = Riffle->compile(M, Object);
    giveBack(std::move(*Riffle));
    if (Result)
      return Result;
    return std::make_unique<llvm::SmallVectorMemoryBuffer>(
        std::move(Object), M.getModuleIdentifier(),
        /*RequiresNullTerminator=*/false);
  }

private:
  Expected<Compiler> borrow() {
    std::lock_guard Lock(Mutex);
    if (Idle.empty())
      return Compiler::create(Opts);
    return Idle.pop_back_val();
  }

  void giveBack(Compiler Riffle) {
    std::lock_guard Lock(Mutex);
    Idle.push_back(std::move(Riffle));
  }

  const Options Opts;
  std::mutex Mutex;
  llvm::SmallVector<Compiler, 1> Idle;
};
} // namespace

Expected<JITCompiler> riffle::createJITCompilerWith(Options Opts) {
  Opts.Output = FileType::Object;
  Opts.Relocation = RelocationModel::PIC;
  Expected<Compiler> First = Compiler::create(Opts);
  if (!First)
    return First.takeError();
  return std::make_unique<CompilerPool>(std::move(Opts), std::move(*First));
}

Expected<JITCompiler>
riffle::createJITCompiler(const llvm::orc::JITTargetMachineBuilder &Target) {
  if (Target.getCodeModel() == llvm::CodeModel::Large)
    return llvm::createStringError(
        "the large code model is not supported; use the small one, and "
        "JITLink to reach distant symbols");
  Options Opts;
  Opts.Triple = Target.getTargetTriple().str();
  Opts.CPU = Target.getCPU();
  Opts.Features = Target.getFeatures().getString();
  return createJITCompilerWith(std::move(Opts));
}
