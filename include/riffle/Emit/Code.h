//===- Code.h - A function's final instructions -----------------*- C++ -*-===//
//
// What is left when the frame is built, pseudo-instructions are expanded and
// branches reach: real instructions and directives, in order. It refers to no
// MCContext, so it can be measured without being written.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_EMIT_CODE_H
#define RIFFLE_EMIT_CODE_H

#include "riffle/MIR/Function.h"
#include "riffle/MIR/InstrInfo.h"
#include "llvm/MC/MCInst.h"
#include <concepts>

namespace llvm {
class Value;
class BasicBlock;
class LandingPadInst;
class Value;
} // namespace llvm

namespace riffle {

enum class Label : uint32_t { None = ~0U };

/// Which part of which address an operand is. The numbers are those of LLVM's
/// AArch64 MC layer, whose header is not installed.
enum class Specifier : uint16_t {
  None = 0,
  Page = 0x011,
  Low12 = 0x121,
  GotPage = 0x014,
  GotLow12 = 0x124,
  GotTlsPage = 0x016,
  GotTlsLow12 = 0x126,
  TlsHigh12 = 0x037,
  TlsLow12 = 0x127,
  DescriptorPage = 0x018,
  DescriptorLow12 = 0x028,
  Plt = 0x400
};

struct CodeOperand {
  enum Kind : uint8_t { Register, Immediate, Symbol, Place };

  Kind K;
  Specifier Part;
  /// A Reg, a number, an index in Function::Symbols or a Label.
  int32_t Number;

  CodeOperand() = default;
  CodeOperand(Reg R) : K(Register), Part(), Number(int32_t(R)) {}
  CodeOperand(std::integral auto N) : K(Immediate), Part(), Number(N) {}
  CodeOperand(Cond C) : K(Immediate), Part(), Number(int32_t(C)) {}
  CodeOperand(Label L, Specifier Part = Specifier::None)
      : K(Place), Part(Part), Number(int32_t(L)) {}
  static CodeOperand symbol(unsigned Index, Specifier Part = Specifier::None) {
    CodeOperand Result(Label(Index), Part);
    Result.K = Symbol;
    return Result;
  }

  Reg reg() const { return Reg(Number); }
  Label label() const { return Label(Number); }
};

/// Comments give the operands. Registers in unwind directives are DWARF's
/// numbers, and text is an index in Function::Symbols.
enum class Directive : uint8_t {
  Instruction,
  Label,          // label
  InlineAsm,      // text, most bytes, and one for each placeholder in the text
  JumpTable,      // index in Code::JumpTables
  DescriptorCall, // the thread-local symbol that the next call is for
  DefineCfa,      // register, offset
  CfaOffset,      // offset
  SavedAt,        // register, offset
  Restored,       // register
  RememberState,
  RestoreState,
  ToggleSigned,
  UnwindBytes // text
};

struct CodeItem {
  /// Of an instruction, whose operands are MC's: a tuple is its first register.
  Op Opcode;
  Directive Kind;
  uint32_t NumOperands;
  /// Indexes Code::Operands.
  uint32_t First;
  /// Indexes Function::Sources.
  uint32_t Source;
};

/// Follows its branch. Each entry is the distance from Start to a target,
/// counted in instructions.
struct JumpTable {
  Label Start;
  ArrayRef<Label> Targets;
  /// The load that reads it, in Code::Items, until branches are relaxed.
  uint32_t Load;
  unsigned EntryBytes;

  /// With the padding that aligns the next instruction.
  uint64_t bytes() const { return (Targets.size() * EntryBytes + 3) / 4 * 4; }
};

/// Calls from Start up to the next region unwind to Pad, or to the caller.
struct CallRegion {
  Label Start, Pad;
  const llvm::LandingPadInst *Clauses;
};

struct LabelInfo {
  uint32_t Offset = 0;
  bool Referenced = false;
};

/// Lives in the function's workspace. The driver clears it before translation,
/// which adds Types and AddressedBlocks.
struct Code {
  Table<CodeItem> Items;
  Table<CodeOperand> Operands;
  /// The first are those of the blocks, by BlockId.
  Table<LabelInfo> Labels;
  Table<JumpTable> JumpTables;
  Table<CallRegion> Regions;
  /// What handlers catch; the selector of entry i is i + 1. Null catches all.
  Table<const llvm::Value *> Types;
  Table<std::pair<const llvm::BasicBlock *, BlockId>> AddressedBlocks;
  /// With inline assembly, this and distances between labels are upper bounds.
  uint64_t Bytes = 0;
  bool HasInlineAsm = false;

  void clear();
  /// The selector for \p Type, which joins Types if it is new.
  unsigned selector(const llvm::Value *Type);

  MutableArrayRef<CodeOperand> operands(const CodeItem &I) {
    return {Operands.data() + I.First, I.NumOperands};
  }
  ArrayRef<CodeOperand> operands(const CodeItem &I) const {
    return {Operands.data() + I.First, I.NumOperands};
  }
  uint32_t offset(Label L) const { return Labels[unsigned(L)].Offset; }

  /// Makes \p Out the instruction \p I. \p Address gives the MCOperand for a
  /// symbol or a label.
  void toMCInst(const CodeItem &I, llvm::MCInst &Out, auto Address) const {
    Out.setOpcode(unsigned(I.Opcode));
    if (Out.size() != I.NumOperands) {
      Out.clear();
      for (unsigned N = I.NumOperands; N; --N)
        Out.addOperand({});
    }
    const OperandInfo *Info = instrInfo(I.Opcode).operands().data();
    llvm::MCOperand *Next = Out.begin();
    for (CodeOperand O : operands(I)) {
      if (O.K == CodeOperand::Register)
        *Next = llvm::MCOperand::createReg(
            RegClassInfos[Info->Class].MCRegs[number(O.reg())]);
      else if (O.K == CodeOperand::Immediate)
        *Next = llvm::MCOperand::createImm(O.Number);
      else
        *Next = Address(O);
      ++Info, ++Next;
    }
  }
  /// The same, with zero for every address.
  void toMCInst(const CodeItem &I, llvm::MCInst &Out) const {
    toMCInst(I, Out,
             [](const CodeOperand &) { return llvm::MCOperand::createImm(0); });
  }
};

/// The last pass: fills the workspace's Code from allocated instructions.
void expandInstructions(Function &F);

} // namespace riffle

#endif
