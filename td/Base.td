//===- Base.td - The pattern language ----------------------*- tablegen -*-===//
//
// riffle-tblgen reads this file, then Riffle.td, then each td/*/Common.td and
// then the other td/*/*.td. No file includes another; definitions that several
// files share go in their folder's Common.td.
//
// These records come for free: LLVM's intrinsics (int_aarch64_sve_zip1) and
// types (i32, v4f32, nxv8i1), the operations of Ops.def (Add, Load) and the
// features of Features.def (SVE2, FullFP16).
//
//   def : Rule<(Add $n, $m), (I<"ADD_ZZZ_{T}"> $n, $m), SveInts>;
//   def : Rule<(Add $n, UImm<0, 255>:$i),
//              (I<"ADD_ZI_{T}"> $n, $i, 0), SveInts>;
//   def : Rule<(Mul $n, $m), (I<"MUL_ZZZ_{T}"> $n, $m), SveInts>,
//         Needs<[SVE2]>;
//   def : Rule<(Mul $n, $m), (I<"MUL_ZPmZ_{T}"> AllTrue, $n, $m), SveInts>;
//   def : Rule<(Cmp T:$n, $m), (I<"SUBS{R}rs"> $n, $m, 0), ScalarInts>;
//   def : Rule<(CSel $t, $f, $cond, $flags),
//              (I<"CSEL{R}r"> $t, $f, $cond, $flags), ScalarInts>;
//   def : Rule<(i64 (SExt i32:$n)), (I<"SBFMXri"> $n, 0, 31)>;
//   def : Rule<(Contract (FAdd (Contract (FMul $a, $b)), $c)),
//              (Fma $a, $b, $c), SveFloats>;
//   def : Rule<(Select AllTrue, $t, $f), (Same $t), SveTypes>;
//
//===----------------------------------------------------------------------===//

// Leaves out the other targets' intrinsics, which take long to read.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/IR/Intrinsics.td"
include "llvm/IR/IntrinsicsAArch64.td"

// An entry of Ops.def. A multiclass that takes either one of these or an
// intrinsic declares its parameter as SDPatternOperator.
class Operation<int Number> : SDPatternOperator { int Opcode = Number; }

// An entry of Features.def.
class Feature<int Number> { int Bit = Number; }

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

// Selects `From` as `To`, once for each type T of `Types`.
//
// The largest pattern that matches wins; then the rule that needs more
// features; then the one that was defined first. Commuted variants are made
// for operations that commute.
//
// A rule needs SVE by itself if its instructions use Z or P registers, and
// Neon if one has an arrangement such as v4i32 in its name, or if its root is
// an intrinsic of Neon's.
class Rule<dag FromDag, dag ToDag, list<ValueType> TypeList = []> {
  dag From = FromDag;
  dag To = ToDag;
  list<ValueType> Types = TypeList;
  // Features that must be present, and that must be absent.
  list<Feature> Requires = [];
  list<Feature> Excludes = [];
  // Added to the pattern's size, in which an operation counts 4, a C++ matcher
  // or one number 3, a range 2, and a flag or a repeated variable 1.
  int Priority = 0;
}

// `def : Rule<...>, Needs<[SVE2]>`. For many rules, `let Requires = [SVE2] in`.
class Needs<list<Feature> Features> { list<Feature> Requires = Features; }
class Without<list<Feature> Features> { list<Feature> Excludes = Features; }
class Prefer<int Amount> { int Priority = Amount; }

//===----------------------------------------------------------------------===//
// Types
//
// `i64:$x` gives the type of an operand, and `(i64 (Add ...))` that of a node
// or of any other pattern. If `From` does not mention T, and its root has no
// type, T is the type of its (first) result. Nothing else is checked.
//
// In `To` the root keeps its type. A nested instruction's type follows from its
// register class. A nested operation has type T, or what it must have (Flags
// for Cmp, Mask for VCmp, i32 for CSet), unless it is given another.
//===----------------------------------------------------------------------===//

