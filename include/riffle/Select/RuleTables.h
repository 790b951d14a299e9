//===- RuleTables.h - The patterns, as riffle-tblgen compiles them -*- C++ -*-//
//
// A node's opcode and one of its types lead to a list of candidates, best
// first. A filter and then its signature rule a candidate out cheaply;
// otherwise its steps run. They work on slots: slot 0 holds the root, and the
// next hold its operands.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_SELECT_RULETABLES_H
#define RIFFLE_SELECT_RULETABLES_H

#include "riffle/MIR/Op.h"
#include "riffle/MIR/Subtarget.h"
#include "riffle/MIR/Type.h"

namespace riffle::rules {

using Word = uint16_t;

inline constexpr unsigned NumSlots = 64;
/// The most operands of any node in a pattern.
inline constexpr unsigned MaxOperands = 12;

/// The words that start a rule.
enum Header : Word { FeaturesWord, NumberWord, OperandsWord, HeaderSize };

/// The comments list the words that follow. "to" is the first slot written, and
/// "inputs" is a count and as many operand words.
enum Step : Word {
  // These can fail.
  IsType,       // slot, type
  IsNode,       // slot, opcode, shared, operands, to
  IsConstantOp, // slot, opcode
  HasFlags,     // slot, flags
  IsSame,       // slot, slot
  IsNumber,     // slot, index in Numbers
  InRange,      // slot, index in Ranges, to
  GetPayload,   // slot, to
  CallMatcher,  // slot, function, argument, to
  // These create values.
  MakeLiteral,  // to, index in Numbers
  MakeConstant, // to, opcode, type, index in Numbers
  CopyConstant, // to, opcode, type, slot
  MakeNode,     // to, type, opcode, flags, inputs
  CallBuilder,  // to, function, inputs
  // One of these ends the rule.
  Replace, // opcode, flags, inputs
  Forward  // slot
};

/// An operand word is a slot or, with this bit, a signed 15-bit literal.
inline constexpr Word LiteralWord = 0x8000;

struct Range {
  int64_t Low, High, Scale, Base;
  bool Unsigned;
};

struct Features {
  FeatureMask Tested, Present;
};

/// A signature has the low bytes of the opcodes of the first four operands. A
/// literal counts as a Const.
inline constexpr unsigned SignatureOperands = 4;

struct Candidate {
  uint32_t Mask, Signature;
  /// Indexes Code.
  uint32_t Start;
};

/// Picks out the candidates of a list that may match, a bit each, by the rows
/// of operands 0 and 1.
struct Filter {
  static constexpr unsigned OpcodeRows = 64, LiteralRows = 16;
  static constexpr unsigned rowOf(Op O) { return unsigned(O) % OpcodeRows; }
  static constexpr unsigned rowOf(int64_t Literal) {
    return OpcodeRows + uint64_t(Literal) % LiteralRows;
  }
  uint64_t Passes[OpcodeRows + LiteralRows][2];
};

/// A list of more than 64 goes on in the next one.
struct CandidateList {
  static constexpr unsigned Stride = 64;
  /// Indexes Candidates.
  uint32_t First;
  uint16_t Count;
  /// Indexes Filters.
  uint16_t Filter;
};

struct Dispatch {
  /// The slot whose type chooses the list.
  uint16_t KeySlot;
  /// Indexes CandidateLists.
  uint16_t Lists[NumTypes];
};

/// The index in Dispatches of each operation and intrinsic, by genericIndex.
extern const uint16_t DispatchOf[];
extern const unsigned NumOperators;
extern const Dispatch Dispatches[];
extern const CandidateList CandidateLists[];
extern const Filter Filters[];
extern const Candidate Candidates[];
extern const Word Code[];
extern const int64_t Numbers[];
extern const Range Ranges[];
extern const Features FeatureSets[];

/// One register or immediate of an instruction, with its tuples taken apart.
struct OperandShape {
  /// As in Operand. An immediate allows no register.
  RegMask Allowed;
  uint8_t Flags;
  int8_t TiedTo;
  bool MayBeZero;
  /// A type that fills the register.
  Ty Type;
};

struct InstShape {
  /// Indexes OperandShapes.
  uint16_t First;
  uint8_t NumDefs, NumInputs;
};

extern const OperandShape OperandShapes[];
/// By opcode.
extern const InstShape InstShapes[];

} // namespace riffle::rules

#endif
