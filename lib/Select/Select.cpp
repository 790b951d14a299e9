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
#include "llvm/ADT/BitVector.h"
#include <algorithm>
#include <bit>

using namespace riffle;

namespace {
struct Workspace {
  /// The values that a 32-bit instruction writes, whose high half is zero.
  llvm::BitVector Words;
};

class Selector {
public:
  explicit Selector(Function &F)
      : F(F), Rules(F), Words(F.workspace<Workspace>().Words) {}
  void run();

private:
  void selectBlock(BlockId B);
  void select(Value V);
  bool selectWithoutRules(Value V);
  void need(Value V);
  void forward(Value V, Value To);

  void emitMachine(Value V, Op O, ArrayRef<Value> Inputs, unsigned Flags);
  void addResults(Value V, const InstrInfo &Info);
  void addImmediate(Value V);
  void addRegister(Value V, const OperandInfo &Info, unsigned Member);
  void emitSite(Value V);
  void finishInst(Op O, uint32_t First, unsigned NumDefs, unsigned Flags,
                  uint32_t Aux = 0);
  Value freshValue(Ty T);

  void finishBlocks();
  void resolve(Value &V) const;
  bool isNeedlessExtension(const Inst &I) const;

  Function &F;
  RuleMatcher Rules;
  llvm::BitVector &Words;
  /// The flags that the last instruction emitted reads, if any.
  Value PendingFlags;
};
} // namespace

/// Rules that expand into each other without end are a fault in td/.
static constexpr unsigned MaxExpansions = 32;

void Selector::need(Value V) {
  if (F.opcode(V) == Op::Result)
    V = F.operand(V, 0);
  Node &N = F[V];
  if (!isConstant(N.Opcode) && N.Opcode != Op::Param)
    N.Flags |= Node::Marked;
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

void Selector::finishInst(Op O, uint32_t First, unsigned NumDefs,
                          unsigned Flags, uint32_t Aux) {
  constexpr unsigned Kept =
      Inst::Pinned | Inst::AnyInactive | Inst::Ordered | Inst::ZeroInactive;
  F.Insts.push_back({O, uint8_t(Flags & Kept), uint8_t(NumDefs),
                     uint16_t(F.Operands.size() - First), First,
                     F[Rules.Place].Source, Aux});
}

void Selector::addResults(Value V, const InstrInfo &Info) {
  bool IsFlags = F.type(V) == Ty::Flags;
  unsigned Wanted = IsFlags ? 0 : F.numResults(V), Next = 0;
  for (const OperandInfo &Def : Info.operands().first(Info.NumDefs)) {
    const RegClassInfo &Class = RegClassInfos[Def.Class];
    Ty Full = rules::ClassTypes[Def.Class];
    if (IsFlags && Class.HasZero) {
      F.Operands.push_back(Operand::physical(ZeroOrStack));
      continue;
    }
    for (unsigned Member = 0; Member != Class.Count; ++Member, ++Next) {
      Value Result = Next < Wanted ? V.result(Next) : freshValue(Full);
      Operand New = Operand::def(Result, std::rotl(Class.Allowed, Member));
      New.Flags = (Member ? Operand::Follows : 0) |
                  (Def.EarlyClobber ? Operand::Early : 0);
      F.Operands.push_back(New);
      if (Full != Ty::i32)
        continue;
      if (Result.index() >= Words.size())
        Words.resize(2 * F.Nodes.size());
      Words.set(Result.index());
    }
  }
}

void Selector::addImmediate(Value V) {
  if (std::optional<int64_t> N = F.constantOf(V))
    return F.Operands.push_back(Operand::immediate(*N));
  if (!isConstant(F.opcode(V)))
    failAt(F, Rules.Place, "needs a constant for its immediate operand");
  F.Operands.push_back(Operand::constant(V));
}

void Selector::addRegister(Value V, const OperandInfo &Info, unsigned Member) {
  const RegClassInfo &Class = RegClassInfos[Info.Class];
  if (Class.HasZero && Info.TiedTo < 0 &&
      (F.isConst(V, 0) || F.is(V, Op::Undef)))
    return F.Operands.push_back(Operand::physical(ZeroOrStack));
  if (V.isLiteral())
    V = F.intern(Op::Const, rules::ClassTypes[Info.Class], V.literal());
  if (F.opcode(V) == Op::FrameBase)
    return F.Operands.push_back(Operand::constant(V));
  need(V);
  Operand New = Operand::use(V, std::rotl(Class.Allowed, Member));
  New.Flags = Member ? Operand::Follows : 0;
  // Only the last of an instruction's results can be a tuple.
  if (Info.TiedTo >= 0)
    New.TiedTo = Info.TiedTo + Member;
  F.Operands.push_back(New);
}

void Selector::emitMachine(Value V, Op O, ArrayRef<Value> Inputs,
                           unsigned Flags) {
  const InstrInfo &Info = instrInfo(O);
  uint32_t First = F.Operands.size();
  addResults(V, Info);
  unsigned NumDefs = F.Operands.size() - First, Next = 0;
  for (const OperandInfo &Input : Info.operands().subspan(Info.NumDefs)) {
    unsigned Count = Input.Class ? RegClassInfos[Input.Class].Count : 1;
    if (Next + Count > Inputs.size())
      return failAt(F, V, Twine("gives too few operands to ") + machineName(O));
    if (!Input.Class)
      addImmediate(Inputs[Next++]);
    else
      for (unsigned Member = 0; Member != Count; ++Member)
        addRegister(Inputs[Next++], Input, Member);
  }
  if (Next != Inputs.size() && Info.is(InstrInfo::ReadsFlags))
    PendingFlags = Inputs[Next];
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
      addImmediate(Inputs[I]);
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
         Ops[3].Imm == 0 && Ops[2].V.index() < Words.size() &&
         Words.test(Ops[2].V.index());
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
  Words.clear();
  for (BlockId B : llvm::reverse(F.Order)) {
    size_t Before = F.Insts.size();
    selectBlock(B);
    F[B].End = F.Insts.size() - Before;
  }
  if (!F.failed())
    finishBlocks();
}

void riffle::selectInstructions(Function &F) { Selector(F).run(); }
