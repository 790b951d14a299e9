//===- Integer.td - Neon's integer intrinsics -------------*- tablegen -*-===//

// Those that are operations of Ops.def.
foreach Pair = [["smax", "SMax"], ["smin", "SMin"], ["umax", "UMax"],
                ["umin", "UMin"]] in
  def : Rule<(NeonCall<Pair[0]>.Op $a, $b), (!cast<Operation>(Pair[1]) $a, $b),
             NeonIntsBHS>;

defm : NeonFamily<["shadd", "uhadd", "shsub", "uhsub", "srhadd", "urhadd",
                   "sabd", "uabd", "smaxp", "sminp", "umaxp", "uminp"],
                  "{V}", 2, NeonIntsBHS>;
defm : NeonFamily<["addp"], "{V}", 2, NeonIntsBHSD>;
defm : NeonFamily<["pmul"], "{V}", 2, [v8i8, v16i8]>;
defm : NeonFamily<["cls"], "{V}", 1, NeonIntsBHS>;
defm : NeonFamily<["urecpe", "ursqrte"], "{V}", 1, [v2i32, v4i32]>;
defm : NeonFamily<["abs", "sqabs", "sqneg"], "{V}", 1, NeonInts>;
defm : NeonScalarFamily<["abs"], "v1i64", 1, [i64]>;
defm : NeonScalarFamily<["sqabs", "sqneg"], "v1i{bits}", 1, ScalarInts>;

