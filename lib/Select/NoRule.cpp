//===- NoRule.cpp - Say why no rule selects a node ------------------------===//
//
// Runs the node's candidates again, to find one that only a feature or an
// immediate kept from matching.
//
//===----------------------------------------------------------------------===//

#include "RuleMatcher.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/FormatVariadic.h"
#include <string>

using namespace riffle;
using namespace riffle::rules;

void riffle::failAt(Function &F, Value V, const Twine &Problem) {
  const llvm::Instruction *I = F.Sources[F[V].Source];
  StringRef Name = I ? I->getOpcodeName() : opName(F.opcode(V));
  if (const auto *Call = llvm::dyn_cast_or_null<llvm::CallBase>(I))
    if (const llvm::Function *Callee = Call->getCalledFunction())
      Name = Callee->getName();
  F.fail("'" + Name + "' " + Problem);
}

/// The features of \p Mask, as -mattr spells them.
static std::string featureList(FeatureMask Mask) {
  std::string List;
#define RIFFLE_FEATURE(Name, LLVMName)                                         \
  if (Mask & maskOf(Feature::Name))                                            \
    List += List.empty() ? "+" LLVMName : ",+" LLVMName;
#include "riffle/MIR/Features.def"
  return List;
}

static std::string describeRange(const Range &R) {
  std::string Text = llvm::formatv("from {0} to {1}", R.Low, R.High);
  if (std::abs(R.Scale) > 1)
    Text += llvm::formatv(" in steps of {0}", std::abs(R.Scale));
  return Text;
}

/// As in "Add(i32, #3) -> i32".
static std::string describeNode(const Function &F, Value V) {
  std::string Text = opName(F.opcode(V)).str() + "(";
  for (Value Input : F[V].operands()) {
    if (Text.back() != '(')
      Text += ", ";
    Text += Input.isLiteral() ? "#" + std::to_string(Input.literal())
                              : info(F.type(Input)).Name;
  }
  return Text + ") -> " + info(F.type(V)).Name;
}

void RuleMatcher::explainFailure(ArrayRef<Candidate> List) {
  FeatureMask Missing = 0;
  std::string BadImmediate;
  for (const Candidate &C : List) {
    const Word *Rule = Code + C.Start;
    const Features &Wanted = FeatureSets[Rule[FeaturesWord]];
    if (Rule[OperandsWord] != F[Root].NumOperands ||
        (F.Target.Features & Wanted.Tested & ~Wanted.Present))
      continue;
    const Word *Step = match(Rule);
    FeatureMask Lacking = Wanted.Present & ~F.Target.Features;
    if (*Step >= MakeLiteral) {
      if (!Missing || std::popcount(Lacking) <= std::popcount(Missing))
        Missing = Lacking;
    } else if (*Step == InRange && isIntrinsic(F.opcode(Root))) {
      std::optional<int64_t> Given = F.constantOf(Slots[Step[1]]);
      BadImmediate =
          (Given ? "has an immediate out of range: " + std::to_string(*Given) +
                       " must be "
                 : "needs a constant ") +
          describeRange(Ranges[Step[2]]);
    }
  }
  if (Missing)
    return failAt(F, Root,
                  "needs a target feature that is not enabled; add -mattr=" +
                      featureList(Missing));
  if (!BadImmediate.empty())
    return failAt(F, Root, BadImmediate);
  StringRef Name = opName(F.opcode(Root));
  if (Name.starts_with("llvm.aarch64.sme."))
    return failAt(
        F, Root,
        "needs SME, which is not supported; compile the function with llc");
  if (isIntrinsic(F.opcode(Root)) && !Name.starts_with("llvm.aarch64.") &&
      llvm::Intrinsic::isTargetIntrinsic(
          llvm::Intrinsic::lookupIntrinsicID(Name)))
    return failAt(
        F, Root,
        "belongs to another target; generate the IR for aarch64-linux-gnu");
  failAt(F, Root,
         "is not supported with these operands: no pattern selects " +
             describeNode(F, Root) + "; compile the function with llc");
}
