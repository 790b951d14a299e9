//===- Run.cpp - Start a tool and report its failure ----------------------===//

#include "Guards.h"
#include "riffle/Tool/Tool.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <cstdlib>

using namespace riffle;
namespace cl = llvm::cl;
using llvm::StringRef;

/// \p Tool is the tool's name, as a C string.
[[noreturn]] static void failFatally(void *Tool, const char *Cause, bool) {
  llvm::errs() << static_cast<const char *>(Tool) << ": error: " << Cause
               << '\n';
  std::_Exit(1);
}

int riffle::runTool(int Argc, char **Argv, StringRef Overview,
                    cl::OptionCategory &Category,
                    llvm::function_ref<llvm::Error()> Body) {
  StringRef Name = llvm::sys::path::filename(Argv[0]);
  llvm::ScopedFatalErrorHandler Fatal(failFatally,
                                      const_cast<char *>(Name.data()));
  llvm::install_bad_alloc_error_handler(
      [](void *Tool, const char *, bool) {
        failFatally(Tool, "out of memory", false);
      },
      const_cast<char *>(Name.data()));
  llvm::install_out_of_memory_new_handler();
  guardStack();
  // A file over the size limit is then a failed write.
  std::signal(SIGXFSZ, SIG_IGN);

  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([Name](llvm::raw_ostream &OS) {
    OS << Name << " (Riffle) " RIFFLE_VERSION ", for LLVM " LLVM_VERSION_STRING
       << '\n';
  });
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &llvm::errs()))
    return 1;
  llvm::Error Result = Body();
  llvm::outs().flush();
  if (std::error_code Failure = llvm::outs().error())
    Result = llvm::joinErrors(
        std::move(Result),
        llvm::createStringError("cannot write standard output: " +
                                Failure.message()));
  llvm::outs().clear_error();
  if (!Result)
    return 0;
  llvm::WithColor::error(llvm::errs(), Name)
      << StringRef(llvm::toString(std::move(Result))).rtrim() << '\n';
  return 1;
}
