//===- Run.cpp - Check Riffle's code against llc's under QEMU -------------===//
//
// All functions run in one program. Those whose results differ run again beside
// two more versions, which show the lanes that the IR leaves undefined; only a
// difference elsewhere is a mismatch.
//
//===----------------------------------------------------------------------===//

#include "riffle/Run/Run.h"
#include "Picture.h"
#include "riffle/Driver/Subtargets.h"
#include "riffle/MIR/Function.h"
#include "riffle/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <csignal>
#include <deque>
#include <map>

using namespace riffle;
using namespace riffle::run;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;

namespace {

/// What became of one function.
struct Verdict {
  const llvm::Function *IR;
  std::optional<Subject> Runnable = {};
  /// Why it was skipped, and how it differs.
  std::string Skipped = {}, Mismatch = {};
  /// Trial 0, or else the first that llc's code finished, at each length.
  std::map<unsigned, Trial> Agreed = {};
  unsigned NumTrials = 0, NumDiscarded = 0;
  bool NeededSecondRound = false;
};

/// Remarks are wanted on the user's module, but not on the copies of it.
struct NoRemarks : llvm::DiagnosticHandler {
  bool isPassedOptRemarkEnabled(StringRef) const override { return false; }
};

class Comparison {
public:
  Comparison(const llvm::Module &M, const RunOptions &Opts,
             llvm::raw_ostream &OS)
      : M(M), Opts(Opts), OS(OS), Shop(Opts), Targets(Opts.Compile) {}

  Error run();

private:
  Error compileToText();
  Error chooseSubjects();
  Error runRound(ArrayRef<Verdict *> Round, unsigned Sides);
  void printAssembly(const Verdict &V);
  void printPictures(const Verdict &V);
  void report(const Verdict &V);

  const llvm::Module &M;
  const RunOptions &Opts;
  llvm::raw_ostream &OS;
  Workshop Shop;
  Subtargets Targets;
  /// The module as Riffle compiled it, and its assembly.
  std::unique_ptr<llvm::Module> Compiled;
  SmallVector<char, 0> Assembly;
  /// By Subject::Index.
  std::deque<Verdict> Verdicts;
};

} // namespace

Error Comparison::compileToText() {
  Options Settings = Opts.Compile;
  Settings.Output = FileType::Assembly;
  Expected<Compiler> Riffle = Compiler::create(std::move(Settings));
  if (!Riffle)
    return Riffle.takeError();
  Compiled = llvm::CloneModule(M);
  if (Error E = Riffle->compile(*Compiled, Assembly))
    return createStringError(M.getModuleIdentifier() + ": " +
                             toString(std::move(E)));
  M.getContext().setDiagnosticHandler(std::make_unique<NoRemarks>());
  if (Error E = Targets.initialize())
    return E;
  return Targets.startModule(M);
}

Error Comparison::chooseSubjects() {
  for (const llvm::Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    Expected<FunctionSetup> Setup = Targets.setUp(F);
    if (!Setup)
      return Setup.takeError();
    Expected<Subject> S = Subject::create(F, Verdicts.size());
    Verdict &V = Verdicts.emplace_back(&F);
    if (!S) {
      V.Skipped = toString(S.takeError());
      continue;
    }
    S->MinBits = 128 * Setup->Target.MinVScale;
    S->MaxBits = 128 * Setup->Target.MaxVScale;
    V.Runnable = std::move(*S);
  }
  return Error::success();
}

static std::string signalText(int Signal) {
  switch (Signal) {
  case SIGVTALRM:
    return "does not finish";
  case SIGILL:
    return "has an instruction that this QEMU lacks (--qemu names another)";
  case SIGSEGV:
  case SIGBUS:
    return "reaches outside its memory";
  default:
    return "traps";
  }
}

static std::optional<std::string>
differenceInResults(const Trial &T, unsigned Bits, unsigned Sides) {
  const Subject &S = *T.Of;
  StringRef Ours = T.Outputs[RiffleSide], Theirs = T.Outputs[LlcSide];
  for (const Field &Out : S.Outputs)
    for (unsigned I = 0; I != Out.lanes(Bits); ++I) {
      auto Differs = [&](StringRef Other) {
        return Out.lane(Other, I) != Out.lane(Theirs, I) &&
               !(S.FloatBytes && Out.isNaN(Other, I) && Out.isNaN(Theirs, I));
      };
      if (!Differs(Ours) ||
          llvm::any_of(ArrayRef(T.Outputs, Sides).drop_front(ZerosSide),
                       Differs))
        continue;
      std::string Text = Out.isVector() ? formatv("lane {0} of ", I).str() : "";
      Text += formatv("{0} is {1}, but llc's is {2}", Out.Name,
                      Out.laneText(Ours, I), Out.laneText(Theirs, I));
      if (Out.isVector())
        Text += "\n  Riffle: " + fieldText(Out, Ours, Bits) +
                "\n  llc:    " + fieldText(Out, Theirs, Bits);
      return Text;
    }
  return std::nullopt;
}

