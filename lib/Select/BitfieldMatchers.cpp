//===- BitfieldMatchers.cpp - Bitfield moves ------------------------------===//
//
// A constant shift, a contiguous mask and an extension each move one field of
// their operand, and so does one of them applied to another. An instruction can
// do that if the field starts at bit 0 before or after.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Opcodes.h"
#include "riffle/Select/Matching.h"

using namespace riffle;

namespace {

/// Width bits of Source, moved from bit From to bit To. Zeros lie below them,
/// and their extension above.
struct Field {
  Value Source;
  int From = 0, Width = 0, To = 0;
  bool Signed = false;

  explicit operator bool() const { return Width > 0; }
  int end() const { return To + Width; }
  bool fitsInstruction() const { return Width > 0 && (From == 0 || To == 0); }
};

struct Insertion {
  Value Into;
  Field Inserted;
};

} // namespace

/// The field that the node \p V moves by itself, if any.
static Field fieldOf(const Function &F, Value V) {
  const Node &N = F[V];
  int Bits = elementBits(N.Type);
  if (N.Opcode == Op::SExt || N.Opcode == Op::ZExt)
    return {N.Operands[0], 0, 32, 0, N.Opcode == Op::SExt};
  if (N.Opcode == Op::SExtInReg)
    return {N.Operands[0], 0, N.Operands[1].literal(), 0, true};
  bool IsShift = N.Opcode >= Op::Shl && N.Opcode <= Op::AShr;
  if ((!IsShift && N.Opcode != Op::And) || !F.is(N.Operands[1], Op::Const))
    return {};
  uint64_t Number = F[N.Operands[1]].Payload & llvm::maxUIntN(Bits);
  if (unsigned Low, Width; !IsShift)
    return llvm::isShiftedMask_64(Number, Low, Width)
               ? Field{N.Operands[0], int(Low), int(Width), int(Low)}
               : Field{};
  int Shift = std::min<uint64_t>(Number, Bits);
  if (N.Opcode == Op::Shl)
    return {N.Operands[0], 0, Bits - Shift, Shift};
  return {N.Operands[0], Shift, Bits - Shift, 0, N.Opcode == Op::AShr};
}

/// \p Outer, in a register of \p Bits, together with the node that it reads.
static Field extendInwards(Matching &M, const Field &Outer, int Bits) {
  const Function &F = M.F;
  Value V = Outer.Source;
  if (F.is(V, Op::Bitcast) && regKind(F.type(F.operand(V, 0))) == RegKind::X)
    V = F.operand(V, 0);
  Field Inner = fieldOf(F, V);
  // Reading past a shared node gains nothing, except past a mere extension.
  if (!Inner || !(M.canFold(V) || F.is(V, Op::ZExt) || F.is(V, Op::SExt)))
    return {};
  int Top = Outer.From + Outer.Width;
  int Low = std::max(Outer.From, Inner.To), High = std::min(Top, Inner.end());
  bool SeesExtension = Top > Inner.end();
  if (SeesExtension && Inner.Signed && !Outer.Signed && Outer.end() != Bits)
    return {};
  return {Inner.Source, Inner.From + Low - Inner.To, High - Low,
          Outer.To + Low - Outer.From,
          SeesExtension ? Inner.Signed : Outer.Signed};
}

/// The longest chain of at least two nodes from \p V that one move can do.
static Field mergedField(Matching &M, Value V) {
  int Bits = elementBits(M.F.type(V));
  Field Best, Current = fieldOf(M.F, V);
  for (int Depth = 0; Current && Depth != 3; ++Depth)
    if (Current = extendInwards(M, Current, Bits); Current.fitsInstruction())
      Best = Current;
  return Best;
}

/// The field that \p V moves, if a load of its own can replace \p V.
static Field loadedField(Matching &M, Value V) {
  const Function &F = M.F;
  Field Part = mergedField(M, V);
  if (!Part && F.opcode(V) != Op::SExt)
    Part = fieldOf(F, V);
  bool Fits = Part && M.folds(Part.Source, Op::Load) && Part.To == 0 &&
              (Part.Width == 8 || Part.Width == 16 || Part.Width == 32) &&
              Part.From % Part.Width == 0 &&
              Part.Width < int(elementBits(F.type(Part.Source)));
  return Fits ? Part : Field();
}

