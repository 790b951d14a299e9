"""Writes the memory intrinsics at each size, for blocks.c to run."""

SIZES = list(range(70)) + [95, 127, 128, 129, 255, 256, 257, 300]
CALLS = {
    "c": "@llvm.memcpy(ptr %to, ptr %from, i64 {}, i1 false)",
    "v": "@llvm.memcpy(ptr %to, ptr %from, i32 {}, i1 true)",
    "i": "@llvm.memcpy.inline(ptr %to, ptr %from, i64 {}, i1 false)",
    "m": "@llvm.memmove(ptr %to, ptr %from, i64 {}, i1 false)",
    "s": "@llvm.memset(ptr %to, i8 %byte, i64 {}, i1 false)",
    "t": "@llvm.memset.inline(ptr %to, i8 %byte, i64 {}, i1 false)",
    "p": "@llvm.experimental.memset.pattern(ptr %to, i8 %byte, i64 {}, i1 0)",
    "z": "@llvm.memset(ptr %to, i8 0, i64 {}, i1 false)",
}


def body(kind, size):
    if kind == "=":
        return (f"%order = call i32 @memcmp(ptr %to, ptr %from, i64 {size})\n"
                "%same = icmp eq i32 %order, 0\nret i1 %same")
    return f"call void {CALLS[kind].format(size)}\nret i1 true"


def main():
    cases = [(kind, size) for kind in [*CALLS, "="] for size in SIZES]
    for n, (kind, size) in enumerate(cases):
        print(f"define zeroext i1 @f{n}(ptr %to, ptr %from, i8 %byte) {{\n"
              f"{body(kind, size)}\n}}")
    listed = ", ".join(f"%case {{ptr @f{n}, i32 {ord(kind)}, i32 {size}}}"
                       for n, (kind, size) in enumerate(cases))
    print("declare i32 @memcmp(ptr, ptr, i64)\n%case = type {ptr, i32, i32}")
    print(f"@cases = constant [{len(cases) + 1} x %case] "
          f"[{listed}, %case zeroinitializer]")


if __name__ == "__main__":
    main()
