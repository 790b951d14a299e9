//===- Intrinsics.cpp - Route intrinsics, and the miscellaneous ones ------===//

#include "State.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Math.h"
#include "riffle/Translate/Memory.h"
#include "riffle/Translate/System.h"
#include "riffle/Translate/TargetIntrinsics.h"
#include "riffle/Translate/Vector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using llvm::CallBase;
using llvm::dyn_cast;
namespace Intrinsic = llvm::Intrinsic;

/// CNTVCT_EL0. User code may not read the cycle counter itself.
static constexpr int VirtualCounter = 0xdf02;

/// The size of the variable \p Object, if it is one and cannot be replaced.
static std::optional<llvm::TypeSize> variableSize(const llvm::DataLayout &DL,
                                                  const llvm::Value *Object) {
  if (auto *Alloca = dyn_cast<llvm::AllocaInst>(Object))
    return Alloca->getAllocationSize(DL);
  auto *Global = dyn_cast<llvm::GlobalVariable>(Object);
  if (Global && Global->hasInitializer() && !Global->isInterposable())
    return DL.getTypeAllocSize(Global->getValueType());
  return std::nullopt;
}

/// The optimiser answers these calls, so only plain cases are left.
static llvm::APInt objectSize(const llvm::DataLayout &DL,
                              const CallBase &Call) {
  unsigned Bits = Call.getType()->getIntegerBitWidth();
  llvm::APInt Offset(64, 0);
  const llvm::Value *Object =
      Call.getArgOperand(0)->stripAndAccumulateInBoundsConstantOffsets(DL,
                                                                       Offset);
  auto Size = variableSize(DL, Object);
  if (Size && Size->isFixed() && llvm::isUIntN(Bits, *Size))
    return {Bits, Offset.ule(*Size) ? *Size - Offset.getZExtValue() : 0};
  bool WantsMinimum =
      llvm::cast<llvm::Constant>(Call.getArgOperand(1))->isOneValue();
  return WantsMinimum ? llvm::APInt::getZero(Bits)
                      : llvm::APInt::getAllOnes(Bits);
}

static void markLifetime(Translator &T, Value Address, bool Starts) {
  if (!T.F.is(Address, Op::Frame))
    return;
  uint32_t Object = T.F[Address].Payload;
  if (T.F.Objects[Object].K == FrameObject::Fixed)
    T.S.Markers.push_back({Object, T.S.Block->getNumber(), Starts});
}

/// Translates \p Call if it is a hint to the optimiser, of whatever type.
static bool translateHint(Translator &T, const CallBase &Call,
                          Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::assume:
  case Intrinsic::codeview_annotation:
  case Intrinsic::dbg_assign:
  case Intrinsic::dbg_declare:
  case Intrinsic::dbg_label:
  case Intrinsic::dbg_value:
  case Intrinsic::donothing:
  case Intrinsic::experimental_convergence_anchor:
  case Intrinsic::experimental_convergence_entry:
  case Intrinsic::experimental_convergence_loop:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_end:
  case Intrinsic::invariant_start:

  case Intrinsic::pcmarker:
  case Intrinsic::pseudoprobe:
  case Intrinsic::sideeffect:
  case Intrinsic::vaend:
  case Intrinsic::var_annotation:
    return true;
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
    markLifetime(T, T.get(Call.getArgOperand(0)),
                 ID == Intrinsic::lifetime_start);
    return true;
  case Intrinsic::annotation:
  case Intrinsic::callbr_landingpad:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::ptr_annotation:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group:
    T.set(&Call, T.parts(Call.getArgOperand(0)));
    return true;
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check:
  case Intrinsic::experimental_widenable_condition:
    T.set(&Call, T.i32(1));
    return true;
  case Intrinsic::is_constant: {
    auto *C = dyn_cast<llvm::Constant>(Call.getArgOperand(0));
    T.set(&Call, T.i32(C && C->isManifestConstant()));
    return true;
  }
  case Intrinsic::objectsize:
    T.set(&Call, integerConstant(T, objectSize(T.DL, Call)).Parts);
    return true;
  default:
    return false;
  }
}

static int64_t immediate(const CallBase &Call, unsigned I) {
  return llvm::cast<llvm::ConstantInt>(Call.getArgOperand(I))->getZExtValue();
}

static void translateTrap(Translator &T, const CallBase &Call,
                          Intrinsic::ID ID) {
  // The numbers that debuggers and the kernel know these by.
  int Code = ID == Intrinsic::trap        ? 1
             : ID == Intrinsic::debugtrap ? 0xf000
                                          : 0x5500 | immediate(Call, 0);
  StringRef Handler = Call.getFnAttr("trap-func-name").getValueAsString();
  if (Handler.empty())
    T.intrinsic(Intrinsic::aarch64_break, Ty::None, Value::literal(Code),
                Writes);
  else if (ID == Intrinsic::ubsantrap)
    T.callRoutine(Handler, {}, T.i32(immediate(Call, 0)));
  else
    T.callRoutine(Handler, {}, {});
}

