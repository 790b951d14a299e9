//===- NeonInteger.td - Neon integer arithmetic ------------*- tablegen -*-===//

foreach O = [VectorOperation<Add, "ADD">, VectorOperation<Sub, "SUB">] #
            SaturatingOperations in
  def : Rule<(O.Op $n, $m), (I<O.Stem # "{V}"> $n, $m), NeonInts>;
foreach O = [VectorOperation<Mul, "MUL">] # MinMaxOperations in
  def : Rule<(O.Op $n, $m), (I<O.Stem # "{V}"> $n, $m), NeonIntsBHS>;
def : Rule<(Add $a, (Mul $n, $m)), (I<"MLA{V}"> $a, $n, $m), NeonIntsBHS>;
def : Rule<(Sub $a, (Mul $n, $m)), (I<"MLS{V}"> $a, $n, $m), NeonIntsBHS>;
def : Rule<(Sub 0, $n), (I<"NEG{V}"> $n), NeonInts>;
def : Rule<(Abs $n), (I<"ABS{V}"> $n), NeonInts>;
def : Rule<(Ctlz $n), (I<"CLZ{V}"> $n), NeonIntsBHS>;
def : Rule<(Ctpop $n), (I<"CNT{V}"> $n), [v8i8, v16i8]>;
def : Rule<(BitReverse $n), (I<"RBIT{V}"> $n), [v8i8, v16i8]>;
def : Rule<(ByteSwap $n), (I<"REV{bits}{B}"> $n),
           [v4i16, v8i16, v2i32, v4i32, v1i64, v2i64]>;

defvar OneLaneOfM = (Shared (SplatLane $m, LaneIndex:$i));
def : Rule<(Mul $n, OneLaneOfM), (I<"MUL{V}_indexed"> $n, $m, $i), NeonIntsHS>;
def : Rule<(Add $a, (Mul $n, OneLaneOfM)), (I<"MLA{V}_indexed"> $a, $n, $m, $i),
           NeonIntsHS>;
def : Rule<(Sub $a, (Mul $n, OneLaneOfM)), (I<"MLS{V}_indexed"> $a, $n, $m, $i),
           NeonIntsHS>;

// Logic.
foreach O = LogicOperations in
  def : Rule<(O.Op $n, $m), (I<O.Stem # "{B}"> $n, $m), NeonInts>;
def : Rule<(Xor $n, -1), (I<"NOT{B}"> $n), NeonInts>;
def : Rule<(And $n, (Shared (Xor $m, -1))), (I<"BIC{B}"> $n, $m), NeonInts>;
def : Rule<(Or $n, (Shared (Xor $m, -1))), (I<"ORN{B}"> $n, $m), NeonInts>;
def : Rule<(Or (And $a, $k), (And $b, (Shared (Xor $k, -1)))),
           (I<"BSL{B}"> $k, $a, $b), NeonInts>;
def : Rule<(Xor (And (Xor $a, $b), $k), $b), (I<"BSL{B}"> $k, $a, $b),
           NeonInts>;
def : Rule<(And $n, 255), (I<"BIC{V}"> $n, 255, 8), [v4i16, v8i16]>;
let Requires = [Neon, SHA3] in {
  def : Rule<(Xor (Xor $a, $b), $c), (I<"EOR3"> $a, $b, $c), NeonInts128>,
        Prefer<-2>;
  def : Rule<(Xor $a, (And $b, (Xor $c, -1))), (I<"BCAX"> $a, $b, $c),
             NeonInts128>;
}

// Shifts by an immediate have other names for one lane of 64 bits.
class ShiftNames<string Text, list<ValueType> TypeList> {
  string Suffix = Text;
  list<ValueType> Types = TypeList;
}
foreach G = [ShiftNames<"{V}_shift", NeonIntsBHSD>,
             ShiftNames<"d", [v1i64]>] in {
  def : Rule<(Shl $n, LeftShift:$i), (I<"SHL" # G.Suffix> $n, $i), G.Types>;
  def : Rule<(Or (Shl $n, LeftShift:$i), $low),
             (I<"SLI" # G.Suffix> $low, $n, $i),
             G.Types>, If<FitsBelowShift>;
  foreach S = ShiftInserts in
    def : Rule<S.From, (I<S.Stem # G.Suffix> $d, $n, $i), G.Types>,
          If<KeepsVacatedBits>;
  def : Rule<(SExtInReg $n, UnusedBits:$i),
             (I<"SSHR" # G.Suffix> (I<"SHL" # G.Suffix> $n, $i), $i), G.Types>;
  foreach S = BothSigns in {
    def : Rule<(S.Shift $n, RightShift:$i),
               (I<S.Letter # "SHR" # G.Suffix> $n, $i), G.Types>;
    def : Rule<(Add $a, (S.Shift $n, RightShift:$i)),
               (I<S.Letter # "SRA" # G.Suffix> $a, $n, $i), G.Types>;
  }
}
def : Rule<(Shl $n, $m), (I<"USHL{V}"> $n, $m), NeonInts>;
foreach S = BothSigns in {
  def : Rule<(S.Shift $n, $m),
             (I<S.Letter # "SHL{V}"> $n, (Sub (Const 0), $m)), NeonInts>;
  def : Rule<S.Distance, (I<S.Letter # "ABD{V}"> $n, $m), NeonIntsBHS>;
  def : Rule<(Add $a, S.Distance), (I<S.Letter # "ABA{V}"> $a, $n, $m),
             NeonIntsBHS>;
}

// What Neon lacks is done by SVE, or else in wider lanes or general registers.
multiclass InSve<Operation Op, list<ValueType> Types> {
  def : Rule<(Op $n, $m),
             (Bitcast (PackedSve (Op (PackedSve (Bitcast $n)),
                                     (PackedSve (Bitcast $m))))), Types>,
        Needs<[SVE]>;
}
class OnLane<Operation Op, int Which> {
  dag Result = (Lane (Op (Lane (ExtractLane $n, Which)),
                         (Lane (ExtractLane $m, Which))));
}
def WideHalf : Like<"v{lanes/2}i{bits*2}">;
class WideQuotient<LaneSign S, Operation Half> {
  dag Result = (WideHalf (S.Divide (WideHalf (S.Extend (HalfOfT (Half $n)))),
                                   (WideHalf (S.Extend (HalfOfT (Half $m))))));
}
multiclass InScalars<Operation Op, list<ValueType> Pairs> {
  def : Rule<(Op $n, $m), (Bitcast OnLane<Op, 0>.Result), [v1i64]>;
  def : Rule<(Op $n, $m),
             (InsertLane (Bitcast OnLane<Op, 0>.Result), OnLane<Op, 1>.Result,
              1),
             Pairs>;
}
foreach Op = [Mul, SMulHigh, UMulHigh] in {
  defm : InSve<Op, [v1i64, v2i64]>;
  defm : InScalars<Op, [v2i64]>;
}
foreach O = [VectorOperation<Add, "MLA">, VectorOperation<Sub, "MLS">] in
  def : Rule<(O.Op $a, (Mul $n, $m)),
             (I<O.Stem # "_ZPmZZ_D"> (nxv2i1 (Const -1)), $a, $n, $m),
             [v1i64, v2i64]>;
foreach S = BothSigns in {
  defm : InSve<S.MulHigh, [v16i8, v8i16, v4i32]>;
  defm : InSve<S.Divide, [v2i32, v4i32, v1i64, v2i64]>;
  defm : InScalars<S.Divide, [v2i32, v2i64]>;
  def : Rule<(S.Divide $n, $m),
             (Trunc (Wide (S.Divide (Wide (S.Extend $n)),
                           (Wide (S.Extend $m))))),
             [v8i8, v4i16]>;
  def : Rule<(S.Divide $n, $m),
             (Concat (HalfOfT (S.Divide (HalfOfT (Bitcast $n)),
                                        (HalfOfT (Bitcast $m)))),
                     (HalfOfT (S.Divide (HalfOfT (HighHalf $n)),
                                        (HalfOfT (HighHalf $m))))),
             [v4i32]>;
  def : Rule<(S.Divide $n, $m),
             (I<"UZP1{V}"> WideQuotient<S, Bitcast>.Result,
                           WideQuotient<S, HighHalf>.Result), [v16i8, v8i16]>;

  defvar Long = S.Letter # "MULL";
  def : Rule<(S.MulHigh $n, $m),
             (I<"SHRN{V}_shift"> (I<Long # "{V}_v{lanes}i{bits*2}"> $n, $m),
                                 N<"bits">), [v8i8, v4i16, v2i32]>;
  defvar Products = "_v{lanes/2}i{bits*2}";
  def : Rule<(S.MulHigh $n, $m),
             (I<"UZP2{V}"> (I<Long # "v{lanes/2}i{bits}" # Products> $n, $m),
                           (I<Long # "{V}" # Products> $n, $m)),
             [v16i8, v8i16, v4i32]>;
}

// Compares.
multiclass NeonRelation<int P, int Mirror, string Name> {
  def : Rule<(VCmp T:$n, $m, P), (I<"CM" # Name # "{V}"> $n, $m), NeonInts>;
  def : Rule<(VCmp T:$n, $m, Mirror), (I<"CM" # Name # "{V}"> $m, $n),
             NeonInts>;
}
defm : NeonRelation<LanesSGT, LanesSLT, "GT">;
defm : NeonRelation<LanesSGE, LanesSLE, "GE">;
defm : NeonRelation<LanesUGT, LanesULT, "HI">;
defm : NeonRelation<LanesUGE, LanesULE, "HS">;
def : Rule<(VCmp T:$n, $m, LanesEQ), (I<"CMEQ{V}"> $n, $m), NeonInts>;
def : Rule<(VCmp T:$n, $m, LanesNE), (I<"NOT{B}"> (I<"CMEQ{V}"> $n, $m)),
           NeonInts>;
def : Rule<(VCmp T:$n, 0, LanesNE), (I<"CMTST{V}"> $n, $n), NeonInts>;
def : Rule<(VCmp (T (And $n, $m)), 0, LanesNE), (I<"CMTST{V}"> $n, $m),
           NeonInts>;
def : Rule<(VCmp T:$n, 0, LanesEQ), (I<"CMEQ{V}rz"> $n), NeonInts>;
def : Rule<(VCmp T:$n, 0, LanesSGT), (I<"CMGT{V}rz"> $n), NeonInts>;
def : Rule<(VCmp T:$n, 0, LanesSGE), (I<"CMGE{V}rz"> $n), NeonInts>;
def : Rule<(VCmp T:$n, -1, LanesSGT), (I<"CMGE{V}rz"> $n), NeonInts>;
def : Rule<(VCmp T:$n, 0, LanesSLT), (I<"CMLT{V}rz"> $n), NeonInts>;
def : Rule<(VCmp T:$n, 0, LanesSLE), (I<"CMLE{V}rz"> $n), NeonInts>;
def : Rule<(VCmp T:$n, 1, LanesSLT), (I<"CMLE{V}rz"> $n), NeonInts>;
