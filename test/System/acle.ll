; Hints, barriers and traps, which have no result to run and compare.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: in_order:
; CHECK-NEXT:  wfe
; CHECK-NEXT:  dmb ishld
; CHECK-NEXT:  dsb sy
; CHECK-NEXT:  isb
; CHECK-NEXT:  prfm pstl3strm, [x0]
; CHECK-NEXT:  prfm plil1keep, [x0]
; CHECK-NEXT:  hlt #0xf000
; CHECK-NEXT:  brk #0x2a
define void @in_order(ptr %p) nounwind {
  call void @llvm.aarch64.hint(i32 2)
  call void @llvm.aarch64.dmb(i32 9)
  call void @llvm.aarch64.dsb(i32 15)
  call void @llvm.aarch64.isb(i32 15)
  call void @llvm.aarch64.prefetch(ptr %p, i32 1, i32 2, i32 1, i32 1)
  call void @llvm.aarch64.prefetch(ptr %p, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.aarch64.hlt(i32 61440)
  call void @llvm.aarch64.break(i32 42)
  ret void
}
