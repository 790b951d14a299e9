//===- LaneMath.cpp - Math.h's operations on whole vectors ----------------===//
//
// Brings the operands and results of an operation to registers with the same
// lanes, and lowers it on each. Where element sizes differ, the widest sets the
// container: SVE holds narrower floats unpacked, and Neon takes them in slices.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "riffle/Translate/Math.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using namespace riffle::vec;
using llvm::Instruction;

SmallVector<VectorShape, 2> vec::resultShapes(const Instruction &I) {
  if (!I.getType()->isStructTy())
    return {shapeOf(&I)};
  SmallVector<VectorShape, 2> Shapes;
  for (llvm::Type *Member : I.getType()->subtypes())
    Shapes.push_back(VectorShape::of(Member));
  return Shapes;
}

namespace {

class LaneMath {
public:
  LaneMath(Translator &T, const Instruction &I);
  Fields run();

private:
  Fields byLanes();
  Fields byParts();
  Fields bySlices();
  Fields inRegisters();
  Fields throughSingles();
  Vec saturatedInSteps();
  bool saturatesInSteps() const;
  Vec converted(const Vec &V, VectorShape To) const;
  void findWidest();
  bool prefersScalars() const;
  Ty partFor(VectorShape S) const;
  bool givesMask() const;
  void lower(ArrayRef<Ty> Types, ArrayRef<Value> Vectors,
             SmallVectorImpl<Value> &Out);

  Translator &T;
  const Instruction &I;
  unsigned NumOperands;
  SmallVector<Vec, 3> Sources;
  SmallVector<VectorShape, 2> Results;
  /// The layout of the widest elements.
  VectorLayout Widest;
  /// This is a step before or after I, from one kind of float to another.
  bool OnlyConverts = false;
  /// The operands came a lane to a general register, and the result does too.
  bool StaysInScalars = false;
};

} // namespace

LaneMath::LaneMath(Translator &T, const Instruction &I)
    : T(T), I(I), NumOperands(numMathOperands(I)), Results(resultShapes(I)) {
  for (unsigned N = 0; N != NumOperands; ++N)
    if (I.getOperand(N)->getType()->isVectorTy())
      Sources.push_back(operandAsGiven(T, I.getOperand(N)));
  // Moving three operands to vector registers costs more than it saves.
  StaysInScalars = Sources.size() == 3 && llvm::all_of(Sources, [](auto &V) {
                     return isScalar(V.Part) && V.isInteger() && V.Count <= 3;
                   });
  for (Vec &V : Sources)
    if (isScalar(V.Part) && V.Count > 1 && !StaysInScalars)
      V = canonical(T, V);
  findWidest();
}

void LaneMath::findWidest() {
  VectorShape S = Results.front();
  for (const Vec &V : Sources)
    if (V.Bits > S.Bits)
      S = V;
  if (Results.back().Bits > S.Bits)
    S = Results.back();
  Widest = canonicalLayout(T, S.withBits(std::max(S.Bits, 8U)));

  // Integers that all came in the same kind of register can stay there.
  const Vec &First = Sources.front();
  auto isLikeFirst = [&](const Vec &V) {
    bool IsUniform = T.F.is(V[0], Op::Const) && llvm::all_equal(V.Parts);
    return (V.Part == First.Part || IsUniform) && V.shape() == Results.front();
  };
  // With a register for each lane, that pays only for cheap operations.
  bool Pays = First.PartLanes > 1 || Sources.size() == 2;
  if (First.isInteger() && !First.isMask() && Pays &&
      (isNeon(First.Part) || travelsPacked(First)) &&
      llvm::all_of(Sources, isLikeFirst) &&
      !mathNeedsLanes(T, I, shape(First.Part)))
    Widest = layoutIn(T, First, First.Part);
  else
    for (Vec &V : Sources)
      V = travelsPacked(V) ? canonical(T, V) : joinPieces(T, V);
}

/// Lowers one lane or register, given the parts that stand for vector operands.
void LaneMath::lower(ArrayRef<Ty> Types, ArrayRef<Value> Vectors,
                     SmallVectorImpl<Value> &Out) {
  if (OnlyConverts)
    return Out.push_back(convertFloat(T, Vectors[0], Types[0]));
  if (NumOperands == Sources.size())
    return lowerMath(T, I, Types, Vectors, Out);
  SmallVector<Value, 4> Operands(Vectors);
  for (unsigned N = Sources.size(); N != NumOperands; ++N)
    llvm::append_range(Operands, T.parts(I.getOperand(N)));
  lowerMath(T, I, Types, Operands, Out);
}

