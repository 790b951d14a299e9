//===- Speculation.cpp - Several vectors behind one test ------------------===//

#include "Speculation.h"
#include "Widen.h"

using namespace mlir;

namespace riffle::cplx {

/// Whether \p Op is an scf.if that leaves its results alone unless it is rare.
static bool isGuard(Operation &Op) {
  return Op.getName().getStringRef() == "scf.if" && Op.getNumResults() &&
         rareCondition(Op.getOperand(0)) &&
         Op.getRegion(1).front().without_terminator().empty();
}

std::optional<unsigned> Speculation::size(Operation *Loop) {
  unsigned Size = 0;
  bool Stored = false;
  for (Operation &Op : Loop->getRegion(0).front()) {
    StringRef Name = Op.getName().getStringRef();
    bool IsCall = Name == "func.call" ||
                  (Name.starts_with("math.") &&
                   !llvm::is_contained({"absf", "copysign", "fma", "sqrt"},
                                       Op.getName().stripDialect()));
    // A load must not overtake the store of its own iteration.
    if (IsCall || (Op.getNumRegions() && !isGuard(Op)) ||
        (Stored && Name == "memref.load"))
      return std::nullopt;
    Stored |= Name == "memref.store";
    Size += Name.starts_with("arith.") || Name.starts_with("math.") ||
            Name.starts_with("memref.");
  }
  return Size;
}

void Speculation::assumeFalse(Bool Lanes) {
  Rare = Rare.isNull() ? Lanes : Rare | Lanes;
}

void Speculation::assumeFinite(Real Lanes) {
  Operation *Op = Lanes.value().getDefiningOp();
  if (Sum.isNull()) {
    Sum = Lanes;
  } else if (Sum.type() != Lanes.type()) {
    assumeFalse(isInfiniteOrNaN(Lanes));
  } else if (Op && Op->getName().getStringRef() == "arith.mulf") {
    Exprs Factors = Lanes.emitter().of(Op->getOperands());
    Sum = fma(Factors[0], Factors[1], Sum);
  } else {
    Sum = Sum + Lanes;
  }
}

Bool Speculation::failed(Emitter &E) {
  if (!Sum.isNull())
    assumeFalse(isInfiniteOrNaN(Sum));
  return Rare.isNull() ? E.constant(E.getI1Type(), 0) : anyLane(Rare);
}

void Speculation::emitStores() const {
  for (const auto &Store : Stores)
    Store();
}

} // namespace riffle::cplx
