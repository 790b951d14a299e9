//===- Convert.cpp - From one layout to another ---------------------------===//
//
// Containers double or halve a step at a time:
//
//   a b c d | e f g h   <->   a . b . | c . d . | e . f . | g . h .
//
// Between Neon and SVE, lanes move across 128 bits at a time, and mostly while
// they are narrow.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "riffle/Translate/Integer.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

Vec vec::reinterpret(Translator &T, const Vec &V, VectorShape S, Ty Part) {
  return mapParts(layoutIn(T, S, Part),
                  [&](unsigned I) { return T.bitcast(V[I], Part); });
}

/// The long register of the same kind as \p Like, for integers or predicates.
static Ty withContainer(Ty Like, unsigned Bits) {
  if (isNeon(Like))
    return neonType(Element::Int, Bits);
  return isPredicate(Like) ? predicateType(Bits) : sveIntegerType(Bits);
}

static Value unpack(Translator &T, Value V, Ty To, bool High, bool Signed) {
  unsigned ID = isPredicate(To) ? (High ? Intrinsic::aarch64_sve_punpkhi
                                        : Intrinsic::aarch64_sve_punpklo)
                : Signed        ? (High ? Intrinsic::aarch64_sve_sunpkhi
                                        : Intrinsic::aarch64_sve_sunpklo)
                                : (High ? Intrinsic::aarch64_sve_uunpkhi
                                        : Intrinsic::aarch64_sve_uunpklo);
  return T.intrinsic(ID, To, V);
}

/// Moves the lanes of the SVE register \p V down by \p Count.
static Value slideDown(Translator &T, Value V, unsigned Count) {
  if (!Count)
    return V;
  return T.intrinsic(Intrinsic::aarch64_sve_ext, T.type(V),
                     {V, V, T.i32(Count)});
}

/// The first \p Count lanes of \p Low, then \p High.
static Value join(Translator &T, Value Low, Value High, unsigned Count) {
  Ty Type = T.type(Low);
  return T.intrinsic(Intrinsic::aarch64_sve_splice, Type,
                     {T.firstLanes(maskType(Type), Count), Low, High});
}

Value vec::halfOf(Translator &T, Value Register, bool High) {
  Ty Type = T.type(Register),
     Half = neonType(element(Type), elementBits(Type), 64);
  // Two truncations are better done as one.
  if (T.F.is(Register, Op::Concat) &&
      !T.F.is(T.F.operand(Register, High), Op::Trunc))
    return T.F.operand(Register, High);
  if (High)
    return T.node(Op::HighHalf, Half, Register);
  return T.bitcast(Register, Half);
}

static Vec widenOnce(Translator &T, const Vec &V, bool Signed) {
  VectorLayout L = layoutIn(T, V, withContainer(V.Part, V.container() * 2));
  return mapParts(L, [&](unsigned I) {
    Value Source = V[I / 2];
    bool High = I & 1;
    if (isNeon(L.Part))
      return T.node(Signed ? Op::SExt : Op::ZExt, L.Part,
                    halfOf(T, Source, High));
    if (High && !fillsRegisters(T, V))
      return unpack(T, slideDown(T, Source, L.PartLanes), L.Part, false,
                    Signed);
    return unpack(T, Source, L.Part, High, Signed);
  });
}

/// \p Narrow is the operation that halves the lanes of a Neon register.
static Vec narrowOnce(Translator &T, const Vec &V, Op Narrow = Op::Trunc) {
  VectorLayout L = layoutIn(T, V, withContainer(V.Part, V.container() / 2));
  auto truncate = [&](Value Part) {
    return T.node(Narrow, neonType(Element::Int, L.container(), 64),
                  T.bitcast(Part, withContainer(V.Part, V.container())));
  };
  auto evenLanes = [&](Value A, Value B) {
    return T.intrinsic(Intrinsic::aarch64_sve_uzp1, L.Part,
                       {T.bitcast(A, L.Part), T.bitcast(B, L.Part)});
  };
  return mapParts(L, [&](unsigned I) {
    Value Low = V[2 * I];
    if (2 * I + 1 == V.NumParts)
      return isNeon(L.Part) ? T.bitcast(truncate(Low), L.Part)
                            : evenLanes(Low, Low);
    Value High = V[2 * I + 1];
    if (isNeon(L.Part))
      return T.node(Op::Concat, L.Part, {truncate(Low), truncate(High)});
    if (fillsRegisters(T, V))
      return evenLanes(Low, High);
    return join(T, evenLanes(Low, Low), evenLanes(High, High), V.PartLanes);
  });
}

