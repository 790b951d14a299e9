; RUN: rm -rf %t && mkdir -p '%t/café au lait' && cd '%t/café au lait'
; RUN: riffle-llc --version | FileCheck %s --check-prefix=VERSION
; RUN: riffle-llc --help | FileCheck %s --check-prefix=HELP
; VERSION:  (Riffle) {{[0-9.]+}}, for LLVM 22
; HELP-NOT: General options
; HELP:     Riffle options
; HELP:     --mattr

; Text, standard input, bitcode, and text from Windows give the same code.
; RUN: cp %s in.ll && riffle-llc in.ll && FileCheck %s < in.s
; RUN: riffle-llc < %s | diff - in.s
; RUN: llvm-as %s -o code.bc && riffle-llc code.bc && diff code.s in.s
; RUN: printf '\357\273\277' > windows.ll && sed 's/$/\r/' %s >> windows.ll
; RUN: riffle-llc windows.ll -o - | diff - in.s
; RUN: riffle-llc -filetype=obj in.ll && llvm-nm in.o | grep 'T answer'
; CHECK: answer:
; CHECK: mov w0, #42

; RUN: head -c 200 code.bc > short.bc
; RUN: not riffle-llc short.bc 2> errors
; RUN: not riffle-llc absent.ll 2>> errors
; RUN: not riffle-llc in.ll -o absent/out.s 2>> errors
; RUN: not riffle-llc in.ll -o /dev/full 2>> errors
; RUN: not riffle-llc in.ll -mcpu=z80 2>> errors
; RUN: not riffle-llc in.ll -mattr=+sve,+warp 2>> errors
; RUN: not riffle-llc in.ll -mtriple=riscv64 2>> errors
; RUN: not riffle-llc in.ll -code-model=large 2>> errors
; RUN: not riffle-llc in.ll -O7 2>> errors
; RUN: not riffle-llc in.ll -aarch64-sve-vector-bits-min=384 2>> errors
; RUN: FileCheck %s --check-prefix=ERROR < errors
; ERROR:      error: short.bc:
; ERROR-NEXT: error: cannot read 'absent.ll': No such file
; ERROR-NEXT: error: cannot write 'absent/out.s': No such file
; ERROR-NEXT: error: cannot write '/dev/full': No space left
; ERROR-NEXT: error: unknown CPU 'z80'
; ERROR-NEXT: error: unknown feature '+warp'
; ERROR-NEXT: error: the target 'riscv64' is not AArch64
; ERROR-NEXT: error: the large code model is not supported
; ERROR-NEXT: error: the optimisation level must be 0 to 3
; ERROR-NEXT: error: no SVE register has 384 bits

; A link stays a link.
; RUN: echo before > target.s && ln -s target.s link.s
; RUN: riffle-llc in.ll -o link.s && diff target.s in.s

; A write that fails halfway leaves the old file, and no other.
; RUN: mkdir full && echo before > full/out.o
; RUN: not prlimit --fsize=100 riffle-llc -filetype=obj in.ll -o full/out.o 2> /dev/null
; RUN: grep -x before full/out.o && ls full | count 1

source_filename = "answer.c"

define i32 @answer() {
  ret i32 42
}
