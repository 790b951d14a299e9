//===- Expand.cpp - From allocated instructions to final code -------------===//
//
// Builds the frame, expands pseudo-instructions and sites, and turns edges into
// branches.
//
// Needs:      allocated instructions, and the blocks in their final order.
// Guarantees: the workspace's Code holds only instructions that MC can encode.
// Cost:       one walk over the instructions; another if there are frame
//             objects, and two more for over 32 KiB of code.
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "riffle/Emit/Sequences.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;

namespace {

/// A stretch of code with one label: a block, or the prologue that leads to it.
struct Piece {
  enum Kind : uint8_t { Bare, Prologue, Framed };
  BlockId Block;
  Kind K;
};

struct Storage {
  Table<Framing> Framings;
  Table<Piece> Pieces;
  Table<bool> JumpedTo;
};

/// Operands of hint.
enum BranchTarget { ForCalls = 34, ForJumps = 36 };

class Expander {
public:
  explicit Expander(Function &F)
      : F(F), S(F.workspace<Storage>()), Traits(F.workspace<FunctionTraits>()),
        A(F), Layout(F, Traits), Frame(A, Layout, Traits) {}

  void run();

private:
  void orderPieces();
  void findJumpTargets();
  Label labelOf(BlockId B, bool FromFramed) const;
  Label labelOf(Piece P) const {
    return labelOf(P.Block, P.K == Piece::Framed);
  }
  Label target(unsigned Edge) const {
    return labelOf(F[Current.Block].Succs[Edge].To, Current.K == Piece::Framed);
  }
  void markTarget(BranchTarget Kind) {
    if (Traits.MarksBranchTargets)
      A.emit(A64::HINT, {int(Kind)});
  }

  void expand(const Inst &I);
  void zeroInactiveLanes(const Inst &I);
  void machine(const Inst &I);
  void frameAccess(const Inst &I, unsigned Base);
  CodeOperand convert(const Operand &O) const;
  void slotAccess(RegKind Kind, bool Load, Reg R, unsigned Object);
  void jump(Label To);
  void finishBranch();
  void call(const Inst &I);
  void leave(const Inst &I);
  void jumpTable(const Inst &I);
  void inlineAsm(const Inst &I);

  Function &F;
  Storage &S;
  const FunctionTraits &Traits;
  Assembler A;
  FrameLayout Layout;
  FrameCode Frame;
  Piece Current = {};
  /// The label of the piece that follows.
  Label Next = Label::None;
  bool NextIsFramed = false;
  /// How many items there were after the last lone spill or reload.
  size_t LastSlotAccess = 0;
};

} // namespace

/// Block b has label b. The way into it from bare code, where that differs, has
/// the label that is the number of blocks higher.
Label Expander::labelOf(BlockId B, bool FromFramed) const {
  bool Differs = !FromFramed && S.Framings[unsigned(B)] != Framing::Bare;
  return Label(unsigned(B) + (Differs ? F.Blocks.size() : 0));
}

void Expander::orderPieces() {
  S.Pieces.clear();
  for (BlockId B : F.Order) {
    Framing How = S.Framings[unsigned(B)];
    if (How == Framing::Opens)
      S.Pieces.push_back({B, Piece::Prologue});
    S.Pieces.push_back({B, How == Framing::Bare ? Piece::Bare : Piece::Framed});
    if (How != Framing::Twice)
      continue;
    // The copy that the code before it can fall into goes first.
    S.Pieces.push_back({B, Piece::Bare});
    Piece *Last = &S.Pieces.back();
    if (Last[-2].K == Piece::Bare)
      std::swap(Last[-1], Last[0]);
  }
}

void Expander::findJumpTargets() {
  S.JumpedTo.assign(F.Blocks.size(), false);
  for (BlockId B : F.Order) {
    Op Last = F.insts(B).back().Opcode;
    if (F[B].IsLandingPad)
      S.JumpedTo[unsigned(B)] = true;
    if (Last == Op::JumpTable || Last == Op::IndirectJump)
      for (const Edge &E : F[B].Succs)
        S.JumpedTo[unsigned(E.To)] = true;
  }
}

