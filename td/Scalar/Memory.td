//===- Memory.td - Scalar and Neon loads and stores --------*- tablegen -*-===//

// Every address has exactly one of four modes, for accesses of 2^Log bytes.
class AddressMode<int Mode, int Count, string Log>
    : Matcher<"matchAddress", Count, Log # "*4+" # Mode>;

// An address pattern, with the operands that it gives to an instruction.
class Addressing<dag PatternDag, dag OperandsDag, string Text> {
  dag Pattern = PatternDag;
  dag Operands = OperandsDag;
  string Name = Text;
}

// `Stem` follows "LDR" or "STR" in the names, or else "LDUR" or "STUR".
class Modes<string Verb, string Stem, string Log> {
  defvar Indexed = (? $base, $index, $signed, $scaled);
  list<Addressing> All = [
    Addressing<(AddressMode<0, 2, Log> $base, $offset), (? $base, $offset),
               Verb # "R" # Stem # "ui">,
    Addressing<!setdagop(Indexed, AddressMode<1, 4, Log>), Indexed,
               Verb # "R" # Stem # "roX">,
    Addressing<!setdagop(Indexed, AddressMode<2, 4, Log>), Indexed,
               Verb # "R" # Stem # "roW">,
    Addressing<(AddressMode<3, 2, Log> $base, $offset), (? $base, $offset),
               Verb # "UR" # Stem # "i">];
}

class Accessing<Addressing A, dag Before = (?)> {
  dag Inst = !setdagop(!con(Before, A.Operands), I<A.Name>);
}

multiclass Accesses<Operation Read, Operation Write, string Stem, string Log,
                    list<ValueType> Types> {
  foreach A = Modes<"LD", Stem, Log>.All in
    def : Rule<(Read A.Pattern), Accessing<A>.Inst, Types>;
  foreach A = Modes<"ST", Stem, Log>.All in
    def : Rule<(Write T:$v, A.Pattern), Accessing<A, (? $v)>.Inst, Types>;
}
defm : Accesses<Load8, Store8, "BB", "0", [i32]>;
defm : Accesses<Load16, Store16, "HH", "1", [i32]>;
defm : Accesses<Load, Store, "{R}", "logsize", ScalarInts>;
let Requires = [FP] in
  defm : Accesses<Load, Store, "{R}", "logsize",
                  [f16, bf16, f32, f64, f128] # NeonTypes>;

multiclass SignedLoads<Operation Read, string Size, int Log> {
  defvar Bits = !shl(8, Log);
  foreach A = Modes<"LD", "S" # Size # "W", "" # Log>.All in
    def : Rule<(SExtInReg (Read A.Pattern), Bits), Accessing<A>.Inst, [i32]>;
  foreach A = Modes<"LD", "S" # Size # "X", "" # Log>.All in {
    def : Rule<(SExtInReg (Bitcast (Read A.Pattern)), Bits), Accessing<A>.Inst,
               [i64]>;
    def : Rule<(SExt (SExtInReg (Read A.Pattern), Bits)), Accessing<A>.Inst,
               [i64]>;
  }
}
defm : SignedLoads<Load8, "B", 0>;
defm : SignedLoads<Load16, "H", 1>;
foreach A = Modes<"LD", "SW", "2">.All in
  def : Rule<(SExt (i32 (Load A.Pattern))), Accessing<A>.Inst, [i64]>;

// A tree of shifted bytes that lie together in memory, in either order.
def JoinsBytes : Matcher<"matchJoinedBytes", 0>;
def : Rule<(Or $n, $m), (Build<"buildJoinedBytes"> $n), ScalarInts>,
      If<JoinsBytes>, Prefer<16>;

// Memory serves either bank, which saves the move between them.
let Requires = [FP] in {
  def : Rule<(T (Bitcast (Int (Load $address)))), (Load $address), ScalarFloats>;
  def : Rule<(Int (Bitcast (T (Load $address)))), (Load $address), ScalarFloats>;
  def : Rule<(T (Bitcast (Load16 $address))), (Load $address), [f16, bf16]>;
  def : Rule<(Store (T (Bitcast Int:$v)), $address), (Store $v, $address),
             ScalarFloats>;
  def : Rule<(Store (Int (Bitcast T:$v)), $address), (Store $v, $address),
             ScalarFloats>;
  def : Rule<(Store16 (Bitcast T:$v), $address), (Store $v, $address),
             [f16, bf16]>;
}

// A float constant that one move builds; it binds the same bits as an integer.
def IntegerBits : Matcher<"matchIntegerBits", 1>;
def : Rule<(Store (T (IntegerBits $bits)), $address), (Store $bits, $address),
           ScalarFloats>, Prefer<1>;

def : Rule<(int_aarch64_prefetch (AddressMode<0, 2, "3"> $base, $offset),
                                 Imm<0, 1>:$write, Imm<0, 3>:$level,
                                 Imm<0, 1>:$stream, Imm<0, 1>:$data),
           (I<"PRFMui"> (Build<"buildPrefetchKind"> $write, $level, $stream, $data),
                        $base, $offset)>;
