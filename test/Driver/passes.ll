; RUN: riffle-llc -print-after-all %s -o %t 2>&1 | FileCheck %s --check-prefixes=CHECK,ALL
; RUN: riffle-llc -print-after-all -O0 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=hoist
; RUN: riffle-llc -print-after-all -disable-pass=hoist-invariants %s -o %t 2>&1 | \
; RUN:   FileCheck %s --implicit-check-not=hoist
; RUN: riffle-llc -time-passes %s -o %t 2>&1 | FileCheck %s --check-prefix=TIME
; RUN: not riffle-llc -disable-pass=select %s -o %t 2>&1 | FileCheck %s --check-prefix=REQUIRED

; CHECK: *** After translate ***
; CHECK: *** After select ***
; ALL:   *** After hoist-invariants ***
; CHECK: *** After allocate-registers ***
define void @optimised() {
  ret void
}

; CHECK:     *** After translate ***
; CHECK-NOT: hoist
; CHECK:     *** After allocate-registers ***
define void @left_alone() noinline optnone {
  ret void
}

; TIME: us {{.*}}% translate
; TIME: us {{.*}}% write-output
; TIME: us 100.0% total

; REQUIRED: error: 'select' is not an optional pass; those are {{.*}}hoist-invariants
