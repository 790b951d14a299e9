// Builds a bfloat permute with IRBuilder, compiles it with Riffle inside an
// LLJIT, and runs it in another process, which may be under QEMU.
//
// Usage: jit EXECUTOR [ARGUMENT...], where EXECUTOR is a command that starts an
// AArch64 lli-child-target. docs/library.md has an example.

#include "riffle/JIT.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/MemoryAccess.h"
#include "llvm/ExecutionEngine/Orc/SimpleRemoteEPC.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/TargetSelect.h"
#include <unistd.h>

using namespace llvm;
using namespace llvm::orc;

/// The bfloat lanes of the longest SVE register.
constexpr unsigned MaxLanes = 128;

/// `int fold()` reads one vector from the array `lanes`, and writes back its
/// first lane, its last, its second, ... It returns the number of lanes.
static ThreadSafeModule buildKernel() {
  auto Context = std::make_unique<LLVMContext>();
  auto M = std::make_unique<Module>("kernel", *Context);
  IRBuilder<> B(*Context);

  SmallVector<Constant *> Numbers;
  for (unsigned I = 0; I < MaxLanes; ++I)
    Numbers.push_back(ConstantFP::get(B.getBFloatTy(), I));
  auto *ArrayTy = ArrayType::get(B.getBFloatTy(), MaxLanes);
  auto *Lanes = new GlobalVariable(
      *M, ArrayTy, /*isConstant=*/false, GlobalValue::ExternalLinkage,
      ConstantArray::get(ArrayTy, Numbers), "lanes");

  Function *F = Function::Create(FunctionType::get(B.getInt32Ty(), false),
                                 GlobalValue::ExternalLinkage, "fold", *M);
  B.SetInsertPoint(BasicBlock::Create(*Context, "", F));
  auto *VectorTy = ScalableVectorType::get(B.getBFloatTy(), 8);
  Value *Forward = B.CreateAlignedLoad(VectorTy, Lanes, Align(2));
  Value *Woven =
      B.CreateVectorInterleave({Forward, B.CreateVectorReverse(Forward)});
  B.CreateAlignedStore(B.CreateExtractVector(VectorTy, Woven, uint64_t(0)),
                       Lanes, Align(2));
  B.CreateRet(
      B.CreateElementCount(B.getInt32Ty(), VectorTy->getElementCount()));
  return {std::move(M), std::move(Context)};
}

/// Starts \p Command, followed by the descriptors that it reads and writes.
static Expected<std::unique_ptr<SimpleRemoteEPC>>
startExecutor(std::vector<char *> Command) {
  int Requests[2], Replies[2];
  if (pipe(Requests) != 0 || pipe(Replies) != 0)
    return errorCodeToError(errnoAsErrorCode());
  if (fork() == 0) {
    close(Requests[1]);
    close(Replies[0]);
    std::string In = std::to_string(Requests[0]);
    std::string Out = std::to_string(Replies[1]);
    Command.insert(Command.end(), {In.data(), Out.data(), nullptr});
    execvp(Command[0], Command.data());
    perror(Command[0]);
    _exit(1);
  }
  close(Requests[0]);
  close(Replies[1]);
  return SimpleRemoteEPC::Create<FDSimpleRemoteEPCTransport>(
      std::make_unique<DynamicThreadPoolTaskDispatcher>(std::nullopt),
      SimpleRemoteEPC::Setup(), Replies[0], Requests[1]);
}

int main(int Argc, char **Argv) {
  ExitOnError Check("jit: ");
  if (Argc < 2)
    Check(createStringError("usage: jit EXECUTOR [ARGUMENT...]"));

  // LLJIT asks LLVM's target for the data layout.
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64Target();
  JITTargetMachineBuilder Target(Triple("aarch64-unknown-linux-gnu"));
  Target.addFeatures({"+sve"});

  std::unique_ptr<LLJIT> JIT = Check(
      LLJITBuilder()
          .setJITTargetMachineBuilder(Target)
          .setExecutorProcessControl(
              Check(startExecutor({Argv + 1, Argv + Argc})))
          .setPlatformSetUp(setUpInactivePlatform)
          .setCompileFunctionCreator(riffle::createJITCompiler) // The one line.
          .create());
  Check(JIT->addIRModule(buildKernel()));

  ExecutorProcessControl &Executor =
      JIT->getExecutionSession().getExecutorProcessControl();
  int Count = Check(Executor.runAsVoidFunction(Check(JIT->lookup("fold"))));
  ExecutorAddr Lanes = Check(JIT->lookup("lanes"));
  std::vector<ExecutorAddr> Addresses;
  for (int I = 0; I < Count; ++I)
    Addresses.push_back(Lanes + 2 * I);

  outs() << Count << " lanes:";
  for (uint16_t Bits : Check(Executor.getMemoryAccess().readUInt16s(Addresses)))
    outs() << format(" %g", bit_cast<float>(uint32_t(Bits) << 16));
  outs() << '\n';
}
