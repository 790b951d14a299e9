//===- Common.td - What the scalar rules share -------------*- tablegen -*-===//

// The immediates of add and sub, as they are and negated, without and with the
// shift by 12.
def Imm12 : Imm<0, 4095>;
def NegatedImm12 : Imm<-4095, -1, -1>;
def HighImm12 : Imm<4096, 0xfff000, 4096>;
def NegatedHighImm12 : Imm<-16773120, -4096, -4096>;

// The encoding of a logical instruction's immediate.
def Bitmask : Matcher<"matchBitmask", 1>;

// A shift of an instruction's last operand. Amount binds MC's encoding of it.
class OperandShift<Operation O, int Kind> {
  Operation Op = O;
  ImmFor Amount = ImmFor<"1", "bits-1", "1", "0-" # !mul(Kind, 64)>;
}
defvar ArithmeticShifts = [OperandShift<Shl, 0>, OperandShift<LShr, 1>,
                           OperandShift<AShr, 2>];
defvar LogicalShifts = ArithmeticShifts # [OperandShift<RotR, 3>];

// (ExtendedOperand $m, $how): an extension, shifted left by up to 4.
def ExtendedOperand : Matcher<"matchExtendedOperand", 2>;

// The operand forms that add, sub and their flag-setting forms share.
multiclass ArithmeticForms<Operation O, string Name, string Opposite> {
  def : Rule<(O T:$n, $m), (I<Name # "{R}rs"> $n, $m, 0), ScalarInts>;
  let Priority = 8 in {
    def : Rule<(O T:$n, Imm12:$i), (I<Name # "{R}ri"> $n, $i, 0), ScalarInts>;
    def : Rule<(O T:$n, NegatedImm12:$i), (I<Opposite # "{R}ri"> $n, $i, 0),
               ScalarInts>;
    def : Rule<(O T:$n, HighImm12:$i), (I<Name # "{R}ri"> $n, $i, 12),
               ScalarInts>;
    def : Rule<(O T:$n, NegatedHighImm12:$i),
               (I<Opposite # "{R}ri"> $n, $i, 12), ScalarInts>;
  }
  def : Rule<(O T:$n, (ExtendedOperand $m, $how)),
             (I<Name # "{R}rx"> $n, $m, $how), ScalarInts>, Prefer<4>;
  foreach S = ArithmeticShifts in
    def : Rule<(O T:$n, (S.Op $m, S.Amount:$s)), (I<Name # "{R}rs"> $n, $m, $s),
               ScalarInts>;
  // Short shifts take no time, so every user may repeat them.
  def : Rule<(O T:$n, (Shared (Shl $m, Imm<1, 4>:$s))),
             (I<Name # "{R}rs"> $n, $m, $s), ScalarInts>, Prefer<-1>;
}

// The numbers of riffle::Cond.
defvar CondEQ = 0;
defvar CondNE = 1;
defvar CondGE = 10;
defvar CondLT = 11;

// Matches any condition, and binds its opposite.
def Inverted : Matcher<"matchInverted", 1>;
