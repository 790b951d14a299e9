//===- DebugInfo.h - Line tables and function entries -----------*- C++ -*-===//
//
// Enough DWARF to set breakpoints, step and name the frames of a backtrace: one
// compilation unit that lists the functions and the calls inlined in them. MC
// writes the line table.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_EMIT_DEBUGINFO_H
#define RIFFLE_LIB_EMIT_DEBUGINFO_H

#include "Output.h"

namespace llvm {
class Function;
class DICompileUnit;
class DIFile;
class DILocation;
class DISubprogram;
class Instruction;
} // namespace llvm

namespace riffle {

class DebugInfo {
public:
  DebugInfo(Output &O, const llvm::DICompileUnit &Unit);

  void beginFunction(const llvm::Function &F, const MCSymbol *Begin);
  /// The place for a new row of the line table if the next instruction, which
  /// comes from \p Source, needs one.
  const llvm::DILocation *nextRow(const llvm::Instruction *Source) const;
  void startRow(const llvm::DILocation &Place);
  void endFunction(const MCSymbol *End);
  void finish();

private:
  struct Range {
    const MCSymbol *Begin, *End;
  };
  /// A function, or a call that was inlined.
  struct Scope {
    const llvm::DISubprogram *Program;
    /// Null for a function.
    const llvm::DILocation *Call;
    /// Indices in Scopes, whose entry 0 stands for the unit.
    unsigned Parent, FirstChild = 0, NextSibling = 0;
    /// The last has no end while code is being added to it.
    llvm::SmallVector<Range, 1> Ranges = {};
    MCSymbol *RangeList = nullptr;
  };

  unsigned addScope(const llvm::DISubprogram *Program,
                    const llvm::DILocation *Call, unsigned Parent);
  unsigned scopeOf(const llvm::DILocation &Place);
  void enter(unsigned Target, const MCSymbol *Here);
  unsigned fileNumber(const llvm::DIFile *File);
  void writeAbbreviations();
  void writeRangeList(Scope &S, const MCSymbol *Base);
  void writeRanges();
  void writeUnit(MCSymbol *Abbreviations);
  void writeNames(const llvm::DISubprogram &Program);
  void writeScopes(const MCSymbol *UnitStart);
  void writeString(llvm::StringRef Text);

  Output &O;
  const llvm::DICompileUnit &Unit;
  unsigned Version;
  llvm::DenseMap<const llvm::DIFile *, unsigned> Files;
  llvm::SmallVector<Scope, 0> Scopes;
  /// The scopes in the function being written, by the place of their call.
  llvm::DenseMap<const llvm::DILocation *, unsigned> Calls;
  /// The entries that name the functions which were inlined.
  llvm::MapVector<const llvm::DISubprogram *, MCSymbol *> Origins;
  unsigned Outermost = 0, Innermost = 0;
  /// Null until the function's prologue has ended.
  const llvm::DILocation *Current = nullptr;
};

} // namespace riffle

#endif
