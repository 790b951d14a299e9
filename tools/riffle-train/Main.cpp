//===- Main.cpp - Exercise the compiler for its own profile ---------------===//
//
// Compiles each module on the command line to an object and to assembly, and
// discards both. See cmake/Profile.cmake.
//
//===----------------------------------------------------------------------===//

#include "riffle/Compiler.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

int main(int Count, char **Arguments) {
  llvm::ExitOnError Check("riffle-train: ");
  for (auto Output : {riffle::FileType::Object, riffle::FileType::Assembly}) {
    riffle::Options Opts;
    Opts.Features = "+sve,+bf16";
    Opts.Relocation = riffle::RelocationModel::PIC;
    Opts.Output = Output;
    riffle::Compiler Compiler = Check(riffle::Compiler::create(Opts));
    for (const char *Path : llvm::ArrayRef(Arguments + 1, Count - 1)) {
      llvm::LLVMContext Context;
      llvm::SMDiagnostic Problem;
      std::unique_ptr<llvm::Module> M = parseIRFile(Path, Problem, Context);
      if (!M)
        Check(llvm::createStringError(Problem.getMessage()));
      llvm::SmallVector<char> Bytes;
      Check(Compiler.compile(*M, Bytes));
    }
  }
}
