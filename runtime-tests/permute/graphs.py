"""Runs seeded random graphs of permutes against the scalar model.

Graphs are narrow, and lean towards few kinds of step, so that many of them
have something for the planner to find.
"""
import random
import subprocess
import sys

import harness
import model
import permutes as op
from graph import (I32, I64, INTEGERS, PACKED, PREDICATES, SVBOOL, UNPACKED,
                   Graph, Type, constant)

RANGES = [(1, 16)] * 6 + [(1, 1), (2, 2), (4, 4), (16, 16), (2, 16), (1, 2),
                          (2, 4), (1, 8)]


class Maker:
    """Adds steps to a graph. Each takes a type, and may use another."""

    def __init__(self, rng, g):
        self.rng, self.g, self.values = rng, g, []

    def operand(self, type):
        back = min(int(self.rng.expovariate(0.7)), len(self.values) - 1)
        return self.g.cast(self.values[-1 - back], type)

    def pair(self, type):
        return self.operand(type), self.operand(type)

    def name(self):
        return self.rng.choice(list(model.INTERLEAVES))

    def interleave(self, t):
        return op.interleave(self.g, self.name(), *self.pair(t))

    def both_halves(self, t):
        name, operands = self.name()[:3], self.pair(t)
        self.values.append(op.interleave(self.g, name + "1", *operands))
        return op.interleave(self.g, name + "2", *operands)

    def rev(self, t):
        return op.rev(self.g, self.operand(t))

    def ext(self, t):
        limit = self.rng.choice([t.count, t.count + 1, 16 * t.count])
        return op.ext(self.g, *self.pair(t), self.rng.randrange(limit))

    def dupq(self, t):
        index = constant(I64, self.rng.choice([0, 0, 0, 1, 1, 2, 3, 5]))
        return op.dupq_lane(self.g, self.operand(t), index)

    def reverse_within(self, t):
        t = self.rng.choice(INTEGERS[1:])
        piece = self.rng.choice([n for n in (8, 16, 32) if n < t.bits])
        active = op.ptrue(self.g, t, self.rng.choice([None] * 5 + [2, 4]))
        return op.reverse_within(self.g, piece, self.operand(t), active,
                                 self.operand(t))

    def unpack(self, t):
        kind = "p" if t.bits == 1 else self.rng.choice("uus")
        t = self.rng.choice((PREDICATES if kind == "p" else INTEGERS)[:3])
        return op.unpack(self.g, kind, self.rng.choice(["lo", "hi"]),
                         self.operand(t))

    def splice(self, t):
        p = op.ptrue(self.g, t, self.rng.choice([1, 1, 2, 3, 4, 8, 16]))
        if self.rng.random() < 0.5:
            p = op.rev(self.g, p)
        function = self.rng.choice([op.splice, op.splice, op.sel])
        return function(self.g, p, *self.pair(t))

    def constant_index(self, t):
        rng, g = self.rng, self.g
        if rng.random() < 0.3:
            return constant(t, rng.choice([0, 1, 2, 3, t.count, 9, 255]))
        if rng.random() < 0.3:
            return op.index(g, t, op.last_lane_number(g, t, t.scalar), -1)
        base = constant(t.scalar, rng.choice([0, 0, 0, 1, 3]))
        index = op.index(g, t, base, rng.choice([1, 1, 1, 2, -1]))
        if rng.random() < 0.5:
            name = rng.choice(["xor", "and", "lshr", "add"])
            index = op.binary(g, name, index, rng.choice([1, 1, 3, 7]))
        return index

    def tbl(self, t):
        index = self.constant_index(t.integer)
        if "sve2" in self.g.features and self.rng.random() < 0.3:
            return op.tbl2(self.g, *self.pair(t), index)
        return op.tbl(self.g, self.operand(t), index)

    def field(self, t):
        t = self.rng.choice(INTEGERS[1:])
        name = self.rng.choice(["lshr", "shl", "ashr", "and"])
        bits = 8 * self.rng.randrange(1, t.bits // 8)
        return op.binary(self.g, name, self.operand(t),
                         2**bits - 1 if name == "and" else bits)

    def generic_splice(self, t):
        count = self.rng.randrange(1, t.count * self.g.vscales[0])
        side = self.rng.choice(["left", "right"])

        def function(a, b, _):
            start = count if side == "left" else len(a) - count
            return (a + b)[start:start + len(a)]
        return self.g.call(f"vector.splice.{side}", t, function,
                           *self.pair(t), constant(I32, count))

    def generic_interleave(self, t):
        """Interleaves two vectors, and takes one half of the result."""
        wide, half = Type(t.element, 2 * t.count), self.rng.randrange(2)
        both = self.g.call("vector.interleave2", wide,
                           lambda a, b: model.zip1(a, b) + model.zip2(a, b),
                           *self.pair(t))
        return self.g.call(
            "vector.extract", t,
            lambda x, _: model.chunks(x, len(x) // 2)[half],
            both, constant(I64, half * t.count))

    def quadwords(self, t):
        return op.interleave_quadwords(self.g, self.name(), *self.pair(t))

    def segments(self, t):
        g, k = self.g, self.rng.randrange(t.count)
        name = self.rng.choice(["zip1", "zip2", "uzp1", "uzp2"])
        return self.rng.choice([
            lambda a, b: op.interleave_segments(g, name, a, b),
            lambda a, b: op.extq(g, a, b, k),
            lambda a, b: op.dup_laneq(g, a, k),
            lambda a, b: op.revd(g, a, op.ptrue(g, t), b)])(*self.pair(t))

    def on_svbool(self, t):
        bits = self.rng.choice([16, 32, 64])
        if self.rng.random() < 0.3:
            return op.on_svbool(self.g, "rev", bits, self.operand(SVBOOL))
        return op.on_svbool(self.g, self.name(), bits, *self.pair(SVBOOL))

    def read_lane(self, t):
        rng, g, a = self.rng, self.g, self.operand(t)
        if rng.random() < 0.5:
            p = op.ptrue(g, t, rng.choice([None, None, 1, 2, 16]))
            return op.last(g, rng.choice("abb"), p, a)
        if rng.random() < 0.3:
            return op.element(g, a, op.last_lane_number(g, t))
        return op.element(g, a, constant(I64, rng.choice([0, t.count - 1])))

    def source(self, t, slot):
        kind = self.rng.random()
        if t.bits == 1:
            return self.g.input(t, slot) if kind < 0.9 else op.ptrue(self.g, t)
        if kind < 0.08:
            return op.splat(self.g, t, self.g.input(t.scalar, slot))
        if kind < 0.16 and t in PACKED:
            return constant(t.integer, self.rng.choice([0, 0, 0, 0x0101, 5]))
        return self.g.input(t, slot)


def choose_steps(rng, g, types):
    basic = ["interleave"] * 3 + ["both_halves"] * 2 + ["rev"] * 2
    if types is PREDICATES:
        return basic + ["on_svbool"] * 4 + ["unpack"]
    if types[0] in UNPACKED:
        return basic + ["ext", "splice", "generic_splice"]
    others = ["ext", "dupq", "reverse_within", "unpack", "splice", "tbl",
              "field", "generic_splice", "generic_interleave"]
    others += ["quadwords"] * 3 * ("f64mm" in g.features)
    steps = basic[rng.randrange(8):] + rng.sample(others, 3) * 2
    return steps + ["segments"] * 4 * ("sve2p1" in g.features)


def make_graph(rng, number, features):
    g = Graph(f"graph{number}", rng.choice(features), rng.choice(RANGES))
    maker = Maker(rng, g)
    types = rng.choice([PREDICATES, PREDICATES, [rng.choice(UNPACKED)]]
                       + [rng.sample(PACKED, n) for n in (1, 1, 1, 2, 2, 4)])
    slots = "pqr" if types is PREDICATES else "abc"
    for slot in slots[:rng.choice([1, 2, 2, 2, 3])]:
        maker.values.append(maker.source(rng.choice(types), slot))
    steps = choose_steps(rng, g, types)
    for _ in range(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 16])):
        step = getattr(maker, rng.choice(steps))
        maker.values.append(step(rng.choice(types)))
        if rng.random() < 0.1:
            g.give(maker.values[-1])
    if types is not PREDICATES and rng.random() < 0.2:
        return g.give(maker.read_lane(rng.choice(types)))
    return g.give(maker.values[-1])


def count_remarks(args):
    remarks = subprocess.run(
        ["riffle-llc", *args.flag, "-pass-remarks=riffle-permute",
         f"{args.prefix}.ll", "-filetype=obj", "-o", f"{args.prefix}.o"],
        check=True, stderr=subprocess.PIPE, text=True).stderr
    return remarks.count(" -> ")


def main():
    args = harness.parser(__doc__, count=3000).parse_args()
    rng = random.Random(args.seed)
    features = ["+sve2p1"] if args.sve2p1 else \
        ["+sve", "+sve", "+sve2", "+sve,+f64mm"]
    harness.check([make_graph(rng, i, features) for i in range(args.count)],
                  args)
    planned = count_remarks(args)
    print(f"the planner made {planned} changes")
    if planned < args.count // 4 and not args.flag:
        sys.exit("too few for this to be a test of the planner")


if __name__ == "__main__":
    main()
