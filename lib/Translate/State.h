//===- State.h - What the core of translation shares ------------*- C++ -*-===//

#ifndef RIFFLE_LIB_TRANSLATE_STATE_H
#define RIFFLE_LIB_TRANSLATE_STATE_H

#include "CallingConvention.h"
#include "PartMap.h"
#include "ReductionTrees.h"
#include "riffle/Translate/Translator.h"

namespace llvm {
class AllocaInst;
class BranchInst;
class CallInst;
class Constant;
class GEPOperator;
class ICmpInst;
class IndirectBrInst;
class LoadInst;
class PHINode;
class ReturnInst;
class StoreInst;
class SwitchInst;
} // namespace llvm

namespace riffle {

/// An aggregate with more parts than this is refused.
inline constexpr unsigned MaxParts = 32768;

using Values = SmallVector<Value, 8>;

/// What is known of an IR block.
struct BlockInfo {
  /// Where its code starts, if it is reachable.
  BlockId Id = BlockId::None;
  /// The block that its address names, if an indirectbr enters it.
  BlockId Stub = BlockId::None;
  /// Its index among the distinct targets of the last switch that had it.
  uint32_t Target = 0;
  /// Its index in PostOrder.
  uint32_t PostIndex = 0;
  bool Visited = false;
  /// Whether an indirectbr that jumps to Stub has been translated.
  bool StubIsOwned = false;
};

/// What this function's own signature gave it.
struct IncomingState {
  Signature Sig;
  /// The register or stack word of each of Sig's arguments.
  Table<Value> Raw;
  /// The unnamed argument registers, for a musttail call to pass on.
  SmallVector<std::pair<Reg, Value>, 0> Forwarded;
  /// By bank, the ends of the areas in which va_arg finds those registers.
  Value Tops[2];
};

/// A call of lifetime.start or lifetime.end.
struct LifetimeMarker {
  uint32_t Object;
  /// The number of the IR block.
  uint32_t Block;
  bool Starts;
};

struct TypeEntry {
  ArrayRef<Ty> Parts;
  /// See wholeRegister.
  Ty Whole = Ty::None;
};

struct Translator::State {
  // These last as long as the module and, for types, the target do.
  llvm::DenseMap<llvm::Type *, TypeEntry> Types;
  llvm::BumpPtrAllocator TypeStorage;
  Subtarget TypesTarget;
  bool TypesAreStale = false;
  /// From a list or set of attributes to its AttributeFacts.
  FlatMap Facts;

  PartMap Parts;
  /// How deep in a type or a constant translation is.
  unsigned Nesting = 0;
  /// For large phis whose inputs are not in the order of their neighbour's.
  llvm::DenseMap<std::pair<const llvm::PHINode *, const llvm::BasicBlock *>,
                 unsigned>
      PhiInputs;

  /// A base plus a multiple of 4096, for accesses that cannot reach so far.
  llvm::DenseMap<std::pair<uint32_t, int64_t>, Value> FarBases;

  ReductionTrees Reductions;

  /// By BasicBlock::getNumber.
  Table<BlockInfo> Blocks;
  Table<const llvm::BasicBlock *> PostOrder;
  /// The IR block being translated.
  const llvm::BasicBlock *Block = nullptr;
  /// Set by a tail call, which leaves nothing of Block to translate.
  bool BlockIsDone = false;

  /// In the order of translation.
  Table<LifetimeMarker> Markers;

  IncomingState In;
  /// Whether a call may overwrite x19.
  bool LosesBasePointer = false;
  /// The frame object for outgoing arguments, or -1.
  int Outgoing = -1;

