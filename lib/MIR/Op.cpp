//===- Op.cpp - Names of opcodes ------------------------------------------===//

#include "riffle/MIR/Function.h"
#include "riffle/MIR/InstrInfo.h"
#include "llvm/IR/Intrinsics.h"

llvm::StringRef riffle::opName(Op O) {
  static constexpr const char *Names[] = {
#define RIFFLE_OP(Name, Properties) #Name,
#include "riffle/MIR/Ops.def"
  };
  if (isMachine(O))
    return machineName(O);
  if (isIntrinsic(O))
    return llvm::Intrinsic::getBaseName(intrinsicID(O));
  return Names[genericIndex(O)];
}