static Value loadField(Matching &M, const Field &Part) {
  Builder &B = M.builder();
  Op Load = Part.Width == 8    ? Op::Load8
            : Part.Width == 16 ? Op::Load16
                               : Op::Load;
  Value Address = B.add(M.F.operand(Part.Source, 0), Part.From / 8);
  return B.extend(B.node(Load, Ty::i32, Address), Part.Width, M.F.type(M.Root),
                  Part.Signed);
}

/// The bits that \p V has cleared in \p Kept, if it only clears bits.
static uint64_t holeOf(Matching &M, Value V, Value &Kept) {
  const Function &F = M.F;
  if (!M.folds(V, Op::And) || !F.is(F.operand(V, 1), Op::Const))
    return 0;
  Kept = F.operand(V, 0);
  return ~F[F.operand(V, 1)].Payload & llvm::maxUIntN(elementBits(F.type(V)));
}

/// The bits that \p Part fills if bfm can insert it, or else none.
static uint64_t insertedBits(const Field &Part, int Bits) {
  bool Fits =
      Part.fitsInstruction() && !Part.Signed && Part.From + Part.Width <= Bits;
  return Fits ? llvm::maxUIntN(Part.Width) << Part.To : 0;
}

static Insertion findInsertion(Matching &M, Value Or) {
  int Bits = elementBits(M.F.type(Or));
  for (unsigned Side : {0, 1}) {
    Value Kept, Other = M.F.operand(Or, !Side);
    uint64_t Hole = holeOf(M, M.F.operand(Or, Side), Kept);
    if (!Hole)
      continue;
    Field Narrow{Other, 0, int(significantBits(M.F, Other, false))};
    Field Merged = mergedField(M, Other);
    for (Field Part : {Merged, fieldOf(M.F, Other), Narrow})
      if (insertedBits(Part, Bits) == Hole)
        return {Kept, Part};
    // The rest of a larger hole must still be cleared.
    if (uint64_t Filled = insertedBits(Merged, Bits);
        Filled && !(Filled & ~Hole) && M.canFold(Other))
      return {M.F.operand(Or, Side), Merged};
  }
  return {};
}

/// Appends immr and imms.
static void encode(const Field &Part, int Bits, SmallVectorImpl<Value> &Out) {
  Out.push_back(Value::literal((Part.From - Part.To) & (Bits - 1)));
  Out.push_back(Value::literal(Part.From + Part.Width - 1));
}

namespace riffle {

bool matchLeftField(Matching &M, Value V, int Bits, Value *Results) {
  uint64_t Shift = M.F.constantOf(V).value_or(Bits);
  Results[0] = Value::literal(-Shift & (Bits - 1));
  Results[1] = Value::literal(Bits - 1 - Shift);
  return Shift < uint64_t(Bits);
}

bool matchShiftsMeet(Matching &M, Value V, int, Value *) {
  Field A = fieldOf(M.F, M.F.operand(V, 0)),
        B = fieldOf(M.F, M.F.operand(V, 1));
  return A && B && A.Width + B.Width == int(elementBits(M.F.type(V)));
}

bool matchFieldMove(Matching &M, Value V, int, Value *) {
  return mergedField(M, V) || loadedField(M, V);
}

Value buildFieldMove(Matching &M, const Value *) {
  if (Field Loaded = loadedField(M, M.Root))
    return loadField(M, Loaded);
  Field Part = mergedField(M, M.Root);
  Ty Type = M.F.type(M.Root);
  bool IsLong = Type == Ty::i64 || Part.From + Part.Width > 32;
  SmallVector<Value, 3> Inputs{Part.Source};
  encode(Part, IsLong ? 64 : 32, Inputs);
  Op Opcode = Part.Signed ? (IsLong ? A64::SBFMXri : A64::SBFMWri)
                          : (IsLong ? A64::UBFMXri : A64::UBFMWri);
  return M.builder().node(Opcode, Type, Inputs);
}

bool matchFieldInsert(Matching &M, Value V, int, Value *) {
  return bool(findInsertion(M, V).Into);
}

Value buildFieldInsert(Matching &M, const Value *) {
  auto [Into, Part] = findInsertion(M, M.Root);
  Ty Type = M.F.type(M.Root);
  SmallVector<Value, 4> Inputs{Into, Part.Source};
  encode(Part, elementBits(Type), Inputs);
  return M.builder().node(Type == Ty::i64 ? A64::BFMXri : A64::BFMWri, Type,
                          Inputs);
}

} // namespace riffle
