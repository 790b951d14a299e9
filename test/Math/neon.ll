; RUN: riffle-llc -mattr=+neon,+bf16 %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}by_lane:
; CHECK-NEXT:  fmla v0.4s, v2.4s, v1.s[2]
; CHECK-NEXT:  ret
define <4 x float> @by_lane(<4 x float> %a, <4 x float> %b, <4 x float> %c) nounwind {
  %s = shufflevector <4 x float> %b, <4 x float> poison, <4 x i32> splat (i32 2)
  %r = call <4 x float> @llvm.fma(<4 x float> %c, <4 x float> %s, <4 x float> %a)
  ret <4 x float> %r
}

; CHECK-LABEL: {{^}}subtract_product:
; CHECK-NEXT:  fmls v0.4s, v1.4s, v2.4s
; CHECK-NEXT:  ret
define <4 x float> @subtract_product(<4 x float> %a, <4 x float> %b, <4 x float> %c) nounwind {
  %p = fmul contract <4 x float> %b, %c
  %r = fsub contract <4 x float> %a, %p
  ret <4 x float> %r
}

; CHECK-LABEL: {{^}}absolute_compare:
; CHECK-NEXT:  facgt v0.4s, v1.4s, v0.4s
; CHECK-NEXT:  ret
define <4 x i32> @absolute_compare(<4 x float> %a, <4 x float> %b) nounwind {
  %x = call <4 x float> @llvm.fabs(<4 x float> %a)
  %y = call <4 x float> @llvm.fabs(<4 x float> %b)
  %k = fcmp olt <4 x float> %x, %y
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

; CHECK-LABEL: {{^}}without_nans:
; CHECK-NEXT:  fcmgt v0.4s, v1.4s, v0.4s
; CHECK-NEXT:  ret
define <4 x i32> @without_nans(<4 x float> %a, <4 x float> %b) nounwind {
  %k = fcmp nnan ult <4 x float> %a, %b
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

; CHECK-LABEL: {{^}}with_nans:
; CHECK-NEXT:  fcmge
; CHECK-NEXT:  mvn
; CHECK-NEXT:  ret
define <4 x i32> @with_nans(<4 x float> %a, <4 x float> %b) nounwind {
  %k = fcmp ult <4 x float> %a, %b
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

; CHECK-LABEL: {{^}}narrow_twice:
; CHECK-NEXT:  fcvtxn
; CHECK-NEXT:  fcvtxn2
; CHECK-NEXT:  fcvtn v0.4h
; CHECK-NEXT:  ret
define <4 x half> @narrow_twice(<4 x double> %a) nounwind {
  %r = fptrunc <4 x double> %a to <4 x half>
  ret <4 x half> %r
}

; CHECK-LABEL: {{^}}widen_twice:
; CHECK-NEXT:  fcvtl
; CHECK-NEXT:  fcvtl2 v1.2d
; CHECK-NEXT:  fcvtl v0.2d
; CHECK-NEXT:  ret
define <4 x double> @widen_twice(<4 x half> %a) nounwind {
  %r = fpext <4 x half> %a to <4 x double>
  ret <4 x double> %r
}

; CHECK-LABEL: {{^}}to_bfloat:
; CHECK-NEXT:  bfcvtn v0.4h, v0.4s
; CHECK-NEXT:  bfcvtn2 v0.8h, v1.4s
; CHECK-NEXT:  ret
define <8 x bfloat> @to_bfloat(<8 x float> %a) nounwind {
  %r = fptrunc <8 x float> %a to <8 x bfloat>
  ret <8 x bfloat> %r
}

; CHECK-LABEL: {{^}}saturate:
; CHECK-NEXT:  fcvtzs
; CHECK-NEXT:  sqxtn v0.4h
; CHECK-NEXT:  ret
define <4 x i16> @saturate(<4 x float> %a) nounwind {
  %r = call <4 x i16> @llvm.fptosi.sat(<4 x float> %a)
  ret <4 x i16> %r
}

; Promoted integers are worked on as lanes of their own width.

; CHECK-LABEL: {{^}}promoted:
; CHECK-NEXT:  sqadd v0.8b, v0.8b, v1.8b
; CHECK-NEXT:  ret
define <4 x i8> @promoted(<4 x i8> %a, <4 x i8> %b) nounwind {
  %r = call <4 x i8> @llvm.sadd.sat(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}
