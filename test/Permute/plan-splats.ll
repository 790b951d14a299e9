; A permute of one splat is that splat.
;
; RUN: riffle-llc -mattr=+sve < %s | FileCheck %s

; CHECK-LABEL: shift_in_same:
; CHECK-NEXT: mov z0.h, w0
; CHECK-NEXT: ret
define <vscale x 8 x i16> @shift_in_same(i16 %k) nounwind {
  %s = call <vscale x 8 x i16> @llvm.aarch64.sve.dup.x(i16 %k)
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.insr(<vscale x 8 x i16> %s, i16 %k)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: shift_in_other:
; CHECK-NEXT: mov z0.h, w0
; CHECK-NEXT: insr z0.h, w1
; CHECK-NEXT: ret
define <vscale x 8 x i16> @shift_in_other(i16 %k, i16 %j) nounwind {
  %s = call <vscale x 8 x i16> @llvm.aarch64.sve.dup.x(i16 %k)
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.insr(<vscale x 8 x i16> %s, i16 %j)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: weave_same:
; CHECK-NEXT: mov z0.h, h0
; CHECK-NEXT: ret
define <vscale x 8 x bfloat> @weave_same(bfloat %k) nounwind {
  %s = call <vscale x 8 x bfloat> @llvm.aarch64.sve.dup.x(bfloat %k)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(<vscale x 8 x bfloat> %s, <vscale x 8 x bfloat> %s)
  ret <vscale x 8 x bfloat> %r
}

; CHECK-LABEL: slide_same:
; CHECK-NEXT: mov z0.h, h0
; CHECK-NEXT: ret
define <vscale x 8 x bfloat> @slide_same(bfloat %k) nounwind {
  %s = call <vscale x 8 x bfloat> @llvm.aarch64.sve.dup.x(bfloat %k)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.ext(<vscale x 8 x bfloat> %s, <vscale x 8 x bfloat> %s, i32 3)
  ret <vscale x 8 x bfloat> %r
}

; CHECK-LABEL: join_same:
; CHECK-NEXT: mov z0.s, s0
; CHECK-NEXT: ret
define <vscale x 4 x float> @join_same(<vscale x 4 x i1> %p, float %k) nounwind {
  %s = call <vscale x 4 x float> @llvm.aarch64.sve.dup.x(float %k)
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.splice(<vscale x 4 x i1> %p, <vscale x 4 x float> %s, <vscale x 4 x float> %s)
  ret <vscale x 4 x float> %r
}

; The lanes are not equal as bytes.
; CHECK-LABEL: mirror_bytes:
; CHECK-NEXT: mov [[Z:z[0-9]+]].s, w0
; CHECK-NEXT: rev z0.b, [[Z]].b
; CHECK-NEXT: ret
define <vscale x 16 x i8> @mirror_bytes(i32 %k) nounwind {
  %s = call <vscale x 4 x i32> @llvm.aarch64.sve.dup.x(i32 %k)
  %b = bitcast <vscale x 4 x i32> %s to <vscale x 16 x i8>
  %r = call <vscale x 16 x i8> @llvm.vector.reverse(<vscale x 16 x i8> %b)
  ret <vscale x 16 x i8> %r
}

; A short vector has no such quadword, and gives zero.
; CHECK-LABEL: second_quadword:
; CHECK-NEXT: mov [[Z:z[0-9]+]].s, w0
; CHECK-NEXT: mov z0.q, [[Z]].q[1]
; CHECK-NEXT: ret
define <vscale x 4 x i32> @second_quadword(i32 %k) nounwind {
  %s = call <vscale x 4 x i32> @llvm.aarch64.sve.dup.x(i32 %k)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %s, i64 1)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: any_lane:
; CHECK-NEXT: ret
define float @any_lane(<vscale x 4 x i1> %p, float %k) nounwind {
  %s = call <vscale x 4 x float> @llvm.aarch64.sve.dup.x(float %k)
  %r = call float @llvm.aarch64.sve.lastb(<vscale x 4 x i1> %p, <vscale x 4 x float> %s)
  ret float %r
}

; CHECK-LABEL: mirror_all_true:
; CHECK-NEXT: ptrue p0.s
; CHECK-NEXT: ret
define <vscale x 4 x i1> @mirror_all_true() nounwind {
  %r = call <vscale x 4 x i1> @llvm.vector.reverse(<vscale x 4 x i1> splat (i1 true))
  ret <vscale x 4 x i1> %r
}
