//===- Picture.cpp - Lane pictures ----------------------------------------===//

#include "Picture.h"
#include "riffle/Permute/Shuffle.h"
#include "riffle/Permute/Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Type.h"

using namespace riffle;
using namespace riffle::permute;
using namespace riffle::run;

static std::string laneName(unsigned Vector, unsigned Lane) {
  std::string Letter = Vector < 26 ? std::string(1, 'a' + Vector)
                                   : "v" + std::to_string(Vector) + ".";
  return Letter + std::to_string(Lane);
}

/// The vectors that the result's lanes may come from.
static SmallVector<const Field *> dataOf(const Subject &S) {
  SmallVector<const Field *> Data;
  for (const Field &In : S.Inputs)
    if (In.isVector() && !S.isIndex(In) &&
        (In.Bits == 1) == (S.Outputs[0].Bits == 1))
      Data.push_back(&In);
  return Data;
}

namespace {

/// Where a byte of a register comes from.
struct Origin {
  enum Kind : uint8_t { Unknown, Undefined, Zero, Byte, Sign } K = Unknown;
  Value Argument = {};
  unsigned At = 0;
};

/// Follows bytes back through the nodes of a function.
class Tracer {
public:
  Tracer(Function &F, const Subject &S, unsigned Bytes)
      : F(F), S(S), Bytes(Bytes) {}

  /// The lanes of \p Result, which holds \p Out.
  std::optional<std::string> picture(Value Result, const Field &Out);

private:
  Origin trace(Value V, unsigned At);
  std::optional<std::string> name(ArrayRef<Origin> Lane) const;
  const Field *fieldOf(Value Argument) const;

  Function &F;
  const Subject &S;
  unsigned Bytes;
  LookupRecognizer Lookups;
};

} // namespace

Origin Tracer::trace(Value V, unsigned At) {
  for (Origin::Kind K = Origin::Byte;;) {
    const Node &N = F[V];
    if (N.Opcode == Op::Undef)
      return {Origin::Undefined};
    if (isZero(F, V))
      return {Origin::Zero};
    if (N.Opcode == Op::Entry || N.Opcode == Op::Result)
      return {K, V, At};
    if (N.Opcode == Op::Bitcast || N.Opcode == Op::Alias) {
      V = N.Operands[0];
    } else if (N.Opcode == Op::Shuffle) {
      unsigned Size = containerBits(N.Type) / 8,
               Width = shuffleLanes(F, N.Type);
      ArrayRef<int> Mask = F.Masks[N.Operands[2].literal()];
      if (At / Size >= Mask.size() || Mask[At / Size] < 0)
        return {Origin::Undefined};
      V = N.Operands[Mask[At / Size] / Width];
      At = Mask[At / Size] % Width * Size + At % Size;
    } else {
      std::optional<Permute> P;
      if (isScalable(N.Type) && !(P = recognizeStep(F, V)))
        P = Lookups.recognize(F, V);
      if (!P)
        return {};
      Cell C = P->Map->at(Bytes)[At];
      if (!C)
        return {Origin::Zero};
      K = C & SignBit ? Origin::Sign : K;
      V = P->Sources[sourceOf(C) - 1];
      At = byteOf(C);
    }
  }
}

/// The field that the entry's result \p Argument holds, if each has one.
const Field *Tracer::fieldOf(Value Argument) const {
  Value Entry = F.is(Argument, Op::Result) ? F.operand(Argument, 0) : Argument;
  if (!F.is(Entry, Op::Entry) || F.numResults(Entry) != S.Inputs.size())
    return nullptr;
  return &S.Inputs[Argument.index() - Entry.index()];
}

