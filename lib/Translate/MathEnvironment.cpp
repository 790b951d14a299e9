//===- MathEnvironment.cpp - The floating-point environment ---------------===//
//
// The modes are FPCR. The environment is laid out like glibc's fenv_t: FPCR in
// the low 32 bits, and the exception flags of FPSR above them.
//
//===----------------------------------------------------------------------===//

#include "MathLowering.h"
#include "riffle/Emit/Sequences.h"
#include "riffle/MIR/Opcodes.h"
#include "llvm/IR/FPEnv.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
namespace Intrinsic = llvm::Intrinsic;

namespace {

/// The numbers by which mrs and msr name them.
enum SystemRegister { FPCR = 0xda20, FPSR = 0xda21 };

} // namespace

static constexpr unsigned RoundingShift = 22;
/// The bits of FPCR that are no modes, and that a reset keeps.
static constexpr int64_t ReservedControlBits = ~int64_t(0x07ffbf07);

Value math::opaque(Builder &B, Value V) {
  Ty T = B.type(V);
  RegMask Any = isPredicate(T)             ? maskOf(0, 15)
                : regKind(T) == RegKind::X ? maskOf(0, 30)
                                           : maskOf(0, 31);
  Port Result{Any}, Input{Any, 0};
  return B.site(
      Op::Sequence,
      {.Results = Result, .Inputs = Input, .Kind = uint32_t(Sequence::Opaque)},
      T, V);
}

static Value read(Builder &B, SystemRegister R) {
  return B.node(A64::MRS, Ty::i64, Value::literal(R), Writes);
}

static void write(Builder &B, SystemRegister R, Value V) {
  B.node(A64::MSR, Ty::None, {Value::literal(R), V}, Writes);
}

/// Sets the rounding mode, which FLT_ROUNDS numbers one higher than FPCR does,
/// modulo four. Returns FPCR as it was.
static Value setRounding(Builder &B, Value FltRounds) {
  Value Mode = B.shl(B.bitAnd(B.sub(FltRounds, 1), 3), RoundingShift);
  Value Before = read(B, FPCR);
  write(B, FPCR,
        B.bitOr(B.bitAnd(Before, ~(int64_t(3) << RoundingShift)), Mode));
  return Before;
}

Value math::enterRoundingMode(Builder &B, const llvm::Instruction &I) {
  const auto &Call = llvm::cast<llvm::CallBase>(I);
  if (Call.getIntrinsicID() != Intrinsic::fptrunc_round)
    return {};
  const llvm::Metadata *Name =
      llvm::cast<llvm::MetadataAsValue>(Call.getArgOperand(1))->getMetadata();
  llvm::RoundingMode Mode = *llvm::convertStrToRoundingMode(
      llvm::cast<llvm::MDString>(Name)->getString());
  if (Mode == llvm::RoundingMode::NearestTiesToAway)
    B.F.fail("AArch64 cannot narrow with round.tonearestaway; give "
             "llvm.fptrunc.round another rounding mode");
  return setRounding(B, B.i64(int(Mode)));
}

void math::restoreModes(Builder &B, Value Modes) { write(B, FPCR, Modes); }

static Value argument(Translator &T, const llvm::Instruction &I) {
  const llvm::Value *V = I.getOperand(0);
  return T.extend(T.get(V), std::min(V->getType()->getIntegerBitWidth(), 64U),
                  Ty::i64, false);
}

static void setResult(Translator &T, const llvm::Instruction &I, Value V) {
  ArrayRef<Ty> Types = T.partTypes(I.getType());
  SmallVector<Value, 1> Parts(Types.size(), T.i64(0));
  Parts[0] = T.bitcast(V, Types[0]);
  T.set(&I, Parts);
}

bool math::translateEnvironment(Translator &T, const llvm::Instruction &I) {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&I);
  if (!Call)
    return false;
  switch (Call->getIntrinsicID()) {
  case Intrinsic::get_rounding:
    setResult(T, I,
              T.bitAnd(T.add(T.lshr(read(T, FPCR), RoundingShift), 1), 3));
    return true;
  case Intrinsic::set_rounding:
    setRounding(T, argument(T, I));
    return true;
  case Intrinsic::get_fpmode:
    setResult(T, I, read(T, FPCR));
    return true;
  case Intrinsic::set_fpmode:
    write(T, FPCR, argument(T, I));
    return true;
  case Intrinsic::get_fpenv: {
    Value Modes = read(T, FPCR);
    setResult(T, I, T.bitOr(Modes, T.shl(read(T, FPSR), 32)));
    return true;
  }
  case Intrinsic::set_fpenv:
    write(T, FPCR, T.extendInReg(argument(T, I), 32, false));
    write(T, FPSR, T.lshr(argument(T, I), 32));
    return true;
  case Intrinsic::reset_fpenv:
    write(T, FPSR, T.i64(0));
    [[fallthrough]];
  case Intrinsic::reset_fpmode:
    write(T, FPCR, T.bitAnd(read(T, FPCR), ReservedControlBits));
    return true;
  default:
    return false;
  }
}
