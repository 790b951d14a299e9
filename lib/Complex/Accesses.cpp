//===- Accesses.cpp - The loads and stores of a loop ----------------------===//

#include "Accesses.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace riffle::cplx {

/// The test for overlap compares each store with each other access.
static constexpr size_t MaxPairs = 1024;

void Accesses::requireDialects(DialectRegistry &Registry) {
  Registry.insert<LLVM::LLVMDialect, memref::MemRefDialect>();
}

VectorType vectorLike(Expr Like, Type Element) {
  return cast<VectorType>(Like.type()).clone(Element);
}

Expr splat(Expr Scalar, Expr Like) {
  return Scalar.emitter().op("vector.broadcast", Scalar,
                             vectorLike(Like, Scalar.type()));
}

Int laneCount(Expr Like) {
  Emitter &E = Like.emitter();
  return E.op("vector.vscale", {}, E.getIndexType()) *
         E.index(cast<VectorType>(Like.type()).getDimSize(0));
}

Int laneNumbers(Expr Like) {
  Emitter &E = Like.emitter();
  return E.op("vector.step", {}, vectorLike(Like, E.getIndexType()));
}

/// The type that an element, or each part of one, has in memory.
static Type storedType(Type Element) {
  if (auto Complex = dyn_cast<ComplexType>(Element))
    return Complex.getElementType();
  if (Element.isIndex() || Element.isInteger(1))
    return IntegerType::get(Element.getContext(), Element.isIndex() ? 64 : 8);
  return Element;
}

static unsigned partCount(Type Element) {
  return isa<ComplexType>(Element) ? 2 : 1;
}

Expr Accesses::invariant(Value V) {
  if (!Loop->isAncestor(V.getParentBlock()->getParentOp()))
    return E.of(V);
  Operation *Op = V.getDefiningOp();
  if (!Op || Op->getNumRegions() || !isPure(Op))
    return {};
  if (auto Known = Invariants.find(V); Known != Invariants.end())
    return Known->second;

  IRMapping Operands;
  for (Value Operand : Op->getOperands()) {
    Expr Hoisted = invariant(Operand);
    if (Hoisted.isNull())
      return Invariants[V] = Expr();
    Operands.map(Operand, Hoisted.value());
  }
  E.clone(*Op, Operands);
  return Invariants[V] = E.of(Operands.lookup(V));
}

/// The first value of the index \p V and its growth in each iteration. Null
/// if it does not grow evenly.
std::pair<Int, Int> Accesses::startAndStep(Value V) {
  if (Expr Fixed = invariant(V); !Fixed.isNull())
    return {Fixed, E.index(0)};
  auto For = cast<scf::ForOp>(Loop);
  Operation *Op = V.getDefiningOp();
  // The counter never wraps, as arithmetic on a narrow one might.
  bool IsCast = Op && isa<arith::IndexCastOp>(Op);
  if ((IsCast ? Op->getOperand(0) : V) == For.getInductionVar())
    return {convert(E.of(For.getLowerBound()), V.getType()),
            convert(E.of(For.getStep()), V.getType())};
  if (!isa_and_nonnull<arith::AddIOp, arith::SubIOp, arith::MulIOp>(Op))
    return {};
  if (!Progressions.contains(V)) {
    std::pair<Int, Int> Progression = combine(Op);
    Progressions[V] = Progression;
  }
  return Progressions[V];
}

std::pair<Int, Int> Accesses::combine(Operation *Op) {
  auto [A, StepA] = startAndStep(Op->getOperand(0));
  auto [B, StepB] = startAndStep(Op->getOperand(1));
  if (A.isNull() || B.isNull())
    return {};
  if (isa<arith::AddIOp>(Op))
    return {A + B, StepA + StepB};
  if (isa<arith::SubIOp>(Op))
    return {A - B, StepA - StepB};
  if (StepA.asInteger() != 0 && StepB.asInteger() != 0)
    return {};
  return {A * B, A * StepB + B * StepA};
}

static bool hasVectorForm(MemRefType Ty) {
  Type Stored = storedType(Ty.getElementType());
  return Ty.isStrided() && !Ty.getMemorySpace() &&
         (Stored.isSignlessInteger() || isa<FloatType>(Stored)) &&
         llvm::is_contained({8u, 16u, 32u, 64u},
                            Stored.getIntOrFloatBitWidth());
}

