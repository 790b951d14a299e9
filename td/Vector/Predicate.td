//===- Predicate.td - Integer compares and predicate logic -*- tablegen -*-===//
//
// Bits between the lanes of a predicate are arbitrary, so logic on any type is
// the same instruction.
//
//===----------------------------------------------------------------------===//

// A compare gives false in inactive lanes, so it can do an `and` as well.
multiclass SveCompare<dag From, I Inst, dag Operands> {
  defvar Inputs = !setdagop(Operands, Inst);
  def : Rule<From, !con((Inst AllTrue), Inputs), SveInts>;
  def : Rule<(And From, $p), !con((Inst $p), Inputs), SveInts>;
}
// With two registers, `Name` may exist only as the mirror image `Mirror`.
multiclass SveRelation<int P, string Name, ImmFor Range, string Mirror = ""> {
  defm : SveCompare<(VCmp T:$n, Range:$i, P), I<"CMP" # Name # "_PPzZI_{T}">,
                    (? $n, $i)>;
  defm : SveCompare<(VCmp T:$n, $m, P),
                    I<"CMP" # !if(!empty(Mirror), Name, Mirror) # "_PPzZZ_{T}">,
                    !if(!empty(Mirror), (? $n, $m), (? $m, $n))>;
}
defm : SveRelation<LanesEQ, "EQ", Imm<-16, 15>>;
defm : SveRelation<LanesNE, "NE", Imm<-16, 15>>;
defm : SveRelation<LanesSGT, "GT", Imm<-16, 15>>;
defm : SveRelation<LanesSGE, "GE", Imm<-16, 15>>;
defm : SveRelation<LanesSLT, "LT", Imm<-16, 15>, "GT">;
defm : SveRelation<LanesSLE, "LE", Imm<-16, 15>, "GE">;
defm : SveRelation<LanesUGT, "HI", Imm<0, 127>>;
defm : SveRelation<LanesUGE, "HS", Imm<0, 127>>;
defm : SveRelation<LanesULT, "LO", Imm<0, 127>, "HI">;
defm : SveRelation<LanesULE, "LS", Imm<0, 127>, "HS">;

defvar NotM = (Shared (Xor $m, -1));
def : Rule<(And $n, $m), (I<"AND_PPzPP"> $n, $m, $m), Predicates>;
def : Rule<(And $n, NotM), (I<"BIC_PPzPP"> $n, $n, $m), Predicates>;
def : Rule<(And $p, (And $n, $m)), (I<"AND_PPzPP"> $p, $n, $m), Predicates>,
      Prefer<-1>;
def : Rule<(And $p, (Or $n, $m)), (I<"ORR_PPzPP"> $p, $n, $m), Predicates>;
def : Rule<(And $p, (Xor $n, $m)), (I<"EOR_PPzPP"> $p, $n, $m), Predicates>;
def : Rule<(Or $n, $m), (I<"SEL_PPPP"> $n, $n, $m), Predicates>;
def : Rule<(Or $n, NotM), (I<"ORN_PPzPP"> AllTrue, $n, $m), Predicates>;
def : Rule<(Xor $n, $m), (I<"EOR_PPzPP"> AllTrue, $n, $m), Predicates>;
def : Rule<(Xor (And $n, $m), -1), (I<"NAND_PPzPP"> AllTrue, $n, $m),
           Predicates>;
def : Rule<(Xor (Or $n, $m), -1), (I<"NOR_PPzPP"> AllTrue, $n, $m), Predicates>;
def : Rule<(Select $p, $t, $f), (I<"SEL_PPPP"> $p, $t, $f), Predicates>;
def : Rule<(Select $p, $t, 0), (And $p, $t), Predicates>;

// No lane is below 0, and all are below -1.
def : Rule<(Splat $x),
           (I<"WHILELO_PXX_{T}"> 0, (I<"SBFMXri"> $x, 0, 0)), Predicates>;

def : Rule<(Splat (Shared (And $x, 1))), (Splat $x), Predicates>;
def : ZeroesBetweenLanes<[Splat]>;

def AlreadyClean : Matcher<"matchCleanPredicate", 0>;
def : Rule<(CleanPredicate AlreadyClean:$p), (Same $p)>, Prefer<8>;
def : Rule<(CleanPredicate T:$p), (I<"AND_PPzPP"> $p, $p, AllTrue), Predicates>;

def : Rule<(PTest $g, $p), (I<"PTEST_PP"> $g, $p)>;
