"""Runs fixed-length shuffles against the scalar model, or counts them."""
import random
import re
import sys

import harness
import model
from graph import BITS, ELEMENTS, Graph, Type, constant


def structured_masks(n):
    a, b = list(range(n)), list(range(n, 2 * n))
    masks = {name: f(a, b) for name, f in model.INTERLEAVES.items()}
    masks.update({name + "_one": f(a, a)
                  for name, f in model.INTERLEAVES.items()})
    half, size = n // 2, min(n, 4)
    masks.update(
        identity=a, second=b, reverse=a[::-1], reverse_both=(a + b)[::-2],
        zip_swapped=model.zip1(b, a), splat_first=[0] * n,
        splat_last=[n - 1] * n, rotate=a[1:] + a[:1], slide=a[1:] + b[:1],
        slide_back=a[-1:] + b[:-1], slide_half=a[half:] + b[:half],
        swap_halves=a[half:] + a[:half], low_halves=a[:half] + b[:half],
        high_halves=a[half:] + b[half:], low_and_high=a[:half] + b[half:],
        low_twice=a[:half] * 2, swap_pairs=[i ^ 1 for i in a],
        reverse_fours=[i ^ size - 1 for i in a],
        reverse_halves=[i ^ half - 1 for i in a],
        repeat_pair=a[:2] * half, repeat_four=a[:size] * (n // size),
        alternate=[i + i % 2 * n for i in a], shift_in=b[:1] + a[:-1],
        insert_first=b[:1] + a[1:], insert_last=a[:-1] + b[:1],
        insert_middle=a[:half] + b[-1:] + a[half + 1:],
        zip_pairs=model.on_groups(model.zip1, min(half, 2), a, b),
        stride3=[3 * i % (2 * n) for i in a],
        stride5=[(5 * i + 2) % (2 * n) for i in a],
        transpose=[j for i in range(size) for j in a[i::size]])
    for name in ("zip1", "uzp2") * (n > 2):
        masks[name + "_in_halves"] = model.on_segments(
            model.INTERLEAVES[name], half, a, b)
    masks["slide_in_halves"] = model.on_segments(
        lambda x, y: x[1:] + y[:1], half, a, b)
    return masks


def random_mask(rng, n):
    if rng.random() < 0.5:
        limit = rng.choice([n // 2, n, 2 * n, 2 * n])
        return [rng.randrange(limit) for _ in range(n)]
    # One structured mask of another, perhaps with a stray lane.
    choices = list(structured_masks(n).values())
    inner = rng.choice(choices) + rng.choice(choices[12:14] + choices[:6])
    mask = [inner[i] for i in rng.choice(choices)]
    if rng.random() < 0.3:
        mask[rng.randrange(n)] = rng.randrange(2 * n)
    return mask


def with_poison(rng, mask):
    share = rng.choice([0.1, 0.3, 0.7])
    return [None if rng.random() < share else lane for lane in mask]


def plain_graph(name, features, vscales, type, mask):
    g = Graph(name, features, vscales)
    return g.give(g.shuffle(g.input(type, "a"), g.input(type, "b"), mask))


def random_graph(rng, number, features):
    vscale = rng.choice([1, 1, 1, 2, 2, 4, 4, 8, 16])
    vscales = vscale, rng.choice([vscale, vscale, 16, min(2 * vscale, 16)])
    g = Graph(f"shuffle{number}", rng.choice(features), vscales)
    bits = rng.choice([64, 128, 64 * vscale, 128 * vscale, 128 * vscale])

    def pick_type():
        element = rng.choice([e for e in ELEMENTS if 2 * BITS[e] <= bits])
        return Type(element, bits // BITS[element], False)

    t = pick_type()
    second = constant(t.integer, rng.choice([0, 0, 7])) \
        if rng.random() < 0.15 else g.input(t, "b")
    values = [second, g.input(t, "a")]
    rng.shuffle(values)
    steps = rng.choice([1, 1, 1, 2, 3])
    for left in reversed(range(steps)):
        mask = random_mask(rng, t.count) if rng.random() < 0.5 else \
            rng.choice(list(structured_masks(t.count).values()))
        if not left and rng.random() < 0.3:
            mask = with_poison(rng, mask)
        if not left and rng.random() < 0.1:
            mask = mask[:rng.randrange(1, t.count)]
        operands = [values[-1], rng.choice(values)] if len(values) > 2 else \
            values
        values.append(g.shuffle(*(g.cast(v, t) for v in operands), mask))
        if not left or rng.random() < 0.2:
            g.give(values[-1])
        t = pick_type() if rng.random() < 0.3 else t
    return g


def sweep(rng, features, bits, vscales, randoms):
    graphs = []
    for element in ELEMENTS:
        t = Type(element, bits // BITS[element], False)
        if t.count < 2:
            continue
        masks = structured_masks(t.count)
        for i in range(randoms):
            masks[f"random{i}"] = [rng.randrange(t.count << i % 2)
                                   for _ in range(t.count)]
            masks[f"mixed{i}"] = random_mask(rng, t.count)
        masks["poison"] = with_poison(rng, masks["zip1"])
        graphs += [plain_graph(f"{name}_{t.name}", features, vscales, t, mask)
                   for name, mask in masks.items()]
    return graphs


def beside_llc(graphs, title):
    """The faults, Riffle's total and llc's. Load, shuffle, store and return
    may take 16 instructions, and two more than llc's."""
    text = "".join(g.on_memory() for g in graphs)
    # The second source gets a pointer of its own, as its offset is no concern.
    text = text.replace("ptr %in, ptr %out", "ptr %in, ptr %other, ptr %out")
    text = text.replace("ptr %in, i64 256", "ptr %other, i64 0")
    ours = harness.listings(["riffle-llc", "-verify-each"], text)
    theirs = harness.listings(["llc", "-O2"], text)
    faults = [f"{name}: {code}, but llc has {theirs[name][:16]}"
              for name, code in ours.items()
              if len(code) > min(16, len(theirs[name]) + 2)
              or re.search(r"\bsp\b", " ".join(code))]
    total, reference = (sum(map(len, x.values())) for x in (ours, theirs))
    print(f"{title}: {len(graphs)} shuffles, {total} instructions (longest "
          f"{max(map(len, ours.values()))}), llc {reference} (longest "
          f"{max(map(len, theirs.values()))})")
    return faults, total, reference


def compare_with_llc(rng, args):
    faults = []
    for features, sizes, share in [("+neon", (64, 128), 1.02),
                                   ("+sve", (256, 512), 1 / 3),
                                   ("+sve2", (256, 512), 1)]:
        excess = 0
        for bits in sizes:
            vscales = (max(bits // 128, 1),) * 2
            graphs = sweep(rng, features + ",+bf16", bits, vscales, args.count)
            found, ours, theirs = beside_llc(graphs, f"{features} {bits} bits")
            faults += found
            excess += ours - share * theirs
        if excess > 0:
            faults.append(f"{features}: over {share:.2f} of llc's total")
    if faults:
        sys.exit("\n".join(faults))


def main():
    parser = harness.parser(__doc__, count=2000)
    parser.add_argument("--lengths", action="store_true",
                        help="instead, count instructions beside llc's, with "
                        "COUNT random masks of each kind")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    if args.lengths:
        return compare_with_llc(rng, args)
    features = ["+sve2p1"] if args.sve2p1 else \
        ["+sve", "+sve", "+sve2", "+sve,+f64mm", "+neon"]
    harness.check([random_graph(rng, i, features) for i in range(args.count)],
                  args)


if __name__ == "__main__":
    main()
