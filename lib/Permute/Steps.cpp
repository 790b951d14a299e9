//===- Steps.cpp - Recognise and build the steps of td/Permute ------------===//

#include "riffle/Permute/Steps.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::permute;

namespace {

/// What an operand is; td/Permute/Common.td explains each.
enum class Role : uint8_t {
  First,
  Second,
  SecondLane,
  Ignored,
  Active,
  Literal,
  Quadword,
  Elements,
  LiteralBits,
  VectorBits,
  LowBytes,
  LeadingBytes,
  TrailingBytes
};

/// An OnVectors or OnPredicates record.
struct Spelling {
  Op Opcode;
  uint8_t Family, Container;
  bool ForPredicates;
  uint8_t NumOperands;
  Role Roles[3];
  /// The sizes of container that it is for, times 16 for predicates.
  uint8_t Kinds = (Container ? Container : 15) << 4 * ForPredicates;
};

} // namespace

// Defines Preferred[family][for predicates] and spellingsOf(Op).
#include "riffle/Permute/Spellings.inc"

static constexpr Op Reverse = intrinsicOp(llvm::Intrinsic::vector_reverse);

/// The number of lanes in ptrue's patterns vl1 to vl256.
static constexpr uint16_t PatternLanes[] = {0, 1, 2,  3,  4,  5,   6,
                                            7, 8, 16, 32, 64, 128, 256};

unsigned permute::leadingLanes(const Function &F, Value P, Ty Governed) {
  if (!F.is(P, Op::PTrue) || lanes(F.type(P)) != lanes(Governed) ||
      uint64_t(F[P].Payload) >= std::size(PatternLanes))
    return 0;
  return PatternLanes[F[P].Payload];
}

bool permute::isAllActive(const Function &F, Value P, Ty Governed) {
  if (F.isConst(P, -1))
    return lanes(F.type(P)) >= lanes(Governed);
  return F.Target.hasKnownLength() &&
         leadingLanes(F, P, Governed) == lanes(Governed) * F.Target.MinVScale;
}

/// The k that the operand \p V of a node of type \p T stands for, or -1.
static int64_t readImmediate(const Function &F, Role R, Value V, Ty T) {
  unsigned Container = containerBits(T) / 8;
  if (R == Role::TrailingBytes) {
    if (!F.is(V, Reverse) || lanes(F.type(V)) != lanes(T))
      return -1;
    return readImmediate(F, Role::LeadingBytes, F.operand(V, 0), T);
  }
  if (R == Role::LeadingBytes) {
    unsigned Count = leadingLanes(F, V, T);
    return Count ? int64_t(Count * Container) : -1;
  }
  int64_t N = F.constantOf(V).value_or(-1);
  if (N < 0 || N > UINT32_MAX)
    return -1;
  switch (R) {
  case Role::Elements:
    return N * Container;
  case Role::LowBytes:
    if (!llvm::isMask_64(N))
      return -1;
    N = std::countr_one(uint64_t(N));
    [[fallthrough]];
  case Role::LiteralBits:
  case Role::VectorBits:
    return N % 8 ? -1 : N / 8;
  default:
    return N;
  }
}

static std::optional<StepId> findStep(const Family &Fam, int64_t Immediate) {
  // Most families count their immediates from zero.
  if (uint64_t(Immediate) < Fam.NumSteps &&
      Steps[Fam.FirstStep + Immediate].Immediate == Immediate)
    return Fam.FirstStep + Immediate;
  const Step *Begin = Steps + Fam.FirstStep, *End = Begin + Fam.NumSteps;
  const Step *Found = std::partition_point(
      Begin, End, [&](const Step &S) { return S.Immediate < Immediate; });
  if (Found == End || Found->Immediate != Immediate)
    return std::nullopt;
  return Found - Steps;
}

static std::optional<Permute> match(const Function &F, const Node &N,
                                    const Spelling &S) {
  Value Sources[2];
  int64_t Immediate = 0;
  bool SharesPredicate = false;
  for (unsigned I = 0; I != S.NumOperands; ++I) {
    Value V = N.Operands[I];
    Role R = S.Roles[I];
    if (R == Role::Active || R == Role::LeadingBytes ||
        R == Role::TrailingBytes)
      SharesPredicate = F[V].Uses > 1;
    switch (R) {
    case Role::First:
    case Role::Second:
      // SplatLane may read a Neon vector.
      if (!isScalable(F.type(V)))
        return std::nullopt;
      Sources[R == Role::Second] = V;
      break;
    case Role::SecondLane:
      return std::nullopt;
    case Role::Ignored:
      break;
    case Role::Active:
      if (!isAllActive(F, V, N.Type))
        return std::nullopt;
      break;
    default:
      Immediate = readImmediate(F, R, V, N.Type);
    }
  }
  std::optional<StepId> Step = findStep(Families[S.Family], Immediate);
  if (!Step)
    return std::nullopt;
  Permute P = Permute::of(*Step, Sources[0], Sources[1]);
  // The predicate stays even if the node goes.
  if (SharesPredicate)
    P.Cost = OneInstruction + NeedsConstant / 2;
  return P;
}

