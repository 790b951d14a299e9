//===- ReuseFlags.cpp - Drop comparisons whose flags exist ----------------===//
//
// Selection sets the flags afresh before each reader. This pass removes such an
// instruction if the flags are the same already, or if an earlier instruction
// can set them on the way: sub becomes subs, and whilelo needs no ptest.
//
// Needs:      selected SSA code.
// Guarantees: flags still never live past the end of a block.
// Cost:       one walk, and a bounded look back from each comparison.
//
//===----------------------------------------------------------------------===//

#include "riffle/MIR/Function.h"
#include "riffle/MIR/InstrInfo.h"
#include "riffle/MIR/Opcodes.h"
#include "riffle/Passes.h"

using namespace riffle;

static constexpr unsigned FlagsWindow = 16;

/// The instruction that also sets the flags, or \p O itself.
static Op flagSettingForm(Op O) {
#define PAIR(Plain, Setting, Suffix)                                           \
  case A64::Plain##Suffix:                                                     \
    return A64::Setting##Suffix;
#define BOTH(Name, Suffix)                                                     \
  PAIR(Name##W, Name##SW, Suffix) PAIR(Name##X, Name##SX, Suffix)
  // clang-format off
  switch (O) {
  BOTH(ADD, ri) BOTH(ADD, rs) BOTH(ADD, rx) BOTH(ADC, r)
  BOTH(SUB, ri) BOTH(SUB, rs) BOTH(SUB, rx) BOTH(SBC, r)
  BOTH(AND, ri) BOTH(AND, rs) BOTH(BIC, rs)
  PAIR(AND, ANDS, _PPzPP) PAIR(BIC, BICS, _PPzPP) PAIR(EOR, EORS, _PPzPP)
  PAIR(NAND, NANDS, _PPzPP) PAIR(NOR, NORS, _PPzPP) PAIR(ORN, ORNS, _PPzPP)
  PAIR(ORR, ORRS, _PPzPP) PAIR(BRKA, BRKAS, _PPzP) PAIR(BRKB, BRKBS, _PPzP)
  PAIR(BRKPA, BRKPAS, _PPzPP) PAIR(BRKPB, BRKPBS, _PPzPP)
  PAIR(RDFFR, RDFFRS, _PPz)
  default:
    return O;
  }
  // clang-format on
#undef BOTH
#undef PAIR
}

static bool has(const Inst &I, unsigned Flag) {
  if (isMachine(I.Opcode))
    return instrInfo(I.Opcode).is(Flag);
  return hasSite(I.Opcode) && Flag & InstrInfo::SetsFlags;
}

namespace {

class FlagReuser {
public:
  explicit FlagReuser(Function &F) : F(F) {}
  bool run(MutableArrayRef<Inst> Block);

private:
  bool onlySetsFlags(const Inst &I) const;
  bool sameInputs(const Inst &A, const Inst &B) const;
  Operand &conditionOf(const Inst &Reader) const {
    MutableArrayRef<Operand> Ops = F.operands(Reader);
    return Reader.Opcode == A64::Bcc ? Ops.front() : Ops.back();
  }
  bool readersUse(size_t Setter, std::initializer_list<Cond> Codes) const;
  bool setsSameAsTest(const Inst &Producer, size_t Test) const;
  bool setsSameAsZeroCompare(const Inst &Producer, size_t Compare) const;
  size_t repeatedChain(size_t At) const;
  bool foldIntoEarlier(size_t At);
  bool absorbIntoCurrent(Inst &I);
  unsigned allTrueBits(const Operand &O) const {
    return F.isConst(O.V, -1) ? containerBits(F.type(O.V)) : 0;
  }

  Function &F;
  MutableArrayRef<Inst> Code;
  /// The instructions that gave the flags their present value, in order.
  SmallVector<Inst *, 4> Current;
};

} // namespace

bool FlagReuser::onlySetsFlags(const Inst &I) const {
  return isMachine(I.Opcode) &&
         !has(I, InstrInfo::MayLoad | InstrInfo::MayStore) &&
         (I.NumDefs ? F.operands(I)[0].K == Operand::Physical
                    : I.Opcode == A64::PTEST_PP ||
                          !has(I, InstrInfo::HasSideEffects));
}

bool FlagReuser::sameInputs(const Inst &A, const Inst &B) const {
  return std::ranges::equal(
      F.operands(A).drop_front(A.NumDefs), F.operands(B).drop_front(B.NumDefs),
      [](const Operand &X, const Operand &Y) {
        return X.K == Y.K && X.V == Y.V &&
               (X.K != Operand::Immediate || X.Imm == Y.Imm);
      });
}

/// Whether the one reader of these flags tests one of \p Codes or its inverse.
bool FlagReuser::readersUse(size_t Setter,
                            std::initializer_list<Cond> Codes) const {
  const Inst &Reader = Code[Setter + 1];
  if (!has(Reader, InstrInfo::ReadsFlags))
    return false;
  const Operand &Tested = conditionOf(Reader);
  return Tested.K == Operand::Immediate &&
         llvm::is_contained(Codes, Cond(Tested.Imm & ~1));
}

bool FlagReuser::setsSameAsZeroCompare(const Inst &Producer,
                                       size_t Compare) const {
  const Inst &I = Code[Compare];
  if ((I.Opcode != A64::SUBSWri && I.Opcode != A64::SUBSXri) ||
      F.operands(I)[2].Imm != 0 ||
      F.operands(I)[1].V != F.operands(Producer)[0].V)
    return false;
  auto ViewOf = [](Op O) {
    return RegClassInfos[instrInfo(O).operands()[0].Class].MCRegs[0];
  };
  if (flagSettingForm(Producer.Opcode) == Producer.Opcode ||
      ViewOf(Producer.Opcode) != ViewOf(I.Opcode))
    return false;
  // Against zero, "less" is "negative", which an overflow does not disturb.
  if (readersUse(Compare, {Cond::GE}))
    conditionOf(Code[Compare + 1]).Imm =
        int(conditionOf(Code[Compare + 1]).Imm == int(Cond::GE) ? Cond::PL
                                                                : Cond::MI);
  // A logical operation clears V, as comparing with zero does.
  StringRef Name = machineName(Producer.Opcode);
  return readersUse(Compare, {Cond::EQ, Cond::MI}) ||
         ((Name.starts_with("AND") || Name.starts_with("BIC")) &&
          readersUse(Compare, {Cond::GT}));
}

/// A producer sets the flags as a ptest would that looks only at its own lanes
/// and its own governing predicate; for a while, that is all true.
bool FlagReuser::setsSameAsTest(const Inst &Producer, size_t Test) const {
  ArrayRef<Operand> Ops = F.operands(Producer);
  if (Code[Test].Opcode != A64::PTEST_PP ||
      F.operands(Code[Test])[1].V != Ops[0].V)
    return false;
  const Operand &Mask = F.operands(Code[Test])[0];
  StringRef Name = machineName(Producer.Opcode);
  bool IsWhile = Name.starts_with("WHILE") && Producer.NumDefs == 1;
  unsigned Bits = 8;
  if (IsWhile || Name.starts_with("CMP") || Name.contains("MATCH_"))
    Bits <<= StringRef("BHSD").find(Name.back());
  else if (flagSettingForm(Producer.Opcode) == Producer.Opcode)
    return false;

  unsigned MaskBits = allTrueBits(Mask);
  unsigned GoverningBits = IsWhile ? Bits : allTrueBits(Ops[1]);
  bool SameMask = IsWhile ? MaskBits == Bits : Mask.V == Ops[1].V;
  if (SameMask && (Bits == 8 || GoverningBits >= Bits))
    return true;
  if (MaskBits && GoverningBits && readersUse(Test, {Cond::MI}))
    return true;
  return readersUse(Test, {Cond::EQ}) &&
         (SameMask || Mask.V == Ops[0].V ||
          (MaskBits && MaskBits <= std::max(Bits, GoverningBits)));
}

/// The length of the run at \p At that repeats Current, or 0.
size_t FlagReuser::repeatedChain(size_t At) const {
  for (auto [N, Earlier] : llvm::enumerate(Current)) {
    if (At + N + 1 >= Code.size())
      return 0;
    const Inst &I = Code[At + N];
    if (I.Opcode != Earlier->Opcode || !onlySetsFlags(I) ||
        !sameInputs(I, *Earlier))
      return 0;
  }
  return Current.size();
}

bool FlagReuser::foldIntoEarlier(size_t At) {
  const Inst &I = Code[At];
  bool WasRead = false;
  for (size_t N = At; N-- != 0 && At - N <= FlagsWindow;) {
    Inst &Earlier = Code[N];
    if (Earlier.Flags & Inst::Erased)
      continue;
    bool Sets = has(Earlier, InstrInfo::SetsFlags);
    Op Setting = flagSettingForm(Earlier.Opcode);
    if (isMachine(Setting) && Earlier.NumDefs &&
        F.operands(Earlier)[0].K == Operand::Def && (Sets || !WasRead)) {
      bool IsSame = Setting == I.Opcode && sameInputs(Earlier, I) &&
                    !has(I, InstrInfo::ReadsFlags);
      // Frame layout rewrites an add to a frame address.
      bool IsPlain = llvm::none_of(F.operands(Earlier), [](const Operand &O) {
        return O.K == Operand::Constant;
      });
      if (IsPlain && (IsSame || setsSameAsZeroCompare(Earlier, At) ||
                      setsSameAsTest(Earlier, At))) {
        Earlier.Opcode = Setting;
        Current.assign(1, &Earlier);
        return true;
      }
    }
    if (Sets)
      return false;
    WasRead |= has(Earlier, InstrInfo::ReadsFlags);
  }
  return false;
}

/// Lets an earlier comparison give the result of \p I, which it computes
/// anyway.
bool FlagReuser::absorbIntoCurrent(Inst &I) {
  if (Current.size() != 1 || flagSettingForm(I.Opcode) != Current[0]->Opcode ||
      &I - Current[0] > FlagsWindow || !I.NumDefs ||
      !onlySetsFlags(*Current[0]) || has(I, InstrInfo::ReadsFlags) ||
      !sameInputs(I, *Current[0]))
    return false;
  F.operands(*Current[0])[0] = F.operands(I)[0];
  return true;
}

bool FlagReuser::run(MutableArrayRef<Inst> Block) {
  Code = Block;
  Current.clear();
  bool Changed = false;
  for (size_t At = 0; At + 1 < Code.size(); ++At) {
    Inst &I = Code[At];
    size_t Needless = 0;
    if (!has(I, InstrInfo::SetsFlags)) {
      Needless = absorbIntoCurrent(I);
    } else if (has(I, InstrInfo::ReadsFlags)) {
      Current.push_back(&I);
    } else {
      if (onlySetsFlags(I) && !(Needless = repeatedChain(At)))
        Needless = foldIntoEarlier(At);
      if (!Needless)
        Current.assign(1, &I);
    }
    for (Inst &Erased : Code.slice(At, Needless))
      Erased.Flags |= Inst::Erased;
    At += Needless ? Needless - 1 : 0;
    Changed |= Needless != 0;
  }
  return Changed;
}

void riffle::reuseFlags(Function &F) {
  FlagReuser Reuser(F);
  bool Changed = false;
  for (BlockId B : F.Order)
    Changed |= Reuser.run(F.insts(B));
  if (Changed)
    F.removeErased();
}
