"""Functions that are written both as LLVM IR and as calls of the model."""
import struct
from dataclasses import dataclass
from typing import Callable

import model

BITS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "half": 16,
        "bfloat": 16, "float": 32, "double": 64}
ELEMENTS = [name for name in BITS if name != "i1"]
SLOT = 256  # The bytes for each input and result.


@dataclass(frozen=True)
class Type:
    element: str
    count: int = 0  # Zero for a scalar.
    scalable: bool = True

    def __str__(self):
        prefix = "vscale x " if self.scalable else ""
        vector = f"<{prefix}{self.count} x {self.element}>"
        return vector if self.count else self.element

    @property
    def bits(self):
        return BITS[self.element]

    @property
    def name(self):
        return f"{'nx' * self.scalable}v{self.count}{self.element}"

    @property
    def scalar(self):
        return Type(self.element)

    @property
    def predicate(self):
        return Type("i1", self.count)

    @property
    def integer(self):
        return Type(f"i{self.bits}", self.count, self.scalable)

    def lanes(self, vscale):
        return self.count * (vscale if self.scalable else 1) or 1

    def decode(self, data, vscale):
        count = self.lanes(vscale)
        if self.bits == 1:
            bits = int.from_bytes(data[:2 * vscale], "little")
            return [bits >> i & 1 for i in range(count)]
        return list(struct.unpack_from(self.format(count), data))

    def format(self, count):
        return f"<{count}{'BHIQ'[self.bits.bit_length() - 4]}"


def packed(element):
    return Type(element, 128 // BITS[element])


PACKED = [packed(element) for element in ELEMENTS]
INTEGERS = PACKED[:4]
UNPACKED = [Type(e, n) for e in ("half", "bfloat") for n in (4, 2)]
UNPACKED.append(Type("float", 2))
PREDICATES = [Type("i1", n) for n in (16, 8, 4, 2)]
SVBOOL, I32, I64 = PREDICATES[0], Type("i32"), Type("i64")

# What the slots of the inputs hold.
INPUTS = ["a", "b", "c", "d", "p", "q", "r", "quadword"]
INPUTS += [f"index{bits}" for bits in (8, 16, 32, 64)]


@dataclass(eq=False)
class Value:
    type: Type
    text: str
    compute: Callable = None  # From the vscale and the operands' lanes.
    operands: tuple = ()

    def __str__(self):
        return f"{self.type} {self.text}"


def constant(type, number):
    """`number` in each lane."""
    text = str(model.signed(number % 2**type.bits, type.bits))
    if type.bits == 1:
        text = "true" if number else "false"
    if type.count:
        text = f"splat ({type.element} {text})" if number else \
            "zeroinitializer"
    lane = number % 2**type.bits
    return Value(type, text, lambda vscale: [lane] * type.lanes(vscale))


class Graph:
    """One function. It runs on memory, or is counted on registers."""

    def __init__(self, name, features="+sve", vscales=(1, 16)):
        self.name, self.features, self.vscales = name, features, vscales
        self.least_vscale = vscales[0]
        self.inputs, self.lines, self.results = [], [], []

    def input(self, type, slot):
        """A predicate keeps the slot's bits between its lanes."""
        if type.bits == 1 and type != SVBOOL:
            return self.from_svbool(self.input(SVBOOL, slot), type)
        value = Value(type, f"%{slot}.{len(self.inputs)}")
        self.inputs.append((value, INPUTS.index(slot)))
        return value

    def emit(self, type, text, compute, *operands):
        value = Value(type, f"%v{len(self.lines)}", compute, operands)
        self.lines.append(f"  {value.text} = {text}")
        return value

    def call(self, name, type, function, *operands):
        """An intrinsic; `function` takes the lanes of its operands."""
        if not name.startswith("vector."):
            name = "aarch64.sve." + name
        text = f"call {type} @llvm.{name}({', '.join(map(str, operands))})"
        return self.emit(type, text, lambda _, *lanes: function(*lanes),
                         *operands)

    def from_svbool(self, p, type):
        step = 16 // type.count
        return self.call("convert.from.svbool", type, lambda x: x[::step], p)

    def to_svbool(self, p):
        if p.type == SVBOOL:
            return p
        gap = [0] * (16 // p.type.count - 1)
        return self.call("convert.to.svbool", SVBOOL,
                         lambda x: [y for bit in x for y in [bit] + gap], p)

    def cast(self, value, type):
        if value.type == type:
            return value
        if type.bits == 1:
            whole = self.to_svbool(value)
            return whole if type == SVBOOL else self.from_svbool(whole, type)

        def compute(vscale, x):
            data = struct.pack(value.type.format(len(x)), *x)
            return type.decode(data, vscale)
        return self.emit(type, f"bitcast {value} to {type}", compute, value)

    def shuffle(self, a, b, mask):
        """A lane of the mask may be None."""
        type = Type(a.type.element, len(mask), False)
        lanes = ", ".join(f"i32 {'poison' if i is None else i}" for i in mask)
        return self.emit(
            type, f"shufflevector {a}, {b}, <{len(mask)} x i32> <{lanes}>",
            lambda _, x, y: [None if i is None else (x + y)[i] for i in mask],
            a, b)

    def give(self, *values):
        self.results += [self.to_svbool(v) if v.type.bits == 1 else v
                         for v in values]
        return self

    def evaluate(self, slots, vscale):
        known = {v: v.type.decode(slots[i], vscale) for v, i in self.inputs}

        def lanes(v):
            if v not in known:
                known[v] = v.compute(vscale, *map(lanes, v.operands))
            return known[v]
        return [lanes(v) for v in self.results]

    def define(self, result, parameters, lines):
        limits = "vscale_range(%d,%d)" % self.vscales
        return (f"define {result} @{self.name}({parameters}) nounwind {limits}"
                f' "target-features"="{self.features}" {{\n'
                + "\n".join(lines) + "\n}\n")

    def on_memory(self):
        """void name(ptr inputs, ptr results)"""
        lines = []
        for value, slot in self.inputs:
            at = f"{value.text}.at"
            lines += [f"  {at} = getelementptr i8, ptr %in, i64 {slot * SLOT}",
                      f"  {value.text} = load {value.type}, ptr {at}"]
        lines += self.lines
        for i, value in enumerate(self.results):
            lines += [f"  %to{i} = getelementptr i8, ptr %out, i64 {i * SLOT}",
                      f"  store {value}, ptr %to{i}"]
        return self.define("void", "ptr %in, ptr %out", lines + ["  ret void"])

    def on_registers(self):
        """The inputs are parameters, and the only result is returned."""
        (result,) = self.results
        parameters = ", ".join(str(value) for value, _ in self.inputs)
        return self.define(result.type, parameters,
                           self.lines + [f"  ret {result}"])
