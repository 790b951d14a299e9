//===- FunctionWriter.h - Hand a function's code to MC ----------*- C++ -*-===//

#ifndef RIFFLE_LIB_EMIT_FUNCTIONWRITER_H
#define RIFFLE_LIB_EMIT_FUNCTIONWRITER_H

#include "DebugInfo.h"
#include "Output.h"
#include "UnwindTable.h"
#include "riffle/Emit/Code.h"

namespace riffle {

/// Serves all functions of a module, one after another.
class FunctionWriter {
public:
  FunctionWriter(Output &O, DebugInfo *Debug);

  void write(Function &Source);
  void finish() { Unwind.finish(); }

private:
  void writeHeader();
  MCSymbol *beginUnwindInfo();
  void trackLine(const CodeItem &I);
  void writeBody(bool HasLines);
  void writeDirective(const CodeItem &I);
  void writeInstruction(const CodeItem &I);
  void markDescriptorCall(const CodeItem &I);
  void writeInlineAsm(const CodeItem &I);
  void writeJumpTable(const JumpTable &Table);
  void writeExceptionTable(MCSymbol *Table);

  /// The streamer, once it has all the instructions so far.
  llvm::MCStreamer &stream() {
    Encoded.flush(*O.Streamer);
    return *O.Streamer;
  }
  MCSymbol *labelSymbol(Label L);
  llvm::MCOperand addressOrDistance(const CodeItem &I, CodeOperand Operand);
  const MCExpr *address(const CodeOperand &Operand);
  MCSymbol *symbolOf(const SymbolRef &S, bool Directly);

  Output &O;
  DebugInfo *Debug;
  UnwindTable Unwind;
  /// Null for assembly.
  const llvm::MCCodeEmitter *Encoder = nullptr;
  /// These make labels unique in the module.
  unsigned NumFunctions = 0, NumInlineAsms = 0;
  /// MC's opcode, once it has been looked up.
  unsigned DescriptorCall = 0;

  Function *F = nullptr;
  Code *C = nullptr;
  /// The function's own symbol, and labels that only this module sees.
  MCSymbol *Entry = nullptr, *Begin = nullptr, *End = nullptr;
  Table<MCSymbol *> Labels;
  /// The Code's offsets are those from the function's symbol.
  bool Exact = false;
  /// They are and no one reads the code, so labels need no symbols and
  /// instructions go in batches.
  bool Direct = false;
  /// The streamer must see the next instruction, to mark it as code or to give
  /// it a line.
  bool Announces = false;
  /// The offset of the next instruction, if exact.
  int64_t Position = 0;
  Batch Encoded;
  /// By number of operands, so that each keeps its size.
  llvm::MCInst Instructions[8];
};

} // namespace riffle

#endif
