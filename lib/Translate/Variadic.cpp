//===- Variadic.cpp - Read unnamed arguments ------------------------------===//
//
// A variadic function stores its free argument registers in two areas. The
// standard's va_list walks up each of them to its top, and then along the
// stack:
//
//   bytes 0-7    the next stack argument
//   bytes 8-23   the tops of the general and the vector area
//   bytes 24-31  the offsets of their next arguments, negative until used up
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using llvm::Align;

static unsigned slotBytes(Bank B) { return B == GeneralBank ? 8 : 16; }
static unsigned topField(Bank B) { return B == GeneralBank ? 8 : 16; }
static unsigned offsetField(Bank B) { return B == GeneralBank ? 24 : 28; }

/// The size of the area for bank \p B.
static int savedBytes(Translator &T, Bank B) {
  if (B == VectorBank && !T.has(Feature::FP))
    return 0;
  RegMask Free = maskOf(0, NumArgumentRegs - 1) & ~T.S.In.Sig.Used[B];
  return slotBytes(B) * std::popcount(Free);
}

void riffle::unnamedRegisters(Translator &T, SmallVectorImpl<Reg> &Out) {
  if (!T.F.IR->isVarArg())
    return;
  for (Bank B : {GeneralBank, VectorBank})
    for (unsigned Left = savedBytes(T, B) / slotBytes(B); Left; --Left)
      Out.push_back(makeReg(B, NumArgumentRegs - Left));
  // A thunk does not know whether its target returns in memory.
  if (!T.S.In.Sig.Used.contains(ResultAddress))
    Out.push_back(ResultAddress);
}

void riffle::saveUnnamedArguments(Translator &T) {
  if (llvm::none_of(llvm::instructions(*T.F.IR),
                    llvm::IsaPred<llvm::VAStartInst>))
    return;
  IncomingState &In = T.S.In;
  for (Bank B : {GeneralBank, VectorBank}) {
    int Bytes = savedBytes(T, B);
    In.Tops[B] =
        Bytes ? T.add(T.stackTemporary(llvm::alignTo(Bytes, 16), Align(16)),
                      llvm::alignTo(Bytes, 16))
              : T.i64(0);
  }
  for (auto [R, V] : In.Forwarded) {
    int Below = (NumArgumentRegs - number(R)) * slotBytes(bankOf(R));
    if (R != ResultAddress)
      T.store(V, T.add(In.Tops[bankOf(R)], -Below));
  }
}

void riffle::translateVaStart(Translator &T, Value List) {
  T.store(incomingAddress(T, llvm::alignTo(T.S.In.Sig.StackBytes, 8), 0), List);
  for (Bank B : {GeneralBank, VectorBank})
    T.store(T.S.In.Tops[B], T.add(List, topField(B)));
  uint64_t Offsets =
      llvm::Make_64(-savedBytes(T, VectorBank), -savedBytes(T, GeneralBank));
  T.store(T.i64(Offsets), T.add(List, offsetField(GeneralBank)));
}

static Value roundUp(Builder &B, Value V, int Multiple) {
  return Multiple <= 8 ? V : B.bitAnd(B.add(V, Multiple - 1), -Multiple);
}

/// Steps \p List over an argument of 8 or 16 bytes, and gives its address.
static Value nextArgument(Builder &B, Value List, Bank Which, unsigned Bytes) {
  Value OffsetAddress = B.add(List, offsetField(Which));
  Value Offset = roundUp(B, B.load(Ty::i32, OffsetAddress), Bytes);
  Value InRegister = B.compare(Predicate::ICMP_SLT, Offset, B.i32(0));
  Value Saved = B.add(B.load(Ty::i64, B.add(List, topField(Which))),
                      B.extend(Offset, 32, Ty::i64, /*Signed=*/true));
  Value Stack = B.load(Ty::i64, List), Slot = roundUp(B, Stack, Bytes);

  Value Advanced = B.add(Offset, std::max(Bytes, slotBytes(Which)));
  B.store(B.select(InRegister, Advanced, Offset), OffsetAddress);
  B.store(B.select(InRegister, Stack, B.add(Slot, Bytes)), List);
  return B.select(InRegister, Saved, Slot);
}

void riffle::translateVaArg(Translator &T, const llvm::Instruction &I) {
  SmallVector<Ty, 4> Types;
  pieceTypes(T, I.getType(), Types);
  bool IsPair = I.getType()->isIntegerTy() && Types.size() == 2;
  if (Types.size() != 1 && !IsPair)
    return T.unsupported(I, describe(I.getType()) +
                                " does not fit one register; read its members "
                                "one by one, or pass a pointer");
  Value List = T.get(I.getOperand(0));
  Ty Piece = Types[0];
  Values Found;
  if (isScalable(Piece)) {
    Value Copy = T.load(Ty::i64, nextArgument(T, List, GeneralBank, 8));
    Found.push_back(loadIndirect(T, Piece, Copy, 0));
  } else {
    RegKind Kind = regKind(Piece);
    Value Address = nextArgument(T, List, bankOf(Kind),
                                 IsPair || Kind == RegKind::Q ? 16 : 8);
    for (unsigned N = 0; N != Types.size(); ++N)
      Found.push_back(T.load(Piece, T.add(Address, 8 * N)));
  }
  ArrayRef<Value> Pieces = Found;
  setFromPieces(T, &I, Pieces);
}
