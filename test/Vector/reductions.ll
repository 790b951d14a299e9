; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+sve2,+dotprod %s -o - | FileCheck %s

; Reductions, partial reductions and searches.

; CHECK-LABEL: two_parts:
; CHECK:       ptrue p0.s
; CHECK-NEXT:  smax z0.s, p0/m, z0.s, z1.s
; CHECK-NEXT:  smaxv s{{[0-9]+}}, p0, z0.s
; CHECK-NEXT:  fmov w0, s{{[0-9]+}}
; CHECK-NEXT:  ret
define i32 @two_parts(<vscale x 8 x i32> %v) nounwind {
  %r = call i32 @llvm.vector.reduce.smax(<vscale x 8 x i32> %v)
  ret i32 %r
}

; CHECK-LABEL: count:
; CHECK:       cntp x0, p0, p0.b
; CHECK-NEXT:  ret
define i64 @count(<vscale x 16 x i1> %m) nounwind {
  %e = zext <vscale x 16 x i1> %m to <vscale x 16 x i64>
  %r = call i64 @llvm.vector.reduce.add(<vscale x 16 x i64> %e)
  ret i64 %r
}

; CHECK-LABEL: any:
; CHECK:       ptrue p1.s
; CHECK-NEXT:  ptest p1, p0.b
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @any(<vscale x 4 x i1> %m) nounwind {
  %r = call i1 @llvm.vector.reduce.or(<vscale x 4 x i1> %m)
  ret i1 %r
}

; CHECK-LABEL: in_order_under_mask:
; CHECK:       fadda s0, p0, s0, z1.s
; CHECK-NEXT:  ret
define float @in_order_under_mask(float %s, <vscale x 4 x float> %v, <vscale x 4 x i1> %m) nounwind {
  %x = select <vscale x 4 x i1> %m, <vscale x 4 x float> %v, <vscale x 4 x float> splat (float -0.0)
  %r = call float @llvm.vector.reduce.fadd(float %s, <vscale x 4 x float> %x)
  ret float %r
}

; Adding +0 changes a sum of -0.
; CHECK-LABEL: plus_zero_counts:
; CHECK:       movi v{{[0-9]+}}.2d, #0000000000000000
; CHECK-NEXT:  mov z{{[0-9]+}}.s, p0/m, z1.s
; CHECK-NEXT:  ptrue p0.s
; CHECK-NEXT:  fadda s0, p0, s0, z{{[0-9]+}}.s
; CHECK-NEXT:  ret
define float @plus_zero_counts(float %s, <vscale x 4 x float> %v, <vscale x 4 x i1> %m) nounwind {
  %x = select <vscale x 4 x i1> %m, <vscale x 4 x float> %v, <vscale x 4 x float> zeroinitializer
  %r = call float @llvm.vector.reduce.fadd(float %s, <vscale x 4 x float> %x)
  ret float %r
}

; CHECK-LABEL: dot:
; CHECK:       sdot z0.s, z1.b, z2.b
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @dot(<vscale x 4 x i32> %s, <vscale x 16 x i8> %a, <vscale x 16 x i8> %b) nounwind {
  %x = sext <vscale x 16 x i8> %a to <vscale x 16 x i32>
  %y = sext <vscale x 16 x i8> %b to <vscale x 16 x i32>
  %m = mul <vscale x 16 x i32> %x, %y
  %r = call <vscale x 4 x i32> @llvm.vector.partial.reduce.add(<vscale x 4 x i32> %s, <vscale x 16 x i32> %m)
  ret <vscale x 4 x i32> %r
}

; usdot needs +i8mm.
; CHECK-LABEL: mixed_signs:
; CHECK:       ushll v{{[0-9]+}}.8h, v1.8b, #0
; CHECK-NEXT:  sshll v{{[0-9]+}}.8h, v2.8b, #0
; CHECK-NEXT:  smull v{{[0-9]+}}.4s, v{{[0-9]+}}.4h, v{{[0-9]+}}.4h
; CHECK-NEXT:  smull2 v{{[0-9]+}}.4s, v{{[0-9]+}}.8h, v{{[0-9]+}}.8h
; CHECK-NEXT:  add v{{[0-9]+}}.2s, v0.2s, v{{[0-9]+}}.2s
; CHECK-NEXT:  mov d{{[0-9]+}}, v{{[0-9]+}}.d[1]
; CHECK-NEXT:  add v{{[0-9]+}}.2s, v{{[0-9]+}}.2s, v{{[0-9]+}}.2s
; CHECK-NEXT:  add v{{[0-9]+}}.2s, v{{[0-9]+}}.2s, v{{[0-9]+}}.2s
; CHECK-NEXT:  mov d{{[0-9]+}}, v{{[0-9]+}}.d[1]
; CHECK-NEXT:  add v0.2s, v{{[0-9]+}}.2s, v{{[0-9]+}}.2s
; CHECK-NEXT:  ret
define <2 x i32> @mixed_signs(<2 x i32> %s, <8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i32>
  %y = sext <8 x i8> %b to <8 x i32>
  %m = mul <8 x i32> %x, %y
  %r = call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> %s, <8 x i32> %m)
  ret <2 x i32> %r
}

; CHECK-LABEL: last_active:
; CHECK:       punpklo p1.h, p0.b
; CHECK-NEXT:  punpkhi p0.h, p0.b
; CHECK-NEXT:  clastb w0, p1, w0, z0.s
; CHECK-NEXT:  clastb w0, p0, w0, z1.s
; CHECK-NEXT:  ret
define i32 @last_active(i32 %d, <vscale x 8 x i32> %v, <vscale x 8 x i1> %m) nounwind {
  %r = call i32 @llvm.experimental.vector.extract.last.active(<vscale x 8 x i32> %v, <vscale x 8 x i1> %m, i32 %d)
  ret i32 %r
}

; CHECK-LABEL: first_active:
; CHECK:       ptrue p1.b
; CHECK-NEXT:  brkb p0.b, p1/z, p0.b
; CHECK-NEXT:  cntp x0, p0, p0.b
; CHECK-NEXT:  ret
define i64 @first_active(<vscale x 16 x i1> %m) nounwind {
  %r = call i64 @llvm.experimental.cttz.elts(<vscale x 16 x i1> %m, i1 false)
  ret i64 %r
}