inline CodeOperand Expander::convert(const Operand &O) const {
  if (O.isRegister())
    return O.R;
  if (O.K == Operand::Immediate)
    return O.Imm;
  if (F.opcode(O.V) == Op::Symbol)
    return addressOperand(F, F[O.V].Payload, Specifier::Low12);
  return F[O.V].Payload;
}

/// Operand \p Base of \p I is a FrameBase.
void Expander::frameAccess(const Inst &I, unsigned Base) {
  ArrayRef<Operand> Operands = F.operands(I);
  Address At = Layout.locate(Operands[Base].V);
  SmallVector<CodeOperand, 8> Data;
  for (const Operand &O : Operands.take_front(Base))
    if (!(O.Flags & Operand::Follows))
      Data.push_back(convert(O));
  if (Assembler::foldsOffsets(I.Opcode))
    return A.access(I.Opcode, Data, At, convert(Operands.back()).Number);

  if (At.Distance)
    A.addOffset(Scratch, At.Base, At.Distance);
  Data.push_back(At.Distance ? Scratch : At.Base);
  for (const Operand &O : Operands.drop_front(Base + 1))
    Data.push_back(convert(O));
  A.begin(I.Opcode);
  for (CodeOperand O : Data)
    A.addOperand(O);
}

/// Takes the place of the Prefix before \p I, if there is one.
void Expander::zeroInactiveLanes(const Inst &I) {
  static constexpr Op Prefixes[] = {A64::MOVPRFX_ZPzZ_B, A64::MOVPRFX_ZPzZ_H,
                                    A64::MOVPRFX_ZPzZ_S, A64::MOVPRFX_ZPzZ_D};
  static constexpr Op Shifts[] = {A64::LSL_ZPmI_B, A64::LSL_ZPmI_H,
                                  A64::LSL_ZPmI_S, A64::LSL_ZPmI_D};
  ArrayRef<Operand> Ops = F.operands(I);
  Reg Result = Ops[0].R, Governing = Ops[1].R;
  const Inst &Before = (&I)[-1];
  unsigned Size = std::countr_zero(containerBits(F.type(Ops[0].V)) / 8);
  A.emit(Prefixes[Size],
         {Result, Governing,
          Before.Opcode == Op::Prefix ? F.operands(Before)[1].R : Result});
  // A prefixed instruction must not read its result's register again.
  if (llvm::any_of(Ops.drop_front(3),
                   [&](const Operand &O) { return O.R == Result; }))
    A.emit(Shifts[Size], {Result, Governing, Result, 0});
}

void Expander::machine(const Inst &I) {
  if (I.Flags & Inst::ZeroInactive)
    zeroInactiveLanes(I);
  ArrayRef<Operand> Operands = F.operands(I);
  Table<CodeOperand> &All = A.C.Operands;
  size_t First = All.size();
  All.resize_for_overwrite(First + Operands.size());
  CodeOperand *Next = All.begin() + First;
  for (const Operand &O : Operands) {
    if (O.K == Operand::Constant && F.opcode(O.V) >= Op::Frame) {
      All.truncate(First);
      return frameAccess(I, &O - Operands.data());
    }
    if (!(O.Flags & Operand::Follows))
      *Next++ = convert(O);
  }
  All.truncate(Next - All.begin());
  A.finish(I.Opcode, All.size() - First);
}

void Expander::slotAccess(RegKind Kind, bool Load, Reg R, unsigned Object) {
  static constexpr Op Opcodes[][2] = {{A64::STRXui, A64::LDRXui},
                                      {A64::STRDui, A64::LDRDui},
                                      {A64::STRQui, A64::LDRQui},
                                      {A64::STR_ZXI, A64::LDR_ZXI},
                                      {A64::STR_PXI, A64::LDR_PXI}};
  // A value of kind D may pass through x17.
  if (bankOf(R) == GeneralBank)
    Kind = RegKind::X;
  A.access(Opcodes[unsigned(Kind)][Load], CodeOperand(R),
           Layout.locate(Object));
  if (LastSlotAccess + 1 == A.C.Items.size() && Traits.Optimize &&
      A.pairLastAccesses())
    LastSlotAccess = 0;
  else
    LastSlotAccess = A.C.Items.size();
}

void Expander::jump(Label To) {
  if (To != Next)
    A.emit(A64::B, {To});
}

