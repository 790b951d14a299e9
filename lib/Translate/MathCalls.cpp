//===- MathCalls.cpp - Calls of libm that an instruction can do -----------===//
//
// Under -fmath-errno, the default, sqrt stays a call in the IR. It sets errno
// only where its result is a NaN, so only then is the call made.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "State.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Instructions.h"

using namespace riffle;

namespace {
struct Builtin {
  Op Operation = Op::Undef;
  unsigned NumOperands = 1;
};
} // namespace

static Builtin findBuiltin(StringRef Name) {
  return llvm::StringSwitch<Builtin>(Name)
      .Case("sqrt", {Op::FSqrt})
      .Case("fabs", {Op::FAbs})
      .Case("ceil", {Op::FCeil})
      .Case("floor", {Op::FFloor})
      .Case("trunc", {Op::FTrunc})
      .Case("round", {Op::FRound})
      .Case("roundeven", {Op::FRoundEven})
      .Case("rint", {Op::FRint})
      .Case("nearbyint", {Op::FNearbyInt})
      .Case("fmin", {Op::FMinNum, 2})
      .Case("fmax", {Op::FMaxNum, 2})
      .Default({});
}

/// \p Root, or if it is a NaN what the library makes of \p Operand.
static Value checkRoot(Translator &T, Value Operand, Value Root) {
  BlockId Slow = T.F.addBlock(), Done = T.F.addBlock();
  Value Result = T.F.addParams(Done, T.type(Root)).front();
  T.branch(T.compare(Predicate::FCMP_UNO, Root, Root), T.edge(Slow),
           T.edge(Done, Root));
  T.appendTo(Slow);
  T.F[Slow].Cold = true;
  Value Again = math::callMath(T, "sqrt", Operand);
  T.jump(T.edge(Done, Again));
  T.appendTo(Done);
  return Result;
}

bool riffle::expandMathCall(Translator &T, const llvm::CallBase &Call) {
  llvm::Type *Type = Call.getType();
  if ((!Type->isFloatTy() && !Type->isDoubleTy()) || Call.isTerminator() ||
      Call.isMustTailCall() || Call.isStrictFP() || !T.has(Feature::FP))
    return false;
  StringRef Name = builtinName(Call), Stem = Name;
  if (Type->isFloatTy() && !Stem.consume_back("f"))
    return false;
  auto [Operation, NumOperands] = findBuiltin(Stem);
  auto Fits = [&](const llvm::Value *V) { return V->getType() == Type; };
  if (Operation == Op::Undef || Call.arg_size() != NumOperands ||
      !llvm::all_of(Call.args(), Fits) || isSwitchedOff(Call, Name))
    return false;
  bool SetsErrno = !Call.onlyReadsMemory();
  if (SetsErrno && Operation != Op::FSqrt)
    return false;

  SmallVector<Value, 2> Operands;
  for (const llvm::Value *V : Call.args())
    Operands.push_back(T.get(V));
  Value Result = floatOp(T, Operation, Operands);
  T.set(&Call, SetsErrno ? checkRoot(T, Operands[0], Result) : Result);
  return true;
}
