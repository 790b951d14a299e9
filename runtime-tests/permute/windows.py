"""Takes fixed vectors from scalable ones, and puts them in, at any place.

Each must agree with the scalar model at the lengths where its lanes exist, and
use no stack.
"""
import re
import sys

import harness
from graph import I64, Graph, Type, constant


def extract(g, v, t, first):
    return g.call("vector.extract", t, lambda x, _: x[first:first + t.count],
                  v, constant(I64, first))


def insert(g, v, sub, first):
    return g.call("vector.insert", v.type,
                  lambda x, y, _: x[:first] + y + x[first + len(y):],
                  v, sub, constant(I64, first))


def registers(g, t, count):
    """A vector of `count` registers, each of type `t`."""
    parts = [g.input(t, slot) for slot in "abcd"[:count]]
    whole = Type(t.element, t.count * count)
    value = parts[0] if count == 1 else g.emit(
        whole, f"freeze {whole} poison", lambda _: [])
    for i, part in enumerate(parts * (count > 1)):
        value = g.call("vector.insert", whole, lambda x, y, _: x + y, value,
                       part, constant(I64, i * t.count))
    return value


def give_registers(g, value, t):
    count = value.type.count // t.count
    for i in range(count):
        g.give(g.call(
            "vector.extract", t,
            lambda x, _, i=i: x[i * len(x) // count:][:len(x) // count],
            value, constant(I64, i * t.count)))


def make_graph(number, t, count, size, first, vscales):
    g = Graph(f"window{number}", "+sve", vscales)
    while g.least_vscale * t.count * count < first + size:
        g.least_vscale *= 2
    v, fixed = registers(g, t, count), Type(t.element, size, False)
    if t.bits == 1:
        # A fixed mask goes to and from memory as bytes.
        wide = Type("i8", size, False)
        taken, data = extract(g, v, fixed, first), g.input(wide, "d")
        g.give(g.emit(wide, f"zext {taken} to {wide}", lambda _, x: x, taken))
        sub = g.emit(fixed, f"trunc {data} to {fixed}",
                     lambda _, x: [lane & 1 for lane in x], data)
    else:
        g.give(extract(g, v, fixed, first))
        sub = g.input(fixed, "d")
    give_registers(g, insert(g, v, sub, first), t)
    return g


def main():
    args = harness.parser(__doc__).parse_args()
    types = [Type("i8", 16), Type("bfloat", 8), Type("i32", 4), Type("i16", 4),
             Type("double", 2), Type("float", 2), Type("i1", 4)]
    graphs = []
    for t in types:
        for count in (1, 2, 4):
            for size in (2, 3, t.count, 2 * t.count):
                for place in (0, 1, 3, 7):
                    vscales = [(1, 16), (2, 16), (4, 4)][len(graphs) % 3]
                    if (place + 1) * size <= vscales[1] * t.count * count:
                        graphs.append(make_graph(len(graphs), t, count, size,
                                                 place * size, vscales))
    harness.check(graphs, args)
    code = harness.listings(["riffle-llc"],
                            "".join(g.on_memory() for g in graphs))
    for g in graphs:
        if re.search(r"\bsp\b", " ".join(code[g.name])):
            sys.exit(f"{g.on_memory()}uses the stack: {code[g.name]}")


if __name__ == "__main__":
    main()
