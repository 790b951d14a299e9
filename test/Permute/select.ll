; sel and compact.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: integers floats unpacked

; CHECK-LABEL: sel_$N:
; CHECK-NEXT: sel z0.$T, p0, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @sel_$N($P %p, $V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.sel($P %p, $V %a, $V %b)
  ret $V %r
}

; FOR: predicates

; CHECK-LABEL: sel_$N:
; CHECK-NEXT: sel p0.b, p0, p1.b, p2.b
; CHECK-NEXT: ret
define $V @sel_$N($P %p, $V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.sel($P %p, $V %a, $V %b)
  ret $V %r
}

; FOR: nxv4i32 nxv2i64 nxv4f32 nxv2f64 unpacked

; CHECK-LABEL: compact_$N:
; CHECK-NEXT: compact z0.$T, p0, z0.$T
; CHECK-NEXT: ret
define $V @compact_$N($P %p, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.compact($P %p, $V %a)
  ret $V %r
}
