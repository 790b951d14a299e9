"""Writes out a test whose functions stand once for many types.

A line "; FOR: TYPES" repeats what follows, up to the next such line, for each
type, with these in place (the example is nxv4bf16):

$N  nxv4bf16                $T  s, the size of a container
$V  <vscale x 4 x bfloat>   $R  s, the register of a lane: w or x for integers
$E  bfloat                  $B  4, the bytes in a container
$P  <vscale x 4 x i1>       $I  <vscale x 4 x i16>
"""
import re
import sys
from pathlib import Path
from string import Template

GROUPS = {
    "integers": "nxv16i8 nxv8i16 nxv4i32 nxv2i64",
    "floats": "nxv8bf16 nxv8f16 nxv4f32 nxv2f64",
    "unpacked": "nxv4bf16 nxv2bf16 nxv4f16 nxv2f16 nxv2f32",
    "predicates": "nxv16i1 nxv8i1 nxv4i1 nxv2i1",
}
FLOATS = {"bf16": "bfloat", "f16": "half", "f32": "float", "f64": "double"}


def names(type):
    lanes, short, bits = re.fullmatch(r"nxv(\d+)(\D+(\d+))", type).groups()
    size = 16 // int(lanes)
    container = "bhsd"[size.bit_length() - 1]
    element = FLOATS.get(short, short)
    return {"N": type, "E": element, "T": container, "B": size,
            "R": container if short in FLOATS else "wx"[size == 8],
            "V": f"<vscale x {lanes} x {element}>",
            "P": f"<vscale x {lanes} x i1>",
            "I": f"<vscale x {lanes} x i{bits}>"}


def main():
    text = Path(sys.argv[1]).read_text()
    head, *parts = re.split(r"(?m)^; FOR: (.*)$", text)
    print(head)
    for types, body in zip(parts[0::2], parts[1::2]):
        for type in " ".join(GROUPS.get(t, t) for t in types.split()).split():
            print(Template(body).safe_substitute(names(type)))


if __name__ == "__main__":
    main()
