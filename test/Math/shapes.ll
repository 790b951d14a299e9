; RUN: riffle-llc -mattr=+sve2 %s -o - | FileCheck %s

; Shapes that take several registers, or that calls pass in a layout of their own.

; CHECK-LABEL: {{^}}saturates_in_steps:
; CHECK-NEXT:  fcvtzs
; CHECK-NEXT:  fcvtzs
; CHECK-NEXT:  sqxtn v0.4h
; CHECK-NEXT:  sqxtn2 v0.8h
; CHECK-NEXT:  ret
define <8 x i16> @saturates_in_steps(<8 x float> %a) nounwind {
  %r = call <8 x i16> @llvm.fptosi.sat(<8 x float> %a)
  ret <8 x i16> %r
}

; No instruction saturates at 12 bits.
; CHECK-LABEL: {{^}}clamps:
; CHECK-NOT:   sqxtn
; CHECK:       smin
define <8 x i12> @clamps(<8 x float> %a) nounwind {
  %r = call <8 x i12> @llvm.fptosi.sat(<8 x float> %a)
  ret <8 x i12> %r
}

; CHECK-LABEL: {{^}}extends_once:
; CHECK-NOT:   {{and|bic}}
; CHECK:       ret
define <8 x double> @extends_once(<8 x i8> %a) nounwind {
  %r = uitofp <8 x i8> %a to <8 x double>
  ret <8 x double> %r
}

; CHECK-LABEL: {{^}}three_scalars:
; CHECK-NOT:   {{ v[0-9]}}
; CHECK:       ret
define <3 x i8> @three_scalars(<3 x i8> %a, <3 x i8> %b, <3 x i8> %c) nounwind {
  %r = call <3 x i8> @llvm.fshl(<3 x i8> %a, <3 x i8> %b, <3 x i8> %c)
  ret <3 x i8> %r
}

; CHECK-LABEL: {{^}}three_lanes:
; CHECK:       cnt {{v[0-9]+}}.8b
; CHECK-NOT:   cnt
define <3 x i8> @three_lanes(<3 x i8> %a) nounwind {
  %r = call <3 x i8> @llvm.ctpop(<3 x i8> %a)
  ret <3 x i8> %r
}

; CHECK-LABEL: {{^}}stays_packed:
; CHECK-NEXT:  sqadd z0.b, z0.b, z1.b
; CHECK-NEXT:  ret
define <vscale x 1 x i8> @stays_packed(<vscale x 1 x i8> %a, <vscale x 1 x i8> %b) nounwind {
  %r = call <vscale x 1 x i8> @llvm.sadd.sat(<vscale x 1 x i8> %a, <vscale x 1 x i8> %b)
  ret <vscale x 1 x i8> %r
}

; CHECK-LABEL: {{^}}one_lane_mask:
; CHECK-NEXT:  ptrue
; CHECK-NEXT:  fcmeq
; CHECK-NEXT:  punpklo p0.h
; CHECK-NEXT:  ret
define <vscale x 1 x i1> @one_lane_mask(<vscale x 1 x double> %a, <vscale x 1 x double> %b) nounwind {
  %r = fcmp oeq <vscale x 1 x double> %a, %b
  ret <vscale x 1 x i1> %r
}

; nbsl reads its tied operand twice, and that needs no copy.
; CHECK-LABEL: {{^}}unordered:
; CHECK-NEXT:  fcmgt
; CHECK-NEXT:  fcmge v0.2s
; CHECK-NEXT:  nbsl z0.d
; CHECK-NEXT:  ret
define <2 x i1> @unordered(<2 x float> %a, <2 x float> %b) nounwind {
  %r = fcmp uno <2 x float> %a, %b
  ret <2 x i1> %r
}

; CHECK-LABEL: {{^}}one_lane_select:
; CHECK-NEXT:  fcmgt d0, d1, d0
; CHECK-NEXT:  bsl v0.8b, v2.8b, v1.8b
; CHECK-NEXT:  ret
define <1 x double> @one_lane_select(<1 x double> %a, <1 x double> %b, <1 x double> %c) nounwind {
  %k = fcmp olt <1 x double> %a, %b
  %r = select <1 x i1> %k, <1 x double> %c, <1 x double> %b
  ret <1 x double> %r
}

; CHECK-LABEL: {{^}}one_lane_test:
; CHECK-NEXT:  fcmp d0, d1
; CHECK-NEXT:  cset w0, mi
; CHECK-NEXT:  ret
define <1 x i1> @one_lane_test(<1 x double> %a, <1 x double> %b) nounwind {
  %r = fcmp olt <1 x double> %a, %b
  ret <1 x i1> %r
}
