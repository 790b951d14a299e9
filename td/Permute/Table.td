//===- Table.td - Table lookups ----------------------------*- tablegen -*-===//
//
// An index past the table gives zero, or for tbx the old lane. Lookups have no
// LaneMap: the planner works one out from the index, if that is constant.
//
//===----------------------------------------------------------------------===//

def : Rule<(int_aarch64_sve_tbl $n, $i), (I<"TBL_ZZZ_{T}"> $n, $i), SveTypes>;
def : Rule<(int_aarch64_sve_tbl $n, ImmFor<"0", "64/cbytes-1">:$i),
           (I<"DUP_ZZI_{T}"> $n, $i), SveTypes>;

let Requires = [SVE2] in {
  def : Rule<(int_aarch64_sve_tbl2 $n, $m, $i), (I<"TBL_ZZZZ_{T}"> $n, $m, $i),
             SveTypes>;
  def : Rule<(int_aarch64_sve_tbx $old, $n, $i),
             (I<"TBX_ZZZ_{T}"> $old, $n, $i), SveTypes>;
}

// Each quadword is a table of its own.
let Requires = [SVE2p1] in {
  def : Rule<(int_aarch64_sve_tblq $n, $i), (I<"TBLQ_ZZZ_{T}"> $n, $i),
             SveTypes>;
  def : Rule<(int_aarch64_sve_tbxq $old, $n, $i),
             (I<"TBXQ_ZZZ_{T}"> $old, $n, $i), SveTypes>;
}
