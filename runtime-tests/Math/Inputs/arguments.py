"""Prints operations on the shapes that calls pass in a layout of their own."""
from suite import math_matrix as matrix

for shape in ["v3", "nxv1"]:
    for op in matrix.operations("integer"):
        # A shift by more than the width is poison.
        if "shl.sat" not in op.name and op.result != "i64":
            print(matrix.one_operation(op, shape))
    for op in matrix.in_line("f64"):
        if op.name in ("fcmp:olt", "fcmp:uno") or (
                shape == "v3" and op.name.endswith(("itofp", ".sat"))):
            print(matrix.one_operation(op, shape))

    # The result of math, and the arguments too, have other kinds of user.
    vector = matrix.ir_type(shape, "i8")
    mask = matrix.ir_type(shape, "i1")
    print(f"""
define {vector} @mixed.{shape}({vector} %a, {vector} %b, i1 %c) {{
entry:
  %f = call {vector} @llvm.fshl({vector} %a, {vector} %b, {vector} %a)
  %m = call {vector} @llvm.umin({vector} %f, {vector} %b)
  br i1 %c, label %more, label %done
more:
  %k = icmp slt {vector} %f, %b
  %e = extractelement {vector} %f, i64 0
  %i = insertelement {vector} %a, i8 %e, i64 0
  %s = select {mask} %k, {vector} %i, {vector} %m
  %t = call {vector} @llvm.sadd.sat({vector} %s, {vector} %a)
  br label %done
done:
  %p = phi {vector} [ %f, %entry ], [ %t, %more ]
  %q = phi {vector} [ %a, %entry ], [ %m, %more ]
  %r = xor {vector} %p, %q
  ret {vector} %r
}}""")

for lanes in [16, 4]:
    mask = matrix.ir_type(f"nxv{lanes}", "i1")
    print(f"""
define i1 @any.{lanes}({mask} %a, i64 %n) {{
  %few = and i64 %n, 3
  %b = call {mask} @llvm.get.active.lane.mask(i64 0, i64 %few)
  %both = and {mask} %a, %b
  %r = call i1 @llvm.vector.reduce.or({mask} %both)
  ret i1 %r
}}""")

for element in ["f32", "f64"]:
    vector = matrix.ir_type("v1", element)
    print(f"""
define {vector} @choose.{element}({vector} %a, {vector} %b, {vector} %c) {{
  %k = fcmp olt {vector} %a, %b
  %l = fcmp une {vector} %b, %c
  %both = and <1 x i1> %k, %l
  %r = select <1 x i1> %both, {vector} %c, {vector} %b
  ret {vector} %r
}}""")
