; Sequences that hold at some lengths, or with some features, are used only there.
;
; RUN: riffle-llc -mattr=+sve < %s | FileCheck %s

; CHECK-LABEL: rotate_128:
; CHECK-NEXT: ext z0.b, z0.b, z0.b, #4
; CHECK-NEXT: ret
define <vscale x 4 x i32> @rotate_128(<vscale x 4 x i32> %x) nounwind vscale_range(1,1) {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 3)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 2)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: rotate_from_256:
; CHECK-NEXT: ext z0.b, z0.b, z0.b, #20
; CHECK-NEXT: ret
define <vscale x 4 x i32> @rotate_from_256(<vscale x 4 x i32> %x) nounwind vscale_range(2,16) {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 3)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 2)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: rotate_up_to_256:
; CHECK-NEXT: ext
; CHECK-NEXT: ext
; CHECK-NEXT: ret
define <vscale x 4 x i32> @rotate_up_to_256(<vscale x 4 x i32> %x) nounwind vscale_range(1,2) {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 3)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 2)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: turn_256:
; CHECK-NEXT: ret
define <vscale x 2 x i64> @turn_256(<vscale x 2 x i64> %x) nounwind vscale_range(2,2) {
  %a = call <vscale x 2 x i64> @llvm.aarch64.sve.ext(<vscale x 2 x i64> %x, <vscale x 2 x i64> %x, i32 2)
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.ext(<vscale x 2 x i64> %a, <vscale x 2 x i64> %a, i32 2)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: turn_512:
; CHECK-NEXT: ext z0.b, z0.b, z0.b, #32
; CHECK-NEXT: ret
define <vscale x 2 x i64> @turn_512(<vscale x 2 x i64> %x) nounwind vscale_range(4,4) {
  %a = call <vscale x 2 x i64> @llvm.aarch64.sve.ext(<vscale x 2 x i64> %x, <vscale x 2 x i64> %x, i32 2)
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.ext(<vscale x 2 x i64> %a, <vscale x 2 x i64> %a, i32 2)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: quadword_128:
; CHECK-NEXT: ret
define <vscale x 4 x i32> @quadword_128(<vscale x 4 x i32> %x) nounwind vscale_range(1,1) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %x, i64 0)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: quadword_up_to_256:
; CHECK-NEXT: mov z0.q, q0
; CHECK-NEXT: ret
define <vscale x 4 x i32> @quadword_up_to_256(<vscale x 4 x i32> %x) nounwind vscale_range(1,2) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %x, i64 0)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: segments_cancel:
; CHECK-NEXT: ret
define <vscale x 4 x i32> @segments_cancel(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y) nounwind "target-features"="+sve2p1" {
  %l = call <vscale x 4 x i32> @llvm.aarch64.sve.zipq1(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %h = call <vscale x 4 x i32> @llvm.aarch64.sve.zipq2(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.uzpq1(<vscale x 4 x i32> %l, <vscale x 4 x i32> %h)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: lane_of_each_segment:
; CHECK-NEXT: dupq z0.s, z0.s[1]
; CHECK-NEXT: ret
define <vscale x 2 x i64> @lane_of_each_segment(<vscale x 4 x i32> %x) nounwind "target-features"="+sve2p1" {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.trn2(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x)
  %c = bitcast <vscale x 4 x i32> %a to <vscale x 2 x i64>
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.trn1(<vscale x 2 x i64> %c, <vscale x 2 x i64> %c)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: lane_of_each_segment_plain:
; CHECK-NEXT: trn2
; CHECK-NEXT: trn1
; CHECK-NEXT: ret
define <vscale x 2 x i64> @lane_of_each_segment_plain(<vscale x 4 x i32> %x) nounwind {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.trn2(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x)
  %c = bitcast <vscale x 4 x i32> %a to <vscale x 2 x i64>
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.trn1(<vscale x 2 x i64> %c, <vscale x 2 x i64> %c)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: quadwords_cancel:
; CHECK-NEXT: ret
define <vscale x 4 x i32> @quadwords_cancel(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y) nounwind "target-features"="+f64mm" {
  %l = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1q(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %h = call <vscale x 4 x i32> @llvm.aarch64.sve.zip2q(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.uzp1q(<vscale x 4 x i32> %l, <vscale x 4 x i32> %h)
  ret <vscale x 4 x i32> %r
}
