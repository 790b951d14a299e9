; The planner says what it did, and can be switched off. Shuffles are lowered
; either way.
;
; RUN: riffle-llc -mattr=+sve -pass-remarks=riffle-permute < %s 2>&1 -o %t \
; RUN:   | FileCheck %s --check-prefix=REMARK
; RUN: riffle-llc -mattr=+sve < %s 2>&1 -o %t | count 0
; RUN: riffle-llc -mattr=+sve -disable-pass=permute < %s | FileCheck %s
; RUN: riffle-llc -mattr=+sve -O0 < %s | FileCheck %s

; REMARK: in weave_unweave: t0 = zip1.h(a, b); t1 = zip2.h(a, b); uzp1.h(t0, t1) -> a
; REMARK: in mirror: shuffle.s a3 a2 _ a0 -> {{.*}}revw.d(

; CHECK-LABEL: weave_unweave:
; CHECK-NEXT: zip1
; CHECK-NEXT: zip2
; CHECK-NEXT: uzp1
; CHECK-NEXT: ret
define <vscale x 8 x bfloat> @weave_unweave(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y) nounwind {
  %l = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y)
  %h = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip2(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.uzp1(<vscale x 8 x bfloat> %l, <vscale x 8 x bfloat> %h)
  ret <vscale x 8 x bfloat> %r
}

; CHECK-LABEL: mirror:
; CHECK-COUNT-2: {{rev64|ext|mov}}
; CHECK-NEXT: ret
define <4 x i32> @mirror(<4 x i32> %a, <4 x i32> %b) nounwind {
  %r = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 3, i32 2, i32 poison, i32 0>
  ret <4 x i32> %r
}
