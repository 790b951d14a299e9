//===- TargetIntrinsics.cpp - Translate llvm.aarch64.* --------------------===//
//
// A call becomes a node of its intrinsic, for the patterns of td/ to select.
// The exceptions are those that other passes and patterns should see through:
// constants, predicate conversions, plain loads and stores, and arithmetic that
// ignores its predicate.
//
//===----------------------------------------------------------------------===//

#include "riffle/Translate/TargetIntrinsics.h"
#include "riffle/Translate/Translator.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/ModRef.h"

using namespace riffle;
using namespace llvm::Intrinsic;
using llvm::CallBase;

/// The pattern of ptrue and cnt that stands for every lane.
static constexpr int64_t AllLanes = 31;

/// Whether \p Name is a load or store whose lanes may be narrower in memory.
/// Intrinsics are numbered in the order of their names.
static bool mayResize(ID Name) {
  auto In = [&](ID First, ID Last) { return Name >= First && Name <= Last; };
  return In(aarch64_sve_ld1, aarch64_sve_ld1_gather_uxtw_index) ||
         In(aarch64_sve_ldff1, aarch64_sve_ldnf1) ||
         In(aarch64_sve_ldnt1_gather, aarch64_sve_ldnt1_gather_uxtw) ||
         In(aarch64_sve_st1, aarch64_sve_st1_scatter_uxtw_index) ||
         In(aarch64_sve_stnt1_scatter, aarch64_sve_stnt1_scatter_uxtw);
}

/// The bits in memory for each lane, negated for a load that had better extend
/// with sign.
static int memoryBits(const CallBase &Call) {
  bool IsStore = Call.getType()->isVoidTy();
  const llvm::Value *Data = IsStore ? Call.getArgOperand(0) : &Call;
  auto *Type = llvm::cast<llvm::VectorType>(Data->getType());
  int Bits =
      Type->getScalarType()->isPointerTy() ? 64 : Type->getScalarSizeInBits();
  bool IsNarrow = Bits * Type->getElementCount().getKnownMinValue() < 128;
  bool Signed = IsNarrow && Call.hasOneUse() &&
                llvm::isa<llvm::SExtInst>(Call.user_back());
  return Signed ? -Bits : Bits;
}

/// A width that register types do not tell, for patterns to find as a last
/// operand.
static std::optional<int> hiddenWidth(const CallBase &Call, ID Name) {
  if (mayResize(Name))
    return memoryBits(Call);
  if (Name == aarch64_ldxr || Name == aarch64_ldaxr || Name == aarch64_stxr ||
      Name == aarch64_stlxr)
    return Call.getDataLayout().getTypeStoreSizeInBits(
        Call.getParamElementType(Call.arg_size() - 1));
  if (Name >= aarch64_neon_fcvtas && Name <= aarch64_neon_fcvtzu &&
      Call.getType()->isIntegerTy(16))
    return 16;
  return std::nullopt;
}

/// Whether a value of type \p Type is laid out in \p Part as instructions
/// expect.
static bool fitsRegister(const llvm::Type *Type, Ty Part, bool MayBeNarrow) {
  const auto *Vector = llvm::dyn_cast<llvm::VectorType>(Type);
  if (!Vector)
    return true;
  llvm::ElementCount Count = Vector->getElementCount();
  const auto *Lane =
      llvm::dyn_cast<llvm::IntegerType>(Vector->getElementType());
  return Count.getKnownMinValue() == lanes(Part) &&
         Count.isScalable() == isScalable(Part) &&
         (MayBeNarrow || !Lane || Lane->getBitWidth() == elementBits(Part));
}

/// The register that holds \p Argument, or no value.
static Value registerOf(Translator &T, const llvm::Value *Argument,
                        bool MayBeNarrow) {
  auto Fits = [&](ArrayRef<Value> Parts, bool Narrow) {
    return Parts.size() == 1 &&
           fitsRegister(Argument->getType(), T.type(Parts[0]), Narrow);
  };
  ArrayRef<Value> Parts = T.parts(Argument);
  if (Fits(Parts, false))
    return Parts[0];
  Parts = T.canonicalParts(Argument);
  return Fits(Parts, MayBeNarrow) ? Parts[0] : Value();
}

