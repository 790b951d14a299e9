"""What the sweeps share: arguments, running tools and reporting faults."""
import argparse
import subprocess
import sys
from pathlib import Path

CLANG = ["clang-22", "--target=aarch64-linux-gnu"]
LINK = [*CLANG, "-fuse-ld=lld", "-static"]
QEMU = ["qemu-aarch64", "-cpu", "max"]
ROOT = Path(__file__).resolve().parents[2]


class Fault(Exception):
    """A tool failed, or a result is wrong."""


def argument_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="where to save the inputs that fail")
    return parser


def run(command, stdin=b"", timeout=300, **options):
    """The standard output of a command that must succeed."""
    name = Path(command[0]).name
    try:
        done = subprocess.run(command, input=stdin, capture_output=True,
                              timeout=timeout, **options)
    except subprocess.TimeoutExpired:
        raise Fault(f"{name} timed out") from None
    if done.returncode:
        message = done.stderr.decode(errors="replace").strip()[:500]
        raise Fault(f"{name}: status {done.returncode}: {message}")
    return done.stdout


def riffle(args):
    return [args.build / "bin" / "riffle-llc", "-verify-each"]


class Findings:
    def __init__(self, args):
        self.keep, self.faults = args.keep, 0

    def add(self, name, text, message):
        """Reports a fault, and saves its input as the file `name`."""
        self.faults += 1
        lines = len(text.splitlines())
        print(f"{name} ({lines} lines): {message}", flush=True)
        if self.keep:
            self.keep.mkdir(parents=True, exist_ok=True)
            (self.keep / name).write_text(text)

    def finish(self, summary):
        print(f"{summary}, {self.faults} failed")
        sys.exit(bool(self.faults))
