//===- KnownBits.cpp - What is known of a value's unused bits -------------===//
//
// Both questions are answered on demand, from a few nodes around the value.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Builder.h"
#include "riffle/MIR/InstrInfo.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;

static constexpr unsigned MaxDepth = 4;

/// Whether each defined lane of the bitcast \p N is the low bits of an integer
/// lane of its operand.
static bool keepsLanes(const Function &F, const Node &N) {
  Ty From = F.type(N.Operands[0]);
  if (isScalar(From) || isScalar(N.Type))
    return N.Type == Ty::i32 && From == Ty::i64;
  return isInteger(From) && elementBits(From) == elementBits(N.Type);
}

static bool isUnpack(Op O, bool Signed) {
  using namespace llvm::Intrinsic;
  return O == intrinsicOp(Signed ? aarch64_sve_sunpklo : aarch64_sve_uunpklo) ||
         O == intrinsicOp(Signed ? aarch64_sve_sunpkhi : aarch64_sve_uunpkhi);
}

static unsigned signedBits(const Function &F, Value V, unsigned Depth);

/// These zero-extend the lane, or the scalar that stands in for it.
static bool readsLastLane(unsigned ID) {
  using namespace llvm::Intrinsic;
  return ID == aarch64_sve_lasta || ID == aarch64_sve_lastb ||
         ID == aarch64_sve_clasta_n || ID == aarch64_sve_clastb_n;
}

static unsigned unsignedBits(const Function &F, Value V, unsigned Depth) {
  const Node &N = F[V];
  unsigned Width = elementBits(N.Type);
  switch (N.Opcode) {
  case Op::Const:
    return N.Payload < 0 ? Width : std::bit_width(uint64_t(N.Payload));
  case Op::VScale:
    return llvm::isUInt<24>(N.Payload)
               ? std::bit_width(uint64_t(N.Payload) * F.Target.MaxVScale)
               : Width;
  case Op::CSet:
    return 1;
  case Op::Param:
    return N.Payload ? N.Payload : Width;
  case Op::Load8:
    return 8;
  case Op::Load16:
    return 16;
  case Op::MaskedLoad:
    return std::min<unsigned>(N.Operands[2].literal(), Width);
  case Op::Gather:
    return std::min<unsigned>(N.Operands[3].literal(), Width);
  case Op::ExtractLane:
    return elementBits(F.type(N.Operands[0]));
  case Op::Ctlz:
  case Op::Ctpop:
    return std::bit_width(Width);
  default:
    break;
  }
  if (isScalar(N.Type) && isIntrinsic(N.Opcode) &&
      readsLastLane(intrinsicID(N.Opcode)))
    return elementBits(F.type(N.operands().back()));
  if (Depth == MaxDepth)
    return Width;

  auto Of = [&](unsigned I) {
    return unsignedBits(F, N.Operands[I], Depth + 1);
  };
  auto Shift = [&]() -> uint64_t {
    return F.constantOf(N.Operands[1]).value_or(Width);
  };
  switch (N.Opcode) {
  case Op::And:
  case Op::UMin:
    return std::min(Of(0), Of(1));
  case Op::Or:
  case Op::Xor:
  case Op::UMax:
  case Op::CSel:
    return std::max(Of(0), Of(1));
  case Op::Select:
    return std::max(Of(1), Of(2));
  case Op::Add:
    return std::min(std::max(Of(0), Of(1)) + 1, Width);
  case Op::Abs:
    return signedBits(F, N.Operands[0], Depth + 1);
  case Op::Sub: {
    // The greater of two numbers less the lesser.
    const Node &Max = F[N.Operands[0]], &Min = F[N.Operands[1]];
    if (Max.Opcode == Op::SMax && Min.Opcode == Op::SMin &&
        Max.operands() == Min.operands())
      return signedBits(F, N.Operands[0], Depth + 1);
    if (Max.Opcode == Op::UMax && Min.Opcode == Op::UMin &&
        Max.operands() == Min.operands())
      return Of(0);
    return Width;
  }
  case Op::Mul:
    return std::min(Of(0) + Of(1), Width);
  case Op::Shl:
    return Shift() < Width ? std::min<unsigned>(Of(0) + Shift(), Width) : Width;
  case Op::LShr:
    return Shift() < Width ? std::max<int>(Of(0) - Shift(), 0) : Of(0);
  case Op::ZExt:
    // Widening takes a step for each doubling, so it is not counted.
    return unsignedBits(F, N.Operands[0], Depth);
  case Op::UDiv:
  case Op::HighHalf:
    return Of(0);
  case Op::Bitcast:
    return keepsLanes(F, N) ? std::min(Of(0), Width) : Width;
  default:
    return isUnpack(N.Opcode, false) ? Of(0) : Width;
  }
}

