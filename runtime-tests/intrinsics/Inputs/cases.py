"""Wraps an intrinsic in a function, and describes that to harness.c."""
import re
from dataclasses import dataclass, field

from headers import Function

ACTIVE_ONLY, CONTIGUOUS, FIRST_FAULT, STORES = 1, 2, 4, 8
SIZE_LETTERS = {"b": 1, "h": 2, "w": 4, "d": 8}
CONSTANTS = {
    "i": [0, 1, 2, 3, 7, 8, 15, 16, 31, 63, 127, 128, 255, 256, 0xff00, -1, -3,
          -16, -17, -128],
    "f": [0.0, 0.5, 1.0, 2.0, -1.0, 3.25],
}


@dataclass
class Type:
    bank: str       # x, z or p; "" for void
    kind: str = ""  # harness.c's letter
    size: int = 1   # of an element, in bytes
    width: int = 0  # of a register, in bytes; 0 if scalable
    count: int = 1  # of registers


def parse_type(name):
    if "*" in name:
        return Type("x", "m")
    if name == "void":
        return Type("", count=0)
    if name == "_Bool":
        return Type("x", "y", 1, 1)
    if found := re.fullmatch(r"svbool(?:x(\d))?_t", name):
        return Type("p", "p", count=int(found[1] or 1))
    sve, family, bits, *rest = re.fullmatch(
        r"(sv)?([a-z]+)(\d+)(?:x(\d+))?(?:x(\d))?_t", name).groups()
    kind = {"float": "f", "bfloat": "b"}.get(family, "i")
    size = int(bits) // 8
    if sve:
        return Type("z", kind, size, 0, int(rest[0] or 1))
    if rest[0] or "float" in family:
        return Type("z", kind, size, size * int(rest[0] or 1),
                    int(rest[1] or 1))
    return Type("x", "x", min(size, 8), min(size, 8), (size + 7) // 8)


@dataclass
class Case:
    name: str
    function: Function
    # Arguments that are not the wrapper's parameters, by position.
    fixed: dict
    # The positions of the others, in the wrapper's order.
    order: list = field(default_factory=list)
    # How many of the parameters the call takes, if not all, and the expression
    # that it stands in.
    arity: int = None
    around: str = "{}"
    # The whole wrapper in LLVM IR, if C cannot say it.
    ir: str = ""
    # What to replace in it where llc cannot be trusted with the same.
    for_llc: tuple = ("", "")

    def source(self):
        if self.ir:
            return ""
        f = self.function
        params = ", ".join(f"{f.params[i]} a{i}" for i in self.order)
        args = ", ".join(str(self.fixed.get(i, f"a{i}"))
                         for i in range(self.arity or len(f.params)))
        call = self.around.format(f"{f.name}({args})")
        return (f"{f.result} test_{self.name}({params or 'void'}) "
                f"{{ return {call}; }}\n")


def plain_case(f):
    fixed = {i: values[-1] for i, values in f.immediates.items()}
    return Case(f.name, f, fixed,
                [i for i in range(len(f.params)) if i not in fixed])


def accesses_memory(f):
    return re.match(r"(sv|v)(ld|st[1-4n]|prf|str)", f.name)


def varied_case(f, number, rng):
    """Other immediates, constant operands and registers than plain_case's."""
    case = plain_case(f)
    case.name += f"_{number}"
    case.fixed = {i: rng.choice(v) for i, v in f.immediates.items()}
    for i in case.order:
        t = parse_type(f.params[i])
        scalar = f.params[i].count("x") == 0 and t.width == t.size
        if i == 0 and f.params[0] == "svbool_t" and rng.random() < 0.4:
            case.fixed[i] = "svptrue_b8()"
        elif scalar and accesses_memory(f) and t.kind == "x":
            case.fixed[i] = rng.choice([-8, -6, -1, 0, 1, 2, 3, 4, 6, 7])
        elif scalar and t.kind in "xf" and rng.random() < 0.7:
            case.fixed[i] = rng.choice(CONSTANTS[t.kind.replace("x", "i")])
    # A 128-bit integer must start in an even register.
    if "poly128_t" not in f.params:
        rng.shuffle(case.order)
    return case


def argument_letters(case, index):
    f = case.function
    t = parse_type(f.params[index])
    if index == 0 and f.params[0] == "svbool_t":
        return "t1" if case.fixed.get(0) == "svptrue_b8()" else "g1"
    if accesses_memory(f) and t.kind == "x" and f.name.startswith("sv"):
        return "n1"
    if found := re.search(r"_([su])\d\d(base|offset|index)", f.name):
        is_base = found[2] == "base"
        if accesses_memory(f) and index == (1 if is_base else 2):
            return ("a" if is_base else found[1]) + str(t.size)
    return f"{t.kind}{t.size}" * t.count


def memory_shape(f, data):
    """The bytes in memory for each lane, and the scale of offsets."""
    found = re.match(r"sv(?:ld|st|prf)(?:nt|ff|nf)?\d?[su]?([bhwd])_", f.name)
    size = SIZE_LETTERS[found[1]] if found else data.size
    return size * data.count, size if "index" in f.name else 1


def traits(case):
    name = case.function.name
    bits = ACTIVE_ONLY * (name.endswith("_x") and "svsel" not in case.around)
    if re.match("sv(ld|st)", name) and len(case.fixed) == 0 and not re.search(
            "gather|scatter|ld1r", name):
        bits |= CONTIGUOUS
    if re.match("svld[fn]f", name):
        bits |= FIRST_FAULT
    if re.match(r"s?vst([1-4n]|rq)", name):
        bits |= STORES
    return bits


def describe(case):
    """The initializer of a struct Case."""
    f = case.function
    result = parse_type(f.result)
    types = [result] + [parse_type(f.params[i]) for i in case.order]
    vectors = [parse_type(t) for t in [f.result] + f.params
               if t.startswith("sv") and "bool" not in t]
    lane = max((t.size for t in vectors), default=1)
    if f.name.endswith("_x") and "wide" in f.name:
        lane = result.size
    data = result if result.bank or not vectors else vectors[-1]
    memory, scale = memory_shape(f, data)
    # Which of two NaNs comes out depends on the order of the operands, which a
    # compiler may choose unless the instruction is spelled out.
    chooses = types[0].kind == "f" and result.size > 1 and re.match(
        r"s?v(add|sub|mul|div|abd|m[ai][xn]|n?m[ls][asb]|n?mad|fm[as])",
        f.name) and ("svptrue_b8()" in case.fixed.values()
                     or not f.name.endswith("_m"))
    fields = [
        f'"{case.name}"', f"reference_{case.name}", f"test_{case.name}",
        '"' + "".join(argument_letters(case, i) for i in case.order) + '"',
        f"'{result.bank or ' '}'", 0 if "undef" in f.name else result.count,
        result.width, result.size if chooses else 0, lane, memory, scale,
        traits(case)]
    return "{" + ", ".join(map(str, fields)) + "},\n"
