//===- Common.td - What the rules for generic vectors share *- tablegen -*-===//

// An operation, and the stem of its instructions' names.
class VectorOperation<Operation O, string Text> {
  Operation Op = O;
  string Stem = Text;
}
defvar SaturatingOperations = [VectorOperation<SAddSat, "SQADD">,
                               VectorOperation<UAddSat, "UQADD">,
                               VectorOperation<SSubSat, "SQSUB">,
                               VectorOperation<USubSat, "UQSUB">];
defvar MinMaxOperations = [VectorOperation<SMin, "SMIN">,
                           VectorOperation<SMax, "SMAX">,
                           VectorOperation<UMin, "UMIN">,
                           VectorOperation<UMax, "UMAX">];
defvar LogicOperations = [VectorOperation<And, "AND">,
                          VectorOperation<Or, "ORR">,
                          VectorOperation<Xor, "EOR">];

// The operations that come in a signed and an unsigned kind.
class LaneSign<bit Signed> {
  int IsSigned = Signed;
  string Letter = !if(Signed, "S", "U");
  Operation Extend = !if(Signed, SExt, ZExt);
  Operation Shift = !if(Signed, AShr, LShr);
  Operation Min = !if(Signed, SMin, UMin);
  Operation Max = !if(Signed, SMax, UMax);
  Operation Divide = !if(Signed, SDiv, UDiv);
  Operation MulHigh = !if(Signed, SMulHigh, UMulHigh);
  // |$n - $m|
  dag Distance = (Sub (Max $n, $m), (Min $n, $m));
}
defvar BothSigns = [LaneSign<1>, LaneSign<0>];

// The numbers of CmpInst::Predicate.
defvar LanesEQ = 32;
defvar LanesNE = 33;
defvar LanesUGT = 34;
defvar LanesUGE = 35;
defvar LanesULT = 36;
defvar LanesULE = 37;
defvar LanesSGT = 38;
defvar LanesSGE = 39;
defvar LanesSLT = 40;
defvar LanesSLE = 41;

// The shift that brings the literal's number of low bits to a lane's top.
def UnusedBits : ImmFor<"1", "bits-1", "0-1", "bits">;

// The packed SVE type with T's elements, and the Neon integers with half as
// many lanes, and with twice as many.
def PackedSve : Like<"nxv{128/bits}i{bits}">;
def HalfOfT : Like<"v{lanes/2}i{bits}">;
def TwiceT : Like<"v{lanes*2}i{bits}">;

// An operand that an instruction with an immediate may overwrite. It counts as
// three in a pattern's size.
def Spent : Matcher<"matchSpent", 0>;

// An Or whose operands are a left shift and a value that fits below it.
def FitsBelowShift : Matcher<"matchFitsBelowShift", 0>;

// An Or of a shift and an And that keeps just the bits which the shift vacates.
def KeepsVacatedBits : Matcher<"matchKeepsVacatedBits", 0>;
class ShiftInsert<Operation O, ImmFor Range, string Text> {
  dag From = (Or (O $n, Range:$i), (And $d, $mask));
  string Stem = Text;
}
defvar ShiftInserts = [ShiftInsert<Shl, LeftShift, "SLI">,
                       ShiftInsert<LShr, RightShift, "SRI">];
