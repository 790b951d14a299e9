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
#include "llvm/IR/Intrinsics.h"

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
  Ty partFor(VectorShape S) const;
  bool givesMask() const;
  void lower(ArrayRef<Ty> Types, ArrayRef<Value> Vectors,
             SmallVectorImpl<Value> &Out);

  Translator &T;
  const Instruction &I;
  unsigned NumOperands;
  SmallVector<Vec, 3> Sources;
  SmallVector<VectorShape, 2> Results;
  /// The canonical layout of the widest elements.
  VectorLayout Widest;
};

} // namespace

LaneMath::LaneMath(Translator &T, const Instruction &I)
    : T(T), I(I), NumOperands(numMathOperands(I)), Results(resultShapes(I)) {
  VectorShape S = Results.front();
  for (unsigned N = 0; N != NumOperands; ++N)
    if (I.getOperand(N)->getType()->isVectorTy())
      if (Sources.emplace_back(operand(T, I.getOperand(N))).Bits > S.Bits)
        S = Sources.back();
  if (Results.back().Bits > S.Bits)
    S = Results.back();
  Widest = canonicalLayout(T, S.withBits(std::max(S.Bits, 8U)));
}

/// Lowers one lane or register, given the parts that stand for vector operands.
void LaneMath::lower(ArrayRef<Ty> Types, ArrayRef<Value> Vectors,
                     SmallVectorImpl<Value> &Out) {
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
  return mapLanes(T, Results, Sources, [&](ArrayRef<Lane> Lanes) {
    SmallVector<Value, 4> Operands;
    for (const Lane &Scalar : Lanes)
      Operands.append(Scalar);
    Lane Result;
    lower(Types, Operands, Result);
    if (Results.front().isMask())
      Result[0] = T.bitAnd(Result[0], 1);
    return Result;
  });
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

Fields LaneMath::byParts() {
  Extension How = I.getOpcode() == Instruction::SIToFP   ? Extension::Sign
                  : I.getOpcode() == Instruction::UIToFP ? Extension::Zero
                                                         : Extension::Any;
  for (Vec &V : Sources)
    V = V.isMask() ? castIntegers(T, V, Widest, How)
                   : relayout(T, V, partFor(V), How);
  bool Tests = givesMask();
  SmallVector<Ty, 2> Types;
  Fields Vectors;
  for (VectorShape S : Results) {
    Types.push_back(Tests ? maskType(Widest.Part) : partFor(S));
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
    if (!Tests)
      V = V.isMask() ? lowBits(T, V) : canonical(T, V);
  return Vectors;
}

/// Neon has no unpacked floats, so each wide register is a vector of its own.
Fields LaneMath::bySlices() {
  SmallVector<Fields, 2> Slices(Results.size());
  for (unsigned Part = 0; Part != Widest.NumParts; ++Part) {
    LaneMath Slice = *this;
    unsigned Count = Widest.lanesIn(Part);
    Slice.Widest = layoutIn(T, Widest.withCount(Count), Widest.Part);
    for (Vec &V : Slice.Sources)
      V = subvector(T, V, V.withCount(Count), Part * Widest.PartLanes);
    for (VectorShape &S : Slice.Results)
      S.Count = Count;
    for (auto [Pieces, V] : llvm::zip(Slices, Slice.byParts()))
      Pieces.push_back(V);
  }
  Fields Vectors;
  for (const Fields &Pieces : Slices)
    Vectors.push_back(concatenate(T, Pieces));
  return Vectors;
}

Fields LaneMath::run() {
  if (!Widest.isVectorized() || mathNeedsLanes(T, I, shape(Widest.Part)))
    return byLanes();
  auto isNarrowFloat = [&](VectorShape S) {
    return !S.isInteger() && S.Bits < Widest.container();
  };
  if (isNeon(Widest.Part) && Widest.NumParts > 1 &&
      (llvm::any_of(Sources, isNarrowFloat) ||
       llvm::any_of(Results, isNarrowFloat)))
    return bySlices();
  return byParts();
}

Fields vec::mathLanes(Translator &T, const Instruction &I) {
  return LaneMath(T, I).run();
}
