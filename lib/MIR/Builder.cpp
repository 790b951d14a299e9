//===- Builder.cpp - Create nodes, constants and edges --------------------===//

#include "riffle/MIR/Builder.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using llvm::APFloat;

void Builder::appendTo(BlockId B) {
  Current = B;
  Before = Value();
}

void Builder::insertBefore(Value V) {
  Current = F[V].Block;
  Before = V;
  Source = F[V].Source;
  Epoch = F[V].Epoch;
}

/// Adds a node whose operands are in the function's storage already.
LLVM_ATTRIBUTE_ALWAYS_INLINE Value Builder::link(Op O, Ty T,
                                                 MutableArrayRef<Value> Stored,
                                                 unsigned Flags) {
  if (Stored.size() > UINT16_MAX) [[unlikely]] {
    F.fail("an operation has over 65535 operands; pass them in memory");
    Stored = Stored.take_front(UINT16_MAX);
  }
  Value V(F.Nodes.size());
  Value Prev = std::exchange(Before ? F[Before].Prev : F[Current].Last, V);
  F.Nodes.resize_for_overwrite(V.index() + 1);
  F[V] = {O,    T,     uint8_t(Flags), uint16_t(Stored.size()), 0, Current,
          Prev, Epoch, Source,         {Stored.data()}};
  Epoch += (Flags & Writes) != 0;
  return V;
}

Value Builder::append(Op O, Ty T, ArrayRef<Value> Inputs, unsigned Flags) {
  MutableArrayRef<Value> Stored = F.allocate<Value>(Inputs.size());
  if (Inputs.size() > 2) {
    llvm::copy(Inputs, Stored.begin());
  } else if (!Inputs.empty()) {
    Stored.front() = Inputs.front();
    Stored.back() = Inputs.back();
  }
  return link(O, T, Stored, Flags);
}

Value Builder::node(Op O, Ty T, ArrayRef<Value> Inputs, unsigned Flags) {
  Flags |= genericProperties(O) & (Reads | Writes);
  // A node found while inserting might stand after the insertion point.
  if (Before || Flags & (Reads | Writes))
    return append(O, T, Inputs, Flags);

  // Neighbouring opcodes, types and operands must not evict each other. That
  // rules out the golden ratio, whose square is nearly 0 in the top bits.
  constexpr uint32_t Scatter = 0x1b873593;
  uint32_t Hash = (unsigned(O) << 8 | unsigned(T)) * Scatter;
  for (Value V : Inputs)
    Hash = (Hash + V.index()) * Scatter;
  Value &Slot = Recent[Hash >> 24];
  if (Slot.index() < F.Nodes.size()) {
    const Node &N = F[Slot];
    if (N.Opcode == O && N.Type == T && N.Flags == Flags &&
        N.Block == Current && llvm::equal(N.operands(), Inputs))
      return Slot;
  }
  return Slot = append(O, T, Inputs, Flags);
}

Value Builder::multiNode(Op O, ArrayRef<Ty> Types, ArrayRef<Value> Inputs,
                         unsigned Flags) {
  Flags |= genericProperties(O) & (Reads | Writes);
  Value V = append(O, Types.empty() ? Ty::None : Types[0], Inputs, Flags);
  for (size_t I = 1; I < Types.size(); ++I)
    append(Op::Result, Types[I], V, 0);
  return V;
}

Value Builder::site(Op O, Site S, ArrayRef<Ty> Types, ArrayRef<Value> Inputs) {
  S.Results = F.copy(S.Results);
  S.Inputs = F.copy(S.Inputs);
  S.Table = F.copy(S.Table);
  MutableArrayRef<Value> All = F.allocate<Value>(Inputs.size() + 1);
  All[0] = Value::literal(F.Sites.size());
  llvm::copy(Inputs, All.begin() + 1);
  F.Sites.push_back(S);
  Value V = link(O, Types.empty() ? Ty::None : Types[0], All, Writes);
  for (size_t I = 1; I < Types.size(); ++I)
    append(Op::Result, Types[I], V, 0);
  return V;
}

Value Builder::constant(Ty T, int64_t Bits) {
  unsigned Width = std::clamp(elementBits(T), 1U, 64U);
  return F.intern(Op::Const, T, llvm::SignExtend64(Bits, Width));
}

Value Builder::floatConstant(Ty T, double Number) {
  unsigned Bits = elementBits(T);
  const llvm::fltSemantics &Format = isBFloat(T)  ? APFloat::BFloat()
                                     : Bits == 16 ? APFloat::IEEEhalf()
                                     : Bits == 32 ? APFloat::IEEEsingle()
                                     : Bits == 64 ? APFloat::IEEEdouble()
                                                  : APFloat::IEEEquad();
  APFloat Converted(Number);
  bool Inexact;
  Converted.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
  llvm::APInt Image = Converted.bitcastToAPInt();
  if (Image.isIntN(64))
    return constant(T, Image.getZExtValue());
  char Bytes[16];
  for (unsigned I = 0; I != 16; ++I)
    Bytes[I] = Image.extractBitsAsZExtValue(8, 8 * I);
  return pooled(T, {Bytes, 16});
}

Value Builder::firstLanes(Ty T, unsigned Count) {
  Ty Mask = maskType(T);
  if (Count == 0)
    return constant(Mask, 0);
  if (Count >= lanes(T) * F.Target.MaxVScale)
    return allTrue(T);
  // The patterns vl1 to vl8 are 1 to 8, and vl16 to vl256 are 9 to 13.
  if (Count <= 8)
    return F.intern(Op::PTrue, Mask, Count);
  if (std::has_single_bit(Count))
    return F.intern(Op::PTrue, Mask, 5 + std::countr_zero(Count));
  return intrinsic(llvm::Intrinsic::aarch64_sve_whilelo, Mask,
                   {i32(0), i32(Count)});
}

Value Builder::vscale(int64_t Multiple, Ty T) {
  Multiple = llvm::SignExtend64(Multiple, elementBits(T));
  if (Multiple == 0)
    return constant(T, 0);
  return F.intern(Op::VScale, T, Multiple);
}

Value Builder::step(Ty T, int32_t Base, int32_t Stride) {
  if (Stride == 0)
    return constant(T, Base);
  return F.intern(Op::Step, T, uint32_t(Base) | uint64_t(Stride) << 32);
}

Value Builder::pooled(Ty T, StringRef Bytes) {
  return F.intern(Op::Pooled, T,
                  F.internSymbol({.K = SymbolRef::Pool, .Text = Bytes}));
}

void Builder::jump(Edge To) {
  node(Op::Jump, Ty::None, {});
  setEdges(To);
}

void Builder::branch(Value Bool, Edge IfTrue, Edge IfFalse) {
  if (F.is(Bool, Op::Undef))
    return jump(IfFalse);
  if (auto Known = F.constantOf(Bool))
    return jump(*Known ? IfTrue : IfFalse);
  Condition C = condition(Bool);
  node(Op::Branch, Ty::None, {Value::literal(C.Code), C.Flags});
  setEdges({IfTrue, IfFalse});
}
