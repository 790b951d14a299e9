; zip, uzp and trn are one instruction on every type. bfloat needs no +bf16.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: integers floats unpacked

; CHECK-LABEL: zip1_$N:
; CHECK-NEXT: zip1 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @zip1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip2_$N:
; CHECK-NEXT: zip2 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @zip2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip2($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp1_$N:
; CHECK-NEXT: uzp1 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @uzp1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp2_$N:
; CHECK-NEXT: uzp2 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @uzp2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp2($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn1_$N:
; CHECK-NEXT: trn1 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @trn1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn2_$N:
; CHECK-NEXT: trn2 z0.$T, z0.$T, z1.$T
; CHECK-NEXT: ret
define $V @trn2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn2($V %a, $V %b)
  ret $V %r
}

; FOR: predicates

; CHECK-LABEL: zip1_$N:
; CHECK-NEXT: zip1 p0.$T, p0.$T, p1.$T
; CHECK-NEXT: ret
define $V @zip1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip2_$N:
; CHECK-NEXT: zip2 p0.$T, p0.$T, p1.$T
; CHECK-NEXT: ret
define $V @zip2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip2($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp1_$N:
; CHECK-NEXT: uzp1 p0.$T, p0.$T, p1.$T
; CHECK-NEXT: ret
define $V @uzp1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp2_$N:
; CHECK-NEXT: uzp2 p0.$T, p0.$T, p1.$T
; CHECK-NEXT: ret
define $V @uzp2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp2($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn1_$N:
; CHECK-NEXT: trn1 p0.$T, p0.$T, p1.$T
; CHECK-NEXT: ret
define $V @trn1_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn1($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn2_$N:
; CHECK-NEXT: trn2 p0.$T, p0.$T, p1.$T
; CHECK-NEXT: ret
define $V @trn2_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn2($V %a, $V %b)
  ret $V %r
}

; FOR: nxv16i1

; CHECK-LABEL: zip1_b16_$N:
; CHECK-NEXT: zip1 p0.h, p0.h, p1.h
; CHECK-NEXT: ret
define $V @zip1_b16_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip1.b16($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip1_b32_$N:
; CHECK-NEXT: zip1 p0.s, p0.s, p1.s
; CHECK-NEXT: ret
define $V @zip1_b32_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip1.b32($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip1_b64_$N:
; CHECK-NEXT: zip1 p0.d, p0.d, p1.d
; CHECK-NEXT: ret
define $V @zip1_b64_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip1.b64($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip2_b16_$N:
; CHECK-NEXT: zip2 p0.h, p0.h, p1.h
; CHECK-NEXT: ret
define $V @zip2_b16_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip2.b16($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip2_b32_$N:
; CHECK-NEXT: zip2 p0.s, p0.s, p1.s
; CHECK-NEXT: ret
define $V @zip2_b32_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip2.b32($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip2_b64_$N:
; CHECK-NEXT: zip2 p0.d, p0.d, p1.d
; CHECK-NEXT: ret
define $V @zip2_b64_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.zip2.b64($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp1_b16_$N:
; CHECK-NEXT: uzp1 p0.h, p0.h, p1.h
; CHECK-NEXT: ret
define $V @uzp1_b16_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp1.b16($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp1_b32_$N:
; CHECK-NEXT: uzp1 p0.s, p0.s, p1.s
; CHECK-NEXT: ret
define $V @uzp1_b32_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp1.b32($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp1_b64_$N:
; CHECK-NEXT: uzp1 p0.d, p0.d, p1.d
; CHECK-NEXT: ret
define $V @uzp1_b64_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp1.b64($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp2_b16_$N:
; CHECK-NEXT: uzp2 p0.h, p0.h, p1.h
; CHECK-NEXT: ret
define $V @uzp2_b16_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp2.b16($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp2_b32_$N:
; CHECK-NEXT: uzp2 p0.s, p0.s, p1.s
; CHECK-NEXT: ret
define $V @uzp2_b32_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp2.b32($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp2_b64_$N:
; CHECK-NEXT: uzp2 p0.d, p0.d, p1.d
; CHECK-NEXT: ret
define $V @uzp2_b64_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.uzp2.b64($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn1_b16_$N:
; CHECK-NEXT: trn1 p0.h, p0.h, p1.h
; CHECK-NEXT: ret
define $V @trn1_b16_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn1.b16($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn1_b32_$N:
; CHECK-NEXT: trn1 p0.s, p0.s, p1.s
; CHECK-NEXT: ret
define $V @trn1_b32_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn1.b32($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn1_b64_$N:
; CHECK-NEXT: trn1 p0.d, p0.d, p1.d
; CHECK-NEXT: ret
define $V @trn1_b64_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn1.b64($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn2_b16_$N:
; CHECK-NEXT: trn2 p0.h, p0.h, p1.h
; CHECK-NEXT: ret
define $V @trn2_b16_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn2.b16($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn2_b32_$N:
; CHECK-NEXT: trn2 p0.s, p0.s, p1.s
; CHECK-NEXT: ret
define $V @trn2_b32_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn2.b32($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn2_b64_$N:
; CHECK-NEXT: trn2 p0.d, p0.d, p1.d
; CHECK-NEXT: ret
define $V @trn2_b64_$N($V %a, $V %b) nounwind {
  %r = call $V @llvm.aarch64.sve.trn2.b64($V %a, $V %b)
  ret $V %r
}

; FOR: integers floats

; CHECK-LABEL: zip1q_$N:
; CHECK-NEXT: zip1 z0.q, z0.q, z1.q
; CHECK-NEXT: ret
define $V @zip1q_$N($V %a, $V %b) nounwind "target-features"="+f64mm" {
  %r = call $V @llvm.aarch64.sve.zip1q($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: zip2q_$N:
; CHECK-NEXT: zip2 z0.q, z0.q, z1.q
; CHECK-NEXT: ret
define $V @zip2q_$N($V %a, $V %b) nounwind "target-features"="+f64mm" {
  %r = call $V @llvm.aarch64.sve.zip2q($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp1q_$N:
; CHECK-NEXT: uzp1 z0.q, z0.q, z1.q
; CHECK-NEXT: ret
define $V @uzp1q_$N($V %a, $V %b) nounwind "target-features"="+f64mm" {
  %r = call $V @llvm.aarch64.sve.uzp1q($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: uzp2q_$N:
; CHECK-NEXT: uzp2 z0.q, z0.q, z1.q
; CHECK-NEXT: ret
define $V @uzp2q_$N($V %a, $V %b) nounwind "target-features"="+f64mm" {
  %r = call $V @llvm.aarch64.sve.uzp2q($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn1q_$N:
; CHECK-NEXT: trn1 z0.q, z0.q, z1.q
; CHECK-NEXT: ret
define $V @trn1q_$N($V %a, $V %b) nounwind "target-features"="+f64mm" {
  %r = call $V @llvm.aarch64.sve.trn1q($V %a, $V %b)
  ret $V %r
}

; CHECK-LABEL: trn2q_$N:
; CHECK-NEXT: trn2 z0.q, z0.q, z1.q
; CHECK-NEXT: ret
define $V @trn2q_$N($V %a, $V %b) nounwind "target-features"="+f64mm" {
  %r = call $V @llvm.aarch64.sve.trn2q($V %a, $V %b)
  ret $V %r
}