  BlockInfo &operator[](const llvm::BasicBlock *BB) {
    return Blocks[BB->getNumber()];
  }
};

// Translator.cpp
/// The text of \p Type, for messages.
std::string describe(const llvm::Type *Type);
/// The only part of \p Type, or Ty::None unless it is a scalar with one.
inline Ty scalarPartType(const llvm::Type *Type) {
  switch (Type->getTypeID()) {
  case llvm::Type::IntegerTyID: {
    unsigned Bits = Type->getIntegerBitWidth();
    return Bits <= 32 ? Ty::i32 : Bits <= 64 ? Ty::i64 : Ty::None;
  }
  case llvm::Type::PointerTyID:
    // Those of Microsoft's __ptr32.
    return Type->getPointerAddressSpace() - 270 < 2 ? Ty::None : Ty::i64;
  case llvm::Type::HalfTyID:
    return Ty::f16;
  case llvm::Type::BFloatTyID:
    return Ty::bf16;
  case llvm::Type::FloatTyID:
    return Ty::f32;
  case llvm::Type::DoubleTyID:
    return Ty::f64;
  case llvm::Type::FP128TyID:
    return Ty::f128;
  default:
    return Ty::None;
  }
}
Ty wholeVectorRegister(Translator &T, llvm::Type *Type);
/// The only part of \p Type if that is also its only piece, or Ty::None.
inline Ty wholeRegister(Translator &T, llvm::Type *Type) {
  return Type->isVectorTy() ? wholeVectorRegister(T, Type)
                            : scalarPartType(Type);
}
/// Fails the function unless values of \p Type are supported.
inline bool checkType(Translator &T, llvm::Type *Type) {
  (void)T.partTypes(Type);
  return !T.F.failed();
}
/// The bits of an integer or a pointer.
inline unsigned integerBits(const llvm::Type *Type) {
  return Type->isIntegerTy() ? Type->getIntegerBitWidth() : 64;
}
/// DataLayout::getTypeAllocSize, without its search for common types.
llvm::TypeSize allocSize(const llvm::DataLayout &DL, llvm::Type *Type);

// Phis.cpp
void addParameters(Translator &T, const llvm::BasicBlock &BB);

/// The index of \p From among the blocks of \p Phi. The phis of a block mostly
/// agree, so that of the one before is a good \p Guess.
unsigned incomingIndex(Translator::State &S, const llvm::PHINode &Phi,
                       const llvm::BasicBlock *From, unsigned Guess);

// Translate.cpp
/// \p I may be detached unless it is a phi, a terminator, an alloca or a call
/// of something other than an intrinsic.
void translateInstruction(Translator &T, const llvm::Instruction &I);

// Constants.cpp
/// Appends the parts of \p C, computing them in the current block if need be.
void constantParts(Translator &T, const llvm::Constant *C,
                   SmallVectorImpl<Value> &Out);
/// The parts of an undefined value of \p Type.
void undefinedParts(Translator &T, llvm::Type *Type,
                    SmallVectorImpl<Value> &Out);

// Branches.cpp and Switch.cpp
void translateBranch(Translator &T, const llvm::BranchInst &Branch);
void translateIndirectBranch(Translator &T, const llvm::IndirectBrInst &Branch);
void translateSwitch(Translator &T, const llvm::SwitchInst &Switch);
/// The weight of each successor of \p I, or nothing.
void branchWeights(const llvm::Instruction &I, SmallVectorImpl<uint32_t> &Out);

// Integer.cpp
void translateIntegerBinary(Translator &T, const llvm::Instruction &I);
void translateIntegerCompare(Translator &T, const llvm::Instruction &I);
void translateIntegerCast(Translator &T, const llvm::Instruction &I);

// CompareIdioms.cpp
/// The result of \p I, whose operands \p X and \p Y fill their registers, if
/// there is a shorter way to it; or no value.
Value compareByIdiom(Translator &T, const llvm::ICmpInst &I, Value X, Value Y);

// Memory.cpp
void translateLoad(Translator &T, const llvm::LoadInst &Load);
void translateStore(Translator &T, const llvm::StoreInst &Store);
void translateAlloca(Translator &T, const llvm::AllocaInst &Alloca);
Value elementAddress(Translator &T, const llvm::GEPOperator &GEP);

// StackSlots.cpp
void shareStackSlots(Translator &T);

// MemoryIntrinsics.cpp
/// memcpy, memmove, memset and their variants.
void translateMemoryIntrinsic(Translator &T, const llvm::CallBase &Call);
/// Expands \p Call, which has three arguments, if it is of memcmp or bcmp with
/// a small size, and says if it did.
bool expandMemoryCompare(Translator &T, const llvm::CallBase &Call);
/// The same for a call of sqrt, floor and the like. It may add blocks.
bool expandMathCall(Translator &T, const llvm::CallBase &Call);
/// The name of the callee, if it may be taken for the C library's; or "".
StringRef builtinName(const llvm::CallBase &Call);
/// Whether -fno-builtin-NAME holds for the function that makes \p Call.
bool isSwitchedOff(const llvm::CallBase &Call, StringRef Builtin);

// Intrinsics.cpp
void translateIntrinsic(Translator &T, const llvm::CallBase &Call,
                        const llvm::Function &Callee);

// Attributes.cpp
/// These give AttributeFact bits.
unsigned attributeFacts(Translator::State &S, llvm::AttributeList List);
unsigned definitionFacts(const Translator &T);

// Calls.cpp
/// A call or invoke of a function.
void translateCall(Translator &T, const llvm::CallBase &Call);
/// Whether \p Call may become a jump, as far as the IR around it goes.
bool isInTailPosition(const Translator &T, const llvm::CallBase &Call);
/// Ends the block with a jump to a library routine, whose arguments are
/// integers that fit registers; or does nothing and gives false.
bool tailCallRoutine(Translator &T, StringRef Name, ArrayRef<Value> Args);

// Arguments.cpp and Variadic.cpp
void translateArguments(Translator &T);
void translateReturn(Translator &T, const llvm::ReturnInst &Return);
/// The argument registers of a variadic function that its own leave free.
void unnamedRegisters(Translator &T, SmallVectorImpl<Reg> &Out);
/// Stores In.Forwarded where va_arg looks for it, if anything calls va_start.
void saveUnnamedArguments(Translator &T);
void translateVaStart(Translator &T, Value List);
void translateVaArg(Translator &T, const llvm::Instruction &I);

} // namespace riffle

#endif
