; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+sve %s -o - | FileCheck %s

; Weaves beside memory become ld2-4 and st2-4.

; CHECK-LABEL: weave3:
; CHECK:       ptrue p0.h
; CHECK-NEXT:  st3h { z0.h - z2.h }, p0, [x0]
; CHECK-NEXT:  ret
define void @weave3(<vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b, <vscale x 8 x bfloat> %c, ptr %p) nounwind {
  %w = call <vscale x 24 x bfloat> @llvm.vector.interleave3(<vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b, <vscale x 8 x bfloat> %c)
  store <vscale x 24 x bfloat> %w, ptr %p
  ret void
}

; CHECK-LABEL: stored_twice:
; CHECK:       st3 { v0.8h, v1.8h, v2.8h }, [x0]
; CHECK-NEXT:  st3 { v0.8h, v1.8h, v2.8h }, [x1]
; CHECK-NEXT:  ret
define void @stored_twice(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c, ptr %p, ptr %q) nounwind {
  %w = call <24 x i16> @llvm.vector.interleave3(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c)
  store <24 x i16> %w, ptr %p
  store <24 x i16> %w, ptr %q
  ret void
}

; CHECK-LABEL: volatile:
; CHECK:       zip1 z{{[0-9]+}}.s, z0.s, z1.s
; CHECK-NEXT:  zip2 z{{[0-9]+}}.s, z0.s, z1.s
; CHECK-NEXT:  str z{{[0-9]+}}, [x0]
; CHECK-NEXT:  str z{{[0-9]+}}, [x0, #1, mul vl]
; CHECK-NEXT:  ret
define void @volatile(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b, ptr %p) nounwind {
  %w = call <vscale x 8 x i32> @llvm.vector.interleave2(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b)
  store volatile <vscale x 8 x i32> %w, ptr %p
  ret void
}

; CHECK-LABEL: masked_fields:
; CHECK:       ld2w { z0.s, z1.s }, p0/z, [x0]
; CHECK-NEXT:  ret
define {<vscale x 4 x i32>, <vscale x 4 x i32>} @masked_fields(ptr %p, <vscale x 4 x i1> %m) nounwind {
  %k = call <vscale x 8 x i1> @llvm.vector.interleave2(<vscale x 4 x i1> %m, <vscale x 4 x i1> %m)
  %v = call <vscale x 8 x i32> @llvm.masked.load(ptr %p, <vscale x 8 x i1> %k, <vscale x 8 x i32> poison)
  %r = call {<vscale x 4 x i32>, <vscale x 4 x i32>} @llvm.vector.deinterleave2(<vscale x 8 x i32> %v)
  ret {<vscale x 4 x i32>, <vscale x 4 x i32>} %r
}

; ld2 has one predicate for both fields.
; CHECK-LABEL: different_masks:
; CHECK:       trn1 p0.h, p0.h, p1.h
; CHECK-NEXT:  punpklo p1.h, p0.b
; CHECK-NEXT:  punpkhi p0.h, p0.b
; CHECK-NEXT:  ld1w { z{{[0-9]+}}.s }, p1/z, [x0]
; CHECK-NEXT:  ld1w { z{{[0-9]+}}.s }, p0/z, [x0, #1, mul vl]
; CHECK-NEXT:  uzp1 z0.s, z{{[0-9]+}}.s, z{{[0-9]+}}.s
; CHECK-NEXT:  uzp2 z1.s, z{{[0-9]+}}.s, z{{[0-9]+}}.s
; CHECK-NEXT:  ret
define {<vscale x 4 x i32>, <vscale x 4 x i32>} @different_masks(ptr %p, <vscale x 4 x i1> %m, <vscale x 4 x i1> %n) nounwind {
  %k = call <vscale x 8 x i1> @llvm.vector.interleave2(<vscale x 4 x i1> %m, <vscale x 4 x i1> %n)
  %v = call <vscale x 8 x i32> @llvm.masked.load(ptr %p, <vscale x 8 x i1> %k, <vscale x 8 x i32> poison)
  %r = call {<vscale x 4 x i32>, <vscale x 4 x i32>} @llvm.vector.deinterleave2(<vscale x 8 x i32> %v)
  ret {<vscale x 4 x i32>, <vscale x 4 x i32>} %r
}

; CHECK-LABEL: strided:
; CHECK:       ld3 { v0.4s, v1.4s, v2.4s }, [x0]
; CHECK-NEXT:  ret
define <4 x i32> @strided(ptr %p) nounwind {
  %v = load <12 x i32>, ptr %p
  %r = shufflevector <12 x i32> %v, <12 x i32> poison, <4 x i32> <i32 0, i32 3, i32 6, i32 9>
  ret <4 x i32> %r
}

; CHECK-LABEL: square:
; CHECK:       ld2 { v{{[0-9]+}}.4s, v{{[0-9]+}}.4s }, [x0]
; CHECK-NEXT:  fmul v0.4s, v{{[0-9]+}}.4s, v{{[0-9]+}}.4s
; CHECK-NEXT:  ret
define <4 x float> @square(ptr %p) nounwind {
  %v = load <8 x float>, ptr %p
  %s = fmul <8 x float> %v, %v
  %r = shufflevector <8 x float> %s, <8 x float> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  ret <4 x float> %r
}
