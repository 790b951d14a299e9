"""Cells of the vector matrix that move or combine lanes, or touch memory."""
import functools

from cell import VSCALE, Type, Value, any_lanes, drawn_from, small_numbers
from lanewise import (BINARY, absolute, apply, broadcast, intrinsic, is_float,
                      is_integer, operation, resize, select)

I64 = Type("i64")


def lane_index(c):
    """A constant, a variable, or the number of the last lane."""
    type, choice = c.type, c.rng.random()
    if choice < 0.4:
        return c.constant(I64, drawn_from(range(type.count + 6)))
    if choice < 0.5 and type.scalable:
        count = c.call(I64, "vscale", [], lambda v: [v], VSCALE)
        count = apply(c, "mul", count,
                      c.constant(I64, drawn_from([type.count])))
        return apply(c, "add", count, c.constant(I64, drawn_from([-1])))
    return c.load(Value(Type("i32"), None, lambda r: [
        r.rng.randrange(type.lanes(r.vscale)) if r.rng.random() < 0.9
        else 1 << 30]))


def insert(c, vector, scalar, index):
    def model(v, x, i):
        if i[0] >= len(v):
            return [None] * len(v)
        return v[:i[0]] + x + v[i[0] + 1:]

    text = f"insertelement {vector}, {scalar}, {index}"
    return c.emit(vector.type, text, model, vector, scalar, index)


def poison(type):
    return Value(type, "poison", lambda r: [None] * type.lanes(r.vscale))


def number(value):
    return Value(I64, str(value), lambda r: [value])


@operation("extractelement", "insertelement", "splat", "build")
def elements(c, name):
    type = c.type
    if name == "extractelement":
        a, index = c.input(), lane_index(c)
        if c.rng.random() < 0.3:
            place = c.rng.choice([index, number(0)])
            a = insert(c, a, c.input(type.scalar), place)
        return c.check(c.emit(type.scalar, f"extractelement {a}, {index}",
                              lambda v, i: v[i[0]:][:1] or [None], a, index))
    if name == "insertelement":
        return c.check(
            insert(c, c.input(), c.operand(type.scalar), lane_index(c)))
    a = poison(type)
    for lane in range(min(type.count, 5) if name == "build" else 1):
        a = insert(c, a, c.operand(type.scalar), number(lane))
    if name == "splat":
        a = a if c.rng.random() < 0.7 else c.input()
        mask = f"{type.of('i32')} zeroinitializer"
        a = c.emit(type, f"shufflevector {a}, {poison(type)}, {mask}",
                   lambda v: v[:1] * len(v), a)
    c.check(a)


@operation("stepvector", on=lambda t: t.is_integer and t.bits >= 8)
def stepvector(c, _):
    type = c.type
    a = c.call(type, "stepvector", [],
               lambda v: [type.wrap(i) for i in range(type.lanes(v))], VSCALE)
    for step in c.rng.choice([[], ["mul"], ["add"], ["mul", "add"]]):
        a = apply(c, step, a, broadcast(c, type, c.operand(type.scalar)))
    c.check(a)


def shuffle(c, a, b, mask):
    listed = ", ".join(f"i32 {'poison' if m is None else m}" for m in mask)
    return c.emit(
        a.type.sized(len(mask)),
        f"shufflevector {a}, {b}, <{len(mask)} x i32> <{listed}>",
        lambda x, y: [m if m is None else (x + y)[m] for m in mask], a, b)


@operation("shuffle", "shuffle-run", "shuffle-fields", "shuffle-weave",
           on=lambda t: not t.scalable)