static bool resultsFit(llvm::Type *Type, ArrayRef<Ty> Parts, bool MayBeNarrow) {
  if (!Type->isStructTy())
    return Type->isVoidTy() ||
           (Parts.size() == 1 && fitsRegister(Type, Parts[0], MayBeNarrow));
  ArrayRef<llvm::Type *> Members = Type->subtypes();
  if (Members.size() != Parts.size())
    return false;
  for (auto [Member, Part] : llvm::zip(Members, Parts))
    if (!fitsRegister(Member, Part, MayBeNarrow))
      return false;
  return true;
}

static unsigned effectsOf(const CallBase &Call) {
  // The call's own attributes would also tell of a strictfp function's flags.
  llvm::MemoryEffects Effects = Call.getCalledFunction()->getMemoryEffects();
  if (Effects.doesNotAccessMemory())
    return Pure;
  unsigned Flags = Effects.onlyReadsMemory() ? Reads : Reads | Writes;
  // Such as the first-fault register, or a system register.
  if (isModOrRefSet(Effects.getModRef(llvm::IRMemLocation::InaccessibleMem)))
    Flags |= Node::Ordered;
  return Flags;
}

static Value testPredicate(Translator &T, Cond Code, ArrayRef<Value> In) {
  Value Governing = T.cleanPredicate(In[0]);
  Value Tested = T.bitcast(In[1], Ty::nxv16i1);
  return T.toBool({Code, T.node(Op::PTest, Ty::Flags, {Governing, Tested})});
}

static Value countLanes(Translator &T, Value Pattern, unsigned PerQuadword) {
  return T.F.isConst(Pattern, AllLanes) ? T.vscale(PerQuadword) : Value();
}

static Value truePredicate(Translator &T, Ty Type, int64_t Pattern) {
  if (Pattern == AllLanes)
    return T.allTrue(Type);
  // The patterns vl1 to vl8 are 1 to 8, and vl16 to vl256 are 9 to 13.
  if (Pattern >= 1 && Pattern <= 13 && T.F.Target.hasKnownLength() &&
      (Pattern <= 8 ? Pattern : 1 << (Pattern - 5)) ==
          lanes(Type) * T.F.Target.MinVScale)
    return T.allTrue(Type);
  return uint64_t(Pattern) < AllLanes ? T.F.intern(Op::PTrue, Type, Pattern)
                                      : Value();
}

static Value laneIndices(Translator &T, Ty Type, Value Base, Value Stride) {
  auto First = T.F.constantOf(Base), Step = T.F.constantOf(Stride);
  if (First && Step && llvm::isInt<32>(*First) && llvm::isInt<32>(*Step)) {
    unsigned Bits = elementBits(Type);
    return T.step(Type, llvm::SignExtend64(*First, Bits),
                  llvm::SignExtend64(*Step, Bits));
  }
  return T.node(Op::Index, Type, {Base, Stride});
}

/// A shift is the operation only if its amount is less than the width.
static Value shiftByConstant(Translator &T, Op O, Value V, Value Amount) {
  auto N = T.F.constantOf(Amount);
  return N && uint64_t(*N) < elementBits(T.type(V)) ? T.binary(O, V, Amount)
                                                    : Value();
}

/// Logic on predicates needs no governing one if that is all true.
static Value unmaskedLogic(Translator &T, Op O, ArrayRef<Value> In) {
  return T.F.isConst(In[0], -1) ? T.binary(O, In[1], In[2]) : Value();
}

/// Nor does rdffr, unless it is to set the flags.
static Value unmaskedFaults(Translator &T, const CallBase &Call, Value Mask) {
  auto IsTest = [](const llvm::User *U) {
    const auto *Test = llvm::dyn_cast<CallBase>(U);
    return Test && Test->getIntrinsicID() >= aarch64_sve_ptest_any &&
           Test->getIntrinsicID() <= aarch64_sve_ptest_last;
  };
  if (!T.F.isConst(Mask, -1) || llvm::any_of(Call.users(), IsTest))
    return Value();
  return T.intrinsic(aarch64_sve_rdffr, Ty::nxv16i1, {}, effectsOf(Call));
}

/// A while between constants is a ptrue, if every machine has so many lanes.
static Value constantWhile(Translator &T, Ty Type, ArrayRef<Value> In,
                           bool Signed) {
  auto From = T.F.constantOf(In[0]), To = T.F.constantOf(In[1]);
  if (!From || !To || *To < *From || (!Signed && *From < 0))
    return Value();
  uint64_t Count = uint64_t(*To) - *From;
  return Count <= lanes(Type) * T.F.Target.MinVScale ? T.firstLanes(Type, Count)
                                                     : Value();
}

