//===- Reduce.td - SVE's intrinsics that reduce a vector ---*- tablegen -*-===//
//
// The result is in lane 0 of a vector register, with zeros above it.
//
//===----------------------------------------------------------------------===//

foreach Name = ["andv", "orv", "eorv", "smaxv", "sminv", "umaxv", "uminv"] in {
  defvar From = (Acle<Name>.Op $p, T:$a);
  defvar Reduced = (Named<Name, "_VPZ_{T}"> $p, $a);
  def : Rule<From, (I<"FMOVSWr"> Reduced), SveIntsBHS>;
  def : Rule<From, (I<"FMOVDXr"> Reduced), [nxv2i64]>;
  def : Rule<(And From, N<"1<<bits-1">), (I<"FMOVSWr"> Reduced),
             [nxv16i8, nxv8i16]>;
  def : Rule<(SExtInReg From, N<"bits">), (I<"SMOVvi{bits}to32"> Reduced, 0),
             [nxv16i8, nxv8i16]>;
}

// Sums have 64 bits.
def : Rule<(int_aarch64_sve_uaddv $p, T:$a),
           (I<"FMOVDXr"> (I<"UADDV_VPZ_{T}"> $p, $a)), SveInts>;
def : Rule<(int_aarch64_sve_saddv $p, T:$a),
           (I<"FMOVDXr"> (I<"SADDV_VPZ_{T}"> $p, $a)), SveIntsBHS>;
def : Rule<(int_aarch64_sve_saddv $p, nxv2i64:$a),
           (int_aarch64_sve_uaddv $p, $a)>;

foreach Name = ["faddv", "fmaxv", "fminv", "fmaxnmv", "fminnmv"] in {
  def : Rule<(Acle<Name>.Op $p, T:$a), (Named<Name, "_VPZ_{E}"> $p, $a),
             SvePackedFloats>;
  def : Rule<(Acle<Name>.Op $p, T:$a),
             (Named<Name, "_VPZ_{E}"> (CleanPredicate $p), $a),
             SveUnpackedFloats>;
}
def : Rule<(int_aarch64_sve_fadda $p, $start, T:$a),
           (I<"FADDA_VPZ_{E}"> $p, $start, $a), SvePackedFloats>;
def : Rule<(int_aarch64_sve_fadda $p, $start, T:$a),
           (I<"FADDA_VPZ_{E}"> (CleanPredicate $p), $start, $a),
           SveUnpackedFloats>;
