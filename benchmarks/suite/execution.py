"""Runs objects under QEMU: their output, instruction counts and hot loops."""

import json
import re
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from .toolchain import (BENCHMARKS, CLANG, LINK, Command, Toolchain, run,
                        scratch)

# An instruction belongs to the hot loop if it runs at least this often,
# relative to the most frequent one. Both arms of an even branch qualify.
HOT_SHARE = 0.4
MCA_ITERATIONS = 100

# How often the instruction at each address was executed.
Profile = Counter[int]


@dataclass
class Execution:
    output: str
    # One count for each vector length that was run, the shortest first.
    instructions: list[int]
    # Modelled for the hot loop at the shortest length.
    cycles: float = 0
    # The instructions that ran at that length, each with its count.
    listing: str = ""


def profile(tools: Toolchain, command: Command,
            bits: int) -> tuple[str, list[Profile]]:
    """A program's output, and a profile for each interval that it marks."""
    plugin = tools.output("count.so", ["clang-22", "-O2", "-shared", "-fPIC",
                                       BENCHMARKS / "count.c"])
    with scratch("counts") as log:
        # The environment's size would show in the C library's start-up.
        output = run(["env", "-i", "qemu-aarch64", "-plugin", plugin,
                      "-d", "plugin", "-D", log, "-cpu",
                      f"max,sve-default-vector-length={bits // 8}", *command])
        intervals = log.read_text().strip().split("\n\n")
    profiles = []
    for interval in intervals:
        counts: Profile = Counter()
        for line in interval.splitlines():
            start, length, executions = map(int, line.split())
            for address in range(start, start + 4 * length, 4):
                counts[address] += executions
        profiles.append(counts)
    return output, profiles


def disassemble(program: Path, counts: Profile) -> list[tuple[int, str]]:
    """The count and text of each instruction that ran more than once."""
    repeated = [address for address in counts if counts[address] > 1]
    text = run(["llvm-objdump-22", "-d", "--no-show-raw-insn", program,
                f"--start-address={min(repeated)}",
                f"--stop-address={max(repeated) + 4}"])
    lines = re.findall(r"^ +([0-9a-f]+):\s+(.*?)\s*(?://.*)?$", text, re.M)
    # Targets become ".", so that the text assembles.
    return [(counts[int(address, 16)], re.sub(r"0x\w+ <.*>", ".", line))
            for address, line in lines if counts[int(address, 16)]]


def hot_loop_cycles(code: list[tuple[int, str]]) -> float:
    """llvm-mca's cycles for one iteration, times the iterations."""
    iterations = max(count for count, _ in code)
    loop = [line for count, line in code if count >= HOT_SHARE * iterations]
    report = run(["llvm-mca-22", "-mtriple=aarch64", "-mcpu=neoverse-v2",
                  f"-iterations={MCA_ITERATIONS}", "-call-latency=1",
                  "-all-views=false", "-summary-view"], "\n".join(loop))
    cycles = int(re.findall(r"Total Cycles: +(\d+)", report)[0])
    return cycles / MCA_ITERATIONS * iterations


def execute(tools: Toolchain, objects: Command, arguments: Command,
            bits: int, is_kernel: bool) -> Execution:
    def measure(path: Path) -> None:
        with scratch("program") as program:
            run([*LINK, *objects, "-o", program])
            output, profiles = profile(tools, [program, *arguments], bits)
            # The driver marks the start and the end of each call.
            profiles = profiles[1::2] if is_kernel else profiles
            result = Execution(output, [p.total() for p in profiles])
            if is_kernel:
                code = disassemble(program, profiles[0])
                result.cycles = hot_loop_cycles(code)
                result.listing = "\n".join(f"{n:8} {i}" for n, i in code)
        path.write_text(json.dumps(asdict(result)))

    key = [*objects, *arguments, str(bits), "qemu-aarch64", Path(__file__)]
    stored = tools.cached("execution.json", key, measure)
    return Execution(**json.loads(stored.read_text()))


def run_kernel(tools: Toolchain, obj: Path, inputs: Command) -> Execution:
    driver = tools.output(
        "driver.o", [*CLANG, "-O2", "-c", BENCHMARKS / "kernels/driver.c"],
        [BENCHMARKS / "programs/check.h"])
    return execute(tools, [obj, driver], inputs, 128, is_kernel=True)


def run_program(tools: Toolchain, obj: Path, bits: int) -> Execution:
    return execute(tools, [obj], [], bits, is_kernel=False)
