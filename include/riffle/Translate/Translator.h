//===- Translator.h - From LLVM IR to nodes ---------------------*- C++ -*-===//
//
// An IR value becomes a list of parts, each of which fits a register:
//
//   i1                  one i32 that is 0 or 1
//   i2 to i64, ptr      one i32 or i64, with arbitrary bits above its width
//   wider integers      i64s, least significant first; the last likewise
//   floats              one part of that type
//   vectors             see VectorLayout.h
//   structs, arrays     the parts of their members, in order
//
// This class holds that mapping. Free functions, a topic to a file, translate
// the instructions.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TRANSLATE_TRANSLATOR_H
#define RIFFLE_TRANSLATE_TRANSLATOR_H

#include "riffle/MIR/Builder.h"

namespace llvm {
class DataLayout;
} // namespace llvm

namespace riffle {

class Translator : public Builder {
public:
  explicit Translator(Function &F);

  const llvm::DataLayout &DL;

  /// The types of the parts of \p T, as block parameters and calls want them.
  ArrayRef<Ty> partTypes(llvm::Type *T);
  /// The parts of any IR value, constants included, as they were set. They
  /// stay in place until the function is done.
  ArrayRef<Value> parts(const llvm::Value *V);
  /// The same, in partTypes(): a vector may have been set in another layout.
  ArrayRef<Value> canonicalParts(const llvm::Value *V);
  /// The only part of \p V.
  Value get(const llvm::Value *V);
  void set(const llvm::Value *V, Value Part);
  void set(const llvm::Value *V, ArrayRef<Value> Parts);
  /// Drops the parts of \p V, which is about to be deleted.
  void forget(const llvm::Value *V);

  /// The edge from the IR block being translated to \p To, with its phis'
  /// inputs as arguments.
  Edge edgeTo(const llvm::BasicBlock *To, uint32_t Weight = 0);

  /// The address of a new stack object; its size is times vscale if \p
  /// Scalable.
  Value stackTemporary(uint64_t Bytes, llvm::Align Alignment,
                       bool Scalable = false);

  /// Calls a library routine whose arguments and results each fit a register.
  /// It has the SVE convention if any of them is scalable. See Value::result.
  Value callRoutine(StringRef Name, ArrayRef<Ty> Results, ArrayRef<Value> Args);

  /// Fails the function, naming \p I, and gives \p I undefined parts.
  void unsupported(const llvm::Instruction &I, const Twine &CauseAndRemedy);

  struct State;
  State &S;
};

} // namespace riffle

#endif
