//===- AddressMatchers.cpp - Addressing modes of scalars and Neon ---------===//

#include "ScalarMatchers.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalValue.h"

using namespace riffle;

namespace {

/// In the order of td/Scalar/Memory.td.
enum Mode { Scaled, IndexedByX, IndexedByW, Unscaled };

} // namespace

/// The linker scales a :lo12: offset, so the address must be aligned.
static bool isAligned(const Function &F, const SymbolRef &S, unsigned Log) {
  if (Log == 0)
    return true;
  return S.GV && S.Offset % (1 << Log) == 0 &&
         S.GV->getPointerAlignment(F.IR->getDataLayout()) >= 1U << Log;
}

static Mode withOffset(Matching &M, Value Base, int64_t Offset, unsigned Log,
                       Mode Wanted, Value *Results) {
  bool IsMultiple = Offset % (1 << Log) == 0;
  Results[0] = Base;
  if (IsMultiple && llvm::isUInt<12>(Offset >> Log)) {
    Results[1] = Value::literal(Offset >> Log);
    return Scaled;
  }
  if (llvm::isInt<9>(Offset)) {
    Results[1] = Value::literal(Offset);
    return Unscaled;
  }
  // One add brings the rest within reach, where a constant would take two
  // moves.
  if (IsMultiple && llvm::isInt<24>(Offset) && !llvm::isInt<17>(Offset)) {
    if (Wanted == Scaled)
      Results[0] = M.builder().node(Op::Add, Ty::i64,
                                    {Base, M.builder().i64(Offset & -4096)});
    Results[1] = Value::literal((Offset & 4095) >> Log);
    return Scaled;
  }
  return IndexedByX;
}

/// Sets the last three results for \p Index, folding what it can.
static Mode withIndex(Matching &M, Value Index, unsigned Log, Value *Results) {
  const Function &F = M.F;
  bool IsScaled =
      Log && F.is(Index, Op::Shl) && F.isConst(F.operand(Index, 1), Log);
  if (IsScaled)
    Index = F.operand(Index, 0);
  std::optional<Extension> Word = findExtension(F, Index);
  if (Word && Word->Bits != 32)
    Word.reset();
  Results[1] = Word ? Word->Source : Index;
  Results[2] = Value::literal(Word && Word->Signed);
  Results[3] = Value::literal(IsScaled);
  return Word ? IndexedByW : IndexedByX;
}

static bool looksLikeIndex(const Function &F, Value V) {
  return F.is(V, Op::Shl) || F.is(V, Op::SExt) || F.is(V, Op::ZExt);
}

static Mode findMode(Matching &M, Value V, unsigned Log, Mode Wanted,
                     Value *Results) {
  Function &F = M.F;
  const Node N = F[V];
  Results[0] = V;
  Results[1] = Value::literal(0);
  if (N.Opcode == Op::Frame) {
    Results[0] = F.intern(Op::FrameBase, Ty::i64, N.Payload);
  } else if (N.Opcode == Op::Symbol && isAligned(F, F.symbolOf(V), Log)) {
    Results[0] = F.intern(Op::Page, Ty::i64, N.Payload);
    Results[1] = V;
  }
  if (N.Opcode != Op::Add || M.isLeftBehind(V))
    return Scaled;

  Value Base = N.Operands[0], Index = N.Operands[1];
  if (auto Offset = F.constantOf(Index))
    if (Mode Found = withOffset(M, Base, *Offset, Log, Wanted, Results);
        Found != IndexedByX)
      return Found;
  // A sum from outside the loop, or that a later node needs anyway, takes one
  // register, and its terms two.
  if (N.Flags & Node::Marked ||
      !F.contains(F.Loops[F[F[M.Place].Block].Loop], N.Block)) {
    Results[0] = V;
    return Scaled;
  }
  if (looksLikeIndex(F, Base) && !looksLikeIndex(F, Index))
    std::swap(Base, Index);
  // A shift that the access cannot do is free in the add.
  if (M.folds(Index, Op::Shl) && F.is(F.operand(Index, 1), Op::Const) &&
      !F.isConst(F.operand(Index, 1), Log)) {
    Results[0] = V;
    return Scaled;
  }
  Results[0] = Base;
  return withIndex(M, Index, Log, Results);
}

namespace riffle {

bool matchAddress(Matching &M, Value V, int Argument, Value *Results) {
  Mode Wanted = Mode(Argument % 4);
  Value Found[4];
  if (findMode(M, V, Argument / 4, Wanted, Found) != Wanted)
    return false;
  std::copy_n(Found, Wanted == Scaled || Wanted == Unscaled ? 2 : 4, Results);
  return true;
}

} // namespace riffle
