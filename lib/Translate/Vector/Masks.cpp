//===- Masks.cpp - Making and searching masks -----------------------------===//
//
// Governing predicates, active-lane masks, and the operations that look for a
// set lane. With SVE these serve Neon vectors too.
//
//===----------------------------------------------------------------------===//

#include "../WideInteger.h"
#include "Lanes.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Math.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

static Value whileBelow(Translator &T, Ty Type, Value From, Value To) {
  return T.intrinsic(Intrinsic::aarch64_sve_whilelo, Type, {From, To});
}

Value vec::usedLanes(Translator &T, const VectorLayout &L, unsigned I) {
  Ty Type = predicateType(L.container());
  unsigned Used = L.lanesIn(I);
  if (!L.Scalable)
    return T.firstLanes(Type, Used);
  if (Used == L.PartLanes)
    return T.allTrue(Type);
  if (T.F.Target.hasKnownLength())
    return T.firstLanes(Type, Used * T.F.Target.MinVScale);
  return whileBelow(T, Type, T.i64(0), T.vscale(Used));
}

Vec vec::activeLanes(Translator &T, const VectorLayout &L, const Vec &Mask) {
  Vec Active = relayout(T, Mask, predicateType(L.container()));
  for (unsigned I = 0; I != Active.NumParts; ++I)
    Active.Parts[I] = T.bitAnd(Active[I], usedLanes(T, Active, I));
  return Active;
}

Value vec::countLanes(Translator &T, Value P) {
  return T.intrinsic(Intrinsic::aarch64_sve_cntp, Ty::i64, {P, P});
}

static Value subtractOrZero(Translator &T, Value A, Value B) {
  if (T.F.isConst(B, 0))
    return A;
  return T.select(T.compare(Predicate::ICMP_UGT, A, B), T.sub(A, B),
                  T.constant(T.type(A), 0));
}

Vec vec::lanesBelow(Translator &T, const VectorLayout &L, Value From,
                    Value To) {
  if (T.has(Feature::SVE) && L.isVectorized()) {
    VectorLayout Sve = sveLayout(T, L);
    // Measured from the first lane, the later parts cannot wrap.
    Value Rest = Sve.NumParts > 1 ? subtractOrZero(T, To, From) : Value();
    return mapParts(Sve, [&](unsigned I) {
      if (!I)
        return whileBelow(T, Sve.Part, From, To);
      return whileBelow(
          T, Sve.Part, scaled(T, L, I * Sve.PartLanes),
          T.extend(Rest, elementBits(T.type(Rest)), Ty::i64, false));
    });
  }
  Value Rest = subtractOrZero(T, To, From);
  Rest = T.extend(Rest, elementBits(T.type(Rest)), Ty::i64, false);
  if (!L.isVectorized())
    return mapParts(L, [&](unsigned I) {
      return T.compare(Predicate::ICMP_UGT, Rest, T.i64(I));
    });
  VectorLayout Indices = canonicalLayout(
      T, L.withBits(std::max(L.container(), L.Count > 255 ? 16U : 8U)));
  Rest = integerMinMax(T, Op::UMin, Rest, T.i64(L.Count), 64);
  return compareIntegers(T, Predicate::ICMP_ULT, stepVector(T, Indices),
                         splatVector(T, Indices, Rest));
}

Vec vec::activeLaneMask(Translator &T, const llvm::CallBase &Call) {
  VectorLayout L = canonicalLayout(T, shapeOf(&Call));
  Integer From = integerOf(T, Call.getArgOperand(0));
  Integer To = integerOf(T, Call.getArgOperand(1));
  if (!From.isWide())
    return lanesBelow(T, L, T.extendInReg(From.low(), From.Bits, false),
                      T.extendInReg(To.low(), To.Bits, false));
  Integer Rest = integerBinary(T, llvm::Instruction::Sub, To, From);
  Integer Most = integerConstant(T, llvm::APInt(To.Bits, UINT64_MAX));
  Value Count = T.select(integerCompare(T, Predicate::ICMP_UGT, Rest, Most),
                         Most.low(), Rest.low());
  Count = T.select(integerCompare(T, Predicate::ICMP_ULT, From, To), Count,
                   T.i64(0));
  return lanesBelow(T, L, T.i64(0), Count);
}

