//===- Forms.td - Other ways to write SVE's arithmetic -----*- tablegen -*-===//
//
// A destructive instruction overwrites its first source. If that is still
// needed, or the result is wanted elsewhere, one of these may save the movprfx.
//
//===----------------------------------------------------------------------===//

multiclass Exchanges<string From, string To, list<ValueType> Types> {
  def : ActiveForm<(Named<From, "_ZPmZ_{T}"> $p, $a, $b),
                   (Named<To, "_ZPmZ_{T}"> $p, $b, $a), Types>;
}
multiclass Commuting<list<string> Names, list<ValueType> Types> {
  foreach Name = Names in
    defm : Exchanges<Name, Name, Types>;
}
multiclass Reversible<list<string> Names, list<ValueType> Types> {
  foreach Name = Names in {
    defm : Exchanges<Name, Name # "r", Types>;
    defm : Exchanges<Name # "r", Name, Types>;
  }
}

defm : Commuting<["add", "and", "orr", "eor", "mul", "smulh", "umulh", "smax",
                  "smin", "umax", "umin", "sabd", "uabd", "shadd", "uhadd",
                  "srhadd", "urhadd", "sqadd", "uqadd"], SveInts>;
defm : Commuting<["fadd", "fmul", "fmulx", "fabd", "fmax", "fmin", "fmaxnm",
                  "fminnm"], SvePackedFloats>;
defm : Reversible<["sub", "lsl", "lsr", "asr", "shsub", "uhsub", "sqsub",
                   "uqsub", "sqshl", "uqshl", "srshl", "urshl", "sqrshl",
                   "uqrshl"], SveInts>;
defm : Reversible<["sdiv", "udiv"], SveIntsSD>;
defm : Reversible<["fsub", "fdiv"], SvePackedFloats>;

// c + a * b can overwrite any of the three.
multiclass MultiplyAddForms<string OverSum, string OverFactor,
                            list<ValueType> Types> {
  defvar Sum = Named<OverSum, "_ZPmZZ_{T}">;
  defvar Factor = Named<OverFactor, "_ZPmZZ_{T}">;
  def : ActiveForm<(Sum $p, $c, $a, $b), (Factor $p, $a, $b, $c), Types>;
  def : ActiveForm<(Sum $p, $c, $a, $b), (Factor $p, $b, $a, $c), Types>;
  def : ActiveForm<(Factor $p, $a, $b, $c), (Sum $p, $c, $a, $b), Types>;
  def : ActiveForm<(Factor $p, $a, $b, $c), (Factor $p, $b, $a, $c), Types>;
}
defm : MultiplyAddForms<"mla", "mad", SveInts>;
defm : MultiplyAddForms<"mls", "msb", SveInts>;
defm : MultiplyAddForms<"fmla", "fmad", SvePackedFloats>;
defm : MultiplyAddForms<"fmls", "fmsb", SvePackedFloats>;
defm : MultiplyAddForms<"fnmla", "fnmad", SvePackedFloats>;
defm : MultiplyAddForms<"fnmls", "fnmsb", SvePackedFloats>;

def : Form<(I<"EOR3_ZZZZ"> $a, $b, $c), (I<"EOR3_ZZZZ"> $b, $a, $c)>;
def : Form<(I<"EOR3_ZZZZ"> $a, $b, $c), (I<"EOR3_ZZZZ"> $c, $b, $a)>;
def : Form<(I<"XAR_ZZZI_{T}"> $a, $b, $i), (I<"XAR_ZZZI_{T}"> $b, $a, $i),
           SveInts>;
foreach Name = ["aese", "aesd"] in
  def : Form<(Named<Name, "_ZZZ_B"> $a, $b), (Named<Name, "_ZZZ_B"> $b, $a)>;
