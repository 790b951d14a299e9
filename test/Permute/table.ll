; Table lookups.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: integers floats

; CHECK-LABEL: tbl_$N:
; CHECK-NEXT: tbl z0.$T, { z0.$T }, z1.$T
; CHECK-NEXT: ret
define $V @tbl_$N($V %a, $I %i) nounwind {
  %r = call $V @llvm.aarch64.sve.tbl($V %a, $I %i)
  ret $V %r
}

; This is how clang spells svdup_lane.
; CHECK-LABEL: tbl_one_lane_$N:
; CHECK-NEXT: mov z0.$T, ${T}0
; CHECK-NEXT: ret
define $V @tbl_one_lane_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.tbl($V %a, $I zeroinitializer)
  ret $V %r
}

; CHECK-LABEL: tbl2_$N:
; CHECK-NEXT: tbl z0.$T, { z0.$T, z1.$T }, z2.$T
; CHECK-NEXT: ret
define $V @tbl2_$N($V %a, $V %b, $I %i) nounwind "target-features"="+sve2" {
  %r = call $V @llvm.aarch64.sve.tbl2($V %a, $V %b, $I %i)
  ret $V %r
}

; CHECK-LABEL: tbx_$N:
; CHECK-NEXT: tbx z0.$T, z1.$T, z2.$T
; CHECK-NEXT: ret
define $V @tbx_$N($V %old, $V %a, $I %i) nounwind "target-features"="+sve2" {
  %r = call $V @llvm.aarch64.sve.tbx($V %old, $V %a, $I %i)
  ret $V %r
}
