"""Elementwise operations, conversions and reductions.

Each producer takes a Generator and a type, and returns a new value of that
type, or None if it has none to offer. Operands that could make a result
poison or undefined are guarded first.
"""
import math
import operator
from functools import reduce

from ir import Type, constant, from_bits, rounded, signed, to_bits


def clamp(x, low, high):
    return max(low, min(high, x))


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def saturate(x, bits):
    return clamp(x, -1 << bits - 1, (1 << bits - 1) - 1)


def divide(a, b):
    return a / b if b else a * math.copysign(math.inf, b)


def extreme(choose):
    return lambda a, b: math.nan if a != a or b != b else choose(
        a, b, key=lambda x: (x, math.copysign(1, x)))


def integral(function):
    return lambda a: math.copysign(function(a), a) if math.isfinite(a) else a


# Each takes the lanes and then their width.
INTEGER = {
    "add": lambda a, b, n: a + b, "sub": lambda a, b, n: a - b,
    "mul": lambda a, b, n: a * b, "and": lambda a, b, n: a & b,
    "or": lambda a, b, n: a | b, "xor": lambda a, b, n: a ^ b,
    "shl": lambda a, b, n: a << b, "lshr": lambda a, b, n: a >> b,
    "ashr": lambda a, b, n: signed(a, n) >> b,
    "udiv": lambda a, b, n: a // b, "urem": lambda a, b, n: a % b,
    "sdiv": lambda a, b, n: quotient(a, b),
    "srem": lambda a, b, n: a - quotient(a, b) * b,
    "llvm.umin": lambda a, b, n: min(a, b),
    "llvm.umax": lambda a, b, n: max(a, b),
    "llvm.smin": lambda a, b, n: min(a, b),
    "llvm.smax": lambda a, b, n: max(a, b),
    "llvm.uadd.sat": lambda a, b, n: min(a + b, (1 << n) - 1),
    "llvm.usub.sat": lambda a, b, n: max(a - b, 0),
    "llvm.sadd.sat": lambda a, b, n: saturate(a + b, n),
    "llvm.ssub.sat": lambda a, b, n: saturate(a - b, n),
    "llvm.fshl": lambda a, b, c, n: (a << n | b) << c % n >> n,
    "llvm.fshr": lambda a, b, c, n: (a << n | b) >> c % n,
    "llvm.abs": lambda a, n: abs(signed(a, n)),
    "llvm.ctlz": lambda a, n: n - a.bit_length(),
    "llvm.cttz": lambda a, n: (a & -a).bit_length() - 1 if a else n,
    "llvm.ctpop": lambda a, n: a.bit_count(),
    "llvm.bitreverse": lambda a, n: int(f"{a:0{n}b}"[::-1], 2),
    "llvm.bswap": lambda a, n: int.from_bytes(a.to_bytes(n // 8, "big"),
                                              "little"),
}
SIGNED = {"sdiv", "srem", "llvm.smin", "llvm.smax", "llvm.sadd.sat",
          "llvm.ssub.sat"}
POISON_FLAG = {"llvm.abs", "llvm.ctlz", "llvm.cttz"}
EVERYDAY = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"]

# A double has enough bits that rounding these twice does no harm.
FLOAT = {
    "fadd": lambda a, b: a + b, "fsub": lambda a, b: a - b,
    "fmul": lambda a, b: a * b, "fdiv": divide, "fneg": lambda a: -a,
    "llvm.fabs": lambda a: abs(a),
    "llvm.sqrt": lambda a: math.sqrt(a) if a >= 0 else math.nan,
    "llvm.copysign": lambda a, b: math.copysign(a, b),
    "llvm.minimum": extreme(min), "llvm.maximum": extreme(max),
    "llvm.floor": integral(math.floor), "llvm.ceil": integral(math.ceil),
    "llvm.trunc": integral(math.trunc), "llvm.roundeven": integral(round),
}
RELATIONS = {"eq": operator.eq, "ne": operator.ne, "lt": operator.lt,
             "le": operator.le, "gt": operator.gt, "ge": operator.ge}
INTEGER_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule",
                      "ugt", "uge"]


