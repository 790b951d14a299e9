//===- Arithmetic.td - Scalar sums, products and quotients -*- tablegen -*-===//

defm : ArithmeticForms<Add, "ADD", "SUB">;
defm : ArithmeticForms<Sub, "SUB", "ADD">;

// (SplitImm<Sign> $high, $low): 24 bits that would take two moves, outside
// loops.
class SplitImm<string Sign> : Matcher<"matchSplitImm", 2, Sign>;
foreach P = [["ADD", "1"], ["SUB", "0-1"]] in
  def : Rule<(Add $n, (SplitImm<P[1]> $high, $low)),
             (I<P[0] # "{R}ri"> (I<P[0] # "{R}ri"> $n, $high, 12), $low, 0),
             ScalarInts>;

def : Rule<(Add $n, (Sub 0, $m)), (Sub $n, $m), ScalarInts>;
def : Rule<(AddCarry $n, $m, $flags), (I<"ADC{R}r"> $n, $m, $flags), ScalarInts>;
def : Rule<(SubCarry $n, $m, $flags), (I<"SBC{R}r"> $n, $m, $flags), ScalarInts>;

def : Rule<(Mul $n, $m), (I<"MADD{R}rrr"> $n, $m, 0), ScalarInts>;
def : Rule<(Add $a, (Mul $n, $m)), (I<"MADD{R}rrr"> $n, $m, $a), ScalarInts>;
def : Rule<(Sub $a, (Mul $n, $m)), (I<"MSUB{R}rrr"> $n, $m, $a), ScalarInts>;

// A factor that one or two shifted sums multiply by.
def CheapFactor : Matcher<"matchCheapFactor", 0>;
def : Rule<(Mul $n, CheapFactor:$c), (Build<"buildShiftedSum"> $n, $c),
           ScalarInts>;

// Anything that is the extension of a word; it binds the word.
class FromWord<string Signed> : Matcher<"matchFromWord", 1, Signed>;
multiclass LongProducts<string Sign, Operation Extend, Matcher Word> {
  defvar Product = (Mul (Shared (Extend i32:$n)), Word:$m);
  def : Rule<Product, (I<Sign # "MADDLrrr"> $n, $m, 0), [i64]>;
  def : Rule<(Add $a, Product), (I<Sign # "MADDLrrr"> $n, $m, $a), [i64]>;
  def : Rule<(Sub $a, Product), (I<Sign # "MSUBLrrr"> $n, $m, $a), [i64]>;
}
defm : LongProducts<"S", SExt, FromWord<"1">>;
defm : LongProducts<"U", ZExt, FromWord<"0">>;

multiclass SignedOrNot<string Sign, Operation High, Operation Divide> {
  def : Rule<(High $n, $m), (I<Sign # "MULHrr"> $n, $m), [i64]>;
  def : Rule<(High $n, $m),
             (I<"UBFMXri"> (I<Sign # "MADDLrrr"> $n, $m, 0), 32, 63), [i32]>;
  def : Rule<(Divide $n, $m), (I<Sign # "DIV{R}r"> $n, $m), ScalarInts>;
}
defm : SignedOrNot<"S", SMulHigh, SDiv>;
defm : SignedOrNot<"U", UMulHigh, UDiv>;

let Requires = [CSSC], Priority = 4 in {
  foreach O = [SMin, SMax, UMin, UMax] in
    def : Rule<(O $n, $m), (Named<!cast<string>(O), "{R}rr"> $n, $m),
               ScalarInts>;
  def : Rule<(Abs $n), (I<"ABS{R}r"> $n), ScalarInts>;
  def : Rule<(Ctpop $n), (I<"CNT{R}r"> $n), ScalarInts>;
  def : Rule<(Ctlz (BitReverse $n)), (I<"CTZ{R}r"> $n), ScalarInts>;
}
