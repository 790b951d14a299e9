; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+sve2,+dotprod -verify-each %s -o - | FileCheck %s

; Reductions that end in one scalar share a vector, and partial reductions stay
; in narrow lanes.

; CHECK-LABEL: rows_of_bytes:
; CHECK-NOT:   addv
; CHECK:       udot [[SUM:v[0-9]+]].4s, v0.16b
; CHECK-NEXT:  udot [[SUM]].4s, v1.16b
; CHECK-NEXT:  addv s{{[0-9]+}}, [[SUM]].4s
; CHECK-NEXT:  fmov
; CHECK-NEXT:  add w0,
; CHECK-NEXT:  ret
define i32 @rows_of_bytes(<16 x i8> %a, <16 x i8> %b, i32 %start) nounwind {
  %wa = zext <16 x i8> %a to <16 x i32>
  %ra = call i32 @llvm.vector.reduce.add(<16 x i32> %wa)
  %s = add nsw i32 %ra, %start
  %wb = zext <16 x i8> %b to <16 x i32>
  %rb = call i32 @llvm.vector.reduce.add(<16 x i32> %wb)
  %r = add nsw i32 %s, %rb
  ret i32 %r
}

; CHECK-LABEL: greatest_of_rows:
; CHECK:       umax [[MOST:v[0-9]+]].4s, v0.4s, v1.4s
; CHECK-NEXT:  umaxv s{{[0-9]+}}, [[MOST]].4s
; CHECK-NEXT:  fmov w0,
; CHECK-NEXT:  ret
define i32 @greatest_of_rows(<4 x i32> %a, <4 x i32> %b) nounwind {
  %ra = call i32 @llvm.vector.reduce.umax(<4 x i32> %a)
  %rb = call i32 @llvm.vector.reduce.umax(<4 x i32> %b)
  %r = call i32 @llvm.umax(i32 %ra, i32 %rb)
  ret i32 %r
}

; CHECK-LABEL: row_is_needed:
; CHECK-COUNT-2: addv
define i32 @row_is_needed(<4 x i32> %a, <4 x i32> %b, ptr %p) nounwind {
  %ra = call i32 @llvm.vector.reduce.add(<4 x i32> %a)
  store i32 %ra, ptr %p
  %rb = call i32 @llvm.vector.reduce.add(<4 x i32> %b)
  %r = add i32 %ra, %rb
  ret i32 %r
}

; CHECK-LABEL: sum_of_maxima:
; CHECK-COUNT-2: umaxv
define i32 @sum_of_maxima(<4 x i32> %a, <4 x i32> %b) nounwind {
  %ra = call i32 @llvm.vector.reduce.umax(<4 x i32> %a)
  %rb = call i32 @llvm.vector.reduce.umax(<4 x i32> %b)
  %r = add i32 %ra, %rb
  ret i32 %r
}

; The rows' own sum may wrap, though neither addition in the IR does. So the
; extension must follow the addition.
; CHECK-LABEL: regrouped_sum_may_wrap:
; CHECK:       addv
; CHECK:       add [[INDEX:w[0-9]+]], w
; CHECK-NEXT:  ldrb w0, [x1, [[INDEX]], sxtw]
define i8 @regrouped_sum_may_wrap(<4 x i32> %a, <4 x i32> %b, i32 %start, ptr %p) nounwind {
  %ra = call i32 @llvm.vector.reduce.add(<4 x i32> %a)
  %s = add nsw i32 %ra, %start
  %rb = call i32 @llvm.vector.reduce.add(<4 x i32> %b)
  %i = add nsw i32 %s, %rb
  %q = getelementptr i8, ptr %p, i32 %i
  %r = load i8, ptr %q
  ret i8 %r
}

; CHECK-LABEL: into_two_lanes:
; CHECK:       addv b[[TOTAL:[0-9]+]], v1.16b
; CHECK-NEXT:  add v{{[0-9]+}}.8b, v{{[0-9]+}}.8b, v[[TOTAL]].8b
define void @into_two_lanes(ptr %p, double, <16 x i8> %v) nounwind {
  %sum = load <2 x i8>, ptr %p
  %r = call <2 x i8> @llvm.vector.partial.reduce.add(<2 x i8> %sum, <16 x i8> %v)
  store <2 x i8> %r, ptr %p
  ret void
}

; CHECK-LABEL: into_half_the_lanes:
; CHECK-NOT:   addv
; CHECK:       ret
define <8 x i8> @into_half_the_lanes(<8 x i8> %sum, <16 x i8> %v) nounwind {
  %r = call <8 x i8> @llvm.vector.partial.reduce.add(<8 x i8> %sum, <16 x i8> %v)
  ret <8 x i8> %r
}

; CHECK-LABEL: into_containers:
; CHECK-NOT:   unpk
; CHECK:       udot z0.s, z1.b, z{{[0-9]+}}.b
; CHECK-NEXT:  ret
define <vscale x 4 x i8> @into_containers(<vscale x 4 x i8> %sum, <vscale x 16 x i8> %v) nounwind {
  %r = call <vscale x 4 x i8> @llvm.vector.partial.reduce.add(<vscale x 4 x i8> %sum, <vscale x 16 x i8> %v)
  ret <vscale x 4 x i8> %r
}

; CHECK-LABEL: count_set_lanes:
; CHECK-NOT:   unpk
; CHECK:       udot z0.s,
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @count_set_lanes(<vscale x 4 x i32> %sum, <vscale x 16 x i1> %m) nounwind {
  %v = zext <vscale x 16 x i1> %m to <vscale x 16 x i32>
  %r = call <vscale x 4 x i32> @llvm.vector.partial.reduce.add(<vscale x 4 x i32> %sum, <vscale x 16 x i32> %v)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: squares:
; CHECK:       {{ldr|ld1b}}
; CHECK-NOT:   uzp1
; CHECK:       udot z0.s, [[X:z[0-9]+]].b, [[X]].b
define <vscale x 4 x i32> @squares(<vscale x 4 x i32> %sum, ptr %p) nounwind {
  %x = load <vscale x 16 x i8>, ptr %p
  %w = zext <vscale x 16 x i8> %x to <vscale x 16 x i32>
  %v = mul <vscale x 16 x i32> %w, %w
  %r = call <vscale x 4 x i32> @llvm.vector.partial.reduce.add(<vscale x 4 x i32> %sum, <vscale x 16 x i32> %v)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: wide_lanes_are_needed:
; CHECK-COUNT-4: ld1b { z{{[0-9]+}}.s }
define <vscale x 4 x i32> @wide_lanes_are_needed(<vscale x 4 x i32> %sum, ptr %p, ptr %q) nounwind {
  %x = load <vscale x 16 x i8>, ptr %p
  %w = zext <vscale x 16 x i8> %x to <vscale x 16 x i32>
  store <vscale x 16 x i32> %w, ptr %q
  %r = call <vscale x 4 x i32> @llvm.vector.partial.reduce.add(<vscale x 4 x i32> %sum, <vscale x 16 x i32> %w)
  ret <vscale x 4 x i32> %r
}
