//===- Structures.cpp - ld2-4 and st2-4 -----------------------------------===//
//
// A load whose users all take it apart, by llvm.vector.deinterleave or by
// strided shuffles, becomes a structure load. Its value is then set to the
// parts of its fields in turn, and those users just pick theirs. Likewise a
// weave that is only stored is left to the stores. Both ends decide from the IR
// alone, so they agree.
//
//===----------------------------------------------------------------------===//

#include "Vec.h"
#include "riffle/Translate/Math.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::ShuffleVectorInst;
namespace Intrinsic = llvm::Intrinsic;

/// Values with more users than this are left alone, to bound the search.
static constexpr unsigned MaxUsers = 8;

static unsigned intrinsicOf(const llvm::Value *V) {
  const auto *Call = dyn_cast<llvm::IntrinsicInst>(V);
  return Call ? Call->getIntrinsicID() : 0;
}

unsigned vec::interleaveFactor(const llvm::Value *V) {
  unsigned Factor = intrinsicOf(V) - Intrinsic::vector_interleave2 + 2;
  return Factor >= 2 && Factor <= 8 ? Factor : 0;
}

unsigned vec::deinterleaveFactor(const llvm::Value *V) {
  unsigned Factor = intrinsicOf(V) - Intrinsic::vector_deinterleave2 + 2;
  return Factor >= 2 && Factor <= 8 ? Factor : 0;
}

void vec::storeWoven(Translator &T, ArrayRef<Vec> Sources, unsigned I,
                     Value Active, Value Address) {
  static constexpr unsigned IDs[2][3] = {
      {Intrinsic::aarch64_neon_st2, Intrinsic::aarch64_neon_st3,
       Intrinsic::aarch64_neon_st4},
      {Intrinsic::aarch64_sve_st2, Intrinsic::aarch64_sve_st3,
       Intrinsic::aarch64_sve_st4}};
  bool IsSve = isSve(Sources.front().Part);
  SmallVector<Value, 6> Operands;
  for (const Vec &Field : Sources)
    Operands.push_back(Field[I]);
  if (IsSve)
    Operands.push_back(Active);
  Operands.push_back(Address);
  T.intrinsic(IDs[IsSve][Sources.size() - 2], Ty::None, Operands, Writes);
}

Value vec::loadWoven(Translator &T, Ty Part, unsigned Factor, Value Active,
                     Value Address) {
  static constexpr unsigned IDs[2][3] = {
      {Intrinsic::aarch64_neon_ld2, Intrinsic::aarch64_neon_ld3,
       Intrinsic::aarch64_neon_ld4},
      {Intrinsic::aarch64_sve_ld2_sret, Intrinsic::aarch64_sve_ld3_sret,
       Intrinsic::aarch64_sve_ld4_sret}};
  Value Operands[] = {Active, Address};
  return T.multiNode(intrinsicOp(IDs[isSve(Part)][Factor - 2]),
                     SmallVector<Ty, 4>(Factor, Part),
                     ArrayRef(Operands).drop_front(!isSve(Part)), Reads);
}

/// The layout in which structure accesses move the fields of \p Whole.
static std::optional<VectorLayout> fieldLayout(Translator &T, VectorShape Whole,
                                               unsigned Factor, bool IsMasked) {
  if (Factor < 2 || Factor > 4 || Whole.Count % Factor || isBitPacked(Whole) ||
      T.has(Feature::StrictAlign))
    return std::nullopt;
  VectorLayout L = canonicalLayout(T, Whole.withCount(Whole.Count / Factor));
  if (!L.isVectorized())
    return std::nullopt;
  if (isNeon(L.Part) && (IsMasked || hasPadding(L) || L.Count == 1))
    return std::nullopt;
  // Unpacked fields of two or four share a register, where they are cheaper.
  if (L.container() != L.Bits && Factor != 3)
    return std::nullopt;
  return isNeon(L.Part) ? L : layoutIn(T, L, sveType(L, L.Bits));
}

