//===- Lookups.cpp - Lane maps of tbl with a constant index ---------------===//
//
// An index counts as constant if it is arithmetic on index sequences, splats
// and vscale. It is worked out lane by lane at each vector length.
//
//===----------------------------------------------------------------------===//

#include "riffle/Permute/Steps.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::permute;
namespace Intrinsic = llvm::Intrinsic;

namespace {

/// An expression in postfix order, whose values all have the same width.
class IndexExpression {
public:
  IndexExpression(const Function &F, unsigned Bits) : F(F), Bits(Bits) {}

  /// Appends \p V. Fails if it is not constant, or is too long.
  bool append(Value V, unsigned Depth = 0);
  /// Lane \p Lane at a length of \p Bytes.
  uint64_t evaluate(unsigned Lane, unsigned Bytes) const;
  /// The instructions that it takes to compute, roughly.
  unsigned cost() const { return (Terms.size() + 1) / 2; }

private:
  static constexpr unsigned MaxDepth = 3;

  const Function &F;
  unsigned Bits;
  SmallVector<std::pair<Op, int64_t>, 16> Terms;
};

} // namespace

/// The operation that \p N does on every lane, with its first operand's index.
static std::pair<Op, unsigned> laneOperation(const Function &F, const Node &N) {
  if (!isIntrinsic(N.Opcode))
    return {N.Opcode, 0};
  if (N.Opcode == intrinsicOp(Intrinsic::aarch64_sve_index))
    return {Op::Index, 0};
  if (N.NumOperands != 3 || !isAllActive(F, N.Operands[0], N.Type))
    return {N.Opcode, 0};
  switch (intrinsicID(N.Opcode)) {
  case Intrinsic::aarch64_sve_add:
  case Intrinsic::aarch64_sve_add_u:
    return {Op::Add, 1};
  case Intrinsic::aarch64_sve_sub:
  case Intrinsic::aarch64_sve_sub_u:
    return {Op::Sub, 1};
  case Intrinsic::aarch64_sve_and:
  case Intrinsic::aarch64_sve_and_u:
    return {Op::And, 1};
  case Intrinsic::aarch64_sve_orr:
  case Intrinsic::aarch64_sve_orr_u:
    return {Op::Or, 1};
  case Intrinsic::aarch64_sve_eor:
  case Intrinsic::aarch64_sve_eor_u:
    return {Op::Xor, 1};
  default:
    return {N.Opcode, 0};
  }
}

bool IndexExpression::append(Value V, unsigned Depth) {
  const Node &N = F[V];
  // A scalar may be wider than the lanes, which take its low bits.
  bool IsScalar = isScalar(N.Type);
  if (!isInteger(N.Type) ||
      (IsScalar ? elementBits(N.Type) < Bits
                : !isSve(N.Type) || elementBits(N.Type) != Bits))
    return false;
  auto [O, First] = laneOperation(F, N);
  switch (O) {
  case Op::Const:
  case Op::VScale:
  case Op::Step:
    Terms.emplace_back(O, N.Payload);
    return true;
  case Op::Splat:
  case Op::Bitcast:
    return append(N.Operands[0], Depth);
  case Op::Shl:
  case Op::LShr:
    if (IsScalar || uint64_t(F.constantOf(N.Operands[1]).value_or(-1)) >= Bits)
      return false;
    [[fallthrough]];
  case Op::Index:
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::And:
  case Op::Or:
  case Op::Xor:
    if (Depth == MaxDepth || !append(N.Operands[First], Depth + 1) ||
        !append(N.Operands[First + 1], Depth + 1))
      return false;
    Terms.emplace_back(O, 0);
    return true;
  default:
    return false;
  }
}

static uint64_t apply(Op O, uint64_t A, uint64_t B, unsigned Lane) {
  switch (O) {
  case Op::Index:
    return A + B * Lane;
  case Op::Add:
    return A + B;
  case Op::Sub:
    return A - B;
  case Op::Mul:
    return A * B;
  case Op::And:
    return A & B;
  case Op::Or:
    return A | B;
  case Op::Shl:
    return A << B;
  case Op::LShr:
    return A >> B;
  default:
    return A ^ B;
  }
}

uint64_t IndexExpression::evaluate(unsigned Lane, unsigned Bytes) const {
  uint64_t Stack[MaxDepth + 1] = {}, *Top = Stack;
  uint64_t Mask = llvm::maskTrailingOnes<uint64_t>(Bits);
  for (auto [O, Payload] : Terms) {
    uint64_t Result = Payload;
    if (O == Op::VScale) {
      Result *= Bytes / 16;
    } else if (O == Op::Step) {
      Result = int32_t(Payload) + (Payload >> 32) * Lane;
    } else if (O != Op::Const) {
      Top -= 2;
      Result = apply(O, Top[0], Top[1], Lane);
    }
    *Top++ = Result & Mask;
  }
  return Stack[0];
}

static void fillMap(const IndexExpression &Index, unsigned LaneBytes,
                    unsigned NumTables, LaneMap &Map) {
  for (unsigned Bytes = MinBytes; Bytes <= MaxBytes; Bytes *= 2) {
    unsigned Lanes = Bytes / LaneBytes;
    Cell *Out = Map.at(Bytes);
    for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
      uint64_t From = Index.evaluate(Lane, Bytes);
      for (unsigned I = 0; I != LaneBytes; ++I)
        *Out++ = From < NumTables * Lanes
                     ? makeCell(1 + (From >= Lanes),
                                (From & (Lanes - 1)) * LaneBytes + I)
                     : 0;
    }
  }
}

std::optional<Permute> LookupRecognizer::recognize(Function &F, Value V) {
  const Node &N = F[V];
  bool TwoTables = N.Opcode == intrinsicOp(Intrinsic::aarch64_sve_tbl2);
  if (!TwoTables && N.Opcode != intrinsicOp(Intrinsic::aarch64_sve_tbl))
    return std::nullopt;
  Value IndexNode = N.Operands[1 + TwoTables];
  IndexExpression Index(F, containerBits(N.Type));
  if (!Index.append(IndexNode))
    return std::nullopt;

  auto [Slot, IsNew] = Known.try_emplace({IndexNode.index(), TwoTables});
  Permute &P = Slot->second;
  if (IsNew) {
    LaneMap &Map = F.allocate<LaneMap>(1)[0];
    fillMap(Index, containerBits(N.Type) / 8, 1 + TwoTables, Map);
    P = {&Map, {}, Permute::Lookup, 0, summarize(Map)};
  }
  // A shared index stays, and two steps then cost more than the lookup.
  unsigned Constants = F[IndexNode].Uses == 1 ? Index.cost() : 1;
  P.Cost = OneInstruction + NeedsConstant * Constants;
  P.Sources[0] = N.Operands[0];
  P.Sources[1] = TwoTables ? N.Operands[1] : Value();
  return P;
}