def shuffles(c, name):
    count, factor = c.type.count, c.rng.choice([2, 3, 4, 2, 3, 4, 8, 16])
    if name == "shuffle-fields":
        whole = c.type.sized(count * factor)
        a = c.load(c.data(whole,
                          small_numbers if whole.is_float else any_lanes))
        sources = [a]
        if whole.is_float and c.rng.random() < 0.5:
            sources.append(c.lanewise(
                whole, f"fmul {a}, {a.name}",
                lambda x: whole.encode(whole.decode(x) ** 2), a))
        for field in c.rng.sample(range(factor), c.rng.randint(1, factor)):
            mask = range(field, count * factor, factor)
            c.check(shuffle(c, c.rng.choice(sources), poison(a.type), mask))

        return
    if name == "shuffle-weave":
        half = c.type.sized(count * (factor + 1 >> 1))
        mask = [f * count + i for i in range(count) for f in range(factor)]
        return c.check(shuffle(c, c.input(half), c.input(half), mask))
    length = c.rng.choice([count, count, 2 * count, count + 1 >> 1, 3])
    start = c.rng.choice([0, count // 2, c.rng.randrange(count)])
    mask = [(start + i) % (2 * count) for i in range(length)]
    if name == "shuffle":
        mask = c.rng.choices([None, *range(2 * count)], k=length)
    c.check(shuffle(c, c.input(), c.operand(), mask))


@operation("reverse", "splice.left", "splice.right")
def slides(c, name):
    a = c.input()
    if name == "reverse":
        return c.check(
            c.call(c.type, "vector.reverse", [a], lambda x: x[::-1], a))
    b, left = c.input(), name == "splice.left"
    amount = c.rng.randrange(c.type.count + (not left))
    c.check(c.call(
        c.type, f"vector.{name}", [a, b, f"i32 {amount}"],
        lambda x, y: (x + y)[amount if left else len(x) - amount:][:len(x)],
        a, b))


def weave(c, fields):
    type = fields[0].type.sized(fields[0].type.count * len(fields))
    return c.call(type, f"vector.interleave{len(fields)}", fields,
                  lambda *f: [x for group in zip(*f) for x in group], *fields)


def check_fields(c, whole, factor):
    struct = "{" + ", ".join([str(c.type)] * factor) + "}"
    fields = c.call(struct, f"vector.deinterleave{factor}", [whole])
    for i in range(factor):
        c.check(c.emit(c.type, f"extractvalue {fields}, {i}",
                       lambda x, i=i: x[i::factor], whole))


def same(c, value):
    """Keeps `value` from being folded into a load or a store."""
    return c.emit(value.type, f"freeze {value}", lambda x: x, value)


@operation(*(f"{d}interleave{n}" for d in ["", "de"] for n in range(2, 9)))
def interleaves(c, name):
    factor = int(name[-1])
    apart = functools.partial(same, c) if c.rng.random() < 0.5 else lambda v: v
    if name[0] == "i":
        return c.check(apart(weave(c, [c.input() for _ in range(factor)])))
    check_fields(c, apart(c.input(c.type.sized(c.type.count * factor))),
                 factor)


@operation("extract", "insert", "extract-fixed", "insert-fixed")
def subvectors(c, name):
    count = c.type.count
    fixed = name.endswith("fixed")
    most = count * c.rng.choice([1, 1,
                                 2]) if c.type.scalable and fixed else count
    length = c.rng.choice([n for n in (1, 2, 3, 4, 6, 8, 16, 32) if n <= most])
    part = Type(c.type.element, length, c.type.scalable and not fixed)
    first = c.rng.randrange(most // length) * length
    a = c.input()

    def span(vscale):
        start = first * (vscale if part.scalable else 1)
        return start, start + part.lanes(vscale)

    def extracted(x, vscale):
        start, end = span(vscale)
        return x[start:end] if end <= len(x) else [None] * (end - start)

    def inserted(x, y, vscale):
        start, end = span(vscale)
        return x[:start] + y + x[end:] if end <= len(x) else [None] * len(x)

    if name.startswith("extract"):
        return c.check(c.call(part, "vector.extract", [a, number(first)],
                              extracted, a, VSCALE))
    a, b = c.rng.choice([a, a, poison(c.type)]), c.input(part)
    c.check(c.call(c.type, "vector.insert", [a, b, number(first)], inserted,
                   a, b, VSCALE))


INTEGER_STEPS = "add mul and or xor smin smax umin umax".split()


def reducible(c, step, type):
    odd = drawn_from([1, 3, -5])
    return c.input(type, odd if step == "mul" else any_lanes)


def reduce_integers(c, step, a):
    type = a.type
    read = type.signed if step[0] == "s" else int
    combine = BINARY.get(step) or {"min": min, "max": max}[step[1:]]
    return c.call(type.scalar, f"vector.reduce.{step}", [a], lambda x: [
        type.wrap(functools.reduce(combine, map(read, x)))], a)


@operation(*(f"reduce.{n}" for n in INTEGER_STEPS), on=is_integer)
def integer_reduction(c, name):
    c.check(reduce_integers(c, name[7:], reducible(c, name[7:], c.type)))


@operation("tree", "tree-of-sums", on=is_integer)
def reduction_tree(c, name):
    """Reductions and scalars, combined in any order."""
    step = c.rng.choice(INTEGER_STEPS) if name == "tree" else "add"

    def leaf():
        if c.rng.random() < 0.2:
            return c.input(c.type.scalar)
        type = c.type.sized(c.type.count * c.rng.choice([1, 1, 1, 2]))
        narrow = type.of(f"i{max(type.bits // c.rng.choice([1, 2, 4, 8]), 1)}")
        lanes = resize(c, reducible(c, step, narrow), type.bits,
                       c.rng.random() < 0.5)
        own = step if c.rng.random() < 0.9 else c.rng.choice(INTEGER_STEPS)
        return reduce_integers(c, own, lanes)

    values = [leaf() for _ in range(c.rng.randint(2, 5))]
    if c.rng.random() < 0.2:
        c.check(c.rng.choice(values))
    while len(values) > 1:
        c.rng.shuffle(values)
        combine = apply if step in BINARY else intrinsic
        values.append(combine(c, step, values.pop(), values.pop()))
    c.check(values[0])


@operation(*(f"reduce.f{n}" for n in "add mul min max".split()),
           "reduce.fadd.ordered", "reduce.fmul.ordered", "reduce.fminimum",
           "reduce.fmaximum",
           on=is_float)
def float_reduction(c, name):
    type, (_, step, *ordered) = c.type, name.split(".")
    combine = BINARY.get(step[1:]) or (min if "min" in step else max)
    generate = small_numbers
    if step == "fmul":
        generate = drawn_from([1, -1])
    elif step == "fadd" and not ordered:
        generate = drawn_from(c.rng.choice([[-1, 0, 0, 1]] * 3 + [[-0.0]]))
    operands = [c.input(None, generate)]
    if step in ("fadd", "fmul"):
        operands.insert(0, c.operand(type.scalar, drawn_from([1, -0.0, 100])))

    def model(*lists):
        return [functools.reduce(
            lambda x, y: type.encode(combine(type.decode(x), type.decode(y))),
            sum(lists, []))]

    c.check(c.call(type.scalar, f"vector.reduce.{step}", operands, model,
                   *operands, flags="" if ordered else "reassoc"))


@operation("partial", "partial-narrow", "sum-narrow", on=is_integer)
def partial_sums(c, name):
    """Only the total of a partial reduction is defined."""
    ratio = c.rng.choice([1, 2, 3, 4, 4, 8])
    wide = c.type.sized(c.type.count * ratio)
    narrow = wide.of(f"i{max(wide.bits // c.rng.choice([2, 4, 4, 8, 64]), 1)}")

    def extended():
        return resize(c, c.input(narrow), wide.bits, c.rng.random() < 0.5)

    terms = c.input(wide) if name == "partial" else extended()
    form = c.rng.choice(["plain", "product", "product", "distance"])
    if form == "product":
        terms = apply(c, "mul", terms, extended())
    elif form == "distance":
        terms = absolute(c, apply(c, "sub", terms, extended()))
    zero = c.constant(wide, drawn_from([0]))
    if c.rng.random() < 0.2:
        terms = select(c, c.mask(wide), terms, zero)
    if c.rng.random() < 0.1:
        terms = apply(c, "sub", zero, terms)
    if name != "sum-narrow":
        start = c.input()
        terms = c.call(c.type, "vector.partial.reduce.add", [start, terms],
                       lambda x, y: x + y, start, terms)
    c.check(c.call(c.type.scalar, "vector.reduce.add", [terms],
                   lambda x: [wide.wrap(sum(x))], terms))


@operation("partial.fadd", on=is_float)
def partial_float_sum(c, _):
    type, generate = c.type, drawn_from([-1, 0, 0, 1])
    a = c.input(None, generate)
    b = c.input(type.sized(type.count * c.rng.choice([2, 3])), generate)
    both = c.call(type, "vector.partial.reduce.fadd", [a, b])
    c.check(c.call(
        type.scalar, "vector.reduce.fadd",
        [c.constant(type.scalar, drawn_from([0])), both],
        lambda x, y: [type.encode(sum(map(type.decode, x + y)))], a, b,
        flags="reassoc"))


@operation("active.lane.mask", "dependence", on=lambda t: t.element == "i1")
def lane_masks(c, name):
    def below(count, vscale):
        return [int(i < count) for i in range(c.type.lanes(vscale))]

    if name == "active.lane.mask":
        type = Type(c.rng.choice(["i8", "i32", "i64", "i64", "i128"]))
        base = c.rng.choice([0, -20])
        generate = drawn_from(range(base, base + c.rng.choice([4, 20])))
        a, b = c.operand(type, generate), c.input(type, generate)
        return c.check(c.call(c.type, "get.active.lane.mask", [a, b],
                              lambda x, y, v: below(y[0] - x[0], v),
                              a, b, VSCALE))
    kind, size = c.rng.choice(["raw", "war"]), c.rng.choice([1, 2, 4, 8])
    generate = drawn_from(range(4096, 4096 + 24 * size, size))
    a, b = c.input(Type("ptr"), generate), c.input(Type("ptr"), generate)

    def model(x, y, vscale):
        apart = (abs if kind == "raw" else int)(y[0] - x[0]) // size
        return below(apart if apart > 0 else 1 << 20, vscale)

    c.check(c.call(c.type, f"loop.dependence.{kind}.mask",
                   [a, b, number(size)], model, a, b, VSCALE))


@operation("cttz.elts", "match", on=is_integer)
def searches(c, name):
    if name == "cttz.elts":
        a = c.input(None, any_lanes if c.type.bits == 1
                    else drawn_from([0] * c.type.count * 2 + [2]))
        return c.check(c.call(
            Type("i32"), "experimental.cttz.elts", [a, "i1 false"],
            lambda x: [[*map(bool, x), True].index(True)], a))
    generate = drawn_from(range(20))
    a, mask = c.input(None, generate), c.mask()
    b = c.input(Type(c.type.element, c.rng.choice([1, 3, 8, 16])), generate)
    c.check(c.call(mask.type, "experimental.vector.match", [a, b, mask],
                   lambda x, y, m: [k & (v in y) for v, k in zip(x, m)],
                   a, b, mask))


def active(lanes, mask):
    return [x for x, m in zip(lanes, mask) if m]


@operation("last.active", "compress")
def by_mask(c, name):
    a, mask = c.input(), c.mask()
    if name == "last.active":
        b = c.input(c.type.scalar)
        return c.check(c.call(
            b.type, "experimental.vector.extract.last.active", [a, mask, b],
            lambda x, m, y: (y + active(x, m))[-1:], a, mask, b))
    b = pass_through(c, c.type)
    c.check(c.call(c.type, "experimental.vector.compress", [a, mask, b],
                   lambda x, m, y: active(x, m) + y[sum(m):], a, mask, b))


def pass_through(c, type):
    choice = c.rng.random()
    if choice < 0.3:
        return poison(type)
    return c.constant(type, drawn_from([0])) if choice < 0.5 else c.input(type)


def up_to_last(lanes, mask):
    """Cuts a buffer short, so that the inactive lanes after it would fault."""
    return lanes[:max((i + 1 for i, m in enumerate(mask) if m), default=0)]


def maybe_widen(c, value):
    type, signed = value.type, c.rng.random() < 0.5
    if not type.is_integer or type.bits >= 64 or c.rng.random() < 0.5:
        return value
    read = type.signed if signed else int
    wide = type.of(f"i{c.rng.choice([min(type.bits * 2, 64), 64])}")
    return c.lanewise(wide, f"{'s' if signed else 'z'}ext {value} to {wide}",
                      lambda x: x and read(x), value)


@operation("masked.load", "masked.store", "masked-fields", "masked-weave")
def masked(c, name):
    mask, factor = c.mask(), 1
    if "-" in name:
        factor = c.rng.randint(2, 4)
        mask = weave(c, [mask] * (factor - 1) +
                     [mask if c.rng.random() < 0.8 else c.mask()])
    type = c.type.sized(c.type.count * factor)
    old = c.data(type)

    def before(run):
        return up_to_last(run[old], run[mask])

    def blend(x, m, y):
        return [a if k else b for a, k, b in zip(x, m, y)]

    if name in ("masked.load", "masked-fields"):
        address, rest = c.buffer(type, before), pass_through(c, type)
        a = c.call(type, "masked.load", [address, mask, rest], blend,
                   old, mask, rest)
        if factor > 1:
            return check_fields(c, a, factor)
        return c.check(maybe_widen(c, a))
    a = weave(c,
              [c.input() for _ in range(factor)]) if factor > 1 else c.input()
    address = c.buffer(type, before, lambda r: blend(r[a], r[mask], before(r)))
    c.call(None, "masked.store", [a, address, mask])


def is_addressable(type):
    return type.bits in (8, 16, 32, 64, 128)


@operation("expandload", "compressstore", on=is_addressable)
def packed(c, name):
    mask, old = c.mask(), c.data(c.type)

    def before(run):
        return run[old][:sum(run[mask])]

    if name == "compressstore":
        a = c.input()
        address = c.buffer(c.type, before, lambda r: active(r[a], r[mask]))
        return c.call(None, "masked.compressstore", [a, address, mask])

    def model(x, m, y):
        source = iter(x)
        return [next(source) if k else b for k, b in zip(m, y)]

    address, rest = c.buffer(c.type, before), pass_through(c, c.type)
    c.check(c.call(c.type, "masked.expandload", [address, mask, rest], model,
                   old, mask, rest))


def scattered_pointers(c, address, mask):
    """Pointers into a table of 64 lanes, wild where `mask` is off."""
    size, signed = c.type.bits // 8, c.rng.random() < 0.5
    type = c.type.of(c.rng.choice(["i16", "i32", "i32", "i64"]))
    stride = c.rng.choice([1, size, size, 2 * size])
    middle = 32 if signed else 0
    step = max(stride // size, 1)
    places = c.data(type, drawn_from(range(0, 64, step)))
    index = c.load(Value(type, None, lambda r: [
        type.wrap((p - middle) * size // stride if m else 0x7F7F7F7F7F)
        for p, m in zip(r[places], r[mask])]))
    if c.rng.random() < 0.7:
        index = resize(c, index, 64, signed)
    base = c.emit("ptr", f"getelementptr i8, {address}, i64 {middle * size}")
    vector = c.type.of("ptr")
    pointers = c.emit(vector,
                      f"getelementptr [{stride} x i8], {base}, {index}")
    if c.rng.random() < 0.3:
        pointers = c.emit(vector, f"getelementptr i8, {pointers}, i64 {-size}")
        pointers = c.emit(vector, f"freeze {pointers}")
        pointers = c.emit(vector, f"getelementptr i8, {pointers}, i64 {size}")
    return pointers, places


@operation("gather", "scatter", on=is_addressable)
def scattered(c, name):
    mask, table = c.mask(), c.data(Type(c.type.element, 64))
    if name == "gather":
        address = c.buffer(table.type, lambda r: r[table])
        pointers, places = scattered_pointers(c, address, mask)
        rest = pass_through(c, c.type)
        return c.check(maybe_widen(c, c.call(
            c.type, "masked.gather", [pointers, mask, rest],
            lambda t, p, m, y: [t[i] if k else b for i, k, b in zip(p, m, y)],
            table, places, mask, rest)))

    def after(run):
        new = dict(active(zip(run[places], run[a]), run[mask]))
        return [new.get(i, x) for i, x in enumerate(run[table])]

    a, address = c.input(), c.buffer(table.type, lambda r: r[table], after)
    pointers, places = scattered_pointers(c, address, mask)
    c.call(None, "masked.scatter", [a, pointers, mask])


@operation("histogram", on=lambda t: t.is_integer and is_addressable(t))
def histogram(c, _):
    mask, table = c.mask(), c.data(Type(c.type.element, 64))
    name, update = c.rng.choice([
        ("add", BINARY["add"]), ("add", BINARY["add"]),
        ("uadd.sat", lambda x, y: min(x + y, c.type.wrap(-1))),
        ("umin", min), ("umax", max)])

    def after(run):
        buckets = list(run[table])
        for i in active(run[places], run[mask]):
            buckets[i] = c.type.wrap(update(buckets[i], run[amount][0]))
        return buckets

    amount = c.operand(c.type.scalar)
    address = c.buffer(table.type, lambda r: r[table], after)
    pointers, places = scattered_pointers(c, address, mask)
    c.call(None, f"experimental.vector.histogram.{name}",
           [pointers, amount, mask])


@operation("vp.arithmetic", "vp.merge", "vp.reduce", "vp.permute", "vp.memory")
def predicated(c, name):
    type, mask = c.type, c.mask()
    count = c.load(Value(Type("i32"), None, lambda r: [
        r.rng.randint(0, type.lanes(r.vscale))]))
    on = Value(mask.type, None, lambda r: [
        m and i < r[count][0] for i, m in enumerate(r[mask])])
    generate = small_numbers if type.is_float else any_lanes
    a, b = c.input(None, generate), c.input(None, generate)
    read = type.decode if type.is_float else int
    write = type.encode if type.is_float else type.wrap

    def enabled(lanes, m):
        return [x if k else None for x, k in zip(lanes, m)]

    if name == "vp.memory":
        address = c.buffer(type, lambda r: up_to_last(r[a], r[on]))
        loaded = c.call(type, "vp.load", [address, mask, count])
        stride = [number(type.bits // 8)] * is_addressable(type)
        address = c.buffer(type, lambda r: r[b], lambda r: [
            x if k else y for x, k, y in zip(r[a], r[on], r[b])])
        c.call(None, "experimental.vp.strided.store" if stride else "vp.store",
               [loaded, address, *stride, mask, count])
    elif name == "vp.permute":
        c.check(c.call(type, "experimental.vp.reverse", [a, mask, count],
                       lambda x, m, n: enabled(x[:n[0]][::-1] + x, m),
                       a, on, count))
    elif name == "vp.merge" or type.element == "ptr":
        c.check(c.call(type, "vp.merge", [mask, a, b, count], lambda m, x, y: [
            p if k else q for k, p, q in zip(m, x, y)], on, a, b))
    elif name == "vp.arithmetic":
        step, combine = c.rng.choice(
            [("fmul", BINARY["mul"]), ("maxnum", max)] if type.is_float
            else [("sub", BINARY["sub"]), ("umin", min)])
        c.check(c.call(type, f"vp.{step}", [a, b, mask, count], lambda x, y,
                       m: (
            enabled([write(combine(read(p), read(q))) for p, q in zip(x, y)],
                    m)
        ), a, b, on))
    else:
        step, combine = c.rng.choice(
            [("fadd", BINARY["add"]), ("fmax", max)] if type.is_float
            else [("add", BINARY["add"]), ("umin", min)])
        start = c.input(type.scalar, generate)
        c.check(c.call(
            type.scalar, f"vp.reduce.{step}", [start, a, mask, count],
            lambda s, x, m: [functools.reduce(
                lambda p, q: write(combine(read(p), read(q))),
                s + active(x, m))],
            start, a, on))
