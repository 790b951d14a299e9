"""Cells of the vector matrix in which each lane stands alone."""
import math
import operator

from cell import FLOATS, VSCALE, Type, any_lanes, drawn_from, small_numbers

OPERATIONS = {}
INTEGERS = ["i1", "i4", "i8", "i16", "i24", "i32", "i64", "i128"]


def operation(*names, on=lambda type: True):
    """Registers a function of a cell and one of `names`."""

    def register(function):
        OPERATIONS.update({name: (function, on) for name in names})
        return function

    return register


def is_integer(type):
    return type.is_integer


def is_float(type):
    return type.is_float


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


BINARY = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "ashr": operator.rshift,
    "udiv": operator.floordiv,
    "urem": operator.mod,
    "sdiv": quotient,
    "srem": lambda a, b: a - quotient(a, b) * b,
}


def divisors(type, rng, count):
    lanes = any_lanes(type, rng, count)
    lanes = [rng.choice([x, x & 31, 4, 7]) for x in lanes]
    return [type.wrap(x) if 0 < type.wrap(x) != type.wrap(-1) else 1
            for x in lanes]


def apply(c, name, a, b):
    type = a.type
    read = type.signed if name in ("ashr", "sdiv", "srem") else int
    return c.lanewise(type, f"{name} {a}, {b.name}",
                      lambda x, y: BINARY[name](read(x), read(y)), a, b)


@operation(*BINARY, on=is_integer)
def binary(c, name):
    generate, first = any_lanes, any_lanes
    if "sh" in name:
        generate = drawn_from(range(c.type.bits))
    elif name[1:] in ("div", "rem"):
        generate = divisors
        if c.type.bits == 1 and name[0] == "s":
            first = drawn_from([0])
    c.check(apply(c, name, c.input(None, first), c.operand(None, generate)))


def select(c, mask, a, b):
    return c.lanewise(a.type, f"select {mask}, {a}, {b}",
                      lambda m, x, y: x if m else y, mask, a, b)


@operation("multiply-add", "merge", "logic", on=is_integer)
def combination(c, name):
    a, b, d = c.input(), c.operand(), c.input()
    if name == "multiply-add":
        sign = c.rng.choice(["add", "sub"])
        return c.check(apply(c, sign, d, apply(c, "mul", a, b)))
    if name == "merge":
        step = c.rng.choice(["add", "sub", "mul", "and", "or", "xor"])
        zero = c.constant(c.type, drawn_from([0, -1]))
        if c.rng.random() < 0.5:
            return c.check(apply(c, step, a, select(c, c.mask(), b, zero)))
        merged = apply(c, step, *c.rng.sample([a, b], 2))
        return c.check(select(c, c.mask(), merged, a))
    values = [a, b, d, c.constant(c.type, drawn_from([-1]))]
    for _ in range(3):
        step = c.rng.choice(["and", "or", "xor"])
        values.append(apply(c, step, c.rng.choice(values), values[-1]))
    c.check(values[-1])


RELATIONS = {name: getattr(operator, name)
             for name in ["eq", "ne", "lt", "le", "gt", "ge"]}


@operation("compare")
def compare(c, _):
    name = c.rng.choice(list(RELATIONS))
    type, read, prefix = c.type, int, "icmp "
    generate = c.rng.choice([any_lanes, drawn_from(range(-2, 3))])
    if type.is_float:
        read, prefix, generate = type.decode, "fcmp o", small_numbers
    elif name not in ("eq", "ne"):
        read, prefix = c.rng.choice([(int, "icmp u"), (type.signed, "icmp s")])
    a, b = c.input(None, generate), c.operand(None, generate)
    result = c.lanewise(type.of("i1"), f"{prefix}{name} {a}, {b.name}",
                        lambda x, y: RELATIONS[name](read(x), read(y)), a, b)
    if c.rng.random() < 0.3:
        result = apply(c, "and", result, c.mask())
    c.check(result)


@operation("select", "select-whole")
def choose(c, name):
    a, b = c.operand(), c.operand()
    if name == "select":
        return c.check(select(c, c.mask(), a, b))
    flag = c.input(Type("i1"))
    c.check(c.emit(c.type, f"select {flag}, {a}, {b}",
                   lambda m, x, y: x if m[0] else y, flag, a, b))


