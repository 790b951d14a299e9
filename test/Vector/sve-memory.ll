; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+sve %s -o - | FileCheck %s

; Loads, stores and gathers of scalable vectors.

; CHECK-LABEL: extending:
; CHECK:       ptrue p0.s
; CHECK-NEXT:  ld1sh { z0.s }, p0/z, [x0, x1, lsl #1]
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @extending(ptr %p, i64 %i) nounwind {
  %q = getelementptr i16, ptr %p, i64 %i
  %v = load <vscale x 4 x i16>, ptr %q
  %r = sext <vscale x 4 x i16> %v to <vscale x 4 x i32>
  ret <vscale x 4 x i32> %r
}

; The immediate counts vectors, from -8 to 7.
; CHECK-LABEL: truncating:
; CHECK:       ptrue p0.d
; CHECK-NEXT:  st1b { z0.d }, p0, [x0, #7, mul vl]
; CHECK-NEXT:  ret
define void @truncating(ptr %p, <vscale x 2 x i64> %v) nounwind {
  %q = getelementptr <vscale x 2 x i8>, ptr %p, i64 7
  %t = trunc <vscale x 2 x i64> %v to <vscale x 2 x i8>
  store <vscale x 2 x i8> %t, ptr %q
  ret void
}

; CHECK-LABEL: too_far:
; CHECK:       addvl x{{[0-9]+}}, x0, #8
; CHECK-NEXT:  ld1w { z0.s }, p0/z, [x{{[0-9]+}}]
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @too_far(ptr %p, <vscale x 4 x i1> %m) nounwind {
  %q = getelementptr <vscale x 4 x i32>, ptr %p, i64 8
  %r = call <vscale x 4 x i32> @llvm.masked.load(ptr %q, <vscale x 4 x i1> %m, <vscale x 4 x i32> zeroinitializer)
  ret <vscale x 4 x i32> %r
}

; Only zero comes for free in the inactive lanes.
; CHECK-LABEL: pass_through:
; CHECK:       ld1w { z{{[0-9]+}}.s }, p0/z, [x0]
; CHECK-NEXT:  mov z0.s, p0/m, z{{[0-9]+}}.s
; CHECK-NEXT:  ret
define <vscale x 4 x i32> @pass_through(ptr %p, <vscale x 4 x i1> %m, <vscale x 4 x i32> %x) nounwind {
  %r = call <vscale x 4 x i32> @llvm.masked.load(ptr %p, <vscale x 4 x i1> %m, <vscale x 4 x i32> %x)
  ret <vscale x 4 x i32> %r
}

; Padding is never stored.
; CHECK-LABEL: padded:
; CHECK:       rdvl x{{[0-9]+}}, #3
; CHECK-NEXT:  asr x{{[0-9]+}}, x{{[0-9]+}}, #4
; CHECK-NEXT:  whilelo p0.s, xzr, x{{[0-9]+}}
; CHECK-NEXT:  st1w { z0.s }, p0, [x0]
; CHECK-NEXT:  ret
define void @padded(ptr %p, <vscale x 3 x i32> %v) nounwind {
  store <vscale x 3 x i32> %v, ptr %p
  ret void
}

; Offsets of 32 bits stay in one register.
; CHECK-LABEL: gather:
; CHECK:       ldr z{{[0-9]+}}, [x1]
; CHECK-NEXT:  ld1w { z0.s }, p0/z, [x0, z{{[0-9]+}}.s, sxtw #2]
; CHECK-NEXT:  ret
define <vscale x 4 x float> @gather(ptr %p, ptr %q, <vscale x 4 x i1> %m) nounwind {
  %i = load <vscale x 4 x i32>, ptr %q
  %e = sext <vscale x 4 x i32> %i to <vscale x 4 x i64>
  %a = getelementptr float, ptr %p, <vscale x 4 x i64> %e
  %r = call <vscale x 4 x float> @llvm.masked.gather(<vscale x 4 x ptr> %a, <vscale x 4 x i1> %m, <vscale x 4 x float> poison)
  ret <vscale x 4 x float> %r
}

; The instruction scales only by the size of a lane.
; CHECK-LABEL: gather_wide_stride:
; CHECK:       lsl z{{[0-9]+}}.d, z0.d, #4
; CHECK-NEXT:  ld1d { z0.d }, p0/z, [x0, z{{[0-9]+}}.d]
; CHECK-NEXT:  ret
define <vscale x 2 x i64> @gather_wide_stride(ptr %p, <vscale x 2 x i64> %i, <vscale x 2 x i1> %m) nounwind {
  %a = getelementptr [2 x i64], ptr %p, <vscale x 2 x i64> %i
  %r = call <vscale x 2 x i64> @llvm.masked.gather(<vscale x 2 x ptr> %a, <vscale x 2 x i1> %m, <vscale x 2 x i64> poison)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: scatter_field:
; CHECK:       st1d { z0.d }, p0, [z1.d, #16]
; CHECK-NEXT:  ret
define void @scatter_field(<vscale x 2 x i64> %v, <vscale x 2 x ptr> %p, <vscale x 2 x i1> %m) nounwind {
  %a = getelementptr i8, <vscale x 2 x ptr> %p, i64 16
  call void @llvm.masked.scatter(<vscale x 2 x i64> %v, <vscale x 2 x ptr> %a, <vscale x 2 x i1> %m)
  ret void
}

; CHECK-LABEL: compress:
; CHECK:       cntp x{{[0-9]+}}, p0, p0.s
; CHECK-NEXT:  compact z{{[0-9]+}}.s, p0, z0.s
; CHECK-NEXT:  whilelo p0.s, xzr, x{{[0-9]+}}
; CHECK-NEXT:  st1w { z{{[0-9]+}}.s }, p0, [x0]
; CHECK-NEXT:  ret
define void @compress(<vscale x 4 x i32> %v, ptr %p, <vscale x 4 x i1> %m) nounwind {
  call void @llvm.masked.compressstore(<vscale x 4 x i32> %v, ptr %p, <vscale x 4 x i1> %m)
  ret void
}

; The machine may be longer than the vector.
; CHECK-LABEL: at_least_256:
; CHECK:       ptrue p0.s, vl8
; CHECK-NEXT:  ld1w { z{{[0-9]+}}.s }, p0/z, [x0]
; CHECK-NEXT:  add z{{[0-9]+}}.s, z{{[0-9]+}}.s, z{{[0-9]+}}.s
; CHECK-NEXT:  st1w { z{{[0-9]+}}.s }, p0, [x0]
; CHECK-NEXT:  ret
define void @at_least_256(ptr %p) nounwind vscale_range(2,16) {
  %v = load <8 x i32>, ptr %p
  %r = add <8 x i32> %v, %v
  store <8 x i32> %r, ptr %p
  ret void
}

; CHECK-LABEL: exactly_256:
; CHECK:       ldr z{{[0-9]+}}, [x0]
; CHECK-NEXT:  add z{{[0-9]+}}.s, z{{[0-9]+}}.s, z{{[0-9]+}}.s
; CHECK-NEXT:  str z{{[0-9]+}}, [x0]
; CHECK-NEXT:  ret
define void @exactly_256(ptr %p) nounwind vscale_range(2,2) {
  %v = load <8 x i32>, ptr %p
  %r = add <8 x i32> %v, %v
  store <8 x i32> %r, ptr %p
  ret void
}
