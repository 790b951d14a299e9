//===- Riffle.td - Names that all patterns share -----------*- tablegen -*-===//
//
// Join lists with #, as in `SveInts # SveFloats`.
//
//===----------------------------------------------------------------------===//

defvar ScalarInts = [i32, i64];
defvar ScalarFloats = [f32, f64];

defvar NeonInts64 = [v8i8, v4i16, v2i32, v1i64];
defvar NeonInts128 = [v16i8, v8i16, v4i32, v2i64];
defvar NeonInts = NeonInts64 # NeonInts128;
// Many instructions lack 64-bit lanes, or the form with only one of them.
defvar NeonIntsBHS = [v8i8, v16i8, v4i16, v8i16, v2i32, v4i32];
defvar NeonIntsBHSD = NeonIntsBHS # [v2i64];
defvar NeonFloats = [v2f32, v4f32, v2f64];
defvar NeonHalves = [v4f16, v8f16];
defvar NeonTypes64 = NeonInts64 # [v4f16, v4bf16, v2f32, v1f64];
defvar NeonTypes128 = NeonInts128 # [v8f16, v8bf16, v4f32, v2f64];
defvar NeonTypes = NeonTypes64 # NeonTypes128;

defvar SveInts = [nxv16i8, nxv8i16, nxv4i32, nxv2i64];
defvar SveIntsBHS = [nxv16i8, nxv8i16, nxv4i32];
defvar SveIntsHSD = [nxv8i16, nxv4i32, nxv2i64];
defvar SveIntsSD = [nxv4i32, nxv2i64];
defvar SvePackedFloats = [nxv8f16, nxv4f32, nxv2f64];
defvar SveUnpackedFloats = [nxv4f16, nxv2f16, nxv2f32];
defvar SveFloats = SvePackedFloats # SveUnpackedFloats;
defvar SveBFloats = [nxv8bf16, nxv4bf16, nxv2bf16];
defvar SvePacked = SveInts # SvePackedFloats # [nxv8bf16];
defvar SveTypes = SveInts # SveFloats # SveBFloats;
defvar Predicates = [nxv16i1, nxv8i1, nxv4i1, nxv2i1];

// Amounts that a shift by an immediate can have.
def LeftShift : ImmFor<"0", "bits-1">;
def RightShift : ImmFor<"1", "bits">;
// A lane within 128 bits.
def LaneIndex : ImmFor<"0", "128/cbits-1">;

// The instruction with an intrinsic's name: Named<"add", "_ZPmZ_{T}">.
class Named<string Name, string Suffix> : I<!toupper(Name) # Suffix>;

// `Op` is `Inst`, with the same operands in the same order: `Count` of any
// value, and then the immediates.
multiclass InOrder<SDPatternOperator Op, I Inst, int Count,
                   list<ValueType> Types, list<ImmFor> Immediates = []> {
  defvar Values = !foreach(Index, !range(Count), "v" # Index);
  defvar Numbers = !foreach(Index, !range(Immediates), "i" # Index);
  def : Rule<!con(!dag(Op, ?, Values), !dag(Op, Immediates, Numbers)),
             !dag(Inst, ?, Values # Numbers), Types>;
}