// A type that depends on T, spelled with placeholders.
class Like<string Text> { string Spelling = Text; }

def T : Like<"{type}">;
def Mask : Like<"{mask}">;     // What comparing two Ts gives.
def Int : Like<"{int}">;       // Integers with T's lanes and containers.
def Lane : Like<"{lane}">;     // The scalar that holds one lane.
def Wide : Like<"{wide}">;     // Elements of twice and of half the width.
def Narrow : Like<"{narrow}">; // Neon keeps its lane count; SVE stays packed.
def Flags : Like<"Flags">;

// Placeholders, for T =              i64  f16  v4i16  v4f32  nxv2f32  nxv8i1
//   {T}  container                    D    H     H      S       D       H
//   {E}  element                      D    H     H      S       S       H
//   {M}  element, in memory           D    H     H      W       W       H
//   {N}  element of half the width    S    B     B      H       H       B
//   {L}  element of twice the width   Q    S     S      D       D       S
//   {R}  register                     X    H     D      Q       Z       P
//   {W}  general register for a lane  X    W     W      W       W       W
//   {V}  arrangement (bf16 as f16)               v4i16  v4f32
//   {I}  the same, as integers                   v4i16  v4i32
//   {B}  the same, as bytes                      v8i8   v16i8
//   {A}  the same, as in assembly                4h     4s
//
// Anything else in braces is a formula: numbers and the names below, joined by
// + - * / and << and worked out from left to right: "v{lanes*2}i{bits/2}".
//   bits, bytes, log   the element's size, and the logarithm of its bytes
//   cbits, cbytes      the container's size
//   lanes              the lanes (in 128 bits, if scalable)
//   size, logsize      the bytes of all lanes, and their logarithm

// A number that depends on T, wherever a number may stand: N<"bits-1">.
class N<string Text> { string Formula = Text; }

//===----------------------------------------------------------------------===//
// What `From` may hold
//
//   $x            Anything. If $x is repeated, the values must be the same.
//   ?             Anything, without a name.
//   5             That literal, or a Const with it in every lane.
//   Undef, AllTrue
//   (Add ...)     A node that can be folded: it has one use, lies in the same
//                 loop, and if it reads memory no write comes between. Splats,
//                 bitcasts, flags and constants always can. `(Add ...):$x` also
//                 names it.
//   (VScale 16)   A constant operation takes its payload as an operand, which
//   (Symbol):$s   may be left out.
//===----------------------------------------------------------------------===//

// The predicate whose lanes are all active. In `To` it has type Mask.
def AllTrue;

// `(Shared (Shl ...))` folds the node even if it has other uses or lies outside
// the loop.
def Shared;

// `(Contract (FMul ...))` matches only if the node has the flag. In `To` it
// sets the flag.
class NodeFlag<int Bits> { int Value = Bits; }
def NoSignedWrap : NodeFlag<4>;
def NoUnsignedWrap : NodeFlag<8>;
def Contract : NodeFlag<4>;
def NoNaNs : NodeFlag<8>;
// Lets the allocator take another Form. An instruction that is given AllTrue
// has it by itself.
def AnyInactive : NodeFlag<16>;
def Ordered : NodeFlag<32>;
// In `To`: a zeroing movprfx goes before the instruction, whose first input
// must be its predicate. Any Form will do then.
def ZeroInactive : NodeFlag<80>;

// `Imm<-16, 15>:$i` matches a literal or Const c from Low to High, and binds
// the literal (c - Base) / Scale; the division must be exact. So Scale = -1
// negates, and Base = 64 with it gives 64 - c. ImmFor takes formulas.
class ImmFor<string LowText, string HighText, string ScaleText = "1",
             string BaseText = "0"> {
  string Low = LowText;
  string High = HighText;
  string Scale = ScaleText;
  string Base = BaseText;
  bit Unsigned = false;
}
class Imm<int Low, int High, int Scale = 1, int Base = 0>
    : ImmFor<"" # Low, "" # High, "" # Scale, "" # Base>;
