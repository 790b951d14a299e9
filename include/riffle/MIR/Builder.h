//===- Builder.h - Create nodes ---------------------------------*- C++ -*-===//
//
// Appends nodes to a block, or inserts them before a node. The named methods
// fold constants and identities and work on every register type for which
// their operation has patterns. A repeated pure node is usually shared.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_BUILDER_H
#define RIFFLE_MIR_BUILDER_H

#include "riffle/MIR/Function.h"
#include "llvm/IR/InstrTypes.h"

namespace riffle {

using Predicate = llvm::CmpInst::Predicate;

/// A condition on a node of type Flags.
struct Condition {
  Cond Code;
  Value Flags;

  Condition operator!() const { return {invert(Code), Flags}; }
};

class Builder {
public:
  explicit Builder(Function &F) : F(F) {}

  Function &F;

  void appendTo(BlockId B);
  /// New nodes go just before \p V, and take its source and epoch.
  void insertBefore(Value V);
  BlockId block() const { return Current; }
  /// Attributes the nodes that follow to \p I.
  void setSource(const llvm::Instruction *I) {
    Source = F.Sources.size();
    F.Sources.push_back(I);
  }

  bool has(Feature Wanted) const { return F.has(Wanted); }
  Ty type(Value V) const { return F.type(V); }

  /// Any operation, as given. A machine instruction takes MC's inputs in order:
  /// literals or constants for immediates, a value for each register of a
  /// tuple, and last its Flags node if it reads the flags. Machine instructions
  /// and intrinsics that read or write need Reads or Writes in \p Flags.
  Value node(Op O, Ty T, ArrayRef<Value> Inputs, unsigned Flags = 0);
  /// The same with any number of results; see Value::result.
  Value multiNode(Op O, ArrayRef<Ty> Types, ArrayRef<Value> Inputs,
                  unsigned Flags = 0);
  Value intrinsic(unsigned ID, Ty T, ArrayRef<Value> Inputs,
                  unsigned Flags = 0) {
    return node(intrinsicOp(ID), T, Inputs, Flags);
  }
  /// An operation with a site, whose arrays are copied. If it ends the block,
  /// follow it with setEdges.
  Value site(Op O, Site S, ArrayRef<Ty> Types, ArrayRef<Value> Inputs);

  Value undef(Ty T) { return F.intern(Op::Undef, T, 0); }
  /// \p Bits in every lane.
  Value constant(Ty T, int64_t Bits);
  Value floatConstant(Ty T, double Number);
  Value i32(int64_t N) { return constant(Ty::i32, N); }
  Value i64(int64_t N) { return constant(Ty::i64, N); }
  /// The predicate with every lane of the SVE type \p T active.
  Value allTrue(Ty T) { return F.intern(Op::Const, maskType(T), -1); }
  /// The predicate whose first \p Count lanes are active. \p T must have that
  /// many at the function's least vector length.
  Value firstLanes(Ty T, unsigned Count);
  Value vscale(int64_t Multiple, Ty T = Ty::i64);
  /// The SVE vector whose lane i is \p Base + i * \p Stride.
  Value step(Ty T, int32_t Base, int32_t Stride);
  Value pooled(Ty T, StringRef Bytes);
  /// The address of a symbol that needs no GOT entry, or of one to be called.
  Value symbol(const SymbolRef &S) {
    return F.intern(Op::Symbol, Ty::i64, F.internSymbol(S));
  }
  Value frameAddress(unsigned Object, int32_t Offset = 0) {
    return F.intern(Op::Frame, Ty::i64, Object | uint64_t(Offset) << 32);
  }

  /// An operation whose result has the type of \p A.
  Value unary(Op O, Value A, unsigned Flags = 0) {
    return node(O, type(A), A, Flags);
  }
  Value binary(Op O, Value A, Value B, unsigned Flags = 0);
  Value binary(Op O, Value A, int64_t B) {
    return binary(O, A, constant(type(A), B));
  }
  // B is a Value or a number.
  Value add(Value A, auto B) { return binary(Op::Add, A, B); }
  Value sub(Value A, auto B) { return binary(Op::Sub, A, B); }
  Value mul(Value A, auto B) { return binary(Op::Mul, A, B); }
  Value bitAnd(Value A, auto B) { return binary(Op::And, A, B); }
  Value bitOr(Value A, auto B) { return binary(Op::Or, A, B); }
  Value bitXor(Value A, auto B) { return binary(Op::Xor, A, B); }
  Value shl(Value A, auto B) { return binary(Op::Shl, A, B); }
  Value lshr(Value A, auto B) { return binary(Op::LShr, A, B); }
  Value ashr(Value A, auto B) { return binary(Op::AShr, A, B); }
  Value bitNot(Value A) { return bitXor(A, -1); }
  Value neg(Value A) { return sub(constant(type(A), 0), A); }

  Value bitcast(Value V, Ty T);
  /// Extends the low \p Bits of each lane over the lane, unless that is known
  /// to hold already.
  Value extendInReg(Value V, unsigned Bits, bool Signed);
  /// The same for a scalar, into i32 or i64.
  Value extend(Value V, unsigned Bits, Ty To, bool Signed);
  Value splat(Value Scalar, Ty T);
  /// Lane \p Lane of \p V, which lies within the low 128 bits.
  Value laneOf(Value V, unsigned Lane);
  /// \p P as an nxv16i1 with zeros between its lanes.
  Value cleanPredicate(Value P);

  /// Compares whole lanes, giving a maskType. The hardware must be able to
  /// compare the type.
  Value compare(Predicate P, Value A, Value B);
  /// \p Mask is a maskType of the values, or a scalar that is 0 or 1.
  Value select(Value Mask, Value IfTrue, Value IfFalse);
  /// The condition under which \p Bool, a scalar that is 0 or 1, is 1.
  Condition condition(Value Bool);
  Value toBool(Condition C) {
    return node(Op::CSet, Ty::i32, {Value::literal(C.Code), C.Flags});
  }

  Value load(Ty T, Value Address, unsigned Flags = 0) {
    return node(Op::Load, T, Address, Flags);
  }
  void store(Value V, Value Address, unsigned Flags = 0) {
    node(Op::Store, Ty::None, {V, Address}, Flags);
  }

  /// An edge with a copy of \p Args.
  Edge edge(BlockId To, ArrayRef<Value> Args = {}, uint32_t Weight = 0) {
    return {To, Weight, F.copy(Args)};
  }
  void setEdges(ArrayRef<Edge> Edges) { F[Current].Succs = F.copy(Edges); }
  void jump(Edge To);
  void branch(Value Bool, Edge IfTrue, Edge IfFalse);

private:
  inline Value link(Op O, Ty T, MutableArrayRef<Value> Stored, unsigned Flags);
  Value append(Op O, Ty T, ArrayRef<Value> Inputs, unsigned Flags);
  Value simplify(Op O, Value A, int64_t B);
  Value combineBools(Op O, Value A, Value B);

  BlockId Current = BlockId::Entry;
  Value Before;
  uint32_t Source = 0, Epoch = 0;
  /// Recent pure nodes, by hash.
  Value Recent[256];
};

/// Each lane of \p V, an integer, is known to be the extension of this many
/// low bits.
unsigned significantBits(const Function &F, Value V, bool Signed);

/// Whether the predicate \p P is known to be zero between the lanes of its
/// type.
bool isCleanPredicate(const Function &F, Value P);

} // namespace riffle

#endif
