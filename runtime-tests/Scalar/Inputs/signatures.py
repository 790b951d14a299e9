"""Writes one side of calls with random IR signatures.

usage: signatures.py callers|callees SEED COUNT > module.ll
Compile the sides with different compilers, and link them with signatures.c.

Every member of an argument or result is a slice of @data, which the other
side checks. A callee inverts every register. A caller keeps values alive
across its call, which goes through a probe that checks the saved registers,
and sometimes through a function that passes it on as a tail call.
"""
import random
import sys

INTEGERS = [1, 8, 16, 32, 32, 64, 64, 64, 128, 128, 24, 48, 65, 192]
PLAIN = [("half", 2), ("bfloat", 2), ("float", 4), ("double", 8),
         ("double", 8), ("fp128", 16), ("ptr", 8), ("<8 x i8>", 8),
         ("<4 x i32>", 16), ("<2 x float>", 8), ("<2 x double>", 16),
         ("<8 x bfloat>", 16), ("<1 x i64>", 8), ("<8 x float>", 32),
         ("<2 x i16>", 4), ("<3 x i32>", 12), ("<4 x i8>", 4)]
SCALABLE = [("4 x i32", 16), ("8 x bfloat", 16), ("2 x double", 16),
            ("16 x i8", 16), ("16 x i1", 2), ("16 x i1", 2), ("8 x i32", 32)]
# The number says which registers signatures.c expects to survive.
CONVENTIONS = [("ccc", 0)] * 6 + [
    ("fastcc", 0), ("aarch64_vector_pcs", 1), ("aarch64_sve_vector_pcs", 2),
    ("preserve_mostcc", 3), ("preserve_allcc", 4), ("preserve_nonecc", 5)]


class Leaf:
    def __init__(self, text, size, scalable=False, bits=0):
        self.text, self.size = text, size
        self.scalable, self.bits = scalable, bits

    def leaves(self):
        return [([], self)]


class Aggregate:
    def __init__(self, text, members):
        self.text, self.members = text, members

    def leaves(self):
        return [([i] + path, leaf) for i, member in enumerate(self.members)
                for path, leaf in member.leaves()]


def integer(bits):
    return Leaf(f"i{bits}", 0, bits=bits)


def scalable(text, size):
    return Leaf(f"<vscale x {text}>", size, scalable=True)


def random_type(rng, kinds, depth=2):
    kind = rng.choice(kinds)
    if depth and rng.random() < 0.3:
        count = rng.choice([1, 2, 2, 3, 4])
        if rng.random() < 0.6:
            member = random_type(rng, [kind], depth - 1 - (kind == "sve"))
            return Aggregate(f"[{count} x {member.text}]", [member] * count)
        kinds = [k for k in kinds if (k == "sve") == (kind == "sve")]
        members = [random_type(rng, kinds, depth - 1 - (kind == "sve"))
                   for _ in range(count)]
        if kind == "sve":
            members = members[:1] * count
        return Aggregate("{%s}" % ", ".join(m.text for m in members), members)
    if kind == "int":
        return integer(rng.choice(INTEGERS))
    if kind == "sve":
        return scalable(*rng.choice(SCALABLE))
    return Leaf(*rng.choice(PLAIN))


class Slot:
    """An argument or result: a type, attributes and a place in @data."""

    def __init__(self, rng, held, attribute=""):
        self.type, self.attribute = held, attribute
        self.offset = 16 * rng.randrange(64)
        self.in_memory = attribute.startswith(("byval", "sret"))
        if getattr(held, "bits", 0) in (1, 8, 16) and not attribute:
            self.attribute = rng.choice(["", "signext", "zeroext"])

    def __str__(self):
        text = "ptr" if self.in_memory else self.type.text
        return f"{text} {self.attribute}"


class Signature:
    def __init__(self, rng):
        self.convention, self.kept = rng.choice(CONVENTIONS)
        kinds = rng.choice([["int"], ["plain"], ["int", "plain"],
                            ["int", "plain", "sve"], ["plain", "sve", "sve"]])
        if self.kept in (1, 3, 4, 5):
            kinds = [k for k in kinds if k != "sve"]
        depth = 0 if self.kept == 5 else 2
        self.result = Slot(rng, random_type(rng, kinds))
        self.args = [Slot(rng, random_type(rng, kinds, depth))
                     for _ in range(rng.choice([1, 3, 6, 10, 16]))]
        fixed = [k for k in kinds if k != "sve"]
        if self.kept != 5 and rng.random() < 0.25:
            held = random_type(rng, fixed)
            self.args.insert(rng.randrange(len(self.args)), Slot(
                rng, held, f"byval({held.text}) align {rng.choice([8, 16])}"))
        first = self.args[0].type
        if self.kept == 0 and getattr(first, "scalable", False):
            self.kept = 2
        self.route = rng.choice(["", "", "tail", "musttail"])
        # llc's musttail cannot pass these on.
        if ("sve" in kinds or any(a.in_memory for a in self.args) or
                len(self.result.type.leaves()) > 2 or self.kept == 1):
            self.route = self.route.replace("must", "")

    def result_text(self):
        return f"{self.result.attribute} {self.result.type.text}"

    def header(self, name):
        args = ", ".join(f"{a} %a{i}" for i, a in enumerate(self.args))
        return f"{self.convention} {self.result_text()} @{name}({args})"


