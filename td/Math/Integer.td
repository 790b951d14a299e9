//===- Integer.td - Integer intrinsics that take a sequence -*- tablegen -*-===//

// `Cond` numbers the condition under which a scalar's first operand wins, and
// `Compare` is the same as a CmpInst::Predicate.
class Extreme<Operation O, string Text, int CondNumber, int PredicateNumber> {
  Operation Op = O;
  string Stem = Text;
  int Cond = CondNumber;
  int Compare = PredicateNumber;
}
defvar Extremes = [Extreme<SMin, "SMIN", 11, 40>, Extreme<SMax, "SMAX", 12, 38>,
                   Extreme<UMin, "UMIN", 3, 36>, Extreme<UMax, "UMAX", 8, 34>];
defvar NeonLongs = [v1i64, v2i64];

foreach E = Extremes in {
  def : Rule<(E.Op $n, $m), (CSel $n, $m, E.Cond, (Cmp $n, $m)), ScalarInts>;
  def : Rule<(E.Op $n, $m), (Select (VCmp $n, $m, E.Compare), $n, $m),
             NeonLongs>;
  def : Rule<(E.Op $n, $m),
             (Bitcast (nxv2i64 (E.Op (nxv2i64 (Bitcast $n)),
                                     (nxv2i64 (Bitcast $m))))),
             NeonLongs>, Needs<[SVE]>;
}
def : Rule<(SMin $n, 0), (And $n, (AShr $n, (Const N<"bits-1">))), ScalarInts>,
      Without<[CSSC]>;
def : Rule<(SMax $n, 0),
           (And $n, (Xor (AShr $n, (Const N<"bits-1">)), (Const -1))),
           ScalarInts>, Without<[CSSC]>;
defvar IsNotNegative = 5;
def : Rule<(Abs $n), (I<"CSNEG{R}r"> $n, $n, IsNotNegative, (Cmp $n, (Const 0))),
           ScalarInts>;

// A scalar's bits are counted in a vector register.
def : Rule<(Ctpop $n), (Build<"buildBitCount"> $n), ScalarInts>;
def : Rule<(Ctpop $n),
           (I<"FMOVSWr"> (I<"ADDVv8i8v"> (I<"CNTv8i8"> (I<"FMOVWSr"> $n)))),
           [i32]>;
def : Rule<(Ctpop $n),
           (I<"FMOVDXr"> (I<"ADDVv8i8v"> (I<"CNTv8i8"> (I<"FMOVXDr"> $n)))),
           [i64]>;
def : Rule<(Ctpop (And $n, 255)),
           (I<"UMOVvi8"> (I<"CNTv8i8"> (I<"FMOVWSr"> $n)), 0), [i32]>,
      Without<[CSSC]>;

// Neon counts and reverses the bits of bytes.
foreach P = [[v4i16, v8i8], [v8i16, v16i8], [v2i32, v4i16], [v4i32, v8i16],
             [v1i64, v2i32], [v2i64, v4i32]] in {
  defvar Halves = P[1];
  def : Rule<(Ctpop $n),
             (I<"UADDLP" # Halves # "_{V}"> (Halves (Ctpop (Halves (Bitcast $n))))),
             [P[0]]>;
  def : Rule<(BitReverse $n), (I<"RBIT{B}"> (ByteSwap $n)), [P[0]]>;
}
def : Rule<(Ctlz $n), (Build<"buildLongLeadingZeros"> $n), NeonLongs>;

multiclass BorrowFromSve<Operation O, ValueType Sve, list<ValueType> Types> {
  def : Rule<(O $n), (Bitcast (Sve (O (Sve (Bitcast $n))))), Types>,
        Needs<[Neon, SVE]>;
}
defm : BorrowFromSve<Ctpop, nxv8i16, [v4i16, v8i16]>;
defm : BorrowFromSve<Ctpop, nxv4i32, [v2i32, v4i32]>;
foreach O = [Ctpop, Ctlz, BitReverse] in
  defm : BorrowFromSve<O, nxv2i64, NeonLongs>;