static std::optional<std::string> difference(const Trial &T, unsigned Bits,
                                             unsigned Sides) {
  if (T.Signals[RiffleSide])
    return "Riffle's code " + signalText(T.Signals[RiffleSide]);
  if (T.Buffer < 0)
    return differenceInResults(T, Bits, Sides);
  auto Pointers = llvm::make_filter_range(
      T.Of->Inputs, [](const Field &In) { return In.K == Field::Pointer; });
  return formatv("the bytes at {0} + {1} are {2}, but llc's are {3}",
                 std::next(Pointers.begin(), T.Buffer)->Name, T.Offset,
                 llvm::toHex(T.Bytes[RiffleSide], /*LowerCase=*/true),
                 llvm::toHex(T.Bytes[LlcSide], /*LowerCase=*/true));
}

static void judge(Verdict &V, const Trial &T, unsigned Bits, unsigned Sides) {
  ++V.NumTrials;
  if (T.Signals[LlcSide]) {
    ++V.NumDiscarded;
    if (V.Agreed.empty())
      V.Skipped = "on every input that was tried, llc's code " +
                  signalText(T.Signals[LlcSide]);
    return;
  }
  V.Skipped.clear();
  std::optional<std::string> How = difference(T, Bits, Sides);
  if (!How) {
    V.Agreed.try_emplace(Bits, T);
    return;
  }
  V.Mismatch = formatv("at {0} bits, {1}", Bits, *How);
  for (const Field &In : T.Of->Inputs)
    V.Mismatch += "\n  " + In.Name + " = " +
                  (In.K == Field::Pointer ? "a seeded buffer"
                                          : fieldText(In, T.Inputs, Bits));
}

Error Comparison::runRound(ArrayRef<Verdict *> Round, unsigned Sides) {
  if (Round.empty())
    return Error::success();
  auto Subjects = llvm::map_to_vector(
      Round, [](const Verdict *V) { return &*V->Runnable; });
  if (Error E = Shop.build(M, Subjects, Sides))
    return E;
  llvm::erase_if(Subjects, [&](const Subject *S) {
    Verdict &V = Verdicts[S->Index];
    StringRef Cause = Shop.refusal(*S);
    if (Cause.empty()) {
      V.Mismatch.clear();
      V.Agreed.clear();
      V.NumTrials = V.NumDiscarded = 0;
      V.NeededSecondRound = Sides == NumSides;
    } else if (V.Mismatch.empty()) {
      V.Skipped = ("llc cannot compile it: " + Cause).str();
    } else if (S->HasFastMath) {
      V.Mismatch.clear();
      V.Skipped = "its fast-math flags allow different results, and llc cannot "
                  "compile it without them";
    }
    return !Cause.empty();
  });

  for (unsigned Bits = 128; Bits <= 2048; Bits *= 2) {
    std::vector<Trial> Trials;
    for (const Subject *S : Subjects) {
      if (Bits < S->MinBits || Bits > S->MaxBits)
        continue;
      // A function's inputs do not depend on its neighbours in the file.
      std::mt19937_64 Random(Opts.Seed ^
                             (llvm::xxh3_64bits(S->IR->getName()) + Bits));
      for (unsigned I = 0; I != Opts.Trials; ++I)
        Trials.push_back(Trial{S, I, S->makeInputs(Bits, I, Random)});
    }
    if (Trials.empty())
      continue;
    if (Error E = Shop.run(Bits, Trials))
      return E;
    for (const Trial &T : Trials)
      if (Verdict &V = Verdicts[T.Of->Index]; V.Mismatch.empty())
        judge(V, T, Bits, Sides);
  }
  return Error::success();
}