class Body:
    def __init__(self):
        self.count = 0

    def add(self, text):
        self.count += 1
        print(f"  %t{self.count} = {text}")
        return f"%t{self.count}"

    @staticmethod
    def address(offset):
        return f"ptr getelementptr (i8, ptr @data, i64 {offset})"

    def load(self, leaf, offset, volatile=""):
        where = self.address(offset)
        if not leaf.bits:
            return self.add(f"load {volatile} {leaf.text}, {where}, align 16")
        whole = self.add(f"load {volatile} i256, {where}, align 16")
        return self.add(f"trunc i256 {whole} to {leaf.text}")

    def make(self, slot):
        value = "poison"
        for n, (path, leaf) in enumerate(slot.type.leaves()):
            part = self.load(leaf, slot.offset + 16 * n)
            value = part if not path else self.add(
                f"insertvalue {slot.type.text} {value}, {leaf.text} {part}, "
                + ", ".join(map(str, path)))
        return value

    def check_leaf(self, leaf, value, offset, extension="zext"):
        if leaf.bits:
            # The extension shows whether the other side kept its promise.
            both = [self.add(f"{extension} {leaf.text} {v} to i256")
                    for v in (value, self.load(leaf, offset))]
            same = self.add(f"icmp eq i256 {both[0]}, {both[1]}")
            print(f"  call void @expect(i1 zeroext {same})")
            return
        print(f"  store {leaf.text} {value}, ptr @seen, align 16")
        print(f"  call void @expect_seen({self.address(offset)}, "
              f"i32 {leaf.size}, i32 {int(leaf.scalable)})")

    def check(self, slot, value):
        if slot.in_memory:
            value = self.add(f"load {slot.type.text}, ptr {value}, align 8")
        for n, (path, leaf) in enumerate(slot.type.leaves()):
            part = value if not path else self.add(
                f"extractvalue {slot.type.text} {value}, "
                + ", ".join(map(str, path)))
            self.check_leaf(leaf, part, slot.offset + 16 * n,
                            "sext" if slot.attribute == "signext" else "zext")


def write_callee(name, sig):
    print(f"define {sig.header(name)} nounwind {{")
    body = Body()
    for i, arg in enumerate(sig.args):
        body.check(arg, f"%a{i}")
    registers = [f"x{n}" for n in range(29)] + [f"z{n}" for n in range(32)]
    registers += [f"p{n}" for n in range(16)] + ["lr"]
    clobbers = ",".join(f"~{{{r}}}" for r in registers)
    print(f'  call void asm sideeffect "bl invert_registers", "{clobbers}"()')
    print(f"  ret {sig.result.type.text} {body.make(sig.result)}\n}}")


def write_forwarder(name, sig, rng):
    """It reorders its arguments, unless musttail forbids that."""
    order = list(range(len(sig.args)))
    if sig.route == "tail":
        rng.shuffle(order)
    args = ", ".join(f"{sig.args[i]} %a{i}" for i in order)
    print(f"declare {sig.header(name)}")
    print(f"define {sig.convention} {sig.result_text()} @{name}.via({args})")
    print("{")
    marker = "" if any(a.in_memory for a in sig.args) else sig.route
    print(f"  %r = {marker} call {sig.header(name)}")
    print(f"  ret {sig.result.type.text} %r\n}}")
    return order


def write_caller(name, sig, rng):
    order, target = range(len(sig.args)), name
    if sig.route:
        order, target = write_forwarder(name, sig, rng), name + ".via"
    else:
        print(f"declare {sig.header(name)}")
    print(f"define void @{name}.caller() {{")
    body = Body()
    args = [body.make(arg) for arg in sig.args]
    for i, arg in enumerate(sig.args):
        if arg.in_memory:
            copy = body.add(f"alloca {arg.type.text}, align 16")
            print(f"  store {arg.type.text} {args[i]}, ptr {copy}")
            args[i] = copy
    live = [Leaf(*rng.choice(PLAIN)) for _ in range(5)]
    live += [Leaf("ptr", 8)] * 3 + [scalable(*rng.choice(SCALABLE))]
    values = [body.load(leaf, 16 * n, "volatile")
              for n, leaf in enumerate(live)]
    print(f"  store volatile ptr @{target}, ptr @probe_target")
    listed = ", ".join(f"{sig.args[i]} {args[i]}" for i in order)
    result = body.add(
        f"call {sig.convention} {sig.result_text()} @probe({listed})")
    body.check(sig.result, result)
    for n, leaf in enumerate(live):
        body.check_leaf(leaf, values[n], 16 * n)
    # In another order, the vector may not have come in a register.
    reordered = sig.route == "tail" and "sve" not in sig.convention
    kept = 0 if reordered and sig.kept == 2 else sig.kept
    print(f"  call void @expect_kept(i32 {kept})\n  ret void\n}}")


def main():
    side, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    rng = random.Random(seed)
    signatures = [Signature(rng) for _ in range(count)]
    for name in ("data", "seen", "probe_target"):
        print(f"@{name} = external dso_local global [4096 x i8], align 16")
    print("declare void @expect(i1 zeroext)\ndeclare void @expect_kept(i32)")
    print("declare void @expect_seen(ptr, i32, i32)\ndeclare void @probe()")
    for n, sig in enumerate(signatures):
        if side == "callees":
            write_callee(f"f{n}", sig)
        else:
            write_caller(f"f{n}", sig, rng)
    if side == "callers":
        listed = ", ".join(f"ptr @f{n}.caller" for n in range(count))
        print(f"@callers = constant [{count + 1} x ptr] [{listed}, ptr null]")


if __name__ == "__main__":
    main()
