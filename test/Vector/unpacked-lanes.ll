; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s
; RUN: riffle-llc -mattr=+sve -O0 %s -o - | FileCheck %s

; Lane 1 of an unpacked vector is not element 1 of its register.

; CHECK-LABEL: {{^}}product:
; CHECK: fmul h0, h0, v1.h[2]
define half @product(half %a, <vscale x 4 x half> %v) {
  %b = extractelement <vscale x 4 x half> %v, i64 1
  %r = fmul half %a, %b
  ret half %r
}

; CHECK-LABEL: {{^}}fused:
; CHECK: fmla s0, s1, v2.s[2]
define float @fused(float %c, float %a, <vscale x 2 x float> %v) {
  %b = extractelement <vscale x 2 x float> %v, i64 1
  %r = call float @llvm.fma(float %a, float %b, float %c)
  ret float %r
}

; CHECK-LABEL: {{^}}pair:
; CHECK-NOT: faddp
; CHECK:     fadd s0, s0, s{{[0-9]+}}
define float @pair(<vscale x 2 x float> %v) {
  %a = extractelement <vscale x 2 x float> %v, i64 0
  %b = extractelement <vscale x 2 x float> %v, i64 1
  %r = fadd float %a, %b
  ret float %r
}

; CHECK-LABEL: {{^}}packed_pair:
; CHECK: faddp s0, v0.2s
define float @packed_pair(<vscale x 4 x float> %v) {
  %a = extractelement <vscale x 4 x float> %v, i64 0
  %b = extractelement <vscale x 4 x float> %v, i64 1
  %r = fadd float %a, %b
  ret float %r
}
