"""Producers that move lanes: generic IR, and SVE's own intrinsics."""
from arithmetic import apply, cast, each, lane_function, with_constant
from ir import I1, I32, I64, Type, Value, constant

SVE = "llvm.aarch64.sve."
WHILE_BELOW = ["llvm.get.active.lane.mask", SVE + "whilelo", SVE + "whilelt"]
SVBOOL = Type("i1", 16, True)


def weave(*vectors):
    return [x for lanes in zip(*vectors) for x in lanes]


TWO_SOURCES = {
    "zip1": lambda a, b: weave(a, b)[:len(a)],
    "zip2": lambda a, b: weave(a, b)[len(a):],
    "uzp1": lambda a, b: (a + b)[::2], "uzp2": lambda a, b: (a + b)[1::2],
    "trn1": lambda a, b: weave(a[::2], b[::2]),
    "trn2": lambda a, b: weave(a[1::2], b[1::2]),
}


def lane_index(g, ty):
    if g.chance(0.6):
        return constant(I64, g.rng.randrange(ty.count))
    return with_constant(g, "and", g.value(I32), ty.count - 1)


def extract_element(g, ty):
    if not (source := g.vector_of(ty)):
        return None
    return extract(g, g.value(source), lane_index(g, source))


def extract(g, vector, index):
    return g.f.emit(vector.type.scalar, f"extractelement {vector}, {index}",
                    lambda m, v, i: [v[i[0]]], vector, index)


def insert_element(g, ty):
    if not ty.count:
        return None
    operands = g.value(ty), g.value(ty.scalar), lane_index(g, ty)
    return g.f.emit(ty, f"insertelement {', '.join(map(str, operands))}",
                    lambda m, v, x, i: v[:i[0]] + x + v[i[0] + 1:], *operands)


def build_vector(g, ty):
    """Fills every lane of a poison vector, in any order."""
    if not 0 < ty.count <= 8 or ty.scalable:
        return None
    vector = Value(ty, "poison", [0])
    for i in g.rng.sample(range(ty.count), ty.count):
        lane = g.value(ty.scalar)
        vector = g.f.emit(ty, f"insertelement {vector}, {lane}, i64 {i}",
                          lambda m, v, x, i=i: v[:i] + x + v[i + 1:],
                          vector, lane)
    return vector


def broadcast(g, ty, scalar):
    first = g.f.emit(ty, f"insertelement {ty} poison, {scalar}, i64 0",
                     lambda m, x: x * ty.lanes(m.vscale), scalar)
    return g.f.emit(ty, f"shufflevector {first}, {ty} poison, "
                    f"{ty.of('i32')} zeroinitializer", lambda m, v: v, first)


def splat(g, ty):
    return broadcast(g, ty, g.value(ty.scalar)) if ty.count else None


def step_vector(g, ty):
    if not ty.count or ty.is_float or ty.bits < 16:
        return None
    return apply(g, g.pick(["add", "mul"]), lane_numbers(g, ty), g.value(ty))


def lane_numbers(g, ty):
    return g.f.call(ty, "llvm.stepvector",
                    lambda m: list(range(ty.lanes(m.vscale))))


def shuffle(g, ty):
    if not ty.count or ty.scalable:
        return None
    n = ty.count if g.chance(0.6) else g.pick([2, 3, 4, 8, 16, 2 * ty.count])
    a, b = list(range(n)), list(range(n, 2 * n))
    start, flip = g.rng.randrange(n), g.pick([1, 3, 7])
    order = g.pick([
        g.pick(list(TWO_SOURCES.values()))(a, b) or a, (a + b)[start:],
        a[::-1], [start], [(i ^ flip) % n for i in a], weave(a, b),
        [g.pick(pair) for pair in zip(a, b)], g.rng.choices(a, k=ty.count),
        g.rng.choices(a + b, k=ty.count)])
    order = (order * ty.count)[:ty.count]
    if g.chance(0.15):
        order[g.rng.randrange(ty.count)] = g.rng.randrange(2 * n)
    return shuffled(g, g.value(ty.resized(n)), g.value(ty.resized(n)), order)