def broadcast(c, type, scalar):
    first = c.emit(type, f"insertelement {type} poison, {scalar}, i64 0")
    zeros = f"{type.of('i32')} zeroinitializer"
    return c.emit(type, f"shufflevector {first}, {type} poison, {zeros}",
                  lambda x, v: x * type.lanes(v), scalar, VSCALE)


def resize(c, value, bits, signed):
    source, type = value.type, value.type.of(f"i{bits}")
    if bits == source.bits:
        return value
    name = "trunc" if bits < source.bits else "sext" if signed else "zext"
    return c.lanewise(type, f"{name} {value} to {type}",
                      source.signed if signed else int, value)


@operation(*(f"to-{name}" for name in INTEGERS), on=is_integer)
def integer_cast(c, name):
    c.check(resize(c, c.input(), int(name[4:]), c.rng.random() < 0.5))


@operation("long", "average", "high-product", "distance", "saturate",
           "round", "pack",
           on=lambda type: type.element in ("i8", "i16", "i32"))
def widened(c, name):
    """What C makes of narrow arithmetic."""
    bits, signed = c.type.bits, c.rng.random() < 0.5
    width = min(bits * c.rng.choice([2, 4]), 64)
    wide = c.type.of(f"i{width}")
    a = resize(c, c.input(), width, signed)
    b = resize(c, c.input(), width, signed ^ (c.rng.random() < 0.15))
    if c.rng.random() < 0.2:
        b = c.constant(wide, drawn_from([3, -3, 1 << bits - 1, 1 << bits]))

    if c.rng.random() < 0.2:
        scalar = c.input(c.type.scalar)
        b = broadcast(c, wide, resize(c, scalar, width, c.rng.random() < 0.5))
    a, b = c.rng.sample([a, b], 2)

    def splat(number):
        return c.constant(wide, drawn_from([number]))

    shift = c.rng.choice(["lshr", "ashr"])
    if name == "pack":
        amount = splat(c.rng.choice([bits, bits, bits - 1]))
        return c.check(apply(c, "or", apply(c, "shl", c.input(wide), amount),
                             a))

    if name == "long":
        result = apply(c, c.rng.choice(["add", "sub", "mul"]), a, b)
        step = c.rng.choice(["add", "sub"])
        return c.check(apply(c, step, c.input(wide), result))
    if name == "average":
        result = apply(c, "add", apply(c, "add", a, b),
                       splat(c.rng.randint(1, 2)))
        result = c.rng.choice([result, apply(c, "add", a, b)])
        result = apply(c, shift, result, splat(1))
    elif name == "round":
        amount = c.rng.choice([1, 3, bits, bits + 1])
        half = splat((1 << amount - 1) + (c.rng.random() < 0.1))
        result = apply(c, "add", apply(c, "mul", a, b), half)
        result = apply(c, "add", result, c.input(wide))
        result = apply(c, shift, result, splat(amount))
    elif name == "high-product":
        amount = splat(c.rng.choice([bits, bits, bits - 1]))
        result = apply(c, shift, apply(c, "mul", a, b), amount)
    elif name == "distance":
        result = absolute(c, apply(c, "sub", a, b))
    else:
        half = 1 << bits - 1
        low, high = c.rng.choice([(-half, half - 1), (0, 2 * half - 1),
                                  (-half, half)])
        result = apply(c, c.rng.choice(["add", "sub", "mul"]), a, b)
        clamps = [("smax", low), (c.rng.choice(["smin", "umin"]), high)]
        for clamp, bound in c.rng.sample(clamps, c.rng.choice([1, 2, 2])):
            result = intrinsic(c, clamp, result, splat(bound))
    c.check(resize(c, result, c.rng.choice([bits, bits, width]), False))


