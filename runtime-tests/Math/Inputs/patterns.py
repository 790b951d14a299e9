"""Prints a function for each floating-point pattern, on each type.

An expression is (operation operand...). Its leaves are a, b, c, the mask k,
numbers, and `lane`, which is a splat of one lane of c. An operation that ends
in ! may be contracted. NaN results are replaced, as their bits are open.
"""
import re

from suite import math_matrix as matrix

BINARY = "fadd fsub fmul fdiv minnum maxnum minimum maximum".split()
UNARY = "fneg fabs sqrt ceil floor trunc round roundeven rint".split()
FUSED = [
    "(fma a b c)", "(fma (fneg a) b c)", "(fma a b (fneg c))",
    "(fma a (fneg b) (fneg c))", "(fadd! (fmul! a b) c)",
    "(fsub! (fmul! a b) c)", "(fsub! c (fmul! a b))",
    "(fsub! (fneg (fmul! a b)) c)",
]
EVERYWHERE = [
    *FUSED, "(fneg (fmul a b))", "(fmul (fneg a) b)", "(fabs (fsub a b))",
    "(fmul a 2.0)", "(copysign a -1.0)", "(copysign 1.5 b)",
    "(sitofp (fptosi.sat a))", "(uitofp (fptoui.sat (fmul a 16.0)))",
    "(fmul (sitofp (fptosi.sat a)) 0.25)",
    *(f"(sitofp (fptosi.sat ({op} a)))" for op in UNARY[3:]),
    *(f"(select (fcmp:{p} {x} {y}) a b)"
      for p in "oeq ogt oge olt ole une".split()
      for x, y in [("a", "0.0"), ("0.0", "a"), ("(fabs a)", "(fabs c)"),
                   ("(fabs a)", "1.5"), ("(fabs a)", "-1.5")]),
]
NEON = ["(fmul a lane)", "(fma a lane b)", "(fma (fneg a) lane b)",
        "(fma a (fneg lane) b)"]
SVE = [
    *(f"(select k {fused} {kept})" for fused in FUSED for kept in "ac"),
    *(f"(select k ({op} a) b)" for op in UNARY),
    *(f"(select k ({op} a b) {kept})" for op in BINARY[:4] for kept in "ab"),
    *(f"(select k ({op} a {number}) a)" for op in BINARY[:3] + BINARY[6:]
      for number in ["0.5", "1.0", "-0.5", "-1.0", "0.0"]),
    *(f"({op} a (select k b {number}))" for op in BINARY[:3]
      for number in ["0.0", "-0.0", "1.0"]),
    "(fsub 0.5 a)", "(fsub 1.0 a)", "(minnum (fadd a b) 1.0)",
    "(maxnum (fadd a b) 1.0)", "(fadd! c (select k (fmul! a b) -0.0))",
    "(select k (sitofp (fptosi.sat a)) b)",
    "(select (and k (fcmp:olt a b)) a c)",
]


def function(name, expression, shape, element):
    real, mask, integer = (matrix.ir_type(shape, e) for e in
                           (element, "i1", f"i{matrix.bits(element)}"))
    tokens = iter(re.findall(r"[()]|[^\s()]+", expression))
    lines = []

    def define(text):
        lines.append(f"  %v{len(lines)} = {text}\n")
        return f"%v{len(lines) - 1}"

    def apply(op, args):
        op = op.replace("!", " contract").replace(":", " ")
        if op == "select":
            return f"select {mask} {f', {real} '.join(args)}"
        if op == "and":
            return f"and {mask} {', '.join(args)}"
        if op.endswith("itofp"):
            return f"{op} {integer} {args[0]} to {real}"
        if op.split()[0] in [*matrix.INSTRUCTIONS, "fcmp"]:
            return f"{op} {real} {', '.join(args)}"
        result = integer if op.endswith(".sat") else real
        return f"call {result} @llvm.{op}({real} {f', {real} '.join(args)})"

    def parse(token):
        if token == "(":
            op = next(tokens)
            args = [parse(t) for t in iter(lambda: next(tokens), ")")]
            return define(apply(op, args))
        if token == "lane":
            indices = matrix.ir_type(shape, "i32")
            return define(f"shufflevector {real} %c, {real} poison, "
                          f"{indices} splat (i32 1)")
        if token.isalpha():
            return "%" + token
        return f"splat ({matrix.FLOATS[element]} {token})" if shape else token

    root = parse(next(tokens))
    is_nan = define(apply("fcmp:uno", [root, root]))
    result = define(apply("select", [is_nan, parse("7.0"), root]))
    return (f"; {expression}\ndefine {real} @{name}({real} %a, {real} %b, "
            f"{real} %c, {mask} %k) {{\n{''.join(lines)}"
            f"  ret {real} {result}\n}}")


for element in "f16", "f32", "f64":
    lanes = 128 // matrix.bits(element)
    shapes = {"": [], f"v{lanes}": NEON, f"nxv{lanes}": SVE}
    if element == "f32":
        shapes["nxv2"] = SVE
    for shape, own in shapes.items():
        for index, expression in enumerate(EVERYWHERE + own):
            print(function(f"{shape}{element}_{index}", expression, shape,
                           element))
