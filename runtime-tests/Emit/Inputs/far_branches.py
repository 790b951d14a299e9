"""Prints IR whose branches and jump table cross more than they can reach."""


def padding(name, count):
    """About six instructions for each store."""
    return "".join(
        f"  store volatile i64 {0x1234567800010001 + 0x30005 * i}, ptr @sink\n"
        for i in range(count)
    ) + f"  br label %{name}\n"


def subject(name, count):
    return f"""
define i32 @{name}(i32 %n) {{
entry:
  br label %top
top:
  %k = phi i32 [%n, %entry], [%less, %again]
  %bit = and i32 %k, 8
  %high = icmp ne i32 %bit, 0
  br i1 %high, label %eight, label %low, !prof !0
low:
  switch i32 %k, label %long [i32 1, label %one  i32 2, label %two
      i32 3, label %three  i32 4, label %four  i32 5, label %eight], !prof !1
long:
{padding("again", count)}
again:
  %less = add i32 %k, -5
  %more = icmp sgt i32 %less, 0
  br i1 %more, label %top, label %zero
""" + "".join(
        f"{label}:\n  store volatile i32 {n}, ptr @sink\n"
        f'  %r{n} = call i32 @same(i32 {n})\n  ret i32 %r{n}\n'
        for label, n in dict(zero=0, one=1, two=2, three=3, four=4,
                             eight=8).items()
    ) + "}\n"


print("""
@sink = dso_local global i64 0
@format = constant [4 x i8] c"%d \\00"
declare i32 @printf(ptr, ...)
define i32 @same(i32 %n) {
  ret i32 %n
}
!0 = !{!"branch_weights", i32 1, i32 99}
!1 = !{!"branch_weights", i32 99, i32 1, i32 1, i32 1, i32 1, i32 1}
""")
print(subject("near", 1), subject("far", 2000), subject("furthest", 53000))
print("define i32 @main() {")
for name in "near", "far", "furthest":
    for n in range(9):
        print(f"  %{name}{n} = call i32 @{name}(i32 {n})")
        print(f"  call i32 (ptr, ...) @printf(ptr @format, i32 %{name}{n})")
print("  ret i32 0\n}")
