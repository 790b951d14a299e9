"""Runs every permute intrinsic on every type against the scalar model."""
import sys

import harness
import model
import permutes as op
from graph import (I64, INTEGERS, PACKED, PREDICATES, SVBOOL, UNPACKED, Graph,
                   constant)

VECTORS = PACKED + UNPACKED


class Cases:
    """Collects graphs. Each has as inputs the slots that `build` names."""

    def __init__(self):
        self.graphs = []

    def add(self, name, type, features, slots, build):
        g = Graph(f"{name}_{type.name}_{len(self.graphs)}", features)
        kinds = {"p": type.predicate, "x": type.scalar, "k": I64,
                 "i": type.integer}
        names = {"x": "d", "k": "quadword", "i": f"index{type.bits}"}
        if type.bits == 1:
            names.update(a="q", b="r")
        inputs = [g.input(kinds.get(s, type), names.get(s, s)) for s in slots]
        self.graphs.append(g.give(build(g, *inputs)))

    def each(self, function, types, features, slots, *extra):
        """`extra` stands before the inputs."""
        name = "_".join([function.__name__, *map(str, extra)])
        for type in types:
            self.add(name, type, features, slots,
                     lambda g, *inputs: function(g, *extra, *inputs))


def add_constants(cases, t, sve):
    """The forms that have instructions of their own for some constants."""
    size = 16 // t.count
    for count in sorted({0, 1, t.count - 1, t.count, 3 * t.count + 1,
                         255 // size}):
        cases.add("ext", t, sve, "ab", lambda g, a, b: op.ext(g, a, b, count))
    cases.add("ext_swapped", t, sve, "ab", lambda g, a, b: op.ext(g, b, a, 1))
    for index in (0, 1, 2, 3, 4, 15, 16, 2**63, 2**63 + 1, 2**64 - 1):
        cases.add("dupq_lane", t, sve, "a",
                  lambda g, a: op.dupq_lane(g, a, constant(I64, index)))
    for count in (None, 1, 3, 16, 256):
        cases.add("splice_ptrue", t, sve, "ab", lambda g, a, b: op.splice(
            g, op.ptrue(g, t, count), a, b))
        for which in "ab":
            cases.add("last_ptrue", t, sve, "a", lambda g, a: op.last(
                g, which, op.ptrue(g, t, count), a))
    if t in PACKED:
        for lane in (0, 1, 63 // size, 64 // size, 255):
            cases.add("tbl_splat", t, sve, "a", lambda g, a: op.tbl(
                g, a, constant(t.integer, lane)))
    for number in (0, -128, 127, 0x7f00, 0x1234) if t in INTEGERS else ():
        x = constant(t.scalar, number)
        cases.add("insr_constant", t, sve, "a", lambda g, a: op.insr(g, a, x))
        cases.add("dup_constant", t, sve, "ap",
                  lambda g, a, p: op.dup(g, a, p, x))
        cases.add("dup_zeroing", t, sve, "p",
                  lambda g, p: op.dup(g, constant(t, 0), p, x))


def widened(g, x, how):
    def compute(_, lanes):
        lane = model.signed(lanes[0], x.type.bits) if how == "sext" else \
            lanes[0]
        return [lane % 2**64]
    return g.emit(I64, f"{how} {x} to i64", compute, x)


def add_widened(cases, t, sve, how):
    """Narrow lanes come back zero-extended, even if the fallback is not."""
    def conditional(g, p, k, a):
        x = g.emit(t.scalar, f"trunc {k} to {t.scalar}",
                   lambda _, lanes: [lanes[0] % 2**t.bits], k)
        return widened(g, op.clast(g, "b", p, x, a), how)
    cases.add("clast_widened", t, sve, "pka", conditional)
    cases.add("last_widened", t, sve, "pa",
              lambda g, p, a: widened(g, op.last(g, "a", p, a), how))
    cases.add("last_of_splat_widened", t, sve, "px", lambda g, p, x: widened(
        g, op.last(g, "b", p, op.splat(g, t, x)), how))


def add_sve(cases, sve):
    for name in model.INTERLEAVES:
        cases.each(op.interleave, VECTORS + PREDICATES, sve, "ab", name)
        cases.each(op.interleave_quadwords, PACKED, sve + ",+f64mm", "ab",
                   name)
    for bits in (16, 32, 64):
        cases.each(op.on_svbool, [SVBOOL], sve, "a", "rev", bits)
        for name in model.INTERLEAVES:
            cases.each(op.on_svbool, [SVBOOL], sve, "ab", name, bits)
    cases.each(op.rev, VECTORS + PREDICATES, sve, "a")
    for i, piece in enumerate((8, 16, 32), 1):
        cases.each(op.reverse_within, INTEGERS[i:], sve, "apb", piece)
    cases.each(op.splice, VECTORS, sve, "pab")
    cases.each(op.sel, VECTORS + PREDICATES, sve, "pab")
    cases.each(op.compact, [t for t in VECTORS if t.count <= 4], sve, "pa")
    cases.each(op.insr, VECTORS, sve, "ax")
    cases.each(op.dup, VECTORS, sve, "apx")
    cases.each(op.dupq_lane, VECTORS, sve, "ak")
    cases.each(op.tbl, PACKED, sve, "ai")
    for which in "ab":
        cases.each(op.last, VECTORS, sve, "pa", which)
        cases.each(op.clast, VECTORS, sve, "pxa", which)
        cases.each(op.clast, VECTORS, sve, "pab", which)
    for half in ("lo", "hi"):
        cases.each(op.unpack, INTEGERS[:3], sve, "a", "s", half)
        cases.each(op.unpack, INTEGERS[:3], sve, "a", "u", half)
        cases.each(op.unpack, PREDICATES[:3], sve, "a", "p", half)
    for t in INTEGERS[:3]:
        add_widened(cases, t, sve, "zext")
        add_widened(cases, t, sve, "sext")
    for t in VECTORS:
        cases.add("dup_x", t, sve, "x", lambda g, x: op.splat(g, t, x))
        add_constants(cases, t, sve)


def add_sve2(cases, sve2):
    cases.each(op.tbl2, PACKED, sve2, "abi")
    cases.each(op.tbx, PACKED, sve2, "abi")


def add_sve2p1(cases, sve):
    for name in ("zip1", "zip2", "uzp1", "uzp2"):
        cases.each(op.interleave_segments, PACKED, sve, "ab", name)
    cases.each(op.in_segments, PACKED, sve, "ai", "tbl")
    cases.each(op.in_segments, PACKED, sve, "abi", "tbx")
    cases.each(op.revd, PACKED, sve, "apb")
    for t in PACKED:
        for k in {0, 1, t.count - 1}:
            cases.add("extq", t, sve, "ab",
                      lambda g, a, b: op.extq(g, a, b, k))
            cases.add("dupq", t, sve, "a", lambda g, a: op.dup_laneq(g, a, k))


def is_beyond_llc(g):
    """llc 22 aborts on most of these intrinsics for the unpacked types."""
    types = [v.type for v, _ in g.inputs] + [g.results[0].type]
    return any(t in UNPACKED for t in types) and not g.name.startswith(
        ("interleave", "rev_", "sel_", "splice", "dup_x"))


def compare_lengths(graphs):
    graphs = [g for g in graphs if not is_beyond_llc(g)]
    for g in graphs:
        g.features += ",+bf16"
    text = "".join(g.on_registers() for g in graphs)
    ours = harness.listings(["riffle-llc", "-verify-each"], text)
    theirs = harness.listings(["llc", "-O2"], text)
    longer = [f"{g.name}: {ours[g.name]}, but llc has {theirs[g.name]}"
              for g in graphs if len(ours[g.name]) > len(theirs[g.name])]
    if longer:
        sys.exit("\n".join(longer))
    print(f"{len(graphs)} functions: {sum(map(len, ours.values()))} "
          f"instructions, llc {sum(map(len, theirs.values()))}; none longer")


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--features", default="+sve")
    parser.add_argument("--lengths", action="store_true",
                        help="instead, check that none is longer than llc's")
    args = parser.parse_args()
    cases = Cases()
    if args.sve2p1 or "sve2p1" in args.features:
        add_sve2p1(cases, "+sve2p1")
    else:
        add_sve(cases, args.features)
        if "sve2" in args.features:
            add_sve2(cases, args.features)
    if args.lengths:
        compare_lengths(cases.graphs)
    else:
        harness.check(cases.graphs, args, trials=8)


if __name__ == "__main__":
    main()
