//===- NeonLanes.td - Single lanes, and Neon selects -------*- tablegen -*-===//
//
// The low 128 bits of an SVE register are a Neon register, so the same
// instructions read its first lanes.
//
//===----------------------------------------------------------------------===//

defvar NeonFloatLanes = [v4f16, v8f16, v4bf16, v8bf16, v2f32, v4f32, v2f64];
defvar NeonSeveralLanes = NeonIntsBHSD # NeonFloatLanes;

def : Rule<(Select $k, $t, $f), (I<"BSL{B}"> $k, $t, $f), NeonTypes>;
def : Rule<(Select $k, $t, 0), (I<"AND{B}"> $k, $t), NeonTypes>;
def : Rule<(Select $k, 0, $f), (I<"BIC{B}"> $f, $k), NeonTypes>;
def : Rule<(Select $k, -1, $f), (I<"ORR{B}"> $k, $f), NeonTypes>;
def : Rule<(Select (Shared (Xor $k, -1)), $t, $f), (Select $k, $f, $t),
           NeonTypes>;
def : Form<(I<"BSL{V}"> $k, $t, $f), (I<"BIT{V}"> $f, $t, $k), [v8i8, v16i8]>;
def : Form<(I<"BSL{V}"> $k, $t, $f), (I<"BIF{V}"> $t, $f, $k), [v8i8, v16i8]>;

def : Rule<(Concat $low, $high), (I<"ZIP1v2i64"> $low, $high)>;
// Writing a D register clears the rest.
def : Rule<(Concat $low, 0), (I<"FMOVDr"> $low)>;
def : Rule<(int_aarch64_sve_zip1 $low, 0), (I<"FMOVDr"> $low), [v2i64]>;
def : Rule<(HighHalf $n), (I<"DUPi64"> $n, 1)>, Needs<[Neon]>;

// Between the general registers and the vector registers.
let Requires = [FP] in {
  defvar Vectors = NeonTypes # SveTypes;
  def : Rule<(T (Bitcast i32:$x)), (I<"FMOVWSr"> $x), Vectors>;
  def : Rule<(T (Bitcast i64:$x)), (I<"FMOVXDr"> $x), Vectors>;
  def : Rule<(i32 (Bitcast T:$n)), (I<"FMOVSWr"> $n), Vectors>;
  def : Rule<(i64 (Bitcast T:$n)), (I<"FMOVDXr"> $n), Vectors>;
  def : Rule<(T (Bitcast (i32 (Load $address)))),
             (Bitcast (f32 (Load $address))),
             Vectors>;
  def : Rule<(T (Bitcast (i64 (Load $address)))),
             (Bitcast (f64 (Load $address))),
             Vectors>;
  def : Rule<(T (Bitcast (Load16 $address))), (Bitcast (f16 (Load $address))),
             Vectors>;
  def : Rule<(T (Bitcast (Load8 $address))), (I<"LDRBui"> $address, 0),
             Vectors>;
}

def : Rule<(Splat $x), (I<"DUP{I}gpr"> $x), NeonIntsBHSD>;
def : Rule<(Splat $x), (I<"DUP{I}lane"> $x, 0), NeonFloatLanes>;
def : Rule<(Splat $x), (Bitcast $x), [v1i64, v1f64]>;
def : Rule<(SplatLane $n, LaneIndex:$i), (I<"DUP{I}lane"> $n, $i),
           NeonSeveralLanes>;
def : Rule<(SplatLane $n, 0), (Same $n), [v1i64, v1f64]>;
def : Rule<(T (Splat (ExtractLane T:$n, $i))), (I<"DUP{I}lane"> $n, $i),
           NeonSeveralLanes>;

def : Rule<(InsertLane $n, $x, $i), (I<"INSvi{bits}gpr"> $n, $i, $x), NeonInts>;
def : Rule<(InsertLane $n, $x, $i), (I<"INSvi{bits}lane"> $n, $i, $x, 0),
           NeonFloatLanes # [v1f64]>;
def : Rule<(InsertLane T:$n, (Shared (ExtractLane T:$m, $j)), $i),
           (I<"INSvi{bits}lane"> $n, $i, $m, $j), NeonTypes>;

// One lane to and from memory.
multiclass LaneAccessRules<Operation Reader, Operation Writer,
                           list<ValueType> Types> {
  def : Rule<(Splat (Reader $address)), (I<"LD1Rv{A}"> $address), Types>;
  def : Rule<(InsertLane $n, (Reader $address), $i),
             (I<"LD1i{bits}"> $n, $i, $address), Types>;
  def : Rule<(Writer (ExtractLane T:$n, Imm<1, 15>:$i), $address),
             (I<"ST1i{bits}"> $n, $i, $address), Types>;
}
defm : LaneAccessRules<Load8, Store8, [v8i8, v16i8]>;
defm : LaneAccessRules<Load16, Store16, [v4i16, v8i16]>;
defm : LaneAccessRules<Load, Store, [v2i32, v4i32, v2i64] # NeonFloatLanes>;

defvar WordLanes = [v2i32, v4i32, nxv4i32];
defvar DoublewordLanes = [v1i64, v2i64, nxv2i64];
def : Rule<(Store (ExtractLane T:$n, 0), $address),
           (Store (f32 (Bitcast $n)), $address), WordLanes>;
def : Rule<(Store (ExtractLane T:$n, 0), $address),
           (Store (f64 (Bitcast $n)), $address), DoublewordLanes>;
def : Rule<(Store16 (ExtractLane T:$n, 0), $address),
           (Store (f16 (Bitcast $n)), $address),
           [v4i16, v8i16, nxv8i16] # WordLanes>;
def : Rule<(Store8 (ExtractLane T:$n, 0), $address),
           (I<"STRBui"> $n, $address, 0), NeonInts # SveInts>;

// Integers come out zero-extended.
def : Rule<(ExtractLane T:$n, 0), (I<"FMOVSWr"> $n), WordLanes>;
def : Rule<(ExtractLane T:$n, 0), (I<"FMOVDXr"> $n), DoublewordLanes>;
def : Rule<(ExtractLane T:$n, 0), (Same $n),
           NeonFloatLanes # [v1f64] # SveFloats # SveBFloats>;
let Requires = [Neon] in {
  def : Rule<(ExtractLane T:$n, $i), (I<"UMOVvi{bits}"> $n, $i),
             NeonInts # SveInts>;
  def : Rule<(ExtractLane T:$n, $i), (I<"DUPi{cbits}"> $n, $i),
             NeonFloatLanes # SveFloats # SveBFloats>;
  defvar Small = [v8i8, v16i8, nxv16i8, v4i16, v8i16, nxv8i16];
  defvar Extracted = (ExtractLane T:$n, $i);
  def : Rule<(i32 (SExtInReg Extracted, N<"bits">)),
             (I<"SMOVvi{bits}to32"> $n, $i), Small>;
  def : Rule<(i64 (SExtInReg (Bitcast Extracted), N<"bits">)),
             (I<"SMOVvi{bits}to64"> $n, $i), Small>;
  def : Rule<(i64 (SExt Extracted)), (I<"SMOVvi32to64"> $n, $i), WordLanes>;
}
let Excludes = [Neon] in {
  def : Rule<(ExtractLane T:$n, $i),
             (I<"LASTB_RPZ_{T}"> AllTrue, (T (SplatLane $n, $i))),
             SveInts>;
  def : Rule<(ExtractLane T:$n, $i), (I<"DUP_ZZI_{T}"> $n, $i),
             SveFloats # SveBFloats>;
}
