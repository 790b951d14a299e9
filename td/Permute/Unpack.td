//===- Unpack.td - Half of a vector, in wider lanes --------*- tablegen -*-===//

// a0 0 a1 0 ..., or with copies of the sign in place of the zeros.
multiclass Unpack<string Half, string Lane> {
  defvar Unsigned = !cast<Intrinsic>("int_aarch64_sve_uunpk" # Half);
  defvar Signed = !cast<Intrinsic>("int_aarch64_sve_sunpk" # Half);
  defvar Bits = !cast<Intrinsic>("int_aarch64_sve_punpk" # Half);
  defvar Inst = "UNPK" # !toupper(Half);

  def : Rule<(Unsigned $n), (I<"U" # Inst # "_ZZ_{T}"> $n), SveTypesHSD>;
  def : Rule<(Signed $n), (I<"S" # Inst # "_ZZ_{T}"> $n), SveIntsHSD>;
  // One instruction serves every width, as it doubles the distance of all bits.
  def : Rule<(Bits $n), (I<"P" # Inst # "_PP"> $n), [nxv8i1, nxv4i1, nxv2i1]>;
  def : Rule<(CleanPredicate (Shared (nxv8i1 (Bits ?))):$p), (Same $p),
             [nxv16i1]>;

  foreach W = [2, 4, 8] in
  let LaneBytes = !div(W, 2), Pairs = !or(WithMoves, WithFields) in {
    def : LaneMap<"uunpk" # Half, W, "i % 2 ? Zero : " # Lane,
                  [OnVectors<(Unsigned First), W>] #
                      !if(!eq(W, 2), [OnPredicates<(Bits First)>],
                          []<OnPredicates>)>;
    def : LaneMap<"sunpk" # Half, W, "i % 2 ? sign(" # Lane # ") : " # Lane,
                  [OnVectors<(Signed First), W>]>;
  }
}
defm : Unpack<"lo", "i / 2">;
defm : Unpack<"hi", "(n + i) / 2">;
