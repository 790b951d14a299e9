//===- Sequences.cpp - Expand code that stays in one piece ----------------===//

#include "riffle/Emit/Sequences.h"
#include "Frame.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;
using RMW = llvm::AtomicRMWInst;

namespace {

class AtomicExpander {
public:
  AtomicExpander(Assembler &A, uint32_t Access, ArrayRef<Operand> Operands)
      : A(A), Operands(Operands), Log(Access & AtomicSizeMask),
        Acquires(Access & AtomicAcquire), Releases(Access & AtomicRelease) {}

  void update(RMW::BinOp Operation);
  void compareExchange();
  void compareExchangePair();

private:
  Reg reg(unsigned I) const { return Operands[I].R; }
  Op sized(Op Narrow, Op Wide) const { return Log == 3 ? Wide : Narrow; }
  Label loadExclusive(Reg To, Reg Address);
  void storeExclusive(Reg From, Reg Address, Label Retry);
  void compare(Reg Loaded, Reg With, bool Signed);
  Reg compute(RMW::BinOp Operation, Reg Old, Reg Input);

  Assembler &A;
  ArrayRef<Operand> Operands;
  unsigned Log;
  bool Acquires, Releases;
};

} // namespace

#define BY_SIZE(Name) {A64::Name##B, A64::Name##H, A64::Name##W, A64::Name##X}

/// Returns the label at which to try again.
Label AtomicExpander::loadExclusive(Reg To, Reg Address) {
  static constexpr Op Loads[2][4] = {BY_SIZE(LDXR), BY_SIZE(LDAXR)};
  Label Retry = A.newLabel();
  A.bind(Retry);
  A.emit(Loads[Acquires][Log], {To, Address});
  return Retry;
}

void AtomicExpander::storeExclusive(Reg From, Reg Address, Label Retry) {
  static constexpr Op Stores[2][4] = {BY_SIZE(STXR), BY_SIZE(STLXR)};
  A.emit(Stores[Releases][Log], {Scratch, From, Address});
  A.emit(A64::CBNZW, {Scratch, Retry});
}

/// Sets the flags of \p With - \p Loaded. \p With is extended already.
void AtomicExpander::compare(Reg Loaded, Reg With, bool Signed) {
  if (Signed && Log < 2)
    A.emit(A64::SUBSWrx, {Zero, With, Loaded, (4 + Log) << 3});
  else
    A.emit(sized(A64::SUBSWrs, A64::SUBSXrs), {Zero, With, Loaded, 0});
}

Reg AtomicExpander::compute(RMW::BinOp Operation, Reg Old, Reg Input) {
  Reg New = MoveScratch;
  auto Binary = [&](Op O) {
    A.emit(O, {New, Old, Input, 0});
    return New;
  };
  auto InputIf = [&](Cond C, bool Signed) {
    compare(Old, Input, Signed);
    A.emit(A64::CSELXr, {New, Input, Old, C});
    return New;
  };
  switch (Operation) {
  case RMW::Add:
    return Binary(A64::ADDXrs);
  case RMW::Sub:
    return Binary(A64::SUBXrs);
  case RMW::And:
    return Binary(A64::ANDXrs);
  case RMW::Or:
    return Binary(A64::ORRXrs);
  case RMW::Xor:
    return Binary(A64::EORXrs);
  case RMW::Nand:
    A.emit(A64::ORNXrs, {New, Zero, Binary(A64::ANDXrs), 0});
    return New;
  case RMW::Max:
    return InputIf(Cond::GT, true);
  case RMW::Min:
    return InputIf(Cond::LT, true);
  case RMW::UMax:
    return InputIf(Cond::HI, false);
  case RMW::UMin:
    return InputIf(Cond::LO, false);
  default:
    return Input;
  }
}

void AtomicExpander::update(RMW::BinOp Operation) {
  Label Retry = loadExclusive(reg(0), reg(1));
  storeExclusive(compute(Operation, reg(0), reg(2)), reg(1), Retry);
}

void AtomicExpander::compareExchange() {
  Label Retry = loadExclusive(reg(0), reg(1)), Done = A.newLabel();
  compare(reg(0), reg(2), false);
  A.emit(A64::Bcc, {Cond::NE, Done});
  storeExclusive(reg(3), reg(1), Retry);
  A.bind(Done);
}