Fields LaneMath::byLanes() {
  SmallVector<Ty, 2> Types;
  for (VectorShape S : Results)
    Types.append(partsPerLane(S), laneType(S));
  auto Compute = [&](ArrayRef<Lane> Lanes) {
    SmallVector<Value, 4> Operands;
    for (const Lane &Scalar : Lanes)
      Operands.append(Scalar);
    Lane Result;
    lower(Types, Operands, Result);
    if (Results.front().isMask())
      Result[0] = T.bitAnd(Result[0], 1);
    return Result;
  };
  for (Vec &V : Sources)
    if (isNeon(V.Part) && !V.isMask())
      V = canonical(T, V);
  // The test of one lane is also best left as the scalar that it is.
  if (!StaysInScalars && (!givesMask() || Widest.Scalable || Widest.Count != 1))
    return mapLanes(T, Results, Sources, Compute);
  Vec Result(layoutIn(T, Results.front(), Types.front()));
  for (unsigned N = 0; N != Widest.Count; ++N) {
    SmallVector<Lane, 3> Scalars;
    for (const Vec &V : Sources)
      Scalars.push_back(LaneArray(T, V).get(T.i64(N)));
    Result.Parts.append(Compute(Scalars));
  }
  return {Result};
}

/// The register for lanes of \p S, in Widest's containers if they can be.
Ty LaneMath::partFor(VectorShape S) const {
  if (S.isInteger())
    return Widest.Part;
  if (isSve(Widest.Part))
    return sveType(S, Widest.container());
  return neonType(S.Kind, S.Bits, S.Bits * Widest.PartLanes);
}

/// Whether an i1 result is that of a test, and not a converted number.
bool LaneMath::givesMask() const {
  if (!Results.front().isMask())
    return false;
  const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I);
  unsigned ID = Call ? Call->getIntrinsicID() : 0;
  return llvm::isa<llvm::FCmpInst>(I) || ID == llvm::Intrinsic::is_fpclass ||
         ID == llvm::Intrinsic::experimental_constrained_fcmp ||
         ID == llvm::Intrinsic::experimental_constrained_fcmps;
}

/// The Neon register for the integers \p S, with lanes that fill 64 bits.
static Ty shortestRegister(VectorShape S) {
  unsigned Lanes = S.Count == 1 ? 8 : std::bit_ceil(S.Count);
  unsigned Container = std::max(leastContainer(S.Bits), 64 / Lanes);
  return neonType(Element::Int, Container, Container * S.Count);
}

Fields LaneMath::byParts() {
  Extension How = I.getOpcode() == Instruction::SIToFP   ? Extension::Sign
                  : I.getOpcode() == Instruction::UIToFP ? Extension::Zero
                                                         : Extension::Any;
  // One Neon register converts from and to lanes of any width.
  bool Resizes = isNeon(Widest.Part) && Widest.NumParts == 1 &&
                 Sources.front().isInteger() != Results.front().isInteger();
  for (Vec &V : Sources)
    if (V.isMask())
      V = castIntegers(T, V, Widest, How);
    else if (!Resizes || !V.isInteger() || !isNeon(V.Part) || V.NumParts != 1)
      V = relayout(T, V, partFor(V), How);
  bool Tests = givesMask();
  SmallVector<Ty, 2> Types;
  Fields Vectors;
  for (VectorShape S : Results) {
    Types.push_back(Tests                      ? maskType(Widest.Part)
                    : Resizes && S.isInteger() ? shortestRegister(S)
                                               : partFor(S));
    Vectors.emplace_back(layoutIn(T, S, Types.back()));
  }
  SmallVector<Value, 3> Operands, Registers;
  for (unsigned Part = 0; Part != Widest.NumParts; ++Part) {
    Operands.clear();
    Registers.clear();
    for (const Vec &V : Sources)
      Operands.push_back(V[Part]);
    lower(Types, Operands, Registers);
    for (auto [V, Register] : llvm::zip(Vectors, Registers))
      V.Parts.push_back(Register);
  }
  for (Vec &V : Vectors)
    if (!Tests && V.isMask())
      V = lowBits(T, V);
    else if (!Tests && !(isNeon(V.Part) && V.isInteger()) && !travelsPacked(V))
      V = canonical(T, V);
    else if (!Tests && V.NumParts > 1 && V.PartLanes > 1)
      V = relayout(T, V,
                   V.Count * V.Bits < 64 ? shortestRegister(V)
                                         : canonicalLayout(T, V).Part);
  return Vectors;
}

