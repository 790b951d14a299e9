//===- riffle-bench.cpp - Time Riffle beside LLVM's code generator --------===//
//
// For each bitcode file, prints its number of IR instructions and the median
// seconds of thread CPU time that each backend takes from the parsed module to
// output bytes in memory. Every backend keeps its compiler object between
// runs, gets a freshly parsed module for each, and runs no verifier.
//
//===----------------------------------------------------------------------===//

#include "riffle/Compiler.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <ctime>
#include <functional>

using namespace llvm;

namespace {

enum class Kind { Riffle, LLVMO2, LLVMO0 };

struct Arguments {
  cl::OptionCategory Category{"riffle-bench options"};
  cl::list<std::string> Files{cl::Positional, cl::OneOrMore,
                              cl::desc("<bitcode files>"), cl::cat(Category)};
  cl::list<Kind> Backends{
      "backends",
      cl::CommaSeparated,
      cl::cat(Category),
      cl::desc("Backends to time (default: Riffle alone)"),
      cl::list_init<Kind>({Kind::Riffle}),
      cl::values(clEnumValN(Kind::Riffle, "riffle", "Riffle at -O2"),
                 clEnumValN(Kind::LLVMO2, "llc-O2", "LLVM at -O2"),
                 clEnumValN(Kind::LLVMO0, "llc-O0", "LLVM at -O0"))};
  cl::opt<bool> Assembly{"assembly", cl::desc("Emit text, not an object"),
                         cl::cat(Category)};
  cl::opt<double> Seconds{"seconds", cl::init(0.2), cl::cat(Category),
                          cl::desc("Repeat each measurement for this long")};
};

using Backend = std::function<void(Module &, SmallVectorImpl<char> &)>;

template <typename T> T check(Expected<T> Value) {
  return ExitOnError("riffle-bench: ")(std::move(Value));
}

Backend createRiffle(bool Assembly) {
  riffle::Options Opts;
  Opts.Relocation = riffle::RelocationModel::PIC;
  Opts.Output =
      Assembly ? riffle::FileType::Assembly : riffle::FileType::Object;
  auto Compiler =
      std::make_shared<riffle::Compiler>(check(riffle::Compiler::create(Opts)));
  return [Compiler](Module &M, SmallVectorImpl<char> &Out) {
    if (Error E = Compiler->compile(M, Out))
      ExitOnError("riffle-bench: ")(std::move(E));
  };
}

/// The pipeline that llc builds. A pass manager is bound to its output stream
/// and MC context, so it cannot be kept between modules.
Backend createLLVM(CodeGenOptLevel Level, bool Assembly) {
  Triple Linux("aarch64-unknown-linux-gnu");
  std::string Unused;
  std::shared_ptr<TargetMachine> Machine(
      TargetRegistry::lookupTarget(Linux, Unused)
          ->createTargetMachine(Linux, "", "", {}, Reloc::PIC_, {}, Level));
  auto Library = std::make_shared<TargetLibraryInfoImpl>(Linux);
  auto Type =
      Assembly ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
  return [=](Module &M, SmallVectorImpl<char> &Out) {
    Out.clear();
    raw_svector_ostream Stream(Out);
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(*Library));
    Machine->addPassesToEmitFile(Passes, Stream, nullptr, Type,
                                 /*DisableVerify=*/true);
    Passes.run(M);
  };
}

Backend create(Kind K, bool Assembly) {
  if (K == Kind::Riffle)
    return createRiffle(Assembly);
  return createLLVM(K == Kind::LLVMO2 ? CodeGenOptLevel::Default
                                      : CodeGenOptLevel::None,
                    Assembly);
}

double threadSeconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return Now.tv_sec + Now.tv_nsec * 1e-9;
}

/// Repeats until \p Budget seconds have passed, parsing included, and three
/// times if that takes under a second.
double medianSeconds(const Backend &Compile, MemoryBufferRef Bitcode,
                     double Budget) {
  std::vector<double> Times;
  SmallVector<char, 0> Out;
  double Begin = threadSeconds();
  do {
    LLVMContext Context;
    std::unique_ptr<Module> M = check(parseBitcodeFile(Bitcode, Context));
    double Start = threadSeconds();
    Compile(*M, Out);
    Times.push_back(threadSeconds() - Start);
  } while (threadSeconds() - Begin <
           std::max(Budget, Times.size() < 3 ? 1.0 : 0.0));
  llvm::sort(Times);
  return Times[(Times.size() - 1) / 2];
}

} // namespace

int main(int Argc, char **Argv) {
  Arguments Args;
  cl::HideUnrelatedOptions(Args.Category);
  cl::ParseCommandLineOptions(Argc, Argv, "Times code generators\n");
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMInitializeAArch64AsmParser();

  std::vector<Backend> Backends;
  for (Kind K : Args.Backends)
    Backends.push_back(create(K, Args.Assembly));
  for (const std::string &File : Args.Files) {
    auto Bitcode = check(errorOrToExpected(MemoryBuffer::getFile(File)));
    LLVMContext Context;
    outs() << check(parseBitcodeFile(*Bitcode, Context))->getInstructionCount();
    for (const Backend &Compile : Backends)
      outs() << format(" %.9f", medianSeconds(Compile, *Bitcode, Args.Seconds));
    outs() << ' ' << File << '\n';
  }
}
