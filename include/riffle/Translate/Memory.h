//===- Memory.h - Addresses and accesses of any type ------------*- C++ -*-===//

#ifndef RIFFLE_TRANSLATE_MEMORY_H
#define RIFFLE_TRANSLATE_MEMORY_H

#include "riffle/Translate/Translator.h"

namespace riffle {

/// A place in memory, and how to access it.
struct Access {
  Value Address;
  llvm::Align Alignment;
  /// For the nodes that load and store.
  unsigned Flags = 0;

  Access at(Builder &B, uint64_t Offset) const;
};

/// \p Address plus \p Offset, folded into a symbol where that is safe.
Value offsetAddress(Builder &B, Value Address, int64_t Offset);

/// \p Size as an i64.
Value sizeValue(Builder &B, llvm::TypeSize Size);

/// Appends the canonical parts of a value of any IR type.
void loadValue(Translator &T, llvm::Type *Type, Access From,
               SmallVectorImpl<Value> &Out);
void storeValue(Translator &T, llvm::Type *Type, ArrayRef<Value> Parts,
                Access To);

/// Loads 1 to 8 bytes, zero-extended to i32 or, from 5 bytes up, to i64.
Value loadBytes(Builder &B, unsigned Count, Access From);
/// Stores the low 1 to 8 bytes of \p V.
void storeBytes(Builder &B, Value V, unsigned Count, Access To);

/// As memcpy, which it calls for large sizes.
void copyMemory(Translator &T, Access To, Access From, uint64_t Bytes);

} // namespace riffle

#endif
