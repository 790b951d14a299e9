//===- Acle.td - The intrinsics of arm_acle.h --------------*- tablegen -*-===//

class SystemCall<string Name> {
  Intrinsic Op = !cast<Intrinsic>("int_aarch64_" # Name);
}

// Checksums read only as many bits as their names say.
let Requires = [CRC] in
  foreach Stem = ["crc32", "crc32c"] in {
    foreach Size = ["b", "h", "w", "x"] in
      defm : InOrder<SystemCall<Stem # Size>.Op, Named<Stem # Size, "rr">, 2,
                     []>;
    def : Rule<(SystemCall<Stem # "b">.Op $sum, (Shared (And $data, 0xff))),
               (Named<Stem # "b", "rr"> $sum, $data)>;
    def : Rule<(SystemCall<Stem # "h">.Op $sum, (Shared (And $data, 0xffff))),
               (Named<Stem # "h", "rr"> $sum, $data)>;
  }

// Arithmetic.
def : Rule<(int_aarch64_cls $a), (I<"CLSWr"> $a)>;
def : Rule<(int_aarch64_cls64 $a), (Bitcast (I<"CLSXr"> $a))>;
foreach Name = ["sdiv", "udiv"] in
  defm : InOrder<SystemCall<Name>.Op, Named<Name, "{R}r">, 2, ScalarInts>;
def : Rule<(int_aarch64_fjcvtzs $a), (I<"FJCVTZS"> $a)>, Needs<[JSConv]>;

// Hints, barriers and traps.
defm : InOrder<int_aarch64_hint, I<"HINT">, 0, [], [Imm<0, 127>]>;
foreach Name = ["dmb", "dsb", "isb"] in
  defm : InOrder<SystemCall<Name>.Op, Named<Name, "">, 0, [], [Imm<0, 15>]>;
defm : InOrder<int_aarch64_break, I<"BRK">, 0, [], [Imm<0, 65535>]>;
defm : InOrder<int_aarch64_hlt, I<"HLT">, 0, [], [Imm<0, 65535>]>;
def : Rule<(int_aarch64_prefetch $address, Imm<0, 1>:$write, Imm<0, 3>:$level,
                                 Imm<0, 1>:$stream, Imm<0, 1>:$data),
           (I<"PRFMui"> (Build<"buildPrefetchKind"> $write, $level, $stream,
                         $data),
                        $address, 0)>;

// The floating-point control and status registers, by their encodings.
foreach Pair = [["fpcr", "0"], ["fpsr", "1"]] in {
  defvar Encoding = N<"55840+" # Pair[1]>;
  def : Rule<(SystemCall<"get_" # Pair[0]>.Op), (I<"MRS"> Encoding)>;
  def : Rule<(SystemCall<"set_" # Pair[0]>.Op $a), (I<"MSR"> Encoding, $a)>;
}

// Exclusive accesses. Translation appends the bits in memory.
def : Rule<(int_aarch64_clrex), (I<"CLREX"> 15)>;
foreach Log = 0...3 in {
  defvar Size = !substr("BHWX", Log, 1);
  defvar Bits = !shl(8, Log);
  foreach Name = ["ldxr", "ldaxr"] in
    def : Rule<(SystemCall<Name>.Op $address, Bits),
               (Named<Name, Size> $address)>;
  foreach Name = ["stxr", "stlxr"] in
    def : Rule<(SystemCall<Name>.Op $value, $address, Bits),
               (Named<Name, Size> $value, $address)>;
}
foreach Name = ["ldxp", "ldaxp"] in
  defm : InOrder<SystemCall<Name>.Op, Named<Name, "X">, 1, []>;
foreach Name = ["stxp", "stlxp"] in
  defm : InOrder<SystemCall<Name>.Op, Named<Name, "X">, 3, []>;
