//===- Elements.cpp - Between vectors and scalars -------------------------===//
//
// Splats, step vectors, and reading and writing single lanes.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::dyn_cast;
namespace Intrinsic = llvm::Intrinsic;

const llvm::Value *vec::splatSource(const llvm::Value *V) {
  if (const auto *C = dyn_cast<llvm::Constant>(V))
    return C->getSplatValue(true);
  const auto *Shuffle = dyn_cast<llvm::ShuffleVectorInst>(V);
  if (!Shuffle ||
      llvm::any_of(Shuffle->getShuffleMask(), [](int M) { return M > 0; }))
    return nullptr;
  const auto *Insert =
      dyn_cast<llvm::InsertElementInst>(Shuffle->getOperand(0));
  const auto *Index =
      Insert ? dyn_cast<llvm::ConstantInt>(Insert->getOperand(2)) : nullptr;
  return Index && Index->isZero() ? Insert->getOperand(1) : nullptr;
}

Vec vec::undefVector(Translator &T, const VectorLayout &L) {
  return mapParts(L, [&](unsigned) { return T.undef(L.Part); });
}

/// \p Scalar as it lies in a lane of \p L.
static Value toLane(Translator &T, const VectorLayout &L, Value Scalar) {
  if (L.isMask() && isNeon(L.Part))
    return T.neg(T.extend(Scalar, 1, scalarType(L.Part), false));
  return T.bitcast(Scalar, scalarType(L.Part));
}

static Value fromLane(Translator &T, VectorShape S, Value Scalar) {
  Scalar = T.bitcast(Scalar, laneType(S));
  return S.isMask() ? T.bitAnd(Scalar, 1) : Scalar;
}

Vec vec::splatVector(Translator &T, const VectorLayout &L,
                     ArrayRef<Value> Scalar) {
  if (isScalar(L.Part))
    return mapParts(L, [&](unsigned I) { return Scalar[I % Scalar.size()]; });
  if (L.isExotic()) {
    LaneArray Lanes(T, L);
    forEachLane(T, L, [&](Value Index) { Lanes.set(Index, Scalar); });
    return Lanes.vector();
  }
  Value Bits = toLane(T, L, Scalar[0]), Part;
  if (std::optional<int64_t> C = T.F.constantOf(Bits))
    Part = T.constant(L.Part, isPredicate(L.Part) ? -(*C & 1) : *C);
  else if (T.F.is(Bits, Op::Undef))
    Part = T.undef(L.Part);
  else
    Part = T.node(Op::Splat, L.Part, Bits);
  return mapParts(L, [&](unsigned) { return Part; });
}

Vec vec::stepVector(Translator &T, const VectorLayout &L) {
  if (!L.Scalable) {
    SmallVector<Value, 16> Scalars;
    for (unsigned I = 0; I != L.Count; ++I)
      for (unsigned Word = 0; Word != partsPerLane(L); ++Word)
        Scalars.push_back(T.constant(laneType(L), Word ? 0 : I));
    return buildVector(T, L, Scalars);
  }
  if (L.isExotic()) {
    LaneArray Lanes(T, L);
    Lane Scalar(partsPerLane(L), T.i64(0));
    forEachLane(T, L, [&](Value Index) {
      Scalar[0] = Index;
      Lanes.set(Index, Scalar);
    });
    return Lanes.vector();
  }
  Value First = T.step(L.Part, 0, 1);
  return mapParts(L, [&](unsigned I) {
    if (!I)
      return First;
    Value Before = T.vscale(I * L.PartLanes, scalarType(L.Part));
    return T.add(First, T.splat(Before, L.Part));
  });
}

