//===- Compare.td - Scalar flags, selects and branches -----*- tablegen -*-===//

defm : ArithmeticForms<Cmp, "SUBS", "ADDS">;
defm : ArithmeticForms<CmpAdd, "ADDS", "SUBS">;
def : Rule<(CmpCarry T:$n, $m, $flags), (I<"SBCS{R}r"> $n, $m, $flags),
           ScalarInts>;
def : Rule<(CmpAddCarry T:$n, $m, $flags), (I<"ADCS{R}r"> $n, $m, $flags),
           ScalarInts>;

// tst differs from a comparison with zero only in the carry.
def CarryUnread : Matcher<"matchCarryUnread", 0>;
let Priority = 8 in {
  def : Rule<(Cmp (T (And $n, $m)), 0), (I<"ANDS{R}rs"> $n, $m, 0), ScalarInts>,
        If<CarryUnread>;
  def : Rule<(Cmp (T (And $n, Bitmask:$i)), 0), (I<"ANDS{R}ri"> $n, $i),
             ScalarInts>, If<CarryUnread>, Prefer<16>;
  def : Rule<(Cmp (T (And $n, (Xor $m, -1))), 0), (I<"BICS{R}rs"> $n, $m, 0),
             ScalarInts>, If<CarryUnread>;
  foreach S = LogicalShifts in
    def : Rule<(Cmp (T (And $n, (S.Op $m, S.Amount:$s))), 0),
               (I<"ANDS{R}rs"> $n, $m, $s), ScalarInts>, If<CarryUnread>;
}

def : Rule<(CCmp T:$n, $m, $nzcv, $cond, $flags),
           (I<"CCMP{R}r"> $n, $m, $nzcv, $cond, $flags), ScalarInts>;
def : Rule<(CCmp T:$n, Imm<0, 31>:$i, $nzcv, $cond, $flags),
           (I<"CCMP{R}i"> $n, $i, $nzcv, $cond, $flags), ScalarInts>;
def : Rule<(CCmp T:$n, Imm<-31, -1, -1>:$i, $nzcv, $cond, $flags),
           (I<"CCMN{R}i"> $n, $i, $nzcv, $cond, $flags), ScalarInts>;

def : Rule<(CSet Inverted:$not, $flags), (I<"CSINCWr"> 0, 0, $not, $flags),
           [i32]>;
def : Rule<(CSel $t, $f, $cond, $flags), (I<"CSEL{R}r"> $t, $f, $cond, $flags),
           ScalarInts>;

// The sign needs no flags.
def : Rule<(i32 (CSet CondLT, (Cmp T:$n, 0))),
           (I<"UBFM{R}ri"> $n, N<"bits-1">, N<"bits-1">), ScalarInts>;
def : Rule<(T (CSel -1, 0, CondLT, (Cmp T:$n, 0))),
           (I<"SBFM{R}ri"> $n, N<"bits-1">, N<"bits-1">), ScalarInts>;

// `Name` gives its first operand, or changes its second, `Source`, into `Arm`.
multiclass SelectChanged<string Name, dag Arm, dag Source> {
  defvar Inst = I<Name # "{R}r">;
  def : Rule<!con((CSel $t), Arm, (CSel $cond, $flags)),
             !con((Inst $t), !setdagop(Source, Inst), (Inst $cond, $flags)),
             ScalarInts>;
  def : Rule<!con(Arm, (CSel $t, Inverted:$not, $flags)),
             !con((Inst $t), !setdagop(Source, Inst), (Inst $not, $flags)),
             ScalarInts>, Prefer<-3>;
}
defm : SelectChanged<"CSINC", (CSel (Add $f, 1)), (CSel $f)>;
defm : SelectChanged<"CSINV", (CSel (Xor $f, -1)), (CSel $f)>;
defm : SelectChanged<"CSNEG", (CSel (Sub 0, $f)), (CSel $f)>;
defm : SelectChanged<"CSINC", (CSel 1), (CSel 0)>;
defm : SelectChanged<"CSINV", (CSel -1), (CSel 0)>;

// Two constants, neither of them zero, of which one gives the other: the root's
// second is its first plus 1, minus 1, inverted or negated.
class RelatedArms<int How> : Matcher<"matchRelatedArms", 0, "" # How>;
defvar Constants = (CSel (Const):$t, (Const):$f, $cond, $flags);
let Priority = 4 in {
  def : Rule<Constants, (I<"CSINC{R}r"> $t, $t, $cond, $flags), ScalarInts>,
        If<RelatedArms<0>>;
  def : Rule<(CSel (Const):$t, (Const):$f, Inverted:$not, $flags),
             (I<"CSINC{R}r"> $f, $f, $not, $flags), ScalarInts>,
        If<RelatedArms<1>>;
  def : Rule<Constants, (I<"CSINV{R}r"> $t, $t, $cond, $flags), ScalarInts>,
        If<RelatedArms<2>>;
  def : Rule<Constants, (I<"CSNEG{R}r"> $t, $t, $cond, $flags), ScalarInts>,
        If<RelatedArms<3>>;
}

foreach Bool = [(CSet Inverted:$not, $flags),
                (CSel 1, 0, Inverted:$not, $flags)] in {
  def : Rule<(Add $n, Bool), (I<"CSINC{R}r"> $n, $n, $not, $flags), ScalarInts>,
        Prefer<4>;
  def : Rule<(Sub 0, Bool), (I<"CSINV{R}r"> 0, 0, $not, $flags), ScalarInts>;
}

def : Rule<(Branch $cond, $flags), (I<"Bcc"> $cond, 0, $flags)>;

// (SingleBit $n, $bit): zero exactly if that bit of $n is.
def SingleBit : Matcher<"matchSingleBit", 2>;
// (SignBit $n, $bit): negative exactly if that bit of $n is set.
def SignBit : Matcher<"matchSignBit", 2>;
multiclass BranchOnBit<int Cond, Matcher Bit, string Name> {
  def : Rule<(Branch Cond, (Cmp (Bit $n, Imm<0, 31>:$i), 0)),
             (I<Name # "W"> $n, $i, 0)>;
  def : Rule<(Branch Cond, (Cmp (Bit $n, Imm<32, 63>:$i), 0)),
             (I<Name # "X"> $n, $i, 0)>;
}
defm : BranchOnBit<CondEQ, SingleBit, "TBZ">;
defm : BranchOnBit<CondNE, SingleBit, "TBNZ">;
defm : BranchOnBit<CondGE, SignBit, "TBZ">;
defm : BranchOnBit<CondLT, SignBit, "TBNZ">;
def : Rule<(Branch CondEQ, (Cmp T:$n, 0)), (I<"CBZ{R}"> $n, 0), ScalarInts>;
def : Rule<(Branch CondNE, (Cmp T:$n, 0)), (I<"CBNZ{R}"> $n, 0), ScalarInts>;
