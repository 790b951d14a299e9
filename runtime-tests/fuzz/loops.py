"""Seeded C loops over arrays of mixed types, for clang to vectorise.

Signed arithmetic wraps, and floating-point values reach integers through a
saturating conversion, so every program has one right checksum.
"""
import random

INTEGERS = [f"{s}int{n}_t" for s in ("", "u") for n in (8, 16, 32, 64)]
FLOATS = ["float", "float", "double", "_Float16"]
TARGETS = [
    "-march=armv9-a", "-march=armv8.4-a+sve", "-mcpu=neoverse-v1",
    "-march=armv9-a+i8mm -mllvm -prefer-predicate-over-epilogue="
    "predicate-dont-vectorize", "-march=armv8-a", "-mcpu=neoverse-v2",
    "-march=armv8.2-a+sve -msve-vector-bits=512", "-mcpu=a64fx",
    "-march=armv9-a -msve-vector-bits=512"]
HEADER = """\
#include <stdint.h>
void transparent_crc(uint64_t, const char *, int);
void fill_bytes(void *, long, uint64_t), hash_bytes(const void *, long);
#define MIN(a, b) ((a) < (b) ? (a) : (b))
"""
ELEMENTS = 1024


def flags(seed):
    return [f"-O{2 + seed % 2}", "-fwrapv", "-ffp-contract=off",
            "-fno-strict-float-cast-overflow",
            *TARGETS[seed % len(TARGETS)].split()]


class Loop:
    def __init__(self, rng):
        self.pick, self.chance = rng.choice, lambda p: rng.random() < p
        palette = rng.sample(INTEGERS, 2) + [self.pick(INTEGERS + FLOATS)]
        self.types = {name: self.pick(palette) for name in "abcd"}
        self.stride = self.pick([1, 1, 1, 1, 2, 2, 3, 4])

    def index(self):
        if self.stride > 1 and self.chance(0.8):
            return f"{self.stride} * i + {self.pick(range(self.stride))}"
        return self.pick(["i"] * 8 + ["i + 1", "i + 5", "n + 16 - i", "j",
                                      "i + j * n", "(int)c[i] & 63"])

    def leaf(self):
        if self.chance(0.7):
            return f"{self.pick('bbcd')}[{self.index()}]"
        return self.pick(["i", "n", "last", "1", "3", "-7", "100", "255"])

    def expression(self, depth):
        if depth == 0 or self.chance(0.15):
            return self.leaf()
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        x, y = (f"({self.pick([*INTEGERS, 'int', 'int'])})"
                f"(int64_t)({e})" for e in (a, b))
        return "(" + self.pick([
            f"{a} + {b}", f"{a} - {b}", f"{a} + {b}", f"MIN({a}, {b})",
            f"{a} < {b} ? {self.leaf()} : {self.leaf()}", f"{a} == {b}",
            f"{a} < 0 ? -({self.leaf()}) : {b}", *[f"{x} * {y}"] * 2,
            f"{x} {self.pick('&|^')} {y}", f"({x} + {y} + 1) >> 1",
            f"{x} {self.pick(['<<', '>>'])} {self.pick(range(1, 17))}",
            f"{x} >> ({y} & 7)", f"{x} {self.pick('/%')} {self.pick('3478')}",
            f"{x} / (({y} & 63) + 1)", f"__builtin_popcount({x})",
            f"__builtin_abs((int16_t){x} - (int16_t){y})"]) + ")"

    def value(self):
        """An expression that converts to any of the types."""
        return f"(int64_t){self.expression(self.pick([1, 2, 2, 3]))}"

    def statement(self):
        value = self.value()
        stored = f"{value} % 512" if self.types["a"] in FLOATS else value
        stores = " ".join(f"a[{self.stride} * i + {k}] = {stored} + {k};"
                          for k in range(self.stride))
        return self.pick([
            stores, stores, stores, f"sum += {value};", f"sum ^= {value};",
            f"if ({self.leaf()} > {self.leaf()}) {{ {stores} }}",
            f"if ({self.leaf()} < {self.leaf()}) sum += {value};",
            f"sum = MIN(sum, (typeof(sum)){value});",
            f"if ({self.leaf()} > 9) sum = i;"])

    def text(self, name):
        arrays = ", ".join(f"{ty} *{self.pick(['restrict '] * 3 + [''])}{v}"
                           for v, ty in self.types.items())
        counter = self.pick(["int", "long", "long", "unsigned long"])
        head = self.pick(["i = 0; i < n; ++i"] * 4 + [
            "i = n; i > 0; --i", "i = 0; i < 16; ++i", "i = j; i < n; i += 2"])
        body = " ".join(self.statement() for _ in range(self.pick([1, 1, 2])))
        return f"""
__attribute__((noinline)) uint64_t {name}({arrays}, {counter} n) {{
  {self.pick(INTEGERS)} sum = 5; int16_t last = 0;
  for (int j = 0; j < {self.pick(["1", "1", "n % 3 + 1"])}; ++j)
    for ({counter} {head}) {{ {body} last = b[i]; }}
  return sum;
}}
"""

    def call(self, name):
        lines = []
        for v, ty in self.types.items():
            lines.append(f"static {ty} {v}[{ELEMENTS}];")
            lines.append(
                f"fill_{ty}({v}, {ELEMENTS}, '{v}');" if ty in FLOATS else
                f"fill_bytes({v}, sizeof {v}, '{v}');")
        for n in self.pick(range(20)), self.pick(range(130, 250)):
            lines.append(f"transparent_crc({name}(a, b, c, d, {n}), 0, 0);")
        return "{\n" + "\n".join(lines) + "\nhash_bytes(a, sizeof a);\n}\n"


def program(seed):
    rng = random.Random(seed)
    loops = {f"loop{seed}_{i}": Loop(rng) for i in range(4)}
    return (HEADER + "".join(f"void fill_{ty}({ty} *, long, uint64_t);\n"
                             for ty in FLOATS) +
            "".join(loop.text(name) for name, loop in loops.items()) +
            "int main(void) {\n" +
            "".join(loop.call(name) for name, loop in loops.items()) + "}\n")
