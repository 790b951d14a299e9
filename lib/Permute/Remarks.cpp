//===- Remarks.cpp - Say what the planner did -----------------------------===//

#include "Remarks.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/LLVMContext.h"

using namespace riffle;

static constexpr char PassName[] = "riffle-permute";

bool permute::wantsRemarks(const Function &F) {
  const llvm::LLVMContext &Context = F.IR->getContext();
  return Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isPassedOptRemarkEnabled(PassName);
}

void permute::remark(const Function &F, Value At, StringRef Before,
                     StringRef After) {
  using Argument = llvm::DiagnosticInfoOptimizationBase::Argument;
  const llvm::Instruction *Source = F.Sources[F[At].Source];
  auto Remark = Source ? llvm::OptimizationRemark(PassName, "Planned", Source)
                       : llvm::OptimizationRemark(PassName, "Planned", F.IR);
  Remark << "in " << Argument("Function", F.IR->getName()) << ": "
         << Argument("Before", Before) << " -> " << Argument("After", After);
  F.IR->getContext().diagnose(Remark);
}

std::string permute::callText(StringRef Name, StringRef First,
                              StringRef Second) {
  return (Name + "(" + First + (Second.empty() ? "" : ", ") + Second + ")")
      .str();
}
