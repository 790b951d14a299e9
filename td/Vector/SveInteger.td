//===- SveInteger.td - SVE integer arithmetic --------------*- tablegen -*-===//

// A constant that a logical instruction can hold. It binds the encoding.
def LaneLogicalImm : Matcher<"matchLaneLogicalImm", 1, "bits">;

def : Rule<(Add $n, $m), (I<"ADD_ZZZ_{T}"> $n, $m), SveInts>;
def : Rule<(Sub $n, $m), (I<"SUB_ZZZ_{T}"> $n, $m), SveInts>;
foreach O = SaturatingOperations in
  def : Rule<(O.Op $n, $m), (I<O.Stem # "_ZZZ_{T}"> $n, $m), SveInts>;

// Eight bits, which may be shifted left by eight.
foreach Shift = [0, 8] in {
  defvar Types = !if(Shift, SveIntsHSD, SveInts);
  defvar Unit = !shl(1, Shift);
  defvar Most = !shl(255, Shift);
  defvar Unsigned = UImm<0, Most, Unit>;
  defvar Positive = Imm<0, Most, Unit>;
  defvar Negative = Imm<!sub(0, Most), 0, !sub(0, Unit)>;
  foreach O = [VectorOperation<Add, "ADD">, VectorOperation<Sub, "SUB">,
               VectorOperation<UAddSat, "UQADD">,
               VectorOperation<USubSat, "UQSUB">] in
    def : Rule<(O.Op Spent:$n, Unsigned:$i),
               (I<O.Stem # "_ZI_{T}"> $n, $i, Shift), Types>, Prefer<-3>;
  def : Rule<(Add Spent:$n, Negative:$i), (I<"SUB_ZI_{T}"> $n, $i, Shift),
             Types>,
        Prefer<-3>;
  def : Rule<(Sub Unsigned:$i, $n), (I<"SUBR_ZI_{T}"> $n, $i, Shift), Types>;
  def : Rule<(SAddSat $n, Positive:$i), (I<"SQADD_ZI_{T}"> $n, $i, Shift),
             Types>;
  def : Rule<(SAddSat $n, Negative:$i), (I<"SQSUB_ZI_{T}"> $n, $i, Shift),
             Types>;
  def : Rule<(SSubSat $n, Positive:$i), (I<"SQSUB_ZI_{T}"> $n, $i, Shift),
             Types>;
}

// Logic.
foreach O = LogicOperations in {
  def : Rule<(O.Op $n, $m), (I<O.Stem # "_ZZZ"> $n, $m), SveInts>;
  def : Rule<(O.Op Spent:$n, LaneLogicalImm:$i), (I<O.Stem # "_ZI"> $n, $i),
             SveInts>, Prefer<-3>;
}
def : Rule<(Xor $n, -1), (I<"SUBR_ZI_B"> $n, 255, 0), SveInts>;
def : Rule<(And $n, (Shared (Xor $m, -1))), (I<"BIC_ZZZ"> $n, $m), SveInts>;
let Requires = [SVE2] in {
  def : Rule<(Or (Shl $n, LeftShift:$i), $low), (I<"SLI_ZZI_{T}"> $low, $n, $i),
             SveInts>, If<FitsBelowShift>;
  foreach S = ShiftInserts in
    def : Rule<S.From, (I<S.Stem # "_ZZI_{T}"> $d, $n, $i), SveInts>,
          If<KeepsVacatedBits>;
  def : Rule<(Xor (Xor $a, $b), $c), (I<"EOR3_ZZZZ"> $a, $b, $c), SveInts>,
        Prefer<-2>;
  def : Rule<(Xor $a, (And $b, (Xor $c, -1))), (I<"BCAX_ZZZZ"> $a, $b, $c),
             SveInts>;
  def : Rule<(Or (And $a, $k), (And $b, (Shared (Xor $k, -1)))),
             (I<"BSL_ZZZZ"> $a, $b, $k), SveInts>;
  def : Rule<(Xor (And (Xor $a, $b), $k), $b), (I<"BSL_ZZZZ"> $a, $b, $k),
             SveInts>;
  def : Rule<(Xor (And $a, $b), -1), (I<"NBSL_ZZZZ"> $a, $b, $b), SveInts>;
  def : Rule<(Xor (Or $a, $b), -1), (I<"NBSL_ZZZZ"> $a, $b, $a), SveInts>;
}

// `From`, of $n and $m, is a predicated instruction, which can do a select too.
multiclass SveMerges<dag From, string Stem, list<ValueType> Types = SveInts> {
  def : Rule<(Select $p, From, $n), (I<Stem # "_ZPmZ_{T}"> $p, $n, $m), Types>;
}
multiclass SvePredicated<dag From, string Stem,
                         list<ValueType> Types = SveInts> {
  def : Rule<From, (I<Stem # "_ZPmZ_{T}"> AllTrue, $n, $m), Types>;
  defm : SveMerges<From, Stem, Types>;
}
foreach O = [VectorOperation<Add, "ADD">, VectorOperation<Sub, "SUB">] #
            LogicOperations in {
  defm : SveMerges<(O.Op $n, $m), O.Stem>;
  // Conditional reductions give their inactive lanes the identity.
  def : Rule<(O.Op $n, (Select $p, $m, !if(!eq(O.Stem, "AND"), -1, 0))),
             (I<O.Stem # "_ZPmZ_{T}"> $p, $n, $m), SveInts>;
}
defm : SveMerges<(Sub $m, $n), "SUBR">;
def : Rule<(Add $n, (Select $p, (Sub 0, $m), 0)),
           (Sub $n, (Select $p, $m, (Const 0))),
           SveInts>;
def : Rule<(Add $n, (Sub 0, $m)), (Sub $n, $m), SveInts # NeonInts>;

foreach O = [VectorOperation<Mul, "MUL">, VectorOperation<SMulHigh, "SMULH">,
             VectorOperation<UMulHigh, "UMULH">] in {
  defm : SvePredicated<(O.Op $n, $m), O.Stem>;
  def : Rule<(O.Op $n, $m), (I<O.Stem # "_ZZZ_{T}"> $n, $m), SveInts>,
        Needs<[SVE2]>;
}
def : Rule<(Mul $n, Imm<-128, 127>:$i), (I<"MUL_ZI_{T}"> $n, $i), SveInts>;
foreach O = [VectorOperation<Add, "MLA">, VectorOperation<Sub, "MLS">] in {
  defvar Inst = I<O.Stem # "_ZPmZZ_{T}">;
  def : Rule<(O.Op $a, (Mul $n, $m)), (Inst AllTrue, $a, $n, $m), SveInts>;
  def : Rule<(Select $p, (O.Op $a, (Mul $n, $m)), $a), (Inst $p, $a, $n, $m),
             SveInts>;
  def : Rule<(O.Op $a, (Select $p, (Mul $n, $m), 0)), (Inst $p, $a, $n, $m),
             SveInts>;
}

foreach O = MinMaxOperations in {
  defvar Range = !if(!eq(!substr(O.Stem, 0, 1), "S"), Imm<-128, 127>,
                     UImm<0, 255>);
  defm : SvePredicated<(O.Op $n, $m), O.Stem>;
  def : Rule<(O.Op $n, Range:$i), (I<O.Stem # "_ZI_{T}"> $n, $i), SveInts>;
}

foreach O = [VectorOperation<Shl, "LSL">, VectorOperation<LShr, "LSR">,
             VectorOperation<AShr, "ASR">] in {
  defvar Amount = !if(!eq(O.Stem, "LSL"), LeftShift, RightShift);
  defm : SvePredicated<(O.Op $n, $m), O.Stem>;
  def : Rule<(O.Op $n, Amount:$i), (I<O.Stem # "_ZZI_{T}"> $n, $i), SveInts>;
  def : Rule<(Select $p, (O.Op $n, Amount:$i), $n),
             (I<O.Stem # "_ZPmI_{T}"> $p, $n, $i), SveInts>;
}
foreach Log = 1...3 in
  def : Rule<(Add $a, (Shl $n, Log)), (I<"ADR_LSL_ZZZ_{T}_" # Log> $a, $n),
             SveIntsSD>;
foreach Extension = [(SExtInReg $n, 32), (And $n, 0xffffffff)] in {
  defvar Stem = !if(!eq(!getdagop<Operation>(Extension), And),
                    "ADR_UXTW_ZZZ_D_",
                    "ADR_SXTW_ZZZ_D_");
  def : Rule<(Add $a, Extension), (I<Stem # 0> $a, $n), [nxv2i64]>;
  foreach Log = 1...3 in
    def : Rule<(Add $a, (Shl Extension, Log)), (I<Stem # Log> $a, $n),
               [nxv2i64]>;
}

foreach S = BothSigns in {
  defm : SvePredicated<S.Distance, S.Letter # "ABD">;
  let Requires = [SVE2] in {
    def : Rule<(Add $a, S.Distance), (I<S.Letter # "ABA_ZZZ_{T}"> $a, $n, $m),
               SveInts>;
    def : Rule<(Add $a, (S.Shift $n, RightShift:$i)),
               (I<S.Letter # "SRA_ZZI_{T}"> $a, $n, $i), SveInts>;
  }

  // Bytes and halfwords are divided in wider lanes.
  defm : SvePredicated<(S.Divide $n, $m), S.Letter # "DIV", SveIntsSD>;
  defvar Inst = I<S.Letter # "DIV_ZPmZ_{T}">;
  def : Rule<(S.Divide $n, (Select $p, $m, 1)), (Inst $p, $n, $m), SveIntsSD>;
  defvar Low = Acle<!tolower(S.Letter) # "unpklo">.Op;
  defvar High = Acle<!tolower(S.Letter) # "unpkhi">.Op;
  def : Rule<(S.Divide $n, $m),
             (I<"UZP1_ZZZ_{T}">
                 (Wide (S.Divide (Wide (Low $n)), (Wide (Low $m)))),
                 (Wide (S.Divide (Wide (High $n)), (Wide (High $m))))),
             [nxv16i8, nxv8i16]>;
}

// `From` is a predicated instruction on $n alone.
multiclass SveUnary<dag From, string Stem, list<ValueType> Types> {
  defvar Inst = I<Stem # "_ZPmZ_{T}">;
  def : Rule<From, (Inst Undef, AllTrue, $n), Types>;
  def : Rule<(Select $p, From, $d), (Inst $d, $p, $n), Types>;
}
defm : SveUnary<(Abs $n), "ABS", SveInts>;
defm : SveUnary<(Ctlz $n), "CLZ", SveInts>;
defm : SveUnary<(Ctpop $n), "CNT", SveInts>;
defm : SveUnary<(BitReverse $n), "RBIT", SveInts>;
defm : SveUnary<(ByteSwap $n), "REVB", SveIntsHSD>;
defm : SveUnary<(SExtInReg $n, 8), "SXTB", SveIntsHSD>;
defm : SveUnary<(SExtInReg $n, 16), "SXTH", SveIntsSD>;
defm : SveUnary<(SExtInReg $n, 32), "SXTW", [nxv2i64]>;
def : Rule<(Select $p, (Sub 0, $n), $d), (I<"NEG_ZPmZ_{T}"> $d, $p, $n),
           SveInts>;
def : Rule<(Select $p, (Xor $n, -1), $d), (I<"NOT_ZPmZ_{T}"> $d, $p, $n),
           SveInts>;
def : Rule<(SExtInReg $n, UnusedBits:$i),
           (I<"ASR_ZZI_{T}"> (I<"LSL_ZZI_{T}"> $n, $i), $i), SveInts>;
