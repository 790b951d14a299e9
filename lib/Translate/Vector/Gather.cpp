//===- Gather.cpp - Vectors of addresses, gathers and scatters ------------===//
//
// SVE adds a vector of offsets to one base, and can extend them from 32 bits
// and scale them on the way. So a gather looks at how its pointers were made:
// with 32-bit offsets it needs half as many registers and instructions.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "riffle/Emit/TypeDepths.h"
#include "riffle/Translate/Integer.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::dyn_cast;
using llvm::Instruction;

namespace {

/// The addresses Base + the sum of Index * Stride over Terms.
struct AddressSum {
  struct Term {
    const llvm::Value *Index;
    llvm::TypeSize Stride;
  };
  Value Base;
  SmallVector<Term, 2> Terms;

  void add(Translator &T, const llvm::Value *Index, llvm::TypeSize Stride);
  void addGep(Translator &T, const llvm::GetElementPtrInst &Gep);
  /// The sum of the terms, as 64-bit lanes.
  Vec offsets(Translator &T, VectorShape S) const;
};

/// The operands of Op::Gather that say where the lanes are.
struct Addressing {
  Value Base;
  Vec Offsets;
  unsigned Mode = 0;
};

} // namespace

void AddressSum::add(Translator &T, const llvm::Value *Index,
                     llvm::TypeSize Stride) {
  const llvm::Value *Scalar =
      Index->getType()->isVectorTy() ? splatSource(Index) : Index;
  if (!Scalar)
    return Terms.push_back({Index, Stride});
  Value Count = resizeInteger(T, integerOf(T, Scalar), 64, true).low();
  Base = T.add(Base, T.mul(Count, sizeValue(T, Stride)));
}

void AddressSum::addGep(Translator &T, const llvm::GetElementPtrInst &Gep) {
  if (!checkDepth(T.F, Gep.getSourceElementType()))
    return;
  for (auto It = gep_type_begin(Gep); It != gep_type_end(Gep); ++It) {
    llvm::StructType *Struct = It.getStructTypeOrNull();
    if (!Struct) {
      add(T, It.getOperand(), It.getSequentialElementStride(T.DL));
      continue;
    }
    uint64_t Field = llvm::cast<llvm::Constant>(It.getOperand())
                         ->getUniqueInteger()
                         .getZExtValue();
    Base = T.add(
        Base,
        sizeValue(T, T.DL.getStructLayout(Struct)->getElementOffset(Field)));
  }
}

Vec AddressSum::offsets(Translator &T, VectorShape S) const {
  VectorLayout L = canonicalLayout(T, S.withBits(64));
  Vec Sum = splatVector(T, L, T.i64(0));
  for (const Term &Next : Terms) {
    Vec Index = castIntegers(T, operand(T, Next.Index), L, Extension::Sign);
    Vec Stride = splatVector(T, L, sizeValue(T, Next.Stride));
    Sum = binary(T, Instruction::Add,
                 binary(T, Instruction::Mul, Index, Stride), Sum);
  }
  return Sum;
}

static constexpr llvm::TypeSize OneByte = llvm::TypeSize::getFixed(1);

Vec vec::vectorAddresses(Translator &T, const llvm::GetElementPtrInst &Gep) {
  AddressSum Sum{T.i64(0), {}};
  Sum.add(T, Gep.getPointerOperand(), OneByte);
  Sum.addGep(T, Gep);
  Vec Offsets = Sum.offsets(T, shapeOf(&Gep));
  return binary(T, Instruction::Add, Offsets,
                splatVector(T, Offsets, Sum.Base));
}

