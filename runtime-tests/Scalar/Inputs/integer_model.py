"""LLVM's integer operations on Python's integers, from the language reference.

Operands and results are unsigned; `n` is the width.
"""


class Undefined(Exception):
    """The operation gives poison, or has undefined behaviour."""


def need(condition):
    if not condition:
        raise Undefined


def signed(x, n):
    return x - (x >> (n - 1) << n)


def bounds(sign, n):
    return (-(1 << n - 1), (1 << n - 1) - 1) if sign == "s" else (0, 2**n - 1)


def read(sign, x, n):
    return signed(x, n) if sign == "s" else x


def clamp(sign, x, n):
    low, high = bounds(sign, n)
    return min(max(x, low), high)


def binary(name, a, b, n):
    if name[1:] in ("div", "rem"):
        a, b = read(name[0], a, n), read(name[0], b, n)
        need(b != 0)
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        need(quotient == clamp(name[0], quotient, n))
        return quotient if name[1:] == "div" else a - quotient * b
    if name.endswith(" exact"):
        result = binary(name.split()[0], a, b, n)
        need(binary(name[0] + "rem", a, b, n) == 0)
        return result
    if name in ("shl", "lshr", "ashr"):
        need(b < n)
        if name == "shl":
            return a << b
        return (signed(a, n) if name == "ashr" else a) >> b
    if name == "or disjoint":
        need(a & b == 0)
        return a | b
    return {"add": a + b, "sub": a - b, "mul": a * b,
            "and": a & b, "or": a | b, "xor": a ^ b}[name]


def compare(name, a, b, n):
    if name in ("eq", "ne"):
        return (a == b) == (name == "eq")
    a, b = read(name[0], a, n), read(name[0], b, n)
    return {"lt": a < b, "le": a <= b, "gt": a > b, "ge": a >= b}[name[1:]]


def exact(name, a, b, n):
    """sadd, umul and so on, without wrapping."""
    if name[1:] == "shl":
        need(b < n)
        return read(name[0], a, n) << b
    return binary(name[1:], read(name[0], a, n), read(name[0], b, n), n)


def overflows(name, a, b, n):
    return exact(name, a, b, n) != clamp(name[0], exact(name, a, b, n), n)


def fixed_point(name, a, b, scale, n):
    a, b = read(name[0], a, n), read(name[0], b, n)
    need(name[1:4] == "mul" or b != 0)
    result = a * b >> scale if name[1:4] == "mul" else (a << scale) // b
    need(name.endswith("sat") or result == clamp(name[0], result, n))
    return clamp(name[0], result, n)


def intrinsic(name, args, n):
    a, b, c = (list(args) + [0, 0])[:3]
    digits = format(a, f"0{n}b")
    if name.endswith(".sat"):
        return clamp(name[0], exact(name[:4], a, b, n), n)
    if name[1:] in ("min", "max", "cmp"):
        a, b = read(name[0], a, n), read(name[0], b, n)
        return {"min": min(a, b), "max": max(a, b),
                "cmp": (a > b) - (a < b)}[name[1:]]
    if name == "bswap":
        return int.from_bytes(a.to_bytes(n // 8, "little"), "big")
    if name == "clmul":
        result = 0
        for i in range(n):
            result ^= (a << i) * (b >> i & 1)
        return result
    return {"abs": abs(signed(a, n)),
            "ctpop": digits.count("1"),
            "ctlz": n - len(digits.lstrip("0")),
            "cttz": n - len(digits.rstrip("0")),
            "bitreverse": int(digits[::-1], 2),
            "fshl": (a << n | b) << c % n >> n,
            "fshr": (a << n | b) >> c % n}[name]
