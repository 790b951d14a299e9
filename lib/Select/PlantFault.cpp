//===- PlantFault.cpp - Break a rule, to test the tests -------------------===//
//
// Serves scripts/plant-faults, and is empty unless Riffle is configured with
// RIFFLE_PLANT_FAULTS. It reads two environment variables:
//
//   RIFFLE_FAULT_LOG   A file that gets a line for each fault that would fit.
//   RIFFLE_FAULT       One of those lines: the fault to plant.
//
//===----------------------------------------------------------------------===//

#ifdef RIFFLE_PLANT_FAULTS

#include "RuleMatcher.h"
#include "riffle/MIR/InstrInfo.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

using namespace riffle;

static bool haveSameShape(const InstrInfo &A, const InstrInfo &B) {
  return A.Flags == B.Flags && A.NumDefs == B.NumDefs &&
         llvm::equal(A.operands(), B.operands(), [](auto X, auto Y) {
           return X.Class == Y.Class && X.TiedTo == Y.TiedTo;
         });
}

/// The nearest instruction, in MC's alphabetical order, that could stand in for
/// \p O without upsetting the verifier.
static std::optional<Op> wrongOpcode(Op O) {
  constexpr unsigned Reach = 64;
  unsigned Number = unsigned(O);
  for (unsigned Distance = 1; Distance < std::min(Reach, Number); ++Distance)
    if (Op Other = Op(Number - Distance);
        haveSameShape(instrInfo(O), instrInfo(Other)))
      return Other;
  return std::nullopt;
}

/// The first of two neighbouring inputs that differ, but have the same type.
static std::optional<size_t> swappablePair(const Function &F,
                                           ArrayRef<Value> Inputs) {
  for (size_t I = 1; I < Inputs.size(); ++I) {
    Value A = Inputs[I - 1], B = Inputs[I];
    if (A != B && !A.isLiteral() && !B.isLiteral() && F.type(A) == F.type(B))
      return I - 1;
  }
  return std::nullopt;
}

/// Logs \p Fault, and says whether it is the one to plant.
static bool isChosen(Function &F, const Twine &Fault) {
  struct Logged {
    llvm::StringSet<> Lines;
  };
  std::string Line = Fault.str();
  const char *Path = getenv("RIFFLE_FAULT_LOG");
  if (Path && F.workspace<Logged>().Lines.insert(Line).second) {
    std::error_code Ignored;
    llvm::raw_fd_ostream(Path, Ignored, llvm::sys::fs::OF_Append)
        << Line << '\n';
  }
  return Line == StringRef(getenv("RIFFLE_FAULT"));
}

void RuleMatcher::plantFault(unsigned Rule, Replacement &Result) {
  if (!isMachine(Result.Opcode))
    return;
  const char *Name = machineName(Result.Opcode);
  if (auto Pair = swappablePair(F, Result.Inputs);
      Pair && isChosen(F, Twine(Rule) + " operands of " + Name))
    std::swap(Inputs[*Pair], Inputs[*Pair + 1]);
  if (auto Wrong = wrongOpcode(Result.Opcode);
      Wrong && isChosen(F, Twine(Rule) + " opcode " + machineName(*Wrong) +
                               " for " + Name))
    Result.Opcode = *Wrong;
}

#endif
