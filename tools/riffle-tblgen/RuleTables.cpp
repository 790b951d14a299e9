//===- RuleTables.cpp - Write the tables of riffle/Select/RuleTables.h ----===//

#include "Backends.h"
#include "RuleCompiler.h"
#include "riffle/MIR/Inst.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace riffle;
using namespace riffle::rules;
using namespace riffle::tblgen;

namespace {
using InstanceList = std::vector<const Instance *>;

class TableWriter {
public:
  explicit TableWriter(const Description &D) : D(D), Rules(D.rules()) {}
  void write(raw_ostream &OS);

private:
  void addOperator(InstanceList &List);
  unsigned addCode(const Instance &I, unsigned KeySlot);
  void addList(const InstanceList &List, ArrayRef<unsigned> Starts,
               unsigned KeySlot, Ty Key);
  void reportUnreachable();
  void writePools(raw_ostream &OS);

  const Description &D;
  const CompiledRules &Rules;
  Pool<std::pair<FeatureMask, FeatureMask>> FeatureSets;
  std::vector<Word> Code;
  std::vector<Candidate> Candidates;
  /// Each is the words of a Filter.
  Pool<std::vector<uint64_t>> Filters;
  /// Entry 0 of both serves the operators that have no rules.
  std::vector<CandidateList> Lists = {{}};
  std::vector<Dispatch> Dispatches = {{}};
  DenseSet<const Record *> Reachable;
};
} // namespace

/// The slot whose type tells the most rules apart.
static unsigned chooseKeySlot(const InstanceList &List) {
  unsigned Best = 0;
  size_t Shortest = SIZE_MAX;
  for (unsigned Slot = 0; Slot <= List.front()->NumOperands; ++Slot) {
    size_t Counts[NumTypes] = {};
    for (const Instance *I : List)
      ++Counts[unsigned(I->Types[Slot])];
    size_t Longest =
        Counts[0] + *std::max_element(Counts + 1, std::end(Counts));
    if (Longest < Shortest) {
      Shortest = Longest;
      Best = Slot;
    }
  }
  return Best;
}

/// Whether \p Early matches wherever \p Late does.
static bool shadows(const Instance &Early, const Instance &Late) {
  if (Early.Signature != Late.Signature || (Early.Requires & ~Late.Requires) ||
      (Early.Excludes & ~Late.Excludes) ||
      Early.NumOperands != Late.NumOperands || Early.Match != Late.Match)
    return false;
  for (unsigned Slot = 0; Slot <= Early.NumOperands; ++Slot)
    if (Early.Types[Slot] != Ty::None && Early.Types[Slot] != Late.Types[Slot])
      return false;
  return true;
}

unsigned TableWriter::addCode(const Instance &I, unsigned KeySlot) {
  unsigned Start = Code.size();
  Code.insert(Code.end(),
              {Word(FeatureSets.add({I.Requires | I.Excludes, I.Requires})),
               Word(I.Number), Word(I.NumOperands)});
  for (unsigned Slot = 0; Slot <= I.NumOperands; ++Slot)
    if (Slot != KeySlot && I.Types[Slot] != Ty::None)
      Code.insert(Code.end(), {IsType, Word(Slot), Word(I.Types[Slot])});
  append_range(Code, I.Match);
  append_range(Code, I.Build);
  return Start;
}

/// Adds \p Bit to the rows that \p Operand of \p I may have.
static void allowRows(const Instance &I, unsigned Operand, uint64_t Bit,
                      Filter &Sieve) {
  Op Wanted = Op(I.Signature >> 8 * Operand & 0xff);
  Sieve.Passes[Filter::rowOf(Wanted)][Operand] |= Bit;
  if (uint8_t(Wanted) != uint8_t(Op::Const))
    return;
  for (int64_t N = 0; N != Filter::LiteralRows; ++N)
    Sieve.Passes[Filter::rowOf(I.Numbers[Operand].value_or(N))][Operand] |= Bit;
}

static std::vector<uint64_t> makeFilter(ArrayRef<const Instance *> List) {
  Filter Sieve = {};
  uint64_t Always[2] = {};
  for (auto [N, I] : enumerate(List))
    for (unsigned Operand : {0, 1}) {
      // Trying a few candidates is as quick, and lets the lists share a filter.
      if (List.size() <= 3 || !(I->Mask >> 8 * Operand & 0xff))
        Always[Operand] |= uint64_t(1) << N;
      else
        allowRows(*I, Operand, uint64_t(1) << N, Sieve);
    }
  std::vector<uint64_t> Words;
  for (const auto &Row : Sieve.Passes)
    Words.insert(Words.end(), {Row[0] | Always[0], Row[1] | Always[1]});
  return Words;
}