/// "a3" for a whole lane of an argument, which may be extended. Anything else
/// is a list of pieces, lowest first, such as "a1:a0" or, of bytes,
/// "a0.1:a0.0".
std::optional<std::string> Tracer::name(ArrayRef<Origin> Lane) const {
  SmallVector<const Field *> Data = dataOf(S);
  SmallVector<std::string> Pieces;
  while (Lane.size() > 1 &&
         (Lane.back().K == Origin::Zero || Lane.back().K == Origin::Sign))
    Lane = Lane.drop_back();
  for (size_t Length; !Lane.empty(); Lane = Lane.drop_front(Length)) {
    Origin First = Lane[0];
    Length = 1;
    if (First.K == Origin::Unknown)
      return std::nullopt;
    if (First.K != Origin::Byte) {
      Pieces.push_back(First.K == Origin::Zero   ? "0"
                       : First.K == Origin::Sign ? "s"
                                                 : "_");
      while (Length != Lane.size() && Lane[Length].K == First.K)
        ++Length;
      continue;
    }
    const Field *const *In = llvm::find(Data, fieldOf(First.Argument));
    if (In == Data.end())
      return std::nullopt;
    unsigned Size = containerBits(F.type(First.Argument)) / 8;
    while (Length != Lane.size() && Length != (*In)->LaneBytes &&
           Lane[Length].K == Origin::Byte &&
           Lane[Length].Argument == First.Argument &&
           Lane[Length].At == First.At + Length)
      ++Length;
    Pieces.push_back(laneName(In - Data.begin(), First.At / Size));
    if (First.At % Size || Length != (*In)->LaneBytes) {
      Length = std::min<size_t>(Length, Size - First.At % Size);
      Pieces.back() += "." + std::to_string(First.At % Size);
    }
  }
  return llvm::join(Pieces, ":");
}

std::optional<std::string> Tracer::picture(Value Result, const Field &Out) {
  Ty T = F.type(Result);
  unsigned Size = containerBits(T) / 8, Count = Out.lanes(8 * Bytes);
  if (isScalar(T) || Count * Size > Bytes)
    return std::nullopt;
  SmallVector<std::string> Names;
  for (unsigned I = 0; I != Count; ++I) {
    SmallVector<Origin, 8> Lane;
    for (unsigned Byte = 0; Byte != Out.LaneBytes; ++Byte)
      Lane.push_back(trace(Result, I * Size + Byte));
    std::optional<std::string> Name = name(Lane);
    if (!Name)
      return std::nullopt;
    Names.push_back(*Name);
  }
  return llvm::join(Names, " ");
}

std::vector<std::string> run::pictureFromMaps(Function &F, const Subject &S,
                                              unsigned Bits) {
  Value Return = F[F.Order.back()].Last;
  if (!F.is(Return, Op::Return) ||
      F[Return].NumOperands != 1 + S.Outputs.size())
    return {};
  std::vector<std::string> Lines;
  Tracer T(F, S, Bits / 8);
  for (auto [I, Out] : llvm::enumerate(S.Outputs)) {
    std::optional<std::string> Line = T.picture(F.operand(Return, 1 + I), Out);
    if (!Line)
      return {};
    Lines.push_back(*Line);
  }
  return Lines;
}

std::string run::fieldText(const Field &F, StringRef Bytes, unsigned Bits) {
  SmallVector<std::string> Lanes;
  for (unsigned I = 0; I != F.lanes(Bits); ++I)
    Lanes.push_back(F.laneText(Bytes, I));
  return llvm::join(Lanes, " ");
}

std::vector<std::string> run::pictureFromTrial(const Trial &T, unsigned Bits) {
  const Subject &S = *T.Of;
  // The bits of a predicate cannot be told apart.
  if (S.Outputs[0].Bits == 1)
    return {};
  SmallVector<const Field *> Data = dataOf(S);
  std::vector<std::string> Lines;
  llvm::StringMap<std::string> Names;
  for (const Field &In : S.Inputs) {
    size_t Vector = llvm::find(Data, &In) - Data.begin();
    if (Vector != Data.size())
      for (unsigned I = 0; I != In.lanes(Bits); ++I)
        Names.try_emplace(In.laneText(T.Inputs, I), laneName(Vector, I));
    else if (!In.isVector() && In.Type == S.Outputs[0].Type->getScalarType() &&
             In.K == Field::Float)
      Names.try_emplace(In.laneText(T.Inputs, 0), In.Name);
    else
      Lines.push_back("with " + In.Name + " = " +
                      fieldText(In, T.Inputs, Bits));
  }
  for (const Field &Out : S.Outputs) {
    SmallVector<std::string> Lanes;
    for (unsigned I = 0; I != Out.lanes(Bits); ++I) {
      std::string Text = Out.laneText(T.Outputs[RiffleSide], I);
      Lanes.push_back(Names.contains(Text) ? Names[Text] : Text);
    }
    Lines.push_back(llvm::join(Lanes, " "));
  }
  return Lines;
}
