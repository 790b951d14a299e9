; A lane is read from before the permute, and a field by a shift or a mask.
;
; RUN: riffle-llc -mattr=+sve < %s | FileCheck %s

; CHECK-LABEL: last_of_mirror:
; CHECK-NEXT: ret
define float @last_of_mirror(<vscale x 4 x float> %x) nounwind {
  %m = call <vscale x 4 x float> @llvm.vector.reverse(<vscale x 4 x float> %x)
  %r = call float @llvm.aarch64.sve.lastb(<vscale x 4 x i1> splat (i1 true), <vscale x 4 x float> %m)
  ret float %r
}

; CHECK-LABEL: last_active_of_mirror:
; CHECK-NEXT: rev
; CHECK-NEXT: lastb
; CHECK-NEXT: ret
define float @last_active_of_mirror(<vscale x 4 x i1> %p, <vscale x 4 x float> %x) nounwind {
  %m = call <vscale x 4 x float> @llvm.vector.reverse(<vscale x 4 x float> %x)
  %r = call float @llvm.aarch64.sve.lastb(<vscale x 4 x i1> %p, <vscale x 4 x float> %m)
  ret float %r
}

; CHECK-LABEL: first_of_mirror:
; CHECK-NEXT: ptrue [[P:p[0-7]]].s
; CHECK-NEXT: lastb w0, [[P]], z0.s
; CHECK-NEXT: ret
define i32 @first_of_mirror(<vscale x 4 x i32> %x) nounwind {
  %m = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %x)
  %r = extractelement <vscale x 4 x i32> %m, i64 0
  ret i32 %r
}

; A float is in place once it is lane 0, so rev alone is shorter.
; CHECK-LABEL: first_float_of_mirror:
; CHECK-NEXT: rev z0.s, z0.s
; CHECK-NEXT: ret
define float @first_float_of_mirror(<vscale x 4 x float> %x) nounwind {
  %m = call <vscale x 4 x float> @llvm.vector.reverse(<vscale x 4 x float> %x)
  %r = extractelement <vscale x 4 x float> %m, i64 0
  ret float %r
}

; CHECK-LABEL: lane_of_weave:
; CHECK-NEXT: mov w0, v1.s[1]
; CHECK-NEXT: ret
define i32 @lane_of_weave(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y) nounwind {
  %z = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %r = extractelement <vscale x 4 x i32> %z, i64 3
  ret i32 %r
}

; This lane depends on the length.
; CHECK-LABEL: lane_of_high_weave:
; CHECK-NEXT: zip2
; CHECK-NEXT: mov w0, {{v[0-9]+}}.s[3]
; CHECK-NEXT: ret
define i32 @lane_of_high_weave(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y) nounwind {
  %z = call <vscale x 4 x i32> @llvm.aarch64.sve.zip2(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %r = extractelement <vscale x 4 x i32> %z, i64 3
  ret i32 %r
}

; CHECK-LABEL: odd_halves:
; CHECK-NEXT: lsr z0.s, z0.s, #16
; CHECK-NEXT: ret
define <vscale x 4 x i32> @odd_halves(<vscale x 8 x i16> %x) nounwind {
  %o = call <vscale x 8 x i16> @llvm.aarch64.sve.uzp2(<vscale x 8 x i16> %x, <vscale x 8 x i16> %x)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.uunpklo(<vscale x 8 x i16> %o)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: odd_halves_signed:
; CHECK-NEXT: asr z0.s, z0.s, #16
; CHECK-NEXT: ret
define <vscale x 4 x i32> @odd_halves_signed(<vscale x 8 x i16> %x) nounwind {
  %o = call <vscale x 8 x i16> @llvm.aarch64.sve.uzp2(<vscale x 8 x i16> %x, <vscale x 8 x i16> %x)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.sunpklo(<vscale x 8 x i16> %o)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: shift_and_pack:
; CHECK-NEXT: uzp2 z0.h, z0.h, z1.h
; CHECK-NEXT: ret
define <vscale x 8 x i16> @shift_and_pack(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y) nounwind {
  %a = lshr <vscale x 4 x i32> %x, splat (i32 16)
  %b = lshr <vscale x 4 x i32> %y, splat (i32 16)
  %c = bitcast <vscale x 4 x i32> %a to <vscale x 8 x i16>
  %d = bitcast <vscale x 4 x i32> %b to <vscale x 8 x i16>
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.uzp1(<vscale x 8 x i16> %c, <vscale x 8 x i16> %d)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: shift_by_bits_and_pack:
; CHECK-NEXT: lsr
; CHECK-NEXT: uzp1
; CHECK-NEXT: ret
define <vscale x 8 x i16> @shift_by_bits_and_pack(<vscale x 4 x i32> %x) nounwind {
  %a = lshr <vscale x 4 x i32> %x, splat (i32 15)
  %c = bitcast <vscale x 4 x i32> %a to <vscale x 8 x i16>
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.uzp1(<vscale x 8 x i16> %c, <vscale x 8 x i16> %c)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: outer_fields:
; CHECK-DAG: and {{z[0-9]+}}.d, {{z[0-9]+}}.d, #0xffff
; CHECK-DAG: lsr {{z[0-9]+}}.d, z0.d, #48
; CHECK-NEXT: add z0.d
; CHECK-NEXT: ret
%four = type {<vscale x 2 x i16>, <vscale x 2 x i16>, <vscale x 2 x i16>, <vscale x 2 x i16>}
define <vscale x 2 x i64> @outer_fields(<vscale x 8 x i16> %v) nounwind {
  %d = call %four @llvm.vector.deinterleave4(<vscale x 8 x i16> %v)
  %a = extractvalue %four %d, 0
  %b = extractvalue %four %d, 3
  %x = zext <vscale x 2 x i16> %a to <vscale x 2 x i64>
  %y = zext <vscale x 2 x i16> %b to <vscale x 2 x i64>
  %r = add <vscale x 2 x i64> %x, %y
  ret <vscale x 2 x i64> %r
}

; A store takes lane 0 from where it is, so rev alone is shorter.
; CHECK-LABEL: store_first_of_mirror:
; CHECK-NEXT: rev z[[M:[0-9]+]].s, z0.s
; CHECK-NEXT: str s[[M]], [x0]
define void @store_first_of_mirror(<vscale x 4 x i32> %x, ptr %to) nounwind {
  %m = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %x)
  %r = extractelement <vscale x 4 x i32> %m, i64 0
  store i32 %r, ptr %to
  ret void
}