/// Looks through the getelementptrs of \p Pointers while one term remains.
static AddressSum splitPointers(Translator &T, const llvm::Value *Pointers) {
  AddressSum Sum{T.i64(0), {}};
  for (unsigned Depth = 0; Depth != 4; ++Depth) {
    const auto *Gep = dyn_cast<llvm::GetElementPtrInst>(Pointers);
    if (!Gep || !Gep->getType()->isVectorTy())
      break;
    AddressSum Deeper = Sum;
    Deeper.addGep(T, *Gep);
    const llvm::Value *Inner = Gep->getPointerOperand();
    bool IsUniform = !Inner->getType()->isVectorTy() || splatSource(Inner);
    if (Deeper.Terms.size() + !IsUniform > 1)
      break;
    Sum = Deeper;
    Pointers = Inner;
  }
  Sum.add(T, Pointers, OneByte);
  return Sum;
}

static Addressing chooseAddressing(Translator &T, const llvm::Value *Pointers,
                                   unsigned Bytes) {
  AddressSum Sum = splitPointers(T, Pointers);
  if (Sum.Terms.size() != 1 ||
      (Sum.Terms[0].Stride != OneByte &&
       Sum.Terms[0].Stride != llvm::TypeSize::getFixed(Bytes)))
    return {Sum.Base, Sum.offsets(T, shapeOf(Pointers))};

  auto [Index, Stride] = Sum.Terms[0];
  unsigned Scale = Stride == OneByte ? 0 : 3;
  bool Signed = true;
  if (Extended E = Extended::of(Index);
      E.Narrow && shapeOf(E.Narrow).Bits <= 32) {
    Index = E.Narrow;
    Signed = E.Signed;
  }
  Vec Offsets = operand(T, Index);
  bool IsShort = Offsets.Bits <= 32;
  VectorLayout L = canonicalLayout(T, Offsets.withBits(IsShort ? 32 : 64));
  if (Offsets.Bits != L.Bits)
    Offsets = castIntegers(T, Offsets, L, extension(Signed));
  return {Sum.Base, Offsets, Scale + (!IsShort ? 0 : Signed ? 1 : 2)};
}

/// The layout in which lanes of \p S and \p Offsets pair up.
static VectorLayout gatherLayout(Translator &T, VectorShape S,
                                 const Vec &Offsets) {
  unsigned Container = std::max(S.Bits, Offsets.Bits);
  if (S.Scalable && S.Count <= 2)
    Container = 64;
  return layoutIn(T, S, sveType(S, Container));
}

static bool hasGathers(Translator &T, VectorShape S, llvm::Align Alignment) {
  return T.has(Feature::SVE) && !S.isExotic() && !isBitPacked(S) &&
         (!T.has(Feature::StrictAlign) || Alignment.value() >= laneBytes(S));
}

/// Calls \p Visit with each lane's index and pointer. An inactive lane gets the
/// address of a spare slot, which starts as zero.
static void forEachPointer(Translator &T, const llvm::Value *Pointers,
                           const Vec &Mask, llvm::Type *Element,
                           llvm::Align Alignment,
                           llvm::function_ref<void(Value, Access)> Visit) {
  Alignment = std::min(Alignment, llvm::Align(16));
  Value Spare =
      T.stackTemporary(T.DL.getTypeAllocSize(Element), llvm::Align(16));
  storeValue(T, Element, T.parts(llvm::Constant::getNullValue(Element)),
             onStack(Spare));
  LaneArray Addresses(T, operand(T, Pointers)), Active(T, Mask);
  forEachLane(T, Mask, [&](Value Index) {
    Visit(Index,
          {T.select(Active.get(Index)[0], Addresses.get(Index)[0], Spare),
           Alignment});
  });
}

