"""Writes a module of random integer functions, with their expected results.

usage: integers.py narrow|wide SEED COUNT > module.ll; link with cases.c.

A function is a short chain of operations, switches and table look-ups, in the
shapes that selection has patterns for. Its operands have arbitrary bits above
their width. integer_model.py gives the results.
"""
import random
import sys

import integer_model as model

WIDTHS = {"narrow": [32] * 6 + [64] * 6 + [8, 8, 16, 16, 1, 3, 7, 24, 33, 55],
          "wide": [128] * 5 + [64, 65, 96, 127, 129, 192, 256, 400, 1, 32]}
PREDICATES = "eq ne eq ne ult ule ugt uge slt sle sgt sge".split()
TRIALS = 12
TABLE_BYTES = 1 << 17


def table_byte(index):
    """As cases.c fills the table."""
    return index * 2654435761 >> 13 & 255


def number(rng, n):
    k = rng.randrange(n)
    return rng.choice([
        0, 1, -1, 1 << n - 1, (1 << n - 1) - 1, 1 << k, -(1 << k),
        (1 << k) - 1, (1 << k) + 1, 1 - (1 << k), 255, 65535, 2**32 - 1,
        ((1 << k) - 1) << rng.randrange(n), rng.randrange(-40, 40),
        ~(((1 << k) - 1) << rng.randrange(n)), rng.randrange(-5000, 5000),
        rng.randrange(-4096, 4096) << 12, rng.randrange(-2**24, 2**24),
        rng.getrandbits(k + 1), rng.getrandbits(n), rng.getrandbits(n),
    ]) % (1 << n)


class Value:
    """Its IR text and width, and what it is in each trial (None: poison)."""

    def __init__(self, text, n, results):
        self.text, self.n, self.results = text, n, results

    def __str__(self):
        return f"i{self.n} {self.text}"