Vec vec::dependenceMask(Translator &T, const llvm::CallBase &Call) {
  VectorLayout L = canonicalLayout(T, shapeOf(&Call));
  bool IsRead = Call.getIntrinsicID() == Intrinsic::loop_dependence_raw_mask;
  Value A = T.get(Call.getArgOperand(0)), B = T.get(Call.getArgOperand(1));
  Value Size = T.get(Call.getArgOperand(2));
  if (T.has(Feature::SVE2) && L.Scalable && L.NumParts == 1 &&
      T.F.isConst(Size, L.container() / 8)) {
    static constexpr unsigned IDs[2][4] = {
        {Intrinsic::aarch64_sve_whilewr_b, Intrinsic::aarch64_sve_whilewr_h,
         Intrinsic::aarch64_sve_whilewr_s, Intrinsic::aarch64_sve_whilewr_d},
        {Intrinsic::aarch64_sve_whilerw_b, Intrinsic::aarch64_sve_whilerw_h,
         Intrinsic::aarch64_sve_whilerw_s, Intrinsic::aarch64_sve_whilerw_d}};
    unsigned ID = IDs[IsRead][std::countr_zero(L.container() / 8)];
    return {L, T.intrinsic(ID, L.Part, {A, B})};
  }
  Value Distance = T.sub(B, A);
  if (IsRead)
    Distance = integerMinMax(T, Op::SMax, Distance, T.neg(Distance), 64);
  Value Safe = T.binary(Op::SDiv, Distance, Size);
  Value Apart = T.compare(Predicate::ICMP_SLE, Safe, T.i64(0));
  return lanesBelow(T, L, T.i64(0), T.select(Apart, T.i64(-1), Safe));
}

/// Strips a negation from the mask register \p P, and says if there was one.
static bool stripNot(const Function &F, Value &P) {
  if (!F.is(P, Op::Xor) || !F.isConst(F.operand(P, 1), -1))
    return false;
  P = F.operand(P, 0);
  return true;
}

static Condition test(Translator &T, Cond Code, Value Governing, Value P) {
  return {Code, T.node(Op::PTest, Ty::Flags, {Governing, P})};
}

Value vec::firstLaneIsSet(Translator &T, Value P) {
  bool Negated = stripNot(T.F, P);
  Condition First = test(T, Cond::MI, T.allTrue(T.type(P)), P);
  return T.toBool(Negated ? !First : First);
}

Value vec::anyLaneIs(Translator &T, const Vec &Mask, bool Wanted) {
  if (isNeon(Mask.Part) && hasPadding(Mask)) {
    VectorLayout Whole =
        layoutIn(T, Mask.withCount(Mask.NumParts * Mask.PartLanes), Mask.Part);
    return anyLaneIs(
        T, insertSubvector(T, splatVector(T, Whole, T.i32(!Wanted)), Mask, 0),
        Wanted);
  }
  Value Any;
  for (unsigned I = 0; I != Mask.NumParts; ++I) {
    Value Part = Mask[I];
    if (!Wanted && !isNeon(Mask.Part))
      Part = isScalar(Mask.Part)   ? T.bitXor(Part, 1)
             : stripNot(T.F, Part) ? Part
                                   : T.bitNot(Part);
    if (I && isPredicate(Mask.Part) && Mask.lanesIn(I) != Mask.PartLanes)
      Part = T.bitAnd(Part, usedLanes(T, Mask, I));
    bool Conjoin = !Wanted && isNeon(Mask.Part);
    Any = I ? T.binary(Conjoin ? Op::And : Op::Or, Any, Part) : Part;
  }
  if (isScalar(Mask.Part))
    return Any;
  if (isPredicate(Mask.Part)) {
    Value Used = usedLanes(T, Mask, 0);
    // ptest does an `and` itself, but so does a compare, which also sets flags.
    auto IsCompare = [&](Value P) { return T.F.is(P, Op::VCmp); };
    if (T.F.isConst(Used, -1) && T.F.is(Any, Op::And) &&
        llvm::none_of(T.F[Any].operands(), IsCompare))
      for (unsigned I : {0, 1})
        if (Value Clean = T.F.operand(Any, I); isCleanPredicate(T.F, Clean))
          return T.toBool(test(T, Cond::NE, Clean, T.F.operand(Any, !I)));
    bool Governs = T.F.isConst(Used, -1) && isCleanPredicate(T.F, Any);
    return T.toBool(test(T, Cond::NE, Governs ? Any : Used, Any));
  }
  // Half of each lane says as much as all of it.
  if (registerBits(Mask.Part) == 128 && Mask.container() > 8)
    Any = T.node(Op::Trunc, neonType(Element::Int, Mask.container() / 2, 64),
                 Any);
  else if (registerBits(Mask.Part) == 128)
    Any = T.intrinsic(Wanted ? Intrinsic::aarch64_neon_umaxp
                             : Intrinsic::aarch64_neon_uminp,
                      Mask.Part, {Any, Any});
  return T.compare(Predicate::ICMP_NE, T.bitcast(Any, Ty::i64),
                   T.i64(Wanted ? 0 : -1));
}

