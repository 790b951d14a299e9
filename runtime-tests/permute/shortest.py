"""Checks that chains which two permutes can do get no more than that.

The search here shares nothing with the planner's. It tries every way to apply
one or two instructions to two sources, on the scalar model, and compares the
bytes at all five lengths.
"""
import random
import sys
from functools import partial

import harness
import model
import permutes as op
from graph import I64, INTEGERS, PACKED, Graph, constant

LENGTHS = (16, 32, 64, 128, 256)


class Step:
    """An instruction on vectors of byte labels, and its intrinsic."""

    def __init__(self, arity, function, build):
        self.arity, self.build = arity, build
        # A label's place in a + b + [0], for each byte at each length.
        self.places = []
        for n in LENGTHS:
            a, b = list(range(1, n + 1)), list(range(n + 1, 2 * n + 1))
            self.places.append([x - 1 for x in function(*(a, b)[:arity])])

    def at(self, length, a, b=()):
        table = (*a, *b, 0)
        return tuple([table[i] for i in self.places[length]])

    def __call__(self, *operands):
        return tuple(self.at(length, *vectors)
                     for length, vectors in enumerate(zip(*operands)))


def all_steps():
    def typed(function, t, *before):
        return lambda g, *values: function(
            g, *before, *(g.cast(v, t) for v in values))

    steps = []
    for t in INTEGERS:
        size = t.bits // 8
        steps.append(Step(1, partial(model.on_groups, model.rev, size),
                          typed(op.rev, t)))
        for name, function in model.INTERLEAVES.items():
            steps.append(Step(2, partial(model.on_groups, function, size),
                              typed(op.interleave, t, name)))
    for k in range(1, 16):
        steps.append(Step(2, partial(model.ext, count=k),
                          typed(partial(op.ext, count=k), INTEGERS[0])))
    for k in range(4):
        steps.append(Step(
            1, partial(model.dupq_lane, index=k, size=16),
            typed(partial(op.dupq_lane, index=constant(I64, k)), PACKED[5])))
    return steps


SOURCES = [tuple(tuple(range(first, first + n)) for n in LENGTHS)
           for first in (1, 257)]


class Search:
    """Files every short sequence under what it does at 512 bits."""

    def __init__(self, steps):
        self.index = {}
        singles = {}
        for step in steps:
            for operands in self.choices(step, SOURCES):
                singles.setdefault(step(*operands), 1)
        self.short = {**singles, **dict.fromkeys(SOURCES, 0)}
        for inner in singles:
            for step in steps:
                for operands in self.choices(step, SOURCES + [inner]):
                    if any(x is inner for x in operands):
                        key = step.at(2, *(x[2] for x in operands))
                        self.index.setdefault(key, []).append((step, operands))

    @staticmethod
    def choices(step, values):
        if step.arity == 1:
            return [(x,) for x in values]
        return [(x, y) for x in values for y in values]

    def fewest(self, result):
        """The fewest instructions that give `result`, if at most two."""
        if result in self.short:
            return self.short[result]
        candidates = self.index.get(result[2], ())
        return 2 if any(s(*xs) == result for s, xs in candidates) else None


def random_chain(rng, steps, length):
    """Steps with the numbers of their operands, and what the last gives."""
    values, chain = list(SOURCES), []
    # Steps that are alike undo each other more often, and dupq forgets much.
    start = rng.randrange(len(steps))
    few = rng.choice([steps, steps[:28], (steps * 2)[start:start + 7],
                      steps + steps[-4:] * 5])
    for _ in range(length):
        step = rng.choice(few)
        numbers = [len(values) - 1, rng.randrange(len(values))][:step.arity]
        rng.shuffle(numbers)
        chain.append((step, numbers))
        values.append(step(*(values[i] for i in numbers)))
    return chain, values[-1]


def with_detours(rng, steps, length):
    """Two steps, among pairs of steps that are each undone much later."""
    values, chain = list(SOURCES), []

    def add(step, *numbers):
        chain.append((step, numbers[:step.arity]))
        values.append(step(*(values[i] for i in numbers[:step.arity])))
        return len(values) - 1

    def detour(x, y, depth):
        if not depth:
            return x, y
        first = 7 * rng.randrange(4)
        there, back = rng.choice([(1, 3), (3, 1), (5, 5), (0, 0)])
        for offset in (there, None, back):
            if offset is None:
                x, y = detour(x, y, depth - 1)
            elif offset:
                x, y = (add(steps[first + offset + i], x, y) for i in (0, 1))
            else:
                x, y = add(steps[first], x), add(steps[first], y)
        return x, y

    x, y = detour(0, 1, length // 8)
    x, y = detour(add(rng.choice(steps), x, y), y, length // 8)
    add(rng.choice(steps), *rng.choice([(x, y), (y, x), (x, x)]))
    return chain, values[-1]


def chain_graph(name, features, chain):
    g = Graph(name, features)
    values = [g.input(INTEGERS[0], slot) for slot in "ab"]
    for step, numbers in chain:
        values.append(step.build(g, *(values[i] for i in numbers)))
    return g.give(values[-1])


def count_permutes(code):
    """Copies, predicates and the zero vector are not permutes; a dup is."""
    return sum("[" in line or not line.startswith(("mov", "ret", "ptrue"))
               for line in code)


def main():
    parser = harness.parser(__doc__, count=3000)
    parser.add_argument("--llc", action="store_true",
                        help="also report how opt -O3 and llc do")
    args = parser.parse_args()
    rng, steps = random.Random(args.seed), all_steps()
    search = Search(steps)
    graphs, fewest = [], {}
    for number in range(args.count):
        make = with_detours if number % 25 == 0 else random_chain
        lengths = [8, 16, 40] if make is with_detours else \
            [3, 3, 4, 4, 5, 6, 9, 20]
        chain, result = make(rng, steps, rng.choice(lengths))
        if (least := search.fewest(result)) is not None:
            graphs.append(chain_graph(f"chain{number}",
                                      rng.choice(["+sve", "+sve2"]), chain))
            fewest[graphs[-1].name] = least

    text = "".join(g.on_registers() for g in graphs)

    def misses(command):
        code = harness.listings(command, text)
        return [f"{g.on_registers()}{code[g.name]}: {fewest[g.name]} will do"
                for g in graphs
                if count_permutes(code[g.name]) > fewest[g.name]]

    missed = misses(["riffle-llc", "-verify-each", *args.flag])
    print(f"{len(graphs)} of {args.count} chains take two permutes or fewer; "
          f"Riffle misses {len(missed)}")
    if args.llc:
        print("opt and llc miss",
              len(misses(["sh", "-c", "opt -O3 | llc -O2", "--"])))
    if missed or len(graphs) < args.count // 20:
        sys.exit("\n".join(missed[:3]) or "too few chains")
    harness.check(graphs, args)


if __name__ == "__main__":
    main()
