"""Writes OUT.ll, a function for each cell of the math matrix and a table of
them for check.c, and OUT.txt, the operations that oracle.cpp is to work out.
"""
import argparse
from pathlib import Path

from suite import math_matrix as matrix

EVERY_INPUT = 65536
# Operations that have a constrained form, with a rounding mode and without.
ROUNDING = """fadd fsub fmul fdiv frem fma fmuladd sqrt rint nearbyint lrint
sin pow ldexp sitofp uitofp fptrunc""".split()
EXACT = """ceil floor trunc round roundeven lround minnum maximum fpext fptosi
fptoui fcmp""".split()


def slot(element):
    """The type in which an element is kept in memory."""
    if element[0] != "i":
        return element
    return f"i{max(8, 1 << (matrix.bits(element) - 1).bit_length())}"


def load(name, element, shape):
    """Loads %name. A narrow integer gets stray bits above its own."""
    kept = matrix.ir_type(shape, slot(element))
    wanted = matrix.ir_type(shape, element)
    if element[0] != "i":
        return f"  %{name} = load {kept}, ptr %p{name}, align 1\n"
    cast = "bitcast" if kept == wanted else "trunc"
    sign = -1 << matrix.bits(element) - 1
    sign = f"splat ({element} {sign})" if shape else sign
    return (
        f"  %{name}0 = load {kept}, ptr %p{name}, align 1\n"
        f"  %{name}1 = {cast} {kept} %{name}0 to {wanted}\n"
        f"  %{name}2 = xor {wanted} %{name}1, {sign}\n"
        f"  %{name} = add {wanted} %{name}2, {sign}\n"
    )


def has_strict_form(op, shape):
    stem = op.name.partition(":")[0]
    return stem in ROUNDING + EXACT and not (shape and stem.startswith("lr"))


def strict_body(op, shape):
    stem, _, predicate = op.name.partition(":")
    types = matrix.operand_types(op, shape)
    args = [f"{type_} %{value}" for type_, value in zip(types, "abc")]
    args += [f'metadata !"{predicate}"'] * bool(predicate)
    args += ['metadata !"round.dynamic"'] * (stem in ROUNDING)
    args += ['metadata !"fpexcept.strict"']
    # Half of the compares are signalling ones.
    stem += "s" * predicate.endswith("e")
    return (
        f"  %r = call {matrix.ir_type(shape, op.result)} "
        f"@llvm.experimental.constrained.{stem}({', '.join(args)}) #0\n"
    )


def function(name, op, shape, body):
    text = f"define void @{name}(ptr %pa, ptr %pb, ptr %pc, ptr %pr) #0 {{\n"
    for value, element in zip("abc", op.operands):
        is_scalar = op.name == "powi" and value == "b"
        text += load(value, element, "" if is_scalar else shape)
    result = matrix.ir_type(shape, op.result)
    kept = matrix.ir_type(shape, slot(op.result))
    cast = "bitcast" if kept == result else "zext"
    return text + (
        f"{body(op, shape)}"
        f"  %kept = {cast} {result} %r to {kept}\n"
        f"  store {kept} %kept, ptr %pr, align 1\n"
        "  ret void\n}\n"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("groups", help="of math_matrix, joined by commas")
    parser.add_argument("--shapes", default="all",
                        help="all, fixed, or a list such as s,v4,nxv8")
    parser.add_argument("--count", type=int, default=512,
                        help="inputs for each operation")
    parser.add_argument("--exhaustive", action="store_true",
                        help="only unary operations on 16 bits, on all inputs")
    parser.add_argument("--only", default="",
                        help="operations' names, joined by commas")
    parser.add_argument("--strict", action="store_true",
                        help="use constrained intrinsics")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    named = {"all": matrix.FIXED + matrix.SCALABLE, "fixed": matrix.FIXED}
    shapes = named.get(args.shapes) or [
        "" if shape == "s" else shape for shape in args.shapes.split(",")
    ]
    ops = [op for group in args.groups.split(",")
           for op in matrix.operations(group)]
    if args.only:
        ops = [op for op in ops if op.name in args.only.split(",")]
    if args.exhaustive:
        ops = [op for op in ops if list(map(matrix.bits, op.operands)) == [16]]
    count = EVERY_INPUT if args.exhaustive else args.count

    body = strict_body if args.strict else matrix.body
    functions, rows, lines = [], [], [f"{args.seed} {count}"]
    for index, op in enumerate(ops):
        lines.append(" ".join([op.name, op.result, *op.operands]))
        for shape in shapes:
            if args.strict and not has_strict_form(op, shape):
                continue
            name = f'"{op.label()}.{shape}"'
            functions.append(function(name, op, shape, body))
            lanes = matrix.bits(shape or "1")
            rows.append(
                f"%cell {{ptr @{name}, i32 {index}, i16 {lanes}, "
                f"i8 {int('nx' in shape)}, i8 {int(bool(shape))}}}"
            )
    table = ",\n  ".join([*rows, "%cell zeroinitializer"])
    Path(args.out + ".ll").write_text(
        "%cell = type {ptr, i32, i16, i8, i8}\n"
        f"@Cells = constant [{len(rows) + 1} x %cell] [\n  {table}]\n"
        + "".join(functions)
        + f"attributes #0 = {{ nounwind {'strictfp' * args.strict} }}\n"
    )
    Path(args.out + ".txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