void AtomicExpander::compareExchangePair() {
  Reg Low = reg(0), High = reg(1), Address = reg(2);
  if (A.F.has(Feature::LSE)) {
    static constexpr Op Forms[2][2] = {{A64::CASPX, A64::CASPLX},
                                       {A64::CASPAX, A64::CASPALX}};
    return A.emit(Forms[Acquires][Releases], {Low, Low, reg(5), Address});
  }
  // The two halves were read as one only if a store succeeds, so a mismatch
  // stores them back.
  Label Retry = A.newLabel(), Differs = A.newLabel(), Check = A.newLabel();
  Op Store = Releases ? A64::STLXPX : A64::STXPX;
  A.bind(Retry);
  A.emit(Acquires ? A64::LDAXPX : A64::LDXPX, {Low, High, Address});
  A.emit(A64::SUBSXrs, {Zero, Low, reg(3), 0});
  A.emit(A64::CCMPXr, {High, reg(4), 0, Cond::EQ});
  A.emit(A64::Bcc, {Cond::NE, Differs});
  A.emit(Store, {Scratch, reg(5), reg(6), Address});
  A.emit(A64::B, {Check});
  A.bind(Differs);
  A.emit(Store, {Scratch, Low, High, Address});
  A.bind(Check);
  A.emit(A64::CBNZW, {Scratch, Retry});
}

/// Linkers rewrite these, so their instructions and order are the ABI's.
static void expandThreadLocal(Assembler &A, const Site &S,
                              ArrayRef<Operand> Operands) {
  auto Part = [&](Specifier Which) {
    return CodeOperand::symbol(A.F[S.Callee].Payload, Which);
  };
  Reg Result = Operands[0].R;
  if (Sequence(S.Kind) == Sequence::LocalExec) {
    A.emit(A64::ADDXri, {Result, Operands[1].R, Part(Specifier::TlsHigh12), 0});
    A.emit(A64::ADDXri, {Result, Result, Part(Specifier::TlsLow12), 0});
  } else if (Sequence(S.Kind) == Sequence::InitialExec) {
    A.emit(A64::ADRP, {Result, Part(Specifier::GotTlsPage)});
    A.emit(A64::LDRXui, {Result, Result, Part(Specifier::GotTlsLow12)});
  } else {
    A.emit(A64::ADRP, {Result, Part(Specifier::DescriptorPage)});
    A.emit(A64::LDRXui, {xReg(1), Result, Part(Specifier::DescriptorLow12)});
    A.emit(A64::ADDXri, {Result, Result, Part(Specifier::DescriptorLow12), 0});
    A.directive(Directive::DescriptorCall, {Part(Specifier::None)});
    A.emit(A64::BLR, {xReg(1)});
  }
}

void riffle::expandSequence(Assembler &A, FrameCode &Frame, const Inst &I) {
  const Site &S = A.F.Sites[I.Aux];
  ArrayRef<Operand> Ops = A.F.operands(I);
  AtomicExpander Atomic(A, S.Detail, Ops);
  switch (Sequence(S.Kind)) {
  case Sequence::ReadRegister:
    return A.addOffset(Ops[0].R, xReg(S.Detail), {});
  case Sequence::WriteRegister:
    return A.addOffset(xReg(S.Detail), Ops[0].R, {});
  case Sequence::Allocate:
    return Frame.allocate(Ops[0].R, Ops[1].R,
                          llvm::Align(uint64_t(1) << S.Detail));
  case Sequence::StripSignature:
    // xpaclri, which older cores ignore, works only on x30.
    A.copy(RegKind::X, LinkRegister, Ops[1].R);
    A.emit(A64::HINT, {7});
    return A.copy(RegKind::X, Ops[0].R, LinkRegister);
  case Sequence::LocalExec:
  case Sequence::InitialExec:
  case Sequence::TlsDescriptor:
    return expandThreadLocal(A, S, Ops);
  case Sequence::ExclusiveUpdate:
    return Atomic.update(llvm::cast<RMW>(S.Origin)->getOperation());
  case Sequence::CompareExchange:
    return I.NumDefs == 2 ? Atomic.compareExchangePair()
                          : Atomic.compareExchange();
  case Sequence::LoadPair:
    return A.emit(A64::LDPXi, {Ops[0].R, Ops[1].R, Ops[2].R, 0});
  case Sequence::StorePair:
    return A.emit(A64::STPXi, {Ops[1].R, Ops[2].R, Ops[0].R, 0});
  case Sequence::Opaque:
    return;
  }
}
