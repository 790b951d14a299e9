//===- Tool.h - What Riffle's command-line tools share ----------*- C++ -*-===//
//
// Flags, reading a module, writing a result and reporting a failure.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TOOL_TOOL_H
#define RIFFLE_TOOL_TOOL_H

#include "riffle/Compiler.h"
#include "llvm/Support/CommandLine.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace riffle {

/// The flags that fill Options, under llc's names. Make one in main, before
/// runTool.
class CompilerFlags {
public:
  explicit CompilerFlags(llvm::cl::OptionCategory &Category);
  ~CompilerFlags();

  llvm::Expected<Options> options() const;

private:
  struct Flags;
  std::unique_ptr<Flags> State;
};

/// Parses the command line, of which --help shows only \p Category, and runs
/// \p Body. Prints an error, or one of LLVM's fatal errors, as "tool: error:
/// cause". Returns the exit code.
int runTool(int Argc, char **Argv, llvm::StringRef Overview,
            llvm::cl::OptionCategory &Category,
            llvm::function_ref<llvm::Error()> Body);

/// Reads and verifies IR or bitcode. The path "-" is standard input.
llvm::Expected<std::unique_ptr<llvm::Module>>
readModule(llvm::StringRef Path, llvm::LLVMContext &Context);

/// Replaces the file at \p Path in one step, or leaves it as it was. The path
/// "-" is standard output.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace riffle

#endif
