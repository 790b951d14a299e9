"""Prints valid IR of an extreme size or depth. Usage: extreme.py KIND N"""
import sys

kind, n = sys.argv[1], int(sys.argv[2])


def named(first, wrap):
    """Types %t0 to %tN, each made of the one before, without nested text."""
    return f"%t0 = type {first}\n" + "".join(
        f"%t{i + 1} = type {wrap.replace('T', f'%t{i}')}\n" for i in range(n)
    )


def arrays():
    return "[1 x " * n + "i8" + "]" * n


def address(instruction):
    return f"define ptr @f(ptr %p) {{ %a = {instruction}\n ret ptr %a }}"


def copy(shape):
    return f"""define void @f(ptr %p, ptr %q) {{
  %v = load {shape}, ptr %p
  store {shape} %v, ptr %q
  ret void
}}"""


def arithmetic(shape, operation):
    return f"""define {shape} @f({shape} %a, {shape} %b) {{
  %v = {operation} {shape} %a, %b
  ret {shape} %v
}}"""


def expression():
    term = "ptrtoint (ptr @g to i64)"
    return "add (i64 " * n + term + f", i64 {term})" * n


def aliases():
    return "@a0 = global i8 0\n" + "".join(
        f"@a{i + 1} = alias i8, ptr @a{i}\n" for i in range(n)
    )


KINDS = {
    "literal-type": lambda: f"@g = external global {'{' * n}i8{'}' * n}",
    "literal-value": lambda: copy(arrays()),
    "literal-global": lambda: f"@g = global {arrays()} zeroinitializer",
    "literal-object": lambda: address(f"alloca {arrays()}"),
    "literal-element": lambda: address(
        f"getelementptr {arrays()}, ptr %p, i64 1"
    ),
    "literal-elements": lambda: f"""define <2 x ptr> @f(<2 x ptr> %p) {{
  %a = getelementptr {arrays()}, <2 x ptr> %p, i64 1
  ret <2 x ptr> %a
}}""",
    "literal-byval": lambda: f"define void @f(ptr byval({arrays()})) "
    "{ ret void }",
    "deep-value": lambda: named("{i8}", "{T}") + copy(f"%t{n}"),
    "doubling-value": lambda: named("{i8}", "{T, T}") + copy(f"%t{n}"),
    "doubling-empty": lambda: named("{}", "{T, T}") + copy(f"%t{n}"),
    "doubling-object": lambda: named("{}", "{T, T}") + f"""
define ptr @f() ssp {{
  %a = alloca %t{n}
  ret ptr %a
}}""",
    "deep-constant": lambda: f"@g = global i64 {expression()}",
    "deep-operand": lambda: "@g = external global i8\n"
    f"define i64 @f() {{ ret i64 {expression()} }}",
    "aliases": aliases,
    "lanes": lambda: arithmetic(f"<{n} x i32>", "add"),
    "scalable-lanes": lambda: arithmetic(f"<vscale x {n} x i32>", "add"),
    "vector-global": lambda: f"@g = global <{n} x i32> zeroinitializer",
    "elements": lambda: copy(f"[{n} x i32]"),
    "empty-elements": lambda: copy(f"[{n} x {{}}]"),
    "product": lambda: arithmetic(f"i{n}", "mul"),
    "zeros": lambda: f"@g = global [{n} x [{n} x i64]] zeroinitializer",
    "alignment": lambda: f"define void @f() align {n} {{ ret void }}",
}
print(KINDS[kind]())