@operation("chosen-difference", on=is_integer)
def chosen_difference(c, _):
    """The distance between two lanes, or its negation."""
    a, b = c.input(), c.input()
    name = c.rng.choice(["gt", "ge", "lt", "le"])
    read, sign = c.rng.choice([(int, "u"), (c.type.signed, "s")])
    x, y = c.rng.sample([a, b], 2)
    mask = c.lanewise(c.type.of("i1"), f"icmp {sign}{name} {x}, {y.name}",
                      lambda p, q: RELATIONS[name](read(p), read(q)), x, y)
    c.check(select(c, mask, apply(c, "sub", a, b), apply(c, "sub", b, a)))


@operation("chosen-residue", on=is_integer)
def chosen_residue(c, _):
    """x < m ? x : x - m, in each spelling, and some near misses."""
    type, m = c.type, c.rng.choice([0, 1, 2, 3, -1, -2])
    near = drawn_from(range(-3, 5))
    x = c.input(None, near)
    bound = c.constant(type, drawn_from([m - c.rng.choice([0, 1])]))
    less = apply(c, "add", x, c.constant(type, drawn_from([-m])))
    if c.rng.random() < 0.4:
        bound = c.input(None, near)
        less = apply(c, "sub", x, bound)
    name = c.rng.choice(["gt", "ge", "lt", "le"])
    mask = c.lanewise(type.of("i1"), f"icmp u{name} {x}, {bound.name}",
                      RELATIONS[name], x, bound)
    c.check(select(c, mask, *c.rng.sample([x, less], 2)))


@operation("mixed-product", on=lambda t: t.element in ("i16", "i32", "i64"))
def mixed_product(c, _):
    """Factors that were extended from different widths, in either way."""
    type = c.type

    def extended(shape):
        bits = c.rng.choice([b for b in (8, 16, 32) if b < type.bits])
        return resize(c, c.input(shape.of(f"i{bits}")), type.bits,
                      c.rng.random() < 0.5)

    a, b, form = extended(type), extended(type), c.rng.random()
    if form < 0.3:
        b = broadcast(c, type, extended(type.scalar))
    elif form < 0.6 and not type.scalable:
        source = extended(type.sized(c.rng.choice([2, 4, 16])))
        lane = c.rng.randrange(source.type.count)
        b = c.emit(type, f"shufflevector {source}, {source.type} poison, "
                   f"{type.of('i32')} splat (i32 {lane})",
                   lambda x: [x[lane]] * type.count, source)
    c.check(apply(c, "mul", *c.rng.sample([a, b], 2)))


@operation("exact-distance", on=lambda t: t.is_integer and t.bits > 2)
def exact_distance(c, _):
    quarter = 1 << c.type.bits - 2
    lanes = drawn_from([-quarter, -1, 0, 1, quarter - 1])
    a, b = c.input(None, lanes), c.operand(None, lanes)
    c.check(absolute(c, c.lanewise(c.type, f"sub nsw {a}, {b.name}",
                                   BINARY["sub"], a, b)))


@operation("shift-insert", on=lambda t: t.is_integer and t.bits > 2)
def shift_insert(c, _):
    type, step = c.type, c.rng.choice(["shl", "lshr"])
    amount = c.rng.randrange(1, type.bits)
    kept = ~BINARY[step](type.wrap(-1), amount + c.rng.choice([0, 0, 0, -1]))
    shifted = apply(c, step, c.input(), c.constant(type, drawn_from([amount])))
    rest = apply(c, "and", c.input(), c.constant(type, drawn_from([kept])))
    c.check(apply(c, "or", *c.rng.sample([shifted, rest], 2)))


@operation("deep-clamp", on=lambda t: t.element in ("i8", "i16"))
def deep_clamp(c, _):
    """A clamp in lanes at least four times as wide as the result."""
    bits = c.type.bits
    wide = c.type.of(f"i{c.rng.choice([4 * bits, 64])}")
    edges = [s * (1 << b) + d for s in (1, -1) for d in (-1, 0)
             for b in (3, bits - 1, bits, 2 * bits - 1, 2 * bits)]
    result = c.input(wide, drawn_from(edges))
    low, high = bounds(c.type, c.rng.random() < 0.4)
    clamps = [("smax", low), (c.rng.choice(["smin", "umin"]), high)]
    for clamp, bound in c.rng.sample(clamps, c.rng.choice([1, 2, 2, 2])):
        limit = c.constant(wide, drawn_from([bound]))
        result = intrinsic(c, clamp, result, limit)
    c.check(resize(c, result, bits, False))