/// The register that has the constants among \p Scalars in their lanes.
static Value constantLanes(Translator &T, Ty Part, ArrayRef<Value> Scalars) {
  unsigned Bits = containerBits(Part);
  SmallVector<int64_t, 16> Numbers;
  std::optional<int64_t> Common;
  bool Uniform = true;
  for (Value Scalar : Scalars) {
    std::optional<int64_t> C = T.F.constantOf(Scalar);
    Numbers.push_back(llvm::SignExtend64(C.value_or(0), Bits));
    if (C && !Common)
      Common = Numbers.back();
    Uniform &= !C || Common == Numbers.back();
  }
  if (Uniform)
    return Common ? T.constant(Part, *Common) : T.undef(Part);

  // One index instruction, where its immediates reach.
  int64_t Stride = uint64_t(Numbers[1]) - Numbers[0];
  bool Linear = isSve(Part) && isInteger(Part) && llvm::isInt<5>(Numbers[0]) &&
                llvm::isInt<5>(Stride);
  for (unsigned I = 2; Linear && I != Numbers.size(); ++I)
    Linear = Numbers[I] == llvm::SignExtend64(Numbers[0] + I * Stride, Bits);
  if (Linear)
    return T.step(Part, Numbers[0], Stride);

  SmallVector<char, 64> Bytes;
  for (uint64_t N : Numbers)
    for (unsigned Shift = 0; Shift != Bits; Shift += 8)
      Bytes.push_back(char(N >> Shift));
  Bytes.resize(isNeon(Part) ? registerBits(Part) / 8
                            : llvm::alignTo(Bytes.size(), 16));
  return T.pooled(Part, {Bytes.data(), Bytes.size()});
}

static bool isKnown(const Function &F, Value Scalar) {
  return F.is(Scalar, Op::Const) || F.is(Scalar, Op::Undef);
}

static Value insertNeonLane(Translator &T, Value Register, Value Scalar,
                            unsigned Index) {
  Ty Part = T.type(Register);
  if (lanes(Part) == 1 || (!Index && T.F.is(Register, Op::Undef)))
    return T.bitcast(Scalar, Part);
  return T.node(Op::InsertLane, Part, {Register, Scalar, literal(Index)});
}

static Value buildRegister(Translator &T, Ty Part, ArrayRef<Value> Scalars) {
  if (llvm::all_of(Scalars, [&](Value S) { return isKnown(T.F, S); }))
    return constantLanes(T, Part, Scalars);
  if (Scalars.size() > 1 && llvm::all_equal(Scalars))
    return T.splat(Scalars[0], Part);
  if (isSve(Part)) {
    Value Register = T.bitcast(Scalars.back(), Part);
    for (Value Scalar : llvm::reverse(Scalars.drop_back()))
      Register =
          T.intrinsic(Intrinsic::aarch64_sve_insr, Part, {Register, Scalar});
    return Register;
  }
  Value Register = constantLanes(T, Part, Scalars);
  for (auto [Index, Scalar] : llvm::enumerate(Scalars))
    if (!isKnown(T.F, Scalar))
      Register = insertNeonLane(T, Register, Scalar, Index);
  return Register;
}

Vec vec::buildVector(Translator &T, const VectorLayout &L,
                     ArrayRef<Value> Scalars) {
  if (isScalar(L.Part))
    return {L, Scalars};
  if (isPredicate(L.Part) ||
      (L.isMask() &&
       !llvm::all_of(Scalars, [&](Value S) { return isKnown(T.F, S); }))) {
    VectorLayout Integers =
        layoutIn(T, L.withBits(L.container()), integerType(L.Part));
    return lowBits(T, buildVector(T, Integers, Scalars));
  }
  SmallVector<Value, 16> Lanes;
  for (Value Scalar : Scalars)
    Lanes.push_back(T.F.is(Scalar, Op::Undef) ? Scalar : toLane(T, L, Scalar));
  return mapParts(L, [&](unsigned I) {
    return buildRegister(T, L.Part,
                         ArrayRef(Lanes).slice(I * L.PartLanes, L.lanesIn(I)));
  });
}

/// The last lane of \p Register that \p Active has set.
static Value lastLane(Translator &T, Value Active, Value Register) {
  return T.intrinsic(Intrinsic::aarch64_sve_lastb, scalarType(T.type(Register)),
                     {Active, Register});
}

