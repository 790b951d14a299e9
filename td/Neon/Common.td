//===- Common.td - Shapes of Neon's intrinsics -------------*- tablegen -*-===//

// NeonCall<"sqadd">.Op is llvm.aarch64.neon.sqadd.
class NeonCall<string Name> {
  Intrinsic Op = !cast<Intrinsic>("int_aarch64_neon_" # Name);
}

// Each intrinsic is the instruction `NAME # Suffix`, on `Count` operands of any
// value and then the immediates.
multiclass NeonFamily<list<string> Names, string Suffix, int Count,
                      list<ValueType> Types, list<ImmFor> Immediates = []> {
  foreach Name = Names in
    defm : InOrder<NeonCall<Name>.Op, Named<Name, Suffix>, Count, Types,
                   Immediates>;
}

// The float that has the register of a scalar integer T.
def InVector : Like<"f{bits}">;

// The same for scalar integers, which go to a vector register and back.
multiclass NeonScalarFamily<list<string> Names, string Suffix, int Count,
                            list<ValueType> Types,
                            list<ImmFor> Immediates = [],
                            list<Feature> Features = [Neon]> {
  defvar Values = !foreach(Index, !range(Count), "v" # Index);
  defvar Numbers = !foreach(Index, !range(Immediates), "i" # Index);
  defvar Moved = !foreach(Name, Values,
                          (InVector !dag(Bitcast, ?, [Name])));
  foreach Name = Names in {
    defvar Op = NeonCall<Name>.Op;
    defvar Inst = Named<Name, Suffix>;
    def : Rule<!con(!dag(Op, ?, Values), !dag(Op, Immediates, Numbers)),
               (Bitcast !con(!dag(Inst, Moved, ?), !dag(Inst, ?, Numbers))),
               Types>, Needs<Features>;
  }
}

// Lane $i of $m in every lane.
defvar ByElement = (Shared (SplatLane $m, LaneIndex:$i));

// The same for a group of lanes that has so many bits.
class LaneGroup<string Bits> : Matcher<"matchLaneGroup", 2, Bits>;
defvar ByWord = (LaneGroup<"32"> $m, Imm<0, 3>:$i);

// The scalar in 32-bit lane $i of $m.
def HasWords : Matcher<"matchLaneBits", 0, "32">;
defvar WordOfM = (Shared (ExtractLane HasWords:$m, $i));

// The 64-bit vectors that can be widened, and those with products by element.
defvar NeonNarrowInts = [v8i8, v4i16, v2i32];
defvar NeonNarrowIntsHS = [v4i16, v2i32];
defvar NeonIntsHS = [v4i16, v8i16, v2i32, v4i32];

// How MC names a list of so many registers.
defvar NeonListNames = ["", "One", "Two", "Three", "Four"];
