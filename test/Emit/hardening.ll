; RUN: riffle-llc %s -o - | FileCheck %s
; RUN: riffle-llc -filetype=obj %s -o - | llvm-readelf -n - | FileCheck %s --check-prefix=NOTE

; NOTE: aarch64 feature: BTI, PAC

declare void @use(ptr)

; CHECK-LABEL: leaf:
; CHECK-NEXT:  hint #34
; CHECK-NEXT:  ret
define void @leaf() nounwind "branch-target-enforcement" "sign-return-address"="non-leaf" {
  ret void
}

; CHECK-LABEL: signed:
; CHECK:       .cfi_b_key_frame
; CHECK-NEXT:  hint #27
; CHECK-NEXT:  .cfi_negate_ra_state
; CHECK:       hint #31
; CHECK-NEXT:  ret
define void @signed() "branch-target-enforcement" "sign-return-address"="non-leaf" "sign-return-address-key"="b_key" {
  call void @use(ptr null)
  ret void
}

; CHECK-LABEL: combined:
; CHECK-NEXT:  {{paciasp|hint #25}}
; CHECK-NEXT:  retaa
define void @combined() nounwind "sign-return-address"="all" "target-features"="+pauth" {
  ret void
}

; CHECK-LABEL: characters:
; CHECK:       __stack_chk_guard
; CHECK:       bl __stack_chk_fail
define void @characters() nounwind ssp {
  %a = alloca [8 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: integers:
; CHECK-NOT:   __stack_chk
define void @integers() nounwind ssp {
  %a = alloca [8 x i32]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: private_scalar:
; CHECK-NOT:   __stack_chk
define void @private_scalar() nounwind sspstrong {
  %a = alloca i32
  store volatile i32 0, ptr %a
  ret void
}

; CHECK-LABEL: escaping_scalar:
; CHECK:       bl __stack_chk_fail
define void @escaping_scalar() nounwind sspstrong {
  %a = alloca i32
  call void @use(ptr %a)
  ret void
}

; The module asks for it.
; CHECK-LABEL: one_probe:
; CHECK:       sub sp, sp, #2048
; CHECK-NEXT:  str xzr, [sp]
define void @one_probe() nounwind {
  %a = alloca [2048 x i8]
  call void @use(ptr %a)
  ret void
}

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 8, !"branch-target-enforcement", i32 1}
!1 = !{i32 8, !"sign-return-address", i32 1}
!2 = !{i32 4, !"probe-stack", !"inline-asm"}
