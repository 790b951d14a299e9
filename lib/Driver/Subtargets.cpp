//===- Subtargets.cpp - CPUs, features and vector lengths -----------------===//

#include "riffle/Driver/Subtargets.h"
#include "riffle/Compiler.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

using namespace riffle;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

static const llvm::SubtargetFeatureKV *
findFeature(const llvm::MCSubtargetInfo &Info, StringRef Name) {
  llvm::ArrayRef All = Info.getAllProcessorFeatures();
  const auto *Found = llvm::lower_bound(All, Name);
  return Found != All.end() && Found->Key == Name ? Found : nullptr;
}

/// Features that are not instructions but requests for other code.
static bool isUnimplemented(StringRef Feature) {
  return Feature.starts_with("harden-sls-") ||
         Feature.starts_with("call-saved-") || Feature.starts_with("tpidr") ||
         llvm::is_contained({"execute-only", "tagged-globals",
                             "fix-cortex-a53-835769", "reserve-lr-for-ra"},
                            Feature);
}

static Expected<Subtarget> summarize(const llvm::MCSubtargetInfo &Info) {
  Subtarget Target;
  Target.MC = &Info;
#define RIFFLE_FEATURE(Name, LLVMName)                                         \
  if (Info.hasFeature(findFeature(Info, LLVMName)->Value))                     \
    Target.Features |= maskOf(Feature::Name);
#include "riffle/MIR/Features.def"

  for (const llvm::SubtargetFeatureKV &Known : Info.getAllProcessorFeatures()) {
    if (!Info.hasFeature(Known.Value))
      continue;
    StringRef Name = Known.Key;
    if (isUnimplemented(Name))
      return createStringError("the feature '+" + Name +
                               "' is not supported; build without it");
    if (unsigned N;
        Name.consume_front("reserve-x") && !Name.getAsInteger(10, N))
      Target.Reserved |= maskOf(xReg(N));
  }
  return Target;
}

/// A feature that LLVM does not know is an error in the options. In IR, which
/// may come from another release, it is a warning through \p Context.
Expected<Subtargets::Entry>
Subtargets::create(StringRef CPU, StringRef Features,
                   llvm::LLVMContext *Context) const {
  CPU = CPU.empty() ? "generic" : llvm::AArch64::resolveCPUAlias(CPU);
  if (!Catalogue->isCPUStringValid(CPU))
    return createStringError("unknown CPU '" + CPU +
                             "'; 'llc -mtriple=aarch64 -mcpu=help' lists them");
  std::string Known;
  for (StringRef Flag : llvm::split(Features, ',')) {
    StringRef Name = Flag;
    bool Off = !Name.consume_front("+") && Name.consume_front("-");
    if (findFeature(*Catalogue, Name.lower()))
      Known += (Off ? "-" : "+") + Name.lower() + ",";
    else if (!Flag.empty() && Context)
      Context->diagnose(llvm::DiagnosticInfoGeneric(
          "ignoring the unknown feature '" + Flag + "'", llvm::DS_Warning));
    else if (!Flag.empty())
      return createStringError(
          "unknown feature '" + Flag +
          "'; 'llc -mtriple=aarch64 -mattr=help' lists them");
  }
  std::unique_ptr<llvm::MCSubtargetInfo> Info(
      MC.Target->createMCSubtargetInfo(MC.Triple, CPU, Known));
  Expected<Subtarget> Target = summarize(*Info);
  if (!Target)
    return Target.takeError();
  return Entry{std::move(Info), *Target};
}

Expected<Subtarget> Subtargets::find(StringRef CPU, StringRef Features,
                                     llvm::LLVMContext *Context) {
  llvm::SmallString<512> Key({CPU, ";", Features});
  if (auto Known = ByName.find(Key); Known != ByName.end())
    return Known->second.Target;
  std::string All = Features.str();
  if (All.empty() || !Opts.FunctionsOverrideFeatures)
    All += "," + Opts.Features;
  Expected<Entry> Created = create(CPU, All, Context);
  if (!Created)
    return Created.takeError();
  return (ByName[Key] = std::move(*Created)).Target;
}

static Error checkVectorBits(unsigned Bits) {
  if (Bits == 0 || (Bits >= 128 && Bits <= 2048 && llvm::isPowerOf2_32(Bits)))
    return Error::success();
  return createStringError("no SVE register has " + Twine(Bits) +
                           " bits; use 128, 256, 512, 1024 or 2048");
}

Error Subtargets::initialize() {
  for (unsigned Bits : {Opts.MinVectorBits, Opts.MaxVectorBits})
    if (Error E = checkVectorBits(Bits))
      return E;
  if (Opts.MaxVectorBits && Opts.MinVectorBits > Opts.MaxVectorBits)
    return createStringError("the least vector size is above the greatest");
  Catalogue.reset(MC.Target->createMCSubtargetInfo(MC.Triple, "generic", ""));
  return find(Opts.CPU, "", nullptr).moveInto(Standard);
}

Error Subtargets::startModule(const llvm::Module &M) {
  ByAttributes.clear();
  return checkModuleFlags(M);
}

Expected<FunctionSetup> Subtargets::read(const llvm::Function &F) {
  llvm::AttributeSet Attributes = F.getAttributes().getFnAttrs();
  llvm::Attribute CPU = Attributes.getAttribute("target-cpu");
  FunctionSetup Setup;
  if (Error E =
          find(CPU.isValid() ? CPU.getValueAsString() : Opts.CPU,
               Attributes.getAttribute("target-features").getValueAsString(),
               &F.getContext())
              .moveInto(Setup.Target))
    return E;

  unsigned Min = Opts.MinVectorBits / 128, Max = Opts.MaxVectorBits / 128;
  if (Attributes.hasAttribute(llvm::Attribute::VScaleRange)) {
    Min = Attributes.getVScaleRangeMin();
    Max = Attributes.getVScaleRangeMax().value_or(0);
  }
  if (Min > 16)
    return createStringError("its vscale_range starts above 16, the most that "
                             "SVE has; lower it");
  Setup.Target.MinVScale = std::max(Min, 1U);
  Setup.Target.MaxVScale = Max ? std::min(Max, 16U) : 16;

  Setup.Traits.Optimize = Opts.OptLevel != 0;
  if (Error E = readAttributes(F, Setup.Traits))
    return E;
  return Setup;
}

Expected<FunctionSetup> Subtargets::setUp(const llvm::Function &F) {
  llvm::AttributeSet Attributes = F.getAttributes().getFnAttrs();
  if (auto Known = ByAttributes.find(Attributes); Known != ByAttributes.end())
    return Known->second;
  Expected<FunctionSetup> Setup = read(F);
  if (Setup)
    ByAttributes[Attributes] = *Setup;
  return Setup;
}
