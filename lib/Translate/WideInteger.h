//===- WideInteger.h - Integers of more than one word -----------*- C++ -*-===//

#ifndef RIFFLE_LIB_TRANSLATE_WIDEINTEGER_H
#define RIFFLE_LIB_TRANSLATE_WIDEINTEGER_H

#include "riffle/Translate/Integer.h"

namespace riffle {

/// Whole i64s, least significant first. Operands have equally many.
using Words = SmallVector<Value, 4>;

/// The words of \p X, with the last one extended.
Words extendedWords(Builder &B, const Integer &X, bool Signed);

/// X + Y or X - Y. \p Flags, if given, gets those of the last word.
Words addWords(Builder &B, ArrayRef<Value> X, ArrayRef<Value> Y, bool Subtract,
               Value *Flags = nullptr);
Words multiplyWords(Builder &B, ArrayRef<Value> X, ArrayRef<Value> Y);
/// \p Shift is Op::Shl, LShr or AShr, and \p Amount an i64.
Words shiftWords(Builder &B, Op Shift, ArrayRef<Value> X, Value Amount);
Words selectWords(Builder &B, Value Bool, ArrayRef<Value> IfTrue,
                  ArrayRef<Value> IfFalse);
Value compareWords(Builder &B, Predicate P, ArrayRef<Value> X,
                   ArrayRef<Value> Y);
/// Above two words this is a loop, and leaves \p T in a new block.
Words divideWords(Translator &T, ArrayRef<Value> X, ArrayRef<Value> Y,
                  bool Signed, bool Remainder);

} // namespace riffle

#endif