Vec vec::narrowSaturating(Translator &T, Vec V, unsigned Bits, bool Signed) {
  Op Narrow = intrinsicOp(Signed ? Intrinsic::aarch64_neon_sqxtn
                                 : Intrinsic::aarch64_neon_uqxtn);
  V.Bits = Bits;
  while (V.container() > Bits)
    V = narrowOnce(T, V, Narrow);
  return canonical(T, V);
}

static Vec resize(Translator &T, Vec V, unsigned Container, bool Signed) {
  while (V.container() < Container)
    V = widenOnce(T, V, Signed);
  while (V.container() > Container)
    V = narrowOnce(T, V);
  return V;
}

static Vec neonToSve(Translator &T, const Vec &V) {
  VectorLayout L = layoutIn(T, V, sveIntegerType(V.container()));
  unsigned Group = T.F.Target.MinVScale;
  return mapParts(L, [&](unsigned I) {
    unsigned Last = std::min((I + 1) * Group, V.NumParts) - 1;
    Value Joined = T.bitcast(V[Last], L.Part);
    while (Last-- != I * Group)
      Joined = join(T, T.bitcast(V[Last], L.Part), Joined, V.PartLanes);
    return Joined;
  });
}

static Vec sveToNeon(Translator &T, const Vec &V) {
  VectorLayout L = layoutIn(T, V, neonType(Element::Int, V.container()));
  unsigned Group = T.F.Target.MinVScale;
  return mapParts(L, [&](unsigned I) {
    return T.bitcast(slideDown(T, V[I / Group], I % Group * L.PartLanes),
                     L.Part);
  });
}

static Vec extendLanes(Translator &T, Vec V, Extension Above) {
  if (Above != Extension::Any && V.Bits < V.container())
    for (Value &Part : V.Parts)
      Part = T.extendInReg(Part, V.Bits, Above == Extension::Sign);
  return V;
}

/// relayout() between vector registers that are no predicates.
static Vec moveData(Translator &T, const Vec &From, Ty Part, Extension Above) {
  Vec V = isInteger(From.Part)
              ? From
              : reinterpret(T, From, From, integerType(From.Part));
  unsigned Container = containerBits(Part);
  bool Widens = V.container() < Container;
  if (Widens && !V.isMask())
    V = extendLanes(T, V, Above);
  bool Signed = Above == Extension::Sign || V.isMask();
  // Halves are awkward to reach in an SVE register of unknown length.
  if (isNeon(V.Part) && isSve(Part))
    V = neonToSve(
        T, Widens || V.NumParts == 1 ? V : resize(T, V, Container, Signed));
  else if (isSve(V.Part) && isNeon(Part) && Widens && T.F.Target.MinVScale == 1)
    V = sveToNeon(T, V);
  V = resize(T, V, Container, Signed);
  if (isSve(V.Part) && isNeon(Part))
    V = sveToNeon(T, V);
  V = reinterpret(T, V, V, Part);
  return Widens || V.isMask() ? V : extendLanes(T, V, Above);
}

Vec vec::maskToIntegers(Translator &T, const Vec &Mask) {
  VectorShape S = Mask.withBits(Mask.container());
  Ty Part = integerType(Mask.Part);
  return mapParts(layoutIn(T, S, Part), [&](unsigned I) {
    if (!isPredicate(Mask.Part))
      return Mask[I];
    return T.select(Mask[I], T.constant(Part, -1), T.constant(Part, 0));
  });
}

Vec vec::nonZeroLanes(Translator &T, const Vec &V) {
  return mapParts(
      layoutIn(T, V.withBits(1), maskType(V.Part)), [&](unsigned I) {
        // A Neon comparison can as well be made in SVE.
        Value Source = T.F.is(V[I], Op::Bitcast) ? T.F.operand(V[I], 0) : V[I];
        if (const Node N = T.F[Source];
            N.Opcode == Op::VCmp && N.Block == T.block() && isSve(V.Part) &&
            elementBits(N.Type) == elementBits(V.Part) &&
            isInteger(T.type(N.Operands[0])))
          return T.compare(Predicate(N.Operands[2].literal()),
                           T.bitcast(N.Operands[0], V.Part),
                           T.bitcast(N.Operands[1], V.Part));
        return T.compare(Predicate::ICMP_NE, V[I], T.constant(V.Part, 0));
      });
}

