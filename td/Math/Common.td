//===- Common.td - What the floating-point rules share -----*- tablegen -*-===//

// A constant with `Halves` / 2 in each lane. It must not be zero.
class FloatHalves<int Halves> : Matcher<"matchFloatHalves", 0, "" # Halves>;
def NegativeZero : Matcher<"matchNegativeZero", 0>;
// Lanes that are all zeros or all ones.
def LaneMask : Matcher<"matchLaneMask", 0>;
def PositiveFloat : Matcher<"matchPositiveFloat", 0>;

// The constant 2^n, or 2^-n, with n from 1 to `Limit`. It binds n.
class FixedPointScale<string Limit> : Matcher<"matchFixedPointScale", 1, Limit>;
class FixedPointUnit<string Limit> : FixedPointScale<"0-" # Limit>;

// May be reassociated, and the sign of a zero does not matter.
def Relaxed : NodeFlag<64>;

// Types whose scalar or Neon instructions need the same features.
class FloatGroup<list<ValueType> TypeList, list<Feature> FeatureList> {
  list<ValueType> Types = TypeList;
  list<Feature> Features = FeatureList;
}
defvar ScalarFloatGroups = [FloatGroup<[f32, f64], [FP]>,
                            FloatGroup<[f16], [FullFP16]>];
defvar NeonFloatGroups = [FloatGroup<NeonFloats, [Neon]>,
                          FloatGroup<NeonHalves, [Neon, FullFP16]>];
// A vector of one double uses the scalar instructions.
defvar OneLaneGroups = ScalarFloatGroups # [FloatGroup<[v1f64], [FP]>];

// An operation, and the stem of its instructions' names.
class FloatOperation<Operation O, string Text> {
  Operation Op = O;
  string Stem = Text;
}
defvar FloatMinMax = [FloatOperation<FMinNum, "FMINNM">,
                      FloatOperation<FMaxNum, "FMAXNM">,
                      FloatOperation<FMinimum, "FMIN">,
                      FloatOperation<FMaximum, "FMAX">];
defvar FloatBinaries = [FloatOperation<FAdd, "FADD">,
                        FloatOperation<FSub, "FSUB">,
                        FloatOperation<FMul, "FMUL">,
                        FloatOperation<FDiv, "FDIV">] # FloatMinMax;
defvar FloatUnaries = [FloatOperation<FNeg, "FNEG">,
                       FloatOperation<FAbs, "FABS">,
                       FloatOperation<FSqrt, "FSQRT">,
                       FloatOperation<FCeil, "FRINTP">,
                       FloatOperation<FFloor, "FRINTM">,
                       FloatOperation<FTrunc, "FRINTZ">,
                       FloatOperation<FRound, "FRINTA">,
                       FloatOperation<FRoundEven, "FRINTN">,
                       FloatOperation<FRint, "FRINTX">,
                       FloatOperation<FNearbyInt, "FRINTI">];

// The numbers of CmpInst::Predicate.
defvar FCmpOEQ = 1;
defvar FCmpOGT = 2;
defvar FCmpOGE = 3;
defvar FCmpOLT = 4;
defvar FCmpOLE = 5;
defvar FCmpUNO = 8;
defvar FCmpUNE = 14;
