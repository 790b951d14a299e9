//===- Count.td - SVE's intrinsics that count lanes --------*- tablegen -*-===//

def CountPattern : Imm<0, 31>;
def CountFactor : Imm<1, 16>;

// The lanes that a pattern covers. "All" is translated to VScale.
foreach Size = ["b", "h", "w", "d"] in {
  defvar Count = Acle<"cnt" # Size>.Op;
  def : Rule<(Count CountPattern:$p), (Named<"cnt" # Size, "_XPiI"> $p, 1)>;
  def : Rule<(i64 (Mul (Count CountPattern:$p), CountFactor:$n)),
             (Named<"cnt" # Size, "_XPiI"> $p, $n)>;
  def : Rule<(i64 (Add $x, (Count CountPattern:$p))),
             (Named<"inc" # Size, "_XPiI"> $x, $p, 1)>;
  def : Rule<(i64 (Sub $x, (Count CountPattern:$p))),
             (Named<"dec" # Size, "_XPiI"> $x, $p, 1)>;
}

// The active lanes of a predicate.
def : Rule<(int_aarch64_sve_cntp T:$g, $p), (I<"CNTP_XPP_{T}"> $g, $p),
           Predicates>;
def : Rule<(int_aarch64_sve_cntp AllTrue, T:$p), (I<"CNTP_XPP_{T}"> $p, $p),
           Predicates>;
foreach Count = [(int_aarch64_sve_cntp AllTrue, T:$p),
                 (int_aarch64_sve_cntp T:$p, $p)] in {
  def : Rule<(i64 (Add $x, Count)), (I<"INCP_XP_{T}"> $p, $x), Predicates>;
  def : Rule<(i64 (Sub $x, Count)), (I<"DECP_XP_{T}"> $p, $x), Predicates>;
}

// Saturating steps by either count. Signed 32-bit forms write an X register.
foreach Name = ["sqinc", "sqdec", "uqinc", "uqdec"] in {
  defvar IsSigned = !eq(!substr(Name, 0, 1), "s");
  foreach Size = ["b", "h", "w", "d"] in {
    defvar Immediates = [CountPattern, CountFactor];
    defm : AcleFamily<[Name # Size], "_n32", !if(IsSigned, "_XPiWdI", "_WPiI"),
                      1, [], Immediates>;
    defm : AcleFamily<[Name # Size], "_n64", "_XPiI", 1, [], Immediates>;
    if !ne(Size, "b") then
      defm : AcleFamily<[Name # Size], "", "_ZPiI", 1, [], Immediates>;
  }
  def : Rule<(Acle<Name # "p_n32">.Op $x, T:$p),
             (Named<Name # "p", !if(IsSigned, "_XPWd_{T}", "_WP_{T}")> $p, $x),
             Predicates>;
  def : Rule<(Acle<Name # "p_n64">.Op $x, T:$p),
             (Named<Name # "p", "_XP_{T}"> $p, $x), Predicates>;
  defm : AcleFamily<[Name # "p"], "", "_ZP_{T}", 2, SveIntsHSD>;
}
