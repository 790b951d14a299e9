//===- Subtargets.h - What options and attributes ask for -------*- C++ -*-===//
//
// As in llc, a function's own CPU overrides the option, and the option's
// features override the function's.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_DRIVER_SUBTARGETS_H
#define RIFFLE_DRIVER_SUBTARGETS_H

#include "riffle/Emit/MCTarget.h"
#include "riffle/Emit/Traits.h"
#include "riffle/MIR/Subtarget.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Attributes.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace riffle {

struct Options;

struct FunctionSetup {
  Subtarget Target;
  FunctionTraits Traits;
};

class Subtargets {
public:
  explicit Subtargets(const Options &Opts) : Opts(Opts) {}

  /// Checks the options. Call it first.
  llvm::Error initialize();
  /// Checks the flags of \p M.
  llvm::Error startModule(const llvm::Module &M);
  /// \p F is in the module that was started last.
  llvm::Expected<FunctionSetup> setUp(const llvm::Function &F);

  const MCTarget &mc() const { return MC; }
  /// What the options alone give.
  const Subtarget &standard() const { return Standard; }

private:
  struct Entry {
    std::unique_ptr<llvm::MCSubtargetInfo> Info;
    Subtarget Target;
  };

  llvm::Expected<Subtarget> find(llvm::StringRef CPU, llvm::StringRef Features,
                                 llvm::LLVMContext *Context);
  llvm::Expected<Entry> create(llvm::StringRef CPU, llvm::StringRef Features,
                               llvm::LLVMContext *Context) const;
  llvm::Expected<FunctionSetup> read(const llvm::Function &F);

  const Options &Opts;
  MCTarget MC;
  /// Knows the names of all CPUs and features.
  std::unique_ptr<llvm::MCSubtargetInfo> Catalogue;
  Subtarget Standard;
  llvm::StringMap<Entry> ByName;
  /// Holds only for one module, as attributes die with their context.
  llvm::DenseMap<llvm::AttributeSet, FunctionSetup> ByAttributes;
};

/// Refuses what the attributes of \p F ask for if it is not implemented, and
/// else adds it to \p Traits.
llvm::Error readAttributes(const llvm::Function &F, FunctionTraits &Traits);

/// Refuses the module flags that are not implemented.
llvm::Error checkModuleFlags(const llvm::Module &M);

/// Refuses a call of a function with \p Attributes if that takes SME.
llvm::Error checkCallee(llvm::AttributeSet Attributes);

} // namespace riffle

#endif