static void translatePrefetch(Translator &T, const CallBase &Call) {
  int Locality = immediate(Call, 2);
  Value Level = T.i32(Locality ? 3 - Locality : 0), Streams = T.i32(!Locality);
  T.intrinsic(Intrinsic::aarch64_prefetch, Ty::None,
              {T.get(Call.getArgOperand(0)), T.i32(immediate(Call, 1)), Level,
               Streams, T.i32(immediate(Call, 3))},
              Writes);
}

static void setResized(Translator &T, const CallBase &Call, Value Word) {
  T.set(&Call,
        resizeInteger(T, {64, Word}, integerBits(Call.getType()), false).Parts);
}

static Value vectorLength(Translator &T, const CallBase &Call) {
  Value Left =
      resizeInteger(T, integerOf(T, Call.getArgOperand(0)), 64, false).low();
  Value Most =
      sizeValue(T, {uint64_t(immediate(Call, 1)), bool(immediate(Call, 2))});
  return T.select(T.compare(Predicate::ICMP_ULT, Left, Most), Left, Most);
}

static bool translateMiscellaneous(Translator &T, const CallBase &Call,
                                   Intrinsic::ID ID) {
  auto Arg = [&](unsigned I) { return T.get(Call.getArgOperand(I)); };
  switch (ID) {
  case Intrinsic::vscale:
    if (!T.has(Feature::SVE))
      T.unsupported(Call, "it needs SVE; add +sve to the features");
    else
      setResized(T, Call,
                 T.F.Target.hasKnownLength() ? T.i64(T.F.Target.MinVScale)
                                             : T.vscale(1));
    return true;
  case Intrinsic::experimental_get_vector_length:
    setResized(T, Call, vectorLength(T, Call));
    return true;
  case Intrinsic::ptrmask:
    T.set(&Call, T.bitAnd(Arg(0), Arg(1)));
    return true;
  case Intrinsic::load_relative: {
    Value Offset =
        resizeInteger(T, integerOf(T, Call.getArgOperand(1)), 64, true).low();
    Value Entry = T.load(Ty::i32, T.add(Arg(0), Offset));
    T.set(&Call, T.add(Arg(0), T.extend(Entry, 32, Ty::i64, /*Signed=*/true)));
    return true;
  }
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
  case Intrinsic::ubsantrap:
    translateTrap(T, Call, ID);
    return true;
  case Intrinsic::prefetch:
    translatePrefetch(T, Call);
    return true;
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    T.set(&Call,
          T.node(A64::MRS, Ty::i64, Value::literal(VirtualCounter), Writes));
    return true;
  case Intrinsic::clear_cache:
    T.callRoutine("__clear_cache", {}, {Arg(0), Arg(1)});
    return true;
  case Intrinsic::vastart:
    translateVaStart(T, Arg(0));
    return true;
  case Intrinsic::vacopy:
    copyMemory(T, {Arg(0), llvm::Align(8)}, {Arg(1), llvm::Align(8)},
               VaListBytes);
    return true;
  default:
    return false;
  }
}

static bool isMemoryIntrinsic(Intrinsic::ID ID) {
  return ID == Intrinsic::memcpy || ID == Intrinsic::memcpy_inline ||
         ID == Intrinsic::memmove || ID == Intrinsic::memset ||
         ID == Intrinsic::memset_inline ||
         ID == Intrinsic::experimental_memset_pattern;
}

static bool involvesVectors(const llvm::FunctionType *Type) {
  auto IsVector = [](const llvm::Type *One) { return One->isVectorTy(); };
  return llvm::any_of(Type->subtypes(), IsVector) ||
         llvm::any_of(Type->getReturnType()->subtypes(), IsVector);
}

static bool translateIntegerIntrinsic(Translator &T, const CallBase &Call,
                                      Intrinsic::ID ID) {
  if (Call.arg_empty() ||
      !isIntegerIntrinsic(ID, integerBits(Call.getArgOperand(0)->getType())))
    return false;
  SmallVector<Integer, 3> Args;
  for (const llvm::Value *Arg : Call.args())
    Args.push_back(integerOf(T, Arg));
  Values Parts;
  if (!T.F.failed())
    integerIntrinsic(T, Call, Args, Parts);
  T.set(&Call, Parts);
  return true;
}

void riffle::translateIntrinsic(Translator &T, const CallBase &Call,
                                const llvm::Function &Callee) {
  Intrinsic::ID ID = Callee.getIntrinsicID();
  if (Intrinsic::isTargetIntrinsic(ID))
    return translateTargetIntrinsic(T, Call);
  if (translateHint(T, Call, ID))
    return;
  if (isMemoryIntrinsic(ID))
    return translateMemoryIntrinsic(T, Call);
  if (involvesVectors(Callee.getFunctionType()))
    return translateVector(T, Call);
  if (ID == Intrinsic::ctpop && integerBits(Call.getType()) <= 64)
    if (Value Count = countMaskBits(T, Call.getArgOperand(0)))
      return T.set(&Call,
                   T.extend(Count, 32, scalarPartType(Call.getType()), false));
  if (!checkType(T, Call.getType()) || translateIntegerIntrinsic(T, Call, ID) ||
      translateMiscellaneous(T, Call, ID) || translateScalarMath(T, Call) ||
      translateSystemIntrinsic(T, Call))
    return;
  T.unsupported(Call, "this intrinsic is not supported; run the pass that "
                      "lowers it first, or compile this file with llc");
}
