"""Prints an MLIR loop OP_TYPE(a, b, out) for each operation and type.

Usage: kernels.py [FASTMATH]. Unary operations ignore b.
"""
import sys

UNARY = """abs angle conj cos exp expm1 log log1p neg rsqrt sign sin sqrt tan
tanh""".split()
BINARY = "add atan2 div mul pow sub".split()
TYPES = ["f32", "f64"]


def kernel(op: str, part: str, flags: str = "") -> str:
    number = f"complex<{part}>"
    source = f"memref<?x{number}>"
    result = f"memref<?x{part}>" if op in ("abs", "angle") else source
    operands = "%x, %y" if op in BINARY else "%x"
    fastmath = f" fastmath<{flags}>" if flags else ""
    return f"""
func.func @{op}_{part}(%a: {source}, %b: {source}, %out: {result})
    attributes {{llvm.emit_c_interface}} {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = memref.dim %out, %zero : {result}
  scf.for %i = %zero to %n step %one {{
    %x = memref.load %a[%i] : {source}
    %y = memref.load %b[%i] : {source}
    %r = complex.{op} {operands}{fastmath} : {number}
    memref.store %r, %out[%i] : {result}
  }}
  return
}}"""


if __name__ == "__main__":
    for part in TYPES:
        for op in UNARY + BINARY:
            print(kernel(op, part, *sys.argv[1:]))
