//===- Materialize.cpp - Put constants in registers -----------------------===//
//
// Each constant gets the shortest sequence that keeps the flags and needs no
// register but its own and x16. A value that would take more than two moves to
// reach a vector register is loaded from the pool.
//
//===----------------------------------------------------------------------===//

#include "Assembler.h"
#include "riffle/Emit/Immediates.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace riffle;

CodeOperand riffle::addressOperand(const Function &F, unsigned Index,
                                   Specifier Part) {
  const SymbolRef &S = F.Symbols[Index];
  return S.K == SymbolRef::Label ? CodeOperand(Label(S.Target), Part)
                                 : CodeOperand::symbol(Index, Part);
}

namespace {

/// An instruction's forms for lanes of 8, 16, 32 and 64 bits.
struct BySize {
  Op Forms[4];
  Op operator[](unsigned Bits) const { return Forms[llvm::Log2_32(Bits) - 3]; }
};
#define SVE_FORMS(Name)                                                        \
  BySize {                                                                     \
    {                                                                          \
      A64::Name##_B, A64::Name##_H, A64::Name##_S, A64::Name##_D               \
    }                                                                          \
  }

class Materializer {
public:
  Materializer(Assembler &A, Reg To, Ty T) : A(A), F(A.F), To(To), T(T) {}

  void run(Op Kind, int64_t Payload);

private:
  void page(Reg Into, unsigned Symbol, Specifier Part = Specifier::Page) {
    A.emit(A64::ADRP, {Into, addressOperand(F, Symbol, Part)});
  }
  void address(Reg Into, unsigned Symbol) {
    page(Into, Symbol);
    A.emit(A64::ADDXri,
           {Into, Into, addressOperand(F, Symbol, Specifier::Low12), 0});
  }
  void constant(int64_t Bits);
  void scalarOrNeon(uint64_t Pattern);
  bool neonImmediate(uint64_t Pattern);
  bool shiftedByte(uint32_t Lane, unsigned Width, bool Inverted);
  void sve(uint64_t Pattern);
  bool sveImmediate(uint64_t Pattern);
  void vscale(int64_t Multiple);
  void step(int32_t Base, int32_t Stride);
  void pooled(unsigned Symbol);
  void pooled(ArrayRef<uint64_t> Words, size_t Bytes);

  Assembler &A;
  Function &F;
  Reg To;
  Ty T;
};

} // namespace

/// The narrowest lane of which \p Pattern is a repetition.
static unsigned period(uint64_t Pattern) {
  unsigned Width = 8;
  while (replicate(Pattern, Width) != Pattern)
    Width *= 2;
  return Width;
}

static uint64_t lowBits(uint64_t Pattern, unsigned Width) {
  return Pattern & llvm::maskTrailingOnes<uint64_t>(Width);
}

/// movi or mvni of one byte, shifted in a lane of 16 or 32 bits.
bool Materializer::shiftedByte(uint32_t Lane, unsigned Width, bool Inverted) {
  unsigned Shift = llvm::countr_zero(Lane) & 24;
  if (Lane >> Shift < 256) {
    Op Halves = Inverted ? A64::MVNIv8i16 : A64::MOVIv8i16;
    Op Words = Inverted ? A64::MVNIv4i32 : A64::MOVIv4i32;
    A.emit(Width == 16 ? Halves : Words, {To, Lane >> Shift, Shift});
    return true;
  }
  // The form that shifts ones in, which MC marks by adding 256.
  Shift = Lane >> 16 ? 16 : 8;
  if (Width == 16 || Lane >> 24 || lowBits(~Lane, Shift))
    return false;
  A.emit(Inverted ? A64::MVNIv4s_msl : A64::MOVIv4s_msl,
         {To, Lane >> Shift, Shift + 256});
  return true;
}

bool Materializer::neonImmediate(uint64_t Pattern) {
  uint64_t LowBitOfBytes = Pattern & replicate(1, 8);
  if (LowBitOfBytes * 255 == Pattern) {
    // The product gathers those eight bits in the top byte.
    A.emit(A64::MOVIv2d_ns, {To, LowBitOfBytes * 0x0102040810204080 >> 56});
    return true;
  }
  unsigned Width = period(Pattern);
  if (Width == 8) {
    A.emit(A64::MOVIv16b_ns, {To, Pattern & 255});
    return true;
  }
  if (Width != 64 && (shiftedByte(lowBits(Pattern, Width), Width, false) ||
                      shiftedByte(lowBits(~Pattern, Width), Width, true)))
    return true;
  std::optional<unsigned> Float = encodeFloat(lowBits(Pattern, Width), Width);
  if (!Float || (Width == 16 && !F.has(Feature::FullFP16)))
    return false;
  constexpr BySize Moves{
      {Op(), A64::FMOVv8f16_ns, A64::FMOVv4f32_ns, A64::FMOVv2f64_ns}};
  A.emit(Moves[Width], {To, *Float});
  return true;
}