static Value extractSveLane(Translator &T, Value Register, Value Index) {
  Value UpTo = T.intrinsic(Intrinsic::aarch64_sve_whilels,
                           maskType(T.type(Register)), {T.i64(0), Index});
  return lastLane(T, UpTo, Register);
}

Value vec::extractLane(Translator &T, Value Register, unsigned Index) {
  Ty Part = T.type(Register), Scalar = scalarType(Part);
  switch (T.F.opcode(Register)) {
  case Op::Undef:
    return T.undef(Scalar);
  case Op::Const:
    return T.constant(Scalar, T.F[Register].Payload);
  case Op::Splat:
    return T.F.operand(Register, 0);
  default:
    break;
  }
  if (Index >= 4 * lanes(Part))
    return extractSveLane(T, Register, T.i64(Index));
  if (Index >= lanes(Part)) {
    Register = T.node(Op::SplatLane, Part, {Register, literal(Index)});
    Index = 0;
  }
  if (!Index && !isInteger(Part))
    return T.bitcast(Register, Scalar);
  return T.laneOf(Register, Index);
}

SmallVector<Value, 16> vec::scalarize(Translator &T, const Vec &V) {
  if (isScalar(V.Part))
    return {V.Parts.begin(), V.Parts.end()};
  Vec Data = V.isMask() ? maskToIntegers(T, V) : V;
  SmallVector<Value, 16> Scalars;
  for (unsigned I = 0; I != V.Count; ++I)
    Scalars.push_back(
        fromLane(T, V, extractLane(T, Data[I / V.PartLanes], I % V.PartLanes)));
  return Scalars;
}

/// Whether \p Index is one less than the number of lanes of \p S.
static bool isLastIndex(Translator &T, VectorShape S, Value Index) {
  if (T.F.is(Index, Op::ZExt))
    Index = T.F.operand(Index, 0);
  return S.Scalable && T.F.is(Index, Op::Add) &&
         T.F.isConst(T.F.operand(Index, 1), -1) &&
         T.F.operand(Index, 0) == T.vscale(S.Count, T.type(Index));
}

namespace {
struct Position {
  unsigned Part, Lane;
};
} // namespace

/// Where lane \p Index is, if that is the same at every vector length.
static std::optional<Position> locate(Translator &T, const VectorLayout &L,
                                      Value Index) {
  std::optional<int64_t> C = T.F.constantOf(Index);
  if (!C || (L.Scalable && L.isExotic()))
    return std::nullopt;
  const Subtarget &Target = T.F.Target;
  uint64_t N = *C, PerPart = L.PartLanes;
  if (L.Scalable) {
    bool Known = L.NumParts == 1 || Target.hasKnownLength();
    PerPart *= Known ? Target.MaxVScale : Target.MinVScale;
    if (!Known && N >= PerPart)
      return std::nullopt;
  }
  // A lane past the end is poison.
  if (N >= (L.Scalable ? PerPart * L.NumParts : L.Count))
    N = 0;
  return Position{unsigned(N / PerPart) * partsPerLane(L),
                  unsigned(N % PerPart)};
}

Lane vec::extractElement(Translator &T, const Vec &V, Value Index) {
  std::optional<Position> At = locate(T, V, Index);
  if (At && isScalar(V.Part))
    return Lane(ArrayRef(V.Parts).slice(At->Part, partsPerLane(V)));
  if (At && isPredicate(V.Part) && !At->Lane)
    return {firstLaneIsSet(T, V[At->Part])};
  if (V.isVectorized()) {
    Vec Data = V.isMask() ? maskToIntegers(T, V) : V;
    if (At)
      return {fromLane(T, V, extractLane(T, Data[At->Part], At->Lane))};
    if (T.F.is(Data[0], Op::Splat) && llvm::all_equal(Data.Parts))
      return {fromLane(T, V, extractLane(T, Data[0], 0))};
    if (isLastIndex(T, V, Index)) {
      unsigned Last = V.NumParts - 1;
      return {fromLane(T, V, lastLane(T, usedLanes(T, V, Last), Data[Last]))};
    }
    if (V.NumParts == 1 && T.has(Feature::SVE))
      return {fromLane(T, V, extractSveLane(T, inSve(T, Data)[0], Index))};
  }
  LaneArray Lanes(T, V, true);
  return Lanes.get(Lanes.clamp(Index));
}

