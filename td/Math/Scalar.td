//===- Scalar.td - Scalar floating-point arithmetic --------*- tablegen -*-===//

defvar NegatedN = (Shared (FNeg $n));
defvar NegatedA = (Shared (FNeg $a));

foreach G = OneLaneGroups in let Requires = G.Features in {
  foreach O = FloatBinaries in
    def : Rule<(O.Op $n, $m), (I<O.Stem # "{R}rr"> $n, $m), G.Types>;
  foreach O = FloatUnaries in
    def : Rule<(O.Op $n), (I<O.Stem # "{R}r"> $n), G.Types>;

  def : Rule<(FMul $n, FloatHalves<4>), (I<"FADD{R}rr"> $n, $n), G.Types>;
  def : Rule<(FNeg (FMul $n, $m)), (I<"FNMUL{R}rr"> $n, $m), G.Types>;
  def : Rule<(FMul NegatedN, $m), (I<"FNMUL{R}rr"> $n, $m), G.Types>;

  def : Rule<(Fma $n, $m, $a), (I<"FMADD{R}rrr"> $n, $m, $a), G.Types>;
  def : Rule<(Fma NegatedN, $m, $a), (I<"FMSUB{R}rrr"> $n, $m, $a), G.Types>;
  def : Rule<(Fma $n, $m, NegatedA), (I<"FNMSUB{R}rrr"> $n, $m, $a), G.Types>;
  def : Rule<(Fma NegatedN, $m, NegatedA), (I<"FNMADD{R}rrr"> $n, $m, $a),
             G.Types>;
}

// Neon's scalar forms.
foreach G = OneLaneGroups in let Requires = G.Features # [Neon] in
  def : Rule<(FAbs (FSub $n, $m)), (I<"FABD{bits}"> $n, $m), G.Types>;
foreach G = ScalarFloatGroups in let Requires = G.Features # [Neon] in {
  defvar Element = (Shared (ExtractLane $m, LaneIndex:$i));
  def : Rule<(FMul $n, Element), (I<"FMULv1i{bits}_indexed"> $n, $m, $i),
             G.Types>;
  def : Rule<(Fma $n, Element, $a),
             (I<"FMLAv1i{bits}_indexed"> $a, $n, $m, $i), G.Types>;
  def : Rule<(Fma NegatedN, Element, $a),
             (I<"FMLSv1i{bits}_indexed"> $a, $n, $m, $i), G.Types>;
  foreach First = [(Bitcast $v), (Shared (ExtractLane $v, 0))] in
    def : Rule<(FAdd First, (Shared (ExtractLane $v, 1))),
               (I<"FADDPv2i{bits}p"> $v), G.Types>;
}

foreach G = ScalarFloatGroups in let Requires = G.Features in {
  def : Rule<(FCmp T:$n, $m), (I<"FCMP{R}rr"> $n, $m), G.Types>;
  def : Rule<(FCmp T:$n, 0), (I<"FCMP{R}ri"> $n), G.Types>;
  def : Rule<(FCCmp T:$n, $m, $nzcv, $cond, $flags),
             (I<"FCCMP{R}rr"> $n, $m, $nzcv, $cond, $flags), G.Types>;
}

// fcsel only moves bits, so its 32-bit form serves the 16-bit types.
let Requires = [FP] in {
  def : Rule<(CSel $t, $f, $cond, $flags),
             (I<"FCSEL{R}rrr"> $t, $f, $cond, $flags), [f32, f64]>;
  def : Rule<(CSel $t, $f, $cond, $flags),
             (I<"FCSELSrrr"> $t, $f, $cond, $flags), [f16, bf16]>;
}

// The bits of a 16-bit float, extended as they are moved.
let Requires = [Neon] in {
  def : Rule<(i32 (And (Bitcast T:$n), 0xffff)), (I<"UMOVvi16"> $n, 0),
             [f16, bf16]>;
  def : Rule<(i32 (SExtInReg (Bitcast T:$n), 16)), (I<"SMOVvi16to32"> $n, 0),
             [f16, bf16]>;
}
