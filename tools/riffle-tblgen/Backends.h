//===- Backends.h - The files that riffle-tblgen writes ---------*- C++ -*-===//

#ifndef RIFFLE_TBLGEN_BACKENDS_H
#define RIFFLE_TBLGEN_BACKENDS_H

#include "Scope.h"

namespace riffle::tblgen {

void emitOpcodes(const Description &D, llvm::raw_ostream &OS);
void emitInstrInfo(const Description &D, llvm::raw_ostream &OS);
void emitRuleTables(const Description &D, llvm::raw_ostream &OS);
void emitPermuteFamilies(const Description &D, llvm::raw_ostream &OS);
void emitPermuteFormulas(const Description &D, llvm::raw_ostream &OS);
void emitPermuteSpellings(const Description &D, llvm::raw_ostream &OS);
/// A line for each rule and type, for scripts/unused-patterns.
void emitRuleList(const Description &D, llvm::raw_ostream &OS);
void emitIntrinsicPage(const Description &D, llvm::raw_ostream &OS);

} // namespace riffle::tblgen

#endif
