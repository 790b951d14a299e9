"""Checks each expression of Inputs/idioms.txt on many types and targets.

Random programs seldom hit upon a deep pattern, so that file spells them out:

  {x,y}           Either, giving one expression each.
  a b c, m, step  Seeded values, a mask, and the lane numbers.
  W W/2 W-1 W-8   The element's bits, and so on. low-half is 2^(W/2) - 1.
  (OP ...)        An instruction, intrinsic or predicate of arithmetic.py.
  (sext BITS x)   x has that many bits; likewise zext, sitofp and uitofp.
  (trunc x)       x has twice the bits.
  (narrow x)      x has the expression's own type, as does that of fptosi.
  (load MODE), (gather INDEX UNIT), (scatter BITS INDEX UNIT), (splat x)
  (lane N x), (even x y), (odd x y), (bitcast x)

Expressions that make no sense for a type are skipped.
"""
import contextlib
import itertools
import math

import re
import tempfile
from pathlib import Path

import arithmetic
import memory
import permutes
from arithmetic import apply, cast, compare, each, with_constant
from generator import ANY, Generator, Program
from ir import I32, I64, Type, constant, rounded
from random_ir import BATCH, Sweep, sweep_parser

INTEGERS, FLOATS = ["i8", "i16", "i32", "i64"], ["half", "float", "double"]
FLOAT_OF = {Type(element).bits: element for element in FLOATS}


