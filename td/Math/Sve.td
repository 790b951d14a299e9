//===- Sve.td - SVE floating-point arithmetic --------------*- tablegen -*-===//
//
// An unpacked vector is computed in its elements' size. Whatever an instruction
// does between its lanes is of no concern.
//
//===----------------------------------------------------------------------===//

defvar Unpredicated = ["FADD", "FSUB", "FMUL"];

foreach O = FloatBinaries in {
  defvar Predicated = I<O.Stem # "_ZPmZ_{E}">;
  if !empty(!filter(Stem, Unpredicated, !eq(Stem, O.Stem))) then
    def : Rule<(O.Op $n, $m), (Predicated AllTrue, $n, $m), SveFloats>;
  else
    def : Rule<(O.Op $n, $m), (I<O.Stem # "_ZZZ_{E}"> $n, $m), SveFloats>;
  def : Rule<(Select $p, (O.Op $n, $m), $n), (Predicated $p, $n, $m), SveFloats>;
}
def : Rule<(Select $p, (FSub $m, $n), $n), (I<"FSUBR_ZPmZ_{E}"> $p, $n, $m),
           SveFloats>;
def : Rule<(Select $p, (FDiv $m, $n), $n), (I<"FDIVR_ZPmZ_{E}"> $p, $n, $m),
           SveFloats>;
def : Rule<(FAbs (FSub $n, $m)), (I<"FABD_ZPmZ_{E}"> AllTrue, $n, $m),
           SveFloats>;

// Conditional reductions give their inactive lanes the operation's identity.
def : Rule<(FAdd $n, (Select $p, $m, NegativeZero)),
           (I<"FADD_ZPmZ_{E}"> $p, $n, $m), SveFloats>;
def : Rule<(FSub $n, (Select $p, $m, 0)), (I<"FSUB_ZPmZ_{E}"> $p, $n, $m),
           SveFloats>;
def : Rule<(FMul $n, (Select $p, $m, FloatHalves<2>)),
           (I<"FMUL_ZPmZ_{E}"> $p, $n, $m), SveFloats>;

foreach O = FloatUnaries in {
  defvar Predicated = I<O.Stem # "_ZPmZ_{E}">;
  def : Rule<(O.Op $n), (Predicated Undef, AllTrue, $n), SveFloats>;
  def : Rule<(Select $p, (O.Op $n), $d), (Predicated $d, $p, $n), SveFloats>;
}

// `From` computes `Stem` of $n and its first or second immediate.
multiclass SveFloatImmediate<dag From, string Stem, int Which> {
  defvar Instruction = I<Stem # "_ZPmI_{E}">;
  def : Rule<From, (Instruction AllTrue, $n, Which), SveFloats>;
  def : Rule<(Select $p, From, $n), (Instruction $p, $n, Which), SveFloats>;
}
foreach Which = [0, 1] in {
  defvar Halves = !add(Which, 1);
  defm : SveFloatImmediate<(FAdd $n, FloatHalves<Halves>), "FADD", Which>;
  defm : SveFloatImmediate<(FAdd $n, FloatHalves<!sub(0, Halves)>), "FSUB",
                           Which>;
  defm : SveFloatImmediate<(FSub $n, FloatHalves<Halves>), "FSUB", Which>;
  defm : SveFloatImmediate<(FSub FloatHalves<Halves>, $n), "FSUBR", Which>;
}
defm : SveFloatImmediate<(FMul $n, FloatHalves<1>), "FMUL", 0>;
def : Rule<(FMul $n, FloatHalves<4>), (I<"FADD_ZZZ_{E}"> $n, $n), SveFloats>;
foreach O = FloatMinMax in {
  defm : SveFloatImmediate<(O.Op $n, 0), O.Stem, 0>;
  defm : SveFloatImmediate<(O.Op $n, FloatHalves<2>), O.Stem, 1>;
}

// `From` combines $n * $m with $a. `Add` overwrites $a, and `Multiply` $n.
multiclass SveFused<dag From, string Add, string Multiply> {
  def : Rule<From, (I<Add # "_ZPmZZ_{E}"> AllTrue, $a, $n, $m), SveFloats>;
  def : Rule<(Select $p, From, $a), (I<Add # "_ZPmZZ_{E}"> $p, $a, $n, $m),
             SveFloats>;
  def : Rule<(Select $p, From, $n), (I<Multiply # "_ZPmZZ_{E}"> $p, $n, $m, $a),
             SveFloats>;
}
defvar MinusN = (Shared (FNeg $n));
defvar MinusA = (Shared (FNeg $a));
defvar NTimesM = (Contract (FMul $n, $m));
defm : SveFused<(Fma $n, $m, $a), "FMLA", "FMAD">;
defm : SveFused<(Fma MinusN, $m, $a), "FMLS", "FMSB">;
defm : SveFused<(Fma $n, $m, MinusA), "FNMLS", "FNMSB">;
defm : SveFused<(Fma MinusN, $m, MinusA), "FNMLA", "FNMAD">;
def : Rule<(Select $p, (Contract (FAdd NTimesM, $a)), $a),
           (I<"FMLA_ZPmZZ_{E}"> $p, $a, $n, $m), SveFloats>;
def : Rule<(Select $p, (Contract (FSub $a, NTimesM)), $a),
           (I<"FMLS_ZPmZZ_{E}"> $p, $a, $n, $m), SveFloats>;
def : Rule<(Contract (FAdd $a, (Select $p, NTimesM, NegativeZero))),
           (I<"FMLA_ZPmZZ_{E}"> $p, $a, $n, $m), SveFloats>;

// A compare gives false in inactive lanes, so it can do an `and` as well.
multiclass SveFloatCompare<dag From, string Name, dag Operands> {
  defvar Instruction = I<Name # "_{E}">;
  defvar Inputs = !setdagop(Operands, Instruction);
  def : Rule<From, !con((Instruction AllTrue), Inputs), SveFloats>;
  def : Rule<(And From, $p), !con((Instruction $p), Inputs), SveFloats>;
}
multiclass SveFloatRelation<int P, string Name, string WithZero, dag Operands> {
  defm : SveFloatCompare<(VCmp T:$n, $m, P), "FCM" # Name # "_PPzZZ", Operands>;
  if !ne(WithZero, "") then
    defm : SveFloatCompare<(VCmp T:$n, 0, P), "FCM" # WithZero # "_PPzZ0",
                           (? $n)>;
  if !eq(!substr(Name, 0, 1), "G") then {
    defvar Left = (Shared (FAbs T:$n));
    defvar Absolute = "FAC" # Name # "_PPzZZ";
    defm : SveFloatCompare<(VCmp Left, (Shared (FAbs $m)), P), Absolute,
                           Operands>;
    // A constant without a sign is its own absolute value.
    defm : SveFloatCompare<(VCmp Left, PositiveFloat:$m, P), Absolute, Operands>;
  }
}
defm : SveFloatRelation<FCmpOEQ, "EQ", "EQ", (? $n, $m)>;
defm : SveFloatRelation<FCmpUNE, "NE", "NE", (? $n, $m)>;
defm : SveFloatRelation<FCmpUNO, "UO", "", (? $n, $m)>;
defm : SveFloatRelation<FCmpOGT, "GT", "GT", (? $n, $m)>;
defm : SveFloatRelation<FCmpOGE, "GE", "GE", (? $n, $m)>;
defm : SveFloatRelation<FCmpOLT, "GT", "LT", (? $m, $n)>;
defm : SveFloatRelation<FCmpOLE, "GE", "LE", (? $m, $n)>;

let Requires = [SVE2, SveB16B16] in {
  foreach O = FloatBinaries[0...2] in
    def : Rule<(O.Op $n, $m), (I<"B" # O.Stem # "_ZZZ"> $n, $m), SveBFloats>;
  foreach O = FloatMinMax in
    def : Rule<(O.Op $n, $m), (I<"B" # O.Stem # "_ZPmZZ"> AllTrue, $n, $m),
               SveBFloats>;
  def : Rule<(Fma $n, $m, $a), (I<"BFMLA_ZPmZZ"> AllTrue, $a, $n, $m),
             SveBFloats>;
}
