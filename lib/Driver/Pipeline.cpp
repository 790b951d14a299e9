//===- Pipeline.cpp - The table of passes ---------------------------------===//

#include "riffle/Driver/Pipeline.h"
#include "riffle/Emit/TypeDepths.h"
#include "riffle/Passes.h"
#include "riffle/Translate/System.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace riffle;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

namespace {
struct Pass {
  enum Kind : uint8_t {
    Required,
    /// Skipped at -O0, for optnone and under -disable-pass.
    Optional
  };
  StringRef Name;
  void (*Run)(Function &);
  Kind K;
};
} // namespace

static constexpr Pass Passes[] = {
    {"translate", translate, Pass::Required},
    {"analyze-control-flow", analyzeControlFlow, Pass::Required},
    {"count-uses", countUses, Pass::Required},
    {"permute", planPermutes, Pass::Optional},
    {"lower-shuffles", lowerShuffles, Pass::Required},
    {"reduce-strength", reduceStrength, Pass::Optional},
    {"select", selectInstructions, Pass::Required},
    {"reuse-flags", reuseFlags, Pass::Optional},
    {"hoist-invariants", hoistInvariants, Pass::Optional},
    {"merge-accesses", mergeAccesses, Pass::Optional},
    {"allocate-registers", allocateRegisters, Pass::Required},
    {"fold-steps", foldSteps, Pass::Optional},
    {"lay-out-blocks", layOutBlocks, Pass::Optional},
    {"expand", expandInstructions, Pass::Required},
};
static constexpr unsigned NumPasses = std::size(Passes);
/// A part of the last pass that has a switch of its own, after the passes'.
static constexpr StringRef ShrinkWrapName = "shrink-wrap";

static Error checkTriple(StringRef Name) {
  if (Name.empty() || Name == "aarch64-unknown-linux-gnu")
    return Error::success();
  llvm::Triple T(llvm::Triple::normalize(Name));
  StringRef Cause;
  if (!T.isAArch64())
    Cause = "is not AArch64";
  else if (!T.isLittleEndian())
    Cause = "is big-endian";
  else if (!T.isArch64Bit() || T.getEnvironment() == llvm::Triple::GNUILP32)
    Cause = "has 32-bit pointers";
  else if (!T.isOSBinFormatELF() || T.isAndroid() ||
           !(T.isOSLinux() || T.isOSUnknown()))
    Cause = "is for another system";
  else
    return Error::success();
  return createStringError("the target '" + Name + "' " + Cause +
                           "; Riffle generates code for aarch64-linux-gnu");
}

std::string riffle::targetDataLayout() {
  return llvm::Triple("aarch64-unknown-linux-gnu").computeDataLayout();
}

Pipeline::Pipeline(Options O)
    : Opts(std::move(O)), Targets(Opts), Layout(targetDataLayout()),
      Times(NumPasses + 1) {}

/// The bit of Pipeline::Disabled for \p Name.
static Expected<unsigned> findSwitch(StringRef Name) {
  if (Name == ShrinkWrapName)
    return NumPasses;
  std::string Names;
  for (const Pass &P : Passes) {
    if (P.K == Pass::Required)
      continue;
    if (P.Name == Name)
      return &P - Passes;
    Names += (P.Name + ", ").str();
  }
  return createStringError("'" + Name +
                           "' is not an optional pass; those are " + Names +
                           ShrinkWrapName);
}

Expected<std::unique_ptr<Pipeline>> Pipeline::create(Options Opts) {
  if (Error E = checkTriple(Opts.Triple))
    return E;
  std::unique_ptr<Pipeline> P(new Pipeline(std::move(Opts)));
  for (StringRef Name : P->Opts.DisabledPasses) {
    Expected<unsigned> Bit = findSwitch(Name);
    if (!Bit)
      return Bit.takeError();
    P->Disabled |= 1U << *Bit;
  }
  if (Error E = P->Targets.initialize())
    return E;
  return P;
}

static Error checkGlobalTypes(const llvm::Module &M, TypeDepths &Depths) {
  for (const llvm::GlobalValue &GV :
       llvm::concat<const llvm::GlobalValue>(M.globals(), M.aliases()))
    if (Depths.isTooDeep(GV.getValueType()))
      return createStringError("in global '" + GV.getName() + "': " + TooDeep);
  return Error::success();
}

