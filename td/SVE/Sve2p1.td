//===- Sve2p1.td - SVE2.1's arithmetic on single vectors ---*- tablegen -*-===//
//
// Its permutes are in td/Permute. Predicates as counters, and the operations on
// several vectors that use them, are not supported.
//
//===----------------------------------------------------------------------===//

let Requires = [SVE2p1] in {
  defm : AcleFamily<["sclamp", "uclamp"], "", "_ZZZ_{T}", 3, SveInts>;
  defm : AcleFamily<["fclamp"], "", "_ZZZ_{T}", 3, SvePackedFloats>;

  // Pairs of 16-bit products.
  defm : AcleFamily<["sdot", "udot"], "_x2", "_ZZZ_HtoS", 3, [nxv4i32]>;
  defm : AcleFamily<["sdot", "udot"], "_lane_x2", "_ZZZI_HtoS", 3, [nxv4i32],
                    [LaneIndex]>;
  defm : AcleFamily<["fdot"], "_x2", "_ZZZ_S", 3, [nxv4f32]>;
  defm : AcleFamily<["fdot"], "_lane_x2", "_ZZZI_S", 3, [nxv4f32], [LaneIndex]>;
  defm : AcleFamily<["bfmlslb", "bfmlslt"], "", "_ZZZ_S", 3, []>;
  defm : AcleFamily<["bfmlslb", "bfmlslt"], "_lane", "_ZZZI_S", 3, [],
                    [Imm<0, 7>]>;

  // Reductions over the quadwords, to a Neon vector.
  foreach Name = ["addqv", "andqv", "orqv", "eorqv", "smaxqv", "sminqv",
                  "umaxqv", "uminqv"] in
    def : Rule<(Acle<Name>.Op $p, T:$a), (Named<Name, "_VPZ_{T}"> $p, $a),
               SveInts>;
  foreach Name = ["faddqv", "fmaxqv", "fminqv", "fmaxnmqv", "fminnmqv"] in
    def : Rule<(Acle<Name>.Op $p, T:$a), (Named<Name, "_{T}"> $p, $a),
               SvePackedFloats>;
}

// Arithmetic on bfloats.
let Requires = [SveB16B16] in {
  foreach Name = ["fadd", "fsub", "fmul", "fmax", "fmin", "fmaxnm", "fminnm"] in
    foreach Twin = ["", "_u"] in
      defm : InOrder<Acle<Name # Twin>.Op, Named<"b" # Name, "_ZPmZZ">, 3,
                     [nxv8bf16]>;
  foreach Name = ["fmla", "fmls"] in {
    foreach Twin = ["", "_u"] in
      defm : InOrder<Acle<Name # Twin>.Op, Named<"b" # Name, "_ZPmZZ">, 4,
                     [nxv8bf16]>;
    defm : InOrder<Acle<Name # "_lane">.Op, Named<"b" # Name, "_ZZZI">, 3,
                   [nxv8bf16], [LaneIndex]>;
  }
  defm : InOrder<int_aarch64_sve_fmul_lane, I<"BFMUL_ZZZI">, 2, [nxv8bf16],
                 [LaneIndex]>;
  defm : InOrder<int_aarch64_sve_fclamp, I<"BFCLAMP_ZZZ">, 3, [nxv8bf16]>;
}
