//===- Sequences.h - Code that stays in one piece ---------------*- C++ -*-===//
//
// The kinds of Op::Sequence: code that a spill must not interrupt, that the
// linker rewrites, or that depends on the frame's layout. Site::Kind is one of
// these. Each may overwrite x16, x17 and the flags.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_EMIT_SEQUENCES_H
#define RIFFLE_EMIT_SEQUENCES_H

#include <cstdint>

namespace riffle {

/// Comments give "results = (inputs)".
enum class Sequence : uint32_t {
  /// value = (). Site::Detail is a general register's number; 31 is sp.
  ReadRegister,
  /// (value). Site::Detail likewise.
  WriteRegister,
  /// address = (bytes). Site::Detail is the logarithm of the alignment.
  Allocate,
  /// stripped = (address): removes a return address's signature.
  StripSignature,

  // Site::Callee is the variable's Symbol.
  /// address = (thread pointer).
  LocalExec,
  /// offset from the thread pointer = ().
  InitialExec,
  /// offset, in x0 = ().
  TlsDescriptor,

  // Site::Detail is an AtomicAccess. Values of 128 bits are two registers, low
  // half first.
  /// old = (address, operand), by an exclusive loop. Site::Origin is the
  /// atomicrmw. The operand of a minimum or maximum is extended.
  ExclusiveUpdate,
  /// old = (address, expected, new).
  CompareExchange,
  /// value = (address): one ldp.
  LoadPair,
  /// (address, value): one stp.
  StorePair,

  /// value = (value), in the same register. No instruction, but a barrier to
  /// moving or folding the operations on either side.
  Opaque,
};

/// The size and the ordering of an atomic access, as bits of Site::Detail.
enum AtomicAccess : uint32_t {
  /// The logarithm of the size in bytes.
  AtomicSizeMask = 7,
  AtomicAcquire = 8,
  AtomicRelease = 16
};

/// The Site::Detail of an Op::InlineAsm indexes Function::Symbols, for its
/// text. There each operand is this character and a letter, and has an entry in
/// Site::Table. The letter of a register is its prefix, and its entry the index
/// of the instruction's operand.
inline constexpr char AsmPlaceholder = '\1';
/// The entry is the index of an edge.
inline constexpr char AsmLabel = 'l';
/// The entry indexes Function::Symbols.
inline constexpr char AsmSymbol = 'g';
/// Has no operand: a number that is unique to the statement.
inline constexpr char AsmUniqueNumber = '\2';

} // namespace riffle

#endif
