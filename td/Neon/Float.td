//===- Float.td - Neon's floating-point intrinsics ---------*- tablegen -*-===//

defvar NeonRoundings = ["fcvtas", "fcvtau", "fcvtms", "fcvtmu", "fcvtns",
                        "fcvtnu", "fcvtps", "fcvtpu", "fcvtzs", "fcvtzu"];
defvar FractionBits = ImmFor<"1", "bits">;

foreach Pair = [["fmax", "FMaximum"], ["fmin", "FMinimum"],
                ["fmaxnm", "FMaxNum"], ["fminnm", "FMinNum"]] in
  def : Rule<(NeonCall<Pair[0]>.Op $a, $b), (!cast<Operation>(Pair[1]) $a, $b),
             NeonFloats # NeonHalves # [v1f64, f16, f32, f64]>;

// Vectors.
foreach Group = NeonFloatGroups in
  let Requires = Group.Features in {
    defvar Types = Group.Types;
    defm : NeonFamily<["fabd", "fmulx", "frecps", "frsqrts", "faddp", "fmaxp",
                       "fminp", "fmaxnmp", "fminnmp"], "{V}", 2, Types>;
    defm : NeonFamily<["frecpe", "frsqrte"], "{V}", 1, Types>;
    def : Rule<(int_aarch64_neon_fmulx $n, ByElement),
               (I<"FMULX{I}_indexed"> $n, $m, $i), Types>;
    foreach Name = ["facge", "facgt"] in
      def : Rule<(NeonCall<Name>.Op T:$a, $b), (Named<Name, "{V}"> $a, $b),
                 Types>;
    foreach Name = NeonRoundings in
      def : Rule<(Int (NeonCall<Name>.Op T:$a)), (Named<Name, "{V}"> $a),
                 Types>;
    foreach Sign = ["s", "u"] in {
      def : Rule<(Int (NeonCall<"vcvtfp2fx" # Sign>.Op T:$a, FractionBits:$i)),
                 (Named<"fcvtz" # Sign, "{I}_shift"> $a, $i), Types>;
      def : Rule<(NeonCall<"vcvtfx" # Sign # "2fp">.Op Int:$a, FractionBits:$i),
                 (Named<Sign # "cvtf", "{I}_shift"> $a, $i), Types>;
    }
  }

// Scalars, and vectors of one double.
foreach Types = [[f16], [f32, f64, v1f64]] in
  let Requires = !if(!eq(!size(Types), 1), [Neon, FullFP16], [Neon]) in {
    defvar OneLane = !if(!eq(!size(Types), 1), "v1f16", "v1i{bits}");
    defm : NeonFamily<["fmulx", "frecps", "frsqrts"], "{bits}", 2, Types>;
    defm : InOrder<int_aarch64_sisd_fabd, I<"FABD{bits}">, 2, Types>;
    defm : NeonFamily<["frecpe", "frsqrte", "frecpx"], OneLane, 1, Types>;
    def : Rule<(int_aarch64_neon_fmulx $n, (ExtractLane $m, $i)),
               (I<"FMULXv1i{bits}_indexed"> $n, $m, $i), Types>;
    foreach Name = ["facge", "facgt"] in
      def : Rule<(NeonCall<Name>.Op T:$a, $b),
                 (Bitcast (Like<"f{bits/64+1*32}">
                              (Named<Name, "{bits}"> $a, $b))),
                 Types>;
  }
defm : NeonFamily<["fabd"], "64", 2, [v1f64]>;

foreach Name = NeonRoundings in {
  defvar Op = NeonCall<Name>.Op;
  def : Rule<(v1i64 (Op $a)), (Named<Name, "v1i64"> $a)>;
  // An i16 has the register type of an i32; translation appends its width.
  def : Rule<(i32 (Op f16:$a, 16)),
             (I<"FMOVSWr"> (Named<Name, "v1f16"> $a))>, Needs<[Neon, FullFP16]>;
  foreach Group = ScalarFloatGroups in
    let Requires = Group.Features in {
      def : Rule<(i32 (Op T:$a)), (Named<Name, "UW{R}r"> $a), Group.Types>;
      def : Rule<(i64 (Op T:$a)), (Named<Name, "UX{R}r"> $a), Group.Types>;
    }
}

// Fixed point. A half's integer has 16 bits, whatever its type says.
foreach Sign = ["s", "u"] in {
  defvar ToFixed = NeonCall<"vcvtfp2fx" # Sign>.Op;
  defvar ToFloat = NeonCall<"vcvtfx" # Sign # "2fp">.Op;
  def : Rule<(Int (ToFixed T:$a, FractionBits:$i)),
             (Named<"fcvtz" # Sign, "S{W}{R}ri"> $a, $i), ScalarFloats>;
  def : Rule<(ToFloat Int:$a, FractionBits:$i),
             (Named<Sign # "cvtf", "S{W}{R}ri"> $a, $i), ScalarFloats>;
  let Requires = [Neon] in {
    defm : InOrder<ToFixed, Named<"fcvtz" # Sign, "d">, 1, [v1i64],
                   [FractionBits]>;
    defm : InOrder<ToFloat, Named<Sign # "cvtf", "d">, 1, [v1f64],
                   [FractionBits]>;
  }
  let Requires = [Neon, FullFP16] in {
    def : Rule<(ToFixed f16:$a, Imm<1, 16>:$i),
               (Bitcast (InVector (Named<"fcvtz" # Sign, "h"> $a, $i))),
               ScalarInts>;
    def : Rule<(f16 (ToFloat T:$a, Imm<1, 16>:$i)),
               (Named<Sign # "cvtf", "h"> (InVector (Bitcast $a)), $i),
               ScalarInts>;
    defvar Extended = !if(!eq(Sign, "s"), (SExtInReg $a, 16), (And $a, 0xffff));
    def : Rule<(f16 (ToFloat (i32 (Shared Extended)), $i)), (ToFloat $a, $i)>;
  }
}

// Across the lanes.
foreach Stem = ["fadd", "fmax", "fmin", "fmaxnm", "fminnm"] in
  def : Rule<(NeonCall<Stem # "v">.Op T:$a), (Named<Stem # "p", "{I}p"> $a),
             [v2f32, v2f64]>;
foreach Name = ["fmaxv", "fminv", "fmaxnmv", "fminnmv"] in {
  def : Rule<(NeonCall<Name>.Op v4f32:$a), (Named<Name, "v4i32v"> $a)>;
  def : Rule<(NeonCall<Name>.Op T:$a), (Named<Name, "{I}v"> $a), NeonHalves>,
        Needs<[FullFP16]>;
}
def : Rule<(int_aarch64_neon_faddv v4f32:$a),
           (I<"FADDPv2i32p"> (I<"FADDPv4f32"> $a, $a))>;
let Requires = [FullFP16] in {
  def : Rule<(int_aarch64_neon_faddv v4f16:$a),
             (I<"FADDPv2i16p"> (I<"FADDPv4f16"> $a, $a))>;
  def : Rule<(int_aarch64_neon_faddv v8f16:$a),
             (int_aarch64_neon_faddv
                 (v4f16 (Bitcast (v8f16 (I<"FADDPv8f16"> $a, $a)))))>;
}

// Changes of precision.
def : Rule<(int_aarch64_neon_vcvtfp2hf $a), (I<"FCVTNv4i16"> $a)>;
def : Rule<(Concat $low, (Bitcast (int_aarch64_neon_vcvtfp2hf $a))),
           (I<"FCVTNv8i16"> $low, $a), [v8f16]>;
def : Rule<(int_aarch64_neon_vcvthf2fp $a), (I<"FCVTLv4i16"> $a)>;
def : Rule<(int_aarch64_neon_vcvthf2fp (Shared (HighHalf $a))),
           (I<"FCVTLv8i16"> $a)>;
def : Rule<(v2f32 (int_aarch64_neon_fcvtxn $a)), (I<"FCVTXNv2f32"> $a)>;
def : Rule<(Concat $low, (int_aarch64_neon_fcvtxn $a)),
           (I<"FCVTXNv4f32"> $low, $a), [v4f32]>;
def : Rule<(int_aarch64_sisd_fcvtxn $a), (I<"FCVTXNv1i64"> $a)>;

// Rounding to a float that fits a 32-bit or 64-bit integer.
let Requires = [FRInt3264] in
  foreach Name = ["frint32x", "frint32z", "frint64x", "frint64z"] in {
    defm : NeonFamily<[Name], "{V}", 1, NeonFloats>;
    defm : NeonFamily<[Name], "Dr", 1, [v1f64]>;
    defm : InOrder<!cast<Intrinsic>("int_aarch64_" # Name), Named<Name, "{R}r">,
                   1, ScalarFloats>;
  }

// Complex numbers. By element, one pair serves for all.
foreach Group = NeonFloatGroups in
  let Requires = Group.Features # [ComplxNum] in {
    foreach Turn = [0, 1] in
      def : Rule<(NeonCall<"vcadd_rot" # !add(90, !mul(180, Turn))>.Op $a, $b),
                 (I<"FCADD{V}"> $a, $b, Turn), Group.Types>;
    foreach Turn = 0...3 in {
      defvar Op = NeonCall<"vcmla_rot" # !mul(90, Turn)>.Op;
      def : Rule<(Op $sum, $a, $b), (I<"FCMLA{V}"> $sum, $a, $b, Turn),
                 Group.Types>;
      def : Rule<(Op $sum, $a,
                     (LaneGroup<"bits*2"> $m, ImmFor<"0", "lanes/2-1">:$i)),
                 (I<"FCMLA{V}_indexed"> $sum, $a, $m, $i, Turn),
                 !listremove(Group.Types, [v2f32, v2f64])>;
    }
  }

// Products of halves or bfloats, summed as floats. T is the narrow type.
defvar ByHalf = (Shared (SplatLane $m, Imm<0, 7>:$i));
let Requires = [FP16FML] in
  foreach Name = ["fmlal", "fmlal2", "fmlsl", "fmlsl2"] in {
    def : Rule<(NeonCall<Name>.Op $sum, T:$n, $m),
               (Named<Name, "{V}"> $sum, $n, $m), NeonHalves>;
    def : Rule<(NeonCall<Name>.Op $sum, T:$n, ByHalf),
               (Named<Name, "lane{V}"> $sum, $n, $m, $i), NeonHalves>;
  }
let Requires = [Neon, BF16] in {
  def : Rule<(int_aarch64_neon_bfdot $sum, T:$n, $m),
             (I<"BFDOTv{lanes}bf16"> $sum, $n, $m), [v4bf16, v8bf16]>;
  def : Rule<(int_aarch64_neon_bfdot $sum, T:$n, ByWord),
             (I<"BF16DOTlanev{lanes}bf16"> $sum, $n, $m, $i), [v4bf16, v8bf16]>;
  defm : NeonFamily<["bfmlalb", "bfmlalt", "bfmmla"], "", 3, []>;
  foreach Name = ["bfmlalb", "bfmlalt"] in
    def : Rule<(NeonCall<Name>.Op $sum, $n, ByHalf),
               (Named<Name, "Idx"> $sum, $n, $m, $i)>;
}
