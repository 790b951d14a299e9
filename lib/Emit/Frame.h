//===- Frame.h - A function's stack frame -----------------------*- C++ -*-===//
//
//     incoming arguments
//     ------------------------------ the caller's sp
//     saved x, d and q registers
//     saved x29 and x30              x29, if it is set up
//     saved z and p registers
//     padding, if realigned
//     scalable objects
//     fixed objects                  the guard highest, spill slots lowest
//     outgoing arguments             sp after the prologue; x19 if reserved
//     ------------------------------
//
// A dynamic alloca takes the place of the outgoing arguments and moves them
// down.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_EMIT_FRAME_H
#define RIFFLE_LIB_EMIT_FRAME_H

#include "Assembler.h"
#include "riffle/Emit/Traits.h"

namespace riffle {

/// One register or a pair, and its place in its save area.
struct SaveSlot {
  RegKind Kind;
  Reg First, Second;
  /// From the bottom of the area; for Z and P, for each unit of vscale.
  unsigned Position;
};

struct FrameLayout {
  /// Places the frame objects that instructions use.
  FrameLayout(Function &F, const FunctionTraits &Traits);

  const Function &F;
  SmallVector<SaveSlot, 24> Saves;
  SmallVector<SaveSlot, 28> ScalableSaves;
  RegSet Saved;
  int64_t SaveBytes = 0, ScalableSaveBytes = 0;
  int64_t OutgoingBytes = 0;
  /// The size of all below the saves.
  Offset Locals;
  llvm::Align Alignment = llvm::Align(16);
  bool HasFramePointer = false;
  bool SignsReturn = false;

  bool isRealigned() const { return Alignment > 16; }
  bool usesFramePointer() const { return HasFramePointer && KeepsFramePointer; }
  bool isEmpty() const {
    return !SaveBytes && !ScalableSaveBytes && !Locals && !SignsReturn;
  }
  /// From sp after the prologue to the caller's, unless it is realigned.
  Offset size() const { return Locals + Offset{SaveBytes, ScalableSaveBytes}; }

  Address locate(unsigned Object, int64_t Bytes = 0) const;
  /// \p Constant is a Frame or a FrameBase.
  Address locate(Value Constant) const {
    return locate(uint32_t(F[Constant].Payload), F[Constant].Payload >> 32);
  }

private:
  void placeObjects(MutableArrayRef<FrameObject> Objects);
  void placeSaves(const FunctionTraits &Traits);
  bool isScalable(unsigned Object) const;
  bool reachesFromAbove() const { return usesFramePointer() && !isRealigned(); }

  /// No inline assembly overwrites x29.
  bool KeepsFramePointer = true;
  /// The guard must lie above scalable objects too.
  bool GuardIsScalable = false;
};

/// Emits prologues and epilogues, and keeps the unwind information true of the
/// code in the order in which it is emitted.
class FrameCode {
public:
  FrameCode(Assembler &A, const FrameLayout &Layout,
            const FunctionTraits &Traits)
      : A(A), L(Layout), Traits(Traits) {}

  void prologue();
  /// Ends in a return if \p Returns; else the caller adds a jump. Then call
  /// afterExit.
  void epilogue(bool Returns, bool FramedCodeFollows);
  void afterExit();
  /// The code that follows runs with the frame, or without.
  void describe(bool Framed);

  /// Result = the address of \p Bytes more bytes of stack.
  void allocate(Reg Result, Reg Bytes, llvm::Align Alignment);

private:
  void transfer(const SaveSlot &Slot, bool Load, int64_t Adjustment = 0);
  void transferAll(bool Load);
  void grow(Offset Bytes, llvm::Align Alignment = llvm::Align(16));
  void probeDownToScratch();
  void moveStack(Offset Bytes);
  void defineCfa(Reg Base, Offset Distance);
  void describeSaves();
  void describeScalableSaves();
  void describeRestores(ArrayRef<SaveSlot> Slots);
  bool unwinds() const { return Traits.Unwind != UnwindInfo::None; }
  bool precise() const { return Traits.Unwind == UnwindInfo::Everywhere; }

  Assembler &A;
  const FrameLayout &L;
  const FunctionTraits &Traits;
  /// From sp to the caller's, during a prologue or an epilogue.
  Offset Depth;
  bool Described = false, Remembered = false;
};

/// How a block runs.
enum class Framing : uint8_t {
  Bare,
  Framed,
  /// Framed, and entered from a bare block through a prologue.
  Opens,
  /// A short exit that is emitted both ways.
  Twice
};

/// Sets \p Blocks, by BlockId, so that paths that need no frame build none.
void shrinkWrap(const Function &F, const FrameLayout &Layout,
                const FunctionTraits &Traits, Table<Framing> &Blocks);

/// Expands an Op::Sequence.
void expandSequence(Assembler &A, FrameCode &Frame, const Inst &I);

} // namespace riffle

#endif
