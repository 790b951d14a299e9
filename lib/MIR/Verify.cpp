//===- Verify.cpp - Check the machine IR's invariants ---------------------===//
//
// Works on nodes, on selected instructions and on allocated ones. Whether an
// allocation keeps each value intact is for RegAlloc/Checker.cpp.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Function.h"
#include "riffle/MIR/InstrInfo.h"
#include "riffle/Passes.h"

using namespace riffle;

namespace {

class Verifier {
public:
  explicit Verifier(Function &F) : F(F), Defs(F.Nodes.size()) {}
  void run();

private:
  struct Place {
    BlockId Block = BlockId::None;
    uint32_t Index = 0;
  };

  bool check(bool Holds, const Twine &Fault) {
    if (!Holds)
      F.fail("internal error: " + Fault + " at " + opName(Opcode) + " in b" +
             Twine(unsigned(Here.Block)) + "; please report this");
    return Holds;
  }
  void define(Value V) {
    check(Defs[V.index()].Block == BlockId::None, "a second definition");
    Defs[V.index()] = Here;
  }
  void checkUse(Value V);
  void checkEdges(const Block &B);
  void checkNode(Value V);
  void checkShape(const Inst &I);
  void checkRegisters(const Inst &I);
  void checkInsts(BlockId B);

  Function &F;
  SmallVector<Place> Defs;
  Place Here;
  Op Opcode = Op::Param;
  bool Allocated = false;
};

} // namespace

void Verifier::checkUse(Value V) {
  if (V.isLiteral() ||
      !check(V && V.index() < F.Nodes.size(), "a missing operand") ||
      isConstant(F.opcode(V)))
    return;
  Place Def = Defs[V.index()];
  // Before analysis there is no dominator tree.
  check(Def.Block != BlockId::None &&
            (Def.Block == Here.Block
                 ? Def.Index < Here.Index
                 : F.Order.empty() || F.dominates(Def.Block, Here.Block)),
        "a use of %" + Twine(V.index()) + " that no definition dominates");
}

void Verifier::checkEdges(const Block &B) {
  ++Here.Index;
  for (const Edge &E : B.Succs) {
    ArrayRef<Value> Params = F[E.To].Params;
    if (!check(E.Args.size() == Params.size(), "a wrong number of arguments"))
      continue;
    for (auto [Arg, Param] : llvm::zip_equal(E.Args, Params)) {
      checkUse(Arg);
      // Selection looks through bitcasts within a bank.
      check(!Arg.isLiteral() &&
                (F.Insts.empty() ? F.type(Arg) == F.type(Param)
                                 : bankOf(regKind(F.type(Arg))) ==
                                       bankOf(regKind(F.type(Param)))),
            "an argument of the wrong type for %" + Twine(Param.index()));
    }
  }
}

void Verifier::checkNode(Value V) {
  const Node &N = F[V];
  for (Value Input : N.operands())
    checkUse(Input);
  if (F.failed())
    return;
  check(N.Block == Here.Block, "a node in another's block");
  if (isGeneric(N.Opcode))
    check(bool(genericProperties(N.Opcode) & EndsBlock) ==
              (V == F[Here.Block].Last),
          "a misplaced or missing terminator");
  if ((N.Opcode >= Op::Add && N.Opcode <= Op::ByteSwap) ||
      (N.Opcode >= Op::FAdd && N.Opcode <= Op::FNearbyInt))
    for (Value Input : N.operands())
      check(Input.isLiteral() || F.type(Input) == N.Type,
            "an operand of another type than %" + Twine(V.index()));
  if (N.Opcode == Op::ExtractLane && !F.isConst(N.Operands[1], 0)) {
    Ty From = F.type(N.Operands[0]);
    check(containerBits(From) == elementBits(From), "an unpacked source");
  }
  if (hasSite(N.Opcode)) {
    const Site &S = F.Sites[N.Operands[0].literal()];
    check(S.Inputs.size() + 1 == N.NumOperands &&
              S.Results.size() == F.numResults(V),
          "a site whose ports do not match its operands");
  }
}

