"""Compile time from a parsed module to output bytes, and how it scales."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from . import generated, sources
from .report import table
from .session import Figures, Session
from .toolchain import (O0, O2, RIFFLE, Command, Toolchain, median_seconds,
                        peak_megabytes, run, scratch)

BACKENDS = {RIFFLE: "riffle", O2: "llc-O2", O0: "llc-O0"}


@dataclass
class Input:
    bitcode: Callable[[], Path]
    flags: Command = ()


@dataclass
class Timing:
    instructions: int
    seconds: Figures

    def speedup(self, backend: str) -> float:
        return self.seconds[backend] / self.seconds[RIFFLE]


def time_backends(tools: Toolchain, module: Input,
                  backends: list[str]) -> Timing:
    names = ",".join(BACKENDS[backend] for backend in backends)
    words = run([tools.build / "bin" / "riffle-bench", f"-backends={names}",
                 *module.flags, module.bitcode()]).split()
    return Timing(int(words[0]),
                  {b: float(word) for b, word in zip(backends, words[1:])})


def feature_inputs(tools: Toolchain) -> dict[str, Input]:
    """What the programs and kernels leave out."""
    image = partial(sources.program("stb_image").bitcode, tools)
    sort = partial(sources.program("highway_sort").bitcode, tools)
    return {
        "features/ACLE arithmetic": Input(
            lambda: generated.compile_c(tools, generated.acle_functions())),
        "features/elementwise math": Input(
            lambda: generated.assemble(tools, generated.elementwise_math())),
        "features/stb_image, -g": Input(lambda: image(["-g"])),
        "features/stb_image, line tables": Input(
            lambda: image(["-gline-tables-only"])),
        "features/stb_image, assembly": Input(image, ["-assembly"]),
        "features/highway_sort, assembly": Input(sort, ["-assembly"]),
    }


def all_inputs(tools: Toolchain) -> dict[str, Input]:
    inputs = {p.name: Input(partial(p.bitcode, tools))
              for p in sources.programs()}
    for name in generated.PERMUTE_INPUTS:
        inputs[f"chains/{name}"] = Input(
            partial(generated.permute_input, tools, name))
    inputs.update(feature_inputs(tools))
    for kernel in sources.kernels():
        inputs[kernel.name] = Input(partial(kernel.bitcode, tools),
                                    ["-seconds=0.04"])
    return inputs


def speed_row(name: str, timings: list[Timing]) -> list[str]:
    """The geometric means of some timings."""
    def each(backend: str) -> float:
        return geometric_mean(t.seconds[backend] / t.instructions * 1e6
                              for t in timings)

    return [name, f"{sum(t.instructions for t in timings):,}",
            *(f"{each(backend):.2f}" for backend in BACKENDS),
            *(f"{each(backend) / each(RIFFLE):.1f}x" for backend in (O2, O0))]


def speed(session: Session) -> str:
    results = session.measure(
        "speed", all_inputs(session.tools),
        lambda module: time_backends(session.tools, module, list(BACKENDS)))
    session.compile_seconds = {n: t.seconds for n, t in results.items()}

    def group(*folders: str) -> list[Timing]:
        return [t for n, t in results.items() if n.split("/")[0] in folders]

    for title, timings, goals in [
            ("Programs", group("programs"), {O2: 50, O0: 10}),
            ("Permute chains", group("chains"), {O2: 30, O0: 8}),
            ("ACLE kernels", group("acle", "gemm", "permute"), {O2: 30}),
            ("Vectorised kernels", group("vectorised"), {O2: 30})]:
        for backend, goal in goals.items():
            session.conclude(f"{title}: compile speed over {backend}",
                             [t.speedup(backend) for t in timings],
                             geometric_mean, at_least=goal)
    session.conclude("Any input: least compile speed over llc -O2",
                     [t.speedup(O2) for t in results.values()], min,
                     at_least=20)

    folders = sorted({kernel.group for kernel in sources.kernels()})
    rows = [speed_row(name, [timing]) for name, timing in results.items()
            if session.pattern or name.split("/")[0] not in folders]
    rows += [speed_row(f"{len(group(folder))} {folder} kernels", group(folder))
             for folder in folders if group(folder)]
    return table(["Input", "IR instructions", *(f"{b}, µs" for b in BACKENDS),
                  "Over -O2", "Over -O0"], rows)


def measure_size(tools: Toolchain, lines: generated.Lines) -> Figures:
    module = generated.assemble(tools, lines)
    timing = time_backends(tools, Input(lambda: module, ["-seconds=1"]),
                           [RIFFLE])
    with scratch("riffle.o") as obj:
        command: Command = [*tools.llc_command(RIFFLE), module, "-o", obj]
        return {"compile time": timing.seconds[RIFFLE] * 1e3,
                "process time": median_seconds(command) * 1e3,
                "memory": peak_megabytes(command)}


def scaling(session: Session) -> str:
    def measure(name: str) -> list[Figures]:
        generate, size = generated.SCALING_INPUTS[name]
        return [measure_size(session.tools, generate(n))
                for n in (size // 10, size)]

    results = session.measure(
        "scaling", {f"{size:,} {name}": name for name, (_, size)
                    in generated.SCALING_INPUTS.items()}, measure)
    figures = "compile time", "process time", "memory"
    for figure in figures:
        session.conclude(f"Ten times the input: worst growth in {figure}",
                         [full[figure] / tenth[figure]
                          for tenth, full in results.values()],
                         max, at_most=15)
    return table(
        ["Input", "Compile, ms", "Growth", "Process, ms", "Growth", "Peak, MB",
         "Growth"],
        ([name, *(cell for f in figures for cell in
                  (f"{full[f]:.0f}", f"{full[f] / tenth[f]:.1f}x"))]
         for name, (tenth, full) in results.items()))
