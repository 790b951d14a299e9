//===- NeonWiden.td - Neon widening and narrowing ----------*- tablegen -*-===//
//
// T is the type with the wide lanes. Each instruction has a form for the low
// half of the narrow register and one for the high half.
//
//===----------------------------------------------------------------------===//

defvar WideNeonInts = [v8i16, v4i32, v2i64];

// An extension, or a constant that could be one. It binds the register that
// holds the narrow lanes in its low or its high half.
class ExtensionOf<bit Signed, bit High>
    : Matcher<"matchExtension", 1,
              "" # !add(!if(Signed, 1, 0), !if(High, 2, 0))>;

defvar BelowHalf = ImmFor<"0", "bits/2-1">;
defvar UpToHalf = ImmFor<"1", "bits/2">;

foreach S = BothSigns in
  foreach High = [0, 1] in let Priority = High in {
    defvar Arrangement = !if(High, "v{lanes*2}i{bits/2}", "v{lanes}i{bits/2}");
    defvar Long = Arrangement # "_{V}";
    defvar Source = ExtensionOf<S.IsSigned, High>;
    defvar Extended = (S.Extend !if(High, (Shared (HighHalf $n)), (Narrow $n)));
    defvar Shift = I<S.Letter # "SHLL" # Arrangement # "_shift">;
    def : Rule<Extended, (Shift $n, 0), WideNeonInts>;
    def : Rule<(Shl (Shared Extended), BelowHalf:$i), (Shift $n, $i),
               WideNeonInts>;
    def : Rule<(Shl (Shared Extended), N<"bits/2">),
               (I<"SHLL" # Arrangement> $n),
               WideNeonInts>;

    defvar Product = (Mul Source:$n, Source:$m);
    def : Rule<Product, (I<S.Letter # "MULL" # Long> $n, $m), WideNeonInts>;
    def : Rule<(Add $a, Product), (I<S.Letter # "MLAL" # Long> $a, $n, $m),
               WideNeonInts>;
    def : Rule<(Sub $a, Product), (I<S.Letter # "MLSL" # Long> $a, $n, $m),
               WideNeonInts>;
    foreach O = [VectorOperation<Add, "ADD">, VectorOperation<Sub, "SUB">] in {
      def : Rule<(O.Op $m, (Shared Extended)),
                 (I<S.Letter # O.Stem # "W" # Long> $m, $n), WideNeonInts>,
            Prefer<!mul(High, -3)>;
      def : Rule<(O.Op Source:$m, (Shared Extended)),
                 (I<S.Letter # O.Stem # "L" # Long> $m, $n), WideNeonInts>;
    }
  }

foreach S = BothSigns in {
  defvar Long = "v{lanes}i{bits/2}_{V}";
  def : Rule<(ZExt S.Distance), (I<S.Letter # "ABDL" # Long> $n, $m),
             WideNeonInts>;
  def : Rule<(Add $a, (ZExt S.Distance)),
             (I<S.Letter # "ABAL" # Long> $a, $n, $m),
             WideNeonInts>;
  defvar Pairs =
      !cast<Intrinsic>("int_aarch64_neon_" # !tolower(S.Letter) # "addlp");
  def : Rule<(Add $a, (Pairs $n)),
             (I<S.Letter # "ADALPv{lanes*2}i{bits/2}_{V}"> $a, $n),
             [v4i16, v8i16, v2i32, v4i32, v1i64, v2i64]>;
}

// `From` gives the wide lanes that the instruction narrows.
multiclass NeonNarrows<dag From, string Stem, string Suffix, dag Operands,
                       int Bonus = 0> {
  defvar Low = I<Stem # "v{lanes}i{bits/2}" # Suffix>;
  defvar High = I<Stem # "v{lanes*2}i{bits/2}" # Suffix>;
  def : Rule<(Trunc (T From)), !setdagop(Operands, Low), WideNeonInts>,
        Prefer<Bonus>;
  def : Rule<(Concat $low, (Trunc (T From))),
             !con((High $low), !setdagop(Operands, High)), WideNeonInts>,
        Prefer<!add(Bonus, 1)>;
}
def : Rule<(Trunc T:$n), (I<"XTNv{lanes}i{bits/2}"> $n), WideNeonInts>;
def : Rule<(Concat $low, (Trunc T:$n)), (I<"XTNv{lanes*2}i{bits/2}"> $low, $n),
           WideNeonInts>;
def : Rule<(Concat (Trunc T:$n), (Trunc $m)),
           (I<"UZP1v{lanes*2}i{bits/2}"> $n, $m), WideNeonInts>;
foreach S = BothSigns in {
  defm : NeonNarrows<(S.Shift $n, UpToHalf:$i), "SHRN", "_shift", (? $n, $i)>;
  foreach O = [VectorOperation<Add, "ADDHN">, VectorOperation<Sub, "SUBHN">] in
    defm : NeonNarrows<(S.Shift (O.Op $n, $m), N<"bits/2">), O.Stem # "{V}_",
                       "",
                       (? $n, $m)>;
  def : Rule<(Concat (Trunc (T (S.Shift $n, N<"bits/2">))),
                     (Trunc (S.Shift $m, N<"bits/2">))),
             (I<"UZP2v{lanes*2}i{bits/2}"> $n, $m), WideNeonInts>;
}

def Rounded : Matcher<"matchRoundedShift", 2>;
defm : NeonNarrows<(Rounded $n, $i), "RSHRN", "_shift", (? $n, $i), 18>;

// The bounds of the narrow lanes, as constants of T.
class NarrowBound<int Which> : Matcher<"matchNarrowBound", 0, "" # Which>;
defvar SignedLeast = NarrowBound<0>;
defvar SignedMost = NarrowBound<1>;
defvar UnsignedMost = NarrowBound<2>;
// `Signed` and `Unsigned` are the lanes to clamp, read in either way.
multiclass NeonSaturates<dag Signed, dag Unsigned, string Stem, string Suffix,
                         dag Operands> {
  defm : NeonNarrows<(UMin Unsigned, UnsignedMost), "UQ" # Stem # "N", Suffix,
                     Operands>;
  foreach From = [(SMin (SMax Signed, SignedLeast), SignedMost),
                  (SMax (SMin Signed, SignedMost), SignedLeast)] in
    defm : NeonNarrows<From, "SQ" # Stem # "N", Suffix, Operands>;
  foreach From = [(UMin (SMax Signed, 0), UnsignedMost),
                  (SMin (SMax Signed, 0), UnsignedMost),
                  (SMax (SMin Signed, UnsignedMost), 0)] in
    defm : NeonNarrows<From, "SQ" # Stem # "UN", Suffix, Operands>;
}
defm : NeonSaturates<(T $n), (T $n), "XT", "", (? $n)>;
defm : NeonSaturates<(AShr $n, UpToHalf:$i), (LShr $n, UpToHalf:$i), "SHR",
                     "_shift", (? $n, $i)>;
