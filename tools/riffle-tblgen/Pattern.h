//===- Pattern.h - One side of a rule, as a tree ----------------*- C++ -*-===//

#ifndef RIFFLE_TBLGEN_PATTERN_H
#define RIFFLE_TBLGEN_PATTERN_H

#include "Scope.h"

namespace riffle::tblgen {

/// Types, flags and Shared are folded into the pattern that they wrap. Nothing
/// here depends on T.
struct Pattern {
  enum Kind {
    Variable,
    Number,
    Range,
    AllTrue,
    /// An operation or an intrinsic.
    Node,
    Matcher,
    Machine,
    Builder,
    Same
  };

  Kind K = Variable;
  llvm::StringRef Name;
  /// The number, or the record of the kinds that follow it.
  const llvm::Init *Source = nullptr;
  /// The record of the type, if one is given.
  const llvm::Record *Type = nullptr;
  Op Opcode = {};
  unsigned Flags = 0;
  bool Shared = false;
  std::vector<Pattern> Operands;

  const llvm::Record &record() const {
    return *llvm::cast<llvm::DefInit>(Source)->getDef();
  }
};

/// Reads the dag \p Field of the record that \p S is for.
Pattern readPattern(Scope &S, llvm::StringRef Field);

/// \p P, first, and each way of exchanging operands that commute.
std::vector<Pattern> commutedVariants(const Pattern &P);

} // namespace riffle::tblgen

#endif