std::optional<Permute> permute::recognizeStep(const Function &F, Value V) {
  const Node &N = F[V];
  unsigned Kind =
      (isPredicate(N.Type) ? 256 : 16) >> std::countr_zero(lanes(N.Type));
  for (const Spelling &S : spellingsOf(N.Opcode)) {
    if (!(S.Kinds & Kind))
      continue;
    // Most have nothing but sources.
    if (S.Roles[0] == Role::First &&
        (S.NumOperands == 1 ||
         (S.NumOperands == 2 && S.Roles[1] == Role::Second)))
      return Permute::of(Families[S.Family].FirstStep, N.Operands[0],
                         S.NumOperands == 2 ? N.Operands[1] : Value());
    if (std::optional<Permute> P = match(F, N, S))
      return P;
  }
  return std::nullopt;
}

Value permute::reinterpret(Builder &B, Value V, Ty T) {
  if (isPredicate(T) && B.type(V) != T)
    return B.node(Op::Bitcast, T, V);
  return B.bitcast(V, T);
}

Ty permute::withLaneBytes(Ty Like, unsigned LaneBytes) {
  if (isPredicate(Like))
    return predicateType(8 * LaneBytes);
  if (isSve(Like))
    return sveIntegerType(8 * LaneBytes);
  static constexpr Ty Neon[][2] = {{Ty::v8i8, Ty::v16i8},
                                   {Ty::v4i16, Ty::v8i16},
                                   {Ty::v2i32, Ty::v4i32},
                                   {Ty::v1i64, Ty::v2i64}};
  return Neon[std::countr_zero(LaneBytes)][regKind(Like) == RegKind::Q];
}

/// The size of the lanes on which to build \p S with immediate \p K.
static unsigned laneBytesFor(const Spelling &S, unsigned K) {
  if (S.Container)
    return S.Container;
  if (S.Roles[0] == Role::LeadingBytes || S.Roles[0] == Role::TrailingBytes) {
    unsigned Size = 1;
    while (!llvm::is_contained(PatternLanes, K / Size))
      Size *= 2;
    return Size;
  }
  const Family &Fam = Families[S.Family];
  return S.ForPredicates ? Fam.Width : std::min<unsigned>(Fam.LaneBytes, 8);
}

/// The operand with role \p R, which is no source, of a node of type \p T.
static Value buildConstantOperand(Builder &B, Role R, Ty T, unsigned K) {
  unsigned Count = K / (containerBits(T) / 8);
  switch (R) {
  case Role::Ignored:
    return B.undef(T);
  case Role::Active:
    return B.allTrue(T);
  case Role::Quadword:
    return B.i64(K);
  case Role::Elements:
    return B.i32(Count);
  case Role::LiteralBits:
    return Value::literal(8 * K);
  case Role::VectorBits:
    return B.constant(T, 8 * K);
  case Role::LowBytes:
    return B.constant(T, llvm::maskTrailingOnes<uint64_t>(8 * K));
  case Role::LeadingBytes:
    return B.F.intern(Op::PTrue, maskType(T),
                      llvm::find(PatternLanes, Count) - PatternLanes);
  case Role::TrailingBytes:
    return B.unary(Reverse, buildConstantOperand(B, Role::LeadingBytes, T, K));
  default:
    return Value::literal(K);
  }
}

Value permute::buildStep(Builder &B, StepId Id, Ty Like, Value First,
                         Value Second) {
  if (Id == CopyStep)
    return First;
  if (Id == ZeroStep)
    return B.constant(withLaneBytes(Like, 1), 0);

  const Spelling &S = Preferred[Steps[Id].Family][isPredicate(Like)];
  unsigned K = Steps[Id].Immediate;
  Ty T = withLaneBytes(Like, laneBytesFor(S, K));
  auto Source = [&](Value V) { return V ? reinterpret(B, V, T) : B.undef(T); };
  Value Operands[3];
  for (unsigned I = 0; I != S.NumOperands; ++I) {
    Role R = S.Roles[I];
    if (R == Role::First || R == Role::Second)
      Operands[I] = Source(R == Role::First ? First : Second);
    else if (R == Role::SecondLane)
      Operands[I] = B.node(Op::ExtractLane, scalarType(T),
                           {Source(Second), Value::literal(0)});
    else
      Operands[I] = buildConstantOperand(B, R, T, K);
  }
  return B.node(S.Opcode, T, ArrayRef(Operands, S.NumOperands));
}

unsigned permute::splatPeriod(const Function &F, Value V) {
  const Node &N = F[V];
  unsigned Bytes = containerBits(N.Type) / 8;
  if (N.Opcode == Op::Splat)
    return isPredicate(N.Type) ? 0 : Bytes;
  if (N.Opcode != Op::Const)
    return 0;
  if (isPredicate(N.Type))
    return N.Payload ? Bytes : 1;
  if (elementBits(N.Type) != containerBits(N.Type))
    return Bytes;
  auto Halves = [&](unsigned Bits) {
    return (N.Payload ^ N.Payload >> Bits) &
           llvm::maskTrailingOnes<uint64_t>(Bits);
  };
  while (Bytes > 1 && !Halves(4 * Bytes))
    Bytes /= 2;
  return Bytes;
}

std::string permute::stepName(StepId S) {
  if (S == Permute::Lookup)
    return "tbl";
  std::string Name = familyOf(S).Name;
  if (familyOf(S).NumSteps > 1 || Steps[S].Immediate)
    Name += " #" + std::to_string(Steps[S].Immediate);
  return Name;
}
