//===- Common.td - Shapes of SVE's intrinsics --------------*- tablegen -*-===//
//
// Most intrinsics have the name of their instruction and its operands in the
// same order, so a family is a list of names and one of these shapes.
//
//===----------------------------------------------------------------------===//

// Acle<"add">.Op is llvm.aarch64.sve.add.
class Acle<string Name> {
  Intrinsic Op = !cast<Intrinsic>("int_aarch64_sve_" # Name);
}

// Each intrinsic `name # Variant` is the instruction `NAME # Suffix`, on
// `Count` operands of any value and then the immediates.
multiclass AcleFamily<list<string> Names, string Variant, string Suffix,
                      int Count, list<ValueType> Types,
                      list<ImmFor> Immediates = []> {
  foreach Name = Names in
    defm : InOrder<Acle<Name # Variant>.Op, Named<Name, Suffix>, Count, Types,
                   Immediates>;
}

// $a, with zeros in the inactive lanes; see Zeroing.td.
defvar ZeroedA = (Select $p, $a, 0);

// Rotations of complex numbers, in degrees.
def AnyRotation : Imm<0, 270, 90>;
def OddRotation : Imm<90, 270, 180, 90>;

// The amount of a shift that widens to T.
def WideningShift : ImmFor<"0", "bits/2-1">;

// A lane of half of T's width within 128 bits, or a pair of T's lanes.
def HalfLaneIndex : ImmFor<"0", "lanes*2-1">;
def PairIndex : ImmFor<"0", "lanes/2-1">;
