; Half of a vector or a predicate, in wider lanes.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: nxv16i8

; CHECK-LABEL: sunpklo_$N:
; CHECK-NEXT: sunpklo z0.h, z0.$T
; CHECK-NEXT: ret
define <vscale x 8 x i16> @sunpklo_$N($V %a) nounwind {
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.sunpklo($V %a)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: sunpkhi_$N:
; CHECK-NEXT: sunpkhi z0.h, z0.$T
; CHECK-NEXT: ret
define <vscale x 8 x i16> @sunpkhi_$N($V %a) nounwind {
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.sunpkhi($V %a)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: uunpklo_$N:
; CHECK-NEXT: uunpklo z0.h, z0.$T
; CHECK-NEXT: ret
define <vscale x 8 x i16> @uunpklo_$N($V %a) nounwind {
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.uunpklo($V %a)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: uunpkhi_$N:
; CHECK-NEXT: uunpkhi z0.h, z0.$T
; CHECK-NEXT: ret
define <vscale x 8 x i16> @uunpkhi_$N($V %a) nounwind {
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.uunpkhi($V %a)
  ret <vscale x 8 x i16> %r
}

; FOR: nxv8i16

; CHECK-LABEL: sunpklo_$N:
; CHECK-NEXT: sunpklo z0.s, z0.$T
; CHECK-NEXT: ret
define <vscale x 4 x i32> @sunpklo_$N($V %a) nounwind {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.sunpklo($V %a)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: sunpkhi_$N:
; CHECK-NEXT: sunpkhi z0.s, z0.$T
; CHECK-NEXT: ret
define <vscale x 4 x i32> @sunpkhi_$N($V %a) nounwind {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.sunpkhi($V %a)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: uunpklo_$N:
; CHECK-NEXT: uunpklo z0.s, z0.$T
; CHECK-NEXT: ret
define <vscale x 4 x i32> @uunpklo_$N($V %a) nounwind {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.uunpklo($V %a)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: uunpkhi_$N:
; CHECK-NEXT: uunpkhi z0.s, z0.$T
; CHECK-NEXT: ret
define <vscale x 4 x i32> @uunpkhi_$N($V %a) nounwind {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.uunpkhi($V %a)
  ret <vscale x 4 x i32> %r
}

; FOR: nxv4i32

; CHECK-LABEL: sunpklo_$N:
; CHECK-NEXT: sunpklo z0.d, z0.$T
; CHECK-NEXT: ret
define <vscale x 2 x i64> @sunpklo_$N($V %a) nounwind {
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.sunpklo($V %a)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: sunpkhi_$N:
; CHECK-NEXT: sunpkhi z0.d, z0.$T
; CHECK-NEXT: ret
define <vscale x 2 x i64> @sunpkhi_$N($V %a) nounwind {
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.sunpkhi($V %a)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: uunpklo_$N:
; CHECK-NEXT: uunpklo z0.d, z0.$T
; CHECK-NEXT: ret
define <vscale x 2 x i64> @uunpklo_$N($V %a) nounwind {
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.uunpklo($V %a)
  ret <vscale x 2 x i64> %r
}

; CHECK-LABEL: uunpkhi_$N:
; CHECK-NEXT: uunpkhi z0.d, z0.$T
; CHECK-NEXT: ret
define <vscale x 2 x i64> @uunpkhi_$N($V %a) nounwind {
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.uunpkhi($V %a)
  ret <vscale x 2 x i64> %r
}

; FOR: nxv16i1

; CHECK-LABEL: punpklo_$N:
; CHECK-NEXT: punpklo p0.h, p0.b
; CHECK-NEXT: ret
define <vscale x 8 x i1> @punpklo_$N($V %a) nounwind {
  %r = call <vscale x 8 x i1> @llvm.aarch64.sve.punpklo($V %a)
  ret <vscale x 8 x i1> %r
}

; CHECK-LABEL: punpkhi_$N:
; CHECK-NEXT: punpkhi p0.h, p0.b
; CHECK-NEXT: ret
define <vscale x 8 x i1> @punpkhi_$N($V %a) nounwind {
  %r = call <vscale x 8 x i1> @llvm.aarch64.sve.punpkhi($V %a)
  ret <vscale x 8 x i1> %r
}

; FOR: nxv8i1

; CHECK-LABEL: punpklo_$N:
; CHECK-NEXT: punpklo p0.h, p0.b
; CHECK-NEXT: ret
define <vscale x 4 x i1> @punpklo_$N($V %a) nounwind {
  %r = call <vscale x 4 x i1> @llvm.aarch64.sve.punpklo($V %a)
  ret <vscale x 4 x i1> %r
}

; CHECK-LABEL: punpkhi_$N:
; CHECK-NEXT: punpkhi p0.h, p0.b
; CHECK-NEXT: ret
define <vscale x 4 x i1> @punpkhi_$N($V %a) nounwind {
  %r = call <vscale x 4 x i1> @llvm.aarch64.sve.punpkhi($V %a)
  ret <vscale x 4 x i1> %r
}

; FOR: nxv4i1

; CHECK-LABEL: punpklo_$N:
; CHECK-NEXT: punpklo p0.h, p0.b
; CHECK-NEXT: ret
define <vscale x 2 x i1> @punpklo_$N($V %a) nounwind {
  %r = call <vscale x 2 x i1> @llvm.aarch64.sve.punpklo($V %a)
  ret <vscale x 2 x i1> %r
}

; CHECK-LABEL: punpkhi_$N:
; CHECK-NEXT: punpkhi p0.h, p0.b
; CHECK-NEXT: ret
define <vscale x 2 x i1> @punpkhi_$N($V %a) nounwind {
  %r = call <vscale x 2 x i1> @llvm.aarch64.sve.punpkhi($V %a)
  ret <vscale x 2 x i1> %r
}
