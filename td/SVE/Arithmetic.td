//===- Integer.td - Integer arithmetic of SVE's intrinsics -*- tablegen -*-===//
//
// An intrinsic with a predicate keeps its first operand in inactive lanes. Its
// _u twin leaves them undefined, so it may drop the predicate or commute.
//
//===----------------------------------------------------------------------===//

// With all lanes active, a merging intrinsic is its twin.
multiclass Merging<list<string> Names, list<ValueType> Types,
                   string Suffix = "_ZPmZ_{E}"> {
  defm : AcleFamily<Names, "", Suffix, 3, Types>;
  foreach Name = Names in
    def : Rule<(Acle<Name>.Op AllTrue:$p, $a, $b),
               (Acle<Name # "_u">.Op $p, $a, $b), Types>;
}

multiclass MergingOrNot<list<string> Names, list<ValueType> Types> {
  defm : Merging<Names, Types>;
  foreach Name = Names in
    def : Rule<(Acle<Name # "_u">.Op $p, $a, $b),
               (AnyInactive (Named<Name, "_ZPmZ_{E}"> $p, $a, $b)), Types>;
  // A select that fills the undefined lanes asks for the merging intrinsic.
  foreach Name = Names in
    def : Rule<(Select $p, (Acle<Name # "_u">.Op $p, $a, $b), $a),
               (Acle<Name>.Op $p, $a, $b), Types>;
}

// `name # "r"` has its operands the other way round.
multiclass MergingReversed<list<string> Names, list<ValueType> Types> {
  foreach Name = Names in {
    defm : AcleFamily<[Name # "r"], "", "_ZPmZ_{E}", 3, Types>;
    def : Rule<(Acle<Name # "r">.Op AllTrue:$p, $a, $b),
               (Acle<Name # "_u">.Op $p, $b, $a), Types>;
  }
}

// The twin is an operation that needs no predicate.
multiclass TwinIs<string Name, Operation Op> {
  def : Rule<(Acle<Name # "_u">.Op ?, $a, $b), (Op $a, $b), SveInts>;
}

// The same, only if one operand is such an immediate.
multiclass TwinTakes<string Name, ImmFor Range, list<ValueType> Types> {
  defvar Op = Acle<Name # "_u">.Op;
  def : Rule<(Op ?, $a, Range:$i), (Named<Name, "_ZI_{T}"> $a, $i), Types>;
  def : Rule<(Op ?, Range:$i, $a), (Named<Name, "_ZI_{T}"> $a, $i), Types>;
}

defm : Merging<["add", "sub", "and", "orr", "eor", "bic"], SveInts>;
defm : TwinIs<"add", Add>;
defm : TwinIs<"sub", Sub>;
defm : TwinIs<"and", And>;
defm : TwinIs<"orr", Or>;
defm : TwinIs<"eor", Xor>;
def : Rule<(int_aarch64_sve_bic_u ?, $a, $b), (I<"BIC_ZZZ"> $a, $b), SveInts>;

defm : MergingOrNot<["mul", "smulh", "umulh", "smax", "smin", "umax", "umin",
                     "sabd", "uabd"], SveInts>;
defm : MergingOrNot<["sdiv", "udiv"], SveIntsSD>;
defm : MergingReversed<["sub"], SveInts>;
defm : MergingReversed<["sdiv", "udiv"], SveIntsSD>;

foreach Name = ["mul", "smax", "smin"] in
  defm : TwinTakes<Name, Imm<-128, 127>, SveInts>;
foreach Name = ["umax", "umin"] in
  defm : TwinTakes<Name, UImm<0, 255>, SveInts>;
foreach Name = ["mul", "smulh", "umulh"] in
  def : Rule<(Acle<Name # "_u">.Op ?, $a, $b),
             (Named<Name, "_ZZZ_{T}"> $a, $b), SveInts>, Needs<[SVE2]>;

// Multiply and add.
defm : AcleFamily<["mla", "mls", "mad", "msb"], "", "_ZPmZZ_{T}", 4, SveInts>;
foreach Name = ["mla", "mls"] in
  def : Rule<(Acle<Name # "_u">.Op $p, $c, $a, $b),
             (AnyInactive (Named<Name, "_ZPmZZ_{T}"> $p, $c, $a, $b)), SveInts>;
foreach Pair = [["Add", "mla"], ["Sub", "mls"]] in
  def : Rule<(!cast<Operation>(Pair[0]) $c, (int_aarch64_sve_mul_u $p, $a, $b)),
             (Acle<Pair[1] # "_u">.Op $p, $c, $a, $b), SveInts>;

// Saturation.
foreach Pair = [["sqadd", "SAddSat"], ["uqadd", "UAddSat"],
                ["sqsub", "SSubSat"], ["uqsub", "USubSat"]] in
  def : Rule<(Acle<Pair[0] # "_x">.Op $a, $b),
             (!cast<Operation>(Pair[1]) $a, $b), SveInts>;

// One source. Where inactive lanes do not matter they come from that source, so
// that the instruction waits for no other register.
multiclass MergingUnary<Intrinsic Op, I Inst, list<ValueType> Types> {
  def : Rule<(Op $old, $p, $a), (Inst $old, $p, $a), Types>;
  def : Rule<(Op Undef, $p, $a), (AnyInactive (Inst $a, $p, $a)), Types>;
  def : Rule<(Op ?, AllTrue:$p, $a), (AnyInactive (Inst $a, $p, $a)), Types>;
}
multiclass UnaryFamily<list<string> Names, list<ValueType> Types> {
  foreach Name = Names in
    defm : MergingUnary<Acle<Name>.Op, Named<Name, "_ZPmZ_{E}">, Types>;
}

defm : UnaryFamily<["abs", "neg", "not", "cnot", "cls", "clz", "cnt", "rbit"],
                   SveInts>;
defm : UnaryFamily<["sxtb", "uxtb"], SveIntsHSD>;
defm : UnaryFamily<["sxth", "uxth"], SveIntsSD>;
defm : UnaryFamily<["sxtw", "uxtw"], [nxv2i64]>;

// Shifts. A wide one takes an amount for each 64 bits.
defm : MergingOrNot<["lsl", "lsr", "asr"], SveInts>;
defm : AcleFamily<["lsl", "lsr", "asr"], "_wide", "_WIDE_ZPmZ_{T}", 3,
                  SveIntsBHS>;
defm : AcleFamily<["asrd"], "", "_ZPmI_{T}", 2, SveInts, [RightShift]>;
foreach Name = ["lsl", "lsr", "asr"] in {
  defvar Amount = !if(!eq(Name, "lsl"), LeftShift, RightShift);
  defm : AcleFamily<[Name], "", "_ZPmI_{T}", 2, SveInts, [Amount]>;
  defm : AcleFamily<[Name], "_wide", "_ZPmI_{T}", 2, SveIntsBHS, [Amount]>;
  def : Rule<(Acle<Name # "_u">.Op ?, $a, Amount:$i),
             (Named<Name, "_ZZI_{T}"> $a, $i), SveInts>;
  def : Rule<(Acle<Name # "_wide">.Op AllTrue, $a, $b),
             (Named<Name, "_WIDE_ZZZ_{T}"> $a, $b), SveIntsBHS>, Prefer<-2>;
}

// Addresses: base + (index << n).
foreach Log = 0...3 in
  defm : InOrder<Acle<"adr" # !substr("bhwd", Log, 1)>.Op,
                 I<"ADR_LSL_ZZZ_{T}_" # Log>, 2, SveIntsSD>;

// Dot products and matrices.
foreach Type = SveIntsSD in {
  defvar Sizes = !if(!eq(Type, nxv4i32), "_BtoS", "_HtoD");
  defm : AcleFamily<["sdot", "udot"], "", "_ZZZ" # Sizes, 3, [Type]>;
  defm : AcleFamily<["sdot", "udot"], "_lane", "_ZZZI" # Sizes, 3, [Type],
                    [LaneIndex]>;
}
let Requires = [I8MM] in {
  defm : AcleFamily<["smmla", "ummla", "usmmla", "usdot"], "", "_ZZZ", 3,
                    [nxv4i32]>;
  defm : AcleFamily<["usdot", "sudot"], "_lane", "_ZZZI", 3, [nxv4i32],
                    [LaneIndex]>;
}
