//===- SveMemory.td - SVE loads, stores and gathers --------*- tablegen -*-===//

// A base, and an offset that counts units of `Bytes` times vscale. It is from
// -8 to 7 for ld1 and st1, and from -256 to 255 for ldr and str.
class UnitsAway<string Bytes> : Matcher<"matchUnitsAway", 2, Bytes>;
class RegistersAway<int Bytes> : Matcher<"matchRegistersAway", 2, "" # Bytes>;

// A whole register needs no predicate, but for an index or strict alignment.
defvar WholeZ = RegistersAway<16>;
defvar WholeP = RegistersAway<2>;
let Excludes = [StrictAlign], Priority = 2 in {
  def : Rule<(Load (WholeZ $base, $i)), (I<"LDR_ZXI"> $base, $i), SvePacked>;
  def : Rule<(Store T:$v, (WholeZ $base, $i)), (I<"STR_ZXI"> $v, $base, $i),
             SvePacked>;
}
let Excludes = [StrictAlign] in {
  def : Rule<(Load $base), (I<"LDR_ZXI"> $base, 0), SvePacked>;
  def : Rule<(Store T:$v, $base), (I<"STR_ZXI"> $v, $base, 0), SvePacked>;
}
def : Rule<(Load (ElementsAway $base, $index)),
           (I<"LD1{M}"> AllTrue, $base, $index), SvePacked>;
def : Rule<(Store T:$v, (ElementsAway $base, $index)),
           (I<"ST1{M}"> $v, AllTrue, $base, $index), SvePacked>;
let Requires = [StrictAlign] in {
  def : Rule<(Load $address), (MaskedLoad AllTrue, $address, N<"bits">),
             SvePacked>;
  def : Rule<(Store T:$v, $address),
             (MaskedStore $v, AllTrue, $address, N<"bits">), SvePacked>;
}
// Any register is as many bytes.
let Excludes = [StrictAlign], Priority = -2 in {
  defvar AllBytes = (nxv16i1 (Const -1));
  defvar Types = !tail(SvePacked);
  def : Rule<(Load (Add $base, $index)), (I<"LD1B"> AllBytes, $base, $index),
             Types>;
  def : Rule<(Store T:$v, (Add $base, $index)),
             (I<"ST1B"> $v, AllBytes, $base, $index), Types>;
}

def : Rule<(Load (WholeP $base, $i)), (I<"LDR_PXI"> $base, $i), [nxv16i1]>;
def : Rule<(Load $base), (I<"LDR_PXI"> $base, 0), [nxv16i1]>;
def : Rule<(Store T:$v, (WholeP $base, $i)), (I<"STR_PXI"> $v, $base, $i),
           [nxv16i1]>;
def : Rule<(Store T:$v, $base), (I<"STR_PXI"> $v, $base, 0), [nxv16i1]>;

// `Data` holds what a store stores. The predicate's type gives the container.
multiclass MaskedAccess<Operation Op, string Mnemonic, LaneAccess A, dag Data> {
  defvar Stem = Mnemonic # A.Letters # A.Widening;
  defvar From = !con(!setdagop(Data, Op), (Op (A.Predicate $p)));
  defvar Bits = !mul(A.Bytes, 8);
  defvar Near = UnitsAway<"" # !mul(A.Lanes, A.Bytes)>;
  defvar Immediate = I<Stem # "_IMM">;
  defvar Index = I<Stem>;
  def : Rule<!con(From, (Op $base, Bits)),
             !con(!setdagop(Data, Immediate), (Immediate $p, $base, 0))>;
  def : Rule<!con(From, (Op (Near $base, $i), Bits)),
             !con(!setdagop(Data, Immediate), (Immediate $p, $base, $i))>,
        Prefer<1>;
  def : Rule<!con(From, (Op (ElementsOf<A.Log> $base, $index), Bits)),
             !con(!setdagop(Data, Index), (Index $p, $base, $index))>;
}

multiclass ScatteredAccess<Operation Op, string Mnemonic, LaneAccess A,
                           dag Data> {
  defvar Stem = Mnemonic # A.Letters # A.Widening;
  defvar From = !con(!setdagop(Data, Op), (Op (A.Predicate $p)));
  defvar Bits = !mul(A.Bytes, 8);
  defvar Is64 = !eq(A.Container, "D");
  foreach Mode = !range(!if(A.Log, 6, 3)) in {
    defvar Kind = !if(!lt(Mode, 3), Mode, !sub(Mode, 3));
    defvar Inst = I<Stem # ["", "_SXTW", "_UXTW"][Kind] #
                    !if(!lt(Mode, 3), "", "_SCALED")>;
    if !or(Is64, !ne(Kind, 0)) then
      def : Rule<!con(From, (Op $base, $offsets, Bits, Mode)),
                 !con(!setdagop(Data, Inst), (Inst $p, $base, $offsets))>;
  }
  defvar Near = Imm<0, !mul(31, A.Bytes), A.Bytes>;
  defvar Immediate = I<Stem # "_IMM">;
  if Is64 then
    def : Rule<!con(From, (Op Near:$i, $pointers, Bits, 0)),
               !con(!setdagop(Data, Immediate), (Immediate $p, $pointers, $i))>;
}

foreach LaneLog = 0...3 in
  foreach A = LaneAccesses<LaneLog>.All in {
    defm : MaskedAccess<!if(A.IsSigned, MaskedLoadSigned, MaskedLoad), "LD1", A,
                        (Same)>;
    if !not(A.IsSigned) then
      defm : MaskedAccess<MaskedStore, "ST1", A, (Same $v)>;
    if !ge(LaneLog, 2) then {
      defm : ScatteredAccess<!if(A.IsSigned, GatherSigned, Gather), "GLD1", A,
                             (Same)>;
      if !not(A.IsSigned) then
        defm : ScatteredAccess<Scatter, "SST1", A, (Same $v)>;
    }
  }

// Loading and splatting at once. `Op` reads `Bytes` bytes.
multiclass SplatLoad<Operation Op, int Bytes, string Name,
                     list<ValueType> Types> {
  defvar Near = Imm<0, !mul(63, Bytes), Bytes>;
  defvar Inst = I<"LD1R" # Name # "_IMM">;
  def : Rule<(Splat (Op $base)), (Inst AllTrue, $base, 0), Types>;
  def : Rule<(Splat (Op (Shared (Add $base, Near:$i)))),
             (Inst AllTrue, $base, $i),
             Types>;
}
defm : SplatLoad<Load8, 1, "B", [nxv16i8]>;
defm : SplatLoad<Load8, 1, "B_{T}", [nxv8i16, nxv4i32]>;
defm : SplatLoad<Load16, 2, "H", [nxv8i16]>;
defm : SplatLoad<Load16, 2, "H_S", [nxv4i32]>;
defm : SplatLoad<Load, 2, "H", [nxv8f16, nxv8bf16]>;
defm : SplatLoad<Load, 2, "H_{T}", [nxv4f16, nxv2f16, nxv4bf16, nxv2bf16]>;
defm : SplatLoad<Load, 4, "W", [nxv4i32, nxv4f32]>;
defm : SplatLoad<Load, 4, "W_D", [nxv2f32]>;
defm : SplatLoad<Load, 8, "D", [nxv2i64, nxv2f64]>;
