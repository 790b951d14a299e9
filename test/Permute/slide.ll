; ext, splice and insr. SVE2's ext and splice need no copy for adjacent sources.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll --check-prefixes=CHECK,SVE
; RUN: riffle-llc -mattr=+sve2 < %t.ll | FileCheck %t.ll --check-prefixes=CHECK,SVE2

; FOR: integers floats unpacked

; The intrinsic counts elements, and the instruction bytes.
; CHECK-LABEL: ext_$N:
; CHECK-NEXT: ext z0.b, z0.b, z1.b, #$B
; CHECK-NEXT: ret
define $V @ext_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.ext($V %a, $V %b, i32 1)
  ret $V %r
}

; CHECK-LABEL: ext_none_$N:
; CHECK-NEXT: ret
define $V @ext_none_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.ext($V %a, $V %b, i32 0)
  ret $V %r
}

; CHECK-LABEL: ext_adjacent_$N:
; SVE-DAG: {{mov|movprfx}} z0
; SVE-DAG: ext {{.*}}, z2.
; SVE2-NEXT: ext z0.b, { z1.b, z2.b }, #$B
; CHECK-NEXT: ret
define $V @ext_adjacent_$N($V %c, $V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.ext($V %a, $V %b, i32 1)
  ret $V %r
}

; CHECK-LABEL: splice_$N:
; CHECK-NEXT: splice z0.$T, p0, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @splice_$N($P %p, $V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.splice($P %p, $V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: splice_adjacent_$N:
; SVE-DAG: {{mov|movprfx}} z0
; SVE-DAG: splice {{.*}}, z2.
; SVE2-NEXT: splice z0.$T, p0, { z1.$T, z2.$T }
; CHECK-NEXT: ret
define $V @splice_adjacent_$N($P %p, $V %c, $V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.splice($P %p, $V %a, $V %b)
  ret $V %r
}

; FOR: integers

; CHECK-LABEL: insr_$N:
; CHECK-NEXT: insr z0.$T, ${R}0
; CHECK-NEXT: ret
define $V @insr_$N($V %a, $E %x) nounwind {
  %r = call $V @llvm.aarch64.sve.insr($V %a, $E %x)
  ret $V %r
}

; CHECK-LABEL: insr_zero_$N:
; CHECK-NEXT: insr z0.$T, ${R}zr
; CHECK-NEXT: ret
define $V @insr_zero_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.insr($V %a, $E 0)
  ret $V %r
}

; FOR: floats unpacked

; CHECK-LABEL: insr_$N:
; CHECK-NEXT: insr z0.$T, ${R}1
; CHECK-NEXT: ret
define $V @insr_$N($V %a, $E %x) nounwind {
  %r = call $V @llvm.aarch64.sve.insr($V %a, $E %x)
  ret $V %r
}

; FOR: nxv16i8

; CHECK-LABEL: ext_most_$N:
; CHECK-NEXT: ext z0.b, z0.b, z1.b, #255
; CHECK-NEXT: ret
define $V @ext_most_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.ext($V %a, $V %b, i32 255)
  ret $V %r
}

; FOR: nxv2f64

; CHECK-LABEL: ext_most_$N:
; CHECK-NEXT: ext z0.b, z0.b, z1.b, #248
; CHECK-NEXT: ret
define $V @ext_most_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.ext($V %a, $V %b, i32 31)
  ret $V %r
}
