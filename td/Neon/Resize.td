//===- Resize.td - Neon's intrinsics that widen or narrow --*- tablegen -*-===//
//
// T is the narrow, 64-bit type. Each instruction has a twin, such as smull2,
// that reads or writes the high half of a register.
//
//===----------------------------------------------------------------------===//

defvar LowToWide = "{V}_v{lanes}i{bits*2}";
defvar HighToWide = "v{lanes*2}i{bits}_v{lanes}i{bits*2}";
def BothHalves : Like<"v{lanes*2}i{bits}">;

// The two sources of a widening instruction: as matched, and as given to it.
class LongSources<dag FromDag, dag ToDag, string SuffixText,
                  list<ValueType> TypeList> {
  dag From = FromDag;
  dag To = ToDag;
  string Suffix = SuffixText;
  list<ValueType> Types = TypeList;
}
defvar HighN = (T (Shared (HighHalf $n)));
defvar LongPairs = [
  LongSources<(Same T:$n, $m), (Same $n, $m), LowToWide, NeonNarrowInts>,
  LongSources<(Same HighN, (Shared (HighHalf $m))), (Same $n, $m), HighToWide,
              NeonNarrowInts>,
  LongSources<(Same HighN, (Splat $x)), (Same $n, (BothHalves (Splat $x))),
              HighToWide, NeonNarrowInts>,
  LongSources<(Same HighN, (Const):$c), (Same $n, (BothHalves (Const $c))),
              HighToWide, NeonNarrowInts>];
defvar LongElements = [
  LongSources<(Same T:$n, ByElement), (Same $n, $m, $i), "{V}_indexed",
              NeonNarrowIntsHS>,
  LongSources<(Same ByElement, T:$n), (Same $n, $m, $i), "{V}_indexed",
              NeonNarrowIntsHS>,
  LongSources<(Same HighN, ByElement), (Same $n, $m, $i),
              "v{lanes*2}i{bits}_indexed", NeonNarrowIntsHS>];

