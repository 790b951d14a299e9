//===- Main.cpp - riffle-llc: compile LLVM IR to AArch64 code -------------===//

#include "riffle/Tool/Tool.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"

using namespace riffle;
namespace cl = llvm::cl;
using llvm::Error;
using llvm::StringRef;

/// As llc names it.
static std::string defaultOutput(StringRef Input, FileType Type) {
  if (Input == "-")
    return "-";
  if (!Input.consume_back(".ll"))
    Input.consume_back(".bc");
  return (Input + (Type == FileType::Object ? ".o" : ".s")).str();
}

static Error compileFile(StringRef Input, StringRef Output,
                         const CompilerFlags &Flags) {
  llvm::Expected<Options> Opts = Flags.options();
  if (!Opts)
    return Opts.takeError();
  llvm::Expected<Compiler> Riffle = Compiler::create(*Opts);
  if (!Riffle)
    return Riffle.takeError();

  // Taking the IR apart would take longer than compiling it.
  auto *Context = new llvm::LLVMContext;
  llvm::BuryPointer(Context);
  llvm::Expected<std::unique_ptr<llvm::Module>> Read =
      readModule(Input, *Context);
  if (!Read)
    return Read.takeError();
  llvm::Module &M = *Read->release();

  llvm::SmallVector<char, 0> Bytes;
  if (Error E = Riffle->compile(M, Bytes))
    return llvm::createStringError(M.getModuleIdentifier() + ": " +
                                   llvm::toString(std::move(E)));
  return writeOutput(Output.empty() ? defaultOutput(Input, Opts->Output)
                                    : Output.str(),
                     {Bytes.data(), Bytes.size()});
}

int main(int Argc, char **Argv) {
  cl::OptionCategory Category("Riffle options");
  CompilerFlags Flags(Category);
  cl::opt<std::string> Input(cl::Positional, cl::init("-"), cl::cat(Category),
                             cl::desc("<input .ll or .bc>"));
  cl::opt<std::string> Output("o", cl::value_desc("file"), cl::cat(Category),
                              cl::desc("The output; - is standard output"));
  return runTool(Argc, Argv, "compile LLVM IR to AArch64 code with SVE\n",
                 Category, [&] { return compileFile(Input, Output, Flags); });
}