/// The last item is a conditional branch that lacks its label.
void Expander::finishBranch() {
  Label Taken = target(0), Other = target(1);
  ArrayRef<Edge> Edges = F[Current.Block].Succs;
  if (Taken == Next || (Other != Next && Edges[0].Weight < Edges[1].Weight)) {
    invertBranch(A.C.Items.back(), A.C);
    std::swap(Taken, Other);
  }
  A.C.Operands.back() = A.reference(Taken);
  jump(Other);
}

void Expander::call(const Inst &I) {
  const Site &Call = F.Sites[I.Aux];
  if (F.IR->hasPersonalityFn()) {
    const auto *Invoke =
        llvm::dyn_cast_if_present<llvm::InvokeInst>(F.Sources[I.Source]);
    bool Caught = Invoke && F.insts(Current.Block).back().Opcode == Op::Invoke;
    Label Pad = Caught ? A.reference(target(1)) : Label::None;
    Table<CallRegion> &Regions = A.C.Regions;
    if ((Caught || Call.MayThrow) &&
        (Regions.empty() || Regions.back().Pad != Pad)) {
      Regions.push_back({A.reference(A.newLabel()), Pad,
                         Caught ? Invoke->getLandingPadInst() : nullptr});
      A.bind(Regions.back().Start);
    }
  }
  if (Call.Callee)
    A.emit(A64::BL, {CodeOperand::symbol(F[Call.Callee].Payload)});
  else
    A.emit(A64::BLR, {F.operands(I).back().R});
  // longjmp comes back by an indirect branch.
  if (Call.ReturnsTwice)
    markTarget(ForJumps);
}

/// A return or a tail call.
void Expander::leave(const Inst &I) {
  bool Returns = I.Opcode == Op::Return;
  Value Callee = F.Sites[I.Aux].Callee;
  Reg Through = Returns || Callee ? Reg::None : F.operands(I).back().R;
  // "bti c" accepts a jump only through x16 or x17.
  if (Through != Reg::None &&
      (Traits.MarksBranchTargets || Layout.Saved.contains(Through))) {
    A.copy(RegKind::X, MoveScratch, Through);
    Through = MoveScratch;
  }
  if (Current.K == Piece::Framed)
    Frame.epilogue(Returns, NextIsFramed);
  else if (Returns)
    A.emit(A64::RET, {LinkRegister});

  if (Through != Reg::None)
    A.emit(A64::BR, {Through});
  else if (!Returns)
    A.emit(A64::B, {CodeOperand::symbol(F[Callee].Payload)});
  Frame.afterExit();
}

void Expander::jumpTable(const Inst &I) {
  ArrayRef<uint32_t> Edges = F.Sites[I.Aux].Table;
  MutableArrayRef<Label> Targets = F.allocate<Label>(Edges.size());
  for (size_t Entry = 0; Entry != Edges.size(); ++Entry)
    Targets[Entry] = A.reference(target(Edges[Entry]));
  Label Start = A.newLabel();
  const Operand &Index = F.operands(I).back();

  A.emit(A64::ADR, {Scratch, Start});
  A.C.JumpTables.push_back({Start, Targets, uint32_t(A.C.Items.size()), 4});
  // The index may be the low half of a longer value.
  A.emit(A64::LDRSWroW, {MoveScratch, Scratch, Index.R, 0, 1});
  A.emit(A64::ADDXrs, {Scratch, Scratch, MoveScratch, 2});
  A.emit(A64::BR, {Scratch});
  A.bind(Start);
  A.directive(Directive::JumpTable, {A.C.JumpTables.size() - 1});
  A.C.Bytes += A.C.JumpTables.back().bytes();
}

static bool isOnlyComments(StringRef Text) {
  return llvm::all_of(llvm::split(Text, '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return Line.empty() || Line.starts_with("#") || Line.starts_with("//");
  });
}

/// An upper bound on the bytes that \p Text assembles to, or else enough to
/// make every conditional branch across it a far one.
static uint32_t estimateSize(StringRef Text) {
  for (StringRef Open : {".rep", ".irp", ".space", ".skip", ".fill", ".zero",
                         "align", ".org", ".inc", ".macro", ".asci", ".string"})
    if (Text.contains(Open))
      return 1 << 20;
  size_t Statements = 1 + Text.count('\n') + Text.count(';');
  bool HasData = Text.contains(".inst") || Text.contains("word") ||
                 Text.contains("byte") || Text.contains(".quad") ||
                 Text.contains(".long");
  return HasData ? 8 * (Statements + Text.count(',')) : 4 * Statements;
}

