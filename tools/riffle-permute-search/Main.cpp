//===- Main.cpp - riffle-permute-search -----------------------------------===//
//
// Runs when Riffle is built. Turns the formulas of td/Permute into lane maps,
// tries every sequence of up to two steps, and writes those that are the
// cheapest for what they do. Each entry is checked against the formulas at all
// five lengths.
//
//===----------------------------------------------------------------------===//

#include "riffle/Permute/Sequence.h"
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <vector>

using namespace riffle::permute;

[[noreturn]] static void fail(const char *Cause, StepId Inner, StepId Outer) {
  std::fprintf(stderr, "riffle-permute-search: error: %s: %s %u, %s %u\n",
               Cause, familyOf(Inner).Name, Steps[Inner].Immediate,
               familyOf(Outer).Name, Steps[Outer].Immediate);
  std::exit(1);
}

// The names that formulas use.
static constexpr int Zero = -1, SignFlag = 1 << 16;
static int sign(int Lane) { return Lane | SignFlag; }

// NOLINTNEXTLINE(readability-identifier-naming): td/Permute's names.
static int formula(unsigned Family, int i, int n, int w, int k) {
  switch (Family) {
#include "riffle/Permute/Formulas.inc"
  default:
    return Zero;
  }
}

/// What the formula of \p S says of one byte.
static Cell cellOf(StepId S, unsigned Bytes, unsigned Byte) {
  const Family &Fam = Families[Steps[S].Family];
  unsigned Size = Fam.LaneBytes, Lanes = Bytes / Size;
  int Lane = formula(Steps[S].Family, Byte / Size, Lanes, Fam.Width / Size,
                     Steps[S].Immediate);
  if (Lane == Zero)
    return 0;
  bool Signs = Lane & SignFlag;
  unsigned From = (Lane & ~SignFlag) * Size + (Signs ? Size - 1 : Byte % Size);
  if (From >= Fam.NumSources * Bytes)
    fail("a formula names a lane that no source has", CopyStep, S);
  return makeCell(1 + From / Bytes, From % Bytes) | (Signs ? SignBit : 0);
}

static std::vector<LaneMap> makeMaps() {
  std::vector<LaneMap> Maps(NumSteps);
  for (StepId S = 0; S != NumSteps; ++S)
    for (unsigned Bytes = 8; Bytes <= MaxBytes; Bytes *= 2)
      for (unsigned I = 0; I != Bytes; ++I)
        Maps[S].at(Bytes)[I] =
            Bytes >= familyOf(S).Width ? cellOf(S, Bytes, I) : makeCell(1, I);
  return Maps;
}

namespace {

struct Candidate {
  Sequence Seq;
  /// Features, and above them the other things that a function may lack.
  uint64_t Needs;
  LaneMap Map;
};

/// The entries for functions whose vectors have at most Limit bytes.
struct Table {
  unsigned Limit;
  std::vector<std::vector<const Candidate *>> Buckets{NumBuckets};

  Fingerprint fingerprint(const Candidate &C) const;
  Sequence entry(const Candidate &C) const;
  bool covers(const Candidate &General, const Candidate &C) const;
  void add(const Candidate &C);
};

} // namespace

static uint64_t needsOf(StepId S) {
  const Family &Fam = familyOf(S);
  return Fam.Requires | uint64_t(!Fam.OnPredicates) << 63 |
         uint64_t(Fam.MinBytes > MinBytes) << 62;
}

static bool mayPair(StepId A, StepId B) {
  return Steps[A].Paired && Steps[B].Paired &&
         familyOf(A).Pairs & familyOf(B).Pairs;
}

/// All sequences, the cheapest first.
static std::vector<Sequence> enumerateSequences() {
  std::vector<Sequence> All;
  auto Add = [&](StepId Inner, Wiring Wires, StepId Outer) {
    uint16_t Cost = familyOf(Inner).Cost + familyOf(Outer).Cost;
    All.push_back(Sequence{Inner, Wires, Outer, Cost, 0, 0});
    if (All.back().Cost != Cost)
      fail("a sequence costs more than an entry can say", Inner, Outer);
  };
  for (StepId Outer = 0; Outer != NumSteps; ++Outer) {
    if (!familyOf(Outer).Chosen)
      continue;
    Add(CopyStep, Wiring::InnerThenThird, Outer);
    for (StepId Inner = 0; Inner != NumSteps; ++Inner) {
      if (!familyOf(Inner).Chosen || !mayPair(Inner, Outer))
        continue;
      Add(Inner, Wiring::InnerThenThird, Outer);
      if (familyOf(Outer).NumSources == 2) {
        Add(Inner, Wiring::ThirdThenInner, Outer);
        Add(Inner, Wiring::InnerTwice, Outer);
      }
    }
  }
  std::ranges::sort(All, {}, [](Sequence S) {
    return std::array<unsigned, 4>{S.Cost, S.Outer, S.Inner, unsigned(S.Wires)};
  });
  return All;
}

/// Follows each byte of \p C back through the formulas, which shares nothing
/// with the way in which its map was composed.
static void checkAgainstFormulas(const Candidate &C) {
  const Sequence &S = C.Seq;
  for (unsigned Bytes = MinBytes; Bytes <= MaxBytes; Bytes *= 2) {
    const Cell *Composed = C.Map.at(Bytes);
    for (unsigned I = 0; I != Bytes; ++I) {
      Cell Last = cellOf(S.Outer, Bytes, I), Expected = 0;
      if (Last && S.operand(sourceOf(Last) - 1, true, false))
        Expected = cellOf(S.Inner, Bytes, byteOf(Last));
      else if (Last)
        Expected = makeCell(3, byteOf(Last));
      if (Composed[I] != (Expected ? Expected | (Last & SignBit) : 0))
        fail("an entry disagrees with its formulas", S.Inner, S.Outer);
    }
  }
}

