"""The C and C++ inputs. Comments at the top of each say how to build it."""

import re
from dataclasses import dataclass
from pathlib import Path

from .toolchain import BENCHMARKS, CLANG, Command, Toolchain


@dataclass(frozen=True)
class Source:
    path: Path

    @property
    def group(self) -> str:
        return self.path.parent.name

    @property
    def name(self) -> str:
        return f"{self.group}/{self.path.stem}"

    def field(self, key: str) -> list[str]:
        """The words of the line "// KEY: ...", if there is one."""
        line = re.search(f"^// {key}: (.*)", self.path.read_text(), re.M)
        return line[1].split() if line else []

    @property
    def vector_bits(self) -> int | None:
        """The one vector length that the code is built for, if any."""
        return next(map(int, self.field("Vector bits")), None)

    @property
    def flags(self) -> list[str]:
        flags = ["-O2", "-fno-math-errno", *self.field("Flags")]
        if not any(flag.startswith(("-march", "-mcpu")) for flag in flags):
            flags.append("-march=armv9-a+bf16+i8mm")
        if self.vector_bits:
            flags.append(f"-msve-vector-bits={self.vector_bits}")
        return flags

    def compile(self, tools: Toolchain, compiler: Command, suffix: str,
                extra: Command = ()) -> Path:
        return tools.output(
            self.path.stem + suffix,
            [*compiler, *self.flags, *extra, "-c", self.path],
            sorted(self.path.parent.glob("*.h")))

    def bitcode(self, tools: Toolchain, extra: Command = ()) -> Path:
        return self.compile(tools, CLANG, ".bc", ["-emit-llvm", *extra])

    def gcc_object(self, tools: Toolchain) -> Path:
        # GCC 12 vectorises at -O2 only where that needs no scalar tail.
        return self.compile(tools, ["aarch64-linux-gnu-gcc"], ".o",
                            ["-ftree-vectorize"])


def kernels() -> list[Source]:
    return [Source(p) for p in sorted(BENCHMARKS.glob("kernels/*/*.c"))]


def programs() -> list[Source]:
    return [Source(p) for p in sorted(BENCHMARKS.glob("programs/*.c*"))]


def program(stem: str) -> Source:
    return next(s for s in programs() if s.path.stem == stem)
