//===- Fold.cpp - Integer operations and casts, simplified as built -------===//
//
// The IR arrives optimised, so these folds are for what translation itself
// adds: address arithmetic, extensions and reinterpretations.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Builder.h"

using namespace riffle;
using llvm::maskTrailingOnes;

static std::optional<int64_t> evaluate(Op O, int64_t A, int64_t B,
                                       unsigned Bits) {
  uint64_t Mask = maskTrailingOnes<uint64_t>(Bits);
  uint64_t UA = A & Mask, UB = B & Mask;
  switch (O) {
  case Op::Add:
    return UA + UB;
  case Op::Sub:
    return UA - UB;
  case Op::Mul:
    return UA * UB;
  case Op::And:
    return A & B;
  case Op::Or:
    return A | B;
  case Op::Xor:
    return A ^ B;
  case Op::SMin:
    return std::min(A, B);
  case Op::SMax:
    return std::max(A, B);
  case Op::UMin:
    return std::min(UA, UB);
  case Op::UMax:
    return std::max(UA, UB);
  default:
    break;
  }
  if (UB >= Bits)
    return std::nullopt;
  if (O == Op::Shl)
    return UA << UB;
  if (O == Op::LShr)
    return UA >> UB;
  if (O == Op::AShr)
    return A >> UB;
  return std::nullopt;
}

/// \p A op \p B more simply, or no value.
Value Builder::simplify(Op O, Value A, int64_t B) {
  const Node N = F[A];
  Ty T = N.Type;
  unsigned Bits = elementBits(T);
  if (N.Opcode == Op::Const)
    if (auto Result = evaluate(O, N.Payload, B, Bits))
      return constant(T, *Result);
  auto Inner = N.Opcode == O ? F.constantOf(N.Operands[1]) : std::nullopt;

  switch (O) {
  case Op::Sub:
    return add(A, int64_t(-uint64_t(B)));
  case Op::Add:
    if (Inner && isScalar(T) && N.Block == Current)
      return add(N.Operands[0], int64_t(uint64_t(*Inner) + B));
    if (N.Opcode == Op::Frame && llvm::isInt<31>(B) &&
        llvm::isInt<31>(N.Payload >> 32))
      return frameAddress(uint32_t(N.Payload), (N.Payload >> 32) + B);
    if (N.Opcode == Op::Step && int32_t(N.Payload) == 0 && llvm::isInt<5>(B))
      return step(T, B, N.Payload >> 32);
    break;
  case Op::Mul:
    if (B == 0)
      return constant(T, 0);
    if (N.Opcode == Op::VScale)
      return vscale(uint64_t(N.Payload) * B, T);
    if (N.Opcode == Op::Step && int32_t(N.Payload) == 0 && llvm::isInt<16>(B) &&
        llvm::isInt<16>(N.Payload >> 32))
      return step(T, 0, (N.Payload >> 32) * B);
    if (B > 0 && std::has_single_bit(uint64_t(B)))
      return shl(A, std::countr_zero(uint64_t(B)));
    return {};
  case Op::Shl:
    if (N.Opcode == Op::VScale && uint64_t(B) < Bits)
      return vscale(uint64_t(N.Payload) << B, T);
    if (N.Opcode == Op::Step && int32_t(N.Payload) == 0 && B > 0 && B < 16 &&
        B < Bits && llvm::isInt<16>(N.Payload >> 32))
      return step(T, 0, (N.Payload >> 32) << B);
    [[fallthrough]];
  case Op::LShr:
  case Op::AShr:
    if (Inner && uint64_t(*Inner) < Bits &&
        uint64_t(B) < Bits - uint64_t(*Inner))
      return binary(O, N.Operands[0], *Inner + B);
    if (O != Op::Shl && N.Opcode == Op::VScale && llvm::isUInt<24>(N.Payload) &&
        uint64_t(B) <= unsigned(std::countr_zero(uint64_t(N.Payload))))
      return vscale(N.Payload >> B, T);
    break;
  case Op::And:
    if (B == 0)
      return constant(T, 0);
    if (B == -1 || (B > 0 && unsigned(std::countr_one(uint64_t(B))) >=
                                 significantBits(F, A, false)))
      return A;
    return Inner ? bitAnd(N.Operands[0], *Inner & B) : Value();
  case Op::Or:
    if (B == -1)
      return constant(T, -1);
    break;
  case Op::Xor:
    if (Inner)
      return bitXor(N.Operands[0], *Inner ^ B);
    if (B == 1 && N.Opcode == Op::CSet && T == Ty::i32)
      return toBool(!condition(A));
    break;
  case Op::RotR:
    break;
  default:
    return {};
  }
  return B == 0 ? A : Value();
}

Value Builder::binary(Op O, Value A, Value B, unsigned Flags) {
  Ty T = type(A);
  if (F.opcode(A) == Op::Const && genericProperties(O) & Commutes)
    std::swap(A, B);
  if (!isInteger(T))
    return node(O, T, {A, B}, Flags);

  Op Right = F.opcode(B);
  if (Right == Op::Const) {
    if (Value V = simplify(O, A, F[B].Payload))
      return V;
  } else if (Right == Op::VScale && O == Op::Sub) {
    return add(A, vscale(-uint64_t(F[B].Payload), T));
  } else if (Right == Op::VScale && O == Op::Add && F.is(A, Op::VScale)) {
    return vscale(uint64_t(F[A].Payload) + F[B].Payload, T);
  } else if (Right == Op::VScale && O == Op::Add && F.is(A, Op::Add) &&
             F[A].Block == Current && F.is(F.operand(A, 1), Op::VScale)) {
    return add(F.operand(A, 0), add(F.operand(A, 1), B));
  } else if ((O == Op::And || O == Op::Or) && T == Ty::i32) {
    if (Value V = combineBools(O, A, B))
      return V;
  }
  return node(O, T, {A, B}, Flags);
}

