; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

; CHECK-LABEL: inverted:
; CHECK-NEXT:  mov x0, #-305397761
; CHECK-NEXT:  ret
define i64 @inverted() nounwind {
  ret i64 u0xffffffffedcbffff
}

; CHECK-LABEL: mask_and_chunk:
; CHECK-NEXT:  mov x0, #6148914691236517205
; CHECK-NEXT:  movk x0, #4660, lsl #16
; CHECK-NEXT:  ret
define i64 @mask_and_chunk() nounwind {
  ret i64 u0x5555555512345555
}

; CHECK-LABEL: negative_zero:
; CHECK-NEXT:  movi v0.4s, #128, lsl #24
; CHECK-NEXT:  ret
define float @negative_zero() nounwind {
  ret float -0.0
}

; CHECK-LABEL: bfloat_one:
; CHECK-NEXT:  fmov z0.h, #1.875
; CHECK-NEXT:  ret
define <vscale x 8 x bfloat> @bfloat_one() nounwind {
  ret <vscale x 8 x bfloat> splat (bfloat 1.0)
}

; Two functions share one entry of the pool.
; CHECK-LABEL: irregular:
; CHECK-NEXT:  adrp x16, [[ENTRY:.*]]
; CHECK-NEXT:  ldr d0, [x16, :lo12:[[ENTRY]]]
define double @irregular() nounwind {
  ret double 0x3FB9123456789ABC
}

; CHECK-LABEL: irregular_again:
; CHECK-NEXT:  adrp x16, [[ENTRY]]
define double @irregular_again() nounwind {
  ret double 0x3FB9123456789ABC
}

; CHECK:      .section .rodata.cst8,"aM",@progbits,8
; CHECK:      [[ENTRY]]:
; CHECK-NOT:  .Lconstant
