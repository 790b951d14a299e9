//===- Compare.td - SVE's intrinsics that compare lanes ----*- tablegen -*-===//

multiclass Compares<Intrinsic Op, I Inst, list<ValueType> Types> {
  def : Rule<(Op $p, T:$a, $b), (Inst $p, $a, $b), Types>;
  def : ZeroesBetweenLanes<[Op]>;
}

// A condition, and the one that holds with the operands exchanged.
class LaneCondition<string NameText, string SwappedText, ImmFor Numbers> {
  string Name = "cmp" # NameText;
  string Swapped = "cmp" # SwappedText;
  ImmFor Range = Numbers;
}
defvar SignedLimit = Imm<-16, 15>;
defvar UnsignedLimit = Imm<0, 127>;

foreach C = [LaneCondition<"eq", "eq", SignedLimit>,
             LaneCondition<"ne", "ne", SignedLimit>,
             LaneCondition<"ge", "le", SignedLimit>,
             LaneCondition<"gt", "lt", SignedLimit>,
             LaneCondition<"hs", "ls", UnsignedLimit>,
             LaneCondition<"hi", "lo", UnsignedLimit>] in {
  defvar Op = Acle<C.Name>.Op;
  defvar Limit = C.Range;
  defm : Compares<Op, Named<C.Name, "_PPzZZ_{T}">, SveInts>;
  def : Rule<(Op $p, T:$a, Limit:$i), (Named<C.Name, "_PPzZI_{T}"> $p, $a, $i),
             SveInts>;
  def : Rule<(Op $p, (T Limit:$i), $a),
             (Named<C.Swapped, "_PPzZI_{T}"> $p, $a, $i), SveInts>;

  // A wide compare has one 64-bit number for the lanes that it overlaps.
  foreach Name = !if(!eq(C.Name, C.Swapped), [C.Name], [C.Name, C.Swapped]) in {
    defvar WideOp = Acle<Name # "_wide">.Op;
    defm : Compares<WideOp, Named<Name, "_WIDE_PPzZZ_{T}">, SveIntsBHS>;
    def : Rule<(WideOp $p, T:$a, Limit:$i),
               (Named<Name, "_PPzZI_{T}"> $p, $a, $i), SveIntsBHS>;
  }
}

foreach Pair = [["eq", "eq"], ["ne", "ne"], ["ge", "le"], ["gt", "lt"]] in {
  defvar Op = Acle<"fcmp" # Pair[0]>.Op;
  defm : Compares<Op, Named<"fcm" # Pair[0], "_PPzZZ_{T}">, SvePackedFloats>;
  def : Rule<(Op $p, T:$a, 0), (Named<"fcm" # Pair[0], "_PPzZ0_{T}"> $p, $a),
             SvePackedFloats>;
  def : Rule<(Op $p, 0, T:$a), (Named<"fcm" # Pair[1], "_PPzZ0_{T}"> $p, $a),
             SvePackedFloats>;
}
defm : Compares<int_aarch64_sve_fcmpuo, I<"FCMUO_PPzZZ_{T}">, SvePackedFloats>;
foreach Name = ["facge", "facgt"] in
  defm : Compares<Acle<Name>.Op, Named<Name, "_PPzZZ_{T}">, SvePackedFloats>;

foreach Name = ["match", "nmatch"] in {
  def : Rule<(Acle<Name>.Op $p, T:$a, $b),
             (Named<Name, "_PPzZZ_{T}"> $p, $a, $b),
             [nxv16i8, nxv8i16]>, Needs<[SVE2]>;
  def : ZeroesBetweenLanes<[Acle<Name>.Op]>;
}