void TableWriter::addList(const InstanceList &List, ArrayRef<unsigned> Starts,
                          unsigned KeySlot, Ty Key) {
  InstanceList Taken;
  uint32_t First = Candidates.size();
  for (size_t N = 0; N != List.size(); ++N) {
    const Instance *I = List[N];
    Ty Own = I->Types[KeySlot];
    if ((Own != Key && Own != Ty::None) ||
        any_of(Taken, [&](const Instance *Old) { return shadows(*Old, *I); }))
      continue;
    Taken.push_back(I);
    Reachable.insert(I->Rule);
    Candidates.push_back({I->Mask, I->Signature, Starts[N]});
  }
  for (ArrayRef<const Instance *> Left = Taken;;
       First += CandidateList::Stride) {
    ArrayRef<const Instance *> Part = Left.take_front(CandidateList::Stride);
    Lists.push_back({First, uint16_t(Left.size()),
                     uint16_t(Filters.add(makeFilter(Part)))});
    Left = Left.drop_front(Part.size());
    if (Left.empty())
      return;
  }
}

void TableWriter::addOperator(InstanceList &List) {
  llvm::sort(List, [](const Instance *A, const Instance *B) {
    // Instances stand in the order of their definitions.
    auto Rank = [](const Instance *I) {
      return std::tuple(-I->Priority,
                        -llvm::popcount(I->Requires | I->Excludes), I);
    };
    return Rank(A) < Rank(B);
  });
  Dispatch New = {uint16_t(chooseKeySlot(List)), {}};
  std::vector<unsigned> Starts;
  bool IsKey[NumTypes] = {true};
  for (const Instance *I : List) {
    Starts.push_back(addCode(*I, New.KeySlot));
    IsKey[unsigned(I->Types[New.KeySlot])] = true;
  }
  // Types without rules of their own share the first list.
  for (unsigned T = 0; T != NumTypes; ++T)
    if (IsKey[T]) {
      New.Lists[T] = Lists.size();
      addList(List, Starts, New.KeySlot, Ty(T));
    } else {
      New.Lists[T] = New.Lists[0];
    }
  Dispatches.push_back(New);
}

void TableWriter::reportUnreachable() {
  for (const Instance &I : Rules.Instances)
    if (Reachable.insert(I.Rule).second)
      PrintError(I.Rule->getLoc(),
                 "unreachable: an earlier rule matches the same " +
                     I.Operator->getName());
}

template <typename Items, typename Printer>
static void writeArray(raw_ostream &OS, StringRef Declaration,
                       const Items &List, Printer Print) {
  OS << "const " << Declaration << "[] = {\n";
  for (const auto &Item : List) {
    Print(Item);
    OS << ",\n";
  }
  // No array may be empty.
  OS << "{}};\n\n";
}

/// Declares the functions, and defines the table of their addresses.
static void writeFunctions(raw_ostream &OS, ArrayRef<StringRef> Names,
                           StringRef Type, StringRef Table) {
  for (StringRef Name : Names)
    OS << Type << " " << Name << ";\n";
  writeArray(OS, ("std::add_pointer_t<" + Type + "> " + Table).str(), Names,
             [&](StringRef Name) { OS << Name; });
}

void TableWriter::writePools(raw_ostream &OS) {
  auto Number = [&](int64_t N) { OS << "int64_t(" << uint64_t(N) << "U)"; };
  writeArray(OS, "int64_t rules::Numbers", Rules.Numbers.Items, Number);
  writeArray(OS, "rules::Range rules::Ranges", Rules.Ranges.Items,
             [&](ArrayRef<int64_t> Fields) {
               OS << "{";
               interleave(Fields, OS, Number, ",");
               OS << "}";
             });
  writeArray(
      OS, "rules::Features rules::FeatureSets", FeatureSets.Items,
      [&](auto Set) { OS << "{" << Set.first << "U," << Set.second << "U}"; });
  writeFunctions(OS, Rules.Matchers.Items, "MatchFunction",
                 "rules::MatchFunctions");
  writeFunctions(OS, Rules.Builders.Items, "BuildFunction",
                 "rules::BuildFunctions");
}