/// Whether the mask \p V is the same in each group of \p Factor lanes, for all
/// to see.
static bool isGroupMask(const llvm::Value *V, unsigned Factor) {
  if (interleaveFactor(V) != Factor)
    return false;
  const auto &Weave = *llvm::cast<llvm::CallBase>(V);
  return llvm::count(Weave.args(), Weave.getArgOperand(0)) == Factor;
}

/// Whether \p I reads or writes whole structures of \p Factor fields.
static bool isStructureAccess(const Instruction &I, unsigned Factor) {
  if (const auto *Load = dyn_cast<llvm::LoadInst>(&I))
    return Load->isSimple();
  if (const auto *Store = dyn_cast<llvm::StoreInst>(&I))
    return Store->isSimple();
  if (intrinsicOf(&I) == Intrinsic::masked_store)
    return isGroupMask(I.getOperand(2), Factor);
  if (intrinsicOf(&I) != Intrinsic::masked_load ||
      !isGroupMask(I.getOperand(1), Factor))
    return false;
  const auto *Others = dyn_cast<llvm::Constant>(I.getOperand(2));
  return Others &&
         (llvm::isa<llvm::UndefValue>(Others) || Others->isNullValue());
}

/// The field that \p Shuffle takes from its first operand, or -1.
static int stridedField(const ShuffleVectorInst &Shuffle, unsigned Factor) {
  unsigned Field;
  return ShuffleVectorInst::isDeInterleaveMaskOfFactor(Shuffle.getShuffleMask(),
                                                       Factor, Field)
             ? Field
             : -1;
}

/// The load that \p V squares. The optimiser moves a square ahead of the
/// shuffle that takes a field, as in re * re + im * im.
static const llvm::Value *squaredLoad(const llvm::Value *V) {
  const auto *I = dyn_cast<llvm::BinaryOperator>(V);
  if (!I || I->getOpcode() != Instruction::FMul ||
      I->getOperand(0) != I->getOperand(1) ||
      !llvm::isa<llvm::LoadInst>(I->getOperand(0)))
    return nullptr;
  return I->getOperand(0);
}

static Vec square(Translator &T, const llvm::Value *Product, const Vec &V) {
  unsigned Flags = floatFlags(*llvm::cast<Instruction>(Product));
  return mapParts(
      V, [&](unsigned I) { return floatOp(T, Op::FMul, {V[I], V[I]}, Flags); });
}

/// The number of fields into which \p User takes \p Whole apart, or 0.
static unsigned splitFactor(const llvm::Value *Whole, const llvm::User *User) {
  if (squaredLoad(User) && User->hasOneUse() &&
      llvm::isa<ShuffleVectorInst>(User->user_back()))
    return splitFactor(User, User->user_back()) == 2 ? 2 : 0;
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(User);
  if (!Shuffle)
    return deinterleaveFactor(User);
  unsigned Count = shapeOf(Whole).Count, Length = shapeOf(Shuffle).Count;
  if (Shuffle->getOperand(0) != Whole || shapeOf(Whole).Scalable ||
      Count % Length)
    return 0;
  return stridedField(*Shuffle, Count / Length) >= 0 ? Count / Length : 0;
}

/// The layout of the fields of \p V, if it is to be a structure load.
static std::optional<VectorLayout> loadedFields(Translator &T,
                                                const llvm::Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || I->use_empty())
    return std::nullopt;
  unsigned Factor = splitFactor(I, I->user_back());
  if (!Factor || I->hasNUsesOrMore(MaxUsers + 1) ||
      !isStructureAccess(*I, Factor) ||
      llvm::any_of(I->users(), [&](const llvm::User *U) {
        return splitFactor(I, U) != Factor;
      }))
    return std::nullopt;
  return fieldLayout(T, shapeOf(I), Factor, llvm::isa<llvm::CallBase>(I));
}

