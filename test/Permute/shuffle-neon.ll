; Shuffles of Neon vectors.
;
; RUN: riffle-llc -mattr=+neon < %s | FileCheck %s

; CHECK-LABEL: identity:
; CHECK-NEXT: ret
define <4 x i32> @identity(<4 x i32> %a, <4 x i32> %b) nounwind {
  %r = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 poison, i32 2, i32 3>
  ret <4 x i32> %r
}

; CHECK-LABEL: weave:
; CHECK-NEXT: zip1 v0.8h, v0.8h, v1.8h
; CHECK-NEXT: ret
define <8 x bfloat> @weave(<8 x bfloat> %a, <8 x bfloat> %b) nounwind {
  %r = shufflevector <8 x bfloat> %a, <8 x bfloat> %b, <8 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 poison, i32 3, i32 11>
  ret <8 x bfloat> %r
}

; CHECK-LABEL: weave_swapped:
; CHECK-NEXT: zip2 v0.4h, v1.4h, v0.4h
; CHECK-NEXT: ret
define <4 x i16> @weave_swapped(<4 x i16> %a, <4 x i16> %b) nounwind {
  %r = shufflevector <4 x i16> %a, <4 x i16> %b, <4 x i32> <i32 6, i32 2, i32 7, i32 3>
  ret <4 x i16> %r
}

; CHECK-LABEL: wide_lanes:
; CHECK-NEXT: trn1 v0.4s, v0.4s, v1.4s
; CHECK-NEXT: ret
define <8 x i16> @wide_lanes(<8 x i16> %a, <8 x i16> %b) nounwind {
  %r = shufflevector <8 x i16> %a, <8 x i16> %b, <8 x i32> <i32 0, i32 1, i32 8, i32 9, i32 4, i32 5, i32 12, i32 13>
  ret <8 x i16> %r
}

; CHECK-LABEL: slide:
; CHECK-NEXT: ext v0.16b, v0.16b, v1.16b, #4
; CHECK-NEXT: ret
define <4 x float> @slide(<4 x float> %a, <4 x float> %b) nounwind {
  %r = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  ret <4 x float> %r
}

; CHECK-LABEL: splat:
; CHECK-NEXT: dup v0.8b, v1.b[3]
; CHECK-NEXT: ret
define <8 x i8> @splat(<8 x i8> %a, <8 x i8> %b) nounwind {
  %r = shufflevector <8 x i8> %a, <8 x i8> %b, <8 x i32> <i32 11, i32 11, i32 11, i32 11, i32 11, i32 11, i32 11, i32 11>
  ret <8 x i8> %r
}

; CHECK-LABEL: swap_bytes:
; CHECK-NEXT: rev16 v0.8b, v0.8b
; CHECK-NEXT: ret
define <8 x i8> @swap_bytes(<8 x i8> %a, <8 x i8> %b) nounwind {
  %r = shufflevector <8 x i8> %a, <8 x i8> %b, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  ret <8 x i8> %r
}

; CHECK-LABEL: insert:
; CHECK-NEXT: mov v0.s[2], v1.s[3]
; CHECK-NEXT: ret
define <4 x i32> @insert(<4 x i32> %a, <4 x i32> %b) nounwind {
  %r = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 1, i32 7, i32 3>
  ret <4 x i32> %r
}

; CHECK-LABEL: mirror:
; CHECK-DAG: rev64
; CHECK-DAG: ext
; CHECK-NEXT: ret
define <16 x i8> @mirror(<16 x i8> %a, <16 x i8> %b) nounwind {
  %r = shufflevector <16 x i8> %a, <16 x i8> %b, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <16 x i8> %r
}

; Neon has no single instruction, but SVE's registers are as long.
; CHECK-LABEL: mirror_128:
; CHECK-NEXT: rev z0.b, z0.b
; CHECK-NEXT: ret
define <16 x i8> @mirror_128(<16 x i8> %a, <16 x i8> %b) nounwind vscale_range(1,1) "target-features"="+sve" {
  %r = shufflevector <16 x i8> %a, <16 x i8> %b, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <16 x i8> %r
}

; CHECK-LABEL: mirror_up_to_256:
; CHECK-DAG: rev64
; CHECK-DAG: ext
; CHECK-NEXT: ret
define <16 x i8> @mirror_up_to_256(<16 x i8> %a, <16 x i8> %b) nounwind vscale_range(1,2) "target-features"="+sve" {
  %r = shufflevector <16 x i8> %a, <16 x i8> %b, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <16 x i8> %r
}

; CHECK-LABEL: shift_in_zeros:
; CHECK-NEXT: ushr v0.2d, v0.2d, #32
; CHECK-NEXT: ret
define <4 x i32> @shift_in_zeros(<4 x i32> %a, <4 x i32> %b) nounwind {
  %r = shufflevector <4 x i32> %a, <4 x i32> zeroinitializer, <4 x i32> <i32 1, i32 4, i32 3, i32 4>
  ret <4 x i32> %r
}

; CHECK-LABEL: any_mask:
; CHECK-NEXT: adrp
; CHECK-NEXT: ldr q
; CHECK-NEXT: tbl v0.16b, { v0.16b, v1.16b }
; CHECK-NEXT: ret
define <8 x i16> @any_mask(<8 x i16> %a, <8 x i16> %b) nounwind {
  %r = shufflevector <8 x i16> %a, <8 x i16> %b, <8 x i32> <i32 5, i32 9, i32 0, i32 15, i32 3, i32 3, i32 12, i32 1>
  ret <8 x i16> %r
}

; CHECK-LABEL: there_and_back:
; CHECK-NEXT: ret
define <4 x i32> @there_and_back(<4 x i32> %a, <4 x i32> %b) nounwind {
  %l = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
  %h = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 2, i32 6, i32 3, i32 7>
  %r = shufflevector <4 x i32> %l, <4 x i32> %h, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  ret <4 x i32> %r
}

; CHECK-LABEL: add_pairs:
; CHECK-NEXT: faddp v0.4s, v0.4s, v1.4s
; CHECK-NEXT: ret
define <4 x float> @add_pairs(<4 x float> %a, <4 x float> %b) nounwind {
  %even = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %odd = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %r = fadd <4 x float> %even, %odd
  ret <4 x float> %r
}

; CHECK-LABEL: add_other_pairs:
; CHECK-NOT: addp
; CHECK: ret
define <4 x i32> @add_other_pairs(<4 x i32> %a, <4 x i32> %b) nounwind {
  %even = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %odd = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 5, i32 7, i32 1, i32 3>
  %r = add <4 x i32> %even, %odd
  ret <4 x i32> %r
}

; CHECK-LABEL: by_first_lane:
; CHECK-NEXT: fmul v0.2d, v0.2d, v1.d[0]
; CHECK-NEXT: ret
define <2 x double> @by_first_lane(<2 x double> %a, <2 x double> %b) nounwind {
  %s = shufflevector <2 x double> %b, <2 x double> poison, <2 x i32> zeroinitializer
  %r = fmul <2 x double> %a, %s
  ret <2 x double> %r
}