/// Neon has no unpacked floats, so each wide register is a vector of its own.
Fields LaneMath::bySlices() {
  SmallVector<Fields, 2> Slices(Results.size(), Fields(Widest.NumParts));
  for (Vec &V : Sources)
    if (!V.isMask())
      V = canonical(T, V);
  // Widening from the top lets the lowest part take its source's register.
  bool Widens = Results.front().Bits > Sources.front().Bits;
  for (unsigned N = 0; N != Widest.NumParts; ++N) {
    unsigned Part = Widens ? Widest.NumParts - 1 - N : N;
    LaneMath Slice = *this;
    unsigned Count = Widest.lanesIn(Part);
    Slice.Widest = layoutIn(T, Widest.withCount(Count), Widest.Part);
    for (Vec &V : Slice.Sources)
      V = subvector(T, V, V.withCount(Count), Part * Widest.PartLanes);
    for (VectorShape &S : Slice.Results)
      S.Count = Count;
    for (auto [Pieces, V] : llvm::zip(Slices, Slice.byParts()))
      Pieces[Part] = V.isMask() ? V : canonical(T, V);
  }
  Fields Vectors;
  for (const Fields &Pieces : Slices)
    Vectors.push_back(concatenate(T, Pieces));
  return Vectors;
}

Fields LaneMath::inRegisters() {
  auto isNarrowFloat = [&](VectorShape S) {
    return !S.isInteger() && S.Bits < Widest.container();
  };
  if (isNeon(Widest.Part) && Widest.NumParts > 1 &&
      (llvm::any_of(Sources, isNarrowFloat) ||
       llvm::any_of(Results, isNarrowFloat)))
    return bySlices();
  return byParts();
}

Vec LaneMath::converted(const Vec &V, VectorShape To) const {
  LaneMath Step = *this;
  Step.OnlyConverts = true;
  Step.Sources = {V};
  Step.Results = {To};
  Step.findWidest();
  return Step.inRegisters().front();
}

/// Between 16-bit floats and 64-bit lanes, Neon takes two steps. Taking each on
/// the whole vector keeps the registers full.
Fields LaneMath::throughSingles() {
  VectorShape Result = Results.front();
  VectorShape Singles{Element::Float, false, 32, Result.Count};
  if (Sources.front().Bits == 16) {
    Sources.front() = converted(Sources.front(), Singles);
    return inRegisters();
  }
  Results.front() = Singles;
  return {converted(inRegisters().front(), Result)};
}

/// Whether this is a saturating conversion of several Neon registers, whose
/// lanes can saturate as they narrow and so need no clamp.
bool LaneMath::saturatesInSteps() const {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&I);
  unsigned From = Sources.front().Bits, To = Results.front().Bits;
  return Call && isNeon(Widest.Part) && Widest.NumParts > 1 && From >= 32 &&
         To < From && To == leastContainer(To) &&
         (Call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat ||
          Call->getIntrinsicID() == llvm::Intrinsic::fptoui_sat);
}

Vec LaneMath::saturatedInSteps() {
  bool Signed = llvm::cast<llvm::CallBase>(I).getIntrinsicID() ==
                llvm::Intrinsic::fptosi_sat;
  Vec Floats = canonical(T, Sources.front());
  VectorLayout Wide = layoutIn(T, Results.front().withBits(Floats.Bits),
                               integerType(Floats.Part));
  Vec Integers = mapParts(Wide, [&](unsigned Part) {
    return T.node(Signed ? Op::FToS : Op::FToU, Wide.Part, Floats[Part]);
  });
  return narrowSaturating(T, Integers, Results.front().Bits, Signed);
}

/// Whether this is a vector of one lane, and scalar instructions do better.
bool LaneMath::prefersScalars() const {
  const Vec &First = Sources.front();
  if (!isNeon(Widest.Part) || First.Count != 1)
    return false;
  VectorShape Result = Results.front();
  // A Neon compare gives the lane of ones that these users want.
  if (First.Bits >= 32 && llvm::isa<llvm::FCmpInst>(I) &&
      llvm::all_of(I.users(), llvm::IsaPred<llvm::SExtInst, llvm::SelectInst,
                                            llvm::BinaryOperator>))
    return false;
  if (First.Bits == Result.Bits)
    return First.Bits == 16 && !First.isInteger() &&
           (First.Kind == Element::BFloat || !T.has(Feature::FullFP16) ||
            !Result.isInteger());
  return !First.isInteger() || Result.Bits >= 4 * First.Bits ||
         Result.Kind == Element::BFloat ||
         (First.Bits == 8 && !T.has(Feature::FullFP16));
}

Fields LaneMath::run() {
  if (!Widest.isVectorized() || StaysInScalars || prefersScalars() ||
      mathNeedsLanes(T, I, shape(Widest.Part)))
    return byLanes();
  if (saturatesInSteps())
    return {saturatedInSteps()};
  auto isShortFloat = [](VectorShape S) {
    return !S.isInteger() && S.Bits == 16;
  };
  if (isNeon(Widest.Part) && Widest.NumParts > 1 && Widest.container() == 64 &&
      Sources.size() + Results.size() == 2 &&
      (isShortFloat(Sources.front()) || isShortFloat(Results.front())) &&
      !isStrictMath(I))
    return throughSingles();
  return inRegisters();
}

Fields vec::mathLanes(Translator &T, const Instruction &I) {
  return LaneMath(T, I).run();
}
