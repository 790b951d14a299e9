//===- Bits.td - Scalar logic, shifts and bitfields --------*- tablegen -*-===//

multiclass ShiftedForms<Operation O, string Name, string WithNot> {
  def : Rule<(O $n, $m), (I<Name # "{R}rs"> $n, $m, 0), ScalarInts>;
  def : Rule<(O $n, Bitmask:$i), (I<Name # "{R}ri"> $n, $i), ScalarInts>,
        Prefer<4>;
  def : Rule<(O $n, (Shared (Xor $m, -1))), (I<WithNot # "{R}rs"> $n, $m, 0),
             ScalarInts>;
  foreach S = LogicalShifts in {
    defvar Shifted = (S.Op $m, S.Amount:$s);
    def : Rule<(O $n, Shifted), (I<Name # "{R}rs"> $n, $m, $s), ScalarInts>;
    def : Rule<(O $n, (Xor Shifted, -1)), (I<WithNot # "{R}rs"> $n, $m, $s),
               ScalarInts>;
  }
}
defm : ShiftedForms<And, "AND", "BIC">;
defm : ShiftedForms<Or, "ORR", "ORN">;
defm : ShiftedForms<Xor, "EOR", "EON">;

let Priority = 4 in {
  def : Rule<(Xor $m, -1), (I<"ORN{R}rs"> 0, $m, 0), ScalarInts>;
  def : Rule<(Xor (Xor $n, $m), -1), (I<"EON{R}rs"> $n, $m, 0), ScalarInts>;
  foreach S = LogicalShifts in
    def : Rule<(Xor (S.Op $m, S.Amount:$s), -1), (I<"ORN{R}rs"> 0, $m, $s),
               ScalarInts>;
}

// Any amount; it binds one that is simpler and equal modulo the width.
def ShiftAmount : Matcher<"matchShiftAmount", 1, "bits">;
defm : InOrder<Ctlz, I<"CLZ{R}r">, 1, ScalarInts>;
defm : InOrder<BitReverse, I<"RBIT{R}r">, 1, ScalarInts>;
defm : InOrder<ByteSwap, I<"REV{R}r">, 1, ScalarInts>;
def : Rule<(RotR (ByteSwap $n), 16), (I<"REV16Wr"> $n), [i32]>;
def : Rule<(RotR (ByteSwap $n), 32), (I<"REV32Xr"> $n), [i64]>;

def : Rule<(Shl $n, ShiftAmount:$m), (I<"LSLV{R}r"> $n, $m), ScalarInts>;
def : Rule<(LShr $n, ShiftAmount:$m), (I<"LSRV{R}r"> $n, $m), ScalarInts>;
def : Rule<(AShr $n, ShiftAmount:$m), (I<"ASRV{R}r"> $n, $m), ScalarInts>;
def : Rule<(RotR $n, ShiftAmount:$m), (I<"RORV{R}r"> $n, $m), ScalarInts>;

// (LeftField $immr, $imms): a left shift as the operands of ubfm.
def LeftField : Matcher<"matchLeftField", 2, "bits">;
let Priority = 2 in {
  def : Rule<(Shl $n, (LeftField $r, $s)), (I<"UBFM{R}ri"> $n, $r, $s),
             ScalarInts>;
  def : Rule<(LShr $n, LeftShift:$s), (I<"UBFM{R}ri"> $n, $s, N<"bits-1">),
             ScalarInts>;
  def : Rule<(AShr $n, LeftShift:$s), (I<"SBFM{R}ri"> $n, $s, N<"bits-1">),
             ScalarInts>;
  def : Rule<(RotR $n, LeftShift:$s), (I<"EXTR{R}rri"> $n, $n, $s), ScalarInts>;
}

// The two amounts add up to the width.
def ShiftsMeet : Matcher<"matchShiftsMeet", 0>;
def : Rule<(Or (Shared (Shl $n, LeftShift:$t)), (Shared (LShr $m, LeftShift:$s))),
           (I<"EXTR{R}rri"> $n, $m, $s), ScalarInts>, If<ShiftsMeet>, Prefer<8>;

def : Rule<(SExtInReg $n, ImmFor<"1", "bits", "1", "1">:$top),
           (I<"SBFM{R}ri"> $n, 0, $top), ScalarInts>;
def : Rule<(i64 (SExt i32:$n)), (I<"SBFMXri"> $n, 0, 31)>;
// Selection drops this move after an instruction that clears the high half.
def : Rule<(i64 (ZExt i32:$n)), (I<"ORRWrs"> 0, $n, 0)>;

// A shift, mask or extension of another, which together move one field; or one
// that takes a byte, halfword or word out of a load, and can be a narrower load.
def MovesField : Matcher<"matchFieldMove", 0>;
let Priority = 7 in {
  foreach O = [And, Shl, LShr, AShr, SExtInReg] in
    def : Rule<(O $n, $m), (Build<"buildFieldMove"> $n), ScalarInts>,
          If<MovesField>;
  def : Rule<(SExt $n), (Build<"buildFieldMove"> $n), [i64]>, If<MovesField>;
}

// One operand has a hole, which the other fills with a field.
def InsertsField : Matcher<"matchFieldInsert", 0>;
def : Rule<(Or $n, $m), (Build<"buildFieldInsert"> $n), ScalarInts>,
      If<InsertsField>, Prefer<12>;

// Between the general and the floating-point registers.
defvar AllScalarFloats = [f16, bf16, f32, f64, f128];
let Requires = [FP] in {
  def : Rule<(T (Bitcast i32:$n)), (I<"FMOVWSr"> $n), AllScalarFloats>;
  def : Rule<(T (Bitcast i64:$n)), (I<"FMOVXDr"> $n), AllScalarFloats>;
  def : Rule<(i32 (Bitcast T:$n)), (I<"FMOVSWr"> $n), AllScalarFloats>;
  def : Rule<(i64 (Bitcast T:$n)), (I<"FMOVDXr"> $n), AllScalarFloats>;
}
