//===- SveLanes.td - SVE selects, splats and counts --------*- tablegen -*-===//

defvar SveFloatLanes = SveFloats # SveBFloats;

def : Rule<(Select $p, $t, $f), (I<"SEL_ZPZZ_{T}"> $p, $t, $f), SveTypes>;
def : Rule<(Select AllTrue, $t, ?), (Same $t),
           SveTypes # Predicates>, Prefer<40>;
def : Rule<(Select (Shared (Xor $p, -1)), $t, $f), (Select $p, $f, $t),
           SveTypes>;
def : Rule<(Select $p, Imm<-128, 127>:$i, 0), (I<"CPY_ZPzI_{T}"> $p, $i, 0),
           SveInts>;
def : Rule<(Select $p, Imm<-128, 127>:$i, $f),
           (I<"CPY_ZPmI_{T}"> $f, $p, $i, 0),
           SveInts>;

// A splat that is not wanted elsewhere. It binds the scalar.
def LoneSplat : Matcher<"matchLoneSplat", 1>;
def : Rule<(Select $p, LoneSplat:$x, $f), (I<"CPY_ZPmR_{T}"> $f, $p, $x),
           SveInts>;
def : Rule<(Select $p, LoneSplat:$x, $f), (I<"CPY_ZPmV_{T}"> $f, $p, $x),
           SveFloatLanes>;

def : Rule<(Splat $x), (I<"DUP_ZR_{T}"> $x), SveInts>;
def : Rule<(Splat $x), (I<"DUP_ZZI_{T}"> $x, 0), SveFloatLanes>;
def : Rule<(SplatLane $n, ImmFor<"0", "512/cbits-1">:$i),
           (I<"DUP_ZZI_{T}"> $n, $i), SveTypes>;
def : Rule<(T (Splat (ExtractLane T:$n, $i))), (SplatLane $n, $i), SveTypes>;

// Sequences. The matcher binds the stride of a Step that starts at zero.
def StepFromZero : Matcher<"matchStepFromZero", 1>;
defvar IndexImm = Imm<-16, 15>;
def : Rule<(Index $x, $y), (I<"INDEX_RR_{T}"> $x, $y), SveInts>;
def : Rule<(Index IndexImm:$i, $y), (I<"INDEX_IR_{T}"> $i, $y), SveInts>;
def : Rule<(Index $x, IndexImm:$j), (I<"INDEX_RI_{T}"> $x, $j), SveInts>;
def : Rule<(Index IndexImm:$i, IndexImm:$j), (I<"INDEX_II_{T}"> $i, $j),
           SveInts>;
def : Rule<(Add (Splat $x), StepFromZero:$y), (Index $x, $y), SveInts>;
def : Rule<(Mul (Splat $y), (StepFromZero 1)), (I<"INDEX_IR_{T}"> 0, $y),
           SveInts>;
def : Rule<(Add (Splat $x), (Mul (Splat $y), (StepFromZero 1))), (Index $x, $y),
           SveInts>;

// Multiples of the number of lanes, which the pattern 31 counts.
def WholeVectors : ImmFor<"lanes", "lanes*16", "lanes">;
def MinusWholeVectors : ImmFor<"0-lanes*16", "0-lanes", "0-lanes">;
def : Rule<(Add Spent:$n, (Splat (VScale WholeVectors:$i))),
           (I<"INC{M}_ZPiI"> $n, 31, $i), SveIntsHSD>, Prefer<-5>;
def : Rule<(Add Spent:$n, (Splat (VScale MinusWholeVectors:$i))),
           (I<"DEC{M}_ZPiI"> $n, 31, $i), SveIntsHSD>, Prefer<-5>;

let Requires = [SVE] in {
  def : Rule<(i64 (Add $x, (VScale Imm<-512, 496, 16>:$i))),
             (I<"ADDVL_XXI"> $x, $i)>;
  def : Rule<(i64 (Add $x, (VScale Imm<-64, 62, 2>:$i))),
             (I<"ADDPL_XXI"> $x, $i)>;
  def : Rule<(i64 (Add $x, (VScale Imm<8, 128, 8>:$i))),
             (I<"INCH_XPiI"> $x, 31, $i)>;
  def : Rule<(i64 (Add $x, (VScale Imm<-128, -8, -8>:$i))),
             (I<"DECH_XPiI"> $x, 31, $i)>;
}
