//===- Vector.h - Translate generic vector IR -------------------*- C++ -*-===//
//
// What the rest of translation needs of vectors; VectorLayout.h describes their
// parts. Functions append to \p Out, and take parts in any layout.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TRANSLATE_VECTOR_H
#define RIFFLE_TRANSLATE_VECTOR_H

#include "riffle/Translate/Translator.h"

namespace llvm {
class Constant;
class VectorType;
} // namespace llvm

namespace riffle {

/// The canonical parts. Fails \p F if the type is too large, or is scalable
/// while SVE is off.
void vectorPartTypes(Function &F, llvm::VectorType *VT,
                     SmallVectorImpl<Ty> &Out);

/// The canonical parts of \p C, which is no constant expression. Those that are
/// not constant nodes are computed in the current block.
void vectorConstant(Translator &T, const llvm::Constant *C,
                    SmallVectorImpl<Value> &Out);

void canonicalVector(Translator &T, llvm::VectorType *VT, ArrayRef<Value> Parts,
                     SmallVectorImpl<Value> &Out);

/// Gives canonical parts. \p Flags are those of the nodes that access memory.
void loadVector(Translator &T, llvm::VectorType *VT, Value Address,
                llvm::Align Alignment, unsigned Flags,
                SmallVectorImpl<Value> &Out);
void storeVector(Translator &T, llvm::VectorType *VT, ArrayRef<Value> Parts,
                 Value Address, llvm::Align Alignment, unsigned Flags);

/// The pieces in which calls pass a vector, as llc does. Each is passed like an
/// argument of its own type. They are scalars, one to a lane, for shapes such
/// as <3 x i8> and <5 x float>.
void vectorAbiTypes(Function &F, llvm::VectorType *VT,
                    SmallVectorImpl<Ty> &Out);
void vectorToAbi(Translator &T, llvm::VectorType *VT, ArrayRef<Value> Parts,
                 SmallVectorImpl<Value> &Out);
/// The parts of a member of an aggregate are canonical.
void vectorFromAbi(Translator &T, llvm::VectorType *VT, ArrayRef<Value> Pieces,
                   SmallVectorImpl<Value> &Out, bool IsMember = true);

/// The number of bits set in \p Bits, as an i32, if it is a bitcast of a mask;
/// or no value.
Value countMaskBits(Translator &T, const llvm::Value *Bits);

/// Translates an instruction or generic intrinsic with a vector result or
/// operand, other than a phi, call, return, extractvalue or insertvalue. It may
/// leave \p T in a new block.
void translateVector(Translator &T, const llvm::Instruction &I);

} // namespace riffle

#endif
