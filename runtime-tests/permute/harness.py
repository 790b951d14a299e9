"""Compiles graphs with Riffle, runs them, and compares with the model."""
import argparse
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

import each_length
from graph import INPUTS, SLOT

TRIPLE = 'target triple = "aarch64-unknown-linux-gnu"\n'
# Signalling NaNs with payloads, as bfloat, half, float and double.
NANS = [b"\x81\x7f", b"\x01\xfc", b"\x23\x01\x80\x7f",
        b"\x05\0\0\0\0\0\xf0\xff"]


def parser(description, count=None):
    result = argparse.ArgumentParser(description=description)
    result.add_argument("prefix", help="where the files go")
    result.add_argument("--seed", type=int, default=1)
    if count:
        result.add_argument("--count", type=int, default=count)
    result.add_argument("--sve2p1", metavar="QEMU",
                        help="test SVE2.1 instead, under this QEMU")
    result.add_argument("--flag", action="append", default=[],
                        help="passed to riffle-llc")
    return result


def predicate_bytes(rng, style, vscale):
    """Half full, empty, full, only garbage, one lane, first, last, sparse."""
    count = 16 * vscale
    garbage = rng.getrandbits(count) & int("aa" * 32, 16)
    sparse = rng.getrandbits(count) & rng.getrandbits(count)
    bits = [rng.getrandbits(count), 0, 2**count - 1, garbage,
            garbage | 1 << 8 * rng.randrange(count // 8), 1,
            0xff << count - 8, sparse & rng.getrandbits(count)][style % 8]
    return bits.to_bytes(SLOT, "little")


def index_bytes(rng, bits, trial, vscale):
    """Indices within a quadword, one table or two, and at and past the end."""
    lanes = 128 * vscale // bits
    edges = [lanes - 1, lanes, 2 * lanes - 1, 2 * lanes, 255, 256, -1,
             2**(bits - 1)]
    limit = [lanes, 3 * lanes, 256 // bits][trial % 3]
    indices = [rng.choice(edges) if rng.random() < 0.2
               else rng.randrange(limit) for _ in range(8 * SLOT // bits)]
    return b"".join((i % 2**bits).to_bytes(bits // 8, "little")
                    for i in indices)


def make_inputs(rng, trial, vscale):
    slots = []
    for number, name in enumerate(INPUTS):
        if name in "pqr":
            style = trial if name == "p" else trial * (trial % 2) + number
            slots.append(predicate_bytes(rng, style * (trial > 0), vscale))
        elif name == "quadword":
            choices = [0, vscale - 1, vscale, 5, 2**63, 2**63 + 1, 2**32,
                       2**64 - 1]
            slots.append(struct.pack("<Q", choices[trial % 8]).ljust(SLOT))
        elif name.startswith("index"):
            slots.append(index_bytes(rng, int(name[5:]), trial, vscale))
        else:
            data = bytearray(rng.randbytes(SLOT))
            for nan in NANS * (trial % 2) * vscale:
                at = rng.randrange(0, 16 * vscale, len(nan))
                data[at:at + len(nan)] = nan
            slots.append(bytes(data))
    return slots


def build(graphs, args):
    source, program = f"{args.prefix}.ll", f"{args.prefix}.exe"
    rows = ", ".join(
        f"{{ptr, i32, i32, i32}} {{ptr @{g.name}, i32 {len(g.results)}, "
        f"i32 {g.least_vscale}, i32 {g.vscales[1]}}}" for g in graphs)
    Path(source).write_text(
        TRIPLE + "".join(g.on_memory() for g in graphs)
        + f"@NumCases = constant i32 {len(graphs)}\n@Cases = constant "
        f"[{len(graphs)} x {{ptr, i32, i32, i32}}] [{rows}]\n")
    # Going through the assembler checks each movprfx.
    subprocess.check_call(["riffle-llc", "-verify-each", *args.flag, source,
                           "-o", f"{args.prefix}.s"])
    subprocess.check_call(["llvm-mc", "-triple=aarch64", "-filetype=obj",
                           "-mattr=+sve2p1,+f64mm,+bf16", f"{args.prefix}.s",
                           "-o", f"{args.prefix}.o"])
    driver = Path(__file__).parent / "Inputs" / "driver.c"
    subprocess.check_call(["clang", "--target=aarch64-linux-gnu", "-O1",
                           "-fuse-ld=lld", "-static", driver,
                           f"{args.prefix}.o", "-o", program])
    return program


def compare(graph, slots, vscale, output):
    """What is wrong with the results at the start of `output`, if anything."""
    for i, expected in enumerate(graph.evaluate(slots, vscale)):
        got = graph.results[i].type.decode(output[i * SLOT:], vscale)
        if got != expected and (len(got) != len(expected) or any(
                x is not None and x != y for x, y in zip(expected, got))):
            return (f"{graph.name} at {128 * vscale} bits, result {i}:\n"
                    f"  expected {expected}\n  got      {got}\n"
                    + graph.on_memory())
    return None


def check(graphs, args, trials=1):
    """Exits unless all `graphs` agree with the model at all their lengths."""
    program, rng = build(graphs, args), random.Random(args.seed)
    failures, runs = {}, 0
    for bits in each_length.LENGTHS:
        vscale = bits // 128
        inputs = [make_inputs(rng, trial, vscale) for trial in range(trials)]
        command = each_length.command(bits, [program, str(vscale)],
                                      args.sve2p1 or "qemu-aarch64")
        output = memoryview(subprocess.check_output(
            command, input=b"".join(b"".join(slots) for slots in inputs)))
        for slots in inputs:
            for g in graphs:
                if g.least_vscale <= vscale <= g.vscales[1]:
                    if fault := compare(g, slots, vscale, output):
                        failures.setdefault(g.name, fault)
                    output = output[len(g.results) * SLOT:]
                    runs += 1
    if failures or not runs:
        sys.exit("".join(list(failures.values())[:3])
                 + f"{len(failures)} of {len(graphs)} functions are wrong: "
                 + " ".join(list(failures)[:30]))
    print(f"{len(graphs)} functions agree with the model in {runs} runs")


def listings(command, text):
    """Each function's instructions, as `command` compiles the IR `text`."""
    assembly = subprocess.check_output([*command, "-o", "-"], text=True,
                                       input=TRIPLE + text)
    result, current = {}, []
    for line in assembly.splitlines():
        if label := re.match(r"([A-Za-z_]\w*):", line):
            current = result[label[1]] = []
        elif re.match(r"\t[a-z]", line):
            current.append(" ".join(line.split("//")[0].split()))
    return result