/// The operands must be those that MC describes.
void Verifier::checkShape(const Inst &I) {
  ArrayRef<Operand> Ops = F.operands(I);
  size_t Next = 0;
  for (const OperandInfo &Wanted : instrInfo(I.Opcode).operands()) {
    const RegClassInfo &Class = RegClassInfos[Wanted.Class];
    unsigned Count = Wanted.Class ? Class.Count : 1;
    if (!check(Next + Count <= Ops.size(), "too few operands"))
      return;
    const Operand &O = Ops[Next];
    Next += Count;
    if (!Wanted.Class) {
      check(!O.isRegister(), "a register in place of an immediate");
    } else if (O.isVirtual()) {
      check(bankOf(regKind(F.type(O.V))) == bankOf(Class.Kind),
            "%" + Twine(O.V.index()) + " in the wrong bank");
      check(!Allocated || Class.Allowed & maskOf(O.R),
            "a register outside its class");
    } else {
      check(O.K != Operand::Immediate, "an immediate in place of a register");
    }
  }
  check(Next == Ops.size(), "too many operands");
}

void Verifier::checkRegisters(const Inst &I) {
  ArrayRef<Operand> Ops = F.operands(I);
  for (const Operand &O : Ops) {
    if (!O.isVirtual() || !check(O.R != Reg::None, "an unallocated operand"))
      continue;
    if (O.Flags & Operand::Follows)
      check(number(O.R) == (number((&O)[-1].R) + 1) % 32, "a broken tuple");
    else if (hasSite(I.Opcode))
      check(O.Allowed & maskOf(O.R), "a register outside its port");
    if (O.TiedTo >= 0)
      check(O.R == Ops[O.TiedTo].R, "a broken tie");
    for (auto [Index, Def] : llvm::enumerate(Ops.take_front(I.NumDefs)))
      if (&Def != &O && Def.R == O.R && O.TiedTo != int(Index))
        check(O.K == Operand::Use && !(Def.Flags & Operand::Early),
              "a result that overlaps another operand");
  }
}

void Verifier::checkInsts(BlockId B) {
  bool HasFlags = false;
  for (const Inst &I : F.insts(B)) {
    ++Here.Index;
    Opcode = I.Opcode;
    bool Ends = genericProperties(Opcode) & EndsBlock;
    if (isMachine(Opcode)) {
      const InstrInfo &Info = instrInfo(Opcode);
      Ends = Info.is(InstrInfo::IsBranch);
      check(HasFlags || !Info.is(InstrInfo::ReadsFlags), "a read of no flags");
      HasFlags |= Info.is(InstrInfo::SetsFlags);
      checkShape(I);
    } else if (Opcode == Op::Call) {
      HasFlags = false;
    } else {
      HasFlags |= hasSite(Opcode);
    }
    check(Ends == (&I == &F.insts(B).back()),
          "a misplaced or missing terminator");
    if (Allocated)
      checkRegisters(I);
    else
      for (const Operand &O : F.operands(I))
        if (O.K == Operand::Use)
          checkUse(O.V);
  }
}

void Verifier::run() {
  bool Selected = !F.Insts.empty();
  Allocated = F.Allocated;
  SmallVector<BlockId> Blocks(F.Order.begin(), F.Order.end());
  for (unsigned I = 0; F.Order.empty() && I != F.Blocks.size(); ++I)
    if (F.Blocks[I].Last)
      Blocks.push_back(BlockId(I));

  // Dead nodes may name parameters that have been dropped.
  for (auto [I, N] : llvm::enumerate(F.Nodes))
    if (!Selected && N.Opcode == Op::Param)
      Defs[I] = {N.Block, 0};
  for (BlockId B : Allocated ? ArrayRef<BlockId>() : Blocks) {
    Here = {B, 0};
    for (Value Param : Selected ? F[B].Params : ArrayRef<Value>())
      define(Param);
    for (const Inst &I : F.insts(B)) {
      ++Here.Index;
      Opcode = I.Opcode;
      for (const Operand &O : F.operands(I))
        if (O.K == Operand::Def)
          define(O.V);
    }
    for (Value V : Selected ? SmallVector<Value>() : F.nodes(B)) {
      ++Here.Index;
      define(V);
    }
  }

  for (BlockId B : Blocks) {
    Here = {B, 0};
    check(Selected ? !F.insts(B).empty() : bool(F[B].Last), "an empty block");
    checkInsts(B);
    for (Value V : Selected ? SmallVector<Value>() : F.nodes(B)) {
      ++Here.Index;
      Opcode = F.opcode(V);
      checkNode(V);
    }
    checkEdges(F[B]);
  }
}

void riffle::verify(Function &F) { Verifier(F).run(); }
