//===- Neon.td - Neon floating-point arithmetic ------------*- tablegen -*-===//

foreach G = NeonFloatGroups in let Requires = G.Features in {
  defvar Negated = (Shared (FNeg $n));

  foreach O = FloatBinaries in
    def : Rule<(O.Op $n, $m), (I<O.Stem # "{V}"> $n, $m), G.Types>;
  foreach O = FloatUnaries in
    def : Rule<(O.Op $n), (I<O.Stem # "{V}"> $n), G.Types>;

  def : Rule<(FMul $n, FloatHalves<4>), (I<"FADD{V}"> $n, $n), G.Types>;
  def : Rule<(FAbs (FSub $n, $m)), (I<"FABD{V}"> $n, $m), G.Types>;
  def : Rule<(Fma $n, $m, $a), (I<"FMLA{V}"> $a, $n, $m), G.Types>;
  def : Rule<(Fma Negated, $m, $a), (I<"FMLS{V}"> $a, $n, $m), G.Types>;

  // By one lane. A scalar is lane 0 of its register.
  defvar Element = (Shared (SplatLane $m, LaneIndex:$i));
  def : Rule<(FMul $n, Element), (I<"FMUL{I}_indexed"> $n, $m, $i), G.Types>;
  def : Rule<(FMul $n, (Splat $m)), (I<"FMUL{I}_indexed"> $n, $m, 0), G.Types>;
  def : Rule<(Fma $n, Element, $a), (I<"FMLA{I}_indexed"> $a, $n, $m, $i),
             G.Types>;
  def : Rule<(Fma $n, (Splat $m), $a), (I<"FMLA{I}_indexed"> $a, $n, $m, 0),
             G.Types>;
  def : Rule<(Fma Negated, Element, $a), (I<"FMLS{I}_indexed"> $a, $n, $m, $i),
             G.Types>;
  def : Rule<(Fma Negated, (Splat $m), $a),
             (I<"FMLS{I}_indexed"> $a, $n, $m, 0), G.Types>;
  def : Rule<(Fma $n, (Shared (FNeg Element)), $a),
             (I<"FMLS{I}_indexed"> $a, $n, $m, $i), G.Types>;
}

// `Plain` and `Zero` end the names of the forms with a register and with 0.
multiclass NeonFloatCompares<list<ValueType> Types, string Plain, string Zero> {
  def : Rule<(VCmp T:$n, 0, FCmpOEQ), (I<"FCMEQ" # Zero> $n), Types>;
  def : Rule<(VCmp T:$n, 0, FCmpOGT), (I<"FCMGT" # Zero> $n), Types>;
  def : Rule<(VCmp T:$n, 0, FCmpOGE), (I<"FCMGE" # Zero> $n), Types>;
  def : Rule<(VCmp T:$n, 0, FCmpOLT), (I<"FCMLT" # Zero> $n), Types>;
  def : Rule<(VCmp T:$n, 0, FCmpOLE), (I<"FCMLE" # Zero> $n), Types>;

  def : Rule<(VCmp T:$n, $m, FCmpOEQ), (I<"FCMEQ" # Plain> $n, $m), Types>;
  def : Rule<(VCmp T:$n, $m, FCmpOGT), (I<"FCMGT" # Plain> $n, $m), Types>;
  def : Rule<(VCmp T:$n, $m, FCmpOGE), (I<"FCMGE" # Plain> $n, $m), Types>;
  def : Rule<(VCmp T:$n, $m, FCmpOLT), (I<"FCMGT" # Plain> $m, $n), Types>;
  def : Rule<(VCmp T:$n, $m, FCmpOLE), (I<"FCMGE" # Plain> $m, $n), Types>;

  defvar Left = (Shared (FAbs T:$n));
  defvar Right = (Shared (FAbs $m));
  def : Rule<(VCmp Left, Right, FCmpOGT), (I<"FACGT" # Plain> $n, $m), Types>;
  def : Rule<(VCmp Left, Right, FCmpOGE), (I<"FACGE" # Plain> $n, $m), Types>;
  def : Rule<(VCmp Left, Right, FCmpOLT), (I<"FACGT" # Plain> $m, $n), Types>;
  def : Rule<(VCmp Left, Right, FCmpOLE), (I<"FACGE" # Plain> $m, $n), Types>;
}
foreach G = NeonFloatGroups in let Requires = G.Features in
  defm : NeonFloatCompares<G.Types, "{V}", "{I}rz">;
let Requires = [Neon] in
  defm : NeonFloatCompares<[v1f64], "64", "v1i64rz">;

// What is left of an unordered compare.
def : Rule<(Xor (Or $a, $b), -1), (I<"NBSL_ZZZZ"> $b, $a, $b), NeonInts>,
      Needs<[SVE2]>;
// Widened halves were compared in lanes that are wanted after all.
def : Rule<(SExt (Trunc LaneMask:$mask)), (Same $mask), [v4i32]>;
// Clearing the signs of bfloats, or to classify.
def : Rule<(And $n, 0x7fff), (I<"BIC{V}"> $n, 128, 8), [v4i16, v8i16]>;
def : Rule<(And $n, 0x7fffffff), (I<"BIC{V}"> $n, 128, 24), [v2i32, v4i32]>;