/// The number of fields that \p V weaves, or 0. Those of a shuffle start at the
/// lanes \p Starts of its operands.
static unsigned weaveFactor(const llvm::Value *V,
                            SmallVectorImpl<unsigned> &Starts) {
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
  if (!Shuffle)
    return interleaveFactor(V);
  VectorShape Source = shapeOf(Shuffle->getOperand(0));
  for (unsigned Factor = 2; !Source.Scalable && Factor <= 4; ++Factor)
    if (ShuffleVectorInst::isInterleaveMask(Shuffle->getShuffleMask(), Factor,
                                            2 * Source.Count, Starts))
      return Factor;
  return 0;
}

/// The layout of the fields of \p V, if only structure stores are to use it.
static std::optional<VectorLayout>
storedFields(Translator &T, const llvm::Value *V,
             SmallVectorImpl<unsigned> &Starts) {
  if (!llvm::isa<ShuffleVectorInst, llvm::CallBase>(V) ||
      V->hasNUsesOrMore(MaxUsers + 1))
    return std::nullopt;
  bool IsMasked = false;
  for (const llvm::Use &U : V->uses()) {
    bool IsPlain = llvm::isa<llvm::StoreInst>(U.getUser());
    if (U.getOperandNo() ||
        (!IsPlain && intrinsicOf(U.getUser()) != Intrinsic::masked_store))
      return std::nullopt;
    IsMasked |= !IsPlain;
  }
  unsigned Factor = weaveFactor(V, Starts);
  if (!Factor || !llvm::all_of(V->users(), [&](const llvm::User *U) {
        return isStructureAccess(*llvm::cast<Instruction>(U), Factor);
      }))
    return std::nullopt;
  // Within one register, a zip is shorter than moving fields into place.
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(V)) {
    unsigned Second = shapeOf(Shuffle->getOperand(0)).Count;
    bool InPlace = Starts[0] != Starts[1] && Starts[0] % Second == 0 &&
                   Starts[1] % Second == 0;
    if (Factor == 2 && !InPlace && canonicalLayout(T, shapeOf(V)).NumParts == 1)
      return std::nullopt;
  }
  return fieldLayout(T, shapeOf(V), Factor, IsMasked);
}

/// The predicates for \p I, whose mask is operand \p MaskIndex if it has one.
static Vec activeStructures(Translator &T, const VectorLayout &L,
                            const Instruction &I, unsigned MaskIndex) {
  if (llvm::isa<llvm::CallBase>(I))
    return activeLanes(
        T, L,
        operand(
            T,
            llvm::cast<Instruction>(I.getOperand(MaskIndex))->getOperand(0)));
  return mapParts(L, [&](unsigned N) {
    return isSve(L.Part) ? usedLanes(T, L, N) : Value();
  });
}

static Value structureAddress(Translator &T, const VectorLayout &L,
                              unsigned Factor, Value Base, unsigned I) {
  return T.add(Base,
               scaled(T, L, uint64_t(I) * Factor * L.PartLanes * laneBytes(L)));
}

bool vec::loadStructures(Translator &T, const Instruction &I, Value Address) {
  std::optional<VectorLayout> L = loadedFields(T, &I);
  if (!L)
    return false;
  unsigned Factor = shapeOf(&I).Count / L->Count;
  Vec Active = activeStructures(T, *L, I, 1);
  SmallVector<Value, 8> Parts(Factor * L->NumParts);
  for (unsigned N = 0; N != L->NumParts; ++N) {
    Value Loaded = loadWoven(T, L->Part, Factor, Active[N],
                             structureAddress(T, *L, Factor, Address, N));
    for (unsigned Field = 0; Field != Factor; ++Field)
      Parts[Field * L->NumParts + N] = Loaded.result(Field);
  }
  // Complex arithmetic may want the lanes as they lie. One load will be dead.
  if (Factor == 2 && !L->isInteger() && llvm::isa<llvm::LoadInst>(I)) {
    VectorAccess From{{Address, llvm::cast<llvm::LoadInst>(I).getAlign()}};
    VectorLayout Whole = canonicalLayout(T, shapeOf(&I));
    Parts.append(canonical(T, load(T, Whole, From)).Parts);
  }
  T.set(&I, Parts);
  return true;
}

