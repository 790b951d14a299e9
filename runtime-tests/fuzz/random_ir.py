"""Compiles seeded random IR, and checks its results against a scalar model."""
import random
import signal
import struct
import tempfile
from pathlib import Path

from generator import Program
from memory import DATA_BYTES, DATA_POINTER
from sweep import (CLANG, LINK, QEMU, Fault, Findings, argument_parser, riffle,
                   run)

BATCH = 100
HEADER = 'target triple = "aarch64-linux-gnu"\ndeclare void @clobber()\n'


def initial_data():
    """Random bytes, with runs of the extreme ones."""
    rng, data = random.Random(0), b""
    while len(data) < DATA_BYTES:
        size = rng.choice([1, 1, 2, 3, 7])
        data += (rng.randbytes(2 * size) if rng.random() < 0.6 else
                 bytes([rng.choice(b"\0\0\0\1\x7f\x80\xff\xff")]) * size)
    return data[:DATA_BYTES]


def describe(program, actual, expected):
    """Names the first stored value that differs."""
    for start, ty, value, function in program.slots:
        size = ty.bits // 8
        for lane in range(ty.lanes(program.vscales[-1])):
            at = DATA_BYTES + start + lane * size
            got, want = (m[at:at + size][::-1] for m in (actual, expected))
            if got != want:
                return (f"lane {lane} is 0x{got.hex()}, not 0x{want.hex()}, "
                        f"in @{function.name}: {value.text}")
    at = next(i for i, (a, b) in enumerate(zip(actual, expected)) if a != b)
    return f"memory differs at data + {at - DATA_POINTER}"


class Sweep:
    def __init__(self, args, folder):
        self.args, self.findings = args, Findings(args)
        self.data, self.runs = initial_data(), 0
        self.object, self.driver, self.executable = (
            folder / name for name in ("cases.o", "driver.o", "cases"))
        run([*CLANG, "-O1", "-c", f"-DDATA_BYTES={DATA_BYTES}",
             f"-DDATA_POINTER={DATA_POINTER}", "-o", self.driver,
             Path(__file__).parent / "Inputs" / "random_ir.c"])

    def fail(self, program, level, message):
        self.findings.add(f"{program.name}.ll", HEADER + program.text(),
                          f"{program.label}{level}: {message}")

    def compile(self, programs, level):
        entries = ", ".join(f"ptr @{p.name}" for p in programs)
        text = (HEADER + "".join(p.text() for p in programs) +
                f"@cases = constant [{len(programs)} x ptr] [{entries}]\n")
        module = text.encode()
        if self.args.passes:
            module = run(["opt-22", f"-passes={self.args.passes}"], module)
        compiler = ["llc-22"] if self.args.llc else riffle(self.args)
        run([*compiler, level, *self.args.flag, "-filetype=obj", "-o",
             self.object], module, timeout=20 + len(programs))

    def compile_or_sift(self, programs, level):
        """Compiles those programs that compile, and returns them."""
        try:
            self.compile(programs, level)
            return programs
        except Fault:
            good = []
        for program in programs:
            try:
                self.compile([program], level)
                good.append(program)
            except Fault as fault:
                self.fail(program, level, fault)
        self.compile(good, level)
        return good

    def check(self, programs, level):
        """Runs each program at its shortest vector length and one other."""
        runs = [(i, p, vscale) for i, p in enumerate(programs) for vscale in
                sorted({p.vscales[0], random.Random(p.name).choice(
                    p.vscales[1:] if "sve" in p.features and p.vscales[1:]
                    else p.vscales[:1])})]
        # A call of a missing routine then crashes its own program alone.
        run([*LINK, "-Wl,--unresolved-symbols=ignore-all", self.driver,
             self.object, "-lm", "-o", self.executable])
        requests = b"".join(struct.pack("<3I", i, v, DATA_BYTES + p.out_bytes)
                            for i, p, v in runs)
        output = run([*QEMU, self.executable], self.data + requests)
        at, failed = 0, None
        for _, program, vscale in runs:
            expected = program.expected(vscale, self.data)
            status, actual = output[at], output[at + 1:at + 1 + len(expected)]
            at += 1 + len(expected)
            self.runs += 1
            if (status or actual != expected) and program is not failed:
                failed = program
                self.fail(program, level, f"at {128 * vscale} bits, " + (
                    signal.Signals(status).name if status else
                    describe(program, actual, expected)))


def sweep_parser(description):
    parser = argument_parser(description)
    parser.add_argument("--llc", action="store_true",
                        help="test llc instead, as a check of the model")
    parser.add_argument("--passes", help="for opt to run first: instcombine")
    parser.add_argument("--flag", action="append", default=[],
                        help="for the compiler: --flag=-disable-pass=NAME")
    return parser


def main():
    parser = sweep_parser(__doc__)
    parser.add_argument("--compile-only", action="store_true")
    parser.add_argument("--trace", action="store_true",
                        help="check every value, to find the first wrong one")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sweep, end = Sweep(args, Path(folder)), args.seed + args.count
        for batch in range(args.seed // BATCH, (end - 1) // BATCH + 1):
            seeds = range(max(args.seed, batch * BATCH),
                          min(end, (batch + 1) * BATCH))
            level = "-O0" if batch % 5 == 1 else "-O2"
            programs = sweep.compile_or_sift(
                [Program(seed, args.trace) for seed in seeds], level)
            if programs and not args.compile_only:
                sweep.check(programs, level)
    sweep.findings.finish(f"{args.count} programs, {sweep.runs} runs")


if __name__ == "__main__":
    main()