void Expander::inlineAsm(const Inst &I) {
  const Site &Asm = F.Sites[I.Aux];
  StringRef Text = F.Symbols[Asm.Detail].Text;
  if (Text.empty())
    return;
  uint32_t Size = isOnlyComments(Text) ? 0 : estimateSize(Text);
  A.C.HasInlineAsm |= Size != 0;
  A.C.Bytes += Size;
  A.directive(Directive::InlineAsm, {Asm.Detail, Size});
  for (uint32_t Index : Asm.Table) {
    Text = Text.split(AsmPlaceholder).second;
    if (Text.front() == AsmLabel)
      A.addOperand(target(Index));
    else if (Text.front() == AsmSymbol)
      A.addOperand(addressOperand(F, Index, Specifier::None));
    else
      A.addOperand(F.operands(I)[Index].R);
  }
}

void Expander::expand(const Inst &I) {
  A.Source = I.Source;
  if (isMachine(I.Opcode)) {
    machine(I);
    if (instrInfo(I.Opcode).is(InstrInfo::IsBranch))
      finishBranch();
    return;
  }
  ArrayRef<Operand> Ops = F.operands(I);
  switch (I.Opcode) {
  case Op::Copy:
    return A.copy(RegKind(I.Aux), Ops[0].R, Ops[1].R);
  case Op::Prefix:
    if ((&I)[1].Flags & Inst::ZeroInactive)
      return;
    return A.emit(A64::MOVPRFX_ZZ, {Ops[0].R, Ops[1].R});
  case Op::Spill:
    return slotAccess(RegKind(I.Aux), false, Ops[1].R, Ops[0].Imm);
  case Op::Reload:
    return slotAccess(RegKind(I.Aux), true, Ops[0].R, Ops[1].Imm);
  case Op::Materialize:
    if (F.opcode(Ops[1].V) >= Op::Frame) {
      Address At = Layout.locate(Ops[1].V);
      return A.addOffset(Ops[0].R, At.Base, At.Distance);
    }
    return materialize(A, Ops[0].R, Ops[1].V);
  case Op::Jump:
  case Op::Invoke:
    return jump(target(0));
  case Op::Call:
    return call(I);
  case Op::Return:
  case Op::TailCall:
    return leave(I);
  case Op::JumpTable:
    return jumpTable(I);
  case Op::IndirectJump:
    return A.emit(A64::BR, {Ops.back().R});
  case Op::InlineAsm:
    return inlineAsm(I);
  case Op::Sequence:
    return expandSequence(A, Frame, I);
  case Op::Entry:
  case Op::LandingPad:
  case Op::Unreachable:
    return;
  default:
    F.fail("internal error: " + opName(I.Opcode) + " was not selected");
  }
}

void Expander::run() {
  shrinkWrap(F, Layout, Traits, S.Framings);
  orderPieces();
  A.C.Labels.resize(2 * F.Blocks.size());
  if (Traits.MarksBranchTargets)
    findJumpTargets();
  // A linker's veneer may reach even a local function by an indirect branch.
  // The instruction that signs is a target too.
  if (!Layout.SignsReturn)
    markTarget(ForCalls);

  for (size_t I = 0, End = S.Pieces.size(); I != End; ++I) {
    Current = S.Pieces[I];
    Next = I + 1 == End ? Label::None : labelOf(S.Pieces[I + 1]);
    NextIsFramed = I + 1 != End && S.Pieces[I + 1].K == Piece::Framed;
    A.bind(labelOf(Current));
    if (Current.K == Piece::Prologue) {
      Frame.prologue();
      continue;
    }
    Frame.describe(Current.K == Piece::Framed);
    if (Traits.MarksBranchTargets && S.JumpedTo[unsigned(Current.Block)])
      markTarget(ForJumps);
    for (const Inst &I : F.insts(Current.Block))
      expand(I);
  }
  // Functions must have distinct addresses.
  if (A.C.Bytes == 0)
    A.emit(A64::BRK, {1});
  relaxBranches(A);
}

void riffle::expandInstructions(Function &F) { Expander(F).run(); }