LogicalResult Accesses::describe(Operation *Op, Value MemRef,
                                 ValueRange Indices) {
  auto Ty = cast<MemRefType>(MemRef.getType());
  Expr Hoisted = invariant(MemRef);
  if (Hoisted.isNull() || !hasVectorForm(Ty))
    return failure();

  Access &A = All[Op];
  A.IsStore = isa<memref::StoreOp>(Op);
  A.Element = Ty.getElementType();
  A.Size =
      partCount(A.Element) * storedType(A.Element).getIntOrFloatBitWidth() / 8;
  A.Indices = Indices;
  auto Layout = memref::ExtractStridedMetadataOp::create(E, Hoisted.value());
  A.Origin = E.op("memref.extract_aligned_pointer_as_index", Hoisted,
                  E.getIndexType()) +
             E.of(Value(Layout.getOffset())) * double(A.Size);
  A.Sizes = E.of(Layout.getSizes());
  for (auto [Static, Dynamic] :
       llvm::zip(Ty.getStridesAndOffset().first, Layout.getStrides()))
    A.Strides.push_back((ShapedType::isStatic(Static) ? E.index(Static)
                                                      : E.of(Value(Dynamic))) *
                        double(A.Size));

  Int Start = A.Origin, Stride = E.index(0);
  for (auto [Index, Distance] : llvm::zip(Indices, A.Strides)) {
    auto [First, Step] = startAndStep(Index);
    if (First.isNull())
      return failure(A.IsStore);
    Start = Start + First * Distance;
    Stride = Stride + Step * Distance;
  }
  A.Start = Start;
  A.Stride = Stride;
  return failure(A.IsStore && Stride.asInteger() == 0);
}

LogicalResult Accesses::analyze() {
  size_t Stores = 0;
  WalkResult Walk = Loop->walk([&](Operation *Op) -> WalkResult {
    if (auto Load = dyn_cast<memref::LoadOp>(Op))
      return describe(Op, Load.getMemRef(), Load.getIndices());
    if (auto Store = dyn_cast<memref::StoreOp>(Op)) {
      ++Stores;
      return describe(Op, Store.getMemRef(), Store.getIndices());
    }
    return success();
  });
  return success(!Walk.wasInterrupted() && Stores &&
                 Stores * All.size() <= MaxPairs);
}

/// The bytes that \p A may touch, as a half-open range.
std::pair<Int, Int> Accesses::extent(const Access &A, Int Count) {
  Int Low = A.isEven() ? A.Start : A.Origin;
  Int High = Low + double(A.Size);
  auto Reach = [&](Int Elements, Int Stride) {
    Low = Low + (Elements - 1) * min(Stride, E.index(0));
    High = High + (Elements - 1) * max(Stride, E.index(0));
  };
  if (A.isEven())
    Reach(Count, A.Stride);
  else
    for (auto [Elements, Stride] : llvm::zip(A.Sizes, A.Strides))
      Reach(Elements, Stride);
  return {Low, High};
}

Bool Accesses::areIndependent(Int Count) {
  SmallVector<std::pair<Int, Int>> Extents;
  for (auto &Entry : All)
    Extents.push_back(extent(Entry.second, Count));

  Bool Independent = E.constant(E.getI1Type(), 1);
  for (auto [I, First] : llvm::enumerate(All)) {
    const Access &A = First.second;
    if (A.IsStore)
      Independent = Independent & (A.Stride != 0);
    for (auto [J, Second] : llvm::enumerate(All.getArrayRef().take_front(I))) {
      const Access &B = Second.second;
      if (!A.IsStore && !B.IsStore)
        continue;
      Bool Safe = unsignedAtLeast(Extents[I].first, Extents[J].second) |
                  unsignedAtLeast(Extents[J].first, Extents[I].second);
      // An update in place stays in its own lane.
      if (A.isEven() && B.isEven())
        Safe = Safe | ((A.Start == B.Start) & (A.Stride == B.Stride));
      Independent = Independent & Safe;
    }
  }
  return Independent;
}

namespace {
/// Moves the active lanes of one access between registers and memory.
class Transfer {
public:
  Transfer(Type Element, Bool Active)
      : E(Active.emitter()), Active(Active), Stored(storedType(Element)),
        Count(partCount(Element)), Ty(vectorLike(Active, Stored)),
        Bytes(Stored.getIntOrFloatBitWidth() / 8) {}

  Expr pointerTo(Int Start, Iterations At) {
    Expr Pointer = toPointer(Start);
    for (Int Distance : {At.First, At.Offset}) {
      Int Index = convert(Distance * Count, E.getI64Type());
      Pointer = E.of(Value(LLVM::GEPOp::create(
          E, Pointer.type(), Stored, Pointer.value(), Index.value())));
    }
    return Pointer;
  }

