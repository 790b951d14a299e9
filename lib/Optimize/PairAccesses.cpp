//===- PairAccesses.cpp - ldp and stp for neighbouring accesses -----------===//
//
// The later of two loads moves up to the earlier, and the earlier of two stores
// down to the later, if nothing between them may touch the same memory.
//
// Needs:      selected SSA code.
// Guarantees: volatile and atomic accesses stay as they are.
// Cost:       one walk, and a bounded look ahead from each access.
//
//===----------------------------------------------------------------------===//

#include "AccessForms.h"
#include "riffle/MIR/InstrInfo.h"
#include "riffle/Passes.h"

using namespace riffle;

static constexpr unsigned PairWindow = 16;

namespace {

/// The bytes that an access touches.
struct Span {
  /// A pointer, or else a frame object.
  Value Pointer;
  uint32_t Object = ~0U;
  bool IsIncoming = false;
  int64_t Begin = 0, End = 0;

  Span() = default;
  Span(const Function &F, BasedAccess A) : Begin(A.Offset) {
    if (F.is(A.Base->V, Op::FrameBase)) {
      Object = F[A.Base->V].Payload;
      Begin += F[A.Base->V].Payload >> 32;
      // Stack arguments are objects of their own, but their places are known.
      if (F.Objects[Object].K == FrameObject::Incoming) {
        IsIncoming = true;
        Begin += F.Objects[Object].Offset;
      }
    } else {
      Pointer = A.Base->V;
    }
    End = Begin + A.Forms->Size * (A.Forms->IsPair ? 2 : 1);
  }

  bool sharesBase(const Span &Other) const {
    return (Pointer == Other.Pointer && Object == Other.Object) ||
           (IsIncoming && Other.IsIncoming);
  }
  bool mayOverlap(const Function &F, const Span &Other) const {
    if (sharesBase(Other))
      return Begin < Other.End && Other.Begin < End;
    return Pointer || Other.Pointer ||
           (F.Objects[Object].K > FrameObject::Scalable &&
            F.Objects[Other.Object].K > FrameObject::Scalable);
  }
};

} // namespace

/// Replaces \p Low and \p High by one instruction, at \p Place.
static bool pair(Function &F, Inst &Low, Inst &High, Inst &Place) {
  BasedAccess A = decodeAccess(F, Low);
  int64_t Size = A.Forms->Size;
  Span Bytes(F, A);
  if (Bytes.Begin % Size || A.Offset % Size || !llvm::isInt<7>(A.Offset / Size))
    return false;
  if (!Bytes.Pointer && F.Objects[Bytes.Object].Alignment < Size)
    return false;
  Inst Both = F.makeInst(A.Forms->Pair, A.Forms->IsLoad ? 2 : 0,
                         {F.operands(Low)[0], F.operands(High)[0], *A.Base,
                          Operand::immediate(A.Offset / Size)},
                         Place.Source);
  Low.Flags |= Inst::Erased;
  High.Flags |= Inst::Erased;
  Place = Both;
  return true;
}

/// Pairs the first instruction of \p Code with a later one, if it can.
static bool pairFirst(Function &F, MutableArrayRef<Inst> Code) {
  Inst &First = Code[0];
  BasedAccess A = decodeAccess(F, First);
  if (!A || A.Forms->Pair == Op::Undef || First.Flags & Inst::Erased)
    return false;
  Span Mine(F, A);
  bool IsLoad = A.Forms->IsLoad;
  SmallVector<Span, 8> Stored;
  for (Inst &I : Code.drop_front().take_front(PairWindow)) {
    if (!isMachine(I.Opcode))
      return false;
    const InstrInfo &Info = instrInfo(I.Opcode);
    if (I.Flags & Inst::Erased ||
        !Info.is(InstrInfo::MayLoad | InstrInfo::MayStore |
                 InstrInfo::HasSideEffects))
      continue;
    BasedAccess B = decodeAccess(F, I);
    if (!B) {
      if (!IsLoad || I.Flags & Inst::Ordered ||
          Info.is(InstrInfo::MayStore | InstrInfo::HasSideEffects))
        return false;
      continue;
    }
    Span Theirs(F, B);
    auto Overlaps = [&](const Span &S) { return S.mayOverlap(F, Theirs); };
    if (B.Forms == A.Forms && Mine.sharesBase(Theirs) &&
        llvm::none_of(Stored, Overlaps)) {
      Inst &Place = IsLoad ? First : I;
      if ((Mine.End == Theirs.Begin && pair(F, First, I, Place)) ||
          (Theirs.End == Mine.Begin && pair(F, I, First, Place)))
        return true;
    }
    if (!IsLoad && Overlaps(Mine))
      return false;
    if (IsLoad && !B.Forms->IsLoad)
      Stored.push_back(Theirs);
  }
  return false;
}

void riffle::mergeAccesses(Function &F) {
  bool Changed = false;
  for (BlockId B : F.Order)
    for (MutableArrayRef<Inst> Code = F.insts(B); Code.size() > 2;
         Code = Code.drop_front())
      Changed |= pairFirst(F, Code);
  if (Changed)
    F.removeErased();
}
