//===- Subject.h - A function that riffle-run can call ----------*- C++ -*-===//

#ifndef RIFFLE_LIB_RUN_SUBJECT_H
#define RIFFLE_LIB_RUN_SUBJECT_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <random>

namespace llvm {
class Function;
class GlobalValue;
class Type;
class Value;
} // namespace llvm

namespace riffle::run {

/// A scalar or a vector in an argument or a result, and its place in the bytes
/// that the harness reads or writes.
struct Field {
  enum Kind : uint8_t { Integer, Float, Pointer };

  llvm::Type *Type;
  /// As in "%a", "%pair.1" or "result".
  std::string Name;
  /// The argument's number, and the indices within it.
  unsigned Argument;
  llvm::SmallVector<unsigned, 2> Path;

  Kind K;
  bool Scalable;
  /// Each lane has Bits bits, kept in LaneBytes bytes. Lanes are Stride bytes
  /// apart, which is more only for predicates that are arguments.
  unsigned Bits, LaneBytes, Stride, MinLanes;
  unsigned Offset;

  unsigned lanes(unsigned VectorBits) const {
    return MinLanes * (Scalable ? VectorBits / 128 : 1);
  }
  bool isVector() const;
  llvm::StringRef lane(llvm::StringRef Bytes, unsigned I) const {
    return Bytes.substr(Offset + I * Stride, LaneBytes);
  }
  /// One lane, in decimal if it is a small integer and else in hexadecimal.
  std::string laneText(llvm::StringRef Bytes, unsigned I) const;
  bool isNaN(llvm::StringRef Bytes, unsigned I) const;
};

struct Subject {
  const llvm::Function *IR;
  /// Its place among the module's functions.
  unsigned Index;
  llvm::SmallVector<Field, 4> Inputs, Outputs;
  unsigned InputBytes = 0, OutputBytes = 0, NumPointers = 0;
  /// The vector lengths that it is compiled for.
  unsigned MinBits = 128, MaxBits = 2048;
  /// It does nothing but move lanes.
  bool IsPermute = true;
  /// It has loops or calls.
  bool Loops = false;
  bool HasFastMath = false;
  /// Bit n is set if it computes floats of n bytes, and so may choose any NaN.
  unsigned FloatBytes = 0;

  /// Fails, with the reason, if \p F cannot be called safely.
  static llvm::Expected<Subject> create(const llvm::Function &F,
                                        unsigned Index);

  /// Whether \p In holds the indices of a table lookup.
  bool isIndex(const Field &In) const;
  /// In trial 0, all lanes of data are different as far as they can be.
  std::string makeInputs(unsigned VectorBits, unsigned Trial,
                         std::mt19937_64 &Random) const;
};

/// Adds \p Root and all that it refers to, directly or not, to \p Found.
void findReachable(const llvm::GlobalValue &Root,
                   llvm::SmallPtrSetImpl<const llvm::GlobalValue *> &Found);

} // namespace riffle::run

#endif
