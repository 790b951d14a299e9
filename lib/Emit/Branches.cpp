//===- Branches.cpp - Make branches reach ---------------------------------===//
//
// tbz reaches 32 KiB and the other conditional branches 1 MiB. One that may not
// reach becomes its opposite, over a plain branch. Distances are measured as if
// every conditional branch grew, so that one pass is enough.
//
//===----------------------------------------------------------------------===//

#include "Assembler.h"
#include "llvm/Support/MathExtras.h"

using namespace riffle;

/// The bits of a conditional branch's offset in bytes, or zero.
static unsigned reachBits(const CodeItem &I) {
  switch (I.Opcode) {
  case A64::TBZW:
  case A64::TBZX:
  case A64::TBNZW:
  case A64::TBNZX:
    return 16;
  case A64::Bcc:
  case A64::CBZW:
  case A64::CBZX:
  case A64::CBNZW:
  case A64::CBNZX:
    return 21;
  default:
    return 0;
  }
}

void riffle::invertBranch(CodeItem &Branch, Code &C) {
  static constexpr Op Opposites[][2] = {{A64::CBZW, A64::CBNZW},
                                        {A64::CBZX, A64::CBNZX},
                                        {A64::TBZW, A64::TBNZW},
                                        {A64::TBZX, A64::TBNZX}};
  if (Branch.Opcode == A64::Bcc) {
    CodeOperand &Condition = C.Operands[Branch.First];
    Condition = invert(Cond(Condition.Number));
    return;
  }
  for (auto [IfZero, IfNot] : Opposites)
    if (Branch.Opcode == IfZero || Branch.Opcode == IfNot)
      Branch.Opcode = Branch.Opcode == IfZero ? IfNot : IfZero;
}

/// The bytes that \p I takes, at most.
static uint64_t sizeOf(const CodeItem &I, const Code &C) {
  if (I.Kind == Directive::InlineAsm)
    return C.Operands[I.First + 1].Number;
  if (I.Kind == Directive::JumpTable)
    return C.JumpTables[C.Operands[I.First].Number].bytes();
  return I.Kind == Directive::Instruction ? 4 : 0;
}

static void lengthenFarBranches(Assembler &A) {
  Code &C = A.C;
  auto Longest = [&](const CodeItem &I) {
    return reachBits(I) ? 8 : sizeOf(I, C);
  };
  Table<int64_t> Furthest(C.Labels.size());
  int64_t Position = 0;
  for (const CodeItem &I : C.Items) {
    if (I.Kind == Directive::Label)
      Furthest[C.Operands[I.First].Number] = Position;
    Position += Longest(I);
  }

  Table<CodeItem> Items(C.Items);
  C.Items.clear();
  Position = 0;
  for (const CodeItem &I : Items) {
    C.Items.push_back(I);
    if (unsigned Bits = reachBits(I)) {
      Label Target = C.operands(I).back().label();
      if (!llvm::isIntN(Bits, Furthest[unsigned(Target)] - Position)) {
        Label Past = A.reference(A.newLabel());
        invertBranch(C.Items.back(), C);
        C.operands(I).back() = Past;
        A.Source = I.Source;
        A.emit(A64::B, {Target});
        A.bind(Past);
      }
    }
    Position += Longest(I);
  }
}

static void measure(Code &C) {
  C.Bytes = 0;
  for (const CodeItem &I : C.Items) {
    if (I.Kind == Directive::Label)
      C.Labels[C.Operands[I.First].Number].Offset = C.Bytes;
    C.Bytes += sizeOf(I, C);
  }
}

/// \p Growth is the factor by which distances may still grow.
static void sizeEntries(JumpTable &Table, Code &C, int Growth) {
  int64_t Longest = 0;
  for (Label Target : Table.Targets)
    Longest = std::max(
        Longest, std::abs(int64_t(C.offset(Target)) - C.offset(Table.Start)));
  Longest = Longest * Growth / 4;
  unsigned Log = llvm::isInt<8>(Longest) ? 0 : llvm::isInt<16>(Longest) ? 1 : 2;
  static constexpr Op Loads[] = {A64::LDRSBXroW, A64::LDRSHXroW, A64::LDRSWroW};
  CodeItem &Load = C.Items[Table.Load];
  Load.Opcode = Loads[Log];
  C.operands(Load).back() = Log != 0;
  Table.EntryBytes = 1 << Log;
}

void riffle::relaxBranches(Assembler &A) {
  Code &C = A.C;
  bool AllReach = llvm::isInt<16>(C.Bytes);
  for (JumpTable &Table : C.JumpTables)
    sizeEntries(Table, C, AllReach ? 1 : 2);
  if (!AllReach)
    lengthenFarBranches(A);
  if (!AllReach || !C.JumpTables.empty())
    measure(C);
  if (!C.HasInlineAsm && !llvm::isInt<28>(C.Bytes))
    A.F.fail("its code is longer than the 128 MiB that a branch can cross; "
             "split the function");
}
