//===- Last.td - The last active lane, or the one after it -*- tablegen -*-===//
//
// With no active lane, lasta gives the first lane and lastb the last, whereas
// clasta and clastb keep their fallback. Integers come back zero-extended.
//
//===----------------------------------------------------------------------===//

foreach Which = ["a", "b"] in {
  defvar Last = !cast<Intrinsic>("int_aarch64_sve_last" # Which);
  defvar Vector = !cast<Intrinsic>("int_aarch64_sve_clast" # Which);
  defvar Scalar = !cast<Intrinsic>("int_aarch64_sve_clast" # Which # "_n");
  defvar Inst = "LAST" # !toupper(Which);

  def : Rule<(Last $p, T:$n), (I<Inst # "_RPZ_{T}"> $p, $n), SveInts>;
  def : Rule<(Last $p, T:$n), (I<Inst # "_VPZ_{T}"> $p, $n), SveAnyFloats>;
  def : Rule<(Scalar $p, $old, T:$n),
             (I<"C" # Inst # "_RPZ_{T}"> $p, $old, $n), SveInts>;
  def : Rule<(Scalar $p, $old, T:$n),
             (I<"C" # Inst # "_VPZ_{T}"> $p, $old, $n), SveAnyFloats>;
  def : Rule<(Vector $p, $old, $n),
             (I<"C" # Inst # "_ZPZ_{T}"> $p, $old, $n), SveTypes>;
}

// LLVM passes narrow integers through clasta and clastb as floats.
def : Rule<(i32 (SExtInReg (Bitcast f16:$x), 16)), (I<"SMOVvi16to32"> $x, 0)>;
def : Rule<(i64 (SExtInReg (Bitcast (Bitcast f16:$x)), 16)),
           (I<"SMOVvi16to64"> $x, 0)>;