@operation("count-mask", on=lambda t: t.element == "i1" and not t.scalable)
def count_mask(c, _):
    mask, word = c.input(), c.type.scalar.of(f"i{c.type.count}")
    bits = c.emit(word, f"bitcast {mask} to {word}",
                  lambda x: [sum(b << i for i, b in enumerate(x))], mask)
    bits = resize(c, bits, max(word.bits, c.rng.choice([1, 32, 64])), False)
    c.check(c.call(bits.type, "ctpop", [bits],
                   lambda x: [bin(x[0]).count("1")], bits))


def absolute(c, a):
    type = a.type
    return c.lanewise(type, f"call {type} @llvm.abs({a}, i1 false)",
                      lambda x: abs(type.signed(x)), a)


def bounds(type, signed):
    low = -(1 << type.bits - 1) if signed else 0
    return low, low + (1 << type.bits) - 1


def intrinsic(c, name, a, b):
    type, signed = a.type, name[0] == "s"
    read, (low, high) = type.signed if signed else int, bounds(type, signed)
    step = {"min": min, "max": max, **BINARY}[name[1:4]]
    return c.lanewise(
        type, f"call {type} @llvm.{name}({a}, {b})",
        lambda x, y: max(low, min(high, step(read(x), read(y)))), a, b)


@operation(*(s + n for s in "su" for n in ["min", "max", "add.sat",
                                           "sub.sat"]),
           "abs", "ctpop", on=is_integer)
def integer_intrinsic(c, name):
    a = c.input()
    if name == "abs":
        return c.check(absolute(c, a))
    if name == "ctpop":
        text = f"call {c.type} @llvm.ctpop({a})"
        return c.check(c.lanewise(c.type, text, int.bit_count, a))
    c.check(intrinsic(c, name, a, c.operand()))


@operation("overflow", "three-way", on=is_integer)
def two_answers(c, name):
    type, sign, a, b = c.type, c.rng.choice("su"), c.input(), c.operand()
    read = type.signed if sign == "s" else int
    if name == "three-way":
        result = type.of(c.rng.choice(["i2", "i8", "i32"]))
        return c.check(c.lanewise(
            result, f"call {result} @llvm.{sign}cmp({a}, {b})",
            lambda x, y: (read(x) > read(y)) - (read(x) < read(y)), a, b))
    step, mask = c.rng.choice(["add", "sub", "mul"]), type.of("i1")
    low, high = bounds(type, sign == "s")
    both = c.call(f"{{{type}, {mask}}}", f"{sign}{step}.with.overflow", [a, b])

    def exact(x, y):
        return BINARY[step](read(x), read(y))

    c.check(c.lanewise(type, f"extractvalue {both}, 0", exact, a, b))
    c.check(c.lanewise(mask, f"extractvalue {both}, 1",
                       lambda x, y: not low <= exact(x, y) <= high, a, b))


@operation("fadd", "fsub", "fmul", on=is_float)
def float_binary(c, name):
    type = c.type
    a, b = c.input(None, small_numbers), c.operand(None, small_numbers)
    c.check(c.lanewise(
        type, f"{name} {a}, {b.name}",
        lambda x, y: type.encode(
            BINARY[name[1:]](type.decode(x), type.decode(y))), a, b))


@operation("frem", on=is_float)
def library_call(c, _):
    type = c.type
    a, b = c.input(None, small_numbers), c.input(None, drawn_from([2, -3]))
    c.check(c.lanewise(
        type, f"frem {a}, {b.name}",
        lambda x, y: type.encode(math.fmod(type.decode(x), type.decode(y))),
        a, b))


