; SVE2.1's permutes, which work within each quadword.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve2p1 < %t.ll | FileCheck %t.ll

; FOR: integers floats

; CHECK-LABEL: zipq1_$N:
; CHECK-NEXT: zipq1 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @zipq1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zipq1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zipq2_$N:
; CHECK-NEXT: zipq2 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @zipq2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zipq2($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzpq1_$N:
; CHECK-NEXT: uzpq1 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @uzpq1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzpq1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzpq2_$N:
; CHECK-NEXT: uzpq2 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @uzpq2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzpq2($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: extq_$N:
; CHECK-NEXT: extq z0.b, z0.b, z1.b, #$B
; CHECK-NEXT: ret
define $V @extq_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.extq($V %a, $V %b, i32 1)
  ret $V %r
}

; CHECK-LABEL: dupq_$N:
; CHECK-NEXT: dupq z0.$T, z0.$T[1]
; CHECK-NEXT: ret
define $V @dupq_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.dup.laneq($V %a, i32 1)
  ret $V %r
}

; CHECK-LABEL: tblq_$N:
; CHECK-NEXT: tblq z0.$T, { z0.$T }, z1.$T
; CHECK-NEXT: ret
define $V @tblq_$N($V %a, $I %i) nounwind {
  %r = call $V @llvm.aarch64.sve.tblq($V %a, $I %i)
  ret $V %r
}

; CHECK-LABEL: tbxq_$N:
; CHECK-NEXT: tbxq z0.$T, z1.$T, z2.$T
; CHECK-NEXT: ret
define $V @tbxq_$N($V %old, $V %a, $I %i) nounwind {
  %r = call $V @llvm.aarch64.sve.tbxq($V %old, $V %a, $I %i)
  ret $V %r
}

; CHECK-LABEL: revd_$N:
; CHECK-NEXT: revd z0.q, p0/m, z1.q
; CHECK-NEXT: ret
define $V @revd_$N($V %old, $P %p, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.revd($V %old, $P %p, $V %a)
  ret $V %r
}
