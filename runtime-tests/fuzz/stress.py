"""Compiles llvm-stress's modules, which have no defined results to check."""
from sweep import Fault, Findings, argument_parser, riffle, run

FEATURES = ["+neon", "+sve", "+sve2,+bf16"]


def main():
    args = argument_parser(__doc__).parse_args()
    findings = Findings(args)
    for seed in range(args.seed, args.seed + args.count):
        features = FEATURES[seed % 3]
        text = run(["llvm-stress-22", f"-seed={seed}",
                    f"-size={20 << seed // 3 % 4}",
                    f"-enable-scalable-vectors={'sve' in features}"])
        flags = [f"-mattr={features}", "-O0" if seed % 7 == 0 else "-O2"]
        try:
            run([*riffle(args), "-mtriple=aarch64-linux-gnu", *flags,
                 "-filetype=obj", "-o", "-"], text, timeout=30)
        except Fault as fault:
            findings.add(f"stress{seed}.ll", text.decode(),
                         f"{' '.join(flags)}: {fault}")
    findings.finish(f"{args.count} modules")


if __name__ == "__main__":
    main()
