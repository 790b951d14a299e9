//===- Common.td - Permutes as lane maps -------------------*- tablegen -*-===//
//
// A permute with constant operands moves bytes in a way that depends only on
// the vector length. A LaneMap says how, beside the rules that select it. The
// planner, the lowering of shuffles and riffle-run's pictures know permutes
// from these records alone.
//
// Shuffles of Neon vectors are lowered to the same nodes as those of SVE
// vectors, so some SVE intrinsics have rules for Neon types too.
//
//===----------------------------------------------------------------------===//

// What an operand of a permute's node is; see Role in riffle/Permute/Steps.h.
class PermuteRole;
def First : PermuteRole;        // The sources.
def Second : PermuteRole;
def SecondLane : PermuteRole;   // Lane 0 of the second, as a scalar.
def Ignored : PermuteRole;      // Inactive lanes, of which there are none.
def Active : PermuteRole;       // An all-true predicate.
def Literal : PermuteRole;      // k.
def Quadword : PermuteRole;     // k, as an i64.
def Elements : PermuteRole;     // k bytes, counted in the node's containers.
def LiteralBits : PermuteRole;  // 8k.
def VectorBits : PermuteRole;   // 8k in every lane.
def LowBytes : PermuteRole;     // A mask of the low k bytes of every lane.
def LeadingBytes : PermuteRole; // A predicate for the first k bytes.
def TrailingBytes : PermuteRole; // The same, reversed.

// A node that does a lane map if its type has containers of `Bytes` bytes, or
// with any type if that is 0. A predicate's bits move as a vector's bytes do.
class OnVectors<dag NodeDag, int Bytes = 0> {
  dag Node = NodeDag;
  int Container = Bytes;
  bit ForPredicates = false;
}
class OnPredicates<dag Node, int Bytes = 0> : OnVectors<Node, Bytes> {
  let ForPredicates = true;
}

// The search tries two steps in a row if they have one of these in common.
defvar WithMoves = 1;
defvar WithFields = 2;

// Costs, in eighths of an instruction.
defvar OneInstruction = 8;
defvar MayNeedCopy = 1;   // The instruction overwrites a source.
defvar NeedsConstant = 7; // Often shared, or hoisted out of a loop.

// `Where` is a C++ expression for lane i of the result, in which
//
//   n   is the number of lanes in a register
//   w   is the number of lanes in `Width` bytes
//   k   is the immediate
//
// It gives a lane of the first source, n plus a lane of the second, `Zero`, or
// `sign(lane)` for copies of that lane's top bit. The planner builds the first
// of the `Nodes` that suits, and recognises them all.
class LaneMap<string Mnemonic, int Bytes, string Where,
              list<OnVectors> NodeList> {
  string Name = Mnemonic;
  int Width = Bytes;
  string Formula = Where;
  list<OnVectors> Nodes = NodeList;

  int LaneBytes = Bytes;
  // The values of k, in ascending order. Each makes one step.
  list<int> Immediates = [0];
  int Cost = OneInstruction;
  list<Feature> Requires = [];
  // The instruction is undefined in shorter vectors.
  int MinBytes = 16;
  // Whether Neon types have rules for the node.
  bit OnNeon = false;
  // Whether a chain may become it, and if so with which other steps and for
  // which immediates. A fixed-length shuffle may become any step.
  bit Chosen = true;
  int Pairs = WithMoves;
  list<int> PairedImmediates = Immediates;
}

// The planner expects these two to come first.
let Pairs = 0, OnNeon = true in {
  def : LaneMap<"copy", 16, "i", []> { let Cost = 0; }
  def : LaneMap<"zero", 16, "Zero", []> { let Cost = NeedsConstant; }
}

defvar LaneWidths = [1, 2, 4, 8];

// The byte counts of ptrue's patterns. One that does not fit is all false.
defvar PatternBytes = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32,
                       40, 48, 56, 64, 128, 256];

// Floats have the same permutes as the integers of their container's size.
defvar SveTypesSD = SveIntsSD # [nxv4f16, nxv2f16, nxv4bf16, nxv2bf16, nxv4f32,
                                 nxv2f32, nxv2f64];
defvar SveTypesHSD = [nxv8i16, nxv8f16, nxv8bf16] # SveTypesSD;
defvar SveAnyFloats = SveFloats # SveBFloats;
