; IR as LLVM 14 wrote it: typed pointers, its data layout and attributes, and
; intrinsics that have since been renamed or changed.
; RUN: riffle-llc %s -o - | FileCheck %s

target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

; CHECK-LABEL: mirror:
; CHECK:       ld1w { [[V:z[0-9]+]].s }, p0/z, [x0]
; CHECK-NEXT:  rev z0.s, [[V]].s
define <vscale x 4 x i32> @mirror(<vscale x 4 x i32>* nocapture %p, <vscale x 4 x i1> %m) #0 {
  %v = call <vscale x 4 x i32> @llvm.masked.load.nxv4i32.p0nxv4i32(<vscale x 4 x i32>* %p, i32 4, <vscale x 4 x i1> %m, <vscale x 4 x i32> zeroinitializer)
  %r = call <vscale x 4 x i32> @llvm.experimental.vector.reverse.nxv4i32(<vscale x 4 x i32> %v)
  ret <vscale x 4 x i32> %r
}

declare <vscale x 4 x i32> @llvm.masked.load.nxv4i32.p0nxv4i32(<vscale x 4 x i32>*, i32, <vscale x 4 x i1>, <vscale x 4 x i32>)
declare <vscale x 4 x i32> @llvm.experimental.vector.reverse.nxv4i32(<vscale x 4 x i32>)

attributes #0 = { argmemonly nounwind readonly uwtable "target-features"="+neon,+sve" }
