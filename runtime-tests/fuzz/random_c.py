"""Checks the checksums of random C programs.

Csmith's programs are compared with llc's code; those that run long are set
aside, as Csmith does not promise that they end. The programs of loops.py are
compared with unoptimised code, as llc gets a few of them wrong. The seed picks
the optimisation level and the architecture.
"""
import tempfile
from pathlib import Path

import loops
from sweep import (CLANG, LINK, QEMU, Fault, Findings, argument_parser, riffle,
                   run)

BATCH = 50
INPUTS = Path(__file__).resolve().parent / "Inputs"
ARCHITECTURES = ["armv8-a", "armv9-a", "armv8.2-a", "armv8.4-a+sve"]
OBJECT = ["-filetype=obj", "-relocation-model=pic"]
REFERENCE_MILLISECONDS, RIFFLE_MILLISECONDS = 100, 2000


def level(seed):
    return f"-O{seed % 4}"


def compile_c(seed, source, flags, output):
    run([*CLANG, *flags, "-w", f"-I{INPUTS}", "-I/usr/include/csmith",
         f"-Dmain=main{seed}", "-c", "-xc", "-", "-o", output], source)


def make_csmith(seed, bitcode, reference):
    # Csmith leaves a file in its working folder.
    source = run(["csmith", "--seed", str(seed), "--concise", "--no-argc",
                  "--max-funcs", "4", "--max-array-dim", "2"],
                 cwd=reference.parent)
    target = f"-march={ARCHITECTURES[seed // 4 % 4]}"
    compile_c(seed, source, [level(seed), target, "-emit-llvm"], bitcode)
    # The optimiser turns some endless loops into `unreachable`.
    run(["llc-22", level(seed), *OBJECT, "-trap-unreachable", bitcode, "-o",
         reference])


def make_loops(seed, bitcode, reference):
    source = loops.program(seed).encode()
    compile_c(seed, source, [*loops.flags(seed), "-emit-llvm"], bitcode)
    compile_c(seed, source, [*loops.flags(seed), "-O0"], reference)


def checksums(seeds, milliseconds, folder):
    """Links and runs the objects SEED.o in `folder`."""
    names = [f"main{seed}" for seed in seeds]
    table = "".join(f"int {name}(void);" for name in names)
    table += f"int (*const programs[])(void) = {{{', '.join([*names, '0'])}}};"
    run([*LINK, *(f"{seed}.o" for seed in seeds), INPUTS / "random_c.c", "-xc",
         "-", "-o", "batch"], table.encode(), cwd=folder)
    output = run([*QEMU, folder / "batch", str(milliseconds)])
    return dict(zip(seeds, output.decode().split(), strict=True))


def references(args, seeds, folder):
    """The right checksums of the programs that end."""
    cache, make = args.cache, make_loops if args.loops else make_csmith
    new = [seed for seed in seeds if not (cache / f"{seed}.sum").exists()]
    for seed in new:
        make(seed, cache / f"{seed}.bc", folder / f"{seed}.o")
    if new:
        sums = checksums(new, REFERENCE_MILLISECONDS, folder)
        for seed, text in sums.items():
            (cache / f"{seed}.sum").write_text(text)
    sums = {seed: (cache / f"{seed}.sum").read_text() for seed in seeds}
    return {seed: text for seed, text in sums.items() if "signal" not in text}


def check(args, seeds, folder, findings):
    """Returns the number of programs that were compared."""
    def fail(seed, message):
        text = run(["llvm-dis-22", args.cache / f"{seed}.bc", "-o", "-"])
        findings.add(f"{args.cache.name}{seed}.ll", text.decode(),
                     f"{level(seed)}: {message}")

    expected, compiled = references(args, seeds, folder), []
    for seed in expected:
        try:
            run([*riffle(args), level(seed), *OBJECT,
                 args.cache / f"{seed}.bc", "-o", folder / f"{seed}.o"])
            compiled.append(seed)
        except Fault as fault:
            fail(seed, fault)
    for seed, text in checksums(compiled, RIFFLE_MILLISECONDS, folder).items():
        if text != expected[seed]:
            fail(seed, f"got {text}, not {expected[seed]}")
    return len(expected)


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--loops", action="store_true",
                        help="generate loops for the vectoriser")
    parser.add_argument("--cache", type=Path, metavar="DIR",
                        help="keeps bitcode and checksums between runs")
    args = parser.parse_args()
    findings, end = Findings(args), args.seed + args.count
    with tempfile.TemporaryDirectory() as folder:
        args.cache = Path(args.cache or folder,
                          "loops" if args.loops else "csmith")
        args.cache.mkdir(parents=True, exist_ok=True)
        compared = sum(check(args, range(first, min(end, first + BATCH)),
                             Path(folder), findings)
                       for first in range(args.seed, end, BATCH))
    findings.finish(f"{compared} of {args.count} programs compared")


if __name__ == "__main__":
    main()