class Function:
    def __init__(self, rng, widths):
        self.rng, self.widths = rng, widths
        self.lines, self.values, self.declarations = [], [], set()
        self.inputs = [b""] * TRIALS
        self.alive = [True] * TRIALS

    def define(self, n, text, operands, compute):
        results = []
        for trial in range(TRIALS):
            try:
                model.need(self.alive[trial])
                args = [v.results[trial] for v in operands]
                results.append(int(compute(*args)) % (1 << n))
            except model.Undefined:
                self.alive[trial] = False
                results.append(None)
        value = Value(f"%v{len(self.lines)}", n, results)
        self.lines.append(f"{value.text} = {text}")
        self.values.append(value)
        return value

    def constant(self, n, x=None):
        x = number(self.rng, n) if x is None else x % (1 << n)
        return Value(str(model.signed(x, n)), n, [x] * TRIALS)

    def argument(self, n, pool=None, packed=False):
        size = self.rng.choice([(n + 7) // 8, (n + 63) // 64 * 8][:2 - packed])
        self.lines.append(f"%p{len(self.lines)} = getelementptr i8, ptr %in, "
                          f"i64 {len(self.inputs[0])}")
        text = f"load i{8 * size}, ptr %p{len(self.lines) - 1}, align 1"
        whole = self.define(8 * size, text, [], int)
        for trial in range(TRIALS):
            x = self.rng.choice(pool) if pool else number(self.rng, n)
            x = x % (1 << n) | self.rng.getrandbits(8 * size) >> n << n
            whole.results[trial] = x
            self.inputs[trial] += x.to_bytes(size, "little")
        return self.resize(whole, n)

    def resize(self, v, n, kind=None):
        if v.n == n:
            return v
        kind = "trunc" if n < v.n else kind or self.rng.choice("sz") + "ext"
        return self.define(n, f"{kind} {v} to i{n}", [v],
                           lambda x: model.read(kind[0], x, v.n))

    def binary(self, name, a, b):
        return self.define(a.n, f"{name} {a}, {b.text}", [a, b],
                           lambda x, y: model.binary(name, x, y, a.n))

    def operand(self, n, depth):
        if self.rng.random() < 0.35:
            return self.constant(n)
        return self.expression(n, depth)

    def amount(self, n, depth):
        if self.rng.random() < 0.7:
            small = self.rng.choice([1, 2, 3, 4, 8, 16, 32, 64])
            return self.constant(
                n, self.rng.choice([small % n, self.rng.randrange(n)]))
        if n & (n - 1):
            return self.binary("urem", self.expression(n, depth),
                               self.constant(n, n))
        return self.binary("and", self.expression(n, depth),
                           self.constant(n, n - 1))

    def expression(self, n, depth):
        same = [v for v in self.values if v.n == n]
        if same and self.rng.random() < 0.12:
            return self.rng.choice(same)
        if depth <= 0:
            return self.argument(n)
        makers = [self.arithmetic] * 5 + [self.shift] * 3 + [self.cast] * 3
        makers += [self.select, self.select, self.division, self.intrinsic,
                   self.overflow, self.branch, self.lookup, self.insertion]
        if self.rng.random() < 0.15:
            makers += [self.switch] * 3 + [self.fixed_point, self.round_trip]
            makers += [self.joined_bytes, self.idiom, self.idiom]
        if n == 1:
            makers += [self.compare] * 20
        return self.rng.choice(makers)(n, depth - self.rng.choice([1, 1, 2]))

    def arithmetic(self, n, depth):
        name = self.rng.choice("add add sub sub mul and and or xor".split())
        pair = [self.expression(n, depth), self.operand(n, depth)]
        if self.rng.random() < 0.25:
            pair.reverse()
        return self.binary(name, *pair)

    def shift(self, n, depth):
        return self.binary(self.rng.choice(["shl", "lshr", "ashr"]),
                           self.expression(n, depth), self.amount(n, depth))

    def insertion(self, n, depth):
        """Joins two values where a bitfield insert or extr might."""
        low = self.rng.randrange(n)
        width = self.rng.randint(1, n - low)
        near = self.rng.choice([0, 0, 0, 1])
        a, b = self.expression(n, depth), self.expression(n, depth)
        moved = self.binary("shl", b, self.constant(n, low))
        if self.rng.random() < 0.3:
            rest = self.constant(n, (n - low - near) % n)
            return self.binary("or", self.binary("lshr", a, rest), moved)
        mask = (1 << width) - 1 << low
        field = self.binary("and", self.rng.choice([b, moved]),
                            self.constant(n, mask))
        kept = self.binary("and", a, self.constant(n, ~(mask << near)))
        if not near and self.rng.random() < 0.3:
            field = self.constant(n, mask & self.rng.getrandbits(n))
        return self.binary("or" if near else "or disjoint", kept, field)

    def division(self, n, depth):
        name = self.rng.choice(["udiv", "sdiv", "urem", "srem"])
        a, b = self.expression(n, depth), self.operand(n, 0)
        if self.rng.random() < 0.5:
            b = self.constant(n)
        if name[1:] == "div" and self.rng.random() < 0.25:
            a = self.binary("sub", a, self.binary(name[0] + "rem", a, b))
            name += " exact"
        return self.binary(name, a, b)

    def cast(self, n, depth):
        return self.resize(
            self.expression(self.rng.choice(self.widths), depth), n)

    def compare(self, _, depth):
        n, name = self.rng.choice(self.widths), self.rng.choice(PREDICATES)
        a = self.expression(n, depth)
        b = self.rng.choice([self.constant(n, 0), None]) or self.operand(n, 0)
        return self.define(1, f"icmp {name} {a}, {b.text}", [a, b],
                           lambda x, y: model.compare(name, x, y, n))

    def idiom(self, result, _):
        """A comparison of a remainder, a count of bits or a negation."""
        rng, n = self.rng, self.rng.choice([32, 64])
        factor = self.constant(n, rng.choice([3, 6, 10, 24, number(rng, n)]))
        multiples = [factor.results[0] * k for k in range(-3, 4)]
        a = self.argument(n, rng.choice([None, multiples]))
        kind = rng.choice(["urem", "srem", "ctpop", "sub"])
        name, b = rng.choice(["eq", "ne"]), self.constant(n, 0)
        if kind == "ctpop":
            a = self.define(n, self.call(f"i{n}", f"ctpop.i{n}", [a]), [a],
                            lambda x: model.intrinsic(kind, [x], n))
            name = rng.choice([name, "ult", "ugt"])
            b = self.constant(n, rng.choice([1, 2]))
        elif kind == "sub":
            b = self.binary(kind, b, self.argument(n, multiples))
        else:
            a = self.binary(kind, a, factor)
        return self.resize(
            self.define(1, f"icmp {name} {a}, {b.text}", [a, b],
                        lambda x, y: model.compare(name, x, y, n)), result)

    def joined_bytes(self, result, _):
        rng, n = self.rng, self.rng.choice([32, 64])
        places = list(range(rng.choice([2, 3, 4, n // 8])))
        shuffled = rng.sample(places, len(places))
        places = rng.choice([places, places[::-1], shuffled])
        terms = []
        for place in places:
            byte = self.resize(self.argument(8, packed=True), n, "zext")
            terms.append(self.binary("shl", byte, self.constant(n, 8 * place)))
        while len(terms) > 1:
            rng.shuffle(terms)
            terms.append(self.binary("or", terms.pop(), terms.pop()))
        return self.resize(terms[0], result)

    def arms(self, n, depth):
        a = self.operand(n, depth)
        name, by = self.rng.choice([("add", 1), ("xor", -1), ("sub", 0)])
        if self.rng.random() < 0.5:
            b = self.operand(n, depth)
        else:
            pair = [self.rng.choice([a, self.argument(n)]),
                    self.constant(n, by)]
            b = self.binary(name, *(pair[::-1] if name == "sub" else pair))
        return self.rng.choice([(a, b), (b, a)])

    def select(self, n, depth):
        c, (a, b) = self.expression(1, depth + 1), self.arms(n, depth - 1)
        return self.define(n, f"select {c}, {a}, {b}", [c, a, b],
                           lambda k, x, y: x if k else y)

    def join(self, label, arms, key, choose):
        """Blocks label.0, label.1 ... lead to a phi of `arms`."""
        for i in range(len(arms)):
            self.lines += [f"{label}.{i}:", f"br label %{label}"]
        self.lines.append(f"{label}:")
        inputs = ", ".join(f"[{v.text}, %{label}.{i}]"
                           for i, v in enumerate(arms))
        return self.define(arms[0].n, f"phi i{arms[0].n} {inputs}",
                           [key] + arms, lambda k, *xs: xs[choose(k)])

    def branch(self, n, depth):
        arms = [self.operand(n, 0), self.operand(n, 0)]
        c = self.expression(1, depth + 2)
        label = f"b{len(self.lines)}"
        self.lines.append(f"br {c}, label %{label}.1, label %{label}.0")
        return self.join(label, arms, c, int)

    def switch(self, n, _):
        rng, bits = self.rng, self.rng.choice(self.widths)
        arms = [self.constant(n) for _ in range(rng.choice([2, 3, 4, 12]))]
        cases = {}
        for _ in range(rng.choice([1, 1, 2, 6])):
            start, span = number(rng, bits), rng.choice([1, 6, 20, 64, 200])
            for _ in range(rng.choice([1, 4, 10, 30])):
                x = (start + rng.randrange(span)) % (1 << bits)
                cases[x] = rng.randrange(len(arms))
        covered = rng.random() < 0.2
        near = [x + d for x in cases for d in ([0] if covered else [-1, 0, 1])]
        key = self.argument(bits, near)
        label = f"b{len(self.lines)}"
        listed = " ".join(f"{self.constant(bits, x)}, label %{label}.{arm}"
                          for x, arm in cases.items())
        default = "none" if covered else "0"
        self.lines += [f"switch {key}, label %{label}.{default} [{listed}]",
                       f"{label}.none:", "unreachable"]
        return self.join(label, arms, key, lambda k: cases.get(k, 0))

    def lookup(self, n, depth):
        rng = self.rng
        bits = rng.choice([8, 16, 32, 64, 24, 56])
        scale = rng.choice([1, 2, 4, 8, 12] + [bits // 8] * 5)
        offset = rng.choice([0, 0, 0, 1, -8, 24, -256, 257, 4096, 32768,
                             -40000, 40004])
        index = self.resize(self.expression(rng.choice([8, 32, 64]), depth), 8)
        index = self.resize(self.resize(index, 32), rng.choice([32, 64]))
        if rng.random() < 0.3:
            index = self.constant(64, 0)
        p = f"%p{len(self.lines)}"
        base = rng.choice(["%table", "getelementptr (i8, ptr @table, i64 "
                           f"{TABLE_BYTES // 2})"])
        self.lines += [
            f"{p}.0 = getelementptr [{scale} x i8], ptr {base}, {index}",
            f"{p} = getelementptr i8, ptr {p}.0, i64 {offset}"]

        def read(i):
            at = TABLE_BYTES // 2 + model.signed(i, index.n) * scale + offset
            model.need(0 <= at <= TABLE_BYTES - 8)
            return sum(table_byte(at + k) << 8 * k for k in range(bits // 8))
        text = f"load i{bits}, ptr {p}, align 1"
        return self.resize(self.define(bits, text, [index], read), n)

    def round_trip(self, n, depth):
        v, p = self.expression(n, depth), f"%p{len(self.lines)}"
        self.lines += [f"{p} = alloca i{n}", f"store {v}, ptr {p}"]
        return self.define(n, f"load i{n}, ptr {p}", [v], int)

    def call(self, result, name, args):
        types = ", ".join(f"i{v.n}" for v in args)
        self.declarations.add(f"declare {result} @llvm.{name}({types})")
        return f"call {result} @llvm.{name}({', '.join(map(str, args))})"

    def intrinsic(self, n, depth):
        name = self.rng.choice(
            "abs ctpop ctlz cttz bitreverse bswap fshl fshr smin smax umin "
            "umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat scmp "
            "ucmp clmul".split())
        if (name == "bswap" and n % 16 or name[1:] == "cmp" and n == 1 or
                name == "clmul" and n > 128):
            name = "ctpop"
        args = [self.expression(n, depth)]
        if name in ("abs", "ctlz", "cttz"):
            args.append(self.constant(1, 0))
        elif name[1:] == "shl.sat":
            args.append(self.amount(n, depth))
        elif name not in ("ctpop", "bitreverse", "bswap"):
            args += [self.operand(n, 0) for _ in range(1 + ("fsh" in name))]
        suffix = f".i{n}" * (1 + (name[1:] == "cmp"))
        return self.define(n, self.call(f"i{n}", name + suffix, args), args,
                           lambda *xs: model.intrinsic(name, xs, n))

    def fixed_point(self, n, depth):
        name = self.rng.choice("su") + self.rng.choice(["mul", "div"])
        name += self.rng.choice([".fix", ".fix.sat"])
        args = [self.expression(n, depth), self.operand(n, 0),
                self.constant(32, self.rng.randrange(n))]
        return self.define(n, self.call(f"i{n}", f"{name}.i{n}", args), args,
                           lambda *xs: model.fixed_point(name, *xs, n))

    def overflow(self, n, depth):
        name = self.rng.choice("su") + self.rng.choice(["add", "sub", "mul"])
        bits = self.rng.choice(self.widths) if n == 1 else n
        args = [self.expression(bits, depth), self.operand(bits, depth)]
        pair, p = f"{{i{bits}, i1}}", f"%p{len(self.lines)}"
        self.lines.append(
            f"{p} = " + self.call(pair, f"{name}.with.overflow.i{bits}", args))
        flag = self.define(1, f"extractvalue {pair} {p}, 1", args,
                           lambda x, y: model.overflows(name, x, y, bits))
        if n == 1:
            return flag
        value = self.define(n, f"extractvalue {pair} {p}, 0", args,
                            lambda x, y: model.exact(name, x, y, n))
        return self.binary("xor", value, self.resize(flag, n))


def bytes_constant(name, data):
    text = "".join(f"\\{b:02X}" for b in data)
    return f'@{name} = private constant [{len(data)} x i8] c"{text}"'


def main():
    widths, rng = WIDTHS[sys.argv[1]], random.Random(int(sys.argv[2]))
    cases, declarations = [], set()
    while len(cases) < int(sys.argv[3]):
        f, name = Function(rng, widths), f"f{len(cases)}"
        result = f.expression(rng.choice(widths), rng.choice([1, 2, 2, 3, 4]))
        size = (result.n + 63) // 64 * 8
        result = f.resize(result, 8 * size)
        trials = [t for t in range(TRIALS) if f.alive[t]]
        if not trials:
            continue
        print(f"define void @{name}(ptr %out, ptr %in, ptr %table) {{")
        print("\n".join("  " + line for line in f.lines))
        print(f"  store {result}, ptr %out\n  ret void\n}}")
        print(bytes_constant(f"{name}.data", b"".join(
            f.inputs[t] + result.results[t].to_bytes(size, "little")
            for t in trials)))
        cases.append(f"%case {{ptr @{name}, ptr @{name}.data, i32 "
                     f"{len(f.inputs[0])}, i32 {size}, i32 {len(trials)}}}")
        declarations |= f.declarations
    print("\n".join(sorted(declarations)))
    print(f"@table = external dso_local global [{TABLE_BYTES} x i8], align 16")
    print("%case = type {ptr, ptr, i32, i32, i32}")
    print(f"@cases = constant [{len(cases)} x %case] [{', '.join(cases)}]")
    print(f"@num_cases = constant i32 {len(cases)}")


if __name__ == "__main__":
    main()
