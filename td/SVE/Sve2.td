//===- Sve2.td - SVE2's integer intrinsics -----------------*- tablegen -*-===//
//
// A name that ends in b or t works on the bottom or top half of each lane: the
// even or odd narrow elements.
//
//===----------------------------------------------------------------------===//

let Requires = [SVE2] in {

// Predicated.
defm : AcleFamily<["addp", "smaxp", "sminp", "umaxp", "uminp", "shadd", "uhadd",
                   "srhadd", "urhadd", "sqadd", "uqadd", "suqadd", "usqadd"],
                  "", "_ZPmZ_{T}", 3, SveInts>;
defm : MergingOrNot<["shsub", "uhsub", "sqshl", "uqshl", "srshl", "urshl",
                     "sqrshl", "uqrshl"], SveInts>;
defm : MergingReversed<["shsub", "uhsub", "sqsub", "uqsub"], SveInts>;
foreach Name = ["sqadd", "uqadd"] in
  def : Rule<(Acle<Name>.Op AllTrue, $a, $b), (Acle<Name # "_x">.Op $a, $b),
             SveInts>;
defm : Merging<["sqsub", "uqsub"], SveInts>;
defm : TwinIs<"sqsub", SSubSat>;
defm : TwinIs<"uqsub", USubSat>;
defm : AcleFamily<["sadalp", "uadalp"], "", "_ZPmZ_{T}", 3, SveIntsHSD>;
defm : UnaryFamily<["sqabs", "sqneg"], SveInts>;
defm : UnaryFamily<["urecpe", "ursqrte"], [nxv4i32]>;

// Shifts by an immediate.
foreach Twin = ["", "_u"] in {
  defm : AcleFamily<["sqshl", "uqshl"], Twin, "_ZPmI_{T}", 2, SveInts,
                    [LeftShift]>;
  foreach Sign = ["s", "u"] in
    defm : InOrder<Acle<Sign # "rshl" # Twin>.Op,
                   Named<Sign # "rshr", "_ZPmI_{T}">, 2, SveInts,
                   [ImmFor<"-bits", "-1", "-1">]>;
}
defm : AcleFamily<["sqshlu"], "", "_ZPmI_{T}", 2, SveInts, [LeftShift]>;
defm : AcleFamily<["srshr", "urshr"], "", "_ZPmI_{T}", 2, SveInts,
                  [RightShift]>;
defm : AcleFamily<["sli"], "", "_ZZI_{T}", 2, SveInts, [LeftShift]>;
defm : AcleFamily<["sri", "ssra", "usra", "srsra", "ursra"], "", "_ZZI_{T}", 2,
                  SveInts, [RightShift]>;
defm : AcleFamily<["xar"], "", "_ZZZI_{T}", 2, SveInts, [RightShift]>;

// Unpredicated, within one width.
defm : AcleFamily<["bcax", "bsl", "bsl1n", "bsl2n", "nbsl", "eor3"], "",
                  "_ZZZZ", 3, SveInts>;
defm : AcleFamily<["eorbt", "eortb", "saba", "uaba", "sqrdmlah", "sqrdmlsh"],
                  "", "_ZZZ_{T}", 3, SveInts>;
defm : AcleFamily<["sqdmulh", "sqrdmulh"], "", "_ZZZ_{T}", 2, SveInts>;
defm : AcleFamily<["adclb", "adclt", "sbclb", "sbclt"], "", "_ZZZ_{T}", 3,
                  SveIntsSD>;
defm : AcleFamily<["pmul"], "", "_ZZZ_B", 2, [nxv16i8]>;
defm : AcleFamily<["mul", "sqdmulh", "sqrdmulh"], "_lane", "_ZZZI_{T}", 2,
                  SveIntsHSD, [LaneIndex]>;
defm : AcleFamily<["mla", "mls", "sqrdmlah", "sqrdmlsh"], "_lane", "_ZZZI_{T}",
                  3, SveIntsHSD, [LaneIndex]>;

// Widening.
defvar LongProducts = ["smullb", "smullt", "umullb", "umullt", "sqdmullb",
                       "sqdmullt"];
defvar LongSums = ["smlalb", "smlalt", "smlslb", "smlslt", "umlalb", "umlalt",
                   "umlslb", "umlslt", "sqdmlalb", "sqdmlalt", "sqdmlslb",
                   "sqdmlslt"];
defm : AcleFamily<LongProducts # [
                    "sabdlb", "sabdlt", "uabdlb", "uabdlt", "saddlb", "saddlt",
                    "uaddlb", "uaddlt", "ssublb", "ssublt", "usublb", "usublt",
                    "saddlbt", "ssublbt", "ssubltb", "saddwb", "saddwt",
                    "uaddwb", "uaddwt", "ssubwb", "ssubwt", "usubwb", "usubwt"],
                  "", "_ZZZ_{T}", 2, SveIntsHSD>;
defm : AcleFamily<LongSums # ["sabalb", "sabalt", "uabalb", "uabalt",
                              "sqdmlalbt", "sqdmlslbt"],
                  "", "_ZZZ_{T}", 3, SveIntsHSD>;
