//===- FunctionWriter.h - Hand a function's code to MC ----------*- C++ -*-===//

#ifndef RIFFLE_LIB_EMIT_FUNCTIONWRITER_H
#define RIFFLE_LIB_EMIT_FUNCTIONWRITER_H

#include "DebugInfo.h"
#include "Output.h"
#include "riffle/Emit/Code.h"

namespace riffle {

/// Serves all functions of a module, one after another.
class FunctionWriter {
public:
  FunctionWriter(Output &O, DebugInfo *Debug) : O(O), Debug(Debug) {}

  void write(Function &Source);

private:
  void writeHeader();
  MCSymbol *beginUnwindInfo();
  void writeItem(const CodeItem &I);
  void writeInstruction(const CodeItem &I);
  void markDescriptorCall(const CodeItem &I);
  void writeUnwindRule(const CodeItem &I);
  void writeInlineAsm(const CodeItem &I);
  void writeJumpTable(const JumpTable &Table);
  void writeExceptionTable(MCSymbol *Table);

  MCSymbol *labelSymbol(Label L);
  const MCExpr *address(const CodeOperand &Operand);
  MCSymbol *symbolOf(const SymbolRef &S, bool Directly);

  Output &O;
  DebugInfo *Debug;
  /// These make labels unique in the module.
  unsigned NumFunctions = 0, NumInlineAsms = 0;
  /// MC's opcode, once it has been looked up.
  unsigned DescriptorCall = 0;

  Function *F = nullptr;
  Code *C = nullptr;
  MCSymbol *Begin = nullptr, *End = nullptr;
  Table<MCSymbol *> Labels;
  /// Offsets are exact and no one reads the code, so branches need no symbols.
  bool ResolvesBranches = false;
  /// The offset of the next instruction, where branches are resolved.
  int64_t Position = 0;
  llvm::MCInst Instruction;
};

} // namespace riffle

#endif
