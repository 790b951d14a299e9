//===- Cone.cpp - A group of permutes with one result ---------------------===//

#include "Cone.h"
#include "Remarks.h"

using namespace riffle;
using namespace riffle::permute;

/// Leaves past the last number share it, and no sequence may read that.
unsigned Cone::numberLeaf(const Function &F, Ref R, bool SeeZeros) {
  if (SeeZeros && isZero(F, R))
    return 0;
  size_t Number = llvm::find(Leaves, R) - Leaves.begin();
  if (Number == Leaves.size() && Number != MaxSource)
    Leaves.push_back(R);
  return Number;
}

void Cone::collect(const Function &F, Graph &G, Ref Root, uint32_t Window,
                   bool SeeZeros) {
  Members.clear();
  Leaves.assign(1, Ref());
  Unit = 16;
  LeastBytes = MinBytes;
  auto IsInside = [&](Ref R) { return R.isLink() && G[R].Window == Window; };
  auto IsPending = [&](Ref R) {
    return IsInside(R) && (G[R].Position >= Members.size() ||
                           Members[G[R].Position].Link != R);
  };
  auto Operand = [&](Ref R) -> int32_t {
    return IsInside(R) ? ~G[R].Position : numberLeaf(F, R, SeeZeros);
  };

  for (Stack.assign(1, Root); !Stack.empty();) {
    Link &L = G[Stack.back()];
    if (IsPending(L.In[1]) || IsPending(L.In[2])) {
      Stack.push_back(IsPending(L.In[1]) ? L.In[1] : L.In[2]);
      continue;
    }
    L.Position = Members.size();
    Members.push_back(
        {Stack.pop_back_val(), {Operand(L.In[1]), Operand(L.In[2])}, 0, false});
    Unit = std::min<unsigned>(Unit, L.Unit);
    if (L.Step != Permute::Lookup)
      LeastBytes = std::max<unsigned>(LeastBytes, familyOf(L.Step).MinBytes);
  }
  findRemovable(F, G);
}

void Cone::findRemovable(const Function &F, const Graph &G) {
  auto Frequency = [&](const Member &M) {
    return F[F[G[M.Link].Node].Block].Frequency;
  };
  const Member &Root = Members.back();
  Removable = 0;
  for (Member &M : llvm::reverse(Members)) {
    M.Goes = &M == &Root || M.LostUses == G[M.Link].Uses;
    if (!M.Goes)
      continue;
    if (Frequency(M) >= Frequency(Root))
      Removable += G[M.Link].Cost;
    for (int32_t In : M.In)
      if (In < 0)
        ++Members[~In].LostUses;
  }
}

Ref Cone::findSurvivor(const Graph &G, StepId S, const Ref *Sources) const {
  for (const Member &M : Members) {
    const Link &L = G[M.Link];
    auto Reads = [&](unsigned I) {
      return !Sources || !Sources[I] || Sources[I] == L.In[I + 1];
    };
    if (!M.Goes && L.Step == S && Reads(0) && Reads(1))
      return M.Link;
  }
  return {};
}

/// What compose gives for two leaves. It has no lookups, so it vectorises.
static void renumber(const Cell *Map, unsigned First, unsigned Second,
                     unsigned Bytes, Cell *Result) {
  Cell Tags[] = {makeCell(First, 0), makeCell(Second, 0)};
  for (unsigned I = 0; I != Bytes; ++I) {
    Cell C = Map[I], Tag = C & makeCell(1, 0) ? Tags[0] : Tags[1];
    Result[I] = C && Tag ? Tag | (C & (SignBit | 0xff)) : 0;
  }
}

