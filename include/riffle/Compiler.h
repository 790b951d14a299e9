//===- Compiler.h - Compile LLVM IR to AArch64 code -------------*- C++ -*-===//
//
// Riffle's public interface: a module goes in, an object or assembly comes out.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_COMPILER_H
#define RIFFLE_COMPILER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace riffle {

enum class FileType { Object, Assembly };
enum class RelocationModel { Static, PIC };
enum class VectorLibrary { None, Sleef, ArmPL, LibMVec };

struct Options {
  /// Overrides the module's triple. AArch64 Linux if both are empty.
  std::string Triple;
  /// As llc's -mcpu and -mattr.
  std::string CPU;
  std::string Features;
  /// A function that lists its features takes none from Features, as in clang.
  bool FunctionsOverrideFeatures = false;
  /// Level 0 skips the optional passes.
  unsigned OptLevel = 2;
  FileType Output = FileType::Object;
  RelocationModel Relocation = RelocationModel::Static;
  VectorLibrary MathLibrary = VectorLibrary::None;
  bool FunctionSections = false;
  bool DataSections = false;
  /// The SVE register size, in bits, of functions that have no vscale_range.
  /// Zero means unknown.
  unsigned MinVectorBits = 0;
  unsigned MaxVectorBits = 0;
  /// Where .include and .incbin look for files.
  std::vector<std::string> AssemblyIncludePaths;

  /// Check the machine IR after each pass, and the register allocation.
  bool VerifyEach = false;
  /// Print the machine IR after each pass, on standard error.
  bool PrintAfterAll = false;
  /// Print the time that each pass took, on standard error.
  bool TimePasses = false;
  /// Names of optional passes to skip.
  std::vector<std::string> DisabledPasses;
  /// A file to which the number of each rule of td/ that applies is appended.
  std::string RuleLog;
};

/// Compiles any number of modules, one at a time. Separate compilers may run
/// on separate threads.
class Compiler {
public:
  static llvm::Expected<Compiler> create(Options Opts);
  Compiler(Compiler &&) noexcept;
  Compiler &operator=(Compiler &&) noexcept;
  ~Compiler();

  /// Replaces the contents of \p Out with the code for \p M, which must pass
  /// LLVM's verifier. \p M keeps its meaning, but may be rewritten.
  llvm::Error compile(llvm::Module &M, llvm::SmallVectorImpl<char> &Out);

  class Impl;

private:
  explicit Compiler(std::unique_ptr<Impl> State);
  std::unique_ptr<Impl> State;
};

} // namespace riffle

#endif