defm : AcleFamily<LongProducts, "_lane", "_ZZZI_{T}", 2, SveIntsSD,
                  [HalfLaneIndex]>;
defm : AcleFamily<LongSums, "_lane", "_ZZZI_{T}", 3, SveIntsSD,
                  [HalfLaneIndex]>;
defm : AcleFamily<["sshllb", "sshllt", "ushllb", "ushllt"], "", "_ZZI_{T}", 1,
                  SveIntsHSD, [WideningShift]>;
defm : AcleFamily<["pmullb", "pmullt"], "_pair", "_ZZZ_{L}", 2,
                  [nxv16i8, nxv4i32]>;

// Narrowing. The top forms take the old value first, and keep its even lanes.
foreach Top = [0, 1] in {
  defvar Half = !if(Top, "t", "b");
  foreach Name = ["addhn", "raddhn", "subhn", "rsubhn"] in
    defm : AcleFamily<[Name # Half], "", "_ZZZ_{T}", !add(2, Top), SveIntsBHS>;
  foreach Name = ["sqxtn", "uqxtn", "sqxtun"] in
    defm : AcleFamily<[Name # Half], "", "_ZZ_{T}", !add(1, Top), SveIntsBHS>;
  foreach Name = ["shrn", "rshrn", "sqshrn", "uqshrn", "sqrshrn", "uqrshrn",
                  "sqshrun", "sqrshrun"] in
    defm : AcleFamily<[Name # Half], "", "_ZZI_{T}", !add(1, Top), SveIntsBHS,
                      [RightShift]>;
}

// Complex numbers.
defm : AcleFamily<["cadd", "sqcadd"], "_x", "_ZZI_{T}", 2, SveInts,
                  [OddRotation]>;
defm : AcleFamily<["cmla", "sqrdcmlah"], "_x", "_ZZZ_{T}", 3, SveInts,
                  [AnyRotation]>;
defm : AcleFamily<["cmla", "sqrdcmlah"], "_lane_x", "_ZZZI_{T}", 3,
                  [nxv8i16, nxv4i32], [PairIndex, AnyRotation]>;
defm : AcleFamily<["cdot"], "", "_ZZZ_{T}", 3, SveIntsSD, [AnyRotation]>;
defm : AcleFamily<["cdot"], "_lane", "_ZZZI_{T}", 3, SveIntsSD,
                  [LaneIndex, AnyRotation]>;

// Histograms.
defm : AcleFamily<["histcnt"], "", "_ZPzZZ_{T}", 3, SveIntsSD>;
defm : AcleFamily<["histseg"], "", "_ZZZ", 2, [nxv16i8]>;

} // SVE2

let Requires = [SVE2, SveBitPerm] in
  defm : AcleFamily<["bdep", "bext", "bgrp"], "_x", "_ZZZ_{T}", 2, SveInts>;

let Requires = [SVE2, SveAES] in {
  defm : AcleFamily<["aesd", "aese"], "", "_ZZZ_B", 2, []>;
  defm : AcleFamily<["aesmc", "aesimc"], "", "_ZZ_B", 1, []>;
  defm : AcleFamily<["pmullb", "pmullt"], "_pair", "_ZZZ_Q", 2, [nxv2i64]>;
}

let Requires = [SVE2, SveSHA3] in
  defm : AcleFamily<["rax1"], "", "_ZZZ_D", 2, []>;

let Requires = [SVE2, SveSM4] in
  defm : AcleFamily<["sm4e", "sm4ekey"], "", "_ZZZ_S", 2, []>;