foreach Sign = ["s", "u"] in
  def : Rule<(Add $sum, (NeonCall<Sign # "abd">.Op $a, $b)),
             (Named<Sign # "aba", "{V}"> $sum, $a, $b), NeonIntsBHS>;

defvar NeonSaturating = ["sqadd", "uqadd", "sqsub", "uqsub", "suqadd", "usqadd",
                         "sqshl", "uqshl", "sqrshl", "uqrshl"];
defvar NeonShifts = ["sshl", "ushl", "srshl", "urshl"];
defm : NeonFamily<NeonSaturating # NeonShifts, "{V}", 2, NeonInts>;
defm : NeonScalarFamily<NeonSaturating, "v1i{bits}", 2, ScalarInts>;
defm : NeonScalarFamily<NeonShifts, "v1i64", 2, [i64]>;

// Shifts by an immediate. One lane of 64 bits takes the scalar instruction.
foreach Types = [NeonIntsBHSD, [v1i64]] in {
  defvar Suffix = !if(!eq(!size(Types), 1), "d", "{V}_shift");
  defm : NeonFamily<["sqshl", "uqshl", "sqshlu"], Suffix, 1, Types,
                    [LeftShift]>;
  defm : InOrder<int_aarch64_neon_vsli, I<"SLI" # Suffix>, 2, Types,
                 [LeftShift]>;
  defm : InOrder<int_aarch64_neon_vsri, I<"SRI" # Suffix>, 2, Types,
                 [RightShift]>;
  foreach Sign = ["s", "u"] in {
    defvar Rounded =
        (NeonCall<Sign # "rshl">.Op $a, ImmFor<"-bits", "-1", "-1">:$i);
    def : Rule<Rounded, (Named<Sign # "rshr", Suffix> $a, $i), Types>;
    def : Rule<(Add $sum, Rounded),
               (Named<Sign # "rsra", Suffix> $sum, $a, $i), Types>;
  }
}
foreach Pair = [[i32], [i64]] in
  defm : NeonScalarFamily<["sqshl", "uqshl", "sqshlu"],
                          !if(!eq(Pair[0], i32), "s", "d"), 1, Pair,
                          [LeftShift]>;
foreach Sign = ["s", "u"] in
  def : Rule<(i64 (NeonCall<Sign # "rshl">.Op $a, Imm<-64, -1, -1>:$i)),
             (Bitcast (Named<Sign # "rshr", "d"> (f64 (Bitcast $a)), $i))>,
        Needs<[Neon]>;

// Doubled products, of which the high half is kept.
foreach Name = ["sqdmulh", "sqrdmulh"] in {
  defvar Op = NeonCall<Name>.Op;
  defvar Indexed = (Named<Name, "{V}_indexed"> $n, $m, $i);
  defm : NeonFamily<[Name], "{V}", 2, NeonIntsHS>;
  defm : NeonScalarFamily<[Name], "v1i32", 2, [i32]>;
  def : Rule<(Op $n, ByElement), Indexed, NeonIntsHS>;
  def : Rule<(Op ByElement, $n), Indexed, NeonIntsHS>;
  foreach Variant = ["_lane", "_laneq"] in
    def : Rule<(NeonCall<Name # Variant>.Op $n, $m, LaneIndex:$i), Indexed,
               NeonIntsHS>;
  def : Rule<(i32 (Op $n, WordOfM)),
             (Bitcast (Named<Name, "v1i32_indexed"> (f32 (Bitcast $n)), $m,
                       $i))>;
}
foreach Name = ["sqrdmlah", "sqrdmlsh"] in {
  let Requires = [RDM] in {
    defm : NeonFamily<[Name], "{V}", 3, NeonIntsHS>;
    def : Rule<(NeonCall<Name>.Op $sum, $n, ByElement),
               (Named<Name, "{V}_indexed"> $sum, $n, $m, $i), NeonIntsHS>;
  }
  defm : NeonScalarFamily<[Name], "v1i32", 3, [i32], [], [RDM]>;
  def : Rule<(i32 (NeonCall<Name>.Op $sum, $n, WordOfM)),
             (Bitcast (Named<Name, "v1i32_indexed"> (f32 (Bitcast $sum)),
                                                    (f32 (Bitcast $n)), $m,
                       $i))>,
        Needs<[RDM]>;
}

// Dot products. By element, they take a group of four bytes.
foreach Name = ["sdot", "udot", "usdot"] in
  let Requires = [!if(!eq(Name, "usdot"), I8MM, DotProd)] in {
    defm : NeonFamily<[Name], "{B}", 3, [v2i32, v4i32]>;
    def : Rule<(T (NeonCall<Name>.Op $sum, $n, ByWord)),
               (Named<Name, "lane{B}"> $sum, $n, $m, $i), [v2i32, v4i32]>;
  }
let Requires = [I8MM] in {
  def : Rule<(T (int_aarch64_neon_usdot $sum, ByWord, $n)),
             (I<"SUDOTlane{B}"> $sum, $n, $m, $i), [v2i32, v4i32]>;
  defm : NeonFamily<["smmla", "ummla", "usmmla"], "", 3, [v4i32]>;
}

// addv clears the rest of its register.
def : Rule<(InsertLane 0, (int_aarch64_neon_uaddv T:$a), 0),
           (I<"ADDV{V}v"> $a), [v8i8, v16i8, v4i16, v8i16, v4i32]>;

// Across the lanes. The scalar is extended to 32 bits.
foreach Sign = ["s", "u"] in {
  defvar Signed = !eq(Sign, "s");
  foreach Name = ["addv", "maxv", "minv"] in {
    defvar Stem = !if(!eq(Name, "addv"), "add", Sign # !substr(Name, 0, 3));
    defvar From = (NeonCall<Sign # Name>.Op T:$a);
    defvar Reduced = (Named<Stem # "v", "{V}v"> $a);
    def : Rule<From, !if(Signed, (I<"SMOVvi{bits}to32"> Reduced, 0),
                                 (I<"FMOVSWr"> Reduced)),
               [v8i8, v16i8, v4i16, v8i16]>;
    def : Rule<From, (I<"FMOVSWr"> Reduced), [v4i32]>;
    def : Rule<From, (I<"FMOVSWr"> (Named<Stem # "p", "v2i32"> $a, $a)),
               [v2i32]>;
  }
  def : Rule<(NeonCall<Sign # "addv">.Op v2i64:$a),
             (Bitcast (I<"ADDPv2i64p"> $a))>;

  defvar From = (NeonCall<Sign # "addlv">.Op T:$a);
  defvar Sum = (Named<Sign # "addlv", "{V}v"> $a);
  def : Rule<From, !if(Signed, (I<"SMOVvi16to32"> Sum, 0), (I<"FMOVSWr"> Sum)),
             [v8i8, v16i8]>;
  def : Rule<From, (I<"FMOVSWr"> Sum), [v4i16, v8i16]>;
  def : Rule<From, (I<"FMOVDXr"> Sum), [v4i32]>;
  def : Rule<From, (I<"FMOVDXr"> (Named<Sign # "addlp", "v2i32_v1i64"> $a)),
             [v2i32]>;
}

// Tables of one to four registers.
foreach Count = 1...4 in {
  defvar Suffix = !strconcat("{V}", NeonListNames[Count]);
  defm : InOrder<NeonCall<"tbl" # Count>.Op, I<"TBL" # Suffix>, !add(Count, 1),
                 [v8i8, v16i8]>;
  defm : InOrder<NeonCall<"tbx" # Count>.Op, I<"TBX" # Suffix>, !add(Count, 2),
                 [v8i8, v16i8]>;
}

// A chain of scalar operations stays in vector registers.
foreach Name = NeonSaturating in
  def : Rule<(InVector (Bitcast (T (NeonCall<Name>.Op $a, $b)))),
             (Named<Name, "v1i{bits}"> (InVector (Bitcast $a)),
                                       (InVector (Bitcast $b))), ScalarInts>;
