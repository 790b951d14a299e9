"""Functions that exist twice: as LLVM IR text, and as a lane-by-lane model.

A value in the model is a list of lanes; a scalar has one. Integer lanes are
unsigned, floating-point lanes are Python floats, and pointers are offsets.
"""
import math
import struct
from typing import NamedTuple

# The bits of exponent and of significand, hidden bit included.
FLOATS = {"half": (5, 11), "bfloat": (8, 8), "float": (8, 24),
          "double": (11, 53)}


class Type(NamedTuple):
    element: str
    count: int = 0  # Zero for a scalar.
    scalable: bool = False

    def __str__(self):
        if not self.count:
            return self.element
        return f"<{'vscale x ' * self.scalable}{self.count} x {self.element}>"

    @property
    def is_float(self):
        return self.element in FLOATS

    @property
    def bits(self):
        """Of one lane."""
        if self.is_float:
            return sum(FLOATS[self.element])
        return int(self.element[1:])

    @property
    def min_bits(self):
        return self.bits * (self.count or 1)

    @property
    def scalar(self):
        return Type(self.element)

    def of(self, element):
        return Type(element, self.count, self.scalable)

    def resized(self, count):
        return Type(self.element, count, self.scalable)

    def lanes(self, vscale):
        return self.count * vscale if self.scalable else self.count or 1


I1, I32, I64, PTR = Type("i1"), Type("i32"), Type("i64"), Type("ptr")


def signed(x, bits):
    return x - (x >> bits - 1 << bits)


def rounded(x, element):
    """The nearest `element` to an integer or a float, with ties to even."""
    if x == 0 or not math.isfinite(x):
        return float(x)
    exponent_bits, precision = FLOATS[element]
    limit = 1 << exponent_bits - 1
    if isinstance(x, int):
        excess = max(0, abs(x).bit_length() - precision)
        half_less = ((1 << excess) - 1 + (x >> excess & 1)) >> 1
        x = float((x + half_less) >> excess << excess)
    if element == "double":
        return x
    if abs(x) < 2.0 ** limit:
        unit = 2.0 ** (max(math.frexp(x)[1], 3 - limit) - precision)
        x = math.copysign(round(x / unit) * unit, x)
    return x if abs(x) < 2.0 ** limit else math.copysign(math.inf, x)


def to_bits(x, ty):
    if not ty.is_float:
        return x
    code = {"half": "<e", "double": "<d"}.get(ty.element, "<f")
    bits = int.from_bytes(struct.pack(code, x), "little")
    return bits >> 16 if ty.element == "bfloat" else bits