Vec vec::gather(Translator &T, const llvm::CallBase &Call) {
  VectorShape S = shapeOf(&Call);
  const llvm::Value *Pointers = Call.getArgOperand(0);
  Vec Mask = operand(T, Call.getArgOperand(1));
  llvm::Align Alignment = Call.getParamAlign(0).valueOrOne();
  if (!hasGathers(T, S, Alignment)) {
    llvm::Type *Element = Call.getType()->getScalarType();
    LaneArray Lanes(T, S);
    forEachPointer(T, Pointers, Mask, Element, Alignment,
                   [&](Value Index, Access From) {
                     Lane Scalar;
                     loadValue(T, Element, From, Scalar);
                     Lanes.set(Index, Scalar);
                   });
    return passThrough(T, Lanes.vector(), Mask, Call.getArgOperand(2));
  }
  Addressing Where = chooseAddressing(T, Pointers, laneBytes(S));
  VectorLayout L = gatherLayout(T, S, Where.Offsets);
  Vec Offsets = relayout(T, Where.Offsets, integerType(L.Part));
  Vec Active = activeLanes(T, L, Mask);
  const Instruction *Cast = wideningUser(Call);
  Op O = prefersSign(Call) && S.Bits < L.container() ? Op::GatherSigned
                                                     : Op::Gather;
  Vec V = mapParts(L, [&](unsigned I) {
    return T.node(O, L.Part,
                  {Active[I], Where.Base, Offsets[I], literal(S.Bits),
                   literal(Where.Mode)});
  });
  return passThrough(T, Cast ? V : canonical(T, V), Mask,
                     Call.getArgOperand(2));
}

void vec::scatter(Translator &T, const llvm::CallBase &Call) {
  Vec V = operand(T, Call.getArgOperand(0));
  const llvm::Value *Pointers = Call.getArgOperand(1);
  Vec Mask = operand(T, Call.getArgOperand(2));
  llvm::Align Alignment = Call.getParamAlign(1).valueOrOne();
  if (!hasGathers(T, V, Alignment)) {
    llvm::Type *Element = Call.getArgOperand(0)->getType()->getScalarType();
    LaneArray Lanes(T, V);
    forEachPointer(T, Pointers, Mask, Element, Alignment,
                   [&](Value Index, Access To) {
                     storeValue(T, Element, Lanes.get(Index), To);
                   });
    return;
  }
  Addressing Where = chooseAddressing(T, Pointers, laneBytes(V));
  V = relayout(T, V, gatherLayout(T, V, Where.Offsets).Part);
  Vec Offsets = relayout(T, Where.Offsets, integerType(V.Part));
  Vec Active = activeLanes(T, V, Mask);
  for (unsigned I = 0; I != V.NumParts; ++I)
    T.node(Op::Scatter, Ty::None,
           {V[I], Active[I], Where.Base, Offsets[I], literal(V.Bits),
            literal(Where.Mode)});
}

static Integer updateBucket(Translator &T, unsigned ID, const Integer &Old,
                            const Integer &Amount) {
  if (ID == llvm::Intrinsic::experimental_vector_histogram_umin ||
      ID == llvm::Intrinsic::experimental_vector_histogram_umax) {
    Predicate Keeps = ID == llvm::Intrinsic::experimental_vector_histogram_umin
                          ? Predicate::ICMP_ULT
                          : Predicate::ICMP_UGT;
    return integerSelect(T, integerCompare(T, Keeps, Old, Amount), Old, Amount);
  }
  Integer Sum = integerBinary(T, Instruction::Add, Old, Amount);
  if (ID == llvm::Intrinsic::experimental_vector_histogram_add)
    return Sum;
  return integerSelect(T, integerCompare(T, Predicate::ICMP_ULT, Sum, Old),
                       integerConstant(T, llvm::APInt::getAllOnes(Old.Bits)),
                       Sum);
}

void vec::histogram(Translator &T, const llvm::CallBase &Call) {
  llvm::Type *Element = Call.getArgOperand(1)->getType();
  Integer Amount = integerOf(T, Call.getArgOperand(1));
  forEachPointer(
      T, Call.getArgOperand(0), operand(T, Call.getArgOperand(2)), Element,
      T.DL.getABITypeAlign(Element), [&](Value, Access Bucket) {
        Integer Old(Amount.Bits, {});
        loadValue(T, Element, Bucket, Old.Parts);
        storeValue(T, Element,
                   updateBucket(T, Call.getIntrinsicID(), Old, Amount).Parts,
                   Bucket);
      });
}
