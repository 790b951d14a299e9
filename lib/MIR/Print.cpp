//===- Print.cpp - The machine IR as text ---------------------------------===//
//
//   b1(%4:i64):  ; loop 1
//     %7:i64 = Add %4, <i64 1>                   a node
//     %7:x8 = ADDXri %4:x8!, #1, #0              allocated; ! is a last use
//     -> b1(%7), b2
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Function.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/raw_ostream.h"

using namespace riffle;

namespace {

struct Printer {
  const Function &F;
  llvm::raw_ostream &OS;

  void symbol(const SymbolRef &S) {
    if (S.K == SymbolRef::Global)
      OS << '@' << S.GV->getName();
    else if (S.K == SymbolRef::External)
      OS << '@' << S.Text;
    else if (S.K == SymbolRef::Pool)
      OS << llvm::toHex(S.Text, true);
    else
      OS << 'b' << unsigned(S.Target);
    if (S.Offset)
      OS << " + " << S.Offset;
  }

  void value(Value V) {
    if (V.isLiteral()) {
      OS << '#' << V.literal();
      return;
    }
    const Node &N = F[V];
    if (!isConstant(N.Opcode)) {
      OS << '%' << V.index();
      return;
    }
    OS << '<' << info(N.Type).Name << ' ';
    if (N.Opcode != Op::Const)
      OS << opName(N.Opcode) << (N.Opcode == Op::Undef ? "" : " ");
    if (N.Opcode >= Op::Symbol && N.Opcode <= Op::Pooled)
      symbol(F.symbolOf(V));
    else if (N.Opcode == Op::Step || N.Opcode >= Op::Frame)
      OS << int32_t(N.Payload) << ", " << (N.Payload >> 32);
    else if (N.Opcode != Op::Undef)
      OS << N.Payload;
    OS << '>';
  }

  void typed(Value V) {
    value(V);
    OS << ':' << info(F.type(V)).Name;
  }

  void values(ArrayRef<Value> List) {
    llvm::interleaveComma(List, OS, [&](Value V) { value(V); });
  }

  void operand(const Operand &O) {
    if (O.K == Operand::Immediate) {
      OS << '#' << O.Imm;
      return;
    }
    if (O.V)
      O.K == Operand::Def &&O.R == Reg::None ? typed(O.V) : value(O.V);
    if (O.K == Operand::Slot)
      OS << ":slot" << O.Imm;
    else if (O.R != Reg::None)
      OS << (O.V ? ":" : "") << "xzp"[bankOf(O.R)] << number(O.R);
    if (O.Flags & Operand::Last)
      OS << '!';
  }

  void inst(const Inst &I) {
    auto List = [&](ArrayRef<Operand> Ops) {
      llvm::interleaveComma(Ops, OS, [&](const Operand &O) { operand(O); });
    };
    OS << "  ";
    List(F.operands(I).take_front(I.NumDefs));
    OS << (I.NumDefs ? " = " : "") << opName(I.Opcode) << ' ';
    if (hasSite(I.Opcode) && F.Sites[I.Aux].Callee) {
      value(F.Sites[I.Aux].Callee);
      OS << ' ';
    }
    List(F.operands(I).drop_front(I.NumDefs));
    OS << '\n';
  }

  void nodes(BlockId B) {
    for (Value V : F.nodes(B)) {
      OS << "  ";
      if (F.type(V) != Ty::None) {
        typed(V);
        OS << " = ";
      }
      OS << opName(F.opcode(V)) << ' ';
      values(F[V].operands());
      OS << '\n';
    }
  }

  void block(BlockId Id) {
    const Block &B = F[Id];
    OS << 'b' << unsigned(Id) << '(';
    llvm::interleaveComma(B.Params, OS, [&](Value V) { typed(V); });
    OS << "):";
    if (B.Loop)
      OS << " ; loop " << B.Loop;
    OS << (B.Cold ? " ; cold\n" : "\n");
    if (F.Insts.empty())
      nodes(Id);
    for (const Inst &I : F.insts(Id))
      inst(I);
    for (const Edge &E : B.Succs) {
      OS << (&E == B.Succs.begin() ? "  -> b" : ", b") << unsigned(E.To) << '(';
      values(E.Args);
      OS << (&E == &B.Succs.back() ? ")\n" : ")");
    }
  }
};

} // namespace

void Function::print(llvm::raw_ostream &OS) const {
  Printer P{*this, OS};
  OS << "function " << (IR ? IR->getName() : "") << '\n';
  for (BlockId B : Order)
    P.block(B);
  for (unsigned I = 0; Order.empty() && I != Blocks.size(); ++I)
    P.block(BlockId(I));
}
