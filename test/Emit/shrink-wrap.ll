; RUN: riffle-llc %s -o - | FileCheck %s
; RUN: riffle-llc -disable-pass=shrink-wrap %s -o - | FileCheck %s --check-prefix=OFF

declare i32 @work(i32)

; CHECK-LABEL: early_exit:
; CHECK-NEXT:  cbz w0, [[BARE:.*]]
; CHECK:       str x30, [sp, #-16]!
; CHECK:       ldr x30, [sp], #16
; CHECK-NEXT:  ret
; CHECK-NEXT:  [[BARE]]:
; CHECK-NOT:   sp
; CHECK:       ret
; OFF-LABEL:   early_exit:
; OFF-NEXT:    str x30, [sp, #-16]!
define i32 @early_exit(i32 %n) nounwind {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %body, !prof !0
body:
  %r = call i32 @work(i32 %n)
  br label %exit
exit:
  %result = phi i32 [%n, %entry], [%r, %body]
  ret i32 %result
}

; The prologue stays out of a loop.
; CHECK-LABEL: call_in_loop:
; CHECK-NEXT:  {{st[rp] .*}}[sp, #-16]!
define void @call_in_loop() nounwind {
entry:
  br label %loop
loop:
  %n = load volatile i32, ptr null
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %body
body:
  call i32 @work(i32 %n)
  br label %loop
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 3}