static unsigned signedBits(const Function &F, Value V, unsigned Depth) {
  const Node &N = F[V];
  unsigned Width = elementBits(N.Type);
  auto Of = [&](unsigned I) {
    return Depth == MaxDepth ? elementBits(F.type(N.Operands[I]))
                             : signedBits(F, N.Operands[I], Depth + 1);
  };
  switch (N.Opcode) {
  case Op::Const:
    return std::bit_width(uint64_t(N.Payload ^ (N.Payload >> 63))) + 1;
  case Op::SExtInReg:
    return N.Operands[1].literal();
  case Op::MaskedLoadSigned:
    return N.Operands[2].literal();
  case Op::VCmp:
    return 1;
  case Op::GatherSigned:
    return N.Operands[3].literal();
  case Op::SExt:
    return signedBits(F, N.Operands[0], Depth);
  case Op::HighHalf:
    return Of(0);
  case Op::AShr: {
    uint64_t Shift = F.constantOf(N.Operands[1]).value_or(0);
    return Shift < Width ? std::max<int>(Of(0) - Shift, 1) : Of(0);
  }
  case Op::And:
    if (F.is(N.Operands[1], Op::Const) && F[N.Operands[1]].Payload >= 0)
      break;
    [[fallthrough]];
  case Op::Or:
  case Op::Xor:
  case Op::SMin:
  case Op::SMax:
  case Op::CSel:
    return std::max(Of(0), Of(1));
  case Op::Select:
    return std::max(Of(1), Of(2));
  case Op::Add:
  case Op::Sub:
    return std::min(std::max(Of(0), Of(1)) + 1, Width);
  case Op::Bitcast:
    return keepsLanes(F, N) ? std::min(Of(0), Width) : Width;
  default:
    if (isUnpack(N.Opcode, true))
      return Of(0);
    break;
  }
  return std::min(unsignedBits(F, V, Depth) + 1, Width);
}

unsigned riffle::significantBits(const Function &F, Value V, bool Signed) {
  return Signed ? signedBits(F, V, 0) : unsignedBits(F, V, 0);
}

namespace {

/// Finds whether a predicate is zero outside lanes of a given size.
class CleanQuery {
public:
  CleanQuery(const Function &F, unsigned Lanes) : F(F), Lanes(Lanes) {}

  bool holds(Value P) {
    const Node &N = F[P];
    if (Steps++ >= MaxSteps || !isPredicate(N.Type))
      return false;
    bool Fits = lanes(N.Type) <= Lanes;
    switch (N.Opcode) {
    case Op::Const:
      return Fits || N.Payload == 0;
    case Op::PTrue:
    case Op::VCmp:
      return Fits;
    case Op::CleanPredicate:
      return lanes(F.type(N.Operands[0])) <= Lanes;
    case Op::Alias:
    case Op::Bitcast:
      return holds(N.Operands[0]);
    case Op::Param:
      return holdsOnEveryEdge(P);
    default:
      return Fits && zeroesBetweenLanes(N.Opcode);
    }
  }

private:
  static constexpr unsigned MaxSteps = 16;

  /// A parameter met again is taken to be clean: that is the induction step.
  bool holdsOnEveryEdge(Value Param) {
    if (llvm::is_contained(Assumed, Param))
      return true;
    Assumed.push_back(Param);
    const Block &B = F[F[Param].Block];
    size_t Index = llvm::find(B.Params, Param) - B.Params.begin();
    return !B.Preds.empty() && Index != B.Params.size() &&
           llvm::all_of(B.Preds, [&](IncomingEdge In) {
             return Steps < MaxSteps &&
                    holds(F[In.From].Succs[In.Index].Args[Index]);
           });
  }

  const Function &F;
  unsigned Lanes, Steps = 0;
  SmallVector<Value, 8> Assumed;
};

} // namespace

bool riffle::isCleanPredicate(const Function &F, Value P) {
  return F.type(P) == Ty::nxv16i1 || CleanQuery(F, lanes(F.type(P))).holds(P);
}
