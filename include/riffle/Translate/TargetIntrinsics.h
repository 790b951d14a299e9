//===- TargetIntrinsics.h - Translate llvm.aarch64.* ------------*- C++ -*-===//

#ifndef RIFFLE_TRANSLATE_TARGETINTRINSICS_H
#define RIFFLE_TRANSLATE_TARGETINTRINSICS_H

namespace llvm {
class CallBase;
} // namespace llvm

namespace riffle {

class Translator;

/// Most calls become a node of the same intrinsic, with one operand for each
/// argument (immediates are Const nodes) and one result for each member of a
/// struct. Those that mean the same as an operation of Ops.def become that.
void translateTargetIntrinsic(Translator &T, const llvm::CallBase &Call);

} // namespace riffle

#endif