Value vec::countTrailingZeroLanes(Translator &T, const Vec &V) {
  if (!V.isVectorized() || !T.has(Feature::SVE)) {
    LaneArray Lanes(T, V);
    Value Last = T.sub(laneCount(T, V), 1), First = laneCount(T, V);
    forEachLane(T, V, First, [&](Value Step) {
      Value Index = T.sub(Last, Step);
      Lane Words = Lanes.get(Index);
      Value Bits =
          T.extendInReg(Words.pop_back_val(), (V.Bits - 1) % 64 + 1, false);
      for (Value Word : Words)
        Bits = T.bitOr(Bits, Word);
      Value Zero = T.constant(T.type(Bits), 0);
      First = T.select(T.compare(Predicate::ICMP_NE, Bits, Zero), Index, First);
    });
    return First;
  }
  Vec Mask = V;
  if (!V.isMask())
    Mask =
        compareIntegers(T, Predicate::ICMP_NE, V, splatVector(T, V, T.i32(0)));
  Mask = inSve(T, Mask);
  Value Total;
  for (unsigned I = Mask.NumParts; I--;) {
    Value Before = T.intrinsic(Intrinsic::aarch64_sve_brkb_z, Ty::nxv16i1,
                               {T.cleanPredicate(usedLanes(T, Mask, I)),
                                T.bitcast(Mask[I], Ty::nxv16i1)});
    Value Count = countLanes(T, Before);
    if (!Total) {
      Total = Count;
      continue;
    }
    Value Empty =
        T.compare(Predicate::ICMP_EQ, Count, scaled(T, Mask, Mask.PartLanes));
    Total = T.select(Empty, T.add(Count, Total), Count);
  }
  return Total;
}

Lane vec::lastActiveLane(Translator &T, const Vec &V, const Vec &Mask,
                         ArrayRef<Value> Otherwise) {
  if (!V.isVectorized() || !T.has(Feature::SVE)) {
    LaneArray Lanes(T, V), Set(T, Mask);
    Lane Last(Otherwise);
    forEachLane(T, V, Last, [&](Value Index) {
      llvm::copy(selectWords(T, Set.get(Index)[0], Lanes.get(Index), Last),
                 Last.begin());
    });
    return Last;
  }
  Vec Data = inSve(T, V.isMask() ? maskToIntegers(T, V) : V);
  Vec Active = activeLanes(T, Data, Mask);
  Value Last = T.bitcast(Otherwise[0], scalarType(Data.Part));
  for (unsigned I = 0; I != Data.NumParts; ++I)
    Last = T.intrinsic(Intrinsic::aarch64_sve_clastb_n, T.type(Last),
                       {Active[I], Last, Data[I]});
  Last = T.bitcast(Last, laneType(V));
  return {V.isMask() ? T.bitAnd(Last, 1) : Last};
}

Vec vec::matchLanes(Translator &T, const Vec &V, const Vec &Needles,
                    const Vec &Mask) {
  if (T.has(Feature::SVE2) && (V.Bits == 8 || V.Bits == 16) &&
      Needles.Count * V.Bits <= 128) {
    // The instruction looks in the same 128 bits of its second operand.
    SmallVector<int, 16> Repeat;
    for (unsigned I = 0; I != 128 / V.Bits; ++I)
      Repeat.push_back(I % Needles.Count);
    Vec Data = relayout(T, V, sveIntegerType(V.Bits));
    Value Block = relayout(T, shuffle(T, Needles, Repeat), Data.Part)[0];
    Block = T.intrinsic(Intrinsic::aarch64_sve_dupq_lane, Data.Part,
                        {Block, T.i64(0)});
    Vec Active = relayout(T, Mask, maskType(Data.Part));
    return mapParts(Active, [&](unsigned I) {
      return T.intrinsic(Intrinsic::aarch64_sve_match, Active.Part,
                         {Active[I], Data[I], Block});
    });
  }
  Vec Found;
  for (unsigned I = 0; I != Needles.Count; ++I) {
    Vec Needle = splatVector(T, V, extractElement(T, Needles, T.i64(I)));
    Vec Equal = compareIntegers(T, Predicate::ICMP_EQ, V, Needle);
    Found = I ? binary(T, llvm::Instruction::Or, Found, Equal) : Equal;
  }
  return binary(T, llvm::Instruction::And, Found, Mask);
}
