; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s --check-prefixes=CHECK,STATIC
; RUN: riffle-llc -mattr=+sve -relocation-model=pic %s -o - | FileCheck %s --check-prefixes=CHECK,PIC

@own = internal thread_local global i32 0
@other = external thread_local global i32

; CHECK-LABEL: own_address:
; STATIC-NEXT: mrs [[T:x[0-9]+]], TPIDR_EL0
; STATIC-NEXT: add x0, [[T]], :tprel_hi12:own
; STATIC-NEXT: add x0, x0, :tprel_lo12_nc:own
; PIC:         adrp x0, :tlsdesc:own
; PIC-NEXT:    ldr x1, [x0, :tlsdesc_lo12:own]
; PIC-NEXT:    add x0, x0, :tlsdesc_lo12:own
; PIC-NEXT:    .tlsdesccall own
; PIC-NEXT:    blr x1
define ptr @own_address() nounwind {
  %p = call ptr @llvm.threadlocal.address(ptr @own)
  ret ptr %p
}

; A descriptor's function need not keep SVE registers.
; CHECK-LABEL: store_vector:
; STATIC-NEXT: adrp [[R:x[0-9]+]], :gottprel:other
; STATIC-NEXT: ldr [[R]], [[[R]], :gottprel_lo12:other]
; PIC:         str p4,
; PIC:         str z0,
; PIC:         blr x1
; PIC:         ldr z
define void @store_vector(<vscale x 4 x i32> %v) nounwind {
  %p = call ptr @llvm.threadlocal.address(ptr @other)
  store <vscale x 4 x i32> %v, ptr %p
  ret void
}
