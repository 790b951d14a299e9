//===- Inputs.cpp - Make up arguments, and print values -------------------===//

#include "Subject.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace riffle::run;

static APInt laneValue(const Field &F, StringRef Bytes, unsigned I) {
  APInt Value(8 * F.LaneBytes, 0);
  LoadIntFromMemory(Value, F.lane(Bytes, I).bytes_begin(), F.LaneBytes);
  return Value.trunc(F.Bits);
}

std::string Field::laneText(StringRef Bytes, unsigned I) const {
  APInt Value = laneValue(*this, Bytes, I);
  if (Value.ult(K == Integer ? 1000 : 1))
    return toString(Value, 10, /*Signed=*/false);
  return "0x" + toString(Value, 16, /*Signed=*/false,
                         /*formatAsCLiteral=*/false,
                         /*UpperCase=*/false);
}

bool Field::isNaN(StringRef Bytes, unsigned I) const {
  return K == Float && APFloat(Type->getScalarType()->getFltSemantics(),
                               laneValue(*this, Bytes, I))
                           .isNaN();
}

namespace {

/// The inputs of one trial.
struct Maker {
  const Subject &S;
  unsigned VectorBits, Trial;
  std::mt19937_64 &Random;
  /// Trial 0 numbers its lanes.
  uint64_t NextLabel = 1;

  APInt anyBits(unsigned Bits);
  bool predicateLane(unsigned Style);
  APInt floatLane(const Field &F);
  APInt integerLane(const Field &F);
  APInt lane(const Field &F, unsigned Style);
};

} // namespace

APInt Maker::anyBits(unsigned Bits) {
  SmallVector<uint64_t, 2> Words(divideCeil(Bits, 64));
  for (uint64_t &Word : Words)
    Word = Random();
  return APInt(Bits, Words);
}

/// Half of the lanes, none, all, or few.
bool Maker::predicateLane(unsigned Style) {
  static constexpr unsigned OutOf16[] = {8, 0, 16, 1};
  return Random() % 16 < OutOf16[Style % 4];
}

APInt Maker::floatLane(const Field &F) {
  const fltSemantics &Format = F.Type->getScalarType()->getFltSemantics();
  if (Trial % 4 == 3)
    return anyBits(F.Bits);
  bool Negative = Random() & 1;
  if (Trial % 4 == 2 && Random() % 4 == 0) {
    APInt Payload = anyBits(F.Bits);
    const APFloat Special[] = {APFloat::getZero(Format, Negative),
                               APFloat::getInf(Format, Negative),
                               APFloat::getSmallest(Format, Negative),
                               APFloat::getQNaN(Format, Negative, &Payload)};
    return Special[Random() % std::size(Special)].bitcastToAPInt();
  }
  APFloat Number((Negative ? -1 : 1) * double(Random() % 1000000) / 9973);
  bool Inexact;
  Number.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
  return Number.bitcastToAPInt();
}

APInt Maker::integerLane(const Field &F) {
  auto Below = [&](uint64_t Limit) {
    return APInt(64, Random() % Limit).zextOrTrunc(F.Bits);
  };
  // Some of the indices are past the end.
  if (F.isVector() && S.isIndex(F) && Trial % 4 != 3)
    return Below(F.lanes(VectorBits) * (Trial % 4 == 2 ? 8 : 4) / 3 + 1);
  if (F.isVector())
    return Trial % 4 == 1 ? Below(F.Bits) : anyBits(F.Bits);
  // A scalar may well be a count or an index.
  if (Trial % 2 == 0)
    return Below(Trial % 4 ? 4 : 16);
  return S.NumPointers || S.Loops || Trial % 4 == 1 ? Below(300)
                                                    : anyBits(F.Bits);
}

APInt Maker::lane(const Field &F, unsigned Style) {
  if (F.Bits == 1)
    return APInt(1, predicateLane(Style));
  if (Trial == 0 && S.IsPermute && !S.isIndex(F) &&
      (F.isVector() || F.K == Field::Float))
    return APInt(64, 16 + NextLabel++).zextOrTrunc(F.Bits);
  APInt Value = F.K == Field::Float ? floatLane(F) : integerLane(F);
  std::optional<ConstantRange> Range = S.IR->getArg(F.Argument)->getRange();
  if (Range && !Range->isEmptySet() && !Range->contains(Value))
    return Range->getLower() +
           Value.urem(Range->getUpper() - Range->getLower());
  return Value;
}

std::string Subject::makeInputs(unsigned VectorBits, unsigned Trial,
                                std::mt19937_64 &Random) const {
  Maker M{*this, VectorBits, Trial, Random};
  std::string Bytes(InputBytes, 0);
  for (const Field &F : Inputs) {
    // The harness supplies the pointers.
    if (F.K == Field::Pointer)
      continue;
    unsigned Style = Trial < 4 ? Trial : Random();
    for (unsigned I = 0; I != F.lanes(VectorBits); ++I) {
      auto *Lane = reinterpret_cast<uint8_t *>(&Bytes[F.Offset + I * F.Stride]);
      StoreIntToMemory(M.lane(F, Style).zext(8 * F.LaneBytes), Lane,
                       F.LaneBytes);
      // A predicate may have any bits between its lanes.
      for (unsigned Between = F.LaneBytes; Between != F.Stride; ++Between)
        Lane[Between] = Random() & 1;
    }
  }
  return Bytes;
}