/// What \p Call gives, if something simpler says it as well.
static Value asOperation(Translator &T, const CallBase &Call, ID Name, Ty Type,
                         ArrayRef<Value> In) {
  switch (Name) {
  case aarch64_sve_convert_from_svbool:
    return T.bitcast(In[0], Type);
  case aarch64_sve_convert_to_svbool:
    return T.cleanPredicate(In[0]);
  case aarch64_sve_ptrue:
    return truePredicate(T, Type, *T.F.constantOf(In[0]));
  case aarch64_sve_whilelo:
  case aarch64_sve_whilelt:
    return constantWhile(T, Type, In, Name == aarch64_sve_whilelt);
  case aarch64_sve_ptest_any:
    return testPredicate(T, Cond::NE, In);
  case aarch64_sve_ptest_first:
    return testPredicate(T, Cond::MI, In);
  case aarch64_sve_ptest_last:
    return testPredicate(T, Cond::LO, In);
  case aarch64_sve_and_z:
    return unmaskedLogic(T, Op::And, In);
  case aarch64_sve_orr_z:
    return unmaskedLogic(T, Op::Or, In);
  case aarch64_sve_eor_z:
    return unmaskedLogic(T, Op::Xor, In);
  case aarch64_sve_rdffr_z:
    return unmaskedFaults(T, Call, In[0]);
  case aarch64_sve_cntb:
    return countLanes(T, In[0], 16);
  case aarch64_sve_cnth:
    return countLanes(T, In[0], 8);
  case aarch64_sve_cntw:
    return countLanes(T, In[0], 4);
  case aarch64_sve_cntd:
    return countLanes(T, In[0], 2);
  case aarch64_sve_dup_x:
    return T.splat(In[0], Type);
  case aarch64_sve_index:
    return laneIndices(T, Type, In[0], In[1]);
  case aarch64_sve_add_u:
    return T.add(In[1], In[2]);
  case aarch64_sve_sub_u:
    return T.sub(In[1], In[2]);
  case aarch64_sve_and_u:
    return T.bitAnd(In[1], In[2]);
  case aarch64_sve_bic_u:
    return T.F.is(In[2], Op::Const) ? T.bitAnd(In[1], T.bitNot(In[2]))
                                    : Value();
  case aarch64_sve_orr_u:
    return T.bitOr(In[1], In[2]);
  case aarch64_sve_eor_u:
    return T.bitXor(In[1], In[2]);
  case aarch64_sve_lsl_u:
    return shiftByConstant(T, Op::Shl, In[1], In[2]);
  case aarch64_sve_lsr_u:
    return shiftByConstant(T, Op::LShr, In[1], In[2]);
  case aarch64_sve_asr_u:
    return shiftByConstant(T, Op::AShr, In[1], In[2]);
  case aarch64_sve_ld1:
    return T.node(Op::MaskedLoad, Type,
                  {In[0], In[1], Value::literal(std::abs(In[2].literal()))});
  case aarch64_sve_st1:
    return T.node(Op::MaskedStore, Ty::None, In);
  default:
    return Value();
  }
}

void riffle::translateTargetIntrinsic(Translator &T, const CallBase &Call) {
  ID Name = Call.getIntrinsicID();
  bool Resizes = mayResize(Name);
  ArrayRef<Ty> Results = T.partTypes(Call.getType());
  bool Fits = resultsFit(Call.getType(), Results, Resizes);
  SmallVector<Value, 8> Inputs;
  for (const llvm::Value *Argument : Call.args()) {
    Inputs.push_back(registerOf(T, Argument, Resizes));
    Fits &= bool(Inputs.back());
  }
  if (!Fits)
    return T.unsupported(Call, "this intrinsic takes only types that fill one "
                               "register; use such types, or generic IR");
  if (std::optional<int> Width = hiddenWidth(Call, Name))
    Inputs.push_back(Value::literal(*Width));

  if (Results.size() <= 1) {
    Ty Type = Results.empty() ? Ty::None : Results[0];
    Value Result = asOperation(T, Call, Name, Type, Inputs);
    if (!Result)
      Result = T.intrinsic(Name, Type, Inputs, effectsOf(Call));
    if (Type != Ty::None)
      T.set(&Call, Result);
    return;
  }
  Value First =
      T.multiNode(intrinsicOp(Name), Results, Inputs, effectsOf(Call));
  SmallVector<Value, 4> Parts;
  for (unsigned I = 0; I != Results.size(); ++I)
    Parts.push_back(First.result(I));
  T.set(&Call, Parts);
}