bool Materializer::sveImmediate(uint64_t Pattern) {
  unsigned Period = period(Pattern);
  // The type's own lanes, where they can, make the listing easier to read.
  unsigned Own = std::clamp(elementBits(T), Period, 64U);
  for (unsigned Width : {Own, Period}) {
    int64_t Lane = llvm::SignExtend64(Pattern, Width);
    unsigned Shift = llvm::isInt<8>(Lane) ? 0 : 8;
    if (!Shift || llvm::isShiftedInt<8, 8>(Lane)) {
      A.emit(SVE_FORMS(DUP_ZI)[Width], {To, Lane >> Shift, Shift});
      return true;
    }
    if (auto Float = encodeFloat(lowBits(Pattern, Width), Width)) {
      constexpr BySize Dups{
          {Op(), A64::FDUP_ZI_H, A64::FDUP_ZI_S, A64::FDUP_ZI_D}};
      A.emit(Dups[Width], {To, *Float});
      return true;
    }
  }
  std::optional<unsigned> Mask = encodeBitmask(Pattern);
  if (Mask)
    A.emit(A64::DUPM_ZI, {To, *Mask});
  return Mask.has_value();
}

void Materializer::sve(uint64_t Pattern) {
  // Writing a Neon register zeroes the rest, and cores rename this one.
  if (Pattern == 0 && F.has(Feature::Neon))
    return A.emit(A64::MOVIv2d_ns, {To, 0});
  if (sveImmediate(Pattern))
    return;
  unsigned Width = period(Pattern);
  uint64_t Lane = lowBits(Pattern, Width);
  if (planMove(Lane).Count > 2) {
    pooled(Pattern, 8);
    return A.emit(A64::DUP_ZZI_D, {To, To, 0});
  }
  A.move(Scratch, Lane);
  A.emit(SVE_FORMS(DUP_ZR)[Width], {To, Scratch});
}

void Materializer::scalarOrNeon(uint64_t Pattern) {
  unsigned Bits = std::min(elementBits(T), 64U);
  bool OneLane = lanes(T) == 1;
  if (OneLane && (Bits != 16 || F.has(Feature::FullFP16))) {
    if (auto Float = encodeFloat(lowBits(Pattern, Bits), Bits)) {
      constexpr BySize Moves{{Op(), A64::FMOVHi, A64::FMOVSi, A64::FMOVDi}};
      return A.emit(Moves[Bits], {To, *Float});
    }
  }
  // An f128 needs its high half zero, as the scalar moves leave it.
  if (T != Ty::f128 || Pattern == 0) {
    if (F.has(Feature::Neon) && neonImmediate(Pattern))
      return;
    if (F.has(Feature::SVE) && sveImmediate(Pattern))
      return;
  }
  bool Whole = OneLane || (regKind(T) == RegKind::D && period(Pattern) == 64);
  unsigned Width = OneLane ? Bits : period(Pattern);
  uint64_t Lane = lowBits(Pattern, Width);
  if (planMove(Lane).Count > 2)
    return pooled({Pattern, Pattern}, Whole ? 8 : 16);
  if (Lane)
    A.move(Scratch, Lane);
  constexpr BySize Dups{
      {A64::DUPv16i8gpr, A64::DUPv8i16gpr, A64::DUPv4i32gpr, A64::DUPv2i64gpr}};
  Op Scalar = Width == 64 ? A64::FMOVXDr : A64::FMOVWSr;
  A.emit(Whole ? Scalar : Dups[Width], {To, Lane ? Scratch : Zero});
}

void Materializer::constant(int64_t Bits) {
  if (isPredicate(T))
    return Bits ? A.emit(SVE_FORMS(PTRUE)[containerBits(T)], {To, AllLanes})
                : A.emit(A64::PFALSE, {To});
  if (regKind(T) == RegKind::X)
    return A.move(To, lowBits(Bits, elementBits(T)));
  uint64_t Pattern = replicate(Bits, std::min(elementBits(T), 64U));
  if (isSve(T))
    return sve(Pattern);
  scalarOrNeon(Pattern);
}

/// One instruction that gives \p Multiple * vscale, if there is one.
static bool countLanes(Assembler &A, Reg To, int64_t Multiple) {
  if (llvm::isShiftedInt<6, 4>(Multiple)) {
    A.emit(A64::RDVLI_XI, {To, Multiple / 16});
    return true;
  }
  constexpr BySize Counts{
      {A64::CNTB_XPiI, A64::CNTH_XPiI, A64::CNTW_XPiI, A64::CNTD_XPiI}};
  for (int Lanes : {8, 4, 2}) {
    if (Multiple > 0 && Multiple <= 16 * Lanes && Multiple % Lanes == 0) {
      A.emit(Counts[128 / Lanes], {To, AllLanes, Multiple / Lanes});
      return true;
    }
  }
  return false;
}

