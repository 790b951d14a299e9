; Reversing a vector, a predicate, or the pieces of each element.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: integers floats unpacked

; CHECK-LABEL: rev_$N:
; CHECK-NEXT: rev z0.$T, z0.$T
; CHECK-NEXT: ret
define $V @rev_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.rev.$N($V %a)
  ret $V %r
}

; FOR: predicates

; CHECK-LABEL: rev_$N:
; CHECK-NEXT: rev p0.$T, p0.$T
; CHECK-NEXT: ret
define $V @rev_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.rev.$N($V %a)
  ret $V %r
}

; FOR: nxv16i1

; CHECK-LABEL: rev_b16_$N:
; CHECK-NEXT: rev p0.h, p0.h
; CHECK-NEXT: ret
define $V @rev_b16_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.rev.b16($V %a)
  ret $V %r
}

; CHECK-LABEL: rev_b32_$N:
; CHECK-NEXT: rev p0.s, p0.s
; CHECK-NEXT: ret
define $V @rev_b32_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.rev.b32($V %a)
  ret $V %r
}

; CHECK-LABEL: rev_b64_$N:
; CHECK-NEXT: rev p0.d, p0.d
; CHECK-NEXT: ret
define $V @rev_b64_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.rev.b64($V %a)
  ret $V %r
}

; FOR: nxv8i16 nxv4i32 nxv2i64

; CHECK-LABEL: revb_$N:
; CHECK-NEXT: revb z0.$T, p0/m, z1.$T
; CHECK-NEXT: ret
define $V @revb_$N($V %old, $P %p, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.revb($V %old, $P %p, $V %a)
  ret $V %r
}

; With every lane active, the old value is not needed.
; CHECK-LABEL: revb_all_$N:
; CHECK-NEXT: ptrue [[P:p[0-7]]].$T
; CHECK-NEXT: revb z0.$T, [[P]]/m, z0.$T
; CHECK-NEXT: ret
define $V @revb_all_$N($V %a, $V %old) nounwind {
  %r = call $V @llvm.aarch64.sve.revb($V %old, $P splat (i1 true), $V %a)
  ret $V %r
}

; FOR: nxv4i32 nxv2i64

; CHECK-LABEL: revh_$N:
; CHECK-NEXT: revh z0.$T, p0/m, z1.$T
; CHECK-NEXT: ret
define $V @revh_$N($V %old, $P %p, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.revh($V %old, $P %p, $V %a)
  ret $V %r
}

; With every lane active, the old value is not needed.
; CHECK-LABEL: revh_all_$N:
; CHECK-NEXT: ptrue [[P:p[0-7]]].$T
; CHECK-NEXT: revh z0.$T, [[P]]/m, z0.$T
; CHECK-NEXT: ret
define $V @revh_all_$N($V %a, $V %old) nounwind {
  %r = call $V @llvm.aarch64.sve.revh($V %old, $P splat (i1 true), $V %a)
  ret $V %r
}

; FOR: nxv2i64

; CHECK-LABEL: revw_$N:
; CHECK-NEXT: revw z0.$T, p0/m, z1.$T
; CHECK-NEXT: ret
define $V @revw_$N($V %old, $P %p, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.revw($V %old, $P %p, $V %a)
  ret $V %r
}

; With every lane active, the old value is not needed.
; CHECK-LABEL: revw_all_$N:
; CHECK-NEXT: ptrue [[P:p[0-7]]].$T
; CHECK-NEXT: revw z0.$T, [[P]]/m, z0.$T
; CHECK-NEXT: ret
define $V @revw_all_$N($V %a, $V %old) nounwind {
  %r = call $V @llvm.aarch64.sve.revw($V %old, $P splat (i1 true), $V %a)
  ret $V %r
}
