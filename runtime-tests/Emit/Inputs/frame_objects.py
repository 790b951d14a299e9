"""Prints a program whose frames mix objects of every kind and distance.

Each function writes both ends of its objects directly, has another function
read them through their addresses, and aborts if any differs.

Usage: frame_objects.py [SEED] [COUNT]
"""
import random
import sys

rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
count = int(sys.argv[2]) if len(sys.argv) > 2 else 60
ELEMENTS = ["i8", "i16", "i64", "<4 x i32>", "<vscale x 2 x i8>",
            "<vscale x 4 x i16>", "<vscale x 4 x i32>", "<vscale x 16 x i1>"]
ATTRIBUTES = ["", "uwtable", '"frame-pointer"="all"', "sspreq",
              'uwtable "probe-stack"="inline-asm"']


def value(shape, mark):
    """A constant whose first byte is known, and that byte."""
    if "x i1>" in shape:
        return "splat (i1 true)", 255
    lane = shape.rstrip(">").split()[-1]
    return (f"splat ({lane} {mark})" if "<" in shape else mark), mark


def function(name):
    allocas, stores, checks = [], [], []
    for i in range(rng.randint(1, 7)):
        shape = rng.choice(ELEMENTS)
        length = rng.choice([1, 2, 9, 33, 130, 300, 1100])
        if "vscale" not in shape and rng.random() < 0.2:
            length = rng.choice([5000, 40000])
        size = "%n" if length == 2 and rng.random() < 0.5 else length
        align = rng.choice([2, 16, 16, 16, 16, 64])
        allocas.append(f"%a{i} = alloca {shape}, i64 {size}, align {align}")
        for end in sorted({0, length - 1}):
            at = f"%e{i}.{end}"
            text, byte = value(shape, len(stores) + 1)
            stores.append(
                f"{at} = getelementptr {shape}, ptr %a{i}, i64 {end}\n"
                f"  store volatile {shape} {text}, ptr {at}, align 1")
            checks.append(f"call void @expect(ptr {at}, i8 {byte},"
                          f" i64 {1 if end else align})")
    body = "\n  ".join(allocas + stores + checks)
    return (f"define void @{name}(i64 %n) {rng.choice(ATTRIBUTES)} {{\n"
            f"  {body}\n  ret void\n}}")


print("""declare void @abort()
define void @expect(ptr %p, i8 %byte, i64 %align) {
  %found = load i8, ptr %p
  %same = icmp eq i8 %found, %byte
  %address = ptrtoint ptr %p to i64
  %rest = urem i64 %address, %align
  %aligned = icmp eq i64 %rest, 0
  %right = and i1 %same, %aligned
  br i1 %right, label %pass, label %fail
fail:
  call void @abort()
  unreachable
pass:
  ret void
}""")
print(*(function(f"f{i}") for i in range(count)), sep="\n")
print("define i32 @main() {")
print(*(f"  call void @f{i}(i64 2)" for i in range(count)), sep="\n")
print("  ret i32 0\n}")
