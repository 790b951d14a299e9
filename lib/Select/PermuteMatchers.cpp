//===- PermuteMatchers.cpp - C++ parts of td/Permute's rules --------------===//

#include "riffle/Emit/Immediates.h"
#include "riffle/Select/Matching.h"
#include "llvm/IR/IntrinsicsAArch64.h"

namespace riffle {

Value buildProduct(Matching &, const Value *Inputs) {
  return Value::literal(Inputs[0].literal() * Inputs[1].literal());
}

/// Binds the encoding of a float constant that fmov can make.
bool matchFmovImmediate(Matching &M, Value V, int, Value *Results) {
  if (!M.F.is(V, Op::Const))
    return false;
  unsigned Bits = elementBits(M.F.type(V));
  std::optional<unsigned> Code = encodeFloat(
      M.F[V].Payload & llvm::maskTrailingOnes<uint64_t>(Bits), Bits);
  Results[0] = Value::literal(Code.value_or(0));
  return Code.has_value();
}

/// Binds a constant index of dupq_lane, less the top bit that doubling it
/// loses; 16 stands for all that no vector has.
bool matchWrappedQuadword(Matching &M, Value V, int, Value *Results) {
  std::optional<int64_t> Index = M.F.constantOf(V);
  Results[0] =
      Value::literal(std::min<int64_t>(Index.value_or(0) & INT64_MAX, 16));
  return Index.has_value();
}

/// 2i, 2i + 1, 2i, 2i + 1 ...
Value buildQuadwordIndex(Matching &M, const Value *Inputs) {
  constexpr Ty T = Ty::nxv2i64;
  Builder &B = M.builder();
  Value First = B.shl(Inputs[0], 1);
  std::optional<int64_t> Known = M.F.constantOf(First);
  // No lane's number has a bit above these.
  if (Known == 30)
    return B.bitOr(B.step(T, 0, 1), 30);
  Value Rising =
      Known ? B.step(T, *Known, 1) : B.node(Op::Index, T, {First, B.i64(1)});
  return B.intrinsic(llvm::Intrinsic::aarch64_sve_dupq_lane, T,
                     {Rising, B.i64(0)});
}

} // namespace riffle
