; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}any_of_both:
; CHECK-NEXT:  ptest p0, p1.b
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @any_of_both(<vscale x 16 x i1> %a, <vscale x 16 x i1> %b) nounwind {
  %m = and <vscale x 16 x i1> %a, %b
  %r = call i1 @llvm.vector.reduce.or(<vscale x 16 x i1> %m)
  ret i1 %r
}

; Both may have bits set between their lanes.
; CHECK-LABEL: {{^}}any_of_unclean:
; CHECK-NEXT:  mov p0.b, p0/z, p1.b
; CHECK-NEXT:  ptrue p1.s
; CHECK-NEXT:  ptest p1, p0.b
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @any_of_unclean(<vscale x 4 x i1> %a, <vscale x 4 x i1> %b) nounwind {
  %m = and <vscale x 4 x i1> %a, %b
  %r = call i1 @llvm.vector.reduce.or(<vscale x 4 x i1> %m)
  ret i1 %r
}