void Comparison::printAssembly(const Verdict &V) {
  std::string Label;
  llvm::raw_string_ostream Stream(Label);
  llvm::MCContext Symbols(Targets.mc().Triple, Targets.mc().Syntax.get(),
                          nullptr, nullptr);
  Symbols
      .getOrCreateSymbol(
          llvm::GlobalValue::dropLLVMManglingEscape(V.IR->getName()))
      ->print(Stream, Targets.mc().Syntax.get());
  Label += ':';
  SmallVector<StringRef> Lines;
  StringRef(Assembly.data(), Assembly.size()).split(Lines, '\n');
  const StringRef *Line = llvm::find_if(
      Lines, [&](StringRef Text) { return Text.starts_with(Label); });
  for (; Line != Lines.end() && !Line->starts_with("\t.size"); ++Line) {
    auto [Mnemonic, Operands] = Line->split("//").first.trim().split('\t');
    if (Line->starts_with("\t") && !Mnemonic.empty() && Mnemonic[0] != '.')
      OS << StringRef(formatv("    {0,-7} {1}", Mnemonic, Operands).str())
                .rtrim()
         << '\n';
  }
}

void Comparison::printPictures(const Verdict &V) {
  const Subject &S = *V.Runnable;
  llvm::Function &Source = *Compiled->getFunction(V.IR->getName());
  FunctionSetup Setup = llvm::cantFail(Targets.setUp(*V.IR));
  Function F;
  F.reset(&Source, Opts.Compile, Setup.Target);
  F.workspace<FunctionTraits>() = Setup.Traits;
  translate(F);
  if (F.failed())
    return;
  analyzeControlFlow(F);

  // Two lengths show how the picture grows.
  std::vector<std::string> Previous;
  for (const auto &[Bits, First] : llvm::make_range(
           V.Agreed.begin(),
           std::next(V.Agreed.begin(), std::min<size_t>(2, V.Agreed.size())))) {
    std::vector<std::string> Lines = pictureFromMaps(F, S, Bits);
    if (Lines.empty() && First.Number == 0)
      Lines = pictureFromTrial(First, Bits);
    if (Lines == std::exchange(Previous, Lines))
      break;
    std::string Label = formatv("{0} bits:", Bits);
    for (const std::string &Line : Lines)
      OS << formatv("  {0,-10} {1}\n", std::exchange(Label, ""), Line);
  }
}

void Comparison::report(const Verdict &V) {
  OS << V.IR->getName() << ": ";
  if (!V.Mismatch.empty()) {
    OS << "MISMATCH " << V.Mismatch << '\n';
    return;
  }
  if (!V.Skipped.empty()) {
    OS << "skipped: " << V.Skipped << '\n';
    return;
  }
  OS << "agrees with llc at "
     << llvm::interleaved(llvm::make_first_range(V.Agreed)) << " bits";
  if (V.NeededSecondRound)
    OS << ", wherever the IR defines the result";
  if (V.NumDiscarded)
    OS << formatv(" (llc's code did not return on {0} of {1} inputs)",
                  V.NumDiscarded, V.NumTrials);
  OS << '\n';
  if (V.Runnable->IsPermute && !V.Runnable->Outputs.empty() &&
      V.IR->hasName()) {
    printAssembly(V);
    printPictures(V);
    OS << '\n';
  }
}

Error Comparison::run() {
  if (Error E = compileToText())
    return E;
  if (Error E = chooseSubjects())
    return E;
  if (Error E = Shop.open())
    return E;
  SmallVector<Verdict *> Round;
  for (Verdict &V : Verdicts)
    if (V.Runnable)
      Round.push_back(&V);
  if (Error E = runRound(Round, ZerosSide))
    return E;
  llvm::erase_if(Round, [](const Verdict *V) { return V->Mismatch.empty(); });
  if (Error E = runRound(Round, NumSides))
    return E;

  size_t Differ = 0, Skipped = 0;
  for (const Verdict &V : Verdicts) {
    report(V);
    Differ += !V.Mismatch.empty();
    Skipped += !V.Skipped.empty();
  }
  OS << formatv("{0} agree, {1} differ, {2} skipped\n",
                Verdicts.size() - Differ - Skipped, Differ, Skipped);
  OS.flush();
  if (Differ)
    return createStringError("Riffle's code and llc's differ, with --seed=" +
                             Twine(Opts.Seed));
  if (Skipped == Verdicts.size())
    return createStringError(M.getModuleIdentifier() +
                             " has no function that can be run");
  return Error::success();
}

Error riffle::runAndCompare(const llvm::Module &M, const RunOptions &Opts,
                            llvm::raw_ostream &OS) {
  return Comparison(M, Opts, OS).run();
}
