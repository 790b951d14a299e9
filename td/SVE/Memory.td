//===- Memory.td - SVE's loads, stores and prefetches ------*- tablegen -*-===//
//
// Translation makes ld1 and st1 MaskedLoad and MaskedStore. To the intrinsics
// that may extend or truncate it appends a literal: the bits in memory for each
// lane, negated if a load extends with sign.
//
//===----------------------------------------------------------------------===//

// $base + ($i vectors of `Bytes` times vscale), and $base + ($index << n).
class VectorsAway<string Bytes, int Low = -8, int High = 7> {
  dag Address = (Shared (Add $base, (VScale ImmFor<Bytes # "*" # Low,
                                                   Bytes # "*" # High,
                                                   Bytes>:$i)));
}
def ElementsAway : Matcher<"matchElementIndex", 2, "log">;
class ElementsOf<int Log> : Matcher<"matchElementIndex", 2, "" # Log>;

// `From` and `Inputs` lack the address, which comes last.
multiclass ContiguousAccess<dag From, dag Inputs, string ByImmediate,
                            string ByIndex, dag Near, list<ValueType> Types> {
  defvar Op = !getdagop<Intrinsic>(From);
  defvar Immediate = I<ByImmediate>;
  defvar Index = I<ByIndex>;
  def : Rule<!con(From, (Op $base)),
             !con(!setdagop(Inputs, Immediate), (Immediate $base, 0)), Types>;
  def : Rule<!con(From, (Op Near)),
             !con(!setdagop(Inputs, Immediate), (Immediate $base, $i)), Types>;
  def : Rule<!con(From, (Op (ElementsAway $base, $index))),
             !con(!setdagop(Inputs, Index), (Index $base, $index)), Types>;
}

