//===- AsmConstraints.h - What inline assembly asks of operands -*- C++ -*-===//
//
// A constraint may offer several letters, in several alternatives. This takes
// the alternative, and in it the letters, that suit the operands best.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TRANSLATE_ASMCONSTRAINTS_H
#define RIFFLE_LIB_TRANSLATE_ASMCONSTRAINTS_H

#include "riffle/Translate/Translator.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace riffle {

/// What $n stands for.
struct AsmOperand {
  enum Kind : uint8_t {
    Unmet,
    Register,
    Memory,
    /// An input in the place of the output whose number is Index.
    Tied,
    Immediate,
    Zero,
    Symbol,
    Label
  };
  Kind K = Unmet;
  /// The immediate itself, or the index of the symbol or the edge. Translation
  /// makes it that of the first port of a register or an address.
  int64_t Index = 0;
  Bank In = GeneralBank;
  RegMask Allowed = 0;
  /// A register that allocation cannot give, and that the text must copy.
  Reg Named = Reg::None;

  std::string Code = {};
  bool IsOutput = false, IsEarly = false;
  /// Argument is the address of a value of this type, rather than the value.
  bool IsIndirect = false;
  llvm::Type *Type = nullptr;
  const llvm::Value *Argument = nullptr;
};

struct AsmConstraints {
  AsmConstraints(Translator &T, const llvm::CallBase &Call);

  SmallVector<AsmOperand, 8> Operands;
  /// What the clobbers leave.
  Preserved Keeps = Everything;
};

/// The type in which a part of type \p Part sits in a register of \p In, or
/// None.
Ty typeInBank(Ty Part, Bank In);

} // namespace riffle

#endif