void TableWriter::write(raw_ostream &OS) {
  std::map<Op, InstanceList> ByOpcode;
  for (const Instance &I : Rules.Instances)
    ByOpcode[D.Operators.lookup(I.Operator)].push_back(&I);

  Filters.add(makeFilter({}));
  std::vector<unsigned> DispatchOf;
  for (auto &[Opcode, List] : ByOpcode) {
    DispatchOf.resize(genericIndex(Opcode));
    DispatchOf.push_back(Dispatches.size());
    addOperator(List);
    if (isIntrinsic(Opcode))
      OS << "static_assert(llvm::Intrinsic::"
         << List.front()->Operator->getName().drop_front(4)
         << " == " << intrinsicID(Opcode) << ");\n";
  }
  reportUnreachable();

  auto Number = [&](unsigned N) { OS << N; };
  OS << "const unsigned rules::NumOperators = " << DispatchOf.size() << ";\n";
  writeArray(OS, "uint16_t rules::DispatchOf", DispatchOf, Number);
  writeArray(OS, "rules::Dispatch rules::Dispatches", Dispatches,
             [&](const Dispatch &Entry) {
               OS << "{" << Entry.KeySlot << ",{";
               interleave(Entry.Lists, OS, ",");
               OS << "}}";
             });
  writeArray(OS, "rules::CandidateList rules::CandidateLists", Lists,
             [&](const CandidateList &L) {
               OS << "{" << L.First << "," << L.Count << "," << L.Filter << "}";
             });
  writeArray(OS, "rules::Filter rules::Filters", Filters.Items,
             [&](ArrayRef<uint64_t> Words) {
               OS << "{{";
               for (size_t N = 0; N != Words.size(); N += 2)
                 OS << "{" << Words[N] << "U," << Words[N + 1] << "U},";
               OS << "}}";
             });
  writeArray(OS, "rules::Candidate rules::Candidates", Candidates,
             [&](const Candidate &C) {
               OS << "{" << C.Mask << "U," << C.Signature << "U," << C.Start
                  << "}";
             });
  writeArray(OS, "rules::Word rules::Code", Code, Number);
  writePools(OS);
}

/// The initializers of the OperandShapes of \p I.
static std::string describeOperands(const Machine &MC, const InstrDesc &I) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const OperandInfo &Info : I.Operands) {
    const RegClass &Class = MC.Classes[Info.Class];
    // Only the last of an instruction's results can be a tuple, so the members
    // of a tied one follow its index.
    for (int Member = 0; Member < std::max<int>(Class.Info.Count, 1); ++Member)
      OS << "{" << std::rotl(Class.Info.Allowed, Member) << "U,"
         << (Member ? Operand::Follows : 0) +
                (Info.EarlyClobber ? Operand::Early : 0)
         << "," << (Info.TiedTo < 0 ? -1 : Info.TiedTo + Member) << ","
         << (Class.Info.HasZero && Info.TiedTo < 0)
         << ",Ty::" << info(Class.Type).Name << "},";
  }
  return Text;
}

static void writeShapes(const Machine &MC, raw_ostream &OS) {
  // Instructions with the same operands share their shapes.
  StringMap<std::string> Known;
  std::string Operands;
  unsigned Count = 0;
  writeArray(OS, "rules::InstShape rules::InstShapes", MC.Instructions,
             [&](const InstrDesc &I) {
               std::string Key(
                   reinterpret_cast<const char *>(I.Operands.data()),
                   I.Operands.size() * sizeof(OperandInfo));
               std::string &Text = Known[Key + char(I.NumDefs)];
               if (Text.empty()) {
                 size_t Defs = MC.flatten(I, true).size();
                 size_t Inputs = MC.flatten(I, false).size();
                 Text = formatv("{{{0},{1},{2}}", Count, Defs, Inputs);
                 Operands += describeOperands(MC, I) + "\n";
                 Count += Defs + Inputs;
               }
               OS << Text;
             });
  OS << "const rules::OperandShape rules::OperandShapes[] = {\n"
     << Operands << "};\n\n";
}

void tblgen::emitRuleTables(const Description &D, raw_ostream &OS) {
  writeShapes(D.MC, OS);
  TableWriter(D).write(OS);
}