def each(function):
    """The model that applies `function` to every lane."""
    return lambda machine, *operands: list(map(function, *operands))


def lane_function(name, ty):
    if ty.is_float:
        return lambda *xs: rounded(FLOAT[name](*xs), ty.element)
    function, n = INTEGER[name], ty.bits
    if name in SIGNED:
        return lambda a, b: function(signed(a, n), signed(b, n), n) % (1 << n)
    return lambda *xs: function(*xs, n) % (1 << n)


def apply(g, name, *operands, flags=""):
    ty = operands[0].type
    model = each(lane_function(name, ty))
    if name.startswith("llvm."):
        listed = ", ".join(map(str, operands))
        text = f"call {ty} @{name}({listed}{', i1 0' * (name in POISON_FLAG)})"
    else:
        text = f"{name}{flags} {ty} {', '.join(v.name for v in operands)}"
    return g.f.emit(ty, text, model, *operands)


def with_constant(g, name, value, number):
    return apply(g, name, value, constant(value.type, number))


def compare(g, predicate, a, b):
    ty, holds = a.type, RELATIONS.get(predicate[-2:])

    def lane(x, y):
        if ty.is_float and (x != y and not (x < y or x > y)):
            return int(predicate[0] == "u")
        if predicate[0] == "s":
            x, y = signed(x, ty.bits), signed(y, ty.bits)
        return int(holds(x, y) if holds else predicate == "ord")

    text = f"{'f' if ty.is_float else 'i'}cmp {predicate} {a}, {b.name}"
    return g.f.emit(ty.of("i1"), text, each(lane), a, b)