def from_bits(bits, ty):
    if not ty.is_float:
        return bits
    if ty.element == "bfloat":
        return from_bits(bits << 16, Type("float"))
    code = {16: "<e", 32: "<f", 64: "<d"}[ty.bits]
    return struct.unpack(code, bits.to_bytes(ty.bits // 8, "little"))[0]


class Machine:
    """What a model runs on."""

    def __init__(self, vscale, memory):
        self.vscale, self.memory = vscale, bytearray(memory)

    def read(self, address, ty):
        end = address + ty.bits // 8
        assert 0 <= address and end <= len(self.memory)
        return from_bits(int.from_bytes(self.memory[address:end], "little"),
                         ty)

    def write(self, address, ty, lanes):
        size = ty.bits // 8
        data = b"".join(to_bits(x, ty).to_bytes(size, "little") for x in lanes)
        assert 0 <= address <= len(self.memory) - len(data)
        self.memory[address:address + len(data)] = data


class Value:
    """An instruction's result, an argument, or with `lanes` a constant."""
    __slots__ = ("type", "name", "lanes", "used", "text")

    def __init__(self, ty, name, lanes=None):
        self.type, self.name, self.lanes = ty, name, lanes
        self.used, self.text = False, name

    def __str__(self):
        return f"{self.type} {self.name}"


def constant(ty, *lanes):
    """A splat of one lane, or a fixed-length vector of several."""
    if ty.is_float:
        lanes = [rounded(x, ty.element) for x in lanes]
        names = [f"0x{to_bits(x, Type('double')):016X}" for x in lanes]
    else:
        lanes = [x % (1 << ty.bits) for x in lanes]
        names = [str(signed(x, ty.bits)) for x in lanes]
    typed = ", ".join(f"{ty.element} {name}" for name in names)
    name = (f"<{typed}>" if len(lanes) > 1 else
            f"splat ({typed})" if ty.count else names[0])
    return Value(ty, name, lanes)


class Block:
    def __init__(self, name):
        self.name = name
        self.phis = {}  # For each phi, its value from each predecessor.
        self.lines = []
        self.steps = []  # The result, model and operands of each line.
        self.selector = None
        self.successor = None  # Maps the selector's value to a block.


class Function:
    def __init__(self, name, types):
        self.name, self.blocks, self.result = name, [], None
        self.arguments = [Value(ty, f"%a{i}") for i, ty in enumerate(types)]
        self.count = 0
        self.block = self.new_block()

    def new_block(self):
        self.blocks.append(Block(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def new_value(self, ty):
        self.count += 1
        return Value(ty, f"%v{self.count}")

    def emit(self, ty, text, model, *operands):
        """Appends a line; `model` maps a Machine and operands to lanes."""
        value = self.new_value(ty)
        value.text = f"{value.name} = {text}" if ty else text
        for operand in operands:
            operand.used = True
        self.block.lines.append(value.text)
        self.block.steps.append((value, model, operands))
        return value

    def call(self, ty, name, model, *operands):
        text = f"call {ty or 'void'} @{name}({', '.join(map(str, operands))})"
        return self.emit(ty, text, model, *operands)

    def phi(self, block, ty):
        value = self.new_value(ty)
        value.text += f" = phi {ty}"
        block.phis[value] = {}
        return value

    def branch(self, targets, selector=None):
        """Goes to targets[selector], or past their end to the last."""
        labels = [f"label %{target.name}" for target in targets]
        if not selector:
            text = f"br {labels[0]}"
        elif selector.type == I1:
            text = f"br {selector}, {labels[1]}, {labels[0]}"
        else:
            cases = " ".join(f"{selector.type} {i}, {label}"
                             for i, label in enumerate(labels[:-1]))
            text = f"switch {selector}, {labels[-1]} [{cases}]"
        self.block.lines.append(text)
        self.block.selector = selector or constant(I1, 0)
        self.block.selector.used = True
        self.block.successor = targets

    def text(self, attributes):
        result = self.result.type if self.result else "void"
        lines = [f"define {result} @{self.name}("
                 f"{', '.join(map(str, self.arguments))}) {attributes} {{"]
        for block in self.blocks:
            lines.append(f"{block.name}:")
            for phi, incoming in block.phis.items():
                lines.append(f"  {phi.text} " + ", ".join(
                    f"[{value.name}, %{source.name}]"
                    for source, value in incoming.items()
                    for _ in range(source.successor.count(block))))
            lines += [f"  {line}" for line in block.lines]
            if not block.successor:
                lines.append(f"  ret {self.result or 'void'}")
        return "\n".join(lines) + "\n}\n"

    def run(self, machine, *arguments):
        known = dict(zip(self.arguments, arguments))

        def lanes(value):
            if not value.lanes:
                return known[value]
            repeats = value.type.lanes(machine.vscale) // len(value.lanes)
            return value.lanes * repeats

        block = self.blocks[0]
        while True:
            for value, model, operands in block.steps:
                known[value] = model(machine, *map(lanes, operands))
            if not block.successor:
                return self.result and lanes(self.result)
            choice = min(lanes(block.selector)[0], len(block.successor) - 1)
            source, block = block, block.successor[choice]
            known.update([(phi, lanes(incoming[source]))
                          for phi, incoming in block.phis.items()])
