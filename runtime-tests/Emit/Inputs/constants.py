"""Prints a program that puts constants in registers and checks their bytes.

Usage: constants.py scalar|neon|sve [SEED] [COUNT]
"""
import random
import struct
import sys

kind = sys.argv[1]
rng = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
count = int(sys.argv[3]) if len(sys.argv) > 3 else 60
ELEMENTS = dict(i8=8, i16=16, i32=32, i64=64, half=16, bfloat=16, float=32,
                double=64)


def pattern(bits):
    """A number that some instruction can, or just cannot, encode."""
    width = rng.choice([w for w in (2, 4, 8, 16, 32, 64) if w <= bits])
    byte = rng.randrange(256)
    shift = 8 * rng.randrange(8) % width
    run = (1 << rng.randrange(1, width)) - 1 << rng.randrange(width)
    small = rng.choice([1, -1]) * rng.randrange(16, 32) * 2.0 ** -(byte % 8)
    code = {16: "e", 32: "f"}.get(width, "d")
    lane = rng.choice([
        byte << shift,
        (byte + 1 << shift) - 1,
        run | run >> width,
        int.from_bytes(struct.pack("<" + code, small), "little"),
        sum(rng.choice([0, 255]) << s for s in range(0, 64, 8)),
        sum(rng.choice([0, 65535, rng.getrandbits(16)]) << s
            for s in range(0, 64, 16)),
        rng.getrandbits(64),
    ]) ^ rng.choice([0, -1])
    number = sum(lane % (1 << width) << s for s in range(0, bits, width))
    if rng.random() < 0.2:
        number ^= rng.getrandbits(16) << 16 * rng.randrange(4)
    return number % (1 << bits)


def splats():
    """Yields a type, a constant, the bits of a lane, and lanes 0 and 1."""
    for element, bits in ELEMENTS.items():
        shapes = {
            "scalar": [element],
            "neon": [f"<{n // bits} x {element}>" for n in (64, 128)],
            "sve": [f"<vscale x {128 // bits} x {element}>"],
        }[kind]
        for shape in shapes:
            for number in [0, *(pattern(bits) for _ in range(count))]:
                text = f"bitcast (i{bits} {number} to {element})"
                if kind != "scalar":
                    text = f"splat ({element} {text})"
                yield shape, f"freeze {shape} {text}", bits, number, 0


def steps():
    for bits in 8, 16, 32, 64:
        shape = f"<vscale x {128 // bits} x i{bits}>"
        edges = [0, -16, 15, 16, -17, 100, 300, -70000, 2**31 - 1]
        for base in edges:
            for stride in edges:
                a, b = base % (1 << bits), stride % (1 << bits)
                call = f"@llvm.aarch64.sve.index(i{bits} {a}, i{bits} {b})"
                yield shape, f"call {shape} {call}", bits, a, b


print("declare void @check(i32, ptr, i64, i32, i64, i64)")
cases = [*splats(), *(steps() if kind == "sve" else [])]
for index, (shape, value, bits, base, stride) in enumerate(cases):
    # The assembly keeps the constant from being stored as an integer.
    bank = "r" if shape[0] == "i" else "w"
    print(f"""define void @case{index}(ptr %p) {{
  %v = {value}
  %held = call {shape} asm "", "={bank},0"({shape} %v)
  store {shape} %held, ptr %p
  %end = getelementptr {shape}, ptr null, i64 1
  %bytes = ptrtoint ptr %end to i64
  call void @check(i32 {index}, ptr %p, i64 %bytes, i32 {bits // 8},
                   i64 {base}, i64 {stride})
  ret void
}}""")

print("define void @run(ptr %p, i64 %vscale) {")
for index in range(len(cases)):
    print(f"  call void @case{index}(ptr %p)")
if kind == "sve":
    print("  %v = call i64 @llvm.vscale()")
    for n in [*range(-70, 140), 496, 512, -512, -528, 1 << 40, 3**30, -3**9]:
        print(f"""  %m{n} = mul i64 %v, {n}
  store volatile i64 %m{n}, ptr %p
  %e{n} = mul i64 %vscale, {n}
  call void @check(i32 -1, ptr %p, i64 8, i32 8, i64 %e{n}, i64 0)""")
print("  ret void\n}")
