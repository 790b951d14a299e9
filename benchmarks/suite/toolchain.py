"""Runs the compilers, and caches those results that never vary."""

import hashlib
import os
import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

BENCHMARKS = Path(__file__).resolve().parent.parent
CLANG = ["clang-22", "--target=aarch64-linux-gnu"]
LINK = ["clang++-22", "--target=aarch64-linux-gnu", "-fuse-ld=lld", "-static"]
OBJECT = ["-relocation-model=pic", "-filetype=obj"]
RIFFLE, O2, O0, GCC = "Riffle", "llc -O2", "llc -O0", "GCC"
TIMEOUT_SECONDS = 120
REPEAT_SECONDS = 0.3

Command = Sequence[str | Path]


class Failure(Exception):
    """A tool failed, or compiled code gave a wrong result."""


def run(command: Command, stdin: str = "") -> str:
    """Returns the standard output of a command that must succeed."""
    name = Path(command[0]).name
    try:
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True,
            errors="replace", timeout=TIMEOUT_SECONDS,
            env={**os.environ, "RIFFLE_STRICT": "1"})
    except (FileNotFoundError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{name}: {error}") from error
    if done.returncode:
        message = (done.stderr or done.stdout).strip()[:400]
        raise Failure(f"{name} ended with status {done.returncode}: {message}")
    return done.stdout


@contextmanager
def scratch(name: str) -> Iterator[Path]:
    """A path for a temporary file."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, name)


def cpu_seconds(command: Command) -> float:
    """The user and system time of one run of a command."""
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    run(command)
    return so_far() - before


def median_seconds(command: Command) -> float:
    times = [cpu_seconds(command)]
    while sum(times) < REPEAT_SECONDS:
        times.append(cpu_seconds(command))
    return median(times)


def peak_megabytes(command: Command) -> float:
    # A direct child would inherit this interpreter's own peak.
    with scratch("peak") as log:
        run(["time", "-f", "%M", "-o", log, *command])
        return int(log.read_text()) / 1024


def code_bytes(obj: Path) -> int:
    """The size of an object's instructions, without data or unwind tables."""
    sizes = run(["llvm-size-22", "-A", obj])
    return sum(map(int, re.findall(r"^\.text\S*\s+(\d+)", sizes, re.M)))


def fingerprint(part: str | Path) -> bytes:
    """A file stands for its contents, and a program also for its version."""
    if isinstance(part, Path):
        return part.read_bytes()
    program = shutil.which(part) if len(part) < 40 else None
    return f"{part} {program and os.stat(program).st_mtime}".encode()


@dataclass
class Toolchain:
    build: Path
    cache: Path

    @property
    def plugin(self) -> Path:
        return self.build / "lib" / "RifflePlugin.so"

    def cached(self, name: str, key: Command,
               make: Callable[[Path], object]) -> Path:
        """The file that `make` writes, made once for each `key`."""
        digest = hashlib.sha256(b"\0".join(map(fingerprint, key)))
        path = self.cache / f"{digest.hexdigest()[:16]}-{name}"
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f"{os.getpid()}-{path.name}")
            make(partial)
            partial.rename(path)
        return path

    def output(self, name: str, command: Command,
               headers: Command = ()) -> Path:
        """The cached output file of a compiler."""
        return self.cached(name, [*command, *headers],
                           lambda path: run([*command, "-o", path]))

    def llc_command(self, backend: str) -> Command:
        if backend == RIFFLE:
            return [self.build / "bin" / "riffle-llc", "-O2", *OBJECT]
        return ["llc-22", backend.split()[1], *OBJECT]

    @contextmanager
    def compiled(self, backend: str, module: Path,
                 flags: Command = ()) -> Iterator[Path]:
        """A module's object. Riffle's is made afresh each time."""
        command = [*self.llc_command(backend), *flags, module]
        if backend != RIFFLE:
            yield self.output("reference.o", command)
            return
        with scratch("riffle.o") as obj:
            run([*command, "-o", obj])
            yield obj