// Structures of two to four members.
foreach Count = [2, 3, 4] in {
  defvar Near = VectorsAway<"" # !mul(16, Count)>.Address;
  defm : ContiguousAccess<(Acle<"ld" # Count # "_sret">.Op $p), (Same $p),
                          "LD" # Count # "{M}_IMM", "LD" # Count # "{M}", Near,
                          SvePacked>;
  defvar Store = Acle<"st" # Count>.Op;
  defvar Rest = !foreach(Member, !range(1, Count), "v" # Member) # ["p"];
  defvar From = !con((Store T:$v0), !dag(Store, ?, Rest));
  defm : ContiguousAccess<From, !dag(Same, ?, ["v0"] # Rest),
                          "ST" # Count # "{M}_IMM", "ST" # Count # "{M}", Near,
                          SvePacked>;
}

// Non-temporal.
defm : ContiguousAccess<(int_aarch64_sve_ldnt1 $p), (Same $p), "LDNT1{M}_ZRI",
                        "LDNT1{M}_ZRR", VectorsAway<"16">.Address, SvePacked>;
defm : ContiguousAccess<(int_aarch64_sve_stnt1 T:$v, $p), (Same $v, $p),
                        "STNT1{M}_ZRI", "STNT1{M}_ZRR",
                        VectorsAway<"16">.Address, SvePacked>;

// 128 or 256 bits, repeated.
defm : ContiguousAccess<(int_aarch64_sve_ld1rq $p), (Same $p), "LD1RQ_{M}_IMM",
                        "LD1RQ_{M}",
                        (Shared (Add $base, Imm<-128, 112, 16>:$i)), SvePacked>;
let Requires = [F64MM] in
  defm : ContiguousAccess<(int_aarch64_sve_ld1ro $p), (Same $p),
                          "LD1RO_{M}_IMM", "LD1RO_{M}",
                          (Shared (Add $base, Imm<-256, 224, 32>:$i)),
                          SvePacked>;

// The first-fault register.
def : Rule<(int_aarch64_sve_setffr), (I<"SETFFR">)>, Needs<[SVE]>;
def : Rule<(int_aarch64_sve_wrffr $p), (I<"WRFFR"> $p)>;
def : Rule<(int_aarch64_sve_rdffr), (I<"RDFFR_P">)>;
def : Rule<(int_aarch64_sve_rdffr_z $p), (I<"RDFFR_PPz"> $p)>;

// Elements of 2^MemoryLog bytes in lanes of 2^LaneLog bytes.
class LaneAccess<int LaneLog, int MemoryLog, bit Signed = false> {
  int Log = MemoryLog;
  int Bytes = !shl(1, MemoryLog);
  int Bits = !mul(Bytes, !if(Signed, -8, 8));
  bit IsSigned = Signed;
  ValueType Predicate = Predicates[LaneLog];
  string Container = !substr("BHSD", LaneLog, 1);
  // As in LD1SB, and the suffix that only a narrow access has.
  string Letters = !if(Signed, "S", "") # !substr("BHWD", MemoryLog, 1);
  string Widening = !if(!eq(LaneLog, MemoryLog), "", "_" # Container);
  int Lanes = !srl(16, LaneLog);
}
class LaneAccesses<int LaneLog> {
  list<LaneAccess> All =
      !foreach(Log, !range(!add(LaneLog, 1)), LaneAccess<LaneLog, Log>) #
      !foreach(Log, !range(LaneLog), LaneAccess<LaneLog, Log, true>);
}

foreach LaneLog = 0...3 in
  foreach A = LaneAccesses<LaneLog>.All in {
    defvar Governing = (A.Predicate $p);
    defvar First = I<"LDFF1" # A.Letters # A.Widening>;
    def : Rule<(int_aarch64_sve_ldff1 Governing, $base, A.Bits),
               (First $p, $base, 0)>;
    def : Rule<(int_aarch64_sve_ldff1 Governing,
                                      (ElementsOf<A.Log> $base, $index),
                A.Bits),
               (First $p, $base, $index)>;
    defvar Never = I<"LDNF1" # A.Letters # A.Widening # "_IMM">;
    def : Rule<(int_aarch64_sve_ldnf1 Governing, $base, A.Bits),
               (Never $p, $base, 0)>;
    def : Rule<(int_aarch64_sve_ldnf1 Governing,
                   VectorsAway<"" # !mul(A.Lanes, A.Bytes)>.Address, A.Bits),
               (Never $p, $base, $i)>;
  }

// Such a load has extended its lanes already.
class LoadedAs<int Bits> : Matcher<"matchExtendingLoad", 0, "" # Bits>;
foreach Bits = [8, 16, 32] in {
  defvar Types = !filter(Type, SveInts, !gt(Type.ElementType.Size, Bits));
  def : Rule<(SExtInReg LoadedAs<!sub(0, Bits)>:$x, Bits), (Same $x), Types>,
        Prefer<8>;
  def : Rule<(And LoadedAs<Bits>:$x, !sub(!shl(1, Bits), 1)), (Same $x), Types>,
        Prefer<8>;
}

// Gathers and scatters. `Data` holds what a scatter stores.
multiclass Scattered<string Name, string Mnemonic, LaneAccess A, dag Data> {
  defvar Stem = Mnemonic # A.Letters # A.Widening;
  defvar Is64 = !eq(A.Container, "D");
  defvar From = !con(Data, (Same (A.Predicate $p)));
  defvar To = !con(Data, (Same $p));

  // The ends of the names, for a scalar base and a vector of offsets.
  defvar Modes = !if(Is64, [["", ""]], []<list<string>>) #
                 [["_sxtw", "_SXTW"], ["_uxtw", "_UXTW"]];
  foreach Mode = Modes in
    foreach Scaled = !if(A.Log, [0, 1], [0]) in
      def : Rule<!setdagop(!con(From, (Same $base, $offsets, A.Bits)),
                           Acle<Name # Mode[0] # !if(Scaled, "_index", "")>.Op),
                 !setdagop(!con(To, (Same $base, $offsets)),
                           I<Stem # Mode[1] # !if(Scaled, "_SCALED", "")>)>;

  // A vector of bases and a scalar offset, which can change places.
  defvar Op = Acle<Name # "_scalar_offset">.Op;
  defvar Near = Imm<0, !mul(31, A.Bytes), A.Bytes>;
  def : Rule<!setdagop(!con(From, (Same $bases, Near:$i, A.Bits)), Op),
             !setdagop(!con(To, (Same $bases, $i)), I<Stem # "_IMM">)>;
  def : Rule<!setdagop(!con(From, (Same $bases, $offset, A.Bits)), Op),
             !setdagop(!con(To, (Same $offset, $bases)),
                       I<Stem # !if(Is64, "", "_UXTW")>)>;
}

// The non-temporal ones have one mode: a vector, plus a scalar.
multiclass NonTemporal<string Name, string Mnemonic, LaneAccess A, dag Data> {
  defvar Inst = I<Mnemonic # A.Letters # "_ZZR_" # A.Container>;
  defvar Is64 = !eq(A.Container, "D");
  defvar From = !con(Data, (Same (A.Predicate $p)));
  defvar To = !con(Data, (Same $p));
  defvar Plain = !setdagop(!con(To, (Same $vector, $scalar)), Inst);
  def : Rule<!setdagop(!con(From, (Same $vector, $scalar, A.Bits)),
                       Acle<Name # "_scalar_offset">.Op), Plain>, Needs<[SVE2]>;
  def : Rule<!setdagop(!con(From, (Same $scalar, $vector, A.Bits)),
                       Acle<Name # !if(Is64, "", "_uxtw")>.Op), Plain>,
        Needs<[SVE2]>;
  if !and(Is64, !gt(A.Log, 0)) then
    def : Rule<!setdagop(!con(From, (Same $scalar, $vector, A.Bits)),
                         Acle<Name # "_index">.Op),
               !setdagop(!con(To,
                              (Same (I<"LSL_ZZI_D"> $vector, A.Log), $scalar)),
                         Inst)>, Needs<[SVE2]>;
}

foreach A = LaneAccesses<2>.All # LaneAccesses<3>.All in {
  defm : Scattered<"ld1_gather", "GLD1", A, (Same)>;
  defm : Scattered<"ldff1_gather", "GLDFF1", A, (Same)>;
  defm : NonTemporal<"ldnt1_gather", "LDNT1", A, (Same)>;
  if !not(A.IsSigned) then {
    defm : Scattered<"st1_scatter", "SST1", A, (Same $v)>;
    defm : NonTemporal<"stnt1_scatter", "STNT1", A, (Same $v)>;
  }
}

// Prefetches.
def PrefetchKind : Imm<0, 15>;
foreach Log = 0...3 in {
  defvar Name = "prf" # !substr("bhwd", Log, 1);
  defvar Governing = (Predicates[Log] $p);
  def : Rule<(int_aarch64_sve_prf Governing, $base, PrefetchKind:$k),
             (Named<Name, "_PRI"> $k, $p, $base, 0)>;
  def : Rule<(int_aarch64_sve_prf Governing, VectorsAway<"16", -32, 31>.Address,
                                  PrefetchKind:$k),
             (Named<Name, "_PRI"> $k, $p, $base, $i)>;
  def : Rule<(int_aarch64_sve_prf Governing, (ElementsOf<Log> $base, $index),
                                  PrefetchKind:$k),
             (Named<Name, "_PRR"> $k, $p, $base, $index)>;

  def : Rule<(Acle<Name # "_gather_index">.Op $p, $base, nxv2i64:$v,
                                              PrefetchKind:$k),
             (Named<Name, "_D_SCALED"> $k, $p, $base, $v)>;
  foreach Mode = ["sxtw", "uxtw"] in
    def : Rule<(Acle<Name # "_gather_" # Mode # "_index">.Op $p, $base, T:$v,
                                                             PrefetchKind:$k),
               (Named<Name, "_{T}_" # !toupper(Mode) # "_SCALED"> $k, $p, $base,
                                                                  $v),
               SveIntsSD>;
  defvar Op = Acle<Name # "_gather_scalar_offset">.Op;
  defvar Near = Imm<0, !shl(31, Log), !shl(1, Log)>;
  def : Rule<(Op $p, T:$v, Near:$i, PrefetchKind:$k),
             (Named<Name, "_{T}_PZI"> $k, $p, $v, $i), SveIntsSD>;
  def : Rule<(Op $p, nxv4i32:$v, $offset, PrefetchKind:$k),
             (I<"PRFB_S_UXTW_SCALED"> $k, $p, $offset, $v)>;
  def : Rule<(Op $p, nxv2i64:$v, $offset, PrefetchKind:$k),
             (I<"PRFB_D_SCALED"> $k, $p, $offset, $v)>;
}
