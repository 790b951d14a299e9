// Uses the installed library: output, errors, costs, threads and memory.

#include "riffle/Compiler.h"
#include "riffle/Cost.h"
#include "riffle/JIT.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include <future>

using namespace llvm;

static const char Good[] = R"(
define <vscale x 4 x i32> @flip(<vscale x 4 x i32> %v) {
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %v)
  ret <vscale x 4 x i32> %r
}
define i64 @count(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  call void asm "nop", ""()
  call void @visit(ptr %p, double 0.3)
  %next = add i64 %i, 3
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %next
}
declare void @visit(ptr, double))";

static const char Foreign[] = R"(
define void @pause() {
  call void @llvm.x86.sse2.pause()
  ret void
})";

static const char BadAssembly[] = R"(
define void @typo() {
  call void asm "frobnicate x0", ""()
  ret void
})";

static std::unique_ptr<Module> parse(StringRef Text, LLVMContext &Context) {
  SMDiagnostic Problem;
  return parseAssemblyString(Text, Problem, Context);
}

/// The code for \p Text, or the error.
static std::string compile(riffle::Compiler &Riffle, StringRef Text) {
  LLVMContext Context;
  SmallVector<char, 0> Out;
  if (Error E = Riffle.compile(*parse(Text, Context), Out))
    return "error: " + toString(std::move(E)) + "\n";
  return {Out.begin(), Out.end()};
}

/// Whether one compiler gives \p Wanted each time, between failures.
static bool repeats(riffle::Compiler &Riffle, StringRef Wanted) {
  bool Same = true;
  for (int I = 0; I < 300; ++I) {
    compile(Riffle, I % 2 ? Foreign : BadAssembly);
    Same &= compile(Riffle, Good) == Wanted;
  }
  return Same;
}

/// Prints what \p Work returns on each of several threads.
static void onThreads(StringRef Title, function_ref<bool()> Work) {
  std::vector<std::future<bool>> Threads;
  for (int I = 0; I < 4; ++I)
    Threads.push_back(std::async(std::launch::async, Work));
  outs() << Title;
  for (std::future<bool> &Thread : Threads)
    outs() << ' ' << Thread.get();
  outs() << '\n';
}

int main() {
  ExitOnError Check;
  riffle::Options Opts;
  Opts.CPU = "z80";
  outs() << toString(riffle::Compiler::create(Opts).takeError()) << '\n';

  Opts.CPU = "neoverse-v2";
  Opts.Output = riffle::FileType::Assembly;
  riffle::Compiler Printer = Check(riffle::Compiler::create(Opts));
  outs() << compile(Printer, Foreign) << compile(Printer, Good);

  LLVMContext Context;
  std::unique_ptr<Module> M = parse(Good, Context);
  riffle::CostModel Costs = Check(riffle::CostModel::create(Opts, *M));
  outs() << "size: "
         << Check(Costs.cost(M->begin()->front().front(),
                             riffle::CostKind::CodeSize))
         << '\n';

  Opts.Output = riffle::FileType::Object;
  Opts.Relocation = riffle::RelocationModel::PIC;
  riffle::Compiler Writer = Check(riffle::Compiler::create(Opts));
  outs() << compile(Writer, BadAssembly);
  std::string Object = compile(Writer, Good);
  repeats(Writer, Object);
  size_t Heap = sys::Process::GetMallocUsage();
  outs() << "repeats: " << repeats(Writer, Object) << '\n';
  // A leak of one allocation in each compile would be three times this.
  outs() << "flat: " << (sys::Process::GetMallocUsage() < Heap + 3000) << '\n';

  onThreads("threads:", [&] {
    riffle::Compiler Own = Check(riffle::Compiler::create(Opts));
    return repeats(Own, Object);
  });

  riffle::JITCompiler Shared = Check(riffle::createJITCompilerWith(Opts));
  onThreads("shared:", [&] {
    bool Same = true;
    for (int I = 0; I < 300; ++I) {
      LLVMContext Own;
      Same &= Check((*Shared)(*parse(Good, Own)))->getBuffer() == Object;
    }
    return Same;
  });
}
