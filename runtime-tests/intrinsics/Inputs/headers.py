"""Lists the functions of arm_sve.h or arm_neon.h that a target can call.

The headers give the signatures. Which arguments are immediates, what values
they take and which functions need other features, clang's errors tell.
"""
import re
import subprocess
from dataclasses import dataclass, field

MARCH = {
    "sve": "armv8.6-a+sve2+bf16+i8mm+f32mm+f64mm"
           "+sve2-bitperm+sve2-aes+sve2-sha3+sve2-sm4",
    "sve1": "armv8.2-a+sve",
    "sve2p1": "armv9.4-a+sve2p1+sve-b16b16",
    "neon": "armv8.6-a+fp16+fp16fml+aes+sha2+sha3+sm4",
}
INCLUDES = dict.fromkeys(MARCH, "#include <arm_sve.h>\n") | {
    "neon": "#include <arm_neon.h>\n#include <arm_fp16.h>\n"}
# Added to an immediate's position, to make clang state its range.
TOO_LARGE = 1000
LINES = 20


@dataclass
class Function:
    name: str
    result: str
    params: list
    # The values that each immediate may have, by its position.
    immediates: dict = field(default_factory=dict)


def clang(header):
    return ["clang", "--target=aarch64-linux-gnu", "-march=" + MARCH[header]]


def declared_functions(text):
    """Those that are declared, or defined inline."""
    pattern = r"^static __inline__ (.*)\)\)\s+(\w+) (\w+)\((.*)\)(?:;| \{)$"
    for attributes, result, name, params in re.findall(pattern, text, re.M):
        if "overloadable" not in attributes and not name.startswith("_"):
            types = [re.sub(r" ?__p\w+$", "", p) for p in params.split(", ")]
            yield Function(name, result,
                           [t for t in types if t not in ("", "void")])


def macro_functions(text):
    """Neon's macros copy each argument but pointers and immediates."""
    pattern = r"^#define (v\w+)\((.*?)\) __extension__ (.*)$"
    for name, params, body in re.findall(pattern, text, re.M):
        result = re.search(r"(\w+) __ret\w*;", body)
        types = []
        for param in params.split(","):
            copy = re.search(rf"(\w+) __\w+ = {param};", body)
            types.append(copy[1] if copy else "int" if types else "void *")
        yield Function(name, result[1] if result else "void", types,
                       {i: [TOO_LARGE + i]
                        for i, t in enumerate(types) if t == "int"})


def probe_source(header, functions):
    """Function n starts on line n * LINES, with an argument to a line."""
    def pad(text, count=LINES):
        return text + "\n" * (count - text.count("\n"))

    lines = [pad(INCLUDES[header], LINES - 1)]
    for number, f in enumerate(functions, 1):
        params = ", ".join(f"{t} a{i}" for i, t in enumerate(f.params))
        args = ",\n".join(
            str(f.immediates[i][-1]) if i in f.immediates else f"a{i}"
            for i in range(len(f.params)))
        lines.append(pad(f"static {f.result} f{number}({params}) "
                         f"{{ return {f.name}(\n{args}); }}"))
    # Static functions are compiled last, so one error does not hide the rest.
    names = ", ".join(f"f{n + 1}" for n in range(len(functions)))
    return "".join(lines) + f"void *all[] = {{{names}}};\n"


def learn(f, position, message):
    """Notes what an error says of f. False if f cannot be called at all."""
    numbers = [int(n) for n in re.findall(r"(?<!\w)-?\d+", message)]
    if "must be a constant" in message and position not in f.immediates:
        f.immediates[position] = [TOO_LARGE + position]
    elif "outside the valid range" in message and numbers[0] >= TOO_LARGE:
        given, low, high = numbers
        f.immediates[given - TOO_LARGE] = range(low, high + 1)
    elif "argument should be the value" in message:
        f.immediates[position] = numbers
    elif re.search("target feature|streaming function", message):
        return False
    else:
        raise SystemExit(f"{f.name}: {message}")
    return True


def probe(header, functions):
    """Compiles the functions; gives those with errors, and the unusable."""
    errors = subprocess.run(
        clang(header) + ["-xc", "-", "-Xclang", "-emit-llvm-only", "-S", "-o-",
                         "-w", "-ferror-limit=0", "-fno-caret-diagnostics",
                         "-fdiagnostics-print-source-range-info"],
        input=probe_source(header, functions), text=True,
        capture_output=True).stderr
    faulty, unusable = {}, set()
    pattern = r"^<stdin>:(\d+):\d+:(?:\{(\d+)\S*)? error: (.*)"
    for line, argument, message in re.findall(pattern, errors, re.M):
        f = functions[int(line) // LINES - 1]
        if f.name not in faulty:
            faulty[f.name] = f
            position = int(argument or 0) % LINES - 1
            if not learn(f, position, message):
                unusable.add(f.name)
    if errors and not faulty:
        raise SystemExit(errors[:2000])
    return [f for f in faulty.values() if f.name not in unusable], unusable


def usable_functions(header):
    text = subprocess.run(
        clang(header) + ["-xc", "-", "-E", "-dD", "-P"], check=True, text=True,
        input=INCLUDES[header], stdout=subprocess.PIPE).stdout
    functions = [*declared_functions(text), *macro_functions(text)]
    # Missing features show only once no immediate is wrong.
    while True:
        pending, unusable = probe(header, functions)
        if not pending and not unusable:
            return sorted(functions, key=lambda f: f.name)
        while pending:
            pending, more = probe(header, pending)
            unusable |= more
        functions = [f for f in functions if f.name not in unusable]
