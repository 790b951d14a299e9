#!/usr/bin/env python3
"""Measures riffle-mlir beside stock MLIR. docs/complex.md has the method."""

import argparse
import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from suite import report
from suite.execution import profile
from suite.toolchain import (BENCHMARKS, CLANG, OBJECT, Command, Failure,
                             Toolchain, median_seconds, run, scratch)

INPUTS = BENCHMARKS.parent / "runtime-tests" / "complex" / "Inputs"
TYPES = ("f32", "f64")
ELEMENTS = 4096
BITS = 512
SVE = ["-mattr=+sve2"]
SLEEF = ["-vector-library=sleefgnuabi"]
SYSROOT = ["-L", "/usr/aarch64-linux-gnu"]
STOCK_PASSES = ["--convert-complex-to-standard", "--canonicalize", "--cse",
                "--convert-scf-to-cf", "--convert-to-llvm",
                "--reconcile-unrealized-casts"]
# By default LLVM finds few of these loops worth vectorising. Each kernel is
# compared with the best of these settings of opt.
FORCED = ["-scalable-vectorization=preferred", "-force-vector-interleave=2"]
STOCK_TUNINGS: list[list[str]] = [[], [*FORCED, "-force-vector-width=4"],
                                  [*FORCED, "-force-vector-width=2"]]


@dataclass
class Bench:
    tools: Toolchain

    def source(self) -> Path:
        script = INPUTS / "kernels.py"
        return self.tools.cached(
            "kernels.mlir", [script],
            lambda path: path.write_text(run([sys.executable, script])))

    def stock_command(self, tuning: list[str]) -> Command:
        """The pipeline, as a command that takes `-o FILE`."""
        stages = [["mlir-opt-22", str(self.source()), *STOCK_PASSES],
                  ["mlir-translate-22", "--mlir-to-llvmir"],
                  ["opt-22", "-O3", "-mtriple=aarch64-linux-gnu", *SVE,
                   *SLEEF, *tuning],
                  ["llc-22", "-O2", *SVE, *SLEEF, *OBJECT]]
        script = " | ".join(map(shlex.join, stages)) + ' "$@"'
        return ["bash", "-o", "pipefail", "-c", script, "stock"]

    def riffle_command(self, flags: list[str]) -> Command:
        return [self.tools.build / "bin" / "riffle-mlir", self.source(), *SVE,
                *flags, *OBJECT]

    def link(self, compiler: Command, driver: Path) -> Path:
        libraries = self.tools.build / "arm64/usr/lib/aarch64-linux-gnu"
        return self.tools.output("complex", [
            *CLANG, "-O1", "-fuse-ld=lld", "-rdynamic", "-Wl,-z,now", driver,
            f"-I{INPUTS}", self.tools.output("kernels.o", compiler),
            f"-L{libraries}", f"-Wl,-rpath,{libraries}",
            "-l:libsleefgnuabi.so.3", "-lm"])

    def kernels(self) -> list[str]:
        return re.findall(r"func @(\w+)", self.source().read_text())

    def counts(self, compiler: Command) -> dict[str, float]:
        """The instructions executed for each element."""
        program = self.link(compiler, BENCHMARKS / "complex.c")
        _, profiles = profile(
            self.tools, [*SYSROOT, program, str(ELEMENTS), *self.kernels()],
            BITS)
        return {name: counted.total() / ELEMENTS
                for name, counted in zip(self.kernels(), profiles[1::2])}

    def errors(self, compiler: Command, samples: int) -> dict[str, str]:
        """The largest error, and how many special values are wrong."""
        oracle = self.tools.output(
            "oracle", ["clang-22", "-O1", INPUTS / "oracle.c", "-lm"])
        program = self.link(compiler, INPUTS / "apply.c")
        # The judge's status 1 only says that it found errors.
        script = (f'"$1" ask {samples} 1 | qemu-aarch64 {shlex.join(SYSROOT)}'
                  f' "$2" | "$1" judge {samples} 1 || [ $? = 1 ]')
        lines = run(["sh", "-c", script, "judge", oracle, program])
        return {name: error + (f" ({wrong})" if int(wrong) else "")
                for name, error, wrong in map(str.split, lines.splitlines())}

    def operations(self) -> list[str]:
        return sorted({name.split("_")[0] for name in self.kernels()})


def accuracy(bench: Bench, samples: int) -> str:
    columns = {
        "libm": bench.errors(bench.riffle_command([]), samples),
        "SLEEF": bench.errors(bench.riffle_command(SLEEF), samples),
        "stock": bench.errors(bench.stock_command([]), samples)}
    return report.table(
        ["Operation", *(f"{t} {name}" for t in TYPES for name in columns)],
        ([op, *(c[f"{op}_{t}"] for t in TYPES for c in columns.values())]
         for op in bench.operations()))


def instructions(bench: Bench) -> str:
    stock = [bench.counts(bench.stock_command(t)) for t in STOCK_TUNINGS]
    ours = bench.counts(bench.riffle_command(SLEEF))
    best = {name: min(counts[name] for counts in stock) for name in ours}
    columns = {"stock": stock[0], "best": best, "Riffle": ours,
               "ratio": {name: ours[name] / best[name] for name in ours}}

    def row(title: str, ops: list[str]) -> list[str]:
        return [title, *(f"{geometric_mean(c[f'{op}_{t}'] for op in ops):.2f}"
                         for t in TYPES for c in columns.values())]

    return report.table(
        ["Operation", *(f"{t} {name}" for t in TYPES for name in columns)],
        [*(row(op, [op]) for op in bench.operations()),
         row("Geometric mean", bench.operations())])


def compile_time(bench: Bench) -> str:
    commands = {"riffle-mlir": bench.riffle_command(SLEEF),
                "Stock": bench.stock_command([]),
                "Stock, vectorisation forced":
                    bench.stock_command(STOCK_TUNINGS[1])}
    with scratch("kernels.o") as obj:
        return report.table(
            ["Pipeline", "CPU seconds"],
            [[name, f"{median_seconds([*command, '-o', obj]):.2f}"]
             for name, command in commands.items()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE",
                        help="accuracy, instructions or time (default: all)")
    parser.add_argument("--samples", type=int, default=100_000,
                        help="random inputs for each kernel's accuracy")
    parser.add_argument("--build", type=Path, metavar="DIR",
                        default=BENCHMARKS.parent / "build")
    parser.add_argument("--update-docs", action="store_true",
                        help="write the tables into docs/complex.md")
    args = parser.parse_args()
    build = args.build.resolve()
    bench = Bench(Toolchain(build, build / "benchmarks" / "cache"))
    makers: dict[str, Callable[[], str]] = {
        "accuracy": lambda: accuracy(bench, args.samples),
        "instructions": lambda: instructions(bench),
        "time": lambda: compile_time(bench)}
    if unknown := set(args.tables) - makers.keys():
        parser.error(f"there is no table named {min(unknown)}")
    try:
        tables = {name: makers[name]() for name in args.tables or makers}
    except (Failure, FileNotFoundError) as failure:
        sys.exit(f"{failure}\nscripts/test builds and fetches what is needed.")
    print("\n".join(tables.values()), end="")
    if args.update_docs:
        report.update_page(BENCHMARKS.parent / "docs/complex.md", tables)


if __name__ == "__main__":
    main()
