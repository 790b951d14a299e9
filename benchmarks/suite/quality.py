"""How good the code is: instructions executed, modelled cycles and size."""

from statistics import geometric_mean

from . import generated, sources
from .execution import Execution, run_kernel, run_program
from .report import table
from .session import Session
from .sources import Source
from .toolchain import GCC, O0, O2, RIFFLE, Failure, Toolchain, code_bytes

Runs = dict[str, Execution]
PROGRAM_BITS = 256


def require_same_output(runs: Runs) -> None:
    ours, theirs = runs[RIFFLE].output, runs[O2].output
    if ours != theirs:
        raise Failure(f"the output is\n{ours}but llc's code gives\n{theirs}")


def executed(runs: Runs, backend: str = RIFFLE, length: int = 0) -> float:
    """Instructions relative to llc -O2's code."""
    return runs[backend].instructions[length] / runs[O2].instructions[length]


def cycles(runs: Runs, backend: str = RIFFLE) -> float:
    return runs[backend].cycles / runs[O2].cycles


def measure_kernel(session: Session, kernel: Source) -> Runs:
    tools, inputs = session.tools, kernel.field("Inputs")
    runs = {GCC: run_kernel(tools, kernel.gcc_object(tools), inputs)}
    for backend in O2, O0, RIFFLE:
        with tools.compiled(backend, kernel.bitcode(tools)) as obj:
            runs[backend] = run_kernel(tools, obj, inputs)
        if session.show_listings and backend != O0:
            print(f"{kernel.name}, {backend}:\n{runs[backend].listing}\n")
    require_same_output(runs)
    session.instructions[kernel.name] = {b: executed(runs, b) for b in runs}
    return runs


def summarise_kernels(session: Session, results: dict[str, Runs],
                      held_out: set[str]) -> None:
    every = list(results.values())
    for title, subset in [
            ("Kernels", every),
            ("Held-out kernels",
             [results[name] for name in results if name in held_out])]:
        counts = [executed(runs) for runs in subset]
        session.conclude(f"{title}: instructions executed", counts,
                         geometric_mean, at_most=1)
        session.conclude(f"{title}: instructions, worst", counts, max,
                         at_most=1.15)
        session.conclude(f"{title}: hot-loop cycles",
                         [cycles(runs) for runs in subset], geometric_mean,
                         at_most=1.05)
    session.conclude("Kernels: instructions at 512 bits",
                     [executed(runs, length=2) for runs in every],
                     geometric_mean)
    permutes = [executed(runs) for name, runs in results.items()
                if name.startswith("permute/")]
    session.conclude("Permute kernels: instructions executed", permutes,
                     geometric_mean, at_most=1.25)
    session.conclude("Permute kernels: instructions, worst", permutes, max,
                     at_most=1.6)
    for backend in O0, GCC:
        session.conclude(f"Kernels: instructions of {backend}'s code",
                         [executed(runs, backend) for runs in every],
                         geometric_mean)


def kernels(session: Session) -> str:
    inputs = {kernel.name: kernel for kernel in sources.kernels()}
    held_out = {name for name in inputs if inputs[name].field("Held out")}
    results = session.measure("kernels", inputs,
                              lambda kernel: measure_kernel(session, kernel))
    summarise_kernels(session, results, held_out)
    return table(
        ["Kernel", "llc -O2 executes", RIFFLE, O0, GCC, "Riffle's cycles",
         "GCC's cycles"],
        ([name + " †" * (name in held_out), f"{runs[O2].instructions[0]:,}",
          *(f"{executed(runs, b):.3f}" for b in (RIFFLE, O0, GCC)),
          *(f"{cycles(runs, b):.2f}" for b in (RIFFLE, GCC))]
         for name, runs in results.items()))


def measure_program(session: Session,
                    program: Source) -> tuple[Runs, dict[str, int]]:
    tools, runs, sizes = session.tools, {}, {}
    for backend in O2, O0, RIFFLE:
        with tools.compiled(backend, program.bitcode(tools)) as obj:
            runs[backend] = run_program(tools, obj, PROGRAM_BITS)
            sizes[backend] = code_bytes(obj)
    require_same_output(runs)
    session.instructions[program.name] = {b: executed(runs, b) for b in runs}
    return runs, sizes


def programs(session: Session) -> str:
    results = session.measure(
        "programs", {p.name: p for p in sources.programs()},
        lambda program: measure_program(session, program))
    session.conclude("Programs: instructions executed",
                     [executed(runs) for runs, _ in results.values()],
                     geometric_mean, at_most=1.1)
    session.conclude("Programs: code size",
                     [size[RIFFLE] / size[O2] for _, size in results.values()],
                     geometric_mean, at_most=1.15)
    return table(
        ["Program", "llc -O2 executes", RIFFLE, O0, "llc -O2's bytes", RIFFLE,
         O0],
        ([name, f"{runs[O2].instructions[0]:,}",
          *(f"{executed(runs, b):.3f}" for b in (RIFFLE, O0)), f"{size[O2]:,}",
          *(f"{size[b] / size[O2]:.3f}" for b in (RIFFLE, O0))]
         for name, (runs, size) in results.items()))


def measure_chain(tools: Toolchain, name: str) -> dict[str, int]:
    module, lengths = generated.permute_input(tools, name), {}
    for backend in O2, O0, RIFFLE:
        with tools.compiled(backend, module) as obj:
            lengths[backend] = code_bytes(obj) // 4
    return lengths


def chains(session: Session) -> str:
    results = session.measure(
        "chains", {name: name for name in generated.PERMUTE_INPUTS},
        lambda name: measure_chain(session.tools, name))
    session.conclude("Permute chains with 100 live vectors: length",
                     [n[RIFFLE] / n[O2] for name, n in results.items()
                      if name == "100 live vectors"], max, at_most=1.15)
    return table(["Permute chains", "llc -O2's instructions", RIFFLE, O0],
                 ([name, f"{n[O2]:,}",
                   *(f"{n[b] / n[O2]:.3f}" for b in (RIFFLE, O0))]
                  for name, n in results.items()))
