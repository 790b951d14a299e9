"""The matrix of math operations, element types and shapes, as LLVM IR."""
import re
from typing import Iterator, NamedTuple

FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
INTEGERS = ["i8", "i16", "i32", "i64"]
ODD_INTEGERS = ["i1", "i5", "i24", "i48", "i57"]
WIDE_INTEGERS = ["i100", "i128", "i129", "i320"]
FIXED = ["", "v1", "v2", "v3", "v4", "v8", "v16"]
SCALABLE = ["nxv1", "nxv2", "nxv3", "nxv4", "nxv8", "nxv16"]

IN_LINE = {
    1: "fneg fabs sqrt ceil floor trunc round roundeven rint nearbyint "
    "canonicalize",
    2: "fadd fsub fmul fdiv copysign minnum maxnum minimum maximum "
    "minimumnum maximumnum",
    3: "fma fmuladd",
}
LIBRARY = {
    1: "sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 "
    "log10 sincos:0 sincos:1 modf:0 modf:1 frexp:0 powi:5 powi:-3",
    2: "atan2 pow frem",
}
ON_INTEGERS = {
    1: "abs ctpop ctlz cttz bitreverse bswap",
    2: "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat "
    "ushl.sat fshl:3 fshr:3",
    3: "fshl fshr",
}
PREDICATES = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"
# Each class alone, the usual unions, and some that make several ranges.
CLASSES = [1 << i for i in range(10)]
CLASSES += [3, 96, 144, 264, 504, 516, 519, 927, 960, 1020, 411, 682, 775]
TO_INTEGER = ["fptosi", "fptoui", "fptosi.sat", "fptoui.sat"]
INSTRUCTIONS = ["fneg", "fadd", "fsub", "fmul", "fdiv", "frem"]
CASTS = ["fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui"]


class Operation(NamedTuple):
    """An operation on elements. What follows a colon in its name is a
    predicate, a constant operand or the result to take."""

    name: str
    operands: tuple[str, ...]
    result: str

    def label(self) -> str:
        return ".".join([self.name, *self.operands[:2], self.result])


def bits(element: str) -> int:
    return int(re.sub(r"\D", "", element))


def ir_type(shape: str, element: str) -> str:
    name = {**FLOATS, "f128": "fp128"}.get(element, element)
    if not shape:
        return name
    scale = "vscale x " if shape.startswith("nx") else ""
    return f"<{scale}{bits(shape)} x {name}>"


def uniform(table: dict[int, str], element: str) -> Iterator[Operation]:
    for count, names in table.items():
        for name in names.split():
            if name != "bswap" or bits(element) % 16 == 0:
                yield Operation(name, (element,) * count, element)


def conversions(real: str, integers: list[str]) -> Iterator[Operation]:
    for integer in integers:
        for name in TO_INTEGER:
            yield Operation(name, (real,), integer)
        for name in ["sitofp", "uitofp"]:
            yield Operation(name, (integer,), real)


def in_line(real: str) -> Iterator[Operation]:
    yield from uniform(IN_LINE, real)
    for predicate in PREDICATES.split():
        yield Operation(f"fcmp:{predicate}", (real, real), "i1")
    for classes in CLASSES:
        yield Operation(f"is.fpclass:{classes}", (real,), "i1")
    for other in FLOATS:
        if bits(other) < bits(real):
            yield Operation("fpext", (other,), real)
            yield Operation("fptrunc", (real,), other)
    yield from conversions(real, INTEGERS)
    for name in ["lround", "lrint"]:
        for integer in ["i32", "i64"]:
            yield Operation(name, (real,), integer)


def library(real: str) -> Iterator[Operation]:
    yield from uniform(LIBRARY, real)
    yield Operation("frexp:1", (real,), "i32")
    yield Operation("powi", (real, "i32"), real)
    for exponent in ["i16", "i32", "i64"]:
        yield Operation("ldexp", (real, exponent), real)


def operations(group: str) -> list[Operation]:
    """The groups are float, integer, library, odd and wide."""
    found: list[Operation] = []
    for real in FLOATS:
        if group == "float":
            found += in_line(real)
        elif group == "library":
            found += library(real)
        elif group == "odd":
            found += conversions(real, ODD_INTEGERS)
        elif group == "wide":
            found += conversions(real, WIDE_INTEGERS)
    for integer in {"integer": INTEGERS, "odd": ODD_INTEGERS}.get(group, []):
        found += uniform(ON_INTEGERS, integer)
    if group == "wide":
        found += [*in_line("f128"), *library("f128")]
        found += conversions("f128", ODD_INTEGERS + WIDE_INTEGERS)
    return found


def operand_types(op: Operation, shape: str) -> list[str]:
    types = [ir_type(shape, element) for element in op.operands]
    return [types[0], "i32"] if op.name == "powi" else types


def body(op: Operation, shape: str) -> str:
    """Instructions that make %r of %a, %b and %c."""
    name, _, detail = op.name.partition(":")
    types = operand_types(op, shape)
    result = ir_type(shape, op.result)
    values = ["%a", "%b", "%c"][: len(types)]
    if name in INSTRUCTIONS or name == "fcmp":
        return f"  %r = {name} {detail} {types[0]} {', '.join(values)}\n"
    if name in CASTS:
        return f"  %r = {name} {types[0]} %a to {result}\n"
    args = [f"{type_} {value}" for type_, value in zip(types, values)]
    if name in ("sincos", "modf", "frexp"):
        second = ir_type(shape, "i32") if name == "frexp" else types[0]
        pair = f"{{{types[0]}, {second}}}"
        return (
            f"  %pair = call {pair} @llvm.{name}({args[0]})\n"
            f"  %r = extractvalue {pair} %pair, {detail}\n"
        )
    if name in ("abs", "ctlz", "cttz"):
        args.append("i1 false")
    elif name.startswith("fsh") and detail:
        amount = f"splat ({op.result} {detail})" if shape else detail
        args.append(f"{result} {amount}")
    elif detail:
        args.append(f"i32 {detail}")
    return f"  %r = call {result} @llvm.{name}({', '.join(args)})\n"


def one_operation(op: Operation, shape: str) -> str:
    """A function that takes the operands and returns the result."""
    result = ir_type(shape, op.result)
    types = operand_types(op, shape)
    args = ", ".join(f"{type_} %{name}" for type_, name in zip(types, "abc"))
    return (
        f'define {result} @"{op.label()}.{shape}"({args}) nounwind {{\n'
        f"{body(op, shape)}  ret {result} %r\n}}\n"
    )