def filling(bits, elements, scalable=False):
    return [Type(e, bits // Type(e).bits, scalable) for e in elements]


SCALABLE = filling(128, INTEGERS, scalable=True)
TYPES = {
    "integers": [I32, I64],
    "vectors": [*SCALABLE, *filling(128, INTEGERS), Type("i64", 1)],
    "halves": filling(64, INTEGERS[:3]),
    "wide": filling(256, INTEGERS[1:]),
    "scalable": [*SCALABLE[2:], Type("i8", 8, True), Type("i16", 4, True),
                 Type("half", 4, True), Type("float", 2, True)],
    "floats": [Type(element) for element in FLOATS],
    "float-vectors": [*filling(128, FLOATS, True), *filling(128, FLOATS),
                      *filling(64, FLOATS)],
}
# Exact in a double, as the operands are small.
FLOAT_CALLS = {
    "fma": lambda a, b, c: a * b + c, "minnum": min, "maxnum": max,
    "round": lambda a: math.copysign(math.floor(abs(a) + 0.5), a)}


class Senseless(Exception):
    """The expression does not apply to the type."""


def expand(text):
    if not (choice := re.search(r"{([^{}]*)}", text)):
        return [text]
    return [line for option in choice[1].split(",") for line in expand(
        text[:choice.start()] + option + text[choice.end():])]


def parse(text):
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    return stack[0][0]


def number(word, ty):
    n = ty.bits
    named = {"W": n, "W/2": n // 2, "W-1": n - 1, "W-8": n - 8,
             "low-half": (1 << n // 2) - 1}
    return named.get(word) if word in named else (
        float(word) if "." in word else int(word, 0))


class Expression:
    """Builds one idiom into a function."""

    def __init__(self, g, ty):
        self.g, self.type, self.variables = g, ty, {}

    def place(self):
        return memory.offset(self.g, self.g.data, Type("i8"), constant(
            I64, 16 * self.g.rng.randrange(256)))

    def seeded(self, ty):
        """A value in a register: a volatile load folds into nothing."""
        g, pointer = self.g, self.place()
        if ty.bits == 1:
            like = self.type.of(f"i{self.type.bits}")
            mask = compare(g, "slt", self.seeded(like), constant(like, 0))
            g.observe(mask)  # A second use keeps the comparison apart.
            return mask
        if ty.is_float:
            small = cast(g, self.seeded(ty.of("i8")), ty, is_signed=True)
            memory.store_to(g, pointer, with_constant(g, "fmul", small, 0.25))
        return memory.load_from(g, pointer, ty, "volatile ")

    def index(self, ty, kind):
        """An i64 index, from 32 bits unless `kind` is full."""
        narrow = ty.of("i64" if kind in ("full", "index") else "i32")
        index = with_constant(self.g, "and", self.seeded(narrow), 63)
        if kind != "zext":
            index = with_constant(self.g, "add", index, -20)
        return cast(self.g, index, ty.of("i64"), kind != "zext")

    def pointers(self, ty, kind, unit):
        g, unit = self.g, ty.scalar if unit == "lanes" else Type("i8")
        if kind != "pointers":
            return memory.offset(g, g.data, unit, self.index(ty, kind))
        pointers = self.pointers(ty, "full", "bytes")
        return g.f.emit(
            pointers.type, f"getelementptr {unit}, {pointers}, i64 3",
            each(lambda p: p + 3 * unit.bits // 8), pointers)

    def access(self, name, words, ty):
        g, mask = self.g, ty.of("i1")
        if name == "load":
            index = (self.index(ty, words[0]) if words[0] in ("index", "word")
                     else constant(I64, 3 * (words[0] == "near")))
            return memory.load_from(
                g, memory.offset(g, g.data, ty, index), ty)
        if name == "gather":
            return memory.load_active(
                g, "llvm.masked.gather", self.pointers(ty, *words),
                self.seeded(mask), constant(ty, 0))
        if ty.is_float or number(words[0], ty) > ty.bits:
            raise Senseless
        value = cast(g, self.seeded(ty), ty.of(f"i{number(words[0], ty)}"))
        memory.store_active(g, "llvm.masked.scatter", value, self.pointers(
            value.type, *words[1:]), self.seeded(mask))
        return value

    def conversion(self, name, operands, ty):
        if name == "trunc":
            source = ty.of(f"i{2 * ty.bits}")
        elif name in ("narrow", "fptosi", "fptoui"):
            source = self.type
        else:
            source = ty.of(f"i{number(operands[0], ty)}")
            if "ext" in name and (ty.is_float or source.bits >= ty.bits):
                raise Senseless
        if source.bits == 4 or source.count and source.bits > 64:
            raise Senseless
        return cast(self.g, self.build(operands[-1], source), ty,
                    name in ("sext", "sitofp", "fptosi"))

    def atom(self, word, ty):
        if word == "step":
            return permutes.lane_numbers(self.g, ty)
        if word not in "abcm":
            return constant(ty, number(word, ty))
        if (word, ty) not in self.variables:
            self.variables[word, ty] = self.seeded(ty)
        return self.variables[word, ty]

    def build(self, tree, ty):
        if isinstance(tree, str):
            return self.atom(tree, ty)
        g, (name, *rest) = self.g, tree
        if name in ("load", "gather", "scatter"):
            return self.access(name, rest, ty)
        if re.search("ext$|tofp$|^fpto|narrow", name) or (
                name == "trunc" and not ty.is_float):
            return self.conversion(name, rest, ty)
        if name == "splat":
            return permutes.broadcast(g, ty, self.build(rest[0], ty.scalar))
        if name == "lane":
            vector = self.build(rest[1], ty.resized(128 // ty.bits))
            return permutes.extract(g, vector, constant(I64, int(rest[0])))
        if name == "bitcast":
            return arithmetic.reinterpret(g, self.build(rest[0], ty.of(
                f"i{ty.bits}" if ty.is_float else FLOAT_OF[ty.bits])), ty)
        if name in ("even", "odd") and not ty.scalable:
            return permutes.shuffled(
                g, *(self.build(x, ty) for x in rest),
                range(name == "odd", 2 * ty.count, 2))
        if name == "select":
            return arithmetic.select(g, self.build(rest[0], ty.of("i1")),
                                     *(self.build(x, ty) for x in rest[1:]))
        if name[-2:] in (*arithmetic.RELATIONS, "no"):
            return compare(g, name, *(self.build(x, self.type) for x in rest))
        if name == "bswap" and ty.bits == 8 or name in ("even", "odd"):
            raise Senseless
        operands = [self.build(x, ty) for x in rest]
        if name in FLOAT_CALLS:
            return g.f.call(ty, f"llvm.{name}", each(lambda *xs: rounded(
                FLOAT_CALLS[name](*xs), ty.element)), *operands)
        known = arithmetic.FLOAT if ty.is_float else arithmetic.INTEGER
        return apply(g, name if name in known else f"llvm.{name}", *operands)


class Idiom(Program):
    def __init__(self, seed, text, ty, features):
        self.label = f"{text} on {ty} with {features}, "
        self.tree, self.type = parse(text), ty
        super().__init__(seed, target=(features, ANY[:3]))

    def build(self):
        g = Generator(self, [])
        for _ in range(1 if self.type.count else 4):
            g.observe(Expression(g, self.type).build(self.tree, self.type))
        return g.f


def idioms():
    """The text, type and features of each program."""
    path = Path(__file__).parent / "Inputs" / "idioms.txt"
    for line in path.read_text().splitlines():
        if line.startswith("types"):
            types = [ty for name in line.split()[1:] for ty in TYPES[name]]
        elif line.startswith("("):
            for text, ty in itertools.product(expand(line), types):
                yield text, ty, "+sve" if ty.scalable else "+neon"
                yield text, ty, "+sve2,+sha3"


def programs(args):
    """All, or with --count every so many."""
    every = list(enumerate(idioms(), args.seed))
    for seed, idiom in every[::max(1, len(every) // (args.count or 1 << 30))]:
        with contextlib.suppress(Senseless):
            yield Idiom(seed, *idiom)


def main():
    parser = sweep_parser(__doc__)
    parser.set_defaults(count=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sweep, rest, total = Sweep(args, Path(folder)), programs(args), 0
        while batch := list(itertools.islice(rest, 5 * BATCH)):
            sweep.check(sweep.compile_or_sift(batch, "-O2"), "-O2")
            total += len(batch)
    sweep.findings.finish(f"{total} programs, {sweep.runs} runs")


if __name__ == "__main__":
    main()
