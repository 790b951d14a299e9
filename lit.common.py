"""Settings shared by test/ and runtime-tests/.

Run tests with /usr/lib/llvm-22/bin/lit PATH. `-Dbuild=DIR` names the build
folder (build/ by default). Riffle's tools and LLVM 22's are on PATH under
their plain names: riffle-llc, llc, clang, opt, llvm-mc, FileCheck, not ...

riffle-llc     Always runs the verifier and the allocation checker.
%plugin        RifflePlugin.so. Falling back to LLVM is an error.
%cc, %cxx      Stock clang for AArch64 Linux.
%riffle-cc     The same, with Riffle as its code generator; also %riffle-cxx.
%gcc, %g++     The GNU cross compilers.
%link          Links objects, libc and libm into a static program.
%qemu          Runs a program at QEMU's default vector length.
%each-length   Runs a program at 128 to 2048 bits; `--bits 128,512` narrows it.
%each-length-sve2p1  The same under a newer QEMU (REQUIRES: qemu-sve2p1).
%arm64-libs    Debian's arm64 libraries (REQUIRES: sleef).
%python, %root, %build
"""
import os
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
suite = Path(config.test_source_root)
root = suite.parent
build = Path(lit_config.params.get("build", root / "build")).resolve()

config.name = suite.name
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_exec_root = str(build / "lit" / suite.name)
config.suffixes = [".ll", ".c", ".cpp", ".test", ".td", ".mlir"]
config.excludes = ["Inputs", "support"]
config.environment.update(
    PATH=os.pathsep.join(
        [str(build / "bin"), "/usr/lib/llvm-22/bin", os.environ["PATH"]]
    ),
    PYTHONPATH=str(root / "runtime-tests" / "support"),
    PYTHONDONTWRITEBYTECODE="1",
    QEMU_LD_PREFIX="/usr/aarch64-linux-gnu",
    RIFFLE_STRICT="1",
    RIFFLE_VERIFY="1",
    RIFFLE_RULE_LOG=os.environ.get("RIFFLE_RULE_LOG", ""),
)

for name in "ASAN_OPTIONS", "RIFFLE_FAULT", "RIFFLE_FAULT_LOG":
    if name in os.environ:
        config.environment[name] = os.environ[name]

new_qemu = build / "qemu" / "bin" / "qemu-execve-aarch64"
if new_qemu.exists():
    config.available_features.add("qemu-sve2p1")
arm64_libs = build / "arm64" / "usr" / "lib" / "aarch64-linux-gnu"
if (arm64_libs / "libsleefgnuabi.so.3").exists():
    config.available_features.add("sleef")
if (build / "bin" / "riffle-mlir").exists():
    config.available_features.add("mlir")

target = "--target=aarch64-linux-gnu"
plugin = f"'{build}/lib/RifflePlugin.so'"
python = f"'{sys.executable}'"
each_length = f"{python} '{root}/runtime-tests/support/each_length.py'"
config.substitutions += [
    (r"(?<![\w/.-])riffle-llc(?![\w:.-])", "riffle-llc -verify-each"),
    ("%plugin", plugin),
    ("%riffle-cc", f"clang {target} -fpass-plugin={plugin}"),
    ("%riffle-cxx", f"clang++ {target} -fpass-plugin={plugin}"),
    ("%cc", f"clang {target}"),
    ("%cxx", f"clang++ {target}"),
    ("%gcc", "aarch64-linux-gnu-gcc"),
    (r"%g\+\+", "aarch64-linux-gnu-g++"),
    ("%link", f"clang {target} -fuse-ld=lld -static -lm"),
    ("%qemu", "qemu-aarch64 -cpu max"),
    ("%each-length-sve2p1", f"{each_length} --qemu '{new_qemu}'"),
    ("%each-length", each_length),
    ("%arm64-libs", f"'{arm64_libs}'"),
    ("%python", python),
    ("%root", f"'{root}'"),
    ("%build", f"'{build}'"),
]