// The same, reading the lanes of a Const as unsigned.
class UImm<int Low, int High, int Scale = 1, int Base = 0>
    : Imm<Low, High, Scale, Base> { let Unsigned = true; }

// A C++ function in namespace riffle, in any file of lib/Select:
//
//   bool matchIndexed(Matching &M, Value V, int Argument, Value *Results);
//
// See riffle/Select/Matching.h. It needs no declaration. `Argument` is a
// formula.
//
//   class Indexed<string Log> : Matcher<"matchIndexed", 2, Log>;
//   def : Rule<(Load (Indexed<"logsize"> $base, $offset)), ...>;
//
// Each result is matched by the pattern in its place. `LogicalImm:$i` binds the
// only result of a matcher or, if it has none, the value itself.
class Matcher<string Name, int Count, string Formula = "0"> {
  string Function = Name;
  int NumResults = Count;
  string Argument = Formula;
}

// `def : Rule<...>, If<M>` also asks the matcher, which has no results, about
// the root.
class If<Matcher M> { Matcher Guard = M; }

//===----------------------------------------------------------------------===//
// What `To` may hold
//
//   $x, Undef, AllTrue
//   5             A literal. Where an instruction takes a register, a constant:
//                 so 0 is the zero register, if the operand allows it.
//   (Const 5)     A constant operation with its payload, a number or a variable
//   (PTrue $p)    that is bound to one. Predicates and PTrue are typed Mask.
//   (Add ...)     Any operation or intrinsic, which is selected in its turn.
//===----------------------------------------------------------------------===//

// An instruction, by MC's name (see `llvm-mc --show-inst`); pseudo-instructions
// such as ADDXrr are refused. It takes MC's inputs in order, tied ones too: one
// operand for each register of a tuple, and last the Flags if it reads them. A
// branch takes 0 for its label.
//
// Its results are those of the root, in order. If the root is of type Flags, a
// general result goes to the zero register. Nested, it stands for its first
// result, or for its flags if it has none or is written `(Flags (I<...> ...))`.
class I<string Text> { string Name = Text; }

// `(Same $x)`, as the whole of `To`: the result is $x, and costs nothing.
def Same;

// `(Build<"buildFoo"> $a, $b)` stands for the value or literal that a C++
// function gives, which may create nodes:
//
//   Value buildFoo(Matching &M, const Value *Inputs);
class Build<string Name> { string Function = Name; }

//===----------------------------------------------------------------------===//
// Facts about instructions
//===----------------------------------------------------------------------===//

// `From` may be replaced by `To` once the registers are known, to save a copy.
// It holds in that direction only. SVE/Forms.td has those of SVE's arithmetic.
//
//   def : Form<(I<"BSL{V}"> $m, $t, $f), (I<"BIT{V}"> $f, $t, $m), [v8i8]>;
class Form<dag FromDag, dag ToDag, list<ValueType> TypeList = []> {
  dag From = FromDag;
  dag To = ToDag;
  list<ValueType> Types = TypeList;
  list<Feature> Requires = [];
  // A Form::Condition of InstrInfo.h.
  int When = 0;
}
// Only where inactive lanes do not matter.
class ActiveForm<dag From, dag To, list<ValueType> Types = []>
    : Form<From, To, Types> { let When = 1; }
// `To` is constructive, and takes two of the inputs as a pair.
class PairForm<dag From, dag To, list<ValueType> Types = []>
    : Form<From, To, Types> { let When = 2; }

// The predicates that these give are zero between their lanes, whichever rule
// selects them.
class ZeroesBetweenLanes<list<SDPatternOperator> List> {
  list<SDPatternOperator> Operators = List;
}
