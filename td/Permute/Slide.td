//===- Slide.td - Windows on two vectors: ext, splice, insr *- tablegen -*-===//

// The intrinsics count elements and the instructions bytes.
multiclass Window<Intrinsic Op, string Inst, string Bytes,
                  list<ValueType> Types> {
  def : Rule<(Op $n, ?, 0), (Same $n), Types>;
  def : Rule<(Op $n, $m, ImmFor<"0", Bytes # "/cbytes-1">:$i),
             (I<Inst> $n, $m, (Build<"buildProduct"> $i, N<"cbytes">)), Types>;
}
defm : Window<int_aarch64_sve_ext, "EXT_ZZI", "256", SveTypes>;
defm : Window<int_aarch64_sve_ext, "EXT{B}", "size", [v8i8, v16i8]>;
let Requires = [SVE2p1] in
defm : Window<int_aarch64_sve_extq, "EXTQ_ZZI", "16", SveTypes>;

def : PairForm<(I<"EXT_ZZI"> $n, $m, $i), (I<"EXT_ZZI_B"> $n, $m, $i)>,
      Needs<[SVE2]>;

let Cost = !add(OneInstruction, MayNeedCopy), LaneBytes = 1 in {
  // ak ak+1 ... b0 b1 ...; an offset past the end counts as none.
  def : LaneMap<"ext", 1, "k < n ? i + k : i",
                [OnVectors<(int_aarch64_sve_ext First, Second, Elements)>]> {
    let Immediates = !range(256);
    let PairedImmediates = !range(1, 17) # [32, 64];
    let OnNeon = true;
  }
  def : LaneMap<"extq", 16, "i % w + k < w ? i + k : n + i + k - w",
                [OnVectors<(int_aarch64_sve_extq First, Second, Elements)>]> {
    let Immediates = !range(16);
    let Requires = [SVE2p1];
  }
}

def : Rule<(int_aarch64_sve_splice $p, $n, $m),
           (I<"SPLICE_ZPZ_{T}"> $p, $n, $m), SveTypes>;
def : Rule<(int_aarch64_sve_splice AllTrue, $n, ?), (Same $n), SveTypes>;
def : Rule<(int_aarch64_sve_splice 0, ?, $m), (Same $m), SveTypes>;
def : PairForm<(I<"SPLICE_ZPZ_{T}"> $p, $n, $m),
               (I<"SPLICE_ZPZZ_{T}"> $p, $n, $m), SveInts>, Needs<[SVE2]>;

defvar SpliceCost = !add(OneInstruction, MayNeedCopy, NeedsConstant);

let Immediates = PatternBytes, Chosen = false in {
  // a0 ... ak-1 b0 b1 ...
  let Cost = SpliceCost in
  def : LaneMap<"splice.first", 1, "k > n ? n + i : i < k ? i : n + i - k",
                [OnVectors<(int_aarch64_sve_splice LeadingBytes, First,
                            Second)>]>;
  // an-k ... an-1 b0 b1 ...
  let Cost = !add(SpliceCost, NeedsConstant) in
  def : LaneMap<"splice.last", 1, "k > n ? n + i : n + i - k",
                [OnVectors<(int_aarch64_sve_splice TrailingBytes, First,
                            Second)>]>;
}

// x a0 a1 ...
def : Rule<(int_aarch64_sve_insr $n, $x), (I<"INSR_ZR_{T}"> $n, $x), SveInts>;
def : Rule<(int_aarch64_sve_insr $n, $x), (I<"INSR_ZV_{T}"> $n, $x),
           SveAnyFloats>;
def : Rule<(int_aarch64_sve_insr $n, 0), (I<"INSR_ZR_{T}"> $n, 0),
           SveAnyFloats>;
def : Rule<(int_aarch64_sve_insr T:$n, (Shared (ExtractLane T:$m, 0))),
           (I<"INSR_ZV_{T}"> $n, $m), SveInts>;

foreach W = LaneWidths in
let Cost = !add(OneInstruction, MayNeedCopy), Chosen = false in
def : LaneMap<"insr", W, "i ? i - 1 : n",
              [OnVectors<(int_aarch64_sve_insr First, SecondLane), W>]>;
