; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+sve %s -o - | FileCheck %s

; Integer arithmetic on scalable vectors.

; A multiple of 256 is an immediate.
; CHECK-LABEL: immediate:
; CHECK:       add z0.s, z0.s, #512
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @immediate(<vscale x 4 x i32> %a) nounwind {
  %r = add <vscale x 4 x i32> %a, splat (i32 512)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: not_immediate:
; CHECK:       mov w{{[0-9]+}}, #513
; CHECK-NEXT:  mov z{{[0-9]+}}.s, w{{[0-9]+}}
; CHECK-NEXT:  add z0.s, z0.s, z{{[0-9]+}}.s
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @not_immediate(<vscale x 4 x i32> %a) nounwind {
  %r = add <vscale x 4 x i32> %a, splat (i32 513)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: multiply_add:
; CHECK:       ptrue p0.h
; CHECK-NEXT:  mla z0.h, p0/m, z1.h, z2.h
; CHECK-NEXT:  ret
define <vscale x 8 x i16> @multiply_add(<vscale x 8 x i16> %a, <vscale x 8 x i16> %b, <vscale x 8 x i16> %c) nounwind {
  %m = mul <vscale x 8 x i16> %b, %c
  %r = add <vscale x 8 x i16> %m, %a
  ret <vscale x 8 x i16> %r
}

; A select that keeps an operand is the instruction's own predicate.
; CHECK-LABEL: merge:
; CHECK:       sub z0.s, p0/m, z0.s, z1.s
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @merge(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a, <vscale x 4 x i32> %b) nounwind {
  %s = sub <vscale x 4 x i32> %a, %b
  %r = select <vscale x 4 x i1> %p, <vscale x 4 x i32> %s, <vscale x 4 x i32> %a
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: not_merge:
; CHECK:       sub z{{[0-9]+}}.s, z0.s, z1.s
; CHECK-NEXT:  sel z0.s, p0, z{{[0-9]+}}.s, z2.s
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @not_merge(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a, <vscale x 4 x i32> %b, <vscale x 4 x i32> %c) nounwind {
  %s = sub <vscale x 4 x i32> %a, %b
  %r = select <vscale x 4 x i1> %p, <vscale x 4 x i32> %s, <vscale x 4 x i32> %c
  ret <vscale x 4 x i32> %r
}

; The high bits of a promoted lane are arbitrary.
; CHECK-LABEL: promoted_shift:
; CHECK:       ptrue p0.d
; CHECK-NEXT:  sxth z{{[0-9]+}}.d, p0/m, z0.d
; CHECK-NEXT:  asr z0.d, z{{[0-9]+}}.d, #3
; CHECK-NEXT:  ret
define <vscale x 2 x i16> @promoted_shift(<vscale x 2 x i16> %a) nounwind {
  %r = ashr <vscale x 2 x i16> %a, splat (i16 3)
  ret <vscale x 2 x i16> %r
}

; CHECK-LABEL: governed_compare:
; CHECK:       cmplt p0.s, p0/z, z0.s, #5
; CHECK-NEXT:  ret
define <vscale x 4 x i1> @governed_compare(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a) nounwind {
  %c = icmp slt <vscale x 4 x i32> %a, splat (i32 5)
  %r = and <vscale x 4 x i1> %c, %p
  ret <vscale x 4 x i1> %r
}

; CHECK-LABEL: divide_by_eight:
; CHECK:       ptrue p0.s
; CHECK-NEXT:  asrd z0.s, p0/m, z0.s, #3
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @divide_by_eight(<vscale x 4 x i32> %a) nounwind {
  %r = sdiv <vscale x 4 x i32> %a, splat (i32 8)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: sequence:
; CHECK:       index z0.s, w0, #3
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @sequence(i32 %x) nounwind {
  %i = insertelement <vscale x 4 x i32> poison, i32 %x, i64 0
  %s = shufflevector <vscale x 4 x i32> %i, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %v = call <vscale x 4 x i32> @llvm.stepvector()
  %m = mul <vscale x 4 x i32> %v, splat (i32 3)
  %r = add <vscale x 4 x i32> %s, %m
  ret <vscale x 4 x i32> %r
}

; whilelo has set the flags already.
; CHECK-LABEL: first_lane:
; CHECK:       whilelo p0.s, x0, x1
; CHECK-NEXT:  cset w0, mi
; CHECK-NEXT:  ret
define i1 @first_lane(i64 %i, i64 %n) nounwind {
  %m = call <vscale x 4 x i1> @llvm.get.active.lane.mask(i64 %i, i64 %n)
  %r = extractelement <vscale x 4 x i1> %m, i64 0
  ret i1 %r
}
