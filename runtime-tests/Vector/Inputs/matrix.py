"""Checks operation x element type x shape against scalar models under QEMU.

    matrix.py DIRECTORY TARGET [--count N] [--seed S] [--only REGEX]

takes N cells of the matrix, or with --count 0 all of them. The seed also
chooses how operands arrive and which of an operation's variants a cell has.
"""
import argparse
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

import crosswise  # noqa: F401 (adds its operations)
from cell import FLOATS, Cell, Run, Type
from lanewise import INTEGERS, OPERATIONS

# Features, attributes, and the vector lengths to run at.
TARGETS = {
    "sve": ("+sve", "", [128, 256, 2048]),
    "sve2": ("+sve2,+bf16,+i8mm,+dotprod,+sha3", "", [128, 512, 1024]),
    "nosimd": ("+sve,-neon", "", [128, 512]),
    "neon": ("+neon", "", [128]),
    "scalar": ("-neon", "", [128]),
    "strict": ("+sve,+strict-align", "", [256]),
    "128": ("+sve2", "vscale_range(1,1)", [128]),
    "256": ("+sve", "vscale_range(2,2)", [256]),
    "512": ("+sve2,+bf16", "vscale_range(4,4)", [512]),
    "from-256": ("+sve", "vscale_range(2,16)", [256, 512]),
}
COUNTS = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 64]
ELEMENTS = INTEGERS + ["ptr", *FLOATS]


def choose_cells(options, has_sve):
    types = [
        Type(element, count, scalable)
        for element in ELEMENTS
        for scalable in [False, True][: 1 + has_sve]
        for count in COUNTS[: -1 if scalable else None]
    ]
    entries = [
        (re.sub(r"\W", "_",
                f"{name}_{'nx' * t.scalable}v{t.count}{t.element}"),
         name, t)
        for name, (_, applies) in OPERATIONS.items()
        for t in types
        if applies(t)
    ]
    entries = [e for e in entries if re.search(options.only, e[0])]
    if 0 < options.count < len(entries):
        rng = random.Random(f"{options.target} {options.seed}")
        entries = rng.sample(entries, options.count)
    for label, name, type in entries:
        cell = Cell(label, type, random.Random(f"{label} {options.seed}"))
        OPERATIONS[name][0](cell, name)
        yield cell


def build(options, cells):
    features, attributes, _ = TARGETS[options.target]
    table = "".join(f"ptr @{cell.name}, " for cell in cells)
    source = options.directory / "matrix.ll"
    source.write_text(
        'target triple = "aarch64-unknown-linux-gnu"\n'
        + "".join(cell.text() for cell in cells)
        + f"@cells = constant [{len(cells) + 1} x ptr] [{table}ptr null]\n"
        + f"attributes #0 = {{ nounwind {attributes} }}\n"
    )
    compiled, program = source.with_suffix(".o"), source.with_suffix("")
    subprocess.run(["riffle-llc", "-verify-each", f"-mattr={features}",
                    "-filetype=obj", source, "-o", compiled], check=True)
    subprocess.run(["clang", "--target=aarch64-linux-gnu", "-fuse-ld=lld",
                    "-static", Path(__file__).with_name("driver.c"), compiled,
                    "-lm", "-o", program], check=True)
    return program


def compare(cell, run, images, output):
    """What is wrong with the buffers that `cell` left, or None."""
    faulted = output.read(1) != b"\0"
    results = [output.read(len(image)) for image in images]
    if faulted:
        return "touched memory outside its buffers, or trapped"
    for index, buffer in enumerate(cell.buffers):
        expected = (buffer.after or buffer.before)(run)
        if not buffer.after and results[index] == images[index]:
            continue
        actual = buffer.type.unpack(results[index], len(expected))
        for lane, (want, got) in enumerate(zip(expected, actual)):
            if want is not None and want != got:
                return f"buffer {index} lane {lane} is {got:#x}, not {want:#x}"
    return None


def check(options, program, cells, bits):
    runs, request = [], []
    for cell in cells:
        run = Run(bits // 128, random.Random(f"{cell.name} {bits}"))
        images = [b.type.pack(b.before(run)) for b in cell.buffers]
        runs.append((cell, run, images))
        request.append(struct.pack("<I", len(images)))
        request += [struct.pack("<I", len(i)) + i for i in images]
    cpu = f"max,sve-default-vector-length={bits // 8}"
    if "sve" not in TARGETS[options.target][0]:
        cpu = "cortex-a57"
    answers = program.with_suffix(".out")
    with answers.open("wb") as output:
        subprocess.run(["qemu-aarch64", "-cpu", cpu, program], stdout=output,
                       input=b"".join(request), check=True, timeout=600)
    with answers.open("rb") as output:
        for cell, run, images in runs:
            if problem := compare(cell, run, images, output):
                yield f"{cell.name} at {bits} bits: {problem}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    options.directory.mkdir(parents=True, exist_ok=True)
    features, _, lengths = TARGETS[options.target]
    cells = list(choose_cells(options, "sve" in features))
    program = build(options, cells)
    problems = [p for n in lengths for p in check(options, program, cells, n)]
    print(*problems, f"{len(cells)} cells, {len(problems)} wrong", sep="\n")
    sys.exit(bool(problems) or not cells)


if __name__ == "__main__":
    main()