/// The bits that a value of type \p T fills; for an SVE type, each 128.
static unsigned registerBits(Ty T) { return containerBits(T) * lanes(T); }

/// Whether every bit of \p Inner's register is still defined after a bitcast to
/// \p Outer.
static bool holdsAll(Ty Outer, Ty Inner) {
  return isScalable(Outer) ||
         (!isScalable(Inner) && registerBits(Outer) >= registerBits(Inner));
}

/// The bits of each lane of the constant \p N when it is read as \p To, if they
/// are the same in all lanes.
static std::optional<int64_t> reinterpret(const Node &N, Ty To) {
  if (N.Payload == 0 && containerBits(N.Type) == elementBits(N.Type))
    return 0;
  if (isPredicate(To))
    return N.Payload == 0 || lanes(To) <= lanes(N.Type)
               ? std::optional(N.Payload)
               : std::nullopt;
  unsigned From = elementBits(N.Type), Bits = elementBits(To);
  if (From > 64 || Bits > 64)
    return std::nullopt;
  // Bits that the source leaves undefined may as well repeat its lane.
  uint64_t Image = N.Payload & maskTrailingOnes<uint64_t>(From);
  if (isScalar(N.Type) && isScalar(To))
    return Image;
  for (unsigned Width = From; Width < 64; Width *= 2)
    Image |= Image << Width;
  if (isScalar(To) || Image == std::rotl(Image, Bits))
    return Image;
  return std::nullopt;
}

Value Builder::bitcast(Value V, Ty T) {
  const Node N = F[V];
  if (N.Type == T)
    return V;
  switch (N.Opcode) {
  case Op::Undef:
    return undef(T);
  case Op::Const:
    if (auto Bits = reinterpret(N, T))
      return constant(T, *Bits);
    break;
  case Op::VScale:
    if (T == Ty::i32)
      return vscale(N.Payload, T);
    break;
  case Op::Bitcast: {
    Ty Original = type(N.Operands[0]);
    // Going straight from the original must need no new kind of move.
    if (Original == T ||
        (bankOf(regKind(Original)) == bankOf(regKind(N.Type)) &&
         bankOf(regKind(T)) == bankOf(regKind(N.Type))) ||
        (bankOf(regKind(Original)) == bankOf(regKind(T)) &&
         holdsAll(N.Type, Original)))
      return bitcast(N.Operands[0], T);
    break;
  }
  case Op::SExt:
  case Op::ZExt:
    if (T == Ty::i32 && N.Type == Ty::i64)
      return N.Operands[0];
    break;
  case Op::CleanPredicate:
    if (lanes(T) <= lanes(type(N.Operands[0])))
      return bitcast(N.Operands[0], T);
    break;
  default:
    break;
  }
  return node(Op::Bitcast, T, V);
}

Value Builder::extendInReg(Value V, unsigned Bits, bool Signed) {
  Ty T = type(V);
  if (Bits >= elementBits(T))
    return V;
  if (!Signed)
    return bitAnd(V, int64_t(maskTrailingOnes<uint64_t>(Bits)));
  if (auto Known = F.constantOf(V))
    return constant(T, llvm::SignExtend64(*Known, Bits));
  if (significantBits(F, V, true) <= Bits)
    return V;
  return node(Op::SExtInReg, T, {V, Value::literal(Bits)});
}

Value Builder::extend(Value V, unsigned Bits, Ty To, bool Signed) {
  if (To == Ty::i32 || type(V) == To)
    return extendInReg(bitcast(V, To), Bits, Signed);
  if (F.is(V, Op::Const))
    return extendInReg(constant(To, F[V].Payload), Bits, Signed);
  if (F.is(V, Op::VScale) && Bits == 32 && llvm::isUInt<24>(F[V].Payload))
    return vscale(F[V].Payload);
  if (Signed && Bits < 32 && significantBits(F, V, true) > Bits)
    return node(Op::SExtInReg, To, {bitcast(V, To), Value::literal(Bits)});
  V = extendInReg(V, Bits, Signed);
  if (F.is(V, Op::Bitcast)) {
    Value Wide = F.operand(V, 0);
    if (type(Wide) == To && significantBits(F, Wide, Signed) <= 32)
      return Wide;
  }
  bool NeedsSign = Signed && significantBits(F, V, false) == 32;
  return node(NeedsSign ? Op::SExt : Op::ZExt, To, V);
}

Value Builder::splat(Value Scalar, Ty T) {
  if (F.is(Scalar, Op::Undef))
    return undef(T);
  if (auto Bits = F.constantOf(Scalar))
    return constant(T, *Bits);
  return node(Op::Splat, T, Scalar);
}

Value Builder::laneOf(Value V, unsigned Lane) {
  // Instructions that take a lane count elements, not containers.
  Ty T = type(V);
  unsigned Bits = elementBits(T), Spacing = containerBits(T) / Bits;
  if (Lane && Spacing != 1)
    V = bitcast(V, findType(Shape::Sve, element(T), Bits, 128 / Bits));
  return node(Op::ExtractLane, scalarType(T),
              {V, Value::literal(Lane * Spacing)});
}

Value Builder::cleanPredicate(Value P) {
  if (type(P) == Ty::nxv16i1)
    return P;
  if (F.isConst(P, 0) || F.is(P, Op::Undef))
    return constant(Ty::nxv16i1, 0);
  // Kept even where it is free, so that its users know that it is clean.
  return node(Op::CleanPredicate, Ty::nxv16i1, P);
}
