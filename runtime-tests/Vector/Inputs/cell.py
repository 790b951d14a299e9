"""One cell of the vector matrix: an IR function and a model of it.

A cell reads its inputs from buffers and writes its results to buffers. Each
value has an IR name and a Python function that gives its lanes, as raw bits,
for one set of inputs. A lane that is None may be anything.
"""
import struct
from typing import NamedTuple

FLOATS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}


class Type(NamedTuple):
    """A vector, or with no count a scalar, which has one lane."""

    element: str
    count: int = 0
    scalable: bool = False

    def __str__(self):
        if not self.count:
            return self.element
        prefix = "vscale x " if self.scalable else ""
        return f"<{prefix}{self.count} x {self.element}>"

    @property
    def bits(self):
        if self.element == "ptr":
            return 64
        return FLOATS.get(self.element) or int(self.element[1:])

    @property
    def is_float(self):
        return self.element in FLOATS

    @property
    def is_integer(self):
        return self.element[0] == "i"

    @property
    def scalar(self):
        return Type(self.element)

    def of(self, element):
        return self._replace(element=element)

    def sized(self, count):
        return self._replace(count=count)

    def lanes(self, vscale):
        return (self.count or 1) * (vscale if self.scalable else 1)

    def size(self, vscale):
        return (self.lanes(vscale) * self.bits + 7) // 8

    def signed(self, lane):
        return lane - (lane >> self.bits - 1 << self.bits)

    def wrap(self, number):
        return None if number is None else number & (1 << self.bits) - 1

    def encode(self, number):
        """The bits of a float, rounded to nearest."""
        if self.element == "bfloat":
            word = Type("float").encode(number)
            return word + 0x7FFF + (word >> 16 & 1) >> 16
        if self.element == "fp128":
            word = Type("double").encode(number)
            rest = word & (1 << 63) - 1
            rebiased = rest and (rest << 60) + (16383 - 1023 << 112)
            return word >> 63 << 127 | rebiased
        code = {16: "<e", 32: "<f", 64: "<d"}[self.bits]
        return int.from_bytes(struct.pack(code, number), "little")

    def decode(self, lane):
        if self.element == "bfloat":
            return Type("float").decode(lane << 16)
        if self.element == "fp128":
            rest = lane & (1 << 127) - 1
            rest = rest and rest - (16383 - 1023 << 112) >> 60
            return Type("double").decode(lane >> 127 << 63 | rest)
        code = {16: "<e", 32: "<f", 64: "<d"}[self.bits]
        return struct.unpack(code, lane.to_bytes(self.bits // 8, "little"))[0]

    def literal(self, lane):
        if self.element == "ptr":
            return f"inttoptr (i64 {lane} to ptr)"
        if self.element in ("half", "bfloat"):
            return f"0x{'H' if self.element == 'half' else 'R'}{lane:04X}"
        if self.element == "fp128":
            return f"0xL{lane & (1 << 64) - 1:016X}{lane >> 64:016X}"
        if self.is_float:
            return f"0x{Type('double').encode(self.decode(lane)):016X}"
        return str(self.signed(lane) if self.bits > 1 else lane)

    def pack(self, lanes):
        bits = self.bits
        if bits % 8 == 0:
            return b"".join(x.to_bytes(bits // 8, "little") for x in lanes)
        image = sum(x << i * bits for i, x in enumerate(lanes))
        return image.to_bytes((len(lanes) * bits + 7) // 8, "little")

    def unpack(self, data, count):
        image, bits = int.from_bytes(data, "little"), self.bits
        return [image >> i * bits & (1 << bits) - 1 for i in range(count)]


def any_lanes(type, rng, count):
    """Random bits, with the extremes more often than by chance."""
    top = 1 << type.bits - 1
    edges = [0, 1, top - 1, top, 2 * top - 1]
    return [
        rng.choice(edges) if rng.random() < 0.2 else rng.getrandbits(type.bits)
        for _ in range(count)
    ]


def any_mask(type, rng, count):
    density = rng.choice([0, 1, 0.5, 0.5, 2 / (count + 1), 1 - 1 / count])
    return [int(rng.random() < density) for _ in range(count)]


class Value:
    def __init__(self, type, name, compute):
        self.type, self.name, self.compute = type, name, compute

    def __str__(self):
        return f"{self.type} {self.name}"


VSCALE = Value(None, None, lambda run: run.vscale)


class Run:
    """The lanes of a cell's values, for one vector length."""

    def __init__(self, vscale, rng):
        self.vscale, self.rng, self.known = vscale, rng, {}

    def __getitem__(self, value):
        if value not in self.known:
            self.known[value] = value.compute(self)
        return self.known[value]


class Buffer(NamedTuple):
    """Memory that ends at a guard page. `after` is set if it is checked."""

    type: Type
    before: object
    after: object = None


class Cell:
    def __init__(self, name, type, rng):
        self.name, self.type, self.rng = name, type, rng
        self.lines, self.buffers, self.helpers = [], [], []

    def emit(self, type, text, model=None, *operands):
        """Adds an instruction. `model` takes the lanes of `operands`."""
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}" if type else text)
        return Value(type, name, lambda r: model(*(r[v] for v in operands)))

    def lanewise(self, type, text, model, *operands):
        def lanes(*lists):
            return [type.wrap(model(*xs)) for xs in zip(*lists)]

        return self.emit(type, text, lanes, *operands)

    def call(self, type, name, arguments, model=None, *operands, flags=""):
        listed = ", ".join(map(str, arguments))
        text = f"call {flags} {type or 'void'} @llvm.{name}({listed})"
        return self.emit(type, text, model, *operands)

    def buffer(self, type, before, after=None):
        """The address of a buffer. Functions of a Run give its lanes."""
        slot = f"getelementptr ptr, ptr %buffers, i64 {len(self.buffers)}"
        self.buffers.append(Buffer(type, before, after))
        pointer = Type("ptr")
        return self.emit(pointer, f"load ptr, {self.emit(pointer, slot)}")

    @staticmethod
    def data(type, generate=any_lanes):
        """Random lanes that the IR has yet to load."""
        return Value(
            type, None, lambda r: generate(type, r.rng, type.lanes(r.vscale))
        )

    def load(self, data):
        address = self.buffer(data.type, lambda r: r[data])
        text = f"load {data.type}, {address}, align 1"
        return self.emit(data.type, text, lambda x: x, data)

    def constant(self, type, generate=any_lanes):
        if type.is_float and generate is any_lanes:
            generate = small_numbers
        if type.scalable or self.rng.random() < 0.5 or not type.count:
            lanes = generate(type, self.rng, 1)
            text = type.literal(lanes[0])
            text = f"splat ({type.element} {text})" if type.count else text
            return Value(type, text, lambda r: lanes * type.lanes(r.vscale))
        lanes = generate(type, self.rng, type.count)
        listed = ", ".join(f"{type.element} {type.literal(x)}" for x in lanes)
        return Value(type, f"<{listed}>", lambda r: lanes)

    def input(self, type=None, generate=any_lanes):
        """A value that arrives in one of several layouts.

        It may be the truncation of wider lanes, which leaves their high bits
        behind, or a mask from comparing lanes of any width.
        """
        type, choice = type or self.type, self.rng.random()
        if type.element == "i1" and generate is any_lanes:
            generate = any_mask
        data = self.data(type, generate)
        wider = [b for b in (8, 16, 32, 64) if b > type.bits]
        if not type.is_integer or not wider or choice < 0.4:
            return self.load(data)
        wide = type.of(f"i{self.rng.choice(wider)}")
        compares = type.bits == 1 and choice < 0.9

        def with_noise(run):
            noise = any_lanes(wide, run.rng, len(run[data]))
            if compares:
                return [x and (n or 1) for x, n in zip(run[data], noise)]
            return [
                wide.wrap(n << type.bits | x) for x, n in zip(run[data], noise)
            ]

        source = self.load(Value(wide, None, with_noise))
        text = f"trunc {source} to {type}"
        if compares:
            text = f"icmp ne {source}, zeroinitializer"
        return self.emit(type, text, lambda x: x, data)

    def operand(self, type=None, generate=any_lanes):
        """An input or, now and then, a constant."""
        if self.rng.random() < 0.3:
            return self.constant(type or self.type, generate)
        return self.input(type, generate)

    def mask(self, type=None):
        return self.input((type or self.type).of("i1"))

    def check(self, value):
        type = value.type
        if type.element == "i1" and self.rng.random() < 0.8:
            type = type.of(self.rng.choice(["i8", "i16", "i32", "i64"]))
            value = self.lanewise(
                type, f"sext {value} to {type}", lambda x: x and -1, value
            )
        blank = self.data(type)
        address = self.buffer(type, lambda r: r[blank], lambda r: r[value])
        self.emit(None, f"store {value}, {address}, align 1")

    def text(self):
        body = "".join(f"  {line}\n" for line in self.lines)
        head = f"define void @{self.name}(ptr %buffers) #0"
        head = "".join(self.helpers) + head
        return f"{head} {{\nentry:\n{body}  ret void\n}}\n"


def small_numbers(type, rng, count):
    """Floats whose sums and products are exact in every format."""
    return [type.encode(rng.randint(-15, 15) / 2) for _ in range(count)]


def drawn_from(numbers):
    def generate(type, rng, count):
        convert = type.encode if type.is_float else type.wrap
        return [convert(rng.choice(numbers)) for _ in range(count)]

    return generate
