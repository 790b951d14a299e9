//===- Machine.cpp - AArch64's instructions, from MC ----------------------===//

#include "Machine.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include <memory>
#include <optional>

using namespace llvm;
using namespace riffle;
using namespace riffle::tblgen;

namespace {
struct RegisterName {
  Ty Type;
  unsigned Number;
};
} // namespace

static std::optional<RegisterName> parseRegister(StringRef Name) {
  Name = StringSwitch<StringRef>(Name)
             .Case("FP", "X29")
             .Case("LR", "X30")
             .Cases({"SP", "XZR"}, "X31")
             .Cases({"WSP", "WZR"}, "W31")
             .Default(Name);
  Ty Type = StringSwitch<Ty>(Name.take_front())
                .Case("W", Ty::i32)
                .Case("X", Ty::i64)
                .Cases({"B", "H"}, Ty::f16)
                .Case("S", Ty::f32)
                .Case("D", Ty::f64)
                .Case("Q", Ty::v2i64)
                .Case("Z", Ty::nxv2i64)
                .Case("P", Ty::nxv16i1)
                .Default(Ty::None);
  unsigned Number;
  if (Type == Ty::None || Name.drop_front().getAsInteger(10, Number))
    return std::nullopt;
  return RegisterName{Type, Number};
}

/// MC names a tuple after its members, as in Z31_Z0.
static RegClass describeClass(const MCRegisterInfo &Registers,
                              const MCRegisterClass &Class) {
  RegClass Result;
  for (MCPhysReg R : Class) {
    SmallVector<StringRef, 8> Members;
    StringRef(Registers.getName(R)).split(Members, '_');
    // A class may hold each predicate twice: as itself and as a counter.
    if (Members.front().starts_with("PN"))
      continue;
    auto First = parseRegister(Members.front());
    auto Last = parseRegister(Members.back());
    if (!First || !Last ||
        Last->Number != (First->Number + Members.size() - 1) % 32)
      return {};
    Result.Type = First->Type;
    RegClassInfo &Info = Result.Info;
    Info.Kind = regKind(First->Type);
    Info.Count = Members.size();
    Info.MCRegs[First->Number] = R;
    Info.HasZero |= Members.front().ends_with("ZR");
    if (Info.Kind != RegKind::X || Last->Number != 31)
      Info.Allowed |= RegMask(1) << First->Number;
  }
  return Result;
}

static unsigned describeFlags(const MCRegisterInfo &Registers,
                              const MCInstrDesc &Desc) {
  auto HasNZCV = [&](ArrayRef<MCPhysReg> List) {
    return any_of(List, [&](MCPhysReg R) {
      return StringRef(Registers.getName(R)) == "NZCV";
    });
  };
  // AArch64's DestructiveInstType, which LLVM's assembler tests after movprfx.
  constexpr uint64_t DestructiveType = 0xf << 3;
  return (Desc.mayLoad() ? InstrInfo::MayLoad : 0) |
         (Desc.mayStore() ? InstrInfo::MayStore : 0) |
         (Desc.hasUnmodeledSideEffects() ? InstrInfo::HasSideEffects : 0) |
         (HasNZCV(Desc.implicit_defs()) ? InstrInfo::SetsFlags : 0) |
         (HasNZCV(Desc.implicit_uses()) ? InstrInfo::ReadsFlags : 0) |
         (Desc.TSFlags & DestructiveType ? InstrInfo::Prefixable : 0) |
         (Desc.isBranch() ? InstrInfo::IsBranch : 0);
}

Machine::Machine() : Classes(1) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  Triple Arch("aarch64-linux-gnu");
  std::string Error;
  const Target *AArch64 = TargetRegistry::lookupTarget(Arch, Error);
  std::unique_ptr<MCRegisterInfo> Registers(AArch64->createMCRegInfo(Arch));
  std::unique_ptr<MCInstrInfo> Info(AArch64->createMCInstrInfo());

  // Only the classes that operands name are numbered, so that a byte holds one.
  std::vector<uint8_t> Numbers(Registers->getNumRegClasses());
  auto ClassOf = [&](const MCOperandInfo &Operand) -> uint8_t {
    if (Operand.RegClass < 0)
      return 0;
    uint8_t &Number = Numbers[Operand.RegClass];
    if (!Number) {
      Number = Classes.size();
      Classes.push_back(
          describeClass(*Registers, Registers->getRegClass(Operand.RegClass)));
    }
    return Number;
  };

  Instructions.reserve(Info->getNumOpcodes());
  for (unsigned Opcode = 0; Opcode != Info->getNumOpcodes(); ++Opcode) {
    const MCInstrDesc &Desc = Info->get(Opcode);
    InstrDesc &I = Instructions.emplace_back(InstrDesc{
        Info->getName(Opcode), Op(Opcode), Desc.isPseudo(), 0, 0, {}});
    ByName[I.Name] = &I;
    if (I.IsPseudo)
      continue;
    I.NumDefs = Desc.getNumDefs();
    I.Flags = describeFlags(*Registers, Desc);
    for (unsigned N = 0; N != Desc.getNumOperands(); ++N)
      I.Operands.push_back(
          {ClassOf(Desc.operands()[N]),
           int8_t(Desc.getOperandConstraint(N, MCOI::TIED_TO)),
           Desc.getOperandConstraint(N, MCOI::EARLY_CLOBBER) >= 0});
  }
}

std::vector<unsigned> Machine::flatten(const InstrDesc &I, bool Results) const {
  std::vector<unsigned> Flat;
  unsigned End = Results ? I.NumDefs : I.Operands.size();
  for (unsigned N = Results ? 0 : I.NumDefs; N != End; ++N) {
    unsigned Class = I.Operands[N].Class;
    Flat.insert(Flat.end(), std::max<unsigned>(Classes[Class].Info.Count, 1),
                Class);
  }
  return Flat;
}
