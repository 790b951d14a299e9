//===- Plugin.h - What the plugin's files share -----------------*- C++ -*-===//

#ifndef RIFFLE_TOOLS_PLUGIN_PLUGIN_H
#define RIFFLE_TOOLS_PLUGIN_PLUGIN_H

#include "riffle/Compiler.h"
#include "llvm/Support/CommandLine.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace riffle {

/// The value of one of the host's flags, whose type must be \p T.
template <typename T> T hostFlag(llvm::StringRef Name) {
  const llvm::cl::Option *Flag = llvm::cl::getRegisteredOptions().lookup(Name);
  return Flag ? static_cast<const llvm::cl::opt<T> *>(Flag)->getValue() : T();
}

/// The options of a host that has no target machine to show, as opt has not.
Options optionsFromFlags();

/// Adds print<riffle-cost-model>.
void registerCostPrinter(llvm::PassBuilder &Passes);

/// Warns that LLVM will compile \p M instead or, if the user forbids that,
/// reports an error and returns false.
bool leaveToHost(llvm::Module &M, const llvm::Twine &Cause);

/// Calls leaveToHost for each module that is compiled for LTO.
void registerLTONotice(llvm::PassBuilder &Passes);

} // namespace riffle

#endif
