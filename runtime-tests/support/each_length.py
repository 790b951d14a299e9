"""Runs an AArch64 program under QEMU at each SVE vector length."""
import argparse
import subprocess
import sys

LENGTHS = (128, 256, 512, 1024, 2048)


def command(bits, program, qemu="qemu-aarch64"):
    """The command that runs `program`, a list, with vectors of `bits`."""
    cpu = f"max,sve-default-vector-length={bits // 8}"
    return [qemu, "-cpu", cpu, *program]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bits", default=",".join(map(str, LENGTHS)))
    parser.add_argument("--qemu", default="qemu-aarch64")
    parser.add_argument("program", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    for bits in map(int, args.bits.split(",")):
        status = subprocess.call(command(bits, args.program, args.qemu))
        if status:
            sys.exit(f"{args.program[0]}: status {status} at {bits} bits")


if __name__ == "__main__":
    main()
