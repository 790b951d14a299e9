//===- Data.cpp - The bytes of constants ----------------------------------===//

#include "Output.h"
#include "riffle/Emit/Code.h"
#include "riffle/Emit/TypeDepths.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/SaveAndRestore.h"
#include <bit>

using namespace riffle;
using llvm::APInt;
using llvm::cast;
using llvm::Constant;
using llvm::dyn_cast;
using llvm::isa;

/// The bits of a number, with zero for undef.
static std::optional<APInt> bitsOf(const Constant &C, unsigned Width) {
  if (C.isNullValue() || isa<llvm::UndefValue>(C))
    return APInt(Width, 0);
  if (const auto *Integer = dyn_cast<llvm::ConstantInt>(&C))
    return Integer->getValue();
  if (const auto *Float = dyn_cast<llvm::ConstantFP>(&C))
    return Float->getValueAPF().bitcastToAPInt();
  return std::nullopt;
}

/// \p Budget counts down the terms, which bitcode can share without bound.
static const MCExpr *lower(Output &O, const Constant &C, unsigned &Budget);

static const MCExpr *lowerExpression(Output &O, const llvm::ConstantExpr &E,
                                     unsigned &Budget) {
  using Binary = llvm::MCBinaryExpr;
  const llvm::DataLayout &DL = O.M.getDataLayout();
  const MCExpr *First = lower(O, *E.getOperand(0), Budget);
  if (!First)
    return nullptr;
  auto With = [&](Binary::Opcode Kind, const MCExpr *Second) {
    return Second ? Binary::create(Kind, First, Second, O.Context) : nullptr;
  };
  auto Number = [&](int64_t N) {
    return llvm::MCConstantExpr::create(N, O.Context);
  };
  switch (E.getOpcode()) {
  case llvm::Instruction::GetElementPtr: {
    APInt Offset(DL.getIndexTypeSizeInBits(E.getType()), 0);
    const auto &GEP = cast<llvm::GEPOperator>(E);
    if (TypeDepths().isTooDeep(GEP.getSourceElementType()))
      O.fail(TooDeep);
    if (!O.Failure.empty() || !GEP.accumulateConstantOffset(DL, Offset))
      return nullptr;
    return With(Binary::Add, Number(Offset.getSExtValue()));
  }
  case llvm::Instruction::Add:
    return With(Binary::Add, lower(O, *E.getOperand(1), Budget));
  case llvm::Instruction::Sub:
    return With(Binary::Sub, lower(O, *E.getOperand(1), Budget));
  case llvm::Instruction::Xor:
    return With(Binary::Xor, lower(O, *E.getOperand(1), Budget));
  default:
    // A cast. The size of the field that holds the result truncates it.
    return E.isCast() && !E.getOperand(0)->getType()->isVectorTy() ? First
                                                                   : nullptr;
  }
}

static const MCExpr *lower(Output &O, const Constant &C, unsigned &Budget) {
  if (Budget == 0) {
    O.fail(TooDeep);
    return nullptr;
  }
  --Budget;
  if (const auto *GV = dyn_cast<llvm::GlobalValue>(&C))
    return O.reference(O.symbol(*GV));
  if (const auto *Block = dyn_cast<llvm::BlockAddress>(&C))
    return O.reference(O.blockSymbol(*Block->getBasicBlock()));
  if (const auto *Plain = dyn_cast<llvm::NoCFIValue>(&C))
    return O.reference(O.symbol(*Plain->getGlobalValue()));
  if (const auto *Near = dyn_cast<llvm::DSOLocalEquivalent>(&C))
    return llvm::MCSymbolRefExpr::create(O.symbol(*Near->getGlobalValue()),
                                         uint16_t(Specifier::Plt), O.Context);
  if (C.getType()->isVectorTy())
    return nullptr;
  if (const auto *E = dyn_cast<llvm::ConstantExpr>(&C))
    return lowerExpression(O, *E, Budget);
  std::optional<APInt> Bits = bitsOf(C, 64);
  if (!Bits || Bits->getBitWidth() > 64)
    return nullptr;
  return llvm::MCConstantExpr::create(Bits->getZExtValue(), O.Context);
}

const MCExpr *riffle::lowerConstant(Output &O, const Constant &C) {
  unsigned Budget = MaxNesting;
  const MCExpr *Result = lower(O, C, Budget);
  llvm::MCValue Relocation;
  return Result && Result->evaluateAsRelocatable(Relocation, nullptr) ? Result
                                                                      : nullptr;
}

namespace {
/// Writes constants at rising offsets, and zeros between them.
class DataWriter {
public:
  explicit DataWriter(Output &O) : O(O), DL(O.M.getDataLayout()) {}

  void write(const Constant &C, uint64_t At);
  void advance(uint64_t To) {
    if (To > Position)
      O->emitZeros(To - std::exchange(Position, To));
  }

private:
  void writeBits(const APInt &Bits, uint64_t At);
  void writeSequence(const llvm::ConstantDataSequential &Data, uint64_t At);
  void writeVector(const Constant &C, uint64_t At);
  void writeExpression(const Constant &C, uint64_t At);
  void refuse(const Constant &C);