@operation("float-resize", "float-to-integer", "integer-to-float", on=is_float)
def conversion(c, name):
    type = c.type
    if name == "float-resize":
        to = type.of(c.rng.choice(
            [e for e, bits in FLOATS.items() if bits != type.bits]))
        a = c.input(None, small_numbers)
        text = f"{'fpext' if to.bits > type.bits else 'fptrunc'} {a} to {to}"
        return c.check(
            c.lanewise(to, text, lambda x: to.encode(type.decode(x)), a))
    other, sign = type.of(c.rng.choice(INTEGERS)), c.rng.choice("su")
    low, high = bounds(other, sign == "s")
    numbers = drawn_from(range(max(low, -100), min(high, 200) + 1))
    if name == "float-to-integer":
        a = c.input(None, numbers)
        return c.check(c.lanewise(other, f"fpto{sign}i {a} to {other}",
                                  lambda x: int(type.decode(x)), a))
    a, read = c.input(other, numbers), other.signed if sign == "s" else int
    c.check(c.lanewise(type, f"{sign}itofp {a} to {type}",
                       lambda x: type.encode(read(x)), a))


@operation("bitcast", "bitcast-scalar", on=lambda t: t.element != "ptr")
def bitcast(c, name):
    total = c.type.count * c.type.bits
    others = [c.type.of(e) for e in INTEGERS + list(FLOATS)]
    others = [t.sized(total // t.bits) for t in others if total % t.bits == 0]
    if name == "bitcast-scalar" and not c.type.scalable:
        others = [t.scalar for t in others if t.count == 1]
        others.append(Type(f"i{total}"))
    source, to = c.rng.sample([c.type, c.rng.choice(others)], 2)
    a = c.input(source)
    c.check(c.emit(
        to, f"bitcast {a} to {to}",
        lambda x: to.unpack(source.pack(x), len(x) * source.bits // to.bits),
        a))


@operation("any-or-all", on=lambda t: t.element == "i1" and not t.scalable)
def any_or_all(c, _):
    a, wanted = c.input(), c.rng.randint(0, 1)
    bits = c.emit(f"i{c.type.count}", f"bitcast {a} to i{c.type.count}")
    c.check(c.emit(Type("i1"), f"icmp eq {bits}, {-wanted}",
                   lambda x: [int(set(x) == {wanted})], a))


@operation("getelementptr", "pointer-cast", on=lambda t: t.element == "ptr")
def pointers(c, name):
    other = c.type.of(c.rng.choice(["i8", "i32", "i64", "i128"]))
    if name == "pointer-cast":
        a = c.input(other)
        a = c.lanewise(c.type, f"inttoptr {a} to {c.type}", int, a)
        return c.check(c.lanewise(other, f"ptrtoint {a} to {other}", int, a))
    base = c.input(c.rng.choice([c.type, c.type.scalar]))
    index, inner = c.operand(other), c.input(Type("i16"))
    text = (f"getelementptr {{i64, [4 x i16], i64}}, {base}, {index}, "
            f"i32 1, {inner}")
    c.check(c.emit(c.type, text, lambda b, i, j: [
        c.type.wrap(b[n % len(b)] + 24 * other.signed(x) + 8 +
                    2 * inner.type.signed(j[0])) for n, x in enumerate(i)
    ], base, index, inner))


@operation("copy", "constant", "phi", "call")
def carry(c, name):
    type = c.type
    a = c.constant(type) if name == "constant" else c.input()
    if name == "call":
        c.helpers.append(f"define {type} @{c.name}.second({type} %a, "
                         f"{type} %b) #0 {{\n  ret {type} %b\n}}\n")
        text = f"call {type} @{c.name}.second({c.input()}, {a})"
        a = c.emit(type, text, lambda x: x, a)
    elif name == "phi":
        b, flag = c.operand(), c.input(Type("i1"))
        c.emit(None, f"br {flag}, label %other, label %join\nother:")
        c.emit(None, "br label %join\njoin:")
        a = c.emit(type, f"phi {type} [{a.name}, %entry], [{b.name}, %other]",
                   lambda m, x, y: y if m[0] else x, flag, a, b)
    elif name == "copy":
        slot = c.emit("ptr", f"alloca {type}")
        c.emit(None, f"store volatile {a}, {slot}")
        a = c.emit(type, f"load volatile {type}, {slot}", lambda x: x, a)
    c.check(a)
