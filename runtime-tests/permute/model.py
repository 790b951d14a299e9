"""A scalar model of SVE's permutes, after Arm's pseudocode.

A vector is a list of lanes, each an unsigned integer; None is poison. Nothing
here comes from td/, so that the two check each other.
"""


def zip1(a, b):
    return [x for pair in zip(a, b) for x in pair][:len(a)]


def zip2(a, b):
    return [x for pair in zip(a, b) for x in pair][len(a):]


def uzp1(a, b):
    return (a + b)[0::2]


def uzp2(a, b):
    return (a + b)[1::2]


def trn1(a, b):
    return [x for pair in zip(a[0::2], b[0::2]) for x in pair]


def trn2(a, b):
    return [x for pair in zip(a[1::2], b[1::2]) for x in pair]


def rev(a):
    return a[::-1]


INTERLEAVES = {f.__name__: f for f in (zip1, zip2, uzp1, uzp2, trn1, trn2)}


def chunks(a, size):
    return [a[i:i + size] for i in range(0, len(a), size)]


def on_groups(function, size, *vectors):
    """Applies `function` as if each `size` lanes were one."""
    groups = function(*(chunks(v, size) for v in vectors))
    return [x for group in groups for x in group]


def on_segments(function, size, *vectors):
    """Applies `function` to each `size` lanes by themselves."""
    parts = zip(*(chunks(v, size) for v in vectors))
    return [x for part in parts for x in function(*part)]


def ext(a, b, count):
    return (a + b)[count:count + len(a)] if count < len(a) else a


def active_lanes(p):
    return [i for i, bit in enumerate(p) if bit]


def splice(p, a, b):
    active = active_lanes(p)
    segment = a[active[0]:active[-1] + 1] if active else []
    return (segment + b)[:len(a)]


def compact(p, a):
    return ([a[i] for i in active_lanes(p)] + [0] * len(a))[:len(a)]


def sel(p, a, b):
    return [x if bit else y for bit, x, y in zip(p, a, b)]


def tbx(old, table, indices):
    return [table[i] if i < len(table) else x for x, i in zip(old, indices)]


def tbl(table, indices):
    return tbx([0] * len(indices), table, indices)


def dupq_lane(a, index, size):
    """The ACLE doubles the index in 64 bits, and looks doublewords up."""
    first = 2 * index % 2**64 * size // 2
    return (a[first:first + size] or [0] * size) * (len(a) // size)


def lastb(p, a):
    return a[([-1] + active_lanes(p))[-1]]


def lasta(p, a):
    return a[(([-1] + active_lanes(p))[-1] + 1) % len(a)]


def signed(x, bits):
    return x - (x >> bits - 1 << bits)


def unpack(a, high, bits, is_signed):
    half = a[len(a) // 2:] if high else a[:len(a) // 2]
    return [signed(x, bits) % 4**bits for x in half] if is_signed else half


def reverse_pieces(x, bits, piece):
    pieces = [x >> shift & 2**piece - 1 for shift in range(0, bits, piece)]
    return sum(p << piece * i for i, p in enumerate(reversed(pieces)))


def ptrue(count, lanes):
    """The pattern vl`count`, which is all false if it does not fit."""
    return [int(i < count <= lanes) for i in range(lanes)]
