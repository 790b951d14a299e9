//===- Attributes.cpp - Honour or refuse what IR asks of code -------------===//
//
// An attribute or a module flag that changes behaviour is implemented or is an
// error. The others are hints.
//
//===----------------------------------------------------------------------===//

#include "riffle/Driver/Subtargets.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace riffle;
using llvm::Attribute;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

namespace {
struct Refusal {
  /// The start of the name.
  StringRef Prefix;
  /// How clang is asked for it.
  StringRef Origin;
  /// The value that asks for nothing.
  StringRef Harmless = "false";
};
} // namespace

static constexpr Refusal RefusedAttributes[] = {
    {"branch-protection-pauth-lr", "-mbranch-protection=pac-ret+pc"},
    {"fentry-call", "-mfentry"},
    {"function-instrument", "-fxray-instrument", "xray-never"},
    {"instrument-function-entry-inlined", "-pg"},
    {"instrument-function-exit-inlined",
     "-finstrument-functions-after-inlining"},
    {"patchable-function", "-fpatchable-function-entry", "0"},
    {"ptrauth-", "-fptrauth-calls and its kin"},
    {"safestack", "-fsanitize=safe-stack"},
    {"sanitize_memtag", "-fsanitize=memtag"},
    {"shadowcallstack", "-fsanitize=shadow-call-stack"},
    {"speculative_load_hardening", "-mspeculative-load-hardening"},
    {"split-stack", "-fsplit-stack"},
    {"xray-instruction-threshold", "-fxray-instrument"},
    {"zero-call-used-regs", "-fzero-call-used-regs", "skip"}};

static constexpr Refusal RefusedFlags[] = {
    {"aarch64-elf-pauthabi-", "-fptrauth-calls and its kin"},
    {"kcfi", "-fsanitize=kcfi"},
    {"ptrauth-", "-fptrauth-calls and its kin"},
    {"stack-protector-guard", "-mstack-protector-guard", "global"}};

static Error check(llvm::ArrayRef<Refusal> Refusals, StringRef Kind,
                   StringRef Name, StringRef Value) {
  for (const Refusal &R : Refusals)
    if (Name.starts_with(R.Prefix) && Value != R.Harmless)
      return createStringError("the " + Kind + " '" + Name +
                               "' is not supported; build without " + R.Origin);
  return Error::success();
}

static Error refuseSme(StringRef Name) {
  return createStringError("the attribute '" + Name +
                           "' needs SME, which is not supported; compile "
                           "streaming code and its callers with LLVM");
}

static bool needsSme(StringRef Name) {
  return Name.starts_with("aarch64_") &&
         (Name.contains("pstate") || Name.contains("_za") ||
          Name.contains("_zt0"));
}

Error riffle::checkCallee(llvm::AttributeSet Attributes) {
  for (Attribute A : Attributes) {
    StringRef Name = A.isStringAttribute() ? A.getKindAsString() : "";
    // These two are called like any other.
    if (needsSme(Name) && Name != "aarch64_pstate_sm_compatible" &&
        Name != "aarch64_za_state_agnostic")
      return refuseSme(Name);
  }
  return Error::success();
}

/// The module's flags stand for attributes that the function lacks.
static Error readProbes(const llvm::Function &F, FunctionTraits &Traits) {
  const llvm::Module &M = *F.getParent();
  StringRef Kind = F.getFnAttribute("probe-stack").getValueAsString();
  if (const auto *Flag = llvm::dyn_cast_or_null<llvm::MDString>(
          M.getModuleFlag("probe-stack"));
      Flag && Kind.empty())
    Kind = Flag->getString();
  if (Kind.empty())
    return Error::success();
  if (Kind != "inline-asm")
    return createStringError("stack probes by a call to '" + Kind +
                             "' are not supported; use \"inline-asm\"");
  const auto *Size = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
      M.getModuleFlag("stack-probe-size"));
  uint64_t Interval = Size ? Size->getLimitedValue() : 4096;
  F.getFnAttribute("stack-probe-size")
      .getValueAsString()
      .getAsInteger(0, Interval);
  // Shorter is as safe, and these take one instruction.
  Traits.ProbeInterval =
      llvm::bit_floor(std::clamp<uint64_t>(Interval, 16, 1 << 20));
  return Error::success();
}

Error riffle::readAttributes(const llvm::Function &F, FunctionTraits &Traits) {
  llvm::AttributeSet Attributes = F.getAttributes().getFnAttrs();
  for (Attribute A : Attributes) {
    bool IsText = A.isStringAttribute();
    StringRef Name = IsText ? A.getKindAsString()
                            : Attribute::getNameFromAttrKind(A.getKindAsEnum());
    StringRef Value = IsText ? A.getValueAsString() : "";
    if (needsSme(Name))
      return refuseSme(Name);
    if (Error E = check(RefusedAttributes, "attribute", Name, Value))
      return E;

    if (Name == "sign-return-address" && Value != "none")
      Traits.Signing =
          Value == "all" ? ReturnSigning::All : ReturnSigning::NonLeaf;
    else if (Name == "sign-return-address-key")
      Traits.SignsWithKeyB = Value == "b_key";
    else if (Name == "branch-target-enforcement")
      Traits.MarksBranchTargets = Value != "false";
  }
  Traits.Naked = Attributes.hasAttribute(Attribute::Naked);
  Traits.Optimize &= !Attributes.hasAttribute(Attribute::OptimizeNone);
  llvm::UWTableKind Table = Attributes.getUWTableKind();
  if (Table == llvm::UWTableKind::Async)
    Traits.Unwind = UnwindInfo::Everywhere;
  else if (Table == llvm::UWTableKind::Sync ||
           !Attributes.hasAttribute(Attribute::NoUnwind))
    Traits.Unwind = UnwindInfo::AtCalls;
  return readProbes(F, Traits);
}

Error riffle::checkModuleFlags(const llvm::Module &M) {
  llvm::SmallVector<llvm::Module::ModuleFlagEntry, 16> Flags;
  M.getModuleFlagsMetadata(Flags);
  for (const llvm::Module::ModuleFlagEntry &Flag : Flags) {
    StringRef Name = Flag.Key->getString();
    const auto *Number =
        llvm::mdconst::dyn_extract<llvm::ConstantInt>(Flag.Val);
    const auto *Text = llvm::dyn_cast<llvm::MDString>(Flag.Val);
    if (Number && Number->isZero())
      continue;
    if (Number && Name == "Code Model" &&
        Number->equalsInt(llvm::CodeModel::Large))
      return createStringError("the large code model is not supported; build "
                               "without -mcmodel=large");
    if (Error E = check(RefusedFlags, "module flag", Name,
                        Text ? Text->getString() : ""))
      return E;
  }
  return Error::success();
}
