//===- Register.h - Physical registers --------------------------*- C++ -*-===//
//
// A register is a bank and a number. Which view of it an instruction takes
// (w or x; s, q or z) follows from the instruction, so views need no copies.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_REGISTER_H
#define RIFFLE_MIR_REGISTER_H

#include <bit>
#include <cstdint>

namespace riffle {

enum Bank : uint8_t { GeneralBank, VectorBank, PredicateBank, NumBanks };

/// How much of which register a value fills; its copies and spills move that.
enum class RegKind : uint8_t { X, D, Q, Z, P };

constexpr Bank bankOf(RegKind K) {
  return K == RegKind::X   ? GeneralBank
         : K == RegKind::P ? PredicateBank
                           : VectorBank;
}

/// 32 * bank + number.
enum class Reg : uint8_t { None = 255 };
inline constexpr unsigned NumRegs = 80;

constexpr Reg makeReg(Bank B, unsigned N) { return Reg(32 * B + N); }
constexpr Reg xReg(unsigned N) { return makeReg(GeneralBank, N); }
constexpr Reg vReg(unsigned N) { return makeReg(VectorBank, N); }
constexpr Reg pReg(unsigned N) { return makeReg(PredicateBank, N); }
constexpr Bank bankOf(Reg R) { return Bank(unsigned(R) / 32); }
constexpr unsigned number(Reg R) { return unsigned(R) % 32; }

/// The zero register or the stack pointer, whichever the operand can be.
inline constexpr Reg ZeroOrStack = xReg(31);
inline constexpr Reg FramePointer = xReg(29);
inline constexpr Reg LinkRegister = xReg(30);
/// Addresses locals when the stack is both realigned and of dynamic size.
inline constexpr Reg BasePointer = xReg(19);
/// Never allocated. Any expansion of a pseudo-instruction may overwrite x16.
inline constexpr Reg Scratch = xReg(16);
/// Never allocated. Holds a value across the instructions of a parallel move,
/// so copies, spills, reloads and constants must leave it alone.
inline constexpr Reg MoveScratch = xReg(17);

/// Registers of one bank, a bit each.
using RegMask = uint32_t;

constexpr RegMask maskOf(Reg R) { return RegMask(1) << number(R); }

/// Registers \p First to \p Last, both included.
constexpr RegMask maskOf(unsigned First, unsigned Last) {
  return (~RegMask(0) >> (31 - Last)) & (~RegMask(0) << First);
}

struct RegSet {
  RegMask Masks[NumBanks] = {};

  constexpr RegMask &operator[](unsigned B) { return Masks[B]; }
  constexpr RegMask operator[](unsigned B) const { return Masks[B]; }
  constexpr bool contains(Reg R) const { return Masks[bankOf(R)] & maskOf(R); }
  constexpr void insert(Reg R) { Masks[bankOf(R)] |= maskOf(R); }
  constexpr void erase(Reg R) { Masks[bankOf(R)] &= ~maskOf(R); }
};

/// What survives a call.
struct Preserved {
  /// Registers that keep any value.
  RegSet Whole;
  /// Vector registers that keep values of kind D, and of kinds D and Q. Both
  /// include those in Whole.
  RegMask Low64 = 0, Low128 = 0;

  /// The registers in which a value of kind \p K survives.
  constexpr RegMask operator[](RegKind K) const {
    return K == RegKind::D   ? Low64
           : K == RegKind::Q ? Low128
                             : Whole[bankOf(K)];
  }
};

inline constexpr Preserved BaseConvention{
    {{maskOf(19, 29), 0, 0}}, maskOf(8, 15), 0};
inline constexpr Preserved VectorConvention{
    {{maskOf(19, 29), 0, 0}}, maskOf(8, 23), maskOf(8, 23)};
inline constexpr Preserved SveConvention{
    {{maskOf(19, 29), maskOf(8, 23), maskOf(4, 15)}},
    maskOf(8, 23),
    maskOf(8, 23)};
inline constexpr Preserved Everything{{{~0U, ~0U, ~0U}}, ~0U, ~0U};

/// AArch64's condition codes, in their encoding.
// clang-format off
enum class Cond : uint8_t {
  EQ, NE, HS, LO, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE, AL
};
// clang-format on

constexpr Cond invert(Cond C) { return Cond(unsigned(C) ^ 1); }

} // namespace riffle

#endif
