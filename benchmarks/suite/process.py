"""Whole processes: riffle-llc, and the plugin inside llc and clang."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from . import generated, sources
from .report import table
from .session import Figures, Session
from .sources import Source
from .toolchain import (CLANG, O0, O2, RIFFLE, Command, Toolchain, cpu_seconds,
                        median_seconds, peak_megabytes, scratch)

PLUGIN = "llc with the plugin"
TINY = "chains/tiny"


def measure_tools(tools: Toolchain,
                  bitcode: Callable[[], Path]) -> tuple[Figures, Figures]:
    """Seconds and megabytes."""
    commands = {b: tools.llc_command(b) for b in (RIFFLE, O2, O0)}
    commands[PLUGIN] = [*commands[O2], f"-load-pass-plugin={tools.plugin}"]
    with scratch("out.o") as obj:
        commands = {b: [*c, bitcode(), "-o", obj] for b, c in commands.items()}
        return ({b: median_seconds(c) for b, c in commands.items()},
                {b: peak_megabytes(commands[b]) for b in (RIFFLE, O2)})


def process(session: Session) -> str:
    tools = session.tools
    inputs = {p.name: partial(p.bitcode, tools) for p in sources.programs()}
    inputs[TINY] = partial(generated.permute_input, tools, "tiny")
    results = session.measure("process", inputs,
                              lambda bitcode: measure_tools(tools, bitcode))
    speedups = {name: s[O2] / s[RIFFLE] for name, (s, _) in results.items()}
    session.conclude("Whole process on programs: speed over llc -O2",
                     [s for name, s in speedups.items() if name != TINY],
                     geometric_mean, at_least=10)
    session.conclude("Whole process on a tiny file: speed over llc -O2",
                     [s for name, s in speedups.items() if name == TINY],
                     min, at_least=5)
    session.conclude("Whole process: peak memory",
                     [m[RIFFLE] / m[O2] for _, m in results.values()],
                     geometric_mean, at_most=0.5)
    return table(
        ["Input", "riffle-llc, ms", PLUGIN, O2, O0, "riffle-llc, MB", O2],
        ([name, *(f"{seconds[b] * 1e3:.1f}" for b in (RIFFLE, PLUGIN, O2, O0)),
          *(f"{megabytes[b]:.0f}" for b in (RIFFLE, O2))]
         for name, (seconds, megabytes) in results.items()))


def measure_clang(tools: Toolchain, program: Source) -> tuple[float, float]:
    """Seconds without and with the plugin."""
    with scratch("out.o") as obj:
        command: Command = [*CLANG, *program.flags, "-c", program.path,
                            "-o", obj]
        return (cpu_seconds(command),
                cpu_seconds([*command, f"-fpass-plugin={tools.plugin}"]))


def clang(session: Session) -> str:
    results = session.measure(
        "clang", {p.name: p for p in sources.programs()},
        lambda program: measure_clang(session.tools, program))
    session.conclude("Whole clang -O2 build: speed with the plugin",
                     [stock / ours for stock, ours in results.values()],
                     geometric_mean)
    return table(["Program", "clang -O2, s", "With the plugin", "Speed"],
                 ([name, f"{stock:.2f}", f"{ours:.2f}", f"{stock / ours:.2f}x"]
                  for name, (stock, ours) in results.items()))