  Output &O;
  const llvm::DataLayout &DL;
  uint64_t Position = 0;
  unsigned Nesting = 0;
};
} // namespace

void DataWriter::refuse(const Constant &C) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  C.printAsOperand(OS, /*PrintType=*/true, &O.M);
  O.fail("no relocation can give '" + StringRef(Text).take_front(200) +
         "'; compute it at run time");
}

void DataWriter::writeBits(const APInt &Bits, uint64_t At) {
  advance(At);
  uint64_t Left = llvm::divideCeil(Bits.getBitWidth(), 8);
  Position += Left;
  for (const uint64_t *Word = Bits.getRawData(); Left; ++Word) {
    unsigned Size = std::min<uint64_t>(Left, 8);
    O->emitIntValue(*Word, Size);
    Left -= Size;
  }
}

void DataWriter::writeSequence(const llvm::ConstantDataSequential &Data,
                               uint64_t At) {
  advance(At);
  StringRef Bytes = Data.getRawDataValues();
  Position += Bytes.size();
  unsigned Size = Data.getElementByteSize();
  if (Size == 1 ||
      (!O.IsAssembly && std::endian::native == std::endian::little))
    return O->emitBytes(Bytes);
  for (uint64_t I = 0, End = Data.getNumElements(); I != End; ++I)
    O->emitIntValue(
        Data.getElementType()->isIntegerTy()
            ? Data.getElementAsInteger(I)
            : Data.getElementAsAPFloat(I).bitcastToAPInt().getZExtValue(),
        Size);
}

/// The lanes of a vector have no padding, not even to a byte.
void DataWriter::writeVector(const Constant &C, uint64_t At) {
  const auto *Type = cast<llvm::FixedVectorType>(C.getType());
  uint64_t Width = DL.getTypeSizeInBits(Type->getElementType());
  APInt Packed(Width % 8 ? Width * Type->getNumElements() : 0, 0);
  for (unsigned I = 0; I != Type->getNumElements(); ++I) {
    const Constant *Lane = C.getAggregateElement(I);
    if (Width % 8 == 0)
      write(*Lane, At + I * Width / 8);
    else if (std::optional<APInt> Bits = bitsOf(*Lane, Width))
      Packed.insertBits(*Bits, I * Width);
    else
      return refuse(*Lane);
  }
  if (Width % 8)
    writeBits(Packed, At);
}

void DataWriter::writeExpression(const Constant &C, uint64_t At) {
  uint64_t Size =
      std::min<uint64_t>(DL.getTypeStoreSize(C.getType()).getFixedValue(), 8);
  const MCExpr *Value = lowerConstant(O, C);
  if (!O.Failure.empty())
    return;
  if (!Value) {
    const Constant *Folded = llvm::ConstantFoldConstant(&C, DL);
    return Folded == &C ? refuse(C) : write(*Folded, At);
  }
  if (int64_t Number; Value->evaluateAsAbsolute(Number))
    return writeBits(APInt(64, Number).trunc(8 * Size), At);
  if (!llvm::isPowerOf2_64(Size))
    return refuse(C);
  advance(At);
  O->emitValue(Value, Size);
  Position += Size;
}

void DataWriter::write(const Constant &C, uint64_t At) {
  if (C.isNullValue() || isa<llvm::UndefValue>(C) || !O.Failure.empty())
    return;
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > MaxNesting)
    return O.fail(TooDeep);
  if (const auto *Data = dyn_cast<llvm::ConstantDataSequential>(&C))
    return writeSequence(*Data, At);
  if (const auto *Struct = dyn_cast<llvm::ConstantStruct>(&C)) {
    const llvm::StructLayout &Layout = *DL.getStructLayout(Struct->getType());
    for (unsigned I = 0; I != Struct->getNumOperands(); ++I)
      write(*Struct->getOperand(I), At + Layout.getElementOffset(I));
    return;
  }
  if (const auto *Array = dyn_cast<llvm::ConstantArray>(&C)) {
    uint64_t Stride = DL.getTypeAllocSize(Array->getType()->getElementType());
    for (unsigned I = 0; I != Array->getNumOperands(); ++I)
      write(*Array->getOperand(I), At + I * Stride);
    return;
  }
  if (C.getType()->isVectorTy() && !isa<llvm::ConstantExpr>(C))
    return writeVector(C, At);
  if (std::optional<APInt> Bits = bitsOf(C, 0))
    return writeBits(*Bits, At);
  writeExpression(C, At);
}

void riffle::writeConstant(Output &O, const Constant &C) {
  DataWriter Writer(O);
  Writer.write(C, 0);
  Writer.advance(O.M.getDataLayout().getTypeAllocSize(C.getType()));
}
