"""Seeded inputs that are too regular or too large to keep as files."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .toolchain import CLANG, Toolchain, run

Lines = Iterator[str]
PERMUTES = ["zip1", "zip2", "uzp1", "uzp2", "trn1", "trn2", "rev", "ext",
            "splice", "tbl", "clasta", "clastb", "dupq.lane"]
ELEMENTS = {"bfloat": 16, "half": 16, "float": 32, "double": 64,
            "i8": 8, "i16": 16, "i32": 32, "i64": 64}
HEADER = """\
target triple = "aarch64-unknown-linux-gnu"
attributes #0 = { nounwind vscale_range(1,16) "target-features"="+sve2,+bf16" }
"""


def vector(element: str, of: str = "") -> str:
    """The type that fills a register with `element`, or as many of `of`."""
    return f"<vscale x {128 // ELEMENTS[element]} x {of or element}>"


def permute(rng: random.Random, element: str, a: str, b: str) -> str:
    """A call of a random permute. It may use the arguments %p and %index."""
    ty, name = vector(element), rng.choice(PERMUTES)
    if name == "rev":
        return f"call {ty} @llvm.vector.reverse({ty} {a})"
    both = f"{ty} {a}, {ty} {b}"
    masked = f"{vector(element, 'i1')} %p, {both}"
    operands = {
        "ext": f"{both}, i32 {rng.randrange(1, 8)}",
        "tbl": f"{ty} {a}, {vector(element, f'i{ELEMENTS[element]}')} %index",
        "dupq.lane": f"{ty} {a}, i64 {rng.randrange(4)}",
        "splice": masked, "clasta": masked, "clastb": masked,
    }.get(name, both)
    return f"call {ty} @llvm.aarch64.sve.{name}({operands})"


def permute_chains(functions: int, steps: int, live: int) -> Lines:
    """Functions that load `live` vectors, permute them and store them all."""
    rng = random.Random(steps)
    for number, element in zip(range(functions), itertools.cycle(ELEMENTS)):
        ty = vector(element)
        yield (f"define void @chain{number}(ptr %memory, "
               f"{vector(element, 'i1')} %p, "
               f"{vector(element, f'i{ELEMENTS[element]}')} %index) #0 {{")
        values = [f"%in{i}" for i in range(live)]
        for i, value in enumerate(values):
            yield f"%at{i} = getelementptr {ty}, ptr %memory, i64 {i}"
            yield f"{value} = load {ty}, ptr %at{i}"
        for step in range(steps):
            i = rng.randrange(live)
            call = permute(rng, element, values[i], rng.choice(values))
            yield f"%v{step} = {call}"
            values[i] = f"%v{step}"
        for i, value in enumerate(reversed(values)):
            yield f"store {ty} {value}, ptr %at{i}"
        yield "ret void\n}"


def elementwise_math() -> Lines:
    """A function for each floating-point intrinsic and common shape."""
    arity = {"sqrt": 1, "fabs": 1, "floor": 1, "roundeven": 1, "trunc": 1,
             "minnum": 2, "maximum": 2, "copysign": 2, "fma": 3}
    shapes = [vector(e) for e in ["half", "float", "double"]] + [
        "<vscale x 2 x float>", "<vscale x 8 x float>", "<4 x float>",
        "<4 x double>", "<8 x half>", "float", "double"]
    for number, (name, ty) in enumerate(itertools.product(arity, shapes)):
        operands = ", ".join(f"{ty} %{v}" for v in "sab"[:arity[name]])
        yield f"define {ty} @math{number}({ty} %a, {ty} %b) #0 {{"
        yield f"%s = fdiv {ty} %a, %b"
        yield f"%r = call {ty} @llvm.{name}({operands})"
        yield f"%less = fcmp olt {ty} %r, %b"
        mask = ty.rsplit(" ", 1)[0] + " i1>" if "<" in ty else "i1"
        yield f"%v = select {mask} %less, {ty} %r, {ty} %a"
        yield f"ret {ty} %v\n}}"


def acle_functions() -> Lines:
    """C functions that load, apply one arithmetic intrinsic and store."""
    yield "#include <arm_sve.h>"
    integers = [f"{s}int{n}_t" for s in ("", "u") for n in (8, 16, 32, 64)]
    floats = ["float16_t", "float32_t", "float64_t"]
    common = ["add", "subr", "mul", "max", "abd"]
    pairs = [*itertools.product(common + ["eor", "qadd", "rhadd"], integers),
             *itertools.product(common + ["div", "minnm"], floats)]
    for (name, ty), form in itertools.product(pairs, "mzx"):
        call = f"sv{name}_{form}"
        yield (f"void {call}_{ty}(svbool_t p, {ty} *m, sv{ty} v, {ty} s) {{"
               f"svst1(p, m, {call}(p, {call}(p, svld1(p, m), v), s)); }}")


def branches(count: int) -> Lines:
    """A chain of conditional updates, each with a phi."""
    yield "define i64 @branches(ptr %memory, i64 %v0) #0 {\nbr label %b0"
    for i in range(count):
        yield f"""b{i}:
