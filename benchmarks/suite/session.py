"""The state of one benchmark run: its selection, progress and findings."""

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from .toolchain import Failure, Toolchain

Input = TypeVar("Input")
Result = TypeVar("Result")

# Values of one input, by backend.
Figures = Mapping[str, float]


@dataclass
class Session:
    tools: Toolchain
    pattern: str = ""
    show_listings: bool = False
    failures: list[str] = field(default_factory=list)
    # Rows of measure, figure and goal.
    summary: list[list[str]] = field(default_factory=list)
    # The plot's two axes, by input.
    compile_seconds: dict[str, Figures] = field(default_factory=dict)
    instructions: dict[str, Figures] = field(default_factory=dict)

    def measure(self, title: str, inputs: Mapping[str, Input],
                function: Callable[[Input], Result]) -> dict[str, Result]:
        """The results of the selected inputs. Failures are set aside."""
        names = [name for name in inputs if re.search(self.pattern, name)]
        results = {}
        for number, name in enumerate(names, 1):
            if sys.stderr.isatty():
                print(f"\r\x1b[K{title} {number}/{len(names)}: {name}",
                      end="", file=sys.stderr, flush=True)
            try:
                results[name] = function(inputs[name])
            except Failure as failure:
                self.failures.append(f"{title}: {name}: {failure}")
        erase = "\r\x1b[K" if sys.stderr.isatty() else ""
        if names:
            print(f"{erase}{title}: measured {len(results)} of {len(names)}",
                  file=sys.stderr)
        return results

    def conclude(self, measure: str, values: list[float],
                 combine: Callable[[list[float]], float], *,
                 at_least: float = 0, at_most: float = 0) -> None:
        """Adds a line to the summary, if anything was measured for it."""
        if not values:
            return
        value, goal = combine(values), ""
        if at_least or at_most:
            goal = f"≥ {at_least:g}x" if at_least else f"≤ {at_most:g}x"
            if value < at_least or 0 < at_most < value:
                goal += ", missed"
        digits = 1 if value >= 4 else 3
        self.summary.append([measure, f"{value:.{digits}f}x", goal])
