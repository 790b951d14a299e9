//===- Float.td - Floating point of SVE's intrinsics -------*- tablegen -*-===//

defm : MergingOrNot<["fadd", "fsub", "fmul", "fdiv", "fabd", "fmulx", "fmax",
                     "fmin", "fmaxnm", "fminnm"], SveFloats>;
defm : MergingReversed<["fsub", "fdiv"], SveFloats>;
defm : AcleFamily<["fscale"], "", "_ZPmZ_{E}", 3, SveFloats>;

// Inactive lanes raise no exception, so only a full predicate can be dropped.
foreach Name = ["fadd", "fsub", "fmul"] in
  def : Rule<(Acle<Name # "_u">.Op AllTrue, $a, $b),
             (Named<Name, "_ZZZ_{T}"> $a, $b), SvePackedFloats>, Prefer<-1>;

// The bits of 0.0, 0.5, 1.0 and 2.0.
class SmallFloats<list<ValueType> TypeList, list<int> BitList> {
  list<ValueType> Types = TypeList;
  list<int> Bits = BitList;
}
defvar SmallFloatTable = [
  SmallFloats<[nxv8f16], [0, 0x3800, 0x3c00, 0x4000]>,
  SmallFloats<[nxv4f32], [0, 0x3f000000, 0x3f800000, 0x40000000]>,
  SmallFloats<[nxv2f64], [0, 0x3fe0000000000000, 0x3ff0000000000000,
                          0x4000000000000000]>];

// The instruction's one bit chooses between two of those. `Reversed` takes the
// constant as its first operand.
multiclass TakesSmallFloats<string Name, list<int> Choices,
                            string Reversed = Name> {
  foreach Row = SmallFloatTable in
    foreach Bit = [0, 1] in {
      defvar Bits = Row.Bits[Choices[Bit]];
      defvar Twin = Acle<Name # "_u">.Op;
      def : Rule<(Twin $p, $a, Bits), (Named<Name, "_ZPmI_{E}"> $p, $a, Bit),
                 Row.Types>;
      def : Rule<(Twin $p, Bits, $a),
                 (Named<Reversed, "_ZPmI_{E}"> $p, $a, Bit), Row.Types>;
      foreach Merged = !if(!eq(Name, Reversed), [Name], [Name, Reversed]) in {
        defvar Inst = (Named<Merged, "_ZPmI_{E}"> $p, $a, Bit);
        def : Rule<(Acle<Merged>.Op $p, $a, Bits), Inst, Row.Types>;
        def : Rule<(Acle<Merged>.Op $p, ZeroedA, Bits), (ZeroInactive Inst),
                   Row.Types>;
      }
    }
}
defm : TakesSmallFloats<"fadd", [1, 2]>;
defm : TakesSmallFloats<"fsub", [1, 2], "fsubr">;
defm : TakesSmallFloats<"fmul", [1, 3]>;
foreach Name = ["fmax", "fmin", "fmaxnm", "fminnm"] in
  defm : TakesSmallFloats<Name, [0, 2]>;

// Fused multiply and add.
defm : AcleFamily<["fmla", "fmls", "fnmla", "fnmls", "fmad", "fmsb", "fnmad",
                   "fnmsb"], "", "_ZPmZZ_{E}", 4, SveFloats>;
foreach Name = ["fmla", "fmls", "fnmla", "fnmls"] in
  foreach From = [(Acle<Name # "_u">.Op $p, $c, $a, $b),
                  (Acle<Name>.Op AllTrue:$p, $c, $a, $b)] in
    def : Rule<From, (AnyInactive (Named<Name, "_ZPmZZ_{E}"> $p, $c, $a, $b)),
               SveFloats>;
defm : AcleFamily<["fmla", "fmls"], "_lane", "_ZZZI_{T}", 3, SvePackedFloats,
                  [LaneIndex]>;
defm : AcleFamily<["fmul"], "_lane", "_ZZZI_{T}", 2, SvePackedFloats,
                  [LaneIndex]>;

defm : UnaryFamily<["fabs", "fneg", "fsqrt", "frecpx", "frinta", "frinti",
                    "frintm", "frintn", "frintp", "frintx", "frintz"],
                   SveFloats>;

// Estimates, and steps of series.
defm : AcleFamily<["frecpe", "frsqrte", "fexpa"], "_x", "_ZZ_{T}", 1,
                  SvePackedFloats>;
defm : AcleFamily<["frecps", "frsqrts", "ftsmul", "ftssel"], "_x", "_ZZZ_{T}",
                  2, SvePackedFloats>;
defm : AcleFamily<["ftmad"], "_x", "_ZZI_{T}", 2, SvePackedFloats, [Imm<0, 7>]>;

// Complex numbers.
defm : AcleFamily<["fcadd"], "", "_ZPmZ_{T}", 3, SvePackedFloats,
                  [OddRotation]>;
defm : AcleFamily<["fcmla"], "", "_ZPmZZ_{T}", 4, SvePackedFloats,
                  [AnyRotation]>;
defm : AcleFamily<["fcmla"], "_lane", "_ZZZI_{T}", 3, [nxv8f16, nxv4f32],
                  [PairIndex, AnyRotation]>;

// Matrices.
let Requires = [F32MM] in
  defm : AcleFamily<["fmmla"], "", "_ZZZ_S", 3, [nxv4f32]>;
let Requires = [F64MM] in
  defm : AcleFamily<["fmmla"], "", "_ZZZ_D", 3, [nxv2f64]>;

let Requires = [BF16] in {
  defm : AcleFamily<["bfdot", "bfmlalb", "bfmlalt"], "", "_ZZZ", 3, []>;
  defm : AcleFamily<["bfmmla"], "", "_ZZZ_HtoS", 3, []>;
  defm : AcleFamily<["bfdot"], "_lane_v2", "_ZZI", 3, [], [Imm<0, 3>]>;
  defm : AcleFamily<["bfmlalb", "bfmlalt"], "_lane_v2", "_ZZZI", 3, [],
                    [Imm<0, 7>]>;
  defm : MergingUnary<int_aarch64_sve_fcvt_bf16f32_v2, I<"BFCVT_ZPmZ">, []>;
  defm : InOrder<int_aarch64_sve_fcvtnt_bf16f32_v2, I<"BFCVTNT_ZPmZ">, 3, []>;
}

// Conversions name their types, result first, unless both have one width.
class SizeLetter<string Type> {
  string Letter = !cond(!eq(!substr(Type, 1), "16") : "H",
                        !eq(!substr(Type, 1), "32") : "S", true : "D");
}
multiclass Converts<string Name, list<string> Pairs, bit KeepsHalves = false> {
  foreach Pair = Pairs in {
    defvar Op = Acle<Name # "_" # Pair>.Op;
    defvar Inst = Named<Name, "_ZPmZ_" # SizeLetter<!substr(Pair, 3)>.Letter #
                              "to" # SizeLetter<!substr(Pair, 0, 3)>.Letter>;
    if KeepsHalves then
      defm : InOrder<Op, Inst, 3, []>;
    else
      defm : MergingUnary<Op, Inst, []>;
  }
}

defm : Converts<"fcvt", ["f16f32", "f16f64", "f32f16", "f32f64", "f64f16",
                         "f64f32"]>;
foreach Name = ["fcvtzs", "fcvtzu"] in {
  defm : MergingUnary<Acle<Name>.Op, Named<Name, "_ZPmZ_{T}to{T}">, SveIntsHSD>;
  defm : Converts<Name, ["i32f16", "i32f64", "i64f16", "i64f32"]>;
}
foreach Name = ["scvtf", "ucvtf"] in {
  defm : MergingUnary<Acle<Name>.Op, Named<Name, "_ZPmZ_{T}to{T}">,
                      SvePackedFloats>;
  defm : Converts<Name, ["f16i32", "f16i64", "f32i64", "f64i32"]>;
}

let Requires = [SVE2] in {
  defm : Converts<"fcvtlt", ["f32f16", "f64f32"]>;
  defm : Converts<"fcvtx", ["f32f64"]>;
  defm : Converts<"fcvtnt", ["f16f32", "f32f64"], true>;
  defm : Converts<"fcvtxnt", ["f32f64"], true>;
  defm : UnaryFamily<["flogb"], SveIntsHSD>;

  defm : AcleFamily<["faddp", "fmaxp", "fminp", "fmaxnmp", "fminnmp"], "",
                    "_ZPmZZ_{T}", 3, SvePackedFloats>;
  defvar Long = ["fmlalb", "fmlalt", "fmlslb", "fmlslt"];
  defm : AcleFamily<Long, "", "_ZZZ_SHH", 3, [nxv4f32]>;
  defm : AcleFamily<Long, "_lane", "_ZZZI_SHH", 3, [nxv4f32], [HalfLaneIndex]>;
}
