//===- Assembler.h - Append final instructions ------------------*- C++ -*-===//
//
// Appends to a function's Code. Its compound operations keep the flags, and may
// overwrite x16 but no other register.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_EMIT_ASSEMBLER_H
#define RIFFLE_LIB_EMIT_ASSEMBLER_H

#include "riffle/Emit/Code.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/ADT/STLExtras.h"

namespace riffle {

inline constexpr Reg StackPointer = ZeroOrStack;
inline constexpr Reg Zero = ZeroOrStack;
/// The operand that makes add and sub take a whole register beside sp.
inline constexpr unsigned ExtendNothing = 24;
/// The pattern of ptrue and cnt that takes every lane.
inline constexpr unsigned AllLanes = 31;

/// Fixed + Scalable * vscale bytes.
struct Offset {
  int64_t Fixed = 0, Scalable = 0;

  Offset operator+(Offset O) const {
    return {Fixed + O.Fixed, Scalable + O.Scalable};
  }
  Offset operator-() const { return {-Fixed, -Scalable}; }
  Offset operator-(Offset O) const { return *this + -O; }
  explicit operator bool() const { return Fixed || Scalable; }
};

struct Address {
  Reg Base;
  Offset Distance;
};

class Assembler {
public:
  using OperandList = std::initializer_list<CodeOperand>;

  explicit Assembler(Function &F) : F(F), C(F.workspace<Code>()) {}

  Function &F;
  Code &C;
  /// What the items that follow come from.
  uint32_t Source = 0;

  /// Adds an instruction with the last \p Count operands.
  void finish(Op O, unsigned Count) {
    C.Items.push_back({O, Directive::Instruction, Count,
                       uint32_t(C.Operands.size() - Count), Source});
    C.Bytes += 4;
  }
  /// Starts an instruction, to which addOperand adds.
  void begin(Op O) { finish(O, 0); }
  void addOperand(CodeOperand O) {
    if (O.K == CodeOperand::Place)
      reference(O.label());
    C.Operands.push_back(O);
    ++C.Items.back().NumOperands;
  }
  /// A label must be the last operand.
  void emit(Op O, OperandList Operands) {
    size_t First = C.Operands.size();
    C.Operands.resize_for_overwrite(First + Operands.size());
    llvm::copy(Operands, C.Operands.begin() + First);
    finish(O, Operands.size());
    if (Operands.size() && Operands.end()[-1].K == CodeOperand::Place)
      reference(Operands.end()[-1].label());
  }
  void directive(Directive Kind, OperandList Operands = {});

  Label newLabel();
  void bind(Label L);
  Label reference(Label L) {
    C.Labels[unsigned(L)].Referenced = true;
    return L;
  }
  /// The operand for the text of a directive.
  CodeOperand text(StringRef Text) {
    return F.internSymbol({SymbolRef::External, nullptr, Text});
  }

  void copy(RegKind Kind, Reg To, Reg From);
  void move(Reg To, uint64_t Number);
  /// Either register may be sp or x16. Scalable is even.
  void addOffset(Reg To, Reg From, Offset Distance);
  /// A load or store with an immediate offset, of the operands \p Data. The
  /// offset \p Index is in the instruction's own units, and adds to \p At.
  void access(Op O, ArrayRef<CodeOperand> Data, Address At, int64_t Index = 0);
  /// Makes the last two items one, if they are neighbouring loads or stores of
  /// whole registers.
  bool pairLastAccesses();
  /// Whether access knows \p O.
  static bool foldsOffsets(Op O);

private:
  void addFixed(Reg To, Reg From, int64_t Bytes);
  void addScalable(Reg To, Reg From, int64_t Bytes);
};

/// Puts any constant but a frame address in \p To.
void materialize(Assembler &A, Reg To, Value Constant);

/// The operand for \p Part of the address of entry \p Index of Symbols.
CodeOperand addressOperand(const Function &F, unsigned Index, Specifier Part);

/// Makes every branch reach, and sizes the jump tables' entries.
void relaxBranches(Assembler &A);

/// Turns a conditional branch into the one that is taken when it is not.
void invertBranch(CodeItem &Branch, Code &C);

} // namespace riffle

#endif
