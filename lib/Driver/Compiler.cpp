//===- Compiler.cpp - Compile LLVM IR to AArch64 code ---------------------===//

#include "riffle/Compiler.h"
#include "riffle/Driver/Pipeline.h"
#include "riffle/Emit/ModuleWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace riffle;
using llvm::Error;
using llvm::Expected;

class Compiler::Impl {
public:
  explicit Impl(std::unique_ptr<Pipeline> Passes) : Passes(std::move(Passes)) {}

  Error compile(llvm::Module &M, SmallVectorImpl<char> &Out);

private:
  std::unique_ptr<Pipeline> Passes;
};

static Error checkDeclaration(const llvm::Function &F) {
  if (F.isIntrinsic() || F.use_empty())
    return Error::success();
  if (Error E = checkCallee(F.getAttributes().getFnAttrs()))
    return llvm::createStringError("in the declaration of '" + F.getName() +
                                   "': " + llvm::toString(std::move(E)));
  return Error::success();
}

/// C's error and warning attributes object to calls that survive optimisation.
static Error checkCalls(const llvm::Function &F) {
  if (F.isIntrinsic() || F.use_empty())
    return Error::success();
  llvm::Attribute Forbidden = F.getFnAttribute("dontcall-error");
  if (!Forbidden.isValid() && !F.hasFnAttribute("dontcall-warn"))
    return Error::success();
  for (const llvm::User *User : F.users()) {
    const auto *Call = llvm::dyn_cast<llvm::CallInst>(User);
    if (!Call || Call->getCalledOperand() != &F ||
        Call->getFunction()->isDeclarationForLinker())
      continue;
    if (Forbidden.isValid())
      return llvm::createStringError(
          "in function '" + Call->getFunction()->getName() + "': '" +
          F.getName() +
          "' must not be called: " + Forbidden.getValueAsString());
    llvm::diagnoseDontCall(*Call);
  }
  return Error::success();
}

Error Compiler::Impl::compile(llvm::Module &M, SmallVectorImpl<char> &Out) {
  if (Error E = Passes->startModule(M))
    return E;
  const Subtargets &Targets = Passes->subtargets();
  ModuleWriter Writer(Targets.mc(), *Targets.standard().MC, Passes->options(),
                      M, Out);
  for (llvm::Function &F : M) {
    if (Error E = F.materialize())
      return E;
    if (Error E = checkCalls(F))
      return E;
    if (F.isDeclarationForLinker()) {
      if (Error E = checkDeclaration(F))
        return E;
      continue;
    }
    Passes->chargeOutput();
    if (Error E = Passes->run(F).takeError())
      return E;
    if (Error E = Writer.write(Passes->function()))
      return E;
  }
  if (Error E = Writer.finish())
    return E;
  Passes->chargeOutput();
  Passes->reportTimes();
  return Error::success();
}

Compiler::Compiler(std::unique_ptr<Impl> State) : State(std::move(State)) {}
Compiler::Compiler(Compiler &&) noexcept = default;
Compiler &Compiler::operator=(Compiler &&) noexcept = default;
Compiler::~Compiler() = default;

Expected<Compiler> Compiler::create(Options Opts) {
  Expected<std::unique_ptr<Pipeline>> Passes =
      Pipeline::create(std::move(Opts));
  if (!Passes)
    return Passes.takeError();
  return Compiler(std::make_unique<Impl>(std::move(*Passes)));
}

Error Compiler::compile(llvm::Module &M, SmallVectorImpl<char> &Out) {
  Out.clear();
  Error Result = State->compile(M, Out);
  if (Result)
    Out.clear();
  return Result;
}
