//===- Splats.cpp - Permutes of a vector whose lanes are equal ------------===//

#include "Graph.h"
#include "Remarks.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::permute;
namespace Intrinsic = llvm::Intrinsic;

/// Splats of one scalar in different blocks are different nodes.
static bool isSameSplat(const Function &F, Value A, Value B) {
  return A == B ||
         (F.is(A, Op::Splat) && F.is(B, Op::Splat) && F.type(A) == F.type(B) &&
          F.operand(A, 0) == F.operand(B, 0));
}

/// The splat that \p First and \p Second, if any, both are, provided that it
/// repeats every \p Unit bytes.
static Value commonSplat(const Function &F, Value First, Value Second,
                         unsigned Unit) {
  First = lookThroughCasts(F, First);
  unsigned Period = splatPeriod(F, First);
  if (!Period || Period > Unit ||
      (Second && !isSameSplat(F, First, lookThroughCasts(F, Second))))
    return {};
  return First;
}

static Value permutedSplat(const Function &F, const Permute &P) {
  Value Splat = commonSplat(F, P.Sources[0], P.Sources[1], P.Summary.Unit);
  bool OnlyMoves = P.Summary.MovesFrom <= Lengths::of(F.Target).Min;
  return Splat && (OnlyMoves || isZero(F, Splat)) ? Splat : Value();
}

/// Whether each lane of \p Splat, read as a \p T, is \p Scalar.
static bool isSplatOf(const Function &F, Value Splat, Ty T, Value Scalar) {
  if (elementBits(F.type(Splat)) != elementBits(T))
    return false;
  if (F.is(Splat, Op::Splat))
    return F.operand(Splat, 0) == Scalar;
  std::optional<int64_t> Bits = F.constantOf(Scalar);
  return Bits && F[Splat].Payload == llvm::SignExtend64(*Bits, elementBits(T));
}

/// The same for the instructions whose lane maps depend on other operands.
static Value rearrangedSplat(const Function &F, const Node &N) {
  unsigned Unit = containerBits(N.Type) / 8;
  switch (intrinsicID(N.Opcode)) {
  case Intrinsic::aarch64_sve_splice:
  case Intrinsic::aarch64_sve_sel:
  case Intrinsic::aarch64_sve_clasta:
  case Intrinsic::aarch64_sve_clastb:
    return commonSplat(F, N.Operands[1], N.Operands[2], Unit);
  case Intrinsic::aarch64_sve_insr:
  case Intrinsic::aarch64_sve_dup: {
    Value Splat = commonSplat(F, N.Operands[0], {}, Unit);
    return Splat && isSplatOf(F, Splat, N.Type, N.operands().back()) ? Splat
                                                                     : Value();
  }
  default:
    return {};
  }
}

bool permute::foldSplat(Builder &B, Value V, const std::optional<Permute> &P) {
  Function &F = B.F;
  Value Splat = P                          ? permutedSplat(F, *P)
                : isIntrinsic(F.opcode(V)) ? rearrangedSplat(F, F[V])
                                           : Value();
  if (!Splat)
    return false;
  if (wantsRemarks(F))
    remark(F, V, callText(P ? stepName(P->Step) : opName(F.opcode(V)), "splat"),
           "splat");
  B.insertBefore(V);
  F.replace(V, reinterpret(B, Splat, F.type(V)));
  return true;
}
