//===- AccessForms.h - The forms of scalar loads and stores -----*- C++ -*-===//

#ifndef RIFFLE_LIB_OPTIMIZE_ACCESSFORMS_H
#define RIFFLE_LIB_OPTIMIZE_ACCESSFORMS_H

#include "riffle/MIR/Function.h"

namespace riffle {

/// The instructions that move the same data with a base and an immediate.
struct AccessForms {
  /// Unsigned and scaled, and signed in bytes.
  Op Scaled, Unscaled;
  Op PreIndexed, PostIndexed;
  /// The scaled form for two registers. None is Op::Undef.
  Op Pair;
  /// The bytes of each register.
  uint8_t Size;
  bool IsLoad, IsPair;

  /// Whether the forms that write the base back can add \p Bytes.
  bool canStep(int64_t Bytes) const {
    return IsPair ? Bytes % Size == 0 && llvm::isInt<7>(Bytes / Size)
                  : llvm::isInt<9>(Bytes);
  }
};

/// An instruction in its Scaled or Unscaled form.
struct BasedAccess {
  const AccessForms *Forms = nullptr;
  /// Its last two operands are this and the immediate.
  Operand *Base = nullptr;
  int64_t Offset = 0;

  explicit operator bool() const { return Forms; }
};

BasedAccess decodeAccess(Function &F, const Inst &I);

/// The form of the Neon structure access \p O that then adds \p Bytes to its
/// base, which is its last operand. None is Op::Undef.
Op steppedStructureForm(Op O, int64_t Bytes);

} // namespace riffle

#endif