  Exprs load(Expr Pointer) {
    Bool Mask = interleave(Exprs(Count, Active));
    VectorType Wide = vectorLike(Mask, Stored);
    Expr Loaded = E.op("llvm.intr.masked.load",
                       {Pointer, Mask, E.constant(Wide, 0)}, Wide, alignment());
    if (Count == 1)
      return {Loaded};
    OperationState Split(E.getLoc(), "vector.deinterleave", Loaded.value(),
                         {Ty, Ty});
    return E.of(E.OpBuilder::create(Split)->getResults());
  }

  void store(Expr Pointer, ArrayRef<Expr> Parts) {
    LLVM::MaskedStoreOp::create(E, interleave(Parts).value(), Pointer.value(),
                                interleave(Exprs(Count, Active)).value(),
                                Bytes);
  }

  Exprs gather(Int Addresses) {
    Exprs Parts;
    for (unsigned I = 0; I < Count; ++I)
      Parts.push_back(E.op("llvm.intr.masked.gather",
                           {toPointer(Addresses + I * Bytes), Active, zero()},
                           Ty, alignment()));
    return Parts;
  }

  void scatter(Int Addresses, ArrayRef<Expr> Parts) {
    for (unsigned I = 0; I < Count; ++I)
      LLVM::masked_scatter::create(E, Parts[I].value(),
                                   toPointer(Addresses + I * Bytes).value(),
                                   Active.value(), Bytes);
  }

  Expr zero() { return E.constant(Ty, 0); }

  Expr toMemory(Expr Lanes) {
    if (cast<VectorType>(Lanes.type()).getElementType().isInteger(1))
      return E.op("arith.extui", Lanes, Ty);
    return convert(Lanes, Ty);
  }

private:
  NamedAttribute alignment() {
    return E.getNamedAttr("alignment", E.getI32IntegerAttr(Bytes));
  }

  Expr toPointer(Int Address) {
    auto Like = [&](Type Element) -> Type {
      return isa<VectorType>(Address.type()) ? vectorLike(Address, Element)
                                             : Element;
    };
    return E.op("llvm.inttoptr", convert(Address, Like(E.getI64Type())),
                Like(LLVM::LLVMPointerType::get(E.getContext())));
  }

  Expr interleave(ArrayRef<Expr> Parts) {
    if (Parts.size() == 1)
      return Parts[0];
    auto Half = cast<VectorType>(Parts[0].type());
    return E.op("vector.interleave", Parts,
                VectorType::Builder(Half).setDim(0, 2 * Half.getDimSize(0)));
  }

  Emitter &E;
  Bool Active;
  Type Stored;
  unsigned Count;
  VectorType Ty;
  unsigned Bytes;
};
} // namespace

static Int addresses(Int Start, Int Stride, Iterations At, Expr Like) {
  return splat(Start + (At.First + At.Offset) * Stride, Like) +
         laneNumbers(Like) * splat(Stride, Like);
}

// A stride that is known only at run time takes one of the two ways; a known
// one leaves the other to be folded away.
Exprs Accesses::load(Operation *Load, Iterations At, Bool Active,
                     IndexLanes Lanes) {
  const Access &A = All[Load];
  Transfer T(A.Element, Active);
  Exprs Parts(partCount(A.Element), T.zero());
  if (A.isEven()) {
    Bool Dense = A.Stride == double(A.Size);
    Parts =
        E.when(Dense, [&] { return T.load(T.pointerTo(A.Start, At)); }, Parts);
    Parts = E.when(
        !Dense,
        [&] { return T.gather(addresses(A.Start, A.Stride, At, Active)); },
        Parts);
  } else {
    Int Addresses = splat(A.Origin, Active);
    for (auto [Index, Stride] : llvm::zip(A.Indices, A.Strides))
      Addresses = Addresses + Lanes(Index) * splat(Stride, Active);
    Parts = T.gather(Addresses);
  }
  if (Parts.size() == 1)
    Parts[0] = convert(Parts[0], vectorLike(Active, A.Element));
  return Parts;
}

void Accesses::store(Operation *Store, Iterations At, Bool Active,
                     ArrayRef<Expr> Parts) {
  const Access &A = All[Store];
  Transfer T(A.Element, Active);
  Exprs Stored =
      llvm::map_to_vector<4>(Parts, [&](Expr P) { return T.toMemory(P); });
  Bool Dense = A.Stride == double(A.Size);
  E.when(Dense, [&] {
    T.store(T.pointerTo(A.Start, At), Stored);
    return Exprs();
  });
  E.when(!Dense, [&] {
    T.scatter(addresses(A.Start, A.Stride, At, Active), Stored);
    return Exprs();
  });
}

} // namespace riffle::cplx