def shuffled(g, x, y, order):
    ty = x.type.resized(len(order))
    mask = ", ".join(f"i32 {i}" for i in order)
    return g.f.emit(ty, f"shufflevector {x}, {y}, {ty.of('i32')} <{mask}>",
                    lambda m, v, w: [(v + w)[i] for i in order], x, y)


def reverse_or_splice(g, ty):
    if not ty.count:
        return None
    if g.chance(0.4):
        return g.f.call(ty, "llvm.vector.reverse", lambda m, v: v[::-1],
                        g.value(ty))
    side, offset = g.pick(["left", "right"]), g.rng.randrange(ty.count)

    def model(machine, a, b, _):
        start = offset if side == "left" else len(a) - offset
        return (a + b)[start:start + len(a)]

    return g.f.call(ty, f"llvm.vector.splice.{side}", model, g.value(ty),
                    g.value(ty), constant(I32, offset))


def interleave(g, ty):
    ways = g.pick([2, 2, 2, 3, 4, 4, 5, 6, 8])
    if not ty.count or ty.count % ways:
        return None
    parts = [g.value(ty.resized(ty.count // ways)) for _ in range(ways)]
    return g.f.call(ty, f"llvm.vector.interleave{ways}",
                    lambda m, *vs: weave(*vs), *parts)


def deinterleave(g, ty):
    ways = g.pick([2, 2, 2, 3, 4, 4, 5, 7])
    if not 0 < ty.count * ways <= 32:
        return None
    parts = g.call_for_fields(
        [ty] * ways, f"llvm.vector.deinterleave{ways}",
        lambda m, v: [v[i::ways] for i in range(ways)],
        g.value(ty.resized(ty.count * ways)))
    return g.offer_all_but_one(parts)


def subvector(g, ty):
    """Extracts `ty` from a longer vector, or inserts a shorter one into it."""
    ways, inserts = g.pick([1, 2, 2, 3, 4]), g.chance(0.5)
    if not ty.count or (ty.count % ways if inserts else ty.count * ways > 32):
        return None
    whole = ty if inserts else ty.resized(ty.count * ways)
    part = ty.resized(whole.count // ways)
    if g.chance(0.3) and g.has_sve:
        if inserts:
            part = part._replace(scalable=False)
        else:
            whole = whole._replace(scalable=True)
    index = g.rng.randrange(ways)

    def span(machine):
        lanes = part.lanes(machine.vscale)
        return index * lanes, (index + 1) * lanes

    at = constant(I64, index * part.count)
    if inserts:
        return g.f.call(
            ty, "llvm.vector.insert",
            lambda m, v, p, _: v[:span(m)[0]] + p + v[span(m)[1]:],
            g.value(whole), g.value(part), at)
    return g.f.call(ty, "llvm.vector.extract",
                    lambda m, v, _: v[slice(*span(m))], g.value(whole), at)


def active_lanes(g, ty):
    if not ty.count or ty.bits != 1:
        return None
    counter = g.pick([I32, I64])
    bounds = [with_constant(g, "and", g.value(counter), n) for n in (7, 31)]
    return while_below(g, WHILE_BELOW[0], ty, *bounds)


def while_below(g, name, ty, start, end):
    return g.f.call(ty, name, lambda m, a, b: [
        int(a[0] + i < b[0]) for i in range(ty.lanes(m.vscale))], start, end)


def compress(g, ty):
    def model(machine, lanes, mask, rest):
        kept = [x for x, active in zip(lanes, mask) if active]
        return kept + rest[len(kept):]

    return ty.count and g.f.call(ty, "llvm.experimental.vector.compress",
                                 model, g.value(ty), g.value(ty.of("i1")),
                                 g.value(ty))


def fills_register(ty):
    return ty.scalable and ty.min_bits == 128 and ty.bits in (8, 16, 32, 64)


def is_predicate(ty):
    return ty.scalable and ty.bits == 1 and ty.count in (2, 4, 8, 16)


def sve_permute(g, ty):
    if not fills_register(ty) and not is_predicate(ty):
        return None
    a, b = g.value(ty), g.value(ty)
    name = g.pick([*TWO_SOURCES, "ext", "splice", "insr", "tbl", "tbl2"])
    if name in TWO_SOURCES:
        return g.f.call(ty, SVE + name,
                        lambda m, x, y: TWO_SOURCES[name](x, y), a, b)
    if ty.bits == 1 or name == "tbl2" and "sve2" not in g.features:
        return None
    if name == "ext":
        def slide(machine, x, y, n):
            return (x + y)[n[0]:n[0] + len(x)] if n[0] < len(x) else x
        return g.f.call(ty, SVE + name, slide, a, b,
                        constant(I32, g.rng.randrange(ty.count + 3)))
    if name == "splice":
        def splice(machine, p, x, y):
            on = [i for i, active in enumerate(p) if active]
            return ((x[on[0]:on[-1] + 1] if on else []) + y)[:len(x)]
        return g.f.call(ty, SVE + name, splice, g.value(ty.of("i1")), a, b)
    if name == "insr":
        return g.f.call(ty, SVE + name, lambda m, v, x: x + v[:-1], a,
                        g.value(ty.scalar))

    def look_up(machine, *operands):
        table = sum(operands[:-1], [])
        zero = 0.0 if ty.is_float else 0
        return [table[i] if i < len(table) else zero for i in operands[-1]]

    indices = with_constant(g, "and", g.value(ty.of(f"i{ty.bits}")),
                            4 * ty.count - 1)
    return g.f.call(ty, SVE + name, look_up, *[a, b][:len(name) - 2], indices)


def sve_merging(g, ty):
    """Destructive instructions, whose first operand is tied to the result."""
    if not fills_register(ty) or ty.element == "bfloat":
        return None
    name = g.pick(["fadd", "fsub", "fmul", "fdiv"] if ty.is_float else
                  ["add", "sub", "mul", "and", "llvm.smax", "llvm.umin"])
    step = lane_function(name, ty)
    return g.f.call(ty, SVE + name.removeprefix("llvm."),
                    each(lambda p, a, b: step(a, b) if p else a),
                    g.value(ty.of("i1")), g.value(ty), g.value(ty))


def sve_predicate(g, ty):
    """Conversions through svbool_t, which expose the bits between lanes."""
    if not is_predicate(ty):
        return None
    source = ty.resized(g.pick([2, 4, 8, 16]))
    gap = [0] * (16 // source.count - 1)
    wide = g.f.call(SVBOOL, SVE + "convert.to.svbool",
                    lambda m, p: [y for x in p for y in [x, *gap]],
                    g.value(source))
    return g.f.call(ty, SVE + "convert.from.svbool",
                    lambda m, p: p[::16 // ty.count], wide)


def sve_test(g, ty):
    if ty.count or not g.has_sve or ty.is_float:
        return None
    mask = SVBOOL.resized(g.pick([2, 4, 8, 16]))
    name, summary = g.pick([
        ("cntp", sum), ("ptest.any", any),
        ("ptest.first", lambda on: any(on[:1])),
        ("ptest.last", lambda on: any(on[-1:]))])
    value = g.f.call(
        I64 if name == "cntp" else I1, SVE + name,
        lambda m, p, q: [int(summary([y for x, y in zip(p, q) if x]))],
        g.value(mask), g.value(mask))
    return cast(g, value, ty)


PRODUCERS = {extract_element: 2, insert_element: 2, splat: 3, step_vector: 1,
             shuffle: 8, reverse_or_splice: 3, interleave: 2, deinterleave: 2,
             subvector: 2, active_lanes: 3, compress: 0.3, sve_permute: 10,
             sve_merging: 6, sve_predicate: 5, sve_test: 1, build_vector: 1}