/// The root's cells at one length; only every \p Step-th is set.
const Cell *Cone::evaluate(const Graph &G, unsigned Bytes, unsigned Step) {
  Cells.resize_for_overwrite(Members.size() * Bytes);
  auto InputFor = [&](int32_t In) -> Input {
    if (In < 0)
      return {&Cells[size_t(~In) * Bytes]};
    if (In == 0)
      return {StepMaps[ZeroStep].at(Bytes)};
    return {StepMaps[CopyStep].at(Bytes), makeCell(In ^ 1, 0)};
  };
  Cell *Result = Cells.data();
  for (const Member &M : Members) {
    const Cell *Map = G[M.Link].Map->at(Bytes);
    if (M.In[0] >= 0 && M.In[1] >= 0)
      renumber(Map, M.In[0], M.In[1], Bytes, Result);
    else
      compose(Map, InputFor(M.In[0]), InputFor(M.In[1]), Bytes, Step, Result);
    Result += Bytes;
  }
  return Result - Bytes;
}

/// All that a proof depends on, if it fits in 128 bits.
std::optional<Cone::Shape> Cone::shape(const Graph &G, const Sequence &S,
                                       Lengths Range) const {
  if (Members.size() > 5)
    return std::nullopt;
  uint64_t Words[] = {Members.size(), 0};
  auto Add = [&](unsigned Word, unsigned Bits, unsigned Field) {
    Words[Word] = Words[Word] << Bits | (Field & ((1U << Bits) - 1));
  };
  Add(0, 10, S.Inner);
  Add(0, 10, S.Outer);
  Add(1, 2, unsigned(S.Wires));
  Add(1, 3, std::countr_zero(Range.Min / MinBytes));
  Add(1, 3, std::countr_zero(Range.Max / MinBytes));
  // Five members have at most six leaves, so an operand fits in four bits.
  for (unsigned I = 0; I != 5; ++I) {
    Member M = Members[std::min<size_t>(I, Members.size() - 1)];
    if (G[M.Link].Step == Permute::Lookup)
      return std::nullopt;
    Add(I >= 2, 10, G[M.Link].Step);
    Add(I >= 2, 4, M.In[0]);
    Add(I >= 2, 4, M.In[1]);
  }
  return Shape(Words[0], Words[1]);
}

std::optional<Binding> Cone::prove(const Graph &G, const Sequence &S,
                                   Lengths Range) {
  std::optional<Shape> Key = shape(G, S, Range);
  if (!Key)
    return compare(G, S, Range);
  auto [Slot, IsNew] = Proofs.try_emplace(*Key);
  if (IsNew)
    Slot->second = compare(G, S, Range);
  return Slot->second;
}

std::optional<Binding> Cone::compare(const Graph &G, const Sequence &S,
                                     Lengths Range) {
  unsigned Step = std::min<unsigned>(
      {Unit, StepSummaries[S.Inner].Unit, StepSummaries[S.Outer].Unit});
  Binding Sources;
  Cell Expected[MaxBytes];
  for (unsigned Bytes = std::clamp(LeastBytes, Range.Min, Range.Max);
       Bytes <= Range.Max; Bytes *= 2) {
    // A single step reads sources 1 and 2 where its entry has 1 and 3.
    if (S.Inner == CopyStep)
      renumber(StepMaps[S.Outer].at(Bytes), 1, 3, Bytes, Expected);
    else
      S.evaluate(StepMaps, Bytes, Step, Expected);
    if (!Sources.unify(Expected, evaluate(G, Bytes, Step), Bytes, Step))
      return std::nullopt;
  }
  if (llvm::is_contained(Sources.To, MaxSource))
    return std::nullopt;
  return Sources;
}

std::string Cone::leafName(unsigned Number) {
  if (Number == 0 || Number == Binding::Free)
    return Number ? "_" : "0";
  return Number <= 19 ? std::string(1, 'a' + Number - 1)
                      : "v" + std::to_string(Number);
}

std::string Cone::describe(const Graph &G) const {
  auto Name = [](int32_t In) {
    return In < 0 ? "t" + std::to_string(~In) : leafName(In);
  };
  std::string Text;
  for (auto [Index, M] : llvm::enumerate(Members)) {
    bool IsRoot = &M == &Members.back();
    const Link &L = G[M.Link];
    Text += IsRoot ? "" : Name(~int32_t(Index)) + " = ";
    Text +=
        callText(stepName(L.Step), Name(M.In[0]), L.In[2] ? Name(M.In[1]) : "");
    Text += IsRoot ? "" : "; ";
  }
  return Text;
}