Error Pipeline::startModule(llvm::Module &M) {
  if (Opts.TimePasses)
    LastCharge = Clock::now();
  if (Opts.Triple.empty())
    if (Error E = checkTriple(M.getTargetTriple().str()))
      return E;
  if (M.getDataLayoutStr() != Layout.getStringRepresentation()) {
    const llvm::DataLayout &Given = M.getDataLayout();
    if (Given.isBigEndian() || Given.getPointerSize() != 8)
      return createStringError(
          "the module's data layout is big-endian or has short pointers; "
          "generate it for aarch64-linux-gnu");
    M.setDataLayout(Layout);
  }
  forgetModule(F);
  TypeDepths &Depths = F.workspace<TypeDepths>();
  Depths.clear();
  if (Error E = checkGlobalTypes(M, Depths))
    return E;
  return Targets.startModule(M);
}

void Pipeline::charge(unsigned Index) {
  Clock::time_point Now = Clock::now();
  Times[Index] += Now - std::exchange(LastCharge, Now);
}

void Pipeline::chargeOutput() {
  if (Opts.TimePasses)
    charge(NumPasses);
}

void Pipeline::reportTimes() {
  if (!Opts.TimePasses)
    return;
  auto Microseconds = [](Clock::duration Time) {
    return std::chrono::duration<double, std::micro>(Time).count();
  };
  double Total = 0;
  for (Clock::duration Time : Times)
    Total += Microseconds(Time);
  auto Print = [&](StringRef Name, double Time) {
    llvm::errs() << llvm::format("%12.1f us %5.1f%%  ", Time,
                                 100 * Time / Total)
                 << Name << '\n';
  };
  for (unsigned I = 0; I <= NumPasses; ++I)
    Print(I == NumPasses ? "write-output" : Passes[I].Name,
          Microseconds(std::exchange(Times[I], {})));
  Print("total", Total);
}

/// What the debugging options ask for after a pass.
void Pipeline::inspect(unsigned Index) {
  if (Opts.TimePasses)
    charge(Index);
  // The last pass leaves the machine IR as it was.
  if (F.failed() || Index + 1 == NumPasses)
    return;
  if (Opts.PrintAfterAll) {
    llvm::buffer_ostream OS(llvm::errs());
    OS << "*** After " << Passes[Index].Name << " ***\n";
    F.print(OS);
  }
  if (Opts.VerifyEach && Passes[Index].Run != translate &&
      Passes[Index].Run != analyzeControlFlow)
    verify(F);
  if (Opts.TimePasses)
    LastCharge = Clock::now();
}

void Pipeline::runPasses(llvm::Function &Source, const FunctionSetup &Setup) {
  F.reset(&Source, Opts, Setup.Target);
  F.workspace<Code>().clear();
  FunctionTraits &Traits = F.workspace<FunctionTraits>() = Setup.Traits;
  Traits.ShrinkWrap = Traits.Optimize && !(Disabled >> NumPasses & 1);
  if (Source.getSubprogram())
    Traits.Unwind = UnwindInfo::Everywhere;
  else if (Source.hasPersonalityFn())
    Traits.Unwind = std::max(Traits.Unwind, UnwindInfo::AtCalls);
  if (Source.hasGC())
    return F.fail("garbage collection is not supported; remove 'gc'");

  bool Inspects = Opts.TimePasses || Opts.PrintAfterAll || Opts.VerifyEach;
  for (unsigned I = 0; I != NumPasses && !F.failed(); ++I) {
    if (Passes[I].K == Pass::Optional &&
        (!Traits.Optimize || Disabled >> I & 1))
      continue;
    Passes[I].Run(F);
    if (Inspects)
      inspect(I);
  }
}

Expected<const Code &> Pipeline::run(llvm::Function &Source) {
  auto Fail = [&](const Twine &Cause) {
    return createStringError("in function '" + Source.getName() +
                             "': " + Cause);
  };
  Expected<FunctionSetup> Setup = Targets.setUp(Source);
  if (!Setup)
    return Fail(llvm::toString(Setup.takeError()));
  runPasses(Source, *Setup);
  // Looking for these only after a failure keeps the common path free of it.
  if (F.failed() && expandRareAtomics(Source, Setup->Target))
    runPasses(Source, *Setup);
  if (F.failed())
    return Fail(F.failure());
  return F.workspace<Code>();
}
