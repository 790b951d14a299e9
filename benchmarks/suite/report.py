"""Markdown tables, the plot, and their place in the documentation."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

from .session import Session
from .toolchain import O0, O2, RIFFLE

COLOURS = {RIFFLE: "#0b7285", O2: "#c2255c", O0: "#e67700"}
LEFT, RIGHT, TOP, BOTTOM = 70, 690, 30, 350


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table that also lines up as plain text. Empty if it has no rows."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    rule = ["-" * widths[0], *("-" * (w - 1) + ":" for w in widths[1:])]
    return "".join(
        "| " + " | ".join([first.ljust(widths[0]),
                           *map(str.rjust, rest, widths[1:])]) + " |\n"
        for first, *rest in [header, rule, *lines[1:]]) if lines[1:] else ""


def plot_elements(session: Session, names: list[str]) -> Iterator[str]:
    def x(time: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(time) + 2.8) / 3.1

    def y(executed: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log2(executed) + 1.2) / 5.7

    def text(left: float, top: float, words: str, style: str = "") -> str:
        return f'<text x="{left:.0f}" y="{top:.0f}" {style}>{words}</text>'

    for tick in 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1:
        yield f'<path d="M{x(tick):.0f} {TOP}V{BOTTOM}" stroke="#ddd"/>'
        yield text(x(tick), BOTTOM + 18, f"{tick:g}")
    for tick in 0.5, 1, 2, 4, 8, 16:
        yield f'<path d="M{LEFT} {y(tick):.0f}H{RIGHT}" stroke="#ddd"/>'
        yield text(LEFT - 16, y(tick) + 4, f"{tick:g}")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 42, "Compile time / llc -O2's")
    yield text(-(TOP + BOTTOM) / 2, 24, "Instructions executed / llc -O2's",
               'transform="rotate(-90)"')
    for backend, colour in COLOURS.items():
        times, counts = (
            [axis[name][backend] / axis[name][O2] for name in names]
            for axis in (session.compile_seconds, session.instructions))
        for time, count in zip(times, counts):
            yield (f'<circle cx="{x(time):.0f}" cy="{y(count):.0f}" r="3" '
                   f'fill="{colour}" opacity="0.35"/>')
        left, top = x(geometric_mean(times)), y(geometric_mean(counts))
        yield (f'<circle cx="{left:.0f}" cy="{top:.0f}" r="8" '
               f'fill="{colour}" stroke="white" stroke-width="2"/>')
        yield text(left, top + 40, backend, 'font-weight="bold"')


def plot(session: Session) -> str:
    """SVG with a dot for each input whose speed and quality were measured."""
    names = sorted(session.compile_seconds.keys() & session.instructions)
    if not names:
        return ""
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="410" '
        'font-family="sans-serif" font-size="13" text-anchor="middle">',
        '<rect width="720" height="410" fill="white"/>',
        *plot_elements(session, names), "</svg>\n"])


def update_page(page: Path, tables: dict[str, str]) -> None:
    """Replaces what stands between <!-- NAME --> and <!-- end -->."""
    def replace(old: re.Match[str]) -> str:
        if old[1] not in tables:
            return old[0]
        return f"<!-- {old[1]} -->\n{tables[old[1]]}<!-- end -->"

    page.write_text(re.sub(r"<!-- (\w+) -->.*?<!-- end -->", replace,
                           page.read_text(), flags=re.S))
