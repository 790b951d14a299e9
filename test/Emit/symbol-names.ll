; RUN: riffle-llc -filetype=obj %s -o - | llvm-nm - | FileCheck %s
; CHECK: U 1f
; CHECK: T say "hi"

; RUN: not riffle-llc %s -o - 2>&1 | FileCheck %s --check-prefix=TEXT
; TEXT: in function 'say "hi"': assembly cannot spell the symbol '1f'{{.*}}-filetype=obj

; RUN: sed 's/@"1f"/@"f1"/' %s | riffle-llc -o - \
; RUN:   | llvm-mc -triple=aarch64 -filetype=obj | llvm-nm - | grep 'T say "hi"'

declare void @"1f"()

define void @"say \22hi\22"() {
  call void @"1f"()
  ret void
}
