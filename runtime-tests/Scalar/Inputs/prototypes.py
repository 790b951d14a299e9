"""Writes one side of calls with random C prototypes, variadic ones too.

usage: prototypes.py callers|callees SEED COUNT > file.c
It follows the plan of signatures.py, and also links with signatures.c.
"""
import random
import sys

PROMOTED = ["int", "long", "void *", "__int128", "double", "long double",
            "int8x8_t", "float32x4_t", "_Complex float", "_Complex double"]
SMALL = ["signed char", "unsigned short", "float", "__fp16"]
SCALABLE = {"svint32_t": 16, "svfloat64_t": 16, "svbool_t": 2, "svuint8_t": 16,
            "svfloat32x2_t": 32, "svint16x3_t": 48, "svuint64x4_t": 64}
PRELUDE = """#include <arm_neon.h>
#include <arm_sve.h>
#include <stdarg.h>
extern unsigned char data[], seen[];
extern void *volatile probe_target, *volatile probe_address;
void expect_seen(const void *, int, int), expect_kept(int);
#define AT(T, Offset) (*(T *)(data + Offset))
#define CHECK(T, Value, Wanted, Bytes, Scalable) \\
  (*(T *)seen = Value, expect_seen(Wanted, Bytes, Scalable))"""


class Types:
    """Each type is a name, with the access path and type of each member."""

    def __init__(self, rng):
        self.rng, self.members = rng, {}

    def struct(self, depth):
        rng, fields, members = self.rng, [], []
        same = rng.choice([None, None, "float", "double", "float32x4_t"])
        for n in range(rng.choice([1, 1, 2, 2, 3, 4, 5])):
            inner = same or self.pick(PROMOTED + SMALL * 3, depth - 1)
            count = rng.choice([0, 0, 0, 2, 3])
            align = "_Alignas(16) " if rng.random() < 0.05 else ""
            fields.append(f"{align}{inner} m{n}{f'[{count}]' * bool(count)};")
            for index in [f"[{i}]" for i in range(count)] or [""]:
                members += [(f".m{n}{index}{path}", leaf)
                            for path, leaf in self.leaves(inner)]
        name = f"struct s{len(self.members)}"
        print(f"{name} {{ {' '.join(fields)} }};")
        self.members[name] = members
        return name

    def pick(self, names, depth=2):
        if depth and self.rng.random() < 0.2 * depth:
            return self.struct(depth)
        return self.rng.choice(names)

    def leaves(self, name):
        return self.members.get(name, [("", name)])

    def check(self, name, value, offset):
        for path, leaf in self.leaves(name)[:12]:
            size = SCALABLE.get(leaf, f"sizeof({leaf})")
            print(f"  CHECK({leaf}, {value}{path}, &AT({name}, {offset}){path}"
                  f", {size}, {int(leaf in SCALABLE)});")


def write_function(name, side, rng, types):
    pool = PROMOTED + SMALL + list(SCALABLE) * rng.choice([0, 0, 3])
    result = types.pick(pool)
    named = [types.pick(pool) for _ in range(rng.choice([1, 3, 7, 14]))]
    unnamed = [types.pick(PROMOTED + ["svint32_t"])
               for _ in range(rng.choice([0, 0, 3, 14]))]
    named += ["int"] * bool(unnamed)
    params = ", ".join([f"{t} a{i}" for i, t in enumerate(named)]
                       + ["..."] * bool(unnamed))
    if side == "callers":
        args = ", ".join(f"AT({t}, {16 * i})"
                         for i, t in enumerate(named + unnamed))
        print(f"{result} {name}({params});")
        print(f"static void {name}_caller(void) {{")
        print(f"  probe_target = {name};")
        print(f"  {result} r = ((__typeof__(&{name}))probe_address)({args});")
        types.check(result, "r", 512)
        is_sve = result in SCALABLE or named[0] in SCALABLE
        print(f"  expect_kept({2 * is_sve});\n}}")
        return
    print(f"{result} {name}({params}) {{")
    for i, t in enumerate(named):
        types.check(t, f"a{i}", 16 * i)
    if unnamed:
        print(f"  va_list first, list;\n  va_start(first, a{len(named) - 1});")
        print("  va_copy(list, first);")
    for i, t in enumerate(unnamed, len(named)):
        # Clang has no va_arg for these, which come by pointer.
        star = "*" * (t in SCALABLE)
        print(f"  {t} a{i} = {star}va_arg(list, {t}{star});")
        types.check(t, f"a{i}", 16 * i)
    print(f"  return AT({result}, 512);\n}}")


def main():
    side, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    rng = random.Random(seed)
    types = Types(rng)
    print(PRELUDE)
    for n in range(count):
        write_function(f"f{n}", side, rng, types)
    if side == "callers":
        listed = "".join(f"f{n}_caller, " for n in range(count))
        print(f"void (*const callers[])(void) = {{{listed}0}};")


if __name__ == "__main__":
    main()
