//===- Convert.td - Floating-point conversions -------------*- tablegen -*-===//

class Signedness<Operation From, Operation To, string Text> {
  Operation FromInteger = From;
  Operation ToInteger = To;
  string Letter = Text;
}
defvar Signednesses = [Signedness<SToF, FToS, "S">, Signedness<UToF, FToU, "U">];

// The roundings that a conversion to an integer can do itself.
defvar Roundings = [FloatOperation<FCeil, "FCVTP">,
                    FloatOperation<FFloor, "FCVTM">,
                    FloatOperation<FTrunc, "FCVTZ">,
                    FloatOperation<FRound, "FCVTA">,
                    FloatOperation<FRoundEven, "FCVTN">];

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

let Requires = [FP] in {
  def : Rule<(FConvert f16:$n), (I<"FCVT{R}Hr"> $n), [f32, f64]>;
  def : Rule<(FConvert f32:$n), (I<"FCVT{R}Sr"> $n), [f16, f64]>;
  def : Rule<(FConvert f64:$n), (I<"FCVT{R}Dr"> $n), [f16, f32]>;
}
def : Rule<(bf16 (FConvert f32:$n)), (I<"BFCVT"> $n)>, Needs<[BF16]>;

foreach S = Signednesses in {
  foreach G = ScalarFloatGroups in let Requires = G.Features in
    foreach Integer = ScalarInts in {
      defvar W = !if(!eq(Integer, i32), "W", "X");
      def : Rule<(T (S.FromInteger Integer:$n)),
                 (I<S.Letter # "CVTFU" # W # "{R}ri"> $n), G.Types>;
      def : Rule<(Integer (S.ToInteger T:$n)),
                 (I<"FCVTZ" # S.Letter # "U" # W # "{R}r"> $n), G.Types>;
      foreach R = Roundings in
        def : Rule<(Integer (S.ToInteger (R.Op T:$n))),
                   (I<R.Stem # S.Letter # "U" # W # "{R}r"> $n), G.Types>;
    }

  // Fixed point. Scaling a float or a double by such a power of two is exact.
  let Requires = [FP] in foreach Integer = ScalarInts in {
    defvar W = !if(!eq(Integer, i32), "W", "X");
    defvar Limit = "" # Integer.Size;
    def : Rule<(Integer (S.ToInteger (FMul T:$n, FixedPointScale<Limit>:$i))),
               (I<"FCVTZ" # S.Letter # "S" # W # "{R}ri"> $n, $i), ScalarFloats>;
    def : Rule<(T (FMul (S.FromInteger Integer:$n), FixedPointUnit<Limit>:$i)),
               (I<S.Letter # "CVTFS" # W # "{R}ri"> $n, $i), ScalarFloats>;
  }

  // An integer that comes from or goes to memory or a vector register need not
  // visit a general one.
  defvar From = I<S.Letter # "CVTFv1i{bits}">;
  defvar To = I<"FCVTZ" # S.Letter # "v1i{bits}">;
  let Requires = [Neon] in {
    def : Rule<(T (S.FromInteger (Int (Load $address)))),
               (From (Load $address)), ScalarFloats>;
    def : Rule<(T (S.FromInteger (Int (Bitcast T:$n)))), (From $n),
               ScalarFloats>;
    def : Rule<(T (S.FromInteger (Int (S.ToInteger T:$n)))), (From (To $n)),
               ScalarFloats>;
    def : Rule<(T (Bitcast (Int (S.ToInteger T:$n)))), (To $n), ScalarFloats>;
    def : Rule<(Store (Int (S.ToInteger T:$n)), $address),
               (Store (T (To $n)), $address), ScalarFloats>;
    def : Rule<(S.FromInteger $n), (From $n), [v1f64]>;
    def : Rule<(S.ToInteger T:$n), (To $n), [v1f64]>;
  }
}

//===----------------------------------------------------------------------===//
// Neon
//===----------------------------------------------------------------------===//

let Requires = [Neon] in {
  def : Rule<(v4f32 (FConvert v4f16:$n)), (I<"FCVTLv4i16"> $n)>;
  def : Rule<(v4f32 (FConvert v4bf16:$n)), (I<"SHLLv4i16"> $n)>;
  def : Rule<(v2f64 (FConvert v2f32:$n)), (I<"FCVTLv2i32"> $n)>;
  def : Rule<(FConvert (v4f16 (Shared (HighHalf $n)))), (I<"FCVTLv8i16"> $n),
             [v4f32]>;
  def : Rule<(FConvert (v4bf16 (Shared (HighHalf $n)))), (I<"SHLLv8i16"> $n),
             [v4f32]>;
  def : Rule<(FConvert (v2f32 (Shared (HighHalf $n)))), (I<"FCVTLv4i32"> $n),
             [v2f64]>;

  def : Rule<(v4f16 (FConvert v4f32:$n)), (I<"FCVTNv4i16"> $n)>;
  def : Rule<(v2f32 (FConvert v2f64:$n)), (I<"FCVTNv2i32"> $n)>;
  def : Rule<(Concat $d, (v4f16 (FConvert v4f32:$n))), (I<"FCVTNv8i16"> $d, $n)>;
  def : Rule<(Concat $d, (v2f32 (FConvert v2f64:$n))), (I<"FCVTNv4i32"> $d, $n)>;
}
let Requires = [Neon, BF16] in {
  def : Rule<(v4bf16 (FConvert v4f32:$n)), (I<"BFCVTN"> $n)>;
  def : Rule<(Concat $d, (v4bf16 (FConvert v4f32:$n))), (I<"BFCVTN2"> $d, $n)>;
}

foreach S = Signednesses in {
  foreach G = NeonFloatGroups in let Requires = G.Features in {
    def : Rule<(S.FromInteger $n), (I<S.Letter # "CVTF{V}"> $n), G.Types>;
    def : Rule<(S.ToInteger T:$n), (I<"FCVTZ" # S.Letter # "{V}"> $n), G.Types>;
    foreach R = Roundings in
      def : Rule<(S.ToInteger (R.Op T:$n)), (I<R.Stem # S.Letter # "{V}"> $n),
                 G.Types>;
  }
  def : Rule<(S.ToInteger (FMul T:$n, FixedPointScale<"bits">:$i)),
             (I<"FCVTZ" # S.Letter # "{I}_shift"> $n, $i), NeonFloats>;
  def : Rule<(FMul (S.FromInteger $n), FixedPointUnit<"bits">:$i),
             (I<S.Letter # "CVTF{I}_shift"> $n, $i), NeonFloats>;
}

//===----------------------------------------------------------------------===//
// SVE
//===----------------------------------------------------------------------===//

def : Rule<(FConvert nxv4f16:$n), (I<"FCVT_ZPmZ_HtoS"> Undef, AllTrue, $n),
           [nxv4f32]>;
def : Rule<(FConvert nxv4f32:$n), (I<"FCVT_ZPmZ_StoH"> Undef, AllTrue, $n),
           [nxv4f16]>;
def : Rule<(FConvert nxv2f16:$n), (I<"FCVT_ZPmZ_Hto{E}"> Undef, AllTrue, $n),
           [nxv2f32, nxv2f64]>;
def : Rule<(FConvert nxv2f32:$n), (I<"FCVT_ZPmZ_Sto{E}"> Undef, AllTrue, $n),
           [nxv2f16, nxv2f64]>;
def : Rule<(FConvert nxv2f64:$n), (I<"FCVT_ZPmZ_Dto{E}"> Undef, AllTrue, $n),
           [nxv2f16, nxv2f32]>;
def : Rule<(FConvert $n), (I<"BFCVT_ZPmZ"> Undef, AllTrue, $n),
           [nxv4bf16, nxv2bf16]>, Needs<[BF16]>;

foreach S = Signednesses in {
  defvar From = I<S.Letter # "CVTF_ZPmZ_{T}to{E}">;
  defvar To = I<"FCVTZ" # S.Letter # "_ZPmZ_{E}to{T}">;
  def : Rule<(S.FromInteger $n), (From Undef, AllTrue, $n), SveFloats>;
  def : Rule<(S.ToInteger T:$n), (To Undef, AllTrue, $n), SveFloats>;
  def : Rule<(Select $p, (S.FromInteger $n), $d), (From $d, $p, $n), SveFloats>;
  def : Rule<(Select $p, (S.ToInteger T:$n), $d), (To $d, $p, $n), SveFloats>;
}

// An integer of 16 or 32 bits is read from its container as it is.
def : Rule<(SToF (SExtInReg $n, 32)),
           (I<"SCVTF_ZPmZ_Sto{E}"> Undef, AllTrue, $n),
           [nxv2f16, nxv2f32, nxv2f64]>;
def : Rule<(UToF (And $n, 0xffffffff)),
           (I<"UCVTF_ZPmZ_Sto{E}"> Undef, AllTrue, $n),
           [nxv2f16, nxv2f32, nxv2f64]>;
def : Rule<(SToF (SExtInReg $n, 16)), (I<"SCVTF_ZPmZ_HtoH"> Undef, AllTrue, $n),
           [nxv2f16, nxv4f16]>;
def : Rule<(UToF (And $n, 0xffff)), (I<"UCVTF_ZPmZ_HtoH"> Undef, AllTrue, $n),
           [nxv2f16, nxv4f16]>;