/// \p Register, a part of \p L, with \p Scalar in lane \p Index.
static Value blendLane(Translator &T, const VectorLayout &L, Value Register,
                       Value Scalar, Value Index) {
  Value Splat = splatVector(T, L, Scalar)[0];
  if (T.F.is(Register, Op::Undef))
    return Splat;
  if (isScalable(L.Part) && T.F.isConst(Index, 0))
    return T.select(T.firstLanes(maskType(L.Part), 1), Splat, Register);
  VectorLayout Indices = layoutIn(
      T, L.withBits(L.container()).withCount(L.PartLanes), integerType(L.Part));
  Value Numbers =
      isNeon(L.Part) ? stepVector(T, Indices)[0] : T.step(Indices.Part, 0, 1);
  Value Wanted =
      T.compare(Predicate::ICMP_EQ, Numbers, splatVector(T, Indices, Index)[0]);
  return T.select(Wanted, Splat, Register);
}

Vec vec::insertElement(Translator &T, const Vec &V, ArrayRef<Value> Scalar,
                       Value Index) {
  std::optional<Position> At = locate(T, V, Index);
  Vec Result = V;
  if (!At) {
    if (V.isVectorized() && V.NumParts == 1) {
      Result.Parts[0] = blendLane(T, V, V[0], Scalar[0], Index);
      return Result;
    }
    LaneArray Lanes(T, V, true);
    Lanes.set(Lanes.clamp(Index), Scalar);
    return Lanes.vector();
  }
  Value &Part = Result.Parts[At->Part];
  if (isScalar(V.Part))
    llvm::copy(Scalar, &Part);
  else if (T.F.is(Part, Op::Undef) && T.F.is(Scalar[0], Op::Const))
    Part = splatVector(T, V, Scalar)[0];
  else if (isNeon(V.Part))
    Part = insertNeonLane(T, Part, toLane(T, V, Scalar[0]), At->Lane);
  else if (T.F.is(Part, Op::Undef) && !At->Lane && !V.isMask())
    Part = T.bitcast(Scalar[0], V.Part);
  else
    Part = blendLane(T, V, Part, Scalar[0], T.i64(At->Lane));
  return Result;
}

Lane vec::translateExtract(Translator &T, const llvm::Instruction &I) {
  const llvm::Value *Source = I.getOperand(0);
  if (llvm::isa<llvm::UndefValue>(I.getOperand(1)))
    return Lane(T.parts(llvm::PoisonValue::get(I.getType())));
  Value Index = indexOperand(T, I.getOperand(1));
  // Look through the last few insertions.
  for (unsigned Step = 0; Step != 4; ++Step) {
    const auto *Insert = dyn_cast<llvm::InsertElementInst>(Source);
    if (!Insert)
      break;
    Value Place = indexOperand(T, Insert->getOperand(2));
    if (Place == Index)
      return Lane(T.parts(Insert->getOperand(1)));
    if (!T.F.is(Place, Op::Const) || !T.F.is(Index, Op::Const))
      break;
    Source = Insert->getOperand(0);
  }
  return extractElement(T, operand(T, Source), Index);
}

Vec vec::translateInsert(Translator &T, const llvm::Instruction &I) {
  Vec V = operand(T, I.getOperand(0));
  const auto *Extract = dyn_cast<llvm::ExtractElementInst>(I.getOperand(1));
  if (Extract && Extract->getVectorOperand() == I.getOperand(0) &&
      Extract->getIndexOperand() == I.getOperand(2))
    return V;
  return insertElement(T, V, T.parts(I.getOperand(1)),
                       indexOperand(T, I.getOperand(2)));
}
