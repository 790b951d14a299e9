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
#include <bit>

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
  Operand *addResults(Value V, const InstrInfo &Info, Operand *Out);
  Operand immediate(Value V);
  Operand input(Value V, const OperandInfo &Info, unsigned Member);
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
  /// Enough for any instruction, with its tuples taken apart.
  Operand Gathered[16];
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

inline Operand *Selector::addResults(Value V, const InstrInfo &Info,
                                     Operand *Out) {
  Ty Type = F.type(V);
  unsigned Next = 0;
  for (const OperandInfo &Def : Info.operands().first(Info.NumDefs)) {
    const RegClassInfo &Class = RegClassInfos[Def.Class];
    if (Type == Ty::Flags && Class.HasZero) {
      *Out++ = Operand::physical(ZeroOrStack);
      continue;
    }
    Ty Full = rules::ClassTypes[Def.Class];
    for (unsigned Member = 0; Member != Class.Count; ++Member, ++Next, ++Out) {
      bool IsWanted = Type > Ty::Flags && (!Next || Next < F.numResults(V));
      Value Result = IsWanted ? V.result(Next) : freshValue(Full);
      *Out = Operand::def(Result, std::rotl(Class.Allowed, Member));
      Out->Flags = (Member ? Operand::Follows : 0) |
                   (Def.EarlyClobber ? Operand::Early : 0);
      if (Full == Ty::i32)
        F[Result].Flags |= IsWord;
    }
  }
  return Out;
}

inline Operand Selector::immediate(Value V) {
  if (std::optional<int64_t> N = F.constantOf(V)) [[likely]]
    return Operand::immediate(*N);
  if (!isConstant(F.opcode(V)))
    failAt(F, Rules.Place, "needs a constant for its immediate operand");
  return Operand::constant(V);
}

inline Operand Selector::input(Value V, const OperandInfo &Info,
                               unsigned Member) {
  const RegClassInfo &Class = RegClassInfos[Info.Class];
  if (V.isLiteral() || isConstant(F.opcode(V))) {
    if (Class.HasZero && Info.TiedTo < 0 &&
        (F.isConst(V, 0) || F.is(V, Op::Undef)))
      return Operand::physical(ZeroOrStack);
    if (V.isLiteral())
      V = F.intern(Op::Const, rules::ClassTypes[Info.Class], V.literal());
    else if (F.opcode(V) == Op::FrameBase)
      return Operand::constant(V);
  } else {
    need(V);
  }
  Operand New = Operand::use(V, Class.Allowed);
  New.TiedTo = Info.TiedTo;
  if (Member) {
    New.Allowed = std::rotl(Class.Allowed, Member);
    New.Flags = Operand::Follows;
    // Only the last of an instruction's results can be a tuple.
    if (Info.TiedTo >= 0)
      New.TiedTo += Member;
  }
  return New;
}

void Selector::emitMachine(Value V, Op O, ArrayRef<Value> Inputs,
                           unsigned Flags) {
  const InstrInfo &Info = instrInfo(O);
  uint32_t First = F.Operands.size();
  Operand *Out = addResults(V, Info, Gathered);
  unsigned NumDefs = Out - Gathered;
  const Value *Next = Inputs.begin();
  for (const OperandInfo &Input : Info.operands().subspan(Info.NumDefs)) {
    unsigned Count = RegClassInfos[Input.Class].Count;
    if (Next + std::max(Count, 1U) > Inputs.end()) [[unlikely]]
      return failAt(F, V, Twine("gives too few operands to ") + machineName(O));
    *Out++ = Count ? input(*Next++, Input, 0) : immediate(*Next++);
    for (unsigned Member = 1; Member < Count; ++Member)
      *Out++ = input(*Next++, Input, Member);
  }
  F.Operands.append(Gathered, Out);
  if (Next != Inputs.end() && Info.is(InstrInfo::ReadsFlags))
    PendingFlags = *Next;
  finishInst(O, First, NumDefs, Flags);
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
  if (isMachine(N.Opcode)) {
    emitMachine(V, N.Opcode, N.operands(), N.Flags);
    return true;
  }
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

void Selector::select(Value V) {
  for (unsigned Round = 0; Round != MaxExpansions; ++Round) {
    if (selectWithoutRules(V))
      return;
    Rules.Root = V;
    Replacement R;
    if (!Rules.apply(R))
      return;
    unsigned Kept = F[V].Flags & (Reads | Writes | Node::Ordered);
    if (isMachine(R.Opcode))
      return emitMachine(V, R.Opcode, R.Inputs, Kept | R.Flags);
    if (F.type(V) == Ty::Flags) {
      // Other users select these flags again, from the node as it was.
      V = R.Opcode == Op::Alias
              ? R.Inputs.front()
              : Rules.builder().node(R.Opcode, Ty::Flags, R.Inputs, R.Flags);
    } else if (R.Opcode == Op::Alias) {
      return forward(V, R.Inputs.front());
    } else {
      F.rewrite(V, R.Opcode, R.Inputs);
      F[V].Flags = Kept | R.Flags;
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
    select(V);
    while (PendingFlags)
      select(std::exchange(PendingFlags, Value()));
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