Vec vec::lowBits(Translator &T, const Vec &V) {
  Vec Bits = V;
  Bits.Bits = 1;
  if (isNeon(V.Part))
    return extendLanes(T, Bits, Extension::Sign);
  Bits = extendLanes(T, Bits, Extension::Zero);
  return isScalar(V.Part) ? reinterpret(T, Bits, Bits, Ty::i32)
                          : nonZeroLanes(T, Bits);
}

static Vec moveMask(Translator &T, const Vec &Mask, const VectorLayout &To) {
  // Invert where there are fewer parts.
  auto isInverted = [&](Value Part) {
    return T.F.is(Part, Op::Xor) && T.F.isConst(T.F.operand(Part, 1), -1);
  };
  if (To.NumParts < Mask.NumParts && llvm::all_of(Mask.Parts, isInverted)) {
    Vec Moved = moveMask(
        T, mapParts(Mask, [&](unsigned I) { return T.bitNot(Mask[I]); }), To);
    return mapParts(Moved, [&](unsigned I) { return T.bitNot(Moved[I]); });
  }
  if (isPredicate(Mask.Part) && isPredicate(To.Part) &&
      (fillsRegisters(T, To) || (Mask.NumParts == 1 && To.NumParts == 1)))
    return resize(T, Mask, To.container(), false);
  Vec V = maskToIntegers(T, Mask);
  V.Bits = 1;
  V = moveData(T, V, integerType(To.Part), Extension::Sign);
  return isPredicate(To.Part) ? nonZeroLanes(T, V) : V;
}

/// relayout() of a vector whose parts are one Undef, Const or Splat.
static std::optional<Vec> moveUniform(Translator &T, const Vec &V,
                                      const VectorLayout &To, Extension Above) {
  Op O = T.F.opcode(V[0]);
  if ((O != Op::Undef && O != Op::Const && O != Op::Splat) ||
      !llvm::all_equal(V.Parts))
    return std::nullopt;
  if (O == Op::Undef && Above == Extension::Any)
    return undefVector(T, To);
  if (V.isMask() && O == Op::Splat && !isPredicate(V.Part))
    return std::nullopt;
  Value Scalar = O == Op::Splat
                     ? T.F.operand(V[0], 0)
                     : T.constant(scalarType(V.Part),
                                  O == Op::Const ? T.F[V[0]].Payload : 0);
  if (V.isMask() && O != Op::Splat)
    Scalar = T.bitAnd(Scalar, 1);
  else if (Above != Extension::Any && !V.isMask())
    Scalar =
        T.extend(Scalar, V.Bits, scalarType(To.Part), Above == Extension::Sign);
  return splatVector(T, To, Scalar);
}

Vec vec::relayout(Translator &T, const Vec &V, Ty Part, Extension Above) {
  if (V.Part == Part && (Above == Extension::Any || V.Bits >= V.container()))
    return V;
  VectorLayout To = layoutIn(T, V, Part);
  if (isScalar(Part))
    return {To, scalarize(T, V)};
  if (isScalar(V.Part))
    return buildVector(T, To, V.Parts);
  if (std::optional<Vec> Uniform = moveUniform(T, V, To, Above))
    return *Uniform;
  return V.isMask() ? moveMask(T, V, To) : moveData(T, V, Part, Above);
}

Vec vec::castIntegers(Translator &T, const Vec &V, const VectorLayout &To,
                      Extension How) {
  if (!V.isVectorized() || !To.isVectorized())
    return mapLanes(T, To.shape(), V,
                    [&](ArrayRef<Lane> Lanes) {
                      return resizeInteger(T, {V.Bits, Lanes[0]}, To.Bits,
                                           How == Extension::Sign)
                          .Parts;
                    })
        .front();
  if (To.isMask())
    return V.isMask() ? V : lowBits(T, V);
  if (V.isMask()) {
    Vec Mask = relayout(T, V, maskType(To.Part));
    Value One = T.constant(To.Part, How == Extension::Zero ? 1 : -1);
    return mapParts(To, [&](unsigned I) {
      return isNeon(To.Part) ? T.bitAnd(Mask[I], One)
                             : T.select(Mask[I], One, T.constant(To.Part, 0));
    });
  }
  Vec Result = V;
  Result.Bits = std::min(V.Bits, To.Bits);
  Result =
      relayout(T, Result, To.Part, V.Bits < To.Bits ? How : Extension::Any);
  Result.Bits = To.Bits;
  return Result;
}
