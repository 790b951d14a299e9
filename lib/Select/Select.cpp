//===- Select.cpp - From nodes to instructions ----------------------------===//
//
// Walks the function backwards, so that users come before definitions. A node
// is selected only if it writes or if something selected needs it in a
// register; one that every user folded is passed over. The nested outputs of a
// rule become nodes just before its root, which the same walk then reaches.
//
// Needs:      analyzeControlFlow and countUses.
// Guarantees: instructions in SSA form, block by block in Order, each block
//             ending in its terminator. Flags are set just before each reader.
//             Constants are left to the register allocator.
// Cost:       one walk over the nodes and one over the instructions.
//
//===----------------------------------------------------------------------===//

#include "RuleMatcher.h"
#include "riffle/MIR/InstrInfo.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Passes.h"
#include <algorithm>
#include <utility>

using namespace riffle;

namespace {
class Selector {
public:
  explicit Selector(Function &F) : F(F), Rules(F) {}
  void run();

private:
  void selectBlock(BlockId B);
  void select(Value V);
  bool selectWithoutRules(Value V);
  void need(Value V);
  void forward(Value V, Value To);

  void emitMachine(Value V, Op O, ArrayRef<Value> Inputs, unsigned Flags);
  Operand result(Value V, unsigned Index, const rules::OperandShape &Shape);
  Operand immediate(Value V);
  Operand constantInput(Value V, const rules::OperandShape &Shape);
  void emitSite(Value V);
  void finishInst(Op O, uint32_t First, unsigned NumDefs, unsigned Flags,
                  uint32_t Aux = 0);
  Value freshValue(Ty T);

  void finishBlocks();
  void resolve(Value &V) const;
  bool isNeedlessExtension(const Inst &I) const;

  Function &F;
  RuleMatcher Rules;
  /// The flags that the last instruction emitted reads, if any.
  Value PendingFlags;
};
} // namespace

/// Rules that expand into each other without end are a fault in td/.
static constexpr unsigned MaxExpansions = 32;

/// Marks a node that a 32-bit instruction writes, whose high half is zero.
static constexpr unsigned IsWord = 64;

inline void Selector::need(Value V) {
  Node &N = F[V];
  static_assert(Op::Undef < Op::Param && Op::Param < Op::Result);
  // Constants and parameters are not selected.
  if (N.Opcode < Op::Undef || N.Opcode > Op::Result)
    N.Flags |= Node::Marked;
  else if (N.Opcode == Op::Result)
    F[N.Operands[0]].Flags |= Node::Marked;
}

void Selector::forward(Value V, Value To) {
  F.rewrite(V, Op::Alias, To);
  need(To);
}

/// A value for a result that nothing reads.
Value Selector::freshValue(Ty T) {
  Node Fresh = F[Rules.Place];
  Fresh.Opcode = Op::Result;
  Fresh.Type = T;
  Fresh.Flags = Fresh.Uses = 0;
  Fresh.Prev = Value();
  Fresh.NumOperands = 1;
  Fresh.Operands = F.copy<Value>(Value()).data();
  F.Nodes.push_back(Fresh);
  return Value(F.Nodes.size() - 1);
}

inline void Selector::finishInst(Op O, uint32_t First, unsigned NumDefs,
                                 unsigned Flags, uint32_t Aux) {
  constexpr unsigned Kept =
      Inst::Pinned | Inst::AnyInactive | Inst::Ordered | Inst::ZeroInactive;
  F.Insts.push_back({O, uint8_t(Flags & Kept), uint8_t(NumDefs),
                     uint16_t(F.Operands.size() - First), First,
                     F[Rules.Place].Source, Aux});
}

static Operand shaped(Operand::Kind K, Value V,
                      const rules::OperandShape &Shape) {
  return {K, Shape.Flags, Reg::None, Shape.TiedTo, V, {Shape.Allowed}, 0};
}

