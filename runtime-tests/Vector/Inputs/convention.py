"""Writes the two sides of calls that pass and return every kind of vector.

    convention.py callers|callees fixed|all

Each caller loads two vectors, passes them to its callee and stores the result.
The callee stores its second argument and returns its first.
"""
import sys

from cell import Type

side, kinds = sys.argv[1:]
types = [
    Type(element, count)
    for element in "i1 i8 i16 i32 i64 i128 half bfloat float double".split()
    for count in [1, 2, 3, 4, 5, 8, 12, 16, 32]
    if count <= 4 or element != "i128"
]
if kinds == "all":
    types += [
        Type(element, count, True)
        for element in "i1 i8 i16 i32 i64 half float double".split()
        for count in [1, 2, 4, 8, 16, 32]
        if count < 32 or element in ("i1", "i8", "i16")
    ]


def load(type, name, address):
    """Masks lie in memory as bytes, since llc cannot load them all."""
    if type.element != "i1":
        return f"  %{name} = load {type}, ptr {address}\n"
    wide = type.of("i64" if type.count == 1 else "i8")
    return (f"  %{name}.wide = load {wide}, ptr {address}\n"
            f"  %{name} = trunc {wide} %{name}.wide to {type}\n")


def store(type, name, address):
    if type.element != "i1":
        return f"  store {type} %{name}, ptr {address}\n"
    wide = type.of("i64" if type.count == 1 else "i8")
    return (f"  %{name}.wide = zext {type} %{name} to {wide}\n"
            f"  store {wide} %{name}.wide, ptr {address}\n")


print('target triple = "aarch64-unknown-linux-gnu"')
for n, t in enumerate(types):
    if side == "callees":
        print(f"define {t} @callee{n}({t} %a, {t} %b, ptr %p) {{\n"
              f"{store(t, 'b', '%p')}  ret {t} %a\n}}")
        continue
    print(f"declare {t} @callee{n}({t}, {t}, ptr)\n"
          f"define void @caller{n}(ptr %p, ptr %q) {{\n"
          f"{load(t, 'a', '%p')}{load(t, 'b', '%q')}"
          f"  %r = call {t} @callee{n}({t} %a, {t} %b, ptr %p)\n"
          f"{store(t, 'r', '%q')}  ret void\n}}")
if side == "callers":
    table = "".join(f"ptr @caller{n}, " for n in range(len(types)))
    print(f"@callers = constant [{len(types) + 1} x ptr] [{table}ptr null]")
