//===- System.cpp - Threads, exceptions and the stack pointer -------------===//

#include "riffle/Translate/System.h"
#include "SystemSequence.h"
#include "riffle/Compiler.h"
#include "riffle/Emit/Code.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Translate/Translator.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace riffle;
using llvm::GlobalValue;
namespace Intrinsic = llvm::Intrinsic;

//===-- Thread-local storage ----------------------------------------------===//

static Value threadPointer(Translator &T) {
  constexpr int TPIDR_EL0 = 0xde82;
  return T.node(A64::MRS, Ty::i64, Value::literal(TPIDR_EL0));
}

/// The cheapest model that is right for the kind of output, or the variable's
/// own if that is cheaper.
static GlobalValue::ThreadLocalMode modelOf(const GlobalValue &GV,
                                            const Options &Opts) {
  if (Opts.Relocation == RelocationModel::PIC &&
      GV.getParent()->getPIELevel() == llvm::PIELevel::Default)
    return GV.getThreadLocalMode();
  return std::max(GV.getThreadLocalMode(),
                  GV.isDSOLocal() ? GlobalValue::LocalExecTLSModel
                                  : GlobalValue::InitialExecTLSModel);
}

Value riffle::threadLocalAddress(Translator &T, const GlobalValue &GV) {
  Site S;
  S.Callee = T.symbol({SymbolRef::Global, &GV});
  GlobalValue::ThreadLocalMode Model = modelOf(GV, *T.F.Opts);
  if (Model == GlobalValue::LocalExecTLSModel)
    return sequence(T, Sequence::LocalExec, S, Ty::i64, threadPointer(T));

  Sequence Kind = Sequence::InitialExec;
  const Port Result = Port::fixed(xReg(0));
  if (Model != GlobalValue::InitialExecTLSModel) {
    // A descriptor's function keeps all but SVE's part of the registers.
    Kind = Sequence::TlsDescriptor;
    S.Results = Result;
    S.Keeps = {{{maskOf(2, 29), 0, 0}}, ~0U, ~0U};
    T.F.Frame.HasCalls = true;
  }
  Value Offset = sequence(T, Kind, S, Ty::i64, {});
  return T.add(threadPointer(T), Offset);
}

//===-- Exceptions --------------------------------------------------------===//

void riffle::translateLandingPad(Translator &T,
                                 const llvm::LandingPadInst &Pad) {
  const Port Results[] = {Port::fixed(xReg(0)), Port::fixed(xReg(1))};
  ArrayRef<Ty> Types = T.partTypes(Pad.getType());
  if (Types.size() > 2 ||
      llvm::any_of(Types, [](Ty Part) { return regKind(Part) != RegKind::X; }))
    return T.unsupported(Pad, "a landing pad gives a pointer and an integer");
  Value First =
      T.site(Op::LandingPad, {ArrayRef(Results, Types.size())}, Types, {});
  const Value Parts[] = {First, First.result(1)};
  T.set(&Pad, ArrayRef(Parts, Types.size()));
}

void riffle::translateResume(Translator &T, const llvm::ResumeInst &Resume) {
  T.callRoutine("_Unwind_Resume", {}, T.parts(Resume.getValue()).take_front(1));
  T.F.Sites.back().MayThrow = true;
  T.node(Op::Unreachable, Ty::None, {});
}

void riffle::defineBlockAddress(Translator &T, const llvm::BasicBlock &BB,
                                BlockId B) {
  T.F.workspace<Code>().AddressedBlocks.push_back({&BB, B});
}

//===-- The stack ---------------------------------------------------------===//

static Site withDetail(unsigned Detail) {
  Site S;
  S.Detail = Detail;
  return S;
}

static Value readRegister(Translator &T, Reg R) {
  return sequence(T, Sequence::ReadRegister, withDetail(number(R)), Ty::i64,
                  {});
}

static void writeRegister(Translator &T, Reg R, Value V) {
  if (R == ZeroOrStack)
    T.F.Frame.HasDynamicAlloca = T.F.Frame.NeedsFramePointer = true;
  sequence(T, Sequence::WriteRegister, withDetail(number(R)), {}, V);
}

Value riffle::allocateDynamically(Translator &T, Value Bytes,
                                  llvm::Align Alignment) {
  T.F.Frame.HasDynamicAlloca = T.F.Frame.NeedsFramePointer = true;
  return sequence(T, Sequence::Allocate, withDetail(llvm::Log2(Alignment)),
                  Ty::i64, Bytes);
}