/// Result \p Index of an instruction for \p V.
inline Operand Selector::result(Value V, unsigned Index,
                                const rules::OperandShape &Shape) {
  Ty Type = F.type(V);
  if (Type == Ty::Flags && Shape.MayBeZero)
    return Operand::physical(ZeroOrStack);
  bool IsWanted = Type > Ty::Flags && (!Index || Index < F.numResults(V));
  Value Result = IsWanted ? V.result(Index) : freshValue(Shape.Type);
  if (Shape.Type == Ty::i32)
    F[Result].Flags |= IsWord;
  return shaped(Operand::Def, Result, Shape);
}

inline Operand Selector::immediate(Value V) {
  if (std::optional<int64_t> N = F.constantOf(V)) [[likely]]
    return Operand::immediate(*N);
  if (!isConstant(F.opcode(V)))
    failAt(F, Rules.Place, "needs a constant for its immediate operand");
  return Operand::constant(V);
}

/// A literal or constant where the instruction takes a register.
Operand Selector::constantInput(Value V, const rules::OperandShape &Shape) {
  if (Shape.MayBeZero && (F.isConst(V, 0) || F.is(V, Op::Undef)))
    return Operand::physical(ZeroOrStack);
  if (V.isLiteral())
    V = F.intern(Op::Const, Shape.Type, V.literal());
  return F.opcode(V) == Op::FrameBase ? Operand::constant(V)
                                      : shaped(Operand::Use, V, Shape);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
Selector::emitMachine(Value V, Op O, ArrayRef<Value> Inputs, unsigned Flags) {
  const rules::InstShape Info = rules::InstShapes[unsigned(O)];
  if (Inputs.size() < Info.NumInputs) [[unlikely]]
    return failAt(F, V, Twine("gives too few operands to ") + machineName(O));
  const rules::OperandShape *Shape = rules::OperandShapes + Info.First;
  uint32_t First = F.Operands.size();
  F.Operands.resize_for_overwrite(First + Info.NumDefs + Info.NumInputs);
  Operand *Out = F.Operands.data() + First;
  for (unsigned I = 0; I != Info.NumDefs; ++I)
    *Out++ = result(V, I, *Shape++);
  for (Value Input : ArrayRef(Inputs.data(), Info.NumInputs)) {
    if (!Shape->Allowed) {
      *Out = immediate(Input);
    } else if (Input.isLiteral() || isConstant(F.opcode(Input))) {
      *Out = constantInput(Input, *Shape);
    } else {
      need(Input);
      *Out = shaped(Operand::Use, Input, *Shape);
    }
    ++Out;
    ++Shape;
  }
  if (Inputs.size() != Info.NumInputs && instrInfo(O).is(InstrInfo::ReadsFlags))
    PendingFlags = Inputs.back();
  finishInst(O, First, Info.NumDefs, Flags);
}

void Selector::emitSite(Value V) {
  ArrayRef<Value> Inputs = F[V].operands();
  unsigned Index = Inputs.consume_front().literal();
  const Site &S = F.Sites[Index];
  uint32_t First = F.Operands.size();
  for (unsigned I = 0; I != S.Results.size(); ++I) {
    F.Operands.push_back(Operand::def(V.result(I), S.Results[I].Allowed));
    F.Operands.back().Flags = S.Results[I].Flags;
  }
  for (unsigned I = 0; I != S.Inputs.size(); ++I) {
    const Port &P = S.Inputs[I];
    if (Inputs[I].isLiteral() || !P.Allowed) {
      F.Operands.push_back(immediate(Inputs[I]));
      continue;
    }
    need(Inputs[I]);
    Operand New = Operand::use(Inputs[I], P.Allowed);
    New.Flags = P.Flags;
    New.TiedTo = P.TiedTo;
    F.Operands.push_back(New);
  }
  finishInst(F.opcode(V), First, S.Results.size(), F[V].Flags, Index);
}

bool Selector::selectWithoutRules(Value V) {
  const Node &N = F[V];
  if (hasSite(N.Opcode)) {
    emitSite(V);
    return true;
  }
  switch (N.Opcode) {
  case Op::Jump:
  case Op::Unreachable:
  case Op::Invoke:
    finishInst(N.Opcode, F.Operands.size(), 0, 0);
    return true;
  case Op::Bitcast:
    if (bankOf(regKind(N.Type)) != bankOf(regKind(F.type(N.Operands[0]))))
      return false;
    [[fallthrough]];
  case Op::Alias:
    forward(V, N.Operands[0]);
    return true;
  default:
    return false;
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Selector::select(Value V) {
  for (unsigned Round = 0; Round != MaxExpansions; ++Round) {
    const Node &N = F[V];
    Replacement R = {N.Opcode, N.Flags, N.operands()};
    if (!isMachine(N.Opcode)) {
      Rules.Root = V;
      if (selectWithoutRules(V) || !Rules.apply(R))
        return;
    }
    R.Flags |= F[V].Flags & (Reads | Writes | Node::Ordered);
    if (isMachine(R.Opcode))
      return emitMachine(V, R.Opcode, R.Inputs, R.Flags);
    if (F.type(V) == Ty::Flags) {
      // Other users select these flags again, from the node as it was.
      V = R.Opcode == Op::Alias
              ? R.Inputs.front()
              : Rules.builder().node(R.Opcode, Ty::Flags, R.Inputs, R.Flags);
    } else if (R.Opcode == Op::Alias) {
      return forward(V, R.Inputs.front());
    } else {
      F.rewrite(V, R.Opcode, R.Inputs);
      F[V].Flags = R.Flags;
    }
  }
  failAt(F, V, "is expanded without end by the patterns");
}

void Selector::selectBlock(BlockId B) {
  for (const Edge &E : F[B].Succs)
    for (Value Argument : E.Args)
      need(Argument);
  for (Value V = F[B].Last; V; V = F[V].Prev) {
    Node &N = F[V];
    if (!(N.Flags & (+Writes | Node::Marked)))
      continue;
    N.Flags &= ~Node::Marked;
    Rules.Place = V;
    for (Value Next = V; Next; Next = std::exchange(PendingFlags, Value()))
      select(Next);
  }
}

void Selector::resolve(Value &V) const {
  while (F.opcode(V) == Op::Alias)
    V = F.operand(V, 0);
}

/// Whether \p I is a `mov w, w` whose source has a zero high half already.
bool Selector::isNeedlessExtension(const Inst &I) const {
  if (I.Opcode != A64::ORRWrs)
    return false;
  ArrayRef<Operand> Ops = F.operands(I);
  return Ops[1].K == Operand::Physical && Ops[2].K == Operand::Use &&
         Ops[3].Imm == 0 && (F[Ops[2].V].Flags & IsWord);
}

/// Puts the instructions in order, and their inputs past the aliases. Each
/// block's End holds its count of instructions until then.
void Selector::finishBlocks() {
  std::reverse(F.Insts.begin(), F.Insts.end());
  uint32_t Next = 0, Kept = 0;
  for (BlockId Id : F.Order) {
    Block &B = F[Id];
    B.Begin = Kept;
    for (uint32_t End = Next + B.End; Next != End; ++Next) {
      const Inst &I = F.Insts[Next];
      MutableArrayRef<Operand> Ops = F.operands(I);
      for (Operand &Input : Ops.drop_front(I.NumDefs))
        if (Input.K == Operand::Use)
          resolve(Input.V);
      if (isNeedlessExtension(I))
        F.rewrite(Ops[0].V, Op::Alias, Ops[2].V);
      else
        F.Insts[Kept++] = I;
    }
    B.End = Kept;
    for (Edge &E : B.Succs)
      for (Value &Argument : E.Args)
        resolve(Argument);
  }
  F.Insts.truncate(Kept);
}

void Selector::run() {
  for (BlockId B : llvm::reverse(F.Order)) {
    size_t Before = F.Insts.size();
    selectBlock(B);
    F[B].End = F.Insts.size() - Before;
  }
  if (!F.failed())
    finishBlocks();
}

void riffle::selectInstructions(Function &F) { Selector(F).run(); }
