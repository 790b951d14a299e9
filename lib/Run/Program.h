//===- Program.h - Build and run the test program ---------------*- C++ -*-===//

#ifndef RIFFLE_LIB_RUN_PROGRAM_H
#define RIFFLE_LIB_RUN_PROGRAM_H

#include "Modules.h"
#include "riffle/Run/Run.h"
#include "llvm/ADT/DenseMap.h"

namespace riffle::run {

/// One call of every version of a function.
struct Trial {
  const Subject *Of;
  unsigned Number;
  std::string Inputs;

  /// What stopped Riffle's and llc's code, or 0. Riffle's runs only if llc's
  /// finishes.
  int Signals[2] = {};
  /// The first pointer whose buffers differ, or -1; where; and how.
  int Buffer = -1, Offset = 0;
  uint8_t Bytes[2][8] = {};
  std::string Outputs[NumSides] = {};
};

/// A temporary folder, and the programs that work in it.
class Workshop {
public:
  explicit Workshop(const RunOptions &Opts) : Opts(Opts) {}
  ~Workshop();

  /// Finds the programs, and makes the folder.
  llvm::Error open();

  /// Builds a program with the first \p Sides versions of \p Subjects, less
  /// those that llc cannot compile. With all sides, it has no fast-math flags.
  llvm::Error build(const llvm::Module &M,
                    llvm::ArrayRef<const Subject *> Subjects, unsigned Sides);
  /// Why llc cannot compile \p S, or nothing.
  llvm::StringRef refusal(const Subject &S) const;

  /// Runs the last program with vectors of \p Bits.
  llvm::Error run(unsigned Bits, llvm::MutableArrayRef<Trial> Trials);

private:
  std::string path(const llvm::Twine &Name) const;
  llvm::Error execute(llvm::ArrayRef<std::string> Command,
                      llvm::StringRef Input = "", llvm::StringRef Output = "");
  llvm::Error compileWithRiffle(llvm::Module &M);
  llvm::Error compileWithLlc(const llvm::Module &M,
                             llvm::ArrayRef<const Subject *> Subjects,
                             Side Which);
  llvm::Error link(llvm::ArrayRef<const Subject *> Subjects, unsigned Sides);

  const RunOptions &Opts;
  std::string Folder, Llc, Gcc, Qemu;
  std::vector<std::string> Objects;
  bool Strict = false;
  llvm::DenseMap<const Subject *, std::string> Refusals;
};

} // namespace riffle::run

#endif
