//===- Lanes.cpp - The general lowering, a lane at a time -----------------===//

#include "Lanes.h"
#include "riffle/Translate/Math.h"

using namespace riffle;
using namespace riffle::vec;

void vec::loop(Translator &T, Value Count, MutableArrayRef<Value> State,
               llvm::function_ref<void(Value)> Body) {
  BlockId Head = T.F.addBlock(), Exit = T.F.addBlock();
  SmallVector<Value, 4> Args(State);
  Args.push_back(T.i64(0));
  SmallVector<Ty, 4> Types;
  for (Value Arg : Args)
    Types.push_back(T.type(Arg));
  ArrayRef<Value> Params = T.F.addParams(Head, Types);
  T.jump(T.edge(Head, Args));

  T.appendTo(Head);
  llvm::copy(Params.drop_back(), State.begin());
  Body(Params.back());
  llvm::copy(State, Args.begin());
  Args.back() = T.add(Params.back(), 1);
  T.branch(T.compare(Predicate::ICMP_NE, Args.back(), Count),
           T.edge(Head, Args), T.edge(Exit));
  T.appendTo(Exit);
}

void vec::forEachLane(Translator &T, VectorShape S,
                      MutableArrayRef<Value> State,
                      llvm::function_ref<void(Value)> Body) {
  if (needsLoop(S))
    return loop(T, laneCount(T, S), State, Body);
  for (unsigned I = 0; I != S.Count; ++I)
    Body(T.i64(I));
}

Lane vec::loadLane(Translator &T, VectorShape S, Value Address,
                   unsigned Flags) {
  if (S.isInteger() && S.Bits <= 16) {
    Value V =
        T.node(S.Bits <= 8 ? Op::Load8 : Op::Load16, Ty::i32, Address, Flags);
    return {S.isMask() ? T.bitAnd(V, 1) : V};
  }
  Lane Scalar;
  for (unsigned I = 0; I != partsPerLane(S); ++I)
    Scalar.push_back(T.load(laneType(S), T.add(Address, 8 * I), Flags));
  return Scalar;
}

void vec::storeLane(Translator &T, VectorShape S, ArrayRef<Value> Scalar,
                    Value Address, unsigned Flags) {
  if (S.isInteger() && S.Bits <= 16) {
    T.node(S.Bits <= 8 ? Op::Store8 : Op::Store16, Ty::None,
           {Scalar[0], Address}, Flags);
    return;
  }
  for (unsigned I = 0; I != Scalar.size(); ++I)
    T.store(Scalar[I], T.add(Address, 8 * I), Flags);
}

LaneArray::LaneArray(Translator &T, VectorShape S, bool OnStack) : T(T), S(S) {
  if (OnStack)
    Base = T.stackTemporary(llvm::alignTo(S.Count * laneBytes(S), 16),
                            llvm::Align(16), S.Scalable);
  else
    Scalars.assign(S.Count * partsPerLane(S), T.undef(laneType(S)));
}

LaneArray::LaneArray(Translator &T, const Vec &V, bool OnStack)
    : LaneArray(T, V.shape(), OnStack) {
  if (OnStack)
    storeLanes(T, V, onStack(Base));
  else
    Scalars = scalarize(T, V);
}

Value LaneArray::address(Value Index) const {
  return T.add(Base, T.mul(Index, laneBytes(S)));
}

Value LaneArray::clamp(Value Index, unsigned Lanes) const {
  if (!S.Scalable && Lanes == 1 && std::has_single_bit(S.Count))
    return T.bitAnd(Index, S.Count - 1);
  return integerMinMax(T, Op::UMin, Index, T.sub(laneCount(T, S), Lanes), 64);
}

Lane LaneArray::get(Value Index) const {
  if (Base)
    return loadLane(T, S, address(Index));
  unsigned Size = partsPerLane(S);
  return Lane(ArrayRef(Scalars).slice(*T.F.constantOf(Index) * Size, Size));
}

void LaneArray::set(Value Index, ArrayRef<Value> Scalar) {
  if (Base)
    storeLane(T, S, Scalar, address(Index));
  else
    llvm::copy(Scalar, &Scalars[*T.F.constantOf(Index) * Scalar.size()]);
}

Vec LaneArray::vector() const {
  VectorLayout L = canonicalLayout(T, S);
  return Base ? loadLanes(T, L, onStack(Base)) : buildVector(T, L, Scalars);
}

Vec LaneArray::getVector(VectorShape Sub, Value Index) const {
  return loadLanes(T, canonicalLayout(T, Sub), onStack(address(Index)));
}

void LaneArray::setVector(Value Index, const Vec &Sub) {
  storeLanes(T, Sub, onStack(address(Index)));
}

Fields vec::mapLanes(Translator &T, ArrayRef<VectorShape> Results,
                     ArrayRef<Vec> Sources,
                     llvm::function_ref<Lane(ArrayRef<Lane>)> Compute) {
  SmallVector<LaneArray, 3> Inputs, Outputs;
  for (const Vec &V : Sources)
    Inputs.emplace_back(T, V);
  for (VectorShape S : Results)
    Outputs.emplace_back(T, S);
  forEachLane(T, Results.front(), [&](Value Index) {
    SmallVector<Lane, 3> Operands;
    for (const LaneArray &Input : Inputs)
      Operands.push_back(Input.get(Index));
    Lane Parts = Compute(Operands);
    ArrayRef<Value> Rest = Parts;
    for (auto [S, Output] : llvm::zip(Results, Outputs)) {
      Output.set(Index, Rest.take_front(partsPerLane(S)));
      Rest = Rest.drop_front(partsPerLane(S));
    }
  });
  Fields Vectors;
  for (const LaneArray &Output : Outputs)
    Vectors.push_back(Output.vector());
  return Vectors;
}
