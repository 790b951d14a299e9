//===- Compile.cpp - Compile one file, as the flags say -------------------===//

#include "riffle/Tool/Compile.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

using namespace riffle;
using llvm::Error;
using llvm::StringRef;

/// As llc names it.
static std::string defaultOutput(StringRef Input, FileType Type) {
  if (Input == "-")
    return "-";
  StringRef Extension = llvm::sys::path::extension(Input);
  if (llvm::is_contained({".ll", ".bc", ".mlir", ".mlirbc"}, Extension))
    Input.consume_back(Extension);
  return (Input + (Type == FileType::Object ? ".o" : ".s")).str();
}

Error riffle::compileFile(StringRef Input, StringRef Output,
                          const CompilerFlags &Flags, ModuleReader Read) {
  llvm::Expected<Options> Opts = Flags.options();
  if (!Opts)
    return Opts.takeError();
  llvm::Expected<Compiler> Riffle = Compiler::create(*Opts);
  if (!Riffle)
    return Riffle.takeError();

  // Taking the IR apart would take longer than compiling it.
  auto *Context = new llvm::LLVMContext;
  llvm::BuryPointer(Context);
  llvm::Expected<std::unique_ptr<llvm::Module>> Module = Read(*Opts, *Context);
  if (!Module)
    return Module.takeError();
  llvm::Module &M = *Module->release();

  llvm::SmallVector<char, 0> Bytes;
  if (Error E = Riffle->compile(M, Bytes))
    return llvm::createStringError(M.getModuleIdentifier() + ": " +
                                   llvm::toString(std::move(E)));
  return writeOutput(Output.empty() ? defaultOutput(Input, Opts->Output)
                                    : Output.str(),
                     {Bytes.data(), Bytes.size()});
}
