//===- Zeroing.td - The _z forms of SVE's arithmetic -------*- tablegen -*-===//
//
// clang writes these as a merging intrinsic on a select with zero. A predicated
// movprfx does that select without a register of zeros.
//
//===----------------------------------------------------------------------===//

multiclass ZeroingBinary<list<string> Names, list<ValueType> Types> {
  foreach Name = Names in
    def : Rule<(Acle<Name>.Op $p, ZeroedA, $b),
               (ZeroInactive (Named<Name, "_ZPmZ_{T}"> $p, $a, $b)), Types>;
}
multiclass ZeroingTernary<list<string> Names, list<ValueType> Types> {
  foreach Name = Names in
    def : Rule<(Acle<Name>.Op $p, ZeroedA, $b, $c),
               (ZeroInactive (Named<Name, "_ZPmZZ_{T}"> $p, $a, $b, $c)),
               Types>;
}
multiclass ZeroingShift<list<string> Names, ImmFor Amount> {
  foreach Name = Names in
    def : Rule<(Acle<Name>.Op $p, ZeroedA, Amount:$i),
               (ZeroInactive (Named<Name, "_ZPmI_{T}"> $p, $a, $i)), SveInts>;
}

defm : ZeroingBinary<["add", "sub", "subr", "and", "orr", "eor", "bic", "mul",
                      "smulh", "umulh", "smax", "smin", "umax", "umin", "sabd",
                      "uabd", "lsl", "lsr", "asr"], SveInts>;
defm : ZeroingBinary<["sdiv", "udiv", "sdivr", "udivr"], SveIntsSD>;
defm : ZeroingBinary<["fadd", "fsub", "fsubr", "fmul", "fdiv", "fdivr", "fabd",
                      "fmulx", "fmax", "fmin", "fmaxnm", "fminnm", "fscale"],
                     SvePackedFloats>;
defm : ZeroingTernary<["mla", "mls", "mad", "msb"], SveInts>;
defm : ZeroingTernary<["fmla", "fmls", "fnmla", "fnmls", "fmad", "fmsb",
                       "fnmad", "fnmsb"], SvePackedFloats>;
defm : ZeroingShift<["lsl"], LeftShift>;
defm : ZeroingShift<["lsr", "asr", "asrd"], RightShift>;

let Requires = [SVE2] in {
  defm : ZeroingBinary<["shadd", "uhadd", "srhadd", "urhadd", "shsub", "uhsub",
                        "shsubr", "uhsubr", "sqadd", "uqadd", "suqadd",
                        "usqadd",
                        "sqsub", "uqsub", "sqsubr", "uqsubr", "sqshl", "uqshl",
                        "srshl", "urshl", "sqrshl", "uqrshl"], SveInts>;
  defm : ZeroingShift<["sqshl", "uqshl", "sqshlu"], LeftShift>;
  defm : ZeroingShift<["srshr", "urshr"], RightShift>;
}
