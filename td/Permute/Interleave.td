//===- Interleave.td - Zip, unzip and transpose ------------*- tablegen -*-===//

multiclass Interleave<string Name, string Where> {
  defvar Op = "int_aarch64_sve_" # Name;
  defvar Plain = !cast<Intrinsic>(Op);
  defvar Quadwords = !cast<Intrinsic>(Op # "q");
  defvar Inst = !toupper(Name);

  def : Rule<(Plain $n, $m), (I<Inst # "_ZZZ_{T}"> $n, $m), SveTypes>;
  def : Rule<(Plain $n, $m), (I<Inst # "_PPP_{T}"> $n, $m), Predicates>;
  def : Rule<(Plain $n, $m), (I<Inst # "{V}"> $n, $m), NeonIntsBHSD>;
  def : Rule<(Quadwords $n, $m), (I<Inst # "_ZZZ_Q"> $n, $m), SveTypes>,
        Needs<[F64MM]>;

  defvar Node = (Plain First, Second);
  let OnNeon = true in
  def : LaneMap<Name, 1, Where, [OnVectors<Node, 1>, OnPredicates<Node, 1>]>;

  // The .b16, .b32 and .b64 forms take and give whole svbool_t values.
  foreach W = [2, 4, 8] in {
    defvar Whole = !cast<Intrinsic>(Op # "_b" # !mul(W, 8));
    defvar Size = ["H", "S", "D"][!sub(!logtwo(W), 1)];
    def : Rule<(Whole $n, $m), (I<Inst # "_PPP_" # Size> $n, $m), [nxv16i1]>;

    let OnNeon = true in
    def : LaneMap<Name, W, Where, [OnVectors<Node, W>, OnPredicates<Node, W>,
                                   OnPredicates<(Whole First, Second)>]>;
  }

  let Requires = [F64MM], MinBytes = 32 in
  def : LaneMap<Name, 16, Where, [OnVectors<(Quadwords First, Second)>]>;
}

defm : Interleave<"zip1", "i / 2 + i % 2 * n">;         // a0 b0 a1 b1 ...
defm : Interleave<"zip2", "(n + i) / 2 + i % 2 * n">;   // the high halves
defm : Interleave<"uzp1", "2 * i">;                     // a0 a2 ... b0 b2 ...
defm : Interleave<"uzp2", "2 * i + 1">;                 // a1 a3 ... b1 b3 ...
defm : Interleave<"trn1", "i / 2 * 2 + i % 2 * n">;     // a0 b0 a2 b2 ...
defm : Interleave<"trn2", "i / 2 * 2 + 1 + i % 2 * n">; // a1 b1 a3 b3 ...

// SVE2.1 does the same within each quadword.
multiclass InterleaveSegments<string Name, string Within> {
  defvar Op = !cast<Intrinsic>("int_aarch64_sve_" # Name);
  let Requires = [SVE2p1] in {
    def : Rule<(Op $n, $m), (I<!toupper(Name) # "_ZZZ_{T}"> $n, $m), SveTypes>;
    foreach W = LaneWidths in
    def : LaneMap<Name, 16, "i / w * w + " # Within,
                  [OnVectors<(Op First, Second), W>]> { let LaneBytes = W; }
  }
}

defm : InterleaveSegments<"zipq1", "i % w / 2 + i % 2 * n">;
defm : InterleaveSegments<"zipq2", "(w + i % w) / 2 + i % 2 * n">;
defm : InterleaveSegments<"uzpq1", "2 * i % w + 2 * i / w % 2 * n">;
defm : InterleaveSegments<"uzpq2", "2 * i % w + 1 + 2 * i / w % 2 * n">;

// Even lanes plus odd ones. With two lanes, a shuffle's uzp becomes a zip.
multiclass AddPairs<string Name, list<ValueType> Ints, list<ValueType> Floats> {
  defvar Even = !cast<Intrinsic>("int_aarch64_sve_" # Name # "1");
  defvar Odd = !cast<Intrinsic>("int_aarch64_sve_" # Name # "2");
  def : Rule<(Add (Even $n, $m), (Odd $n, $m)), (I<"ADDP{V}"> $n, $m), Ints>;
  defvar Left = (Bitcast T:$n);
  defvar Right = (Bitcast T:$m);
  def : Rule<(T (FAdd (Bitcast (Int (Even Left, Right))),
                      (Bitcast (Int (Odd Left, Right))))),
             (I<"FADDP{V}"> $n, $m), Floats>;
}
defm : AddPairs<"uzp", [v8i8, v16i8, v4i16, v8i16, v4i32], [v4f32]>;
defm : AddPairs<"zip", [v2i32, v2i64], [v2f32, v2f64]>;

// The even lanes of one predicate, and no others.
def : Rule<(And (int_aarch64_sve_uzp1 $n, ?),
                (Shared (int_aarch64_sve_whilelo 0, (VScale N<"lanes/2">)))),
           (int_aarch64_sve_uzp1 $n, (Const 0)), Predicates>;
