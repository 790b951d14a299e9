"""Compiles every function of a header with riffle-llc and with llc -O2.

It compares the lengths of their code, and links both with harness.c into
FOLDER/run, which compares what they compute.
"""
import argparse
import random
import re
import subprocess
from pathlib import Path

import cases
import combined
import headers


def run(*command):
    return subprocess.run([str(word) for word in command], check=True,
                          text=True, stdout=subprocess.PIPE).stdout


def choose_cases(options):
    functions = [f for f in headers.usable_functions(options.header)
                 if re.search(options.only, f.name)]
    print(f"{len(functions)} functions")
    if options.combined:
        return combined.combined_cases(options.header, functions)
    if not options.variants:
        return [cases.plain_case(f) for f in functions]
    rng = random.Random(options.seed)
    return [cases.varied_case(rng.choice(functions), number, rng)
            for number in range(options.variants)]


def write_modules(options, folder, chosen):
    (folder / "test.c").write_text(
        headers.INCLUDES[options.header] + "".join(c.source() for c in chosen))
    run(*headers.clang(options.header), "-O2", "-w", "-S", "-emit-llvm",
        *(["-Xclang", "-disable-llvm-passes"] if options.passes else []),
        folder / "test.c", "-o", folder / "test.ll")
    text = (run("opt", "-S", "-passes=" + options.passes, folder / "test.ll")
            if options.passes else (folder / "test.ll").read_text())
    features = re.search(r'"target-features"="[^"]*"', text)[0]
    ours, theirs = [text], [text]
    for case in chosen:
        ir = case.ir.replace("NAME", case.name).replace("FEATURES", features)
        ours.append(ir)
        theirs.append(ir.replace(*case.for_llc))
    (folder / "test.ll").write_text("".join(ours))
    (folder / "reference.ll").write_text(
        "".join(theirs).replace("@test_", "@reference_"))


def build_reference(options, folder):
    """Leaves test.ll, and all that does not depend on Riffle."""
    chosen = choose_cases(options)
    write_modules(options, folder, chosen)
    run("llc", "-O2", "-filetype=obj", folder / "reference.ll")
    (folder / "cases.inc").write_text(
        "".join(f"void reference_{c.name}(void), test_{c.name}(void);\n"
                for c in chosen)
        + "static const struct Case Cases[] = {\n"
        + "".join(map(cases.describe, chosen)) + "};\n")
    run(*headers.clang("sve"), "-O1", "-c", "-I", folder,
        Path(__file__).with_name("harness.c"), "-o", folder / "harness.o")


def lengths(path):
    symbols = run("llvm-nm", "-S", "--extern-only", "--defined-only", path)
    return {name.split("_", 1)[1]: int(size, 16) // 4
            for _, size, _, name in map(str.split, symbols.splitlines())}


def compare_lengths(options, folder):
    ours, theirs = lengths(folder / "test.o"), lengths(folder / "reference.o")
    longer = [name for name in ours if ours[name] > theirs[name]]
    (folder / "longer.txt").write_text(
        "".join(f"{name} {ours[name]} {theirs[name]}\n" for name in longer))
    total, limit = sum(ours.values()), sum(theirs.values())
    print(f"{total} instructions, and {limit} from llc; "
          f"{len(longer)} of {len(ours)} functions are longer")
    if total > limit * options.max_ratio:
        raise SystemExit(f"too long in total; see {folder}/longer.txt")
    if len(longer) > len(ours) * options.max_longer:
        raise SystemExit(f"too many are longer; see {folder}/longer.txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", choices=headers.MARCH)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX")
    parser.add_argument("--variants", type=int, metavar="COUNT",
                        help="vary constants and registers in random calls")
    parser.add_argument("--combined", action="store_true",
                        help="take the cases of combined.py")
    parser.add_argument("--passes", help="run these, not all of clang -O2's")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reuse", action="store_true",
                        help="keep the folder's functions and llc's code")
    parser.add_argument("--max-ratio", type=float, default=1.0)
    parser.add_argument("--max-longer", type=float, default=0.01)
    options = parser.parse_args()
    folder = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    if not options.reuse:
        build_reference(options, folder)
    # Through the assembler, which refuses a wrong movprfx or immediate.
    run("riffle-llc", "-O2", "-verify-each", folder / "test.ll",
        "-o", folder / "test.s")
    run(*headers.clang(options.header), "-c", folder / "test.s",
        "-o", folder / "test.o")
    run(*headers.clang("sve"), "-fuse-ld=lld", "-static", "-o", folder / "run",
        *(folder / f"{name}.o" for name in ("harness", "test", "reference")))
    compare_lengths(options, folder)


if __name__ == "__main__":
    main()
