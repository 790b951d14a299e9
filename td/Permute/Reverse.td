//===- Reverse.td - Reverse a vector, or its elements ------*- tablegen -*-===//

// LLVM reads llvm.aarch64.sve.rev as llvm.vector.reverse.
def : Rule<(int_vector_reverse $n), (I<"REV_ZZ_{T}"> $n), SveTypes>;
def : Rule<(int_vector_reverse $n), (I<"REV_PP_{T}"> $n), Predicates>;
def : Rule<(int_aarch64_sve_rev_b16 $n), (I<"REV_PP_H"> $n), [nxv16i1]>;
def : Rule<(int_aarch64_sve_rev_b32 $n), (I<"REV_PP_S"> $n), [nxv16i1]>;
def : Rule<(int_aarch64_sve_rev_b64 $n), (I<"REV_PP_D"> $n), [nxv16i1]>;

// ... a2 a1 a0
class Reverse<int W, list<OnVectors> Others = []>
    : LaneMap<"rev", W, "n - 1 - i",
              [OnVectors<(int_vector_reverse First), W>,
               OnPredicates<(int_vector_reverse First), W>] # Others>;
def : Reverse<1>;
def : Reverse<2, [OnPredicates<(int_aarch64_sve_rev_b16 First)>]>;
def : Reverse<4, [OnPredicates<(int_aarch64_sve_rev_b32 First)>]>;
def : Reverse<8, [OnPredicates<(int_aarch64_sve_rev_b64 First)>]>;

multiclass MergingReverse<Intrinsic Op, string Inst, list<ValueType> Types> {
  def : Rule<(Op $old, $p, $n), (I<Inst> $old, $p, $n), Types>;
  def : Rule<(Op ?, AllTrue, $n), (I<Inst> Undef, AllTrue, $n), Types>;
}
defm : MergingReverse<int_aarch64_sve_revb, "REVB_ZPmZ_{T}", SveIntsHSD>;
defm : MergingReverse<int_aarch64_sve_revh, "REVH_ZPmZ_{T}", SveIntsSD>;
defm : MergingReverse<int_aarch64_sve_revw, "REVW_ZPmZ_{T}", [nxv2i64]>;
let Requires = [SVE2p1] in
defm : MergingReverse<int_aarch64_sve_revd, "REVD_ZPmZ", SveTypes>;

def : Rule<(int_aarch64_sve_revb ?, ?, $n), (I<"REV{bits}{B}"> $n),
           [v4i16, v8i16, v2i32, v4i32, v1i64, v2i64]>;
def : Rule<(int_aarch64_sve_revh ?, ?, $n), (I<"REV{bits}v{size/2}i16"> $n),
           [v2i32, v4i32, v1i64, v2i64]>;
def : Rule<(int_aarch64_sve_revw ?, ?, $n), (I<"REV64v{size/4}i32"> $n),
           [v1i64, v2i64]>;

// a3 a2 a1 a0 a7 a6 a5 a4 ...: pieces of `Piece` bytes, within each W.
class ReverseWithin<string Name, int Piece, int W, list<OnVectors> Others = []>
    : LaneMap<Name, W, "i ^ (w - 1)",
              [OnVectors<(!cast<Intrinsic>("int_aarch64_sve_" # Name) Ignored,
                          Active, First), !if(!eq(W, 16), 0, W)>] # Others> {
  let LaneBytes = Piece;
  let Cost = !add(OneInstruction, NeedsConstant);
  let OnNeon = !lt(W, 16);
}
foreach W = [2, 4, 8] in
def : ReverseWithin<"revb", 1, W, [OnVectors<(ByteSwap First), W>]>;
def : ReverseWithin<"revh", 2, 4>;
def : ReverseWithin<"revh", 2, 8>;
def : ReverseWithin<"revw", 4, 8>;
def : ReverseWithin<"revd", 8, 16>, Needs<[SVE2p1]>;