// `Product` is the instruction `Name`, and `Plus` and `Minus` may follow it.
multiclass LongProduct<string Name, string Stem, SDPatternOperator Plus,
                       SDPatternOperator Minus, bit HasBytes> {
  foreach S = LongPairs # LongElements in {
    defvar Types = !if(HasBytes, S.Types, NeonNarrowIntsHS);
    defvar Product = !setdagop(S.From, NeonCall<Name>.Op);
    defvar Summed = !con((Same $sum), S.To);
    def : Rule<Product, !setdagop(S.To, Named<Name, S.Suffix>), Types>;
    def : Rule<(Wide (Plus $sum, Product)),
               !setdagop(Summed, Named<Stem # "al", S.Suffix>), Types>;
    def : Rule<(Wide (Minus $sum, Product)),
               !setdagop(Summed, Named<Stem # "sl", S.Suffix>), Types>;
  }
}
defm : LongProduct<"smull", "sml", Add, Sub, true>;
defm : LongProduct<"umull", "uml", Add, Sub, true>;
defm : LongProduct<"sqdmull", "sqdml", int_aarch64_neon_sqadd,
                   int_aarch64_neon_sqsub, false>;

// The scalar forms. clang writes those on 16 bits as lane 0 of a vector.
defvar WordN = (f32 (Bitcast $n));
defvar DoubledWords = (int_aarch64_neon_sqdmulls_scalar $n, $m);
defvar DoubledElement = (int_aarch64_neon_sqdmulls_scalar $n, WordOfM);
let Requires = [Neon] in {
  def : Rule<DoubledWords,
             (Bitcast (I<"SQDMULLi32"> WordN, (f32 (Bitcast $m))))>;
  def : Rule<DoubledElement,
             (Bitcast (I<"SQDMULLv1i64_indexed"> WordN, $m, $i))>;
  foreach Pair = [["sqadd", "sqdmlal"], ["sqsub", "sqdmlsl"]] in {
    defvar Op = NeonCall<Pair[0]>.Op;
    defvar Sum = (f64 (Bitcast $sum));
    def : Rule<(i64 (Op $sum, DoubledWords)),
               (Bitcast (Named<Pair[1], "i32"> Sum, WordN,
                         (f32 (Bitcast $m))))>;
    def : Rule<(i64 (Op $sum, DoubledElement)),
               (Bitcast (Named<Pair[1], "v1i64_indexed"> Sum, WordN, $m, $i))>;
    defvar Word = (f32 (Bitcast $sum));
    def : Rule<(i32 (Op $sum,
                   (ExtractLane (int_aarch64_neon_sqdmull v4i16:$n, $m), 0))),
               (Bitcast (Named<Pair[1], "i16"> Word, $n, $m))>;
    def : Rule<(i32 (Op $sum,
                   (ExtractLane (int_aarch64_neon_sqdmull T:$n, ByElement),
                    0))),
               (Bitcast (Named<Pair[1], "v1i32_indexed"> Word, $n, $m, $i)),
               [v4i16]>;
  }
}

// Absolute differences.
foreach Sign = ["s", "u"] in {
  foreach S = LongPairs in {
    defvar Difference = (ZExt !setdagop(S.From, NeonCall<Sign # "abd">.Op));
    def : Rule<(Wide Difference),
               !setdagop(S.To, Named<Sign # "abdl", S.Suffix>), S.Types>;
    def : Rule<(Wide (Add $sum, Difference)),
               !setdagop(!con((Same $sum), S.To),
                         Named<Sign # "abal", S.Suffix>),
               S.Types>;
  }

  // Sums of neighbours. Here T may have 128 bits.
  defvar Pairs = (NeonCall<Sign # "addlp">.Op T:$a);
  defvar Suffix = "{V}_v{lanes/2}i{bits*2}";
  def : Rule<Pairs, (Named<Sign # "addlp", Suffix> $a), NeonIntsBHS>;
  def : Rule<(Like<"v{lanes/2}i{bits*2}"> (Add $sum, Pairs)),
             (Named<Sign # "adalp", Suffix> $sum, $a), NeonIntsBHS>;
}

// Polynomials.
def : Rule<(int_aarch64_neon_pmull v8i8:$n, $m), (I<"PMULLv8i8"> $n, $m)>;
def : Rule<(int_aarch64_neon_pmull HighN, (Shared (HighHalf $m))),
           (I<"PMULLv16i8"> $n, $m), [v8i8]>;
let Requires = [AES] in {
  def : Rule<(int_aarch64_neon_pmull64 $n, $m),
             (I<"PMULLv1i64"> (f64 (Bitcast $n)), (f64 (Bitcast $m)))>;
  def : Rule<(int_aarch64_neon_pmull64 (Shared (ExtractLane $n, 0)),
                                       (Shared (ExtractLane $m, 0))),
             (I<"PMULLv1i64"> $n, $m)>;
  def : Rule<(int_aarch64_neon_pmull64 (Shared (ExtractLane $n, 1)),
                                       (Shared (ExtractLane $m, 1))),
             (I<"PMULLv2i64"> $n, $m)>;
}

// Narrowing, into the low half or above $low.
multiclass Narrows<string Name, dag From, dag To, string Low, string High> {
  defvar Call = (T !setdagop(From, NeonCall<Name>.Op));
  def : Rule<Call, !setdagop(To, Named<Name, Low>), NeonNarrowInts>;
  def : Rule<(BothHalves (Concat $low, Call)),
             !setdagop(!con((Same $low), To), Named<Name, High>),
             NeonNarrowInts>;
}
foreach Name = ["addhn", "raddhn", "subhn", "rsubhn"] in
  defm : Narrows<Name, (Same $a, $b), (Same $a, $b), "v{lanes}i{bits*2}_{V}",
                 "v{lanes}i{bits*2}_v{lanes*2}i{bits}">;
foreach Name = ["sqxtn", "uqxtn", "sqxtun"] in {
  defm : Narrows<Name, (Same $a), (Same $a), "{V}", "v{lanes*2}i{bits}">;
  def : Rule<(i32 (NeonCall<"scalar_" # Name>.Op i64:$a)),
             (Bitcast (Named<Name, "v1i32"> (f64 (Bitcast $a))))>;
}
defvar SaturatingNarrowShifts = ["sqshrn", "uqshrn", "sqrshrn", "uqrshrn",
                                 "sqshrun", "sqrshrun"];
foreach Name = ["rshrn"] # SaturatingNarrowShifts in
  defm : Narrows<Name, (Same $a, RightShift:$i), (Same $a, $i), "{V}_shift",
                 "v{lanes*2}i{bits}_shift">;
foreach Name = SaturatingNarrowShifts in
  def : Rule<(i32 (NeonCall<Name>.Op $a, Imm<1, 32>:$i)),
             (Bitcast (Named<Name, "s"> (f64 (Bitcast $a)), $i))>,
                   Needs<[Neon]>;
