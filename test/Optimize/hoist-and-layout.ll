; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}invariant_splat:
; CHECK:      mov z{{[0-9]+}}.s, w1
; CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
; CHECK-NOT:  mov
; CHECK:      [[LOOP]]
define <vscale x 4 x i32> @invariant_splat(<vscale x 4 x i32> %v, i64 %n, i32 %k) nounwind {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %i.next, %loop ]
  %sum = phi <vscale x 4 x i32> [ %v, %entry ], [ %sum.next, %loop ]
  %splat = call <vscale x 4 x i32> @llvm.aarch64.sve.dup.x(i32 %k)
  %sum.next = add <vscale x 4 x i32> %sum, %splat
  %i.next = add i64 %i, -1
  %done = icmp eq i64 %i.next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret <vscale x 4 x i32> %sum.next
}

; A load stays, and the step sinks below the last use of the counter.
; CHECK-LABEL: {{^}}invariant_address:
; CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
; CHECK-NEXT: ldr
; CHECK-NEXT: eor
; CHECK-NEXT: sub x2, x2, #1
; CHECK-NEXT: str
; CHECK-NEXT: cbnz x2, [[LOOP]]
define void @invariant_address(ptr %p, ptr %q, i64 %n) nounwind {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %i.next, %loop ]
  %i.next = add i64 %i, -1
  %x = load i64, ptr %p
  %y = xor i64 %x, %i
  store i64 %y, ptr %q
  %done = icmp eq i64 %i.next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: {{^}}cold_aside:
; CHECK:      cbz x0,
; CHECK-NEXT: ldr x0, [x0]
; CHECK-NEXT: ret
; CHECK:      bl abort
define i64 @cold_aside(ptr %p) nounwind {
  %null = icmp eq ptr %p, null
  br i1 %null, label %fail, label %work
fail:
  call void @abort()
  unreachable
work:
  %x = load i64, ptr %p
  ret i64 %x
}

; CHECK-LABEL: {{^}}likely_first:
; CHECK:      cbnz x0,
; CHECK-NEXT: ldr x0, [x1]
define i64 @likely_first(ptr %p, ptr %q) nounwind {
  %null = icmp eq ptr %p, null
  br i1 %null, label %other, label %work, !prof !{!"branch_weights", i32 100, i32 1}
other:
  %y = load i64, ptr %q
  ret i64 %y
work:
  %x = load i64, ptr %p
  ret i64 %x
}

declare void @abort() noreturn