void Materializer::vscale(int64_t Multiple) {
  if (F.Target.hasKnownLength() || Multiple == 0)
    return constant(uint64_t(Multiple) * F.Target.MinVScale);
  if (!F.has(Feature::SVE))
    return F.fail("vscale needs SVE; add +sve to the target features");
  if (countLanes(A, To, Multiple))
    return;
  // Count 16 times the odd factor, and shift.
  int Shift = llvm::countr_zero(uint64_t(Multiple));
  if (int64_t Odd = Multiple >> Shift; llvm::isInt<6>(Odd)) {
    A.emit(A64::RDVLI_XI, {To, Odd});
    if (Shift < 4)
      return A.emit(A64::SBFMXri, {To, To, 4 - Shift, 63});
    return A.emit(A64::UBFMXri, {To, To, 68 - Shift, 67 - Shift});
  }
  A.emit(A64::CNTD_XPiI, {Scratch, AllLanes, 1});
  if (Shift == 0)
    A.emit(A64::UBFMXri, {Scratch, Scratch, 1, 63});
  A.move(To, Shift ? Multiple / 2 : Multiple);
  A.emit(A64::MADDXrrr, {To, To, Scratch, Zero});
}

void Materializer::step(int32_t Base, int32_t Stride) {
  unsigned Bits = containerBits(T);
  int64_t First = llvm::SignExtend64(int64_t(Base), Bits);
  int64_t Next = llvm::SignExtend64(int64_t(Stride), Bits);
  bool FirstFits = llvm::isInt<5>(First), NextFits = llvm::isInt<5>(Next);
  if (FirstFits && NextFits)
    return A.emit(SVE_FORMS(INDEX_II)[Bits], {To, First, Next});
  uint64_t Addend = lowBits(First, Bits);
  if (FirstFits || NextFits || First == Next || Addend < 256) {
    A.move(Scratch, lowBits(NextFits ? First : Next, Bits));
    if (NextFits)
      return A.emit(SVE_FORMS(INDEX_RI)[Bits], {To, Scratch, Next});
    if (First == Next)
      return A.emit(SVE_FORMS(INDEX_RR)[Bits], {To, Scratch, Scratch});
    A.emit(SVE_FORMS(INDEX_IR)[Bits], {To, FirstFits ? First : 0, Scratch});
    if (!FirstFits)
      A.emit(SVE_FORMS(ADD_ZI)[Bits], {To, To, Addend, 0});
    return;
  }
  // There is no second scratch register, so load the longest vector's lanes.
  uint64_t Words[32] = {};
  for (unsigned Lane = 0; Lane != 2048 / Bits; ++Lane)
    Words[Lane * Bits / 64] |= lowBits(First + Lane * Next, Bits)
                               << (Lane * Bits % 64);
  pooled(Words, 16 * F.Target.MaxVScale);
}

void Materializer::pooled(ArrayRef<uint64_t> Words, size_t Bytes) {
  char Buffer[256];
  for (size_t I = 0; I != Words.size(); ++I)
    llvm::support::endian::write64le(Buffer + 8 * I, Words[I]);
  pooled(F.internSymbol({SymbolRef::Pool, nullptr, {Buffer, Bytes}}));
}

void Materializer::pooled(unsigned Symbol) {
  size_t Bytes = F.Symbols[Symbol].Text.size();
  bool General = regKind(T) == RegKind::X;
  if (isPredicate(T) || (isSve(T) && Bytes > 16)) {
    // The module's writer leaves room after such entries for any length.
    address(Scratch, Symbol);
    return A.emit(isSve(T) ? A64::LDR_ZXI : A64::LDR_PXI, {To, Scratch, 0});
  }
  Op Load = Bytes > 8 ? A64::LDRQui : Bytes > 4 ? A64::LDRDui : A64::LDRSui;
  if (General)
    Load = Bytes > 4 ? A64::LDRXui : A64::LDRWui;
  page(Scratch, Symbol);
  A.emit(Load, {To, Scratch, addressOperand(F, Symbol, Specifier::Low12)});
}

void Materializer::run(Op Kind, int64_t Payload) {
  switch (Kind) {
  case Op::Const:
    return constant(Payload);
  case Op::PTrue:
    return A.emit(SVE_FORMS(PTRUE)[containerBits(T)], {To, Payload});
  case Op::VScale:
    return vscale(Payload);
  case Op::Step:
    return step(Payload, Payload >> 32);
  case Op::Symbol:
    return address(To, Payload);
  case Op::Page:
    return page(To, Payload);
  case Op::GotEntry:
    page(To, Payload, Specifier::GotPage);
    return A.emit(A64::LDRXui,
                  {To, To, addressOperand(F, Payload, Specifier::GotLow12)});
  case Op::Pooled:
    return pooled(Payload);
  default:
    // Undef: whatever the register holds will do.
    return;
  }
}

void riffle::materialize(Assembler &A, Reg To, Value Constant) {
  const Node &N = A.F[Constant];
  Materializer(A, To, N.Type).run(N.Opcode, N.Payload);
}