Fingerprint Table::fingerprint(const Candidate &C) const {
  uint64_t Origins = 0;
  for (unsigned I = 0; I != NumProbes; ++I)
    Origins |= uint64_t(byteOf(C.Map.at(Limit)[probeByte(I, Limit)])) << 8 * I;
  return Fingerprint(Origins);
}

Sequence Table::entry(const Candidate &C) const {
  Sequence Entry = C.Seq;
  Entry.Check = fingerprint(C).check();
  for (unsigned I = 0; I != NumProbes; ++I)
    Entry.ProbeSources |= sourceOf(C.Map.at(Limit)[probeByte(I, Limit)])
                          << 2 * I;
  return Entry;
}

/// Whether \p General can stand wherever \p C can.
bool Table::covers(const Candidate &General, const Candidate &C) const {
  if (General.Needs & ~C.Needs)
    return false;
  Binding Sources;
  for (unsigned Bytes = MinBytes; Bytes <= Limit; Bytes *= 2)
    if (!Sources.unify(General.Map.at(Bytes), C.Map.at(Bytes), Bytes, 1))
      return false;
  return true;
}

/// Candidates must come in the order of their cost.
void Table::add(const Candidate &C) {
  std::vector<const Candidate *> &Bucket = Buckets[fingerprint(C).bucket()];
  for (const Candidate *Cheaper : Bucket)
    if (covers(*Cheaper, C))
      return;
  Bucket.push_back(&C);
}

static void writeMaps(const std::vector<LaneMap> &Maps, std::ostream &OS) {
  OS << "const LaneMap StepMaps[NumSteps] = {\n";
  for (const LaneMap &Map : Maps) {
    OS << "{{";
    for (Cell C : Map.Cells)
      OS << C << ',';
    OS << "}},\n";
  }
  OS << "};\nconst MapSummary StepSummaries[NumSteps] = {\n";
  for (const LaneMap &Map : Maps) {
    MapSummary Summary = summarize(Map);
    OS << '{' << +Summary.Unit << ',' << Summary.MovesFrom << "},\n";
  }
  OS << "};\n";
}

static void writeTables(const std::vector<Table> &Tables, std::ostream &OS) {
  OS << "constexpr Wiring W[] = {Wiring(0), Wiring(1), Wiring(2)};\n";
  for (const Table &T : Tables) {
    OS << "static const Sequence UpTo" << T.Limit << "[] = {\n";
    for (const auto &Bucket : T.Buckets)
      for (const Candidate *C : Bucket) {
        Sequence S = T.entry(*C);
        OS << '{' << S.Inner << ",W[" << unsigned(S.Wires) << "]," << S.Outer
           << ',' << S.Cost << ',' << S.Check << ',' << S.ProbeSources
           << "},\n";
      }
    OS << "};\n";
  }
  OS << "const Sequence *const Sequences[NumLengths] = {";
  for (const Table &T : Tables)
    OS << "UpTo" << T.Limit << ',';
  OS << "};\nconst uint16_t BucketStarts[NumLengths][NumBuckets + 1] = {\n";
  for (const Table &T : Tables) {
    size_t Start = 0;
    OS << "{0";
    for (const auto &Bucket : T.Buckets)
      OS << ',' << (Start += Bucket.size());
    OS << "},\n";
  }
  OS << "};\n";
}

static void writeFilters(const std::vector<Table> &Tables, std::ostream &OS) {
  OS << "const uint8_t HasOneStep[NumLengths][NumBuckets / 8] = {\n";
  for (const Table &T : Tables) {
    std::vector<unsigned> Bytes(NumBuckets / 8);
    for (unsigned I = 0; I != NumBuckets; ++I)
      if (!T.Buckets[I].empty() &&
          T.Buckets[I][0]->Seq.Cost < 2 * OneInstruction)
        Bytes[I / 8] |= 1 << I % 8;
    OS << '{';
    for (unsigned Byte : Bytes)
      OS << Byte << ',';
    OS << "},\n";
  }
  OS << "};\n";
}

int main(int Argc, char **Argv) {
  if (Argc != 2) {
    std::fputs("usage: riffle-permute-search OUTPUT\n", stderr);
    return 1;
  }
  std::vector<LaneMap> Maps = makeMaps();
  std::vector<Sequence> All = enumerateSequences();
  std::vector<Candidate> Candidates(All.size());
  std::vector<Table> Tables;
  for (unsigned Bytes = MinBytes; Bytes <= MaxBytes; Bytes *= 2)
    Tables.push_back({Bytes});

  for (size_t I = 0; I != All.size(); ++I) {
    Candidate &C = Candidates[I];
    C.Seq = All[I];
    C.Needs = needsOf(C.Seq.Inner) | needsOf(C.Seq.Outer);
    for (unsigned Bytes = MinBytes; Bytes <= MaxBytes; Bytes *= 2)
      C.Seq.evaluate(Maps.data(), Bytes, 1, C.Map.at(Bytes));
    checkAgainstFormulas(C);
    for (Table &T : Tables)
      T.add(C);
  }

  std::ofstream OS(Argv[1]);
  OS << "// Written by riffle-permute-search from " << All.size()
     << " sequences. Do not edit.\n\n";
  writeMaps(Maps, OS);
  writeTables(Tables, OS);
  writeFilters(Tables, OS);
  OS.close();
  if (!OS)
    std::perror(Argv[1]);
  return !OS;
}
