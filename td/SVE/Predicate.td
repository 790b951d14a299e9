//===- Predicate.td - SVE's intrinsics on predicates -------*- tablegen -*-===//
//
// ptrue, ptest and the conversions to and from svbool_t become operations of
// Ops.def when they are translated.
//
//===----------------------------------------------------------------------===//

// Only a pattern that does not exist stays an intrinsic, and this rule then
// names the range.
def : Rule<(int_aarch64_sve_ptrue Imm<0, 31>:$pattern), (PTrue $pattern),
           Predicates>;

// Logic, with zeros where the first operand has them.
defm : AcleFamily<["and", "bic", "eor", "nand", "nor", "orn", "orr"], "_z",
                  "_PPzPP", 3, Predicates>;
// Breaks, and walks over the active lanes.
defm : AcleFamily<["brka", "brkb"], "", "_PPmP", 3, [nxv16i1]>;
defm : AcleFamily<["brka", "brkb"], "_z", "_PPzP", 2, [nxv16i1]>;
defm : AcleFamily<["brkn"], "_z", "_PPzP", 3, [nxv16i1]>;
defm : AcleFamily<["brkpa", "brkpb"], "_z", "_PPzPP", 3, [nxv16i1]>;
defm : AcleFamily<["pfirst"], "", "_B", 2, [nxv16i1]>;
defm : AcleFamily<["pnext"], "", "_{T}", 2, Predicates>;
def : ZeroesBetweenLanes<[int_aarch64_sve_pnext]>;

// Loop control.
multiclass Whiles<list<string> Names, list<Feature> Features> {
  foreach Name = Names in {
    def : Rule<(Acle<Name>.Op i32:$a, $b), (Named<Name, "_PWW_{T}"> $a, $b),
               Predicates>, Needs<Features>;
    def : Rule<(Acle<Name>.Op i64:$a, $b), (Named<Name, "_PXX_{T}"> $a, $b),
               Predicates>, Needs<Features>;
    def : ZeroesBetweenLanes<[Acle<Name>.Op]>;
  }
}
defm : Whiles<["whilelo", "whilels", "whilelt", "whilele"], []>;
defm : Whiles<["whilehi", "whilehs", "whilegt", "whilege"], [SVE2]>;

foreach Name = ["whilerw", "whilewr"] in
  foreach Size = ["b", "h", "s", "d"] in {
    defvar Op = Acle<Name # "_" # Size>.Op;
    def : Rule<(Op $a, $b), (Named<Name # "_pxx_" # Size, ""> $a, $b)>,
          Needs<[SVE2]>;
    def : ZeroesBetweenLanes<[Op]>;
  }
