//===- Compress.cpp - Packing active lanes together, and back -------------===//
//
// SVE compacts lanes of 32 and 64 bits, so narrower ones are unpacked first and
// truncated by the store. To expand, each active lane needs the number of those
// before it, which SVE2's histcnt gives.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::vec;
namespace Intrinsic = llvm::Intrinsic;

static bool compactsParts(Translator &T, VectorShape S) {
  return T.has(Feature::SVE) && !S.isExotic() && !S.isMask();
}

static bool suitsMemory(Translator &T, VectorShape S, llvm::Align Alignment) {
  return !isBitPacked(S) &&
         (!T.has(Feature::StrictAlign) || Alignment.value() >= laneBytes(S));
}

static VectorLayout compactLayout(Translator &T, VectorShape S) {
  return layoutIn(
      T, S, sveIntegerType(std::max(canonicalLayout(T, S).container(), 32U)));
}

static Value compact(Translator &T, Value Active, Value Part) {
  return T.intrinsic(Intrinsic::aarch64_sve_compact, T.type(Part),
                     {Active, Part});
}

static Value firstLanes(Translator &T, Ty Part, Value Count) {
  return T.intrinsic(Intrinsic::aarch64_sve_whilelo, maskType(Part),
                     {T.i64(0), Count});
}

static void storeCompacted(Translator &T, const Vec &V, const Vec &Mask,
                           Value Address) {
  Vec Data = relayout(T, V, compactLayout(T, V).Part);
  Vec Active = activeLanes(T, Data, Mask);
  for (unsigned I = 0; I != Data.NumParts; ++I) {
    Value Count = countLanes(T, Active[I]);
    T.node(Op::MaskedStore, Ty::None,
           {compact(T, Active[I], Data[I]), firstLanes(T, Data.Part, Count),
            Address, literal(laneBytes(V) * 8)});
    Address = T.add(Address, T.mul(Count, laneBytes(V)));
  }
}

/// Calls \p Visit with each lane's index and its place among the active ones,
/// which lie \p Stride bytes apart. An inactive lane gets a spare slot.
static void forEachPlace(Translator &T, const Vec &Mask, Value Address,
                         uint64_t Stride,
                         llvm::function_ref<void(Value, Value)> Visit) {
  Value Spare = T.stackTemporary(Stride, llvm::Align(16));
  LaneArray Active(T, Mask);
  forEachLane(T, Mask, Address, [&](Value Index) {
    Value Bit = Active.get(Index)[0];
    Visit(Index, T.select(Bit, Address, Spare));
    Address = T.add(Address, T.mul(T.extend(Bit, 1, Ty::i64, false), Stride));
  });
}

void vec::compressStore(Translator &T, const llvm::CallBase &Call) {
  Vec V = operand(T, Call.getArgOperand(0)),
      Mask = operand(T, Call.getArgOperand(2));
  Value Address = T.get(Call.getArgOperand(1));
  llvm::Align Alignment = Call.getParamAlign(1).valueOrOne();
  if (compactsParts(T, V) && suitsMemory(T, V, Alignment))
    return storeCompacted(T, V, Mask, Address);
  llvm::Type *Element = Call.getArgOperand(0)->getType()->getScalarType();
  uint64_t Stride = T.DL.getTypeAllocSize(Element);
  LaneArray Lanes(T, V);
  forEachPlace(T, Mask, Address, Stride, [&](Value Index, Value Place) {
    storeValue(T, Element, Lanes.get(Index),
               {Place, commonAlignment(Alignment, Stride)});
  });
}

static Vec loadExpanded(Translator &T, VectorShape S, const Vec &Mask,
                        Value Address) {
  VectorLayout L = compactLayout(T, S);
  Vec Active = activeLanes(T, L, Mask);
  Value Zero = T.constant(L.Part, 0);
  Vec V = mapParts(L, [&](unsigned I) {
    Value Count = countLanes(T, Active[I]);
    Value Dense =
        T.node(Op::MaskedLoad, L.Part,
               {firstLanes(T, L.Part, Count), Address, literal(S.Bits)});
    Address = T.add(Address, T.mul(Count, laneBytes(S)));
    // The rank counts from 1, and index -1 gives the inactive lanes zero.
    Value Rank = T.intrinsic(Intrinsic::aarch64_sve_histcnt, L.Part,
                             {Active[I], Zero, Zero});
    return T.intrinsic(Intrinsic::aarch64_sve_tbl, L.Part,
                       {Dense, T.add(Rank, -1)});
  });
  return canonical(T, V);
}

Vec vec::expandLoad(Translator &T, const llvm::CallBase &Call) {
  VectorShape S = shapeOf(&Call);
  Vec Mask = operand(T, Call.getArgOperand(1));
  Value Address = T.get(Call.getArgOperand(0));
  llvm::Align Alignment = Call.getParamAlign(0).valueOrOne();
  if (T.has(Feature::SVE2) && compactsParts(T, S) &&
      suitsMemory(T, S, Alignment))
    return passThrough(T, loadExpanded(T, S, Mask, Address), Mask,
                       Call.getArgOperand(2));
  llvm::Type *Element = Call.getType()->getScalarType();
  uint64_t Stride = T.DL.getTypeAllocSize(Element);
  LaneArray Lanes(T, S);
  forEachPlace(T, Mask, Address, Stride, [&](Value Index, Value Place) {
    Lane Scalar;
    loadValue(T, Element, {Place, commonAlignment(Alignment, Stride)}, Scalar);
    Lanes.set(Index, Scalar);
  });
  return selectLanes(T, Mask, Lanes.vector(),
                     operand(T, Call.getArgOperand(2)));
}

Vec vec::compress(Translator &T, const Vec &V, const Vec &Mask,
                  const Vec &Others) {
  if (compactsParts(T, V) && compactLayout(T, V).NumParts == 1) {
    Ty Part = compactLayout(T, V).Part;
    Vec Data = relayout(T, V, Part);
    Value Active = activeLanes(T, Data, Mask)[0];
    Data.Parts[0] = compact(T, Active, Data[0]);
    // The instruction fills up with zeros.
    Value Rest = relayout(T, Others, Part)[0];
    if (!T.F.is(Rest, Op::Undef) && !T.F.isConst(Rest, 0))
      Data.Parts[0] =
          T.select(firstLanes(T, Part, countLanes(T, Active)), Data[0], Rest);
    return canonical(T, Data);
  }
  LaneArray Result(T, Others, true);
  Value First = Result.address(T.i64(0));
  if (compactsParts(T, V)) {
    storeCompacted(T, V, Mask, First);
  } else {
    LaneArray Lanes(T, V);
    forEachPlace(T, Mask, First, laneBytes(V), [&](Value Index, Value Place) {
      storeLane(T, V, Lanes.get(Index), Place);
    });
  }
  return Result.vector();
}