def select(g, condition, a, b):
    def model(machine, c, x, y):
        c = c * (len(x) // len(c))
        return [x[i] if c[i] else y[i] for i in range(len(x))]

    return g.f.emit(a.type, f"select {condition}, {a}, {b}", model,
                    condition, a, b)


def without_nan(g, value):
    """A NaN's sign and payload are unspecified, so its bits must not show."""
    if not value.type.is_float:
        return value
    return select(g, compare(g, "ord", value, value), value,
                  constant(value.type, 42))


def cast(g, value, ty, is_signed=False):
    """Converts between any two element types."""
    source, letter = value.type, "s" if is_signed else "u"
    if source == ty:
        return value
    if source.is_float and ty.is_float and source.bits == ty.bits:
        return cast(g, cast(g, value, ty.of("float")), ty)
    if source.is_float and not ty.is_float:
        def saturated(x):
            x = int(clamp(x, -1e70, 1e70)) if x == x else 0
            x = (saturate(x, ty.bits) if is_signed
                 else clamp(x, 0, (1 << ty.bits) - 1))
            return x % (1 << ty.bits)
        return g.f.call(ty, f"llvm.fpto{letter}i.sat", each(saturated), value)

    def lane(x):
        if is_signed and not source.is_float:
            x = signed(x, source.bits)
        return rounded(x, ty.element) if ty.is_float else x % (1 << ty.bits)

    if source.is_float:
        name = "fpext" if ty.bits > source.bits else "fptrunc"
    elif ty.is_float:
        name = f"{letter}itofp"
    else:
        name = ("trunc" if ty.bits < source.bits else
                "sext" if is_signed else "zext")
    return g.f.emit(ty, f"{name} {value} to {ty}", each(lane), value)


def integer_operation(g, ty):
    name = g.pick(EVERYDAY if g.chance(0.65) else list(INTEGER))
    if ty.is_float or name == "llvm.bswap" and ty.bits % 16:
        return None
    if ty.bits == 1:
        name = g.pick(["and", "or", "xor", "and", "or", "add", "llvm.smax"])
    arity = INTEGER[name].__code__.co_argcount - 1
    operands = [g.value(ty) for _ in range(arity)]
    if name in ("shl", "lshr", "ashr"):
        operands[1] = (
            constant(ty, g.rng.randrange(ty.bits)) if g.chance(0.6) else
            with_constant(g, "and", operands[1], ty.bits - 1))
    elif name[1:] in ("div", "rem"):
        # Setting bit 0 and clearing bit 1 rules out both 0 and -1.
        operands[1] = (
            constant(ty, g.pick([2, 3, 7, 8, 10, 13, -4, -5, 100, 641]))
            if g.chance(0.5) and ty.bits >= 8 else with_constant(
                g, "and", with_constant(g, "or", operands[1], 1), ~2))
    return apply(g, name, *operands)


def widened_operation(g, ty):
    """The shape of averages, high halves of products and saturation."""
    if ty.is_float or ty.bits not in (8, 16, 32, 64):
        return None
    wide, is_signed = ty.of(f"i{2 * ty.bits}"), g.chance(0.5)
    if wide.bits > 64 and ty.count:
        return None
    name = g.pick(["add", "sub", "mul"])
    exact = is_signed or name != "mul"
    value = apply(g, name, *(cast(g, g.value(ty), wide, is_signed)
                             for _ in "ab"), flags=" nsw" * exact)
    if g.chance(0.3):
        value = with_constant(g, "add", value, 1)
    if g.chance(0.5):
        value = with_constant(g, g.pick(["lshr", "ashr"]), value,
                              g.pick([1, ty.bits - 1, ty.bits]))
    elif g.chance(0.3):
        value = apply(g, "llvm.abs", value)
    else:
        low = -1 << ty.bits - 1 if g.chance(0.5) else 0
        value = with_constant(g, "llvm.smax", value, low)
        value = with_constant(g, "llvm.smin", value, low + (1 << ty.bits) - 1)
    return cast(g, value, ty)


def overflow_bit(g, ty):
    source = g.sibling(ty)
    if ty.bits != 1 or source.is_float or source.bits == 1:
        return None
    name, letter = g.pick(["add", "sub", "mul"]), g.pick("su")
    n, low = source.bits, -1 << source.bits - 1 if letter == "s" else 0

    def model(machine, a, b):
        if letter == "s":
            a, b = ([signed(x, n) for x in lanes] for lanes in (a, b))
        exact = [INTEGER[name](x, y, n) for x, y in zip(a, b)]
        return ([x % (1 << n) for x in exact],
                [int(not 0 <= x - low < 1 << n) for x in exact])

    result, flag = g.call_for_fields(
        [source, ty], f"llvm.{letter}{name}.with.overflow", model,
        g.value(source), g.value(source))
    g.offer(result)
    return flag


def float_operation(g, ty):
    if not ty.is_float:
        return None
    name = g.pick(["fadd", "fsub", "fmul"] if g.chance(0.5) else list(FLOAT))
    operands = [g.value(ty) for _ in range(FLOAT[name].__code__.co_argcount)]
    if name == "llvm.copysign":
        operands[1] = without_nan(g, operands[1])
    return apply(g, name, *operands)


def comparison(g, ty):
    if ty.bits != 1:
        return None
    source = g.sibling(ty)
    predicates = (
        [k + r for k in "ou" for r in RELATIONS] + ["ord", "uno"]
        if source.is_float else
        INTEGER_PREDICATES)
    return compare(g, g.pick(predicates), g.value(source), g.value(source))


def selection(g, ty):
    condition = ty.of("i1") if g.chance(0.8) else Type("i1")
    return select(g, g.value(condition), g.value(ty), g.value(ty))


def masked_operation(g, ty):
    """A select that could become the operation's own predicate."""
    if ty.bits == 1:
        return None
    a, b, mask = g.value(ty), g.value(ty), g.value(ty.of("i1"))
    name = g.pick(["fadd", "fsub", "fmul", "fdiv"] if ty.is_float else
                  ["add", "sub", "mul", "and", "xor", "llvm.smax"])
    if g.chance(0.3):
        b = apply(g, "fmul" if ty.is_float else "mul", b, g.value(ty))
    arms = [apply(g, name, a, b), g.pick([a, a, b, constant(ty, 0)])]
    return select(g, mask, *(arms if g.chance(0.7) else arms[::-1]))


def chosen_by_comparison(g, ty):
    """The shapes of minimum, absolute difference and conditional increment."""
    if ty.is_float or ty.bits == 1:
        return None
    a, b = g.value(ty), g.value(ty)
    condition = compare(g, g.pick(INTEGER_PREDICATES), a, b)

    def arm():
        x, y = g.pick([(a, b), (b, a)])
        if g.chance(0.5):
            return x
        return apply(g, g.pick(["sub", "sub", "add", "xor"]), *g.pick([
            (x, y), (x, y), (constant(ty, 0), x),
            (x, constant(ty, g.pick([1, -1])))]))

    return select(g, condition, arm(), arm())


def bit_field(g, ty):
    """Shifts and masks that could become one extraction or insertion."""
    if ty.is_float or ty.bits == 1:
        return None
    value = g.value(ty)
    for _ in range(g.pick([2, 2, 3, 4])):
        low, width = g.rng.randrange(ty.bits), g.rng.randint(1, ty.bits)
        mask = (1 << width) - 1 << low * g.chance(0.5)
        name = g.pick(["shl", "lshr", "ashr", "and", "and", "or"])
        if name == "or":
            value = apply(g, "or", with_constant(g, "and", value, mask),
                          with_constant(g, "and", g.value(ty), ~mask))
        else:
            value = with_constant(g, name, value,
                                  mask if name == "and" else low)
    return value


def conversion(g, ty):
    source = g.sibling(ty)
    if source == ty:
        return None
    return cast(g, g.value(source), ty, g.chance(0.5))


def bitcast(g, ty):
    source = g.sibling(ty).scalar
    count, rest = divmod(ty.min_bits, source.bits)
    if rest or count > 64 or source.bits not in (1, 8, 16, 32, 64):
        return None
    if count > 1 or ty.scalable:
        source = Type(source.element, count, ty.scalable)
    return reinterpret(g, without_nan(g, g.value(source)), ty)


def reinterpret(g, value, ty):
    source = value.type

    def model(machine, lanes):
        whole = sum(to_bits(x, source) << i * source.bits
                    for i, x in enumerate(lanes))
        return [from_bits(whole >> i * ty.bits & (1 << ty.bits) - 1, ty)
                for i in range(ty.lanes(machine.vscale))]

    return g.f.emit(ty, f"bitcast {value} to {ty}", model, value)


def reduction(g, ty):
    source = g.vector_of(ty)
    if not source:
        return None
    operands = [g.value(source)]
    if not ty.is_float:
        name = g.pick(["add", "and", "or", "xor", "mul", "llvm.umin",
                       "llvm.umax", "llvm.smin", "llvm.smax"])
    elif (name := g.pick(["fadd", "llvm.minimum", "llvm.maximum"])) == "fadd":
        operands.insert(0, g.value(ty))
    step = lane_function(name, ty)
    suffix = name.replace("llvm.", "f" * ty.is_float)
    return g.f.call(ty, f"llvm.vector.reduce.{suffix}",
                    lambda machine, *xs: [reduce(step, sum(xs, []))],
                    *operands)


PRODUCERS = {integer_operation: 14, widened_operation: 2, overflow_bit: 2,
             float_operation: 12, comparison: 20, selection: 4, conversion: 6,
             bitcast: 2, reduction: 2, masked_operation: 3,
             chosen_by_comparison: 3, bit_field: 3}
