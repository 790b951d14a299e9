//===- Machine.h - AArch64's instructions, from MC --------------*- C++ -*-===//

#ifndef RIFFLE_TBLGEN_MACHINE_H
#define RIFFLE_TBLGEN_MACHINE_H

#include "riffle/MIR/InstrInfo.h"
#include "riffle/MIR/Type.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace riffle::tblgen {

struct RegClass {
  /// Count is 0 for registers that Riffle does not allocate.
  RegClassInfo Info = {};
  /// A type that fills one register.
  Ty Type = Ty::None;
};

struct InstrDesc {
  llvm::StringRef Name;
  Op Opcode;
  bool IsPseudo;
  unsigned NumDefs;
  /// Of InstrInfo::Flag.
  unsigned Flags;
  std::vector<OperandInfo> Operands;
};

class Machine {
public:
  Machine();

  /// Class 0 stands for immediates.
  std::vector<RegClass> Classes;
  std::vector<InstrDesc> Instructions;

  /// Null if there is no such instruction.
  const InstrDesc *find(llvm::StringRef Name) const {
    return ByName.lookup(Name);
  }
  /// The class of each result or input, with one entry for each register of a
  /// tuple.
  std::vector<unsigned> flatten(const InstrDesc &I, bool Results) const;

private:
  llvm::StringMap<const InstrDesc *> ByName;
};

} // namespace riffle::tblgen

#endif