/// The frame record of the caller that \p Call's argument counts up to.
static Value frameRecord(Translator &T, const llvm::CallBase &Call) {
  constexpr uint64_t MaxDepth = 1 << 16;
  uint64_t Depth = Call.arg_empty()
                       ? 0
                       : llvm::cast<llvm::ConstantInt>(Call.getArgOperand(0))
                             ->getZExtValue();
  if (Depth > MaxDepth)
    T.F.fail("it asks for a frame over 65536 callers up; use a loop");
  T.F.Frame.NeedsFramePointer = true;
  Value Record = readRegister(T, FramePointer);
  for (; Depth && !T.F.failed(); --Depth)
    Record = T.load(Ty::i64, Record);
  return Record;
}

static Value returnAddress(Translator &T, const llvm::CallBase &Call) {
  Site S;
  S.Keeps.Whole.erase(LinkRegister);
  return sequence(T, Sequence::StripSignature, S, Ty::i64,
                  T.load(Ty::i64, T.add(frameRecord(T, Call), 8)));
}

/// Only a register that allocation leaves alone has a value to speak of.
static Reg namedRegister(Translator &T, const llvm::CallBase &Call) {
  const auto *Wrapped =
      llvm::cast<llvm::MetadataAsValue>(Call.getArgOperand(0));
  const auto *List = llvm::dyn_cast<llvm::MDNode>(Wrapped->getMetadata());
  const auto *Text =
      List && List->getNumOperands()
          ? llvm::dyn_cast_or_null<llvm::MDString>(List->getOperand(0))
          : nullptr;
  StringRef Name = Text ? Text->getString() : "";
  if (Name == "sp")
    return ZeroOrStack;
  if (Name == "fp" || Name == "x29") {
    T.F.Frame.NeedsFramePointer = true;
    return FramePointer;
  }
  if (unsigned N; (Name.starts_with("x") || Name.starts_with("w")) &&
                  !Name.drop_front().getAsInteger(10, N) && N < 31 &&
                  T.F.Target.Reserved & maskOf(xReg(N)))
    return xReg(N);
  T.F.fail("the register '" + Name +
           "' cannot be named; use sp, a register that -ffixed-xN reserves, or "
           "inline assembly");
  return ZeroOrStack;
}

static Value callersStack(Translator &T) {
  return T.frameAddress(
      T.F.addObject({FrameObject::Incoming, llvm::Align(16), 0}));
}

bool riffle::translateSystemIntrinsic(Translator &T,
                                      const llvm::CallBase &Call) {
  auto Gives = [&](Value V) {
    T.set(&Call, T.bitcast(V, T.partTypes(Call.getType()).front()));
    return true;
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::stackaddress:
  case Intrinsic::stacksave:
    return Gives(readRegister(T, ZeroOrStack));
  case Intrinsic::stackrestore:
    writeRegister(T, ZeroOrStack, T.get(Call.getArgOperand(0)));
    return true;
  case Intrinsic::frameaddress:
    return Gives(frameRecord(T, Call));
  case Intrinsic::returnaddress:
    return Gives(returnAddress(T, Call));
  case Intrinsic::addressofreturnaddress:
    return Gives(T.add(frameRecord(T, Call), 8));
  case Intrinsic::sponentry:
  case Intrinsic::eh_dwarf_cfa:
    return Gives(callersStack(T));
  case Intrinsic::eh_typeid_for:
    return Gives(T.i32(T.F.workspace<Code>().selector(
        Call.getArgOperand(0)->stripPointerCasts())));
  case Intrinsic::eh_unwind_init: {
    // Code that keeps nothing makes the prologue save everything.
    Site S = withDetail(number(ZeroOrStack));
    S.Keeps = {{{maskOf(FramePointer), 0, 0}}};
    sequence(T, Sequence::ReadRegister, S, Ty::i64, {});
    return true;
  }
  case Intrinsic::thread_pointer:
    return Gives(threadPointer(T));
  case Intrinsic::threadlocal_address:
    return Gives(
        threadLocalAddress(T, *llvm::cast<GlobalValue>(Call.getArgOperand(0))));
  case Intrinsic::stackguard:
    return Gives(loadStackGuard(T));
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
    return Gives(readRegister(T, namedRegister(T, Call)));
  case Intrinsic::write_register:
    writeRegister(T, namedRegister(T, Call), T.get(Call.getArgOperand(1)));
    return true;
  case Intrinsic::get_dynamic_area_offset:
    return Gives(T.i64(0));
  default:
    return false;
  }
}
