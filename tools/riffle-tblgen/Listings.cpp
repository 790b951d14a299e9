//===- Listings.cpp - Describe the rules for people -----------------------===//

#include "Backends.h"
#include "RuleCompiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace riffle;
using namespace riffle::tblgen;

/// The folder and name of the file that holds \p Where, as in SVE/Float.td.
static std::string fileOf(SMLoc Where) {
  StringRef Path =
      SrcMgr.getMemoryBuffer(SrcMgr.FindBufferContainingLoc(Where))
          ->getBufferIdentifier();
  return (sys::path::filename(sys::path::parent_path(Path)) + "/" +
          sys::path::filename(Path))
      .str();
}

void tblgen::emitRuleList(const Description &D, raw_ostream &OS) {
  unsigned Next = 0;
  for (const Instance &I : D.rules().Instances) {
    if (I.Number < Next)
      continue;
    Next = I.Number + 1;
    OS << I.Number << ' ' << I.Rule->getID();
    for (SMLoc Where : I.Rule->getLoc())
      OS << ' ' << fileOf(Where) << ':' << SrcMgr.FindLineNumber(Where);
    OS << ' ' << I.Operator->getName() << ' ' << info(I.T).Name;
    for (const InstrDesc *Inst : I.Instructions)
      OS << ' ' << Inst->Name;
    OS << '\n';
  }
}

static std::string featureNames(FeatureMask Mask) {
  if (Mask & maskOf(Feature::SVE2))
    Mask &= ~maskOf(Feature::SVE);
  std::string Text;
#define RIFFLE_FEATURE(Name, LLVMName)                                         \
  if (Mask & maskOf(Feature::Name))                                            \
    Text += "+" LLVMName;
#include "riffle/MIR/Features.def"
  return Text;
}

namespace {
/// The features that an intrinsic needs for each T, whichever rule selects it.
using Support = std::map<Ty, FeatureMask>;
} // namespace

static std::string describe(const Support &S) {
  std::map<FeatureMask, std::string> Types;
  for (auto [T, Features] : S)
    Types[Features] += T == Ty::None ? "" : std::string(" ") + info(T).Name;
  std::vector<std::string> Parts;
  for (const auto &[Features, Names] : Types) {
    std::string Needs = featureNames(Features);
    if (!Needs.empty())
      Parts.push_back("`" + Needs + "`" + Names);
    else if (!Names.empty())
      Parts.push_back(Names.substr(1));
  }
  return join(Parts, "; ");
}

static constexpr const char *Introduction =
    R"(# Target intrinsics

The `llvm.aarch64.*` intrinsics that the patterns of `td/` select. The build
writes this page to `build/docs/intrinsics.md`; copy it here after changing them.

The second column gives the features that the patterns need, and the types that
they range over: those of the result or of the main operand. An intrinsic that
is selected as a generic operation needs what that needs. Any other intrinsic,
type or immediate is an error that names it. Among those are the intrinsics of
SME, FP8, memory tagging, random numbers and predicates as counters.

These become generic operations before selection: `sve.convert.from.svbool`,
`sve.convert.to.svbool`, `sve.ptrue`, `sve.ptest.any`, `sve.ptest.first`,
`sve.ptest.last`, `sve.dup.x`, `sve.index`, `sve.ld1` and `sve.st1`.
)";

void tblgen::emitIntrinsicPage(const Description &D, raw_ostream &OS) {
  std::map<std::string, Support> Supports;
  for (const Instance &I : D.rules().Instances) {
    if (!I.Operator->isSubClassOf("Intrinsic"))
      continue;
    std::string Name = intrinsicName(*I.Operator);
    FeatureMask &Needs = Supports[Name].try_emplace(I.T, 0).first->second;
    // A rule that only rewrites the node says nothing of the instruction.
    if (I.Requires)
      Needs = Needs ? Needs & I.Requires : I.Requires;
  }

  std::map<std::string, std::map<std::string, std::vector<std::string>>> Rows;
  for (const auto &[Name, S] : Supports) {
    StringRef Rest = StringRef(Name).drop_front(strlen("llvm.aarch64."));
    std::string Prefix = "llvm.aarch64.";
    for (StringRef Family : {"sve.", "neon.", "crypto."})
      if (Rest.consume_front(Family))
        Prefix += Family;
    Rows[Prefix][describe(S)].push_back("`" + Rest.str() + "`");
  }
  OS << Introduction;
  for (const auto &[Prefix, Table] : Rows) {
    OS << "\n## `" << Prefix << "*`\n\n| Intrinsics | Features and types |\n"
       << "|---|---|\n";
    for (const auto &[Text, Names] : Table)
      OS << "| " << join(Names, " ") << " | " << Text << " |\n";
  }
}
