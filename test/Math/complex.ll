; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

; The sum starts from -0, which leaves the first product as it is.

; CHECK-LABEL: {{^}}product:
; CHECK:       #0x80000000
; CHECK-NOT:   uzp
; CHECK:       fcmla {{.*}}, #0
; CHECK:       fcmla {{.*}}, #90
; CHECK-NOT:   zip
; CHECK:       ret
define <vscale x 8 x float> @product(<vscale x 8 x float> %a, <vscale x 8 x float> %b) nounwind {
  %as = call {<vscale x 4 x float>, <vscale x 4 x float>} @llvm.vector.deinterleave2(<vscale x 8 x float> %a)
  %ar = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %as, 0
  %ai = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %as, 1
  %bs = call {<vscale x 4 x float>, <vscale x 4 x float>} @llvm.vector.deinterleave2(<vscale x 8 x float> %b)
  %br = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %bs, 0
  %bi = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %bs, 1
  %rr = fmul contract <vscale x 4 x float> %ar, %br
  %ri = fmul contract <vscale x 4 x float> %ar, %bi
  %ir = fmul contract <vscale x 4 x float> %ai, %br
  %ii = fmul contract <vscale x 4 x float> %ai, %bi
  %re = fsub contract <vscale x 4 x float> %rr, %ii
  %im = fadd contract <vscale x 4 x float> %ri, %ir
  %r = call <vscale x 8 x float> @llvm.vector.interleave2(<vscale x 4 x float> %re, <vscale x 4 x float> %im)
  ret <vscale x 8 x float> %r
}

; CHECK-LABEL: {{^}}not_contracted:
; CHECK-NOT:   fcmla
; CHECK:       ret
define <vscale x 8 x float> @not_contracted(<vscale x 8 x float> %a, <vscale x 8 x float> %b) nounwind {
  %as = call {<vscale x 4 x float>, <vscale x 4 x float>} @llvm.vector.deinterleave2(<vscale x 8 x float> %a)
  %ar = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %as, 0
  %ai = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %as, 1
  %bs = call {<vscale x 4 x float>, <vscale x 4 x float>} @llvm.vector.deinterleave2(<vscale x 8 x float> %b)
  %br = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %bs, 0
  %bi = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %bs, 1
  %rr = fmul <vscale x 4 x float> %ar, %br
  %ri = fmul <vscale x 4 x float> %ar, %bi
  %ir = fmul <vscale x 4 x float> %ai, %br
  %ii = fmul <vscale x 4 x float> %ai, %bi
  %re = fsub <vscale x 4 x float> %rr, %ii
  %im = fadd <vscale x 4 x float> %ri, %ir
  %r = call <vscale x 8 x float> @llvm.vector.interleave2(<vscale x 4 x float> %re, <vscale x 4 x float> %im)
  ret <vscale x 8 x float> %r
}

; CHECK-LABEL: {{^}}part_is_needed:
; CHECK-NOT:   fcmla
; CHECK:       ret
define <vscale x 8 x float> @part_is_needed(<vscale x 8 x float> %a, <vscale x 8 x float> %b, ptr %p) nounwind {
  %as = call {<vscale x 4 x float>, <vscale x 4 x float>} @llvm.vector.deinterleave2(<vscale x 8 x float> %a)
  %ar = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %as, 0
  %ai = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %as, 1
  %bs = call {<vscale x 4 x float>, <vscale x 4 x float>} @llvm.vector.deinterleave2(<vscale x 8 x float> %b)
  %br = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %bs, 0
  %bi = extractvalue {<vscale x 4 x float>, <vscale x 4 x float>} %bs, 1
  %rr = fmul contract <vscale x 4 x float> %ar, %br
  %ri = fmul contract <vscale x 4 x float> %ar, %bi
  %ir = fmul contract <vscale x 4 x float> %ai, %br
  %ii = fmul contract <vscale x 4 x float> %ai, %bi
  %re = fsub contract <vscale x 4 x float> %rr, %ii
  %im = fadd contract <vscale x 4 x float> %ri, %ir
  store <vscale x 4 x float> %re, ptr %p
  %r = call <vscale x 8 x float> @llvm.vector.interleave2(<vscale x 4 x float> %re, <vscale x 4 x float> %im)
  ret <vscale x 8 x float> %r
}
