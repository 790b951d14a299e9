//===- Select.td - Lanes chosen by a predicate -------------*- tablegen -*-===//

def : Rule<(int_aarch64_sve_sel $p, $t, $f), (Select $p, $t, $f),
           SveTypes # Predicates>;

// a0 ... ak-1 bk bk+1 ...
def : LaneMap<"sel.first", 1, "k <= n && i < k ? i : n + i",
              [OnVectors<(int_aarch64_sve_sel LeadingBytes, First, Second)>]> {
  let Immediates = PatternBytes;
  let Cost = !add(OneInstruction, NeedsConstant);
  let Chosen = false;
}

// b0 b1 ... an-k ... an-1
def : LaneMap<"sel.last", 1, "k <= n && i >= n - k ? i : n + i",
              [OnVectors<(int_aarch64_sve_sel TrailingBytes, First, Second)>]> {
  let Immediates = PatternBytes;
  let Cost = !add(OneInstruction, !mul(2, NeedsConstant));
  let Chosen = false;
}

// The active lanes, and then zeros.
def : Rule<(int_aarch64_sve_compact $p, $n), (I<"COMPACT_ZPZ_{T}"> $p, $n),
           SveTypesSD>;
def : Rule<(int_aarch64_sve_compact AllTrue, $n), (Same $n), SveTypesSD>;