bool vec::storeStructures(Translator &T, const Instruction &I, Value Address) {
  SmallVector<unsigned, 4> Starts;
  std::optional<VectorLayout> L = storedFields(T, I.getOperand(0), Starts);
  // A weave that was left to its stores has no value.
  if (!L || !T.F.is(T.get(I.getOperand(0)), Op::Undef))
    return false;
  const auto &Weave = *llvm::cast<Instruction>(I.getOperand(0));
  unsigned Factor = shapeOf(&Weave).Count / L->Count;
  Fields Sources;
  for (unsigned N = 0; N != Factor; ++N) {
    Vec Field = llvm::isa<ShuffleVectorInst>(Weave)
                    ? shuffle(T,
                              {operand(T, Weave.getOperand(0)),
                               operand(T, Weave.getOperand(1))},
                              laneSequence(Starts[N], L->Count))
                    : operand(T, Weave.getOperand(N));
    Sources.push_back(relayout(T, Field, L->Part));
  }
  Vec Active = activeStructures(T, *L, I, 2);
  for (unsigned N = 0; N != L->NumParts; ++N)
    storeWoven(T, Sources, N, Active[N],
               structureAddress(T, *L, Factor, Address, N));
  return true;
}

/// Whether \p I is a woven mask that only structure accesses use.
static bool isAbsorbedMask(Translator &T, const Instruction &I) {
  SmallVector<unsigned, 4> Starts;
  return shapeOf(&I).isMask() && interleaveFactor(&I) &&
         !I.hasNUsesOrMore(MaxUsers + 1) &&
         llvm::all_of(I.users(), [&](const llvm::User *U) {
           if (intrinsicOf(U) == Intrinsic::masked_store)
             return storedFields(T, U->getOperand(0), Starts).has_value();
           return intrinsicOf(U) == Intrinsic::masked_load &&
                  loadedFields(T, U);
         });
}

/// The weave \p I, if complex arithmetic gives it without any permute.
static std::optional<Vec> wovenAlready(Translator &T, const Instruction &I) {
  // The mask of a structure store is never woven.
  if (!I.getType()->isFPOrFPVectorTy() ||
      llvm::any_of(I.users(), [](const llvm::User *U) {
        return intrinsicOf(U) == Intrinsic::masked_store;
      }))
    return std::nullopt;
  auto Parts = complexArithmetic(T, I, [&](const llvm::Value *V) {
    std::optional<VectorLayout> L = loadedFields(T, V);
    return L ? T.parts(V).drop_front(2 * L->NumParts) : T.canonicalParts(V);
  });
  if (Parts.empty())
    return std::nullopt;
  return Vec(canonicalLayout(T, shapeOf(&I)), Parts);
}

std::optional<Fields> vec::foldIntoStructures(Translator &T,
                                              const Instruction &I) {
  const llvm::Value *Source = I.getOperand(0), *Squared = squaredLoad(Source);
  const llvm::Value *Whole = Squared ? Squared : Source;
  if (std::optional<VectorLayout> L = loadedFields(T, Whole)) {
    unsigned Factor = shapeOf(Whole).Count / L->Count;
    const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
    Fields Result;
    for (unsigned N = 0; N != Factor; ++N)
      if (!Shuffle || stridedField(*Shuffle, Factor) == int(N))
        Result.push_back(canonical(
            T, {*L, T.parts(Whole).slice(N * L->NumParts, L->NumParts)}));
    if (Squared)
      Result.front() = square(T, Source, Result.front());
    return Result;
  }
  if (std::optional<Vec> Woven = wovenAlready(T, I))
    return Fields{*Woven};
  SmallVector<unsigned, 4> Starts;
  if (!I.getType()->isStructTy() &&
      (storedFields(T, &I, Starts) || isAbsorbedMask(T, I)))
    return Fields{undefVector(T, canonicalLayout(T, shapeOf(&I)))};
  return std::nullopt;
}

bool vec::isSquareOfStructures(Translator &T, const Instruction &I) {
  const llvm::Value *Load = squaredLoad(&I);
  return Load && loadedFields(T, Load);
}
