//===- jit-latency.cpp - One small function through ORC's interface -------===//
//
// Times Riffle's IRCompiler beside LLVM's, and watches the heap over 100,000
// compiles. docs/library.md has the figures.
//
//===----------------------------------------------------------------------===//

#include "riffle/JIT.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <ctime>

using namespace llvm;
using IRCompiler = orc::IRCompileLayer::IRCompiler;

/// Twenty instructions: a predicated loop that mixes two arrays.
static constexpr StringLiteral Kernel = R"(
target triple = "aarch64-unknown-linux-gnu"
define void @mix(ptr %out, ptr %a, ptr %b, i64 %n) nounwind {
entry:
  %vscale = call i64 @llvm.vscale()
  %step = shl i64 %vscale, 2
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %on = call <vscale x 4 x i1> @llvm.get.active.lane.mask(i64 %i, i64 %n)
  %pa = getelementptr float, ptr %a, i64 %i
  %pb = getelementptr float, ptr %b, i64 %i
  %po = getelementptr float, ptr %out, i64 %i
  %x = call <vscale x 4 x float> @llvm.masked.load(ptr %pa, <vscale x 4 x i1> %on, <vscale x 4 x float> zeroinitializer)
  %y = call <vscale x 4 x float> @llvm.masked.load(ptr %pb, <vscale x 4 x i1> %on, <vscale x 4 x float> zeroinitializer)
  %t = call <vscale x 4 x float> @llvm.aarch64.sve.trn1(<vscale x 4 x float> %x, <vscale x 4 x float> %y)
  %p = fmul <vscale x 4 x float> %t, %y
  %s = fadd <vscale x 4 x float> %p, %x
  %c = fcmp ogt <vscale x 4 x float> %s, %y
  %r = select <vscale x 4 x i1> %c, <vscale x 4 x float> %s, <vscale x 4 x float> %t
  call void @llvm.masked.store(<vscale x 4 x float> %r, ptr %po, <vscale x 4 x i1> %on)
  %next = add i64 %i, %step
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
})";

static double cpuMicroseconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return Now.tv_sec * 1e6 + Now.tv_nsec / 1e3;
}

/// Compiles a fresh module in a fresh context, as a JIT would. Only the
/// compiler is timed.
static double microseconds(IRCompiler &Compile, const DataLayout &Layout) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Kernel, Problem, Context);
  if (!M)
    reportFatalInternalError(Problem.getMessage());
  M->setDataLayout(Layout);
  double Start = cpuMicroseconds();
  ExitOnError()(Compile(*M));
  return cpuMicroseconds() - Start;
}

static double median(IRCompiler &Compile, const DataLayout &Layout,
                     unsigned Runs) {
  std::vector<double> Times;
  for (unsigned I = 0; I < Runs; ++I)
    Times.push_back(microseconds(Compile, Layout));
  llvm::sort(Times);
  return Times[Runs / 2];
}

int main() {
  ExitOnError Check("jit-latency: ");
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64AsmPrinter();
  orc::JITTargetMachineBuilder Target(Triple("aarch64-unknown-linux-gnu"));
  Target.addFeatures({"+sve2"}).setRelocationModel(Reloc::PIC_);
  DataLayout Layout = Check(Target.getDefaultDataLayoutForTarget());

  riffle::JITCompiler Riffle = Check(riffle::createJITCompiler(Target));
  double Ours = median(*Riffle, Layout, 1000);
  outs() << formatv("Riffle: {0:f1} us\n", Ours);
  for (CodeGenOptLevel Level :
       {CodeGenOptLevel::Default, CodeGenOptLevel::None}) {
    orc::TMOwningSimpleCompiler Stock(
        Check(Target.setCodeGenOptLevel(Level).createTargetMachine()));
    double Theirs = median(Stock, Layout, 200);
    outs() << formatv("LLVM -O{0}: {1:f1} us, {2:f1} times as long\n",
                      int(Level), Theirs, Theirs / Ours);
  }

  size_t Before = sys::Process::GetMallocUsage();
  for (unsigned I = 0; I < 100'000; ++I)
    microseconds(*Riffle, Layout);
  outs() << formatv("Heap: {0} bytes before 100,000 more compiles, {1} after\n",
                    Before, sys::Process::GetMallocUsage());
}