%x{i} = load volatile i64, ptr %memory
%c{i} = icmp ult i64 %x{i}, %v{i}
br i1 %c{i}, label %t{i}, label %j{i}
t{i}:
%y{i} = add i64 %v{i}, {i}
store i64 %y{i}, ptr %memory
br label %j{i}
j{i}:
%v{i + 1} = phi i64 [%y{i}, %t{i}], [%v{i}, %b{i}]
br label %b{i + 1}"""
    yield f"b{count}:\nret i64 %v{count}\n}}"


def loop_nest(depth: int) -> Lines:
    """Counted loops, each inside the last and bounded by the same value."""
    yield "define void @nest(ptr %memory, i64 %n) #0 {\nh0:\nbr label %h1"
    for i in range(1, depth + 1):
        yield f"""h{i}:
%i{i} = phi i64 [0, %h{i - 1}], [%next{i}, %l{i}]
%at{i} = getelementptr i64, ptr %memory, i64 %i{i}
br label %{f"h{i + 1}" if i < depth else f"l{i}"}
l{i}:
store i64 {1000003 * i}, ptr %at{i}
%next{i} = add i64 %i{i}, 1
%more{i} = icmp ult i64 %next{i}, %n
br i1 %more{i}, label %h{i}, label %l{i - 1}"""
    yield "l0:\nret void\n}"


def switch(cases: int) -> Lines:
    """Dense runs of cases with gaps between, all meeting in one phi."""
    yield "define i64 @dispatch(i64 %key, i64 %x) #0 {\nentry:"
    yield "switch i64 %key, label %end ["
    for i in range(cases):
        yield f"i64 {i + i // 20 * 1000}, label %case{i}"
    yield "]"
    for i in range(cases):
        yield f"case{i}:\n%v{i} = mul i64 %x, {i}\nbr label %end"
    values = "".join(f", [%v{i}, %case{i}]" for i in range(cases))
    yield f"end:\n%v = phi i64 [0, %entry]{values}\nret i64 %v\n}}"


def functions(count: int) -> Lines:
    """Small functions, each calling an earlier one."""
    ty = vector("bfloat")
    for i in range(count):
        yield f"""define {ty} @f{i}({ty} %a, {ty} %b) #0 {{
%z = call {ty} @llvm.aarch64.sve.zip1({ty} %a, {ty} %b)
%r = call {ty} @f{i // 2}({ty} %z, {ty} %a)
ret {ty} %r\n}}"""


# The arguments of permute_chains.
PERMUTE_INPUTS = {
    "tiny": (1, 3, 2),
    "400 functions": (400, 8, 3),
    "8,000 instructions": (1, 8000, 16),
    "40 live vectors": (8, 300, 40),
    "100 live vectors": (8, 600, 100),
}

# Each generator with its full size.
SCALING_INPUTS: dict[str, tuple[Callable[[int], Lines], int]] = {
    "instructions in one block": (lambda n: permute_chains(1, n, 16), 100_000),
    "branches": (branches, 20_000),
    "live vectors": (lambda n: permute_chains(1, n, n), 25_000),
    "nested loops": (loop_nest, 2_000),
    "switch cases": (switch, 50_000),
    "functions": (functions, 100_000),
}


def assemble(tools: Toolchain, lines: Iterable[str]) -> Path:
    """The bitcode of generated IR, with the target's data layout."""
    text = HEADER + "\n".join(lines)
    return tools.cached("generated.bc", ["opt-22", text],
                        lambda path: run(["opt-22", "-o", path], text))


def compile_c(tools: Toolchain, lines: Iterable[str]) -> Path:
    text = "\n".join(lines)
    command = [*CLANG, "-O2", "-march=armv9-a", "-emit-llvm", "-c", "-xc", "-"]
    return tools.cached("generated.bc", [*command, text],
                        lambda path: run([*command, "-o", path], text))


def permute_input(tools: Toolchain, name: str) -> Path:
    return assemble(tools, permute_chains(*PERMUTE_INPUTS[name]))
