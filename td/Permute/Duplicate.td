//===- Duplicate.td - One lane or quadword, everywhere -----*- tablegen -*-===//

// A scalar in the active lanes.
def : Rule<(int_aarch64_sve_dup $old, $p, $x),
           (I<"CPY_ZPmR_{T}"> $old, $p, $x), SveInts>;
def : Rule<(int_aarch64_sve_dup $old, $p, $x),
           (I<"CPY_ZPmV_{T}"> $old, $p, $x), SveAnyFloats>;
foreach Shift = [0, 8] in {
  defvar Small = Imm<!shl(-128, Shift), !shl(127, Shift), !shl(1, Shift)>;
  defvar Types = !if(Shift, SveIntsHSD, SveInts);
  def : Rule<(int_aarch64_sve_dup $old, $p, Small:$i),
             (I<"CPY_ZPmI_{T}"> $old, $p, $i, Shift), Types>;
  def : Rule<(int_aarch64_sve_dup 0, $p, Small:$i),
             (I<"CPY_ZPzI_{T}"> $p, $i, Shift), Types>;
}
def : Rule<(int_aarch64_sve_dup $old, $p, 0),
           (I<"CPY_ZPmI_{T}"> $old, $p, 0, 0), SveAnyFloats>;
def FmovImmediate : Matcher<"matchFmovImmediate", 1>;
def : Rule<(int_aarch64_sve_dup $old, $p, FmovImmediate:$i),
           (I<"FCPY_ZPmI_{T}"> $old, $p, $i), SvePackedFloats>;
def : Rule<(Select $p, FmovImmediate:$i, $old),
           (I<"FCPY_ZPmI_{T}"> $old, $p, $i), SvePackedFloats>;
def : Rule<(int_aarch64_sve_dup ?, AllTrue, $x), (Splat $x), SveTypes>;

foreach W = LaneWidths in {
  // ak ak ak ...; a lane past the end is zero.
  def : LaneMap<"dup", W, "k < n ? k : Zero",
                [OnVectors<(SplatLane First, Literal), W>]> {
    let Immediates = !range(!div(64, W));
    let PairedImmediates = [0];
    let OnNeon = true;
  }
  // The same within each quadword.
  def : LaneMap<"dupq", 16, "i / w * w + k",
                [OnVectors<(int_aarch64_sve_dup_laneq First, Literal), W>]> {
    let LaneBytes = W;
    let Immediates = !range(!div(16, W));
    let Requires = [SVE2p1];
    let Pairs = 0;
  }
}
def : Rule<(int_aarch64_sve_dup_laneq $n, LaneIndex:$i),
           (I<"DUPQ_ZZI_{T}"> $n, $i), SveTypes>, Needs<[SVE2p1]>;

// Only the first four quadwords have an instruction. For the others, the ACLE
// prescribes a lookup of doublewords 2i and 2i + 1, in which 2i may wrap.
def WrappedQuadword : Matcher<"matchWrappedQuadword", 1>;
def : Rule<(int_aarch64_sve_dupq_lane $n, (WrappedQuadword Imm<0, 3>:$i)),
           (I<"DUP_ZZI_Q"> $n, $i), SveTypes>;
def : Rule<(int_aarch64_sve_dupq_lane ?, (WrappedQuadword 16)),
           (Same (Const 0)), SveTypes>;
def : Rule<(int_aarch64_sve_dupq_lane $n, $i),
           (I<"TBL_ZZZ_D"> $n, (Build<"buildQuadwordIndex"> $i)), SveTypes>;

class DuplicateQuadword<list<int> Indices>
    : LaneMap<"dup", 16, "k < n ? k : Zero",
              [OnVectors<(int_aarch64_sve_dupq_lane First, Quadword)>]> {
  let Immediates = Indices;
}
def : DuplicateQuadword<!range(4)>;
let Chosen = false, Cost = !add(OneInstruction, !mul(2, NeedsConstant)) in
def : DuplicateQuadword<!range(4, 16)>;
