; lasta, lastb, clasta and clastb, into a scalar and into a vector.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: integers floats unpacked

; CHECK-LABEL: lasta_$N:
; CHECK-NEXT: lasta ${R}0, p0, z0.$T
; CHECK-NEXT: ret
define $E @lasta_$N($P %p, $V %a) nounwind {
  %r = call $E @llvm.aarch64.sve.lasta($P %p, $V %a)
  ret $E %r
}

; CHECK-LABEL: clasta_$N:
; CHECK-NEXT: clasta z0.$T, p0, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @clasta_$N($P %p, $V %old, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.clasta($P %p, $V %old, $V %a)
  ret $V %r
}

; CHECK-LABEL: lastb_$N:
; CHECK-NEXT: lastb ${R}0, p0, z0.$T
; CHECK-NEXT: ret
define $E @lastb_$N($P %p, $V %a) nounwind {
  %r = call $E @llvm.aarch64.sve.lastb($P %p, $V %a)
  ret $E %r
}

; CHECK-LABEL: clastb_$N:
; CHECK-NEXT: clastb z0.$T, p0, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @clastb_$N($P %p, $V %old, $V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.clastb($P %p, $V %old, $V %a)
  ret $V %r
}

; FOR: integers

; CHECK-LABEL: clasta_n_$N:
; CHECK-NEXT: clasta ${R}0, p0, ${R}0, z0.$T
; CHECK-NEXT: ret
define $E @clasta_n_$N($P %p, $E %x, $V %a) nounwind {
  %r = call $E @llvm.aarch64.sve.clasta.n($P %p, $E %x, $V %a)
  ret $E %r
}

; CHECK-LABEL: clastb_n_$N:
; CHECK-NEXT: clastb ${R}0, p0, ${R}0, z0.$T
; CHECK-NEXT: ret
define $E @clastb_n_$N($P %p, $E %x, $V %a) nounwind {
  %r = call $E @llvm.aarch64.sve.clastb.n($P %p, $E %x, $V %a)
  ret $E %r
}

; FOR: floats unpacked

; CHECK-LABEL: clasta_n_$N:
; CHECK-NEXT: clasta ${R}0, p0, ${R}0, z1.$T
; CHECK-NEXT: ret
define $E @clasta_n_$N($P %p, $E %x, $V %a) nounwind {
  %r = call $E @llvm.aarch64.sve.clasta.n($P %p, $E %x, $V %a)
  ret $E %r
}

; CHECK-LABEL: clastb_n_$N:
; CHECK-NEXT: clastb ${R}0, p0, ${R}0, z1.$T
; CHECK-NEXT: ret
define $E @clastb_n_$N($P %p, $E %x, $V %a) nounwind {
  %r = call $E @llvm.aarch64.sve.clastb.n($P %p, $E %x, $V %a)
  ret $E %r
}
