"""Each permute intrinsic, as a function that adds it to a graph."""
from functools import partial

import model
from graph import I32, I64, SVBOOL, Type, constant, packed

PATTERNS = {**{n: n for n in range(1, 9)}, 16: 9, 32: 10, 64: 11, 128: 12,
            256: 13}


def interleave(g, name, a, b):
    return g.call(name, a.type, model.INTERLEAVES[name], a, b)


def interleave_quadwords(g, name, a, b):
    g.least_vscale = max(g.least_vscale, 2)
    return g.call(name + "q", a.type, partial(
        model.on_groups, model.INTERLEAVES[name], a.type.count), a, b)


def interleave_segments(g, name, a, b):
    return g.call(f"{name[:3]}q{name[3]}", a.type, partial(
        model.on_segments, model.INTERLEAVES[name], a.type.count), a, b)


def on_svbool(g, name, bits, *operands):
    function = model.INTERLEAVES.get(name, model.rev)
    return g.call(f"{name}.b{bits}", SVBOOL,
                  partial(model.on_groups, function, bits // 8), *operands)


def rev(g, a):
    return g.call(f"rev.{a.type.name}", a.type, model.rev, a)


def reverse_within(g, piece, old, p, a):
    def function(old, p, x):
        new = [model.reverse_pieces(lane, a.type.bits, piece) for lane in x]
        return model.sel(p, new, old)
    name = {8: "revb", 16: "revh", 32: "revw"}[piece]
    return g.call(name, a.type, function, old, p, a)


def revd(g, old, p, a):
    size = a.type.count

    def function(old, p, x):
        return x[size // 2:] + x[:size // 2] if p[0] else old
    return g.call("revd", a.type, partial(model.on_segments, function, size),
                  old, p, a)


def ext(g, a, b, count):
    return g.call("ext", a.type, lambda x, y, _: model.ext(x, y, count),
                  a, b, constant(I32, count))


def extq(g, a, b, count):
    return g.call("extq", a.type, lambda x, y, _: model.on_segments(
        partial(model.ext, count=count), a.type.count, x, y),
        a, b, constant(I32, count))


def splice(g, p, a, b):
    return g.call("splice", a.type, model.splice, p, a, b)


def sel(g, p, a, b):
    return g.call("sel", a.type, model.sel, p, a, b)


def compact(g, p, a):
    return g.call("compact", a.type, model.compact, p, a)


def insr(g, a, x):
    return g.call("insr", a.type, lambda a, x: x + a[:-1], a, x)


def dup(g, old, p, x):
    return g.call("dup", old.type,
                  lambda old, p, x: model.sel(p, x * len(p), old), old, p, x)


def splat(g, type, x):
    return g.emit(type, f"call {type} @llvm.aarch64.sve.dup.x({x})",
                  lambda vscale, x: x * type.lanes(vscale), x)


def dupq_lane(g, a, index):
    return g.call("dupq.lane", a.type,
                  lambda x, i: model.dupq_lane(x, i[0], a.type.count),
                  a, index)


def dup_laneq(g, a, lane):
    return g.call("dup.laneq", a.type, lambda x, _: model.on_segments(
        lambda s: [s[lane]] * len(s), a.type.count, x), a, constant(I32, lane))


def tbl(g, a, index):
    return g.call("tbl", a.type, model.tbl, a, index)


def tbl2(g, a, b, index):
    return g.call("tbl2", a.type, lambda x, y, i: model.tbl(x + y, i),
                  a, b, index)


def tbx(g, old, a, index):
    return g.call("tbx", a.type, model.tbx, old, a, index)


def in_segments(g, name, *operands):
    """tblq or tbxq."""
    type = operands[0].type
    return g.call(name + "q", type, partial(
        model.on_segments, getattr(model, name), type.count), *operands)


def last(g, which, p, a):
    pick = getattr(model, "last" + which)
    return g.call("last" + which, a.type.scalar, lambda p, x: [pick(p, x)],
                  p, a)


def clast(g, which, p, old, a):
    pick = getattr(model, "last" + which)
    return g.call(
        "clast" + which + ("" if old.type.count else ".n"), old.type,
        lambda p, old, x: [pick(p, x)] * len(old) if any(p) else old,
        p, old, a)


def unpack(g, kind, half, a):
    """`kind` is s, u or p."""
    bits = a.type.bits
    type = Type("i1", a.type.count // 2) if kind == "p" else \
        packed(f"i{2 * bits}")
    return g.call(f"{kind}unpk{half}", type, partial(
        model.unpack, high=half == "hi", bits=bits, is_signed=kind == "s"), a)


def ptrue(g, type, count=None):
    """The first `count` lanes of the predicate for `type`, or all."""
    pattern = PATTERNS[count] if count else 31
    return g.emit(
        type.predicate,
        f"call {type.predicate} @llvm.aarch64.sve.ptrue(i32 {pattern})",
        lambda vscale: model.ptrue(count or type.lanes(vscale),
                                   type.lanes(vscale)))


def index(g, type, base, step):
    """`base` is a scalar."""
    text = f"{base}, {constant(type.scalar, step)}"
    return g.emit(type, f"call {type} @llvm.aarch64.sve.index({text})",
                  lambda vscale, x: [(x[0] + i * step) % 2**type.bits
                                     for i in range(type.lanes(vscale))], base)


def binary(g, name, a, number):
    bits = a.type.bits
    function = {"add": lambda x: x + number, "xor": lambda x: x ^ number,
                "and": lambda x: x & number, "mul": lambda x: x * number,
                "shl": lambda x: x << number, "lshr": lambda x: x >> number,
                "ashr": lambda x: model.signed(x, bits) >> number}[name]
    return g.emit(a.type, f"{name} {a}, {constant(a.type, number).text}",
                  lambda _, x: [function(lane) % 2**bits for lane in x], a)


def last_lane_number(g, type, scalar=I64):
    count = g.emit(I64, "call i64 @llvm.vscale()", lambda vscale: [vscale])
    number = binary(g, "add", binary(g, "mul", count, type.count), -1)
    if scalar == I64:
        return number
    return g.emit(scalar, f"trunc {number} to {scalar}",
                  lambda _, x: [x[0] % 2**scalar.bits], number)


def element(g, a, lane):
    return g.emit(a.type.scalar, f"extractelement {a}, {lane}",
                  lambda _, x, i: [x[i[0]]], a, lane)
